use crate::fixtures::*;
use hewn_kernel::scene::{Capacity, Owner, Stage, StepId};
use hewn_kernel::{ErrorKind, Result, complex::Store};
use hewn_testkit::{Seed, block, check};
use std::collections::BTreeSet;

type Edges = BTreeSet<(StepId, StepId)>;

fn reaches(edges: &Edges, from: StepId, to: StepId) -> bool {
    let mut reached = BTreeSet::from([from]);
    while let Some(&(_, next)) =
        edges.iter().find(|(a, b)| reached.contains(a) && !reached.contains(b))
    {
        reached.insert(next);
    }
    reached.contains(&to)
}

fn place(edges: &Edges, step: StepId, order: &mut Vec<StepId>) {
    if !order.contains(&step) {
        edges.iter().filter(|edge| edge.1 == step).for_each(|edge| place(edges, edge.0, order));
        order.push(step);
    }
}

/// Checks that the cycle runs from `to` along edges to `from`, and closes.
fn assert_names_cycle(scene: &Scene<'_>, edges: &Edges, from: StepId, to: StepId) {
    let label = |step| scene.label(step).unwrap().to_string();
    let text = scene.cycle().to_string();
    let [path @ .., last] = &text.split(" -> ").collect::<Vec<_>>()[..] else { unreachable!() };
    assert_eq!([path[0], path[path.len() - 1], *last], [label(to), label(from), label(to)]);
    let is_edge = |pair: &[&str]| edges.iter().any(|&(a, b)| [label(a), label(b)] == pair);
    assert!(path.windows(2).all(is_edge), "{text}");
}

#[test]
fn random_edits_match_a_plain_model() {
    fn property(seed: Seed) {
        let mut rng = seed.rng();
        with_scene(|scene, _| {
            let (mut steps, mut edges) = (Vec::new(), Edges::new());
            for serial in 0..150 {
                let [a, b] = [(); 2].map(|()| rng.choice(&steps).copied().unwrap_or_default());
                match rng.usize(..10) {
                    choice if steps.len() < 2 || (choice < 2 && steps.len() < 40) => {
                        let name = format!("s{serial}");
                        steps.push(scene.add_step(Owner::Scene, &name, None, &[], &[])?);
                    }
                    2 => {
                        scene.remove_step(a)?;
                        let old = edges.clone();
                        for (from, _) in old.iter().filter(|edge| edge.1 == a) {
                            edges.extend(old.iter().filter(|e| e.0 == a).map(|e| (*from, e.1)));
                        }
                        edges.retain(|edge| edge.0 != a && edge.1 != a);
                        steps.retain(|&step| step != a);
                    }
                    3 => {
                        let edge = rng.choice(Vec::from_iter(edges.clone())).unwrap_or((a, b));
                        scene.disconnect(edge.0, edge.1)?;
                        edges.remove(&edge);
                    }
                    _ if reaches(&edges, b, a) => {
                        assert_eq!(refusal(scene.connect(a, b)), ErrorKind::Cycle);
                        assert_names_cycle(scene, &edges, a, b);
                    }
                    _ => {
                        scene.connect(a, b)?;
                        edges.insert((a, b));
                    }
                }
                let mut order = Vec::new();
                steps.iter().for_each(|&step| place(&edges, step, &mut order));
                assert_eq!(scene.order()?, order);
            }
            for step in steps {
                let earlier = edges.iter().filter(|edge| edge.1 == step).map(|edge| edge.0);
                assert_eq!(scene.dependencies(step)?, Vec::from_iter(earlier));
            }
            Ok(())
        });
    }
    check(40, property as fn(Seed));
}

