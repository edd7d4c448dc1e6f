//! A body as the routines see it: six words in the first 32 KB, so that a word can point at it.
//!
//! The words are x, dx, width, y, dy and height: the corner of the bounding box at the end of the
//! tick, the step that brought it there, and its size. The game's movement code keeps them.

use super::emitter::{Routine, code};
use super::operand::{Address, Data, Operand::Inc};
use beamtime::budget::Cycles;
use beamtime::collision::Body;
use beamtime::math::{IVec2, Rect};

/// The size of a record.
pub const BYTES: i32 = 12;
/// What [`read_sweep`] takes longer when the step is positive.
const FORWARD: Cycles = Cycles(6);

/// A moving box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    pub x: Extent,
    pub y: Extent,
}

/// A moving box along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub at: i64,
    pub step: i64,
    pub size: i64,
}

impl Record {
    /// The box `area`, around an origin that reached `at` by `step`.
    pub fn new(area: Rect, at: IVec2, step: IVec2) -> Self {
        let along = |axis: usize| Extent {
            at: i64::from(at[axis]) + i64::from(area.min[axis]),
            step: step[axis].into(),
            size: (i64::from(area.max[axis]) - i64::from(area.min[axis])).max(0),
        };
        Self { x: along(0), y: along(1) }
    }

    /// The bounding box of `body`. If its path is not straight, that is the box around the path.
    pub fn of(body: &Body) -> Self {
        match body.is_plain() {
            true => Self::new(body.shape.bounds(), body.at, body.step),
            false => Self::new(body.swept_bounds(), IVec2::ZERO, IVec2::ZERO),
        }
    }

    /// Whether, from some origin, a word holds every place that `records` pass over.
    pub fn fit_in_words<'a>(records: impl Iterator<Item = &'a Self>) -> bool {
        let (mut low, mut high) = ([i64::MAX; 2], [i64::MIN; 2]);
        for record in records {
            for (axis, Extent { at, step, size }) in [record.x, record.y].into_iter().enumerate() {
                low[axis] = low[axis].min(at - step.max(0));
                high[axis] = high[axis].max(at + size - step.min(0));
            }
        }
        (0..2).all(|axis| high[axis].saturating_sub(low[axis]) <= i16::MAX.into())
    }
}

impl Extent {
    /// The start and the length of what it covers during the tick.
    pub fn swept(self, spent: &mut Cycles) -> (i64, i64) {
        *spent += FORWARD * u32::from(self.step > 0);
        (self.at - self.step.max(0), self.size + self.step.abs())
    }
}

/// Reads one axis of a record, and leaves the start of its sweep in `start` and minus its length
/// in `length`. It takes 34 cycles, or 40 for a positive step.
pub fn read_sweep(r: &mut Routine, from: Address, [start, length]: [Data; 2], label: &'static str) {
    code! { r;
        mov.W Inc(from), start;
        mov.W Inc(from), length;
        ble label;
        sub.W length, start;
        neg.W length;
        label label;
        sub.W Inc(from), length;
    }
}
