//! Pairs of elements that meet or nearly meet, between two instances or within one.

mod contact;
mod intersect;
mod walk;

use super::element::Element;
use super::{Instance, checked_distance};
use crate::Result;
use crate::bvh::Kind;
use crate::shape::Contact;
use contact::Tolerances;
use glam::DVec3;
use intersect::{Neighbours, intersect, neighbours};

/// Closest points to bounce between two instances, for a first bound on their distance.
const BOUNCES: usize = 3;

impl Instance<'_> {
    /// Visits each pair of an element of this and one of `other` that are within `margin`, in no
    /// set order, until `visit` fails.
    ///
    /// With no margin, the test is exact, and touching counts.
    pub fn pairs(
        &self,
        other: &Instance<'_>,
        margin: f64,
        visit: &mut dyn FnMut([u32; 2]) -> Result<()>,
    ) -> Result<()> {
        self.each_pair(Some(other), margin, visit)
    }

    /// [`pairs`](Self::pairs) within this instance, each once and with its lower element first.
    ///
    /// Elements that have a corner at one place are neighbours. They count only if they are
    /// triangles that also meet elsewhere, or if they share every corner.
    pub fn self_pairs(
        &self,
        margin: f64,
        visit: &mut dyn FnMut([u32; 2]) -> Result<()>,
    ) -> Result<()> {
        self.each_pair(None, margin, visit)
    }

    /// The contact of each of the [`pairs`](Self::pairs) of points, segments or triangles.
    ///
    /// Across a gap, it joins the closest points. Elements that cross are parted the shortest way
    /// that does not push them into each other's backs.
    pub fn contacts(
        &self,
        other: &Instance<'_>,
        margin: f64,
        visit: &mut dyn FnMut(Contact) -> Result<()>,
    ) -> Result<()> {
        self.each_contact(Some(other), margin, visit)
    }

    /// The contact of each of the [`self_pairs`](Self::self_pairs).
    pub fn self_contacts(
        &self,
        margin: f64,
        visit: &mut dyn FnMut(Contact) -> Result<()>,
    ) -> Result<()> {
        self.each_contact(None, margin, visit)
    }

    /// The deepest of the [`contacts`](Self::contacts) within `max_distance`, which may be
    /// infinite. For instances that are apart, it joins their closest points.
    pub fn closest_contact(
        &self,
        other: &Instance<'_>,
        max_distance: f64,
    ) -> Result<Option<Contact>> {
        let Tolerances { margin, rounding } = self.tolerances(other, max_distance)?;
        let mut reach = margin.min(self.distance_bound(other, margin)? + 4.0 * rounding);
        let mut best = None::<(f64, Contact)>;
        walk::candidates(self, Some(other), reach, &mut |a, b| {
            if let Some(contact) = contact::between(a, b, Tolerances { margin: reach, rounding }) {
                // Of pairs that are level to within rounding, prefer faces that face each other.
                let score = contact.depth - rounding * a.normal(0).dot(b.normal(0));
                if best.is_none_or(|(most, best)| (score, best.elements) > (most, contact.elements))
                {
                    best = Some((score, contact));
                    reach = reach.min((-contact.depth).max(0.0) + 4.0 * rounding);
                }
            }
            Ok(reach)
        })?;
        Ok(best.map(|(_, contact)| contact))
    }

    /// The distance between some point of this and some point of `other`, or infinity.
    fn distance_bound(&self, other: &Instance<'_>, max_distance: f64) -> Result<f64> {
        let mut point = other.bounds().centre();
        let (mut bound, mut reach) = (f64::INFINITY, f64::INFINITY);
        for (bounce, instance) in [self, other].into_iter().cycle().take(1 + BOUNCES).enumerate() {
            let Some(closest) = instance.closest_point(point, reach)? else { break };
            point = closest.point;
            bound = if bounce == 0 { bound } else { closest.distance };
            reach = max_distance.min(bound);
        }
        Ok(bound)
    }

    fn each_pair(
        &self,
        other: Option<&Instance<'_>>,
        margin: f64,
        visit: &mut dyn FnMut([u32; 2]) -> Result<()>,
    ) -> Result<()> {
        walk::candidates(self, other, checked_distance("margin", margin)?, &mut |a, b| {
            let as_neighbours = if other.is_none() { counts_within_one(a, b) } else { None };
            if as_neighbours.unwrap_or_else(|| are_near(a, b, margin)) {
                visit([a.index(), b.index()])?;
            }
            Ok(margin)
        })
    }

    fn each_contact(
        &self,
        other: Option<&Instance<'_>>,
        margin: f64,
        visit: &mut dyn FnMut(Contact) -> Result<()>,
    ) -> Result<()> {
        let tolerances = self.tolerances(other.unwrap_or(self), margin)?;
        walk::candidates(self, other, margin, &mut |a, b| {
            if (other.is_some() || counts_within_one(a, b) != Some(false))
                && let Some(contact) = contact::between(a, b, tolerances)
            {
                visit(contact)?;
            }
            Ok(margin)
        })
    }

    fn tolerances(&self, other: &Instance<'_>, margin: f64) -> Result<Tolerances> {
        for instance in [self, other] {
            let thin = [Kind::Points, Kind::Segments, Kind::Triangles];
            instance.require(&thin, "solids have no contacts: use their surface")?;
        }
        let rounding = self.rounding(DVec3::splat(other.magnitude()));
        Ok(Tolerances { margin: checked_distance("margin", margin)?, rounding })
    }
}

fn are_near(a: &Element<'_>, b: &Element<'_>, margin: f64) -> bool {
    if let (Some(a), Some(b)) = (a.aligned_box(), b.aligned_box()) {
        return (a.min - b.max).0.max((b.min - a.max).0).max(DVec3::ZERO).length() <= margin;
    }
    let faces_near =
        |a, b| intersect(a, b) || (margin > 0.0 && contact::gap(a, b, margin).is_some());
    if a.face_count() == 1 && b.face_count() == 1 {
        return faces_near(a.face(0), b.face(0));
    }
    a.holding(b.face(0)[0]).or(b.holding(a.face(0)[0])).is_some()
        || a.faces().any(|a| b.faces().any(|b| faces_near(a, b)))
}

/// For two elements of one mesh, whether they count as a pair, or `None` if they are no neighbours.
fn counts_within_one(a: &Element<'_>, b: &Element<'_>) -> Option<bool> {
    if a.kind() == Kind::Triangles {
        return match neighbours(a.face(0), b.face(0)) {
            Neighbours::No => None,
            found => Some(found == Neighbours::Crossing),
        };
    }
    let is_shared = |corner: DVec3| b.faces().flatten().any(|other| other == corner);
    let are_neighbours = a.kind() != Kind::Boxes && a.faces().flatten().any(is_shared);
    are_neighbours.then(|| a.faces().flatten().all(is_shared))
}