#[test]
fn a_step_goes_between_two_others_and_out_again() {
    with_scene(|scene, store| {
        let cloth = scene.add_object("cloth", Some("predict"))?;
        let (solve, finish) =
            (scene.stage(cloth, Stage::Solve)?, scene.stage(cloth, Stage::Finish)?);
        scene.set_callback(solve, Some("stretch"))?;
        scene.set_callback(finish, Some("velocities"))?;
        let bend =
            scene.add_step(Owner::Object(cloth), "bend", Some("bend"), &[solve], &[finish])?;
        assert_eq!(run(scene, store)?, ["predict", "stretch", "bend", "velocities"]);

        let before = scene.dot().to_string();
        let backwards = scene.add_step(Owner::Scene, "undo", None, &[finish], &[solve]);
        assert_eq!((refusal(backwards), scene.dot().to_string()), (ErrorKind::Cycle, before));
        assert_eq!(scene.cycle().to_string(), "cloth.solve -> cloth.finish -> cloth.solve");

        assert_eq!(refusal(scene.remove_step(solve)), ErrorKind::Protected);
        scene.remove_step(bend)?;
        assert_eq!(run(scene, store)?, ["predict", "stretch", "velocities"]);
        assert_eq!(refusal(scene.remove_step(bend)), ErrorKind::StaleHandle);
        Ok(())
    });
}

#[test]
fn an_object_takes_its_steps_and_interactions_with_it() {
    with_scene(|scene, store| {
        let (tool, organ) = (scene.add_object("tool", None)?, scene.add_object("organ", None)?);
        let alone = labels(scene)?.split_off(5);
        let cut = Owner::Interaction(scene.add_interaction([tool, organ])?);
        let (after, before) =
            (scene.stage(tool, Stage::Finish)?, scene.stage(organ, Stage::Update)?);
        let step = scene.add_step(cut, "cut", Some("cut"), &[after], &[before])?;
        assert_eq!(scene.label(step)?.to_string(), "tool+organ.cut");
        assert_eq!((run(scene, store)?, scene.objects()), (vec!["cut"], &[organ, tool][..]));

        scene.remove_object(tool)?;
        assert_eq!((labels(scene)?, scene.dependencies(before)?), (alone, &[][..]));
        assert_eq!(refusal(scene.find("tool")), ErrorKind::NameNotFound);
        assert_eq!(refusal(scene.add_step(cut, "again", None, &[], &[])), ErrorKind::StaleHandle);
        let again = scene.add_object("tool", None)?;
        assert_eq!(
            (scene.find("tool")?, refusal(scene.name(tool))),
            (again, ErrorKind::StaleHandle)
        );
        Ok(())
    });
}

#[test]
fn bad_names_and_handles_of_another_kind_are_refused() {
    with_scene(|scene, _| {
        let object = scene.add_object(&"é".repeat(31), None)?;
        assert_eq!(refusal(scene.add_object(&"é".repeat(31), None)), ErrorKind::NameTaken);
        for name in ["", "two\nlines", &"é".repeat(32)] {
            assert_eq!(refusal(scene.add_object(name, None)), ErrorKind::InvalidArgument);
        }
        for handle in [0, object.0, u64::MAX] {
            assert_eq!(refusal(scene.dependencies(StepId(handle))), ErrorKind::StaleHandle);
        }
        Ok(())
    });
}

#[test]
fn names_stay_text_in_dot() {
    with_scene(|scene, _| {
        let first = scene.add_step(Owner::Scene, r#"a"]; x -> y \N &lt;"#, None, &[], &[])?;
        scene.add_step(Owner::Scene, "b", None, &[first], &[])?;
        let expected = r#"digraph scene {
  node [shape=box];
  s0 [label="a\"]; x -> y \\N &amp;lt;"];
  s1 [label="b"];
  s0 -> s1;
}
"#;
        assert_eq!(scene.dot().to_string(), expected);
        Ok(())
    });
}

#[test]
fn a_chain_of_100_000_steps_needs_no_stack() -> Result<()> {
    let capacity = Capacity { steps: 100_000, ..Capacity::default() };
    let mut block = block(Store::size(1, 0, Scene::size(&capacity, 0, 0)?));
    let store = Store::new(&mut block, 1)?;
    let mut scene = Scene::new(store.pool(), &capacity)?;
    let mut chain = vec![scene.add_step(Owner::Scene, "last", None, &[], &[])?];
    for index in 1..capacity.steps {
        chain.push(scene.add_step(Owner::Scene, "link", None, &[], &[chain[index - 1]])?);
    }
    chain.reverse();
    assert!(scene.order()? == chain);
    assert_eq!(refusal(scene.connect(chain[99_999], chain[0])), ErrorKind::Cycle);
    let full = scene.add_step(Owner::Scene, "more", None, &[], &[]).unwrap_err();
    assert_eq!(full.to_string(), "steps: too small, it needs room for 100001");
    Ok(())
}
