use crate::harness::{Trial, message};
use hewn::*;
use hewn_kernel::ErrorKind;
use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_void};
use std::ptr::{null, null_mut};

const CAPACITY: HewnSceneCapacity =
    HewnSceneCapacity { objects: 3, interactions: 2, steps: 2, events: 1 };
const TRIANGLE: [[f32; 3]; 3] = [[0., -1., 0.], [1., 1., 0.], [0., 1., 1.]];
const BUSY: HewnStatus = ErrorKind::Busy as HewnStatus;
const FAILED: HewnStatus = ErrorKind::CallbackFailed as HewnStatus;
const INVALID: HewnStatus = ErrorKind::InvalidArgument as HewnStatus;

macro_rules! ok {
    ($function:ident($($argument:expr),*)) => {{
        let mut error = HewnError::default();
        assert_eq!(unsafe { $function($($argument,)* &mut error) }, HEWN_OK, "{}", message(&error));
    }};
}

/// A triangle that dips into a floor, a step of the host's, and a complex that no object has.
#[derive(Clone, Copy, Default)]
struct World {
    store: *mut HewnStore,
    scene: *mut HewnScene,
    cloth: HewnObject,
    floor: HewnObject,
    update: HewnStep,
    extra: HewnStep,
    collision: HewnCollision,
    sheet: HewnComplex,
    spare: HewnComplex,
}

thread_local!(static BLOCK: RefCell<Vec<u8>> = RefCell::new(vec![0; 1 << 16]));

/// A new world, in place of this thread's last one.
fn world(t: &Trial) -> World {
    t.prepare(|| {
        let (mut w, mut plane, own) = (World::default(), 0, Trial::default());
        let block = BLOCK.with_borrow_mut(|block| block.as_mut_ptr().cast());
        ok!(hewn_store_create(&mut w.store, block, 1 << 16, 3));
        ok!(hewn_complex_create(&mut w.sheet, w.store, 2, own.coords(&TRIANGLE), null()));
        ok!(hewn_complex_copy(&mut w.spare, w.store, w.sheet));
        ok!(hewn_complex_create_implicit(&mut plane, w.store, HEWN_SHAPE_HALF_PLANE));
        ok!(hewn_scene_create(&mut w.scene, w.store, &CAPACITY));
        for (object, name, handle) in
            [(&mut w.cloth, c"cloth", w.sheet), (&mut w.floor, c"floor", plane)]
        {
            ok!(hewn_scene_add_object(object, w.scene, name.as_ptr(), None, null_mut()));
            let geometry = HewnGeometry { handle, uses: HEWN_USE_COLLIDING, ..Default::default() };
            ok!(hewn_object_add_geometry(w.scene, *object, &geometry));
        }
        ok!(hewn_object_step(&mut w.update, w.scene, w.cloth, HEWN_STAGE_UPDATE));
        ok!(hewn_scene_add_collision(
            &mut w.collision,
            w.scene,
            w.cloth,
            w.floor,
            0.0,
            None,
            null_mut()
        ));
        let name = c"extra".as_ptr();
        ok!(hewn_scene_add_step(&mut w.extra, w.scene, 0, name, None, null_mut(), 0, w.update));
        w
    })
}

/// A new scene, after `prepare` has been done to it.
fn scene_after(t: &Trial, prepare: impl FnOnce(World)) -> *mut HewnScene {
    let w = world(t);
    t.prepare(|| prepare(w));
    w.scene
}

fn scene(t: &Trial) -> *mut HewnScene {
    world(t).scene
}

/// The handles, which are the same in every world.
fn handles() -> World {
    world(&Trial::default())
}

fn name(t: &Trial, text: &CStr) -> *const std::ffi::c_char {
    t.unchecked().slice(text.to_bytes_with_nul()).cast()
}

fn text(bytes: Vec<u8>) -> String {
    CStr::from_bytes_with_nul(&bytes).unwrap().to_str().unwrap().to_owned()
}

fn info(scene: *mut HewnScene) -> HewnSceneInfo {
    let mut info = HewnSceneInfo::default();
    ok!(hewn_scene_info(&mut info, scene));
    info
}

/// Stands for a closure, which is its `user`.
unsafe extern "C" fn trampoline<F: Fn(&HewnTask) -> i32>(
    user: *mut c_void,
    task: *const HewnTask,
) -> i32 {
    unsafe { (*user.cast::<F>())(&*task) }
}

