//! The `hewn` tool: files, flags and pictures around the kernel.

mod arguments;
mod blocks;
mod commands;
mod failure;
mod files;
mod model;
mod output;
mod picture;
mod progress;
mod rows;

use clap::Parser;
use commands::{convert, demo, filter, fracture, info, probe, sheet, triangulate, view};
use failure::{Failure, Result};
use std::process::ExitCode;

/// Inspects, converts, filters, cuts and draws meshes in OBJ, STL, PLY and MSH files.
#[derive(Parser)]
#[command(name = "hewn", version)]
enum Command {
    /// Count and measure a mesh, and locate its faults
    Info(info::Args),
    /// Change the format of a mesh, and scale, turn or move it
    Convert(convert::Args),
    /// Remove the vertices that add nothing to a shape
    Filter(filter::Args),
    /// Fill outlines with triangles, or extrude them into a solid
    Triangulate(triangulate::Args),
    /// Break a solid into Voronoi pieces
    Fracture(fracture::Args),
    /// Cut a solid with a plane
    Slice(fracture::SliceArgs),
    /// Measure distances to a mesh and cast rays at it
    Probe(probe::Args),
    /// Write every attribute of a mesh as CSV and JSON
    Sheet(sheet::Args),
    /// Draw a shaded picture of a mesh, as SVG
    View(view::Args),
    /// Build a wall, then filter and shatter it
    Demo(demo::Args),
}

impl Command {
    fn run(&self) -> Result {
        match self {
            Self::Info(args) => info::run(args),
            Self::Convert(args) => convert::run(args),
            Self::Filter(args) => filter::run(args),
            Self::Triangulate(args) => triangulate::run(args),
            Self::Fracture(args) => fracture::run(args),
            Self::Slice(args) => fracture::slice(args),
            Self::Probe(args) => probe::run(args),
            Self::Sheet(args) => sheet::run(args),
            Self::View(args) => view::run(args),
            Self::Demo(args) => demo::run(args),
        }
    }
}

fn main() -> ExitCode {
    let command = Command::parse();
    let outcome = std::panic::catch_unwind(|| command.run());
    match outcome.unwrap_or_else(|_| Err(Failure::internal("the command stopped"))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            failure.tell();
            failure.exit_code()
        }
    }
}
