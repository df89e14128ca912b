//! Sites from a seed.

use crate::judge::*;
use hewn_kernel::fracture::Pattern;
use hewn_kernel::glam::DVec3;
use hewn_kernel::math::{Point, Vector};
use hewn_testkit::shapes::{bumpy_torus, gridded_box};
use hewn_testkit::{Seed, Surface};

fn sites(surface: &Surface, count: usize, pattern: Pattern, seed: u64) -> Vec<DVec3> {
    let arena = &mut arena(1 << 20);
    let sites = prepare(surface, arena).unwrap().sites(count, &pattern, seed, arena).unwrap();
    sites.iter().map(|&site| site.into()).collect()
}

#[test]
fn sites_are_inside_even_a_needle() {
    let needle = gridded_box(1, 1, 1).moved(|p| p * DVec3::new(1000.0, 1.0, 1.0));
    let far_impact = Pattern::Impact { centre: Point::new(9.0, 9.0, -9.0), radius: Some(1.0) };
    for surface in [bumpy_torus(20, 10), needle.tilted(&mut Seed(1).rng())] {
        assert!(
            sites(&surface, 100, Pattern::Uniform, 1)
                .iter()
                .all(|&site| surface.winding(site) > 0.5)
        );
        let is_in_or_on =
            |&site: &DVec3| surface.winding(site) > 0.5 || surface.distance(site) < 1e-3;
        assert!(sites(&surface, 20, far_impact, 1).iter().all(is_in_or_on));
    }
}

#[test]
fn uniform_sites_spread_evenly_and_follow_the_seed() {
    let draw = |seed| sites(&gridded_box(4, 1, 1), 2000, Pattern::Uniform, seed);
    let in_first_quarter = draw(1).iter().filter(|site| site.x < 1.0).count();
    assert!((440..560).contains(&in_first_quarter));
    assert!(draw(1) == draw(1) && draw(1) != draw(2));
}

#[test]
fn an_impact_gathers_the_sites() {
    let centre = Point::new(2.0, 2.0, 4.0);
    let all = sites(&gridded_box(4, 4, 4), 200, Pattern::Impact { centre, radius: Some(2.0) }, 1);
    let within = |reach| all.iter().filter(|site| site.distance(centre.0) <= reach).count();
    assert!(within(2.0) == 200 && within(1.0) > 100);
}

#[test]
fn radial_sites_crack_straight_through() {
    let pane = gridded_box(8, 8, 1);
    let web = Pattern::Radial { centre: Point::new(4.0, 4.0, 1.0), axis: Vector::Z, radius: None };
    let web: Vec<_> = sites(&pane, 45, web, 1).iter().map(DVec3::to_array).collect();
    let pieces = shatter(&pane, &web, &mut arena(1 << 20));
    assert!(pieces.len() == 45 && pieces.iter().all(|piece| piece.bounds.size().0.z == 1.0));
}
