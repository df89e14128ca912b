//! The file formats.

use hewn_kernel::complex::Kind;

/// A kind of mesh file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Wavefront OBJ.
    Obj,
    /// STL, in binary or text.
    Stl,
    /// Stanford PLY, in binary or text.
    Ply,
    /// Gmsh MSH. Versions 2.2 and 4.1 are read, in binary or text, and 2.2 text is written.
    Msh,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 4] = [Self::Obj, Self::Stl, Self::Ply, Self::Msh];

    /// The extension of its files, in lower case and without the dot.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Obj => "obj",
            Self::Stl => "stl",
            Self::Ply => "ply",
            Self::Msh => "msh",
        }
    }

    /// The format that has this extension, in any case.
    pub fn from_extension(extension: impl AsRef<[u8]>) -> Option<Self> {
        let matches = |name: &str| extension.as_ref().eq_ignore_ascii_case(name.as_bytes());
        Self::ALL.into_iter().find(|format| matches(format.extension()))
    }
}

/// The types of number that PLY has, each with its two names.
pub(crate) const PLY_TYPES: [(Kind, [&str; 2]); 8] = [
    (Kind::I8, ["char", "int8"]),
    (Kind::U8, ["uchar", "uint8"]),
    (Kind::I16, ["short", "int16"]),
    (Kind::U16, ["ushort", "uint16"]),
    (Kind::I32, ["int", "int32"]),
    (Kind::U32, ["uint", "uint32"]),
    (Kind::F32, ["float", "float32"]),
    (Kind::F64, ["double", "float64"]),
];
