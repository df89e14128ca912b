use crate::fixtures::*;
use crate::samples::MIXED;
use hewn_formats::Format::Msh;
use hewn_kernel::complex::Collection::{Edges, Meta, Tetrahedra, Triangles, Vertices};
use hewn_testkit::Solid;
use hewn_testkit::files::Encoding;

#[test]
fn both_versions_in_every_encoding_with_any_tags() {
    let solid = Solid::voxels([2, 1, 2], |_| true);
    let taggings: [fn(u32) -> u32; 5] =
        [|v| v + 1, |v| v, |v| 100 - v, |v| 1 + v * 7 % 23, |v| 1 + (v * 7 % 23) * 90_000_000];
    for (encoding, tag) in Encoding::ALL.into_iter().flat_map(|own| taggings.map(|tag| (own, tag)))
    {
        for file in [solid.msh_2(encoding, tag), solid.msh_4(encoding, tag)] {
            let mesh = load(file, Msh);
            assert!(mesh.positions().iter().eq(solid.positions.iter().copied()));
            assert_eq!(mesh.topology(), solid.tetrahedra);
            for (name, value) in [("group", "body"), ("physical", "7"), ("entity", "3")] {
                assert_eq!(rows(&mesh, Tetrahedra, name), [value; 24]);
            }
        }
    }
}

#[test]
fn cells_of_every_shape_keep_their_winding_groups_and_data() {
    let mesh = load(MIXED, Msh);
    assert_eq!(rows(&mesh, Vertices, "point"), ["0", "0", "0", "0", "1"]);
    assert_eq!(rows(&mesh, Vertices, "heat"), ["0", "-1", "0", "0", "2.5"]);
    assert_eq!(rows(&mesh, Edges, "group"), ["rim"]);
    assert_eq!(mesh.topology(), [[0, 1, 2], [0, 2, 3], [0, 1, 4]]);
    assert_eq!(rows(&mesh, Triangles, "group"), ["top face", "top face", ""]);
    assert_eq!(mesh.topology(), [[1, 0, 3, 4]]);
    assert_eq!(rows(&mesh, Tetrahedra, "flow"), ["1 2 3"]);
    assert_eq!(rows(&mesh, Meta, "unread"), ["later time steps, Periodic"]);
    assert_eq!(table(&load(MIXED.replace('\n', " \r\n"), Msh)), table(&mesh));
}

#[test]
fn parametric_nodes() {
    let version_4 = "$MeshFormat\n4.1 0 8\n$EndMeshFormat\n$Nodes\n3 3 1 3\n0 1 1 1\n1\n0 0 0\n\
        1 1 1 1\n2\n1 0 0 0.5\n2 1 1 1\n3\n0 1 0 0.5 0.5\n$EndNodes\n\
        $Elements\n1 1 1 1\n2 1 2 1\n1 1 2 3\n$EndElements\n";
    let version_2 = "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$ParametricNodes\n3\n1 0 0 0 0 1\n\
        2 1 0 0 1 1 0.5\n3 0 1 0 2 1 0.5 0.5\n$EndParametricNodes\n\
        $Elements\n1\n1 2 0 1 2 3\n$EndElements\n";
    for mesh in [version_4, version_2].map(|file| load(file, Msh)) {
        assert_eq!(rows(&mesh, Vertices, "position"), ["0 0 0", "1 0 0", "0 1 0"]);
        assert_eq!(mesh.topology(), [[0, 1, 2]]);
    }
}

#[test]
fn refusals_name_the_line_and_the_cause() {
    for (right, wrong, message) in [
        ("2.2 0", "4 0", "line 2: MSH 4.0 is not read"),
        ("9 4 2", "9 11 2", "line 23: higher-order elements"),
        ("9 4 2", "9 5 2", "line 23: hexahedra"),
        ("10 8 9", "10 8 11", "line 23: an element refers to a node"),
        ("8 0 1 0", "7 0 1 0", "line 10: two nodes or elements have one number"),
        ("8 0 1 0", "8 0 1,5 0", "line 14: a comma"),
        ("$Elements\n5", "$Elements\n4", "line 23: the section does not end"),
    ] {
        assert_refused(MIXED.replace(right, wrong), Msh, message);
    }
}
