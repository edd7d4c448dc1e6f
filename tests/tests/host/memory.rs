//! Bytes as a budget, and the share of the cycles that rests on each basis.

use crate::game::{Duck, Folder, machine};
use beamtime::budget::{Bank, Category, Holds, Memory, Price};
use beamtime::prelude::*;
use serde_json::json;

const ROM: Bank = Bank { key: "rom", name: "ROM", limit: Bytes(1000), holds: Holds::Code };
const RAM: Bank = Bank { key: "ram", name: "RAM", limit: Bytes(100), holds: Holds::Variables };

/// A duck of 30 bytes hatches in each tick.
fn hatchery(banks: &[Bank]) -> App {
    let mut app = machine();
    banks.iter().for_each(|bank| app.world_mut().resource_mut::<Memory>().add_bank(*bank));
    let hatch = |mut commands: Commands| _ = commands.spawn(Duck);
    app.add_systems(Update, hatch.costs(Cycles(10).with_code(Bytes(25))))
        .declare_component::<Duck>(Bytes(30))
        .declare_variables("score", Bytes(4))
        .declare_tables("levels", Bytes(200));
    app
}

#[test]
fn declared_bytes_go_in_the_bank_that_holds_such_things() {
    let report = Folder::new().report(hatchery(&[ROM, RAM]), "--ticks 3 --check");
    let rom = json!({"game/code of systems": 25, "game/levels": 200});
    let ram = json!({"game/Duck": 90, "game/score": 4});
    assert_eq!(report["memory"]["rom"], json!({"total": 225, "limit": 1000, "uses": rom}));
    assert_eq!(report["memory"]["ram"], json!({"total": 94, "limit": 100, "uses": ram}));

    let mut app = hatchery(&[Bank { holds: Holds::Everything, ..ROM }]);
    app.declare_tables("score", Bytes(1));
    assert_eq!(Folder::new().report(app, "--ticks 3")["memory"]["rom"]["total"], 320);
}

#[test]
fn a_game_over_a_limit_plays_on_but_fails_the_check() {
    let mut run = Folder::new().start(hatchery(&[ROM, RAM]), "--ticks 5").unwrap();
    run.finish().unwrap();
    let advice = "Fix first: the game needs 154 bytes of RAM, and the machine has 100. game/Duck";
    assert!(run.summary().contains(advice), "{}", run.summary());

    let error = Folder::new().error(hatchery(&[ROM, RAM]), "--ticks 5 --check", 1);
    assert!(error.contains("tick 3 ran out of RAM") && error.contains("game/Duck"), "{error}");
}

#[test]
fn the_report_gives_the_most_bytes_needed_at_once() {
    let mut app = machine();
    app.add_systems(Update, |tick: Res<Tick>, mut memory: ResMut<Memory>| {
        memory.set(RAM, "first scene", Bytes(if tick.0 == 0 { 60 } else { 0 }));
        memory.set(RAM, "second scene", Bytes(if tick.0 == 1 { 70 } else { 0 }));
    });
    let report = Folder::new().report(app, "--ticks 3 --check");
    assert_eq!(report["memory"]["ram"]["uses"], json!({"second scene": 70}));
}

#[test]
fn a_limit_of_the_display_fails_the_check_at_its_first_tick() {
    let mut app = machine();
    let crowd = |mut problems: ResMut<Problems>| problems.fail_check("too many sprites.");
    app.add_systems(Update, crowd.run_if(|tick: Res<Tick>| tick.0 >= 2));
    let error = Folder::new().error(app, "--ticks 5 --check", 1);
    assert!(error.contains("tick 2: too many sprites."), "{error}");
}

#[test]
fn a_span_measured_in_most_ticks_is_not_reported_as_all_estimated() {
    let mut app = machine();
    app.add_systems(Update, |tick: Res<Tick>, mut ledger: ResMut<Ledger>| {
        let price = if tick.0 == 0 { Price::estimated } else { Price::measured };
        ledger.charge(Category::Draw, price("draw/bobs", 100));
    });
    let mut run = Folder::new().start(app, "--ticks 4").unwrap();
    run.finish().unwrap();
    let span = &run.report()["spans"][0];
    assert_eq!(span["basis"], "measured");
    assert_eq!(span["bases"], json!({"measured": 0.75, "estimated": 0.25}));
    assert!(run.summary().contains("The cycles are 75% measured, 25% estimated."));
}
