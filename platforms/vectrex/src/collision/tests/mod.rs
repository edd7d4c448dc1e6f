//! Plays random games in the engine, exports them, and runs the export on a 6809 core.

mod console;
mod game;

use super::coder::{Coder, HIT_COUNT};
use super::exact::{Method, Spec, Step};
use super::strategy::Exact;
use super::{Model, RuleRecording};
use crate::m6809::Asm;
use beamtime::budget::Basis;
use beamtime::collision::{AuditCounts, Meter, Pairs, Start, Strategy};
use beamtime::prelude::*;
use beamtime::{Beamtime, Machine};
use console::Console;
use game::Game;
use rustc_hash::FxHashSet;
use std::sync::Arc;

#[derive(Component)]
struct Shot;

#[derive(Component)]
struct Rock;

const TICKS: usize = 60;

/// The routine for all that the game of `seed` does.
fn spec_of(seed: u64, auto: bool) -> Spec {
    let mut game = Game::new(seed, Exact::compiled_for(Spec::new(auto)));
    (0..TICKS).for_each(|_| game.tick());
    assert_eq!(game.rule().audit(), Some(AuditCounts::default()), "seed {seed}");
    game.exact().routine().expect("the game fits the routines").0.clone()
}

#[test]
fn the_exact_routines_take_the_steps_and_find_the_hits_of_the_strategy() {
    let (mut wrong, mut taken) = (FxHashSet::default(), FxHashSet::default());
    for (seed, auto) in (0..150).map(|seed| (seed, seed % 5 > 0)) {
        let mut game = Game::new(seed, Exact::compiled_for(spec_of(seed, auto)));
        let (mut recording, mut expected) = (RuleRecording::default(), Vec::new());
        for _ in 0..TICKS {
            game.tick();
            recording.tick(game.app.world());
            expected.push((game.exact().tally.clone(), game.rule().hits().to_vec()));
            game.cycles();
        }
        assert_eq!(game.rule().audit(), Some(AuditCounts::default()), "seed {seed}");

        let target_parts = game.shapes[1][0].parts().len() as u16;
        let listed = |hit: &Start| {
            (hit.touch.time, (hit.touch.parts[0] * target_parts + hit.touch.parts[1]) as u8)
        };
        let mut console = Console::new(&recording);
        for _pass in 0..2 {
            console.runner.call(console.reset);
            for (tick, (steps, hits)) in expected.iter().enumerate() {
                let (tally, count) = console.tick(tick, &mut wrong);
                let [ours, theirs] = [&tally, steps].map(|tally| tally.iter().collect::<Vec<_>>());
                let only = |these: &[(Step, usize)], those: &[(Step, usize)]| {
                    these.iter().filter(|step| !those.contains(step)).copied().collect::<Vec<_>>()
                };
                assert_eq!(
                    only(&ours, &theirs),
                    only(&theirs, &ours),
                    "6809, then Rust: seed {seed}, tick {tick}"
                );
                let (mut found, mut hits) =
                    (console.listed_hits(count), hits.iter().map(listed).collect::<Vec<_>>());
                assert!(found.is_sorted_by_key(|&(time, _)| time));
                for list in [&mut found, &mut hits] {
                    list.sort();
                }
                assert_eq!(found, hits, "seed {seed}, tick {tick}");
                taken.extend(ours.iter().map(|(step, _)| step.price().name));
            }
        }
    }
    assert_eq!(wrong, FxHashSet::default(), "steps that did not cost their price");
    let untried: Vec<_> =
        Step::ALL.iter().filter(|step| !taken.contains(step.price().name)).collect();
    assert!(untried.is_empty(), "{untried:?}");
}

#[test]
fn the_round_robin_routine_costs_its_price_and_finds_the_hits_of_the_strategy() {
    let mut all_hits = 0;
    for seed in 0..48 {
        let test = [
            EdgeTest::from_below(),
            EdgeTest::from_below().growing(9, 12),
            EdgeTest::boxes().growing(1, 0),
        ];
        let mut robin = RoundRobin::default().picks(1 + seed / 12).edge_test(test[seed % 3]);
        robin = if seed & 1 == 0 { robin.retest_after_hit() } else { robin };
        robin = if seed & 2 == 0 { robin.pass_over_low() } else { robin };
        let mut game = Game::new(seed as u64, robin);
        let (mut recording, mut expected) = (RuleRecording::default(), Vec::new());
        for _ in 0..TICKS {
            game.tick();
            recording.tick(game.app.world());
            expected.push((game.cycles(), game.rule().hits().len()));
        }

        let mut console = Console::new(&recording);
        console.runner.call(console.reset);
        for (tick, expected) in expected.into_iter().enumerate() {
            console.runner.memory[usize::from(HIT_COUNT)] = 0;
            let (call, game) = console.calls[tick];
            let cycles = console.runner.call(call) - game;
            let hits = console.runner.memory[usize::from(HIT_COUNT)].into();
            assert_eq!((cycles, hits), expected, "seed {seed}, tick {tick}");
            all_hits += hits;
        }
    }
    assert!(all_hits > 500, "{all_hits}");
}

/// Asks for the bound before each tick, as the gate does, and holds the tick to it.
struct Bounded(Exact);

