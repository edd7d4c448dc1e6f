//! A playfield's picture or tile map, cut into the 16 x 16 tiles that the blitter draws.

use super::backdrop::Source;
use super::inks::{Bank, Inks, Values};
use super::memory::Memory;
use super::planar::{interleaved, points};
use crate::board::Board;
use crate::display::DisplayError;
use beamtime::prelude::*;
use glam::BVec2;
use rustc_hash::FxHashMap;

/// What it takes to load a tile.
pub(super) type Store<'a> = (&'a mut Inks, &'a mut Memory, &'a mut Board);

pub(super) struct Scenery {
    image: Image,
    pixels: IVec2,
    pub repeats: BVec2,
    bank: Bank,
    pub values: Values,
    /// The cells across and down.
    pub size: IVec2,
    /// The number of each cell's tile, when it was last near the screen; and their address.
    cells: Vec<u16>,
    pub map: u32,
    /// The first is blank.
    pub tiles: Vec<Cell>,
    /// The number of the tile for each key that the source has given a cell, and for each address.
    by_key: FxHashMap<u64, u16>,
    by_address: FxHashMap<u32, u16>,
}

/// One tile in chip RAM.
pub(super) struct Cell {
    pub address: u32,
    words: Vec<u16>,
}

impl Scenery {
    pub fn load(source: &Source, bank: Bank, store: &mut Store) -> Result<Self, DisplayError> {
        let (image, repeats, (inks, memory, board)) = (&source.image, source.repeats, &mut *store);
        let mut lengths = source.size.to_array().into_iter().zip([repeats.x, repeats.y]);
        if let Some((length, _)) = lengths.find(|&(length, repeats)| repeats && length % 16 != 0) {
            return Err(DisplayError::Repeat { name: image.name().into(), length });
        }
        let size = (source.size + 15) / 16;
        let map_bytes = 2 * size.x as u64 * size.y as u64;
        // The routine multiplies by its sides as words.
        memory.fit(
            image.name(),
            if size.max_element() > 0xffff { u32::MAX.into() } else { map_bytes },
        )?;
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
            map: memory.take(board, image.name(), map_bytes)?,
            tiles: Vec::new(),
            by_key: FxHashMap::default(),
            by_address: FxHashMap::default(),
        };
        scenery.add_tile(vec![0; 16 * usize::from(bank.planes)], store)?;
        let all = points(Rect { min: IVec2::ZERO, max: size });
        scenery.cells =
            all.map(|cell| scenery.cut(source, cell, store)).collect::<Result<_, _>>()?;
        store.2.load(scenery.map, &scenery.cells);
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
        store.2.decide(self.map + 2 * number as u32, &[self.cells[number]]);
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

    /// The number of the tile that a cell of the playfield shows.
    pub fn tile(&self, cell: IVec2) -> u16 {
        self.find(cell).map_or(0, |(_, number)| self.cells[number])
    }

    /// The value of one pixel of the playfield.
    pub fn value(&self, at: IVec2) -> u8 {
        let words = &self.tiles[usize::from(self.tile(at >> 4))].words;
        let row = &words[(at.y & 15) as usize * usize::from(self.bank.planes)..];
        let bit = |plane: u8| (row[usize::from(plane)] << (at.x & 15) >> 15) as u8;
        (0..self.bank.planes).map(|plane| bit(plane) << plane).sum()
    }

    /// The cell of the source that a cell of the playfield shows, and its number.
    fn find(&self, cell: IVec2) -> Option<(IVec2, usize)> {
        let cell = IVec2::select(self.repeats, cell.rem_euclid(self.size), cell);
        let inside = Rect { min: IVec2::ZERO, max: self.size }.contains(cell);
        inside.then(|| (cell, (cell.y * self.size.x + cell.x) as usize))
    }

    /// The number of a tile that looks like `cell` of the source. It is loaded if it is new.
    fn cut(
        &mut self,
        source: &Source,
        cell: IVec2,
        store: &mut Store,
    ) -> Result<u16, DisplayError> {
        let (key, inks) = (source.key(cell), &mut store.0);
        if let Some(&number) = self.by_key.get(&key) {
            return Ok(number);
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
        let number = self.add_tile(interleaved(area, self.bank.planes, value), store)?;
        self.by_key.insert(key, number);
        Ok(number)
    }

    fn add_tile(
        &mut self,
        words: Vec<u16>,
        (_, memory, board): &mut Store,
    ) -> Result<u16, DisplayError> {
        let (name, bytes) = (self.image.name(), 2 * (words.len() * self.tiles.len()) as u64);
        let address = memory.load(board, name, &words)?;
        let too_many = |_| DisplayError::ChipRam { name: name.into(), bytes };
        let next = u16::try_from(self.tiles.len()).map_err(too_many)?;
        Ok(*self.by_address.entry(address).or_insert_with(|| {
            self.tiles.push(Cell { address, words });
            next
        }))
    }
}