fn callback<F: Fn(&HewnTask) -> i32>(body: &F) -> (HewnCallback, *mut c_void) {
    (Some(trampoline::<F>), std::ptr::from_ref(body).cast_mut().cast())
}

#[test]
fn making_and_destroying() {
    let bytes = sweep!(t => hewn_scene_size(t.out(), t.value(&CAPACITY), 1, 1, t.error()))
        .value::<usize>(0);
    let w = handles();
    let available = || {
        let mut bytes = 0;
        ok!(hewn_store_available(&mut bytes, w.store));
        bytes
    };
    let (before, mut second) = (available(), null_mut());
    ok!(hewn_scene_create(&mut second, w.store, &CAPACITY));
    assert!((1..bytes).contains(&(before - available())));
    ok!(hewn_scene_destroy(second));
    assert_eq!(available(), before);
    for wrong in [null_mut(), w.scene.wrapping_byte_add(1), second] {
        assert_eq!(unsafe { hewn_scene_advance(wrong, 0.0, null_mut()) }, INVALID);
        assert_eq!(unsafe { hewn_scene_info(&mut Default::default(), wrong, null_mut()) }, INVALID);
        assert_eq!(unsafe { hewn_scene_destroy(wrong, null_mut()) }, INVALID);
    }
    sweep!(t => hewn_scene_create(t.out(), world(t).store, t.value(&CAPACITY), t.error()));
    sweep!(t => hewn_scene_destroy(scene(t), t.error()));
    let fresh = sweep!(t => hewn_scene_info(t.out(), scene(t), t.error()));
    assert_eq!(fresh.value::<HewnSceneInfo>(0), HewnSceneInfo::default());
}

#[test]
fn objects() {
    let w = handles();
    let added = sweep!(t => hewn_scene_add_object(t.nullable().out(), scene(t), name(t, c"ball"), None, null_mut(), t.error()));
    assert!(added.value::<HewnObject>(0) > w.floor);
    let found =
        sweep!(t => hewn_scene_find_object(t.out(), scene(t), name(t, c"floor"), t.error()));
    assert_eq!(found.value::<HewnObject>(0), w.floor);
    let all = sweep!(t => hewn_scene_objects(t.buffer::<u64>(2), scene(t), t.error()));
    assert_eq!(all.list::<HewnObject>(0), [w.cloth, w.floor]);
    let named = sweep!(t => hewn_object_name(t.buffer::<u8>(6), scene(t), w.cloth, t.error()));
    assert_eq!(text(named.list(0)), "cloth");
    let step =
        sweep!(t => hewn_object_step(t.out(), scene(t), w.cloth, HEWN_STAGE_UPDATE, t.error()));
    assert_eq!(step.value::<HewnStep>(0), w.update);
    sweep!(t => hewn_object_listen(scene(t), w.cloth, None, null_mut(), t.error()));
    sweep!(t => hewn_scene_remove_object(scene(t), w.cloth, t.error()));
    let stale =
        unsafe { hewn_scene_remove_interaction(w.scene, w.collision.interaction, null_mut()) };
    assert_eq!(stale, ErrorKind::StaleHandle as HewnStatus);
}

#[test]
fn geometries() {
    let w = handles();
    let visual = HewnGeometry {
        handle: w.spare,
        uses: HEWN_USE_VISUAL,
        map: HEWN_MAP_VERTICES,
        vertex_count: 3,
        ..Default::default()
    };
    let listed = |t: &Trial| t.value(&HewnGeometry { vertices: t.slice(&[2u32, 1, 0]), ..visual });
    sweep!(t => hewn_object_add_geometry(scene(t), w.cloth, listed(t), t.error()));
    for wrong in [HewnGeometry { uses: 8, ..visual }, HewnGeometry { map: 4, ..visual }, visual] {
        assert_eq!(
            unsafe { hewn_object_add_geometry(handles().scene, w.cloth, &wrong, null_mut()) },
            INVALID
        );
    }
    let nearest = HewnGeometry { vertex_count: 0, ..visual };
    let dressed =
        |t: &Trial| scene_after(t, |w| ok!(hewn_object_add_geometry(w.scene, w.cloth, &nearest)));
    for (uses, expected) in [(0, &[w.sheet, w.spare][..]), (HEWN_USE_VISUAL, &[w.spare])] {
        let found = sweep!(t => hewn_object_geometries(t.buffer::<u64>(2), dressed(t), w.cloth, uses, t.error()));
        assert_eq!(found.list::<HewnComplex>(0), expected);
    }
}

