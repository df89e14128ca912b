//! A first tour of complexes. `c_examples/complexes.c` takes the same steps.

use crate::fixtures::*;
use hewn_kernel::complex::Collection::*;
use hewn_kernel::complex::{Complex, builtin};
use hewn_kernel::glam::DMat4;
use hewn_kernel::math::{Normal, Point, Transform, Vector};
use hewn_kernel::shape::{Shape, ShapeKind};
use hewn_kernel::view::Coords;
use hewn_kernel::{ErrorKind, Result};

#[test]
fn the_simplices_decide_the_dimension() -> Result<()> {
    pool!(pool);
    assert_eq!(cube(pool).dim(), 3);
    assert_eq!(mesh(pool, &corners(), &[[0, 1, 2]]).dim(), 2);
    assert_eq!(mesh(pool, &corners(), &[[0, 1]]).dim(), 1);
    assert_eq!(Complex::point_cloud(pool, Coords::new(&corners()))?.dim(), 0);
    Ok(())
}

#[test]
fn positions_and_topology_are_columns() -> Result<()> {
    pool!(pool);
    let mut cube = cube(pool);
    assert_eq!(cube.read::<[f64; 3]>(Vertices, builtin::POSITION)?, corners());
    cube.write::<Point>(Vertices, "position")?[7].0.z = 2.0;
    assert_eq!(cube.positions().get(7), [1.0, 1.0, 2.0]);
    cube.topology_mut::<4>()?[0].swap(0, 1);
    assert_eq!(cube.read::<[u32; 4]>(Tetrahedra, builtin::TOPOLOGY)?[..2], [[1, 0, 3, 7], CUBE[1]]);
    Ok(())
}

#[test]
fn attributes_come_and_go() -> Result<()> {
    pool!(pool);
    let mut cube = cube(pool);
    cube.create(Vertices, "velocity", Vector::Y)?;
    assert_eq!(cube.read::<Vector>(Vertices, "velocity")?, [Vector::Y; 8]);
    assert!(cube.columns(Vertices).map(|column| column.name()).eq(["position", "velocity"]));
    assert_eq!(refusal(cube.read::<f32>(Vertices, "velocity")), ErrorKind::WrongType);
    assert_eq!(refusal(cube.create(Vertices, "velocity", 0u8)), ErrorKind::NameTaken);
    cube.destroy(Vertices, "velocity")?;
    assert_eq!(refusal(cube.read::<Vector>(Vertices, "velocity")), ErrorKind::NameNotFound);
    Ok(())
}

#[test]
fn writing_clones_one_column() -> Result<()> {
    pool!(pool);
    let original = cube(pool);
    let free = pool.free();
    let mut copy = original.clone();
    assert!(copy.is_shared(Vertices, builtin::POSITION)? && pool.free() == free);
    copy.positions_mut()?.set(0, [9.0; 3]);
    for complex in [&original, &copy] {
        assert!(!complex.is_shared(Vertices, builtin::POSITION)?);
        assert!(complex.is_shared(Tetrahedra, builtin::TOPOLOGY)?);
    }
    assert_eq!([original.positions().get(0), copy.positions().get(0)], [[0.0; 3], [9.0; 3]]);
    Ok(())
}

#[test]
fn instances_start_at_one_and_keep_their_transform() -> Result<()> {
    pool!(pool);
    let mut cube = cube(pool);
    assert_eq!(cube.size(Instances), 1);
    cube.resize(Instances, 5)?;
    assert_eq!(cube.transforms(), [DMat4::IDENTITY; 5]);
    assert_eq!(cube.read::<DMat4>(Instances, builtin::TRANSFORM)?, cube.transforms());
    for (of, name) in [(Instances, "transform"), (Vertices, "position"), (Edges, "topology")] {
        assert_eq!(refusal(cube.destroy(of, name)), ErrorKind::Protected);
    }
    Ok(())
}

#[test]
fn meta_has_one_row() -> Result<()> {
    pool!(pool);
    let mut cube = cube(pool);
    cube.create_text(Meta, builtin::NAME, "some cubes")?;
    assert_eq!(texts(&cube, Meta, "name"), ["some cubes"]);
    assert_eq!(refusal(cube.resize(Meta, 2)), ErrorKind::Protected);
    Ok(())
}

#[test]
fn a_half_plane_lives_in_its_instances() -> Result<()> {
    pool!(pool);
    let mut ground = Complex::implicit(pool, ShapeKind::HalfPlane)?;
    assert_eq!(ground.read::<u32>(Meta, builtin::UID)?, [1]);
    ground.resize(Instances, 2)?;
    ground.write(Instances, "P")?[1] = Point::new(2.0, 0.0, 0.0);
    ground.write(Instances, "N")?[1] = Normal::new(1.0, 0.0, 0.0);
    let probe = Point::new(5.0, 7.0, 0.0);
    assert_eq!([0, 1].map(|at| ground.shape(at).unwrap().signed_distance(probe)), [7.0, 3.0]);
    Ok(())
}

#[test]
fn every_implicit_shape_follows_a_transform() -> Result<()> {
    use ShapeKind::*;
    pool!(pool);
    for (kind, top) in
        [(HalfPlane, 0.0), (Sphere, 1.0), (Cylinder, 1.0), (Capsule, 2.0), (Box, 1.0)]
    {
        let mut solid = Complex::implicit(pool, kind)?;
        solid.transform(&Transform::translate(Vector::Y)?)?;
        let distance = solid.shape(0)?.signed_distance(Point::new(0.0, 9.0, 0.0));
        assert!(solid.shape_kind() == Some(kind) && (distance - (8.0 - top)).abs() < 1e-12);
    }
    Ok(())
}

#[test]
fn a_shape_comes_back_as_it_went_in() -> Result<()> {
    pool!(pool);
    let (a, b) = (Point::new(1.0, 2.0, 3.0), Point::new(-2.0, 0.5, 1.0));
    let turn = Transform::rotate(Vector::new(1.0, 2.0, 3.0), 1.0)?;
    let cuboid = Shape::cuboid(a, Vector::new(1.0, 2.0, 0.5))?;
    let floor = Shape::half_plane(a, Normal::new(1.0, 1.0, 0.0))?;
    let round = [Shape::sphere(a, 2.0)?, Shape::cylinder(a, b, 0.5)?, Shape::capsule(a, a, 0.5)?];
    for shape in [cuboid, cuboid.transformed(&turn)?, floor].into_iter().chain(round) {
        let back = Complex::from_shape(pool, &shape)?.shape(0)?;
        for probe in [a, b, Point::ORIGIN, Point::new(9.0, -4.0, 2.0)] {
            assert!((back.signed_distance(probe) - shape.signed_distance(probe)).abs() < 1e-12);
        }
    }
    Ok(())
}
