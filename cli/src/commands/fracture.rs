//! `hewn fracture` and `hewn slice`.

use crate::arguments::{Files, numbers};
use crate::failure::{Failure, InFile, Result};
use crate::progress::Progress;
use crate::{model, output, rows};
use hewn_formats::ReadOptions;
use hewn_kernel::complex::Collection::{Triangles, Vertices};
use hewn_kernel::complex::{Complex, builtin};
use hewn_kernel::fracture::{Fracture, Options, Pattern, Piece, Plane, Solid};
use hewn_kernel::math::Normal;
use hewn_kernel::memory::Arena;
use hewn_kernel::mesh::{validate_triangles, weld};
use hewn_kernel::view::{Coords, Indices, Scalar};
use hewn_kernel::{Element, Error, ErrorKind};
use serde_json::json;
use std::path::{Path, PathBuf};
use std::time::Instant;

/// How many open edges a refusal spells out.
const EDGES_NAMED: usize = 5;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("cells").required(true))]
pub struct Args {
    #[command(flatten)]
    common: Common,
    /// A text file with a Voronoi site, x y z, on each line
    #[arg(long, value_name = "FILE", group = "cells", conflicts_with_all = ["seed", "impact"])]
    sites: Option<PathBuf>,
    /// Puts this many sites inside the solid
    #[arg(long, value_name = "N", group = "cells", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pieces: Option<u32>,
    /// The same seed gives the same pieces on every machine
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Gathers the sites around this point
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    impact: Option<[f64; 3]>,
    /// Lays the sites in rings about the impact, as in glass that is hit from this direction
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::<3>, allow_hyphen_values = true, requires = "impact")]
    radial: Option<[f64; 3]>,
    /// How far from the impact the sites reach [default: the whole solid]
    #[arg(long, value_name = "R", requires = "impact")]
    radius: Option<f64>,
}

#[derive(clap::Args)]
pub struct SliceArgs {
    #[command(flatten)]
    common: Common,
    /// Cuts where Ax + By + Cz = D
    #[arg(long, value_name = "A,B,C,D", value_parser = plane, allow_hyphen_values = true)]
    plane: Plane,
}

#[derive(clap::Args)]
struct Common {
    #[command(flatten)]
    files: Files,
    /// Accepts an open mesh, and leaves the cuts open
    #[arg(long)]
    uncapped: bool,
    /// How far a face may be from flat, and how near to a cut a vertex counts as on it
    #[arg(long, value_name = "D")]
    tolerance: Option<f64>,
    /// Prints the report as JSON
    #[arg(long)]
    json: bool,
}

/// Where to cut.
enum Cells {
    Halves(Plane),
    Given(Vec<[f64; 3]>),
    Seeded(usize, Pattern, u64),
}

pub fn run(args: &Args) -> Result {
    let radius = args.radius;
    let pattern = match (args.impact.map(Into::into), args.radial.map(Into::into)) {
        (Some(centre), Some(axis)) => Pattern::Radial { centre, axis, radius },
        (Some(centre), None) => Pattern::Impact { centre, radius },
        (None, _) => Pattern::Uniform,
    };
    args.common.cut_each(&match &args.sites {
        Some(path) => Cells::Given(read_sites(path)?),
        None => Cells::Seeded(args.pieces.unwrap_or(1) as usize, pattern, args.seed),
    })
}

pub fn slice(args: &SliceArgs) -> Result {
    args.common.cut_each(&Cells::Halves(args.plane))
}

fn plane(text: &str) -> std::result::Result<Plane, String> {
    let [a, b, c, d] = numbers(text)?;
    Plane::new(Normal::new(a, b, c), d).map_err(|_| "A, B and C give no direction".into())
}

fn read_sites(path: &Path) -> Result<Vec<[f64; 3]>> {
    let rows = rows::read(path, &[3])?;
    if rows.is_empty() {
        return Err(Failure::refused("there are no sites")).in_file(path);
    }
    Ok(rows.iter().map(|row| [0, 1, 2].map(|axis| row.numbers[axis])).collect())
}

impl Common {
    fn cut_each(&self, cells: &Cells) -> Result {
        // Rounding new vertices to `f32` could flatten the smallest pieces.
        let reading = ReadOptions { scalar: Some(Scalar::F64), ..ReadOptions::default() };
        self.files.each(None, |input, output| {
            model::format_of(output)?;
            model::open_with(input, &reading, |complex, arena| {
                let surface = model::surface(&complex, arena)?;
                self.cut(&surface, cells, output, &mut arena.scope())
            })
        })
    }

