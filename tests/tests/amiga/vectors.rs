//! The reference vectors in `vectors/amiga`.

use serde_json::Value;
use std::io::{Seek, Write};
use std::process::Command;

/// Each vector of `file` as it was observed, and as the `conformance` binary fills it in.
fn observed_and_ours(kind: &str, file: &str) -> Vec<(Value, Value)> {
    let parse = |text: &str| -> Vec<Value> {
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    };
    let path = format!("{}/vectors/amiga/{file}.jsonl", env!("CARGO_MANIFEST_DIR"));
    let observed = parse(&std::fs::read_to_string(path).unwrap());
    let mut input = tempfile::tempfile().unwrap();
    for mut vector in observed.iter().cloned() {
        vector.as_object_mut().unwrap().remove("out").unwrap();
        input.write_all(format!("{vector}\n").as_bytes()).unwrap();
    }
    input.rewind().unwrap();
    let run =
        Command::new(env!("CARGO_BIN_EXE_conformance")).arg(kind).stdin(input).output().unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    observed.into_iter().zip(parse(&String::from_utf8(run.stdout).unwrap())).collect()
}

fn assert_exact(kind: &str, file: &str, count: usize) {
    let vectors = observed_and_ours(kind, file);
    assert_eq!(vectors.len(), count);
    for (observed, ours) in vectors {
        assert_eq!(ours, observed);
    }
}

#[test]
fn blits_match_vamiga() {
    assert_exact("blitter", "blitter", 623);
}

#[test]
fn clxdat_matches_vamiga() {
    assert_exact("clxdat", "clxdat", 410);
}

#[test]
fn clxdat_matches_fs_uae_where_vamiga_is_the_odd_one_out() {
    assert_exact("clxdat", "clxdat-extra", 120);
}

#[test]
fn blit_times_are_exact_and_cpu_loops_are_within_a_twentieth_of_a_percent() {
    let vectors = observed_and_ours("timing", "timing");
    assert_eq!(vectors.len(), 150);
    for (observed, ours) in vectors {
        match observed["out"]["iterations"].as_u64() {
            Some(passes) => {
                let error = ours["out"]["iterations"].as_u64().unwrap().abs_diff(passes);
                assert!(error * 2000 <= passes, "{ours} should have {passes}");
            }
            None => assert_eq!(ours, observed),
        }
    }
}
