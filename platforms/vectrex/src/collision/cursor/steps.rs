//! The price of each stretch of the routines that runs without a choice.

use beamtime::budget::{Cycles, Price};
use beamtime::collision::Meter;

macro_rules! steps {
    ($($($step:ident = $cycles:literal),+;)*) => {
        /// A stretch of 6809 code, from its mark in `code` to the next mark that is reached. A test
        /// checks each against its price on a cycle-counting core.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Step { $($($step),+),* }

        impl Step {
            pub const ALL: &[Self] = &[$($(Self::$step),+),*];
            const PRICES: &[Price] = &[$($(Price::measured(stringify!($step), $cycles)),+),*];
        }
    };
}

steps! {
    // An instruction or two, used all over: a change to a register, a load or store of a constant, a
    // byte or a word, and of a byte with a change.
    Nudge = 2, Constant = 3, Byte = 4, Move = 5, Pick = 6, Wipe = 6;
    // A branch after comparing with a constant, a variable, a field, a 16-bit constant, or a
    // variable and a row.
    Short = 5, Compare = 7, Bound = 8, Is = 7, Edge = 12;
    // Branches, jumps, and calls with no argument, a byte or a word.
    Skip = 3, Jump = 4, Return = 5, CallPlain = 8, CallWith = 10, Call = 11;
    // The game's side of running a rule.
    Busy = 8, Arguments = 10, CallLone = 15, Page = 8;
    // A pair that was apart, as far as its sweep.
    Contact = 14, Meet = 28, CloseInX = 14, Swapping = 9, Before = 34, Areas = 11, PickShape = 11;
    // The sweep.
    AimX = 18, AimY = 10, Aimed = 7, BoxX = 13, Distance = 12, AtStart = 6, Cross = 54, Enters = 30,
    Sooner = 49, Take = 20, Wrapped = 22, KnownX = 10, KnownDistance = 9, KnownCross = 51, KnownEnters = 24;
    // A hit by way of a lane.
    Lanes = 23, Sideways = 8, TimeX = 33, TimeY = 34, Entered = 11, GiveUp = 9, Certain = 56;
    // A hit's place in the list.
    Struck = 9, Start = 37, StartOnly = 32, Lengthen = 14, Order = 55, MoveHit = 35, ListHit = 31, AtOnce = 69;
    // A pair that was in contact.
    Recheck = 39, Hold = 25, AreaX = 20, Ended = 54, Part = 50, PartOnly = 39;
    // Where a target stands after a test.
    Classify = 10, Answer = 10, Prove = 12, LookUp = 16, Coded = 11, Retested = 11;
    // The cursor's ranking of the shots.
    Enter = 26, Highest = 21, Rank = 30, Crossed = 11, Swap = 119, Restore = 11, Walk = 4, Leave = 19;
    // Its handlers.
    Next = 12, Left = 9, Right = 6, Near = 13, ProofX = 20, Offset = 20, OffsetBelow = 21, Resume = 29;
    // A target that leaves its handler.
    Ascend = 16, Aside = 9, WasBeside = 18, Passing = 20, FromAbove = 28, FromAnywhere = 28, Started = 17,
    HandOver = 24, Neared = 19, Lowered = 17, Proved = 6, Sunk = 13, Lost = 15, Guarding = 10, Install = 9, FallBack = 9;
    // Its general case.
    Ranged = 11, General = 31, Climb = 13, Level = 15, Sink = 8, Guard = 14, EachRank = 24,
    WasBesideAny = 19, Beside = 8, Tested = 11, KeepKind = 13, KeepBelow = 9, Choose = 14, Depth = 14,
    Sided = 9, Beneath = 15, Chosen = 18, SetRange = 30;
    // The scan.
    Scan = 36, Shot = 36, ShotBefore = 21, Rows = 27, Side = 14, Visit = 35, Visited = 20,
    NextShot = 19, Scanned = 25;
    // A lone shot.
    Unsure = 25, Rebuild = 31, Rebuilt = 22, Watch = 16, NextLow = 9, StillLow = 10, Risen = 7, Sieve = 15,
    Low = 8, Sieved = 11, LowSide = 20, VisitLow = 54, VisitedLow = 25, Wait = 10, Calm = 24;
    // A shot's events.
    Found = 10, Lift = 9, Release = 45, CopyRank = 61, Unlinked = 15, CallLink = 20, Link = 46,  OpenUp = 32,
    Linked = 49, Reshape = 7;
    // Bringing the targets in line with them.
    LastRow = 15, Edited = 16, FirstTarget = 6, Pass = 16, AnyMore = 10, Fetch = 18, FetchRange = 10, Shift = 14, Demote = 25,
    Onward = 9, Everything = 8, Narrow = 13, Kept = 19, WasAt = 21,  WasLevel = 9;
    // A target's events.
    Grow = 32, NextRank = 14, Shrink = 20, CopyWord = 12, Shrunk = 18, Place = 7, Settle = 25, Located = 10,
    Guarded = 25, Flank = 9, Unproved = 11, Settled = 17, Spanned = 8;
    // The end of a tick's events.
    CountShots = 17, CountTargets = 15, Vector = 14, LoneVectors = 40;
}

impl Step {
    pub fn price(self) -> Price {
        Self::PRICES[self as usize]
    }

    /// A step of the sweep, which is quicker if the edges of the boxes `are_known` as constants.
    pub fn reading_edges(self, are_known: bool) -> Self {
        match self {
            _ if !are_known => self,
            Self::BoxX => Self::KnownX,
            Self::Bound => Self::Short,
            Self::Distance => Self::KnownDistance,
            Self::Cross => Self::KnownCross,
            Self::Enters => Self::KnownEnters,
            _ => self,
        }
    }
}

/// How often each step was taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally([usize; Step::ALL.len()]);

impl Default for Tally {
    fn default() -> Self {
        Self([0; Step::ALL.len()])
    }
}

impl Tally {
    pub fn add(&mut self, step: Step, times: usize) {
        self.0[step as usize] += times;
    }

    #[cfg_attr(not(test), allow(dead_code, reason = "only the tests play the game's side"))]
    pub fn cycles(&self) -> Cycles {
        self.iter().map(|(step, times)| step.price().cycles.times(times)).sum()
    }

    /// Each step that was taken, and how often.
    pub fn iter(&self) -> impl Iterator<Item = (Step, usize)> {
        Step::ALL.iter().copied().zip(self.0).filter(|&(_, times)| times > 0)
    }

    pub fn charge(&self, meter: &mut Meter) {
        self.iter().for_each(|(step, times)| meter.charge(step.price(), times));
    }
}
