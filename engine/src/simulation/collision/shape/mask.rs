//! One-bit pictures.

use super::turn::Turn;
use crate::math::{IVec2, Rect, ivec2, rect};
use fearless_simd::{Level, dispatch};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// Rows that are compared at once. Each stripe ends in this many blank rows, so none is left over.
const CHUNK: usize = 8;

/// A set of pixels, placed around a body's origin. Cheap to clone.
///
/// ```
/// use beamtime::collision::Mask;
/// use beamtime::math::{ivec2, rect};
///
/// let ring = Mask::from_fn(rect(-1, -1, 3, 3), |at| at != ivec2(0, 0))?;
/// assert!(!ring.contains(ivec2(0, 0)));
/// assert!(ring.filled().contains(ivec2(0, 0)));
/// # Ok::<(), beamtime::collision::MaskTooLarge>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mask(Arc<Bits>);

/// The error for a mask over [`Mask::MAX_SIDE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a mask of {}x{} pixels is over the limit of {limit} a side; split it into several",
    .0.x, .0.y, limit = Mask::MAX_SIDE
)]
pub struct MaskTooLarge(IVec2);

/// Upright stripes of 64 pixels, a word a row, with the leftmost pixel in the top bit.
#[derive(Debug, PartialEq, Eq)]
struct Bits {
    area: Rect,
    /// The words in a stripe.
    stride: usize,
    words: Box<[u64]>,
    /// From the area's corner.
    slants: Slants,
}

/// The least and the greatest `x + y`, and `x - y`, of some pixels: a box turned by an eighth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Slants {
    min: IVec2,
    max: IVec2,
}

impl Slants {
    /// Around no pixel.
    const NONE: Self = Self { min: IVec2::MAX, max: IVec2::MIN };

    /// Takes in the pixels of `word`, which starts at `at`.
    fn add(&mut self, at: IVec2, word: u64) {
        if word != 0 {
            let first = ivec2(at.x + at.y, at.x - at.y);
            self.min = self.min.min(first + word.leading_zeros() as i32);
            self.max = self.max.max(first + 63 - word.trailing_zeros() as i32);
        }
    }

    /// Whether they are apart from `other` when moved by (`x`, `y`).
    #[inline(always)]
    fn miss(self, other: Self, x: i64, y: i64) -> bool {
        let gap = |axis: usize, shift: i64| {
            let room = |high: IVec2, low: IVec2| i64::from(high[axis]) - i64::from(low[axis]);
            (room(other.max, self.min) - shift) | (room(self.max, other.min) + shift)
        };
        gap(0, x + y) | gap(1, x - y) < 0
    }
}

impl Hash for Bits {
    /// Word by word, so that the host's byte order does not show.
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.area, self.stride, self.words.len()).hash(hasher);
        self.words.iter().for_each(|word| word.hash(hasher));
    }
}

impl Mask {
    /// The greatest width or height.
    pub const MAX_SIDE: i32 = 16_384;

    /// The pixels of `area` for which `is_set` is true.
    pub fn from_fn(area: Rect, is_set: impl FnMut(IVec2) -> bool) -> Result<Self, MaskTooLarge> {
        Ok(Self::trimmed(Self::checked(area)?, is_set))
    }

    /// All the pixels of `boxes`, which are inside `area`.
    pub(super) fn from_boxes(
        area: Rect,
        boxes: impl Iterator<Item = Rect>,
    ) -> Result<Self, MaskTooLarge> {
        let mut bits = Bits::new(Self::checked(area)?, |_| 0);
        for Rect { min, max } in boxes {
            (min.y..max.y).for_each(|y| (min.x..max.x).for_each(|x| bits.set(ivec2(x, y))));
        }
        Ok(Self::from_words(area, |at| bits.word(at)))
    }

    fn checked(area: Rect) -> Result<Rect, MaskTooLarge> {
        let is_too_large = area.size().max_element() > Self::MAX_SIDE;
        if is_too_large { Err(MaskTooLarge(area.size())) } else { Ok(area) }
    }

