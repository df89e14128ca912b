//! `hewn view`.

use crate::arguments::{Files, numbers};
use crate::failure::Result;
use crate::picture::{self, Camera, Edges, Figure, Panel};
use crate::{files, model};
use hewn_formats::Format;
use hewn_kernel::glam::{DVec2, DVec3};

const SIZE: DVec2 = DVec2::new(960.0, 720.0);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    /// Where to look from: degrees to the right of the front, and above the horizon
    #[arg(long, value_name = "RIGHT,UP", default_value = "35,25")]
    #[arg(value_parser = numbers::<2>, allow_hyphen_values = true)]
    from: [f64; 2],
    /// The axis that points up [default: y for OBJ, and otherwise z]
    #[arg(long, value_name = "AXIS")]
    up: Option<Up>,
    /// Which edges to draw
    #[arg(long, value_name = "WHICH", default_value = "all")]
    edges: Edges,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Up {
    Y,
    Z,
}

pub fn run(args: &Args) -> Result {
    args.files.each(Some("svg"), |input, output| {
        let figure = model::open(input, |complex, arena| Figure::new(&complex, arena))?;
        let vertical = match (args.up, model::format_of(input)?) {
            (Some(Up::Y), _) | (None, Format::Obj) => DVec3::Y,
            _ => DVec3::Z,
        };
        let panel = Panel { figure, edges: args.edges, caption: None };
        let camera = Camera::orbit(vertical, args.from);
        files::write(output, |out| picture::draw(out, &[panel], &camera, SIZE))
    })
}
