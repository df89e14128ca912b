//! Topology, measures and hulls, beside parry where it does the same job.

use criterion::{Criterion, Throughput};
use hewn::*;
use hewn_benches::{arena, buffer, c_call, coords, coords_out, indices, indices_out, quick};
use hewn_kernel::math::Transform;
use hewn_testkit::{Rng, Solid, Surface, block, random_vec3, shapes};
use parry3d::mass_properties::MassProperties;
use parry3d::math::Vector;
use std::f64::consts::PI;
use std::hint::black_box;
use std::ptr::{null, null_mut};

/// Times the cases of one input, per element.
fn timer(
    criterion: &mut Criterion,
    name: String,
    elements: usize,
) -> impl FnMut(&str, &mut dyn FnMut()) {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(elements as u64));
    move |name, work| _ = group.bench_function(name, |bencher| bencher.iter(&mut *work))
}

fn triangles(criterion: &mut Criterion, name: &str, surface: &Surface) {
    let (points, mut rewound) = (surface.positions_f32(), surface.triangles.clone());
    let (vertices, count) = (points.len(), rewound.len());
    let (positions, triangles) = (&coords(&points), &indices(&surface.triangles));
    let mut scratch = block(
        hewn_mesh_validate_scratch(vertices, count, 3)
            .max(hewn_mesh_normals_scratch(vertices, count)),
    );
    let (mut numbers, mut more, mut vectors) =
        (vec![0u32; 3 * count], vec![0u32; 3 * count], vec![[0f32; 3]; 4 * count]);
    let (mut edges, mut copies, mut shares) =
        (vec![[0u32; 2]; 3 * count], vec![[0u32; 3]; 2 * count], vec![0f64; vertices]);
    let (arena, list, other) =
        (&mut arena(&mut scratch), &mut buffer(&mut numbers), &mut buffer(&mut more));
    let (vectors, out) = (&mut coords_out(&mut vectors), &mut indices_out(&mut copies));
    let for_parry: Vec<Vector> = points.iter().map(|&point| point.into()).collect();
    let transforms: [HewnTransform; 2] = [Transform::IDENTITY.into(); 2];

    let mut time = timer(criterion, format!("{name}, {count} triangles"), count);
    time("area", &mut || c_call!(hewn_mesh_area(&mut 0.0, positions, triangles)));
    time("mass", &mut || {
        c_call!(hewn_mesh_mass_properties(&mut Default::default(), positions, triangles, 3))
    });
    time("mass, parry", &mut || {
        _ = black_box(MassProperties::from_trimesh(1.0, &for_parry, &surface.triangles))
    });
    time("lumped", &mut || {
        c_call!(hewn_mesh_lumped_volumes(&mut buffer(&mut shares), positions, triangles, 3, arena))
    });
    time("degenerate", &mut || {
        c_call!(hewn_mesh_remove_degenerate(list, positions, triangles, 0.0, arena))
    });
    time("neighbours", &mut || {
        c_call!(hewn_mesh_neighbours(list, null_mut(), triangles, vertices, arena))
    });
    time("at vertices", &mut || {
        c_call!(hewn_mesh_vertex_triangles(list, other, triangles, vertices, arena))
    });
    time("edges", &mut || {
        c_call!(hewn_mesh_edges(
            &mut indices_out(&mut edges),
            null_mut(),
            null_mut(),
            positions,
            triangles,
            3,
            arena
        ))
    });
    time("parts", &mut || {
        c_call!(hewn_mesh_parts(&mut 0, list, null_mut(), positions, triangles, 3, arena))
    });
    for (name, crease) in [("normals", PI), ("creases", 0.5)] {
        time(name, &mut || {
            c_call!(hewn_mesh_normals(vectors, list, out, positions, triangles, crease, arena))
        });
    }
    time("orient", &mut || {
        c_call!(hewn_mesh_orient(
            &mut indices_out(&mut rewound),
            null_mut(),
            positions,
            null(),
            3,
            arena
        ))
    });
    time("validate", &mut || {
        c_call!(hewn_mesh_validate(
            &mut Default::default(),
            null_mut(),
            positions,
            triangles,
            3,
            arena
        ))
    });
    time("merge two", &mut || {
        c_call!(hewn_mesh_merge(
            vectors,
            out,
            [*positions; 2].as_ptr(),
            [*triangles; 2].as_ptr(),
            2,
            3,
            arena
        ))
    });
    time("bake two", &mut || {
        c_call!(hewn_mesh_bake_instances(
            vectors,
            null_mut(),
            out,
            positions,
            null(),
            triangles,
            3,
            transforms.as_ptr(),
            2
        ))
    });
}

