//! A scene in its store's pool, and the two ways in which a call may reach it.

use super::frame::Callback;
use crate::call::{Call, call};
use crate::{HewnError, HewnStatus, HewnStore};
use core::cell::{Cell, UnsafeCell};
use core::iter::repeat_n;
use core::mem::MaybeUninit;
use hewn_kernel::complex::Store;
use hewn_kernel::memory::{Buffer, place};
use hewn_kernel::scene::{self, Capacity, Owner};
use hewn_kernel::{Error, Result};

pub(super) type Inner = scene::Scene<'static, Callback>;

const LIVE: u32 = u32::from_be_bytes(*b"Scen");
const OVERHEAD: usize = size_of::<HewnScene>() + align_of::<HewnScene>();

/// Objects and the steps that advance them. It lies in a store, and to change it is to change that.
pub struct HewnScene {
    state: Cell<u32>,
    /// What the last callback to fail returned.
    pub(super) status: Cell<i32>,
    store: *mut HewnStore,
    scene: UnsafeCell<Inner>,
    /// Where this struct itself lies.
    _memory: Buffer<'static, MaybeUninit<u8>>,
}

/// A handle to an object of one scene. 0 is no object.
pub type HewnObject = u64;
/// A handle to an interaction of one scene. 0 is no interaction.
pub type HewnInteraction = u64;
/// A handle to a step of one scene. 0 is no step.
pub type HewnStep = u64;

/// How much a scene can hold at once: up to 2^18 of each.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HewnSceneCapacity {
    /// Objects.
    pub objects: usize,
    /// Collisions and interactions of the host's.
    pub interactions: usize,
    /// Steps besides those that come with an object or a collision.
    pub steps: usize,
    /// Events that have been posted and not yet delivered.
    pub events: usize,
}

/// How a scene has fared.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnSceneInfo {
    /// How many events a full queue has refused.
    pub overflows: u64,
    /// The step at which the last frame stopped, or 0 if it ended or a listener stopped it.
    pub failed_step: HewnStep,
    /// The object or interaction that owns that step, or the object of that listener, or 0.
    pub failed_owner: u64,
    /// What the callback returned, if one stopped the last frame, and otherwise 0.
    pub failed_status: i32,
    /// 1 in the middle of a frame.
    pub is_running: u32,
}

impl<'a> Call<'a> {
    #[inline]
    pub(super) fn scene_header(&mut self, scene: *const HewnScene) -> Result<&'a HewnScene> {
        // SAFETY: the host vouches for a pointer that is aligned and not null.
        let header = unsafe { &*self.slot("scene", scene).map(|_| scene)? };
        let unknown = Error::invalid("scene", "did not come from hewn_scene_create");
        (header.state.get() == LIVE).then_some(header).ok_or(unknown)
    }

    /// A scene to read.
    #[inline]
    pub(super) fn scene(&mut self, scene: *const HewnScene) -> Result<&'a Inner> {
        let header = self.scene_header(scene)?;
        // SAFETY: its store is not being changed, and so neither is the scene.
        self.store(header.store).map(|_| unsafe { &*header.scene.get() })
    }

    /// Changes a scene and its store. `change` must run no callback of the host's.
    #[inline(always)]
    pub(super) fn change_scene<T>(
        &mut self,
        scene: *mut HewnScene,
        change: impl FnOnce(&mut Inner, &mut Store<'static>) -> Result<T>,
    ) -> Result<T> {
        let header = self.scene_header(scene)?;
        self.change_store(header.store, |_, store| {
            // SAFETY: a store that is being changed turns away every other call on its scenes.
            change(unsafe { &mut *header.scene.get() }, store)
        })
    }

    /// Changes a scene, and gives the host what that has added, unless `result` is null.
    #[inline]
    pub(super) fn add_to_scene<T>(
        &mut self,
        result: *mut T,
        scene: *mut HewnScene,
        add: impl FnOnce(&mut Inner, &mut Store<'static>) -> Result<T>,
    ) -> Result<()> {
        let result = self.optional("result", result, Self::slot)?;
        let added = self.change_scene(scene, add)?;
        if let Some(result) = result {
            result.write(added);
        }
        Ok(())
    }

    fn capacity(&mut self, capacity: *const HewnSceneCapacity) -> Result<Capacity> {
        let HewnSceneCapacity { objects, interactions, steps, events } =
            self.value("capacity", capacity)?;
        Ok(Capacity { objects, interactions, steps, events })
    }
}

/// The handle of an object or interaction, or 0.
#[inline]
pub(super) fn handle_of(owner: Owner) -> u64 {
    match owner {
        Owner::Scene => 0,
        Owner::Object(object) => object.0,
        Owner::Interaction(interaction) => interaction.0,
    }
}

/// An estimate of the bytes that a full scene takes from its store, for `hewn_store_size`.
///
/// `elements` counts colliding simplices and mapped vertices, and `contacts` the most contacts that
/// all collisions have at once. The complexes themselves come on top.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_scene_size(
    bytes: *mut usize,
    capacity: *const HewnSceneCapacity,
    elements: usize,
    contacts: usize,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let size = Inner::size(&call.capacity(capacity)?, elements, contacts)?;
        call.answer(bytes, size.saturating_add(Buffer::<u8>::cost(OVERHEAD)))
    })
}

/// Makes an empty scene in `store`, whose complexes will be its geometry.
///
/// While a frame runs, calls that add, remove or connect things or set callbacks are refused with
/// `HEWN_ERR_BUSY`. Each call that adds something takes null for its handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_scene_create(
    scene: *mut *mut HewnScene,
    store: *mut HewnStore,
    capacity: *const HewnSceneCapacity,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (result, capacity) = (call.slot("scene", scene)?, call.capacity(capacity)?);
        let made = call.change_store(store, |_, held| {
            let scene = UnsafeCell::new(Inner::new(held.pool(), &capacity)?);
            let mut memory =
                Buffer::collect(held.pool(), repeat_n(MaybeUninit::uninit(), OVERHEAD))?;
            // SAFETY: the bytes stay where they are, untouched by their buffer, until it is dropped.
            let block = unsafe { &mut *core::ptr::from_mut(memory.make_mut()?) };
            let (state, status) = (Cell::new(LIVE), Cell::new(0));
            Ok(place(block, || HewnScene { state, status, store, scene, _memory: memory })?.0)
        })?;
        result.write(made);
        Ok(())
    })
}

/// Gives a scene's memory back to its store, where its complexes stay. A host that is done with the
/// whole store need not call it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_scene_destroy(
    scene: *mut HewnScene,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        call.scene(scene)?.check_idle()?;
        let header = call.scene_header(scene)?;
        call.change_store(header.store, |_, _| {
            // SAFETY: no frame runs, so nothing else refers to it, and its state keeps later calls off.
            unsafe {
                (*scene).state.set(!LIVE);
                drop(scene.read());
            }
            Ok(())
        })
    })
}

/// Says how a scene has fared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_scene_info(
    info: *mut HewnSceneInfo,
    scene: *const HewnScene,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (status, scene) = (call.scene_header(scene)?.status.get(), call.scene(scene)?);
        let failure = scene.failure();
        let description = HewnSceneInfo {
            overflows: scene.overflows(),
            failed_step: failure.map_or(0, |(step, _)| step.0),
            failed_owner: failure.map_or(0, |(_, owner)| handle_of(owner)),
            failed_status: status,
            is_running: scene.check_idle().is_err().into(),
        };
        call.answer(info, description)
    })
}
