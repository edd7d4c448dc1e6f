//! Text in the playfield. Each line is set once, and then cut in like a bob in every tick.

use super::cutout::{Cutout, Ink, Planes};
use super::inks::{Bank, Inks};
use super::memory::Memory;
use super::prices;
use super::worker::Worker;
use crate::chips::ChipRam;
use crate::display::{DisplayError, Letter};
use crate::{Font, Text};
use beamtime::budget::Price;
use beamtime::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::hash::BuildHasher;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct Lettering {
    /// The lines that are set, by a hash of their letters: this tick's, and the last one's.
    set: [FxHashMap<u64, Arc<SetLine>>; 2],
    /// A hash of each text, likewise. The target sets a text whole, even where it is off the screen.
    texts: [FxHashSet<u64>; 2],
    bytes: u64,
    /// Where the host puts each line for its blit, and the bytes there.
    scratch: (u32, u64),
}

struct SetLine {
    /// Held so that no other font gets its id.
    _font: Font,
    planes: Planes,
    /// A bit for each pixel value that it has.
    values: u64,
}

/// One line of a text, ready to be drawn.
pub(super) struct Line {
    pub cutout: Cutout,
    /// A bit for each pixel value that it has.
    pub values: u64,
    /// What setting its text takes, if that is new, and how many times.
    setting: [(Price, usize); 2],
    set: Arc<SetLine>,
}

impl Lettering {
    pub fn begin_tick(&mut self) {
        self.set.swap(0, 1);
        self.set[0].clear();
        self.texts.swap(0, 1);
        self.texts[0].clear();
        self.bytes = 0;
    }

    /// The lines of the `letters` of `text` that are on the screen.
    pub fn lines(
        &mut self,
        (text, letters): (&Text, &[Letter]),
        (bank, inks): (Bank, &mut Inks),
        (memory, ram): (&mut Memory, &mut ChipRam),
    ) -> Result<Vec<Line>, DisplayError> {
        let (font, plain) = (&text.font, text.plain_colour().map(|it| inks.nearest(it, bank)));
        let layers = if plain.is_some() { 1 } else { 2 * usize::from(bank.planes) };
        keep_font(font, layers, memory);
        let words = FxBuildHasher.hash_one((&text.text, font.letters.id(), layers));
        let is_new = self.texts[0].insert(words) && !self.texts[1].contains(&words);
        let mut new_letters = if is_new { text.text.chars().count() } else { 0 };
        let lines = letters.chunk_by(|one, other| one.area.min.y == other.area.min.y).map(|line| {
            let corner = line[0].area.min;
            let places: Vec<_> = line.iter().map(|it| (it.area.min - corner, it.frame)).collect();
            let key = FxBuildHasher.hash_one((font.letters.id(), &places, layers));
            let set = match self.set.iter().find_map(|set| set.get(&key)) {
                Some(set) => set.clone(),
                None => Arc::new(SetLine::new(font, &places, plain.is_some(), bank, inks)?),
            };
            self.set[0].insert(key, set.clone());
            let mask_bytes = 2 * set.planes.mask.len() as u64;
            let bytes = mask_bytes + 2 * set.planes.picture.len() as u64;
            self.bytes += bytes;
            memory.need("text", self.bytes);
            if bytes > self.scratch.1 {
                self.scratch = (memory.take(ram, "text", 2 * bytes)?, 2 * bytes);
            }
            let mask = self.scratch.0;
            let ink = plain.map_or(Ink::Picture(mask + mask_bytes as u32), Ink::Plain);
            Ok(Line {
                cutout: Cutout {
                    area: set.planes.area.moved(corner),
                    planes: bank.planes,
                    mask,
                    ink,
                },
                values: plain.map_or(set.values, |value| 1 << value),
                setting: prices::letters(font.size(), layers * std::mem::take(&mut new_letters)),
                set,
            })
        });
        lines.collect()
    }
}

/// Counts a font that is stored in `layers` planes and masks.
pub(super) fn keep_font(font: &Font, layers: usize, memory: &mut Memory) {
    let (size, letters) = (font.size().as_uvec2(), font.letters.frames().len());
    let bytes = u64::from(size.x.div_ceil(8) * size.y) * (letters * layers) as u64;
    memory.keep(font.letters.name(), bytes, bytes);
}

impl SetLine {
    /// `places` has each letter's corner, from left to right, and its frame.
    fn new(
        font: &Font,
        places: &[(IVec2, usize)],
        is_plain: bool,
        bank: Bank,
        inks: &mut Inks,
    ) -> Result<Self, DisplayError> {
        let area = Rect { min: IVec2::ZERO, max: places[places.len() - 1].0 + font.size() };
        let index = |at: IVec2| {
            let (corner, frame) = places[places.partition_point(|it| it.0.x <= at.x) - 1];
            font.letters.frame(frame).pixel(at.x - corner.x, at.y)
        };
        let (planes, values) = if is_plain {
            (Planes { picture: Vec::new(), ..Planes::new(area, 1, index) }, 0)
        } else {
            let values = inks.values(&font.letters, &font.letters.used_indices(), bank)?;
            (Planes::new(area, bank.planes, |at| Some(values.of(index(at)?))), values.used)
        };
        Ok(Self { _font: font.clone(), planes, values })
    }
}

impl Line {
    /// What setting it takes the CPU in this tick.
    pub fn setting(&self) -> Cycles {
        self.setting.iter().map(|&(price, times)| price.cycles.times(times)).sum()
    }

    /// Takes the time of setting it now, and none when it is drawn.
    pub fn set_beforehand(&mut self, worker: &mut Worker) {
        self.setting
            .iter_mut()
            .for_each(|(price, times)| worker.cpu(*price, std::mem::take(times)));
    }

    /// Puts it where its cutout expects it.
    pub fn set(&self, worker: &mut Worker) {
        self.setting.iter().for_each(|&(price, times)| worker.cpu(price, times));
        let Planes { mask, picture, .. } = &self.set.planes;
        worker.ram.write(self.cutout.mask, mask.iter().chain(picture).copied());
    }
}
