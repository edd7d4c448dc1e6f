//! How each kind of part flips, turns, zooms and is hollowed out.

use super::turn::{Turn, corner_pixels};
use super::{Mask, MaskTooLarge, Part, Polyline};
use crate::math::{FineAngle, Fixed, FixedVec2, IVec2, Rect};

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
