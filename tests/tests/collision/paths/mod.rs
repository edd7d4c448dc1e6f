//! Random games with wraps, turns, zooms, parents, cameras, slides, bounces, thin masks and tile
//! maps, held to an oracle that works out every pose and path for itself, in floating point.

mod figure;
mod game;
mod geometry;
mod verdict;

use crate::oracle::{GAME_TICKS, seeds};
use crate::scene::{A, AMIGA, B, Platform, Scene, UNBUDGETED, VECTREX};
use beamtime::collision::{Activity, AuditCounts};
use beamtime::prelude::*;
use game::{Game, Heard, Key};
use std::collections::{BTreeMap, BTreeSet};
use verdict::{Answer, Verdict};

/// How many true contacts of each sort were checked.
#[derive(Debug, Default)]
struct Seen {
    exact: u64,
    turning: u64,
    wrapping: u64,
    sliding: u64,
    children: u64,
    cells: u64,
    after_put_back: u64,
}

fn play(platform: Platform, seed: u64, seen: &mut Seen) {
    let limit = [0, 0, 0, 3][seed as usize % 4];
    let strategy = if seed.is_multiple_of(7) { StrategyKind::AllPairs } else { StrategyKind::Auto };
    let rule = Rule::<A, B>::new().strategy(strategy);
    let mut scene =
        Scene::on(platform, if limit == 0 { rule } else { rule.deferrable(Ticks(limit)) });
    let (mut game, mut rng) = (Game::new(seed, &mut scene, limit == 0), Rng::new(!seed));
    let mut verdicts = Vec::new();
    for tick in 0..=GAME_TICKS {
        scene.set_budget(if tick < GAME_TICKS {
            rng.bits() >> rng.range(8..=22)
        } else {
            u32::MAX
        });
        verdicts.push(game.tick(&mut scene));
        if matches!(scene.rule().activity(), Activity::Ran { caught_up } if caught_up.0 < limit) {
            assert!(
                !scene.get::<Ledger>().overran(),
                "seed {seed}: optional work overran tick {tick}"
            );
        }
    }
    let Heard { hits, ends, .. } = scene.get::<Heard>();
    let mut touching: BTreeSet<Key> = BTreeSet::new();
    for (tick, verdicts) in (0..).zip(&verdicts) {
        let during = |all: &BTreeMap<u64, Vec<Key>>| all.get(&tick).cloned().unwrap_or_default();
        let (hits, ends) = (during(hits), during(ends));
        for key in touching.iter().chain(&hits).chain(verdicts.keys()) {
            let verdict = verdicts.get(key).copied().unwrap_or_default();
            let (was, is_hit) = (touching.contains(key), hits.contains(key));
            let parted = ends.iter().filter(|end| *end == key).count();
            let context = || format!("seed {seed}, tick {tick}, {key:?}: {verdict:?}");
            assert_eq!(
                hits.iter().filter(|hit| *hit == key).count(),
                usize::from(is_hit),
                "{}",
                context()
            );
            assert!(!(was && is_hit) && parted <= usize::from(was || is_hit), "{}", context());
            assert!(verdict.touches != Answer::Yes || was || is_hit, "lost: {}", context());
            assert!(verdict.touches != Answer::No || !is_hit, "invented: {}", context());
            // A contact may also end because a reaction then put one of the two back.
            let next = game.after_put_back.get(&(tick + 1, *key)).copied().unwrap_or(Answer::Yes);
            let goes_on = (was || is_hit) && parted == 0;
            assert!(
                verdict.at_end.and(next).allows(goes_on),
                "wrong end: {}, then {next:?}",
                context()
            );
            if is_hit && verdict.touches == Answer::Yes {
                seen.count(verdict);
            }
        }
        touching.extend(hits);
        touching.retain(|key| !ends.contains(key));
    }
    let audit = scene.rule().audit().unwrap();
    assert_eq!(
        audit,
        AuditCounts { late: if limit == 0 { 0 } else { audit.late }, ..Default::default() },
        "seed {seed}"
    );
}

impl Seen {
    fn count(&mut self, Verdict { sort, .. }: Verdict) {
        self.exact += u64::from(sort.is_exact);
        self.turning += u64::from(sort.turns);
        self.wrapping += u64::from(sort.wraps);
        self.sliding += u64::from(sort.slides);
        self.children += u64::from(sort.has_parent);
        self.cells += u64::from(sort.has_cells);
        self.after_put_back += u64::from(sort.was_put_back);
    }
}

fn assert_exact(platform: Platform, first_seed: u64) {
    let mut seen = Seen::default();
    seeds().for_each(|seed| play(platform, first_seed + seed, &mut seen));
    println!("{seen:?}");
    let Seen { exact, turning, wrapping, sliding, children, cells, after_put_back } = seen;
    let rarest =
        [exact, turning, wrapping, sliding, children, cells, after_put_back].into_iter().min();
    assert!(rarest > Some(seeds().count() as u64 / 6), "too few hits of some sort: {seen:?}");
}

#[test]
fn the_host_loses_no_hit_on_any_path() {
    assert_exact(UNBUDGETED, 0);
}

#[test]
fn the_vectrex_loses_no_hit_on_any_path() {
    assert_exact(VECTREX, 1 << 32);
}

#[test]
fn the_amiga_loses_no_hit_on_any_path() {
    assert_exact(AMIGA, 2 << 32);
}
