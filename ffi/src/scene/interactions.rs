//! Collisions, and interactions that the host defines.

use super::frame::Callback;
use crate::call::call;
use crate::{
    HewnCallback, HewnContact, HewnError, HewnInteraction, HewnObject, HewnScene, HewnStatus,
    HewnStep,
};
use core::ffi::c_void;
use hewn_kernel::scene::{Collision, InteractionId, ObjectId};

/// A collision, and the steps that it has inserted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnCollision {
    /// The interaction.
    pub interaction: HewnInteraction,
    /// Finds the contacts, between each object's `HEWN_STAGE_REFIT` and `HEWN_STAGE_SOLVE`.
    pub detect: HewnStep,
    /// Runs the host's response, between each object's `HEWN_STAGE_SOLVE` and `HEWN_STAGE_FINISH`.
    pub respond: HewnStep,
}

/// Makes two objects collide, or one with itself, wherever they come within `margin`.
///
/// The test follows from their colliding geometries, and a pair that has none gives
/// `HEWN_ERR_UNSUPPORTED`. `respond` gets the contacts, with `a` as the first in each. It may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_scene_add_collision(
    collision: *mut HewnCollision,
    scene: *mut HewnScene,
    a: HewnObject,
    b: HewnObject,
    margin: f64,
    respond: HewnCallback,
    user: *mut c_void,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| call.add_to_scene(collision, scene, |scene, store| {
        let Collision { interaction, detect, respond } = scene.add_collision(
            store,
            [a, b].map(ObjectId),
            margin,
            Callback::new(respond, user),
        )?;
        Ok(HewnCollision { interaction: interaction.0, detect: detect.0, respond: respond.0 })
    }))
}

/// Adds an interaction that has no steps until `hewn_scene_add_step` gives it some. It is removed
/// with either object.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_scene_add_interaction(
    interaction: *mut HewnInteraction,
    scene: *mut HewnScene,
    a: HewnObject,
    b: HewnObject,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| call.add_to_scene(interaction, scene, |scene, _| {
        Ok(scene.add_interaction([a, b].map(ObjectId))?.0)
    }))
}

/// Removes an interaction with its steps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_scene_remove_interaction(
    scene: *mut HewnScene,
    interaction: HewnInteraction,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        call.change_scene(scene, |scene, _| scene.remove_interaction(InteractionId(interaction)))
    })
}

/// Points `contacts` at what a collision last detected. They hold until it detects again or is
/// removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_interaction_contacts(
    contacts: *mut *const HewnContact,
    count: *mut usize,
    scene: *const HewnScene,
    interaction: HewnInteraction,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (contacts, count) = (call.slot("contacts", contacts)?, call.slot("count", count)?);
        let found = call.scene(scene)?.contacts(InteractionId(interaction))?;
        contacts.write(found.as_ptr().cast());
        count.write(found.len());
        Ok(())
    })
}
