use crate::fixtures::*;
use hewn_formats::Format::{Msh, Obj, Ply, Stl};
use hewn_formats::{Format, Loss, WriteOptions, losses, write_losses};
use hewn_kernel::complex::Collection::{Edges, Tetrahedra, Triangles, Vertices};
use hewn_kernel::complex::{Collection, Complex, Value};
use hewn_kernel::memory::Buffer;
use hewn_kernel::view::Scalar;
use hewn_testkit::{Rng, Seed, Solid, check, shapes};

/// From 1e-30 to 1e30, with all its digits or few.
fn real(rng: &mut Rng) -> f64 {
    match rng.u8(..3) {
        0 => (rng.f64() - 0.5) * 10f64.powi(rng.i32(-30..30)),
        1 => f64::from(rng.i32(..)) / 10f64.powi(rng.i32(0..12)),
        _ => rng.f32().into(),
    }
}

/// Adds a column to half of all complexes.
fn perhaps<T: Value>(
    (mesh, rng): &mut (Complex, Rng),
    collection: Collection,
    name: &str,
    value: impl Fn(&mut Rng) -> T,
) {
    if rng.bool() {
        mesh.create(collection, name, T::zeroed()).unwrap();
        mesh.write(collection, name).unwrap().fill_with(|| value(rng));
    }
}

fn random_complex(mut rng: Rng) -> Complex<'static> {
    let count = rng.u32(3..12);
    let positions: Vec<_> = (0..count).map(|_| [(); 3].map(|()| real(&mut rng))).collect();
    let triangles: Vec<_> = (0..count).map(|v| [v, rng.u32(..count), rng.u32(..count)]).collect();
    let edges: Vec<_> = (0..rng.u32(..4)).map(|_| [rng.u32(..count), rng.u32(..count)]).collect();
    let mut mesh = complex_of(&positions, &triangles);
    mesh.set_simplices(Buffer::from_slice(mesh.pool(), &edges).unwrap()).unwrap();
    for (collection, name) in
        [(Triangles, "object"), (Triangles, "group"), (Triangles, "material"), (Edges, "group")]
    {
        if rng.bool() && mesh.size(collection) > 0 {
            mesh.create_text(collection, name, "first").unwrap();
            for row in 1..mesh.size(collection) {
                mesh.set_text(collection, name, row, ["", "a b", "é#2"][rng.usize(..3)]).unwrap();
            }
        }
    }
    let both = &mut (mesh, rng);
    perhaps(both, Vertices, "normal", |rng| [real(rng), real(rng), 1.0]);
    perhaps(both, Vertices, "uv", |rng| [rng.f32(), rng.f32()]);
    let steps = [255u8, 100][both.1.usize(..2)];
    let channel = |rng: &mut Rng| f32::from(rng.u8(..=steps)) / f32::from(steps);
    perhaps(both, Vertices, "colour", |rng| [(); 3].map(|()| channel(rng)));
    perhaps(both, Vertices, "mass", Rng::f32);
    perhaps(both, Vertices, "stress", |rng| [(); 9].map(|()| real(rng)));
    perhaps(both, Vertices, "id", |rng| rng.u64(..));
    perhaps(both, Triangles, "flags", |rng| [rng.i16(..), rng.i16(..)]);
    perhaps(both, Triangles, "cost", |rng| rng.u32(..));
    both.0.clone()
}

fn lost<'c>(mesh: &'c Complex, (format, text): (Format, bool)) -> Vec<Loss<'c>> {
    let mut lost = Vec::new();
    losses(mesh, format, &WriteOptions { text }, |loss| lost.push(loss));
    lost
}

#[test]
fn each_column_survives_or_is_reported_as_lost() {
    fn property(seed: Seed) {
        let mesh = random_complex(seed.rng());
        for style in STYLES.into_iter().filter(|style| style.0 != Stl) {
            let (copy, lost) = (table(&load(save(&mesh, style), style.0)), lost(&mesh, style));
            for (key @ (of, name), rows) in &table(&mesh) {
                let is_it = |loss: &Loss| matches!(loss, Loss::Column(c, n) if c.name() == *of && n == name);
                let expected = (!lost.iter().any(is_it)).then_some(rows);
                assert_eq!(copy.get(key), expected, "{key:?} in {style:?}");
            }
        }
    }
    check(100, property as fn(Seed));
}

