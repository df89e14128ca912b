//! Running frames. The scene yields each callback, which is called once no borrow of it is left.

use super::whole::{Inner, handle_of};
use crate::call::{Call, call};
use crate::{HewnContact, HewnError, HewnObject, HewnScene, HewnStatus, HewnStep};
use core::ffi::c_void;
use core::ptr::{null, null_mut};
use hewn_kernel::scene::{self, Event, ObjectId, Owner, Runner, StepId, Task};
use hewn_kernel::{Error, ErrorKind, Result};

/// The kind of event that every listener gets just before the steps of a frame.
pub const HEWN_EVENT_BEFORE_ADVANCE: u32 = 0xFFFF_FFFE;
/// The kind of event that every listener gets at the very end of a frame.
pub const HEWN_EVENT_AFTER_ADVANCE: u32 = 0xFFFF_FFFF;

const _: () = assert!(
    HEWN_EVENT_BEFORE_ADVANCE == scene::BEFORE_ADVANCE
        && HEWN_EVENT_AFTER_ADVANCE == scene::AFTER_ADVANCE
);

/// A message to an object.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnEvent {
    /// What it means. The host may use any number below `HEWN_EVENT_BEFORE_ADVANCE`.
    pub kind: u32,
    /// 0.
    pub reserved: u32,
    /// The sender, or 0.
    pub from: HewnObject,
    /// The receiver, or 0 for every object that listens.
    pub to: HewnObject,
    /// Any whole number, such as an element or a handle.
    pub value: u64,
    /// Any numbers, such as a point and a force.
    pub data: [f64; 4],
}

/// What a callback is called for. Its pointers hold until the callback returns.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnTask {
    /// The frame's length of time.
    pub dt: f64,
    /// The step, or 0 for an event.
    pub step: HewnStep,
    /// The object or interaction that owns the step, or the object that gets the event, or 0.
    pub owner: u64,
    /// The scene.
    pub scene: *mut HewnScene,
    /// The event, or null for a step.
    pub event: *const HewnEvent,
    /// In a step that a collision owns, what it last detected.
    pub contacts: *const HewnContact,
    /// The number of `contacts`.
    pub contact_count: usize,
}

/// A step or a listener of the host's. It returns 0, or anything else to stop the frame.
///
/// It may call Hewn. It must not throw or jump: in C++, wrap it in a `hewn::Callback`.
pub type HewnCallback =
    Option<unsafe extern "C" fn(user: *mut c_void, task: *const HewnTask) -> i32>;

/// The host's function and the pointer that goes with it.
#[derive(Clone, Copy)]
pub(super) struct Callback {
    function: unsafe extern "C" fn(*mut c_void, *const HewnTask) -> i32,
    user: *mut c_void,
}

impl Callback {
    pub fn new(function: HewnCallback, user: *mut c_void) -> Option<Self> {
        function.map(|function| Self { function, user })
    }
}

#[inline]
fn describe(task: &Task<Callback>, scene: &Inner, handle: *mut HewnScene) -> HewnTask {
    let contacts = match task.owner {
        Owner::Interaction(interaction) => scene.contacts(interaction).unwrap_or_default(),
        _ => &[],
    };
    HewnTask {
        dt: task.dt,
        step: task.step.0,
        owner: handle_of(task.owner),
        scene: handle,
        event: null(),
        contacts: if contacts.is_empty() { null() } else { contacts.as_ptr().cast() },
        contact_count: contacts.len(),
    }
}

impl Call<'_> {
    fn begin(&mut self, scene: *mut HewnScene, dt: f64, runner: Runner) -> Result<()> {
        self.change_scene(scene, |scene, _| scene.begin(dt, runner))?;
        self.scene_header(scene)?.status.set(0);
        self.run_tasks(scene)
    }

    /// Calls the host for each task, until the frame ends or waits.
    fn run_tasks(&mut self, handle: *mut HewnScene) -> Result<()> {
        // Filled in place: handing them back through the results would cost more than the step.
        let (mut shown, mut event) = (HewnTask::default(), HewnEvent::default());
        loop {
            let next = self.briefly(|call| {
                call.change_scene(handle, |scene, store| {
                    let Some(task) = scene.next_task(store)? else { return Ok(None) };
                    shown = describe(&task, scene, handle);
                    if let Some(Event { kind, from, to, value, data }) = task.event {
                        event =
                            HewnEvent { kind, reserved: 0, from: from.0, to: to.0, value, data };
                        shown.event = &raw const event;
                    }
                    Ok(Some(task.callback))
                })
            });
            let Some(Callback { function, user }) = next? else { return Ok(()) };
            // SAFETY: the host vouches for its function and its pointer.
            let status = unsafe { function(user, &shown) };
            if status != 0 {
                self.scene_header(handle)?.status.set(status);
                let failed = Error::new(ErrorKind::CallbackFailed, "a callback stopped the frame");
                return self.change_scene(handle, |scene, _| Err(scene.fail(failed)));
            }
        }
    }
}

/// Runs a frame: the queued events and `HEWN_EVENT_BEFORE_ADVANCE`, the steps in order, the events
/// posted since, and `HEWN_EVENT_AFTER_ADVANCE`.
///
/// A failure stops the frame, and what has run is not undone. A callback's gives
/// `HEWN_ERR_CALLBACK_FAILED`; `hewn_scene_info` then has its status and its step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_scene_advance(
    scene: *mut HewnScene,
    dt: f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| call.begin(scene, dt, Runner::Scene))
}

/// Starts a frame whose steps the host runs itself, and delivers the events that open it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_scene_begin(
    scene: *mut HewnScene,
    dt: f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| call.begin(scene, dt, Runner::Host))
}

/// After `hewn_scene_begin`, does Hewn's own work in a step whose dependencies are done.
///
/// Unless `callback` is then null, the host completes the step with `callback(user, task)`, on any
/// thread. Calls that reach the scene or its store must still take turns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_step_start(
    callback: *mut HewnCallback,
    user: *mut *mut c_void,
    task: *mut HewnTask,
    scene: *mut HewnScene,
    step: HewnStep,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (callback, user) = (call.slot("callback", callback)?, call.slot("user", user)?);
        let (task, handle) = (call.slot("task", task)?, scene);
        call.change_scene(handle, |scene, store| {
            let started = scene.start_step(store, StepId(step))?;
            callback.write(started.map(|started| started.callback.function));
            user.write(started.map_or(null_mut(), |started| started.callback.user));
            task.write(started.map(|it| describe(&it, scene, handle)).unwrap_or_default());
            Ok(())
        })
    })
}

/// Ends the frame of `hewn_scene_begin`, and delivers the events that close it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_scene_end(
    scene: *mut HewnScene,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        call.change_scene(scene, |scene, _| scene.end())?;
        call.run_tasks(scene)
    })
}

/// Queues an event, during a frame or between two. One whose receiver does not listen is dropped.
///
/// A full queue refuses it with `HEWN_ERR_BUFFER_TOO_SMALL`, and `hewn_scene_info` counts that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_scene_post(
    scene: *mut HewnScene,
    event: *const HewnEvent,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let HewnEvent { kind, from, to, value, data, .. } = call.value("event", event)?;
        let event = Event { kind, from: ObjectId(from), to: ObjectId(to), value, data };
        call.change_scene(scene, |scene, _| scene.post(event))
    })
}
