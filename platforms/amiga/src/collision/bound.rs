//! The most that the routines could take, which the gate needs before it lets a rule run.
//!
//! Each figure is above the longest path of the routine that it names, and a test holds random
//! rules to their sum. They are charged only for what the routines cannot do.

use super::Method;
use super::parts::{has_mask, row_bytes};
use beamtime::budget::Price;
use beamtime::collision::{Body, Groups, Meter};
use beamtime::prelude::*;

/// Setting up a rule's table, choosing its search, and calling it.
const RULE: Cycles = Cycles(1500);
const POOL: Cycles = Cycles(200);
/// One blit of `keep_positions`.
const RECORD_BLOCK: Cycles = Cycles(900);
/// Listing a body for `all_pairs`, or marking it or looking it up in one block of bands.
const BODY: Cycles = Cycles(500);
/// Flipping or reading one band.
const BAND: Cycles = Cycles(70);
/// From the search to `touch`, with a contact that starts and ends.
pub(super) const PAIR: Cycles = Cycles(1100);
/// One step along a chain of contacts, or along the hits.
const LINK: Cycles = Cycles(50);
/// Keeping a contact, or putting it back after a tick that the routines did not run.
const CONTACT: Cycles = Cycles(500);
/// Keeping a suspect, and naming it.
const SUSPECT: Cycles = Cycles(1800);
const BOXES: Cycles = Cycles(1100);
/// `touch_rounded`, with a root for each corner, which is longer than any line.
const PIECES: Cycles = Cycles(11_000);
/// One test of a mask, without its rows.
const MASK_TEST: Cycles = Cycles(1700);
const WORD: Cycles = Cycles(110);
const PIXEL: Cycles = Cycles(120);

/// The worst that a group has to offer.
#[derive(Default)]
struct Worst {
    pieces: usize,
    size: IVec2,
    speed: i32,
    has_masks: bool,
    has_curves: bool,
}

impl Worst {
    fn of<'a>(group: impl IntoIterator<Item = &'a Body>) -> Self {
        let pieces = |part: &Part| match part {
            Part::Polyline(line) => line.points().len(),
            _ => 1,
        };
        let is_curved = |part: &Part| matches!(part, Part::Circle { .. } | Part::Polyline(_));
        group.into_iter().fold(Self::default(), |worst, Body { shape, step, .. }| Self {
            pieces: worst.pieces.max(shape.parts().iter().map(pieces).sum()),
            size: worst.size.max(shape.bounds().size().min(IVec2::splat(Mask::MAX_SIDE))),
            speed: worst.speed.max(step.abs().max_element().min(Mask::MAX_SIDE)),
            has_masks: worst.has_masks || has_mask(shape),
            has_curves: worst.has_curves || shape.parts().iter().any(is_curved),
        })
    }

    /// The most that `touch` takes for a body of each.
    fn against(&self, other: &Self, method: Method) -> Cycles {
        let mut each = if self.has_curves || other.has_curves { PIECES } else { BOXES };
        if self.has_masks || other.has_masks {
            let steps = self.speed + other.speed;
            let test = |size: IVec2, is_by_pixel| match is_by_pixel {
                true => MASK_TEST + PIXEL.times(size.element_product() as usize),
                false => MASK_TEST + WORD.times((row_bytes(size) / 2 * size.y) as usize),
            };
            let shared = self.size.min(other.size);
            let swept = test(self.size.max(other.size).min(shared + steps), false);
            let walk = test(shared, method == Method::Btst).times(3 * steps as usize + 2);
            each = each.max(BOXES + swept * 2 + walk);
        }
        each.times(self.pieces.saturating_mul(other.pieces))
    }
}

fn count(cycles: Cycles, times: usize, meter: &mut Meter) {
    meter.charge(Price::estimated("the most that a rule could take", cycles.0), times);
}

/// Counts at least what `tests` tests of pairs of `groups` could take.
pub(super) fn count_tests(groups: &Groups, tests: usize, method: Method, meter: &mut Meter) {
    count(Worst::of(&groups.a).against(&Worst::of(&groups.b), method), tests, meter);
    count(
        SUSPECT,
        if matches!(method, Method::Clxdat | Method::BareClxdat) { tests } else { 0 },
        meter,
    );
}

/// The same for the rest of a rule, which has `contacts` and may use bands.
pub(super) fn count_rule(
    groups: &Groups,
    [pairs, contacts]: [usize; 2],
    [pools, record_blocks]: [usize; 2],
    may_use_bands: bool,
    meter: &mut Meter,
) {
    count(RULE + POOL.times(pools) + RECORD_BLOCK.times(record_blocks), 1, meter);
    let bodies = groups.a.len() + groups.b.len();
    let worst = Worst::of(groups.a.iter().chain(&groups.b));
    let bands = (worst.size.max_element() + worst.speed + 80).min(512) as usize;
    let blocks = 1 + groups.a.len().min(groups.b.len()) / 32;
    count(
        if may_use_bands { (BODY + BAND.times(bands)).times(blocks) } else { BODY },
        bodies,
        meter,
    );
    count(PAIR + LINK.times(pairs / 2 + contacts / 8), pairs, meter);
    count(CONTACT, contacts, meter);
}

/// A price for a pair that the routines cannot test: one test of two boxes for each of their pieces
/// that could meet, and for a mask one at each step.
pub(super) fn guess([a, b]: [&Body; 2]) -> Price {
    let [one, other] = [a, b].map(|body| Worst::of([body]));
    let steps = if one.has_masks || other.has_masks { one.speed + other.speed } else { 0 };
    let tests = match a.swept_bounds().overlaps(b.swept_bounds()) {
        true => BOXES.times(one.pieces + other.pieces + steps as usize),
        false => LINK,
    };
    Price::estimated("shapes that are beyond the routines", tests.0)
}
