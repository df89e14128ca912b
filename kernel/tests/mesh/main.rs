//! The topology and measures of meshes, against brute force and closed forms.

mod cases;
mod derive;
mod hull;
mod measures;
mod merge;
mod normals;
mod orient;
mod parts;
mod surface;
mod validate;

use glam::DVec3;
use hewn_kernel::Result;
use hewn_kernel::memory::Arena;
use hewn_kernel::view::{Coords, Indices, Mesh, TriangleMesh};
use hewn_testkit::{Rng, Surface, block, shapes};

const CORNER: [[f64; 3]; 4] = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];

/// Runs `work` in a block of exactly the size that a query gave.
fn within<T>(bytes: usize, work: impl FnOnce(&mut Arena<'_>) -> Result<T>) -> T {
    work(&mut Arena::new(&mut block(bytes))).unwrap()
}

fn mesh<'a, const N: usize>(positions: &'a [[f64; 3]], simplices: &'a [[u32; N]]) -> Mesh<'a, N> {
    Mesh::new(Coords::new(positions), Indices::new(simplices)).unwrap()
}

fn view(surface: &Surface) -> TriangleMesh<'_> {
    mesh(&surface.positions, &surface.triangles)
}

fn cube(low: impl Into<DVec3>, side: f64) -> Surface {
    let low = low.into();
    shapes::gridded_box(1, 1, 1).moved(|p| low + p * side)
}

fn inside_out(surface: &Surface) -> Surface {
    let triangles = surface.triangles.iter().map(|&[a, b, c]| [a, c, b]).collect();
    Surface { triangles, ..surface.clone() }
}

/// The surfaces side by side, sharing no vertex.
fn together(surfaces: impl IntoIterator<Item = Surface>) -> Surface {
    surfaces.into_iter().fold(Surface::default(), |mut all, next| {
        let offset = all.positions.len() as u32;
        all.triangles.extend(next.triangles.iter().map(|triangle| triangle.map(|v| v + offset)));
        all.positions.extend(next.positions);
        all
    })
}

/// A random choice among the cells of a 4 x 4 x 4 grid.
fn random_cells(rng: &mut Rng) -> impl Fn([i32; 3]) -> bool + Copy + use<> {
    let bits = rng.u64(..) | rng.u64(..);
    move |[x, y, z]| bits >> (x + 4 * y + 16 * z) & 1 == 1
}

/// Flips about half of the simplices, and tells which.
fn scramble<const N: usize>(simplices: &mut [[u32; N]], rng: &mut Rng) -> Vec<u32> {
    let chosen: Vec<u32> = (0..simplices.len() as u32).filter(|_| rng.bool()).collect();
    chosen.iter().for_each(|&index| simplices[index as usize].swap(N - 2, N - 1));
    chosen
}
