//! Four kinds of blit, each the size of a screen's plane and of a bob.

use beamtime::math::Rng;
use beamtime_amiga::chips::{Blit, Blitter, Channel, ChipRam, Minterm};
use beamtime_tests::timing::seconds;
use std::hint::black_box;

const A: u16 = Blit::USEA;
const B: u16 = Blit::USEB;
const C: u16 = Blit::USEC;
const D: u16 = Blit::USED;

/// Each with vAmiga's millions of words a second.
const KINDS: [(&str, u16, Minterm, f64); 4] = [
    ("A AND B test", A | B, Minterm::A_AND_B, 177.0),
    ("Copy", A | D, Minterm::A, 209.0),
    ("Cookie cut", A | B | C | D, Minterm::COOKIE_CUT, 134.0),
    ("Clear", D, Minterm::ZERO, 277.0),
];

pub fn run() {
    let (mut ram, mut blitter, mut rng) = (ChipRam::default(), Blitter::default(), Rng::new(1));
    ram.write(0, (0..ChipRam::BYTES / 2).map(|_| rng.bits() as u16));
    println!(
        "\n| Million words a second | Size | Beamtime | vAmiga | Ratio |\n|---|---|--:|--:|--:|"
    );
    for (name, channels, minterm, vamiga) in KINDS {
        for (width, height) in [(20, 256), (2, 64)] {
            // Every channel has a modulo, and A is masked and shifted, so that no step is left out.
            let channel = |n: u32| Channel::new(n * 0x10000, 46 - 2 * width as i16);
            let [a, b, c, d] = [0, 1, 2, 2].map(channel);
            let sized = Blit::new(channels, minterm, width, height);
            let blit = Blit { a, b, c, d, bltalwm: 0xff00, ..sized }.shifted(5, 5);
            let time = seconds(|| blitter.run(&mut ram, black_box(&blit)));
            let ours = f64::from(blit.words()) / time / 1e6;
            println!(
                "| {name} | {width} x {height} | {ours:.0} | {vamiga} | {:.1} |",
                ours / vamiga
            );
        }
    }
}
