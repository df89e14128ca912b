//! Surfaces, derived simplices, orientation, parts and normals.

use crate::fixtures::*;
use hewn_kernel::complex::Collection::*;
use hewn_kernel::complex::{Complex, Orientation, WeldOptions};
use hewn_kernel::glam::DVec3;
use hewn_kernel::memory::Arena;
use hewn_kernel::view::Scalar;
use hewn_kernel::{ErrorKind, Result};
use hewn_testkit::{Seed, block, check, shapes};

#[test]
fn a_face_inherits_from_its_triangle_or_else_its_tetrahedron() -> Result<()> {
    pool!(pool);
    let mut mixed = mixed(pool);
    add(&mut mixed, Tetrahedra, "stiffness", |row| row as u32);
    add(&mut mixed, Triangles, "friction", |_| 0.5);
    let surface = run(mixed.surface_scratch(), |arena| mixed.surface(arena));
    let shape = to_surface(&surface);
    assert!(shape.is_closed_manifold() && (shape.volume() - 1.0).abs() < 1e-15);
    assert_eq!((surface.dim(), surface.size(Edges), surface.size(Instances)), (2, 0, 2));
    let parents = surface.read::<u32>(Triangles, "parent")?;
    assert_eq!(surface.read::<u32>(Triangles, "stiffness")?, parents);
    for (face, corners) in shape.corners().enumerate() {
        let is_floor = corners.iter().all(|corner| corner.z == 0.0);
        assert_eq!(
            texts(&surface, Triangles, "group")[face],
            if is_floor { "floor" } else { "solid" }
        );
        assert_eq!(
            surface.read::<f64>(Triangles, "friction")?[face],
            if is_floor { 0.5 } else { 0.0 }
        );
        assert!(shape.triangles[face].iter().all(|at| CUBE[parents[face] as usize].contains(at)));
    }
    Ok(())
}

