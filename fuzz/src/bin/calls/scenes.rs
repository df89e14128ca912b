//! Calls on the scene.

use crate::host::{Handle, Host, Outcome, Reach};
use hewn::*;
use std::ffi::c_void;

impl Host<'_> {
    pub fn scene_call(&self) -> Outcome<Reach> {
        let scene = self.scene.get();
        if scene.is_null() {
            let capacity = HewnSceneCapacity { objects: 3, interactions: 3, steps: 3, events: 2 };
            self.scene.set(attempt!(hewn_scene_create(_, self.store, &capacity))?);
            return Ok(Reach::Nothing);
        }
        match self.below(8) {
            0..3 => self.add(scene),
            3 | 4 => self.edit(scene).map(|()| Reach::Nothing),
            5 => {
                let object = self.handle(Handle::Object);
                attempt!(hewn_object_set_pose(scene, object, &self.transform()?))
                    .map(|()| Reach::Anything)
            }
            _ => self.run(scene).map(|()| Reach::Anything),
        }
    }

    fn callback(&self) -> HewnCallback {
        (self.below(2) == 1).then_some(callback)
    }

    fn add(&self, scene: *mut HewnScene) -> Outcome<Reach> {
        let name = [c"a", c"b", c"c", c"d"][self.below(4)].as_ptr();
        let [a, b] = [(); 2].map(|()| self.handle(Handle::Object));
        Ok(match self.below(6) {
            0 => self.keep(
                Handle::Object,
                attempt!(hewn_scene_add_object(_, scene, name, self.callback(), self.user()))?,
            ),
            1 => {
                let made: HewnCollision = attempt!(hewn_scene_add_collision(
                    _,
                    scene,
                    a,
                    b,
                    self.number(),
                    self.callback(),
                    self.user()
                ))?;
                self.keep(Handle::Step, made.detect);
                self.keep(Handle::Step, made.respond);
                self.keep(Handle::Interaction, made.interaction)
            }
            2 => match self.below(3) {
                0 => self.keep(
                    Handle::Interaction,
                    attempt!(hewn_scene_add_interaction(_, scene, a, b))?,
                ),
                1 => self
                    .keep(Handle::Step, attempt!(hewn_object_step(_, scene, a, self.constant(5)))?),
                _ => {
                    let owner = [0, a, self.handle(Handle::Interaction)][self.below(3)];
                    let [after, before] = [(); 2].map(|()| self.handle(Handle::Step));
                    let step = attempt!(hewn_scene_add_step(
                        _,
                        scene,
                        owner,
                        name,
                        self.callback(),
                        self.user(),
                        after,
                        before
                    ));
                    self.keep(Handle::Step, step?)
                }
            },
            _ => {
                let geometry = HewnGeometry {
                    handle: self.handle(Handle::Complex),
                    uses: self.constant(7) ^ HEWN_USE_COLLIDING,
                    is_rigid: self.constant(1),
                    map: self.constant(4),
                    source: self.constant(2),
                    ..Default::default()
                };
                attempt!(hewn_object_add_geometry(scene, a, &geometry))?;
                Reach::Complex(geometry.handle)
            }
        })
    }

    fn edit(&self, scene: *mut HewnScene) -> Outcome {
        let object = self.handle(Handle::Object);
        let [step, later] = [(); 2].map(|()| self.handle(Handle::Step));
        match self.below(10) {
            0 => attempt!(hewn_scene_remove_object(scene, object)),
            1 => attempt!(hewn_scene_remove_step(scene, step)),
            2 => attempt!(hewn_scene_remove_interaction(scene, self.handle(Handle::Interaction))),
            3 => attempt!(hewn_scene_connect(scene, step, later)),
            4 => attempt!(hewn_scene_disconnect(scene, step, later)),
            5 => attempt!(hewn_object_listen(scene, object, self.callback(), self.user())),
            6 => attempt!(hewn_step_set_callback(scene, step, self.callback(), self.user())),
            7 => attempt!(hewn_scene_post(scene, &HewnEvent { to: object, ..Default::default() })),
            8 => attempt!(hewn_scene_destroy(scene)).map(|()| self.scene.set(std::ptr::null_mut())),
            _ => {
                let order = steps(|out| attempt!(hewn_scene_order(out, scene)))?;
                for (place, &step) in order.iter().enumerate() {
                    let earlier = steps(|out| attempt!(hewn_step_dependencies(out, scene, step)))?;
                    assert!(earlier.iter().all(|it| order[..place].contains(it)), "out of order");
                }
                Ok(())
            }
        }
    }

    fn run(&self, scene: *mut HewnScene) -> Outcome {
        self.interludes.update(|count| count + 1);
        match self.below(6) {
            0 => attempt!(hewn_scene_begin(scene, 1.0)),
            1 => attempt!(hewn_scene_end(scene)),
            2 => {
                let (mut user, mut task) = Default::default();
                attempt!(hewn_step_start(
                    &mut None,
                    &mut user,
                    &mut task,
                    scene,
                    self.handle(Handle::Step)
                ))
            }
            _ => attempt!(hewn_scene_advance(scene, 1.0)),
        }
    }
}

fn steps(list: impl FnOnce(&mut HewnBuffer) -> Outcome) -> Outcome<Vec<HewnStep>> {
    let mut steps = [0; 64];
    let mut out = HewnBuffer { data: steps.as_mut_ptr().cast(), capacity: steps.len(), count: 0 };
    list(&mut out).map(|()| steps[..out.count].to_vec())
}

/// Whatever a callback does, its scene outlives it and its contacts hold.
unsafe extern "C" fn callback(user: *mut c_void, task: *const HewnTask) -> i32 {
    let (host, task) = unsafe { (&*user.cast::<Host>(), &*task) };
    let depths = || -> Vec<_> {
        let depth = |index| unsafe { (*task.contacts.add(index)).depth };
        (0..task.contact_count).map(depth).collect()
    };
    let (before, status) = (depths(), host.interlude());
    assert_eq!(host.scene.get(), task.scene, "the scene was destroyed under its own callback");
    assert_eq!(depths(), before, "the contacts have changed, or are NaN");
    status
}
