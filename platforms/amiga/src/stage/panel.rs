//! The strip below the playfield, which has a bitmap and colours of its own.
//!
//! It is a list of pieces, from back to front. Only the places where a piece has come or gone are
//! drawn again.

use super::cutout::{Cutout, Frames, Planes};
use super::inks::{Bank, Inks, Values};
use super::memory::Memory;
use super::planar::flipped;
use super::routines::{Optional, long};
use super::shape::{PITCH, Shape};
use super::worker::Worker;
use super::{Outcome, prices};
use crate::board::{Arg, Board};
use crate::chips::Bitplane;
use crate::display::{DisplayError, Layout, Letter};
use crate::{Bar, Rgb12, Text};
use beamtime::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Piece {
    area: Rect,
    /// An image's id, its frame and its flip. With none, the piece is a solid box.
    shape: Option<(usize, usize, Flip)>,
    /// Its one colour, unless it has the image's own.
    colour: Option<Rgb12>,
    label: Option<Label>,
}

impl Piece {
    /// Takes in the next word of the same bar, and says whether `next` is that.
    fn join(&mut self, next: Self) -> bool {
        let whole = Self { area: self.area.union(next.area), ..*self };
        let joins = self.shape.is_none()
            && Self { area: self.area, ..next } == *self
            && next.area.min == ivec2(self.area.max.x, self.area.min.y)
            && next.area.max == whole.area.max
            && self.area.max.y == whole.area.max.y;
        *self = if joins { whole } else { *self };
        joins
    }
}

#[derive(Default)]
pub(crate) struct Panel {
    /// The bitmap that shows, and the record of the one that it is drawn in.
    pub address: u32,
    record: u32,
    area: Rect,
    planes: u8,
    inks: Inks,
    /// The images of the pieces, by id, with their pixel values once they have any.
    images: FxHashMap<usize, (Image, Option<Values>)>,
    wanted: Vec<Piece>,
    drawn: Vec<Piece>,
    /// What draws each piece that has been shown, wherever it is.
    cutouts: FxHashMap<Piece, Cutout>,
    frames: Frames,
    damage: Vec<Place>,
}

/// Whole words that are to be drawn again.
struct Place {
    area: Rect,
    label: Option<Label>,
    /// The frame and the corner of each piece there.
    pieces: Vec<(u32, IVec2)>,
}

impl Panel {
    pub(super) fn new(
        layout: Layout,
        memory: &mut Memory,
        board: &mut Board,
    ) -> Result<Self, DisplayError> {
        let area = rect(0, 0, Layout::WIDTH, layout.panel - layout.panel_gap());
        let mut panel = Self { area, planes: layout.panel_planes, ..Self::default() };
        if layout.panel > 0 {
            let (shape, name) = (panel.shape(), "the panel");
            memory.need(name, 2 * u64::from(shape.bytes()));
            panel.address = memory.take(board, name, shape.bytes().into())?;
            let clean = memory.take(board, name, shape.bytes().into())?;
            panel.record = shape.record("BITMAP_BYTES", clean, memory, board)?;
            let table = shape.table(clean, shape.lines, memory, board)?;
            board.load(panel.record + board.address("bm_rows"), &long(table));
        }
        Ok(panel)
    }

    fn shape(&self) -> Shape {
        Shape { depth: self.planes, height: self.area.max.y, lines: self.area.max.y }
    }

    pub(super) fn begin_tick(&mut self) {
        self.wanted.clear();
    }

