//! Shapes in chip RAM that the blitter cuts into a playfield.

use super::inks::{Bank, Inks};
use super::memory::Memory;
use super::planar::{bounds, flipped, interleaved};
use super::ring::Piece;
use crate::Field;
use crate::chips::{Blit, Channel, ChipRam, Minterm};
use crate::display::DisplayError;
use beamtime::prelude::*;

/// One frame of a bob, or one line of text.
#[derive(Clone, Copy)]
pub(super) struct Cutout {
    /// The box around its solid pixels.
    pub area: Rect,
    pub planes: u8,
    pub mask: u32,
    pub ink: Ink,
}

#[derive(Clone, Copy)]
pub(super) enum Ink {
    /// The address of interleaved planes. The mask has each row once for every plane, to match.
    Picture(u32),
    Plain(u8),
}

/// The words of a shape: its mask, and its picture, both interleaved.
pub(super) struct Planes {
    /// The box around its solid pixels.
    pub area: Rect,
    pub mask: Vec<u16>,
    pub picture: Vec<u16>,
}

/// One of the forms in which an image is stored as a bob.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct SheetKey {
    /// The image's id.
    pub image: usize,
    pub flip: Flip,
    pub field: Field,
    pub planes: u8,
    /// Whether it stands in for a sprite, in which index 0 is transparent.
    pub is_sprite: bool,
}

/// The frames of a bob, flipped one way.
pub(super) struct BobSheet {
    /// Held so that no other image gets its id.
    _image: Image,
    pub frames: Vec<Cutout>,
    /// A bit for each pixel value that it has.
    pub values: u64,
    /// Whether it has been asked for since unused sheets were last forgotten.
    pub is_used: bool,
}

impl Planes {
    /// The shape that `value` gives within `area`.
    pub fn new(area: Rect, planes: u8, value: impl Fn(IVec2) -> Option<u8>) -> Self {
        let value = |at| area.contains(at).then(|| value(at)).flatten();
        let area = bounds(area, |at| value(at).is_some());
        let mask = interleaved(area, planes, |at| value(at).map_or(0, |_| u8::MAX));
        Self { area, mask, picture: interleaved(area, planes, |at| value(at).unwrap_or(0)) }
    }
}

impl BobSheet {
    pub fn load(
        image: &Image,
        key: SheetKey,
        bank: Bank,
        inks: &mut Inks,
        memory: &mut Memory,
        ram: &mut ChipRam,
    ) -> Result<Self, DisplayError> {
        let rows = image.size().y as u64 * image.frames().len() as u64 * u64::from(bank.planes);
        memory.fit(image.name(), 4 * rows * (image.size().x as u64).div_ceil(16))?;
        let is_drawn = |index: &u8| *index != 0 || !key.is_sprite;
        let indices: Vec<_> = image.used_indices().into_iter().filter(is_drawn).collect();
        let (values, planes) = (inks.values(image, &indices, bank)?, bank.planes);
        let frames = image.frames().iter().map(|frame| {
            let value = |at| Some(values.of(flipped(frame, key.flip, at).filter(is_drawn)?));
            let Planes { area, mask, picture } =
                Planes::new(Rect { min: IVec2::ZERO, max: image.size() }, planes, value);
            let address = memory.load(ram, image.name(), &[&mask[..], &picture].concat())?;
            let ink = Ink::Picture(address + 2 * mask.len() as u32);
            Ok(Cutout { area, planes, mask: address, ink })
        });
        let frames = frames.collect::<Result<_, _>>()?;
        Ok(Self { _image: image.clone(), frames, values: values.used, is_used: true })
    }
}

impl Cutout {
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

fn words_across(area: Rect) -> i32 {
    (area.size().x + 15) / 16
}
