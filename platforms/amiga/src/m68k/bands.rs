//! The search behind `auto`: two look-ups say which of 32 bodies another may touch.
//!
//! The world is cut into bands, 4 pixels high and 8 wide, whose numbers wrap at 64. Each band has
//! a bit for each body of the smaller group that reaches into it, or stops just short of it. A body
//! of the larger group looks up the column of its corner and, unless that is empty, its line; and one more for each 8 pixels that
//! its sweep is longer than 8. Nothing is kept between ticks, so no spawn, teleport or burst of
//! speed can break it.

use super::emitter::{Routine, code};
use super::operand::{Operand::*, *};
use super::record::{self, Extent, Record, read_sweep};
use beamtime::budget::Cycles;

/// Clearing the tables and adding them up.
const TABLES: Cycles = Cycles(4750);
const MARKED: Cycles = Cycles(138);
const WRAPPED: Cycles = Cycles(6);
const LOOK_CALL: Cycles = Cycles(46);
/// A body in a column that nothing is in.
const CLEAR_COLUMN: Cycles = Cycles(104);
/// What looking at its line as well adds.
const LINE: Cycles = Cycles(60);
/// Leaving out a body itself, and those after it, when a group meets itself.
const OWN_GROUP: Cycles = Cycles(24);
const FURTHER_BAND: Cycles = Cycles(42);
const EVERY_BAND: Cycles = Cycles(6);
const LAST_IS_CLEAR: Cycles = Cycles(10);
const NEAR: Cycles = Cycles(26);
const FOUND: Cycles = Cycles(108);
const HIGH_WORD: Cycles = Cycles(10);
const HIGH_BYTE: Cycles = Cycles(28);
/// The most that the directions of a body's step add.
const DIRECTIONS: Cycles = Cycles(12);

/// The bodies in one pair of tables.
const BATCH: usize = 32;
const BANDS: usize = 64;
/// The length of sweep that one look-up serves.
const REACH: i32 = 8;
/// A longer sweep is marked in every band.
const LONGEST_MARK: i32 = 240;
/// No sweep needs more look-ups than one of this length.
const LONGEST_LOOK: i32 = 512;

/// One of the two tables.
#[derive(Clone, Copy)]
struct Axis {
    band: i32,
    /// Marking a body's two ends.
    mark: Cycles,
    /// Starting on further look-ups.
    long: Cycles,
}

const Y: Axis = Axis { band: 4, mark: Cycles(80), long: Cycles(34) };
const X: Axis = Axis { band: 8, mark: Cycles(96), long: Cycles(32) };

pub fn mark_routine() -> Routine {
    let mut r = Routine::new(
        "mark_bands",
        "Gives each of 1 to 32 bodies a bit, and sets it in the bands that the body sweeps.
         a0: their records; a5: their number, less 1. a2: 256 bytes for y, and then a1: 256 for x.",
    );
    (0..8).for_each(|n| r.moveq(0, Data(n)));
    r.lea(Off(256, A1), A3);
    (0..16).for_each(|_| r.store(Size::L, 0..=7, Dec(A3)));
    code! { r;
        mov.W 0xfc, D5;
        mov.W A5, D7;
        moveq 1, D2;
        /// Add the bit at the body's first band, and take it away after its last.
        label "body";
    }
    mark_axis(&mut r, X, A1, D4, ["x", "all_x", "marked_x"]);
    mark_axis(&mut r, Y, A2, D3, ["y", "all_y", "marked_y"]);
    code! { r;
        add.L D2, D2;
        dbra D7, "body";
    }
    r.note(" Running sums turn those ends into the bands between them.");
    for (sum, label) in [(D3, "sum_y"), (D4, "sum_x")] {
        code! { r; moveq 7, D7; label label; }
        for _ in 0..8 {
            code! { r; add.L At(A3), sum; mov.L sum, Inc(A3); }
        }
        r.dbra(D7, label);
    }
    r.rts();
    r
}

