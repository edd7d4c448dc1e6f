//! Scenes of boxes that other engines got wrong.

use crate::scene::{Scene, Shot, Wall};
use beamtime::collision::{AuditCounts, Moment};
use beamtime::prelude::*;

#[test]
fn boxes_that_would_jump_over_each_other_hit_once() {
    let mut scene = Scene::new();
    let shot = scene.shot(rect(0, 0, 2, 2), (15, 0));
    let wall = scene.body(Wall, rect(20, 0, 2, 2), (-15, 0));
    scene.run(2);

    assert_eq!(scene.hits(), [(shot, wall)]);
    let hit = scene.messages().next().unwrap();
    assert_eq!(hit.time(), Moment::new(6, 10));
    assert_eq!(hit.normal().signum(), ivec2(-1, 0));
}

#[test]
fn crossing_within_a_tick_is_one_start_and_one_end() {
    let mut scene = Scene::new();
    let shot = scene.shot(rect(0, 0, 2, 2), (20, 0));
    let wall = scene.wall(rect(10, 0, 2, 2));
    scene.run(2);
    assert_eq!((scene.hits(), scene.ends()), (&[(shot, wall)][..], &[(shot, wall)][..]));

    scene.run(2);
    assert_eq!((scene.hits().len(), scene.ends().len()), (1, 1));
    assert_eq!(scene.audit(), AuditCounts::default());
}

#[test]
fn cutting_a_corner_is_a_hit() {
    let mut scene = Scene::new();
    let shot = scene.shot(rect(-3, 1, 2, 2), (4, -4));
    let wall = scene.wall(rect(0, 0, 8, 8));
    scene.run(2);
    assert_eq!(scene.hits(), [(shot, wall)]);
}

#[test]
fn hits_come_in_time_order_and_a_single_use_shot_takes_the_first() {
    let mut scene = Scene::new();
    let far = scene.wall(rect(20, 0, 2, 2));
    scene.run(1);
    let near = scene.wall(rect(10, 0, 2, 2));
    let shot = scene.shot(rect(0, 0, 2, 2), (40, 0));
    scene.run(2);

    assert_eq!(scene.hits(), [(shot, near), (shot, far)]);
    let damaged: Vec<_> = scene.messages().first_for_each_a().map(|hit| hit.b).collect();
    assert_eq!(damaged, [near]);
}

#[test]
fn a_shot_whose_first_target_is_taken_goes_on_to_the_next() {
    let mut scene = Scene::new();
    let (near, far) = (scene.wall(rect(10, 0, 2, 2)), scene.wall(rect(20, 0, 2, 2)));
    let leader = scene.shot(rect(4, 0, 2, 2), (40, 0));
    let follower = scene.shot(rect(0, 0, 2, 2), (40, 0));
    scene.run(2);

    let kills: Vec<_> = scene.messages().first_for_both().map(|hit| (hit.a, hit.b)).collect();
    assert_eq!(kills, [(leader, near), (follower, far)]);
}

#[test]
fn boxes_that_only_touch_do_not_collide() {
    for (x, hits) in [(8, 0), (7, 1)] {
        let mut scene = Scene::new();
        scene.shot(rect(0, 0, 8, 8), (0, 0));
        scene.wall(rect(x, 0, 8, 8));
        scene.run(3);
        assert_eq!(scene.hits().len(), hits, "wall at {x}");
    }
}

#[test]
fn a_shot_despawned_while_its_test_waits_starts_and_ends_once() {
    let mut scene = Scene::with(Rule::new().deferrable(Ticks(4)));
    scene.set_budget(1);
    let shot = scene.shot(rect(0, 0, 2, 2), (10, 0));
    let wall = scene.wall(rect(10, 0, 8, 8));
    scene.run(2);
    scene.entity(shot).despawn();
    let heir = loop {
        let heir = scene.shot(rect(100, 100, 2, 2), (0, 0));
        if heir.index() == shot.index() {
            break heir;
        }
        scene.entity(heir).despawn();
    };
    scene.run(10);

    assert_ne!(heir, shot);
    assert_eq!((scene.hits(), scene.ends()), (&[(shot, wall)][..], &[(shot, wall)][..]));
    assert_eq!(scene.hit_ticks(), [1]);
    assert_eq!(scene.audit(), AuditCounts { late: 1, ..AuditCounts::default() });
}

#[test]
fn a_wrapped_ship_hits_only_what_is_at_its_new_place() {
    let mut scene = Scene::new();
    let ship = scene.body((Shot, Wrap(rect(0, 0, 320, 256))), rect(319, 0, 2, 2), (1, 0));
    scene.wall(rect(160, 0, 8, 8));
    let rock = scene.wall(rect(0, 0, 8, 8));
    scene.run(2);
    assert_eq!((scene.hits(), scene.hit_ticks()), (&[(ship, rock)][..], &[1][..]));
}

#[test]
fn a_still_body_that_grows_hits_in_that_tick() {
    let mut scene = Scene::new();
    let shot = scene.shot(rect(0, 0, 2, 2), (0, 0));
    scene.wall(rect(10, 0, 2, 2));
    scene.run(3);
    scene.entity(shot).insert(Collider::new(rect(0, 0, 11, 2)));
    scene.run(1);
    assert_eq!(scene.hit_ticks(), [3]);
}

#[test]
fn only_a_teleport_escapes_the_sweep() {
    let mut scene = Scene::new();
    let shot = scene.shot(rect(0, 0, 2, 2), (0, 0));
    scene.wall(rect(10, 0, 2, 2));
    scene.run(1);
    scene.entity(shot).get_mut::<Position>().unwrap().teleport(ivec2(50, 0));
    scene.run(1);
    assert_eq!(scene.hits(), []);

    scene.entity(shot).insert(Position::new(0, 0));
    scene.run(1);
    assert_eq!(scene.hit_ticks(), [2]);
}

#[test]
fn a_hit_names_the_part_that_touched_first() {
    let mut scene = Scene::new();
    let shot = scene.shot(rect(0, 0, 2, 2), (0, 20));
    let parts = [rect(0, 0, 2, 2), Rect::EMPTY, rect(4, 4, 2, 2)];
    scene.entity(shot).insert(Collider::new(Shape::compound(parts)));
    scene.wall(rect(0, 10, 8, 2));
    scene.run(2);
    assert_eq!(scene.messages().map(|hit| hit.parts).collect::<Vec<_>>(), [[2, 0]]);
}

#[test]
fn two_entities_in_both_groups_meet_once_and_never_themselves() {
    let mut scene = Scene::new();
    let left = scene.body((Shot, Wall), rect(0, 0, 8, 8), (0, 0));
    let right = scene.body((Shot, Wall), rect(4, 0, 8, 8), (0, 0));
    scene.run(2);
    assert_eq!(scene.hits(), [(left, right)]);
}

#[test]
fn a_teleport_just_after_the_bodies_are_read_is_not_swept() {
    fn jump(mut shot: Single<&mut Position, With<Shot>>) {
        shot.teleport(ivec2(30, 0));
    }
    // Unordered systems run in an order that depends on what else is there.
    for others in 0..8 {
        let mut scene = Scene::new();
        scene.app.add_systems(PostUpdate, jump.after(Motion::Track));
        (0..others).for_each(|_| _ = scene.app.add_systems(PostUpdate, || {}));
        scene.wall(rect(10, 0, 2, 2));
        scene.shot(rect(0, 0, 2, 2), (0, 0));
        scene.run(3);
        assert_eq!(scene.hits(), []);
    }
}
