use crate::fixtures::*;
use crate::judge::{attempt, judge_reading};
use crate::samples::{OBJ, samples};
use hewn_formats::Format::{self, Msh, Obj, Ply, Stl};
use hewn_formats::{WriteOptions, read_sizes, write, write_scratch};
use hewn_kernel::complex::Collection::Vertices;
use hewn_kernel::complex::Complex;
use hewn_kernel::memory::{Arena, Pool};
use hewn_kernel::{Error, ErrorKind};
use hewn_testkit::files::{Encoder, Encoding};
use hewn_testkit::{Seed, block, check, shapes};

fn is_read(file: &[u8], format: Format) -> bool {
    judge_reading(file, format, |_| ())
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
