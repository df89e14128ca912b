use crate::fixtures::*;
use crate::{msh, ply, stl};
use hewn_formats::Format::{self, Msh, Obj, Ply, Stl};
use hewn_formats::{ReadOptions, WriteOptions, read, read_sizes, write, write_scratch};
use hewn_kernel::complex::Collection::Vertices;
use hewn_kernel::complex::Complex;
use hewn_kernel::memory::{Arena, Pool};
use hewn_kernel::{Element, Error, ErrorKind, Result};
use hewn_testkit::files::{Encoder, Encoding};
use hewn_testkit::{Seed, Solid, block, check, shapes};

const OBJ: &str = "mtllib a.mtl\nv 0 0 0 1 0 0\nv 2 0 0\nv 2 2 0\nv 1 0.5 0\nv 0 2 \\\n0\nvt 0 1\n\
    vn 0 0 1\nvn 0 1 0\no box\nf 1/1/1 2/1/1 3/1/1 4/1/1 5/1/1\nusemtl red\nf -1//2 -2//2 \\\n-3//2\n\
    l 1 2 3\np 4 # end\n";

fn samples() -> Vec<(Vec<u8>, Format)> {
    let (solid, tag) = (Solid::voxels([1; 3], |_| true), |vertex| 90 - 3 * vertex);
    let mut samples =
        vec![(OBJ.into(), Obj), (msh::MIXED.into(), Msh), (stl::binary(b"", 0.), Stl)];
    for encoding in Encoding::ALL {
        samples.extend([solid.msh_2(encoding, tag), solid.msh_4(encoding, tag)].map(|f| (f, Msh)));
        samples.push((ply::rich(encoding), Ply));
    }
    samples.extend(STYLES.map(|style| (save(&load(OBJ, Obj), style), style.0)));
    samples
}

/// Reads into blocks of these sizes, and checks that nothing is left in them.
fn attempt<T>(
    (file, format): (&[u8], Format),
    [store, scratch]: [usize; 2],
    then: impl FnOnce(&Complex) -> T,
) -> Result<T> {
    let (mut store, mut scratch) = (block(store), block(scratch));
    let (pool, mut arena) = (Pool::new(&mut store)?, Arena::new(&mut scratch));
    let free = pool.free();
    let result =
        read(file, format, &ReadOptions::default(), pool, &mut arena).map(|own| then(&own));
    assert_eq!((pool.free(), arena.used()), (free, 0));
    result
}

/// Whether a file is read, into a valid complex. If not, the refusal must give its place.
fn is_read(file: &[u8], format: Format) -> bool {
    let check = |complex: &Complex| {
        assert!(complex.mesh::<2>().is_ok() && complex.mesh::<3>().is_ok());
        assert!(complex.mesh::<4>().is_ok());
    };
    let sizes = read_sizes(file, format);
    assert!(sizes.store.max(sizes.scratch) < 200 * file.len() + (1 << 17), "{sizes:?}");
    let is_located = |error: &Error| {
        matches!(error.element, Element::Line | Element::Byte)
            || ["the file is empty", "the file is UTF-16"]
                .iter()
                .any(|s| error.reason.starts_with(s))
    };
    let result = attempt((file, format), [1 << 17; 2], check);
    result
        .inspect_err(|error| assert!(is_located(error), "{error}: {}", file.escape_ascii()))
        .is_ok()
}

#[test]
fn a_file_that_is_cut_is_refused_wherever_its_format_can_tell() {
    for (file, format) in samples() {
        assert!(is_read(&file, format));
        for (kept, lost) in (0..file.len()).map(|length| file.split_at(length)) {
            let last_line = kept.trim_ascii_end().rsplit(|&byte| byte == b'\n').next().unwrap();
            let is_whole = match format {
                Obj => true,
                Stl => last_line.starts_with(b"endsolid"),
                Ply => file.starts_with(b"ply\nformat ascii") && !lost.contains(&b' '),
                Msh => last_line.starts_with(b"$End"),
            };
            assert!(!is_read(kept, format) || is_whole, "{}", kept.escape_ascii());
        }
    }
}

#[test]
fn random_damage_gives_a_valid_complex_or_a_located_refusal() {
    const PIECES: [&[u8]; 14] = [
        b"\n",
        b"\r",
        b" ",
        b"\\\n",
        b"\\",
        b"#",
        b"/",
        b"-",
        b"0",
        b"9",
        b"\x0C",
        b"\0",
        b"\xFF",
        b"4294967295",
    ];
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        for (original, format) in samples() {
            for _ in 0..40 {
                let mut file = original.clone();
                for _ in 0..rng.usize(1..4) {
                    let [at, from] = [(); 2].map(|()| rng.usize(..file.len().min(original.len())));
                    let copied = &original[from..original.len().min(from + rng.usize(..24))];
                    let piece = if rng.bool() { PIECES[rng.usize(..PIECES.len())] } else { copied };
                    let replaced = [0, 1, piece.len()][rng.usize(..3)];
                    file.splice(at..file.len().min(at + replaced), piece.iter().copied());
                }
                is_read(&file, format);
            }
        }
    }
    check(60, property as fn(Seed));
}

