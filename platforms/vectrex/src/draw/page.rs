//! The overlay's Vectrex page: the beam's path in order, coloured by what each object costs.

use super::list::{DisplayList, Object};
use crate::SCREEN;
use crate::beam::{Mark, Motion, UNIT};
use beamtime::budget::Cycles;
use beamtime::math::{IVec2, Rect};
use beamtime::profile::overlay::{Marks, Page, Panel, colour};
use beamtime::screen::{Picture, Screen};
use bevy_ecs::prelude::*;
use std::cmp::Reverse;

/// How near the mouse must be to an object, in game units.
const REACH: IVec2 = IVec2::splat(3);
const MOVE: colour::Colour = colour::VIOLET;
const ZERO: colour::Colour = colour::LINE;

pub(super) struct BeamPage {
    picture: Picture,
}

impl Page for BeamPage {
    const NAME: &str = "Vectrex";

    fn capture(world: &World) -> Option<Self> {
        Some(Self { picture: world.resource::<Screen>().picture()?.clone() })
    }

    fn marks(&self, marks: &mut Marks) {
        let Some(list) = self.picture.content::<DisplayList>() else { return };
        let (beam, ranges) = list.trace();
        let scroll = self.picture.view.world.min - SCREEN.min;
        let boxes: Vec<_> =
            ranges.iter().map(|range| lit_bounds(&beam.marks()[range.clone()])).collect();
        let pointed = marks.pointer().and_then(|pointer| pointed_at(&boxes, pointer - scroll));
        // The path goes under the strokes, and fades while the mouse picks out one object.
        for motion in [Motion::Zero, Motion::Move, Motion::Stroke, Motion::Dwell] {
            for (index, (object, range)) in list.objects.iter().zip(&ranges).enumerate() {
                let faded = pointed.is_some_and(|pointed| pointed != index);
                for mark in beam.marks()[range.clone()].iter().filter(|mark| mark.motion == motion)
                {
                    draw_mark(marks, mark, scroll, heat(list, object), faded);
                }
            }
        }
        for (index, object) in list.objects.iter().enumerate() {
            let bounds = boxes[index].moved(scroll);
            if pointed.is_none() {
                marks.label(bounds.max, colour::DIM, &(index + 1).to_string());
            } else if pointed == Some(index) {
                marks.outline(bounds.grown(REACH), colour::WHITE);
                let text = format!("{}: {} cycles", name(index, object), object.cycles);
                marks.label(bounds.max + REACH, colour::WHITE, &text);
            }
        }
    }

    fn panel(&self, panel: &mut Panel) {
        let Some(list) = self.picture.content::<DisplayList>() else { return };
        panel.heading(&format!("The beam, drawn by `{}`", list.method.name()));
        panel.legend(&[
            (colour::heat(0.0), "cheap"),
            (colour::heat(1.0), "dear"),
            (MOVE, "dark move"),
            (ZERO, "back to zero"),
        ]);
        panel.text(colour::DIM, "Numbers give the order. Point at an object for its cycles.");
        Self::time(list, panel);

        panel.heading("By label");
        panel.row(colour::DIM, "", &columns("objects", "strokes", "cycles"));
        for objects in list.objects.chunk_by(|a, b| a.span == b.span) {
            let strokes: usize = objects.iter().map(|object| object.lit_strokes).sum();
            let cycles: Cycles = objects.iter().map(|object| object.cycles).sum();
            panel.row(colour::TEXT, objects[0].span, &columns(objects.len(), strokes, cycles));
        }

        panel.heading("Dearest objects");
        let mut objects: Vec<_> = list.objects.iter().enumerate().collect();
        objects.sort_by_key(|(_, object)| Reverse(object.cycles));
        for (index, object) in objects.into_iter().take(panel.lines_left()) {
            panel.row(
                heat(list, object),
                &name(index, object),
                &columns("", object.lit_strokes, object.cycles),
            );
        }
    }
}

impl BeamPage {
    /// Where the drawing's cycles go.
    fn time(list: &DisplayList, panel: &mut Panel) {
        let (beam, _) = list.trace();
        let time = |lit| {
            beam.marks().iter().filter(|mark| mark.is_lit() == lit).map(|mark| mark.cycles).sum()
        };
        let (lit, dark): (Cycles, Cycles) = (time(true), time(false));
        let total: Cycles = list.objects.iter().map(|object| object.cycles).sum();
        let zeroes = beam.marks().iter().filter(|mark| mark.motion == Motion::Zero).count();
        panel.heading("Where the time goes");
        panel.row(colour::TEXT, "beam lit", &lit.to_string());
        panel.row(colour::TEXT, "beam moving in the dark", &dark.to_string());
        panel.row(colour::DIM, "  with game logic running", &list.hidden.to_string());
        panel.row(colour::TEXT, "beam waiting for the CPU", &(total - lit - dark).to_string());
        panel.row(colour::DIM, "returns to zero", &zeroes.to_string());
    }
}

fn draw_mark(marks: &mut Marks, mark: &Mark, scroll: IVec2, heat: colour::Colour, faded: bool) {
    let colour = match mark.motion {
        Motion::Stroke | Motion::Dwell => heat,
        Motion::Move => colour::mix(MOVE, colour::PANEL, 0.45),
        Motion::Zero => ZERO,
    };
    let colour = if faded { colour::mix(colour, colour::PANEL, 0.7) } else { colour };
    let [from, to] = [mark.from, mark.to].map(|end| end.as_vec2() / UNIT as f32 + scroll.as_vec2());
    match mark.motion {
        Motion::Dwell => marks.cross(to, colour),
        _ => marks.line(from, to, colour),
    }
}

/// The box around what is lit, in game units.
fn lit_bounds(marks: &[Mark]) -> Rect {
    let ends = marks.iter().filter(|mark| mark.is_lit()).flat_map(|mark| [mark.from, mark.to]);
    ends.map(|end| Rect { min: end / UNIT, max: end / UNIT + 1 }).fold(Rect::EMPTY, Rect::union)
}

/// The smallest object under the mouse.
fn pointed_at(boxes: &[Rect], pointer: IVec2) -> Option<usize> {
    let bounds = boxes.iter().map(|bounds| bounds.grown(REACH)).enumerate();
    let under = bounds.filter(|(_, bounds)| bounds.contains(pointer));
    under.min_by_key(|(_, bounds)| bounds.size().element_product()).map(|(index, _)| index)
}

fn heat(list: &DisplayList, object: &Object) -> colour::Colour {
    let dearest = list.objects.iter().map(|object| object.cycles.0).max().unwrap_or(0).max(1);
    colour::heat(object.cycles.0 as f32 / dearest as f32)
}

fn name(index: usize, object: &Object) -> String {
    format!("{} {}", index + 1, object.name.as_ref().map_or(object.span, Name::as_str))
}

fn columns(objects: impl ToString, strokes: impl ToString, cycles: impl ToString) -> String {
    format!("{:>8}{:>9}{:>9}", objects.to_string(), strokes.to_string(), cycles.to_string())
}
