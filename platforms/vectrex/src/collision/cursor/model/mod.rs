//! `auto` and `all-pairs` in Rust: the same decisions as the 6809 code, on the same bytes, counting
//! each [`Step`] that the code would take. Each module mirrors those of `code` with like names.

mod crowded;
mod cursor;
mod edits;
mod events;
mod general;
mod lanes;
mod lone;
mod pair;
mod proof;
mod scan;
mod spaced;
mod sweep;

use super::areas::Areas;
use super::codes::Codes;
use super::roster::Roster;
use super::spec::{Layout, Method, Spec};
use super::{Kind, Step, Tally};
use beamtime::collision::{Body, Moment};
use beamtime::math::IVec2;
use lone::Lone;
use proof::Proof;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A shot's record. The first and the last rank are empty.
#[derive(Clone, Copy, Debug)]
struct Rank {
    /// The lowest corner of its envelope.
    corner: [u8; 2],
    /// The height of its *cell*, which reaches up to the next corner; 0 if the envelope below
    /// reaches into it.
    gap: u8,
    slot: usize,
}

/// What was true of a target at the end of the last tick.
#[derive(Clone, Copy, Debug)]
enum Handler {
    /// It was above the envelopes up to `guard`, and below those over `top`.
    Range { guard: usize, top: usize },
    /// It was below every envelope.
    Under,
    /// It was in this rank's cell.
    At(usize, Kind),
}

impl Handler {
    /// Rank 0 has one handler for every kind.
    fn at(rank: usize, kind: Kind) -> Self {
        if rank == 0 { Self::Under } else { Self::At(rank, kind) }
    }
}

#[derive(Clone, Copy, Debug)]
struct Target {
    handler: Handler,
    /// A bit for the slot of each shot that it touches.
    contacts: u16,
    /// For the shot of its cell, and in a crowded cell for the one below.
    proofs: [Proof; 2],
}

/// A rank and a target.
#[derive(Clone, Copy)]
struct Pair {
    rank: usize,
    place: usize,
}

impl Pair {
    /// The same target, and the shot this many ranks down.
    fn down(self, ranks: usize) -> Self {
        Self { rank: self.rank - ranks, ..self }
    }

    fn up(self) -> Self {
        Self { rank: self.rank + 1, ..self }
    }
}

/// A pair that was tested.
#[derive(Clone, Copy, Debug)]
pub struct Tested {
    /// The places of the shot and the target in their groups.
    pub indices: [usize; 2],
    /// Whether it started a contact, or kept one.
    pub touched: bool,
}

/// The RAM of one rule's routine.
pub struct Model {
    pub layout: Layout,
    pub roster: Roster,
    /// The steps taken, and the pairs tested, since these were last emptied.
    pub tally: Tally,
    pub tested: Vec<Tested>,
    ranks: Vec<Rank>,
    targets: Vec<Target>,
    lone: Lone,
    /// Whether a body that is in contact has jumped, so that a scan may rule nothing out.
    careful: bool,
    hit_times: Vec<Moment>,
    box_count: usize,
    /// How many shapes the shots have, and how many the targets.
    shape_counts: [usize; 2],
    areas: FxHashMap<[usize; 2], Arc<Areas>>,
    codes: Option<Arc<Codes>>,
}

impl Model {
    /// A routine that has been told of `groups` and their contacts while the game was loading.
    pub fn new(
        groups: [&[Body]; 2],
        spec: &Spec,
        layout: Layout,
        touches: impl Fn([usize; 2]) -> bool,
    ) -> Self {
        let empty = |height| Rank { corner: [0, height], gap: 0, slot: usize::MAX };
        let mut model = Self {
            layout,
            roster: Roster::default(),
            tally: Tally::default(),
            tested: Vec::new(),
            ranks: vec![empty(0), empty(u8::MAX)],
            targets: Vec::new(),
            lone: Lone::default(),
            careful: false,

            hit_times: Vec::new(),
            box_count: 0,
            shape_counts: [0; 2],
            areas: FxHashMap::default(),
            codes: spec.codes(&layout).cloned(),
        };
        model.take(groups, spec, false);
        for place in 0..model.targets.len() {
            for (slot, shot) in model.roster.shots.clone().into_iter().flatten().enumerate() {
                if touches([shot.index, model.roster.targets[place].index]) {
                    model.targets[place].contacts |= 1 << slot;
                    model.recall(place);
                }
            }
        }
        model.tally = Tally::default();
        model
    }

