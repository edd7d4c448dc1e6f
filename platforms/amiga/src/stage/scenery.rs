//! A playfield's picture or tile map, cut into the 16 x 16 tiles that the blitter draws.

use super::backdrop::Source;
use super::inks::{Bank, Inks, Values};
use super::memory::Memory;
use super::planar::{interleaved, points};
use crate::chips::ChipRam;
use crate::display::DisplayError;
use beamtime::prelude::*;
use glam::BVec2;
use rustc_hash::FxHashMap;

/// What it takes to load a tile.
pub(super) type Store<'a> = (&'a mut Inks, &'a mut Memory, &'a mut ChipRam);

pub(super) struct Scenery {
    image: Image,
    pixels: IVec2,
    repeats: BVec2,
    bank: Bank,
    pub values: Values,
    /// The cells across and down.
    size: IVec2,
    /// The address of each cell's tile, when it was last near the screen.
    cells: Vec<u32>,
    blank: u32,
    /// The address of the tile for each key that the source has given a cell.
    tiles: FxHashMap<u64, u32>,
}

/// The 16 x 16 cells that some pixels lie in.
pub(super) fn cells(pixels: Rect) -> Rect {
    Rect { min: pixels.min >> 4, max: (pixels.max + 15) >> 4 }
}

impl Scenery {
    pub fn load(source: &Source, bank: Bank, store: &mut Store) -> Result<Self, DisplayError> {
        let (image, repeats, (inks, memory, ram)) = (&source.image, source.repeats, &mut *store);
        let mut lengths = source.size.to_array().into_iter().zip([repeats.x, repeats.y]);
        if let Some((length, _)) = lengths.find(|&(length, repeats)| repeats && length % 16 != 0) {
            return Err(DisplayError::Repeat { name: image.name().into(), length });
        }
        let size = (source.size + 15) / 16;
        let map_bytes = 2 * size.x as u64 * size.y as u64;
        memory.fit(image.name(), map_bytes)?;
        memory.keep(image.name(), size, map_bytes);
        inks.claimed[0] = Some(source.backdrop().into());
        let mut scenery = Self {
            image: image.clone(),
            pixels: source.size,
            repeats,
            bank,
            values: inks.values_or_best(image, &source.used_indices(), bank, |count, kept| {
                source.best_colours(count, kept)
            })?,
            size,
            cells: Vec::new(),
            blank: memory.load(ram, image.name(), &vec![0; 16 * usize::from(bank.planes)])?,
            tiles: FxHashMap::default(),
        };
        let all = points(Rect { min: IVec2::ZERO, max: size });
        scenery.cells =
            all.map(|cell| scenery.cut(source, cell, store)).collect::<Result<_, _>>()?;
        Ok(scenery)
    }

    /// Whether this was loaded from `source`.
    pub fn is_of(&self, source: &Source) -> bool {
        (self.image.id(), self.repeats, self.pixels)
            == (source.image.id(), source.repeats, source.size)
    }

    /// Brings one cell of the playfield up to date with the map, and says whether it is animated.
    pub fn refresh(
        &mut self,
        source: &Source,
        cell: IVec2,
        store: &mut Store,
    ) -> Result<bool, DisplayError> {
        let Some((cell, number)) = self.find(cell) else { return Ok(false) };
        self.cells[number] = self.cut(source, cell, store)?;
        Ok(source.is_animated(cell))
    }

    /// Whether it is meant to scroll sideways.
    pub fn is_wider_than(&self, width: i32) -> bool {
        self.repeats.x || 16 * self.size.x > width
    }

    /// A bit for each plane that it has any pixel in.
    pub fn planes_used(&self) -> u8 {
        (0..64)
            .filter(|value| self.values.used >> value & 1 == 1)
            .fold(0, |planes, value| planes | value)
    }

    /// The address of the tile that a cell of the playfield shows.
    pub fn tile(&self, cell: IVec2) -> u32 {
        self.find(cell).map_or(self.blank, |(_, number)| self.cells[number])
    }

    /// The value of one pixel of the playfield.
    pub fn value(&self, ram: &ChipRam, at: IVec2) -> u8 {
        let row = self.tile(at >> 4) + 2 * (at.y & 15) as u32 * u32::from(self.bank.planes);
        let bit = |plane: u8| (ram.word(row + 2 * u32::from(plane)) << (at.x & 15) >> 15) as u8;
        (0..self.bank.planes).map(|plane| bit(plane) << plane).sum()
    }

    /// The cell of the source that a cell of the playfield shows, and its number.
    fn find(&self, cell: IVec2) -> Option<(IVec2, usize)> {
        let cell = IVec2::select(self.repeats, cell.rem_euclid(self.size), cell);
        let inside = Rect { min: IVec2::ZERO, max: self.size }.contains(cell);
        inside.then(|| (cell, (cell.y * self.size.x + cell.x) as usize))
    }

    /// The address of a tile that looks like `cell` of the source. It is loaded if it is new.
    fn cut(
        &mut self,
        source: &Source,
        cell: IVec2,
        store: &mut Store,
    ) -> Result<u32, DisplayError> {
        let (key, (inks, memory, ram)) = (source.key(cell), store);
        if let Some(&address) = self.tiles.get(&key) {
            return Ok(address);
        }
        let area = rect(0, 0, 16, 16);
        let indices: Vec<_> = points(area).map(|at| source.pixel(16 * cell + at)).collect();
        // A tile that was on no cell of the map at first has yet to claim its colours.
        let mut new: Vec<_> = indices.iter().flatten().copied().collect();
        new.retain(|&index| !self.values.has(index));
        if !new.is_empty() {
            new.sort_unstable();
            new.dedup();
            self.values.add(&inks.values(&self.image, &new, self.bank)?);
        }
        let value =
            |at: IVec2| indices[(16 * at.y + at.x) as usize].map_or(0, |it| self.values.of(it));
        let address =
            memory.load(ram, self.image.name(), &interleaved(area, self.bank.planes, value))?;
        self.tiles.insert(key, address);
        Ok(address)
    }
}
