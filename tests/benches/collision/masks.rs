//! Mask overlap, against figures for pygame's C core that were measured apart, on the same kind of machine.

use crate::scenes::inside;
use beamtime::collision::Mask;
use beamtime::math::{IVec2, Rect, Rng, rect};
use beamtime_tests::timing::{heading, row, seconds};

const TESTS: usize = 65_536;

/// Each side, with the nanoseconds of pygame 2.6.1's `bitmask_overlap` for a hit, a near miss and the worst case.
const PYGAME: [(i32, [f64; 3]); 4] = [
    (16, [8.0, 11.0, 13.0]),
    (32, [9.0, 12.0, 17.0]),
    (64, [10.0, 14.0, 25.0]),
    (256, [16.0, 34.0, 403.0]),
];

pub fn run() {
    heading("Mask overlap", "pygame, not in this run");
    let rng = &mut Rng::new(4);
    for (side, [hit, miss, worst]) in PYGAME {
        let area = rect(0, 0, side, side);
        let mask = |is_set: &dyn Fn(IVec2) -> bool| {
            Mask::from_fn(area, is_set).expect("the mask is small")
        };
        let disc = mask(&|at| (at * 2 + 1 - side).length_squared() < side * side);
        let chequers = mask(&|at| at.element_sum() % 2 == 0);
        let mut case =
            |name: &str, mask: &Mask, offsets: Rect, touches: bool, pygame: f64, target: f64| {
                let offsets = std::iter::repeat_with(|| inside(rng, offsets));
                let offsets: Vec<_> =
                    offsets.filter(|at| mask.overlaps(mask, *at) == touches).take(TESTS).collect();
                for &offset in &offsets[..64] {
                    let mut pixels = (0..side * side).map(|at| IVec2::new(at % side, at / side));
                    assert_eq!(
                        pixels.any(|at| mask.contains(at) && mask.contains(at + offset)),
                        touches
                    );
                }
                let time = seconds(|| {
                    offsets
                        .iter()
                        .filter(|at| std::hint::black_box(mask).overlaps(mask, **at))
                        .count()
                });
                row(&format!("{side}x{side}, {name}"), time / TESTS as f64, pygame * 1e-9, target);
            };
        if side <= 64 {
            case("hit", &disc, area, true, hit, 1.0);
            case("near miss", &disc, area, false, miss, 1.0);
        }
        case(
            "worst case",
            &chequers,
            rect(0, 0, 4, 4),
            false,
            worst,
            if side <= 64 { 1.0 } else { 2.0 },
        );
    }
}
