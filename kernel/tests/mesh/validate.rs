use crate::*;
use hewn_kernel::ErrorKind;
use hewn_kernel::mesh::*;
use hewn_testkit::{Seed, Solid, check};
use std::collections::BTreeSet;

fn triangles(surface: &Surface, inspect: impl FnOnce(Findings<'_>)) {
    let Surface { positions, triangles } = surface;
    within(validate_triangles_scratch(positions.len(), triangles.len()), |arena| {
        validate_triangles(Coords::new(positions), Indices::new(triangles), arena).map(inspect)
    });
}

fn tetrahedra(positions: &[[f64; 3]], cells: &[[u32; 4]], inspect: impl FnOnce(Findings<'_>)) {
    within(validate_tetrahedra_scratch(positions.len(), cells.len()), |arena| {
        validate_tetrahedra(Coords::new(positions), Indices::new(cells), arena).map(inspect)
    });
}

#[test]
fn edges_are_judged_by_their_uses() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let mut surface = shapes::voxels([4; 3], random_cells(rng));
        surface.triangles.retain(|_| rng.u8(..20) > 0);
        surface.triangles.iter_mut().filter(|_| rng.u8(..20) == 0).for_each(|t| t.reverse());
        let uses = surface.edge_uses();
        let assert_listed = |edges: &[[u32; 2]], is_faulty: fn([u32; 2]) -> bool| {
            let mut edges: Vec<_> = edges.iter().map(|&[a, b]| [a.min(b), a.max(b)]).collect();
            edges.sort();
            let faulty = uses.keys().copied().filter(|edge| is_faulty(uses[edge]));
            assert_eq!(edges, Vec::from_iter(BTreeSet::from_iter(faulty)));
        };
        triangles(&surface, |found| {
            assert_listed(found.open_edges, |[up, down]| up + down == 1);
            assert_listed(found.non_manifold_edges, |[up, down]| up + down > 2);
            assert_listed(found.flipped_edges, |uses| uses == [2, 0] || uses == [0, 2]);
        });
    }
    check(40, property as fn(Seed));
}

#[test]
fn faulty_triangles_and_vertices_are_located() {
    let mut surface = cube([0.0; 3], 1.0);
    triangles(&surface, |found| assert!(found.is_clean()));
    triangles(&Surface::default(), |found| assert!(found.is_clean()));
    triangles(&inside_out(&surface), |found| assert_eq!(found.inverted.len(), 12));
    surface.triangles[7].reverse();
    triangles(&surface, |found| {
        assert_eq!((found.inverted, found.flipped_edges.len()), (&[7][..], 3))
    });

    surface.positions.extend([[0.1; 3], [0.3; 3], [0.7; 3], [f64::NAN; 3], [f64::INFINITY; 3]]);
    surface.triangles.extend([[8, 9, 10], [0, 0, 1], [8, 11, 12]]);
    triangles(&surface, |found| {
        assert_eq!([found.degenerate, found.non_finite], [[12, 13], [11, 12]]);
        assert!(found.non_manifold_edges.is_empty() && !found.is_clean());
    });
}

#[test]
fn a_soup_is_all_open_edges() {
    let positions = shapes::sphere(2).corners().flatten().map(Into::into).collect();
    let soup = Surface { positions, triangles: Indices::soup(128).iter().collect() };
    triangles(&soup, |found| assert_eq!((found.open_edges.len(), found.inverted.len()), (384, 0)));
}

#[test]
fn faulty_tetrahedra_are_located() {
    tetrahedra(&CORNER, &[[0, 1, 2, 3]], |found| assert!(found.is_clean()));
    tetrahedra(&CORNER, &[[1, 0, 2, 3], [0, 1, 1, 2]], |found| {
        assert_eq!(found, Findings { inverted: &[0], degenerate: &[1], ..Findings::default() });
    });
    let mut pair = Solid::voxels([2, 2, 1], |[x, y, _]| x == y);
    tetrahedra(&pair.positions, &pair.tetrahedra, |found| {
        assert!(matches!(found.non_manifold_edges, [[4, 13] | [13, 4]]));
    });
    pair.positions[0][1] = f64::NAN;
    tetrahedra(&pair.positions, &pair.tetrahedra, |found| {
        assert_eq!((found.non_finite, found.degenerate.len()), (&[0][..], 0));
    });
}

#[test]
fn an_index_out_of_range_is_an_error() {
    let (positions, triangles) = (Coords::new(&CORNER), Indices::new(&[[0, 1, 2], [0, 1, 4]]));
    let error = validate_triangles(positions, triangles, &mut Arena::new(&mut [])).unwrap_err();
    assert_eq!((error.kind, error.index), (ErrorKind::IndexOutOfRange, 1));
}
