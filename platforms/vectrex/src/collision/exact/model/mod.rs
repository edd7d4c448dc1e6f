//! `auto` and `all-pairs` in Rust: the same decisions as the 6809 code, on the same bytes, counting
//! each [`Step`] that the code would take. Each module mirrors those of `code` with like names.

mod cursor;
mod events;
mod pair;
mod scan;

use super::roster::Roster;
use super::spec::{Areas, Layout, Method, Spec};
use super::{Kind, Step, Tally};
use beamtime::collision::{Body, Moment};
use beamtime::math::Rect;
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

#[derive(Clone, Copy, Debug)]
struct Target {
    handler: Handler,
    /// A bit for the slot of each shot that it touches.
    contacts: u16,
    /// For a target within an envelope: an area in which nothing changes.
    proof: Rect,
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
    /// The first and last target that were not above a lone shot.
    low: Option<[usize; 2]>,
    /// Whether a body that is in contact has jumped, so that a scan may rule nothing out.
    careful: bool,
    hit_times: Vec<Moment>,
    box_count: usize,
    picks_shape: bool,
    areas: FxHashMap<[usize; 2], Arc<Areas>>,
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
            low: None,
            careful: false,
            hit_times: Vec::new(),
            box_count: 0,
            picks_shape: false,
            areas: FxHashMap::default(),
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
        self.picks_shape = spec.shape_counts(&self.layout)[1] > 1;
        self.follow_events();
    }

    /// Runs the rule.
    pub fn run(&mut self, spec: &Spec) {
        self.count([Step::Busy]);
        if self.shot_count() == 0 || self.targets.is_empty() && !self.is_cursor() {
            return;
        }
        self.count([Step::Arguments]);
        self.hit_times.clear();
        match self.is_cursor() {
            true => self.run_cursor(spec),
            false => self.run_scan(spec),
        }
    }

    fn is_cursor(&self) -> bool {
        self.layout.method == Method::Cursor
    }

    fn shot_count(&self) -> usize {
        self.ranks.len() - 2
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
