//! Bad command lines.

use crate::{FILE_OPTIONS, Folder};

/// Each run would take days, so a test that ends shows that the fault was found beforehand.
#[track_caller]
fn assert_refused(cases: &[(&str, &str)]) {
    let folder = Folder::new();
    for (args, named) in cases {
        let length = if args.contains("--ticks") { "" } else { "--ticks 100000000" };
        let message = folder.run(&format!("megablast --headless {length} {args}"), 2);
        let cause = message.split("Usage:").next().unwrap();
        assert!(cause.starts_with("error: ") && cause.contains(named), "{args}: {message}");
    }
    assert_eq!(folder.files(), [""; 0]);
}

#[test]
fn a_bad_or_huge_value_is_named() {
    assert_refused(&[
        ("--ticks 0", "--ticks"),
        ("--ticks -1", "--ticks"),
        ("--ticks many", "--ticks"),
        ("--ticks 100000001", "1..=100000000"),
        ("--seed -1", "--seed"),
        ("--seed 18446744073709551616", "--seed"),
        ("--budget 0", "--budget"),
        ("--budget 30,00", "such as 30000 or 30,000"),
        ("--budget 30k", "such as 30000 or 30,000"),
        ("--screenshot a.jpg", "only PNG, not JPG; call the file a.png"),
        ("--gif a.PNG", "only GIF, not PNG; call the file a.gif"),
        ("--wav a.mp3", "only WAV"),
        ("--budget 4294967296", "--budget"),
        ("--strategy fastest", "all-pairs"),
        ("--strategy every-nth:0", "--strategy"),
        ("--strategy every-nth:65536", "--strategy"),
        ("--search 0", "--search"),
        ("--search 1000001", "--search"),
        ("--scene nowhere", "--scene"),
        ("--overlay nothing", "--overlay"),
        ("--search 9 --overlay nothing", "--overlay"),
        ("--replay missing", "--replay missing"),
        ("--replay .", "--replay ."),
        ("--tick 5", "--tick"),
    ]);
}

#[test]
fn options_that_conflict_are_named() {
    assert_refused(&[
        ("--seed 1 --seed 2", "--seed"),
        ("--compare --strategy auto", "--strategy"),
        ("--compare --search 2", "--search"),
        ("--search 2 --replay a", "--replay"),
        ("--random-input --replay a", "--random-input"),
        ("--replay a --at 5", "--at"),
        ("--input-only", "--replay"),
        ("--report same --trace ./same", "--report writes that file too"),
        ("--report - --trace /dev/stdout", "--report writes that file too"),
    ]);
}

#[test]
fn a_file_that_cannot_be_written_is_found_before_the_run() {
    for option in FILE_OPTIONS {
        let in_missing_folder = format!("--{option} missing/file");
        assert_refused(&[(&in_missing_folder, &in_missing_folder)]);
        // A folder is where a port goes.
        if option != "export-asm" {
            let folder = format!("--{option} .");
            assert_refused(&[(&folder, &folder)]);
        }
    }
    assert_refused(&[("--search 9 --record missing/file", "--record missing/file")]);
}

#[test]
fn a_run_with_no_window_needs_a_length() {
    for option in ["--headless", "--compare", "--search"] {
        let seeds = if option == "--search" { "2" } else { "" };
        let message = Folder::new().run(&format!("megablast {option} {seeds}"), 2);
        assert!(message.contains(&format!("{option} needs --ticks")), "{message}");
    }
}

#[test]
fn help_lists_the_games_options_beside_the_engines() {
    let help = Folder::new().run("megablast --help", 0);
    for option in ["beamtime-demos megablast", "--scene", "--headless", "--report <F.json>"] {
        assert!(help.contains(option), "{help}");
    }
    assert!(help.find("--scene") < help.find("Vectrex:"), "under the platform's heading: {help}");
}

#[test]
fn another_games_replay_is_refused() {
    let folder = Folder::new();
    folder.run("cavern --headless --ticks 5 --record cave", 0);
    let message = folder.run("megablast --headless --replay cave", 2);
    assert!(message.contains("from another game, cavern"), "{message}");
}

#[test]
fn a_number_may_be_written_as_it_is_printed() {
    let report = Folder::new().report("megablast --ticks 1,000 --budget 31,000 --seed 1,234");
    assert_eq!([&report["ticks"], &report["budget"]], [1000, 31000]);
}

#[test]
fn a_method_may_be_named_as_the_report_names_it() {
    for method in ["clxdat-bare", "bzero-off-screen"] {
        let report = Folder::new().report(&format!("cavern --ticks 2 --method {method}"));
        assert!(report["rules"].as_array().unwrap().iter().any(|rule| rule["test"] == method));
    }
}
