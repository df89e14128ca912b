//! Slicing and shattering closed meshes.

use crate::judge::*;
use hewn_kernel::filter::Appearance;
use hewn_kernel::fracture::{
    Fracture, Options, Pattern, Plane, Solid, link, pieces_scratch, solid_size,
};
use hewn_kernel::glam::DVec3;
use hewn_kernel::math::Normal;
use hewn_kernel::memory::Arena;
use hewn_kernel::view::Coords;
use hewn_kernel::{Element, ErrorKind};
use hewn_testkit::shapes::{
    bumpy_torus, cylinder, gridded_box, perforated_plate, sheet, sphere, voxels,
};
use hewn_testkit::{Rng, Seed, Surface, block, check, random_vec3};

fn letter_u() -> Surface {
    voxels([3, 3, 1], |[x, y, _]| x != 1 || y == 0)
}

fn hollow() -> Surface {
    voxels([3, 3, 3], |cell| cell != [1, 1, 1])
}

fn reversed(surface: &Surface) -> Surface {
    Surface::from_corners(surface.corners().map(|[a, b, c]| [a, c, b]))
}

#[test]
fn lattice_sites_give_eight_cubes() {
    let cube = gridded_box(1, 1, 1).moved(|p| p * 2.0 - 1.0);
    let sites: Vec<_> =
        (0..8).map(|k| [1, 2, 4].map(|bit| if k & bit == 0 { -0.5 } else { 0.5 })).collect();
    let pieces = shatter(&cube, &sites, &mut arena(1 << 18));
    assert_volumes(pieces, &[1.0; 8]);
    assert_mutual(pieces);
    for (piece, site) in pieces.iter().zip(sites) {
        assert_eq!(
            (piece.triangles.len(), piece.outer_triangles, piece.neighbours.len()),
            (12, 6, 3)
        );
        assert!(piece.neighbours.iter().all(|neighbour| neighbour.area == 1.0));
        assert!(piece.mass.centre.0.distance(site.into()) < 1e-12 && piece.bounds.volume() == 1.0);
        assert!((piece.mass.inertia.x_axis.x - 1.0 / 6.0).abs() < 1e-12);
    }
}

#[test]
fn collinear_repeated_and_outside_sites() {
    let (bar, arena) = (gridded_box(6, 1, 1), &mut arena(1 << 19));
    assert_volumes(shatter(&bar, &[1.0, 3.0, 5.0].map(|x| [x, 0.5, 0.5]), arena), &[2.0; 3]);
    let pieces = shatter(&bar, &[1.0, 1.0, 99.0].map(|x| [x, 0.0, 0.0]), arena);
    assert_volumes(pieces, &[6.0]);
    assert_eq!((pieces[0].cell, pieces[0].triangles.len()), (0, 12));
}

#[test]
fn slices_through_arms_faces_vertices_and_cavities() {
    let cases: [(_, _, &[f64]); 7] = [
        (letter_u(), [0.0, 1.0, 0.0, 2.0], &[1.0, 1.0, 5.0]),
        (letter_u(), [0.0, 1.0, 0.0, 1.0], &[2.0, 2.0, 3.0]),
        (letter_u(), [0.0, -2.0, 0.0, -6.0], &[7.0]),
        (sphere(0), [0.0, 0.0, 1.0, 0.0], &[2.0 / 3.0; 2]),
        (hollow(), [1.0, 0.0, 0.0, 1.5], &[13.0; 2]),
        (hollow(), [1.0, 0.0, 0.0, 0.5], &[4.5, 21.5]),
        (hollow(), [1.0, 0.0, 0.0, 1.0], &[9.0, 17.0]),
    ];
    for (surface, plane, volumes) in cases {
        let pieces = slice(&surface, plane, &mut arena(1 << 19));
        assert_volumes(pieces, volumes);
        assert_clean(&surface, pieces);
        assert_mutual(pieces);
    }
}

