//! Threads that share a tree and a mesh, each with its own arena.

use crate::harness::{Outputs, Trial};
use crate::query::Built;
use hewn::*;
use hewn_testkit::{Rng, random_vec3, shapes};
use std::ptr::{null, null_mut};
use std::sync::Barrier;

const THREADS: usize = 8;

/// Every kind of query about some random points, and a filter and a hull of the shared corners.
fn work(tree: &Built, corners: &[[f32; 3]], seed: usize) -> Outputs {
    let (t, rng) = (&Trial::default(), &mut Rng::with_seed(seed as u64));
    let (tree, arena, e) = (&tree.shared(), t.arena(1 << 22), null_mut());
    let soup =
        &HewnCoords { data: corners.as_ptr().cast(), count: corners.len(), ..Default::default() };
    for _ in 0..40 {
        let [origin, direction] = [(); 2].map(|()| random_vec3(rng).to_array());
        let ray = HewnRay { origin, direction, t_max: 9.0, ..Default::default() };
        let (mut shift, [x, y, z], point) = (HewnTransform::default(), direction, origin.as_ptr());
        let statuses = unsafe {
            [
                hewn_transform_translate(&mut shift, x, y, z, e),
                hewn_tree_first_hits(t.array(16), tree, [ray; 16].as_ptr(), 16, e),
                hewn_tree_all_hits(t.buffer::<HewnHit>(16), tree, &ray, arena, e),
                hewn_tree_signed_distance(t.out(), tree, point, 9.0, HEWN_SIDES_SOLID, e),
                hewn_tree_in_sphere(t.buffer::<u32>(1024), tree, point, 0.5, arena, e),
                hewn_tree_sweep_sphere(t.out(), t.out(), tree, point, direction.as_ptr(), 0.1, e),
                hewn_tree_contacts(
                    t.buffer::<HewnContact>(2048),
                    tree,
                    &HewnTree { transform: &shift, ..*tree },
                    0.0,
                    arena,
                    e,
                ),
            ]
        };
        assert_eq!(statuses, [HEWN_OK; 7]);
    }
    let statuses = unsafe {
        [
            hewn_points_hull(t.indices_out::<3>(1024), null_mut(), soup, 0, arena, e),
            hewn_mesh_filter(
                null_mut(),
                t.indices_out::<3>(1024),
                null_mut(),
                null_mut(),
                null_mut(),
                t.out(),
                soup,
                null(),
                null(),
                null(),
                arena,
                e,
            ),
        ]
    };
    assert_eq!(statuses, [HEWN_OK; 2]);
    t.outputs()
}

#[test]
fn eight_threads_on_one_tree_give_the_bits_of_one() {
    let corners = &shapes::bumpy_torus(16, 8).soup();
    let (tree, start) = (&Built::new(HEWN_TREE_TRIANGLES, corners), &Barrier::new(THREADS));
    let together = std::thread::scope(|scope| {
        let spawn = |seed| {
            scope.spawn(move || {
                start.wait();
                work(tree, corners, seed)
            })
        };
        std::array::from_fn::<_, THREADS, _>(spawn).map(|thread| thread.join().unwrap())
    });
    assert!(together == std::array::from_fn(|seed| work(tree, corners, seed)));
}
