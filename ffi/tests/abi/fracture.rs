use crate::harness::Trial;
use hewn::*;
use hewn_testkit::block;
use std::ptr::null;

const CORNERS: [[f32; 3]; 4] = [[0., 0., 0.], [2., 0., 0.], [0., 2., 0.], [0., 0., 2.]];
const TETRAHEDRON: [[u32; 3]; 4] = [[0, 2, 1], [0, 1, 3], [1, 2, 3], [0, 3, 2]];
const SQUARE: [[f32; 2]; 4] = [[0., 0.], [2., 0.], [2., 2.], [0., 2.]];
/// Their cells meet at x = 1.
const SITES: [[f64; 3]; 2] = [[0.5, 0.5, 0.5], [1.5, 0.5, 0.5]];

pub fn tetrahedron() -> *const HewnSolid {
    let (t, mut solid) = (Trial::default(), null());
    let block = Box::leak(block(hewn_solid_size(4, 4, 0)));
    let (memory, size) = (block.as_mut_ptr().cast(), block.len());
    let (positions, triangles) = (t.coords(&CORNERS), t.indices(&TETRAHEDRON));
    let status = unsafe {
        hewn_solid_create(&mut solid, memory, size, positions, triangles, null(), null(), t.error())
    };
    assert_eq!(status, HEWN_OK);
    solid
}

fn room(t: &Trial) -> *const HewnPiecesOut {
    t.value(&HewnPiecesOut {
        pieces: t.buffer::<HewnPiece>(2),
        positions: t.nullable().coords_out::<3>(48),
        normals: t.nullable().coords_out::<3>(48),
        uvs: t.nullable().coords_out::<2>(48),
        sources: t.nullable().buffer::<HewnSource>(48),
        triangles: t.nullable().indices_out::<3>(24),
        triangle_sources: t.nullable().buffer::<u32>(24),
        neighbours: t.nullable().buffer::<HewnNeighbour>(2),
        hulls: t.nullable().indices_out::<3>(24),
        max_hull_triangles: 0,
    })
}

fn volumes(pieces: Vec<HewnPiece>) -> Vec<f32> {
    pieces.iter().map(|piece| piece.mass.volume as f32).collect()
}

#[test]
fn solids() {
    // The handle differs from run to run, so it goes where the sweep does not look.
    let handle = Box::into_raw(Box::new(null()));
    let (options, size) = (HewnSolidOptions::default(), hewn_solid_size(4, 4, 0));
    let lent = std::cell::Cell::new(0);
    let lend = |t: &Trial, size| {
        let (memory, size) = t.block(size);
        lent.set(size);
        memory
    };
    sweep!(t => hewn_solid_create(handle, lend(t, size), lent.get(), t.coords(&CORNERS), t.indices(&TETRAHEDRON), null(), t.nullable().value(&options), t.error()));
    sweep!(t => hewn_plate_create(handle, lend(t, hewn_plate_size(4)), lent.get(), t.coords(&SQUARE), t.slice(&[4]), 1, 0.5, t.error()));
    let solid = tetrahedron();
    let info: HewnSolidInfo = sweep!(t => hewn_solid_info(t.out(), solid, t.error())).value(0);
    assert_eq!((info.bounds.max, info.triangles, info.is_convex), ([2.0; 3], 4, 1));
    assert!(info.bytes <= info.peak && info.peak <= size as u64);
    assert_ne!(
        unsafe { hewn_solid_info(&mut info.clone(), null(), std::ptr::null_mut()) },
        HEWN_OK
    );
}

#[test]
fn sites() {
    let solid = tetrahedron();
    for kind in [HEWN_SITES_UNIFORM, HEWN_SITES_IMPACT] {
        let pattern = HewnSitePattern { kind, ..Default::default() };
        let out = sweep!(t => hewn_solid_sites(t.coords_out::<3>(5), solid, 5, t.nullable().value(&pattern), 1, t.arena(5 * 24 + 8), t.error()));
        let is_inside = |[x, y, z]: [f64; 3]| x.min(y).min(z) > 0.0 && x + y + z < 2.0;
        assert_eq!(out.list(0).into_iter().filter(|&site| is_inside(site)).count(), 5);
    }
}