#[test]
fn counts_are_checked_against_the_size_before_anything_is_reserved() {
    let ply =
        |encoding, declarations| Encoder::ply(encoding, declarations).text("0 0 0").bytes.clone();
    let msh = |version, rest| Encoder::msh(version, Encoding::Text).text(rest).bytes.clone();
    let list = "element face 1\nproperty list uint int vertex_indices";
    for (file, format) in [
        ([&[0; 80][..], &[0xFF; 54]].concat(), Stl),
        (ply(Encoding::Text, "element vertex 1000000000\nproperty float x"), Ply),
        (ply(Encoding::BigEndian, list), Ply),
        (msh("2.2", "$Nodes\n1000000000\n"), Msh),
        (msh("2.2", "$Nodes\n0\n$EndNodes\n$Elements\n1000000000\n"), Msh),
        (msh("2.2", "$PhysicalNames\n1000000000\n"), Msh),
        (msh("4.1", "$Nodes\n0 1000000000 1 1\n"), Msh),
        (msh("4.1", "$Entities\n0 0 0 1000000000\n"), Msh),
    ] {
        assert!(!is_read(&file, format));
        let error = attempt((&file, format), [1 << 14, 512], |_| ()).unwrap_err();
        assert!(error.reason.starts_with("the file is too short"), "{error}");
    }
}

#[test]
fn a_short_block_asks_for_a_size_that_is_enough() {
    for (file, format) in samples() {
        let (sizes, sample) = (read_sizes(&file, format), (&file[..], format));
        let enough = [sizes.store, sizes.scratch];
        let right = attempt(sample, enough, table).unwrap();
        for (which, least) in [(0, Pool::OVERHEAD + 64), (1, 0)] {
            let with =
                |size| std::array::from_fn(|own| if own == which { size } else { enough[own] });
            let mut sizes = (least..=enough[which]).step_by(17);
            let result = sizes.find_map(|size| {
                let result = attempt(sample, with(size), table).inspect_err(|error| {
                    assert_eq!(error.kind, ErrorKind::BlockTooSmall);
                    assert!(error.needed >= enough[which] && error.needed > size, "{error}");
                });
                result.ok()
            });
            assert!(result.is_none_or(|table| table == right));
        }
    }
}

#[test]
fn a_writer_that_fails_has_sent_nothing() {
    let mut mesh = load(OBJ, Obj);
    let outcome = |mesh: &Complex, (format, text), scratch| {
        let (mut block, mut is_sent) = (block(scratch), false);
        let result =
            write(mesh, format, &WriteOptions { text }, &mut Arena::new(&mut block), |_| {
                is_sent = true;
                Ok(())
            });
        assert_eq!(is_sent, result.is_ok());
        result
    };
    let enough = write_scratch(&mesh);
    for (style, scratch) in STYLES.into_iter().flat_map(|own| (0..=enough).map(move |s| (own, s))) {
        let needed = outcome(&mesh, style, scratch).err().map(|error| error.needed);
        assert!(needed.is_none_or(|needed| needed > scratch && needed >= enough));
    }
    for (x, kind) in [(1e39, ErrorKind::TooLarge), (f64::NAN, ErrorKind::NotFinite)] {
        mesh.write::<[f64; 3]>(Vertices, "position").unwrap()[2][0] = x;
        assert_eq!(outcome(&mesh, (Stl, false), enough).unwrap_err().kind, kind);
    }
    let mut mesh = load(OBJ, Obj);
    mesh.topology_mut::<2>().unwrap()[1][1] = 99;
    assert_eq!(outcome(&mesh, (Obj, true), enough).unwrap_err().kind, ErrorKind::IndexOutOfRange);
}

#[test]
fn a_sink_that_fails_is_not_called_again() {
    let (sphere, full) = (shapes::sphere(4), Error::new(ErrorKind::CallbackFailed, "full"));
    let (mesh, scratch) = (complex_of(&sphere.positions, &sphere.triangles), &mut block(1 << 14));
    for (format, text) in STYLES {
        let mut calls = 0;
        let result = write(&mesh, format, &WriteOptions { text }, &mut Arena::new(scratch), |_| {
            calls += 1;
            if calls < 2 { Ok(()) } else { Err(full) }
        });
        assert_eq!((result, calls), (Err(full), 2));
    }
}