    pub(crate) fn trimmed(area: Rect, mut is_set: impl FnMut(IVec2) -> bool) -> Self {
        Self::from_words(area, |at| {
            let columns = (at.x..area.max.x).take(64).zip((0..64).rev());
            columns.fold(0, |word, (x, bit)| word | u64::from(is_set(ivec2(x, at.y))) << bit)
        })
    }

    /// `word_at` gives the 64 pixels from a place in `area`, with none set beyond it.
    fn from_words(area: Rect, mut word_at: impl FnMut(IVec2) -> u64) -> Self {
        let mut bounds = Rect::EMPTY;
        let loose = Bits::new(area, |at| {
            let word = word_at(at);
            if word != 0 {
                let (left, right) =
                    (word.leading_zeros() as i32, 64 - word.trailing_zeros() as i32);
                bounds = bounds.union(rect(at.x + left, at.y, right - left, 1));
            }
            word
        });
        Self(Arc::new(Bits::new(bounds, |at| loose.word(at))))
    }

    /// The smallest box around its pixels.
    #[inline]
    pub fn bounds(&self) -> Rect {
        self.0.area
    }

    /// Whether the pixel at `point` is set.
    pub fn contains(&self, point: IVec2) -> bool {
        self.word(point) >> 63 == 1
    }

    /// The 64 pixels from `start` rightwards, with the first in the top bit. `start` may be anywhere.
    pub fn word(&self, start: IVec2) -> u64 {
        self.0.word(start)
    }

    /// The same pixels, moved by `step`.
    pub fn moved(&self, step: IVec2) -> Self {
        Self(Arc::new(Bits::new(self.bounds().moved(step), |at| {
            self.word(at.saturating_sub(step))
        })))
    }

    /// The filled outline: its pixels, and all that they shut off from the outside. A diagonal line is a wall.
    pub fn filled(&self) -> Self {
        let area = self.bounds();
        let around = area.grown(IVec2::ONE);
        let index = |at: IVec2| ((at - around.min).dot(ivec2(1, around.size().x))) as usize;
        let mut outside = vec![false; around.size().element_product() as usize];
        let mut frontier = std::collections::VecDeque::from([around.min]);
        while let Some(at) = frontier.pop_front() {
            for next in [IVec2::X, IVec2::Y, -IVec2::X, -IVec2::Y].map(|way| at.saturating_add(way))
            {
                if around.contains(next) && !outside[index(next)] && !self.contains(next) {
                    outside[index(next)] = true;
                    frontier.push_back(next);
                }
            }
        }
        Self::trimmed(area, |at| !outside[index(at)])
    }

    /// Each row's runs of set pixels inside `area`. A long run may come in several pieces.
    pub fn runs(&self, area: Rect) -> impl Iterator<Item = Rect> {
        let area = area.intersection(self.bounds());
        word_starts(area).flat_map(move |at| {
            let mut word = self.word(at) & !(u64::MAX.unbounded_shr((area.max.x - at.x) as u32));
            std::iter::from_fn(move || {
                let gap = (word != 0).then(|| word.leading_zeros())?;
                let length = (word << gap).leading_ones();
                word &= u64::MAX.unbounded_shr(gap + length);
                Some(rect(at.x + gap as i32, at.y, length as i32, 1))
            })
        })
    }

    /// Whether it shares a pixel with `other`, when its origin stands at `offset` from the other's.
    #[inline]
    pub fn overlaps(&self, other: &Self, offset: IVec2) -> bool {
        let (a, b) = (&*self.0, &*other.0);
        let gap = |a: i32, offset: i32, b: i32| i64::from(a) + i64::from(offset) - i64::from(b);
        let (x, y) =
            (gap(a.area.min.x, offset.x, b.area.min.x), gap(a.area.min.y, offset.y, b.area.min.y));
        // Most near misses are of one corner with another, which few pictures fill.
        if a.slants.miss(b.slants, x, y) {
            return false;
        }
        let (left, right, y) = std::hint::select_unpredictable(x >= 0, (b, a, y), (a, b, -y));
        let (x, skipped) = (x.unsigned_abs() as usize, [y.max(0) as usize, (-y).max(0) as usize]);
        // With one stripe, choosing the best instructions would cost more than it saves.
        if left.words.len() == left.stride {
            let rows = |bits: &'_ Bits, skipped: usize| skipped.min(bits.stride)..bits.stride;
            let (left, right) =
                (&left.words[rows(left, skipped[0])], &right.words[rows(right, skipped[1])]);
            return x < 64 && any_shared([left, left, right], |left, _| left << x);
        }
        left.overlaps_wide(right, x, skipped)
    }

