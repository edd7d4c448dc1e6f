//! Shapes in chip RAM that the blitter cuts into a playfield.

use super::inks::{Bank, Inks};
use super::memory::Memory;
use super::planar::{bounds, flipped, interleaved};
use super::routines::long;
use super::shape::{PITCH, Shape};
use crate::Field;
use crate::board::Board;
use crate::display::DisplayError;
use beamtime::prelude::*;
use rustc_hash::FxHashMap;

/// One frame of a bob, or one line of text.
#[derive(Clone, Copy)]
pub(super) struct Cutout {
    /// The box around its solid pixels.
    pub area: Rect,
    /// The words of a row.
    pub across: i32,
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
        Self::whole(bounds(area, |at| value(at).is_some()), planes, value)
    }

    /// The same, with its empty edges.
    pub fn whole(area: Rect, planes: u8, value: impl Fn(IVec2) -> Option<u8>) -> Self {
        let value = |at| area.contains(at).then(|| value(at)).flatten();
        let mask = interleaved(area, planes, |at| value(at).map_or(0, |_| u8::MAX));
        Self { area, mask, picture: interleaved(area, planes, |at| value(at).unwrap_or(0)) }
    }

    /// Stores it for a bitmap with `planes`. With a `plain` value, it has only one plane's mask.
    pub fn load(
        self,
        name: &str,
        planes: u8,
        plain: Option<u8>,
        memory: &mut Memory,
        board: &mut Board,
    ) -> Result<Cutout, DisplayError> {
        let (Self { area, mask, picture }, across) = (&self, (self.area.size().x + 15) / 16);
        let picture = if plain.is_some() { &[] } else { &picture[..] };
        let address = memory.load(board, name, &[mask, picture].concat())?;
        let ink = plain.map_or(Ink::Picture(address + 2 * mask.len() as u32), Ink::Plain);
        Ok(Cutout { area: *area, across, planes, mask: address, ink })
    }
}

impl BobSheet {
    pub fn load(
        image: &Image,
        key: SheetKey,
        bank: Bank,
        inks: &mut Inks,
        memory: &mut Memory,
        board: &mut Board,
    ) -> Result<Self, DisplayError> {
        let rows = image.size().y as u64 * image.frames().len() as u64 * u64::from(bank.planes);
        memory.fit(image.name(), 4 * rows * (image.size().x as u64).div_ceil(16))?;
        let is_drawn = |index: &u8| *index != 0 || !key.is_sprite;
        let indices: Vec<_> = image.used_indices().into_iter().filter(is_drawn).collect();
        let (values, planes) = (inks.values(image, &indices, bank)?, bank.planes);
        let frames = image.frames().iter().map(|frame| {
            let value = |at| Some(values.of(flipped(frame, key.flip, at).filter(is_drawn)?));
            let shape = Planes::new(Rect { min: IVec2::ZERO, max: image.size() }, planes, value);
            shape.load(image.name(), planes, None, memory, board)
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

    /// Its frame, as `code/bobs.s` has it, for an entity that is `at` a place on the screen.
    fn frame(self, at: IVec2, shape: Shape) -> [u16; 15] {
        let (corner, size, across) =
            (self.area.min.wrapping_sub(at), self.area.size(), self.across);
        let (picture, ink) = match self.ink {
            Ink::Picture(address) => (address, -1),
            Ink::Plain(value) => (0, value.into()),
        };
        let is_one_blit = ink < 0 && self.planes == shape.depth && size.y <= shape.tallest();
        let reach = if is_one_blit { 16 * (PITCH - across).max(0) } else { 0 };
        let ([picture, mask], rows) = (
            [picture, self.mask].map(|it| long(it).map(i32::from)),
            size.y * i32::from(self.planes),
        );
        let place = [corner.y, corner.x, reach, size.y, 16 * across - size.x];
        let blit = [2 * (PITCH - across - 1), (rows << 6) + across + 1];
        let rest = [size.x, 2 * across, self.planes.into(), ink];
        let mut words = place.into_iter().chain(picture).chain(mask).chain(blit).chain(rest);
        std::array::from_fn(|_| words.next().unwrap_or(0) as u16)
    }
}

/// The frames that have been loaded.
#[derive(Default)]
pub(super) struct Frames(FxHashMap<[u16; 15], u32>);

impl Frames {
    /// The address of the frame that draws `cutout` for an entity `at` a place on the screen.
    pub fn of(
        &mut self,
        cutout: Cutout,
        at: IVec2,
        shape: Shape,
        memory: &mut Memory,
        board: &mut Board,
    ) -> Result<u32, DisplayError> {
        let frame = cutout.frame(at, shape);
        match self.0.get(&frame) {
            Some(&address) => Ok(address),
            None => memory
                .load_table(board, &frame)
                .inspect(|&address| _ = self.0.insert(frame, address)),
        }
    }
}
