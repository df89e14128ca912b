//! The vertex filter.

use crate::call::outputs::{MaybeOutput, MaybeReserved};
use crate::call::{Call, call};
use crate::{
    HewnArena, HewnBuffer, HewnCoords, HewnCoordsOut, HewnError, HewnIndices, HewnIndicesOut,
    HewnStatus,
};
use core::ffi::c_void;
use hewn_kernel::filter::{self, Appearance, Blend, Channel, Options, Report};
use hewn_kernel::memory::Arena;
use hewn_kernel::{Element, Error, Result};

/// How far a filtered mesh may differ from its input.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HewnFilterOptions {
    /// The largest distance between the two surfaces, in world units. 0 gives each connected part
    /// a millionth of its diagonal or two ulps of its largest coordinate, whichever is larger.
    pub tolerance: f64,
    /// The model's scale along its own axes. All zeros mean 1.
    pub scale: [f64; 3],
    /// The most that a normal may change, in radians. 0 means one degree.
    pub normal_angle: f64,
    /// Not 0 for a tolerance of exactly zero, which `tolerance` must then be too.
    pub exact: u32,
}

/// Numbers that are interpolated across triangles, such as UVs or colours, for every vertex.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HewnAttribute {
    /// The first number of the first vertex.
    pub data: *const c_void,
    /// The bytes from one vertex to the next, or 0 if they are packed.
    pub stride: usize,
    /// The most that an interpolated number may change anywhere.
    pub tolerance: f64,
    /// How many adjacent numbers each vertex has, from 1 to 16.
    pub components: u32,
    /// `HEWN_F32` or `HEWN_F64`.
    pub scalar: u32,
}

/// An output vertex that takes its position from its source, and its attributes from elsewhere.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnBlend {
    /// The weight of each corner. They add up to 1.
    pub weights: [f64; 3],
    /// The input vertices whose attributes it mixes.
    pub corners: [u32; 3],
    /// The output vertex.
    pub vertex: u32,
}

/// What each stage of the filter did.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnFilterReport {
    /// The tolerance, or the largest of the parts' default ones.
    pub tolerance: f64,
    /// A bound on the distance between the two surfaces. It is 0 if every change was exact.
    pub deviation: f64,
    /// Vertices merged into another at the same place, or across a crack.
    pub welded_vertices: u64,
    /// Triangles dropped because they had no area.
    pub degenerate_triangles: u64,
    /// Triangles dropped because they repeated another.
    pub repeated_triangles: u64,
    /// Triangles added to stitch T-junctions.
    pub stitches: u64,
    /// Vertices removed from inside flat regions.
    pub inner_vertices: u64,
    /// Vertices removed from straight creases and borders.
    pub border_vertices: u64,
    /// Flat regions that were triangulated again.
    pub rebuilt_regions: u64,
}

/// What must look the same after filtering. Each pointer may be null.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HewnAppearance {
    /// A normal of any length for each vertex.
    pub normals: *const HewnCoords,
    /// A number for each triangle, such as its material. Borders between labels stay.
    pub labels: *const u32,
    /// Any other attributes of the vertices.
    pub attributes: *const HewnAttribute,
    /// The number of attributes.
    pub attribute_count: usize,
}

/// Removes the vertices that the mesh's shape and `appearance` do not need. It welds, drops
/// triangles that repeat or have no area, and stitches T-junctions. No vertex is moved or invented,
/// the surfaces stay within the tolerance of each other, and what was closed stays closed.
///
/// `out_positions` and `out_triangles` get the mesh, and `vertex_sources` and `triangle_sources`
/// the input element of each of its elements, as `uint32_t`. `blends` gets a `HewnBlend` for each
/// vertex that a stitch has put on a seam. Room for the input's triangles and three vertices for
/// each is enough, unless stitches add triangles: at most as many again, plus 64.
///
/// `appearance`, `options` and every output but `out_triangles` may be null, except that `blends`
/// is needed if there are any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_mesh_filter(
    out_positions: *mut HewnCoordsOut,
    out_triangles: *mut HewnIndicesOut,
    vertex_sources: *mut HewnBuffer,
    triangle_sources: *mut HewnBuffer,
    blends: *mut HewnBuffer,
    report: *mut HewnFilterReport,
    positions: *const HewnCoords,
    triangles: *const HewnIndices,
    appearance: *const HewnAppearance,
    options: *const HewnFilterOptions,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let points = call.optional("out_positions", out_positions, Call::coords_out::<3>)?;
        let faces = call.indices_out::<3>("out_triangles", out_triangles)?;
        let vertex_sources =
            call.optional("vertex_sources", vertex_sources, Call::buffer::<u32>)?;
        let face_sources =
            call.optional("triangle_sources", triangle_sources, Call::buffer::<u32>)?;
        let blends = call.optional("blends", blends, Call::buffer::<HewnBlend>)?;
        let report = call.optional("report", report, Call::slot)?;
        let mesh = call.mesh(positions, triangles)?;
        let (positions, options) = (mesh.positions(), call.filter_options(options)?);
        let given = call.optional("appearance", appearance, Call::value)?.unwrap_or_default();
        call.with_arena_first(arena, |call, arena| {
            let counts = [positions.len(), mesh.simplices().len()];
            let out =
                filter::filter(&mesh, &call.appearance(given, counts, arena)?, &options, arena)?;
            if blends.is_none() && !out.blends.is_empty() {
                return Err(Error::buffer_too_small("blends", out.blends.len()));
            }
            let (vertices, triangles) = (out.vertex_sources.len(), out.triangles.len());
            let (points, vertex_sources) =
                (points.reserve(vertices)?, vertex_sources.reserve(vertices)?);
            let (face_sources, blends) =
                (face_sources.reserve(triangles)?, blends.reserve(out.blends.len())?);
            faces.indexing(vertices)?.reserve(triangles)?.write(out.triangles.iter().copied());
            points.write(out.vertex_sources.iter().map(|&source| positions.get(source as usize)));
            vertex_sources.write(out.vertex_sources.iter().copied());
            face_sources.write(out.triangle_sources.iter().copied());
            blends.write(out.blends.iter().map(HewnBlend::from));
            report.into_iter().for_each(|report| report.write(out.report.into()));
            Ok(())
        })
    })
}