    /// Takes each pixel both forwards and backwards, so that turning neither loses a dot nor opens a hole.
    pub(super) fn turned(&self, turn: Turn) -> Self {
        let mut landed = Bits::new(turn.area(self.bounds()).grown(IVec2::ONE), |_| 0);
        // Where a pixel with eight neighbours lands, the way back finds it or one of those.
        for start in word_starts(self.bounds()) {
            let around = (-1..=1).flat_map(|y| (-1..=1).map(move |x| ivec2(x, y)));
            let inner =
                around.fold(u64::MAX, |all, way| all & self.word(start.saturating_add(way)));
            let mut edge = self.word(start) & !inner;
            while edge != 0 {
                landed.set(turn.pixel(start + ivec2(63 - edge.trailing_zeros() as i32, 0)));
                edge &= edge - 1;
            }
        }
        let (back, bits) = (turn.inverse(), &*self.0);
        Self::from_words(landed.area, |at| {
            let count = (landed.area.max.x - at.x).min(64);
            let sources = back.row(at, bits.area.min).take(count as usize);
            let word = sources.fold(0, |word, source| word << 1 | bits.bit(source));
            word << (64 - count) | landed.word(at)
        })
    }
}

/// The first pixel of each word that covers `area`, stripe by stripe.
fn word_starts(area: Rect) -> impl Iterator<Item = IVec2> {
    (area.min.x..area.max.x)
        .step_by(64)
        .flat_map(move |x| (area.min.y..area.max.y).map(move |y| ivec2(x, y)))
}

impl Bits {
    fn new(area: Rect, mut word_at: impl FnMut(IVec2) -> u64) -> Self {
        let area = if area.is_empty() { Rect::EMPTY } else { area };
        let stride = area.size().y as usize + CHUNK - 1;
        let stripes = (area.size().x as usize).div_ceil(64).max(1);
        let words = vec![0; stripes * stride].into();
        let mut bits = Self { area, stride, words, slants: Slants::NONE };
        for at in word_starts(area) {
            let word = word_at(at);
            bits.words[bits.index(at)] = word;
            bits.slants.add(at - area.min, word);
        }
        bits
    }

    /// The word that holds `at`, which is inside the area.
    fn index(&self, at: IVec2) -> usize {
        let at = at - self.area.min;
        at.x as usize / 64 * self.stride + at.y as usize
    }

    fn set(&mut self, at: IVec2) {
        self.words[self.index(at)] |= 1 << (63 - (at.x - self.area.min.x) % 64);
        self.slants.add(at - self.area.min, 1 << 63);
    }

    /// 1 if the pixel that is so far from the area's corner is set.
    #[inline(always)]
    fn bit(&self, [x, y]: [i64; 2]) -> u64 {
        if x as u64 >= Mask::MAX_SIDE as u64 * 2 || y as u64 >= self.stride as u64 {
            return 0;
        }
        let word = self.words.get((x >> 6) as usize * self.stride + y as usize);
        word.map_or(0, |word| word >> (!x & 63) & 1)
    }

    fn word(&self, start: IVec2) -> u64 {
        if !(self.area.min.y..self.area.max.y).contains(&start.y) {
            return 0;
        }
        let (x, row) =
            (i64::from(start.x) - i64::from(self.area.min.x), (start.y - self.area.min.y) as usize);
        let stripe = |stripe: i64| {
            let word = usize::try_from(stripe)
                .ok()
                .and_then(|stripe| self.words.get(stripe * self.stride + row));
            u128::from(word.copied().unwrap_or(0))
        };
        ((stripe(x >> 6) << 64 | stripe((x >> 6) + 1)) << (x & 63) >> 64) as u64
    }

