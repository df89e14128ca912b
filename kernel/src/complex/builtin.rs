//! The names of the columns that Hewn knows. "Reals" are all `f32` or all `f64`.

/// On vertices, always: 3 reals.
pub const POSITION: &str = "position";
/// On edges, triangles and tetrahedra, always: 2, 3 and 4 `u32` vertex indices.
pub const TOPOLOGY: &str = "topology";
/// On instances, always: a column-major 4 x 4 matrix of `f64`, the identity by default.
pub const TRANSFORM: &str = "transform";

/// On vertices: 3 reals. Zero stands for a vertex that has no normal.
pub const NORMAL: &str = "normal";
/// On vertices: 2 reals.
pub const UV: &str = "uv";
/// On vertices or simplices: red, green, blue and perhaps alpha, as 3 or 4 reals from 0 to 1.
pub const COLOUR: &str = "colour";
/// On vertices: an integer, not 0 where the vertex is a point element of a mixed mesh.
pub const POINT: &str = "point";
/// On simplices: text, the name of the object in a file that holds several. It is empty for none.
pub const OBJECT: &str = "object";
/// On simplices: text, the name of the part. It is empty for none.
pub const GROUP: &str = "group";
/// On simplices: text, the name of the material. It is empty for none.
pub const MATERIAL: &str = "material";
/// On meta: text, the name of the whole.
pub const NAME: &str = "name";
/// On the triangles of an extracted surface: `u32`, the tetrahedron that each is a face of.
pub const PARENT: &str = "parent";
/// On vertices and simplices: `u8`, not 0 on the boundary of the tetrahedra. On a tetrahedron, bit
/// `k` is set if the face opposite corner `k` is on it.
pub const ON_SURFACE: &str = "on_surface";
/// On vertices and simplices: `u32`, the connected part.
pub const PART: &str = "part";

/// On the meta of implicit geometry: `u32`, the kind of shape.
pub const UID: &str = "uid";
/// On implicit instances: 3 `f64`, a point on a half-plane's surface, or a shape's centre.
pub const P: &str = "P";
/// On implicit instances: 3 `f64`, a half-plane's outward normal.
pub const N: &str = "N";
/// On implicit instances: 3 `f64`, from the centre of a cylinder or capsule to one end of its axis.
pub const AXIS: &str = "axis";
/// On implicit instances: `f64`, the radius of a sphere, cylinder or capsule.
pub const RADIUS: &str = "radius";
/// On implicit instances: 3 `f64`, half a box's size along each of its axes.
pub const HALF_SIZE: &str = "half_size";