#[test]
fn stl_keeps_corners_exactly_as_text_and_rounds_them_in_binary() {
    fn property(seed: Seed) {
        let mesh = random_complex(seed.rng());
        let [text, binary] = [true, false].map(|text| load(save(&mesh, (Stl, text)), Stl));
        assert!(surface_of(&text).corners().eq(surface_of(&mesh).corners()));
        assert_eq!(surface_of(&binary).soup(), surface_of(&mesh).soup());
        let is_rounded = !surface_of(&binary).corners().eq(surface_of(&mesh).corners());
        assert_eq!(lost(&mesh, (Stl, false)).contains(&Loss::Precision), is_rounded);
        let key = ("triangles", "object".into());
        assert_eq!(table(&text).get(&key), table(&mesh).get(&key));
    }
    check(100, property as fn(Seed));
}

#[test]
fn decimals_are_read_as_the_standard_library_reads_them() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let digits = |rng: &mut Rng, most| {
            (0..rng.usize(..=most)).map(|_| rng.digit(10)).collect::<String>()
        };
        let mut word = || {
            let (sign, most) = (["", "-", "+"][rng.usize(..3)], [2, 8, 22][rng.usize(..3)]);
            let (whole, part) = (digits(rng, most), digits(rng, 2 * most));
            let exponent = [String::new(), format!("e{:+03}", rng.i32(-30..30)), "E1".into()];
            format!("{sign}{whole}{}.{part}{}", rng.digit(10), exponent[rng.usize(..3)])
        };
        let words: Vec<[String; 3]> = (0..200).map(|_| [word(), word(), word()]).collect();
        let file: String = words.iter().map(|words| format!("v {}\n", words.join(" "))).collect();
        for (position, words) in load(file, Obj).positions().iter().zip(words) {
            let expected = words.each_ref().map(|word| word.parse().map(f64::to_bits).unwrap());
            assert_eq!(position.map(f64::to_bits), expected, "{words:?}");
        }
    }
    check(50, property as fn(Seed));
}

#[test]
fn tetrahedra_survive_in_msh_and_give_their_outward_boundary_elsewhere() {
    let mut solid = Solid::voxels([2, 3, 1], |_| true);
    solid.tetrahedra[0].swap(0, 1);
    let mut mesh = complex_of(&solid.positions, &solid.tetrahedra);
    mesh.create_text(Tetrahedra, "group", "liver").unwrap();
    for style in STYLES {
        let copy = load(save(&mesh, style), style.0);
        assert_eq!(lost(&mesh, style).contains(&Loss::Volume), style.0 != Msh);
        if style.0 == Msh {
            assert_eq!(copy.topology(), solid.tetrahedra);
            assert_eq!(rows(&copy, Tetrahedra, "group"), ["liver"; 36]);
        } else {
            let surface = surface_of(&copy);
            assert!(surface.is_closed_manifold() && (surface.volume() - 6.0).abs() < 1e-12);
            assert_eq!(copy.attributes(Triangles).count(), usize::from(style.0 == Obj));
        }
    }
}

#[test]
fn an_empty_complex_and_a_cloud_survive() {
    let empty = Complex::new(pool(1 << 14), Scalar::F64).unwrap();
    let cloud = complex_of::<3>(&shapes::sphere(1).positions, &[]);
    for style in STYLES {
        assert_eq!(table(&load(save(&empty, style), style.0)), table(&empty));
        let is_kept = table(&load(save(&cloud, style), style.0)) == table(&cloud);
        assert_eq!(is_kept, lost(&cloud, style).is_empty());
    }
}

#[test]
fn losses_read_as_a_list() {
    let mesh = load("v 0 0 0 1 1 1 0.5\nv 1 0 0\nv 0 0.1 0\ng a\nf 1 2 3\nl 1 2\nxyz\n", Obj);
    let list = |format| sent(|sink| write_losses(&mesh, format, &WriteOptions::default(), sink));
    assert_eq!(list(Obj), b"what was not read (xyz)\nthe alpha of the colours\n");
    assert!(list(Ply).ends_with(b"the column `group` of the triangles\n"));
    assert!(list(Stl).ends_with(b"the digits beyond single precision\n"));
    assert!(lost(&mesh, (Stl, true)).contains(&Loss::Elements(Edges)));
}