    /// Against `right`, which starts `x` pixels further right. `skipped` is each one's rows above the other.
    #[inline(never)]
    fn overlaps_wide(&self, right: &Self, x: usize, skipped: [usize; 2]) -> bool {
        dispatch!(Level::new(), _ => self.any_stripe_shared(right, x, skipped))
    }

    #[inline(always)]
    fn any_stripe_shared(&self, right: &Self, x: usize, skipped: [usize; 2]) -> bool {
        let (first, shift) = (x / 64, x % 64);
        for stripe in 0..(right.area.size().x as usize).div_ceil(64) {
            let (under, right) =
                (self.rows(first + stripe, skipped[0]), right.rows(stripe, skipped[1]));
            let next = self.rows(first + stripe + 1, skipped[0]);
            let found = if next.is_empty() || shift == 0 {
                any_shared([under, under, right], |left, _| left << shift)
            } else {
                any_shared([under, next, right], |left, next| left << shift | next >> (64 - shift))
            };
            if found {
                return true;
            }
        }
        false
    }

    #[inline(always)]
    fn rows(&self, stripe: usize, skipped: usize) -> &[u64] {
        self.words
            .get(stripe * self.stride + skipped..(stripe + 1) * self.stride)
            .unwrap_or_default()
    }
}

/// Whether a row of the last stripe shares a bit with the row that `aligned` makes of the first two.
/// The compiler makes vector code of each chunk, which iterator adapters can prevent.
#[inline(always)]
fn any_shared([left, next, right]: [&[u64]; 3], aligned: impl Fn(u64, u64) -> u64) -> bool {
    let (left, next, right) =
        (left.as_chunks::<CHUNK>().0, next.as_chunks::<CHUNK>().0, right.as_chunks::<CHUNK>().0);
    let count = left.len().min(next.len()).min(right.len());
    // Two chunks to a branch, as a wrong guess at the loop's end costs more than a chunk.
    let mut first = 0;
    while first < count {
        let mut shared = 0;
        for at in [first, (first + 1).min(count - 1)] {
            for row in 0..CHUNK {
                shared |= aligned(left[at][row], next[at][row]) & right[at][row];
            }
        }
        if shared != 0 {
            return true;
        }
        first += 2;
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{Angle, FineAngle, Rng};
    use glam::BVec2;

    #[test]
    fn turning_gives_each_pixel_forwards_and_backwards() {
        let rng = &mut Rng::new(1);
        for round in 0..300 {
            let corner = ivec2(rng.range(-300..=300), rng.range(-300..=300));
            let area = rect(corner.x, corner.y, rng.range(1..=90), rng.range(1..=30));
            let mask = Mask::trimmed(area, |at| at == corner || !rng.one_in([2, 50][round % 2]));
            let fine = if round % 3 == 0 { rng.range(0..=65_535) } else { 0 };
            let angle = FineAngle::from(Angle(rng.range(0..=31) as u8 * 8)).turned(fine);
            let turn = Turn::new(BVec2::new(rng.one_in(2), rng.one_in(2)), angle);

            let pixels = |area: Rect| {
                (area.min.y..area.max.y)
                    .flat_map(move |y| (area.min.x..area.max.x).map(move |x| ivec2(x, y)))
            };
            let landed: rustc_hash::FxHashSet<_> =
                pixels(area).filter(|&at| mask.contains(at)).map(|at| turn.pixel(at)).collect();
            let expected = Mask::trimmed(turn.area(mask.bounds()).grown(IVec2::ONE), |at| {
                landed.contains(&at) || mask.contains(turn.inverse().pixel(at))
            });
            assert_eq!(mask.turned(turn), expected, "round {round}");
        }
    }
}