    fn cut<'a>(
        &self,
        model: &'a Complex,
        cells: &Cells,
        output: &Path,
        arena: &mut Arena<'a>,
    ) -> Result {
        let (cutting, start) = (Progress::start("cutting"), Instant::now());
        let options = Options { tolerance: self.tolerance, uncapped: self.uncapped, flat: false };
        let solid = model.solid(&options, arena).or_else(|error| refuse(error, model, arena))?;
        let pieces = cells.pieces(&solid, arena)?;
        let mut broken = model.in_pieces(pieces, arena)?;
        let seconds = start.elapsed().as_secs_f64();
        drop(cutting);
        name_parts(&mut broken, pieces)?;
        model::save(output, &broken)?;
        let volumes: Vec<_> = pieces.iter().map(|piece| piece.mass.volume).collect();
        let report = json!({
            "file": output.display().to_string(),
            "pieces": pieces.len(),
            "vertices": broken.size(Vertices),
            "triangles": broken.size(Triangles),
            "volume": volumes.iter().sum::<f64>(),
            "volumes": self.json.then_some(volumes),
            "seconds": seconds,
        });
        output::report(&report, self.json)
    }
}

impl Cells {
    fn pieces<'a>(&self, solid: &Solid, arena: &mut Arena<'a>) -> Result<&'a [Piece<'a>]> {
        let sites = match self {
            Self::Halves(plane) => return Ok(Fracture::slice(solid, plane).pieces(arena)?),
            Self::Given(sites) => sites.as_slice(),
            Self::Seeded(count, pattern, seed) => solid.sites(*count, pattern, *seed, arena)?,
        };
        Ok(Fracture::voronoi(solid, Coords::new(sites), arena)?.pieces(arena)?)
    }
}

/// Makes each piece an object, and gives inner faces a material of their own.
fn name_parts(broken: &mut Complex, pieces: &[Piece]) -> Result {
    broken.destroy(Triangles, builtin::PART)?;
    for name in [builtin::OBJECT, builtin::MATERIAL] {
        if broken.find(Triangles, name).is_err() {
            broken.create_text(Triangles, name, "outer")?;
        }
    }
    let [mut objects, mut materials] =
        broken.open([(Triangles, builtin::OBJECT), (Triangles, builtin::MATERIAL)])?;
    let mut first = 0;
    for (number, piece) in pieces.iter().enumerate() {
        let (name, end) = (format!("piece_{number}"), first + piece.triangles.len());
        (first..end).try_for_each(|row| objects.set_text(row, &name))?;
        (first + piece.outer_triangles..end)
            .try_for_each(|row| materials.set_text(row, "inner"))?;
        first = end;
    }
    Ok(())
}

/// Words the refusal of an open mesh by the places of its edges, which any editor can find.
fn refuse<T>(error: Error, model: &Complex, arena: &mut Arena) -> Result<T> {
    if (error.kind, error.element) != (ErrorKind::NotClosed, Element::VertexPair) {
        return Err(error.into());
    }
    let positions = model.positions();
    let welded = weld(positions, 0.0, arena)?;
    let first: Vec<_> = welded.sources().collect();
    let join = |triangle: &[u32; 3]| triangle.map(|at| first[welded.remap[at as usize] as usize]);
    let triangles: Vec<_> = model.topology().iter().map(join).collect();
    let found = validate_triangles(positions, Indices::new(&triangles), arena)?;
    let named = [[error.index as u32, error.other as u32]];
    let (fault, edges) = match (found.open_edges, found.flipped_edges) {
        ([], []) => ("have more triangles one way than the other", &named[..]),
        ([], flipped) => ("join triangles that are wound against each other", flipped),
        (open, _) => ("are open", open),
    };
    let place =
        |vertex: u32| positions.get(vertex as usize).map(|c| (c as f32).to_string()).join(", ");
    let edge = |&[from, to]: &[u32; 2]| format!("\n  ({}) to ({})", place(from), place(to));
    let list: String = edges.iter().take(EDGES_NAMED).map(edge).collect();
    let (count, advice) = (edges.len(), "mend it, or pass --uncapped to leave the cuts open");
    Err(Failure::refused(format_args!(
        "the mesh is not closed; {advice}. Edges that {fault} ({count}):{list}"
    )))
}