#[test]
fn each_cavity_stays_in_its_own_body() {
    // A hollow cube floats in the cavity of a larger one.
    let ring = |cell: [i32; 3]| cell.map(|c| (c - 3).abs()).into_iter().max().unwrap();
    let nested = voxels([7; 3], |cell| ring(cell) % 2 == 1);
    assert_volumes(slice(&nested, [1.0, 0.0, 0.0, 0.5], &mut arena(1 << 21)), &[24.5, 26.0, 193.5]);
}

#[test]
fn solids_that_only_touch_come_apart() {
    let pair = voxels([2, 2, 1], |[x, y, _]| x == y);
    assert_volumes(
        slice(&pair, [0.0, 0.0, 1.0, 0.25], &mut arena(1 << 18)),
        &[0.25, 0.25, 0.75, 0.75],
    );
    // The plane runs along the inner edge of an L.
    let letter_l = voxels([2, 2, 1], |cell| cell != [1, 1, 0]);
    let pieces = slice(&letter_l, [1.0, 1.0, 0.0, 2.0], &mut arena(1 << 18));
    assert_volumes(pieces, &[0.5, 0.5, 2.0]);
    assert_clean(&letter_l, pieces);
    assert!(pieces[1..].iter().all(|tip| tip.neighbours[0].piece == 0));
}

#[test]
fn an_open_mesh_is_refused_by_its_edge() {
    let mut cube = gridded_box(1, 1, 1);
    let gap = cube.triangles.remove(5);
    let error = prepare(&cube, &mut arena(1 << 16)).err().unwrap();
    assert_eq!((error.kind, error.element), (ErrorKind::NotClosed, Element::VertexPair));
    assert!(gap.contains(&(error.index as u32)) && gap.contains(&(error.other as u32)));
    let error = prepare(&Surface::default(), &mut arena(1 << 16)).err().unwrap();
    assert_eq!(error.kind, ErrorKind::Degenerate);
}

#[test]
fn an_uncapped_cut_takes_an_open_mesh() {
    let (square, arena) = (sheet(DVec3::ZERO, DVec3::X, DVec3::Y, 4), &mut arena(1 << 18));
    let options = Options { uncapped: true, ..Options::default() };
    let solid = Solid::new(&mesh(&square), &Appearance::default(), &options, arena).unwrap();
    let sites = solid.sites(6, &Pattern::Uniform, 1, arena).unwrap();
    let along = Fracture::slice(&solid, &Plane::new(Normal::new(0.0, 0.0, 1.0), 0.0).unwrap());
    for (fracture, count) in
        [(Fracture::voronoi(&solid, Coords::new(sites), arena).unwrap(), 6), (along, 1)]
    {
        let pieces = fracture.pieces(arena).unwrap();
        let area: f64 = pieces.iter().map(|piece| surface_of(piece).area()).sum();
        assert!(pieces.len() == count && (area - 1.0).abs() < 1e-12);
        assert!(pieces.iter().all(|piece| piece.outer_triangles == piece.triangles.len()));
    }
}

#[test]
fn a_mesh_may_be_inside_out_only_as_a_whole() {
    let arena = &mut arena(1 << 19);
    assert_volumes(slice(&reversed(&hollow()), [1.0, 0.0, 0.0, 0.5], arena), &[4.5, 21.5]);
    let mixed = hollow().joined(&reversed(&sphere(0)).moved(|p| p + 9.0));
    assert_eq!(prepare(&mixed, arena).err().unwrap().element, Element::Triangle);
}

#[test]
fn only_convex_solids_take_the_convex_path() {
    let is_convex = |surface| prepare(&surface, &mut arena(1 << 19)).unwrap().is_convex();
    assert!(is_convex(gridded_box(3, 2, 1)) && is_convex(sphere(2)) && is_convex(cylinder(20)));
    assert!(!is_convex(letter_u()) && !is_convex(sphere(0).joined(&sphere(0).moved(|p| p + 3.0))));
}

