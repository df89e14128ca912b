//! What is near a point: closest points, sides, regions and a moving sphere.

use super::list_scratch;
use crate::call::call;
use crate::{
    HEWN_NONE, HewnArena, HewnBounds, HewnBuffer, HewnContact, HewnError, HewnStatus, HewnTree,
};
use hewn_kernel::Error;
use hewn_kernel::math::Sphere;
use hewn_kernel::query::{Closest, Location, Sides};

/// The surface is closed, and distances are negative within it: the default. Shells may overlap.
pub const HEWN_SIDES_SOLID: u32 = 0;
/// The surface may be open, and distances are negative behind it.
pub const HEWN_SIDES_SHEET: u32 = 1;

/// The point of a tree that is closest to another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnClosest {
    /// The point.
    pub point: [f64; 3],
    /// The unit direction in which the distance grows. At no distance, it is the face's normal.
    pub normal: [f64; 3],
    /// The distance, or infinity if nothing is near enough.
    pub distance: f64,
    /// The weight of each corner of the element. Those that it lacks, and those of a box, are 0.
    pub weights: [f64; 4],
    /// The element, or `HEWN_NONE` if nothing is near enough.
    pub element: u32,
    /// A bit for each corner with a weight: one for a vertex, two for an edge, three for a face.
    pub feature: u32,
}

impl From<Option<Closest>> for HewnClosest {
    #[inline]
    fn from(closest: Option<Closest>) -> Self {
        let Some(closest @ Closest { point, normal, distance, weights, element }) = closest else {
            return Self { distance: f64::INFINITY, element: HEWN_NONE, ..Self::default() };
        };
        let (point, normal, feature) = (point.into(), normal.into(), closest.feature());
        Self { point, normal, distance, weights, element, feature }
    }
}

/// The closest point to `point` within `max_distance`, which may be `INFINITY`. A point inside a
/// tetrahedron or a box is its own closest point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_tree_closest_point(
    result: *mut HewnClosest,
    tree: *const HewnTree,
    point: *const f64,
    max_distance: f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (tree, point) = (call.tree("tree", tree)?, call.triple("point", point)?);
        call.answer(result, tree.instance().closest_point(point, max_distance)?.into())
    })
}

/// `hewn_tree_closest_point` on triangles, with a distance that is negative inside, and a normal
/// that points outwards on both sides. `sides` is `HEWN_SIDES_SOLID` or `HEWN_SIDES_SHEET`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_tree_signed_distance(
    result: *mut HewnClosest,
    tree: *const HewnTree,
    point: *const f64,
    max_distance: f64,
    sides: u32,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (tree, point) = (call.tree("tree", tree)?, call.triple("point", point)?);
        let sides = match sides {
            HEWN_SIDES_SOLID => Sides::Solid,
            HEWN_SIDES_SHEET => Sides::Sheet,
            _ => return Err(Error::invalid("sides", "is none of HEWN_SIDES_*")),
        };
        call.answer(result, tree.instance().signed_distance(point, max_distance, sides)?.into())
    })
}

/// 1 if `point` is inside a tetrahedron, a box, or a closed and consistently wound surface of
/// triangles, and otherwise 0. A point on such a surface may give either.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_tree_contains(
    result: *mut u32,
    tree: *const HewnTree,
    point: *const f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (tree, point) = (call.tree("tree", tree)?, call.triple("point", point)?);
        call.answer(result, tree.instance().contains(point)?.into())
    })
}

/// The tetrahedron or box that holds `point`, or `HEWN_NONE`. There is no gap between neighbours.
///
/// `weights` gets the weights of a tetrahedron's 4 corners, or else zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_tree_locate(
    element: *mut u32,
    weights: *mut f64,
    tree: *const HewnTree,
    point: *const f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let element = call.slot("element", element)?;
        let weights = call.slot::<[f64; 4]>("weights", weights.cast())?;
        let found = call.tree("tree", tree)?.instance().locate(call.triple("point", point)?)?;
        let found = found.unwrap_or(Location { weights: [0.0; 4], element: HEWN_NONE });
        element.write(found.element);
        weights.write(found.weights);
        Ok(())
    })
}

/// Lists the elements that have a point in `region`, as `uint32_t`, in no set order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_tree_in_box(
    elements: *mut HewnBuffer,
    tree: *const HewnTree,
    region: *const HewnBounds,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (tree, region) = (call.tree("tree", tree)?, call.bounds("region", region)?);
        call.collect("elements", elements, arena, |keep| tree.instance().in_box(&region, keep))
    })
}

/// An arena size that is enough for `hewn_tree_in_box` with room for `capacity` elements.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_tree_in_box_scratch(capacity: usize) -> usize {
    list_scratch::<u32>(capacity)
}

/// Lists the elements that have a point in a sphere, as `uint32_t`, in no set order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_tree_in_sphere(
    elements: *mut HewnBuffer,
    tree: *const HewnTree,
    centre: *const f64,
    radius: f64,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let tree = call.tree("tree", tree)?;
        let sphere = Sphere { centre: call.triple("centre", centre)?, radius };
        call.collect("elements", elements, arena, |keep| tree.instance().in_sphere(&sphere, keep))
    })
}

/// An arena size that is enough for `hewn_tree_in_sphere` with room for `capacity` elements.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_tree_in_sphere_scratch(capacity: usize) -> usize {
    list_scratch::<u32>(capacity)
}

/// Where a sphere whose centre moves from `from` to `to` first touches an element. It cannot pass
/// through one, however fast or small it is.
///
/// `fraction` gets how much of the way is free: 1 with no contact. In `contact` the sphere is
/// first. An element that it only grazes does not stop it. One that it overlaps at the start stops
/// it at once, with their depth, unless it moves away from that element.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_tree_sweep_sphere(
    fraction: *mut f64,
    contact: *mut HewnContact,
    tree: *const HewnTree,
    from: *const f64,
    to: *const f64,
    radius: f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (fraction, contact) =
            (call.slot("fraction", fraction)?, call.slot("contact", contact)?);
        let (from, to) = (call.triple("from", from)?, call.triple("to", to)?);
        let sweep = call.tree("tree", tree)?.instance().sweep_sphere(from, to, radius)?;
        fraction.write(sweep.map_or(1.0, |sweep| sweep.fraction));
        contact.write(sweep.map(|sweep| sweep.contact).into());
        Ok(())
    })
}
