//! Objects, their callbacks and their geometries.

use super::frame::Callback;
use crate::call::{Call, call};
use crate::complex::named;
use crate::{
    HewnBuffer, HewnCallback, HewnComplex, HewnError, HewnObject, HewnScene, HewnStatus, HewnStep,
    HewnTransform,
};
use core::ffi::{c_char, c_void};
use hewn_kernel::complex::ComplexId;
use hewn_kernel::scene::{Geometry, Map, ObjectId, Uses};
use hewn_kernel::{Error, Result};

/// An object's first step: the host moves it, as to its tentative positions.
pub const HEWN_STAGE_UPDATE: u32 = 0;
/// Its second: the colliding geometry follows and is refitted. Collisions are detected next.
pub const HEWN_STAGE_REFIT: u32 = 1;
/// Its third: the host solves its inner constraints. The responses to collisions come next.
pub const HEWN_STAGE_SOLVE: u32 = 2;
/// Its fourth: the host completes the motion, as by working out velocities.
pub const HEWN_STAGE_FINISH: u32 = 3;
/// Its last: every mapped geometry follows.
pub const HEWN_STAGE_FOLLOW: u32 = 4;

/// The geometry is drawn. An object may have any number of these.
pub const HEWN_USE_VISUAL: u32 = 1;
/// Collisions test the geometry: its shape, or else its triangles, its edges or its points.
pub const HEWN_USE_COLLIDING: u32 = 2;
/// The host's solver moves the geometry.
pub const HEWN_USE_PHYSICS: u32 = 4;

/// The geometry follows no other, and `hewn_object_set_pose` moves it.
pub const HEWN_MAP_NONE: u32 = 0;
/// It keeps its place relative to the source's transform, and its vertices are left alone.
pub const HEWN_MAP_RIGID: u32 = 1;
/// Each vertex takes the position of one of the source's.
pub const HEWN_MAP_VERTICES: u32 = 2;
/// Each vertex keeps its weights in the source's tetrahedron that holds it, or else the nearest.
pub const HEWN_MAP_EMBEDDED: u32 = 3;

/// A complex with one instance, as a part of an object.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HewnGeometry {
    /// The complex, which stays the host's to change and destroy.
    pub handle: HewnComplex,
    /// Any of `HEWN_USE_*`, joined by `|`.
    pub uses: u32,
    /// 1 promises that only its transform will change, which saves refitting its tree.
    pub is_rigid: u32,
    /// One of `HEWN_MAP_*`.
    pub map: u32,
    /// The geometry that it follows, counting the object's from 0 in the order of their adding.
    pub source: u32,
    /// For `HEWN_MAP_VERTICES`, the source's vertex for each of its own, or null for the nearest.
    pub vertices: *const u32,
    /// The number of `vertices`.
    pub vertex_count: usize,
}

impl<'a> Call<'a> {
    fn map(&mut self, geometry: &HewnGeometry) -> Result<Option<(usize, Map<'a>)>> {
        let HewnGeometry { map, source, vertices, vertex_count, .. } = *geometry;
        let map = match map {
            HEWN_MAP_NONE => return Ok(None),
            HEWN_MAP_RIGID => Map::Rigid,
            HEWN_MAP_VERTICES if vertices.is_null() && vertex_count == 0 => Map::Nearest,
            HEWN_MAP_VERTICES => Map::Vertices(self.slice("vertices", vertices, vertex_count)?),
            HEWN_MAP_EMBEDDED => Map::Embedded,
            _ => return Err(Error::invalid("map", "is none of HEWN_MAP_*")),
        };
        Ok(Some((source as usize, map)))
    }
}

