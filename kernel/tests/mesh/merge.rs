use crate::*;
use hewn_kernel::ErrorKind;
use hewn_kernel::math::{Transform, Vector};
use hewn_kernel::mesh::{bake_instances, merge};
use hewn_kernel::view::{CoordsMut, IndicesMut};

fn room(vertices: usize, triangles: usize) -> Surface {
    Surface { positions: vec![[0.0; 3]; vertices], triangles: vec![[0; 3]; triangles] }
}

#[test]
fn meshes_follow_one_another() {
    let meshes = [cube([0.0; 3], 1.0), Surface::default(), shapes::sphere(0)];
    let merged = |mut out: Surface| {
        let (positions, triangles) = (CoordsMut::new(&mut out.positions), &mut out.triangles);
        merge(positions, IndicesMut::new(triangles), meshes.iter().map(view)).map(|()| out)
    };
    assert_eq!(merged(room(14, 20)).unwrap(), together(meshes.clone()));
    assert_eq!(merged(room(14, 19)).unwrap_err().needed, 20);
}

#[test]
fn a_mirrored_instance_stays_outward() {
    let cube = cube([-0.5; 3], 1.0);
    let transforms =
        [Transform::translate(Vector::X * 9.0), Transform::scale(Vector::new(-1.0, 2.0, 3.0))];
    let (mut out, mut normals) = (room(16, 24), [[0.0f64; 3]; 16]);
    bake_instances(
        CoordsMut::new(&mut out.positions),
        Some((Coords::new(&cube.positions), CoordsMut::new(&mut normals))),
        IndicesMut::new(&mut out.triangles),
        &view(&cube),
        transforms.into_iter().map(Result::unwrap),
    )
    .unwrap();
    assert!(out.is_closed_manifold() && (out.volume() - 7.0).abs() < 1e-12);
    let outward = DVec3::from(out.positions[8]).recip().normalize();
    assert!(outward.abs_diff_eq(normals[8].into(), 1e-15));
}

#[test]
fn narrow_outputs_are_refused() {
    let cube = cube([0.0; 3], 1.0);
    let refusal = |transform: Transform, copies: usize| {
        let (mut positions, mut triangles) =
            (vec![[0f32; 3]; 8 * copies], vec![[0; 3]; 12 * copies]);
        let (positions, triangles) =
            (CoordsMut::new(&mut positions), IndicesMut::from_u16(&mut triangles));
        let transforms = std::iter::repeat_n(transform, copies);
        bake_instances(positions, None, triangles, &view(&cube), transforms).unwrap_err().kind
    };
    assert_eq!(refusal(Transform::IDENTITY, 8193), ErrorKind::TooLarge);
    assert_eq!(refusal(Transform::translate(Vector::X * 1e40).unwrap(), 1), ErrorKind::TooLarge);
}
