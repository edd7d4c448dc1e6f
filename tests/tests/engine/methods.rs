//! Each shortcut of the two articles: what it saves, and where it fails. Every operation costs 10.

use crate::scene::{Scene, Shot, Wall};
use beamtime::collision::{AuditCounts, Choice, Test};
use beamtime::prelude::*;

/// What a rule cost, and what the audit made of it.
#[derive(Debug)]
struct Result {
    cycles: u32,
    hits: usize,
    audit: AuditCounts,
}

fn play(rule: Rule<Shot, Wall>, ticks: u32, set_up: impl Fn(&mut Scene)) -> Result {
    let mut scene = Scene::with(rule);
    set_up(&mut scene);
    let mut cycles = 0;
    for _ in 0..ticks {
        scene.run(1);
        cycles += scene.get::<Ledger>().total().0;
    }
    Result { cycles, hits: scene.hits().len(), audit: scene.audit() }
}

fn with_test(test: impl Test, ticks: u32, set_up: impl Fn(&mut Scene)) -> Result {
    play(Rule::new().test(test), ticks, set_up)
}

fn with(strategy: impl Into<Choice>, ticks: u32, set_up: impl Fn(&mut Scene)) -> Result {
    play(Rule::new().strategy(strategy), ticks, set_up)
}

/// A shot that jumps a thin wall between its second tick and its third.
fn fast_shot(speed: i32) -> impl Fn(&mut Scene) {
    move |scene| {
        scene.shot(rect(0, 0, 2, 2), (speed, 0));
        scene.wall(rect(speed * 3 / 2, -4, 2, 10));
    }
}

/// Shots that stand in a column from y = 0 up, 20 apart, well to the left of any wall.
fn idle_shots(scene: &mut Scene, count: i32) {
    (0..count).for_each(|index| _ = scene.shot(rect(-100, 20 * index, 2, 2), (0, 0)));
}

fn three_part_shot(scene: &mut Scene, x: i32) {
    let shot = scene.shot(rect(x, 0, 1, 1), (0, 0));
    let parts = [rect(-4, 0, 8, 6), rect(-14, -6, 8, 4), rect(6, -6, 8, 4)];
    scene.entity(shot).insert(Collider::new(Shape::compound(parts)));
}

#[test]
fn the_centre_test_leaves_early_on_the_axis_across_the_shots_path() {
    let walls_in_a_row = |scene: &mut Scene| {
        scene.shot(rect(0, 0, 2, 2), (0, 0));
        (1..=10).for_each(|index| _ = scene.wall(rect(20 * index, 0, 8, 8)));
    };
    let x_first = with_test(CentreTest::inclusive(), 1, walls_in_a_row);
    let y_first = with_test(CentreTest::inclusive().y_first(), 1, walls_in_a_row);
    assert_eq!(y_first.cycles - x_first.cycles, 10 * 10);
}

#[test]
fn the_inclusive_form_is_cheaper_but_collides_boxes_that_only_touch() {
    let wall_at = |x| {
        move |scene: &mut Scene| {
            _ = (scene.shot(rect(0, 0, 8, 8), (0, 0)), scene.wall(rect(x, 0, 8, 8)))
        }
    };
    let hits = |test| [7, 8, 9].map(|x| with_test(test, 1, wall_at(x)).hits);
    assert_eq!(hits(CentreTest::inclusive()), [1, 1, 0]);
    assert_eq!(hits(CentreTest::doubled()), [1, 0, 0]);
    let cycles = |test| with_test(test, 1, wall_at(9)).cycles;
    assert!(cycles(CentreTest::inclusive()) < cycles(CentreTest::doubled()));
}

#[test]
fn the_centre_test_lets_a_fast_shot_skip() {
    assert_eq!(with_test(CentreTest::doubled(), 4, fast_shot(20)).audit.missed, 1);
}

