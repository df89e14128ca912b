//! Sketches as SVG text, in whole tenths of a pixel to keep it short.

use super::sketch::{Shapes, Sketch};
use hewn_kernel::glam::DVec2;
use std::io::{Result, Write};

pub const CAPTION_HEIGHT: f64 = 52.0;
const UNITS: f64 = 10.0;
const PAPER: &str = "#f7f4ee";
const INK: &str = "#2e2a26";
/// Some XML readers refuse very long attributes.
const SHAPES_IN_A_PATH: usize = 20_000;

pub fn begin(out: &mut dyn Write, size: DVec2) -> Result<()> {
    let ([width, height], [right, bottom]) = (size.to_array(), (size * UNITS).to_array());
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {right} {bottom}" stroke-linejoin="round" stroke-linecap="round" font-family="sans-serif" text-anchor="middle">
<rect width="{right}" height="{bottom}" rx="100" fill="{PAPER}"/>"#
    )
}

pub fn end(out: &mut dyn Write) -> Result<()> {
    writeln!(out, "</svg>")
}

pub fn sketch(out: &mut dyn Write, sketch: &Sketch, origin: DVec2) -> Result<()> {
    for ((_, [red, green, blue]), polygons) in &sketch.faces {
        // The stroke closes the seams that smoothing leaves between faces.
        let colour = format!("#{red:02x}{green:02x}{blue:02x}");
        let style = format!(r#"fill="{colour}" stroke="{colour}" stroke-width="7""#);
        paths(out, polygons, origin, &style)?;
    }
    let lines = [
        (&sketch.smooth_edges, 5, 0.55 * legibility(&sketch.smooth_edges)),
        (&sketch.sharp_edges, 9, 0.9 * legibility(&sketch.sharp_edges).max(0.5)),
        (&sketch.wires, 18, 1.0),
    ];
    for (segments, width, opacity) in lines.into_iter().filter(|&(.., opacity)| opacity > 0.0) {
        let style = format!(
            r#"fill="none" stroke="{INK}" stroke-width="{width}" stroke-opacity="{opacity:.2}""#
        );
        paths(out, segments, origin, &style)?;
    }
    Ok(())
}

/// From 0 to 1. Edges that are only a pixel or two long would blacken the picture, so they fade.
fn legibility(segments: &Shapes) -> f64 {
    let length: f64 = segments.iter().map(|ends| ends[0].distance(ends[1])).sum();
    ((length / segments.len().max(1) as f64 - 2.0) / 6.0).clamp(0.0, 1.0)
}

pub fn caption(out: &mut dyn Write, lines: &[String; 2], top: DVec2) -> Result<()> {
    let styles = [(8.0, r#"font-size="160" font-weight="bold""#), (29.0, r#"font-size="130""#)];
    for (line, (drop, style)) in lines.iter().zip(styles) {
        let text = line.replace('&', "&amp;").replace('<', "&lt;");
        let (x, y) = (top.x * UNITS, (top.y + drop) * UNITS);
        writeln!(out, r#"<text x="{x}" y="{y}" fill="{INK}" {style}>{text}</text>"#)?;
    }
    Ok(())
}

fn paths(out: &mut dyn Write, shapes: &Shapes, origin: DVec2, style: &str) -> Result<()> {
    let on_page = |point: &DVec2| ((origin + point.with_y(-point.y)) * UNITS).round();
    for shapes in shapes.chunks(SHAPES_IN_A_PATH) {
        write!(out, r#"<path {style} d=""#)?;
        let mut pen = DVec2::ZERO;
        for shape in shapes {
            for (index, point) in shape.iter().map(on_page).enumerate() {
                let [x, y] = (point - pen).to_array().map(|units| units as i32);
                write!(out, "{}{x} {y}", if index == 0 { 'm' } else { ' ' })?;
                pen = point;
            }
            if shape.len() > 2 {
                write!(out, "z")?;
                pen = on_page(&shape[0]);
            }
        }
        writeln!(out, r#""/>"#)?;
    }
    Ok(())
}
