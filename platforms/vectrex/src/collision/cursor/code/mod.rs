//! The 6809 routines of `auto` and `all-pairs`, compiled for one rule.
//!
//! `docs/cartridges.md` says how a game calls them.
//!
//! Each shot has a *rank*: a record of its envelope's corner, the gap up to the next, its slot, its
//! contact bit, the offset of that bit's byte, and its areas. An empty rank lies below the others,
//! and one above. Each target has a word in each of a few arrays. While it is tested, S points into
//! the first of them.

mod contacts;
mod crowded;
mod cursor;
mod edits;
mod events;
mod general;
mod lanes;
mod lone;
mod pair;
mod proof;
mod ranks;
mod scan;
mod spaced;
mod sweep;

use super::Step;
use super::spec::{Layout, Method, Spec};
use crate::collision::cursor::coder::Coder;
use crate::m6809::{Index, Label, Operand, Value, ext, imm};

// The fields of a rank.
const CORNER_X: i32 = 0;
const CORNER_Y: i32 = 1;
const GAP: i32 = 2;
const SLOT: i32 = 3;
const BIT: i32 = 4;
const AREAS: i32 = 6;
const RANK: i32 = 8;

/// A hit in the list: its time as a fraction, the box above the shot's slot, and the target's entry.
pub const HIT_BYTES: i32 = 4;
/// The bits of that byte that hold the slot.
pub const SLOT_BITS: usize = 5;
/// An end in the list: the shot's slot, and the target's entry.
pub const END_BYTES: i32 = 2;

const LOCALS: i32 = 11;

/// The variables that no routine keeps between calls, so that all rules share them.
#[derive(Clone, Copy)]
pub struct Scratch {
    /// The pair's offset from the envelope's corner, at the end of the tick and at its start.
    end: Label,
    start: Label,
    /// The size of the step between them.
    speed: Label,
    rank: Label,
    /// When a box is entered, and the earliest so far, each as a fraction; then box and slot.
    time: Label,
    best: Label,
    who: Label,
    product: Label,
    stack: Label,
    delta: Label,
    at: Label,
    locals: Label,
}

impl Scratch {
    pub fn new(c: &mut Coder) -> Self {
        let words =
            ["end", "start", "speed", "rank", "time", "best", "who", "product", "stack", "at"];
        let [end, start, speed, rank, time, best, who, product, stack, at] =
            words.map(|name| c.variable(&format!("pair_{name}"), 2));
        let (delta, locals) = (c.variable("row_delta", 1), c.variable("locals", LOCALS as usize));
        Self { end, start, speed, rank, time, best, who, product, stack, delta, at, locals }
    }

    /// A byte of those that each method uses in its own way.
    fn local(&self, offset: i32) -> Value {
        assert!(offset < LOCALS);
        self.locals + offset
    }
}

/// A list that a routine adds to, and the game reads and empties.
#[derive(Clone, Copy)]
pub struct List {
    pub first: Label,
    /// The variable that points past its last item.
    pub next: Label,
}

/// The arrays with a word for each target.
#[derive(Clone, Copy)]
enum Array {
    /// Where its handler is. A call from the handler borrows this word as its stack.
    Handler,
    /// A bit for each shot that it touches.
    Contacts,
    /// Twice its shape's number, then the top of its range of ranks.
    Shape,
    /// The area that it is known to be in, or the rank below its range.
    Proof,
    /// The same area for the shot below, in a crowded cell.
    ProofBelow,
}

/// A rule's routines, and what a game needs to know to call them.
pub struct Routine {
    pub layout: Layout,
    /// The most shots and the most targets.
    pub capacity: [usize; 2],
    pub hits: List,
    /// The variable that points at the earliest hit. Those at time 0 are put before the list.
    pub first_hit: Label,
    pub ends: List,
    /// Not zero while the rule has anything to do.
    pub busy: Label,
    run: Label,
    pub reset: Label,
    events: events::Entries,
    shapes: proof::Shapes,
    box_count: i32,
    scratch: Scratch,
    ranks: Label,
    ranks_address: u16,
    /// The rank above the highest shot, and the entry after the last target's.
    ceiling: Label,
    last: Label,
    handlers: Label,
    /// Where the unrolled code starts, for the present number of bodies.
    vector: Label,
    /// For a scan, the offset of the last target in its row.
    last_place: Label,
    lone: Option<lone::Lone>,
    /// Whether a body in contact has jumped.
    careful: Label,
    pair: pair::Entries,
    /// The cursor's handlers for a range of ranks and for the end of the targets.
    ranged: Label,
    leave: Label,
    /// The tables that lead from a rank to its handlers: the spaced kinds, then the crowded.
    tables: Label,
}

