//! The measuring scenes: their load, their hits and their cycles.

use crate::{count, cycles, report};

const SCENES: [&str; 3] = ["stress", "volley", "dive"];

#[test]
fn every_tick_of_every_measuring_scene_carries_the_full_load() {
    for scene in SCENES {
        let report = report(&format!("--scene {scene} --ticks 1000"));
        let range = |name: &str| ["min", "max"].map(|end| report["counters"][name][end].as_u64());
        assert_eq!(range("bullets"), [Some(120); 2], "{scene}");
        assert_eq!(range("enemies"), [Some(20); 2], "{scene}");
        assert!(range("lit_strokes")[0] >= Some(120 + 20 * 16 + 16), "{scene}");
        for (name, declared) in [("game/move_enemies", 2000), ("game/fly_shots", 400)] {
            let span = report["spans"].as_array().unwrap().iter().find(|span| span["name"] == name);
            let range = ["min", "max"].map(|end| span.unwrap()["cycles"][end].as_u64());
            assert_eq!(range, [Some(declared); 2], "{scene}");
        }
        assert!(count(&report, "shot-enemy", "hits") >= 300, "{scene}");
        assert_eq!(report["unpriced"], serde_json::json!([]), "{scene}");
    }
}

#[test]
fn tuned_gets_no_hit_wrong_even_with_no_budget() {
    for (seed, budget) in [(1, 30_000), (2, 1), (3, 1)] {
        let report = report(&format!("--scene dive --ticks 600 --seed {seed} --budget {budget}"));
        for rule in ["shot-enemy", "player-hazard"] {
            let wrong = ["missed", "late", "early", "phantom"].map(|key| count(&report, rule, key));
            assert_eq!(wrong, [0; 4], "{rule}, seed {seed}");
            assert!(count(&report, rule, "hits") > 0, "{rule}, seed {seed}");
        }
    }
}

#[test]
fn classic_misses_hits_unless_its_strategy_is_overridden() {
    let missed = |more: &str| {
        count(
            &report(&format!("--scene dive --style classic --ticks 500{more}")),
            "shot-enemy",
            "missed",
        )
    };
    assert!(missed("") > 0);
    assert_eq!(missed(" --strategy auto"), 0);
}

#[test]
fn classic_stress_is_within_a_tenth_of_the_originals_frame() {
    let frame = cycles(&report("--scene stress --style classic --ticks 500"), "total", "median");
    assert!((frame / 34_135.0 - 1.0).abs() <= 0.1, "{frame}");
}

/// The aims are a median collision of 3,000 cycles, a median frame of 22,500 in `stress`, and no
/// overrun. Only `dive` overruns. These are the figures reached, so that none gets worse.
#[test]
fn tuned_keeps_its_cycles() {
    // The median collision, the median and worst frames, and the overruns in 1,000 ticks.
    let ceilings =
        [[5_400, 26_050, 28_900, 0], [5_750, 26_400, 30_000, 0], [8_700, 29_400, 37_500, 385]];
    for (scene, ceilings) in SCENES.into_iter().zip(ceilings) {
        for seed in 0..4 {
            let report = report(&format!("--scene {scene} --ticks 1000 --seed {seed}"));
            let figures = [
                cycles(&report, "collision", "median"),
                cycles(&report, "total", "median"),
                cycles(&report, "total", "max"),
                report["over_budget_ticks"].as_f64().unwrap(),
            ];
            let is_within = |(figure, ceiling): (f64, u32)| figure <= ceiling.into();
            assert!(
                figures.into_iter().zip(ceilings).all(is_within),
                "{scene} {seed}: {figures:?}"
            );
            for (bank, limit) in [("ram", 1_024), ("rom", 32_768)] {
                assert!(report["memory"][bank]["total"].as_u64().unwrap() <= limit, "{scene}");
            }
        }
    }
}

#[test]
fn auto_costs_under_half_of_all_pairs() {
    for scene in SCENES {
        let [auto, all_pairs] = ["auto", "all-pairs"].map(|strategy| {
            let report = report(&format!("--scene {scene} --ticks 500 --strategy {strategy}"));
            cycles(&report, "collision", "mean")
        });
        assert!(auto < all_pairs / 2.0, "{scene}: {auto} against {all_pairs}");
    }
}
