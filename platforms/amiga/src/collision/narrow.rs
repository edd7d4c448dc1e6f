//! The exact test of one pair, as the 68000 makes it: the bounding boxes first, and then each pair
//! of parts by the routine for their kinds.

use super::pixels::Pixels;
use super::prices::measured;
use crate::m68k::glue::ARGUMENTS;
use crate::m68k::record::Record;
use crate::m68k::sweep::{self, Meeting};
use crate::m68k::{circles, pixels, walk};
use beamtime::budget::{Basis, Cycles, Price};
use beamtime::collision::{self, Body, Groups, Mask, Meter, Part, Polyline, Shape, Touch};
use beamtime::math::{IVec2, Rect};

/// A line against a line or a box, or a circle against either, once their boxes have met. Each of
/// two more axes takes 6 times muls 70 and move.w 4, 5 times add.l 8, and twice cmp.l 6; bge.s 10.
const SLANT: Price = Price::estimated("slanted sides", 1032);
/// One line of a filled outline, against the ray from a point inside the other shape:
/// movem.w (a0)+,d0-d3 28; twice cmp.w 4, slt 6; eor.b 4; beq.s 8; 4 times sub.w 4;
/// twice muls 70; cmp.l 6; slt 6; eor.b 4; dbra 10
const CROSSING: Price = Price::estimated("inside an outline", 242);

/// The most pixels that the host turns into a mask for one test.
const LARGEST_RASTER: i64 = 1 << 16;

/// How `a` first touches `b`, if the 68000 and the blitter find that it does.
pub(super) fn test(a: &Body, b: &Body, pixels: &mut Pixels, meter: &mut Meter) -> Option<Touch> {
    boxes_meet(a, b, meter).then(|| test_parts(a, b, pixels, meter))?
}

/// Whether the bounding boxes touch during the tick.
pub(super) fn boxes_meet(a: &Body, b: &Body, meter: &mut Meter) -> bool {
    records_meet(&Record::of(a), &Record::of(b), meter)
}

/// The rest of [`test`], for a pair whose boxes meet.
pub(super) fn test_parts(
    a: &Body,
    b: &Body,
    pixels: &mut Pixels,
    meter: &mut Meter,
) -> Option<Touch> {
    let is_compound = a.shape.parts().len() > 1 || b.shape.parts().len() > 1;
    let mut touches = false;
    for first in a.shape.parts().iter().map(|part| Moving { part, body: a }) {
        for second in b.shape.parts().iter().map(|part| Moving { part, body: b }) {
            let parts = [first, second];
            if !is_compound || pieces_meet(parts, parts.map(|it| it.part.bounds()), meter) {
                touches |= parts_touch(parts, pixels, meter);
            }
        }
    }
    // The time and the normal cost the machine nothing until a game reads them.
    touches.then(|| a.sweep(b))?
}

/// One part of a body.
#[derive(Clone, Copy)]
struct Moving<'a> {
    part: &'a Part,
    body: &'a Body,
}

impl Moving<'_> {
    fn record(self, area: Rect) -> Record {
        Record::new(area, self.body.at, self.body.step)
    }

    /// How many lines it has, or else 1.
    fn piece_count(self) -> usize {
        if let Part::Polyline(line) = self.part { line.points().len().max(2) - 1 } else { 1 }
    }

    /// The boxes of its lines, less the long stretches of them that are not near; or else its own box.
    fn pieces(self, is_near: impl FnMut(Rect) -> bool) -> Vec<Rect> {
        let Part::Polyline(line) = self.part else { return vec![self.part.bounds()] };
        line.lines_near(is_near)
            .map(|[from, to]| Rect { min: from.min(to), max: from.max(to) + 1 })
            .collect()
    }

    /// Its pixels, as far as `other` passes over them, unless those are too many.
    fn mask(self, other: Self) -> Option<Mask> {
        if let Part::Mask(mask) = self.part {
            return Some(mask.clone());
        }
        let [end, start] = [other.body.at - self.body.at, other.body.start() - self.body.start()];
        let passed = other.part.bounds().moved(end).union(other.part.bounds().moved(start));
        let (area, shape) =
            (self.part.bounds().intersection(passed), Shape::from(self.part.clone()));
        let is_set = |at| {
            shape.as_box().is_some() || collision::overlap(&Shape::point(), &shape, at).is_some()
        };
        let is_small = i64::from(area.size().x) * i64::from(area.size().y) <= LARGEST_RASTER;
        is_small.then(|| Mask::from_fn(area, is_set).ok())?
    }
}

fn records_meet(a: &Record, b: &Record, meter: &mut Meter) -> bool {
    let mut spent = Cycles::ZERO;
    let met = sweep::run(a, b, &mut spent);
    meter.charge(measured(spent), 1);
    met.is_some()
}

fn pieces_meet(parts: [Moving; 2], areas: [Rect; 2], meter: &mut Meter) -> bool {
    meter.charge(ARGUMENTS, 2);
    records_meet(&parts[0].record(areas[0]), &parts[1].record(areas[1]), meter)
}

