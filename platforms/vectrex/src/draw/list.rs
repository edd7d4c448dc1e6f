//! One frame's display list, and the path that the beam takes through it.

use crate::beam::{Beam, Console};
use crate::bios::{Bios, Call, Vector};
use crate::compile::via::{self, pair};
use crate::compile::{Linker, RasterText, Routine};
use crate::m6809::Value;
use beamtime::budget::Cycles;
use beamtime::math::Rect;
use bevy_ecs::name::Name;
use std::ops::Range;
use std::sync::Arc;

/// The bytes of an entry in the 6809's memory: two of data, and the address of a routine.
const ENTRY_BYTES: usize = 4;

/// One step of the picture.
#[derive(Clone, Debug)]
pub(crate) enum Entry {
    /// Runs a routine, at a position if it takes one.
    Run(Arc<Routine>, Vector),
    Raster(RasterText),
    Intensity(u8),
    /// Sets how much game logic runs in each placing move from here on.
    Logic(Cycles),
    /// Checks that there is time for the decoration that follows.
    Gate,
    /// Calls the BIOS.
    Bios(Call),
}

/// What was drawn for one entity.
#[derive(Clone, Debug)]
pub(crate) struct Object {
    pub span: &'static str,
    pub name: Option<Name>,
    /// Where it is on the screen.
    pub bounds: Rect,
    pub entries: Range<usize>,
    pub cycles: Cycles,
    pub lit_strokes: usize,
}

/// Everything that one frame draws, in order.
#[derive(Clone, Debug, Default)]
pub(crate) struct DisplayList {
    pub console: Console,
    pub entries: Vec<Entry>,
    pub objects: Vec<Object>,
}

impl DisplayList {
    /// The beam after the frame, and the range of its marks that each object made.
    pub fn trace(&self) -> (Beam, Vec<Range<usize>>) {
        let mut bios = Bios::new(self.console);
        let mut ranges = Vec::with_capacity(self.objects.len());
        for object in &self.objects {
            let first = bios.beam.marks().len();
            self.entries[object.entries.clone()].iter().for_each(|entry| entry.trace(&mut bios));
            ranges.push(first..bios.beam.marks().len());
        }
        (bios.beam, ranges)
    }

    /// Its bytes in the 6809's memory, with the entry that ends it. BIOS calls are code, and take none.
    pub fn bytes(&self) -> usize {
        let bytes = |entry: &Entry| match entry {
            Entry::Raster(text) => ENTRY_BYTES + 2 * text.words().len(),
            Entry::Bios(_) => 0,
            _ => ENTRY_BYTES,
        };
        self.entries.iter().map(bytes).sum::<usize>() + ENTRY_BYTES
    }
}

impl Entry {
    /// Writes the code that the entry needs, if it is new, and returns the entry's words.
    /// A call of the BIOS has neither.
    pub fn link(&self, linker: &mut Linker, console: Console) -> Option<Vec<Value>> {
        let (data, routine) = match self {
            Self::Run(routine, at) => {
                (pair(at.y as u8, at.x as u8).into(), linker.routine(routine))
            }
            Self::Raster(text) => {
                let entry = [0.into(), text.link(linker).into()];
                return Some(
                    entry.into_iter().chain(text.words().into_iter().map(Value::from)).collect(),
                );
            }
            Self::Intensity(z) => {
                (pair(via::OPEN_INTENSITY, *z).into(), linker.set_intensity(console))
            }
            Self::Logic(cycles) => (linker.logic(*cycles).into(), linker.set_logic()),
            // The engine's gate has already chosen, so this one is asked for no time at all.
            Self::Gate => (0.into(), linker.gate()),
            Self::Bios(_) => return None,
        };
        Some(vec![data, routine.into()])
    }

    fn trace(&self, bios: &mut Bios) {
        match self {
            Self::Run(routine, at) => routine.trace(*at, &mut bios.beam),
            Self::Raster(text) => text.trace(&mut bios.beam),
            Self::Intensity(intensity) => bios.beam.set_intensity(*intensity),
            Self::Logic(_) | Self::Gate => {}
            Self::Bios(call) => _ = bios.call(call),
        }
    }
}
