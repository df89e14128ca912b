//! Shaded line drawings of meshes, as SVG.
//!
//! What is hidden is cut away and not painted over, so triangles that pierce each other or overlap
//! in a cycle come out right.

mod camera;
mod canvas;
mod figure;
mod hiding;
mod sketch;
mod svg;

pub use camera::Camera;
pub use figure::Figure;

use crate::failure::Result;
use hewn_kernel::glam::DVec2;
use sketch::Sketch;
use std::io::Write;

/// Which edges of the triangles are drawn.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Edges {
    /// Every edge
    All,
    /// Creases, borders and outlines
    Sharp,
    /// No edge
    None,
}

/// One figure of a picture.
pub struct Panel {
    pub figure: Figure,
    pub edges: Edges,
    /// A heading and a line below it.
    pub caption: Option<[String; 2]>,
}

/// Draws `panels` side by side, each fitted into `size` pixels.
pub fn draw(out: &mut dyn Write, panels: &[Panel], camera: &Camera, size: DVec2) -> Result {
    let has_captions = panels.iter().any(|panel| panel.caption.is_some());
    let footer = if has_captions { svg::CAPTION_HEIGHT } else { 0.0 };
    svg::begin(out, DVec2::new(size.x * panels.len() as f64, size.y + footer))?;
    for (place, panel) in panels.iter().enumerate() {
        let bottom_left = size * DVec2::new(place as f64, 1.0);
        svg::sketch(out, &Sketch::new(&panel.figure, panel.edges, camera, size), bottom_left)?;
        if let Some(lines) = &panel.caption {
            svg::caption(out, lines, bottom_left + DVec2::X * size.x / 2.0)?;
        }
    }
    Ok(svg::end(out)?)
}
