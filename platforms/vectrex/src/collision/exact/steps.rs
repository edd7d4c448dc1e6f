//! The price of each stretch of the routines that runs without a choice.

use beamtime::budget::Price;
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
    Busy = 9, Arguments = 20, Page = 8;
    // A pair that was apart, as far as its sweep.
    Contact = 23, Meet = 52, Before = 23, Areas = 11, PickShape = 11;
    // The sweep.
    AimX = 18, AimY = 10, Aimed = 7, BoxX = 13, Distance = 12, AtStart = 11, Cross = 54, Enters = 30,
    Sooner = 49, Take = 20;
    // A hit, and its place in the list.
    Wrapped = 22, Start = 52, Earlier = 12, Order = 55, MoveHit = 36, ListHit = 36;
    // A pair that was in contact.
    Recheck = 51, Hold = 25, AreaX = 20, Ended = 60, Part = 56;
    // Where a target stands after a test.
    Classify = 10, Answer = 7, Prove = 18, Unproved = 16;
    // The cursor's ranking of the shots.
    Enter = 26, Rank = 26, Gap = 11, Swap = 119, Restore = 11, Walk = 4, Leave = 19;
    // Its handlers.
    Next = 12, Left = 9, Right = 11, Near = 13, ProofX = 20, Offset = 12;
    // A target that leaves its handler.
    Reload = 6, WasBeside = 23, Slide = 9, HandOver = 18, Descend = 16, Install = 15, FallBack = 9;
    // Its general case.
    Ranged = 11, General = 22, Climb = 13, Level = 15, Sink = 8, Guard = 14, WasBesideAny = 24, CallTest = 13,
    Tested = 9, Choose = 16, Depth = 20, Beneath = 15, Chosen = 21, SetRange = 30;
    // The scan.
    Scan = 32, Shot = 40, ShotBefore = 25, Rows = 27, Side = 14, Visit = 35, Visited = 20, NextPair = 9,
    NextShot = 19, Scanned = 25;
    // A lone shot's sieve.
    Lone = 10, Sieve = 8, Low = 6, Merge = 15, Merged = 19;
    // A shot's events.
    Found = 10, Lift = 9, Release = 51, CopyRank = 61, Unlinked = 15, CallLink = 20, Link = 34, OpenUp = 65,
    Linked = 27, Reshape = 7;
    // Bringing the targets in line with them.
    Edited = 16, FirstTarget = 6, Pass = 16, AnyMore = 10, Fetch = 18, FetchRange = 10, Shift = 14, Demote = 25,
    Everything = 8;
    // A target's events.
    Grow = 32, NextRank = 14, Shrink = 20, CopyWord = 12, Shrunk = 18, Place = 7, Settle = 25, Located = 10, Guarded = 19, Cleared = 11,
    Single = 15, Flank = 13, Settled = 25, Spanned = 8;
    // The end of a tick's events.
    CountShots = 18, CountTargets = 23, CountPairs = 20, Vector = 14;
}

impl Step {
    pub fn price(self) -> Price {
        Self::PRICES[self as usize]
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

    /// Each step that was taken, and how often.
    pub fn iter(&self) -> impl Iterator<Item = (Step, usize)> {
        Step::ALL.iter().copied().zip(self.0).filter(|&(_, times)| times > 0)
    }

    pub fn charge(&self, meter: &mut Meter) {
        self.iter().for_each(|(step, times)| meter.charge(step.price(), times));
    }
}
