//! Where a flip and a rotation take each pixel.

use crate::math::{FineAngle, Fixed, FixedVec2, IVec2, Rect, Rotor, ivec2};
use glam::BVec2;

pub(super) fn corner_pixels(area: Rect) -> [IVec2; 4] {
    let (first, last) = (area.min, area.max - 1);
    [first, ivec2(last.x, first.y), last, ivec2(first.x, last.y)]
}

/// A flip, and then a rotation about the origin.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    flip: BVec2,
    pub angle: FineAngle,
    rotor: Rotor,
}

impl Turn {
    pub fn new(flip: BVec2, angle: FineAngle) -> Self {
        Self { flip, angle, rotor: angle.rotor() }
    }

    pub fn inverse(self) -> Self {
        let is_mirror = self.flip.x != self.flip.y;
        Self::new(self.flip, if is_mirror { self.angle } else { -self.angle })
    }

    /// The unit square in which the middle of the one at `at` lands.
    pub fn pixel(self, at: IVec2) -> IVec2 {
        if let Some(quarters) = self.angle.quarters() {
            // `!n` is the square that mirrors `n`. This way has no limit on the coordinates.
            let flipped = IVec2::select(self.flip, !at, at);
            return (0..quarters).fold(flipped, |at, _| ivec2(!at.y, at.x));
        }
        let half = Fixed::ratio(1, 2);
        self.apply(FixedVec2::from(at) + FixedVec2::new(half, half)).floor()
    }

    /// The [`pixel`](Self::pixel) of `start` and of each square to its right, less `origin`.
    #[inline]
    pub fn row(self, start: IVec2, origin: IVec2) -> impl Iterator<Item = [i64; 2]> {
        let signs = IVec2::select(self.flip, IVec2::NEG_ONE, IVec2::ONE);
        let middle = |axis: usize| (256 * i64::from(start[axis]) + 128) * i64::from(signs[axis]);
        let (first, step) = (
            self.rotor.exactly(middle(0), middle(1)),
            self.rotor.exactly(256 * i64::from(signs.x), 0),
        );
        // `pixel` rounds to 256ths before it rounds down.
        let mut at = [0, 1].map(|axis| {
            first[axis] + (1 << (Rotor::BITS - 9)) - (i64::from(origin[axis]) << Rotor::BITS)
        });
        std::iter::repeat_with(move || {
            let pixel = [at[0] >> Rotor::BITS, at[1] >> Rotor::BITS];
            at = [at[0] + step[0], at[1] + step[1]];
            pixel
        })
    }

    /// The box in which the pixels of `area` land. `area` is not empty.
    pub fn area(self, area: Rect) -> Rect {
        let [a, b, c, d] = corner_pixels(area).map(|at| self.pixel(at));
        Rect { min: a.min(b).min(c).min(d), max: a.max(b).max(c).max(d).saturating_add(IVec2::ONE) }
    }

    pub fn apply(self, FixedVec2 { x, y }: FixedVec2) -> FixedVec2 {
        let flipped = |side: Fixed, flip: bool| if flip { -side } else { side };
        self.rotor.rotate(FixedVec2 { x: flipped(x, self.flip.x), y: flipped(y, self.flip.y) })
    }
}