/// An arena size that is enough for `hewn_mesh_filter`, where each vertex has `values` numbers of
/// appearance: 3 for a normal, and the components of each attribute.
///
/// It allows for the worst input. Most meshes need under 100 bytes a triangle, plus 8 KB.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_mesh_filter_scratch(
    vertices: usize,
    triangles: usize,
    values: usize,
) -> usize {
    Arena::measure(|arena| {
        arena.list::<Channel<'_>>(values)?;
        arena.skip(filter::filter_scratch(vertices, triangles, values))
    })
}

impl<'a> Call<'a> {
    /// Options that may be null.
    pub(crate) fn filter_options(&mut self, options: *const HewnFilterOptions) -> Result<Options> {
        let HewnFilterOptions { tolerance, scale, normal_angle, exact } =
            self.optional("options", options, Self::value)?.unwrap_or_default();
        if exact != 0 && tolerance != 0.0 {
            return Err(Error::invalid("options", "ask for a tolerance and for exactness"));
        }
        let default = Options::default();
        Ok(Options {
            tolerance: (exact != 0 || tolerance != 0.0).then_some(tolerance),
            scale: if scale == [0.0; 3] { default.scale } else { scale.into() },
            normal_angle: if normal_angle == 0.0 { default.normal_angle } else { normal_angle },
        })
    }

    pub(crate) fn appearance<'b>(
        &mut self,
        given: HewnAppearance,
        [vertices, triangles]: [usize; 2],
        arena: &mut Arena<'b>,
    ) -> Result<Appearance<'b>>
    where
        'a: 'b,
    {
        let attributes = self.slice("attributes", given.attributes, given.attribute_count)?;
        if let Some(row) = attributes.iter().position(|given| !(1..=16).contains(&given.components))
        {
            let error = Error::invalid("attributes", "does not have from 1 to 16 components");
            return Err(error.at(Element::Row, row));
        }
        let mut channels = arena.list(attributes.iter().map(|a| a.components as usize).sum())?;
        for &HewnAttribute { data, stride, tolerance, components, scalar } in attributes {
            let size = if scalar == crate::HEWN_F64 { size_of::<f64>() } else { size_of::<f32>() };
            let stride = if stride == 0 { components as usize * size } else { stride };
            for component in 0..components as usize {
                let data = data.wrapping_byte_add(component * size);
                let view =
                    HewnCoords { data, count: vertices, stride, component_stride: 0, scalar };
                let values = self.briefly(|call| call.coords("attributes", &view))?;
                channels.push(Channel { values, tolerance });
            }
        }
        Ok(Appearance {
            normals: self.optional("normals", given.normals, Self::coords)?,
            channels: channels.into_slice(),
            labels: self.optional("labels", given.labels, |call, name, at| {
                call.slice(name, at, triangles)
            })?,
        })
    }
}

impl From<&Blend> for HewnBlend {
    fn from(&Blend { vertex, corners, weights }: &Blend) -> Self {
        Self { weights, corners, vertex }
    }
}

impl From<&HewnBlend> for Blend {
    fn from(&HewnBlend { weights, corners, vertex }: &HewnBlend) -> Self {
        Self { vertex, corners, weights }
    }
}

impl From<Report> for HewnFilterReport {
    fn from(report: Report) -> Self {
        Self {
            tolerance: report.tolerance,
            deviation: report.deviation,
            welded_vertices: report.welded_vertices as u64,
            degenerate_triangles: report.degenerate_triangles as u64,
            repeated_triangles: report.repeated_triangles as u64,
            stitches: report.stitches as u64,
            inner_vertices: report.inner_vertices as u64,
            border_vertices: report.border_vertices as u64,
            rebuilt_regions: report.rebuilt_regions as u64,
        }
    }
}