/// `first_band` gathers the bodies that are already present when the table begins.
fn mark_axis(
    r: &mut Routine,
    axis: Axis,
    table: Address,
    first_band: Data,
    labels: [&'static str; 3],
) {
    let [read, everywhere, marked] = labels;
    read_sweep(r, A0, [D0, D1], read);
    code! { r;
        cmp.W -LONGEST_MARK, D1;
        blt everywhere;
        not.W D1;
        add.W D0, D1;
        addq.W axis.band, D1;
        subq.W REACH - 1, D0;
    }
    [D0, D1].into_iter().for_each(|at| to_index(r, axis, at));
    code! { r;
        add.L D2, Idx(0, table, D0);
        sub.L D2, Idx(0, table, D1);
        cmp.W D0, D1;
        bhi marked;
        label everywhere;
        or.L D2, first_band;
        label marked;
    }
}

fn to_index(r: &mut Routine, axis: Axis, at: Data) {
    if axis.band == 8 {
        r.lsr(Size::W, 1, at);
    }
    r.and(Size::W, D5, at);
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
    code! { r; mov.W 0xfc, D5; label "body"; }
    if own_group {
        code! { r; add.L D6, D6; addq.L 1, D6; }
    }
    read_sweep(&mut r, A0, [D0, D1], "x");
    to_index(&mut r, X, D0);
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
    to_index(&mut r, Y, D0);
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
    look_further(&mut r, Y, A2, D3, "down");
    code! { r; and.L D3, D2; bra "looked"; 'wide: mov.L Idx(0, A1, D0), D2; }
    look_further(&mut r, X, A1, D2, "along");
    code! { r; tst.L D2; bra "column"; }
    r
}

fn look_further(r: &mut Routine, axis: Axis, table: Address, bits: Data, again: &'static str) {
    code! { r;
        cmp.W REACH - LONGEST_LOOK, D1;
        bge again;
        mov.W REACH - LONGEST_LOOK, D1;
        label again;
        addq.W 4 * REACH / axis.band, D0;
        and.W D5, D0;
        or.L Idx(0, table, D0), bits;
        addq.W REACH, D1;
        bmi again;
    }
}

/// The bits of one axis's bands.
struct Table {
    axis: Axis,
    bits: [u32; BANDS],
}

impl Table {
    fn band(&self, at: i64) -> usize {
        (at >> self.axis.band.ilog2()) as usize % BANDS
    }

    fn mark(&mut self, extent: Extent, bit: u32, spent: &mut Cycles) {
        let (start, length) = extent.swept(spent);
        if length > LONGEST_MARK.into() {
            return self.bits.iter_mut().for_each(|bits| *bits |= bit);
        }
        let first = self.band(start - i64::from(REACH) + 1);
        let after = self.band(start + length - 1 + i64::from(self.axis.band));
        *spent += self.axis.mark + WRAPPED * u32::from(after <= first);
        let count = (after + BANDS - first) % BANDS;
        (first..first + count).for_each(|band| self.bits[band % BANDS] |= bit);
    }

    fn look(&self, extent: Extent, spent: &mut Cycles) -> u32 {
        let (start, length) = extent.swept(spent);
        let further = (length.clamp(1, LONGEST_LOOK.into()) - 1) / i64::from(REACH);
        if further > 0 {
            *spent += self.axis.long + FURTHER_BAND * further as u32;
            *spent += EVERY_BAND * u32::from(length > LONGEST_LOOK.into());
        }
        (0..=further).fold(0, |bits, n| bits | self.bits[self.band(start + n * i64::from(REACH))])
    }
}

/// Calls `found` with the indices in `many` and `few` of each pair that may touch. Without `few`,
/// the pairs are those within `many`, the later body first.
pub fn run(many: &[Record], few: Option<&[Record]>, mut found: impl FnMut(usize, usize)) -> Cycles {
    let mut spent = Cycles::ZERO;
    for (first, batch) in (0..).step_by(BATCH).zip(few.unwrap_or(many).chunks(BATCH)) {
        let first_row = if few.is_some() { 0 } else { first + 1 };
        if first_row >= many.len() {
            break;
        }
        let [mut y, mut x] = [Y, X].map(|axis| Table { axis, bits: [0; BANDS] });
        for (number, body) in batch.iter().enumerate() {
            y.mark(body.y, 1 << number, &mut spent);
            x.mark(body.x, 1 << number, &mut spent);
        }
        let mut ends_on_a_clear_line = false;
        for (row, body) in many.iter().enumerate().skip(first_row) {
            let mut bits = x.look(body.x, &mut spent);
            if few.is_none() {
                bits &= !u32::MAX.unbounded_shl((row - first) as u32);
                spent += OWN_GROUP;
            }
            let shares_a_column = bits != 0;
            if shares_a_column {
                bits &= y.look(body.y, &mut spent);
            }
            ends_on_a_clear_line = shares_a_column && bits == 0;
            spent += CLEAR_COLUMN + LINE * u32::from(shares_a_column) + NEAR * u32::from(bits != 0);
            while bits != 0 {
                let number = bits.trailing_zeros();
                spent += FOUND + HIGH_WORD * (number / 16) + HIGH_BYTE * (number / 8 % 2);
                found(row, first + number as usize);
                bits &= bits - 1;
            }
        }
        spent += TABLES
            + MARKED.times(batch.len())
            + LOOK_CALL
            + LAST_IS_CLEAR * u32::from(ends_on_a_clear_line);
    }
    spent
}

/// The most that [`run`] can cost if it finds `pairs` pairs, wherever the bodies are.
pub fn most(many: impl Iterator<Item = Record>, few: usize, pairs: usize) -> Cycles {
    let mut looks = TABLES + LOOK_CALL + LAST_IS_CLEAR;
    let [y, x] = [Y, X].map(|axis| Table { axis, bits: [0; BANDS] });
    for body in many {
        looks += CLEAR_COLUMN + LINE + OWN_GROUP;
        y.look(body.y, &mut looks);
        x.look(body.x, &mut looks);
    }
    let marks = MARKED + Y.mark + X.mark + WRAPPED * 2 + DIRECTIONS;
    looks.times(batches(few))
        + marks.times(few)
        + (NEAR + FOUND + HIGH_WORD + HIGH_BYTE).times(pairs)
}

/// How many times the two routines are called for a smaller group of `few`.
pub fn batches(few: usize) -> usize {
    few.div_ceil(BATCH)
}
