//! Shattering extruded outlines.

use crate::judge::*;
use hewn_kernel::ErrorKind;
use hewn_kernel::fracture::{Fracture, Pattern, Solid, plate_size};
use hewn_kernel::view::Coords;
use hewn_testkit::shapes::voxels;

/// An L with a square hole.
const OUTLINE: [[f32; 2]; 10] = [
    [0., 0.],
    [5., 0.],
    [5., 3.],
    [3., 3.],
    [3., 5.],
    [0., 5.],
    [1., 1.],
    [2., 1.],
    [2., 2.],
    [1., 2.],
];

#[test]
fn shards_are_prisms_that_fill_the_plate() {
    let whole = voxels([5, 5, 1], |[x, y, _]| (x < 3 || y < 3) && [x, y] != [1, 1]);
    let plate =
        Solid::plate(Coords::new(&OUTLINE), &[6, 4], 1.0, &mut arena(plate_size(10))).unwrap();
    let arena = &mut arena(1 << 20);
    let sites = plate.sites(30, &Pattern::Uniform, 1, arena).unwrap();
    let pieces =
        Fracture::voronoi(&plate, Coords::new(sites), arena).unwrap().pieces(arena).unwrap();
    assert_partition(&whole, pieces);
    assert_clean(&whole, pieces);
    assert_mutual(pieces);
    for piece in pieces {
        assert!(piece.positions.iter().all(|&[.., z]| z == 0.0 || z == 1.0));
        for (triangle, &part) in piece.triangles.iter().zip(piece.triangle_sources) {
            let rise = [-1.0, 1.0].get(part as usize).copied().unwrap_or(0.0);
            assert!(triangle.iter().all(|&vertex| piece.normals[vertex as usize][2] == rise));
        }
        for (source, position) in piece.sources[..piece.outer_vertices].iter().zip(piece.positions)
        {
            let [x, y] = source.mix(Coords::new(&OUTLINE));
            assert!((x - position[0]).hypot(y - position[1]) < 1e-5);
        }
    }
}

#[test]
fn a_cell_at_a_time_fits_a_microcontroller() {
    let arena = &mut arena(28 << 10);
    let plate = Solid::plate(Coords::new(&OUTLINE), &[6, 4], 0.5, arena).unwrap();
    let sites = plate.sites(16, &Pattern::Uniform, 1, arena).unwrap();
    let fracture = Fracture::voronoi(&plate, Coords::new(sites), arena).unwrap();
    let volume = |cell: usize| -> f64 {
        let scratch = &mut arena.scope();
        fracture
            .pieces_in(cell..cell + 1, scratch)
            .unwrap()
            .iter()
            .map(|piece| piece.mass.volume)
            .sum()
    };
    assert!(((0..16).map(volume).sum::<f64>() - 10.0).abs() < 1e-12);
}

#[test]
fn a_plate_needs_area_and_thickness() {
    let fault = |points, rings, thickness| {
        Solid::plate(Coords::new(points), rings, thickness, &mut arena(1 << 16)).err().unwrap().kind
    };
    assert_eq!(fault(&OUTLINE, &[6, 4], 0.0), ErrorKind::InvalidArgument);
    assert_eq!(fault(&OUTLINE[..2], &[2], 1.0), ErrorKind::Degenerate);
}

#[test]
fn with_no_rings_all_the_points_make_one() {
    let (square, arena) = ([[0.0, 0.0], [2.0, 0.0], [2.0, 2.0], [0.0, 2.0]], &mut arena(1 << 16));
    assert_eq!(Solid::plate(Coords::new(&square), &[], 1.0, arena).unwrap().triangle_count(), 12);
}
