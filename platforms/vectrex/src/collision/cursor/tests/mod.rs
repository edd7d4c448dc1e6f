//! Plays random games in the engine, and then the same ticks to the routines on a 6809 core.

mod console;
mod game;
mod script;

use super::{Cursor, Method, Spec, Step};
use beamtime::collision::{AuditCounts, Changes, Meter, Pairs, Start, Strategy};
use beamtime::prelude::*;
use console::Console;
use game::Game;
use rustc_hash::FxHashSet;

#[derive(Component)]
struct Shot;

#[derive(Component)]
struct Rock;

const TICKS: usize = 60;

/// The routines, whether or not a game suits them.
struct Always(Cursor);

impl Strategy for Always {
    fn name(&self) -> String {
        "cursor".into()
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn run(&mut self, pairs: &mut Pairs) {
        let layout = self.0.admit(pairs.groups).expect("the game fits the routines");
        self.0.run_as(layout, pairs);
    }

    fn settle(&mut self, changes: Changes, _: &mut Meter) {
        self.0.settle(changes);
    }
}

/// The routine for all that the game of `seed` does.
fn spec_of(seed: u64, auto: bool) -> Spec {
    let mut game = Game::new(seed, Spec::new(auto));
    (0..TICKS).for_each(|_| game.tick());
    assert_eq!(game.rule().audit(), Some(AuditCounts::default()), "seed {seed}");
    game.cursor().spec().clone()
}

#[test]
fn the_exact_routines_take_the_steps_and_find_the_hits_of_the_strategy() {
    let (mut wrong, mut taken) = (FxHashSet::default(), FxHashSet::default());
    for (seed, auto) in (0..150).map(|seed| (seed, seed % 5 > 0)) {
        let mut game = Game::new(seed, spec_of(seed, auto));
        let (mut recording, mut expected) = (Vec::new(), Vec::new());
        for _ in 0..TICKS {
            game.tick();
            recording.push(game.groups());
            expected.push((game.cursor().tally.clone(), game.rule().hits().to_vec()));
        }
        assert_eq!(game.rule().audit(), Some(AuditCounts::default()), "seed {seed}");

        let target_parts = game.shapes[1][0].parts().len() as u16;
        let listed = |hit: &Start| {
            (hit.touch.time, (hit.touch.parts[0] * target_parts + hit.touch.parts[1]) as u8)
        };
        let (_, [.., lists]) = game.cursor().outline().unwrap();
        let mut console = Console::new(&recording, game.cursor().spec().clone(), lists);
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
fn a_rule_takes_the_next_method_when_the_cheapest_does_not_suit_it() {
    let layout = |shots: &[(i32, i32)], rocks: &[(i32, i32)]| {
        let mut game = Game::new(0, Spec::new(true));
        let body = |&(x, y): &(i32, i32)| (Position::new(x, y), Collider::new(Rect::centred(8, 8)));
        shots.iter().for_each(|at| _ = game.app.world_mut().spawn((Shot, body(at))));
        rocks.iter().for_each(|at| _ = game.app.world_mut().spawn((Rock, body(at))));
        game.app.update();
        let layout = game.cursor().outline().expect("a routine fits").0;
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
