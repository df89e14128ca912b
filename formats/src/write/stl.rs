//! STL, in binary and text.

use super::out::Out;
use super::values::{find, is_label, starts_run};
use hewn_kernel::Result;
use hewn_kernel::complex::builtin::OBJECT;
use hewn_kernel::complex::{Collection, Column, Complex};
use hewn_kernel::glam::DVec3;
use hewn_kernel::math::Bounds;
use hewn_kernel::view::Scalar;

/// Text can name its solids.
pub fn text_holds(column: &Column<'_>) -> bool {
    Collection::SIMPLICES.contains(&column.collection())
        && column.name() == OBJECT
        && is_label(column)
}

pub fn write_binary(out: &mut Out<'_>, complex: &Complex<'_>, bounds: &Bounds) -> Result<()> {
    const TITLE: &str = "Written by Hewn";
    Scalar::F32.check_holds(bounds)?;
    out.put(TITLE).put([0; 80 - TITLE.len()]);
    out.put((complex.size(Collection::Triangles) as u32).to_le_bytes());
    facets(complex).try_for_each(|facet| {
        let mut record = [0; 50];
        for (bytes, &number) in record.as_chunks_mut().0.iter_mut().zip(facet.as_flattened()) {
            *bytes = (number as f32).to_le_bytes();
        }
        out.put(record).check()
    })
}

pub fn write_text(out: &mut Out<'_>, complex: &Complex<'_>) -> Result<()> {
    let objects = find(complex, Collection::Triangles, OBJECT, text_holds);
    let solid = |out: &mut Out<'_>, keyword: &str, row: usize| {
        out.put(keyword);
        objects.filter(|names| row < names.rows()).inspect(|names| _ = out.label(names, row));
        out.end_line()
    };
    solid(out, "solid ", 0)?;
    for (row, [normal, corners @ ..]) in facets(complex).enumerate() {
        if row > 0 && objects.is_some_and(|objects| starts_run(objects, row)) {
            solid(out, "endsolid ", row - 1)?;
            solid(out, "solid ", row)?;
        }
        out.put("facet normal").reals(normal.map(|c| c as f32)).put("\n outer loop\n");
        corners.into_iter().for_each(|corner| _ = out.put("  vertex").reals(corner).put("\n"));
        out.put(" endloop\nendfacet").end_line()?;
    }
    solid(out, "endsolid ", complex.size(Collection::Triangles).saturating_sub(1))
}

/// The normal and the corners of each triangle.
fn facets(complex: &Complex<'_>) -> impl Iterator<Item = [[f64; 3]; 4]> {
    let positions = complex.positions();
    complex.topology::<3>().iter().map(move |triangle| {
        let [a, b, c] = triangle.map(|vertex| positions.vec3(vertex as usize));
        [(b - a).cross(c - a).normalize_or_zero(), a, b, c].map(DVec3::into)
    })
}
