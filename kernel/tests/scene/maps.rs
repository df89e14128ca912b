use crate::fixtures::*;
use hewn_kernel::complex::{Collection, ComplexId, Store};
use hewn_kernel::glam::{DAffine3, DMat3, DVec3};
use hewn_kernel::math::{Transform, Vector};
use hewn_kernel::scene::{Map, Owner, Stage};
use hewn_kernel::shape::ShapeKind;
use hewn_kernel::{ErrorKind, Result};
use hewn_testkit::{Rng, Seed, Solid, check, random_vec3};

fn in_world(store: &Store<'_>, complex: ComplexId) -> Result<Vec<DVec3>> {
    let complex = store.get(complex)?;
    let transform = complex.transforms()[0];
    Ok(complex.positions().iter().map(|at| transform.transform_point3(at.into())).collect())
}

fn deform(
    store: &mut Store<'_>,
    complex: ComplexId,
    change: impl Fn(DVec3) -> DVec3,
) -> Result<()> {
    let mut positions = store.get_mut(complex)?.positions_mut()?;
    for index in 0..positions.view().len() {
        positions.set(index, change(positions.view().vec3(index)).into());
    }
    Ok(())
}

fn random_pose(rng: &mut Rng) -> Result<Transform> {
    let turn = Transform::rotate(Vector(random_vec3(rng)), 6.0 * rng.f64())?;
    Ok(Transform::translate(Vector(random_vec3(rng)))? * turn)
}

#[track_caller]
fn assert_near(found: &[DVec3], expected: impl Iterator<Item = DVec3>) {
    let expected: Vec<_> = expected.collect();
    let is_near = found.iter().zip(&expected).all(|(a, b)| a.distance(*b) < 1e-11);
    assert!(is_near && found.len() == expected.len(), "{found:?} is not {expected:?}");
}

#[test]
fn embedded_points_follow_any_affine_motion_from_inside_or_outside() {
    fn property(seed: Seed) {
        let mut rng = seed.rng();
        with_scene(|scene, store| {
            let Solid { positions, tetrahedra } = Solid::voxels([2, 2, 2], |_| true);
            let points: Vec<_> = (0..50).map(|_| (2.0 * random_vec3(&mut rng)).into()).collect();
            let (block, skin) = (mesh(store, &positions, &tetrahedra)?, cloud(store, &points)?);
            store.get_mut(skin)?.transforms_mut()?[0] = (*random_pose(&mut rng)?.affine()).into();
            let rest = in_world(store, skin)?;
            let organ = scene.add_object("organ", None)?;
            let source = scene.add_geometry(store, organ, geometry(block, PHYSICS), None)?;
            scene.add_geometry(
                store,
                organ,
                geometry(skin, VISUAL),
                Some((source, Map::Embedded)),
            )?;

            let [x, y, z, shift] = [(); 4].map(|()| random_vec3(&mut rng));
            let motion = DAffine3::from_mat3_translation(DMat3::from_cols(x, y, z), shift);
            deform(store, block, |at| motion.transform_point3(at))?;
            let pose = random_pose(&mut rng)?;
            scene.set_pose(store, organ, &pose)?;
            run(scene, store)?;
            let whole = *pose.affine() * motion;
            assert_near(&in_world(store, skin)?, rest.iter().map(|&at| whole.transform_point3(at)));
            Ok(())
        });
    }
    check(20, property as fn(Seed));
}

#[test]
fn an_embedded_point_moves_with_its_own_tetrahedron_only() {
    with_scene(|scene, store| {
        let corners = [[0., 0., 0.], [1., 0., 0.], [0., 1., 0.], [0., 0., 1.], [0., 0., -1.]];
        let solid = mesh(store, &corners, &[[0, 1, 2, 3], [0, 2, 1, 4], [0, 0, 1, 2]])?;
        let skin = cloud(store, &[[0.25, 0.25, 0.25], [0.25, 0.25, -0.25]])?;
        let organ = scene.add_object("organ", None)?;
        scene.add_geometry(store, organ, geometry(solid, PHYSICS), None)?;
        scene.add_geometry(store, organ, geometry(skin, VISUAL), Some((0, Map::Embedded)))?;
        store.get_mut(solid)?.positions_mut()?.set(3, [0.0, 0.0, 3.0]);
        run(scene, store)?;
        let expected = [[0.25, 0.25, 0.75], [0.25, 0.25, -0.25]];
        assert_near(&in_world(store, skin)?, expected.into_iter().map(DVec3::from));
        Ok(())
    });
}