/// Whether two parts whose boxes meet may touch. For lines, the engine's sweep has the last word.
fn parts_touch(parts @ [a, b]: [Moving; 2], pixels: &mut Pixels, meter: &mut Meter) -> bool {
    match (a.part, b.part) {
        (Part::Box(_), Part::Box(_)) => true,
        (Part::Mask(_), _) | (_, Part::Mask(_)) => masks_touch(parts, pixels, meter),
        (Part::Circle { .. }, Part::Circle { .. }) => circles_touch(parts, meter),
        _ => {
            let firsts = a.pieces(|area| pieces_meet(parts, [area, b.part.bounds()], meter));
            let mut most_seconds = 0;
            for &first in &firsts {
                let seconds = b.pieces(|area| pieces_meet(parts, [first, area], meter));
                most_seconds = most_seconds.max(seconds.len());
                for second in seconds {
                    let times = usize::from(pieces_meet(parts, [first, second], meter));
                    meter.charge(SLANT, times);
                }
            }
            meter.charge(CROSSING, (firsts.len() + most_seconds).saturating_sub(2));
            true
        }
    }
}

fn circles_touch(parts: [Moving; 2], meter: &mut Meter) -> bool {
    let [a, b] = parts.map(|it| it.record(it.part.bounds()));
    let axes = [(a.x, b.x), (a.y, b.y)];
    let end = axes.map(|(a, b)| a.at + a.size / 2 - b.at - b.size / 2);
    let (step, mut spent) = (axes.map(|(a, b)| a.step - b.step), ARGUMENTS.cycles);
    let radii = (a.x.size + b.x.size) / 2;
    if radii.max(step[0].abs()).max(step[1].abs()) > circles::LIMIT {
        meter.trust_at_most(Basis::Estimated);
    }
    let met = circles::run(end, step, radii, &mut spent);
    meter.charge(measured(spent), 1);
    met.is_some()
}

fn masks_touch(mut parts: [Moving; 2], pixels: &mut Pixels, meter: &mut Meter) -> bool {
    // The smaller one moves, so that it is the one whose pixels are probes.
    parts.sort_by_key(|it| {
        it.part.bounds().size().as_uvec2().to_array().map(u64::from).iter().product::<u64>()
    });
    let [a, b] = parts;
    let step = a.body.step - b.body.step;
    let (Some(first), Some(second)) = (a.mask(b), b.mask(a)) else {
        let sizes = parts.map(|it| capped(it.part.bounds().size()));
        let most = walk::most(step.abs().max_element() as usize, pixels::most_for_rows(sizes));
        meter.charge(Price::estimated("a huge shape against a mask", most.0), 1);
        return true;
    };
    let (masks, mut spent) = ([&first, &second], ARGUMENTS.cycles);
    if masks.iter().any(|mask| mask.bounds().is_empty()) {
        return false;
    }
    let corner = |it: Moving, mask: &Mask| it.body.start().wrapping_add(mask.bounds().min);
    let start = corner(a, &first).wrapping_sub(corner(b, &second));
    let sizes = masks.map(|mask| mask.bounds().size());
    let met: Option<Meeting> = walk::run(sizes, start, step, &mut spent, |at, spent| {
        pixels.overlap(masks, at, spent, meter)
    });
    meter.charge(measured(spent), 1);
    met.is_some()
}

fn capped(size: IVec2) -> IVec2 {
    size.clamp(IVec2::ONE, IVec2::splat(Mask::MAX_SIDE))
}

/// The worst that a group has to offer.
#[derive(Default)]
struct Worst {
    pieces: usize,
    size: IVec2,
    speed: usize,
    has_masks: bool,
    has_more_than_boxes: bool,
}

impl Worst {
    fn of(group: &[Body]) -> Self {
        group.iter().fold(Self::default(), |worst, body| {
            let parts = body.shape.parts().iter();
            let pieces = parts.clone().map(|part| Moving { part, body }.piece_count()).sum();
            Self {
                pieces: worst.pieces.max(pieces),
                size: worst.size.max(body.shape.bounds().size()),
                speed: worst.speed.max(body.step.abs().max_element() as usize),
                has_masks: worst.has_masks
                    || parts.clone().any(|part| matches!(part, Part::Mask(_))),
                has_more_than_boxes: worst.has_more_than_boxes || body.shape.as_box().is_none(),
            }
        })
    }
}

/// Counts at least what `tests` calls of [`test`] on `groups` could cost.
pub(super) fn bound(groups: &Groups, tests: usize, pixels: &Pixels, meter: &mut Meter) {
    meter.charge(measured(sweep::most()), tests);
    let (a, b) = (Worst::of(&groups.a), Worst::of(&groups.b));
    if a.has_more_than_boxes || b.has_more_than_boxes {
        let mut dearest = circles::most().max(SLANT.cycles + CROSSING.cycles * 2);
        if a.has_masks || b.has_masks {
            dearest = dearest
                .max(walk::most(a.speed + b.speed, pixels.most([a.size, b.size].map(capped))));
        }
        // A long polyline has a box for each stretch, too: fewer than it has lines.
        let boxes = 2 + u32::from(a.pieces.max(b.pieces) > Polyline::SHORT);
        let each = (ARGUMENTS.cycles * 2 + sweep::most()) * boxes + dearest;
        meter.charge(measured(each), tests.saturating_mul(a.pieces * b.pieces));
    }
}
