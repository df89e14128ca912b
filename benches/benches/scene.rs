//! The cost of a step beside a bare call, and of a frame from 10 to 1,000 objects.

use criterion::{Criterion, Throughput};
use hewn::*;
use hewn_benches::{c_call, quick};
use hewn_kernel::math::{Normal, Point, Vector};
use hewn_kernel::shape::Shape;
use hewn_testkit::block;
use std::ffi::{CString, c_void};
use std::hint::black_box;
use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};

extern "C" fn nothing(_: *mut c_void, _: *const HewnTask) -> i32 {
    0
}

const NOTHING: HewnCallback = Some(nothing);

struct World {
    store: *mut HewnStore,
    scene: *mut HewnScene,
    _block: Box<[MaybeUninit<u8>]>,
}

impl World {
    fn new(count: usize) -> Self {
        let capacity =
            HewnSceneCapacity { objects: count + 1, interactions: count, steps: count, events: 0 };
        let (mut bytes, mut store, mut scene) = (0, null_mut(), null_mut());
        c_call!(hewn_scene_size(&mut bytes, &capacity, 0, count));
        let mut block = block(hewn_store_size(count + 1, 3 * count + 3, bytes));
        c_call!(hewn_store_create(&mut store, block.as_mut_ptr().cast(), block.len(), count + 1));
        c_call!(hewn_scene_create(&mut scene, store, &capacity));
        Self { store, scene, _block: block }
    }

    /// A chain of steps.
    fn steps(count: usize) -> Self {
        let (world, mut step, name) = (Self::new(count), 0, c"step".as_ptr());
        for _ in 0..count {
            let after = step;
            c_call!(hewn_scene_add_step(
                &mut step,
                world.scene,
                0,
                name,
                NOTHING,
                null_mut(),
                after,
                0
            ));
        }
        world
    }

    /// Objects without geometry, with a callback in each of their five steps.
    fn objects(count: usize) -> Self {
        let (world, mut step) = (Self::new(count), 0);
        for object in (0..count).map(|index| world.object(index)) {
            for stage in HEWN_STAGE_UPDATE..=HEWN_STAGE_FOLLOW {
                c_call!(hewn_object_step(&mut step, world.scene, object, stage));
                c_call!(hewn_step_set_callback(world.scene, step, NOTHING, null_mut()));
            }
        }
        world
    }

    /// Balls that each touch one floor.
    fn balls(count: usize) -> Self {
        let world = Self::new(count);
        let floor =
            world.body(count, Shape::half_plane(Point::ORIGIN, Normal(Vector::Y.0)).unwrap());
        for index in 0..count {
            let centre = Point::new(index as f64, 0.25, 0.0);
            let ball = world.body(index, Shape::sphere(centre, 0.5).unwrap());
            c_call!(hewn_scene_add_collision(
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

    fn object(&self, number: usize) -> HewnObject {
        let (name, mut object) = (CString::new(number.to_string()).unwrap(), 0);
        c_call!(hewn_scene_add_object(&mut object, self.scene, name.as_ptr(), NOTHING, null_mut()));
        object
    }

    fn body(&self, number: usize, shape: Shape) -> HewnObject {
        let object = self.object(number);
        let mut geometry = HewnGeometry { uses: HEWN_USE_COLLIDING, ..Default::default() };
        c_call!(hewn_complex_from_shape(&mut geometry.handle, self.store, &shape.into()));
        c_call!(hewn_object_add_geometry(self.scene, object, &geometry));
        object
    }

    fn advance(&self) {
        c_call!(hewn_scene_advance(self.scene, 0.001));
    }
}

fn scenes(criterion: &mut Criterion, count: usize) {
    let mut group = criterion.benchmark_group(format!("{count} of"));
    group.throughput(Throughput::Elements(count as u64));
    let mut time = |name: &str, work: &dyn Fn()| {
        group.bench_function(name, |bencher| bencher.iter(work));
    };
    let calls = vec![nothing as extern "C" fn(_, _) -> _; count];
    time("bare calls", &|| black_box(&calls).iter().for_each(|call| _ = call(null_mut(), null())));
    let worlds = [World::steps, World::objects, World::balls].map(|make| make(count));
    for (name, world) in ["steps", "objects", "balls on a floor"].into_iter().zip(&worlds) {
        time(name, &|| world.advance());
    }
    time("balls, set up and ordered", &|| World::balls(count).advance());
}

fn main() {
    let mut criterion = quick().configure_from_args();
    [10, 100, 1000].into_iter().for_each(|count| scenes(&mut criterion, count));
}
