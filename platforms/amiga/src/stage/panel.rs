//! The strip below the playfield, which has a bitmap and colours of its own.
//!
//! It is a list of pieces, from back to front. Only the places where a piece has come or gone are
//! drawn again.

use super::inks::{Bank, Inks, Values};
use super::lettering::keep_font;
use super::memory::Memory;
use super::planar::{flipped, points};
use super::prices;
use super::worker::Worker;
use crate::chips::{Bitplane, Blit, ChipRam, Minterm};
use crate::display::{DisplayError, Layout, Letter};
use crate::{Bar, Rgb12, Text};
use beamtime::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

const PLANE_BYTES: u32 = Layout::WIDTH as u32 / 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Piece {
    area: Rect,
    /// An image's id, its frame and its flip. With none, the piece is a solid box.
    shape: Option<(usize, usize, Flip)>,
    /// Its one colour, unless it has the image's own.
    colour: Option<Rgb12>,
    label: Option<Label>,
}

#[derive(Default)]
pub(crate) struct Panel {
    address: u32,
    area: Rect,
    planes: u8,
    inks: Inks,
    /// The images of the pieces, by id, with their pixel values once they have any.
    images: FxHashMap<usize, (Image, Option<Values>)>,
    wanted: Vec<Piece>,
    drawn: Vec<Piece>,
    /// The places to draw again, and for whom.
    damage: Vec<(Rect, Option<Label>)>,
}

impl Panel {
    pub(super) fn new(
        layout: Layout,
        memory: &mut Memory,
        ram: &mut ChipRam,
    ) -> Result<Self, DisplayError> {
        let area = rect(0, 0, Layout::WIDTH, layout.panel - layout.panel_gap());
        let bytes = u64::from(PLANE_BYTES) * u64::from(layout.panel_planes) * area.max.y as u64;
        memory.need("the panel", bytes);
        let address = memory.take(ram, "the panel", bytes)?;
        Ok(Self { address, area, planes: layout.panel_planes, ..Self::default() })
    }

    pub(super) fn begin_tick(&mut self) {
        self.wanted.clear();
    }

    pub(super) fn add_text(
        &mut self,
        text: &Text,
        at: IVec2,
        label: Option<Label>,
        memory: &mut Memory,
    ) {
        let colour = text.plain_colour();
        keep_font(
            &text.font,
            if colour.is_some() { 1 } else { 1 + usize::from(self.planes) },
            memory,
        );
        let id = self.hold(&text.font.letters);
        for Letter { area, frame } in text.letters(at, self.area) {
            // The built-in font keeps to whole bytes, which the CPU can write.
            let nudge = if text.font.is_coloured { 0 } else { area.min.x & 7 };
            let (area, shape) = (area.moved(ivec2(-nudge, 0)), Some((id, frame, Flip::default())));
            self.wanted.push(Piece { area, shape, colour, label });
        }
    }

    pub(super) fn add_picture(
        &mut self,
        image: &Image,
        (at, frame, flip): (IVec2, usize, Flip),
        label: Option<Label>,
        memory: &mut Memory,
    ) {
        let (size, frames) = (image.size(), image.frames().len());
        let rows = size.y as u64 * frames as u64 * u64::from(1 + self.planes);
        memory.keep(image.name(), (size, frames, flip), (size.x as u64).div_ceil(16) * 2 * rows);
        let area = Rect { min: IVec2::ZERO, max: size }.moved(at);
        let shape = Some((self.hold(image), frame % frames, flip));
        self.wanted.push(Piece { area, shape, colour: None, label });
    }

    /// A bar is a piece for each word, so that only its end is drawn again.
    pub(super) fn add_bar(&mut self, bar: Bar, at: IVec2, label: Option<Label>) {
        let filled = Rect { min: IVec2::ZERO, max: bar.size.min(ivec2(bar.filled, i32::MAX)) };
        let words = (0..Layout::WIDTH).step_by(16).map(|x| rect(x, 0, 16, self.area.max.y));
        let parts = words.map(|word| word.intersection(filled.moved(at)));
        let piece = |area| Piece { area, shape: None, colour: Some(bar.colour), label };
        self.wanted.extend(parts.filter(|area| !area.is_empty()).map(piece));
    }

    fn hold(&mut self, image: &Image) -> usize {
        self.images.entry(image.id()).or_insert_with(|| (image.clone(), None));
        image.id()
    }

    /// Finds colours for the pieces, and the places that have changed.
    pub(super) fn arrange(&mut self) -> Result<(), DisplayError> {
        if self.wanted == self.drawn {
            return Ok(());
        }
        let [wanted, drawn] =
            [&self.wanted, &self.drawn].map(|list| list.iter().copied().collect::<FxHashSet<_>>());
        let mut changed: Vec<_> = wanted.symmetric_difference(&drawn).copied().collect();
        let in_use: FxHashSet<_> = wanted.iter().filter_map(|it| Some(it.shape?.0)).collect();
        self.images.retain(|id, _| in_use.contains(id));
        if self.claim_colours().is_err() {
            // Colours that are no longer shown make way, and any piece may get other values.
            self.inks = Inks::default();
            self.images.values_mut().for_each(|(_, values)| *values = None);
            self.claim_colours()?;
            changed.extend(&self.wanted);
        }
        let places = changed.iter().map(|it| (it.area.intersection(self.area), it.label));
        self.damage = places.filter(|(area, _)| !area.is_empty()).collect();
        let corners = |area: Rect| [area.min.y, area.min.x, area.max.y, area.max.x];
        self.damage.sort_by_key(|&(area, label)| (corners(area), label.map(|label| label.0)));
        self.damage.dedup_by_key(|(area, _)| *area);
        self.drawn.clone_from(&self.wanted);
        Ok(())
    }

