use crate::*;
use hewn_kernel::NONE;
use hewn_kernel::mesh::*;
use hewn_testkit::{Seed, check};
use std::collections::{BTreeSet, HashMap};

fn assert_derived<const N: usize, const K: usize>(
    derived: &Derived<'_, K>,
    cells: &[[u32; N]],
    pattern: &[[usize; K]],
) {
    let (mut numbers, mut simplices, mut parents) = (HashMap::new(), Vec::new(), Vec::new());
    let facets = (0..).zip(cells).flat_map(|(parent, cell)| {
        pattern.iter().map(move |corners| (parent, corners.map(|corner| cell[corner])))
    });
    let number = |(parent, facet): (u32, [u32; K])| match BTreeSet::from(facet) {
        set if set.len() < K => NONE,
        set => *numbers.entry(set).or_insert_with(|| {
            simplices.push(facet);
            parents.push(parent);
            parents.len() as u32 - 1
        }),
    };
    assert_eq!(derived.of_parent, facets.map(number).collect::<Vec<_>>());
    assert_eq!((&*derived.simplices, &*derived.parents), (&simplices[..], &parents[..]));
}

#[test]
fn edges_and_faces_come_once_as_first_wound() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let (vertices, count) = (rng.usize(1..60), rng.usize(..900));
        let cells: Vec<_> =
            (0..count).map(|_| [0; 4].map(|_| rng.u32(..vertices as u32))).collect();
        let triangles: Vec<_> = cells.iter().map(|&[a, b, c, _]| [a, b, c]).collect();
        let positions = vec![[0.0; 3]; vertices];
        within(derive_edges_scratch::<3>(vertices, count), |arena| {
            let edges = derive_edges(&mesh(&positions, &triangles), arena);
            edges.map(|edges| assert_derived(&edges, &triangles, &[[0, 1], [1, 2], [2, 0]]))
        });
        within(derive_edges_scratch::<4>(vertices, count), |arena| {
            let pattern = [[0, 1], [1, 2], [2, 0], [0, 3], [1, 3], [2, 3]];
            let edges = derive_edges(&mesh(&positions, &cells), arena);
            edges.map(|edges| assert_derived(&edges, &cells, &pattern))
        });
        within(derive_faces_scratch(vertices, count), |arena| {
            let pattern = [[1, 2, 3], [0, 3, 2], [0, 1, 3], [0, 2, 1]];
            let faces = derive_faces(&mesh(&positions, &cells), arena);
            faces.map(|faces| assert_derived(&faces, &cells, &pattern))
        });
    }
    check(40, property as fn(Seed));
}