#[test]
fn random_cells_partition_any_solid() {
    fn property(seed: Seed) {
        let (rng, mut block) = (&mut seed.rng(), block(1 << 22));
        let shapes =
            [bumpy_torus(24, 10), perforated_plate(3, 1), hollow(), sphere(3), cylinder(30)];
        let shape = &shapes[rng.usize(..shapes.len())];
        let surface = if rng.bool() { shape.tilted(rng) } else { shape.clone() };
        let sites = scattered(&surface, rng.usize(1..40), rng);
        let pieces = shatter(&surface, &sites, &mut Arena::new(&mut block));
        assert_clean(&surface, pieces);
        assert_mutual(pieces);
        let surfaces: Vec<_> = pieces.iter().map(surface_of).collect();
        for probe in scattered(&surface, 5, rng).into_iter().map(DVec3::from) {
            let covered: f64 = surfaces.iter().map(|piece| piece.winding(probe).round()).sum();
            assert_eq!(covered, surface.winding(probe).round());
        }
    }
    check(60, property as fn(Seed));
}

#[test]
fn lattice_cuts_through_voxels() {
    fn property(seed: Seed) {
        let (rng, mut block) = (&mut seed.rng(), block(1 << 21));
        let filled = rng.u64(..) | rng.u64(..) | 1;
        let surface = voxels([4; 3], |[x, y, z]| filled >> (x + 4 * y + 16 * z) & 1 == 1);
        let shift = [0.0, 0.5][rng.usize(..2)];
        let sites: Vec<_> =
            (0..6).map(|_| [(); 3].map(|()| f64::from(rng.u8(..4)) + shift)).collect();
        shatter(&surface, &sites, &mut Arena::new(&mut block));
    }
    check(200, property as fn(Seed));
}

#[test]
fn lattice_cuts_through_a_curved_solid() {
    let sites: Vec<_> =
        (0..27).map(|k| [1, 3, 9].map(|step| f64::from(k / step % 3) - 0.5)).collect();
    for surface in [bumpy_torus(40, 16), sphere(3)] {
        assert_clean(&surface, shatter(&surface, &sites, &mut arena(1 << 22)));
    }
}

#[test]
fn cuts_through_concave_corners_leave_clean_caps() {
    let (step, block) = (voxels([2, 1, 2], |cell| cell != [1, 0, 0]), &mut arena(1 << 20));
    let porch = voxels([2; 3], |[x, y, z]| x == 0 || [y, z] == [0, 1]);
    assert_clean(&step, slice(&step, [-2.0, 1.0, 3.0, 1.0], block));
    assert_clean(&porch, slice(&porch, [-3.0, 2.0, 0.0, -3.0], block));
}

#[test]
fn twenty_successive_cuts_pile_nothing_up() {
    fn property(seed: Seed) {
        let (rng, mut block) = (&mut seed.rng(), block(1 << 21));
        let mut surface = perforated_plate(3, 2).tilted(rng);
        for _ in 0..20 {
            let (normal, arena) = (random_vec3(rng), &mut Arena::new(&mut block));
            let through = DVec3::from(scattered(&surface, 1, rng)[0]);
            let pieces = slice(&surface, normal.extend(normal.dot(through)).into(), arena);
            let largest = pieces.iter().max_by(|a, b| a.mass.volume.total_cmp(&b.mass.volume));
            surface = surface_of(largest.unwrap());
            assert!(surface.is_closed_manifold() && surface.triangles.len() < 300);
        }
    }
    check(20, property as fn(Seed));
}

#[test]
fn a_mesh_that_crosses_itself_gives_closed_pieces() {
    fn property(seed: Seed) {
        let (rng, mut block) = (&mut seed.rng(), block(1 << 22));
        let crumpled = bumpy_torus(16, 8).moved(|p| p + random_vec3(rng) * 0.25);
        let surface = crumpled.joined(&sphere(1));
        let arena = &mut Arena::new(&mut block);
        let (solid, sites) = (prepare(&surface, arena).unwrap(), scattered(&surface, 12, rng));
        let pieces =
            Fracture::voronoi(&solid, Coords::new(&sites), arena).unwrap().pieces(arena).unwrap();
        assert!(pieces.iter().all(|piece| surface_of(piece).is_closed()));
        assert!(pieces.iter().all(|piece| piece.mass.volume > 0.0));
        let volume: f64 = pieces.iter().map(|piece| piece.mass.volume).sum();
        assert!((volume / surface.volume() - 1.0).abs() < 0.01);
    }
    check(30, property as fn(Seed));
}