    pub(super) fn add_text(&mut self, text: &Text, at: IVec2, label: Option<Label>) {
        let colour = text.plain_colour();
        let id = self.hold(&text.font.letters);
        for Letter { area, frame } in text.letters(at, self.area) {
            // The built-in font keeps to whole bytes.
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
    ) {
        let (size, frames) = (image.size(), image.frames().len());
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
    pub(super) fn arrange(&mut self, memory: &mut Memory, board: &mut Board) -> Outcome {
        if self.wanted == self.drawn {
            return Ok(());
        }
        let [wanted, drawn] =
            [&self.wanted, &self.drawn].map(|list| list.iter().copied().collect::<FxHashSet<_>>());
        let mut changed: Vec<_> = wanted.symmetric_difference(&drawn).copied().collect();
        let in_use: FxHashSet<_> = wanted.iter().filter_map(|it| Some(it.shape?.0)).collect();
        self.images.retain(|id, _| in_use.contains(id));
        self.cutouts.retain(|piece, _| piece.shape.is_none_or(|it| in_use.contains(&it.0)));
        if self.claim_colours().is_err() {
            // Colours that are no longer shown make way, and any piece may get other values.
            self.inks = Inks::default();
            self.cutouts.clear();
            self.images.values_mut().for_each(|(_, values)| *values = None);
            self.claim_colours()?;
            changed.extend(&self.wanted);
        }
        self.drawn.clone_from(&self.wanted);
        for (area, label) in self.places(&changed) {
            let mut there: Vec<_> =
                self.drawn.iter().copied().filter(|it| it.area.overlaps(area)).collect();
            there.dedup_by(|next, last| last.join(*next));
            let mut pieces = Vec::new();
            for piece in there {
                let cutout = self.cutout(piece, memory, board)?;
                if cutout.area.moved(piece.area.min).overlaps(area) {
                    let frame =
                        self.frames.of(cutout, cutout.area.min, self.shape(), memory, board)?;
                    pieces.push((frame, piece.area.min + cutout.area.min));
                }
            }
            self.damage.push(Place { area, label, pieces });
        }
        Ok(())
    }

    /// The words that some pieces lie in. Those that touch in the same lines are joined.
    fn places(&self, changed: &[Piece]) -> Vec<(Rect, Option<Label>)> {
        let words = |piece: &Piece| {
            let Rect { min, max } = piece.area.intersection(self.area);
            let (min, max) = (ivec2(min.x & !15, min.y), ivec2((max.x + 15) & !15, max.y));
            piece.area.overlaps(self.area).then_some((Rect { min, max }, piece.label))
        };
        let mut places: Vec<_> = changed.iter().filter_map(words).collect();
        places.sort_by_key(|(it, label)| {
            (it.min.y, it.max.y, it.min.x, it.max.x, label.map(|it| it.0))
        });
        places.dedup_by(|(next, _), (last, _)| {
            let joins =
                (next.min.y, next.max.y) == (last.min.y, last.max.y) && next.min.x <= last.max.x;
            *last = if joins { last.union(*next) } else { *last };
            joins
        });
        let within = |inner: Rect, outer: Rect| inner != outer && outer.union(inner) == outer;
        let outermost =
            places.iter().filter(|one| !places.iter().any(|other| within(one.0, other.0)));
        let tallest = self.shape().tallest();
        let bands = |&(area, label): &(Rect, Option<Label>)| {
            let tops = (area.min.y..area.max.y).step_by(tallest as usize);
            tops.map(move |y| (area.intersection(rect(0, y, Layout::WIDTH, tallest)), label))
        };
        outermost.flat_map(bands).collect()
    }

    /// What draws a piece whose corner is at 0. It is loaded if it is new.
    fn cutout(
        &mut self,
        piece: Piece,
        memory: &mut Memory,
        board: &mut Board,
    ) -> Result<Cutout, DisplayError> {
        let area = Rect { min: IVec2::ZERO, max: piece.area.size() };
        let key = Piece { area, label: None, ..piece };
        if let Some(&cutout) = self.cutouts.get(&key) {
            return Ok(cutout);
        }
        let plain = piece.colour.and_then(|colour| self.inks.find(colour, self.bank()));
        let shape = piece.shape.map(|(id, frame, flip)| (&self.images[&id], frame, flip));
        let value = |at: IVec2| {
            let Some(((image, values), frame, flip)) = shape else { return plain };
            let index = flipped(image.frame(frame), flip, at)?;
            plain.or_else(|| Some(values.as_ref()?.of(index)))
        };
        let name = shape.map_or("bars", |((image, _), ..)| image.name());
        let planes = Planes::new(area, if plain.is_some() { 1 } else { self.planes }, value);
        let cutout = planes.load(name, self.planes, plain, memory, board)?;
        self.cutouts.insert(key, cutout);
        Ok(cutout)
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
        let (bitmap, mut has_compared) = (Arg::A(5, self.record), false);
        for Place { area, label, pieces } in self.damage.drain(..) {
            worker.routines.get(worker.board, Optional::Panel, &[]);
            worker.work_for(label);
            let is_first = !std::mem::replace(&mut has_compared, true);
            worker.estimate(prices::PANEL_PIECE, if is_first { self.drawn.len() } else { 0 });
            let [left, right] = [area.min.x, area.max.x].map(|x| x / 16 + 1);
            let edges =
                [Arg::D(0, area.min.y), Arg::D(1, area.max.y), Arg::D(2, left), Arg::D(3, right)];
            worker.call("begin_place", &[&[bitmap], &edges[..]].concat());
            for (frame, at) in pieces {
                worker.call(
                    "draw_piece",
                    &[bitmap, Arg::A(2, frame), Arg::D(0, at.x + 16), Arg::D(1, at.y)],
                );
            }
            worker.call("show_place", &[bitmap, Arg::A(0, self.address)]);
        }
    }

    fn bank(&self) -> Bank {
        Bank { first_register: 0, planes: self.planes }
    }

    /// The colour of each pixel value. A layout with no panel has none.
    pub(super) fn colours(&self) -> impl Iterator<Item = Rgb12> {
        let count = if self.address == 0 { 0 } else { 1 << self.planes };
        (0..count).map(|register| self.inks.shown(register))
    }

    pub fn bitplanes(&self) -> impl Iterator<Item = Bitplane> {
        let row_bytes = self.shape().line_bytes();
        let pointers =
            (0..self.planes).map(|plane| self.address + 2 + 2 * PITCH as u32 * u32::from(plane));
        pointers.map(move |pointer| Bitplane { pointer, row_bytes, ..Bitplane::default() })
    }
}
