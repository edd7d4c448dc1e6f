//! Checking, comparing, searching and capturing.

use crate::Folder;
use beamtime_demos::DEMOS;
use serde_json::Value;

#[test]
fn watching_changes_nothing() {
    for demo in DEMOS {
        let folder = Folder::new();
        let game = format!("{} --ticks 200 --seed 3", demo.name);
        // With no file but the replay, there is no audit, overlay or picture.
        let unwatched = folder.run(&format!("{game} --headless --record plain"), 0);
        let watchers = "--overlay --screenshot png --trace trace --perfetto timeline";
        let watched = folder.run(&format!("{game} --headless --record watched {watchers}"), 0);

        assert!(folder.read("plain") == folder.read("watched"), "{}", demo.name);
        let cycles = |summary: &str| summary.split("\n\n").nth(1).unwrap().to_owned();
        assert_eq!(cycles(&unwatched), cycles(&watched));
        let audited = folder.report(&game);
        assert_eq!(audited, folder.report(&format!("{game} {watchers}")));
        assert_eq!(audited, folder.report(&format!("{} --replay plain", demo.name)));
    }
}

#[test]
fn the_summary_says_what_to_fix_first() {
    let summary = |options: &str| {
        Folder::new().run(&format!("megablast --scene dive --headless --ticks 200 {options}"), 0)
    };
    let lossy = summary("--strategy every-nth:8 --report report.json");
    assert!(lossy.contains("Fix first: shot-enemy missed"), "{lossy}");
    let slow = summary("--style bios --strategy auto");
    assert!(slow.contains("Fix first: draw/enemies takes"), "{slow}");
    let roomy = summary("--budget 500000");
    assert!(roomy.contains("Nothing to fix"), "{roomy}");
}

#[test]
fn compare_gives_the_figures_of_separate_runs() {
    let (folder, game) = (Folder::new(), "megablast --scene dive --ticks 100 --seed 4");
    let compared = folder.report(&format!("{game} --compare"))["compare"].take();
    for strategy in ["auto", "round-robin"] {
        let alone = folder.report(&format!("{game} --strategy {strategy}"));
        for key in ["state_hash", "rules"] {
            assert_eq!(compared[strategy][key], alone[key]);
        }
        assert_eq!(compared[strategy]["cycles"]["total"]["max"], alone["cycles"]["total"]["max"]);
    }
    assert_eq!(compared["auto"]["rules"][0]["missed"], 0);
    assert_ne!(compared["round-robin"]["rules"][0]["missed"], 0);

    folder.run(&format!("{game} --headless --record run"), 0);
    assert_eq!(folder.report("megablast --replay run --compare")["compare"], compared);
}

#[test]
fn search_finds_the_worst_seed_and_prints_a_command_that_opens_its_worst_tick() {
    let (folder, game) = (Folder::new(), "megablast --scene dive --ticks 60");
    let max = |report: &Value| report["cycles"]["total"]["max"].as_u64().unwrap();
    let worst = (10..14).map(|seed| max(&folder.report(&format!("{game} --seed {seed}")))).max();

    let said = folder.run(&format!("{game} --seed 10 --search 4"), 0);

    let command = said.lines().last().unwrap();
    let options = command.split_once(" megablast ").unwrap().1;
    let opened = folder.report(&format!("megablast {options}"));
    assert_eq!(Some(max(&opened)), worst);
    assert_eq!(opened["ticks"], opened["worst_tick"].as_u64().unwrap() + 1);
}

#[test]
fn search_prints_a_command_that_exports_its_worst_tick() {
    let folder = Folder::new();
    let said = folder.run("rocks --ticks 200 --search 2", 0);

    let command = said.lines().find(|line| line.contains("--export-cart")).unwrap();
    let options = command.split_once(" rocks ").unwrap().1.replace(" --headless", "");
    let report = folder.report(&format!("rocks {options}"));
    assert_eq!(report["ticks"], report["worst_tick"].as_u64().unwrap() + 1);
    assert!(folder.read("worst.bin").starts_with(b"g GCE"));
}

#[test]
fn pictures_have_the_screens_size_and_the_overlay_stands_beside_them() {
    let folder = Folder::new();
    let sizes = |overlay: &str| {
        let files = "--screenshot png --gif gif";
        folder.run(&format!("megablast --scene stress --headless --ticks 3 {files} {overlay}"), 0);
        let (png, gif) = (folder.read("png"), folder.read("gif"));
        assert!(png.starts_with(b"\x89PNG") && gif.starts_with(b"GIF89a") && gif.ends_with(b";"));
        assert_eq!([png[19], png[18], png[23], png[22]], gif[6..10]);
        [6, 8].map(|at| u16::from_le_bytes([gif[at], gif[at + 1]]))
    };
    assert_eq!(sizes(""), [720, 880]);
    assert!(sizes("--overlay")[0] > 1000);
}

#[test]
fn a_gif_of_the_busiest_scene_is_under_a_megabyte_a_second() {
    let folder = Folder::new();
    folder.run("megablast --scene stress --headless --ticks 10 --gif gif", 0);
    assert!((20_000..200_000).contains(&folder.read("gif").len()));
}

#[test]
fn a_replay_takes_an_option_that_changes_only_prices() {
    let folder = Folder::new();
    let recorded = folder.report("megablast --scene stress --ticks 40 --record run");
    let settled = folder.report("megablast --replay run --y-settling 4 --compare");

    assert_eq!(settled["state_hash"], recorded["state_hash"]);
    let draw = |report: &Value| report["cycles"]["draw"]["max"].as_u64();
    assert!(draw(&settled) > draw(&recorded));
    assert!(draw(&settled["compare"]["auto"]) > draw(&recorded));
}

#[test]
fn a_search_keeps_each_earlier_replay_that_it_was_not_told_to_replace() {
    let folder = Folder::new();
    let search = |ticks| {
        let said = folder.run(&format!("megablast --search 1 --ticks {ticks}"), 0);
        (said, folder.read("megablast-worst.replay"))
    };
    let [(_, first), (said, second), _, _] = [5, 6, 7, 7].map(search);

    assert!(
        said.contains("megablast-worst.replay is kept as megablast-worst-old.replay"),
        "{said}"
    );
    assert_eq!(folder.read("megablast-worst-old.replay"), first);
    assert_eq!(folder.read("megablast-worst-old-2.replay"), second);
    assert_eq!(folder.files().len(), 3);
}
