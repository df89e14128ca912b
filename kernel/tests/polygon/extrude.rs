//! Extrusion.

use crate::judge::{border, flat, sides};
use hewn_kernel::glam::{DVec2, DVec3, dvec2, dvec3};
use hewn_kernel::math::Vector;
use hewn_kernel::memory::Arena;
use hewn_kernel::polygon::{extrude, extrude_scratch};
use hewn_kernel::view::Indices;
use hewn_kernel::{ErrorKind, Result};
use hewn_testkit::block;

/// The volume of the extrusion, which must be closed.
pub fn volume(points: &[DVec2], cap: &[[u32; 3]], offset: DVec3) -> Result<f64> {
    let mut block = block(extrude_scratch(points.len(), cap.len()));
    let prism =
        extrude(flat(points), Indices::new(cap), Vector(offset), &mut Arena::new(&mut block))?;
    assert!(border(prism.triangles.iter().flat_map(sides)).is_empty());
    for (vertex, (&position, &source)) in prism.positions.iter().zip(&*prism.sources).enumerate() {
        let moved = if 2 * vertex < prism.sources.len() { DVec3::ZERO } else { offset };
        assert_eq!(DVec3::from(position), points[source as usize].extend(0.0) + moved);
    }
    let corners =
        prism.triangles.iter().map(|t| t.map(|k| DVec3::from(prism.positions[k as usize])));
    Ok(corners.map(|[a, b, c]| a.dot(b.cross(c))).sum::<f64>() / 6.0)
}

const SQUARE: [DVec2; 5] = [DVec2::ZERO, DVec2::X, dvec2(9.0, 9.0), DVec2::ONE, DVec2::Y];

#[test]
fn the_solid_is_outward_for_either_winding_and_either_direction() {
    for cap in [[[0, 1, 3], [0, 3, 4]], [[0, 3, 1], [0, 4, 3]]] {
        for offset in [dvec3(0.0, 0.0, 2.0), dvec3(3.0, 1.0, -2.0)] {
            assert_eq!(volume(&SQUARE, &cap, offset), Ok(2.0));
        }
    }
    assert_eq!(volume(&SQUARE, &[], DVec3::Z), Ok(0.0));
}

#[test]
fn a_flat_offset_or_a_cap_of_mixed_winding_is_refused() {
    let refusal = |cap: &[[u32; 3]], offset| volume(&SQUARE, cap, offset).unwrap_err().kind;
    assert_eq!(refusal(&[[0, 1, 3]], DVec3::X), ErrorKind::Degenerate);
    assert_eq!(refusal(&[[0, 1, 3], [0, 1, 4]], DVec3::Z), ErrorKind::NotClosed);
}
