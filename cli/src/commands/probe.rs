//! `hewn probe`.

use crate::failure::{Failure, InFile, Result};
use crate::progress::Progress;
use crate::{model, output, rows};
use hewn_kernel::bvh::{Elements, Quality, Tree};
use hewn_kernel::math::{Point, Ray, Vector};
use hewn_kernel::memory::Arena;
use hewn_kernel::mesh::{Flips, validate_triangles, weld};
use hewn_kernel::query::{Instance, Sides};
use hewn_kernel::view::{Indices, IndicesMut, Mesh, TriangleMesh};
use serde_json::{Value, json};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Prints a line of JSON for each query. A point gives `distance`, which is \
    negative inside. A ray gives `t`, its first hit in units of the direction, and `crossings`.")]
pub struct Args {
    /// The mesh
    input: PathBuf,
    /// A file, or - for the standard input, with a point `x y z` or a ray `x y z dx dy dz` on each
    /// line
    queries: PathBuf,
}

pub fn run(args: &Args) -> Result {
    let queries = rows::read(&args.queries, &[3, 6])?;
    let answers = model::open(&args.input, |complex, arena| {
        let surface = complex.surface(arena)?;
        let (tree, sides) = outward_tree(&surface.mesh()?, arena)?;
        if sides == Sides::Sheet && queries.iter().any(|row| row.numbers.len() == 3) {
            let name = args.input.display();
            output::remark(format_args!("{name}: it is open, so a negative distance is behind it"));
        }
        // A query that is refused is a fault of its own file, not of the mesh.
        Ok(answer_all(&Instance::from(&tree), sides, &queries))
    })?;
    let answers = answers.in_file(&args.queries)?;
    output::print(|out| out.write_all(answers.as_bytes()))
}

/// A tree over the triangles once they all face outwards, and whether they enclose a solid.
fn outward_tree<'a>(mesh: &TriangleMesh, arena: &mut Arena<'a>) -> Result<(Tree<'a>, Sides)> {
    if mesh.simplices().is_empty() {
        return Err(Failure::refused("it has no triangles"));
    }
    let _building = Progress::start("building the tree");
    let (positions, mut scratch) = (mesh.positions(), arena.scope());
    let welded = weld(positions, 0.0, &mut scratch)?;
    let sources: Vec<_> = welded.sources().collect();
    let kept = |vertex: u32| sources[welded.remap[vertex as usize] as usize];
    let mut triangles: Vec<_> = mesh.simplices().iter().map(|corners| corners.map(kept)).collect();
    let found = validate_triangles(positions, Indices::new(&triangles), &mut scratch)?;
    Flips { simplices: found.inverted }.apply(IndicesMut::new(&mut triangles));
    let sides = if found.open_edges.is_empty() { Sides::Solid } else { Sides::Sheet };
    let outward = Elements::Triangles(Mesh::new(positions, Indices::new(&triangles))?);
    Ok((Tree::build(&outward, Quality::High, arena)?, sides))
}

fn answer_all(mesh: &Instance, sides: Sides, queries: &[rows::Row]) -> Result<String> {
    let progress = Progress::counted("probing", queries.len());
    let line = |row: &rows::Row| {
        progress.step();
        match answer(mesh, sides, &row.numbers) {
            Ok(answer) => Ok(format!("{answer}\n")),
            Err(error) => Err(Failure::refused(format_args!("line {}: {error}", row.line))),
        }
    };
    queries.iter().map(line).collect()
}

fn answer(mesh: &Instance, sides: Sides, numbers: &[f64]) -> hewn_kernel::Result<Value> {
    let origin = Point::new(numbers[0], numbers[1], numbers[2]);
    let [_, _, _, x, y, z] = *numbers else {
        let closest = mesh.signed_distance(origin, f64::INFINITY, sides)?;
        return Ok(json!({
            "distance": closest.map(|closest| closest.distance),
            "point": closest.map(|closest| closest.point.0.to_array()),
            "normal": closest.map(|closest| (closest.normal.0 + 0.0).to_array()),
            "triangle": closest.map(|closest| closest.element),
        }));
    };
    let (ray, mut crossings) = (Ray::new(origin, Vector::new(x, y, z)), 0);
    let hit = mesh.first_hit(&ray)?;
    mesh.crossings(&ray, |_| {
        crossings += 1;
        Ok(())
    })?;
    Ok(json!({
        "t": hit.map(|hit| hit.t),
        "crossings": crossings,
        "point": hit.map(|hit| ray.at(hit.t).0.to_array()),
        "normal": hit.map(|hit| (hit.normal.0 + 0.0).to_array()),
        "triangle": hit.map(|hit| hit.element),
    }))
}
