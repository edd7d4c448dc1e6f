//! What the beam did in one frame.

use super::DrawMethod;
use crate::beam::{Beam, Console};
use crate::bios::{Bios, Call};
use crate::board::BeamStep;
use crate::compile::{RasterText, Routine};
use beamtime::budget::Cycles;
use bevy_ecs::name::Name;
use std::ops::Range;
use std::sync::Arc;

/// One step of the picture.
#[derive(Clone, Debug)]
pub(super) enum Entry {
    /// What code that was run has made the VIA do.
    Step(BeamStep),
    Strokes(Arc<Routine>),
    Raster(RasterText),
    Bios(Call),
}

/// What was drawn for one record.
#[derive(Clone, Debug)]
pub(super) struct Object {
    pub span: &'static str,
    pub record: u16,
    pub name: Option<Name>,
    /// The end of its entries, which start where those of the object before end.
    pub end: usize,
    pub cycles: Cycles,
    pub lit_strokes: usize,
}

/// Everything that one frame draws, in order.
#[derive(Clone, Debug, Default)]
pub(super) struct DisplayList {
    pub method: DrawMethod,
    pub console: Console,
    pub entries: Vec<Entry>,
    pub objects: Vec<Object>,
    /// The cycles of game logic that ran in its waits.
    pub hidden: Cycles,
}

impl DisplayList {
    /// The beam after the frame, and the range of its marks that each object made.
    pub fn trace(&self) -> (Beam, Vec<Range<usize>>) {
        let (mut bios, mut start) = (Bios::new(self.console), 0);
        let mut ranges = Vec::with_capacity(self.objects.len());
        for object in &self.objects {
            let first = bios.beam.marks().len();
            self.entries[start..object.end].iter().for_each(|entry| entry.trace(&mut bios));
            ranges.push(first..bios.beam.marks().len());
            start = object.end;
        }
        (bios.beam, ranges)
    }
}

impl Entry {
    fn trace(&self, bios: &mut Bios) {
        let beam = &mut bios.beam;
        match *self {
            Self::Step(BeamStep::Ramp { dac, scale, lit: true }) if dac == Default::default() => {
                beam.dwell(Cycles(scale.into()) + beam.console().overshoot);
            }
            Self::Step(BeamStep::Ramp { dac, scale, lit }) => {
                _ = beam.ramp(dac.dac(), scale.into(), lit)
            }
            Self::Step(BeamStep::Intensity(intensity)) => beam.set_intensity(intensity),
            Self::Step(BeamStep::Zero) => beam.zero(),
            Self::Strokes(ref routine) => routine.trace(beam),
            Self::Raster(ref text) => text.trace(beam),
            Self::Bios(ref call) => _ = bios.call(call),
        }
    }
}
