use crate::fixtures::*;
use hewn_kernel::complex::{ComplexId, Store};
use hewn_kernel::memory::Buffer;
use hewn_kernel::scene::{Capacity, Map, Owner, Stage};
use hewn_kernel::shape::ShapeKind;
use hewn_kernel::{ErrorKind, Result};
use hewn_testkit::{Solid, block};

const EXACT: Capacity = Capacity { objects: 2, interactions: 1, steps: 13, events: 1 };

/// Makes a change, and checks that a failure has left the scene as it was.
fn change<'s, T>(
    scene: &mut Scene<'s>,
    edit: impl FnOnce(&mut Scene<'s>) -> Result<T>,
) -> Result<T> {
    let state = |scene: &Scene<'_>| {
        let geometries = |&object| scene.geometries(object).unwrap().count();
        (scene.dot().to_string(), Vec::from_iter(scene.objects().iter().map(geometries)))
    };
    let before = state(scene);
    edit(scene).inspect_err(|_| assert_eq!(state(scene), before))
}

/// Uses every part of a scene that takes memory, and gives the number of contacts.
fn play<'s>(store: &mut Store<'s>, [solid, skin, floor]: [ComplexId; 3]) -> Result<usize> {
    let scene = &mut Scene::new(store.pool(), &EXACT)?;
    let organ = change(scene, |scene| scene.add_object("organ", None))?;
    let ground = change(scene, |scene| scene.add_object("ground", None))?;
    for (object, geometry, follows) in [
        (organ, geometry(solid, PHYSICS), None),
        (organ, geometry(skin, COLLIDING), Some((0, Map::Embedded))),
        (ground, geometry(floor, COLLIDING), None),
    ] {
        change(scene, |scene| scene.add_geometry(store, object, geometry, follows))?;
    }
    let (solve, finish) = (scene.stage(organ, Stage::Solve)?, scene.stage(organ, Stage::Finish)?);
    let hub =
        change(scene, |scene| scene.add_step(Owner::Scene, "hub", None, &[solve], &[finish]))?;
    for _ in 1..EXACT.steps {
        change(scene, |scene| scene.add_step(Owner::Scene, "spoke", None, &[], &[hub]))?;
    }
    change(scene, |scene| scene.remove_step(hub))?;
    let collision = change(scene, |scene| scene.add_collision(store, [organ, ground], 9.0, None))?;
    change(scene, |scene| run(scene, store))?;
    Ok(scene.contacts(collision.interaction)?.len())
}

#[test]
fn with_any_amount_of_memory_a_change_is_whole_or_absent_and_nothing_leaks() -> Result<()> {
    let mut block = block(1 << 18);
    let store = &mut Store::new(&mut block, 3)?;
    let Solid { positions, tetrahedra } = Solid::voxels([2, 1, 1], |_| true);
    let solid = mesh(store, &positions, &tetrahedra)?;
    let complexes = [solid, cloud(store, &positions)?, shape(store, ShapeKind::HalfPlane)?];
    let (pool, enough) = (store.pool(), Scene::size(&EXACT, 24, 12)?);
    // Small pieces from the front leave the rest in one piece, of each size in turn.
    let mut ballast = Vec::new();
    let mut failures = 0;
    while let Ok(piece) = Buffer::<u8>::with_capacity(pool, 1) {
        ballast.push(piece);
        let free = pool.free();
        if free <= enough + 64 {
            match play(store, complexes) {
                Ok(contacts) => assert_eq!(contacts, 12),
                Err(error) => {
                    assert!(error.kind == ErrorKind::BlockTooSmall && free < enough, "{error}");
                    failures += 1;
                }
            }
            assert_eq!(pool.free(), free);
        }
    }
    assert!(failures > 100);
    Ok(())
}

#[test]
fn each_capacity_is_kept_to() {
    with_scene(|scene, _| {
        let names = (0..=CAPACITY.objects).map(|index| index.to_string());
        let full = names.map(|name| scene.add_object(&name, None)).find_map(Result::err).unwrap();
        assert_eq!(full.to_string(), "objects: too small, it needs room for 9");
        let pair = [scene.find("0")?, scene.find("7")?];
        let full = (0..9).find_map(|_| scene.add_interaction(pair).err()).unwrap();
        assert_eq!(full.to_string(), "interactions: too small, it needs room for 9");
        let vast = Capacity { events: usize::MAX, ..CAPACITY };
        assert_eq!(refusal(Scene::size(&vast, 0, 0)), ErrorKind::TooLarge);
        Ok(())
    });
}
