//! Collision, drawn on the picture.

use super::Marks;
use super::colour::{self, Colour};
use crate::collision::{Body, BodyId, Moment, Part};
use crate::math::IVec2;
use crate::profile::overlay::history::{History, StoredFrame};
use glam::Vec2;
use rustc_hash::FxHashMap;
use std::f32::consts::TAU;

const SHAPE: Colour = colour::CYAN;
const SWEEP: Colour = Colour::new(0x2A, 0x62, 0x68);
const TESTED: Colour = Colour::new(0x68, 0x50, 0x9C);
const TOUCHING: Colour = colour::ORANGE;
const HIT: Colour = colour::YELLOW;
const MISSED: Colour = colour::RED;

pub(super) const LEGEND: [(Colour, &str); 6] = [
    (SHAPE, "shape"),
    (SWEEP, "sweep"),
    (TESTED, "tested"),
    (HIT, "hit"),
    (TOUCHING, "contact"),
    (MISSED, "missed"),
];

/// A line between the bodies of each pair that a rule tested in this tick.
pub(super) fn tested_pairs(frame: &StoredFrame, marks: &mut Marks) {
    for [a, b] in frame.rules.iter().flat_map(|rule| &rule.tested) {
        marks.line(a.as_vec2(), b.as_vec2(), TESTED);
    }
}

/// Each body's sweep and shape, and a cross where each of the last hits was missed.
pub(super) fn bodies(frame: &StoredFrame, history: &History, marks: &mut Marks) {
    for body in frame
        .bodies
        .iter()
        .filter(|body| !body.is_map() && (body.step != IVec2::ZERO || !body.goes_straight()))
    {
        sweep(body, marks);
    }
    let colours = colours(frame, history);
    let view = marks.viewport().view.world;
    for body in frame.bodies.iter().flat_map(|body| body.pieces_in(view)) {
        let colour = colours.get(&body.id).copied().unwrap_or(SHAPE);
        body.shape.parts().iter().for_each(|part| draw_part(part, body.at, colour, marks));
    }
    let misses = history.misses().iter().rev().filter(|miss| miss.tick <= frame.tick);
    for (newer, miss) in misses.enumerate() {
        marks.cross(miss.at.as_vec2(), colour::mix(MISSED, colour::PANEL, newer as f32 / 50.0));
        if newer == 0 {
            marks.label(miss.at, MISSED, &format!("missed at tick {}", miss.tick.0));
        }
    }
}

/// The colours of the bodies that are in a contact, a hit or a miss. Later ones win.
fn colours(frame: &StoredFrame, history: &History) -> FxHashMap<BodyId, Colour> {
    let contacts = frame.rules.iter().flat_map(|rule| &rule.contacts).map(|ids| (*ids, TOUCHING));
    let hits = frame.rules.iter().flat_map(|rule| &rule.hits).map(|ids| (*ids, HIT));
    let misses = history.misses().iter().filter(|miss| miss.tick == frame.tick);
    let pairs = contacts.chain(hits).chain(misses.map(|miss| (miss.ids, MISSED)));
    pairs.flat_map(|(ids, colour)| ids.map(|id| (id, colour))).collect()
}

/// For each leg of a body's path: where each part's bounds were at its start, and the paths of
/// their corners. For a turn, the shape as it began and half way.
fn sweep(body: &Body, marks: &mut Marks) {
    if body.turn() != 0 {
        for time in [Moment::ZERO, Moment::new(1, 2)] {
            let at = body.position_at(time);
            body.shape_at(time).parts().iter().for_each(|part| draw_part(part, at, SWEEP, marks));
        }
    }
    for [from, to] in body.legs().into_iter().filter(|[from, to]| from != to) {
        for start in body.shape.parts().iter().map(|part| part.bounds().moved(from)) {
            marks.outline(start, SWEEP);
            for corner in
                [start.min, start.max, start.min.with_x(start.max.x), start.max.with_x(start.min.x)]
            {
                marks.line(corner.as_vec2(), corner.as_vec2() + (to - from).as_vec2(), SWEEP);
            }
        }
    }
}

fn draw_part(part: &Part, at: IVec2, colour: Colour, marks: &mut Marks) {
    match part {
        Part::Box(area) => marks.outline(area.moved(at), colour),
        Part::Circle { centre, radius } => {
            const SIDES: u8 = 32;
            let rim = |side: u8| {
                let out = Vec2::from_angle(TAU * f32::from(side) / f32::from(SIDES));
                at.as_vec2() + centre.as_vec2() + out * f32::from(*radius)
            };
            (0..SIDES).for_each(|side| marks.line(rim(side), rim(side + 1), colour));
        }
        Part::Polyline(polyline) => {
            let in_view = marks.viewport().view.world.moved(-at);
            for ends in polyline.lines_near(|stretch| stretch.overlaps(in_view)) {
                let [from, to] = ends.map(|end| at.as_vec2() + end.as_vec2() + 0.5);
                marks.line(from, to, colour);
            }
        }
        Part::Mask(mask) => {
            let in_view = marks.viewport().view.world.moved(-at);
            mask.runs(in_view).for_each(|run| marks.tint(run.moved(at), colour));
        }
    }
}