impl Strategy for Bounded {
    fn name(&self) -> String {
        self.0.name()
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn run(&mut self, pairs: &mut Pairs) {
        // As after a skipped tick.
        if pairs.groups.tick.0 % 7 == 6 {
            self.0.forget();
        }
        let mut bound = Meter::new(&Model);
        self.0.bound(pairs.groups, pairs.contacts().len(), pairs.test, &mut bound);
        self.0.run(pairs);
        assert!(pairs.meter.cycles() <= bound.cycles());
    }
}

#[test]
fn no_tick_costs_more_than_its_bound_even_after_a_gap() {
    for seed in 0..42 {
        let exact =
            if seed % 2 == 0 { Exact::new(true) } else { Exact::compiled_for(Spec::new(true)) };
        let mut game = Game::new(seed, Bounded(exact));
        (0..TICKS).for_each(|_| game.tick());
        assert_eq!(game.rule().audit(), Some(AuditCounts::default()), "seed {seed}");
    }
}

#[test]
fn auto_gives_up_the_cursor_where_it_costs_much_more_than_a_scan() {
    let mut dear_cursors = 0;
    for seed in 0..42 {
        let [auto, cursor, scan] =
            [Exact::new(true), Exact::compiled_for(Spec::new(true)), Exact::new(false)].map(
                |exact| {
                    let mut game = Game::new(seed, exact);
                    let cycles: u32 = (0..200).map(|_| (game.tick(), game.cycles().0).1).sum();
                    assert_eq!(game.rule().audit(), Some(AuditCounts::default()), "seed {seed}");
                    cycles
                },
            );
        assert!(auto <= scan + scan / 10, "seed {seed}: {auto} against {scan}");
        dear_cursors += usize::from(cursor > scan + scan / 4);
    }
    assert!(dear_cursors >= 3, "{dear_cursors}");
}

#[test]
fn a_cartridge_holds_the_routine_that_the_run_ended_with_and_knows_its_cycles() {
    for seed in 0..21 {
        let (mut game, mut recording) =
            (Game::new(seed, Exact::new(true)), RuleRecording::default());
        let prices: Vec<_> = (0..TICKS)
            .map(|_| {
                game.tick();
                recording.tick(game.app.world());
                game.cycles()
            })
            .collect();
        let code = recording.write(TICKS, &mut Coder::new(&mut Asm::new()));
        let mut console = Console::new(&recording);
        let method = game.exact().routine().unwrap().1.method;
        assert!(console.source.contains(&format!("shot-rock: {method:?}")), "seed {seed}");
        console.runner.call(console.reset);
        for (tick, price) in prices.into_iter().enumerate() {
            let cycles = console.tick(tick, &mut FxHashSet::default()).0.cycles();
            assert_eq!(
                i64::from(cycles.0),
                i64::from(price.0) + code.ticks[tick].excess,
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_rule_with_a_capacity_has_its_final_routine_from_the_first_pair() {
    let mut app = App::new();
    app.add_plugins(Beamtime(Machine { collision: Arc::new(Model), ..Unbudgeted::machine() }))
        .add_collision_rule(Rule::<Shot, Rock>::new().capacity(6, 12));
    let mut recording = RuleRecording::default();
    for tick in 0..TICKS as i32 {
        let body = |x, y, dy| {
            (Position::new(x, y), Velocity::new(0, dy), Collider::new(Rect::centred(8, 8)))
        };
        if tick % 10 == 0 {
            app.world_mut().spawn((Shot, body(tick, -90, 2)));
        }
        if tick % 5 == 0 {
            app.world_mut().spawn((Rock, body(tick, 0, 0)));
        }
        app.update();
        recording.tick(app.world());
    }
    let code = recording.write(TICKS, &mut Coder::new(&mut Asm::new()));
    assert!(code.ticks.iter().all(|tick| tick.spans.len() == 1 && tick.excess == 0));
}

#[test]
fn a_rule_takes_the_next_method_when_the_cheapest_does_not_suit_it() {
    let layout = |shots: &[(i32, i32)], rocks: &[(i32, i32)]| {
        let mut game = Game::new(0, Exact::compiled_for(Spec::new(true)));
        let body = |&(x, y): &(i32, i32)| (Position::new(x, y), Collider::new(Rect::centred(8, 8)));
        shots.iter().for_each(|at| _ = game.app.world_mut().spawn((Shot, body(at))));
        rocks.iter().for_each(|at| _ = game.app.world_mut().spawn((Rock, body(at))));
        game.app.update();
        let layout = game.exact().routine().expect("a routine fits").1;
        (layout.method, layout.swapped)
    };
    let column: Vec<_> = (0..10).map(|n| (0, 20 * n - 90)).collect();
    assert_eq!(layout(&[(50, -90)], &column), (Method::Lone, false));
    assert_eq!(layout(&[(50, 0)], &column), (Method::Scan, false));
    assert_eq!(layout(&column, &[(50, 0), (70, 0)]), (Method::Cursor, true));
    // There is no room for an envelope below the first of these.
    assert_eq!(layout(&column, &[(50, -128), (70, 0)]), (Method::Cursor, false));
    assert_eq!(layout(&column, &[(50, -128), (70, 127)]), (Method::Scan, false));
}

#[test]
fn a_rule_that_leaves_the_bytes_range_stays_exact_at_estimated_prices() {
    let mut game = Game::new(3, StrategyKind::Auto);
    (0..20).for_each(|_| game.tick());
    game.cycles();
    (game.arena, game.most) = (rect(100, 100, 90, 90), [25, 25]);
    (0..TICKS).for_each(|_| game.tick());

    assert_eq!(game.app.world().resource::<Ledger>().spans()[0].basis, Basis::Estimated);
    assert_eq!(game.rule().audit(), Some(AuditCounts::default()));
    assert!(game.rule().totals().hits > 100);
}
