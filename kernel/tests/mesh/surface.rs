use crate::*;
use hewn_kernel::mesh::{tet_surface, tet_surface_scratch};
use hewn_testkit::{Seed, Solid, check};

/// The surface over the solid's own vertices, once its maps have been checked.
fn surface(solid: &Solid) -> Surface {
    let Solid { positions, tetrahedra } = solid;
    within(tet_surface_scratch(positions.len(), tetrahedra.len()), |arena| {
        let surface = tet_surface(&mesh(positions, tetrahedra), arena)?;
        let source = |vertex: u32| surface.vertices[vertex as usize];
        let triangles: Vec<_> = surface.triangles.iter().map(|t| t.map(source)).collect();
        let mut labels = vec![0; tetrahedra.len()];
        for (triangle, &parent) in triangles.iter().zip(&*surface.parents) {
            let parent = parent as usize;
            assert!(triangle.iter().all(|vertex| tetrahedra[parent].contains(vertex)));
            labels[parent] |=
                1 << tetrahedra[parent].iter().position(|v| !triangle.contains(v)).unwrap();
        }
        assert_eq!(labels, surface.boundary_faces);
        let used: std::collections::BTreeSet<_> = triangles.as_flattened().iter().collect();
        assert!(used.into_iter().eq(surface.vertices.iter()));
        Ok(Surface { positions: positions.clone(), triangles })
    })
}

#[test]
fn any_cells_in_any_winding_give_their_outward_skin() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let filled = random_cells(rng);
        let (mut solid, skin) = (Solid::voxels([4; 3], filled), shapes::voxels([4; 3], filled));
        rng.shuffle(&mut solid.tetrahedra);
        match rng.u8(..3) {
            0 => solid.tetrahedra.iter_mut().for_each(|cell| rng.shuffle(cell)),
            1 => solid.tetrahedra.iter_mut().for_each(|cell| cell.swap(0, 1)),
            _ => {}
        }
        let surface = surface(&solid);
        assert!(surface.is_closed() && (surface.volume() - skin.volume()).abs() < 1e-9);
        assert_eq!(surface.triangles.len(), skin.triangles.len());
    }
    check(60, property as fn(Seed));
}

#[test]
fn a_cell_that_is_crushed_flat_or_inside_out_follows_its_neighbours() {
    for height in [1.0, 1.2] {
        let mut solid = Solid::voxels([3; 3], |_| true);
        let before = surface(&solid).triangles;
        solid.positions[5][2] = height;
        assert_eq!(surface(&solid).triangles, before);
        scramble(&mut solid.tetrahedra, &mut Rng::with_seed(1));
        let after = surface(&solid);
        assert!(after.is_closed_manifold() && after.volume() > 25.0);
    }
}

#[test]
fn a_collapsed_cell_leaves_no_hole() {
    let solid = Solid { positions: CORNER.to_vec(), tetrahedra: vec![[1, 1, 2, 3], [0, 1, 2, 3]] };
    assert_eq!(surface(&solid).triangles, [[1, 2, 3], [0, 3, 2], [0, 1, 3], [0, 2, 1]]);
    assert_eq!(surface(&Solid::default()), Surface::default());
}

#[test]
fn thousands_of_cells_may_share_a_vertex() {
    let skin = shapes::sphere(5);
    let positions = [[0.0; 3]].into_iter().chain(skin.positions.iter().copied()).collect();
    let tetrahedra = skin.triangles.iter().map(|&[a, b, c]| [0, a + 1, b + 1, c + 1]).collect();
    assert!(surface(&Solid { positions, tetrahedra }).corners().eq(skin.corners()));
}
