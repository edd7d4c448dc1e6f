//! None, very many, very large and very fast.

use crate::scene::{A, B, PLATFORMS, Scene, UNBUDGETED};
use beamtime::Watch;
use beamtime::collision::AuditCounts;
use beamtime::prelude::*;

const EDGE: i32 = 8_388_607;

fn scenes() -> impl Iterator<Item = Scene> {
    PLATFORMS.into_iter().map(|platform| Scene::on(platform, Rule::<A, B>::new()))
}

#[test]
fn no_bodies_and_empty_shapes_hit_nothing() {
    for mut scene in scenes() {
        assert!(scene.hits().is_empty());
        scene.spawn(B, Rect::centred(99, 99), (0, 0));
        let nothing: [Shape; _] = [
            Shape::default(),
            rect(5, 5, -9, 9).into(),
            rect(0, 0, 0, 9).into(),
            Shape::circle(0),
            Shape::polygon([IVec2::ZERO; 0]),
            Shape::compound([Rect::EMPTY; 0]),
            Mask::from_fn(rect(0, 0, 9, 9), |_| false).unwrap().into(),
        ];
        for shape in nothing {
            scene.spawn((A, Velocity::new(3, 3), Rotation(Angle(9))), shape, (0, 0));
        }
        assert!(scene.hits().is_empty() && scene.hits().is_empty());
    }
}

#[test]
fn a_box_as_large_as_the_coordinates_holds_everything() {
    for mut scene in scenes() {
        let everything = scene.spawn(B, Rect { min: IVec2::MIN, max: IVec2::MAX }, (EDGE, -EDGE));
        let speck = scene.spawn(A, Shape::point(), (-EDGE, EDGE));
        assert_eq!(scene.hits(), [[speck, everything]]);
        for turn in [Angle::QUARTER, Angle::HALF] {
            scene.entity(everything).insert(Rotation(turn));
            assert!(scene.tick().ended.is_empty());
        }
    }
}

#[test]
fn crossing_the_whole_world_in_a_tick_hits_a_speck() {
    let speck = Mask::from_fn(rect(0, 0, 1, 1), |_| true).unwrap();
    for shape in
        [Shape::point(), Shape::circle(1), Shape::segment(ivec2(0, 0), ivec2(2, -1)), speck.into()]
    {
        for mut scene in scenes() {
            let (a, b) = (
                scene.spawn(A, shape.clone(), (-EDGE, -EDGE)),
                scene.spawn(B, shape.clone(), (EDGE, EDGE)),
            );
            scene.spawn(B, shape.clone(), (9, 0));
            scene.tick();
            scene.entity(a).insert(Position::new(i32::MAX, i32::MAX));
            scene.entity(b).insert(Position::new(i32::MIN, i32::MIN));
            assert_eq!(scene.hits(), [[a, b]]);
            assert_eq!(scene.rule().audit(), Some(AuditCounts::default()));
        }
    }
}

#[test]
fn a_hundred_thousand_bodies_each_meet_their_neighbour() {
    let mut scene = Scene::new();
    for at in (0..50_000).map(|index| (index % 250 * 20, index / 250 * 20)) {
        scene.spawn((A, Velocity::new(9, 0)), rect(0, 0, 2, 2), at);
        scene.spawn(B, rect(5, 0, 1, 2), at);
    }
    scene.tick();
    let delivered = scene.tick();
    assert_eq!((delivered.started.len(), delivered.ended.len()), (50_000, 50_000));
}

#[test]
fn a_reaction_may_despawn_what_later_hits_name() {
    fn destroy(mut hits: MessageReader<Hit<A, B>>, mut commands: Commands) {
        for entity in hits.read().flat_map(|hit| [hit.a, hit.b]) {
            commands.entity(entity).try_despawn();
        }
    }
    for mut scene in scenes() {
        scene.0.add_systems(React, destroy);
        for _ in 0..2 {
            scene.spawn(A, Shape::circle(4), (0, 0));
            scene.spawn(B, Shape::point(), (0, 0));
        }
        assert_eq!(scene.hits().len(), 4);
        let delivered = scene.tick();
        assert_eq!((delivered.started.len(), delivered.ended.len()), (0, 4));
    }
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let mut scene = Scene::on(UNBUDGETED, Rule::<A, A>::new());
    scene.0.insert_resource(Watch::default());
    let rng = &mut Rng::new(1);
    let shapes =
        [rect(0, 0, 9, 9).into(), Shape::circle(6), Shape::polygon([(0, 0), (9, 2), (4, 8)])];
    for shape in shapes.iter().cycle().take(1_000) {
        // Every body is back where it began after 60 ticks.
        let motion = (
            Velocity::new(rng.range(-1..=1) * 10, rng.range(-1..=1) * 10),
            Wrap(rect(0, 0, 600, 600)),
        );
        scene.spawn((A, motion), shape.clone(), (rng.range(0..=599), rng.range(0..=599)));
    }
    let mut hits_in = |ticks| (0..ticks).map(|_| scene.tick().started.len()).sum::<usize>();
    hits_in(130);
    let allocations = allocation_counter::measure(|| assert!(hits_in(60) > 10_000));
    assert_eq!(allocations.count_total, 0);
}
