//! None, very many, very large and very fast.

use crate::scene::{A, AMIGA, B, PLATFORMS, Scene, UNBUDGETED, VECTREX};
use beamtime::Watch;
use beamtime::collision::AuditCounts;
use beamtime::collision::{Polyline, Test, TrueShapes};
use beamtime::prelude::*;
use beamtime_amiga::Method;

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
fn a_real_machine_refuses_a_hundred_thousand_bodies_against_each_other() {
    for platform in [VECTREX, AMIGA] {
        let mut scene = Scene::on(platform, Rule::<A, B>::new());
        for x in 0..50_000 {
            scene.spawn(A, Shape::point(), (x, 0));
            scene.spawn(B, Shape::point(), (x, 9));
        }
        let failure = scene.failure();
        let words = ["`a-b`", "50000 and 50000 bodies", "4194304", "Unbudgeted"];
        assert!(words.iter().all(|word| failure.contains(word)), "{failure}");
    }
}

#[test]
fn one_body_finds_its_match_among_a_hundred_thousand() {
    for mut scene in scenes() {
        let a = scene.spawn(A, Shape::point(), (300, 300));
        let others: Vec<_> =
            (0..100_000).map(|n| scene.spawn(B, Shape::point(), (n % 400, n / 400 * 2))).collect();
        assert_eq!(scene.hits(), [[a, others[150 * 400 + 300]]]);
    }
}

#[test]
fn a_pile_of_bodies_is_refused_before_it_uses_up_memory() {
    for audit in [false, true] {
        let mut scene = Scene::on(UNBUDGETED, Rule::<A, A>::new());
        scene.0.insert_resource(Watch { audit, tested_pairs: false });
        (0..3_000).for_each(|_| _ = scene.spawn(A, Shape::point(), (0, 0)));
        let failure = scene.failure();
        assert!(failure.contains("`a-a`") && failure.contains("Spread its bodies"), "{failure}");
    }
}

#[test]
fn a_rule_added_twice_is_refused_on_every_platform() {
    for mut scene in scenes() {
        scene.0.add_collision_rule(Rule::<A, B>::new().named("again"));
        assert!(scene.failure().contains("earlier rule `a-b`"));
    }
}

#[test]
fn bodies_in_both_groups_meet_once_and_never_themselves() {
    for mut scene in scenes() {
        let older = scene.spawn((A, B), rect(0, 0, 4, 4), (0, 0));
        assert!(scene.hits().is_empty());
        let newer = scene.spawn((A, B), rect(0, 0, 4, 4), (2, 2));
        assert_eq!(scene.hits(), [[older, newer]]);
        assert_eq!(scene.rule().audit(), Some(AuditCounts::default()));
    }
}

#[test]
fn a_mask_can_run_the_length_of_the_world_beside_a_line() {
    for mut scene in scenes() {
        let mask = Mask::from_fn(rect(0, 0, 16, 16), |_| true).unwrap();
        let a = scene.spawn(A, mask, (40 - EDGE, -EDGE));
        scene.spawn(B, Shape::segment(IVec2::splat(-EDGE), IVec2::splat(EDGE)), (0, 0));
        scene.tick();
        scene.entity(a).insert(Position::new(EDGE, EDGE - 40));
        assert!(scene.hits().is_empty());
    }
}

fn extreme(rng: &mut Rng) -> IVec2 {
    let sides = [i32::MIN, -EDGE, -32_768, -128, -3, 0, 0, 1, 2, 5, 127, 32_767, EDGE, i32::MAX];
    IVec2::from([(); 2].map(|()| *rng.pick(&sides).unwrap()))
}

fn extreme_part(rng: &mut Rng) -> Part {
    let [a, b, c] = [(); 3].map(|()| extreme(rng));
    match rng.range(0..=5) {
        0 => Rect { min: a, max: b }.into(),
        1 => Rect { min: a.min(b), max: a.max(b) }.into(),
        2 => Part::circle(a, *rng.pick(&[0, 1, 200, u16::MAX]).unwrap()),
        3 => Part::segment(a, b),
        4 => Polyline::closed([a, b, c]).into(),
        _ => Mask::from_fn(rect(a.x, a.y, 3, 2), |_| true).unwrap().into(),
    }
}

/// Bodies of extreme shapes, places and speeds. Gives each tick's hits, by the bodies' numbers.
fn play_extremes(mut scene: Scene, seed: u64) -> Vec<Vec<[u64; 2]>> {
    let rng = &mut Rng::new(seed);
    let spawn = |_| {
        let shape = Shape::compound((0..rng.range(1..=2)).map(|_| extreme_part(rng)));
        let pose = (
            Rotation(Angle(*rng.pick(&[0, 0, 64, 9]).unwrap())),
            Flip { x: rng.one_in(3), y: false },
        );
        let body = scene.spawn((pose, Velocity(extreme(rng).into())), shape, extreme(rng).into());
        match rng.range(0..=4) {
            0 => scene.entity(body).insert((
                A,
                B,
                Wrap(Rect { min: extreme(rng), max: extreme(rng) }),
            )),
            1 | 2 => scene.entity(body).insert(A),
            _ => scene.entity(body).insert(B),
        };
    };
    (0..6).for_each(spawn);
    let tick = |_| {
        scene.tick();
        scene.rule().hits().iter().map(|hit| hit.ids.map(|id| id.0)).collect()
    };
    (0..4).map(tick).collect()
}

#[test]
fn every_exact_method_finds_the_same_hits_at_the_limits() {
    let mut hits = 0;
    for seed in 0..150 {
        let play = |platform, rule: Rule<A, B>| play_extremes(Scene::on(platform, rule), seed);
        let truth = play(UNBUDGETED, Rule::new().strategy(StrategyKind::AllPairs));
        for platform in PLATFORMS {
            assert_eq!(play(platform, Rule::new()), truth, "seed {seed}");
        }
        let method = [Method::Btst, Method::Bzero, Method::BzeroOffScreen][seed as usize % 3];
        assert_eq!(play(AMIGA, Rule::new().test(method)), truth, "seed {seed}");
        hits += truth.concat().len();
    }
    assert!(hits > 100, "{hits}");
}

#[test]
fn shortcuts_and_the_gate_overflow_nothing_at_the_limits() {
    let mut hits = 0;
    for seed in 0..252 {
        let tests: [Box<dyn Test>; _] = [
            TrueShapes.into(),
            BoundingBoxes.into(),
            CentreTest::inclusive().into(),
            CentreTest::doubled().into(),
            Oversized(IVec2::MAX).into(),
            BoxesFirst(InBetween::positions(3)).into(),
            TrueShapes.into(),
        ];
        let strategies: [Choice; _] = [
            StrategyKind::Auto.into(),
            StrategyKind::RoundRobin.into(),
            "every-nth:2".parse::<StrategyKind>().unwrap().into(),
            RoundRobin::default()
                .pass_over_low()
                .edge_test(EdgeTest::from_below().growing(255, 255))
                .into(),
        ];
        let rule = Rule::<A, B>::new()
            .test(tests.into_iter().nth(seed % 7).unwrap())
            .strategy(strategies.into_iter().nth(seed % 4).unwrap())
            .deferrable(Ticks(seed as u32 / 84));
        hits += play_extremes(Scene::on(PLATFORMS[seed % 3], rule), seed as u64).concat().len();
    }
    assert!(hits > 100, "{hits}");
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
