use hewn_kernel::complex::{Complex, ComplexId, Store};
use hewn_kernel::math::{Transform, Vector};
use hewn_kernel::scene::{self, Capacity, Geometry, ObjectId, Uses};
use hewn_kernel::shape::ShapeKind;
use hewn_kernel::view::{Coords, Indices, Mesh};
use hewn_kernel::{ErrorKind, Result};
use hewn_testkit::block;
use std::fmt::Debug;

/// Its callbacks are words, for a test to match on.
pub type Scene<'s> = scene::Scene<'s, &'static str>;

pub const CAPACITY: Capacity = Capacity { objects: 8, interactions: 8, steps: 40, events: 4 };
pub const VISUAL: Uses = Uses { visual: true, colliding: false, physics: false };
pub const COLLIDING: Uses = Uses { visual: false, colliding: true, physics: false };
pub const PHYSICS: Uses = Uses { visual: false, colliding: false, physics: true };

pub const SQUARE: [[f64; 3]; 4] = [[-2., 0., -2.], [-2., 0., 2.], [2., 0., 2.], [2., 0., -2.]];
pub const HALVES: [[u32; 3]; 2] = [[0, 1, 2], [0, 2, 3]];

pub fn with_scene(test: impl for<'s> FnOnce(&mut Scene<'s>, &mut Store<'s>) -> Result<()>) {
    let mut block = block(1 << 20);
    let mut store = Store::new(&mut block, 16).unwrap();
    let mut scene = Scene::new(store.pool(), &CAPACITY).unwrap();
    test(&mut scene, &mut store).unwrap();
}

pub fn mesh<const N: usize>(
    store: &mut Store<'_>,
    positions: &[[f64; 3]],
    simplices: &[[u32; N]],
) -> Result<ComplexId> {
    let mesh = Mesh::new(Coords::new(positions), Indices::new(simplices))?;
    store.insert(Complex::from_mesh(store.pool(), &mesh)?)
}

pub fn cloud(store: &mut Store<'_>, points: &[[f64; 3]]) -> Result<ComplexId> {
    store.insert(Complex::point_cloud(store.pool(), Coords::new(points))?)
}

/// At the origin, with sizes of 1 and with y as its axis.
pub fn shape(store: &mut Store<'_>, kind: ShapeKind) -> Result<ComplexId> {
    store.insert(Complex::implicit(store.pool(), kind)?)
}

pub fn geometry(complex: ComplexId, uses: Uses) -> Geometry {
    Geometry { complex, uses, is_rigid: false }
}

pub fn body<'s>(
    scene: &mut Scene<'s>,
    store: &Store<'s>,
    name: &'static str,
    complex: ComplexId,
) -> Result<ObjectId> {
    let object = scene.add_object(name, Some(name))?;
    scene.add_geometry(store, object, geometry(complex, COLLIDING), None).map(|_| object)
}

pub fn raised(height: f64) -> Transform {
    Transform::translate(Vector::Y * height).unwrap()
}

/// Runs a frame, and gives the callbacks in their order.
pub fn run<'s>(scene: &mut Scene<'s>, store: &mut Store<'s>) -> Result<Vec<&'static str>> {
    let mut ran = Vec::new();
    scene.advance(store, 0.5, |_, _, task| {
        ran.push(task.callback);
        Ok(())
    })?;
    Ok(ran)
}

pub fn labels(scene: &mut Scene<'_>) -> Result<Vec<String>> {
    let order = scene.order()?.to_vec();
    order.into_iter().map(|step| Ok(scene.label(step)?.to_string())).collect()
}

#[track_caller]
pub fn refusal<T: Debug>(result: Result<T>) -> ErrorKind {
    result.unwrap_err().kind
}
