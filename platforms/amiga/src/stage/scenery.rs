//! A playfield's picture or tile map, cut into the 16 x 16 tiles that the blitter draws.

use super::inks::{Bank, Inks, Values};
use super::memory::Memory;
use super::planar::{interleaved, points};
use crate::chips::ChipRam;
use crate::display::DisplayError;
use beamtime::prelude::*;
use glam::BVec2;
use rustc_hash::FxHashMap;

/// What a [`Playfield`](crate::Playfield) shows.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub image: &'a Image,
    /// If there is a map, the image is its tiles.
    pub map: Option<&'a TileMap>,
    pub repeats: BVec2,
}

impl Source<'_> {
    pub fn size(self) -> IVec2 {
        self.map.map_or(self.image.size(), |map| map.area().size())
    }

    fn pixel(self, at: IVec2) -> Option<u8> {
        let Some(map) = self.map else { return self.image.frame(0).pixel(at.x, at.y) };
        let within = at.rem_euclid(map.tile_size());
        self.image.frame(map.tile(map.cell_at(at)).frame?).pixel(within.x, within.y)
    }

    /// Each cell of the map, and the frame that it shows.
    fn frames(self) -> impl Iterator<Item = (IVec2, Option<usize>)> {
        self.map.into_iter().flat_map(|map| {
            points(Rect { min: IVec2::ZERO, max: map.size() })
                .map(|cell| (cell, map.tile(cell).frame))
        })
    }
}

pub(super) struct Scenery {
    image: Image,
    /// The size of the map, if there is one, and the frames that it had when it was last cut.
    map_size: Option<IVec2>,
    frames: Vec<Option<usize>>,
    repeats: BVec2,
    planes: u8,
    values: Values,
    /// Bit n is set if some pixel has the value n.
    pub values_used: u64,
    /// The cells across and down.
    size: IVec2,
    /// The address of each cell's tile.
    cells: Vec<u32>,
    blank: u32,
    /// The address of each different tile.
    tiles: FxHashMap<Vec<u16>, u32>,
}

/// The 16 x 16 cells that some pixels lie in.
pub(super) fn cells(pixels: Rect) -> Rect {
    Rect { min: pixels.min >> 4, max: (pixels.max + 15) >> 4 }
}

impl Scenery {
    pub fn load(
        source: Source,
        bank: Bank,
        inks: &mut Inks,
        memory: &mut Memory,
        ram: &mut ChipRam,
    ) -> Result<Self, DisplayError> {
        let Source { image, repeats, .. } = source;
        let mut lengths = source.size().to_array().into_iter().zip([repeats.x, repeats.y]);
        if let Some((length, _)) = lengths.find(|&(length, repeats)| repeats && length % 16 != 0) {
            return Err(DisplayError::Repeat { name: image.name().into(), length });
        }
        let size = (source.size() + 15) / 16;
        memory.take(image.name(), 2 * size.as_uvec2().x as u64 * size.as_uvec2().y as u64)?;
        let values = inks.values(image, bank)?;
        let used = image.used_indices().into_iter().map(|index| values[usize::from(index)]);
        let mut scenery = Self {
            image: image.clone(),
            map_size: source.map.map(TileMap::size),
            frames: source.frames().map(|(_, frame)| frame).collect(),
            repeats,
            planes: bank.planes,
            values,
            values_used: used.fold(1, |set, value| set | 1 << value),
            size,
            cells: Vec::new(),
            blank: 0,
            tiles: FxHashMap::default(),
        };
        scenery.blank = scenery.cut(source, IVec2::NEG_ONE, memory, ram)?;
        let all = points(Rect { min: IVec2::ZERO, max: size });
        scenery.cells =
            all.map(|cell| scenery.cut(source, cell, memory, ram)).collect::<Result<_, _>>()?;
        Ok(scenery)
    }

    /// Whether this was loaded from `source`.
    pub fn is_of(&self, source: Source) -> bool {
        self.image.id() == source.image.id()
            && self.repeats == source.repeats
            && self.map_size == source.map.map(TileMap::size)
    }

    /// Cuts again the cells under each tile of the map that has changed.
    pub fn follow_map(
        &mut self,
        source: Source,
        memory: &mut Memory,
        ram: &mut ChipRam,
    ) -> Result<(), DisplayError> {
        for (n, (place, frame)) in source.frames().enumerate() {
            if std::mem::replace(&mut self.frames[n], frame) != frame {
                let min = place * source.image.size();
                for cell in points(cells(Rect { min, max: min + source.image.size() })) {
                    self.cells[(cell.y * self.size.x + cell.x) as usize] =
                        self.cut(source, cell, memory, ram)?;
                }
            }
        }
        Ok(())
    }

    /// Whether it is meant to scroll sideways.
    pub fn is_wider_than(&self, width: i32) -> bool {
        self.repeats.x || 16 * self.size.x > width
    }

    /// A bit for each plane that it has any pixel in.
    pub fn planes_used(&self) -> u8 {
        (0..64)
            .filter(|value| self.values_used >> value & 1 == 1)
            .fold(0, |planes, value| planes | value)
    }

    /// The address of the tile that a cell of the playfield shows.
    pub fn tile(&self, cell: IVec2) -> u32 {
        let cell = IVec2::select(self.repeats, cell.rem_euclid(self.size), cell);
        let inside = Rect { min: IVec2::ZERO, max: self.size }.contains(cell);
        if inside { self.cells[(cell.y * self.size.x + cell.x) as usize] } else { self.blank }
    }

    /// The value of one pixel of the playfield.
    pub fn value(&self, ram: &ChipRam, at: IVec2) -> u8 {
        let row = self.tile(at >> 4) + 2 * (at.y & 15) as u32 * u32::from(self.planes);
        let bit = |plane: u8| (ram.word(row + 2 * u32::from(plane)) << (at.x & 15) >> 15) as u8;
        (0..self.planes).map(|plane| bit(plane) << plane).sum()
    }

    /// The address of a tile that looks like `cell` of the source. It is loaded if it is new.
    fn cut(
        &mut self,
        source: Source,
        cell: IVec2,
        memory: &mut Memory,
        ram: &mut ChipRam,
    ) -> Result<u32, DisplayError> {
        let value = |at| source.pixel(at).map_or(0, |index| self.values[usize::from(index)]);
        let words = interleaved(rect(16 * cell.x, 16 * cell.y, 16, 16), self.planes, value);
        if let Some(&address) = self.tiles.get(&words) {
            return Ok(address);
        }
        let address = memory.load(ram, self.image.name(), &words)?;
        self.tiles.insert(words, address);
        Ok(address)
    }
}
