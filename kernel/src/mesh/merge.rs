//! Several meshes, or several instances of one, written out as one mesh.

use crate::math::Transform;
use crate::view::{
    Batch, Coords, CoordsMut, Indices, IndicesMut, MAX_SIMPLICES, MAX_VERTICES, Mesh,
};
use crate::{Element, Error, ErrorKind, Result};

/// Writes the vertices and the simplices of `meshes`, one mesh after another and each in its own
/// order, so that attributes merge by concatenation. Nothing is welded, and a refusal writes
/// nothing. It takes linear time.
pub fn merge<'m, const N: usize>(
    mut positions: CoordsMut<'_>,
    mut simplices: IndicesMut<'_, N>,
    meshes: impl Iterator<Item = Mesh<'m, N>> + Clone,
) -> Result<()> {
    let mut total = Place::default();
    for mesh in meshes.clone() {
        positions.view().scalar().check_holds(&mesh.bounds())?;
        total = total.after(&mesh);
    }
    total.check_fits(&positions, &simplices)?;
    let mut place = Place::default();
    for mesh in meshes {
        for (index, position) in mesh.positions().iter().enumerate() {
            positions.set(place.vertex + index, position);
        }
        place.write(&mut simplices, mesh.simplices(), false);
        place = place.after(&mesh);
    }
    Ok(())
}

/// Writes a copy of `mesh` for each of `transforms`, as [`merge`] would. A mirrored copy is rewound
/// to stay outward. `normals` are those of `mesh`, and room for those of the copies.
pub fn bake_instances<const N: usize>(
    mut positions: CoordsMut<'_>,
    mut normals: Option<(Coords<'_>, CoordsMut<'_>)>,
    mut simplices: IndicesMut<'_, N>,
    mesh: &Mesh<'_, N>,
    transforms: impl Iterator<Item = Transform> + Clone,
) -> Result<()> {
    let mut total = Place::default();
    for (instance, transform) in transforms.clone().enumerate() {
        let holds = positions.view().scalar().check_holds(&(transform * mesh.bounds()));
        holds.map_err(|error| error.at(Element::Instance, instance))?;
        total = total.after(mesh);
    }
    total.check_fits(&positions, &simplices)?;
    if let Some((from, to)) = &normals {
        super::normals::check_one_each(from, mesh)?;
        check_room("normals", to.view().len(), total.vertex)?;
    }
    let mut place = Place::default();
    for transform in transforms {
        let range = place.vertex..place.after(mesh).vertex;
        Batch::new(mesh.positions(), positions.reborrow().range(range.clone()))?
            .transform_points(&transform);
        if let Some((from, to)) = &mut normals {
            Batch::new(*from, to.reborrow().range(range))?.transform_normals(&transform);
        }
        place.write(&mut simplices, mesh.simplices(), N > 2 && transform.mirrors());
        place = place.after(mesh);
    }
    Ok(())
}

/// Where a mesh starts in the output.
#[derive(Clone, Copy, Default)]
struct Place {
    vertex: usize,
    simplex: usize,
}

impl Place {
    fn after<const N: usize>(self, mesh: &Mesh<'_, N>) -> Self {
        Self {
            vertex: self.vertex.saturating_add(mesh.positions().len()),
            simplex: self.simplex.saturating_add(mesh.simplices().len()),
        }
    }

    fn check_fits<const N: usize>(
        self,
        positions: &CoordsMut<'_>,
        simplices: &IndicesMut<'_, N>,
    ) -> Result<()> {
        if self.vertex > MAX_VERTICES || self.simplex > MAX_SIMPLICES {
            let reason = "the result would have more than 2^30 vertices or 2^28 simplices";
            return Err(Error::new(ErrorKind::TooLarge, reason));
        }
        check_room("positions", positions.view().len(), self.vertex)?;
        check_room("simplices", simplices.view().len(), self.simplex)?;
        simplices.check_width(self.vertex)
    }

    fn write<const N: usize>(self, to: &mut IndicesMut<'_, N>, from: Indices<'_, N>, rewind: bool) {
        for (index, simplex) in from.iter().enumerate() {
            let simplex = simplex.map(|vertex| vertex + self.vertex as u32);
            to.set(
                self.simplex + index,
                if rewind { super::orient::flipped(simplex) } else { simplex },
            );
        }
    }
}

fn check_room(buffer: &'static str, capacity: usize, needed: usize) -> Result<()> {
    if capacity < needed { Err(Error::buffer_too_small(buffer, needed)) } else { Ok(()) }
}
