//! A solid in the host's block, and sites for it.

use crate::call::{Call, call};
use crate::{
    HewnAppearance, HewnArena, HewnBounds, HewnCoords, HewnCoordsOut, HewnError, HewnIndices,
    HewnStatus,
};
use core::ffi::c_void;
use core::mem::MaybeUninit;
use core::ops::Range;
use hewn_kernel::filter::Channel;
use hewn_kernel::fracture::{Options, Pattern, Solid, plate_size, solid_size};
use hewn_kernel::math::{Bounds, Point};
use hewn_kernel::memory::{Arena, place};
use hewn_kernel::{Error, ErrorKind, Result};

/// Sites spread evenly inside the solid: the default.
pub const HEWN_SITES_UNIFORM: u32 = 0;
/// Sites inside the solid, ever denser towards an impact.
pub const HEWN_SITES_IMPACT: u32 = 1;
/// Sites in rings and spokes in one plane, as glass breaks.
pub const HEWN_SITES_RADIAL: u32 = 2;

const READY: u32 = u32::from_be_bytes(*b"Rock");
const OVERHEAD: usize = size_of::<HewnSolid>() + align_of::<HewnSolid>();

/// A mesh that is ready to be cut, in a block of the host's that must not move. Cutting only reads
/// it, so threads may share it. It needs no destroying.
pub struct HewnSolid {
    state: u32,
    kept: Range<usize>,
    peak: usize,
    solid: Solid<'static>,
}

/// How a mesh is to be cut.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HewnSolidOptions {
    /// How far a face may be from flat, and how near to a cut a vertex counts as on it. 0 means a
    /// millionth of the diagonal or two ulps of the largest coordinate, whichever is larger.
    pub tolerance: f64,
    /// Not 0 to accept an open mesh, and leave every cut open.
    pub uncapped: u32,
    /// Not 0 to give each flat face its own vertices, so that the pieces' normals need no carrying.
    pub flat: u32,
}

/// Facts about a solid.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnSolidInfo {
    /// The box around it.
    pub bounds: HewnBounds,
    /// The bytes at the start of its block that it keeps. The host may use the rest.
    pub bytes: u64,
    /// The bytes of the block that making it took.
    pub peak: u64,
    /// Its triangles, after filtering.
    pub triangles: u32,
    /// 1 if it is convex, which makes cutting faster, and otherwise 0.
    pub is_convex: u32,
}

/// How sites are spread.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HewnSitePattern {
    /// The impact, or the middle of the rings.
    pub centre: [f64; 3],
    /// For rings, the direction in which the cracks run through the solid. All zeros mean z.
    pub axis: [f64; 3],
    /// How far from the centre the sites reach. 0 fits the solid.
    pub radius: f64,
    /// One of `HEWN_SITES_UNIFORM`, `HEWN_SITES_IMPACT` and `HEWN_SITES_RADIAL`.
    pub kind: u32,
}

/// Prepares a mesh for cutting: filters it, keeping its `appearance`, and checks that it is closed.
/// It may be a soup, have cavities and several shells, or cross itself. The mesh is copied.
///
/// An open mesh gives `HEWN_ERR_NOT_CLOSED` and names an open edge; `hewn_mesh_validate` lists
/// them all. `triangles`, `appearance` and `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_solid_create(
    solid: *mut *const HewnSolid,
    block: *mut c_void,
    size: usize,
    positions: *const HewnCoords,
    triangles: *const HewnIndices,
    appearance: *const HewnAppearance,
    options: *const HewnSolidOptions,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        call.new_solid(solid, block, size, |call, arena| {
            let mesh = call.mesh(positions, triangles)?;
            let given = call.optional("appearance", appearance, Call::value)?.unwrap_or_default();
            let looks =
                call.appearance(given, [mesh.positions().len(), mesh.simplices().len()], arena)?;
            let HewnSolidOptions { tolerance, uncapped, flat } =
                call.optional("options", options, Call::value)?.unwrap_or_default();
            let tolerance = (tolerance != 0.0).then_some(tolerance);
            Solid::new(
                &mesh,
                &looks,
                &Options { tolerance, uncapped: uncapped != 0, flat: flat != 0 },
                arena,
            )
        })
    })
}

/// An estimate of the block size for `hewn_solid_create`, where each vertex has `values` numbers of
/// appearance. It is enough unless the mesh is riddled with T-junctions.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_solid_size(vertices: usize, triangles: usize, values: usize) -> usize {
    let channels = values.saturating_mul(size_of::<Channel<'_>>()).saturating_add(OVERHEAD);
    solid_size(vertices, triangles, values).saturating_add(channels)
}

