//! What systems and hits are charged.

use crate::scene::{Scene, Shot, Wall};
use beamtime::budget::{Basis, PriceList};
use beamtime::prelude::*;

fn steer() {}
fn think() {}
fn forgotten() {}

fn span(scene: &Scene, name: &str) -> u32 {
    let spans = scene.get::<Ledger>().spans().iter().filter(|span| span.name == name);
    spans.map(|span| span.cycles.0).sum()
}

#[test]
fn systems_are_charged_by_the_call_or_the_entity_and_the_rest_are_listed() {
    let mut scene = Scene::new();
    let priced = (steer.costs(Cycles(180)), think.costs(Cycles(100).per::<Wall>()));
    scene.app.add_systems(Update, (priced, forgotten.after(steer))).add_systems(Startup, || {});
    (0..3).for_each(|x| _ = scene.wall(rect(x, 0, 1, 1)));
    scene.run(1);

    assert_eq!((span(&scene, "game/steer"), span(&scene, "game/think")), (180, 300));
    assert_eq!(scene.get::<Ledger>().spans()[0].basis, Basis::Declared);
    assert_eq!(scene.get::<PriceList>().unpriced().collect::<Vec<_>>(), ["forgotten"]);
}

#[test]
fn an_observer_is_listed_as_unpriced() {
    fn greet(_: On<Add<Wall>>) {}
    let mut scene = Scene::new();
    scene.app.add_observer(greet);
    scene.run(1);
    assert_eq!(scene.get::<PriceList>().unpriced().collect::<Vec<_>>(), ["greet"]);
}

#[test]
fn a_system_that_does_not_run_is_not_charged() {
    let mut scene = Scene::new();
    scene.app.add_systems(Update, steer.costs(Cycles(180)).run_if(|| false));
    scene.run(1);
    assert_eq!(span(&scene, "game/steer"), 0);
}

#[test]
fn a_hits_time_and_normal_are_charged_once_and_only_if_read() {
    fn bounce(mut hits: MessageReader<Hit<Shot, Wall>>) {
        if let Some(hit) = hits.read().last() {
            _ = (hit.time(), hit.normal());
        }
    }
    let mut scene = Scene::new();
    scene.app.add_systems(React, bounce.costs(Cycles(7).per_hit::<Shot, Wall>()));
    scene.shot(rect(0, 0, 8, 8), (0, 0));
    (0..2).for_each(|x| _ = scene.wall(rect(x, 0, 1, 1)));
    scene.run(1);
    assert_eq!((span(&scene, "collision/impacts"), span(&scene, "game/bounce")), (10, 14));
    scene.run(1);
    assert_eq!((span(&scene, "collision/impacts"), span(&scene, "game/bounce")), (0, 0));
}

#[test]
fn a_system_that_reads_hits_a_tick_late_pays_for_them_then() {
    fn count(mut hits: MessageReader<Hit<Shot, Wall>>, mut counters: ResMut<Counters>) {
        counters.add("read", hits.read().count());
    }
    let mut scene = Scene::new();
    scene.app.add_systems(Update, count.costs(Cycles(7).per_hit::<Shot, Wall>()));
    scene.shot(rect(0, 0, 8, 8), (0, 0));
    (0..2).for_each(|x| _ = scene.wall(rect(x, 0, 1, 1)));
    let read_and_charged = [(); 3].map(|()| {
        scene.run(1);
        (scene.get::<Counters>().get("read"), span(&scene, "game/count"))
    });
    assert_eq!(read_and_charged, [(0, 0), (2, 14), (0, 0)]);
}

#[test]
fn a_reader_that_was_skipped_pays_for_the_hits_that_it_then_finds() {
    fn count(mut hits: MessageReader<Hit<Shot, Wall>>, mut counters: ResMut<Counters>) {
        counters.add("read", hits.read().count());
    }
    for (first_tick, expected) in [(1, [(0, 0), (2, 14), (0, 0)]), (2, [(0, 0); 3])] {
        let mut scene = Scene::new();
        let count = count.costs(Cycles(7).per_hit::<Shot, Wall>());
        scene.app.add_systems(React, count.run_if(move |tick: Res<Tick>| tick.0 >= first_tick));
        scene.shot(rect(0, 0, 8, 8), (0, 0));
        (0..2).for_each(|x| _ = scene.wall(rect(x, 0, 1, 1)));
        let read_and_charged = [(); 3].map(|()| {
            scene.run(1);
            (scene.get::<Counters>().get("read"), span(&scene, "game/count"))
        });
        assert_eq!(read_and_charged, expected);
    }
}

#[test]
fn the_gate_keeps_back_what_a_skipped_reader_will_pay() {
    let mut scene = Scene::new();
    let late = think.costs(Cycles(6000).per_hit::<Shot, Wall>()).run_if(resource_equals(Tick(1)));
    let optional = (|| {}).costs(Cycles(5000)).run_if(fits(Cycles(5000)));
    scene.app.add_systems(React, late).add_systems(Spare, optional);
    scene.shot(rect(0, 0, 8, 8), (0, 0));
    scene.wall(rect(0, 0, 1, 1));
    scene.run(2);
    assert_eq!(span(&scene, "game/think"), 6000);
    assert!(!scene.get::<Ledger>().overran());
}

#[test]
fn a_contact_is_charged_in_each_tick_after_its_first() {
    let mut scene = Scene::new();
    scene.app.add_systems(React, think.costs(Cycles(9).per_contact::<Shot, Wall>()));
    scene.shot(rect(0, 0, 2, 2), (3, 0));
    scene.wall(rect(0, 0, 8, 8));
    let charged = [(); 4].map(|()| {
        scene.run(1);
        span(&scene, "game/think")
    });
    assert_eq!(charged, [0, 9, 9, 0]);
}

#[test]
fn a_disabled_entity_is_not_charged_for() {
    let mut scene = Scene::new();
    scene.app.add_systems(Update, (|| {}).costs(Cycles(100).per::<Wall>()));
    scene.app.world_mut().spawn(Wall);
    scene.app.world_mut().spawn((Wall, bevy_ecs::entity_disabling::Disabled));
    scene.run(1);
    assert_eq!(scene.get::<Ledger>().spent_on(beamtime::budget::Category::Game), Cycles(100));
}

#[test]
fn an_estimated_rule_names_the_price_to_blame() {
    let mut scene = Scene::new();
    scene.run(2);
    assert_eq!(scene.get::<Ledger>().estimates(), [("collision/shot-wall", "any")]);
}
