//! The Cavern demo, judged by its reports and played from a script.

use beamtime::Watch;
use beamtime::collision::Bodies;
use beamtime::host::Run;
use beamtime_amiga::prelude::*;
use beamtime_amiga::{Chipset, Placement};
use beamtime_demos::cavern::Cavern;
use serde_json::Value;

fn start(args: &str) -> Run {
    let mut app = App::new();
    app.add_plugins(Cavern);
    Run::with_args(app, args.split(' ').chain(["--headless"])).unwrap()
}

fn report(args: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("report.json");
    start(&format!("{args} --report {}", path.display())).finish().unwrap();
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

fn named<'a>(report: &'a Value, list: &str, name: &str) -> &'a Value {
    report[list].as_array().unwrap().iter().find(|item| item["name"] == name).unwrap()
}

fn mean_collision(report: &Value) -> f64 {
    report["cycles"]["collision"]["mean"].as_f64().unwrap()
}

fn assert_fits(report: &Value) {
    assert_eq!(report["over_budget_ticks"], 0, "{}", report["cycles"]["total"]);
}

fn assert_misses_nothing(report: &Value) {
    assert_eq!(report["unpriced"], Value::Array(Vec::new()));
    for rule in report["rules"].as_array().unwrap() {
        assert_eq!([&rule["missed"], &rule["early"], &rule["phantom"]], [0; 3], "{rule}");
        assert!(rule["late"] == 0 || rule["test"] == "clxdat", "{rule}");
    }
}

/// The aim is a worst frame of 142,102 cycles. This keeps `fan` from getting further away.
#[test]
fn fan_takes_no_more_than_the_manual_says() {
    let report = report("--scene fan --ticks 1000");
    let total = &report["cycles"]["total"];
    let figures = [&total["median"], &total["max"], &report["over_budget_ticks"]];
    let [median, worst, overruns] = figures.map(|it| it.as_f64().unwrap());
    assert!(median <= 139_500.0 && worst <= 151_000.0 && overruns <= 66.0, "{figures:?}");
}

#[test]
#[ignore = "plays 8 minutes of the scene"]
fn stress_fits_in_eight_seeds_of_three_thousand_ticks() {
    (0..8).for_each(|seed| {
        assert_fits(&report(&format!("--scene stress --ticks 3000 --seed {seed}")))
    });
}

#[test]
fn stress_carries_the_full_load_and_misses_nothing() {
    let report = report("--scene stress --ticks 1000");
    assert_fits(&report);
    assert_misses_nothing(&report);
    for (counter, count) in [("bullets", 120), ("enemies", 20)] {
        assert_eq!(
            [&report["counters"][counter]["min"], &report["counters"][counter]["max"]],
            [count; 2]
        );
    }
    assert!(report["cycles"]["game"]["min"].as_u64().unwrap() >= 20 * 400 + 120 * 60 + 6000);
    for (name, test, fewest) in
        [("shot-enemy", "shapes", 300), ("ship-wall", "clxdat", 1), ("fire-ship", "bzero", 1)]
    {
        let rule = named(&report, "rules", name);
        assert!(rule["test"] == test && rule["hits"].as_u64().unwrap() >= fewest, "{rule}");
    }
}

#[test]
fn every_tick_of_stress_shows_all_of_its_load_and_scrolls_a_pixel() {
    let mut run = start("--scene stress --ticks 200 --seed 5");
    for tick in 0..150 {
        assert!(run.step().is_continue());
        let (world, chipset) = (run.world(), run.world().resource::<Chipset>());
        assert_eq!(
            (chipset.window(), chipset.video().planes.len()),
            (rect(tick + 1, 0, 320, 208), 4)
        );
        let mut sizes = Vec::new();
        for body in world.resource::<Bodies>().iter() {
            if let Some(Placement::Playfield { .. }) = chipset.placement(body.entity) {
                assert_eq!(body.bounds().intersection(chipset.window()), body.bounds());
                let bob = world.get::<Bob>(body.entity).map(|bob| bob.image.size());
                sizes.extend(bob.or(world.get::<Dot>(body.entity).map(|dot| dot.size)));
            }
        }
        let count = |side| sizes.iter().filter(|&&size| size == IVec2::splat(side)).count();
        assert_eq!((count(2), count(16)), (120, 20), "tick {tick}");
    }
}

#[test]
fn all_pairs_takes_at_most_41_cycles_a_pair_in_stress_and_still_overruns() {
    let [auto, all] = ["auto", "all-pairs"]
        .map(|name| report(&format!("--scene stress --ticks 300 --strategy {name}")));
    assert_eq!(auto["state_hash"], all["state_hash"]);
    // The span also has the exact sweeps, contact memory and the slowing by DMA.
    let span = named(&all, "spans", "collision/shot-enemy")["cycles"]["mean"].as_f64().unwrap();
    assert!(span / 2400.0 <= 41.0, "{span}");
    assert!(mean_collision(&auto) < mean_collision(&all) / 2.0);
    assert_eq!(all["over_budget_ticks"], 300);
}

#[test]
fn the_game_plays_itself_within_its_frame_and_auto_is_no_dearer_than_all_pairs() {
    let [auto, all] =
        ["auto", "all-pairs"].map(|name| report(&format!("--ticks 1500 --strategy {name}")));
    assert_fits(&auto);
    assert_misses_nothing(&auto);
    assert_eq!(auto["state_hash"], all["state_hash"]);
    assert!(mean_collision(&auto) <= 1.05 * mean_collision(&all));
    for name in ["shot-enemy", "shot-wall", "ship-gem"] {
        assert!(named(&auto, "rules", name)["hits"].as_u64().unwrap() > 0, "{name}");
    }
}

fn texts(app: &mut App) -> String {
    let mut texts = app.world_mut().query::<&Text>();
    texts.iter(app.world()).map(|text| format!("{}\n", text.text)).collect()
}

fn played() -> App {
    let mut app = App::new();
    app.add_plugins(Cavern).insert_resource(Watch { audit: true, ..Watch::default() });
    (0..3).for_each(|_| app.update());
    app
}

#[test]
fn a_pilot_who_holds_up_hits_the_roof_until_the_game_is_over() {
    let mut app = played();
    assert!(texts(&mut app).contains("ARROWS"));
    app.controls().tap(FIRE).hold(UP);
    let mut seen = String::new();
    for _ in 0..900 {
        app.update();
        seen += &texts(&mut app);
    }
    for wanted in ["SHIPS 3", "SHIPS 2", "SHIPS 1", "GAME OVER"] {
        assert!(seen.contains(wanted), "{wanted}");
    }
    let walls = app.world().resource::<Rules>().named("ship-wall").unwrap();
    assert!(walls.totals().hits > 0 && walls.audit().unwrap().missed == 0);
}

#[test]
fn a_key_goes_through_the_methods_while_the_game_runs() {
    let mut app = played();
    let mut names = Vec::new();
    for _ in 0..7 {
        names.push(
            app.world().resource::<Rules>().named("ship-wall").unwrap().test().name().to_owned(),
        );
        app.controls().tap(Action::new("method"));
        (0..2).for_each(|_| app.update());
    }
    assert_eq!(
        names,
        ["clxdat", "clxdat-bare", "bzero", "bzero-off-screen", "btst", "shapes", "clxdat"]
    );
}

/// Masks, circles, boxes and contacts all enter this hash. Replays depend on it, on every host.
#[test]
fn the_state_hash_never_changes() {
    assert_eq!(report("--ticks 1500")["state_hash"], "183dd38a600c1cc3");
}
