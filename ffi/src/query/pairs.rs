//! Pairs of elements that meet or nearly meet, between two trees or within one.

use super::list_scratch;
use crate::call::{Call, call};
use crate::{HewnArena, HewnBuffer, HewnContact, HewnError, HewnStatus, HewnTree};

/// Lists the pairs of an element of `a` and one of `b` that are within `margin`, as two `uint32_t`
/// each, in no set order. With no margin the test is exact, and touching counts.
///
/// With a null `b`, the pairs are those within `a`, each once and with its lower element first.
/// There, elements that have a corner at one place count only if they are triangles that also meet
/// elsewhere, or if they share every corner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_tree_pairs(
    pairs: *mut HewnBuffer,
    a: *const HewnTree,
    b: *const HewnTree,
    margin: f64,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (a, b) = (call.tree("a", a)?, call.optional("b", b, Call::tree)?);
        call.collect("pairs", pairs, arena, |keep| match b {
            Some(b) => a.instance().pairs(&b.instance(), margin, keep),
            None => a.instance().self_pairs(margin, keep),
        })
    })
}

/// An arena size that is enough for `hewn_tree_pairs` with room for `capacity` pairs.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_tree_pairs_scratch(capacity: usize) -> usize {
    list_scratch::<[u32; 2]>(capacity)
}

/// Lists a `HewnContact` for each of the `hewn_tree_pairs` of points, segments or triangles.
///
/// Across a gap, it joins the closest points. Elements that cross are parted the shortest way that
/// does not push them into each other's backs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_tree_contacts(
    contacts: *mut HewnBuffer,
    a: *const HewnTree,
    b: *const HewnTree,
    margin: f64,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (a, b) = (call.tree("a", a)?, call.optional("b", b, Call::tree)?);
        call.collect::<HewnContact>("contacts", contacts, arena, |keep| match b {
            Some(b) => {
                a.instance().contacts(&b.instance(), margin, &mut |found| keep(found.into()))
            }
            None => a.instance().self_contacts(margin, &mut |found| keep(found.into())),
        })
    })
}

/// An arena size that is enough for `hewn_tree_contacts` with room for `capacity` contacts.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_tree_contacts_scratch(capacity: usize) -> usize {
    list_scratch::<HewnContact>(capacity)
}

/// The deepest of the `hewn_tree_contacts` of two trees within `max_distance`, which may be
/// `INFINITY`. For trees that are apart, it joins their closest points, and its depth is minus
/// their distance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_tree_closest_contact(
    result: *mut HewnContact,
    a: *const HewnTree,
    b: *const HewnTree,
    max_distance: f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (a, b) = (call.tree("a", a)?, call.tree("b", b)?);
        call.answer(result, a.instance().closest_contact(&b.instance(), max_distance)?.into())
    })
}