#[test]
fn cutting() {
    let (solid, scratch) = (tetrahedron(), hewn_solid_fracture_scratch(4, 2, 2));
    let whole = sweep!(t => hewn_solid_fracture(room(t), solid, t.anchored().coords(&SITES), 0, usize::MAX, t.arena(scratch), t.error()));
    assert_eq!(volumes(whole.list(0)), [7.0 / 6.0, 1.0 / 6.0]);
    let tip = whole.list::<HewnPiece>(0)[1];
    assert_eq!((tip.first_triangle, tip.triangle_count, tip.outer_triangle_count), (8, 4, 3));
    assert_eq!((tip.hull_triangle_count, whole.list::<u32>(6)[11]), (4, HEWN_NONE));
    let neighbours = whole.list::<HewnNeighbour>(7);
    assert_eq!(
        neighbours.iter().map(|n| (n.piece, n.area)).collect::<Vec<_>>(),
        [(1, 0.5), (0, 0.5)]
    );

    let halves = sweep!(t => hewn_solid_slice(room(t), solid, t.slice(&[2.0, 0.0, 0.0, 2.0]), t.arena(scratch), t.error()));
    assert_eq!(halves, whole);
    let second = sweep!(t => hewn_solid_fracture(room(t), solid, t.anchored().coords(&SITES), 1, 1, t.arena(scratch), t.error()));
    assert_eq!(second.list::<[f64; 3]>(1), whole.list::<[f64; 3]>(1)[tip.first_vertex as usize..]);
    assert_eq!(second.list::<HewnNeighbour>(7)[0].piece, HEWN_NONE);

    let (pieces, scratch) = (whole.list::<HewnPiece>(0), hewn_pieces_link_scratch(2));
    let out = sweep!(t => hewn_pieces_link(t.buffer::<u32>(2), t.unchecked().slice(&pieces), 2, t.unchecked().slice(&neighbours), 2, t.arena(scratch), t.error()));
    assert_eq!(out.list::<u32>(0), [1, 0]);

    let sources = &second.list::<HewnSource>(4)[..4];
    let out = sweep!(t => hewn_pieces_carry(t.coords_out::<3>(4), t.unchecked().slice(sources), 4, t.unchecked().unlimited().coords(&CORNERS), 3, t.error()));
    assert_eq!(out.list::<[f64; 3]>(0), second.list::<[f64; 3]>(1)[..4]);
}

#[test]
fn plates() {
    let scratch = hewn_plate_size(4) + hewn_solid_fracture_scratch(12, 2, 2);
    let out = sweep!(t => hewn_plate_shatter(room(t), t.coords(&SQUARE), t.slice(&[4]), 1, 0.5, t.coords(&[[0.0, 1.0], [1.0, 1.0]]), t.arena(scratch), t.error()));
    assert_eq!(volumes(out.list(0)), [0.5, 1.5]);
}

#[test]
fn cells() {
    let (bounds, scratch) =
        (HewnBounds { min: [0.0; 3], max: [2.0; 3] }, hewn_points_voronoi_scratch(2, 1, 2));
    let out = sweep!(t => hewn_points_voronoi(t.buffer::<HewnCell>(2), t.coords_out::<3>(16), t.buffer::<HewnCellFace>(12), t.buffer::<u32>(48), t.coords(&SITES), t.value(&bounds), t.slice(&[0.0, 0.0, 1.0, 1.0]), 1, 0, usize::MAX, t.arena(scratch), t.error()));
    let second = HewnCell {
        first_vertex: 8,
        first_face: 6,
        first_corner: 24,
        vertex_count: 8,
        face_count: 6,
    };
    assert_eq!(out.list::<HewnCell>(0)[1], second);
    assert!(out.list::<[f64; 3]>(1)[8..].iter().all(|&[x, _, z]| x >= 1.0 && z <= 1.0));
    let inner = out.list::<HewnCellFace>(2).into_iter().filter(|face| face.neighbour != HEWN_NONE);
    assert_eq!(inner.map(|face| face.neighbour).collect::<Vec<_>>(), [1, 0]);
}
