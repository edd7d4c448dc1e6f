//! The three tiers, and gated systems.

use crate::scene::{Scene, Shot, Wall};
use beamtime::budget::Gate;
use beamtime::collision::{AllPairs, AuditCounts, RuleSchedule};
use beamtime::prelude::*;

#[derive(Resource, Default)]
struct Runs(u32);

fn count_run(mut runs: ResMut<Runs>) {
    runs.0 += 1;
}

fn idle() {}

/// The shot crosses the wall in tick 1, and is past it by the end of that tick.
fn crossing(rule: Rule<Shot, Wall>, budget: u32) -> Scene {
    let mut scene = Scene::with(rule);
    scene.app.init_resource::<Runs>();
    scene.set_budget(budget);
    scene.shot(rect(0, 0, 2, 2), (20, 0));
    scene.wall(rect(10, 0, 2, 2));
    scene
}

#[test]
fn a_required_rule_overruns_rather_than_lose_a_hit() {
    let mut scene = crossing(Rule::new(), 1);
    scene.run(2);
    assert_eq!(scene.hit_ticks(), [1]);
    assert!(scene.get::<Ledger>().overran());
}

#[test]
fn a_deferrable_rule_waits_its_limit_and_then_catches_up_once() {
    let rule = Rule::new().deferrable(Ticks(4)).then(count_run.costs(Cycles(5)));
    let mut scene = crossing(rule, 25);
    for _ in 0..4 {
        scene.run(1);
        assert_eq!(scene.get::<Ledger>().total(), Cycles(20), "storing two paths");
    }
    assert_eq!((scene.hits().len(), scene.audit().pending), (0, 1));

    scene.run(1);
    assert_eq!((scene.hit_ticks(), scene.get::<Runs>().0), (&[1][..], 1));
    assert_eq!(scene.audit(), AuditCounts { late: 1, ..AuditCounts::default() });
    let totals = scene.rule().totals();
    assert_eq!((totals.deferred_ticks, totals.most_stored_paths), (4, 8));
    // Rule, body and bounds in five ticks; one sweep, start and end; the added system.
    assert_eq!(scene.get::<Ledger>().total(), Cycles(5 * 30 + 30 + 5));
}

#[test]
fn a_deferrable_rule_catches_up_as_soon_as_there_is_room() {
    let mut scene = crossing(Rule::new().deferrable(Ticks(50)), 25);
    scene.run(3);
    scene.set_budget(10_000);
    scene.run(1);
    assert_eq!(scene.hit_ticks(), [1]);
}

#[test]
fn a_cosmetic_rule_is_skipped_and_counted() {
    let mut scene = crossing(Rule::new().cosmetic(), 25);
    scene.run(3);
    assert_eq!((scene.hits().len(), scene.rule().totals().skipped_ticks), (0, 3));
    assert_eq!((scene.audit().missed, scene.get::<Ledger>().total()), (1, Cycles::ZERO));
}

#[test]
fn optional_work_never_causes_an_overrun() {
    let mut admitted = 0;
    for budget in 300..900 {
        let mut scene = crossing(Rule::new().cosmetic(), budget);
        let spare = count_run.costs(Cycles(150)).run_if(fits(Cycles(150)));
        scene.app.add_systems(Spare, spare);
        scene.app.add_systems(React, idle.costs(Cycles(300)));
        scene.app.add_systems(React, (|| {}).costs(Cycles(200).per_hit::<Shot, Wall>()));
        for _ in 0..2 {
            scene.run(1);
            assert!(!scene.get::<Ledger>().overran(), "budget {budget}");
        }
        admitted += usize::from(scene.hits().len() == 1 && scene.get::<Runs>().0 == 2);
    }
    assert!((1..600).contains(&admitted), "{admitted} budgets admitted everything");
}

/// Which of three ticks overrun, when `Spare` takes all that the gate offers and `late` follows.
fn overruns(late: impl Fn(&mut App) -> &mut App) -> ([bool; 3], Scene) {
    let mut scene = crossing(Rule::new(), 1_000);
    for _ in 0..100 {
        scene.app.add_systems(Spare, idle.costs(Cycles(10)).run_if(fits(Cycles(10))));
    }
    late(&mut scene.app);
    let overruns = [(); 3].map(|()| {
        scene.run(1);
        assert!(scene.get::<Ledger>().total() > Cycles(900));
        scene.get::<Ledger>().overran()
    });
    (overruns, scene)
}

