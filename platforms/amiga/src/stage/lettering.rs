//! Text in the playfield. Each line is set once by `code/text.s`, and then cut in like a bob.

use super::cutout::{Cutout, Ink, Planes};
use super::inks::{Bank, Inks};
use super::memory::Memory;
use super::routines::{Optional, long};
use super::worker::Worker;
use super::{Outcome, prices};
use crate::board::{Arg, Board};
use crate::chips::Blit;
use crate::display::{DisplayError, Letter};
use crate::{Font, Text};
use beamtime::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::collections::hash_map::Entry;
use std::hash::BuildHasher;

/// Letters that are wider than this, or too tall for one blit, are each drawn as a bob.
const WIDEST: i32 = 64;

#[derive(Default)]
pub(super) struct Lettering {
    /// The rows of each letter, by its font's id, its frame, and whether it is plain. The font is
    /// held so that no other gets its id.
    letters: FxHashMap<(usize, usize, bool), (u32, Font)>,
    /// The lines of this tick and the last, by a hash of their letters.
    lines: FxHashMap<u64, SetLine>,
    /// The address and the size of each block that no line has.
    free: Vec<(u32, usize)>,
}

/// A block with a list of letters, and after that the shape that they are set into.
struct SetLine {
    block: (u32, usize),
    letters: usize,
    /// The words of a row of the shape and of a letter, and the rows of both.
    across: i32,
    letter_across: i32,
    rows: i32,
    is_set: bool,
    is_used: bool,
}

/// One line of a text, or one letter of a large font.
pub(super) struct Line {
    pub cutout: Cutout,
    /// A bit for each pixel value that it has.
    pub values: u64,
    /// The key by which it is set, if it has to be.
    pub key: Option<u64>,
}

impl SetLine {
    fn shape(&self) -> u32 {
        self.block.0 + 6 * self.letters as u32
    }
}

impl Lettering {
    pub fn begin_tick(&mut self) {
        let unused = self.lines.extract_if(|_, line| !std::mem::take(&mut line.is_used));
        self.free.extend(unused.map(|(_, line)| line.block));
        self.free.sort_unstable();
    }

    /// The lines of the `letters` of `text` that are on the screen.
    pub fn lines(
        &mut self,
        (text, letters): (&Text, &[Letter]),
        (bank, inks): (Bank, &mut Inks),
        (memory, board): (&mut Memory, &mut Board),
    ) -> Result<Vec<Line>, DisplayError> {
        let (font, plain) = (&text.font, text.plain_colour().map(|it| inks.nearest(it, bank)));
        let (size, image) = (font.size(), &font.letters);
        let coloured = plain.is_none() && !letters.is_empty();
        let values =
            coloured.then(|| inks.values(image, &image.used_indices(), bank)).transpose()?;
        let layers = if coloured { bank.planes } else { 1 };
        let mask_rows = size.y * i32::from(layers);
        let (rows, letter_across) = (mask_rows << u8::from(coloured), (size.x + 15) / 16);

        let mut places = Vec::new();
        for &Letter { area, frame } in letters {
            let key = (image.id(), frame, !coloured);
            if let Entry::Vacant(new) = self.letters.entry(key) {
                let index = |at: IVec2| image.frame(frame).pixel(at.x, at.y);
                let value =
                    |at| index(at).map(|it| values.as_ref().map_or(0, |values| values.of(it)));
                let Planes { mask, picture, .. } =
                    Planes::whole(rect(0, 0, size.x, size.y), layers, value);
                let words = if coloured { [mask, picture].concat() } else { mask };
                new.insert((memory.load(board, image.name(), &words)?, font.clone()));
            }
            places.push((area, self.letters[&key].0));
        }
        let line = |area, across: i32, mask: u32, key| {
            let ink =
                plain.map_or(Ink::Picture(mask + 2 * (across * mask_rows) as u32), Ink::Plain);
            let values = values.as_ref().map_or(1 << plain.unwrap_or(0), |values| values.used);
            Line { cutout: Cutout { area, across, planes: bank.planes, mask, ink }, values, key }
        };
        if size.x > WIDEST || rows > Blit::MAX_HEIGHT as i32 {
            return Ok(places
                .into_iter()
                .map(|(area, at)| line(area, letter_across, at, None))
                .collect());
        }
        let lines = places.chunk_by(|one, other| one.0.min.y == other.0.min.y).map(|letters| {
            let area = letters[0].0.union(letters[letters.len() - 1].0);
            let entry = |(letter, at): &(Rect, u32)| {
                [(letter.min.x - area.min.x) as u16, long(*at)[0], long(*at)[1]]
            };
            let list: Vec<_> = letters.iter().flat_map(entry).collect();
            let across = (area.size().x - size.x) / 16 + letter_across + 1;
            let key = FxBuildHasher.hash_one((&list, rows, letter_across));
            let letters = letters.len();
            let new = SetLine {
                block: (0, 0),
                letters,
                across,
                letter_across,
                rows,
                is_set: false,
                is_used: true,
            };
            self.keep(key, new, &list, memory, board)?;
            Ok(line(area, across, self.lines[&key].shape(), Some(key)))
        });
        lines.collect()
    }

    /// Finds a block for the line and stores its `list` there, unless it has one.
    fn keep(
        &mut self,
        key: u64,
        mut line: SetLine,
        list: &[u16],
        memory: &mut Memory,
        board: &mut Board,
    ) -> Outcome {
        if let Some(known) = self.lines.get_mut(&key) {
            known.is_used = true;
            return Ok(());
        }
        let bytes = (2 * (list.len() + (line.across * line.rows) as usize)).next_power_of_two();
        line.block = match self.free.iter().position(|block| block.1 == bytes) {
            Some(free) => self.free.remove(free),
            None => (memory.work(board, bytes)?, bytes),
        };
        board.decide(line.block.0, list);
        self.lines.insert(key, line);
        Ok(())
    }

    /// Sets a line, unless that has been done.
    pub fn set(&mut self, key: Option<u64>, worker: &mut Worker) {
        let Some(line) = key.and_then(|key| self.lines.get_mut(&key)) else { return };
        if !std::mem::replace(&mut line.is_set, true) {
            let routine = worker.routines.get(worker.board, Optional::Text, &[]);
            let args = [
                Arg::A(0, line.block.0),
                Arg::A(1, line.shape()),
                Arg::D(4, line.letter_across),
                Arg::D(5, line.across),
                Arg::D(6, line.rows),
                Arg::D(7, line.letters as i32 - 1),
            ];
            worker.board.call(routine, &args);
        }
    }

    /// The most that [`set`](Self::set) can take, with `planes` displayed.
    pub fn most_to_set(&self, key: Option<u64>, planes: u8) -> Cycles {
        let line = key.and_then(|key| self.lines.get(&key)).filter(|line| !line.is_set);
        line.map_or(Cycles::ZERO, |line| {
            let slots =
                line.rows * (2 * line.across + 3 * (line.letter_across + 1) * line.letters as i32);
            prices::MOST_BLIT.times(2 + line.letters) + super::bitmap::longest(slots as u32, planes)
        })
    }
}