#[test]
fn bounding_boxes_test_one_box_for_many_but_collide_empty_corners() {
    let in_a_corner = |scene: &mut Scene| {
        three_part_shot(scene, 0);
        scene.wall(rect(8, 2, 2, 2));
    };
    let far_from_all_parts = play(Rule::new(), 3, in_a_corner);
    let boxed = with_test(BoundingBoxes, 3, in_a_corner);
    assert!(boxed.cycles < far_from_all_parts.cycles, "{boxed:?}");
    assert_eq!((far_from_all_parts.hits, boxed.hits), (0, 1));
}

#[test]
fn an_oversized_box_catches_a_shot_at_the_speed_it_was_made_for_and_no_faster() {
    let oversized = Oversized(ivec2(10, 0));
    assert_eq!(with_test(Oversized(IVec2::ZERO), 4, fast_shot(20)).hits, 0);
    assert_eq!(with_test(oversized, 4, fast_shot(20)).hits, 1);
    assert_eq!(with_test(oversized, 4, fast_shot(40)).audit.missed, 1);
}

#[test]
fn in_between_positions_catch_what_the_end_misses_but_leave_gaps() {
    let [one, two, three] = [1, 2, 3].map(|n| with_test(InBetween::positions(n), 4, fast_shot(20)));
    assert_eq!([one.audit.missed, two.audit.missed, three.audit.missed], [1, 0, 1]);
    assert!(one.cycles < two.cycles && two.cycles < three.cycles);
}

#[test]
fn boxes_first_spares_distant_pairs_and_costs_extra_for_close_ones() {
    let dear = InBetween::positions(8);
    let wall_at = |x| {
        move |scene: &mut Scene| {
            _ = (scene.shot(rect(0, 0, 2, 2), (0, 0)), scene.wall(rect(x, 0, 2, 2)))
        }
    };
    let saved = |x| {
        let (plain, first) =
            (with_test(dear, 1, wall_at(x)), with_test(BoxesFirst(dear), 1, wall_at(x)));
        assert_eq!(plain.hits, first.hits);
        i64::from(plain.cycles) - i64::from(first.cycles)
    };
    assert_eq!((saved(50), saved(1)), (140, -10));
}

#[test]
fn every_nth_divides_the_cost_and_multiplies_the_speed() {
    let crossing = |scene: &mut Scene| {
        scene.shot(rect(0, 0, 2, 2), (3, 0));
        (0..10).for_each(|index| _ = scene.wall(rect(5, 10 * index, 2, 2)));
    };
    let every = |n: u16| with(StrategyKind::EveryNth(n.try_into().unwrap()), 8, crossing);
    assert!(every(4).cycles * 3 < every(1).cycles);
    assert_eq!((every(1).audit.missed, every(4).audit.missed), (0, 1));
}

#[test]
fn more_picks_cost_more_and_miss_less() {
    let ten_crossings = |scene: &mut Scene| {
        for index in 0..10 {
            scene.shot(rect(0, 20 * index, 2, 2), (2, 0));
            scene.wall(rect(10, 20 * index, 4, 2));
        }
    };
    let [one, two, five] =
        [1, 2, 5].map(|n| with(RoundRobin::default().picks(n), 20, ten_crossings));
    assert_eq!([one.hits, two.hits, five.hits], [2, 4, 10]);
    assert!(one.cycles < two.cycles && two.cycles < five.cycles);
    assert!(two.cycles * 2 < with(StrategyKind::AllPairs, 20, ten_crossings).cycles);
}

#[test]
fn a_retest_catches_the_next_target_in_line_but_holds_up_the_other_shots() {
    // The top shot's turn comes in tick 3, as it meets the first wall.
    let in_line = |scene: &mut Scene| {
        idle_shots(scene, 3);
        scene.shot(rect(0, 100, 2, 2), (4, 0));
        scene.wall(rect(12, 100, 2, 2));
    };
    let (plain, retest) =
        (RoundRobin::default().picks(1), RoundRobin::default().picks(1).retest_after_hit());
    let hits = |strategy: &RoundRobin, more: &dyn Fn(&mut Scene)| {
        with(strategy.clone(), 6, |scene| _ = (in_line(scene), more(scene))).hits
    };
    let behind_it = |scene: &mut Scene| _ = scene.wall(rect(16, 100, 2, 2));
    assert_eq!((hits(&plain, &behind_it), hits(&retest, &behind_it)), (1, 2));

    let passing_the_next_shot =
        |scene: &mut Scene| _ = scene.body(Wall, rect(-116, 40, 2, 2), (4, 0));
    assert_eq!(
        (hits(&plain, &passing_the_next_shot), hits(&retest, &passing_the_next_shot)),
        (2, 1)
    );
}

