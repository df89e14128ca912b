//! Cuts away what is hidden.
//!
//! The canvas says what hides a face, so the work grows with the faces and the samples that they
//! cover, and never with their pairs. The cuts themselves are exact.

use super::canvas::{Canvas, Face, samples};
use hewn_kernel::glam::{DVec2, DVec3};

/// How far behind another a face must be, to be hidden and not in the same plane.
const FACE_MARGIN: f64 = 1e-3;
/// How far a line may sink into a curved surface and still be on it.
const LINE_MARGIN: f64 = 0.4;
/// A hidden line shows for a step or two where it meets an outline.
const FEWEST_STEPS: usize = 4;

/// The convex parts of a face that can be seen. A part too thin to own a sample is left out.
pub fn visible_parts(canvas: &Canvas, index: usize, face: &Face) -> Vec<Vec<DVec3>> {
    let (mut pending, mut parts) = (vec![face.corners.to_vec()], Vec::new());
    while let Some(mut part) = pending.pop() {
        let (mut shows, mut hiders) = (false, Vec::new());
        samples(&part).for_each(|sample| {
            let is_over = |other: &Face| other.height(sample) > face.height(sample) + FACE_MARGIN;
            match canvas.owner(sample) {
                Some((owner, _)) if owner == index => shows = true,
                Some((_, other)) if is_over(other) => hiders.push(other),
                _ => {}
            }
        });
        // Cutting at the middle one halves the work.
        match hiders.get(hiders.len() / 2) {
            _ if !shows => {}
            None => parts.push(part),
            Some(hider) => {
                for (normal, offset) in shadow(hider) {
                    pending.push(clip(&part, |point| offset - normal.dot(point)));
                    part = clip(&part, |point| normal.dot(point) - offset);
                }
            }
        }
    }
    parts
}

/// The walls of the prism behind a face, as inward normals and offsets. It is a little larger than
/// what the face hides, so that no offcut is ever cut by the same face again.
fn shadow(face: &Face) -> [(DVec3, f64); 4] {
    let [a, b, c] = face.corners;
    let side = |from: DVec3, to: DVec3| {
        let normal = DVec3::Z.cross(to - from).normalize();
        (normal, normal.dot(from) - 1e-6)
    };
    let top = (-face.normal, face.normal.dot(DVec3::Z * FACE_MARGIN / 2.0 - a));
    [side(a, b), side(b, c), side(c, a), top]
}

/// The part of a convex polygon where a linear function is not negative.
fn clip(polygon: &[DVec3], value: impl Fn(DVec3) -> f64) -> Vec<DVec3> {
    let mut kept = Vec::new();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (start, end) = (value(from), value(to));
        kept.extend((start >= 0.0).then_some(from));
        kept.extend(((start >= 0.0) != (end >= 0.0)).then(|| from.lerp(to, start / (start - end))));
    }
    kept
}

/// The stretches of a segment that can be seen, to the nearest sample.
pub fn visible_stretches(canvas: &Canvas, [from, to]: [DVec3; 2]) -> Vec<[DVec3; 2]> {
    let steps = (to - from).truncate().length() as usize + 1;
    let place = |step: usize| from.lerp(to, step as f64 / steps as f64);
    let shown: Vec<_> = (0..=steps).filter(|&step| is_visible(canvas, place(step))).collect();
    (shown.chunk_by(|a, b| a + 1 == *b))
        .filter(|run| run.len() > FEWEST_STEPS.min(steps))
        .map(|run| [place(run[0]), place(run[run.len() - 1])])
        .collect()
}

fn is_visible(canvas: &Canvas, point: DVec3) -> bool {
    let is_behind = |face: &Face| face.normal.dot(face.corners[0] - point) > LINE_MARGIN;
    let mut around = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].into_iter();
    around
        .any(|step| canvas.owner(point.truncate() + step).is_none_or(|(_, face)| !is_behind(face)))
}
