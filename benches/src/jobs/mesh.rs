//! Topology, measures and hulls, beside libigl and parry3d where they do the same job.

use crate::abi::*;
use crate::inputs::{File, Input};
use crate::peers::python;
use crate::race::{Size, is_near};
use crate::{Bench, Role};
use hewn::*;
use hewn_testkit::{Rng, Solid, Surface, random_vec3, shapes};
use parry3d::mass_properties::MassProperties;
use parry3d::math::Vector;
use std::hint::black_box;
use std::ptr::{null, null_mut};

fn surface(bench: &mut Bench, input: &Input<Solid>) {
    let (most, vertices) =
        (input.largest(|s| s.tetrahedra.len()), input.largest(|s| s.positions.len()));
    let (faces, parents) = (Room::<[u32; 3], _>::indices(4 * most), Room::<u32, _>::list(4 * most));
    let (scratch, narrow) = (
        Block::new(hewn!(hewn_mesh_surface_scratch(vertices, most))),
        shorts(&input.items[0].tetrahedra),
    );
    let run = |solid: &Solid, cells: HewnIndices| {
        let (at, arena) = (&coords(&solid.positions), scratch.arena());
        call!(hewn_mesh_surface(
            faces.out(),
            null_mut(),
            parents.out(),
            null_mut(),
            at,
            &cells,
            arena
        ));
        faces.view().count as f64
    };
    bench
        .race("Tetrahedra's surface", input, "tetrahedron", |solid| solid.tetrahedra.len())
        .hewn(|solid, judge| {
            run(solid, indices(&solid.tetrahedra));
            judge.check(|| {
                Surface { positions: Vec::new(), triangles: faces.written() }.is_closed()
            });
        })
        .remote("libigl", Role::Peer { target: Some(10.0) }, |solids| {
            let describe = |solid: &Solid| serde_json::json!({"tetrahedra": solid.tetrahedra});
            python("boundary", solids, describe, |s, found| {
                found == [run(s, indices(&s.tetrahedra))]
            })
        })
        .path("16-bit indices", 1.0, |solid, _| _ = run(solid, indices(&narrow)))
        .run();
}

/// The same solid with its vertices and its cells in a random order.
fn shuffled(solid: &Solid, rng: &mut Rng) -> Solid {
    let (mut numbers, mut result) =
        (Vec::from_iter(0..solid.positions.len() as u32), solid.clone());
    rng.shuffle(&mut numbers);
    numbers
        .iter()
        .zip(&solid.positions)
        .for_each(|(&to, &from)| result.positions[to as usize] = from);
    result.tetrahedra.as_flattened_mut().iter_mut().for_each(|v| *v = numbers[*v as usize]);
    rng.shuffle(&mut result.tetrahedra);
    result
}

fn hull(bench: &mut Bench, input: &Input<Vec<[f32; 3]>>) {
    let input = &input.map(|points| {
        (points.clone(), points.iter().copied().map(Vector::from).collect::<Vec<_>>())
    });
    let most = input.largest(|(points, _)| points.len());
    let (faces, scratch) =
        (Room::indices(2 * most), Block::new(hewn!(hewn_points_hull_scratch(most, 0))));
    let run = |points: &[[f32; 3]]| {
        call!(hewn_points_hull(faces.out(), null_mut(), &coords(points), 0, scratch.arena()))
    };
    bench
        .race("Convex hull", input, "point", |(points, _)| points.len())
        .hewn(|(points, _), _| run(points))
        .peer("parry3d", None, |(points, vectors), judge| {
            let found = black_box(parry3d::transformation::try_convex_hull(vectors));
            judge.check(|| {
                let (corners, triangles) = found.unwrap_or_default();
                let positions =
                    corners.iter().map(|corner| corner.to_array().map(f64::from)).collect();
                run(points);
                let own = Surface { positions: doubles(points), triangles: faces.written() };
                is_near(Surface { positions, triangles }.volume(), own.volume(), 1e-3)
            });
        })
        .run();
}

fn mass(bench: &mut Bench, input: &Input<Surface>) {
    let points = input.items[0].positions_f32();
    let vectors: Vec<_> = points.iter().copied().map(Vector::from).collect();
    bench
        .race("Mass and inertia", input, "triangle", |surface| surface.triangles.len())
        .hewn(|surface, judge| {
            let found: HewnMassProperties =
                ask!(hewn_mesh_mass_properties(&coords(&points), &indices(&surface.triangles), 3));
            judge.check(|| is_near(found.volume, surface.volume(), 1e-5));
        })
        .peer("parry3d", None, |surface, judge| {
            let found = black_box(MassProperties::from_trimesh(1.0, &vectors, &surface.triangles));
            judge.check(|| is_near(found.mass().into(), surface.volume(), 1e-2));
        })
        .run();
}