#[test]
fn an_inner_vertex_is_neither_labelled_nor_extracted() -> Result<()> {
    pool!(pool);
    let places = [[0.2; 3], [0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
    let mut split = mesh(pool, &places, &[[0, 2, 3, 4], [1, 0, 3, 4], [1, 2, 0, 4], [1, 2, 3, 0]]);
    add(&mut split, Vertices, "id", |vertex| vertex as u8);
    let surface = run(split.surface_scratch(), |arena| split.surface(arena));
    assert_eq!(surface.read::<u8>(Vertices, "id")?, [1, 2, 3, 4]);

    let split = run(split.faces_scratch(), |arena| split.with_faces(arena));
    let split = run(split.edges_scratch(), |arena| split.with_edges(arena));
    let labelled = run(split.surface_scratch(), |arena| split.with_surface_labels(arena));
    let labels = |of| labelled.read::<u8>(of, "on_surface").unwrap().iter().copied();
    assert!(labels(Vertices).eq([0, 1, 1, 1, 1]) && labels(Tetrahedra).eq([1, 2, 4, 8]));
    assert!(
        labels(Edges).eq(split.topology::<2>().iter().map(|edge| u8::from(!edge.contains(&0))))
    );
    assert!(
        labels(Triangles).eq(split.topology::<3>().iter().map(|face| u8::from(!face.contains(&0))))
    );
    assert_eq!([split.size(Edges), split.size(Triangles)], [10, 10]);
    Ok(())
}

#[test]
fn derived_simplices_follow_those_that_were_there() {
    pool!(pool);
    let mixed = mixed(pool);
    let faces = run(mixed.faces_scratch(), |arena| mixed.with_faces(arena));
    let all = run(faces.edges_scratch(), |arena| faces.with_edges(arena));
    assert_eq!([all.size(Edges), all.size(Triangles)], [19, 18]);
    assert!(
        all.topology::<2>().starts_with(mixed.topology())
            && all.topology::<3>().starts_with(mixed.topology())
    );
    assert_eq!(texts(&all, Triangles, "group")[2..4], ["floor", ""]);
    assert_eq!(contents(&run(all.edges_scratch(), |arena| all.with_edges(arena))), contents(&all));
}

#[test]
fn scrambled_triangles_are_oriented_either_way() {
    fn property(seed: Seed) {
        pool!(pool);
        let (rng, shape) = (&mut seed.rng(), shapes::sphere(2));
        let mut ball = from_surface(pool, &shape);
        paint(&mut ball, "normal", |place| -place);
        ball.topology_mut::<3>()
            .unwrap()
            .iter_mut()
            .filter(|_| rng.bool())
            .for_each(|triangle| triangle.swap(1, 2));
        let orient = |how| run(ball.orient_scratch(), |arena| ball.oriented(how, arena));
        assert_eq!(to_surface(&orient(Orientation::Outward)), shape);
        assert!(
            (to_surface(&orient(Orientation::ByNormals)).volume() + shape.volume()).abs() < 1e-12
        );
    }
    check(10, property as fn(Seed));
}

#[test]
fn normals_turn_with_a_solid_that_was_inside_out() -> Result<()> {
    pool!(pool);
    let mut ball = from_surface(pool, &shapes::sphere(1));
    paint(&mut ball, "normal", |place| -place);
    ball.topology_mut::<3>()?.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    let ball = run(ball.orient_scratch(), |arena| ball.oriented(Orientation::Outward, arena));
    assert_eq!(ball.read::<DVec3>(Vertices, "normal")?, ball.read::<DVec3>(Vertices, "position")?);
    Ok(())
}

#[test]
fn tetrahedra_decide_the_winding_of_their_boundary() -> Result<()> {
    pool!(pool);
    let mut mixed = mixed(pool);
    mixed.topology_mut::<4>()?[0].swap(2, 3);
    let oriented = run(mixed.orient_scratch(), |arena| mixed.oriented(Orientation::Outward, arena));
    assert_eq!(
        (oriented.topology(), oriented.topology()),
        (&CUBE[..], &[[0, 3, 1], [0, 2, 3], [0, 1, 7]][..])
    );
    Ok(())
}

#[test]
fn parts_join_across_dimensions() -> Result<()> {
    pool!(pool);
    let mut whole = mesh(pool, &corners(), &[[5, 6, 7], [0, 1, 2]]);
    set_simplices(&mut whole, &[[4, 5]]);
    add_texts(&mut whole, Triangles, "name", |row| ["kite", "sail"][row]);
    let (labelled, count) = run(whole.parts_scratch(), |arena| whole.with_parts(arena));
    assert_eq!(
        (count, labelled.read::<u32>(Vertices, "part")?),
        (3, &[0, 0, 0, 1, 2, 2, 2, 2][..])
    );
    assert_eq!(labelled.read::<u32>(Triangles, "part")?, [2, 0]);
    let kite = run(whole.parts_scratch(), |arena| labelled.part(2, arena));
    assert_eq!((kite.topology(), kite.topology()), (&[[0, 1]][..], &[[1, 2, 3]][..]));
    assert_eq!(texts(&kite, Triangles, "name"), ["kite"]);
    assert_eq!(
        refusal(labelled.part(3, &mut Arena::new(&mut block(999)))),
        ErrorKind::IndexOutOfRange
    );
    Ok(())
}

#[test]
fn creases_split_vertices_with_their_attributes() -> Result<()> {
    pool!(pool);
    let mut cube = from_surface(pool, &shapes::gridded_box(1, 1, 1));
    paint(&mut cube, "rest", |place| place);
    paint(&mut cube, "point", |_| 1u8);
    let shaded = run(cube.normals_scratch(), |arena| cube.with_normals(0.5, arena));
    assert_eq!(
        shaded.read::<DVec3>(Vertices, "rest")?,
        shaded.read::<DVec3>(Vertices, "position")?
    );
    assert_eq!(shaded.read::<u8>(Vertices, "point")?, [[1; 8], [0; 8], [0; 8]].concat());
    let normals = shaded.read::<DVec3>(Vertices, "normal")?;
    for ([a, b, c], corners) in to_surface(&cube).corners().zip(shaded.topology::<3>()) {
        assert!(
            corners.iter().all(|&at| normals[at as usize].abs_diff_eq((b - a).cross(c - a), 1e-15))
        );
    }
    Ok(())
}

#[test]
fn normals_are_smooth_across_seams() -> Result<()> {
    pool!(pool);
    let soup = soup(pool, &shapes::sphere(0));
    let shaded = run(soup.normals_scratch(), |arena| soup.with_normals(2.0, arena));
    let normals = shaded.read::<DVec3>(Vertices, "normal")?;
    assert_eq!(normals.len(), 24);
    assert!(
        normals
            .iter()
            .zip(soup.positions().iter())
            .all(|(normal, place)| normal.abs_diff_eq(place.into(), 1e-15))
    );
    Ok(())
}

/// The result of each operation that reads the topology.
fn everything<'s>(complex: &Complex<'s>) -> Vec<Result<Complex<'s>>> {
    let mut block = block(1 << 16);
    let arena = &mut Arena::new(&mut block);
    vec![
        complex.welded(&WeldOptions::default(), arena),
        complex.baked(),
        Complex::merged([complex, complex]),
        complex.surface(arena),
        complex.with_surface_labels(arena),
        complex.with_edges(arena),
        complex.with_faces(arena),
        complex.oriented(Orientation::Outward, arena),
        complex.with_parts(arena).map(|(labelled, _)| labelled),
        complex.with_normals(1.0, arena),
        complex.filtered(&Default::default(), arena).map(|(filtered, _)| filtered),
    ]
}

#[test]
fn nothing_gives_nothing() -> Result<()> {
    pool!(pool);
    let mut emptied = mixed(pool);
    [Tetrahedra, Triangles, Edges, Vertices]
        .into_iter()
        .try_for_each(|of| emptied.resize(of, 0))?;
    for result in [Complex::new(pool, Scalar::F32)?, emptied].iter().flat_map(everything) {
        assert_eq!(result?.size(Vertices), 0);
    }
    Ok(())
}

#[test]
fn an_index_that_was_written_out_of_range_is_refused() -> Result<()> {
    pool!(pool);
    let mut mixed = mixed(pool);
    mixed.topology_mut::<4>()?[5][3] = 8;
    everything(&mixed)
        .into_iter()
        .for_each(|result| assert_eq!(refusal(result), ErrorKind::IndexOutOfRange));
    Ok(())
}
