//! A full disk, Ctrl-C and a closed pipe.

use crate::{BINARY, FILE_OPTIONS, Folder, said};
use std::io::Read;
use std::os::{fd::OwnedFd, unix::net::UnixStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

const STRESS: &str = "megablast --scene stress --headless";

#[test]
fn a_full_disk_leaves_the_old_file() {
    for option in FILE_OPTIONS {
        let folder = Folder::new();
        folder.write("file", "old");
        // Past this limit on a file's size, writes fail as they do on a full disk.
        let script =
            format!("trap '' XFSZ; ulimit -f 0; \"$0\" {STRESS} --ticks 9 --{option} file");
        let output =
            Command::new("sh").args(["-c", &script, BINARY]).current_dir(&folder.0).output();

        assert!(said(&output.unwrap(), 2).contains(&format!("error: --{option} file: ")));
        assert_eq!((folder.files(), folder.read("file")), (vec!["file".into()], b"old".into()));
    }
}

/// Waits until the folder has `files` files, one of which the game has begun.
fn signal_once_started(game: &mut Child, folder: &Folder, files: usize, signal: &str) {
    while folder.files().len() < files && game.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(5));
    }
    Command::new("sh").args(["-c", &format!("kill -{signal} {}", game.id())]).status().unwrap();
}

#[test]
fn a_run_under_nohup_outlasts_its_terminal() {
    let (folder, mut nohup) = (Folder::new(), Command::new("nohup"));
    nohup.arg(BINARY).args(format!("{STRESS} --ticks 2000 --record file").split(' '));
    nohup.current_dir(&folder.0).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut game = nohup.spawn().unwrap();

    signal_once_started(&mut game, &folder, 1, "HUP");

    assert!(said(&game.wait_with_output().unwrap(), 0).contains("2,000 ticks"));
}

#[test]
fn ctrl_c_leaves_the_old_file() {
    for options in ["--trace file", "--search 9 --record file"] {
        let folder = Folder::new();
        folder.write("file", "old");
        let mut command = folder.command(&format!("{STRESS} --ticks 100000000 {options}"));
        let mut game = command.stderr(Stdio::piped()).spawn().unwrap();

        signal_once_started(&mut game, &folder, 2, "INT");

        assert!(said(&game.wait_with_output().unwrap(), 130).starts_with("interrupted"));
        assert_eq!((folder.files(), folder.read("file")), (vec!["file".into()], b"old".into()));
    }
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let folder = Folder::new();
    let status = |options: &str| {
        let (_, closed) = std::io::pipe().unwrap();
        let mut command = folder.command(&format!("{STRESS} --ticks 9 {options}"));
        command.stdout(closed.try_clone().unwrap()).stderr(closed).status().unwrap().code()
    };
    assert_eq!(status("--report report.json"), Some(0));
    assert_eq!(folder.files(), ["report.json"]);
    assert_eq!(status("--help"), Some(0));
    assert_eq!(status("--check --budget 1"), Some(1));
    assert_eq!(status("--seed none"), Some(2));
}

#[test]
fn a_replay_can_come_down_a_pipe_unless_it_must_be_read_again() {
    for (option, status, text) in [("", 0, "9 ticks"), ("--compare", 2, "must be a file")] {
        let script = format!(
            "\"$0\" {STRESS} --ticks 9 --record - 2>/dev/null | \"$0\" {STRESS} --replay - {option}"
        );
        let output = Command::new("sh").args(["-c", &script, BINARY]).output().unwrap();
        assert!(said(&output, status).contains(text));
    }
}

#[test]
fn a_file_can_go_to_standard_output_by_any_name_with_nothing_mixed_in() {
    for name in ["-", "/dev/stdout", "/dev/fd/1"] {
        // Unlike a pipe, a socket cannot be opened again by name.
        let (folder, (mut reader, writer)) = (Folder::new(), UnixStream::pair().unwrap());
        let args = format!("{STRESS} --ticks 9 --report {name}");
        said(&folder.command(&args).stdout(OwnedFd::from(writer)).output().unwrap(), 0);

        let mut text = String::new();
        reader.read_to_string(&mut text).unwrap();
        assert_eq!(text.parse::<serde_json::Value>().unwrap()["ticks"], 9);
    }
}

#[test]
fn standard_output_that_is_appended_to_a_file_keeps_what_was_there() {
    let folder = Folder::new();
    folder.write("log", "keep\n");
    let script = format!("\"$0\" {STRESS} --ticks 2 --trace /dev/stdout >> log");
    let output = Command::new("sh").args(["-c", &script, BINARY]).current_dir(&folder.0).output();

    assert!(output.unwrap().status.success());
    let log = String::from_utf8(folder.read("log")).unwrap();
    assert_eq!((log.lines().next(), log.lines().count()), (Some("keep"), 3));
}

#[cfg(target_os = "linux")]
#[test]
fn a_search_finishes_when_the_game_is_rebuilt() {
    let (folder, target) =
        (Folder::new(), tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
    let program = target.path().join("game");
    std::fs::hard_link(BINARY, &program).unwrap();
    let mut search = Command::new(&program);
    search.args(["--search=8", "--ticks=20"]).current_dir(&folder.0);
    let search = search.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();

    std::fs::remove_file(program).unwrap();

    assert!(said(&search.wait_with_output().unwrap(), 0).contains("Of 8 seeds"));
}