/// Prepares the plate that runs from z = 0 to `thickness` over an outline: `points` of 2 components,
/// in `ring_count` rings of the sizes in `rings`, filled by the even-odd rule. With a `ring_count`
/// of 0, all points make one ring.
///
/// Voronoi cuts run straight through it, whatever the sites' z. Its pieces have flat normals and
/// planar UVs all over. A triangle's source is 0 on the bottom, 1 on the top and 2 on the rim.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_plate_create(
    solid: *mut *const HewnSolid,
    block: *mut c_void,
    size: usize,
    points: *const HewnCoords,
    rings: *const u32,
    ring_count: usize,
    thickness: f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        call.new_solid(solid, block, size, |call, arena| {
            let (points, rings) =
                (call.coords("points", points)?, call.slice("rings", rings, ring_count)?);
            Solid::plate(points, rings, thickness, arena)
        })
    })
}

/// A block size that is enough for `hewn_plate_create`, if no edges of the outline cross.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_plate_size(points: usize) -> usize {
    plate_size(points).saturating_add(OVERHEAD)
}

/// Describes a solid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_solid_info(
    info: *mut HewnSolidInfo,
    solid: *const HewnSolid,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let HewnSolid { kept, peak, solid, .. } = call.solid_header(solid)?;
        let facts = HewnSolidInfo {
            bounds: solid.bounds().into(),
            bytes: kept.len() as u64,
            peak: *peak as u64,
            triangles: solid.triangle_count() as u32,
            is_convex: solid.is_convex().into(),
        };
        call.answer(info, facts)
    })
}

/// Makes `count` sites, which are the same on every platform for one `seed`. `pattern` may be null
/// for uniform ones. The arena needs 24 bytes for each site, and 8 more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_solid_sites(
    sites: *mut HewnCoordsOut,
    solid: *const HewnSolid,
    count: usize,
    pattern: *const HewnSitePattern,
    seed: u64,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (out, solid) = (call.coords_out::<3>("sites", sites)?, call.solid(solid)?);
        let pattern =
            call.optional("pattern", pattern, Call::value)?.unwrap_or_default().checked()?;
        call.with_arena(arena, |arena| {
            let sites = solid.sites(count, &pattern, seed, arena)?;
            let out = out.holding(&Bounds::around(sites.iter().copied().map(Point::from)))?;
            out.reserve(count).map(|out| out.write(sites.iter().copied()))
        })
    })
}

impl HewnSitePattern {
    fn checked(self) -> Result<Pattern> {
        let (centre, radius) = (self.centre.into(), (self.radius != 0.0).then_some(self.radius));
        let axis = if self.axis == [0.0; 3] { [0.0, 0.0, 1.0] } else { self.axis }.into();
        match self.kind {
            HEWN_SITES_UNIFORM => Ok(Pattern::Uniform),
            HEWN_SITES_IMPACT => Ok(Pattern::Impact { centre, radius }),
            HEWN_SITES_RADIAL => Ok(Pattern::Radial { centre, axis, radius }),
            _ => Err(Error::invalid("pattern", "its kind is not one of HEWN_SITES_*")),
        }
    }
}

impl<'a> Call<'a> {
    pub(super) fn solid(&mut self, solid: *const HewnSolid) -> Result<&'a Solid<'a>> {
        self.solid_header(solid).map(|header| &header.solid)
    }

    fn solid_header(&mut self, solid: *const HewnSolid) -> Result<&'a HewnSolid> {
        // SAFETY: the host vouches for a pointer that is aligned and not null.
        let header = unsafe { &*self.slot("solid", solid).map(|_| solid)? };
        if header.state != READY {
            return Err(Error::invalid("solid", "did not come from Hewn"));
        }
        self.reads("solid", header.kept.clone()).map(|()| header)
    }
}

impl Call<'static> {
    /// Keeps the solid that `make` returns at the start of the host's block.
    fn new_solid(
        &mut self,
        result: *mut *const HewnSolid,
        block: *mut c_void,
        size: usize,
        make: impl FnOnce(&mut Self, &mut Arena<'static>) -> Result<Solid<'static>>,
    ) -> Result<()> {
        let result = self.slot("solid", result)?;
        let block: &'static mut [MaybeUninit<u8>] = self.block("block", block.cast(), size)?;
        let start = block.as_ptr().addr();
        let (front, rest) = block.split_at_mut(OVERHEAD.min(size));
        let arena = &mut Arena::new(rest);
        let solid = make(self, arena).map_err(|error| match error.kind {
            ErrorKind::BlockTooSmall => {
                Error::block_too_small(error.needed.saturating_add(OVERHEAD))
            }
            _ => error,
        })?;
        let (kept, peak) = (start..start + OVERHEAD + arena.used(), OVERHEAD + arena.peak());
        result.write(place(front, || HewnSolid { state: READY, kept, peak, solid })?.0);
        Ok(())
    }
}
