//! Slicing and shattering solids, plates, their pieces and any triangles.

#![no_main]

use hewn_fuzz::fracture_judge::{mesh, shatter, slice, surface_of};
use hewn_fuzz::polygon_judge::{sizes, solve};
use hewn_fuzz::shapes::{self, Placement};
use hewn_fuzz::{Tape, show};
use hewn_kernel::ErrorKind;
use hewn_kernel::filter::Appearance;
use hewn_kernel::fracture::{Fracture, Options, Piece, Solid};
use hewn_kernel::glam::DVec3;
use hewn_kernel::memory::Arena;
use hewn_kernel::view::Coords;
use hewn_testkit::block;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (tape, mut block) = (&mut Tape(bytes), block(1 << 24));
    let arena = &mut Arena::new(&mut block);
    match tape.below(4) {
        0 => break_plate(tape, arena),
        1 => break_anything(tape, arena),
        _ => break_solid(tape, arena),
    }
});

/// On or near a lattice that runs through the shapes' corners and between them.
fn spot(tape: &mut Tape) -> DVec3 {
    tape.lattice(4) / 2.0 + 2.0 + tape.nudge()
}

fn sites(tape: &mut Tape, place: impl Fn(DVec3) -> DVec3) -> Vec<[f64; 3]> {
    (0..=tape.below(10)).map(|_| show(place(spot(tape)).into())).collect()
}

/// The pieces partition a solid, and so do those of its largest piece.
fn break_solid(tape: &mut Tape, arena: &mut Arena) {
    let place = Placement::new(tape);
    let mut surface = shapes::solid(tape).moved(|point| place.of(point));
    for _ in 0..=tape.below(3) {
        show(&surface);
        let arena = &mut arena.scope();
        let normal = place.turn * (tape.lattice(3) + tape.nudge());
        let pieces = match tape.flag() && normal != DVec3::ZERO {
            true => {
                slice(&surface, show(normal.extend(normal.dot(place.of(spot(tape)))).into()), arena)
            }
            false => shatter(&surface, &sites(tape, |site| place.of(site)), arena),
        };
        let largest = pieces.iter().max_by(|a, b| a.mass.volume.total_cmp(&b.mass.volume));
        surface = surface_of(largest.unwrap());
    }
}

/// The shards of any outline hold the volume of its triangles.
fn break_plate(tape: &mut Tape, arena: &mut Arena) {
    let rings = show(shapes::rings(tape, 4));
    let points: Vec<[f64; 2]> = rings.concat().into_iter().map(Into::into).collect();
    let area = solve(&rings, &[], &[]).area();
    let plate = match Solid::plate(Coords::new(&points), &sizes(&rings), 1.0, arena) {
        Ok(plate) => plate,
        Err(error) => return assert!(area < 1e-9, "{error}"),
    };
    let pieces = closed_pieces(&plate, &sites(tape, |site| site / 2.0 - 1.0), arena);
    let volume: f64 = pieces.iter().map(|piece| piece.mass.volume).sum();
    assert!((volume - area).abs() < 1e-5, "the shards hold {volume} of {area}");
}

/// Any triangles are refused for their shape, or give closed pieces.
fn break_anything(tape: &mut Tape, arena: &mut Arena) {
    let (place, uncapped, flat) = (Placement::new(tape), tape.below(4) == 0, tape.flag());
    let tolerance = tape.flag().then(|| tape.nudge().length() * place.scale);
    let surface = shapes::damaged(tape).moved(|point| place.of(point));
    let options = Options { tolerance, uncapped, flat };
    show((&surface, options));
    let sites = sites(tape, |site| place.of(site));
    match Solid::new(&mesh(&surface), &Appearance::default(), &options, arena) {
        Ok(solid) if uncapped => _ = pieces(&solid, &sites, arena),
        Ok(solid) => _ = closed_pieces(&solid, &sites, arena),
        Err(error) => assert!([ErrorKind::NotClosed, ErrorKind::Degenerate].contains(&error.kind)),
    }
}

fn pieces<'a>(solid: &Solid, sites: &[[f64; 3]], arena: &mut Arena<'a>) -> &'a [Piece<'a>] {
    let pieces =
        Fracture::voronoi(solid, Coords::new(sites), arena).unwrap().pieces(arena).unwrap();
    for piece in &*pieces {
        assert!(piece.positions.as_flattened().iter().all(|number| number.is_finite()));
        assert!(piece.normals.as_flattened().iter().all(|number| number.is_finite()));
    }
    pieces
}

fn closed_pieces<'a>(solid: &Solid, sites: &[[f64; 3]], arena: &mut Arena<'a>) -> &'a [Piece<'a>] {
    let pieces = pieces(solid, sites, arena);
    assert!(pieces.iter().all(|piece| surface_of(piece).is_closed()), "a piece is open");
    assert!(pieces.iter().all(|piece| piece.mass.volume > 0.0), "a piece has no volume");
    pieces
}
