//! Wavefront OBJ: count the statements, read them, split the vertices on seams, fill the faces.

mod attribute;
mod census;
mod statements;

use super::columns::{Table, point_cloud};
use super::faces::Faces;
use super::seams::{self, Seams};
use super::text::Text;
use super::{Needs, Reading, bytes_in};
use crate::names::MATERIAL_LIBRARY;
use census::Census;
use hewn_kernel::complex::Collection::{Edges, Meta, Triangles, Vertices};
use hewn_kernel::complex::builtin::{OBJECT, POINT};
use hewn_kernel::complex::{Complex, builtin};
use hewn_kernel::memory::{Arena, Buffer};
use hewn_kernel::view::{MAX_VERTICES, Scalar};
use hewn_kernel::{Error, ErrorKind, Result};
use statements::Statements;

pub fn read<'s>(
    file: &[u8],
    reading: &mut Reading<'s>,
    arena: &mut Arena<'_>,
) -> Result<Complex<'s>> {
    let text = Text::new(file).unpadded();
    let mut census = Census::of(text);
    if reading.options.bare {
        (census.uvs, census.normals) = (0, 0);
    }
    if census.vertices.max(census.uvs).max(census.normals).max(census.corners) > MAX_VERTICES {
        return Err(Error::new(
            ErrorKind::TooLarge,
            "there are more than 2^30 vertices or corners",
        ));
    }
    let arena = &mut arena.scope();
    let mut obj = Statements::with_room(&census, arena)?;
    obj.read(text, &mut reading.unread, arena)?;
    if obj.positions.is_empty() && !reading.unread.is_empty() {
        return Err(text.malformed("this is not an OBJ file: it has no vertices"));
    }
    let seams = split_vertices(&mut obj, arena)?;
    let mut complex = vertices(&obj, &seams, reading)?;
    add_elements(&mut complex, &obj, &seams, arena)?;
    add_names(&mut complex, &obj)?;
    Ok(complex)
}

pub fn needs(file: &[u8]) -> Needs {
    let census = Census::of(Text::new(file).unpadded());
    let [uv, normal] = [census.uvs, census.normals].map(|count| usize::from(count > 0));
    let vertices = census.vertices + (uv | normal) * census.corners;
    let triangles = census.corners.saturating_sub(2 * census.faces);
    let labels = census.names.min(3) * 4;
    let values = bytes_in([
        (vertices, 24 + 16 + 1 + 16 * uv + 24 * normal),
        (triangles, 12 + labels),
        (census.edges, 8 + labels),
        (census.names, 96),
        (census.name_bytes, 6),
    ]);
    Needs { columns: 2 + uv + normal + 3 * census.names.min(7), values, scratch: scratch(&census) }
}

fn scratch(census: &Census) -> usize {
    Arena::measure(|arena| {
        Statements::with_room(census, arena)?;
        arena.list::<[f32; 4]>(census.vertices)?;
        if census.uvs + census.normals > 0 {
            arena.skip(seams::scratch(census.vertices, census.corners))?;
        }
        arena.skip(Faces::scratch(census.largest_face))
    })
}

fn split_vertices<'a>(obj: &mut Statements<'_, '_>, arena: &mut Arena<'a>) -> Result<Seams<'a>> {
    let Statements { positions, corners, uvs, normals, .. } = obj;
    if !uvs.is_referenced && !normals.is_referenced {
        return Ok(Seams::none(positions.len()));
    }
    let look = |vertex, corner| {
        let ([u, v], [x, y, z]) = (uvs.get(vertex, corner), normals.get(vertex, corner));
        [x, y, z, u, v]
    };
    let are_twins = |a, b| uvs.is_shared(a, b) && normals.is_shared(a, b);
    Seams::split(positions.len(), corners, are_twins, look, arena)
}

fn vertices<'s>(
    obj: &Statements<'_, '_>,
    seams: &Seams<'_>,
    reading: &Reading<'s>,
) -> Result<Complex<'s>> {
    let (scalar, sources) = (reading.scalar(Scalar::F64), seams.sources());
    let positions = sources.clone().map(|[vertex, _]| obj.positions[vertex as usize]);
    let mut complex = point_cloud(reading.pool, scalar, positions)?;
    let mut table = Table(&mut complex, Vertices);
    if obj.normals.is_used() {
        let normals = sources.clone().map(|[vertex, corner]| obj.normals.get(vertex, corner));
        table.reals(builtin::NORMAL, scalar, normals)?;
    }
    if obj.uvs.is_used() {
        let uvs = sources.clone().map(|[vertex, corner]| obj.uvs.get(vertex, corner));
        table.reals(builtin::UV, scalar, uvs)?;
    }
    if !obj.colours.is_empty() {
        table.colours(sources.map(|[vertex, _]| obj.colours[vertex as usize]))?;
    }
    Ok(complex)
}

fn add_elements(
    complex: &mut Complex<'_>,
    obj: &Statements<'_, '_>,
    seams: &Seams<'_>,
    arena: &mut Arena<'_>,
) -> Result<()> {
    Faces { corners: &obj.corners, sizes: &obj.face_sizes }.fill(complex, arena)?;
    let edges = obj.edges.iter().map(|edge| edge.map(|vertex| seams.first_copy(vertex)));
    complex.set_simplices(Buffer::collect(complex.pool(), edges)?)?;
    if !obj.points.is_empty() {
        complex.create(Vertices, POINT, 0u8)?;
        let flags = complex.write::<u8>(Vertices, POINT)?;
        obj.points.iter().for_each(|&vertex| flags[seams.first_copy(vertex) as usize] = 1);
    }
    Ok(())
}

fn add_names(complex: &mut Complex<'_>, obj: &Statements<'_, '_>) -> Result<()> {
    for (kind, name) in [OBJECT, builtin::GROUP, builtin::MATERIAL].into_iter().enumerate() {
        let runs = obj.runs.iter();
        Table(complex, Triangles)
            .texts(name, runs.clone().map(|r| (r.names[kind], r.triangles)))?;
        Table(complex, Edges).texts(name, runs.map(|run| (run.names[kind], run.edges)))?;
    }
    Table(complex, Meta).texts(MATERIAL_LIBRARY, [(obj.material_library, 1)].into_iter())
}
