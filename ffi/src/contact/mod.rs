//! Contacts with implicit shapes.

use crate::call::{Call, call};
use crate::{HEWN_NONE, HewnArena, HewnBuffer, HewnError, HewnShape, HewnStatus, HewnTree};
use core::mem::offset_of;
use hewn_kernel::contact::{Contact, mesh_shape, shape_shape, shapes_overlap, simplex_shape};
use hewn_kernel::math::Point;
use hewn_kernel::view::Coords;
use hewn_kernel::{Error, Result};

/// Where two things touch or nearly touch. Moving the first by `depth` along `normal` leaves the
/// two just touching.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnContact {
    /// The point of the first that reaches farthest towards the second, or into it.
    pub point: [f64; 3],
    /// The unit direction in which the second pushes the first.
    pub normal: [f64; 3],
    /// How far the two overlap. It is negative across a gap, and minus infinity for no contact.
    pub depth: f64,
    /// The weights of three corners of the first's element at its point, then of the second's.
    /// Corners that an element lacks, and implicit shapes, have zeros.
    pub weights: [f64; 6],
    /// The element of the first and of the second, or `HEWN_NONE` if it is not part of a mesh.
    pub elements: [u32; 2],
}

// Scenes hand their contacts to the host without a copy.
const _: () = assert!(
    size_of::<HewnContact>() == size_of::<Contact>()
        && offset_of!(HewnContact, normal) == offset_of!(Contact, normal)
        && offset_of!(HewnContact, depth) == offset_of!(Contact, depth)
        && offset_of!(HewnContact, weights) == offset_of!(Contact, weights)
        && offset_of!(HewnContact, elements) == offset_of!(Contact, elements)
);

impl From<Contact> for HewnContact {
    #[inline]
    fn from(Contact { point, normal, depth, weights, elements }: Contact) -> Self {
        Self {
            point: point.into(),
            normal: normal.into(),
            depth,
            weights: bytemuck::cast(weights),
            elements,
        }
    }
}

impl From<Option<Contact>> for HewnContact {
    #[inline]
    fn from(contact: Option<Contact>) -> Self {
        let none = Self { depth: f64::NEG_INFINITY, elements: [HEWN_NONE; 2], ..Self::default() };
        contact.map_or(none, Self::from)
    }
}

impl Call<'_> {
    #[inline(always)]
    fn corners<const N: usize>(&mut self, corners: *const f64) -> Result<[Point; N]> {
        let corners: [[f64; 3]; N] = self.value("corners", corners.cast())?;
        Coords::new(&corners).check_coordinates().map_err(|error| error.about("corners"))?;
        Ok(corners.map(Point::from))
    }
}

/// Any margin but NaN.
#[inline]
fn checked(margin: f64) -> Result<f64> {
    if margin.is_nan() { Err(Error::not_finite("margin")) } else { Ok(margin) }
}

/// The contact of a point, segment or triangle with a shape, if they are within `margin`.
///
/// `corners` holds `count` points, from 1 to 3. With no contact, the depth is minus infinity. An
/// infinite margin always gives a contact.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_simplex_contact(
    result: *mut HewnContact,
    corners: *const f64,
    count: usize,
    shape: *const HewnShape,
    margin: f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (shape, margin) = (call.shape("shape", shape)?, checked(margin)?);
        let contact = match count {
            1 => simplex_shape(call.corners::<1>(corners)?, &shape, margin),
            2 => simplex_shape(call.corners::<2>(corners)?, &shape, margin),
            3 => simplex_shape(call.corners::<3>(corners)?, &shape, margin),
            _ => return Err(Error::invalid("count", "is not 1, 2 or 3")),
        };
        call.answer(result, contact.into())
    })
}

/// Lists a `HewnContact` for each point, segment or triangle of `tree` that is within `margin` of
/// `shape`, in no set order. `hewn_tree_contacts_scratch` sizes the arena.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_tree_shape_contacts(
    contacts: *mut HewnBuffer,
    tree: *const HewnTree,
    shape: *const HewnShape,
    margin: f64,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (placed, shape) = (call.tree("tree", tree)?, call.shape("shape", shape)?);
        call.collect::<HewnContact>("contacts", contacts, arena, |keep| {
            let transform = placed.transform.as_ref();
            mesh_shape(&placed.tree, transform, &shape, margin, |found| keep(found.into()))
        })
    })
}

/// The contact of two shapes, as in `hewn_simplex_contact`.
///
/// A sphere or capsule meets any shape, and a half-plane any but another. Other pairs are
/// `HEWN_ERR_UNSUPPORTED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_shape_contact(
    result: *mut HewnContact,
    a: *const HewnShape,
    b: *const HewnShape,
    margin: f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let contact = shape_shape(&call.shape("a", a)?, &call.shape("b", b)?, checked(margin)?)?;
        call.answer(result, contact.into())
    })
}

/// 1 if two boxes, or two shapes that `hewn_shape_contact` takes, share a point, and otherwise 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_shape_overlap(
    result: *mut u32,
    a: *const HewnShape,
    b: *const HewnShape,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let overlap = shapes_overlap(&call.shape("a", a)?, &call.shape("b", b)?)?;
        call.answer(result, overlap.into())
    })
}
