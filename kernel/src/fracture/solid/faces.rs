//! Merging triangles into flat faces, so that a cut meets no diagonals.

use super::Surface;
use super::sources::{Sources, barycentric};
use crate::filter::{Appearance, Options};
use crate::math::{Vector, area_normal};
use crate::memory::{Arena, List};
use crate::mesh::{Groups, previous_side, side_ends};
use crate::{NONE, Result};
use glam::DVec3;

/// Triangles are ranked by their area to within a factor of two, in this many classes.
const CLASSES: u32 = 32;

/// Polygons, perhaps with holes, across each of which every attribute is linear.
pub(in crate::fracture) struct Faces<'a> {
    /// The face of each triangle.
    pub labels: &'a [u32],
    /// The triangles, face after face.
    members: &'a [u32],
    /// Where each face starts among the members, and then where the last ends.
    starts: &'a [u32],
    /// The most triangles in one face.
    pub most_triangles: usize,
}

impl<'a> Faces<'a> {
    /// Floods out from each triangle that is in no face yet. Large ones go first, because their
    /// planes are the most certain.
    pub(super) fn grow(
        surface: &Surface<'_>,
        sources: &Sources<'_>,
        appearance: &Appearance<'_>,
        arena: &mut Arena<'a>,
    ) -> Result<Self> {
        let count = surface.triangles.len();
        let labels = arena.filled(count, NONE)?;
        let (mut members, mut starts) = (arena.list(count)?, arena.list(count + 1)?);
        let scratch = &mut arena.scope();
        let flood = Flood { surface, sources, appearance };
        for &seed in largest_first(surface, scratch)?.items() {
            if labels[seed as usize] == NONE {
                labels[seed as usize] = starts.len() as u32;
                starts.push(members.len() as u32);
                flood.spread(seed, labels, &mut members);
            }
        }
        starts.push(count as u32);
        let most_triangles =
            starts.windows(2).map(|ends| ends[1] - ends[0]).max().unwrap_or(0) as usize;
        Ok(Self {
            labels,
            members: members.into_slice(),
            starts: starts.into_slice(),
            most_triangles,
        })
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The triangles of `face`. The first gives its plane.
    #[inline]
    pub fn triangles(&self, face: u32) -> &'a [u32] {
        &self.members[self.starts[face as usize] as usize..self.starts[face as usize + 1] as usize]
    }

    /// The face on the left of `side`, which may be [`NONE`].
    #[inline(always)]
    pub fn of_side(&self, side: u32) -> u32 {
        self.labels.get(side as usize / 3).copied().unwrap_or(NONE)
    }
}

fn largest_first<'a>(surface: &Surface<'_>, arena: &mut Arena<'a>) -> Result<Groups<'a>> {
    let exponent = |triangle: usize| {
        let size = area_normal(surface.corners(triangle as u32)).abs().element_sum();
        (size.to_bits() >> 52) as u16
    };
    let exponents = &*arena.mapped(surface.triangles.len(), exponent)?;
    let highest = exponents.iter().copied().max().unwrap_or(0);
    let classes = exponents.iter().map(|&exponent| u32::from(highest - exponent).min(CLASSES - 1));
    Groups::new(CLASSES as usize, exponents.len(), classes.zip(0..), arena)
}

struct Flood<'f> {
    surface: &'f Surface<'f>,
    sources: &'f Sources<'f>,
    appearance: &'f Appearance<'f>,
}

impl Flood<'_> {
    fn spread(&self, seed: u32, labels: &mut [u32], members: &mut List<'_, u32>) {
        let surface = self.surface;
        let corners = surface.corners(seed);
        let normal = area_normal(corners);
        let limit = surface.tolerance * normal.length();
        let mut next = members.len();
        members.push(seed);
        while let Some(&triangle) = members.get(next) {
            next += 1;
            for side in 3 * triangle..3 * triangle + 3 {
                let twin = surface.twins[side as usize];
                let joins = labels.get(twin as usize / 3) == Some(&NONE)
                    && normal.dot(surface.start(previous_side(twin)) - corners[0]).abs() <= limit
                    && normal.dot(area_normal(surface.corners(twin / 3))) > 0.0
                    && self.looks_alike(seed, side, twin);
                if joins {
                    labels[twin as usize / 3] = labels[seed as usize];
                    members.push(twin / 3);
                }
            }
        }
    }

    /// Whether the triangle of `twin` carries on the appearance of `seed`.
    fn looks_alike(&self, seed: u32, side: u32, twin: u32) -> bool {
        let (Self { surface, sources, appearance }, triangles) = (self, self.surface.triangles);
        let label = |triangle: u32| {
            appearance.labels.map(|labels| labels[sources.triangles[triangle as usize] as usize])
        };
        let [to, from] = side_ends(triangles, twin);
        if label(seed) != label(twin / 3) || side_ends(triangles, side) != [from, to] {
            return false;
        }
        if appearance.width() == 0 {
            return true;
        }
        let apex = triangles.as_flattened()[previous_side(twin) as usize];
        let [u, v, w] = barycentric(surface.corners(seed), surface.positions[apex as usize]);
        let [a, b, c] = triangles[seed as usize];
        // What the apex has, less what the seed foretells for it.
        let terms = [(apex, 1.0), (a, -u), (b, -v), (c, -w)].map(|(vertex, weight)| {
            (sources.of([vertex; 3], [1.0, 0.0, 0.0], surface.positions[vertex as usize]), weight)
        });
        let channels_agree = appearance.channels.iter().all(|channel| {
            let errors =
                terms.iter().map(|(source, weight)| source.mix(channel.values)[0] * weight);
            errors.sum::<f64>().abs() <= channel.tolerance
        });
        channels_agree
            && appearance.normals.is_none_or(|normals| {
                let unit = |normal| Vector::from(normal).try_normalize().unwrap_or_default().0;
                let errors =
                    terms.iter().map(|(source, weight)| unit(source.mix(normals)) * weight);
                errors.sum::<DVec3>().length() <= Options::default().normal_angle
            })
    }
}
