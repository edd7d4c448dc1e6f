//! Cuts layers along the grid. Each cell has a stack of pieces, and most cells share theirs.

use super::flatten::{Flattener, Piece};
use super::sketch::{Share, Sketch};
use super::source::Source;
use crate::art::image::points;
use crate::math::{IVec2, Rect};
use crate::tiles::Tile;
use rustc_hash::FxHashMap;

/// A stamp laid on the stack numbered `under`. Stack 0 is empty, and stack n is `tops[n - 1]`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Top {
    under: u32,
    share: u32,
    stamp: u32,
    /// Where the stamp is put down, from the cell's corner.
    at: IVec2,
}

pub struct Stacks<'a> {
    sketch: &'a Sketch,
    shares: &'a [Share<'a>],
    size: IVec2,
    tops: Vec<Top>,
    known: FxHashMap<Top, u32>,
    cells: Vec<u32>,
}

impl<'a> Stacks<'a> {
    pub fn new(
        sketch: &'a Sketch,
        size: IVec2,
        shares: &'a [Share],
        source: &mut Source,
    ) -> Result<Self, String> {
        let cells = vec![0; size.element_product() as usize];
        source.allowance.spend(cells.len() + sketch.stamps.len())?;
        let mut stacks = Self { sketch, shares, size, tops: vec![], known: <_>::default(), cells };
        let whole = Rect { min: IVec2::ZERO, max: size * sketch.tile_size };
        let areas: Vec<_> = sketch.stamps.iter().map(|it| (it.shown_area(), it.reach())).collect();
        for (share, Share { layer, picture, .. }) in (0..).zip(shares) {
            let mut is_cut = false;
            for &(stamp, at) in &layer.placed {
                let (shown, reach) = areas[stamp as usize];
                let shown = shown.moved(at);
                let spills = shown.min.cmplt(whole.min) | shown.max.cmpgt(whole.max);
                is_cut |= *picture && (spills & !layer.repeats).any();
                // Copies run from the last that starts before the grid to the first that is past it.
                let step = reach.size().max(IVec2::ONE);
                let first = IVec2::select(layer.repeats, at.rem_euclid(step) - step, at);
                let copies = IVec2::select(layer.repeats, whole.max / step + 2, IVec2::ONE);
                source.allowance.spend((copies.x as usize).saturating_mul(copies.y as usize))?;
                for at in points(copies).map(|copy| first + copy * step) {
                    stacks.put(Top { under: 0, share, stamp, at }, reach.moved(at), source)?;
                }
            }
            if is_cut {
                let name = &layer.name;
                source.note(format!(
                    "layer {name:?} reaches past the map's edge, and is cut there; enlarge the map \
                     to keep it all"
                ));
            }
        }
        Ok(stacks)
    }

    /// Lays `top`, which is placed from the grid's corner, on each cell that `pixels` lie in.
    fn put(&mut self, top: Top, pixels: Rect, source: &mut Source) -> Result<(), String> {
        let tile = self.sketch.tile_size;
        let first = pixels.min.div_euclid(tile).max(IVec2::ZERO);
        let end = ((pixels.max - 1).div_euclid(tile) + 1).min(self.size);
        for cell in points((end - first).max(IVec2::ZERO)).map(|cell| cell + first) {
            let stack = &mut self.cells[(cell.y * self.size.x + cell.x) as usize];
            let top = Top { under: *stack, at: top.at - cell * tile, ..top };
            *stack = *self.known.entry(top).or_insert(self.tops.len() as u32 + 1);
            let is_new = *stack as usize > self.tops.len();
            source.allowance.spend(if is_new { 2 * size_of::<Top>() } else { 1 })?;
            self.tops.extend(is_new.then_some(top));
        }
        Ok(())
    }

    /// Each different tile, and which of them is in each cell.
    pub fn flatten(
        mut self,
        flattener: &mut Flattener,
        source: &mut Source,
    ) -> Result<(Vec<Tile>, Vec<u32>), String> {
        let (mut kinds, mut kind_of_tile) = (Vec::new(), FxHashMap::default());
        let mut kind_of_stack = vec![None; self.tops.len() + 1];
        let mut cells = std::mem::take(&mut self.cells);
        for cell in &mut cells {
            let kind = &mut kind_of_stack[*cell as usize];
            if kind.is_none() {
                let tile = flattener.tile(&self.pieces(*cell), &mut source.allowance)?;
                *kind = Some(*kind_of_tile.entry(tile).or_insert_with_key(|tile| {
                    kinds.push(tile.clone());
                    kinds.len() as u32 - 1
                }));
            }
            *cell = kind.unwrap_or(0);
        }
        Ok((kinds, cells))
    }

    /// From the top of `stack` down.
    fn pieces(&self, stack: u32) -> Vec<Piece<'a>> {
        let top = |stack: u32| stack.checked_sub(1).map(|index| self.tops[index as usize]);
        let piece = |top: Top| Piece {
            share: self.shares[top.share as usize],
            stamp: &self.sketch.stamps[top.stamp as usize],
            at: top.at,
        };
        std::iter::successors(top(stack), |over| top(over.under)).map(piece).collect()
    }
}
