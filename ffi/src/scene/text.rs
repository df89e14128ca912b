//! Names, cycles and the graph as text.

use crate::call::status::Truncating;
use crate::call::{Call, call};
use crate::{HewnBuffer, HewnError, HewnObject, HewnScene, HewnStatus, HewnStep};
use core::fmt::Display;
use hewn_kernel::Result;
use hewn_kernel::scene::{ObjectId, StepId};

impl Call<'_> {
    fn text(&mut self, buffer: *mut HewnBuffer, text: impl Display) -> Result<()> {
        let size = Truncating::print(&mut [], &text) + 1;
        Truncating::print(self.buffer("text", buffer)?.reserve(size)?.into_view(), &text);
        Ok(())
    }
}

/// An object's name. Like all of a scene's text, it is UTF-8 in a list of `char`, whose count
/// includes a terminator.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_object_name(
    text: *mut HewnBuffer,
    scene: *const HewnScene,
    object: HewnObject,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let name = call.scene(scene)?.name(ObjectId(object))?;
        call.text(text, name)
    })
}

/// A step's name after its owner's, as in "cloth.solve" or "cloth+floor.detect". It fits in 192 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_step_label(
    text: *mut HewnBuffer,
    scene: *const HewnScene,
    step: HewnStep,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let label = call.scene(scene)?.label(StepId(step))?;
        call.text(text, label)
    })
}

/// The last cycle that was refused, as in "a.solve -> a.finish -> a.solve". It leaves out the steps
/// that the refused call would have added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_scene_cycle(
    text: *mut HewnBuffer,
    scene: *const HewnScene,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let cycle = call.scene(scene)?.cycle();
        call.text(text, cycle)
    })
}

/// The graph of steps in Graphviz's DOT language.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_scene_dot(
    text: *mut HewnBuffer,
    scene: *const HewnScene,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let dot = call.scene(scene)?.dot();
        call.text(text, dot)
    })
}
