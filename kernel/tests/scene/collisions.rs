use crate::fixtures::*;
use hewn_kernel::ErrorKind;
use hewn_kernel::complex::Collection;
use hewn_kernel::glam::DVec3;
use hewn_kernel::scene::{Geometry, Stage};
use hewn_kernel::shape::{Contact, ShapeKind};

#[track_caller]
fn assert_pushes(contacts: &[Contact], up: f64, depth: f64) {
    let is_right = |contact: &Contact| {
        contact.normal.0.distance(DVec3::Y * up) < 1e-12 && (contact.depth - depth).abs() < 1e-12
    };
    assert!(!contacts.is_empty() && contacts.iter().all(is_right), "{contacts:?}");
}

#[test]
fn a_collision_inserts_its_steps_between_those_of_both_objects() {
    with_scene(|scene, store| {
        let (first, second) = (mesh(store, &SQUARE, &HALVES)?, mesh(store, &SQUARE, &HALVES)?);
        let objects = [body(scene, store, "a", first)?, body(scene, store, "b", second)?];
        let (apart, free) = (scene.dot().to_string(), store.pool().free());
        let collision = scene.add_collision(store, objects, 0.0, Some("respond"))?;
        let expected = "a.update a.refit b.update b.refit a+b.detect a.solve b.solve a+b.respond \
                        a.finish a.follow b.finish b.follow";
        assert_eq!(labels(scene)?.join(" "), expected);
        assert_eq!(run(scene, store)?, ["a", "b", "respond"]);
        scene.remove_interaction(collision.interaction)?;
        assert_eq!((scene.dot().to_string(), store.pool().free()), (apart, free));

        scene.connect(
            scene.stage(objects[0], Stage::Finish)?,
            scene.stage(objects[1], Stage::Solve)?,
        )?;
        let chained = scene.dot().to_string();
        assert_eq!(refusal(scene.add_collision(store, objects, 0.0, None)), ErrorKind::Cycle);
        assert_eq!(scene.cycle().to_string(), "a.finish -> b.solve -> a.finish");
        assert_eq!(scene.dot().to_string(), chained);
        Ok(())
    });
}

#[test]
fn each_pair_of_kinds_gets_its_test_in_either_order() {
    for (upper, lower) in [(0, 1), (0, 2), (1, 2), (1, 3), (3, 1), (4, 2), (5, 1)] {
        with_scene(|scene, store| {
            let kinds = [
                shape(store, ShapeKind::Sphere)?,
                mesh(store, &SQUARE, &HALVES)?,
                shape(store, ShapeKind::HalfPlane)?,
                mesh(store, &[[1., 0., 0.], [1., 0., 0.5], [1.5, 0., 0.]], &[[0, 1, 2]])?,
                mesh(store, &SQUARE, &[[0, 1], [2, 3]])?,
                cloud(store, &[[1.0, 0.0, 0.0]])?,
            ];
            let above = body(scene, store, "above", kinds[upper])?;
            let below = body(scene, store, "below", kinds[lower])?;
            let down = scene.add_collision(store, [above, below], 0.3, None)?.interaction;
            let up = scene.add_collision(store, [below, above], 0.3, None)?.interaction;
            let radius = if upper == 0 { 1.0 } else { 0.0 };
            scene.set_pose(store, above, &raised(radius + 1.25))?;
            scene.set_pose(store, below, &raised(1.0))?;
            run(scene, store)?;
            assert_pushes(scene.contacts(down)?, 1.0, -0.25);
            assert_pushes(scene.contacts(up)?, -1.0, -0.25);
            scene.set_pose(store, below, &raised(0.0))?;
            run(scene, store)?;
            assert_eq!((scene.contacts(down)?, scene.contacts(up)?), (&[][..], &[][..]));
            Ok(())
        });
    }
}

#[test]
fn detection_sees_this_frame_s_positions_and_new_triangles() {
    with_scene(|scene, store| {
        let (sheet, plane) = (mesh(store, &SQUARE, &HALVES)?, shape(store, ShapeKind::HalfPlane)?);
        let objects = [body(scene, store, "cloth", sheet)?, body(scene, store, "floor", plane)?];
        let collision = scene.add_collision(store, objects, 0.0, Some("respond"))?.interaction;
        for (depth, triangles) in [(0.5, 2), (0.75, 1), (0.25, 40)] {
            scene.advance(store, 0.5, |scene, store, task| {
                let sheet = store.get_mut(sheet)?;
                if task.callback == "cloth" {
                    sheet.resize(Collection::Triangles, triangles)?;
                    sheet.positions_mut()?.set(0, [-2.0, -depth, -2.0]);
                } else if task.callback == "respond" {
                    assert_eq!(scene.contacts(collision)?.len(), triangles);
                    assert_pushes(scene.contacts(collision)?, 1.0, depth);
                }
                Ok(())
            })?;
        }
        store.get_mut(sheet)?.positions_mut()?.set(2, [f64::NAN; 3]);
        assert_eq!(
            run(scene, store).unwrap_err().to_string(),
            "vertex 2: a number is NaN or infinite"
        );
        assert_eq!(scene.failure().unwrap().0, scene.stage(objects[0], Stage::Refit)?);
        Ok(())
    });
}

#[test]
fn a_rigid_mesh_collides_with_itself_through_its_transform() {
    with_scene(|scene, store| {
        let corners = [SQUARE, SQUARE.map(|[x, _, z]| [x, 0.25, z])].concat();
        let complex = mesh(store, &corners, &[[0, 1, 2], [4, 5, 6]])?;
        let fold = scene.add_object("fold", None)?;
        scene.add_geometry(
            store,
            fold,
            Geometry { complex, uses: COLLIDING, is_rigid: true },
            None,
        )?;
        let collision = scene.add_collision(store, [fold; 2], 0.3, None)?.interaction;
        scene.set_pose(store, fold, &raised(7.0))?;
        run(scene, store)?;
        assert_pushes(scene.contacts(collision)?, -1.0, -0.25);
        assert_eq!(scene.contacts(collision)?[0].point.0.y, 7.0);
        scene.remove_object(fold)
    });
}

#[test]
fn a_pair_without_a_test_is_refused() {
    with_scene(|scene, store| {
        let (cube, can) = (shape(store, ShapeKind::Box)?, shape(store, ShapeKind::Cylinder)?);
        let solid = mesh(store, &SQUARE, &[[0, 1, 2, 3]])?;
        let (cube, can) = (body(scene, store, "cube", cube)?, body(scene, store, "can", can)?);
        let (solid, ghost) =
            (body(scene, store, "solid", solid)?, scene.add_object("ghost", None)?);
        let before = scene.dot().to_string();
        for other in [can, cube, solid, ghost] {
            let refused = scene.add_collision(store, [cube, other], 0.0, None);
            assert_eq!(refusal(refused), ErrorKind::Unsupported);
        }
        for margin in [-1.0, f64::NAN, f64::INFINITY] {
            let refused = scene.add_collision(store, [cube, can], margin, None);
            assert_eq!(refusal(refused), ErrorKind::InvalidArgument);
        }
        assert_eq!(scene.dot().to_string(), before);
        Ok(())
    });
}
