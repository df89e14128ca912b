use crate::fixtures::*;
use hewn_kernel::complex::Store;
use hewn_kernel::scene::*;
use hewn_kernel::{Error, ErrorKind, Result};

use crate::fixtures::Scene;

const REFUSED: Error = Error::new(ErrorKind::CallbackFailed, "the solver diverged");

fn to(object: ObjectId, kind: u32) -> Event {
    Event { kind, to: object, ..Event::default() }
}

/// Runs a frame, and gives each callback with the kind of its event, or 0.
fn listened<'s>(
    scene: &mut Scene<'s>,
    store: &mut Store<'s>,
    react: impl Fn(&mut Scene<'s>, (&str, u32)) -> Result<()>,
) -> Result<Vec<(&'static str, u32)>> {
    let mut log = Vec::new();
    scene.advance(store, 0.5, |scene, _, task| {
        log.push((task.callback, task.event.map_or(0, |event| event.kind)));
        react(scene, log[log.len() - 1])
    })?;
    Ok(log)
}

fn two_listeners(scene: &mut Scene<'_>) -> Result<[ObjectId; 2]> {
    let objects = [scene.add_object("a", Some("update"))?, scene.add_object("b", None)?];
    scene.listen(objects[0], Some("a"))?;
    scene.listen(objects[1], Some("b")).map(|()| objects)
}

#[test]
fn events_arrive_in_order_before_and_after_the_steps() {
    with_scene(|scene, store| {
        let [a, b] = two_listeners(scene)?;
        let (deaf, gone) = (scene.add_object("deaf", None)?, scene.add_object("gone", None)?);
        [to(b, 1), to(deaf, 9), to(gone, 9), to(ObjectId(0), 2)]
            .into_iter()
            .try_for_each(|it| scene.post(it))?;
        scene.remove_object(gone)?;
        let log = listened(scene, store, |scene, heard| match heard {
            ("update", _) => scene.post(to(a, 3)),
            _ => Ok(()),
        })?;
        let both = |kind| [("a", kind), ("b", kind)];
        let expected = [
            &[("b", 1)][..],
            &both(2),
            &both(BEFORE_ADVANCE),
            &[("update", 0), ("a", 3)],
            &both(AFTER_ADVANCE),
        ];
        assert_eq!(log, expected.concat());
        assert_eq!(refusal(scene.post(to(gone, 1))), ErrorKind::StaleHandle);
        assert_eq!(refusal(scene.post(to(a, AFTER_ADVANCE))), ErrorKind::InvalidArgument);
        Ok(())
    });
}

#[test]
fn listeners_that_answer_each_other_cannot_hold_up_a_frame() {
    with_scene(|scene, store| {
        let [a, b] = two_listeners(scene)?;
        scene.post(to(a, 1))?;
        for frame in 0..10 {
            let mut log = listened(scene, store, |scene, (name, kind)| match kind {
                1..100 => scene.post(to(if name == "a" { b } else { a }, kind + 1)),
                _ => Ok(()),
            })?;
            log.retain(|(_, kind)| (1..100).contains(kind));
            assert_eq!(log, [("a", 2 * frame + 1), ("b", 2 * frame + 2)]);
        }
        Ok(())
    });
}

#[test]
fn a_full_queue_refuses_and_counts() {
    with_scene(|scene, store| {
        let [a, _] = two_listeners(scene)?;
        (1..=4).try_for_each(|kind| scene.post(to(a, kind)))?;
        let full = scene.post(to(a, 5)).unwrap_err();
        assert_eq!(
            (full.to_string().as_str(), scene.overflows()),
            ("events: too small, it needs room for 5", 1)
        );
        let log = listened(scene, store, |_, _| Ok(()))?;
        assert_eq!(log[..5], [1, 2, 3, 4, BEFORE_ADVANCE].map(|kind| ("a", kind)));
        scene.post(to(a, 5))
    });
}

#[test]
fn a_failure_stops_the_frame_and_the_next_one_starts_afresh() {
    with_scene(|scene, store| {
        let [a, b] = two_listeners(scene)?;
        let solve = scene.stage(a, Stage::Solve)?;
        scene.set_callback(solve, Some("solve"))?;
        let whole = listened(scene, store, |_, _| Ok(()))?;
        let stops =
            [(("solve", 0), (solve, a), "step 2: "), (("b", BEFORE_ADVANCE), (StepId(0), b), "")];
        for (failing, (step, owner), place) in stops {
            let stopped = listened(scene, store, |_, heard| {
                assert_ne!(heard.1, AFTER_ADVANCE);
                if heard == failing { Err(REFUSED) } else { Ok(()) }
            });
            assert_eq!(stopped.unwrap_err().to_string(), format!("{place}the solver diverged"));
            assert_eq!(scene.failure(), Some((step, Owner::Object(owner))));
            assert_eq!((&listened(scene, store, |_, _| Ok(()))?, scene.failure()), (&whole, None));
        }
        Ok(())
    });
}

#[test]
fn no_callback_can_change_the_scene() {
    with_scene(|scene, store| {
        let [a, b] = two_listeners(scene)?;
        let (cut, square) = (scene.add_interaction([a, b])?, mesh(store, &SQUARE, &HALVES)?);
        let step = scene.add_step(Owner::Scene, "free", Some("free"), &[], &[])?;
        let (update, before) = (scene.stage(a, Stage::Update)?, scene.dot().to_string());
        let mut calls = 0;
        scene.advance(store, 0.5, |scene, store, _| {
            let changes = [
                scene.add_object("c", None).map(drop),
                scene.remove_object(a),
                scene.listen(a, None),
                scene.add_geometry(store, a, geometry(square, VISUAL), None).map(drop),
                scene.add_step(Owner::Scene, "more", None, &[], &[]).map(drop),
                scene.remove_step(step),
                scene.set_callback(step, None),
                scene.connect(step, update),
                scene.disconnect(step, update),
                scene.add_interaction([a, b]).map(drop),
                scene.add_collision(store, [a, b], 0.0, None).map(drop),
                scene.remove_interaction(cut),
                scene.advance(store, 0.5, |_, _, _| Ok(())),
            ];
            assert_eq!(changes.map(refusal), [ErrorKind::Busy; 13]);
            let host_only = [scene.start_step(store, step).map(drop), scene.end()];
            assert_eq!(host_only.map(refusal), [ErrorKind::InvalidArgument; 2]);
            calls += 1;
            Ok(())
        })?;
        assert_eq!((calls, scene.dot().to_string()), (6, before));
        Ok(())
    });
}

#[test]
fn a_host_can_run_the_steps_itself() {
    with_scene(|scene, store| {
        two_listeners(scene)?;
        let mut ran = Vec::new();
        scene.begin(0.25, Runner::Host)?;
        while let Some(task) = scene.next_task(store)? {
            ran.push(task.callback);
        }
        for step in scene.order()?.to_vec() {
            let task = scene.start_step(store, step)?;
            assert!(task.is_none_or(|task| task.dt == 0.25 && task.step == step));
            ran.extend(task.map(|task| task.callback));
        }
        assert_eq!(refusal(scene.add_object("c", None)), ErrorKind::Busy);
        scene.end()?;
        while let Some(task) = scene.next_task(store)? {
            ran.push(task.callback);
        }
        assert_eq!(ran, run(scene, store)?);
        for dt in [-1.0, f64::NAN, f64::INFINITY] {
            assert_eq!(refusal(scene.begin(dt, Runner::Host)), ErrorKind::InvalidArgument);
        }
        Ok(())
    });
}