/// Takes 30 cycles: a rule, a body and the bounds of one wall.
fn look(mut lookup: Lookup) {
    assert!(lookup.at::<Wall>(ivec2(0, 50)).is_empty());
}

#[test]
fn the_gate_keeps_back_what_systems_in_last_declare() {
    assert_eq!(overruns(|app| app.add_systems(Last, idle.costs(Cycles(50)))).0, [false; 3]);
}

#[test]
fn the_gate_keeps_back_declared_lookups() {
    let cost = Cycles(10).with_lookups(Cycles(30));
    let (overran, scene) = overruns(|app| app.add_systems(React, look.costs(cost)));
    assert_eq!((overran, scene.get::<Problems>().warnings()), ([false; 3], &[][..]));
}

#[test]
fn the_gate_learns_undeclared_lookups_and_says_how_to_declare_them() {
    let (overran, scene) = overruns(|app| app.add_systems(React, look.costs(Cycles(10))));
    assert_eq!(overran, [true, false, false]);
    let [warning] = scene.get::<Problems>().warnings() else { panic!("there should be one") };
    assert!(warning.contains("took 30 cycles") && warning.contains("with_lookups"), "{warning}");
}

#[test]
fn a_round_robin_is_bounded_by_the_pairs_that_it_tests() {
    let mut scene = crossing(Rule::new().strategy(RoundRobin::default()).cosmetic(), 4_000);
    scene.app.add_systems(React, idle.costs(Cycles(1_000).per_hit::<Shot, Wall>()));
    (0..20).for_each(|x| _ = scene.shot(rect(x, 50, 2, 2), (0, 0)));
    scene.run(3);
    assert_eq!(scene.rule().totals().skipped_ticks, 0);
}

#[test]
fn a_change_of_strategy_in_the_middle_of_a_tick_loses_no_hit() {
    fn change(mut rules: ResMut<Rules>, tick: Res<Tick>) {
        if *tick == Tick(1) {
            rules.of_mut::<Shot, Wall>().unwrap().set_strategy(StrategyKind::Auto);
        }
    }
    let mut scene = crossing(Rule::new().strategy(AllPairs).deferrable(Ticks(1)), 10_000);
    scene.app.add_collision_rule(Rule::<Wall, Wall>::new().then(change));
    scene.run(3);
    assert_eq!(scene.hit_ticks(), [1]);
}

#[test]
fn forced_decisions_win_over_prices_for_one_tick() {
    let mut scene = crossing(Rule::new().cosmetic(), 25);
    scene.run(1);
    assert_eq!(scene.get::<Gate>().decisions(), [false]);
    scene.app.world_mut().resource_mut::<Gate>().force(vec![true]);
    scene.run(2);
    assert_eq!((scene.hit_ticks(), scene.rule().totals().skipped_ticks), (&[1][..], 2));
}

#[test]
fn gating_a_system_before_the_picture_is_priced_is_refused() {
    let mut scene = Scene::new();
    scene.app.add_systems(Update, idle.run_if(fits(Cycles(1))));
    scene.run(1);
    assert!(scene.failure().contains("add_systems(Spare"), "{}", scene.failure());
    assert_eq!(scene.app.should_exit(), Some(AppExit::from_code(2)));
}

#[test]
fn an_unordered_system_in_a_rules_schedule_is_refused() {
    let mut scene = crossing(Rule::new(), 100);
    scene.app.add_systems(RuleSchedule("shot-wall"), count_run);
    scene.run(1);
    let failure = scene.failure();
    assert!(failure.contains("shot-wall") && failure.contains("count_run"), "{failure}");
}

#[test]
fn a_rule_added_twice_is_refused() {
    let mut scene = Scene::new();
    scene.app.add_collision_rule(Rule::<Shot, Wall>::new());
    scene.run(1);
    assert!(scene.failure().contains("earlier rule `shot-wall`"), "{}", scene.failure());
}
