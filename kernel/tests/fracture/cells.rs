//! Voronoi cells against the definition.

use crate::judge::arena;
use hewn_kernel::fracture::{Plane, Voronoi, voronoi_size};
use hewn_kernel::glam::DVec3;
use hewn_kernel::math::{Bounds, Normal, Point};
use hewn_kernel::view::Coords;
use hewn_kernel::{Element, ErrorKind, NONE};
use hewn_testkit::{Rng, Seed, check, random_vec3};

const CUBE: Bounds = Bounds { min: Point::new(-1.0, -1.0, -1.0), max: Point::new(1.0, 1.0, 1.0) };

/// The volume and the number of faces of each cell, which is checked against every site.
fn cells(sites: &[DVec3], walls: &[Plane]) -> Vec<(f64, usize)> {
    let packed: Vec<_> = sites.iter().map(DVec3::to_array).collect();
    let room = &mut arena(voronoi_size(sites.len(), walls.len()));
    let voronoi = Voronoi::new(Coords::new(&packed), &CUBE, walls, room).unwrap();
    let mut scratch = arena(1 << 19);
    let measure = |(index, &own): (usize, &DVec3)| {
        let scratch = &mut scratch.scope();
        let cell = voronoi.cell(index, scratch).unwrap();
        let lead = |site: DVec3, at: Point| at.0.distance(site) - at.0.distance(own);
        assert!(cell.vertices.iter().all(|&at| sites.iter().all(|&site| lead(site, at) > -1e-12)));
        for face in cell.faces.iter().filter(|face| face.neighbour != NONE) {
            let mut ring = cell.ring(face).iter().map(|&vertex| cell.vertices[vertex as usize]);
            assert!(ring.all(|at| lead(sites[face.neighbour as usize], at) < 1e-12));
        }
        (cell.volume(), cell.faces.len())
    };
    sites.iter().enumerate().map(measure).collect()
}

#[test]
fn cells_fill_the_box_however_the_sites_lie() {
    fn property(seed: Seed) {
        let layouts: [fn(&mut Rng) -> DVec3; 8] = [
            random_vec3,
            |rng| random_vec3(rng) * 3.0,
            |rng| random_vec3(rng) * rng.f64().powi(8),
            |rng| (random_vec3(rng) * 4.0).round() * 0.3,
            |rng| random_vec3(rng).normalize() * 0.7,
            |rng| random_vec3(rng).with_z(0.0).normalize() * 0.5,
            |rng| DVec3::new(1.0, 0.7, 0.3) * rng.f64(),
            |rng| random_vec3(rng).with_y(0.25),
        ];
        let rng = &mut seed.rng();
        let (layout, most) = (layouts[rng.usize(..8)], [20, 100, 500][rng.usize(..3)]);
        let sites: Vec<_> = (0..rng.usize(1..most)).map(|_| layout(rng)).collect();
        let volume: f64 = cells(&sites, &[]).iter().map(|cell| cell.0).sum();
        assert!((volume - 8.0).abs() < 1e-9, "{volume}");
    }
    check(100, property as fn(Seed));
}

#[test]
fn a_lattice_gives_cubes() {
    let place =
        |k: u32| DVec3::from([1, 6, 36].map(|step| f64::from(k / step % 6) / 3.0 - 5.0 / 6.0));
    let cells = cells(&(0..216).map(place).collect::<Vec<_>>(), &[]);
    assert!(cells.iter().all(|&(volume, faces)| (volume * 27.0 - 1.0).abs() < 1e-12 && faces == 6));
}

#[test]
fn repeated_and_outside_sites_are_empty() {
    let sites = [0.0, 0.0, 2.0, 1e30].map(|x| DVec3::X * x);
    assert_eq!(cells(&sites, &[]), [(8.0, 6), (0.0, 0), (0.0, 0), (0.0, 0)]);
}

#[test]
fn walls_make_any_convex_container() {
    let sign = |k: u32, bit: u32| if k & bit == 0 { 1.0 } else { -1.0 };
    let wall = |k| Plane::new(Normal::new(sign(k, 1), sign(k, 2), sign(k, 4)), 1.0).unwrap();
    let (octahedron, rng) = ((0..8).map(wall).collect::<Vec<_>>(), &mut Seed(4).rng());
    let sites: Vec<_> = (0..40).map(|_| random_vec3(rng)).collect();
    let volume: f64 = cells(&sites, &octahedron).iter().map(|cell| cell.0).sum();
    assert!((volume - 4.0 / 3.0).abs() < 1e-12);
    assert_eq!(cells(&sites[..1], &octahedron)[0].1, 8);
}

#[test]
fn a_bad_site_is_named() {
    let sites = [[0.0; 3], [f64::NAN; 3]];
    let error = Voronoi::new(Coords::new(&sites), &CUBE, &[], &mut arena(1 << 16)).err().unwrap();
    assert_eq!((error.kind, error.element, error.index), (ErrorKind::NotFinite, Element::Site, 1));
}
