//! Runs the runtime's drawing, and notes what the beam does.

use super::DrawMethod;
use super::list::{DisplayList, Entry, Object};
use super::routines::{Routines, Stop};
use super::waits::Waits;
use crate::beam::UNIT;
use crate::bios::{self, Bios, Call, Vector};
use crate::board::{Arg, BeamStep, Board, Core};
use crate::compile::{LOGIC_ROOM, RasterText};
use crate::font;
use beamtime::budget::Cycles;
use beamtime::math::{IVec2, ivec2};

const RTS: Cycles = Cycles(5);

pub(super) struct Pass<'a> {
    routines: &'a Routines,
    list: &'a mut DisplayList,
    waits: &'a mut Waits,
    /// The object that is being drawn, and the cycle at which it began.
    object: Option<(Object, u64)>,
}

impl<'a> Pass<'a> {
    pub fn new(routines: &'a Routines, list: &'a mut DisplayList, waits: &'a mut Waits) -> Self {
        (list.method, list.console) = (routines.method, routines.console);
        Self { routines, list, waits, object: None }
    }

    /// Calls a drawing routine, whose objects belong to `span`, and returns its cycles.
    pub fn call(
        &mut self,
        board: &mut Board,
        span: &'static str,
        routine: u16,
        args: &[Arg],
    ) -> Cycles {
        board.core.via().steps.clear();
        let cycles = board.call_stopping(routine, args, |core| self.stop(core, span));
        self.end_object(&mut board.core);
        cycles
    }

    fn stop(&mut self, core: &mut Core, span: &'static str) {
        let position = Vector { y: core.registers().a() as i8, x: core.registers().b() as i8 };
        let cycles = match self.routines.stops.get(&core.registers().pc) {
            None => return,
            Some(Stop::Record) => {
                self.end_object(core);
                let (record, cycles) = (core.registers().y, Cycles::ZERO);
                self.object = Some((
                    Object { span, record, name: None, end: 0, cycles, lit_strokes: 0 },
                    core.now(),
                ));
                return;
            }
            Some(Stop::Wait) => {
                if self.routines.method != DrawMethod::Bios {
                    self.waits.fill(core.now());
                }
                LOGIC_ROOM + RTS
            }
            Some(Stop::Strokes(routine, lit_strokes)) => {
                self.add(core, [Entry::Strokes(routine.clone())], *lit_strokes);
                routine.cycles()
            }
            Some(&Stop::Raster(size)) => {
                let text =
                    RasterText { text: characters(core), size, console: self.routines.console };
                let cycles = text.cycles();
                self.add(core, [Entry::Raster(text)], 0);
                cycles
            }
            Some(Stop::Bios(calls, lit_strokes)) => {
                let placing = [
                    Call::Scale(self.routines.console.scale_for(UNIT as u32) as u8),
                    Call::MoveTo(position),
                ];
                self.call_bios(
                    core,
                    [&placing[..], calls, &[Call::ResetZero]].concat(),
                    *lit_strokes,
                )
            }
            Some(&Stop::BiosText(size)) => {
                let calls = self.printing(&characters(core), size, position);
                self.call_bios(core, calls, 0)
            }
        };
        core.skip_subroutine(cycles);
    }

    fn call_bios(&mut self, core: &mut Core, calls: Vec<Call>, lit_strokes: usize) -> Cycles {
        let mut bios = Bios::new(self.routines.console);
        let cycles = calls.iter().map(|call| bios.call(call)).sum::<Cycles>();
        self.add(core, calls.into_iter().map(Entry::Bios), lit_strokes);
        cycles + RTS
    }

    /// The calls that print `text` with its bottom left corner at `corner`.
    fn printing(&self, text: &str, size: u8, corner: Vector) -> Vec<Call> {
        let rounded = |amount: IVec2, step: i32| (amount + step / 2).div_euclid(IVec2::splat(step));
        let (width, height) = (RasterText::speed(size), i32::from(size) * UNIT);
        let row_speed = rounded(ivec2(0, height), font::HEIGHT * bios::TEXT_ROW_STEP as i32).y;
        let start = corner.dac() * UNIT + ivec2(-width * bios::TEXT_LEAD as i32, height);
        let start =
            rounded(start, i32::from(bios::TEXT_SCALE) + self.routines.console.overshoot.0 as i32);
        let last = Vector::nearest(start);
        let mut calls = vec![Call::TextSize(Vector { y: -row_speed as i8, x: width as i8 })];
        if last.dac() != start {
            calls.extend([
                Call::Scale(bios::TEXT_SCALE),
                Call::MoveTo(Vector::nearest(start - last.dac())),
            ]);
        }
        // One character alone would take the BIOS half a frame.
        calls.push(Call::Print(last, format!("{text:2}")));
        calls
    }

    /// Adds what the VIA has done since the last stop, and then `entries`.
    fn add(
        &mut self,
        core: &mut Core,
        entries: impl IntoIterator<Item = Entry>,
        lit_strokes: usize,
    ) {
        let steps = &mut core.via().steps;
        let is_stroke = |step: &&BeamStep| matches!(step, BeamStep::Ramp { lit: true, dac, .. } if *dac != Vector::ZERO);
        if let Some((object, _)) = &mut self.object {
            object.lit_strokes += lit_strokes + steps.iter().filter(is_stroke).count();
        }
        self.list.entries.extend(steps.drain(..).map(Entry::Step).chain(entries));
    }

    /// Keeps the object that is being drawn, if it has moved the beam.
    fn end_object(&mut self, core: &mut Core) {
        self.add(core, [], 0);
        let start = self.list.objects.last().map_or(0, |object| object.end);
        let is_drawn = |entry: &Entry| !matches!(entry, Entry::Step(BeamStep::Intensity(_)));
        if let Some((object, began)) = self.object.take()
            && self.list.entries[start..].last().is_some_and(is_drawn)
        {
            let cycles = Cycles((core.now() - began) as u32);
            self.list.objects.push(Object { end: self.list.entries.len(), cycles, ..object });
        }
    }
}

/// The raster text whose glyphs' numbers U points at.
fn characters(core: &Core) -> String {
    let numbers = (core.registers().u..).map(|address| core.byte(address));
    numbers
        .take_while(|&number| number != RasterText::END)
        .map(|number| char::from(b' ' + number))
        .collect()
}
