use crate::*;

fn with_adjacency(triangles: &[[u32; 3]], vertices: usize, inspect: impl FnOnce(Adjacency<'_>)) {
    let mut memory = block(adjacency_scratch(triangles.len(), vertices));
    inspect(
        Adjacency::new(Indices::new(triangles), vertices, &mut Arena::new(&mut memory)).unwrap(),
    );
}

fn random_triangles(seed: Seed) -> (Vec<[u32; 3]>, usize) {
    let rng = &mut seed.rng();
    let vertices = rng.u32(1..15);
    ((0..seed.0 % 50).map(|_| [0; 3].map(|_| rng.u32(..vertices))).collect(), vertices as usize)
}

#[test]
fn a_ring_holds_every_side_on_its_edge() {
    fn property(seed: Seed) {
        let (triangles, vertices) = random_triangles(seed);
        let ends: Vec<_> =
            triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).collect();
        with_adjacency(&triangles, vertices, |adjacency| {
            let neighbours: Vec<_> = adjacency.neighbours().flatten().collect();
            for (side, &[a, b]) in (0..).zip(&ends) {
                let on_edge = |&other: &u32| [[a, b], [b, a]].contains(&ends[other as usize]);
                let right: Vec<_> = (0..ends.len() as u32).filter(on_edge).collect();
                let mut ring: Vec<_> = adjacency.sides_on_edge(side).collect();
                ring.sort_unstable();
                assert_eq!(ring, right);
                assert_eq!(adjacency.is_last_on_edge(side), right.last() == Some(&side));
                let opposite = right.iter().copied().find(|&other| ends[other as usize] != [a, b]);
                let twin = opposite.filter(|_| right.len() == 2);
                assert_eq!(adjacency.twin(side), twin);
                assert_eq!(neighbours[side as usize], twin.map_or(NONE, |twin| twin / 3));
            }
        });
    }
    check(300, property as fn(Seed));
}

#[test]
fn each_vertex_lists_its_triangles() {
    fn property(seed: Seed) {
        let (triangles, vertices) = random_triangles(seed);
        let mut memory = block(simplices_at_vertices_scratch::<3>(triangles.len(), vertices));
        let lists =
            simplices_at_vertices(Indices::new(&triangles), vertices, &mut Arena::new(&mut memory));
        let uses = |vertex| {
            let corners = (0..).zip(triangles.as_flattened());
            Vec::from_iter(corners.filter(|&(_, &v)| v == vertex).map(|(corner, _)| corner / 3))
        };
        assert_eq!(
            Vec::from_iter(lists.unwrap().iter()),
            Vec::from_iter((0..vertices as u32).map(uses))
        );
    }
    check(100, property as fn(Seed));
}

#[test]
fn a_vertex_or_an_edge_may_have_100_000_triangles() {
    let fans = shapes::cylinder(100_000);
    with_adjacency(&fans.triangles, fans.positions.len(), |links| {
        assert!(links.is_closed_manifold())
    });
    let book: Vec<_> = (2..100_002).map(|tip| [0, 1, tip]).collect();
    with_adjacency(&book, 100_002, |links| assert_eq!(links.sides_on_edge(0).count(), 100_000));
}
