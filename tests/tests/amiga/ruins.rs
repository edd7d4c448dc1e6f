//! The Ruins demo, played by its autopilot.

use beamtime_amiga::prelude::*;
use beamtime_demos::ruins::{Ruins, Screen};

fn game() -> App {
    let mut app = App::new();
    app.add_plugins(Ruins);
    app
}

#[test]
fn it_is_played_to_its_end_within_the_budget() {
    let mut run = Run::with_args(game(), ["--headless", "--check", "--ticks", "8000"]).unwrap();
    while *run.world().resource::<State<Screen>>() != Screen::Ending {
        assert!(run.step().is_continue(), "the guardian was not beaten");
    }
    let report = run.report();
    let rule = |name| {
        report["rules"].as_array().unwrap().iter().find(|rule| rule["name"] == name).unwrap()
    };
    assert_eq!([&rule("hero-spikes")["test"], &rule("shot-stone")["test"]], ["clxdat", "bzero"]);
    assert!(rule("shot-stone")["hits"].as_u64() >= Some(70));
    assert_eq!(report["over_budget_ticks"], 0);
    assert_eq!(run.world().resource::<Problems>().warnings(), [""; 0]);
}

#[test]
#[ignore = "plays 40 minutes of the game"]
fn twelve_seeds_of_ten_thousand_ticks_fit() {
    beamtime::host::assert_seeds_fit(game, 0..12, Ticks(10_000));
}
