use crate::harness::message;
use crate::math::scale;
use hewn::*;

const ORIGIN: [f64; 3] = [0.0; 3];
const UP: [f64; 3] = [0.0, 0.0, 2.0];
const FROM_ABOVE: HewnRay = HewnRay {
    origin: [0.0, 0.0, 5.0],
    direction: [0.0, 0.0, -1.0],
    t_min: 0.0,
    t_max: f64::INFINITY,
    time: 0.0,
};

pub fn sphere(centre: [f64; 3], radius: f64) -> HewnShape {
    sweep!(t => hewn_shape_sphere(t.out(), t.slice(&centre), radius, t.error())).value(0)
}

pub fn floor() -> HewnShape {
    sweep!(t => hewn_shape_half_plane(t.out(), t.slice(&ORIGIN), t.slice(&UP), t.error())).value(0)
}

fn bounds(shape: &HewnShape) -> HewnBounds {
    sweep!(t => hewn_shape_bounds(t.out(), t.value(shape), t.error())).value(0)
}

#[test]
fn each_shape_has_its_kind_and_its_top() {
    let shapes = [
        floor(),
        sphere(UP, 1.0),
        sweep!(t => hewn_shape_cylinder(t.out(), t.slice(&ORIGIN), t.slice(&UP), 0.5, t.error()))
            .value(0),
        sweep!(t => hewn_shape_capsule(t.out(), t.slice(&ORIGIN), t.slice(&UP), 0.5, t.error()))
            .value(0),
        sweep!(t => hewn_shape_box(t.out(), t.slice(&UP), t.slice(&[1.0, 1.0, 2.0]), t.error()))
            .value(0),
    ];
    let kinds = [
        HEWN_SHAPE_HALF_PLANE,
        HEWN_SHAPE_SPHERE,
        HEWN_SHAPE_CYLINDER,
        HEWN_SHAPE_CAPSULE,
        HEWN_SHAPE_BOX,
    ];
    assert_eq!(shapes.map(|shape| shape.kind), kinds);
    for (shape, top) in shapes.iter().zip([0.0, 3.0, 2.0, 2.5, 4.0]) {
        let right = HewnSurfacePoint {
            point: [0.0, 0.0, top],
            normal: [0.0, 0.0, 1.0],
            distance: 5.0 - top,
        };
        let closest = sweep!(t => hewn_shape_closest_point(t.out(), t.value(shape), t.slice(&FROM_ABOVE.origin), t.error()));
        let hit = sweep!(t => hewn_shape_first_hit(t.out(), t.value(shape), t.value(&FROM_ABOVE), t.error()));
        assert_eq!((closest.value(0), hit.value(0), bounds(shape).max[2]), (right, right, top));
    }
}

#[test]
fn a_moved_sphere_answers_rays() {
    let (ball, double) = (sphere([0.0, 0.0, 1.0], 0.5), scale(2.0, 2.0, 2.0));
    let ball =
        sweep!(t => hewn_shape_transform(t.out(), t.value(&ball), t.value(&double), t.error()))
            .value(0);
    let inside = sweep!(t => hewn_shape_ray_interval(t.out(), t.value(&ball), t.value(&FROM_ABOVE), t.error()));
    assert_eq!(inside.value::<HewnInterval>(0), HewnInterval { enter: 2.0, leave: 4.0 });
    let short = HewnRay { t_max: 1.0, ..FROM_ABOVE };
    let miss =
        sweep!(t => hewn_shape_first_hit(t.out(), t.value(&ball), t.value(&short), t.error()));
    assert_eq!(miss.value::<HewnSurfacePoint>(0).distance, f64::INFINITY);
}

#[test]
fn a_damaged_shape_is_refused() {
    let refusal = |shape: HewnShape| {
        let mut error = HewnError::default();
        unsafe { hewn_shape_bounds(&mut HewnBounds::default(), &shape, &mut error) };
        message(&error)
    };
    let ball = sphere(ORIGIN, 1.0);
    assert_eq!(refusal(HewnShape::default()), "shape: the kind is none of HEWN_SHAPE_*");
    assert_eq!(refusal(HewnShape { half_size: UP, ..ball }), "shape: its radii differ");
    let crooked = refusal(HewnShape { axes: [f64::NAN; 9], ..ball });
    assert_eq!(crooked, "shape: its axes are not unit vectors at right angles");
}

#[test]
fn volumes_are_fitted() {
    let points = [[0.0, 0.0, -1.0], [0.0, 0.0, 3.0], [0.0, 0.0, 1.0]];
    let ball = sweep!(t => hewn_points_sphere(t.out(), t.coords(&points), t.error()));
    assert_eq!(ball.value::<HewnShape>(0), sphere([0.0, 0.0, 1.0], 2.0));
    let rod: HewnShape =
        sweep!(t => hewn_points_box(t.out(), t.coords(&points), t.error())).value(0);
    assert!((rod.half_size.iter().sum::<f64>() - 2.0).abs() < 1e-12);

    let slabs: HewnSlabs =
        sweep!(t => hewn_points_slabs(t.out(), t.coords(&points), 6, t.error())).value(0);
    let overlap =
        sweep!(t => hewn_slabs_overlap(t.out(), t.slice(&[slabs]), t.slice(&[slabs]), t.error()));
    let above = sweep!(t => hewn_slabs_contain(t.out(), t.value(&slabs), t.slice(&FROM_ABOVE.origin), t.error()));
    assert_eq!((overlap.value(0), above.value(0)), (1u32, 0u32));
    let inside = sweep!(t => hewn_slabs_ray_interval(t.out(), t.value(&slabs), t.value(&FROM_ABOVE), t.error()));
    assert_eq!(inside.value::<HewnInterval>(0), HewnInterval { enter: 2.0, leave: 6.0 });
}