#[test]
fn vertex_maps_chain_and_the_colliding_one_is_ready_before_the_solver() {
    with_scene(|scene, store| {
        let physics = mesh(store, &SQUARE, &HALVES)?;
        let colliding = cloud(store, &[[1.9, 0.1, 1.8], [-1.0, 0.0, 1.0]])?;
        let visual = cloud(store, &[[0.0; 3]; 3])?;
        let cloth = scene.add_object("cloth", None)?;
        scene.add_geometry(store, cloth, geometry(physics, PHYSICS), None)?;
        scene.add_geometry(
            store,
            cloth,
            geometry(colliding, COLLIDING),
            Some((0, Map::Nearest)),
        )?;
        let listed = Some((1, Map::Vertices(&[1, 1, 0])));
        scene.add_geometry(store, cloth, geometry(visual, VISUAL), listed)?;
        scene.set_callback(scene.stage(cloth, Stage::Solve)?, Some("solve"))?;
        scene.advance(store, 0.5, |_, store, _| {
            assert_near(&in_world(store, colliding)?, [2, 1].map(|v| SQUARE[v].into()).into_iter());
            deform(store, physics, |at| at * 2.0)
        })?;
        let expected = [1, 1, 2].map(|vertex| DVec3::from(SQUARE[vertex]) * 2.0);
        assert_near(&in_world(store, visual)?, expected.into_iter());
        Ok(())
    });
}

#[test]
fn a_rigid_map_keeps_the_offset_that_it_was_made_with() {
    with_scene(|scene, store| {
        let (ball, plate) = (shape(store, ShapeKind::Sphere)?, mesh(store, &SQUARE, &HALVES)?);
        store.get_mut(ball)?.transforms_mut()?[0] = (*raised(5.0).affine()).into();
        let tool = body(scene, store, "tool", ball)?;
        scene.add_geometry(store, tool, geometry(plate, VISUAL), Some((0, Map::Rigid)))?;
        let pose = random_pose(&mut Rng::with_seed(1))?;
        for _ in 0..2 {
            scene.set_pose(store, tool, &pose)?;
            run(scene, store)?;
        }
        let moved = |at: [f64; 3]| pose.affine().transform_point3(at.into());
        assert_near(&[store.get(ball)?.shape(0)?.centre().0], [moved([0., 5., 0.])].into_iter());
        assert_near(&in_world(store, plate)?, SQUARE.into_iter().map(moved));
        Ok(())
    });
}

#[test]
fn a_map_that_does_not_fit_is_refused_then_or_later() {
    with_scene(|scene, store| {
        let (source, target) = (cloud(store, &SQUARE)?, cloud(store, &SQUARE[..2])?);
        let ball = shape(store, ShapeKind::Sphere)?;
        let object = body(scene, store, "object", source)?;
        let mut add = |complex, uses, follows| {
            let added = scene.add_geometry(store, object, geometry(complex, uses), follows);
            added.map_or_else(|error| error.to_string(), |number| number.to_string())
        };
        let refusals = [
            (add(source, VISUAL, None), "geometry: the object has this complex already"),
            (add(target, COLLIDING, None), "geometry: the object has a colliding geometry already"),
            (add(target, VISUAL, Some((1, Map::Rigid))), "source: is not an earlier geometry"),
            (add(ball, VISUAL, Some((0, Map::Nearest))), "a shape can only follow rigidly"),
            (add(target, VISUAL, Some((0, Map::Embedded))), "source: has none of the elements"),
            (add(target, VISUAL, Some((0, Map::Vertices(&[0])))), "map: does not have one entry"),
            (
                add(target, VISUAL, Some((0, Map::Vertices(&[0, 4])))),
                "map: vertex 1: uses a vertex",
            ),
            (add(target, VISUAL, Some((0, Map::Vertices(&[0, 3])))), "1"),
        ];
        refusals.iter().for_each(|(found, start)| assert!(found.starts_with(start), "{found}"));

        store.get_mut(source)?.resize(Collection::Vertices, 3)?;
        assert_eq!(refusal(run(scene, store)), ErrorKind::IndexOutOfRange);
        let follow = scene.stage(object, Stage::Follow)?;
        assert_eq!(scene.failure(), Some((follow, Owner::Object(object))));
        store.remove(source)?;
        assert_eq!(refusal(run(scene, store)), ErrorKind::StaleHandle);
        scene.remove_object(object)?;
        run(scene, store).map(drop)
    });
}
