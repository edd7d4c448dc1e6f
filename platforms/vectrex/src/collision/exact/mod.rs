//! The routines behind `auto` and `all-pairs`, for boxes whose positions fit a byte.
//!
//! One of a rule's groups, usually the smaller, are its *shots*, and the others its *targets*.
//! A shot's *envelope* is the box of the positions at which a target of any shape could touch it.
//!
//! All rests on one fact. Bodies move in straight lines, so a target that is in the same convex
//! area, relative to a shot, at both ends of a tick has been in it all through. That needs no
//! bound on speed beyond what fits a byte.

mod areas;
mod bound;
mod code;
mod codes;
mod judge;
mod model;
mod roster;
mod spec;
mod steps;

use areas::Outside;
pub(super) use bound::bound;
#[cfg(test)]
pub(super) use code::SLOT_BITS;
pub(super) use code::{HIT_BYTES, Routine, Scratch};
pub(super) use judge::Judge;
pub(super) use model::Model;
pub(super) use roster::{Member, Roster, packed};
#[cfg(test)]
pub(super) use spec::Method;
pub(super) use spec::{Layout, Limit, Spec};
pub(super) use steps::{Step, Tally};

/// Where a target stands in a shot's cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// Beside the envelope.
    Left,
    Right,
    /// In a box of the shot, or in the envelope but clear of them all.
    Touch,
    Clear,
    /// The rest are for a cell that the envelope below reaches into. Beside both envelopes:
    LeftOfTwo,
    RightOfTwo,
    /// Anywhere, with a proof for each of the two shots.
    NearTwo,
    /// Above the cell's envelope.
    Over,
}

impl Kind {
    const ALL: [Self; 8] = {
        use Kind::*;
        [Left, Right, Touch, Clear, LeftOfTwo, RightOfTwo, NearTwo, Over]
    };
    /// How many kinds are for a cell that only its own envelope reaches into.
    const SPACED: usize = 4;

    /// The side of the envelope that a target of this kind is on, if it is beside it.
    fn outside(self) -> Outside {
        match self {
            Self::Left | Self::LeftOfTwo => Outside::Left,
            Self::Right | Self::RightOfTwo => Outside::Right,
            _ => Outside::Nowhere,
        }
    }

    /// How many ranks a target of this kind may be level with.
    fn depth(self) -> usize {
        1 + usize::from(matches!(self, Self::LeftOfTwo | Self::RightOfTwo | Self::NearTwo))
    }
}

/// How many ticks with no low target a lone shot waits, before it tries its quick check again.
const PATIENCE: u8 = 64;

/// A change to the ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Edit {
    Insert,
    Remove,
    /// Some ranks have changed places or shapes.
    Doubt,
}

impl Edit {
    /// How far it moves the ranks above.
    fn shift(self) -> isize {
        match self {
            Self::Insert => 1,
            Self::Remove => -1,
            Self::Doubt => 0,
        }
    }
}
