//! Every demo under random input and random budgets. `BEAMTIME_SOAK_TICKS` sets the ticks of each.
//!
//! It allows no panic, under 1 MB of new memory in the second half, and no miss outside a cosmetic
//! rule unless a key has chosen a shortcut. Each demo passes it for a million ticks, except that
//! Megablast, whose style keeps being changed, gains 4 MB in the second half:
//!
//! ```text
//! BEAMTIME_SOAK_TICKS=1000000 cargo test --release -p beamtime-tests --test soak
//! ```

use beamtime::Settings;
use beamtime::collision::{RuleState, Tier};
use beamtime::prelude::*;
use beamtime_demos::DEMOS;
use std::ops::RangeInclusive;

/// What the heap may gain in the second half of a run, as its tallies meet new values.
const MOST_GROWTH: i64 = 1 << 20;

/// Random input presses the keys that choose a shortcut, so a rule is not always exact.
#[derive(Default)]
struct Record {
    /// Whether it took a shortcut, in each tick so far.
    shortcuts: Vec<bool>,
    phantoms: u64,
}

impl Record {
    fn took_a_shortcut(&self, ticks: RangeInclusive<u64>) -> bool {
        ticks.into_iter().any(|tick| self.shortcuts[tick as usize])
    }

    fn check(&mut self, rule: &RuleState, Tick(now): Tick) {
        self.shortcuts.push(!(rule.strategy().unwrap().is_exact() && rule.test().is_exact()));
        for miss in rule.misses() {
            assert!(self.took_a_shortcut(miss.tick.0..=miss.tick.0), "{}: {miss:?}", rule.name());
        }
        // A phantom is counted when its end is delivered, up to two ticks after it was last found.
        let before = std::mem::replace(&mut self.phantoms, rule.audit().unwrap().phantom);
        let is_excused = self.took_a_shortcut(now.saturating_sub(2)..=now);
        assert!(self.phantoms == before || is_excused, "{}: a phantom at {now}", rule.name());
    }
}

fn vital_rules(run: &Run) -> impl Iterator<Item = &RuleState> {
    run.world().resource::<Rules>().iter().filter(|rule| rule.tier() != Tier::Cosmetic)
}

/// Gives whether any key chose a shortcut.
fn soak(name: &str) -> bool {
    let ticks = std::env::var("BEAMTIME_SOAK_TICKS").map_or(4000, |ticks| ticks.parse().unwrap());
    let demo = DEMOS.iter().find(|demo| demo.name == name).unwrap();
    let mut run = Run::with_args(demo.app(), ["--random-input", "--seed", "1"]).unwrap();
    let record = |_| Record { shortcuts: Vec::with_capacity(ticks), ..Record::default() };
    let (mut records, mut rng) = (vital_rules(&run).map(record).collect::<Vec<_>>(), Rng::new(1));
    let frame = run.world().resource::<beamtime::Machine>().budget.0 as i32;
    let mut play_half = || {
        for _ in 0..ticks / 2 {
            if rng.one_in(20) {
                let budget = Cycles(rng.range(1..=frame * 3 / 2) as u32);
                run.world_mut().resource_mut::<Settings>().budget = Some(budget);
            }
            assert!(run.step().is_continue(), "{:?}", run.finish());
            let now = *run.world().resource::<Tick>();
            vital_rules(&run).zip(&mut records).for_each(|(rule, record)| record.check(rule, now));
        }
    };
    let [held, growth] =
        [(); 2].map(|()| allocation_counter::measure(&mut play_half).bytes_current);

    println!("{name}: {held} bytes gained in the first half, and {growth} in the second");
    for (rule, record) in vital_rules(&run).zip(&records) {
        let shortcuts = record.shortcuts.iter().filter(|&&took| took).count();
        let (name, hits, audit) = (rule.name(), rule.totals().hits, rule.audit().unwrap());
        println!("  {name}: {hits} hits, {shortcuts} ticks on a shortcut, {audit:?}");
    }
    assert!(growth < MOST_GROWTH);
    assert!(vital_rules(&run).any(|rule| rule.totals().hits > 0));
    records.iter().any(|record| record.shortcuts.contains(&true))
}

#[test]
fn megablast_loses_hits_only_in_the_classic_style() {
    assert!(soak("megablast"));
}

#[test]
fn changing_megablasts_style_again_and_again_does_not_use_up_the_6809s_addresses() {
    let megablast = DEMOS.iter().find(|demo| demo.name == "megablast").unwrap();
    let args = ["--random-input", "--seed", "1", "--ticks", "25000"];
    Run::with_args(megablast.app(), args).unwrap().finish().unwrap();
}

#[test]
fn cavern_loses_hits_only_to_the_bare_register() {
    assert!(soak("cavern"));
}

#[test]
fn the_skip_lab_loses_hits_only_to_its_shortcuts() {
    assert!(soak("skip-lab"));
}

#[test]
fn rocks_loses_no_hit() {
    assert!(!soak("rocks"));
}

#[test]
fn bricks_loses_no_hit() {
    assert!(!soak("bricks"));
}

#[test]
fn lander_loses_no_hit() {
    assert!(!soak("lander"));
}

#[test]
fn ruins_loses_no_hit() {
    assert!(!soak("ruins"));
}
