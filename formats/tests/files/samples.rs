//! Small files that use every feature of their formats. They also seed the fuzzer.

use crate::fixtures::{STYLES, load, save};
use hewn_formats::Format::{self, Msh, Obj, Ply, Stl};
use hewn_testkit::Solid;
use hewn_testkit::files::{Encoder, Encoding};

pub const OBJ: &str = "mtllib a.mtl\nv 0 0 0 1 0 0\nv 2 0 0\nv 2 2 0\nv 1 0.5 0\nv 0 2 \\\n0\nvt 0 1\n\
    vn 0 0 1\nvn 0 1 0\no box\nf 1/1/1 2/1/1 3/1/1 4/1/1 5/1/1\nusemtl red\nf -1//2 -2//2 \\\n-3//2\n\
    l 1 2 3\np 4 # end\n";

/// An element of each shape, with 0 to 4 tags, an inverted tetrahedron, and data.
pub const MIXED: &str = "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n\
    $PhysicalNames\n2\n1 5 \"rim\"\n2 5 \"top face\"\n$EndPhysicalNames\n\
    $Nodes\n5\n10 0 0 0\n20 1 0 0\n7 1 1 0\n8 0 1 0\n9 0 0 1\n$EndNodes\n\
    $Elements\n5\n1 15 0 9\n2 1 1 5 10 20\n3 3 4 5 6 1 2 10 20 7 8\n4 2 2 0 6 10 20 9\n\
    9 4 2 0 1 20 10 8 9\n$EndElements\n\
    $NodeData\n1\n\"heat\"\n1\n0.0\n3\n0\n1\n2\n9 2.5\n20 -1\n$EndNodeData\n\
    $NodeData\n1\n\"heat\"\n1\n0.1\n3\n1\n1\n1\n9 3\n$EndNodeData\n\
    $ElementData\n1\n\"flow\"\n0\n3\n0\n3\n1\n9 1 2 3\n$EndElementData\n\
    $Periodic\n0\n$EndPeriodic\n";

pub const SQUARE: [[f32; 3]; 4] = [[0., 0., 0.], [1., 0., 0.], [1., 1., 0.], [0., 1., 0.]];

/// A square with a property of each kind, and an element and a list that are not read.
pub fn rich(encoding: Encoding) -> Vec<u8> {
    let declarations = "comment by a scanner\nelement camera 1\nproperty double focus\n\
        element vertex 4\nproperty float32 x\nproperty list uint8 short seen\nproperty float z\n\
        property float y\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n\
        property short heat\nelement edge 1\nproperty int vertex1\nproperty int vertex2\n\
        element face 1\nproperty char flag\nproperty list uchar int vertex_indices\n\
        property list uchar float texcoord";
    let mut file = Encoder::ply(encoding, declarations);
    file.put(&[35.0]).end();
    for ([x, y, z], seen) in SQUARE.into_iter().zip(0u8..) {
        file.put(&[x]).put(&[seen]).put(&[7i16; 3][..seen.into()]).put(&[z, y]);
        file.put(&[255u8, 0, 255]).put(&[-300i16]).end();
    }
    file.put(&[3, 1]).end().put(&[-2i8, 4]).put(&[0, 1, 2, 3]);
    file.put(&[8u8]).put(&[0f32, 0., 0.5, 0., 0.5, 0.5, 0., 0.5]).end();
    file.bytes
}

/// A square, with NaN normals and junk in the attribute bytes.
pub fn binary(title: &[u8], last: f32) -> Vec<u8> {
    let mut file = Encoder::new(Encoding::LittleEndian);
    file.bytes = title.iter().copied().chain([b' '; 80]).take(80).collect();
    file.put(&[2u32]);
    for corners in [[0., 0., 0., 1., 0., 0., 1., 1., 0.], [-0., 0., 0., 1., 1., 0., 0., 1., last]] {
        file.put(&[f32::NAN; 3]).put(&corners).put(&[0xBEEFu16]);
    }
    file.bytes
}

pub fn samples() -> Vec<(Vec<u8>, Format)> {
    let (solid, tag) = (Solid::voxels([1; 3], |_| true), |vertex| 90 - 3 * vertex);
    let mut samples = vec![(OBJ.into(), Obj), (MIXED.into(), Msh), (binary(b"", 0.), Stl)];
    for encoding in Encoding::ALL {
        samples.extend([solid.msh_2(encoding, tag), solid.msh_4(encoding, tag)].map(|f| (f, Msh)));
        samples.push((rich(encoding), Ply));
    }
    samples.extend(STYLES.map(|style| (save(&load(OBJ, Obj), style), style.0)));
    samples
}
