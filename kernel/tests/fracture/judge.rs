//! Breaking surfaces, and what every result must satisfy.

use hewn_kernel::Result;
use hewn_kernel::filter::Appearance;
use hewn_kernel::fracture::{Fracture, Options, Piece, Plane, Solid};
use hewn_kernel::glam::DVec3;
use hewn_kernel::math::Normal;
use hewn_kernel::memory::Arena;
use hewn_kernel::view::{Coords, Indices, TriangleMesh};
use hewn_testkit::{Rng, Surface, block, random_vec3};

/// An arena that lasts as long as the test.
pub fn arena(bytes: usize) -> Arena<'static> {
    Arena::new(Box::leak(block(bytes)))
}

pub fn mesh(surface: &Surface) -> TriangleMesh<'_> {
    TriangleMesh::new(Coords::new(&surface.positions), Indices::new(&surface.triangles)).unwrap()
}

pub fn prepare<'a>(surface: &Surface, arena: &mut Arena<'a>) -> Result<Solid<'a>> {
    Solid::new(&mesh(surface), &Appearance::default(), &Options::default(), arena)
}

pub fn shatter<'a>(
    surface: &Surface,
    sites: &[[f64; 3]],
    arena: &mut Arena<'a>,
) -> &'a [Piece<'a>] {
    let solid = prepare(surface, arena).unwrap();
    let pieces =
        Fracture::voronoi(&solid, Coords::new(sites), arena).unwrap().pieces(arena).unwrap();
    assert_partition(surface, pieces);
    let slack = 4e-6 * solid.bounds().size().length();
    for piece in &*pieces {
        for position in piece.positions.iter().map(|&position| DVec3::from(position)) {
            let own = position.distance(sites[piece.cell as usize].into());
            assert!(sites.iter().all(|&site| own <= position.distance(site.into()) + slack));
        }
    }
    pieces
}

pub fn slice<'a>(
    surface: &Surface,
    [a, b, c, d]: [f64; 4],
    arena: &mut Arena<'a>,
) -> &'a [Piece<'a>] {
    let (solid, plane) = (prepare(surface, arena).unwrap(), Plane::new(Normal::new(a, b, c), d));
    let pieces = Fracture::slice(&solid, &plane.unwrap()).pieces(arena).unwrap();
    assert_partition(surface, pieces);
    pieces
}

/// The piece, welded by position.
pub fn surface_of(piece: &Piece<'_>) -> Surface {
    let corners = |triangle: &[u32; 3]| triangle.map(|v| piece.positions[v as usize].into());
    Surface::from_corners(piece.triangles.iter().map(corners))
}

pub fn assert_partition(whole: &Surface, pieces: &[Piece<'_>]) {
    let (volume, mut sum) = (whole.volume().abs(), 0.0);
    for piece in pieces {
        let surface = surface_of(piece);
        assert!(surface.is_closed());
        assert!(piece.mass.volume > 0.0);
        assert!((surface.volume() - piece.mass.volume).abs() <= 1e-9 * volume);
        sum += piece.mass.volume;
    }
    assert!((sum - volume).abs() <= 1e-5 * volume, "the pieces hold {sum} of {volume}");
}

/// No triangle is flat or folded over, and the outer ones add up to the surface of `whole`.
pub fn assert_clean(whole: &Surface, pieces: &[Piece<'_>]) {
    let mut outer = 0.0;
    for piece in pieces {
        let (surface, mut inner) = (surface_of(piece), 0.0);
        for (index, [a, b, c]) in surface.corners().enumerate() {
            let area = (b - a).cross(c - a).length() / 2.0;
            assert!(area > 0.0, "a triangle has no area: {a} {b} {c}");
            *(if index < piece.outer_triangles { &mut outer } else { &mut inner }) += area;
        }
        let shared: f64 = piece.neighbours.iter().map(|neighbour| neighbour.area).sum();
        assert!((inner - shared).abs() <= 1e-6 * whole.area(), "{inner} inner, {shared} shared");
    }
    assert!((outer / whole.area() - 1.0).abs() < 1e-5, "{outer} outer of {}", whole.area());
}

/// Each neighbour names the piece back, with the same area.
pub fn assert_mutual(pieces: &[Piece<'_>]) {
    for (piece, index) in pieces.iter().zip(0..) {
        for neighbour in piece.neighbours.iter().filter(|neighbour| neighbour.area > 1e-4) {
            let other = &pieces[neighbour.piece as usize];
            let mut back = other.neighbours.iter().filter(|back| back.piece == index);
            assert!(other.cell == neighbour.cell);
            assert!(back.any(|back| (back.area - neighbour.area).abs() < 1e-4));
        }
    }
}

#[track_caller]
pub fn assert_volumes(pieces: &[Piece<'_>], expected: &[f64]) {
    let mut volumes: Vec<_> = pieces.iter().map(|piece| piece.mass.volume).collect();
    volumes.sort_by(f64::total_cmp);
    let agree = volumes.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9 * b);
    assert!(agree && volumes.len() == expected.len(), "{volumes:?}");
}

/// Sites all over the box around `surface`.
pub fn scattered(surface: &Surface, count: usize, rng: &mut Rng) -> Vec<[f64; 3]> {
    let bounds = mesh(surface).bounds();
    (0..count)
        .map(|_| (bounds.centre().0 + random_vec3(rng) * bounds.size().0 / 2.0).into())
        .collect()
}
