//! What lies at a point, along a ray or in an area.

use crate::scene::{A, AMIGA, B, Scene};
use beamtime::collision::Found;
use beamtime::prelude::*;
use bevy_ecs::system::RunSystemOnce;

/// No rule names it.
#[derive(Component)]
struct Rock;

fn ask(scene: &mut Scene, question: fn(&mut Lookup) -> Vec<Found>) -> Vec<Found> {
    scene.0.world_mut().run_system_once(move |mut lookup: Lookup| question(&mut lookup)).unwrap()
}

fn entities(found: Vec<Found>) -> Vec<Entity> {
    found.iter().map(|found| found.entity).collect()
}

#[test]
fn a_ray_finds_its_group_nearest_first() {
    let mut scene = Scene::new();
    let far = scene.spawn(Rock, Shape::compound([Rect::EMPTY, rect(0, -4, 2, 9)]), (20, 0));
    let near = scene.spawn(Rock, Shape::circle(5), (60, 0));
    scene.spawn(B, Shape::circle(5), (80, 0));
    scene.tick();
    let found = ask(&mut scene, |lookup| lookup.along::<Rock>(ivec2(100, 0), ivec2(0, 0)).into());
    let found: Vec<_> = found
        .iter()
        .map(|found| (found.entity, found.part, found.at, found.normal.signum()))
        .collect();
    assert_eq!(found, [(near, 0, ivec2(65, 0), IVec2::X), (far, 1, ivec2(22, 0), IVec2::X)]);
}

#[test]
fn points_and_areas_see_true_shapes_where_they_stopped() {
    let mut scene = Scene::new();
    let rock = scene.spawn((Rock, Velocity::new(100, 0)), Shape::circle(10), (-100, 0));
    scene.tick();
    scene.tick();
    assert_eq!(entities(ask(&mut scene, |lookup| lookup.at::<Rock>(ivec2(6, 6)).into())), [rock]);
    assert_eq!(ask(&mut scene, |lookup| lookup.at::<Rock>(ivec2(8, 8)).into()), []);
    assert_eq!(ask(&mut scene, |lookup| lookup.within::<Rock>(rect(-60, 0, 50, 9)).into()), []);
    let touching = |lookup: &mut Lookup| lookup.within::<Rock>(rect(-60, 0, 51, 9)).into();
    assert_eq!(entities(ask(&mut scene, touching)), [rock]);

    scene.entity(rock).despawn();
    assert_eq!(ask(&mut scene, touching), []);
}

#[test]
fn a_lookup_is_charged_for_each_body_that_it_tests() {
    let cycles = |rocks: i32| {
        let mut scene = Scene::on(AMIGA, Rule::<A, B>::new());
        scene.0.add_systems(React, |mut lookup: Lookup| _ = lookup.at::<Rock>(ivec2(-50, 0)));
        (0..rocks).for_each(|x| _ = scene.spawn(Rock, Shape::point(), (x, 0)));
        scene.tick();
        let spans = scene.get::<Ledger>().spans().iter();
        spans
            .filter(|span| span.name == "collision/lookups")
            .map(|span| span.cycles)
            .sum::<Cycles>()
    };
    let [none, ten, twenty] = [0, 10, 20].map(cycles);
    assert!(Cycles::ZERO < none && none < ten && ten < twenty);
}
