//! The reference frames, through the `conformance` binary.

use serde_json::{Value, json};
use std::io::{Seek, Write};
use std::process::{Command, Output};

const FRAMES: &str = include_str!("../../vectors/vectrex/frames.jsonl");

fn conformance(input: &str) -> Output {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_bytes()).unwrap();
    file.rewind().unwrap();
    Command::new(env!("CARGO_BIN_EXE_conformance")).arg("frames").stdin(file).output().unwrap()
}

fn parse(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_reference_frame_matches_in_cycles_and_beam_output() {
    let frames = parse(FRAMES);
    let questions = frames.iter().map(|frame| format!("{}\n", json!({"calls": frame["calls"]})));

    let output = conformance(&questions.collect::<String>());

    let answers = parse(str::from_utf8(&output.stdout).unwrap());
    assert_eq!((frames.len(), answers.len()), (150, 150));
    for (frame, answer) in frames.iter().zip(&answers) {
        for key in ["call_cycles", "cycles", "segments", "dots"] {
            assert_eq!(answer[key], frame[key], "{key} of {}", frame["id"]);
        }
    }
}

#[test]
fn a_bad_call_is_refused_with_its_place() {
    let output = conformance(r#"{"calls": [["Wait_Recal"], ["Moveto_d", 300, 0]]}"#);

    assert_eq!(output.status.code(), Some(2));
    assert!(str::from_utf8(&output.stderr).unwrap().contains("line 1: call 1"));
}
