use crate::harness::message;
use hewn::*;
use std::f64::consts::FRAC_PI_2;

const BOX: HewnBounds = HewnBounds { min: [0.0; 3], max: [2.0, 3.0, 6.0] };
const OTHER: HewnBounds = HewnBounds { min: [1.0; 3], max: [4.0; 3] };
const RAY: HewnRay = HewnRay {
    origin: [-1.0, 1.0, 1.0],
    direction: [2.0, 0.0, 0.0],
    t_min: 0.0,
    t_max: 9.0,
    time: 5.0,
};
const RAYS: HewnRayDifferential = HewnRayDifferential {
    x_origin: [-1.0, 3.0, 1.0],
    x_direction: [2.0, 0.0, 0.0],
    y_origin: [-1.0, 1.0, 1.0],
    y_direction: [2.0, 0.0, 4.0],
};

pub fn scale(x: f64, y: f64, z: f64) -> HewnTransform {
    sweep!(t => hewn_transform_scale(t.out(), x, y, z, t.error())).value(0)
}

#[test]
fn points_frames_and_rays() {
    let out =
        sweep!(t => hewn_point_distance(t.out(), t.slice(&BOX.min), t.slice(&BOX.max), t.error()));
    assert_eq!(out.value::<f64>(0), 7.0);
    let ends = [BOX.min, BOX.max];
    let out = sweep!(t => hewn_points_weighted_sum(t.array(3), t.unlimited().coords(&ends), t.slice(&[0.5, 0.5]), t.error()));
    assert_eq!(out.list::<f64>(0), [1.0, 1.5, 3.0]);
    let out = sweep!(t => hewn_frame_from_z(t.out(), t.slice(&[0.0, 0.0, 5.0]), t.error()));
    assert_eq!(out.value::<HewnFrame>(0).z, [0.0, 0.0, 1.0]);
    let out = sweep!(t => hewn_ray_at(t.array(3), t.value(&RAY), 2.0, t.error()));
    assert_eq!(out.list::<f64>(0), [3.0, 1.0, 1.0]);
    let out = sweep!(t => hewn_ray_scale_differential(t.out(), t.value(&RAY), t.slice(&[RAYS]), 0.5, t.error()));
    assert_eq!(out.value::<HewnRayDifferential>(0).x_origin, [-1.0, 2.0, 1.0]);
}

#[test]
fn boxes() {
    let empty = sweep!(t => hewn_bounds_empty(t.out(), t.error())).value::<HewnBounds>(0);
    let out =
        sweep!(t => hewn_bounds_include(t.out(), t.slice(&[empty]), t.slice(&BOX.max), t.error()));
    assert_eq!(out.value::<[[f64; 3]; 2]>(0), [BOX.max; 2]);
    let out =
        sweep!(t => hewn_bounds_union(t.out(), t.slice(&[BOX]), t.slice(&[OTHER]), t.error()));
    assert_eq!(out.value::<HewnBounds>(0).max, [4.0, 4.0, 6.0]);
    let out =
        sweep!(t => hewn_bounds_intersection(t.out(), t.value(&BOX), t.value(&OTHER), t.error()));
    assert_eq!(out.value::<HewnBounds>(0).max, [2.0, 3.0, 4.0]);
    let out = sweep!(t => hewn_bounds_expand(t.out(), t.value(&BOX), 1.0, t.error()));
    assert_eq!(out.value::<HewnBounds>(0).min, [-1.0; 3]);
    let answers = [
        sweep!(t => hewn_bounds_overlap(t.out(), t.value(&BOX), t.value(&OTHER), t.error())),
        sweep!(t => hewn_bounds_enclose(t.out(), t.value(&BOX), t.value(&OTHER), t.error())),
        sweep!(t => hewn_bounds_contain(t.out(), t.value(&BOX), t.slice(&OTHER.min), t.error())),
    ];
    assert_eq!(answers.map(|out| out.value::<u32>(0)), [1, 0, 1]);
    let sizes: HewnBoundsMeasures =
        sweep!(t => hewn_bounds_measure(t.out(), t.value(&BOX), t.error())).value(0);
    assert_eq!((sizes.volume, sizes.area, sizes.radius, sizes.longest_axis), (36.0, 72.0, 3.5, 2));
    let out =
        sweep!(t => hewn_bounds_ray_interval(t.out(), t.value(&BOX), t.value(&RAY), t.error()));
    assert_eq!(out.value::<[f64; 2]>(0), [0.5, 1.5]);
}