/// Every other operation on simplices of `N` corners.
fn operations<const N: usize>(
    bench: &mut Bench,
    input: &str,
    points: &[[f64; 3]],
    simplices: &[[u32; N]],
) {
    let (vertices, count, corners) = (points.len(), simplices.len(), N as u32);
    let (at, of) = (&coords(points), &indices(simplices));
    let bytes = hewn!(hewn_mesh_validate_scratch(vertices, count, corners));
    let scratch = Block::new(bytes.max(hewn!(hewn_mesh_normals_scratch(vertices, count))));
    let (numbers, shares) =
        ([(); 2].map(|()| Room::<u32, _>::list(3 * count)), Room::<f64, _>::list(vertices));
    let (vectors, pairs) =
        (Room::<[f32; 3], _>::coords(4 * count), Room::<[u32; 2], _>::indices(6 * count));
    let (copies, rewound) =
        (Room::<[u32; N], _>::indices(4 * count), Room::with_indices(simplices.to_vec()));
    let ([list, other], arena) = (numbers.each_ref().map(Room::out), scratch.arena());
    let (vectors, out, none) = (vectors.out(), copies.out(), null_mut());
    let places: [HewnTransform; 2] = [ask!(hewn_transform_identity()); 2];
    let size =
        Size { input, elements: count, unit: if N == 3 { "triangle" } else { "tetrahedron" } };
    let mut time = |job, work: &dyn Fn()| bench.solo(job, size, work);
    time("Edges", &|| call!(hewn_mesh_edges(pairs.out(), none, none, at, of, corners, arena)));
    time("Validate", &|| {
        call!(hewn_mesh_validate(&mut Default::default(), none, at, of, corners, arena))
    });
    time("Orient", &|| call!(hewn_mesh_orient(rewound.out(), none, at, null(), corners, arena)));
    if N == 4 {
        return time("Faces", &|| call!(hewn_mesh_faces(out, none, none, at, of, arena)));
    }
    time("Area", &|| call!(hewn_mesh_area(&mut 0.0, at, of)));
    time("Lumped areas", &|| call!(hewn_mesh_lumped_volumes(shares.out(), at, of, 3, arena)));
    time("Drop degenerate triangles", &|| {
        call!(hewn_mesh_remove_degenerate(list, at, of, 0.0, arena))
    });
    time("Neighbours", &|| call!(hewn_mesh_neighbours(list, none, of, vertices, arena)));
    time("Triangles at vertices", &|| {
        call!(hewn_mesh_vertex_triangles(list, other, of, vertices, arena))
    });
    time("Connected parts", &|| call!(hewn_mesh_parts(&mut 0, list, none, at, of, 3, arena)));
    for (job, crease) in [("Smooth normals", 4.0), ("Normals with creases", 0.5)] {
        time(job, &|| call!(hewn_mesh_normals(vectors, list, out, at, of, crease, arena)));
    }
    time("Merge two", &|| {
        call!(hewn_mesh_merge(vectors, out, [*at; 2].as_ptr(), [*of; 2].as_ptr(), 2, 3, arena))
    });
    time("Bake two instances", &|| {
        call!(hewn_mesh_bake_instances(
            vectors,
            null_mut(),
            out,
            at,
            null(),
            of,
            3,
            places.as_ptr(),
            2
        ));
    });
}

pub fn run(bench: &mut Bench) {
    let (grid, torus) = (Solid::voxels([32; 3], |_| true), shapes::bumpy_torus(400, 125));
    surface(bench, &Input::one("162 tetrahedra", Solid::voxels([3; 3], |_| true)));
    surface(bench, &Input::one("197k", grid.clone()).with_paths());
    surface(bench, &Input::one("197k, shuffled", shuffled(&grid, &mut Rng::with_seed(1))));
    bench.files.inputs(File::solid).iter().for_each(|input| surface(bench, input));
    for (name, count) in [("30 points", 30), ("100k points", 100_000)] {
        let cloud = |rng: &mut Rng| (0..count).map(|_| random_vec3(rng).as_vec3().into()).collect();
        hull(bench, &Input::varied(name, count, cloud));
    }
    hull(bench, &Input::one("4k on a sphere", shapes::sphere(5).positions_f32()));
    mass(bench, &Input::one("100k triangles", torus.clone()));
    for (name, surface) in [("a cube", shapes::gridded_box(1, 1, 1)), ("100k", torus)] {
        operations(bench, name, &surface.positions, &surface.triangles);
    }
    operations(bench, "197k", &grid.positions, &grid.tetrahedra);
}
