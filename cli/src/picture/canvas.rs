//! A grid of samples, each of which knows the nearest triangle.

use hewn_kernel::NONE;
use hewn_kernel::glam::{DVec2, DVec3};

/// A triangle that is not seen edge-on.
#[derive(Clone, Copy)]
pub struct Face {
    /// Anticlockwise in the picture.
    pub corners: [DVec3; 3],
    /// The unit normal of the side that is seen.
    pub normal: DVec3,
}

impl Face {
    pub fn new([a, b, c]: [DVec3; 3]) -> Option<Self> {
        let normal = (b - a).cross(c - a).try_normalize().filter(|n| n.z.abs() > 1e-6)?;
        let corners = if normal.z > 0.0 { [a, b, c] } else { [a, c, b] };
        Some(Self { corners, normal: normal * normal.z.signum() })
    }

    /// The z of its plane at a place in the picture.
    pub fn height(&self, at: DVec2) -> f64 {
        let [origin, ..] = self.corners;
        origin.z - self.normal.truncate().dot(at - origin.truncate()) / self.normal.z
    }
}

/// The samples are at whole coordinates, and a face that is nearest at one of them owns it.
pub struct Canvas<'a> {
    faces: &'a [Option<Face>],
    width: usize,
    owners: Vec<u32>,
}

impl<'a> Canvas<'a> {
    /// Every face must lie between the origin and `size`. `step` is called for each.
    pub fn new(faces: &'a [Option<Face>], size: DVec2, step: impl Fn()) -> Self {
        let (width, count) = (size.x as usize, size.element_product() as usize);
        let mut canvas = Self { faces, width, owners: vec![NONE; count] };
        let mut heights = vec![f64::NEG_INFINITY; count];
        for (index, face) in (0..).zip(faces).inspect(|_| step()) {
            let Some(face) = face else { continue };
            samples(&face.corners).for_each(|sample| {
                let (slot, height) = (canvas.slot(sample), face.height(sample));
                if height > heights[slot] {
                    (heights[slot], canvas.owners[slot]) = (height, index);
                }
            });
        }
        canvas
    }

    /// The faces that own any sample, each with its index.
    pub fn owners(&self) -> impl Iterator<Item = (usize, &'a Face)> {
        let mut owns = vec![false; self.faces.len()];
        let owners = self.owners.iter().filter(|&&owner| owner != NONE);
        owners.for_each(|&owner| owns[owner as usize] = true);
        let faces = self.faces.iter().enumerate().filter(move |&(index, _)| owns[index]);
        faces.filter_map(|(index, face)| Some((index, face.as_ref()?)))
    }

    fn slot(&self, sample: DVec2) -> usize {
        sample.y as u32 as usize * self.width + sample.x as u32 as usize
    }

    /// The owner of the sample at or just before a place, with its index.
    pub fn owner(&self, sample: DVec2) -> Option<(usize, &'a Face)> {
        let index = self.owners[self.slot(sample)] as usize;
        Some((index, self.faces.get(index)?.as_ref()?))
    }
}

/// The samples in a convex polygon and on its border.
pub fn samples(polygon: &[DVec3]) -> impl Iterator<Item = DVec2> {
    let rows = whole_numbers_among(polygon.iter().map(|corner| corner.y));
    rows.flat_map(move |row| {
        let ends = polygon.iter().zip(polygon.iter().cycle().skip(1));
        let crossings = ends.filter_map(move |(&a, &b)| {
            // Always upwards, so that neighbours round alike and leave no gap.
            let (low, high) = if a.y < b.y { (a, b) } else { (b, a) };
            let share = (f64::from(row) - low.y) / (high.y - low.y);
            (0.0..=1.0).contains(&share).then_some(low.x + share * (high.x - low.x))
        });
        whole_numbers_among(crossings).map(move |column| DVec2::new(column.into(), row.into()))
    })
}

/// From the least of some positive numbers to the greatest.
fn whole_numbers_among(numbers: impl Iterator<Item = f64>) -> std::ops::Range<u32> {
    let (least, greatest) = numbers.fold((f64::MAX, -1.0), |(a, b), n| (n.min(a), n.max(b)));
    least.ceil() as u32..(greatest + 1.0) as u32
}