#[test]
fn steps() {
    let w = handles();
    let HewnCollision { interaction, detect, respond } = w.collision;
    let added = sweep!(t => hewn_scene_add_step(t.nullable().out(), scene(t), interaction, name(t, c"friction"), None, null_mut(), detect, respond, t.error()));
    assert!(added.value::<HewnStep>(0) > w.extra);
    let label = sweep!(t => hewn_step_label(t.buffer::<u8>(19), scene(t), detect, t.error()));
    assert_eq!(text(label.list(0)), "cloth+floor.detect");
    let order =
        sweep!(t => hewn_scene_order(t.buffer::<u64>(13), scene(t), t.error())).list::<HewnStep>(0);
    assert_eq!([order[0], order[1], order[5], order[8]], [w.extra, w.update, detect, respond]);
    let earlier =
        sweep!(t => hewn_step_dependencies(t.buffer::<u64>(1), scene(t), w.update, t.error()));
    assert_eq!(earlier.list::<HewnStep>(0), [w.extra]);
    let dot = sweep!(t => hewn_scene_dot(t.buffer::<u8>(800), scene(t), t.error()));
    assert_eq!(text(dot.list(0)).matches("->").count(), 17);

    let refuse = |w: World| {
        let status = unsafe { hewn_scene_connect(w.scene, w.update, w.extra, null_mut()) };
        assert_eq!(status, ErrorKind::Cycle as HewnStatus);
    };
    let cycle =
        sweep!(t => hewn_scene_cycle(t.buffer::<u8>(40), scene_after(t, refuse), t.error()));
    assert_eq!(text(cycle.list(0)), "extra -> cloth.update -> extra");
    sweep!(t => hewn_scene_disconnect(scene(t), w.extra, w.update, t.error()));
    ok!(hewn_scene_connect(w.scene, w.update, w.extra));
    sweep!(t => hewn_scene_connect(scene(t), w.extra, detect, t.error()));
    sweep!(t => hewn_step_set_callback(scene(t), detect, None, null_mut(), t.error()));
    sweep!(t => hewn_scene_remove_step(scene(t), w.extra, t.error()));
}

#[test]
fn interactions() {
    let w = handles();
    let interaction = w.collision.interaction;
    sweep!(t => hewn_scene_add_interaction(t.nullable().out(), scene(t), w.cloth, w.floor, t.error()));
    sweep!(t => hewn_scene_add_collision(t.nullable().out(), scene(t), w.cloth, w.cloth, 0.0, None, null_mut(), t.error()));
    sweep!(t => hewn_scene_remove_interaction(scene(t), interaction, t.error()));

    let mut lowered = HewnTransform::default();
    ok!(hewn_transform_translate(&mut lowered, 0.0, -0.5, 0.0));
    sweep!(t => hewn_object_set_pose(scene(t), w.cloth, t.value(&lowered), t.error()));
    let posed = |w: World| ok!(hewn_object_set_pose(w.scene, w.cloth, &lowered));
    sweep!(t => hewn_scene_advance(scene_after(t, posed), 0.5, t.error()));
    let found =
        sweep!(t => hewn_interaction_contacts(t.out(), t.out(), w.scene, interaction, t.error()));
    let contact = unsafe { *found.value::<*const HewnContact>(0) };
    assert_eq!((found.value(1), contact.depth, contact.normal), (1usize, 1.5, [0.0, 1.0, 0.0]));
    assert_eq!((contact.weights[0], contact.elements), (1.0, [0, HEWN_NONE]));
}

