//! What the audit says of a strategy that does not test every tick.

use crate::scene::Scene;
use beamtime::collision::AuditCounts;
use beamtime::prelude::*;

fn every_fourth(wall: Rect) -> Scene {
    let kind: StrategyKind = "every-nth:4".parse().unwrap();
    let mut scene = Scene::with(Rule::new().strategy(kind));
    scene.shot(rect(0, 0, 2, 2), (5, 0));
    scene.wall(wall);
    scene
}

#[test]
fn a_contact_between_two_tests_is_missed_and_located() {
    let mut scene = every_fourth(rect(9, 0, 2, 2));
    scene.run(4);
    let misses = scene.rule().misses();
    assert_eq!((misses[0].tick, misses[0].at), (Tick(2), ivec2(9, 1)));
    assert_eq!(scene.audit(), AuditCounts { missed: 1, ..AuditCounts::default() });
}

#[test]
fn a_contact_that_lasts_until_a_test_is_late_and_keeps_its_state_until_the_next() {
    let mut scene = every_fourth(rect(9, 0, 14, 2));
    scene.run(8);
    assert_eq!((scene.hit_ticks(), scene.ends().len()), (&[4][..], 0));
    scene.run(1);
    assert_eq!(scene.ends().len(), 1);
    assert_eq!(scene.audit(), AuditCounts { late: 1, ..AuditCounts::default() });
}

#[test]
fn a_second_contact_inside_one_reported_contact_is_early() {
    let mut scene = every_fourth(rect(0, 0, 2, 2));
    scene.run(2);
    scene
        .app
        .world_mut()
        .query::<&mut Velocity>()
        .iter_mut(scene.app.world_mut())
        .for_each(|mut velocity| velocity.x = -velocity.x);
    scene.run(3);
    assert_eq!(scene.audit(), AuditCounts { early: 1, ..AuditCounts::default() });
}
