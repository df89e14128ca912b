//! The filter keeps all that a complex holds besides its shape.

use crate::fixtures::*;
use hewn_kernel::Result;
use hewn_kernel::complex::Collection::*;
use hewn_kernel::complex::{Complex, FilterOptions};
use hewn_kernel::glam::DVec3;
use hewn_kernel::memory::Pool;
use hewn_kernel::view::Coords;
use hewn_testkit::{Seed, check, distance_to_triangle, shapes};

const MIDDLE: DVec3 = DVec3::new(4.0, 4.0, 0.0);

/// The square from 0 to 8, gridded into unit squares.
fn sheet(pool: Pool<'_>) -> Complex<'_> {
    from_surface(pool, &shapes::sheet(DVec3::ZERO, DVec3::X * 8.0, DVec3::Y * 8.0, 8))
}

fn filter<'s>(complex: &Complex<'s>, ignore_attributes: bool) -> Complex<'s> {
    let options = FilterOptions { ignore_attributes, ..Default::default() };
    run(complex.filter_scratch(), |arena| complex.filtered(&options, arena)).0
}

fn vertex_at(complex: &Complex<'_>, place: DVec3) -> Option<usize> {
    complex.positions().iter().position(|own| own == place.to_array())
}

/// The triangle under `point`, and the weights of its corners there.
fn locate(complex: &Complex<'_>, point: DVec3) -> (usize, [(usize, f64); 3]) {
    let surface = to_surface(complex);
    let is_under = |&(_, corners): &_| distance_to_triangle(point, corners) < 1e-12;
    let (row, corners) = surface.corners().enumerate().find(is_under).unwrap();
    let area = |k: usize| (corners[(k + 1) % 3] - point).cross(corners[(k + 2) % 3] - point).z;
    let whole = area(0) + area(1) + area(2);
    (row, [0, 1, 2].map(|k| (surface.triangles[row][k] as usize, area(k) / whole)))
}

#[test]
fn linear_attributes_do_not_hinder_it() -> Result<()> {
    pool!(pool);
    let mut sheet = sheet(pool);
    paint(&mut sheet, "uv", |place| [place.x as f32 / 7.0, place.y as f32 / 3.0]);
    paint(&mut sheet, "colour", |place| {
        [((place.x / 8.0 * 255.0).round() / 255.0) as f32 * 0.2; 3]
    });
    paint(&mut sheet, "normal", |_| DVec3::Z);
    paint(&mut sheet, "heat", |place| (300.0 + 0.1 * place.y) as f32);
    paint(&mut sheet, "bone", |_| 3u8);
    add_texts(&mut sheet, Triangles, "material", |_| "slate");
    let filtered = filter(&sheet, false);
    assert_eq!(texts(&filtered, Triangles, "material"), ["slate"; 2]);
    let corner = vertex_at(&filtered, MIDDLE * 2.0).unwrap();
    assert_eq!(filtered.read::<[f32; 2]>(Vertices, "uv")?[corner], [8.0 / 7.0, 8.0 / 3.0]);
    Ok(())
}

