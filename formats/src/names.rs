//! The names of the columns that files bring, beside the kernel's
//! [`builtin`](hewn_kernel::complex::builtin) ones.

/// On simplices and points: `i32`, the number of the MSH physical group, or 0.
pub const PHYSICAL: &str = "physical";
/// On simplices and points: `i32`, the number of the MSH elementary entity.
pub const ENTITY: &str = "entity";
/// On meta: text, OBJ's `mtllib`. That file is never opened.
pub const MATERIAL_LIBRARY: &str = "material_library";
/// On meta: text, a list of the parts of the file that were passed over.
pub const UNREAD: &str = "unread";
