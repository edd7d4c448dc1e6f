//! Shapes as the routines hold them: seven words, and whatever data those point at.

use super::routines::{Names, halves};
use crate::board::Board;
use beamtime::collision::{Polyline, overlap};
use beamtime::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

const MASKS: &str = "collision masks";
const SHAPES: &str = "collision shapes";
/// The furthest that a shape may reach from its origin, for sums of edges to fit in a word.
const REACH: i32 = 16_000;
/// The most pixels of a circle or an outline that are kept as a mask, for it to meet masks with.
const LARGEST_RASTER: i32 = 1 << 14;
/// With more shapes than this, those that have no mask and are not in use are let go.
const MANY_SHAPES: usize = 64;
/// The most parts in one list. More are gathered into a tree, so a test passes over the distant ones.
const LONGEST_LIST: usize = 8;

/// The left, right, top and bottom of a part, its kind, and the address of its data.
pub(super) type Words = [u16; 7];

pub(super) fn words(Rect { min, max }: Rect, kind: u32, data: u32) -> Words {
    let [high, low] = halves(data);
    [min.x as u16, max.x as u16, min.y as u16, max.y as u16, kind as u16, high, low]
}

fn bounds_of(part: &Words) -> Rect {
    let [left, right, top, bottom, ..] = part.map(|word| i32::from(word as i16));
    Rect { min: ivec2(left, top), max: ivec2(right, bottom) }
}

/// The bytes in a row of a mask of `size`, with its blank word.
pub(super) fn row_bytes(size: IVec2) -> i32 {
    (size.x + 31) / 16 * 2
}

pub(super) fn has_mask(shape: &Shape) -> bool {
    shape.parts().iter().any(|part| matches!(part, Part::Mask(_)))
}

/// The shapes that are in chip RAM.
#[derive(Default)]
pub(super) struct Parts {
    loaded: FxHashMap<Shape, Loaded>,
    /// Whether circles and outlines are kept as masks too. They are once the game has a mask.
    pub has_rasters: bool,
    /// The bytes of the largest mask.
    pub largest_mask: usize,
    /// The rows of circles and outlines that have been made into masks in play, and not yet charged.
    pub rows_drawn: usize,
    pub now: Tick,
}

struct Loaded {
    words: Words,
    blocks: Vec<u32>,
    /// Each mask, by the address of its data.
    masks: Vec<(u32, Mask)>,
    has_rasters: bool,
    used: Tick,
}

impl Parts {
    /// The words for `shape`, unless it is too large for the routines or for the board's memory.
    pub fn of(&mut self, shape: &Shape, names: &Names, board: &mut Board) -> Option<Words> {
        let bounds = shape.bounds();
        if bounds.is_empty() {
            return Some(words(Rect::EMPTY, names.UNTESTED, 0));
        }
        (Rect::EMPTY.grown(IVec2::splat(REACH)).intersection(bounds) == bounds).then_some(())?;
        if shape.as_box().is_some() {
            return Some(words(bounds, 0, 0));
        }
        self.has_rasters |= has_mask(shape);
        let has_rasters = self.has_rasters;
        if let Some(known) = self.loaded.get_mut(shape).filter(|it| it.has_rasters == has_rasters) {
            known.used = self.now;
            return Some(known.words);
        }
        let (blocks, masks) = Default::default();
        let mut loader = Loader { names, board, has_rasters, blocks, masks };
        let words = loader.shape(shape);
        let Loader { mut blocks, masks, .. } = loader;
        let Some(words) = words else {
            blocks.into_iter().for_each(|block| board.release(block));
            return None;
        };
        let sizes = masks.iter().map(|(_, mask)| mask.bounds().size());
        if !has_mask(shape) {
            self.rows_drawn += sizes.clone().map(|size| size.y as usize).sum::<usize>();
        }
        let bytes = sizes.map(|size| (row_bytes(size) * size.y) as usize);
        self.largest_mask = bytes.fold(self.largest_mask, usize::max);
        // A record may still point at the shape as it was loaded without rasters.
        blocks.extend(self.loaded.remove(shape).into_iter().flat_map(|old| old.blocks));
        let loaded = Loaded { words, blocks, masks, has_rasters, used: self.now };
        self.loaded.insert(shape.clone(), loaded);
        Some(words)
    }

    /// Notes that a body has had `shape` until this tick.
    pub fn note_use(&mut self, shape: &Shape) {
        if shape.as_box().is_none() {
            self.loaded.get_mut(shape).into_iter().for_each(|known| known.used = self.now);
        }
    }

    /// Lets go of the shapes that have not been used lately. The machine cannot make a mask in play,
    /// so those stay until the scene is new.
    pub fn tidy<'a>(
        &mut self,
        in_use: impl Iterator<Item = &'a Shape>,
        is_new_scene: bool,
        board: &mut Board,
    ) {
        let is_due = self.loaded.len() > MANY_SHAPES && self.now.0.is_multiple_of(16);
        if is_new_scene || is_due {
            let in_use: FxHashSet<_> = in_use.collect();
            let stale = self.loaded.extract_if(|shape, known| {
                let may_go = is_new_scene || !has_mask(shape);
                may_go && known.used.0 + 1 < self.now.0 && !in_use.contains(shape)
            });
            stale.flat_map(|(_, known)| known.blocks).for_each(|block| board.release(block));
        }
    }

    /// The mask whose data is at `address`.
    pub fn mask_at(&self, address: u32) -> Option<&Mask> {
        let mut masks = self.loaded.values().flat_map(|known| &known.masks);
        masks.find(|(at, _)| *at == address).map(|(_, mask)| mask)
    }
}

