//! Unrelated entities and components must not change the game.

use crate::scene::{Scene, Wall};
use beamtime::collision::BodyId;
use beamtime::prelude::*;
use beamtime::state_hash;

#[derive(Component)]
struct Unused;

/// Each tick's hits, cycles and hash, under a budget that makes the rule wait.
fn play(cluttered: bool) -> Vec<(Vec<[BodyId; 2]>, Cycles, u64)> {
    let mut scene = Scene::with(Rule::new().deferrable(Ticks(3)));
    scene.set_budget(500);
    let mut rng = Rng::new(7);
    let tick = |tick: i32| {
        if cluttered {
            let world = scene.app.world_mut();
            let litter: Vec<_> = (0..70).map(|x| world.spawn(Position::new(x, 0)).id()).collect();
            litter.into_iter().skip(1).for_each(|entity| _ = world.despawn(entity));
        }
        let mut area = || rect(rng.range(0..=40), rng.range(0..=40), 6, 6);
        let bodies = [scene.shot(area(), (3, 1)), scene.body(Wall, area(), (-2, 2))];
        for body in bodies {
            scene.entity(body).insert(Lifetime(Ticks(9)));
        }
        if cluttered {
            scene.entity(bodies[tick as usize % 2]).insert(Unused);
        }
        scene.run(1);
        let hits = scene.rule().hits().iter().map(|hit| hit.ids).collect();
        (hits, scene.get::<Ledger>().total(), state_hash(scene.app.world()))
    };
    (0..60).map(tick).collect()
}

#[test]
fn churned_decoration_and_unused_components_change_neither_hits_nor_hash() {
    let plain = play(false);
    assert!(plain.iter().map(|(hits, ..)| hits.len()).sum::<usize>() > 30);
    assert_ne!(plain[0].2, plain[1].2);
    assert_eq!(plain, play(true));
}

#[test]
fn a_registered_component_is_part_of_the_hash() {
    #[derive(Component, Hash)]
    struct Health(u8);

    let hash = |health| {
        let mut scene = Scene::new();
        scene.app.hash_component::<Health>();
        scene.body(Health(health), rect(0, 0, 1, 1), (0, 0));
        scene.run(1);
        state_hash(scene.app.world())
    };
    assert_eq!(hash(1), hash(1));
    assert_ne!(hash(1), hash(2));
}

#[test]
fn the_engine_chooses_the_executor_of_every_schedule() {
    let mut scene = Scene::new();
    scene.app.add_systems(Startup, |mut commands: Commands| _ = commands.spawn(Unused));
    // This one leaves the commands of a schedule's last system waiting.
    let careless = bevy_ecs::schedule::SingleThreadedExecutor::default;
    scene.app.edit_schedule(Startup, |schedule| _ = schedule.set_executor(careless()));
    scene.run(1);
    let world = scene.app.world_mut();
    assert_eq!(world.query::<&Unused>().iter(world).count(), 1);
}
