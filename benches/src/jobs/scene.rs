//! The cost of a step, and of a frame from 10 to 1,000 objects.

use crate::Bench;
use crate::abi::*;
use crate::inputs::Input;
use hewn::*;
use std::ffi::{CString, c_void};
use std::ptr::null_mut;

extern "C" fn nothing(_: *mut c_void, _: *const HewnTask) -> i32 {
    0
}

const NOTHING: HewnCallback = Some(nothing);

struct World {
    store: *mut HewnStore,
    scene: *mut HewnScene,
    _block: Block,
}

impl World {
    fn new(count: usize) -> Self {
        let capacity =
            HewnSceneCapacity { objects: count + 1, interactions: count, steps: count, events: 0 };
        let bytes = ask!(hewn_scene_size(&capacity, 0, count));
        let block = Block::new(hewn!(hewn_store_size(count + 1, 3 * count + 3, bytes)));
        let store = block.store(count + 1);
        Self { store, scene: ask!(hewn_scene_create(store, &capacity)), _block: block }
    }

    /// A chain of steps.
    fn steps(count: usize) -> Self {
        let (world, name) = (Self::new(count), c"step".as_ptr());
        (0..count).fold(0, |after, _| {
            ask!(hewn_scene_add_step(world.scene, 0, name, NOTHING, null_mut(), after, 0))
        });
        world
    }

    /// Balls that each touch one floor.
    fn balls(count: usize) -> Self {
        let (world, origin, up) = (Self::new(count), [0.0; 3], [0.0, 1.0, 0.0]);
        let floor = world.body(count, ask!(hewn_shape_half_plane(origin.as_ptr(), up.as_ptr())));
        for index in 0..count {
            let centre = [index as f64, 0.25, 0.0];
            let ball = world.body(index, ask!(hewn_shape_sphere(centre.as_ptr(), 0.5)));
            call!(hewn_scene_add_collision(
                null_mut(),
                world.scene,
                ball,
                floor,
                0.0,
                NOTHING,
                null_mut()
            ));
        }
        world
    }

    fn body(&self, number: usize, shape: HewnShape) -> HewnObject {
        let name = CString::new(number.to_string()).expect("digits hold no zero byte");
        let object = ask!(hewn_scene_add_object(self.scene, name.as_ptr(), NOTHING, null_mut()));
        let handle = ask!(hewn_complex_from_shape(self.store, &shape));
        let geometry = HewnGeometry { handle, uses: HEWN_USE_COLLIDING, ..Default::default() };
        call!(hewn_object_add_geometry(self.scene, object, &geometry));
        object
    }

    fn advance(&self) {
        call!(hewn_scene_advance(self.scene, 0.001));
    }
}

pub fn run(bench: &mut Bench) {
    let steps = Input::one("100 empty steps", World::steps(100));
    bench
        .race("A frame", &steps, "step", |_| 100)
        .hewn(|world, _| world.advance())
        .within(20.0)
        .run();
    let (few, many) =
        (Input::one("10 balls on a floor", World::balls(10)).with_paths(), World::balls(1000));
    bench
        .race("A frame", &few, "object", |_| 10)
        .hewn(|world, _| world.advance())
        .path_within(1.5, "1,000 balls", 100.0, |_, _| many.advance())
        .run();
}
