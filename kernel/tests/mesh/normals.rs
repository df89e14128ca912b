use crate::*;
use hewn_kernel::mesh::{vertex_normals, vertex_normals_scratch};
use hewn_testkit::{Seed, check};

/// The split surface and its normals.
fn shaded(surface: &Surface, crease_degrees: f64) -> (Surface, Vec<DVec3>) {
    within(vertex_normals_scratch(surface.positions.len(), surface.triangles.len()), |arena| {
        let shading = vertex_normals(&view(surface), crease_degrees.to_radians(), arena)?;
        let positions = shading.vertices.iter().map(|&v| surface.positions[v as usize]).collect();
        let split = Surface { positions, triangles: shading.triangles.to_vec() };
        assert!(
            split.corners().eq(surface.corners())
                && split.positions.starts_with(&surface.positions)
        );
        Ok((split, shading.normals.iter().map(|&normal| normal.into()).collect()))
    })
}

#[test]
fn a_smooth_cube_ignores_its_diagonals_at_any_size() {
    for side in [1e-30, 1.0, 1e30] {
        let (cube, normals) = shaded(&cube([-side / 2.0; 3], side), 91.0);
        assert_eq!(normals.len(), 8);
        for (&position, normal) in cube.positions.iter().zip(normals) {
            assert!(normal.abs_diff_eq(DVec3::from(position).normalize(), 1e-12));
        }
    }
}

#[test]
fn creases_give_each_face_its_own_normal() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let (split, normals) = shaded(&shapes::voxels([4; 3], random_cells(rng)), 30.0);
        for (triangle, [a, b, c]) in split.triangles.iter().zip(split.corners()) {
            assert!(
                triangle
                    .iter()
                    .all(|&v| normals[v as usize].abs_diff_eq((b - a).cross(c - a), 1e-15))
            );
        }
    }
    check(20, property as fn(Seed));
    assert_eq!(shaded(&cube([0.0; 3], 1.0), 0.0).1.len(), 24);
}

#[test]
fn a_cylinder_is_round_with_sharp_rims() {
    let (split, normals) = shaded(&shapes::cylinder(32), 30.0);
    assert_eq!(normals.len(), 4 * 32 + 2);
    for (&[x, y, z], normal) in split.positions.iter().zip(normals) {
        let right = [DVec3::new(x, y, 0.0), DVec3::Z * (2.0 * z - 1.0)];
        assert!(right.iter().any(|&right| normal.abs_diff_eq(right, 1e-12)));
    }
}

#[test]
fn triangles_without_area_add_nothing() {
    let surface = Surface { positions: CORNER.to_vec(), triangles: vec![[1, 0, 0], [0, 1, 2]] };
    for crease in [30.0, 180.0] {
        assert_eq!(shaded(&surface, crease).1, [DVec3::Z, DVec3::Z, DVec3::Z, DVec3::ZERO]);
    }
    assert!(vertex_normals(&view(&surface), f64::NAN, &mut Arena::new(&mut block(4096))).is_err());
}