#[test]
fn passing_over_low_shots_gives_their_turns_to_the_others_until_a_target_comes_down() {
    let scene = |low_wall: bool| {
        move |scene: &mut Scene| {
            idle_shots(scene, 5);
            scene.shot(rect(0, 100, 2, 2), (4, 0));
            scene.wall(rect(8, 100, 2, 2));
            low_wall.then(|| scene.wall(rect(50, -10, 2, 2)));
        }
    };
    let (plain, high) =
        (RoundRobin::default().picks(1), RoundRobin::default().picks(1).pass_over_low());
    assert_eq!(with(plain, 6, scene(false)).hits, 0);
    assert_eq!(with(high.clone(), 6, scene(false)).hits, 1);
    assert_eq!(with(high, 6, scene(true)).hits, 0);
}

#[test]
fn the_line_test_is_cheaper_but_misses_a_shot_from_the_side() {
    let from_the_side = |scene: &mut Scene| {
        scene.shot(rect(0, 4, 2, 2), (1, 0));
        scene.wall(rect(4, 0, 10, 10));
    };
    let [boxes, line] = [EdgeTest::boxes(), EdgeTest::from_below()]
        .map(|test| with(RoundRobin::default().edge_test(test), 20, from_the_side));
    assert!(line.cycles < boxes.cycles);
    assert_eq!((boxes.hits, line.hits, line.audit.missed), (1, 0, 1));
}

#[test]
fn a_box_that_grows_with_speed_catches_a_fast_shot_but_also_hits_what_it_has_passed() {
    let hits = |test, wall_step| {
        let result = with(RoundRobin::default().edge_test(test), 6, |scene| {
            scene.shot(rect(0, 0, 2, 2), (0, 8));
            scene.body(Wall, rect(-2 * wall_step, 11, 2, 2), (wall_step, 0));
        });
        (result.hits, result.audit.phantom)
    };
    let growing = EdgeTest::from_below().growing(0, 1);
    assert_eq!((hits(EdgeTest::from_below(), 0), hits(growing, 0)), ((0, 0), (1, 0)));
    // This wall comes in behind the shot.
    assert_eq!(hits(growing, 20), (1, 1));
}

#[test]
fn a_shots_bounds_are_worked_out_once_for_any_number_of_targets() {
    let cycles = |walls: i32| {
        let strategy = RoundRobin::default().edge_test(EdgeTest::from_below());
        let result = with(strategy, 1, |scene| {
            three_part_shot(scene, 0);
            (0..walls).for_each(|index| _ = scene.wall(rect(index, 50, 2, 2)));
        });
        result.cycles
    };
    assert_eq!(cycles(21) - cycles(1), 20 * 10);
}

#[test]
fn a_compound_shot_is_resolved_by_the_third_that_was_hit_and_by_the_lowest_if_two_were() {
    let part = |wall: Rect| {
        let strategy = RoundRobin::default().edge_test(EdgeTest::boxes());
        let mut scene = Scene::with(Rule::new().strategy(strategy));
        three_part_shot(&mut scene, 0);
        scene.wall(wall);
        scene.run(1);
        scene.messages().next().map(|hit| hit.parts[0])
    };
    assert_eq!([-1, -10, 10].map(|x| part(rect(x, -4, 2, 6))), [Some(0), Some(1), Some(2)]);
    assert_eq!(part(rect(10, 0, 2, 2)), None);
    assert_eq!(part(rect(2, -4, 10, 6)), Some(0));
}
