use crate::*;
use hewn_kernel::NONE;
use hewn_kernel::mesh::{parts, parts_scratch};
use hewn_testkit::{Seed, check};

#[test]
fn parts_are_what_a_flood_reaches() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let count = rng.usize(..25);
        let triangles: Vec<_> = (0..count).map(|_| [0; 3].map(|_| rng.u32(..80))).collect();
        let (mut labels, mut floods) = ([NONE; 80], 0);
        for &[start, ..] in &triangles {
            let mut stack = vec![start];
            floods += u32::from(labels[start as usize] == NONE);
            while let Some(vertex) = stack.pop() {
                if labels[vertex as usize] == NONE {
                    labels[vertex as usize] = floods - 1;
                    stack.extend(triangles.iter().filter(|t| t.contains(&vertex)).flatten());
                }
            }
        }
        within(parts_scratch(80, count), |arena| {
            let parts = parts(&mesh(&[[0.0; 3]; 80], &triangles), arena)?;
            assert_eq!((parts.count, &*parts.of_vertex), (floods as usize, &labels[..]));
            assert!(parts.of_simplex.iter().eq(triangles.iter().map(|t| &labels[t[0] as usize])));
            Ok(())
        });
    }
    check(100, property as fn(Seed));
}
