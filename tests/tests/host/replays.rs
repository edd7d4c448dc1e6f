//! Recording and playing back.

use crate::game::*;
use beamtime::Settings;
use beamtime::prelude::*;
use serde_json::Value;

/// Records 300 ticks of random play as `replay`, and gives the report.
fn record(folder: &Folder, args: &str) -> Value {
    folder.report(game(), &format!("--ticks 300 --seed 5 --random-input --record @replay {args}"))
}

#[test]
fn a_replay_gives_the_report_of_its_recording() {
    let folder = Folder::new();
    let recorded = record(&folder, "--ducks 5 --budget 4990 --strategy round-robin");
    assert_ne!(recorded["rules"][0]["hits"], 0);
    assert_eq!(folder.report(game(), "--replay @replay"), recorded);
}

#[test]
fn every_kind_of_game_option_comes_back_from_a_replay() {
    let folder = Folder::new();
    record(&folder, "--still -vv --pair 1 2 --pair 3 4 --waves=-1,2 -- --pond");
    let run = folder.start(game(), "--replay @replay").unwrap();
    let (pair, level) = (vec![1, 2, 3, 4], Some("--pond".into()));
    let expected = Options { ducks: 3, still: true, verbose: 2, pair, waves: vec![-1, 2], level };
    assert_eq!(run.world().resource::<Options>(), &expected);
}

#[test]
fn options_that_a_test_inserts_stay_unless_the_command_line_gives_some() {
    let ducks = |args| {
        let mut app = game();
        app.world_mut().resource_mut::<Options>().ducks = 9;
        Folder::new().start(app, args).unwrap().world().resource::<Options>().ducks
    };
    assert_eq!([ducks("--ticks 1"), ducks("--ducks 4")], [9, 4]);
}

#[test]
fn settings_changed_in_play_are_played_back() {
    let folder = Folder::new();
    let args = "--ticks 300 --random-input --record @replay --report @recorded";
    let mut run = folder.start(game(), args).unwrap();
    (0..100).for_each(|_| assert!(run.step().is_continue()));
    let mut settings = run.world_mut().resource_mut::<Settings>();
    settings.budget = Some(Cycles(150));
    settings.rule_strategies.insert("shot-duck".into(), StrategyKind::RoundRobin);
    run.finish().unwrap();

    let played = folder.report(game(), "--replay @replay");
    assert_eq!(played["rules"][0]["strategy"], "round-robin");
    assert_eq!(played, folder.json("recorded"));
}

#[test]
fn a_replay_is_the_same_game_after_a_price_is_corrected() {
    let folder = Folder::new();
    let recorded = record(&folder, "");
    let corrected = || gallery(Cycles(10));

    let played = folder.report(corrected(), "--replay @replay");
    let unforced = folder.report(corrected(), "--replay @replay --input-only");

    assert_ne!(played["cycles"], recorded["cycles"]);
    assert_eq!(played["state_hash"], recorded["state_hash"]);
    assert_ne!(unforced["state_hash"], recorded["state_hash"]);
}

#[test]
fn a_replay_that_diverges_names_the_first_tick_that_differs() {
    let folder = Folder::new();
    record(&folder, "");
    let mut changed = game();
    let nudge = |mut rng: ResMut<Rng>| _ = rng.bits();
    changed.add_systems(React, nudge.run_if(resource_equals(Tick(123))));
    let error = folder.error(changed, "--replay @replay", 2);
    assert!(error.contains("diverges at tick 123:"), "{error}");
}

#[test]
fn options_may_be_added_to_a_replays_unless_they_make_it_another_game() {
    let folder = Folder::new();
    let recorded = record(&folder, "--still");
    assert_eq!(folder.report(game(), "--replay @replay --seed 5 --ducks 3 -v"), recorded);
    for (args, named) in [
        ("--seed 6", "--seed 6"),
        ("--ducks 4", "It was not recorded with --ducks=4"),
        ("--ticks 301", "it has 300 ticks"),
        ("--at 300", "its last tick is 299"),
        ("--trace @replay", "--trace would replace it"),
    ] {
        let error = folder.error(game(), &format!("--replay @replay {args}"), 2);
        assert!(error.contains(named), "{error}");
    }
}