fn tetrahedra(criterion: &mut Criterion, name: &str, solid: &Solid) {
    let (vertices, count) = (solid.positions.len(), solid.tetrahedra.len());
    let (positions, cells) = (&coords(&solid.positions), &indices(&solid.tetrahedra));
    let short: Vec<_> = solid.tetrahedra.iter().map(|cell| cell.map(|v| v as u16)).collect();
    let mut scratch = block(hewn_mesh_validate_scratch(vertices, count, 4));
    let (mut faces, mut edges, mut parents) =
        (vec![[0u32; 3]; 4 * count], vec![[0u32; 2]; 6 * count], vec![0u32; 4 * count]);
    let (arena, faces, parents) =
        (&mut arena(&mut scratch), &mut indices_out(&mut faces), &mut buffer(&mut parents));

    let mut time = timer(criterion, format!("{name}, {count} tetrahedra"), count);
    for (name, cells) in [("surface", cells), ("surface, 16 bits", &indices(&short))] {
        time(name, &mut || {
            c_call!(hewn_mesh_surface(
                faces,
                null_mut(),
                parents,
                null_mut(),
                positions,
                cells,
                arena
            ))
        });
    }
    time("faces", &mut || {
        c_call!(hewn_mesh_faces(faces, null_mut(), null_mut(), positions, cells, arena))
    });
    time("edges", &mut || {
        c_call!(hewn_mesh_edges(
            &mut indices_out(&mut edges),
            null_mut(),
            null_mut(),
            positions,
            cells,
            4,
            arena
        ))
    });
    time("mass", &mut || {
        c_call!(hewn_mesh_mass_properties(&mut Default::default(), positions, cells, 4))
    });
    time("validate", &mut || {
        c_call!(hewn_mesh_validate(&mut Default::default(), null_mut(), positions, cells, 4, arena))
    });
}

fn hull(criterion: &mut Criterion, name: &str, points: &[[f32; 3]]) {
    let (mut triangles, mut scratch) =
        (vec![[0u32; 3]; 2 * points.len()], block(hewn_points_hull_scratch(points.len(), 0)));
    let (triangles, arena) = (&mut indices_out(&mut triangles), &mut arena(&mut scratch));
    let for_parry: Vec<Vector> = points.iter().map(|&point| point.into()).collect();

    let mut time =
        timer(criterion, format!("hull of {name}, {} points", points.len()), points.len());
    for (name, limit) in [("hewn", 0), ("hewn, 255 triangles", 255)] {
        time(name, &mut || {
            c_call!(hewn_points_hull(triangles, null_mut(), &coords(points), limit, arena))
        });
    }
    time("parry", &mut || _ = black_box(parry3d::transformation::try_convex_hull(&for_parry)));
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

fn main() {
    let (criterion, rng) = (&mut quick().configure_from_args(), &mut Rng::with_seed(1));
    triangles(criterion, "cube", &shapes::gridded_box(1, 1, 1));
    triangles(criterion, "torus", &shapes::bumpy_torus(320, 160));
    // Ten times the size should cost at most twice the time for each element.
    for (name, surface) in [10_000, 100_000].into_iter().flat_map(shapes::awkward) {
        triangles(criterion, name, &surface);
        hull(criterion, name, &surface.positions_f32());
    }
    let grid = Solid::voxels([32; 3], |_| true);
    tetrahedra(criterion, "small", &Solid::voxels([3; 3], |_| true));
    tetrahedra(criterion, "grid", &grid);
    tetrahedra(criterion, "shuffled", &shuffled(&grid, rng));
    for count in [30, 100_000] {
        let cloud: Vec<_> = (0..count).map(|_| random_vec3(rng).as_vec3().into()).collect();
        hull(criterion, "a cloud", &cloud);
    }
    hull(criterion, "a sphere", &shapes::sphere(5).positions_f32());
    hull(criterion, "a cylinder", &shapes::cylinder(500).positions_f32());
    hull(criterion, "a lattice", &shapes::gridded_box(30, 20, 10).positions_f32());
}
