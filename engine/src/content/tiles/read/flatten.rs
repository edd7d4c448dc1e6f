//! Makes one tile of all that lies in a cell.

use super::sheet::Sheet;
use super::sketch::{Share, common_multiple};
use crate::art::bitmap::Pixel;
use crate::art::image::points;
use crate::art::read::Allowance;
use crate::budget::Ticks;
use crate::collision::{Part, Shape};
use crate::math::{IVec2, Rect};
use crate::tiles::Tile;
use crate::tiles::stamp::{Cel, Stamp, bytes_of};
use crate::tiles::tile::step_at;
use std::collections::BTreeSet;

/// The most steps that are spent on keeping the animations in one cell each at its own pace.
const MOST_STEPS: u64 = 64;

const SOFT: &str = "is partly see-through where nothing lies behind it, and the machine either \
    draws a pixel or leaves it, so those of at least half alpha are drawn; paint them opaque or \
    clear, or put a layer behind them";
const RETIMED: &str = "has animations of different lengths in one cell, so the shorter start again \
    with the longest; give them lengths that divide each other";

/// The part of a stamp that lies in one cell.
pub struct Piece<'a> {
    pub share: Share<'a>,
    pub stamp: &'a Stamp,
    /// Where the stamp is put down, from the cell's corner.
    pub at: IVec2,
}

pub struct Flattener {
    pub sheet: Sheet,
    cell: Rect,
    changes: BTreeSet<&'static str>,
}

impl Flattener {
    pub fn new(tile_size: IVec2) -> Self {
        let cell = Rect { min: IVec2::ZERO, max: tile_size };
        Self { sheet: Sheet::new(tile_size), cell, changes: BTreeSet::new() }
    }

    pub fn tile_size(&self) -> IVec2 {
        self.cell.max
    }

    /// What had to be changed since this was last asked.
    pub fn take_changes(&mut self) -> BTreeSet<&'static str> {
        std::mem::take(&mut self.changes)
    }

    /// `pieces` go from the top down.
    pub fn tile(&mut self, pieces: &[Piece], allowance: &mut Allowance) -> Result<Tile, String> {
        let tile = self.meaning(pieces, allowance)?;
        let shown = pieces.iter().filter(|it| it.share.picture && !it.stamp.cels.is_empty());
        let shown: Vec<_> = shown.collect();
        let Some(top) = shown.first() else { return Ok(tile) };
        self.sheet.offer_palette(&top.stamp.cels[0].bitmap.palette);
        let mut steps: Vec<(Vec<Pixel>, Ticks)> = Vec::new();
        for &[start, end] in self.moments(&shown).array_windows() {
            allowance.spend(shown.len() * self.cell.max.element_product() as usize)?;
            let (pixels, time) = (self.paint(&shown, start), (end - start) as u32);
            match steps.last_mut() {
                Some((last, Ticks(ticks))) if *last == pixels => {
                    *ticks = ticks.saturating_add(time)
                }
                _ => steps.push((pixels, Ticks(time))),
            }
        }
        if matches!(&steps[..], [(only, _)] if only.iter().all(|pixel| pixel.alpha() == 0)) {
            return Ok(tile);
        }
        let frames = steps.into_iter().map(|(pixels, time)| Ok((self.sheet.frame(pixels)?, time)));
        Ok(match &frames.collect::<Result<Vec<_>, String>>()?[..] {
            &[(only, _)] => Tile { frame: Some(only), ..tile },
            steps => tile.animated(steps.iter().copied()),
        })
    }

    /// The tile's solid area, class and properties. The highest piece's words win.
    fn meaning(&self, pieces: &[Piece], allowance: &mut Allowance) -> Result<Tile, String> {
        let (mut tile, mut parts) = (Tile::EMPTY, Vec::new());
        for Piece { share: Share { layer, .. }, stamp, at } in pieces {
            allowance.spend(stamp.bytes() + bytes_of(&layer.properties))?;
            let (cell, before) = (self.cell.moved(-*at), parts.len());
            if layer.makes_solid(stamp) {
                parts.extend(stamp.figures.iter().flat_map(|figure| figure.part_in(cell)));
            }
            // A cell that a stamp only grazes does not become what the stamp is.
            let middle = |area: Rect| (area.min + area.max) >> 1;
            let covers = stamp.area.contains(middle(cell)) || cell.contains(middle(stamp.area));
            if covers || parts.len() > before {
                if tile.class.is_empty() {
                    tile.class.clone_from(&stamp.class);
                }
                for (name, text) in stamp.properties.iter().chain(&layer.properties) {
                    tile.properties.entry(name.clone()).or_insert_with(|| text.clone());
                }
            }
        }
        tile.solid = !parts.is_empty();
        if tile.solid && !parts.contains(&Part::Box(self.cell)) {
            tile.shape = Some(Shape::compound(parts));
        }
        Ok(tile)
    }

    /// The ticks at which any of `pieces` changes, from 0 to the end of the loop that they share.
    fn moments(&mut self, pieces: &[&Piece]) -> Vec<u64> {
        let loops = pieces.iter().map(|it| &it.stamp.cels).filter(|cels| cels.len() > 1);
        let time = |cel: &Cel| u64::from(cel.ticks().0);
        let length = |cels: &Vec<Cel>| cels.iter().map(time).sum::<u64>();
        let longest = loops.clone().map(length).max().unwrap_or(1);
        let mut end = loops.clone().map(length).fold(1, common_multiple);
        let steps = |cels: &Vec<Cel>| (end / length(cels)).saturating_mul(cels.len() as u64);
        let is_too_long = end > longest && loops.clone().any(|cels| steps(cels) > MOST_STEPS);
        if is_too_long {
            self.changes.insert(RETIMED);
            end = longest;
        }
        let mut moments = BTreeSet::from([0, end]);
        for cels in loops {
            let ends = cels.iter().cycle().scan(0, |now, cel| {
                *now += time(cel);
                Some(*now)
            });
            let most = cels.len().max(usize::from(u16::MAX));
            moments.extend(ends.take_while(|&now| now < end).take(most));
        }
        moments.into_iter().collect()
    }

    fn paint(&mut self, pieces: &[&Piece], tick: u64) -> Vec<Pixel> {
        let mut pixels = vec![Pixel::default(); self.cell.max.element_product() as usize];
        for Piece { share: Share { layer, .. }, stamp, at } in pieces.iter().rev() {
            let cel = &stamp.cels[step_at(stamp.cels.iter().map(Cel::ticks), tick).unwrap_or(0)];
            for (point, pixel) in points(self.cell.max).zip(&mut pixels) {
                let over = cel.pixel(point - at);
                let over = if layer.tint == [255; 4] { over } else { over.tinted(layer.tint) };
                pixel.paint(over, layer.blend);
            }
        }
        for pixel in pixels.iter_mut().filter(|pixel| pixel.is_soft()) {
            self.changes.insert(SOFT);
            match pixel.alpha() {
                Pixel::HALF.. => pixel.rgba[3] = 255,
                _ => *pixel = Pixel::default(),
            }
        }
        pixels
    }
}