    /// Takes in the next tick's groups, which `spec` has admitted with the same layout.
    pub fn take(&mut self, groups: [&[Body]; 2], spec: &Spec, after_gap: bool) {
        self.roster.update(groups, spec, &self.layout, after_gap);
        self.box_count = spec.box_count();
        self.shape_counts = spec.shape_counts(&self.layout);
        self.follow_events();
    }

    /// Runs the rule.
    pub fn run(&mut self, spec: &Spec) {
        self.count([Step::Busy]);
        if self.shot_count() == 0 || self.targets.is_empty() && !self.is_cursor() {
            return;
        }
        let is_lone = self.layout.method == Method::Lone;
        self.count([Step::Arguments, if is_lone { Step::CallLone } else { Step::CallWith }]);
        self.hit_times.clear();
        match self.layout.method {
            Method::Cursor => self.run_cursor(spec),
            Method::Lone => self.run_lone(spec),
            Method::Scan => self.run_scan(spec),
        }
    }

    fn is_cursor(&self) -> bool {
        self.layout.method == Method::Cursor
    }

    fn shot_count(&self) -> usize {
        self.ranks.len() - 2
    }

    fn height(&self, place: usize) -> u8 {
        self.roster.targets[place].now[1]
    }

    /// The target's offset from the envelope's corner at the start of the tick.
    fn start_offset(&self, pair: Pair) -> [u8; 2] {
        let shot = self.roster.shot(self.ranks[pair.rank].slot);
        less(self.roster.targets[pair.place].before, self.layout.corner(shot.before))
    }

    fn end_offset(&self, pair: Pair) -> [u8; 2] {
        less(self.roster.targets[pair.place].now, self.ranks[pair.rank].corner)
    }

    /// Whether the offset `x` is in the half of the byte's range that lies on `side` of an envelope.
    fn is_beside(&self, x: u8, side: Kind) -> bool {
        match side {
            Kind::Left | Kind::LeftOfTwo => is_negative(x),
            _ => !is_negative(x.wrapping_sub(self.layout.size()[0])),
        }
    }

    /// Whether the target started the tick on `side` of the envelope, by a check that costs `step`.
    fn was_beside(&mut self, step: Step, pair: Pair, side: Kind) -> bool {
        let is_left = matches!(side, Kind::Left | Kind::LeftOfTwo);
        self.count([if is_left { Step::Skip } else { Step::Short }]);
        self.check(step, self.is_beside(self.start_offset(pair)[0], side))
    }

    fn count<const N: usize>(&mut self, steps: [Step; N]) {
        steps.into_iter().for_each(|step| self.tally.add(step, 1));
    }

    /// Counts a step that ends in a branch, and passes its condition on.
    fn check(&mut self, step: Step, condition: bool) -> bool {
        self.tally.add(step, 1);
        condition
    }

    /// Counts a step if `condition` holds.
    fn count_if(&mut self, step: Step, condition: bool) {
        self.tally.add(step, condition.into());
    }
}

/// Two subtractions of bytes.
fn less(from: [u8; 2], amount: [u8; 2]) -> [u8; 2] {
    [0, 1].map(|axis| from[axis].wrapping_sub(amount[axis]))
}

/// `SUBD`, in which y can borrow from x.
fn less_as_word(from: [u8; 2], amount: [u8; 2]) -> [u8; 2] {
    u16::from_be_bytes(from).wrapping_sub(u16::from_be_bytes(amount)).to_be_bytes()
}

fn is_negative(byte: u8) -> bool {
    byte.cast_signed() < 0
}

fn signed(offset: [u8; 2]) -> IVec2 {
    offset.map(|byte| i32::from(byte.cast_signed())).into()
}

fn fits_byte(difference: i32) -> bool {
    i8::try_from(difference).is_ok()
}