#[test]
fn a_host_runs_a_frame_itself() {
    let (w, depth) = (handles(), Cell::new(0.0));
    let respond = |task: &HewnTask| {
        depth.set(unsafe { (*task.contacts).depth } * task.dt * task.contact_count as f64);
        0
    };
    let (function, pointer) = callback(&respond);
    let detected = |w: World| {
        let (mut function_out, mut user, mut task) =
            (function, pointer, std::mem::MaybeUninit::uninit());
        ok!(hewn_step_set_callback(w.scene, w.collision.respond, function, pointer));
        ok!(hewn_scene_begin(w.scene, 0.5));
        ok!(hewn_step_start(
            &mut function_out,
            &mut user,
            task.as_mut_ptr(),
            w.scene,
            w.collision.detect
        ));
        assert!(function_out.is_none() && info(w.scene).is_running == 1);
    };
    sweep!(t => hewn_scene_begin(scene(t), 0.5, t.error()));
    sweep!(t => hewn_scene_end(scene_after(t, detected), t.error()));
    assert_eq!(info(w.scene).is_running, 0);
    let started = sweep!(t => hewn_step_start(t.out(), t.out(), t.out(), scene_after(t, detected), w.collision.respond, t.error()));
    unsafe { started.value::<HewnCallback>(0).unwrap()(started.value(1), &started.value(2)) };
    assert_eq!(depth.get(), 0.5);
}

#[test]
fn a_callback_may_call_back_in_but_not_change_the_scene() {
    let w = handles();
    let event =
        HewnEvent { kind: 7, from: w.floor, to: w.cloth, value: 9, data: [1.0; 4], reserved: 0 };
    sweep!(t => hewn_scene_post(scene(t), t.value(&event), t.error()));
    let (w, heard) = (handles(), RefCell::new(Vec::new()));
    let meddle = |task: &HewnTask| unsafe {
        let (scene, quiet) = (task.scene, null_mut());
        let statuses = [
            hewn_scene_advance(scene, 0.5, quiet),
            hewn_scene_destroy(scene, quiet),
            hewn_scene_remove_object(scene, w.cloth, quiet),
            hewn_scene_remove_interaction(scene, w.collision.interaction, quiet),
            hewn_scene_end(scene, quiet),
            hewn_complex_resize(w.store, w.spare, HEWN_VERTICES, 100, quiet),
        ];
        match task.event.as_ref() {
            Some(event) => heard.borrow_mut().push(*event),
            None => (0..2).for_each(|_| _ = hewn_scene_post(scene, &event, quiet)),
        }
        i32::from(statuses != [BUSY, BUSY, BUSY, BUSY, INVALID, HEWN_OK])
    };
    let (function, user) = callback(&meddle);
    ok!(hewn_step_set_callback(w.scene, w.collision.respond, function, user));
    ok!(hewn_object_listen(w.scene, w.cloth, function, user));
    ok!(hewn_scene_advance(w.scene, 0.5));
    let of_kind = |kind| HewnEvent { kind, ..Default::default() };
    let expected = [of_kind(HEWN_EVENT_BEFORE_ADVANCE), event, of_kind(HEWN_EVENT_AFTER_ADVANCE)];
    assert_eq!((&heard.borrow()[..], info(w.scene).overflows), (&expected[..], 1));
}

#[test]
fn a_failing_callback_gives_its_status_and_step() {
    let (w, mut error) = (handles(), HewnError::default());
    let (function, user) = callback(&|_| -42);
    ok!(hewn_step_set_callback(w.scene, w.update, function, user));
    assert_eq!(unsafe { hewn_scene_advance(w.scene, 0.5, &mut error) }, FAILED);
    assert_eq!(message(&error), "step 1: a callback stopped the frame");
    let stopped = HewnSceneInfo {
        failed_step: w.update,
        failed_owner: w.cloth,
        failed_status: -42,
        ..Default::default()
    };
    assert_eq!(info(w.scene), stopped);
    ok!(hewn_step_set_callback(w.scene, w.update, None, null_mut()));
    ok!(hewn_scene_advance(w.scene, 0.5));
    assert_eq!(info(w.scene), HewnSceneInfo::default());
}

#[test]
fn a_complex_destroyed_in_mid_frame_stops_it_at_the_step_that_needs_it() {
    let (w, mut error) = (handles(), HewnError::default());
    let destroy = |_: &HewnTask| unsafe { hewn_complex_destroy(w.store, w.sheet, null_mut()) };
    let (function, user) = callback(&destroy);
    ok!(hewn_step_set_callback(w.scene, w.update, function, user));
    unsafe { hewn_scene_advance(w.scene, 0.5, &mut error) };
    assert_eq!(message(&error), "complex: step 2: is null or has been destroyed");
}
