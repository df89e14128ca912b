//! Shapes on which quadratic work would take minutes.

use crate::fixtures::*;
use hewn_formats::Format::{Msh, Obj, Ply, Stl};
use hewn_formats::read;
use hewn_kernel::complex::Collection::{Triangles, Vertices};
use hewn_kernel::memory::Arena;
use hewn_testkit::block;
use hewn_testkit::files::{Encoder, Encoding};

const MANY: usize = 60_000;
const CORNERS: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

fn many(line: impl Fn(usize) -> String) -> String {
    (1..=MANY).map(line).collect()
}

#[test]
fn a_name_for_every_face() {
    let faces = many(|n| format!("o o{n}\ng g{n}\nusemtl m{n}\nf 1 2 3\n"));
    let mesh = load(format!("{CORNERS}{faces}"), Obj);
    for (format, name) in [(Obj, "material"), (Stl, "object"), (Msh, "group")] {
        let copy = load(save(&mesh, (format, true)), format);
        assert_eq!(rows(&copy, Triangles, name), rows(&mesh, Triangles, name));
    }
}

#[test]
fn long_names_that_hold_for_many_runs() {
    let (long, faces) = ("n".repeat(1 << 20), many(|n| format!("usemtl {}\nf 1 2 3\n", n % 2)));
    let obj = load(format!("{CORNERS}g {long}\n{faces}"), Obj);
    let cells = many(|n| format!("{n} 2 1 {} 1 1 1\n", n % 2 + 1));
    let mut file = Encoder::msh("2.2", Encoding::Text);
    file.text(format!("$PhysicalNames\n2\n2 1 \"{long}\"\n2 2 \"2{long}\"\n$EndPhysicalNames\n"));
    file.text(format!("$Nodes\n1\n1 0 0 0\n$EndNodes\n$Elements\n{MANY}\n{cells}$EndElements"));
    for mesh in [obj, load(file.bytes, Msh)] {
        let copy = load(save(&mesh, (Msh, true)), Msh);
        assert_eq!(copy.find(Triangles, "group").unwrap().text(MANY - 1), Ok(long.as_bytes()));
    }
}

#[test]
fn a_vertex_with_a_normal_for_every_face() {
    let faces = many(|n| format!("vn {n} 0 0\nf 1//-1 2//-1 3//-1\n"));
    assert_eq!(load(format!("{CORNERS}{faces}"), Obj).size(Vertices), 3 * MANY);
}

#[test]
fn one_huge_jagged_face() {
    let corner = |n| match n {
        1 => format!("{MANY} -1 0\n"),
        2 => "3 -1 0\n".into(),
        _ => format!("{n} {} 0\n", n % 2),
    };
    let obj = many(|n| format!("v {}", corner(n))) + "f" + &many(|n| format!(" {n}"));
    let declarations = format!(
        "element vertex {MANY}\nproperty int x\nproperty int y\nproperty int z\n\
        element face 1\nproperty list int int vertex_indices"
    );
    let mut ply = Encoder::ply(Encoding::Text, &declarations);
    ply.text(many(corner)).text(MANY).text(many(|n| format!(" {}", n - 1)));
    let facet = many(|n| format!("vertex {}", corner(n)));
    let stl = format!("solid\nfacet\nouter loop\n{facet}endloop\nendfacet\nendsolid");
    for (file, format) in [(obj.into_bytes(), Obj), (ply.bytes, Ply), (stl.into(), Stl)] {
        // Only an OBJ file shows its largest face at a glance. For the others, one retry is enough.
        let (options, pool) = (Default::default(), pool(1 << 24));
        let mesh = load_with(&file, format, &options).unwrap_or_else(|error| {
            assert_ne!(format, Obj);
            read(&file, format, &options, pool, &mut Arena::new(&mut block(error.needed))).unwrap()
        });
        let surface = surface_of(&mesh);
        assert_eq!((surface.triangles.len(), surface.area()), (MANY - 2, 1.5 * (MANY - 3) as f64));
    }
}

#[test]
fn a_block_for_every_sparse_node_and_many_unknown_sections() {
    let tag = |n: usize| (n as u64 * 7919 % 100_003) << 32;
    let (nodes, cells) = (
        many(|n| format!("0 {n} 0 1\n{}\n{n} 0 0\n", tag(n))),
        many(|n| format!("1 {n} 1 1\n{n} {} {}\n", tag(n), tag(1))),
    );
    let mut file = Encoder::msh("4.1", Encoding::Text);
    file.text(format!("$Nodes\n{MANY} {MANY} 1 1\n{nodes}$EndNodes\n"));
    file.text(format!("$Elements\n{MANY} {MANY} 1 1\n{cells}$EndElements\n"));
    let mesh = load(&file.text(many(|n| format!("$S{n}\n$EndS{n}\n"))).bytes, Msh);
    assert!(mesh.topology().iter().copied().eq((0..MANY as u32).map(|vertex| [vertex, 0])));
}
