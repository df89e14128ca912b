//! Decides which way each patch faces, and picks out those that enclose a volume.

use super::boxes::Boxes;
use crate::Result;
use crate::math::{Bounds, Point};
use crate::memory::{Arena, List};
use crate::mesh::Groups;
use crate::mesh::patches::Patches;
use crate::view::TriangleMesh;
use glam::DVec3;

/// A shell has at least the triangles of a tetrahedron.
const FEWEST_TRIANGLES: usize = 4;
/// A bit for each of a shell's probes.
const ALL_PROBES: u8 = 0b11_1111;

/// A patch that is closed, or more closed than a hemisphere.
#[derive(Clone, Copy)]
pub struct Shell {
    pub patch: u32,
    pub is_closed: bool,
    pub bounds: Bounds,
    /// Whether its lowest triangle faces its inside.
    faces_in: bool,
    /// The triangles that reach farthest down and then up each axis.
    extremes: [u32; 6],
    /// The probes that are within an odd number of closed shells.
    pub in_closed: u8,
    /// Likewise for shells that leak.
    pub in_leaky: u8,
}

pub struct Shells<'a> {
    pub shells: List<'a, Shell>,
    /// The triangles of each patch.
    pub members: Groups<'a>,
    /// For each patch, whether most of its area is wound against its lowest triangle.
    is_outvoted: &'a mut [bool],
}

impl<'a> Shells<'a> {
    pub fn survey(
        mesh: &TriangleMesh<'_>,
        patches: &mut Patches<'_>,
        open_sides: &[[bool; 3]],
        arena: &mut Arena<'a>,
    ) -> Result<Self> {
        let count = open_sides.len();
        let patch_of = arena.mapped(count, |triangle| patches.find(triangle as u32).0)?;
        let members = Groups::new(count, count, patch_of.iter().copied().zip(0..), arena)?;
        let most = members.iter().filter(|patch| patch.len() >= FEWEST_TRIANGLES).count();
        let mut shells = arena.list(most)?;
        let is_outvoted = arena.filled(count, false)?;
        for triangles in members.iter().filter(|patch| patch.len() > 1) {
            let (patch, sums) = (triangles[0], Sums::over(triangles, mesh, patches));
            is_outvoted[patch as usize] = 2.0 * sums.area_against > sums.area;
            let volume = sums.volume_about_centroid();
            if triangles.len() >= FEWEST_TRIANGLES
                && 2.0 * sums.normal.length() < sums.area
                && volume != 0.0
            {
                let is_closed = triangles.iter().all(|&t| open_sides[t as usize] == [false; 3]);
                let (faces_in, extremes) = (volume < 0.0, sums.extremes);
                let [min, max] = sums.reach.map(Point::from);
                shells.push(Shell {
                    bounds: Bounds { min, max },
                    patch,
                    is_closed,
                    faces_in,
                    extremes,
                    in_closed: 0,
                    in_leaky: 0,
                });
            }
        }
        Ok(Self { shells, members, is_outvoted })
    }

    /// The buffers of [`survey`](Self::survey) and the tree over the shells, for a size query.
    pub fn layout(triangles: usize, arena: &mut Arena<'_>) -> Result<()> {
        let most = triangles / FEWEST_TRIANGLES;
        arena.list::<u32>(triangles)?;
        Groups::<u32>::buffers(triangles, triangles, arena)?;
        arena.list::<Shell>(most)?;
        arena.list::<bool>(triangles)?;
        Boxes::layout(most, arena)
    }

    /// For each patch, whether its lowest triangle must be flipped.
    pub fn into_verdicts(self) -> &'a [bool] {
        for shell in self.shells.iter().filter(|shell| shell.in_leaky == 0) {
            match shell.in_closed {
                0 => self.is_outvoted[shell.patch as usize] = shell.faces_in,
                ALL_PROBES => self.is_outvoted[shell.patch as usize] = !shell.faces_in,
                _ => {}
            }
        }
        self.is_outvoted
    }
}

impl Shell {
    /// A point near each extreme. Being within a triangle, it is clear of the edges and vertices
    /// at which shells may touch.
    pub fn probes(&self, mesh: &TriangleMesh<'_>) -> [DVec3; 6] {
        core::array::from_fn(|k| {
            let corners @ [a, b, c] = mesh.corners(self.extremes[k] as usize);
            let reach = DVec3::from(corners.map(|p| p[k % 3]));
            let tip = corners[if k < 3 { reach.min_position() } else { reach.max_position() }];
            tip + ((a - tip) + (b - tip) + (c - tip)) / 64.0
        })
    }
}

/// Sums over a patch that is wound like its lowest triangle, measured from a corner of that.
#[derive(Default)]
struct Sums {
    area: f64,
    area_against: f64,
    normal: DVec3,
    /// Of area times the sum of the corners.
    moment: DVec3,
    volume: f64,
    reach: [[f64; 3]; 2],
    extremes: [u32; 6],
}

impl Sums {
    fn over(triangles: &[u32], mesh: &TriangleMesh<'_>, patches: &mut Patches<'_>) -> Self {
        let origin = mesh.corners(triangles[0] as usize)[0];
        let mut sums = Self { reach: [[f64::MAX; 3], [f64::MIN; 3]], ..Self::default() };
        for &triangle in triangles {
            let [a, b, c] = mesh.corners(triangle as usize);
            let against = patches.find(triangle).1;
            let normal = (b - a).cross(c - a) * if against { -1.0 } else { 1.0 };
            let area = normal.length();
            sums.area += area;
            sums.area_against += if against { area } else { 0.0 };
            sums.normal += normal;
            sums.moment += area * ((a - origin) + (b - origin) + (c - origin));
            sums.volume += normal.dot(a - origin);
            sums.extend(triangle, a.min(b).min(c), a.max(b).max(c));
        }
        sums
    }

    #[inline]
    fn extend(&mut self, triangle: u32, low: DVec3, high: DVec3) {
        for axis in 0..3 {
            if low[axis] < self.reach[0][axis] {
                (self.reach[0][axis], self.extremes[axis]) = (low[axis], triangle);
            }
            if high[axis] > self.reach[1][axis] {
                (self.reach[1][axis], self.extremes[3 + axis]) = (high[axis], triangle);
            }
        }
    }

    /// The volume of an open patch depends on where it is seen from.
    fn volume_about_centroid(&self) -> f64 {
        self.volume - self.normal.dot(self.moment) / (3.0 * self.area)
    }
}
