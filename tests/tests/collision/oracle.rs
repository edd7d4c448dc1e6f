//! `auto`, deferral and the audit, held to the true contacts of random games.
//!
//! `BEAMTIME_ORACLE_TICKS` sets how many ticks each test plays, and `BEAMTIME_ORACLE_SEED` its first seed.

use crate::scene::{A, AMIGA, B, Delivered, PLATFORMS, Platform, Scene, UNBUDGETED, VECTREX};
use crate::world::RandomGame;
use beamtime::collision::{Activity, AuditCounts, Tier};
use beamtime::prelude::*;
use std::collections::BTreeMap;
use std::num::NonZeroU16;

pub const GAME_TICKS: u64 = 100;

pub fn seeds() -> std::ops::Range<u64> {
    let number =
        |name, default| std::env::var(name).map_or(default, |text| text.parse().expect(name));
    let first = number("BEAMTIME_ORACLE_SEED", 0);
    first..first + u64::div_ceil(number("BEAMTIME_ORACLE_TICKS", 6_000), GAME_TICKS)
}

/// One tick of a game.
struct Record {
    truth: Delivered,
    delivered: Delivered,
}

/// Plays a game under random budgets, then empties it and lets the rule catch up.
fn play(
    platform: Platform,
    seed: u64,
    tier: Tier,
    strategy: StrategyKind,
) -> (Vec<Record>, AuditCounts) {
    fn rule<Other: Component>(tier: Tier, strategy: StrategyKind) -> Rule<A, Other> {
        let rule = Rule::new().strategy(strategy);
        match tier {
            Tier::Required => rule,
            Tier::Deferrable(limit) => rule.deferrable(limit),
            Tier::Cosmetic => rule.cosmetic(),
        }
    }
    let mut rng = Rng::new(seed);
    let one_group = rng.one_in(4);
    let mut scene = match one_group {
        true => Scene::on(platform, rule::<A>(tier, strategy)),
        false => Scene::on(platform, rule::<B>(tier, strategy)),
    };
    let mut game = RandomGame::new(Rng::new(rng.bits().into()), one_group);
    let record = |tick| {
        if tick < GAME_TICKS {
            game.play(&mut scene);
            scene.set_budget(rng.bits() >> rng.range(8..=22));
        } else {
            game.despawn_all(&mut scene);
            scene.set_budget(u32::MAX);
        }
        let Delivered { started, ended } = scene.tick();
        let delivered = Delivered { started: started.clone(), ended: ended.clone() };
        let was_optional = match (tier, scene.rule().activity()) {
            (Tier::Deferrable(limit), Activity::Ran { caught_up }) => caught_up < limit,
            (Tier::Cosmetic, Activity::Ran { .. }) => true,
            _ => false,
        };
        assert!(
            !(was_optional && scene.get::<Ledger>().overran()),
            "seed {seed}: optional work overran tick {tick}"
        );
        Record { truth: game.truth(&scene), delivered }
    };
    let records = (0..=GAME_TICKS).map(record).collect();
    (records, scene.rule().audit().unwrap())
}

/// Each contact's first tick, last tick and tick of delivery, by pair.
fn contacts<'a>(
    ticks: impl Iterator<Item = &'a Delivered>,
) -> BTreeMap<[Entity; 2], Vec<[u64; 3]>> {
    let mut contacts: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (now, Delivered { started, ended }) in (0..).zip(ticks) {
        for hit in started {
            contacts.entry(hit.pair).or_default().push([hit.tick, u64::MAX, now]);
        }
        for end in ended {
            let open = contacts
                .get_mut(&end.pair)
                .into_iter()
                .flatten()
                .find(|[_, last, _]| *last == u64::MAX);
            open.expect("only a contact that started can end")[1] = end.tick;
        }
    }
    contacts
}

/// The audit's counts, worked out from whole lists of contacts.
fn slow_audit(records: &[Record]) -> AuditCounts {
    let reports = contacts(records.iter().map(|record| &record.delivered));
    let mut counts =
        AuditCounts { phantom: reports.values().flatten().count() as u64, ..Default::default() };
    for (pair, truths) in contacts(records.iter().map(|record| &record.truth)) {
        let mut last_match = None;
        for [first, last, _] in truths {
            let mut reports = reports.get(&pair).into_iter().flatten();
            let Some(report @ &[.., delivered]) =
                reports.find(|[from, to, _]| *from <= last && first <= *to)
            else {
                counts.missed += 1;
                continue;
            };
            counts.late += u64::from(delivered > first);
            counts.early += u64::from(delivered < first);
            counts.phantom -= u64::from(last_match.replace(report) != Some(report));
        }
    }
    counts
}

/// The rule must deliver just the true contacts, in order, and no later than its tier allows.
fn assert_exact(platform: Platform) {
    let mut hits = 0;
    for seed in seeds() {
        let limit = [0, 0, 1, 5][seed as usize % 4];
        let tier = if limit == 0 { Tier::Required } else { Tier::Deferrable(Ticks(limit)) };
        let strategy = if seed % 7 == 0 { StrategyKind::AllPairs } else { StrategyKind::Auto };
        let (records, audit) = play(platform, seed, tier, strategy);

        let mut truths = records.iter().flat_map(|record| &record.truth.started);
        for (now, record) in (0..).zip(&records) {
            for hit in &record.delivered.started {
                assert_eq!(Some(hit), truths.next(), "seed {seed}, tick {now}");
                assert!(now - hit.tick <= limit.into(), "seed {seed}: {hit:?} came in tick {now}");
                hits += 1;
            }
        }
        assert_eq!(truths.next(), None, "seed {seed}");
        let ends = |side: fn(&Record) -> &Delivered| {
            let mut ends: Vec<_> = records.iter().flat_map(|record| &side(record).ended).collect();
            ends.sort_by_key(|end| (end.tick, end.pair));
            ends
        };
        assert_eq!(ends(|record| &record.delivered), ends(|record| &record.truth), "seed {seed}");
        assert_eq!(audit, slow_audit(&records), "seed {seed}");
    }
    assert!(hits > seeds().count() * 20, "only {hits} hits were tested");
}

#[test]
fn the_host_loses_no_hit() {
    assert_exact(UNBUDGETED);
}

#[test]
fn the_vectrex_loses_no_hit() {
    assert_exact(VECTREX);
}

#[test]
fn the_amiga_loses_no_hit() {
    assert_exact(AMIGA);
}

#[test]
fn the_audit_counts_all_that_shortcuts_get_wrong() {
    let every_nth = |n| StrategyKind::EveryNth(NonZeroU16::new(n).unwrap());
    let strategies = [StrategyKind::Auto, StrategyKind::RoundRobin, every_nth(1), every_nth(4)];
    let tiers = [Tier::Required, Tier::Deferrable(Ticks(3)), Tier::Cosmetic];
    let mut seen = [false; 3];
    for seed in seeds() {
        let rng = &mut Rng::new(!seed);
        let (platform, tier) = (*rng.pick(&PLATFORMS).unwrap(), *rng.pick(&tiers).unwrap());
        let (records, audit) = play(platform, seed, tier, *rng.pick(&strategies).unwrap());
        assert_eq!(audit, slow_audit(&records), "seed {seed}");
        for (seen, count) in seen.iter_mut().zip([audit.missed, audit.late, audit.early]) {
            *seen |= count > 0;
        }
    }
    assert_eq!(seen, [true; 3]);
}
