//! What `auto` uses for a shooter's volley: routines that are compiled for one rule's boxes. There
//! they take a quarter of the general method's cycles or less, and several times its bytes.
//!
//! They do not run on the board. A Rust model takes the same steps, and the tests hold it to them.
//!
//! One of a rule's groups, usually the smaller, are its *shots*, and the others its *targets*.
//! A shot's *envelope* is the box of the positions at which a target of any shape could touch it.
//!
//! All rests on one fact. Bodies move in straight lines, so a target that is in the same convex
//! area, relative to a shot, at both ends of a tick has been in it all through. That needs no
//! bound on speed beyond what fits a byte.

mod areas;
mod code;
mod coder;
mod codes;
mod model;
mod roster;
mod spec;
mod steps;
mod strategy;
#[cfg(test)]
mod tests;

pub(super) use strategy::{Cursor, Outline, bytes, suits};

use areas::Outside;
use code::{Routine, Scratch};
use model::Model;
use spec::{Layout, Limit, Method, Spec};
use steps::{Step, Tally};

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
