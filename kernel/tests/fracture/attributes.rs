//! What each vertex and triangle of a piece comes with.

use crate::judge::*;
use hewn_kernel::NONE;
use hewn_kernel::filter::{Appearance, Channel};
use hewn_kernel::fracture::{Fracture, Options, Solid, Source};
use hewn_kernel::glam::{DVec2, DVec3, Vec3};
use hewn_kernel::view::{Coords, TriangleMesh};
use hewn_testkit::shapes::{bumpy_torus, gridded_box, perforated_plate};
use hewn_testkit::{Seed, Surface};

#[test]
fn sources_mix_back_to_the_positions() {
    for surface in [bumpy_torus(20, 10), perforated_plate(4, 1)] {
        let sites = scattered(&surface, 20, &mut Seed(5).rng());
        for piece in shatter(&surface, &sites, &mut arena(1 << 22)) {
            let (outer, inner) = piece.sources.split_at(piece.outer_vertices);
            assert!(inner.iter().all(|source| *source == Source::NONE));
            for (source, &position) in outer.iter().zip(piece.positions) {
                let mixed = DVec3::from(source.mix(Coords::new(&surface.positions)));
                assert!(mixed.distance(position.into()) < 1e-5);
                assert!(source.weights.iter().all(|&weight| weight > -1e-6));
            }
        }
    }
}

#[test]
fn seams_labels_and_curved_colours_survive() {
    let (surface, arena) = (gridded_box(4, 4, 2), &mut arena(1 << 22));
    let soup = surface.soup();
    let normal = |[a, b, c]: [DVec3; 3]| (b - a).cross(c - a).normalize().to_array();
    let normals: Vec<_> = surface.corners().flat_map(|corners| [normal(corners); 3]).collect();
    // It is linear on each side of the crease at x = 2.
    let shade = |x: f64| (x - 2.0).abs();
    let shades: Vec<_> = soup.iter().map(|position| [shade(position[0].into())]).collect();
    let label = |[a, b, c]: [DVec3; 3]| u32::from(a.y + b.y + c.y > 3.0);
    let labels: Vec<_> = surface.corners().map(label).collect();
    let channels = [Channel { values: Coords::new(&shades), tolerance: 1e-4 }];
    let looks = Appearance {
        normals: Some(Coords::new(&normals)),
        channels: &channels,
        labels: Some(&labels),
    };
    let mesh = TriangleMesh::soup(Coords::new(&soup)).unwrap();
    let solid = Solid::new(&mesh, &looks, &Options::default(), arena).unwrap();
    let sites = scattered(&surface, 12, &mut Seed(2).rng());
    let pieces =
        Fracture::voronoi(&solid, Coords::new(&sites), arena).unwrap().pieces(arena).unwrap();
    assert_partition(&surface, pieces);
    assert_clean(&surface, pieces);
    for piece in pieces {
        for (triangle, &source) in
            piece.triangles[..piece.outer_triangles].iter().zip(piece.triangle_sources)
        {
            let corners = triangle.map(|v| DVec3::from(piece.positions[v as usize]));
            let sources = triangle.map(|v| piece.sources[v as usize]);
            assert_eq!(labels[source as usize], label(corners));
            let carried = sources.map(|source| DVec3::from(source.mix(Coords::new(&normals))));
            assert!(carried.iter().all(|carried| carried.distance(normal(corners).into()) < 1e-5));
            let middle: f64 =
                sources.iter().map(|source| source.mix(Coords::new(&shades))[0] / 3.0).sum();
            assert!((middle - shade(corners.iter().sum::<DVec3>().x / 3.0)).abs() < 1e-5);
        }
    }
}

#[test]
fn inner_faces_have_flat_normals_and_uvs_of_true_size() {
    let surface = bumpy_torus(20, 10);
    for piece in shatter(&surface, &scattered(&surface, 9, &mut Seed(8).rng()), &mut arena(1 << 21))
    {
        assert!(
            piece.triangle_sources[piece.outer_triangles..].iter().all(|&source| source == NONE)
        );
        for triangle in &piece.triangles[piece.outer_triangles..] {
            let vertices = triangle.map(|vertex| vertex as usize);
            let [a, b, c] = vertices.map(|vertex| DVec3::from(piece.positions[vertex]));
            let [p, q, r] = vertices.map(|vertex| DVec2::from(piece.planar_uv(vertex)));
            for vertex in vertices {
                let from_uvs =
                    Vec3::from(piece.normals[vertex]).as_dvec3() * (q - p).perp_dot(r - p);
                assert!(
                    vertex >= piece.outer_vertices
                        && from_uvs.distance((b - a).cross(c - a)) < 1e-5
                );
            }
        }
    }
}

#[test]
fn hulls_keep_to_their_limit() {
    let arena = &mut arena(1 << 22);
    for piece in slice(&bumpy_torus(40, 20), [1.0, 0.2, 0.1, 0.0], arena) {
        let triangles = piece.hull(255, arena).unwrap().to_vec();
        let hull = Surface { positions: piece.positions.to_vec(), triangles };
        assert!(hull.triangles.len() <= 255 && hull.is_closed_manifold());
        assert!(hull.volume() > piece.mass.volume);
    }
}
