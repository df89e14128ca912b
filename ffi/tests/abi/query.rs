use crate::harness::{Trial, message};
use hewn::*;
use hewn_kernel::ErrorKind;
use std::ptr::{null, null_mut};

/// A square from (0, 0) to (4, 4), at heights 0 and 1. The lower one faces down.
const SLAB: [[f32; 3]; 8] = [
    [0., 0., 0.],
    [4., 0., 0.],
    [4., 4., 0.],
    [0., 4., 0.],
    [0., 0., 1.],
    [4., 0., 1.],
    [4., 4., 1.],
    [0., 4., 1.],
];
const FACES: [[u32; 3]; 4] = [[0, 2, 1], [0, 3, 2], [4, 5, 6], [4, 6, 7]];
const DOWN: HewnRay = HewnRay {
    origin: [3.0, 1.0, 5.0],
    direction: [0.0, 0.0, -2.0],
    t_min: 0.0,
    t_max: f64::INFINITY,
    time: 0.0,
};
const BESIDE: HewnRay = HewnRay { origin: [9.0, 1.0, 5.0], ..DOWN };
const TOP: HewnHit = HewnHit { t: 2.0, u: 0.5, v: 0.25, normal: [0., 0., 1.], element: 2, face: 0 };

/// A block, in words so that a copy keeps its alignment.
#[derive(Clone, PartialEq)]
pub struct Built(Vec<u64>);

impl Built {
    pub fn new(kind: u32, corners: &[[f32; 3]]) -> Self {
        let mut built = Self(vec![0; hewn_tree_size(kind, corners.len(), HEWN_F32).div_ceil(8)]);
        let (t, scratch) = (Trial::default(), hewn_tree_build_scratch(corners.len(), 0));
        let (tree, corners) = (built.describe(), t.coords(corners));
        let status = unsafe {
            hewn_tree_build(&tree, kind, corners, null(), 0, t.arena(scratch), null_mut())
        };
        assert_eq!(status, HEWN_OK);
        built
    }

    fn slab() -> Self {
        Self::new(
            HEWN_TREE_TRIANGLES,
            FACES.map(|face| face.map(|v| SLAB[v as usize])).as_flattened(),
        )
    }

    fn describe(&mut self) -> HewnTree {
        HewnTree { memory: self.0.as_mut_ptr().cast(), size: 8 * self.0.len(), transform: null() }
    }

    /// The tree itself, only to query.
    pub fn shared(&self) -> HewnTree {
        HewnTree {
            memory: self.0.as_ptr().cast_mut().cast(),
            size: 8 * self.0.len(),
            transform: null(),
        }
    }

    /// A copy of the tree as an argument, whose block and description are spoiled in turn.
    pub fn placed(&self, t: &Trial, transform: *const HewnTransform) -> *const HewnTree {
        t.value(&self.copied(t, transform))
    }

    fn copied(&self, t: &Trial, transform: *const HewnTransform) -> HewnTree {
        let memory = t.unchecked().slice(&self.0).cast_mut().cast();
        HewnTree { memory, size: 8 * self.0.len(), transform }
    }

    fn optional(&self, t: &Trial) -> *const HewnTree {
        let tree = self.copied(t, null());
        t.nullable().value(&tree)
    }

    pub fn tree(&self, t: &Trial) -> *const HewnTree {
        self.placed(t, null())
    }
}

fn raised(height: f64) -> HewnTransform {
    let mut transform = HewnTransform::default();
    unsafe { hewn_transform_translate(&mut transform, 0.0, 0.0, height, null_mut()) };
    transform
}

fn refusal(call: impl FnOnce(*mut HewnError) -> HewnStatus) -> String {
    let mut error = HewnError::default();
    let status = call(&mut error);
    assert!(status != HEWN_OK && status != ErrorKind::Internal as HewnStatus);
    message(&error)
}

