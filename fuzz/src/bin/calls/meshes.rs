//! Calls that take a complex's own buffers, whatever has been written to them.

use crate::host::{Handle, Host, Outcome, Reach};
use hewn::*;
use std::ptr::{null, null_mut};

impl Host<'_> {
    pub fn mesh_call(&self) -> Outcome<Reach> {
        let (complex, dim, mut simplices) =
            (self.handle(Handle::Complex), 1 + self.constant(2), HewnIndices::default());
        let positions: HewnCoords =
            attempt!(hewn_complex_mesh(_, &mut simplices, self.store, complex, dim))?;
        let (vertices, count, corners) = (positions.count, simplices.count, dim + 1);
        let mut room = vec![[0u32; 3]; 2 * vertices];
        let mut triangles = HewnIndicesOut {
            data: room.as_mut_ptr().cast(),
            capacity: room.len(),
            ..Default::default()
        };
        match self.below(4) {
            0 => self.with_arena(hewn_mesh_validate_scratch(vertices, count, corners), |arena| {
                attempt!(hewn_mesh_validate(
                    &mut Default::default(),
                    null_mut(),
                    &positions,
                    &simplices,
                    corners,
                    arena
                ))
            }),
            1 => {
                let limit = self.below(9);
                self.with_arena(hewn_points_hull_scratch(vertices, limit), |arena| {
                    attempt!(hewn_points_hull(&mut triangles, null_mut(), &positions, limit, arena))
                })
            }
            2 => attempt!(hewn_points_sphere(&mut Default::default(), &positions))
                .and(attempt!(hewn_points_box(&mut Default::default(), &positions))),
            _ => self.query(&positions, &simplices, dim),
        }?;
        Ok(Reach::Nothing)
    }

    /// Builds a tree, on which the kinds of ray query must agree.
    fn query(&self, positions: &HewnCoords, simplices: &HewnIndices, dim: u32) -> Outcome {
        let kind =
            [HEWN_TREE_SEGMENTS, HEWN_TREE_TRIANGLES, HEWN_TREE_TETRAHEDRA][dim as usize - 1];
        let mut block =
            hewn_testkit::block(hewn_tree_size(kind, simplices.count, positions.scalar));
        let (placed, build) = (self.transform()?, self.constant(1));
        let transform = if self.below(2) == 0 { null() } else { &raw const placed };
        let tree = HewnTree { memory: block.as_mut_ptr().cast(), size: block.len(), transform };
        self.with_arena(hewn_tree_build_scratch(simplices.count, build), |arena| {
            attempt!(hewn_tree_build(&tree, kind, positions, simplices, build, arena))
        })?;
        let [origin, target] = [(); 2].map(|()| [(); 3].map(|()| self.number() - 1.0));
        let nearest: Outcome<HewnClosest> =
            attempt!(hewn_tree_closest_point(_, &tree, origin.as_ptr(), f64::INFINITY));
        assert!(!nearest.is_ok_and(|nearest| nearest.distance.is_nan()));
        let mut contact = HewnContact::default();
        let swept: Outcome<f64> = attempt!(hewn_tree_sweep_sphere(
            _,
            &mut contact,
            &tree,
            origin.as_ptr(),
            target.as_ptr(),
            self.number()
        ));
        assert!(!swept.is_ok_and(f64::is_nan));
        let ray = HewnRay { origin, direction: target, t_max: f64::INFINITY, ..Default::default() };
        let hit: HewnHit = attempt!(hewn_tree_first_hit(_, &tree, &ray))?;
        let any: u32 = attempt!(hewn_tree_any_hit(_, &tree, &ray))?;
        assert_eq!(hit.element != HEWN_NONE, any == 1);
        Ok(())
    }
}
