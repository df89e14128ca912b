use crate::*;

fn remap(points: Coords<'_>, tolerance: f64) -> Vec<u32> {
    let mut memory = block(weld_scratch(points.len()));
    let welded = weld(points, tolerance, &mut Arena::new(&mut memory)).unwrap();
    let firsts = welded.sources().map(|source| welded.remap[source as usize]);
    assert!(firsts.eq(0..welded.count as u32));
    welded.remap.to_vec()
}

fn along_x(xs: &[f64], tolerance: f64) -> Vec<u32> {
    remap(Coords::new(&Vec::from_iter(xs.iter().map(|&x| [x, 0.0, 0.0]))), tolerance)
}

fn brute_force(points: Coords<'_>, tolerance: f64) -> Vec<u32> {
    let mut kept: Vec<DVec3> = Vec::new();
    let vertex = |point: DVec3| {
        let first = kept.iter().position(|k| k.distance_squared(point) <= tolerance * tolerance);
        kept.extend(first.is_none().then_some(point));
        first.unwrap_or(kept.len() - 1) as u32
    };
    points.iter().map(DVec3::from).map(vertex).collect()
}

#[test]
fn each_point_joins_the_first_kept_point_in_reach() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let scale = 10f64.powi(rng.i32(-30..=24));
        let (offset, spread) =
            (random_vec3(rng) * 10f64.powi(rng.i32(0..8)), 4f64.powi(rng.i32(0..7)));
        let sites: Vec<_> =
            (0..rng.usize(1..1200)).map(|_| (random_vec3(rng) * spread).round()).collect();
        let shake = [0.0, 1.0][rng.usize(..2)];
        let point =
            |_| (offset + sites[rng.usize(..sites.len())] + random_vec3(rng) * shake) * scale;
        let doubles: Vec<[f64; 3]> = (0..seed.0 % 1500).map(point).map(Into::into).collect();
        let singles: Vec<_> = doubles.iter().map(|point| point.map(|c| c as f32)).collect();
        let padded: Vec<_> = singles.iter().map(|&[x, y, z]| [x, y, z, 1.0]).collect();
        let tolerance = [0.0, 1e-20, 0.3, 1.0, 1.0, 5.0][rng.usize(..6)] * scale;
        let interleaved = Coords::interleaved(&padded, 0, Scalar::F32).unwrap();
        for points in [Coords::new(&doubles), Coords::new(&singles), interleaved] {
            assert_eq!(remap(points, tolerance), brute_force(points, tolerance));
        }
    }
    check(150, property as fn(Seed));
}

#[test]
fn close_points_merge_across_any_rounding_border() {
    assert_eq!(along_x(&[0.00049, 0.00051], 0.001), [0, 0]);
    for step in -5000..5000 {
        let x = f64::from(step) * 0.0005;
        assert_eq!(along_x(&[x - 0.00001, x + 0.00001, x - 0.001], 0.001), [0, 0, 0]);
    }
}

#[test]
fn merges_make_no_chain() {
    assert_eq!(along_x(&[0.0, 0.75, 1.5, 2.25, 3.0, 1.0, 2.0], 1.0), [0, 0, 1, 1, 2, 0, 1]);
}

#[test]
fn zeros_are_equal_and_neighbouring_numbers_are_not() {
    assert_eq!(along_x(&[0.0, -0.0, 1.0, 1f64.next_up(), 5e-324], 0.0), [0, 0, 1, 2, 3]);
    assert_eq!(remap(Coords::new(&[[0.0f32, -0.0, 0.0], [-0.0, 0.0, -0.0]]), 0.0), [0, 0]);
    assert_eq!(along_x(&[1e60, -1e60, 1e60], 1e-300), [0, 1, 0]);
    assert_eq!(along_x(&[1e60, -1e60, 0.0], f64::MAX), [0, 0, 0]);
    assert_eq!(along_x(&[], 1.0), []);
}

/// A search that grew with the crowd would take minutes on any of these.
#[test]
fn crowds_are_welded_like_any_other_points() {
    const COUNT: u32 = 216_000;
    let distinct = |place: &dyn Fn(u32) -> [f64; 3], tolerance| {
        let points: Vec<_> = (0..COUNT).map(place).collect();
        remap(Coords::new(&points), tolerance).into_iter().max().unwrap() + 1
    };
    let lattice = |k: u32| [k % 60, k / 60 % 60, k / 3600].map(f64::from);
    for tolerance in [0.0, 0.99] {
        assert_eq!(distinct(&|_| [7.0; 3], tolerance), 1);
        assert_eq!(distinct(&lattice, tolerance), COUNT);
        assert_eq!(distinct(&|k| [f64::from(k); 3], tolerance), COUNT);
        assert_eq!(distinct(&|k| lattice(k).map(|c| c + 1e15), tolerance), COUNT);
    }
    assert_eq!(distinct(&lattice, 1000.0), 1);
}

#[test]
fn bad_arguments_are_refused() {
    let refusal = |x: f64, tolerance| {
        let error = weld(Coords::new(&[[0.0; 3], [x; 3]]), tolerance, &mut Arena::new(&mut []))
            .unwrap_err();
        (error.kind, error.index)
    };
    assert_eq!(refusal(f64::NAN, 0.0), (ErrorKind::NotFinite, 1));
    assert_eq!(refusal(1.0, -1.0), (ErrorKind::InvalidArgument, 0));
    assert_eq!(refusal(1.0, f64::NAN), (ErrorKind::NotFinite, 0));
}