#[test]
fn every_way_to_make_a_quarter_turn_agrees() {
    let (z, origin) = ([0.0, 0.0, 1.0], [0.0; 3]);
    let matrix = [0., 1., 0., 0., -1., 0., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1.];
    let turns = [
        sweep!(t => hewn_transform_rotate(t.out(), t.slice(&z), FRAC_PI_2, t.error())),
        sweep!(t => hewn_transform_rotate_degrees(t.out(), t.slice(&z), 90.0, t.error())),
        sweep!(t => hewn_transform_from_quaternion(t.out(), 0.0, 0.0, 3.0, 3.0, t.error())),
        sweep!(t => hewn_transform_from_matrix(t.out(), t.slice(&matrix), t.error())),
        sweep!(t => hewn_transform_look_at(t.out(), t.slice(&origin), t.slice(&z), t.slice(&[1.0, 0.0, 0.0]), HEWN_LEFT_HANDED, t.error())),
    ];
    for turn in turns.map(|out| out.value::<HewnTransform>(0)) {
        let right = [0., 1., 0., -1., 0., 0., 0., 0., 1., 0., 0., 0.];
        assert!(turn.matrix.iter().zip(right).all(|(a, b)| (a - b).abs() < 1e-15), "{turn:?}");
    }
}

#[test]
fn transforms_compose_invert_and_apply() {
    let shift: HewnTransform =
        sweep!(t => hewn_transform_translate(t.out(), 1.0, 0.0, 0.0, t.error())).value(0);
    let flip = scale(-2.0, 1.0, 1.0);
    let both: HewnTransform =
        sweep!(t => hewn_transform_compose(t.out(), t.slice(&[shift]), t.value(&flip), t.error()))
            .value(0);
    let back: HewnTransform =
        sweep!(t => hewn_transform_invert(t.out(), t.value(&both), t.error())).value(0);
    assert_eq!(back.inverse, both.matrix);
    assert_eq!(
        sweep!(t => hewn_transform_identity(t.out(), t.error())).value::<HewnTransform>(0),
        scale(1.0, 1.0, 1.0)
    );
    assert_eq!(
        sweep!(t => hewn_transform_mirrors(t.out(), t.value(&both), t.error())).value::<u32>(0),
        1
    );
    let out = sweep!(t => hewn_bounds_transform(t.out(), t.value(&BOX), t.value(&both), t.error()));
    assert_eq!(
        out.value::<HewnBounds>(0),
        HewnBounds { min: [-3.0, 0.0, 0.0], max: [1.0, 3.0, 6.0] }
    );
    let out = sweep!(t => hewn_ray_transform(t.out(), t.unchecked().value(&RAY), t.value(&both), t.error()));
    assert_eq!(
        out.value::<HewnRay>(0),
        HewnRay { origin: [3.0, 1.0, 1.0], direction: [-4.0, 0.0, 0.0], ..RAY }
    );
    let out = sweep!(t => hewn_ray_transform_differential(t.out(), t.value(&RAY), t.value(&RAYS), t.value(&both), t.error()));
    assert_eq!(out.value::<HewnRayDifferential>(0).y_direction, [-4.0, 0.0, 4.0]);
}

#[test]
fn messages_are_worded_and_cut_like_snprintf() {
    let mut error = HewnError::default();
    assert_eq!(message(&error), "no error");
    unsafe { hewn_transform_scale(&mut HewnTransform::default(), 1.0, 0.0, 1.0, &mut error) };
    assert_eq!(message(&error), "the transform has no inverse");
    let mut short = [1u8; 6];
    assert_eq!(unsafe { hewn_error_message(short.as_mut_ptr().cast(), 4, &error) }, 28);
    assert_eq!(&short, b"the\0\x01\x01");
    assert_eq!(unsafe { hewn_error_message(std::ptr::null_mut(), 9, &error) }, 28);
}