fn uses_of(bits: u32) -> Result<Uses> {
    if bits > HEWN_USE_VISUAL | HEWN_USE_COLLIDING | HEWN_USE_PHYSICS {
        return Err(Error::invalid("uses", "has a bit that is none of HEWN_USE_*"));
    }
    let [visual, colliding, physics] =
        [HEWN_USE_VISUAL, HEWN_USE_COLLIDING, HEWN_USE_PHYSICS].map(|bit| bits & bit != 0);
    Ok(Uses { visual, colliding, physics })
}

/// Adds an object with a step for each of `HEWN_STAGE_*`, and no geometry yet.
///
/// Its name is up to 63 bytes of UTF-8, and no other object's. `update` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_scene_add_object(
    object: *mut HewnObject,
    scene: *mut HewnScene,
    name: *const c_char,
    update: HewnCallback,
    user: *mut c_void,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (name, update) = (call.name(name)?, Callback::new(update, user));
        call.add_to_scene(object, scene, |scene, _| Ok(scene.add_object(name, update)?.0))
    })
}

/// Removes an object with its steps and interactions. Its complexes stay in the store.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_scene_remove_object(
    scene: *mut HewnScene,
    object: HewnObject,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| call.change_scene(scene, |scene, _| scene.remove_object(ObjectId(object))))
}

/// The object with this name, or `HEWN_ERR_NAME_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_scene_find_object(
    object: *mut HewnObject,
    scene: *const HewnScene,
    name: *const c_char,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let found = call.scene(scene)?.find(call.name(name)?)?;
        call.answer(object, found.0)
    })
}

/// Lists each `HewnObject`, in the order of their names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_scene_objects(
    objects: *mut HewnBuffer,
    scene: *const HewnScene,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let all = call.scene(scene)?.objects();
        call.buffer("objects", objects)?.reserve(all.len())?.write(all.iter().map(|id| id.0));
        Ok(())
    })
}

/// An object's step for one of `HEWN_STAGE_*`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_object_step(
    step: *mut HewnStep,
    scene: *const HewnScene,
    object: HewnObject,
    stage: u32,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let found = call.scene(scene)?.stage(ObjectId(object), named("stage", stage)?)?;
        call.answer(step, found.0)
    })
}

/// Sets the callback that gets an object's events, or clears it if `listener` is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_object_listen(
    scene: *mut HewnScene,
    object: HewnObject,
    listener: HewnCallback,
    user: *mut c_void,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| call.change_scene(scene, |scene, _| {
        scene.listen(ObjectId(object), Callback::new(listener, user))
    }))
}

/// Gives an object another geometry. A map ties it to its source where the two now stand.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_object_add_geometry(
    scene: *mut HewnScene,
    object: HewnObject,
    geometry: *const HewnGeometry,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let given = call.value("geometry", geometry)?;
        let (complex, follows) = (ComplexId(given.handle), call.map(&given)?);
        let geometry =
            Geometry { complex, uses: uses_of(given.uses)?, is_rigid: given.is_rigid != 0 };
        call.change_scene(scene, |scene, store| {
            scene.add_geometry(store, ObjectId(object), geometry, follows).map(drop)
        })
    })
}

/// Lists each `HewnComplex` of an object that has all of `uses`, which may be 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_object_geometries(
    complexes: *mut HewnBuffer,
    scene: *const HewnScene,
    object: HewnObject,
    uses: u32,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let wanted = uses_of(uses)?;
        let all = call.scene(scene)?.geometries(ObjectId(object))?;
        let found = all.filter(|geometry| geometry.uses.include(wanted));
        let output = call.buffer("complexes", complexes)?.reserve(found.clone().count())?;
        output.write(found.map(|geometry| geometry.complex.0));
        Ok(())
    })
}

/// Moves each of an object's unmapped geometries by `pose`, from where it was when it was added.
/// Only their transforms change. It may be called during a frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_object_set_pose(
    scene: *mut HewnScene,
    object: HewnObject,
    pose: *const HewnTransform,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let pose = call.transform(pose)?;
        call.change_scene(scene, |scene, store| scene.set_pose(store, ObjectId(object), &pose))
    })
}
