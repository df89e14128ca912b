//! Steps, their edges and their order.

use super::frame::Callback;
use crate::call::call;
use crate::{HewnBuffer, HewnCallback, HewnError, HewnScene, HewnStatus, HewnStep};
use core::ffi::{c_char, c_void};
use hewn_kernel::scene::{InteractionId, ObjectId, Owner, StepId};

/// Inserts a step that follows `after` and precedes `before`. Either may be 0.
///
/// `owner` is the object or interaction that the step is removed with, or 0. `callback` may be
/// null. A cycle is refused as in `hewn_scene_connect`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_scene_add_step(
    step: *mut HewnStep,
    scene: *mut HewnScene,
    owner: u64,
    name: *const c_char,
    callback: HewnCallback,
    user: *mut c_void,
    after: HewnStep,
    before: HewnStep,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (name, callback) = (call.name(name)?, Callback::new(callback, user));
        let [after, before] = [after, before].map(|step| (step != 0).then_some(StepId(step)));
        call.add_to_scene(step, scene, |scene, _| {
            let owner = match owner {
                0 => Owner::Scene,
                _ if scene.name(ObjectId(owner)).is_ok() => Owner::Object(ObjectId(owner)),
                _ => Owner::Interaction(InteractionId(owner)),
            };
            Ok(scene.add_step(owner, name, callback, after.as_slice(), before.as_slice())?.0)
        })
    })
}

/// Removes a step that the host has added. What came before it stays ahead of what came after it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_scene_remove_step(
    scene: *mut HewnScene,
    step: HewnStep,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| call.change_scene(scene, |scene, _| scene.remove_step(StepId(step))))
}

/// Sets the callback of any step, or clears it if `callback` is null. It runs after Hewn's own work
/// in that step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_step_set_callback(
    scene: *mut HewnScene,
    step: HewnStep,
    callback: HewnCallback,
    user: *mut c_void,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| call.change_scene(scene, |scene, _| {
        scene.set_callback(StepId(step), Callback::new(callback, user))
    }))
}

/// Makes `later` wait for `earlier`.
///
/// An edge that would close a cycle gives `HEWN_ERR_CYCLE`, and `hewn_scene_cycle` names its steps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_scene_connect(
    scene: *mut HewnScene,
    earlier: HewnStep,
    later: HewnStep,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        call.change_scene(scene, |scene, _| scene.connect(StepId(earlier), StepId(later)))
    })
}

/// Removes the edge from `earlier` to `later`, if there is one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_scene_disconnect(
    scene: *mut HewnScene,
    earlier: HewnStep,
    later: HewnStep,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        call.change_scene(scene, |scene, _| scene.disconnect(StepId(earlier), StepId(later)))
    })
}

/// Lists each `HewnStep` in the order in which a frame runs them: from old to new, but with each
/// one's dependencies pulled ahead of it. It counts as a change, since the order is kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_scene_order(
    steps: *mut HewnBuffer,
    scene: *mut HewnScene,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let output = call.buffer("steps", steps)?;
        call.change_scene(scene, |scene, _| {
            let order = scene.order()?;
            output.reserve(order.len())?.write(order.iter().map(|step| step.0));
            Ok(())
        })
    })
}

/// Lists each `HewnStep` that `step` waits for directly, from old to new.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_step_dependencies(
    steps: *mut HewnBuffer,
    scene: *const HewnScene,
    step: HewnStep,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let earlier = call.scene(scene)?.dependencies(StepId(step))?;
        call.buffer("steps", steps)?
            .reserve(earlier.len())?
            .write(earlier.iter().map(|step| step.0));
        Ok(())
    })
}
