//! The search behind `auto`: at most two look-ups say which of 32 bodies another may touch.
//!
//! The world is cut into columns and lines, 4 pixels thick, whose numbers wrap at 128. Each such
//! band has a bit for each body of the smaller group that reaches into it, or stops just short of
//! it. A body of the larger group looks up the column of its corner and, unless that is empty, its
//! line; and one more band for each 8 pixels that its sweep is longer than 8.
//!
//! The bits last from tick to tick, and only those between a body's old and new edges are flipped.
//! The edges are worked out afresh in each tick, so no spawn, teleport or burst of speed is missed.

use super::emitter::{Routine, code};
use super::operand::{Operand::*, *};
use super::record::{self, Extent, Record, read_sweep};
use beamtime::budget::Cycles;

const MARK_CALL: Cycles = Cycles(54);
/// A body whose edges are in the same bands as before.
const MARKED: Cycles = Cycles(206);
/// An axis on which they are not, with no bit flipped yet.
const MOVED: Cycles = Cycles(136);
const EVERY_BAND: Cycles = Cycles(6);
const JUMPED: Cycles = Cycles(4);
const EDGE: Cycles = Cycles(6);
const BACKWARD: Cycles = Cycles(6);
const FLIPPED: Cycles = Cycles(48);

const LOOK_CALL: Cycles = Cycles(56);
/// A body in a column that nothing is in.
const CLEAR_COLUMN: Cycles = Cycles(96);
/// What looking at its line as well adds.
const LINE: Cycles = Cycles(60);
/// Leaving out a body itself, and those after it, when a group meets itself.
const OWN_GROUP: Cycles = Cycles(24);
/// Starting on further look-ups, across and down.
const LONG: [Cycles; 2] = [Cycles(32), Cycles(34)];
const FURTHER_BAND: Cycles = Cycles(42);
const LAST_IS_CLEAR: Cycles = Cycles(10);
const NEAR: Cycles = Cycles(26);
const FOUND: Cycles = Cycles(108);
const HIGH_WORD: Cycles = Cycles(10);
const HIGH_BYTE: Cycles = Cycles(28);
/// The most that the directions of a body's step add.
const DIRECTIONS: Cycles = Cycles(12);

/// The bodies in one pair of tables.
pub const BATCH: usize = 32;
/// A band has as many pixels as its entry has bytes, so a coordinate needs no shift to index it.
const BAND: i32 = 4;
const PERIOD: i32 = 512;
const INDEX: i32 = PERIOD - BAND;
/// The length of sweep that one look-up serves.
const REACH: i32 = 8;
/// A body that has moved further than this is taken out and put in again.
const JUMP: i32 = 32;

/// A record that is in no band, which stands for one tick in the place of a body that has gone.
pub const VACANT: Record = {
    let nowhere = Extent { at: 0, step: 0, size: (2 - REACH - BAND) as i64 };
    Record { x: nowhere, y: nowhere }
};

pub fn mark_routine() -> Routine {
    let mut r = Routine::new(
        "mark_bands",
        "Gives each of 1 to 32 bodies a bit, and keeps it set in the bands that the body sweeps.
         a0: their records; d7: their number, less 1. A record whose sizes are -10 is in no band.
         a1, a2: 512 bytes for the columns and for the lines. a3: 8 bytes for each body's edges.
         All three start as zeroes, and last from tick to tick.",
    );
    code! { r; mov.W INDEX, D5; moveq -BAND as i8, D6; moveq 1, D2; label "body"; }
    mark_axis(&mut r, A1, ["x", "x_fits", "x_near", "x_first", "x_on", "x_after", "x_done"]);
    mark_axis(&mut r, A2, ["y", "y_fits", "y_near", "y_first", "y_on", "y_after", "y_done"]);
    code! { r; add.L D2, D2; dbra D7, "body"; rts; }
    r
}

