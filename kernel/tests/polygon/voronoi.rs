//! Voronoi cells and circumcentres.

use hewn_kernel::glam::{DVec2, DVec3, dvec2};
use hewn_kernel::math::Point;
use hewn_kernel::memory::Arena;
use hewn_kernel::polygon::{circumcentre, voronoi_cells, voronoi_scratch};
use hewn_kernel::view::Coords;
use hewn_kernel::{ErrorKind, NONE, Result};
use hewn_testkit::{Seed, block, check, outlines, random_vec3};

/// A cell's corners, each with the site across the edge that leaves it.
type Cell = Vec<(DVec2, u32)>;

fn cells(sites: &[DVec2], border: &[DVec2]) -> Result<Vec<Cell>> {
    let view = |points| Coords::new(bytemuck::cast_slice::<_, [f64; 2]>(points));
    let mut block = block(voronoi_scratch(sites.len(), border.len()));
    let cells = voronoi_cells(view(sites), view(border), &mut Arena::new(&mut block))?;
    let corner = |k: usize| (cells.corners[k].into(), cells.neighbours[k]);
    Ok((0..sites.len()).map(|site| cells.range(site).map(corner).collect()).collect())
}

fn edges(cell: &Cell) -> impl Iterator<Item = (DVec2, DVec2, u32)> {
    (0..cell.len()).map(|k| (cell[k].0, cell[(k + 1) % cell.len()].0, cell[k].1))
}

fn area(cell: &Cell) -> f64 {
    edges(cell).map(|(a, b, _)| a.perp_dot(b) / 2.0).sum()
}

fn rectangle(width: f64, height: f64) -> [DVec2; 4] {
    [DVec2::ZERO, dvec2(width, height), dvec2(width, 0.0), dvec2(0.0, height)]
}

#[test]
fn cells_fill_the_border_and_agree_with_their_neighbours() {
    check(
        3000,
        (|seed: Seed| {
            let rng = &mut seed.rng();
            let (steps, scale) =
                ([2, 4, 10, 1 << 20][rng.usize(..4)], 10f64.powi(rng.i32(-1..2) * 30));
            let turn = if rng.bool() { DVec2::X } else { DVec2::from_angle(rng.f64()) } * scale;
            let square = vec![dvec2(-1.0, -1.0), dvec2(1.0, -1.0), DVec2::ONE, dvec2(-1.0, 1.0)];
            let border = if rng.bool() {
                square
            } else {
                outlines::ellipse(rng.usize(3..50), 0.7).remove(0)
            };
            let border: Vec<_> = border.into_iter().map(|point| turn.rotate(point)).collect();
            let count = rng.u32(1..40);
            let mut coordinate = || 2.0 * f64::from(rng.i32(-steps..=steps)) / f64::from(steps);
            let sites: Vec<_> =
                (0..count).map(|_| turn.rotate(dvec2(coordinate(), coordinate()))).collect();
            let cells = cells(&sites, &border).unwrap();
            let whole = area(&border.iter().map(|&point| (point, NONE)).collect());
            assert!((cells.iter().map(area).sum::<f64>() / whole - 1.0).abs() < 1e-12);
            for (site, cell) in cells.iter().enumerate() {
                assert!(cell.is_empty() || !sites[..site].contains(&sites[site]));
                for (from, to, across) in edges(cell) {
                    let nearest =
                        sites.iter().map(|other| other.distance(from)).fold(f64::MAX, f64::min);
                    assert!(sites[site].distance(from) - nearest <= 1e-12 * scale);
                    let back = (to, from, site as u32);
                    assert!(
                        across == NONE || edges(&cells[across as usize]).any(|edge| edge == back)
                    );
                }
            }
        }) as fn(Seed),
    );
}

#[test]
fn a_lattice_gives_squares_even_when_it_is_turned() {
    for turn in [DVec2::X, DVec2::from_angle(0.3)] {
        let site = |k: u32| turn.rotate(dvec2((k % 9).into(), (k / 9).into()) + 0.5);
        let border = rectangle(9.0, 9.0).map(|corner| turn.rotate(corner));
        let cells = cells(&(0..81).map(site).collect::<Vec<_>>(), &border).unwrap();
        assert!(cells.iter().all(|cell| cell.len() == 4 && (area(cell) - 1.0).abs() < 1e-12));
    }
}

#[test]
fn sites_on_a_circle_meet_in_one_corner() {
    let sites: Vec<_> = outlines::ellipse(24, 1.0)[0].iter().map(|site| site + 2.0).collect();
    for cell in cells(&sites, &rectangle(4.0, 4.0)).unwrap() {
        assert_eq!(cell.iter().filter(|(_, across)| *across != NONE).count(), 2);
    }
}

#[test]
fn collinear_repeated_and_outside_sites() {
    let areas = |xs: &[f64]| -> Vec<_> {
        let sites: Vec<_> = xs.iter().map(|&x| dvec2(x, 0.5)).collect();
        cells(&sites, &rectangle(6.0, 1.0)).unwrap().iter().map(area).collect()
    };
    assert_eq!(areas(&[1.0, 3.0, 5.0]), [2.0; 3]);
    assert_eq!(areas(&[1.0, 1.0, 99.0, -1e30, -1.0]), [6.0, 0.0, 0.0, 0.0, 0.0]);
    assert_eq!((areas(&[1e9]), areas(&[])), (vec![6.0], vec![]));
}

#[test]
fn a_border_that_is_not_convex_is_refused() {
    let dart = [DVec2::ZERO, dvec2(4.0, 0.0), DVec2::ONE, dvec2(0.0, 4.0)];
    let error = cells(&[DVec2::ZERO], &dart).unwrap_err();
    assert_eq!((error.kind, error.subject), (ErrorKind::NotConvex, "border"));
}

#[test]
fn a_circumcentre_is_in_the_plane_and_equally_far_from_each_corner() {
    check(
        500,
        (|seed: Seed| {
            let rng = &mut seed.rng();
            let scale = 10f64.powi(rng.i32(-1..2) * 50);
            let [a, b, c] = [0; 3].map(|_| random_vec3(rng));
            let [p, q, r] = [a, b, c].map(|corner| Point(corner * scale));
            let centre = circumcentre(p, q, r).unwrap().0 / scale;
            assert!(
                [b, c].iter().all(|p| (p.distance(centre) / a.distance(centre) - 1.0).abs() < 1e-9)
            );
            assert!((b - a).cross(c - a).dot(centre - a).abs() < 1e-9);
        }) as fn(Seed),
    );
    let [a, b, c] = [0.0, 1.0, 3.0].map(|along| Point(DVec3::ONE * along));
    assert_eq!(circumcentre(a, b, c).unwrap_err().kind, ErrorKind::Collinear);
}
