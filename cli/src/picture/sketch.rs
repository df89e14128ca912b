//! The faces and lines of a figure that can be seen.

use super::canvas::{Canvas, Face};
use super::hiding::{visible_parts, visible_stretches};
use super::{Camera, Edges, Figure};
use crate::progress::Progress;
use hewn_kernel::glam::{DVec2, DVec3};
use std::collections::BTreeMap;

/// Along each side of a pixel.
const SAMPLES: f64 = 2.0;
/// The cosine of the least bend that counts as a crease: about 30 degrees.
const CREASE: f64 = 0.87;
/// The unit direction to the light, which is over the viewer's left shoulder.
const LIGHT: DVec3 = DVec3::new(-0.48, 0.64, 0.6);

/// Polygons or segments, in pixels from the bottom left.
pub type Shapes = Vec<Vec<DVec2>>;

#[derive(Default)]
pub struct Sketch {
    /// By whether they are whole, and by colour. Whole ones go on top, over the tips of offcuts.
    pub faces: BTreeMap<(bool, [u8; 3]), Shapes>,
    pub smooth_edges: Shapes,
    pub sharp_edges: Shapes,
    /// The lines and points that belong to no face.
    pub wires: Shapes,
}

impl Sketch {
    pub fn new(figure: &Figure, edges: Edges, camera: &Camera, size: DVec2) -> Self {
        let work = figure.triangles.len() + figure.seams.len();
        let progress = Progress::counted("drawing", work);
        let points = camera.fit(&figure.positions, size * SAMPLES);
        let place = |vertex: u32| points[vertex as usize];
        let corners = |triangle: usize| figure.triangles[triangle].map(place);
        let faces: Vec<_> = (0..figure.triangles.len()).map(corners).map(Face::new).collect();
        let canvas = Canvas::new(&faces, size * SAMPLES, || progress.step());
        let lines = |ends: [u32; 2]| {
            visible_stretches(&canvas, ends.map(place)).into_iter().map(|ends| in_pixels(&ends))
        };

        let mut sketch = Self::default();
        for (index, face) in canvas.owners() {
            for part in visible_parts(&canvas, index, face) {
                let layer = (part == face.corners, shade(figure.colours[index], face.normal));
                sketch.faces.entry(layer).or_default().push(in_pixels(&part));
            }
        }
        for seam in figure.seams.iter().inspect(|_| progress.step()) {
            match (seam.between.is_none_or(|pair| is_sharp(pair.map(corners))), edges) {
                (true, Edges::All | Edges::Sharp) => sketch.sharp_edges.extend(lines(seam.ends)),
                (false, Edges::All) => sketch.smooth_edges.extend(lines(seam.ends)),
                _ => {}
            }
        }
        sketch.wires.extend(figure.wires.iter().flat_map(|&ends| lines(ends)));
        sketch
    }
}

fn in_pixels(shape: &[DVec3]) -> Vec<DVec2> {
    shape.iter().map(|point| point.truncate() / SAMPLES).collect()
}

fn shade(colour: DVec3, normal: DVec3) -> [u8; 3] {
    let brightness = 0.72 + 0.28 * normal.dot(LIGHT);
    (255.0 * brightness * colour).round().to_array().map(|channel| channel as u8)
}

/// Whether two neighbours meet in a crease or an outline.
fn is_sharp(pair: [[DVec3; 3]; 2]) -> bool {
    let [a, b] = pair.map(|[a, b, c]| (b - a).cross(c - a));
    a.z * b.z < 0.0 || a.dot(b) < CREASE * a.length() * b.length()
}