#[test]
fn building_and_refitting() {
    let size = hewn_tree_size(HEWN_TREE_TRIANGLES, 4, HEWN_F32);
    for build in [HEWN_BUILD_QUALITY, HEWN_BUILD_FAST] {
        let scratch = hewn_tree_build_scratch(4, build);
        let block = |t: &Trial| {
            let (memory, size) = t.block(size);
            t.value(&HewnTree { memory, size, transform: null() })
        };
        sweep!(t => hewn_tree_build(block(t), HEWN_TREE_TRIANGLES, t.coords(&SLAB), t.indices(&FACES), build, t.arena(scratch), t.error()));
    }
    let mut slab = Built::slab();
    let (tree, doubled) = (slab.describe(), SLAB.map(|point| point.map(|c| 2.0 * c)));
    sweep!(t => hewn_tree_refit(t.value(&tree), t.coords(&doubled), t.indices(&FACES), t.error()));
    let out = sweep!(t => hewn_tree_bounds(t.out(), slab.placed(t, t.nullable().value(&raised(1.0))), t.error()));
    assert_eq!(out.value::<HewnBounds>(0), HewnBounds { min: [0., 0., 1.], max: [8., 8., 3.] });
}

#[test]
fn a_wrong_mesh_is_refused_or_answered_rightly() {
    let (mut slab, t) = (Built::slab(), Trial::default());
    let (before, tree) = (slab.clone(), slab.describe());
    let refit = |positions, faces: &[[u32; 3]]| {
        refusal(|error| unsafe { hewn_tree_refit(&tree, positions, t.indices(faces), error) })
    };
    assert!(refit(t.coords(&SLAB), &FACES[..3]).contains("number"));
    assert!(refit(t.coords(&SLAB[..7]), &FACES).contains("triangle 3"));
    assert!(refit(t.coords(&[[0f64; 3]; 8]), &FACES).contains("scalar"));
    assert!(slab == before);

    let others = t.indices(&[FACES[2], FACES[3], FACES[0], FACES[1]]);
    let mut hit = HewnHit::default();
    unsafe { hewn_tree_refit(&tree, t.coords(&SLAB), others, null_mut()) };
    unsafe { hewn_tree_first_hit(&mut hit, &tree, &DOWN, null_mut()) };
    assert_eq!(hit, HewnHit { element: 0, ..TOP });

    let surface = |positions, faces: &[[u32; 3]]| {
        refusal(|error| unsafe {
            hewn_hit_surface(
                t.out(),
                &TOP,
                positions,
                t.indices(faces),
                null(),
                null(),
                null(),
                error,
            )
        })
    };
    assert_eq!(surface(t.coords(&SLAB), &FACES[..2]), "hit: triangle 2: does not exist");
    assert_eq!(surface(t.coords(&SLAB[..6]), &FACES), "positions: vertex 6: does not exist");
}

#[test]
fn a_block_without_a_whole_tree_is_refused() {
    let cast = |tree: HewnTree| {
        refusal(|error| unsafe {
            hewn_tree_first_hit(&mut HewnHit::default(), &tree, &DOWN, error)
        })
    };
    assert!(cast(Built(vec![0; 200]).describe()).starts_with("tree: has not been built"));
    assert_eq!(cast(HewnTree { size: 400, ..Built::slab().describe() }), "tree: is cut short");
}

#[test]
fn rays() {
    let (slab, rays) = (Built::slab(), [DOWN, BESIDE]);
    let miss = HewnHit { t: f64::INFINITY, element: HEWN_NONE, ..HewnHit::default() };
    let out = sweep!(t => hewn_tree_first_hit(t.out(), slab.tree(t), t.value(&DOWN), t.error()));
    assert_eq!(out.value::<HewnHit>(0), TOP);
    let out = sweep!(t => hewn_tree_first_hits(t.array(2), slab.tree(t), t.unchecked().slice(&rays), 2, t.error()));
    assert_eq!(out.list::<HewnHit>(0), [TOP, miss]);
    let out = sweep!(t => hewn_tree_any_hit(t.out(), slab.tree(t), t.value(&DOWN), t.error()));
    assert_eq!(out.value::<u32>(0), 1);
    let out = sweep!(t => hewn_tree_any_hits(t.array(2), slab.tree(t), t.unchecked().slice(&rays), 2, t.error()));
    assert_eq!(out.list::<u32>(0), [1, 0]);
    let scratch = hewn_tree_all_hits_scratch(2);
    let out = sweep!(t => hewn_tree_all_hits(t.buffer::<HewnHit>(2), slab.tree(t), t.value(&DOWN), t.arena(scratch), t.error()));
    assert_eq!(out.list::<HewnHit>(0).iter().map(|hit| hit.t).collect::<Vec<_>>(), [2.0, 2.5]);
}