fn mark_axis(r: &mut Routine, table: Address, labels: [&'static str; 7]) {
    let [read, fits, near, first, between, after, done] = labels;
    read_sweep(r, A0, [D0, D1], read);
    code! { r;
        /// d0: the body's first band. d1: the one after its last.
        not.W D1;
        add.W D0, D1;
        addq.W BAND, D1;
        subq.W REACH - 1, D0;
        and.W D6, D0;
        and.W D6, D1;
        mov.W D0, D3;
        swap D3;
        mov.W D1, D3;
        cmp.L Inc(A3), D3;
        beq done;
        sub.W D0, D1;
        cmp.W PERIOD, D1;
        bls fits;
        mov.W PERIOD, D1;
        label fits;
        add.W D0, D1;
        load.W Off(-4, A3), 3..=4;
        store.W 0..=1, Off(-4, A3);
        /// Flip the bits between the old edges and the new; or, after a jump, within each pair.
        mov.W D0, A4;
        sub.W D3, A4;
        lea Off(JUMP as i16, A4), A4;
        cmp.W 2 * JUMP, A4;
        bls near;
        exg D0, D4;
        label near;
    }
    for ([from, to], again, end) in [([D3, D0], first, between), ([D4, D1], after, done)] {
        code! { r;
            sub.W from, to;
            beq end;
            bpl again;
            add.W to, from;
            neg.W to;
            label again;
            and.W D5, from;
            eor.L D2, Idx(0, table, from);
            addq.W BAND, from;
            subq.W BAND, to;
            bne again;
            label end;
        }
    }
}

pub fn look_routine(own_group: bool) -> Routine {
    let mut r = Routine::new(
        if own_group { "look_within" } else { "look_in_bands" },
        "Finds the marked bodies that each body may touch. a1, a2: the tables of mark_bands.
         a0: the records; d7: their number, less 1. a3: the first marked record.
         a5: 256 bytes, each 12 times the number of the lowest set bit of its index.
         The pairs go to (a4)+, as two addresses of a word each.",
    );
    if own_group {
        r.note(" For a group against itself: a0 is the second marked record, and d6 is 0.");
    }
    code! { r; mov.W INDEX, D5; bra "body"; 'wide: mov.L Idx(0, A1, D0), D2; }
    look_further(&mut r, A1, D2, "along");
    code! { r; tst.L D2; bra "column"; label "body"; }
    if own_group {
        code! { r; add.L D6, D6; addq.L 1, D6; }
    }
    read_sweep(&mut r, A0, [D0, D1], "x");
    r.and(Size::W, D5, D0);
    code! { r;
        addq.W REACH, D1;
        bmi "wide";
        mov.L Idx(0, A1, D0), D2;
        label "column";
    }
    if own_group {
        r.and(Size::L, D6, D2);
    }
    r.beq("clear");
    read_sweep(&mut r, A0, [D0, D1], "y");
    r.and(Size::W, D5, D0);
    code! { r;
        addq.W REACH, D1;
        bmi "tall";
        and.L Idx(0, A2, D0), D2;
        'looked: dbne D7, "body";
        beq "done";
        lea Off(-record::BYTES as i16, A0), A6;
        /// Take out the lowest bit, and find its record by halves.
        'bit: mov.L D2, D0;
        subq.L 1, D2;
        and.L D0, D2;
        mov.W A3, D1;
        tst.W D0;
        bne "word";
        swap D0;
        add.W 16 * record::BYTES, D1;
        'word: tst.B D0;
        bne "byte";
        lsr.W 8, D0;
        add.W 8 * record::BYTES, D1;
        'byte: and.W 0xff, D0;
        mov.B Idx(0, A5, D0), D0;
        add.W D0, D1;
        mov.W A6, Inc(A4);
        mov.W D1, Inc(A4);
        tst.L D2;
        bne "bit";
        dbra D7, "body";
        'done: rts;
        'clear: addq.L record::BYTES / 2, A0;
        dbra D7, "body";
        rts;
        'tall: mov.L Idx(0, A2, D0), D3;
    }
    look_further(&mut r, A2, D3, "down");
    code! { r; and.L D3, D2; bra "looked"; }
    r
}

fn look_further(r: &mut Routine, table: Address, bits: Data, again: &'static str) {
    code! { r;
        cmp.W REACH - PERIOD, D1;
        bge again;
        mov.W REACH - PERIOD, D1;
        label again;
        addq.W REACH, D0;
        and.W D5, D0;
        or.L Idx(0, table, D0), bits;
        addq.W REACH, D1;
        bmi again;
    }
}

/// One axis of one batch.
#[derive(Clone)]
struct Table {
    bits: [u32; (PERIOD / BAND) as usize],
    /// Each body's first band, and the one after its last.
    edges: [[i64; 2]; BATCH],
}

fn band_of(at: i64) -> i64 {
    at >> BAND.ilog2()
}

impl Table {
    const EMPTY: Self = Self { bits: [0; _], edges: [[0; 2]; _] };
    const BANDS: i64 = (PERIOD / BAND) as i64;

    fn mark(&mut self, extent: Extent, number: usize, spent: &mut Cycles) {
        let (start, length) = extent.swept(spent);
        let (first, after) =
            (band_of(start - i64::from(REACH) + 1), band_of(start + length - 1) + 1);
        let old = self.edges[number];
        if old == [first, after] {
            return;
        }
        let new = [first, after.min(first + Self::BANDS)];
        let has_jumped = (first - old[0]).abs() > band_of(JUMP.into());
        self.edges[number] = new;
        *spent += MOVED + EVERY_BAND * u32::from(new[1] < after) + JUMPED * u32::from(has_jumped);
        for [from, to] in if has_jumped { [old, new] } else { [[old[0], new[0]], [old[1], new[1]]] }
        {
            *spent += EDGE * u32::from(from != to) + BACKWARD * u32::from(to < from);
            for band in from.min(to)..from.max(to) {
                self.bits[band.rem_euclid(Self::BANDS) as usize] ^= 1 << number;
                *spent += FLIPPED;
            }
        }
    }

    fn look(&self, extent: Extent, long: Cycles, spent: &mut Cycles) -> u32 {
        let (start, length) = extent.swept(spent);
        let further = (length.clamp(1, PERIOD.into()) - 1) / i64::from(REACH);
        if further > 0 {
            *spent += long + FURTHER_BAND * further as u32;
            *spent += EVERY_BAND * u32::from(length > PERIOD.into());
        }
        let bands = (0..=further).map(|n| band_of(start + n * i64::from(REACH)));
        bands.fold(0, |bits, band| bits | self.bits[band.rem_euclid(Self::BANDS) as usize])
    }
}

/// The tables of one rule.
#[derive(Default)]
pub struct Bands(Vec<Batch>);

#[derive(Clone)]
struct Batch {
    x: Table,
    y: Table,
    bodies: usize,
}

impl Bands {
    /// Calls `found` with the indices in `many` and `few` of each pair that may touch. Without
    /// `few`, the pairs are those within `many`, the later body first.
    pub fn run(
        &mut self,
        many: &[Record],
        few: Option<&[Record]>,
        mut found: impl FnMut(usize, usize),
    ) -> Cycles {
        let (marked, mut spent) = (few.unwrap_or(many), Cycles::ZERO);
        let empty = Batch { x: Table::EMPTY, y: Table::EMPTY, bodies: 0 };
        self.0.resize(self.0.len().max(marked.len().div_ceil(BATCH)), empty);
        for ((first, bodies), batch) in
            (0..).step_by(BATCH).zip(marked.chunks(BATCH)).zip(&mut self.0)
        {
            let first_row = if few.is_some() { 0 } else { first + 1 };
            if first_row < many.len() {
                spent += batch.mark(bodies);
                spent += batch.look(&many[first_row..], few.is_none(), |row, column| {
                    found(first_row + row, first + column)
                });
            }
        }
        spent
    }
}

impl Batch {
    fn mark(&mut self, bodies: &[Record]) -> Cycles {
        let count = std::mem::replace(&mut self.bodies, bodies.len()).max(bodies.len());
        let mut spent = MARK_CALL + MARKED.times(count);
        for number in 0..count {
            let body = bodies.get(number).unwrap_or(&VACANT);
            self.x.mark(body.x, number, &mut spent);
            self.y.mark(body.y, number, &mut spent);
        }
        spent
    }

    fn look(
        &self,
        bodies: &[Record],
        is_own_group: bool,
        mut found: impl FnMut(usize, usize),
    ) -> Cycles {
        let (mut spent, mut ends_on_a_clear_line) = (LOOK_CALL, false);
        for (row, body) in bodies.iter().enumerate() {
            let mut bits = self.x.look(body.x, LONG[0], &mut spent);
            if is_own_group {
                bits &= !u32::MAX.unbounded_shl(row as u32 + 1);
                spent += OWN_GROUP;
            }
            let shares_a_column = bits != 0;
            if shares_a_column {
                bits &= self.y.look(body.y, LONG[1], &mut spent);
            }
            ends_on_a_clear_line = shares_a_column && bits == 0;
            spent += CLEAR_COLUMN + LINE * u32::from(shares_a_column) + NEAR * u32::from(bits != 0);
            while bits != 0 {
                let number = bits.trailing_zeros();
                spent += FOUND + HIGH_WORD * (number / 16) + HIGH_BYTE * (number / 8 % 2);
                found(row, number as usize);
                bits &= bits - 1;
            }
        }
        spent + LAST_IS_CLEAR * u32::from(ends_on_a_clear_line)
    }
}

/// The most that [`Bands::run`] can cost if it finds `pairs` pairs, wherever the bodies are and were.
pub fn most(many: impl Iterator<Item = Record>, few: usize, pairs: usize) -> Cycles {
    let axis = MOVED + EVERY_BAND + JUMPED + (EDGE + BACKWARD + FLIPPED * Table::BANDS as u32) * 2;
    let marks = MARK_CALL + (MARKED + DIRECTIONS + axis * 2).times(BATCH);
    let mut looks = LOOK_CALL + LAST_IS_CLEAR;
    for body in many {
        looks += CLEAR_COLUMN + LINE + OWN_GROUP;
        Table::EMPTY.look(body.x, LONG[0], &mut looks);
        Table::EMPTY.look(body.y, LONG[1], &mut looks);
    }
    (marks + looks).times(few.div_ceil(BATCH)) + (NEAR + FOUND + HIGH_WORD + HIGH_BYTE).times(pairs)
}