struct Loader<'a> {
    names: &'a Names,
    board: &'a mut Board,
    has_rasters: bool,
    blocks: Vec<u32>,
    masks: Vec<(u32, Mask)>,
}

impl Loader<'_> {
    fn data(&mut self, owner: &'static str, words: &[u16]) -> Option<u32> {
        let address = self.board.allocate(owner, 2 * words.len())?;
        self.board.load(address, words);
        self.blocks.push(address);
        Some(address)
    }

    fn shape(&mut self, shape: &Shape) -> Option<Words> {
        let solid = shape.parts().iter().filter(|part| !part.bounds().is_empty());
        let parts: Vec<_> = solid.map(|part| self.part(part)).collect::<Option<_>>()?;
        if let [only] = parts[..] {
            return Some(only);
        }
        self.compound(&parts)
    }

    /// One part that stands for all of `parts`.
    fn compound(&mut self, parts: &[Words]) -> Option<Words> {
        let list = self.list(parts)?;
        let bounds = parts.iter().map(bounds_of).fold(Rect::EMPTY, Rect::union);
        Some(words(bounds, self.names.PARTS, self.data(SHAPES, &list)?))
    }

    /// A count for `dbra`, and then the parts. The first stays first, as `encloses` takes a pixel from it.
    fn list(&mut self, parts: &[Words]) -> Option<Vec<u16>> {
        let (&first, rest) = parts.split_first()?;
        if parts.len() <= LONGEST_LIST {
            return Some([&[rest.len() as u16], parts.as_flattened()].concat());
        }
        let groups = rest.chunks(LONGEST_LIST).map(|group| self.compound(group));
        let fewer: Vec<_> = std::iter::once(Some(first)).chain(groups).collect::<Option<_>>()?;
        self.list(&fewer)
    }

    fn part(&mut self, part: &Part) -> Option<Words> {
        let (kind, rest) = match part {
            Part::Box(area) => return Some(words(*area, 0, 0)),
            Part::Circle { .. } => (self.names.CIRCLE, Vec::new()),
            Part::Mask(_) => (self.names.MASK, Vec::new()),
            Part::Polyline(line) => (self.names.OUTLINE, self.outline(line)?),
        };
        let (bounds, mask) = (part.bounds(), self.raster(part));
        let header = match &mask {
            Some(mask) => self.pixels(mask, bounds)?,
            None => [0; 5],
        };
        let data = self.data(SHAPES, &[&header[..], &rest].concat())?;
        self.masks.extend(mask.map(|mask| (data, mask)));
        Some(words(bounds, kind, data))
    }

    fn raster(&self, part: &Part) -> Option<Mask> {
        if let Part::Mask(mask) = part {
            return Some(mask.clone());
        }
        let (bounds, shape) = (part.bounds(), Shape::from(part.clone()));
        (self.has_rasters && bounds.size().element_product() <= LARGEST_RASTER).then_some(())?;
        Mask::from_fn(bounds, |at| overlap(&Shape::point(), &shape, at).is_some()).ok()
    }

    /// Stores the rows of `mask`, and gives their width, height, stride and address.
    fn pixels(&mut self, mask: &Mask, bounds: Rect) -> Option<[u16; 5]> {
        let (size, stride) = (bounds.size(), row_bytes(bounds.size()));
        let starts = (0..size.y).flat_map(|y| (0..stride / 2).map(move |x| ivec2(16 * x, y)));
        let rows: Vec<_> = starts.map(|at| (mask.word(bounds.min + at) >> 48) as u16).collect();
        let [high, low] = halves(self.data(MASKS, &rows)?);
        Some([size.x as u16, size.y as u16, stride as u16, high, low])
    }

    /// The address of the corners of a filled outline, and then a part for each of its lines.
    fn outline(&mut self, line: &Polyline) -> Option<Vec<u16>> {
        let points = line.points();
        let corners = if line.is_filled() {
            let count = u16::try_from(points.len() - 2).ok()?;
            let coordinates = points.iter().flat_map(|at| [at.x as u16, at.y as u16]);
            self.data(SHAPES, &std::iter::once(count).chain(coordinates).collect::<Vec<_>>())?
        } else {
            0
        };
        let part = |[from, to]: [IVec2; 2]| {
            let bounds = Rect { min: from.min(to), max: from.max(to) + 1 };
            let slide = (to - from) * (to.x - from.x).signum();
            match slide.x == 0 || slide.y == 0 {
                true => words(bounds, 0, 0),
                false => words(bounds, self.names.LINE, (slide.x << 16 | slide.y & 0xffff) as u32),
            }
        };
        let lines: Vec<_> = line.lines().map(part).collect();
        Some([&halves(corners)[..], &self.list(&lines)?].concat())
    }
}
