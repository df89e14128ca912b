//! Transforming, welding, baking and merging.

use crate::fixtures::*;
use hewn_kernel::complex::Collection::*;
use hewn_kernel::complex::{Complex, WeldOptions};
use hewn_kernel::glam::{DMat4, DVec3};
use hewn_kernel::math::{Point, Transform, Vector};
use hewn_kernel::shape::ShapeKind;
use hewn_kernel::view::Coords;
use hewn_kernel::{Element, ErrorKind, Result};
use hewn_testkit::{Seed, check, shapes};
use std::collections::HashSet;

fn weld<'s>(complex: &Complex<'s>, tolerance: f64, ignore_attributes: bool) -> Complex<'s> {
    run(complex.weld_scratch(), |arena| {
        complex.welded(&WeldOptions { tolerance, ignore_attributes }, arena)
    })
}

#[test]
fn each_column_follows_a_mirror_as_its_role_says() -> Result<()> {
    pool!(pool);
    let mut cube = from_surface(pool, &shapes::gridded_box(1, 1, 1));
    cube.create(Vertices, "normal", [0.6, 0.8, 0.0])?;
    cube.create(Vertices, "velocity", Vector::new(1.0, 1.0, 1.0))?;
    cube.create(Triangles, "centre", Point::new(1.0, 1.0, 1.0))?;
    cube.create(Vertices, "colour", [1.0f32; 3])?;
    let original = cube.clone();
    cube.transform(
        &(Transform::translate(Vector::Z)? * Transform::scale(Vector::new(-1.0, 2.0, 3.0))?),
    )?;
    assert_eq!([&original, &cube].map(|each| to_surface(each).volume().round()), [1.0, 6.0]);
    assert!(
        cube.read::<DVec3>(Vertices, "normal")?[0]
            .abs_diff_eq(DVec3::new(-0.6, 0.4, 0.0).normalize(), 1e-15)
    );
    assert_eq!(cube.read::<[f64; 3]>(Vertices, "velocity")?[0], [-1.0, 2.0, 3.0]);
    assert_eq!(cube.read::<[f64; 3]>(Triangles, "centre")?[0], [-1.0, 2.0, 4.0]);
    assert!(cube.is_shared(Vertices, "colour")?);
    Ok(())
}

#[test]
fn a_transform_that_would_overflow_is_refused() -> Result<()> {
    pool!(pool);
    let mut cloud = Complex::point_cloud(pool, Coords::new(&[[1e30f32; 3]]))?;
    let huge = Transform::scale(Vector::new(1e10, 1e10, 1e10))?;
    assert_eq!(refusal(cloud.transform(&huge)), ErrorKind::TooLarge);
    assert_eq!(cloud.read::<[f32; 3]>(Vertices, "position")?, [[1e30; 3]]);
    Ok(())
}

#[test]
fn welding_keeps_one_vertex_for_each_place_and_look() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        pool!(pool);
        let shape = shapes::gridded_box(rng.i32(1..4), 2, 1);
        let mut soup = soup(pool, &shape);
        add(&mut soup, Vertices, "uv", |_| {
            [[0.0f32, 1.0], [-0.0, 1.0], [2.0, 1.0]][rng.usize(..3)]
        });
        add(&mut soup, Triangles, "number", |row| row as u32);
        let looks = |complex: &Complex<'_>| -> Vec<_> {
            let uvs = complex.read::<[f32; 2]>(Vertices, "uv").unwrap();
            let look = |&at: &u32| {
                (complex.positions().get(at as usize).map(f64::to_bits), uvs[at as usize][0] as u8)
            };
            complex.topology::<3>().as_flattened().iter().map(look).collect()
        };
        let welded = weld(&soup, [0.0, 0.1][rng.usize(..2)], false);
        assert_eq!(looks(&welded), looks(&soup));
        assert_eq!(welded.size(Vertices), HashSet::<_>::from_iter(looks(&soup)).len());
        assert!(welded.is_shared(Triangles, "number").unwrap());
        assert_eq!(to_surface(&weld(&soup, 0.0, true)), shape);
    }
    check(30, property as fn(Seed));
}