#[test]
fn a_bad_replay_is_refused_with_the_cause() {
    let folder = Folder::new();
    record(&folder, "");
    let good = std::fs::read(folder.path("replay")).unwrap();
    let with = |place: usize, byte| [&good[..place], &[byte], &good[place + 1..]].concat();
    for (bytes, cause) in [
        (good[..good.len() / 2].to_vec(), "cut short"),
        (with(200, !good[200]), "damaged"),
        (with(8, 3), "newer version (format 3"),
        (b"{\"format\": 1}".to_vec(), "not a Beamtime replay"),
    ] {
        std::fs::write(folder.path("bad"), bytes).unwrap();
        let error = folder.error(game(), "--replay @bad", 2);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_budget_assertion_prints_the_tick_and_its_spans_once_the_game_is_too_slow() {
    let folder = Folder::new();
    record(&folder, "");
    let replay = folder.path("replay");
    game().assert_replay_fits(&replay);

    let panic = std::panic::catch_unwind(|| gallery(Cycles(9000)).assert_replay_fits(&replay));

    let message = panic.unwrap_err().downcast::<String>().unwrap();
    assert!(message.contains("tick 0 overran") && message.contains("game/sparkle"), "{message}");
}

/// If this fails, replays that people have saved no longer play: a stored type or the state hash
/// has changed. Undo that, or give the format a new number.
#[test]
fn a_format_1_file_still_plays() {
    let mut run = Run::with_args(game(), ["--replay", "tests/host/format-1.replay"]).unwrap();
    run.finish().unwrap();

    let report = run.report();
    assert_eq!([&report["ticks"], &report["budget"]], [120, 4990]);
    assert_eq!(report["rules"][0]["strategy"], "every-nth:2");
    assert_eq!(run.world().resource::<Options>().ducks, 5);
    assert_eq!(run.world().resource::<Input>().any_key(), Some(Key::PadStart));
}

/// These were recorded with the first release, which also gave the hashes.
#[test]
fn released_replays_of_the_demos_still_verify() {
    for (name, hash) in [("megablast", "27133f8d3a68e187"), ("cavern", "7710e5c6d4f24a63")] {
        let demo = beamtime_demos::DEMOS.iter().find(|demo| demo.name == name).unwrap();
        let (path, mut app) = (format!("tests/host/{name}-format-1.replay"), demo.app());
        app.insert_resource(CommandLine::named(name));
        let mut run = Run::with_args(app, ["--replay", &path]).unwrap();
        run.finish().unwrap();
        assert_eq!(run.report()["state_hash"], hash);
        assert!(!run.report()["warnings"].to_string().contains("another way"));
    }
}

#[test]
fn a_format_1_file_that_goes_another_way_says_so_and_plays_on() {
    let mut changed = game();
    changed.add_systems(Update, |tick: Res<Tick>, mut rng: ResMut<Rng>| {
        _ = (tick.0 == 40).then(|| rng.bits())
    });
    let mut run = Run::with_args(changed, ["--replay", "tests/host/format-1.replay"]).unwrap();
    assert_eq!(run.finish().unwrap(), AppExit::Success);

    let report = run.report();
    let warning = report["warnings"][0].as_str().unwrap();
    assert!(warning.contains("at tick 40") && warning.contains("contacts have been corrected"));
    assert_eq!(report["ticks"], 120);
    assert_eq!(run.world().resource::<Input>().any_key(), Some(Key::PadStart));
}

/// The game, with a fault that strikes when the trigger is pulled after tick 20.
fn faulty(fault: fn(&mut Problems, u64)) -> App {
    let mut app = game();
    app.add_systems(
        React,
        move |input: Res<Input>, tick: Res<Tick>, mut problems: ResMut<Problems>| {
            if tick.0 > 20 && input.pressed(FIRE) {
                fault(&mut problems, tick.0);
            }
        },
    );
    app
}

#[test]
fn the_replay_of_a_panic_panics_in_the_same_tick_and_plays_once_that_is_mended() {
    let folder = Folder::new();
    let crash = |args| {
        let play = || folder.start(faulty(|_, tick| panic!("{tick}")), args).unwrap().finish();
        let panic = std::panic::catch_unwind(play).unwrap_err();
        panic.downcast_ref::<String>().unwrap().parse::<u64>().unwrap()
    };
    let tick = crash("--ticks 300 --random-input --record @replay");
    assert_eq!(crash("--replay @replay"), tick);
    assert_eq!(folder.report(game(), "--replay @replay")["ticks"], tick + 1);
}

#[test]
fn the_replay_of_a_failure_fails_in_the_same_tick() {
    let folder = Folder::new();
    let fail = |args| folder.error(faulty(|problems, tick| problems.fail(tick)), args, 2);
    let recorded = fail("--ticks 300 --random-input --record @replay");
    let (error, note) = recorded.split_once('\n').unwrap();
    assert!(note.starts_with("The run up to here is saved in"), "{note}");
    assert_eq!(fail("--replay @replay"), error);
}

#[test]
fn a_game_that_cannot_start_leaves_the_old_replay() {
    let (folder, mut app) = (Folder::new(), game());
    std::fs::write(folder.path("replay"), "1").unwrap();
    app.add_systems(Startup, |mut problems: ResMut<Problems>| problems.fail("no art"));
    assert_eq!(folder.error(app, "--ticks 9 --record @replay", 2), "error: no art");
    assert_eq!(folder.json("replay"), 1);
}
