//! How each kind of part flips, turns, zooms and is hollowed out.

use super::{Mask, MaskTooLarge, Part, Polyline};
use crate::math::{FineAngle, Fixed, FixedVec2, IVec2, Rect, Rotor, ivec2};
use glam::BVec2;

impl Part {
    pub(super) fn turned(&self, turn: Turn) -> Self {
        match self {
            _ if self.bounds().is_empty() => self.clone(),
            Self::Box(area) if turn.angle.quarters().is_some() => turn.area(*area).into(),
            Self::Box(area) => {
                Polyline::closed(corner_pixels(*area).map(|at| turn.pixel(at))).into()
            }
            Self::Circle { centre, radius } => {
                Self::circle(turn.apply((*centre).into()).round(), *radius)
            }
            Self::Polyline(line) => line.map(|at| turn.pixel(at)).into(),
            Self::Mask(mask) => mask.turned(turn).into(),
        }
    }

    /// `zoom` is above 0. However small it is, what covered something still covers a unit.
    pub(super) fn zoomed(&self, zoom: Fixed) -> Result<Self, MaskTooLarge> {
        let point = |at: IVec2| (FixedVec2::from(at) * zoom).round();
        let area =
            |Rect { min, max }| Rect { min: point(min), max: point(max).max(point(min) + 1) };
        Ok(match self {
            _ if self.bounds().is_empty() => self.clone(),
            Self::Box(own) => area(*own).into(),
            &Self::Circle { centre, radius } => {
                let radius = (zoom * i32::from(radius)).round().max(1);
                Self::circle(point(centre), radius.try_into().unwrap_or(u16::MAX))
            }
            Self::Polyline(line) => line.map(point).into(),
            Self::Mask(mask) => {
                let runs = mask.runs(mask.bounds()).map(area);
                Mask::from_boxes(area(mask.bounds()).grown(IVec2::ONE), runs)?.into()
            }
        })
    }

    pub(super) fn hollow(&self) -> Self {
        match self {
            _ if self.bounds().is_empty() => self.clone(),
            Self::Box(area) => Polyline::closed(corner_pixels(*area)).hollow().into(),
            &Self::Circle { centre, radius } => {
                // Enough sides that none strays half a unit from the rim.
                let sides = 4 * (i32::from(radius).isqrt() + 1);
                let rim = FixedVec2::new(Fixed::new(radius.into()) - Fixed::ratio(1, 2), 0);
                let corner = |side| {
                    let angle = FineAngle::ZERO.turned((256 << 16) / sides * side);
                    centre.saturating_add(angle.rotor().rotate(rim).floor())
                };
                Polyline::closed((0..sides).map(corner)).hollow().into()
            }
            Self::Polyline(line) => line.hollow().into(),
            Self::Mask(mask) => {
                let ways = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
                let is_edge =
                    |at: IVec2| ways.iter().any(|&way| !mask.contains(at.saturating_add(way)));
                Mask::trimmed(mask.bounds(), |at| mask.contains(at) && is_edge(at)).into()
            }
        }
    }

    /// The distance from the origin of the furthest point that a turn moves. A circle moves as its centre does.
    pub(super) fn reach(&self) -> Fixed {
        let half = FixedVec2::new(Fixed::ratio(1, 2), Fixed::ratio(1, 2));
        let furthest = |pixels: &[IVec2]| {
            let lengths = pixels.iter().map(|&at| (FixedVec2::from(at) + half).length());
            lengths.fold(Fixed::ZERO, Fixed::max)
        };
        match self {
            _ if self.bounds().is_empty() => Fixed::ZERO,
            Self::Circle { centre, .. } => FixedVec2::from(*centre).length(),
            Self::Polyline(line) => furthest(line.points()),
            Self::Box(_) | Self::Mask(_) => furthest(&corner_pixels(self.bounds())),
        }
    }
}

fn corner_pixels(area: Rect) -> [IVec2; 4] {
    let (first, last) = (area.min, area.max - 1);
    [first, ivec2(last.x, first.y), last, ivec2(first.x, last.y)]
}

/// A flip, and then a rotation about the origin.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    flip: BVec2,
    angle: FineAngle,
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

    fn apply(self, FixedVec2 { x, y }: FixedVec2) -> FixedVec2 {
        let flipped = |side: Fixed, flip: bool| if flip { -side } else { side };
        self.rotor.rotate(FixedVec2 { x: flipped(x, self.flip.x), y: flipped(y, self.flip.y) })
    }
}