#[test]
fn welding_closes_seams_and_drops_what_collapses() -> Result<()> {
    pool!(pool);
    let places = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.001, 0.0, 0.0]];
    let mut sliver = mesh(pool, &places, &[[1, 3, 2], [0, 3, 2]]);
    add(&mut sliver, Vertices, "id", |vertex| vertex as u8);
    add_texts(&mut sliver, Triangles, "material", |row| ["lost", "kept"][row]);
    let welded = weld(&sliver, 0.01, false);
    assert_eq!((welded.topology(), welded.positions().get(3)), (&[[0, 3, 2]][..], places[1]));
    assert_eq!(texts(&welded, Triangles, "material"), ["kept"]);
    Ok(())
}

#[test]
fn baking_places_a_copy_for_each_instance() -> Result<()> {
    pool!(pool);
    let baked = mixed(pool).baked()?;
    assert_eq!(
        (baked.transforms(), baked.positions().get(15)),
        (&[DMat4::IDENTITY][..], [-1.0, 2.0, 3.0])
    );
    assert_eq!(baked.read::<i64>(Vertices, "id")?, [[0; 8], [1; 8]].concat());
    assert_eq!(baked.topology::<2>(), [[0, 1], [0, 7], [8, 9], [8, 15]]);
    let volumes = (0..12)
        .map(|at| baked.mesh::<4>().unwrap().corners(at))
        .map(|[a, b, c, d]| (b - a).cross(c - a).dot(d - a));
    assert!(volumes.eq([[1.0; 6], [6.0; 6]].concat()));

    let mut flat = mixed(pool);
    flat.transforms_mut()?[1] = DMat4::ZERO;
    let fault = flat.baked().err().unwrap();
    assert_eq!((fault.element, fault.index), (Element::Instance, 1));
    flat.resize(Instances, 0)?;
    assert_eq!(flat.baked()?.size(Vertices), 0);
    Ok(())
}

#[test]
fn merging_unites_the_columns() -> Result<()> {
    pool!(pool);
    let mut cloud = Complex::point_cloud(pool, Coords::new(&[[0.5f32; 3]]))?;
    cloud.create(Vertices, "mass", 2.0f32)?;
    add_texts(&mut cloud, Vertices, "tag", |_| "dust");
    let mut rope = mesh(pool, &[[0.1; 3], [0.2; 3]], &[[0, 1]]);
    add_texts(&mut rope, Vertices, "tag", |vertex| ["end", "dust"][vertex]);
    rope.create_text(Meta, "name", "rope")?;
    let merged = Complex::merged([&cloud, &rope, &rope])?;
    assert_eq!(merged.read::<[f64; 3]>(Vertices, "position")?[..2], [[0.5; 3], [0.1; 3]]);
    assert_eq!(merged.topology::<2>(), [[1, 2], [3, 4]]);
    assert_eq!(merged.read::<f32>(Vertices, "mass")?, [2.0; 5]);
    assert_eq!(texts(&merged, Vertices, "tag"), ["dust", "end", "dust", "end", "dust"]);
    assert_eq!(texts(&merged, Meta, "name"), ["rope"]);

    rope.create(Vertices, "mass", 1u8)?;
    assert_eq!(refusal(Complex::merged([&cloud, &rope])), ErrorKind::WrongType);
    Ok(())
}

#[test]
fn implicit_geometry_merges_by_instance() -> Result<()> {
    pool!(pool);
    let small = Complex::implicit(pool, ShapeKind::Sphere)?;
    let mut large = small.clone();
    large.write(Instances, "radius")?[0] = 5.0;
    assert_eq!(Complex::merged([&small, &large])?.read::<f64>(Instances, "radius")?, [1.0, 5.0]);
    assert_eq!(refusal(Complex::merged([&small, &cube(pool)])), ErrorKind::WrongType);
    large.resize(Triangles, 1)?;
    assert_eq!(refusal(Complex::merged([&small, &large])), ErrorKind::IndexOutOfRange);
    Ok(())
}

#[test]
fn a_part_without_instances_does_not_make_a_merge_implicit() -> Result<()> {
    pool!(pool);
    let mut unplaced = Complex::implicit(pool, ShapeKind::Sphere)?;
    unplaced.resize(Vertices, 1)?;
    unplaced.resize(Instances, 0)?;
    assert_eq!(Complex::merged([&unplaced, &cube(pool)])?.topology::<4>(), CUBE);
    Ok(())
}
