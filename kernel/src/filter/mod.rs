//! Removing the vertices that a mesh's shape does not need.
//!
//! One tolerance covers every stage. Each vertex starts with all of it as its *slack*, mending
//! spends some, and flat regions may use what is left.

mod appearance;
mod chains;
mod doubles;
mod mend;
mod options;
mod output;
mod rebuild;
mod regions;
mod slack;
mod surface;

pub use appearance::{Appearance, Blend, Channel};
pub use options::{Options, Report};
pub use output::Filtered;

use crate::Result;
use crate::memory::Arena;
use crate::view::TriangleMesh;
use appearance::Looks;
use chains::Chains;
use regions::Regions;
use surface::Surface;

/// The mesh with as few vertices as keep its shape and its `appearance`.
///
/// The mesh may be a soup, open, cracked or non-manifold. No vertex is moved or invented, and the
/// two surfaces are within the tolerance of each other. It takes linear time, and O(n log n) in the
/// open edges and the borders of flat regions.
///
/// ```
/// use hewn_kernel::filter::{Appearance, Options, filter};
/// use hewn_kernel::memory::Arena;
/// use hewn_kernel::view::{Coords, Indices, TriangleMesh};
///
/// // A square, fanned from its centre.
/// let points = [[0f32, 0., 0.], [2., 0., 0.], [2., 2., 0.], [0., 2., 0.], [1., 1., 0.]];
/// let triangles = [[0, 1, 4], [1, 2, 4], [2, 3, 4], [3, 0, 4]];
/// let mesh = TriangleMesh::new(Coords::new(&points), Indices::new(&triangles))?;
///
/// let mut block = [core::mem::MaybeUninit::uninit(); 8192];
/// let mut arena = Arena::new(&mut block);
/// let square = filter(&mesh, &Appearance::default(), &Options::default(), &mut arena)?;
/// assert_eq!((square.vertex_sources.len(), square.triangles.len()), (4, 2));
/// # Ok::<(), hewn_kernel::Error>(())
/// ```
pub fn filter<'a>(
    mesh: &TriangleMesh<'_>,
    appearance: &Appearance<'_>,
    options: &Options,
    arena: &mut Arena<'a>,
) -> Result<Filtered<'a>> {
    options.check(mesh)?;
    appearance.check(mesh)?;
    let (vertices, triangles) = (mesh.positions().len(), mesh.simplices().len());
    arena.run(
        || filter_scratch(vertices, triangles, appearance.width()),
        |arena| {
            let mut looks = Looks::new(mesh, appearance, options.normal_angle);
            let mut surface = Surface::weld(mesh, looks.width() > 0, options, arena)?;
            mend::mend(&mut surface, &looks, arena)?;
            surface.separate_shells(arena)?;
            if surface.report.tolerance > 0.0 {
                simplify(&mut surface, &mut looks, Precision::WithinSlack, arena)?;
            }
            // A region that bends within its slack can end in the middle of an exactly flat one.
            simplify(&mut surface, &mut looks, Precision::Exact, arena)?;
            output::number_vertices(surface, &looks, arena)
        },
    )
}

/// An arena size that is enough for [`filter`], where each vertex has `values` numbers of
/// appearance: 3 for a normal and 1 for each channel.
///
/// It allows for the worst input. Most meshes need under 100 bytes a triangle.
pub fn filter_scratch(vertices: usize, triangles: usize, values: usize) -> usize {
    Arena::measure(|arena| {
        let triangles = Surface::layout(vertices, triangles, values > 0, arena)?;
        mend::layout(vertices, triangles, values, &mut arena.scope())?;
        {
            let scratch = &mut arena.scope();
            Regions::layout(vertices, triangles, values, scratch)?;
            Chains::layout(vertices, scratch)?;
            rebuild::layout(vertices, triangles, values > 0, scratch)?;
        }
        output::layout(triangles, values, arena)
    })
}

/// What counts as flat and as straight.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Precision {
    Exact,
    WithinSlack,
}

fn simplify(
    surface: &mut Surface<'_>,
    looks: &mut Looks<'_>,
    precision: Precision,
    arena: &mut Arena<'_>,
) -> Result<()> {
    let scratch = &mut arena.scope();
    let regions = Regions::grow(surface, looks, precision, scratch)?;
    if regions.all.is_empty() {
        return Ok(());
    }
    let mut chains = Chains::straighten(surface, &regions, scratch)?;
    if rebuild::rebuild(surface, &regions, &mut chains, scratch)? {
        looks.spend(regions.fade);
        surface.link(arena)?;
        surface.separate_shells(arena)?;
    }
    Ok(())
}