    /// Pictures come first, so that they keep their indices.
    fn claim_colours(&mut self) -> Result<(), DisplayError> {
        let bank = self.bank();
        let too_many = |what| DisplayError::PanelColours { what, limit: (1 << bank.planes) - 1 };
        for (id, ..) in self.wanted.iter().filter(|it| it.colour.is_none()).flat_map(|it| it.shape)
        {
            if let Some((image, values @ None)) = self.images.get_mut(&id) {
                let claimed = self.inks.values(image, &image.used_indices(), bank);
                *values = Some(claimed.map_err(|_| too_many(image.name().into()))?);
            }
        }
        for colour in self.wanted.iter().filter_map(|piece| piece.colour) {
            let what = || format!("a text or a bar of colour {:#05x}", colour.0);
            self.inks.find(colour, bank).ok_or_else(|| too_many(what()))?;
        }
        Ok(())
    }

    pub(super) fn draw(&mut self, worker: &mut Worker) {
        for (area, label) in std::mem::take(&mut self.damage) {
            let pieces: Vec<_> =
                self.drawn.iter().copied().filter(|piece| piece.area.overlaps(area)).collect();
            worker.work_for(label);
            self.charge(worker, area, &pieces);
            points(area).for_each(|at| self.plot(worker.ram, at, 0));
            pieces.into_iter().for_each(|piece| self.paint(worker.ram, piece, area));
        }
    }

    /// The CPU writes a letter that has whole bytes to itself. Anything else takes a blit for each
    /// piece, after one that clears unless the hindmost piece covers the place.
    fn charge(&self, worker: &mut Worker, area: Rect, pieces: &[Piece]) {
        let is_small = area.size().x == 8 && area.min.x % 8 == 0;
        if is_small && pieces.len() <= 1 && pieces.iter().all(|piece| piece.area == area) {
            let letter = prices::letters(area.size(), self.planes.into());
            return letter.into_iter().for_each(|(price, times)| worker.cpu(price, times));
        }
        let is_covered = pieces.first().is_some_and(|it| it.area.intersection(area) == area);
        let clear = (!is_covered).then_some((area, 0));
        let sources = |piece: &Piece| piece.shape.map_or(0, |_| Blit::USEA | Blit::USEB);
        let cuts = pieces.iter().map(|piece| (piece.area.intersection(area), sources(piece)));
        for (area, sources) in clear.into_iter().chain(cuts) {
            let (width, channels) =
                ((area.size().x as u32 + 30) / 16, sources | Blit::USEC | Blit::USED);
            let rows = area.size().y as u32 * u32::from(self.planes);
            worker.cpu(prices::BOB, 1);
            worker.cpu(prices::BOB_CLIP, 1);
            for done in (0..rows).step_by(Blit::MAX_HEIGHT as usize) {
                let rows = (rows - done).min(Blit::MAX_HEIGHT);
                worker.wait_for(&Blit::new(channels, Minterm::COOKIE_CUT, width, rows));
            }
        }
    }

    fn paint(&mut self, ram: &mut ChipRam, piece: Piece, within: Rect) {
        let plain = piece.colour.and_then(|colour| self.inks.find(colour, self.bank()));
        let shape = piece.shape.map(|(id, frame, flip)| (&self.images[&id], frame, flip));
        let value = |at: IVec2| {
            let Some(((image, values), frame, flip)) = shape else { return plain };
            let index = flipped(image.frame(frame), flip, at - piece.area.min)?;
            plain.or_else(|| Some(values.as_ref()?.of(index)))
        };
        for at in points(piece.area.intersection(within)) {
            value(at).into_iter().for_each(|value| self.plot(ram, at, value));
        }
    }

    fn plot(&self, ram: &mut ChipRam, at: IVec2, value: u8) {
        for (plane, Bitplane { pointer, row_bytes, .. }) in self.bitplanes().enumerate() {
            let word = ram.word_mut(pointer + at.y as u32 * row_bytes + at.x as u32 / 8);
            let bit = 0x8000 >> (at.x & 15);
            *word = if value >> plane & 1 == 1 { *word | bit } else { *word & !bit };
        }
    }

    fn bank(&self) -> Bank {
        Bank { first_register: 0, planes: self.planes }
    }

    /// The colour of each pixel value. A layout with no panel has none.
    pub(super) fn colours(&self) -> impl Iterator<Item = Rgb12> {
        let count = if self.area.is_empty() { 0 } else { 1 << self.planes };
        (0..count).map(|register| self.inks.shown(register))
    }

    pub fn bitplanes(&self) -> impl Iterator<Item = Bitplane> {
        let row_bytes = PLANE_BYTES * u32::from(self.planes);
        let pointers = (0..self.planes).map(|plane| self.address + PLANE_BYTES * u32::from(plane));
        pointers.map(move |pointer| Bitplane { pointer, row_bytes, ..Bitplane::default() })
    }
}
