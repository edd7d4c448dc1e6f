//! The table that `clearance.a09` reads.

use super::prices::piece_count;
use beamtime::collision::{Shape, overlap};
use beamtime::math::{IVec2, ivec2, rect};

/// A shape that is smaller than this, or has fewer pieces, is quick enough to walk.
const LEAST_SIDE: i32 = 128;
const FEWEST_PIECES: usize = 6;
/// The most squares, each of which is a byte of ROM, and the bits of the smallest one's side.
const MOST_SQUARES: i32 = 2_048;
const LEAST_BITS: i32 = 4;
/// The distances that a square can promise.
const CLEARANCES: [u8; 7] = [8, 12, 16, 20, 28, 40, 64];

/// The bytes of the table for `shape`, if it is worth one.
pub(super) fn table(shape: &Shape) -> Option<Vec<u8>> {
    let (corner, size) = (shape.bounds().min, shape.bounds().size());
    if size.min_element() < LEAST_SIDE || piece_count(shape) < FEWEST_PIECES {
        return None;
    }
    let squares = |bits: i32| ((size - 1) >> bits) + 1;
    let fits = |count: IVec2| count.max_element() <= 255 && count.element_product() <= MOST_SQUARES;
    let bits = (LEAST_BITS..8).find(|&bits| fits(squares(bits)))?;
    let clearance = |square: IVec2| {
        let area = rect(0, 0, 1 << bits, 1 << bits).moved(corner + (square << bits));
        let is_clear = |&units: &u8| {
            overlap(shape, &area.grown(IVec2::splat(units.into())).into(), IVec2::ZERO).is_none()
        };
        CLEARANCES[..CLEARANCES.partition_point(is_clear)].last().copied().unwrap_or(0)
    };
    let count = squares(bits);
    let corner = [corner.y, corner.x].map(|side| (side as i16).to_be_bytes());
    let mut bytes = [corner.as_flattened(), &[bits as u8, count.y as u8, count.x as u8]].concat();
    bytes.extend((0..count.y).flat_map(|y| (0..count.x).map(move |x| ivec2(x, y))).map(clearance));
    Some(bytes)
}
