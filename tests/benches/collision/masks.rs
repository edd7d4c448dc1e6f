//! Mask overlap, beside pygame's C core. That needs `pip install pygame` and a C compiler.

use crate::scenes::inside;
use beamtime::collision::Mask;
use beamtime::math::{IVec2, Rect, Rng, rect};
use beamtime_tests::timing::{heading, row, seconds};
use serde_json::json;
use std::io::Write;
use std::process::{Command, Stdio};

const TESTS: usize = 65_536;

pub fn run() {
    if !python("import pygame").output().is_ok_and(|output| output.status.success()) {
        return println!("Masks beside pygame: skipped, because pygame is not installed");
    }
    heading("Mask overlap", "pygame");
    let rng = &mut Rng::new(4);
    for side in [16, 32, 64, 256] {
        let area = rect(0, 0, side, side);
        let mask = |is_set: &dyn Fn(IVec2) -> bool| {
            Mask::from_fn(area, is_set).expect("the mask is small")
        };
        let disc = mask(&|at| (at * 2 + 1 - side).length_squared() < side * side);
        let chequers = mask(&|at| at.element_sum() % 2 == 0);
        let mut case = |name: &str, mask: &Mask, offsets: Rect, touches: bool| {
            let offsets = std::iter::repeat_with(|| inside(rng, offsets));
            let offsets: Vec<_> =
                offsets.filter(|at| mask.overlaps(mask, *at) == touches).take(TESTS).collect();
            let overlaps = |at: &&IVec2| std::hint::black_box(mask).overlaps(mask, **at);
            let ours = seconds(|| offsets.iter().filter(overlaps).count());
            let (found, peer) = pygame(mask, side, &offsets);
            assert_eq!(found, if touches { TESTS } else { 0 }, "pygame finds other overlaps");
            let (tests, target) = (TESTS as f64, if side <= 64 { 1.0 } else { 2.0 });
            row(&format!("{side}x{side}, {name}"), ours / tests, peer / tests, target);
        };
        if side <= 64 {
            case("hit", &disc, area, true);
            case("near miss", &disc, area, false);
        }
        case("worst case", &chequers, rect(0, 0, 4, 4), false);
    }
}

fn python(program: &str) -> Command {
    let mut python = Command::new("python3");
    python.args(["-c", program]).env("PYGAME_HIDE_SUPPORT_PROMPT", "1");
    python
}

/// At how many of `offsets` pygame finds that `mask` overlaps itself, and its seconds for them all.
fn pygame(mask: &Mask, side: i32, offsets: &[IVec2]) -> (usize, f64) {
    let pixels = (0..side * side).map(|at| [at % side, at / side]);
    let job = json!({
        "side": side,
        "pixels": pixels.filter(|&at| mask.contains(at.into())).collect::<Vec<_>>(),
        "offsets": offsets.iter().map(IVec2::to_array).collect::<Vec<_>>(),
    });
    let mut peer = python(include_str!("pygame_overlap.py"));
    let peer = peer.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut peer = peer.spawn().expect("Python has just run");
    let sent = peer.stdin.take().map(|mut input| input.write_all(job.to_string().as_bytes()));
    let output = peer.wait_with_output().expect("Python ends");
    assert!(matches!(sent, Some(Ok(()))) && output.status.success(), "the script failed");
    serde_json::from_slice(&output.stdout).expect("the script prints a count and a time")
}
