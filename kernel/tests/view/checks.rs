use crate::*;

fn the_first_bad_point_is_named<T: Real>(seed: Seed) {
    let rng = &mut seed.rng();
    let count = rng.usize(1..70);
    let (mut points, first) = (vec![[T::rounded(1e38); 3]; count], rng.usize(..count));
    assert!(Coords::new(&points).bounds().is_ok());
    for index in [first, if rng.bool() { first } else { rng.usize(first..count) }] {
        let bad = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY][rng.usize(..3)];
        points[index][rng.usize(..3)] = T::rounded(bad);
    }
    let padded: Vec<_> = points.iter().map(|&[x, y, z]| [x, y, z, T::rounded(f64::NAN)]).collect();
    for view in [Coords::new(&points), Coords::interleaved(&padded, 0, T::SCALAR).unwrap()] {
        let error = view.bounds().unwrap_err();
        assert_eq!(
            (error.kind, error.element, error.index),
            (ErrorKind::NotFinite, Element::Vertex, first)
        );
    }
}

#[test]
fn bounds_name_the_first_point_that_is_not_finite() {
    check(300, the_first_bad_point_is_named::<f32> as fn(Seed));
    check(300, the_first_bad_point_is_named::<f64> as fn(Seed));
}

#[test]
fn the_first_index_out_of_range_is_named() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let narrow: Vec<_> = (0..seed.0 % 40).map(|_| [0; 4].map(|_| rng.u16(..100))).collect();
        let wide: Vec<_> = narrow.iter().map(|cell| cell.map(u32::from)).collect();
        let vertices = rng.u32(95..=100);
        let first = wide.iter().position(|cell| cell.iter().any(|&vertex| vertex >= vertices));
        for view in [Indices::new(&wide), Indices::from_u16(&narrow)] {
            let fault = view.check_range(vertices as usize).err().map(|e| (e.element, e.index));
            assert_eq!(fault, first.map(|first| (Element::Tetrahedron, first)));
        }
    }
    check(200, property as fn(Seed));
}

#[test]
fn a_mesh_is_refused_in_words() {
    let points = [[0.0; 3], [1.0; 3], [-2e60; 3], [0.0; 3]];
    let refusal = |count, triangles| {
        Mesh::<3>::new(Coords::new(&points[..count]), triangles).unwrap_err().to_string()
    };
    assert_eq!(refusal(4, Indices::new(&[[0, 1, 3]])), "vertex 2: a coordinate is beyond 1e60");
    assert_eq!(
        refusal(0, Indices::new(&[[0; 3]])),
        "triangle 0: uses a vertex that does not exist"
    );
    assert_eq!(refusal(4, Indices::soup(2)), "triangle 1: uses a vertex that does not exist");
    assert_eq!(refusal(4, Indices::soup(usize::MAX)), "there are more than 2^28 simplices");
    assert_eq!(Mesh::<3>::soup(Coords::new(&points)).unwrap_err().subject, "positions");
    assert!(Mesh::<3>::soup(Coords::new(&points[..0])).unwrap().bounds().is_empty());
}

#[test]
fn a_field_must_be_aligned_and_within_its_record() {
    let records = [[0f32; 5]; 2];
    let is_accepted = |offset| Coords::<3>::interleaved(&records, offset, Scalar::F32).is_ok();
    assert_eq!([0, 2, 8, 12, usize::MAX].map(is_accepted), [true, false, true, false, false]);
}

#[test]
fn fields_overlap_only_where_they_share_a_byte() {
    let records = [[0f32; 8]; 4];
    let field = |at: usize| Coords::<3>::interleaved(&records, 4 * at, Scalar::F32).unwrap();
    for (a, b) in (0..36).map(|pair| (pair / 6, pair % 6)) {
        assert_eq!(
            field(a).footprint().overlaps(&field(b).range(1..4).footprint()),
            a.abs_diff(b) < 3
        );
    }
    let matrix = Coords::<3>::column_major(&[0f64; 12]);
    let [top, middle, bottom] = [0..2, 1..3, 2..4].map(|rows| matrix.range(rows).footprint());
    assert!(top.overlaps(&middle) && !top.overlaps(&bottom));
}