#[test]
fn one_odd_value_of_any_type_keeps_its_vertex() {
    pool!(pool);
    let odd = |place: DVec3, usual: f64, odd: f64| if place == MIDDLE { odd } else { usual };
    let painters: [&dyn Fn(&mut Complex<'_>); 6] = [
        &|sheet| paint(sheet, "uv", |place| [place.x, odd(place, 0.0, 0.001)]),
        &|sheet| paint(sheet, "normal", |place| [odd(place, 0.0, 0.1), 0.0, 1.0]),
        &|sheet| paint(sheet, "stress", |place| [[0.0, odd(place, 0.0, 1e-20)]; 3]),
        &|sheet| paint(sheet, "heat", |place| odd(place, 1.0, f64::NAN)),
        &|sheet| {
            paint(sheet, "depth", |place| if place.x == 0.0 { 1e30 } else { odd(place, 1.0, 1.01) })
        },
        &|sheet| paint(sheet, "bone", |place| place.x as u8),
    ];
    for (number, painter) in painters.into_iter().enumerate() {
        let mut sheet = sheet(pool);
        painter(&mut sheet);
        assert!(vertex_at(&filter(&sheet, false), MIDDLE).is_some(), "painter {number}");
        let bare = filter(&sheet, true);
        assert_eq!((bare.size(Triangles), bare.columns(Vertices).count()), (2, 1));
    }
}

#[test]
fn every_point_looks_as_it_did() {
    fn property(seed: Seed) {
        pool!(pool);
        let rng = &mut seed.rng();
        let shape = to_surface(&sheet(pool));
        let mut before = if rng.bool() { soup(pool, &shape) } else { sheet(pool) };
        let [fold, step, border] = [(); 3].map(|()| f64::from(rng.u8(..9)));
        paint(&mut before, "heat", |place| (place.x - fold).abs() + place.y);
        paint(&mut before, "bone", |place| u16::from(place.y > step));
        let lows: Vec<_> = shape.corners().map(|[a, b, c]| a.min(b).min(c)).collect();
        add_texts(&mut before, Triangles, "group", |row| {
            if lows[row].x < border { "red" } else { "blue" }
        });
        let after = filter(&before, false);
        assert!(after.size(Triangles) < 80 && (to_surface(&after).area() - 64.0).abs() < 1e-12);
        for _ in 0..50 {
            let point = DVec3::new(rng.f64(), rng.f64(), 0.0) * 8.0;
            let [old, new] = [&before, &after].map(|complex| {
                let (row, weights) = locate(complex, point);
                let mixed = |name| {
                    let column = complex.find(Vertices, name).unwrap();
                    weights.iter().map(|&(at, weight)| weight * column.number(at, 0)).sum::<f64>()
                };
                (texts(complex, Triangles, "group").swap_remove(row), mixed("heat"), mixed("bone"))
            });
            assert!(old.0 == new.0 && (old.1 - new.1).abs() + (old.2 - new.2).abs() < 1e-9);
        }
    }
    check(40, property as fn(Seed));
}

#[test]
fn edges_and_points_stay_attached() -> Result<()> {
    pool!(pool);
    let (hook, speck, mark) =
        (DVec3::new(4.0, 4.0, 5.0), DVec3::splat(9.0), DVec3::new(1.0, 6.0, 0.0));
    let loose = Complex::point_cloud(pool, Coords::new(&[hook.to_array(), speck.to_array()]))?;
    let mut mixed = Complex::merged([&sheet(pool), &loose])?;
    let rope = [MIDDLE, hook].map(|end| vertex_at(&mixed, end).unwrap() as u32);
    set_simplices(&mut mixed, &[rope]);
    add_texts(&mut mixed, Edges, "group", |_| "rope");
    paint(&mut mixed, "point", |place| u8::from(place == mark));
    for ignore_attributes in [false, true] {
        let filtered = filter(&mixed, ignore_attributes);
        assert!(filtered.size(Triangles) < 40 && vertex_at(&filtered, speck).is_some());
        assert_eq!(filtered.mesh::<2>()?.corners(0), [MIDDLE, hook]);
        assert!(filtered.topology::<3>().as_flattened().contains(&filtered.topology::<2>()[0][0]));
        assert_eq!(texts(&filtered, Edges, "group"), ["rope"]);
        let flags = filtered.read::<u8>(Vertices, "point")?.iter().zip(filtered.positions().iter());
        assert!(
            flags.filter(|(flag, _)| **flag != 0).map(|(_, place)| place).eq([mark.to_array()])
        );
    }
    Ok(())
}

#[test]
fn tetrahedra_keep_their_corners() -> Result<()> {
    pool!(pool);
    let (before, after) = (mixed(pool), filter(&mixed(pool), false));
    assert_eq!([Vertices, Edges, Triangles].map(|of| after.size(of)), [8, 2, 3]);
    let (before, after) = (before.mesh::<4>()?, after.mesh::<4>()?);
    assert!((0..6).all(|at| before.corners(at) == after.corners(at)));
    Ok(())
}
