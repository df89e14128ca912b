//! `hewn triangulate`.

use crate::arguments::{Files, numbers};
use crate::failure::{Failure, Result};
use crate::{blocks, files, model, output};
use hewn_formats::Format;
use hewn_kernel::math::Vector;
use hewn_kernel::polygon::{self, Facing, Outline, Points};
use hewn_kernel::view::{Coords, Indices, TriangleMesh};
use std::path::Path;

#[derive(clap::Args)]
#[command(mut_args(|arg| if arg.get_id() == "inputs" { arg.help(INPUTS) } else { arg }))]
pub struct Args {
    #[command(flatten)]
    files: Files,
    /// The format of the files written into a folder [default: obj]
    #[arg(long, value_name = "FORMAT", value_parser = Format::ALL.map(Format::extension))]
    to: Option<String>,
    /// Make a closed solid of this height along z
    #[arg(long, value_name = "HEIGHT", value_parser = height, allow_hyphen_values = true)]
    extrude: Option<f64>,
}

const INPUTS: &str = "JSON files of rings, [[[x, y], ...], ...], filled by the even-odd rule";

fn height(text: &str) -> std::result::Result<f64, &'static str> {
    let height = numbers(text).ok().map(|[height]| height).filter(|&height| height != 0.0);
    height.ok_or("expected a number other than 0")
}

pub fn run(args: &Args) -> Result {
    let extension = args.to.as_deref().or(args.files.is_into_folder().then_some("obj"));
    args.files.each(extension, |input, output| {
        model::format_of(output)?;
        let rings = read_rings(input)?;
        let sizes: Vec<_> = rings.iter().map(|ring| ring.len() as u32).collect();
        let (positions, triangles) = fill(&rings.concat(), &sizes)?;
        if triangles.is_empty() {
            output::remark(format_args!("{}: the rings enclose no area", input.display()));
        }
        save(output, &positions, &triangles, args.extrude)
    })
}

fn read_rings(path: &Path) -> Result<Vec<Vec<[f64; 2]>>> {
    serde_json::from_str(&files::read_text(path)?).map_err(|error| {
        Failure::refused(format_args!("not a list of rings, [[[x, y], ...], ...]: {error}"))
    })
}

type Mesh = (Vec<[f64; 3]>, Vec<[u32; 3]>);

/// The triangles, and only those of the points and crossings that they use.
fn fill(points: &[[f64; 2]], sizes: &[u32]) -> Result<Mesh> {
    let outline = Outline::new(Points::Flat(Coords::new(points)), sizes);
    blocks::with_arena(polygon::triangulate_scratch(points.len(), 0), |arena| {
        let found = polygon::triangulate(&outline, Facing::default(), arena)?;
        let crossings = found.crossings.iter().map(|crossing| crossing.position);
        let all: Vec<_> = points.iter().map(|&[x, y]| [x, y, 0.0]).chain(crossings).collect();
        let mut used = found.triangles.concat();
        used.sort_unstable();
        used.dedup();
        let rename = |point: u32| used.partition_point(|&other| other < point) as u32;
        let triangles = found.triangles.iter().map(|triangle| triangle.map(rename)).collect();
        Ok((used.iter().map(|&point| all[point as usize]).collect(), triangles))
    })
}

fn save(path: &Path, positions: &[[f64; 3]], cap: &[[u32; 3]], height: Option<f64>) -> Result {
    let write = |positions: &[[f64; 3]], triangles: &[[u32; 3]]| {
        model::save_mesh(path, &TriangleMesh::new(Coords::new(positions), Indices::new(triangles))?)
    };
    let Some(height) = height else { return write(positions, cap) };
    blocks::with_arena(polygon::extrude_scratch(positions.len(), cap.len()), |arena| {
        let points = Points::InSpace(Coords::new(positions));
        let prism = polygon::extrude(points, Indices::new(cap), Vector::Z * height, arena)?;
        write(prism.positions, prism.triangles)
    })
}
