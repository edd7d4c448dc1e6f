//! Flattens layers: each different stack of tiles in a cell becomes one tile.

use super::Source;
use super::layers::{Layer, block_area, decode};
use super::tilesets::Tilesets;
use crate::art::image::{Picture, check_size, points};
use crate::art::{Asset, Frame, Image};
use crate::math::Rect;
use crate::tiles::Tile;
use rustc_hash::FxHashMap;

/// What one cell of one layer counts for against the limit on unpacking.
const CELL_BYTES: usize = 4;

/// A tile on top of the stack numbered `under`. Stack 0 is empty, and stack n is `tops[n - 1]`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Top {
    under: u32,
    id: u32,
    visible: bool,
    solid: bool,
}

pub struct Stacks {
    tops: Vec<Top>,
    cells: Vec<u32>,
}

impl Stacks {
    pub fn read(layers: &[Layer], extent: Rect, source: &mut Source) -> Result<Self, String> {
        let mut cells = vec![0; extent.size().element_product() as usize];
        let (mut tops, mut known) = (Vec::new(), FxHashMap::default());
        for layer in layers {
            for (block, data) in layer.blocks() {
                let area = block_area(block)?;
                let count = area.size().element_product() as usize;
                source.allowance.spend(count * CELL_BYTES)?;
                if area.intersection(extent) != area {
                    return Err(block.error("is larger than the map; resize the map in Tiled"));
                }
                let places = points(area.size()).map(|at| at + (area.min - extent.min));
                for (at, id) in places.zip(decode(block, data, count)?).filter(|&(_, id)| id != 0) {
                    let cell = &mut cells[(at.y * extent.size().x + at.x) as usize];
                    let top = Top { under: *cell, id, visible: layer.visible, solid: layer.solid };
                    *cell = *known.entry(top).or_insert(tops.len() as u32 + 1);
                    if *cell as usize > tops.len() {
                        source.allowance.spend(4 * size_of::<Top>())?;
                        tops.push(top);
                    }
                }
            }
        }
        Ok(Self { tops, cells })
    }

    /// The pictures, the kinds of tile, and the kind in each cell.
    pub fn flatten(
        self,
        name: &str,
        tilesets: &mut Tilesets,
        source: &mut Source,
    ) -> Result<(Image, Vec<Tile>, Vec<u32>), String> {
        let size = tilesets.tile_size;
        let (mut kinds, mut cells) = (Vec::new(), Vec::new());
        let mut kind_of_stack = vec![None; self.tops.len() + 1];
        let (mut frames, mut frame_of_pixels) = (Vec::new(), FxHashMap::default());
        for &stack in &self.cells {
            if kind_of_stack[stack as usize].is_none() {
                let (mut tile, pixels) = self.flatten_one(stack, tilesets, source)?;
                if pixels.iter().any(Option::is_some) {
                    let frame = frame_of_pixels.entry(pixels).or_insert_with_key(|pixels| {
                        frames.push(Frame::new(size, pixels.iter().copied()));
                        frames.len() - 1
                    });
                    tile.frame = Some(*frame);
                    check_size(size.x as usize, size.y as usize, frames.len())?;
                }
                kind_of_stack[stack as usize] = Some(kinds.len() as u32);
                kinds.push(tile);
            }
            cells.extend(kind_of_stack[stack as usize]);
        }
        if frames.is_empty() {
            frames.push(Frame::new(size, points(size).map(|_| None)));
        }
        let picture = Picture::new(name, tilesets.palette.clone(), frames);
        Ok((Image(Asset::fixed(picture)), kinds, cells))
    }

    fn flatten_one(
        &self,
        mut stack: u32,
        tilesets: &mut Tilesets,
        source: &mut Source,
    ) -> Result<(Tile, Vec<Option<u8>>), String> {
        let mut tile = Tile::EMPTY;
        let mut pixels = vec![None; tilesets.tile_size.element_product() as usize];
        while let Some(top) = stack.checked_sub(1).map(|index| self.tops[index as usize]) {
            let notes = tilesets.notes(top.id)?;
            source.allowance.spend(pixels.len() + notes.class.len())?;
            tile.solid |= top.solid || notes.solid;
            if tile.class.is_empty() {
                tile.class.clone_from(&notes.class);
            }
            if top.visible {
                tilesets.draw_under(top.id, &mut pixels, source)?;
            }
            stack = top.under;
        }
        Ok((tile, pixels))
    }
}
