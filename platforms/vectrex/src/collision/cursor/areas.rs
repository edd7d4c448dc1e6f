//! Where a target touches a shot, and the convex areas in which it cannot. Places are measured from
//! the corner of the envelope.

use beamtime::math::{IVec2, Rect, rect};

/// How many of the largest clear areas within the envelope are kept for a pair of shapes.
pub const CLEAR_AREAS: usize = 4;
/// The places that fit two signed bytes.
pub const FIELD: Rect = rect(-128, -128, 256, 256);

/// A target's places for one pair of shapes.
#[derive(Clone, Debug)]
pub struct Areas {
    /// Where it touches: one box for each pair of parts, lowest first.
    pub boxes: Vec<Rect>,
    /// The largest boxes in the envelope in which it does not.
    pub clear: [Rect; CLEAR_AREAS],
}

impl Areas {
    /// For an envelope of this size.
    pub fn new(size: IVec2, boxes: Vec<Rect>) -> Self {
        let mut largest = clear_areas(Rect { min: IVec2::ZERO, max: size }, &boxes).into_iter();
        Self { clear: std::array::from_fn(|_| largest.next().unwrap_or_default()), boxes }
    }
}

/// The half of a byte's range that lies on one side of the envelope, or else no place at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outside {
    Left,
    Right,
    Above,
    Below,
    Nowhere,
}

impl Outside {
    pub const ALL: [Self; 5] = [Self::Left, Self::Right, Self::Above, Self::Below, Self::Nowhere];

    /// Its area in unsigned bytes, for an envelope of this size.
    pub fn area(self, size: IVec2) -> Rect {
        match self {
            Self::Left => rect(128, 0, 128, 255),
            Self::Right => rect(size.x, 0, 128, 255),
            Self::Above => rect(0, size.y, 255, 128),
            Self::Below => rect(0, 128, 255, 128),
            Self::Nowhere => Rect::EMPTY,
        }
    }

    /// Its bit in a code. No place has that of `Nowhere`.
    pub const fn bit(self) -> u8 {
        0x80 >> self as u8
    }
}

/// Every box within `bounds` that overlaps none of `boxes` and lies in no larger such box, largest
/// first. No straight step inside one can touch any of `boxes`.
pub fn clear_areas(bounds: Rect, boxes: &[Rect]) -> Vec<Rect> {
    let spans = |axis: usize| {
        let ends = move || boxes.iter().map(move |area| area.min[axis]).chain([bounds.max[axis]]);
        let starts = boxes.iter().map(move |area| area.max[axis]).chain([bounds.min[axis]]);
        starts.flat_map(move |start| ends().map(move |end| (start, end - start)))
    };
    let mut clear: Vec<_> = spans(0)
        .flat_map(|(x, width)| spans(1).map(move |(y, height)| rect(x, y, width, height)))
        .filter(|area| !area.is_empty() && !boxes.iter().any(|other| other.overlaps(*area)))
        .collect();
    clear.sort_by_key(|area| -area.size().element_product());
    let mut largest: Vec<Rect> = Vec::new();
    for area in clear {
        if largest.iter().all(|known| known.union(area) != *known) {
            largest.push(area);
        }
    }
    largest
}
