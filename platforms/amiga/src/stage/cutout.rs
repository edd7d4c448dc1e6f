//! Shapes in chip RAM that the blitter cuts into a playfield.

use super::inks::{Bank, Inks};
use super::memory::Memory;
use super::planar::{bounds, flipped, interleaved};
use super::ring::Piece;
use crate::Text;
use crate::chips::{Blit, Channel, ChipRam, Minterm};
use crate::display::DisplayError;
use beamtime::prelude::*;

/// One frame of a bob, or one line of text.
#[derive(Clone, Copy)]
pub(super) struct Cutout {
    /// The box around its solid pixels.
    pub area: Rect,
    pub planes: u8,
    mask: u32,
    ink: Ink,
}

#[derive(Clone, Copy)]
enum Ink {
    /// The address of interleaved planes. The mask has each row once for every plane, to match.
    Picture(u32),
    Plain(u8),
}

/// The frames of a bob, flipped one way.
pub(super) struct BobSheet {
    /// Held so that no other image gets its id.
    _image: Image,
    pub frames: Vec<Cutout>,
    /// A bit for each pixel value that it has.
    pub values: u64,
}

impl BobSheet {
    pub fn load(
        image: &Image,
        flip: Flip,
        bank: Bank,
        inks: &mut Inks,
        memory: &mut Memory,
        ram: &mut ChipRam,
    ) -> Result<Self, DisplayError> {
        let (values, planes) = (inks.values(image, bank)?, bank.planes);
        let frames = image.frames().iter().map(|frame| {
            let pixel = |at| flipped(frame, flip, at).map(|index| values[usize::from(index)]);
            let area =
                bounds(Rect { min: IVec2::ZERO, max: image.size() }, |at| pixel(at).is_some());
            let words = words_across(area) as u64 * area.size().y as u64 * u64::from(planes);
            memory.fit(image.name(), 4 * words)?;
            let mask = interleaved(area, planes, |at| pixel(at).map_or(0, |_| u8::MAX));
            let picture = interleaved(area, planes, |at| pixel(at).unwrap_or(0));
            let mask = memory.load(ram, image.name(), &mask)?;
            let ink = Ink::Picture(memory.load(ram, image.name(), &picture)?);
            Ok(Cutout { area, planes, mask, ink })
        });
        let frames = frames.collect::<Result<_, _>>()?;
        let used = image.used_indices().into_iter().map(|index| values[usize::from(index)]);
        Ok(Self {
            _image: image.clone(),
            frames,
            values: used.fold(0, |set, value| set | 1 << value),
        })
    }
}

impl Cutout {
    /// Sets one line of characters, which must not be empty, in memory that lasts for this tick.
    pub fn text(
        line: &[(IVec2, char)],
        value: u8,
        planes: u8,
        memory: &mut Memory,
        ram: &mut ChipRam,
    ) -> Result<Self, DisplayError> {
        let area = Rect { min: line[0].0, max: line[line.len() - 1].0 + Text::CELL };
        let row_bytes = 2 * words_across(area) as u32;
        let bytes = row_bytes * Text::CELL.y as u32;
        let mask = memory.borrow("text", bytes.into())?;
        ram.write(mask, std::iter::repeat_n(0, bytes as usize / 2));
        for &(at, symbol) in line {
            write_glyph(
                ram,
                mask + (at.x - area.min.x) as u32 / 8,
                row_bytes,
                symbol,
                0..Text::CELL.y,
            );
        }
        Ok(Self { area, planes, mask, ink: Ink::Plain(value) })
    }

    pub fn moved(self, step: IVec2) -> Self {
        Self { area: self.area.moved(step), ..self }
    }

    /// Whether each plane needs a blit of its own.
    pub fn is_plain(self) -> bool {
        matches!(self.ink, Ink::Plain(_))
    }

    /// The words and lines that its blit covers. The width allows for any shift.
    pub fn words(self) -> Rect {
        let size = self.area.size();
        rect(self.area.min.x >> 4, self.area.min.y, (size.x + 30) / 16, size.y)
    }

    /// The blit that draws one piece of it, which starts `skipped` words from its left.
    pub fn blit(self, piece: Piece, skipped: i32, buffer: u32) -> Blit {
        let (across, shift) = (words_across(self.area), (self.area.min.x & 15) as u32);
        let source = |address: u32, planes: u8| {
            let row = (piece.line - self.area.min.y) * i32::from(planes)
                + i32::from(piece.plane % planes);
            let row_step = if piece.one_plane { across * i32::from(planes) } else { across };
            let modulo = 2 * (row_step - piece.width as i32);
            Channel::new(address + 2 * (row * across + skipped) as u32, modulo as i16)
        };
        let cookie_cut = |channels| Blit {
            c: piece.channel(buffer),
            d: piece.channel(buffer),
            // A last word that is past the mask's own, or out of sight, must not spill into the next row.
            bltalwm: if skipped + piece.width as i32 == across && across == self.words().size().x {
                0xffff
            } else {
                0
            },
            ..Blit::new(
                channels | Blit::USEA | Blit::USEC | Blit::USED,
                Minterm::COOKIE_CUT,
                piece.width,
                piece.rows,
            )
        };
        match self.ink {
            Ink::Picture(picture) => {
                let (a, b) = (source(self.mask, self.planes), source(picture, self.planes));
                Blit { a, b, ..cookie_cut(Blit::USEB) }.shifted(shift, shift)
            }
            Ink::Plain(value) => {
                let data = u16::from(value >> piece.plane & 1).wrapping_neg();
                let b = Channel { data, ..Channel::default() };
                Blit { a: source(self.mask, 1), b, ..cookie_cut(0) }.shifted(shift, 0)
            }
        }
    }
}

/// ORs some `rows` of a character into the bytes from `address` downwards.
pub(super) fn write_glyph(
    ram: &mut ChipRam,
    address: u32,
    row_bytes: u32,
    symbol: char,
    rows: std::ops::Range<i32>,
) {
    let (glyph, shift) = (Text::glyph(symbol), if address.is_multiple_of(2) { 8 } else { 0 });
    for (n, row) in (0..).zip(rows) {
        *ram.word_mut(address + n * row_bytes) |= u16::from(glyph[row as usize]) << shift;
    }
}

fn words_across(area: Rect) -> i32 {
    (area.size().x + 15) / 16
}
