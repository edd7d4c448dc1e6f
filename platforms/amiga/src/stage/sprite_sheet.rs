//! A picture in the form that sprite DMA fetches.

use super::memory::Memory;
use super::planar::{bounds, flipped, sixteen, word};
use crate::Rgb12;
use crate::board::Board;
use crate::display::DisplayError;
use beamtime::prelude::*;

const MOST_COLOURS: usize = 15;

/// The frames of a sprite, flipped one way.
pub(super) struct SpriteSheet {
    pub image: Image,
    pub flip: Flip,
    /// The indices that it shows.
    pub indices: Vec<u8>,
    /// Whether it needs a pair of channels for each strip.
    pub attached: bool,
    /// The colour of each pixel value that it has.
    pub colours: Vec<(u8, Rgb12)>,
    pub frames: Vec<Vec<Strip>>,
}

/// Up to 16 columns of a frame.
pub(super) struct Strip {
    pub area: Rect,
    /// The address of the rows of the even sprite, and of the odd one that may be attached to it.
    pub halves: Vec<u32>,
}

impl SpriteSheet {
    pub fn load(
        image: &Image,
        flip: Flip,
        memory: &mut Memory,
        board: &mut Board,
    ) -> Result<Self, DisplayError> {
        let mut indices = image.used_indices();
        indices.retain(|&index| index != 0);
        if indices.len() > MOST_COLOURS {
            let (image, colours, frames) = (image.clone(), Vec::new(), vec![Vec::new()]);
            return Ok(Self { image, flip, indices, attached: true, colours, frames });
        }
        let attached = indices.len() > 3;
        let mut values = [0; 256];
        let mut colours = Vec::new();
        for (index, value) in
            indices.iter().map(|&index| usize::from(index)).zip(numbered(&indices, attached))
        {
            values[index] = value;
            colours.push((value, image.palette()[index].into()));
        }
        let frames = image.frames().iter().map(|frame| {
            let value = |at| flipped(frame, flip, at).map_or(0, |index| values[usize::from(index)]);
            let solid = bounds(Rect { min: IVec2::ZERO, max: image.size() }, |at| value(at) != 0);
            let columns = (solid.min.x..solid.max.x).step_by(16);
            let areas =
                columns.map(|x| (x, bounds(rect(x, 0, 16, solid.max.y), |at| value(at) != 0)));
            let strips = areas.filter(|(_, solid)| !solid.is_empty()).map(|(x, solid)| {
                let area = rect(x, solid.min.y, 16, solid.size().y);
                let rows = (area.min.y..area.max.y).map(|y| sixteen(ivec2(x, y), value));
                let half = |plane| {
                    let words =
                        rows.clone().flat_map(|row| [word(row, plane), word(row, plane + 1)]);
                    memory.load(board, image.name(), &words.collect::<Vec<_>>())
                };
                let halves = [0, 2].into_iter().take(1 + usize::from(attached)).map(half);
                Ok(Strip { area, halves: halves.collect::<Result<_, _>>()? })
            });
            strips.collect()
        });
        let frames = frames.collect::<Result<_, _>>()?;
        Ok(Self { image: image.clone(), flip, indices, attached, colours, frames })
    }

    /// Whether a pair of channels has enough colours for it.
    pub fn is_showable(&self) -> bool {
        self.indices.len() <= MOST_COLOURS
    }
}

/// The pixel value for each index: its low bits if those tell them apart, as they do in art that was
/// drawn with the machine's palette, and otherwise its rank.
fn numbered(indices: &[u8], attached: bool) -> Vec<u8> {
    let low: Vec<_> = indices.iter().map(|index| index % if attached { 16 } else { 4 }).collect();
    let distinct =
        low.iter().enumerate().all(|(n, value)| *value != 0 && !low[..n].contains(value));
    if distinct { low } else { (1..=indices.len() as u8).collect() }
}