#[test]
fn a_bad_ray_is_named_before_any_is_cast() {
    let (mut slab, mut hits) = (Built::slab(), [HewnHit::default(); 2]);
    let rays = [DOWN, HewnRay { direction: [0.0; 3], ..DOWN }];
    let text = refusal(|error| unsafe {
        hewn_tree_first_hits(hits.as_mut_ptr(), &slab.describe(), rays.as_ptr(), 2, error)
    });
    assert!(text.starts_with("rays: ray 1: ") && hits == [HewnHit::default(); 2]);
}

#[test]
fn rays_among_instances() {
    let (slab, up) = (Built::slab(), raised(2.0));
    let boxes = Built::new(HEWN_TREE_BOXES, &[SLAB[0], SLAB[6], [0., 0., 2.], [4., 4., 3.]]);
    let mut shared = slab.clone();
    let instances = [shared.describe(), HewnTree { transform: &up, ..shared.describe() }];
    let out = sweep!(t => hewn_tree_first_hit_among(t.out(), t.out(), boxes.tree(t), t.unchecked().slice(&instances), 2, t.value(&DOWN), t.error()));
    assert_eq!((out.value(0), out.value(1)), (HewnHit { t: 1.0, ..TOP }, 1u32));
}

#[test]
fn the_surface_at_a_hit() {
    let (normals, uvs) = ([[0f32, 0., 1.]; 8], SLAB.map(|[x, y, _]| [x / 4.0, y / 2.0]));
    let out = sweep!(t => hewn_hit_surface(t.out(), t.value(&TOP), t.unchecked().unlimited().coords(&SLAB), t.nullable().unchecked().unlimited().indices(&FACES), t.nullable().unchecked().unlimited().coords(&normals), t.nullable().unchecked().unlimited().coords(&uvs), t.nullable().value(&raised(1.0)), t.error()));
    let surface: HewnSurfaceHit = out.value(0);
    assert_eq!((surface.position, surface.uv), ([3.0, 1.0, 2.0], [0.75, 0.5]));
    assert_eq!(surface.tangents, [4.0, 0.0, 0.0, 0.0, 2.0, 0.0]);

    let out = sweep!(t => hewn_hit_spawn(t.out(), t.value(&surface), t.slice(&[0.0, 0.0, 1.0]), t.error()));
    assert!(out.value::<HewnRay>(0).origin[2] > 2.0);
    let out =
        sweep!(t => hewn_hit_spawn_to(t.out(), t.value(&surface), t.slice(&[0.0; 3]), t.error()));
    assert!(out.value::<HewnRay>(0).origin[2] < 2.0);
    let (x_direction, y_direction) = (DOWN.direction, DOWN.direction);
    let (x_origin, y_origin) = ([4.0, 1.0, 5.0], [3.0, 2.0, 5.0]);
    let next = HewnRayDifferential { x_origin, x_direction, y_origin, y_direction };
    let out = sweep!(t => hewn_hit_footprint(t.out(), t.value(&surface), t.value(&DOWN), t.value(&next), t.error()));
    assert_eq!(out.value::<HewnFootprint>(0).uv, [0.25, 0.0, 0.0, 0.5]);
}

