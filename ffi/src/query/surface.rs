//! The surface at a hit, a ray's footprint there, and the rays that leave it.

use crate::call::{Call, call};
use crate::{
    HewnCoords, HewnError, HewnHit, HewnIndices, HewnRay, HewnRayDifferential, HewnStatus,
    HewnTransform,
};
use bytemuck::cast;
use hewn_kernel::math::Vector;
use hewn_kernel::query::{Patch, SurfaceHit, checked_point};
use hewn_kernel::view::Indices;
use hewn_kernel::{Error, ErrorKind, Result};

/// The differential geometry at a hit, in world space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnSurfaceHit {
    /// The point.
    pub position: [f64; 3],
    /// How far the point can be from the triangle along each axis.
    pub error: [f64; 3],
    /// The point, moved a few errors away from the triangle's edges. Spawned rays start beside it.
    pub anchor: [f64; 3],
    /// The surface's parameters there.
    pub uv: [f64; 2],
    /// dp/du and then dp/dv. Where the UVs have no area, any two unit tangents at right angles.
    pub tangents: [f64; 6],
    /// The unit normal of the triangle.
    pub normal: [f64; 3],
    /// The unit normal interpolated from the vertices, or else that of the triangle.
    pub shading_normal: [f64; 3],
    /// dn/du and then dn/dv of the shading normal.
    pub normal_derivatives: [f64; 6],
    /// The triangle.
    pub element: u32,
    /// Always 0.
    pub reserved: u32,
}

/// How far a hit moves from one sample to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnFootprint {
    /// dp/dx and then dp/dy.
    pub position: [f64; 6],
    /// du/dx, dv/dx, du/dy and dv/dy.
    pub uv: [f64; 4],
}

fn flattened(vectors: [Vector; 2]) -> [f64; 6] {
    cast(vectors.map(<[f64; 3]>::from))
}

fn paired(numbers: [f64; 6]) -> [Vector; 2] {
    cast::<_, [[f64; 3]; 2]>(numbers).map(Vector::from)
}

impl From<SurfaceHit> for HewnSurfaceHit {
    fn from(surface: SurfaceHit) -> Self {
        Self {
            position: surface.position.into(),
            error: surface.error.into(),
            anchor: surface.anchor.into(),
            uv: surface.uv.into(),
            tangents: flattened(surface.tangents),
            normal: surface.normal.into(),
            shading_normal: surface.shading_normal.into(),
            normal_derivatives: flattened(surface.normal_derivatives),
            element: surface.element,
            reserved: 0,
        }
    }
}

impl Call<'_> {
    fn surface_hit(&mut self, surface: *const HewnSurfaceHit) -> Result<SurfaceHit> {
        const NUMBERS: usize = core::mem::offset_of!(HewnSurfaceHit, element) / size_of::<f64>();
        self.numbers::<NUMBERS>("surface", surface.cast())?;
        let surface = self.value("surface", surface)?;
        for triple in [surface.anchor, surface.error, surface.normal] {
            checked_point("surface", triple.into())?;
        }
        Ok(SurfaceHit {
            position: surface.position.into(),
            error: surface.error.into(),
            anchor: surface.anchor.into(),
            uv: surface.uv.into(),
            tangents: paired(surface.tangents),
            normal: surface.normal.into(),
            shading_normal: surface.shading_normal.into(),
            normal_derivatives: paired(surface.normal_derivatives),
            element: surface.element,
        })
    }
}

/// The surface at a hit on a tree of triangles, in constant time.
///
/// The mesh and `transform` are the tree's. `normals` and `uvs` have an element for each vertex,
/// of 3 and 2 components. They and `transform` may be null. Only the triangle that was hit is read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_hit_surface(
    result: *mut HewnSurfaceHit,
    hit: *const HewnHit,
    positions: *const HewnCoords,
    triangles: *const HewnIndices,
    normals: *const HewnCoords,
    uvs: *const HewnCoords,
    transform: *const HewnTransform,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let positions = call.coords("positions", positions)?;
        let triangles = call.optional("triangles", triangles, Call::indices)?;
        let patch = Patch {
            positions,
            triangles: triangles.unwrap_or(Indices::soup(positions.len() / 3)),
            normals: call.optional("normals", normals, Call::coords)?,
            uvs: call.optional("uvs", uvs, Call::coords)?,
        };
        let transform = call.optional("", transform, |call, _, pointer| call.transform(pointer))?;
        let surface = patch.surface(&call.value("hit", hit)?.into(), transform.as_ref())?;
        call.answer(result, surface.into())
    })
}

/// A ray that leaves a surface on the side that `direction` points to. It cannot hit that point
/// again, at any scale.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_hit_spawn(
    result: *mut HewnRay,
    surface: *const HewnSurfaceHit,
    direction: *const f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let ray = call.surface_hit(surface)?.spawn(call.triple("direction", direction)?);
        call.answer(result, ray.into())
    })
}

/// As `hewn_hit_spawn`, but the ray reaches the point `target` at `t = 1` and ends there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_hit_spawn_to(
    result: *mut HewnRay,
    surface: *const HewnSurfaceHit,
    target: *const f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let ray = call.surface_hit(surface)?.spawn_to(call.triple("target", target)?);
        call.answer(result, ray.into())
    })
}

/// Where the neighbours of `ray` meet the tangent plane of its hit. If one runs along that plane,
/// the error is `HEWN_ERR_DEGENERATE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_hit_footprint(
    result: *mut HewnFootprint,
    surface: *const HewnSurfaceHit,
    ray: *const HewnRay,
    differential: *const HewnRayDifferential,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let rays = call.ray_differential(ray, differential)?;
        let grazing = Error::new(ErrorKind::Degenerate, "a ray runs along the surface");
        let found =
            call.surface_hit(surface)?.footprint(&rays).ok_or(grazing.about("differential"))?;
        call.answer(
            result,
            HewnFootprint { position: flattened(found.position), uv: cast(found.uv) },
        )
    })
}
