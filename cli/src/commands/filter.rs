//! `hewn filter`.

use crate::arguments::{self, Files, factors};
use crate::failure::{Failure, Result};
use crate::progress::Progress;
use crate::{model, output};
use hewn_formats::Format;
use hewn_kernel::complex::{Collection, Complex, FilterOptions};
use hewn_kernel::filter::{Options, Report};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::time::Instant;

#[derive(clap::Args)]
pub struct Args {
    /// IN OUT, or IN... FOLDER. With IN alone, only report what would go
    #[arg(value_name = "FILE", required = true)]
    paths: Vec<PathBuf>,
    /// Take every FILE as an input, and only report what would go
    #[arg(long)]
    dry_run: bool,
    /// The furthest that the surface may move [default: a millionth of each part's size]
    #[arg(long, value_name = "DISTANCE", value_parser = size, allow_hyphen_values = true)]
    tolerance: Option<f64>,
    /// The scale at which the model is used. The tolerance is measured after it
    #[arg(long, value_name = "X,Y,Z", value_parser = factors, allow_hyphen_values = true)]
    scale: Option<[f64; 3]>,
    /// The most that a normal may change [default: 1]
    #[arg(long, value_name = "DEGREES", value_parser = size)]
    normal_angle: Option<f64>,
    /// Filter on shape alone, and drop normals, UVs, colours and materials
    #[arg(long)]
    ignore_attributes: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

fn size(text: &str) -> std::result::Result<f64, &'static str> {
    let size = text.parse().ok().filter(|size| (0.0..=f64::MAX).contains(size));
    size.ok_or("expected a number that is not negative, such as 0.01")
}

pub fn run(args: &Args) -> Result {
    match Files::from_paths(&args.paths).filter(|_| !args.dry_run) {
        Some(files) => files.each(None, |input, output| filter(args, input, Some(output))),
        None => arguments::each(&args.paths, |input| filter(args, input, None)),
    }
}

fn filter(args: &Args, input: &Path, output: Option<&Path>) -> Result {
    let keeps_tetrahedra = output.map(model::format_of).transpose()? == Some(Format::Msh);
    let options = options(args)?;
    model::open(input, |complex, arena| {
        let (progress, start) = (Progress::start("filtering"), Instant::now());
        let complex = if keeps_tetrahedra { complex } else { model::surface(&complex, arena)? };
        let (filtered, report) = complex.filtered(&options, arena)?;
        let mut fields = fields(input, [&complex, &filtered], &report);
        fields["seconds"] = json!(start.elapsed().as_secs_f64());
        drop(progress);
        output.map_or(Ok(()), |output| model::save(output, &filtered))?;
        output::report(&fields, args.json)
    })
}

fn options(args: &Args) -> Result<FilterOptions> {
    if args.scale.is_some_and(|scale| scale.contains(&0.0)) {
        return Err(Failure::usage("--scale: a factor is 0"));
    }
    let default = Options::default();
    let geometry = Options {
        tolerance: args.tolerance,
        scale: args.scale.map_or(default.scale, Into::into),
        normal_angle: args.normal_angle.map_or(default.normal_angle, |d| d.min(180.0).to_radians()),
    };
    Ok(FilterOptions { geometry, ignore_attributes: args.ignore_attributes })
}

fn fields(input: &Path, [before, after]: [&Complex; 2], report: &Report) -> Value {
    json!({
        "file": input.display().to_string(),
        "vertices_before": before.size(Collection::Vertices),
        "vertices_after": after.size(Collection::Vertices),
        "triangles_before": before.size(Collection::Triangles),
        "triangles_after": after.size(Collection::Triangles),
        "welded_vertices": report.welded_vertices,
        "degenerate_triangles": report.degenerate_triangles,
        "repeated_triangles": report.repeated_triangles,
        "stitches": report.stitches,
        "inner_vertices": report.inner_vertices,
        "border_vertices": report.border_vertices,
        "rebuilt_regions": report.rebuilt_regions,
        "tolerance": report.tolerance,
        "deviation": report.deviation,
    })
}