#[test]
fn points() {
    let (slab, point) = (Built::slab(), [3.0, 1.0, 0.75]);
    let out = sweep!(t => hewn_tree_closest_point(t.out(), slab.tree(t), t.slice(&point), 1.0, t.error()));
    let closest: HewnClosest = out.value(0);
    assert_eq!((closest.distance, closest.element, closest.feature), (0.25, 2, 0b111));
    for sides in [HEWN_SIDES_SOLID, HEWN_SIDES_SHEET] {
        let out = sweep!(t => hewn_tree_signed_distance(t.out(), slab.tree(t), t.slice(&point), 1.0, sides, t.error()));
        assert_eq!(
            out.value::<HewnClosest>(0),
            HewnClosest { distance: -0.25, normal: TOP.normal, ..closest }
        );
    }
    let out = sweep!(t => hewn_tree_contains(t.out(), slab.tree(t), t.slice(&point), t.error()));
    assert_eq!(out.value::<u32>(0), 1);
    let cell = Built::new(HEWN_TREE_TETRAHEDRA, &[SLAB[0], SLAB[1], SLAB[3], SLAB[4]]);
    let out = sweep!(t => hewn_tree_locate(t.out(), t.array(4), cell.tree(t), t.slice(&[1.0, 0.0, 0.5]), t.error()));
    assert_eq!((out.value(0), out.value(1)), (0u32, [0.25, 0.25, 0.0, 0.5]));
}

#[test]
fn regions_and_sweeps() {
    let slab = Built::slab();
    let (region, scratch) =
        (HewnBounds { min: [3., 0., 0.5], max: [5., 1., 9.] }, hewn_tree_in_box_scratch(4));
    let out = sweep!(t => hewn_tree_in_box(t.buffer::<u32>(4), slab.tree(t), t.value(&region), t.arena(scratch), t.error()));
    assert_eq!(out.list::<u32>(0), [2]);
    let scratch = hewn_tree_in_sphere_scratch(4);
    let out = sweep!(t => hewn_tree_in_sphere(t.buffer::<u32>(4), slab.tree(t), t.slice(&[1.0, 3.0, -1.0]), 1.0, t.arena(scratch), t.error()));
    assert_eq!(out.list::<u32>(0), [1]);
    let out = sweep!(t => hewn_tree_sweep_sphere(t.out(), t.out(), slab.tree(t), t.slice(&DOWN.origin), t.slice(&[3.0, 1.0, -3.0]), 2.0, t.error()));
    assert_eq!((out.value(0), out.value::<HewnContact>(1).point), (0.25, [3.0, 1.0, 1.0]));
}

#[test]
fn pairs_and_contacts() {
    let (slab, pin) =
        (Built::slab(), Built::new(HEWN_TREE_SEGMENTS, &[[3., 1., 0.75], [3., 1., 2.]]));
    let scratch = hewn_tree_pairs_scratch(4);
    let out = sweep!(t => hewn_tree_pairs(t.buffer::<[u32; 2]>(4), slab.tree(t), pin.optional(t), 0.0, t.arena(scratch), t.error()));
    assert_eq!(out.list::<[u32; 2]>(0), [[2, 0]]);
    let out = sweep!(t => hewn_tree_pairs(t.buffer::<[u32; 2]>(4), slab.tree(t), null(), 1.0, t.arena(scratch), t.error()));
    assert_eq!(out.list::<[u32; 2]>(0).len(), 4);

    let scratch = hewn_tree_contacts_scratch(1);
    let out = sweep!(t => hewn_tree_contacts(t.buffer::<HewnContact>(1), pin.tree(t), slab.optional(t), 0.0, t.arena(scratch), t.error()));
    let contact: HewnContact = out.value(0);
    assert_eq!((contact.normal, contact.depth, contact.elements), (TOP.normal, 0.25, [0, 2]));
    let out = sweep!(t => hewn_tree_closest_contact(t.out(), pin.placed(t, t.nullable().value(&raised(1.0))), slab.tree(t), f64::INFINITY, t.error()));
    assert_eq!(out.value::<HewnContact>(0).depth, -0.75);
}
