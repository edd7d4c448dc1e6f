//! The report, the trace, the timeline and the check.

use crate::game::*;
use beamtime::host::{Output, OutputFile, OutputResult};
use beamtime::prelude::*;
use beamtime::profile::AddReportKey;
use serde_json::{Value, json};

/// A shot that crosses a duck in tick 2, and a system that costs 6,000 cycles in tick 3 alone.
fn one_shot() -> App {
    fn set_up(mut commands: Commands) {
        let shot = Collider::new(rect(0, 0, 2, 2));
        commands.spawn((Shot, Position::new(0, 0), Velocity::new(20, 0), shot));
        commands.spawn((Duck, Position::new(30, 0), Collider::new(rect(0, -4, 2, 8))));
    }
    fn think(mut counters: ResMut<Counters>) {
        counters.add("thoughts", 8);
    }
    fn idle() {}
    let mut app = machine();
    app.add_collision_rule(Rule::<Shot, Duck>::new())
        .add_systems(Startup, set_up)
        .add_systems(Update, (think.costs(Cycles(6000)).run_if(resource_equals(Tick(3))), idle));
    app
}

#[test]
fn the_report_counts_an_absent_span_or_counter_as_zero() {
    let report = Folder::new().report(one_shot(), "--ticks 4");

    let summary = ["format", "budget", "ticks", "over_budget_ticks", "worst_tick", "unpriced"];
    assert_eq!(json!(summary.map(|key| &report[key])), json!([1, 5000, 4, 1, 3, ["idle"]]));
    let once = json!({"min": 0, "median": 0, "mean": 1500, "max": 6000});
    assert_eq!(report["cycles"]["game"], once);
    let span = json!({"name": "game/think", "category": "game", "basis": "declared", "bases": {"declared": 1.0}, "cycles": once});
    assert!(report["spans"].as_array().unwrap().contains(&span), "{report:#}");
    assert_eq!(report["counters"]["thoughts"], json!({"min": 0, "median": 0, "mean": 2, "max": 8}));
}

#[test]
fn the_report_says_what_a_shortcut_lost() {
    let rule = |strategy| {
        let report = Folder::new().report(one_shot(), &format!("--ticks 4 --strategy {strategy}"));
        let rule = &report["rules"][0];
        assert_eq!(rule["risk"].is_null(), strategy == "all-pairs");
        json!(
            ["name", "groups", "tier", "strategy", "test", "hits", "missed"].map(|key| &rule[key])
        )
    };
    let expected = |strategy, hits, missed| {
        json!(["shot-duck", ["shot", "duck"], "required", strategy, "shapes", hits, missed])
    };
    assert_eq!(rule("all-pairs"), expected("all-pairs", 1, 0));
    assert_eq!(rule("every-nth:1"), expected("every-nth:1", 0, 1));
}

#[test]
fn a_platform_can_add_a_key_to_the_report() {
    let mut app = one_shot();
    app.add_report_key("last", |world| json!(world.resource::<Tick>()));
    assert_eq!(Folder::new().report(app, "--ticks 4")["last"], 3);
}

#[test]
fn the_trace_has_each_ticks_bodies_and_hits() {
    let folder = Folder::new();
    folder.report(one_shot(), "--ticks 4 --trace @trace");
    let trace = std::fs::read_to_string(folder.path("trace")).unwrap();
    let lines: Vec<Value> = trace.lines().map(|line| line.parse().unwrap()).collect();

    assert_eq!(lines.iter().map(|line| &line["tick"]).collect::<Vec<_>>(), [0, 1, 2, 3]);
    let hit = &lines[2];
    assert_eq!(hit["hits"], json!([{"rule": "shot-duck", "a": 0, "b": 1, "start_tick": 2}]));
    let bodies = json!([
        {"id": 0, "groups": ["shot"], "boxes": [[40, 0, 42, 2]], "moved": [20, 0]},
        {"id": 1, "groups": ["duck"], "boxes": [[30, -4, 32, 4]], "moved": [0, 0]},
    ]);
    assert_eq!(hit["bodies"], bodies);
}

#[test]
fn the_timeline_is_in_the_machines_own_time() {
    let folder = Folder::new();
    folder.report(one_shot(), "--ticks 4 --perfetto @timeline");
    let timeline = folder.json("timeline");
    let events = timeline["traceEvents"].as_array().unwrap();
    let think = events.iter().find(|event| event["name"] == "game/think").unwrap();
    assert_eq!(
        [&think["ph"], &think["ts"], &think["dur"]],
        [&json!("X"), &json!(60e3), &json!(6e3)]
    );
}

#[test]
fn a_failed_check_names_the_first_tick_and_still_saves_the_files() {
    let folder = Folder::new();
    assert!(folder.start(one_shot(), "--ticks 3 --check").unwrap().finish().is_ok());

    let overrun = folder.error(one_shot(), "--ticks 9 --check --report @report", 1);
    assert!(overrun.starts_with("check failed: tick 3 overran"), "{overrun}");
    assert!(overrun.contains("game/think") && overrun.contains("6,000"), "{overrun}");
    assert_eq!(folder.json("report")["ticks"], 9);

    let miss = folder.error(one_shot(), "--ticks 9 --check --strategy every-nth:1", 1);
    assert!(miss.starts_with("check failed: tick 2 missed a hit: rule shot-duck"), "{miss}");
}

#[test]
fn a_cosmetic_rule_may_miss_without_failing_the_check() {
    let mut app = one_shot();
    let rule = Rule::<Duck, Shot>::new().cosmetic().strategy(StrategyKind::RoundRobin);
    app.add_collision_rule(rule);
    assert_eq!(Folder::new().report(app, "--ticks 3 --check")["rules"][1]["missed"], 1);
}