impl Routine {
    /// Writes the routines, with room for this many hits and ends in a tick.
    pub fn write(
        c: &mut Coder,
        scratch: Scratch,
        name: &str,
        spec: &Spec,
        layout: Layout,
        lists: [usize; 2],
    ) -> Self {
        let ([shots, targets], corner) = (spec.capacity(&layout), layout.envelope.min);
        let group = if layout.swapped { "second" } else { "first" };
        c.comment(format!(
            "Rule {name}: {:?}, for {shots} shots (its {group} group) and {targets} targets.\n\
             A row has x and y + 128 for each body. Add {corner} to a shot's.",
            layout.method
        ));
        let routine = Self::allocate(c, scratch, name, spec, layout, lists);
        let starts = match layout.method {
            Method::Cursor => routine.cursor(c),
            Method::Scan | Method::Lone => {
                routine.scan(c);
                routine.lone.map_or(Vec::new(), |lone| routine.lone_shot(c, lone))
            }
        };
        routine.pair(c);
        routine.events(c, &starts);
        routine
    }

    /// Writes the end of the game's call, with X, Y and U set, and `delta` for B.
    #[cfg_attr(not(test), allow(dead_code, reason = "only the tests play the game's side"))]
    pub fn call(&self, c: &mut Coder, delta: i32) {
        _ = match self.lone {
            Some(_) => c
                .step(Step::CallLone)
                .ldd(imm(0xFF00 | delta & 0xFF))
                .jsr(ext(self.vector).indirect()),
            None => c.step(Step::CallWith).ldb(imm(delta)).jsr(ext(self.run)),
        };
    }

    /// The entry of the target at `place`.
    #[cfg_attr(not(test), allow(dead_code, reason = "only the tests play the game's side"))]
    pub fn entry(&self, place: usize) -> Value {
        self.handlers + 2 * place as i32
    }

    fn allocate(
        c: &mut Coder,
        scratch: Scratch,
        name: &str,
        spec: &Spec,
        layout: Layout,
        lists: [usize; 2],
    ) -> Self {
        let capacity @ [shots, targets] = spec.capacity(&layout).map(|most| most.max(1));
        let (ranks, ranks_address) =
            c.direct(&format!("{name} ranks"), RANK as usize * (shots + 2));
        let mut list = |what: &str, before: usize, bytes: usize| List {
            first: c.array_from(&format!("{name} {what}"), before + bytes, before),
            next: c.variable(&format!("{name} next of {what}"), 2),
        };
        let hit_bytes = lists[0] * HIT_BYTES as usize;
        let hits = list("hits", hit_bytes, hit_bytes);
        let ends = list("ends", 0, lists[1] * END_BYTES as usize);
        let arrays_below = if layout.method == Method::Cursor { 2 } else { 1 };
        let bytes = 2 * targets * (2 * arrays_below + 1) + 2;
        let handlers = c.array_from(&format!("{name} handlers"), bytes, 2 * targets * arrays_below);
        let mut variable = |what, bytes| c.variable(&format!("{name} {what}"), bytes);
        let [first_hit, ceiling, last, vector] =
            ["first hit", "ceiling", "last", "vector"].map(|what| variable(what, 2));
        let [busy, last_place, careful] =
            ["busy", "last place", "careful"].map(|what| variable(what, 1));
        let [run, reset, ranged, leave, tables] =
            c.labels([name, "reset", "ranged", "leave", "handlers by rank"]);
        Self {
            layout,
            capacity,
            hits,
            first_hit,
            ends,
            busy,
            run,
            reset,
            events: events::Entries::new(c),
            shapes: proof::Shapes::write(c, spec, &layout),
            box_count: spec.box_count() as i32,
            scratch,
            ranks,
            ranks_address,
            ceiling,
            last,
            handlers,
            vector,
            last_place,
            lone: (layout.method == Method::Lone).then(|| lone::Lone::new(c, name, targets)),
            careful,
            pair: pair::Entries::new(c),
            ranged,
            leave,
            tables,
        }
    }

    fn is_cursor(&self) -> bool {
        self.layout.method == Method::Cursor
    }

    /// A rank's record. Rank 0 is the empty one below the shots.
    fn rank(&self, rank: usize) -> Value {
        self.ranks + RANK * rank as i32
    }

    /// The offset from a target's entry to its word of `array`.
    fn offset(&self, array: Array) -> i32 {
        let row = 2 * self.capacity[1] as i32;
        match array {
            Array::Handler => 0,
            Array::Contacts => -row,
            Array::Shape => row + 2,
            Array::Proof => -2 * row,
            Array::ProofBelow => 2 * row + 2,
        }
    }

    /// A word of the target whose entry `base` points at.
    fn field(&self, base: Index, array: Array) -> Operand {
        base.at(self.offset(array))
    }

    /// A byte or word of the target whose handler has just been pulled from S.
    fn own(&self, array: Array, byte: i32) -> Operand {
        Index::S.at(self.offset(array) - 2 + byte)
    }

    fn width(&self) -> Operand {
        imm(self.layout.size()[0])
    }

    fn height(&self) -> Operand {
        imm(self.layout.size()[1])
    }
}
