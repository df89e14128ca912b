//! The one error type.

use bytemuck::CheckedBitPattern;
use core::fmt;

/// The result of anything that can fail.
pub type Result<T, E = Error> = core::result::Result<T, E>;

/// What went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, CheckedBitPattern)]
#[repr(i32)]
pub enum ErrorKind {
    /// The block is too small. `needed` is in bytes.
    BlockTooSmall = 1,
    /// An output buffer or a fixed table is too small. `needed` is in elements.
    BufferTooSmall = 2,
    /// An argument is null, misaligned, overlapping or outside its range.
    InvalidArgument = 3,
    /// An index refers to an element that does not exist.
    IndexOutOfRange = 4,
    /// A number is NaN or infinite.
    NotFinite = 5,
    /// The input is past a documented limit.
    TooLarge = 6,
    /// A transform has no inverse.
    Singular = 7,
    /// A matrix is not affine.
    Projective = 8,
    /// There are too few distinct points.
    TooFewPoints = 9,
    /// All the points lie on one line.
    Collinear = 10,
    /// The shape is not convex.
    NotConvex = 11,
    /// The shape has no area or no volume where one is needed.
    Degenerate = 12,
    /// The surface is open or inconsistently wound where a solid is needed.
    NotClosed = 13,
    /// Nothing has this name.
    NameNotFound = 14,
    /// The name is already in use.
    NameTaken = 15,
    /// The column holds another type.
    WrongType = 16,
    /// The column or collection is built in and cannot be changed in this way.
    Protected = 17,
    /// The handle is null or its object has been destroyed.
    StaleHandle = 18,
    /// The object is open for writing or in the middle of a frame.
    Busy = 19,
    /// The file is damaged or ambiguous.
    Malformed = 20,
    /// The input is valid, but of a kind that Hewn does not handle.
    Unsupported = 21,
    /// The steps depend on each other in a circle.
    Cycle = 22,
    /// A callback or sink of the host's reported a failure.
    CallbackFailed = 23,
    /// A bug in Hewn.
    Internal = 24,
}

/// What an error's index counts. Lines count from 1 and all else from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, CheckedBitPattern)]
#[repr(u32)]
pub enum Element {
    /// The error names no element.
    None = 0,
    /// A vertex or point.
    Vertex = 1,
    /// A row of an edge list.
    Edge = 2,
    /// A triangle.
    Triangle = 3,
    /// A tetrahedron.
    Tetrahedron = 4,
    /// The edge between the vertices `index` and `other`.
    VertexPair = 5,
    /// A polygon of a batch.
    Polygon = 6,
    /// A ring of an outline.
    Ring = 7,
    /// A Voronoi site.
    Site = 8,
    /// A ray of a batch.
    Ray = 9,
    /// An instance.
    Instance = 10,
    /// A row of a column or an entry of a list.
    Row = 11,
    /// A step of a scene.
    Step = 12,
    /// A line of a text file.
    Line = 13,
    /// A byte of a binary file.
    Byte = 14,
}

impl Element {
    /// The simplex that has `corners` vertices.
    pub const fn simplex(corners: usize) -> Self {
        match corners {
            2 => Self::Edge,
            3 => Self::Triangle,
            4 => Self::Tetrahedron,
            _ => Self::Row,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::None => "",
            Self::Vertex => "vertex",
            Self::Edge | Self::VertexPair => "edge",
            Self::Triangle => "triangle",
            Self::Tetrahedron => "tetrahedron",
            Self::Polygon => "polygon",
            Self::Ring => "ring",
            Self::Site => "site",
            Self::Ray => "ray",
            Self::Instance => "instance",
            Self::Row => "row",
            Self::Step => "step",
            Self::Line => "line",
            Self::Byte => "byte",
        }
    }
}

/// A failure, with the element at fault or the size that would have been enough.
///
/// It prints as `subject: element index: reason`, without the parts that are absent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Error {
    /// What went wrong.
    pub kind: ErrorKind,
    /// The argument or buffer at fault, or "".
    pub subject: &'static str,
    /// The cause, as a lower-case clause.
    pub reason: &'static str,
    /// What `index` counts.
    pub element: Element,
    /// The element at fault.
    pub index: usize,
    /// The second vertex of an [`Element::VertexPair`], or the mesh at fault in a merge.
    pub other: usize,
    /// The size needed, or 0. It is a lower bound where the output decides the size.
    pub needed: usize,
}

impl Error {
    /// An error that names no element.
    pub const fn new(kind: ErrorKind, reason: &'static str) -> Self {
        Self { kind, subject: "", reason, element: Element::None, index: 0, other: 0, needed: 0 }
    }

    /// An argument that is outside its range.
    pub const fn invalid(subject: &'static str, reason: &'static str) -> Self {
        Self::new(ErrorKind::InvalidArgument, reason).about(subject)
    }

    /// A NaN or an infinity.
    pub const fn not_finite(subject: &'static str) -> Self {
        Self::new(ErrorKind::NotFinite, "a number is NaN or infinite").about(subject)
    }

    /// A block that needs `bytes` in all.
    pub const fn block_too_small(bytes: usize) -> Self {
        Self { needed: bytes, ..Self::new(ErrorKind::BlockTooSmall, "too small").about("block") }
    }

    /// A buffer that needs room for `elements`.
    pub const fn buffer_too_small(buffer: &'static str, elements: usize) -> Self {
        Self { needed: elements, ..Self::new(ErrorKind::BufferTooSmall, "too small").about(buffer) }
    }

    /// Names the argument or buffer at fault.
    #[must_use]
    pub const fn about(self, subject: &'static str) -> Self {
        Self { subject, ..self }
    }

    /// Names the element at fault.
    #[must_use]
    pub const fn at(self, element: Element, index: usize) -> Self {
        Self { element, index, ..self }
    }

    /// Names the edge at fault by its vertices.
    #[must_use]
    pub const fn between(self, from: u32, to: u32) -> Self {
        Self { other: to as usize, ..self.at(Element::VertexPair, from as usize) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.subject.is_empty() {
            write!(f, "{}: ", self.subject)?;
        }
        match self.element {
            Element::None => {}
            Element::VertexPair => write!(f, "edge {}-{}: ", self.index, self.other)?,
            element => write!(f, "{} {}: ", element.name(), self.index)?,
        }
        f.write_str(self.reason)?;
        match self.kind {
            ErrorKind::BlockTooSmall => write!(f, ", it needs {} bytes", self.needed),
            ErrorKind::BufferTooSmall => write!(f, ", it needs room for {}", self.needed),
            _ => Ok(()),
        }
    }
}

impl core::error::Error for Error {}
