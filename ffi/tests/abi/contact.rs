use crate::query::Built;
use crate::shape::{floor, sphere};
use hewn::*;

const TRIANGLE: [[f64; 3]; 3] = [[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [0.0, 4.0, 0.0]];
const DENT: HewnContact = HewnContact {
    point: [1.0, 1.0, 0.0],
    normal: [0.0, 0.0, -1.0],
    depth: 0.25,
    weights: [0.5, 0.25, 0.25, 0.0, 0.0, 0.0],
    elements: [HEWN_NONE; 2],
};

#[test]
fn a_sphere_dents_a_triangle_but_not_its_edge() {
    let ball = sphere([1.0, 1.0, 0.75], 1.0);
    let contact = |count: usize, margin| -> HewnContact {
        let corners = TRIANGLE[..count].as_flattened();
        sweep!(t => hewn_simplex_contact(t.out(), t.slice(corners), count, t.value(&ball), margin, t.error())).value(0)
    };
    assert_eq!(contact(3, 0.0), DENT);
    assert_eq!([contact(1, 0.0).depth, contact(2, 0.0).depth], [f64::NEG_INFINITY; 2]);
    assert_eq!(contact(2, 1.0).depth, -0.25);
}

#[test]
fn a_sphere_dents_the_floor() {
    let (floor, ball) = (floor(), sphere([1.0, 1.0, 0.75], 1.0));
    let contact =
        sweep!(t => hewn_shape_contact(t.out(), t.value(&floor), t.value(&ball), 0.0, t.error()));
    assert_eq!(contact.value::<HewnContact>(0), HewnContact { weights: [0.0; 6], ..DENT });
    let overlap =
        sweep!(t => hewn_shape_overlap(t.out(), t.value(&floor), t.value(&ball), t.error()));
    assert_eq!(overlap.value::<u32>(0), 1);
}

#[test]
fn a_sphere_dents_a_mesh() {
    let mesh = Built::new(HEWN_TREE_TRIANGLES, &TRIANGLE.map(|corner| corner.map(|c| c as f32)));
    let (ball, scratch) = (sphere([1.0, 1.0, 0.75], 1.0), hewn_tree_contacts_scratch(1));
    let found = sweep!(t => hewn_tree_shape_contacts(t.buffer::<HewnContact>(1), mesh.tree(t), t.value(&ball), 0.0, t.arena(scratch), t.error()));
    assert_eq!(found.list::<HewnContact>(0), [HewnContact { elements: [0, HEWN_NONE], ..DENT }]);
}