#[test]
fn the_summary_names_the_rules_that_the_gate_held() {
    let mut app = one_shot();
    app.add_collision_rule(Rule::<Duck, Shot>::new().cosmetic());
    let mut run = Folder::new().start(app, "--ticks 3 --budget 1 --overlay").unwrap();
    run.finish().unwrap();
    let expected = "The gate skipped duck-shot in 3 ticks, and it missed 1 hit.";
    assert!(run.summary().contains(expected), "{}", run.summary());
}

#[test]
fn the_summary_and_the_report_say_why_a_rule_is_estimated() {
    let mut run = Folder::new().start(one_shot(), "--ticks 3").unwrap();
    run.finish().unwrap();
    let expected = "collision/shot-duck is estimated because of: any.";
    assert!(run.summary().contains(expected), "{}", run.summary());
    assert_eq!(run.report()["spans"][0]["estimates"], json!(["any"]));
}

#[test]
fn a_game_that_exits_ends_the_run_and_a_game_that_fails_saves_no_trace() {
    let at_tick_one = || resource_equals(Tick(1));
    let mut app = one_shot();
    let quit = |mut exit: MessageWriter<AppExit>| _ = exit.write(AppExit::Success);
    app.add_systems(Update, quit.run_if(at_tick_one()));
    assert_eq!(Folder::new().report(app, "--ticks 9")["ticks"], 2);

    let (mut app, folder) = (one_shot(), Folder::new());
    let fail = |mut problems: ResMut<Problems>| problems.fail("too many ducks");
    app.add_systems(Update, fail.run_if(at_tick_one()));
    assert_eq!(folder.error(app, "--ticks 9 --trace @trace", 2), "error: too many ducks");
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 0);
}

/// A file that cannot take tick 3, and cannot be finished.
struct Doomed;

impl Output for Doomed {
    const OPTION: &str = "doomed";
    const FILE: &str = "F";
    const HELP: &str = "Fail";
    fn start(_: OutputFile, _: &mut World) -> OutputResult<Self> {
        Ok(Self)
    }
    fn tick(&mut self, world: &mut World) -> OutputResult {
        if *world.resource::<Tick>() == Tick(3) { Err("it does not fit".into()) } else { Ok(()) }
    }
    fn finish(self, _: &mut World) -> OutputResult<OutputFile> {
        Err("it does not fit".into())
    }
}

#[test]
fn a_file_that_fails_in_the_run_or_at_its_end_loses_no_other() {
    for ticks in [2, 9] {
        let (mut app, folder) = (one_shot(), Folder::new());
        app.add_output::<Doomed>();
        std::fs::write(folder.path("cart"), "1").unwrap();

        let error = folder.error(app, &format!("--ticks {ticks} --record @play --doomed @cart"), 2);

        let [cart, play] = ["cart", "play"].map(|name| folder.path(name).display().to_string());
        let expected =
            format!("error: --doomed {cart}: it does not fit\nSaved all the same: {play}");
        assert_eq!(error, expected);
        assert_eq!(folder.json("cart"), 1);
        assert_eq!(folder.report(one_shot(), "--replay @play")["ticks"], ticks);
    }
}

#[test]
fn a_run_with_no_window_ends_when_its_last_file_fails() {
    let mut app = one_shot();
    app.add_output::<Doomed>();
    assert!(Folder::new().error(app, "--doomed @cart", 2).ends_with("it does not fit"));
}

#[test]
fn an_autopilot_plays_only_when_nobody_else_does() {
    let hits = |args| {
        let mut app = game();
        app.add_autopilot(|mut controls: ResMut<Controls>| _ = controls.tap(FIRE));
        let report = Folder::new().report(app, &format!("--ticks 99 {args}"));
        assert_eq!(report["unpriced"], json!([]));
        report["rules"][0]["hits"].as_u64().unwrap()
    };
    assert_eq!(hits(""), 0);
    assert!(hits("--headless") > 0);
    assert_eq!(hits("--autoplay"), hits("--headless"));
}

#[test]
fn the_advice_says_when_a_rule_overran_by_catching_up() {
    let advice = |rule: Rule<Shot, Duck>| {
        let mut app = machine();
        app.add_collision_rule(rule).world_mut().spawn((Shot, Collider::new(Shape::point())));
        app.world_mut().spawn((Duck, Collider::new(Shape::point())));
        let mut run =
            Folder::new().start(app, "--ticks 6 --budget 1 --strategy every-nth:1").unwrap();
        run.finish().unwrap();
        run.summary()
    };
    assert!(advice(Rule::new()).contains("Give it fewer bodies"));
    assert!(advice(Rule::new().deferrable(Ticks(2))).contains("waited as long as it may"));
}

#[test]
fn the_advice_speaks_of_lookups_only_when_they_overran() {
    let advice = |lookups: usize| {
        let mut app = machine();
        app.add_systems(Update, move |mut lookup: Lookup| {
            (0..lookups).for_each(|_| _ = lookup.at::<Duck>(IVec2::ZERO));
        });
        app.add_collision_rule(Rule::<Shot, Duck>::new());
        app.world_mut().spawn((Shot, Collider::new(Shape::point())));
        app.world_mut().spawn((Duck, Collider::new(Shape::point())));
        let mut run = Folder::new().start(app, "--ticks 6 --budget 1").unwrap();
        run.finish().unwrap();
        run.summary()
    };
    assert!(advice(50).contains("Make fewer lookups"));
    assert!(!advice(0).contains("fewer lookups"));
}