#[test]
fn any_scale_and_any_distance_from_the_origin() {
    for (scale, shift) in [(1e-30, 0.0), (1e30, 0.0), (0.01, 5e6)] {
        let surface = letter_u().moved(|p| p * scale + shift);
        let sites = scattered(&surface, 10, &mut Seed(3).rng());
        assert!(shatter(&surface, &sites, &mut arena(1 << 19)).len() >= 8);
    }
}

#[test]
fn cells_on_threads_give_the_same_pieces() {
    let (surface, arena) = (bumpy_torus(24, 10), &mut arena(1 << 22));
    let (solid, sites) =
        (prepare(&surface, arena).unwrap(), scattered(&surface, 8, &mut Seed(1).rng()));
    let fracture = &Fracture::voronoi(&solid, Coords::new(&sites), arena).unwrap();
    let mut pieces: Vec<_> = std::thread::scope(|scope| {
        let work =
            |cell| move || fracture.pieces_in(cell..cell + 1, &mut crate::judge::arena(1 << 19));
        let threads: Vec<_> = (0..8).map(|cell| scope.spawn(work(cell))).collect();
        threads.into_iter().flat_map(|thread| thread.join().unwrap().unwrap().to_vec()).collect()
    });
    link(&mut pieces, arena).unwrap();
    assert_eq!(pieces, fracture.pieces(arena).unwrap());
    assert_eq!(fracture.pieces_in(8..9, arena).unwrap_err().kind, ErrorKind::IndexOutOfRange);
}

#[test]
fn the_estimates_cover_usual_solids() {
    for surface in
        [gridded_box(1, 1, 1), perforated_plate(6, 1), bumpy_torus(60, 30), cylinder(500)]
    {
        let (vertices, triangles) = (surface.positions.len(), surface.triangles.len());
        let solid = prepare(&surface, &mut arena(solid_size(vertices, triangles, 0))).unwrap();
        for count in [1, 2, 10, 200] {
            let sites = solid.sites(count, &Pattern::Uniform, 1, &mut arena(1 << 14)).unwrap();
            let fracture =
                Fracture::voronoi(&solid, Coords::new(sites), &mut arena(1 << 16)).unwrap();
            let roomy = &mut arena(1 << 24);
            fracture.pieces(roomy).unwrap();
            assert!(
                roomy.peak() <= pieces_scratch(triangles, count),
                "{triangles} {count} {}",
                roomy.peak()
            );
        }
    }
}

#[test]
fn a_film_that_rounding_has_left_is_not_a_shell_inside_out() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..50 {
        let [a, b] = [(); 2].map(|()| random_vec3(rng) - 2.0);
        let middle = a.lerp(b, 0.4);
        let film = Surface::from_corners([[a, middle, b], [middle, a, b]]);
        prepare(&gridded_box(1, 1, 1).joined(&film), &mut arena(1 << 17)).unwrap();
    }
}

#[test]
fn a_thread_that_is_all_rounding_gives_no_piece() {
    let (rng, arena) = (&mut Rng::with_seed(1), &mut arena(1 << 20));
    for _ in 0..200 {
        let along = random_vec3(rng);
        let [a, b, c, d] = [(); 4].map(|()| along * rng.f64());
        let thread = Surface::from_corners([[a, c, b], [a, b, d], [b, c, d], [c, a, d]]);
        let arena = &mut arena.scope();
        if let Ok(solid) = prepare(&thread, arena) {
            let whole = Fracture::voronoi(&solid, Coords::new(&[[0.0; 3]]), arena).unwrap();
            assert_eq!(whole.pieces(arena).unwrap(), []);
        }
    }
}
