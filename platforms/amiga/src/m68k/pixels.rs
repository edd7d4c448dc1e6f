//! Pixel tests on the CPU: a single `btst`, and two masks ANDed row by row.

use super::emitter::{Routine, code};
use super::operand::{Operand::*, *};
use super::timing::{shift, unsigned_product};
use beamtime::budget::Cycles;
use beamtime::collision::Mask;
use beamtime::math::{IVec2, ivec2};

const PROBE: Cycles = Cycles(98);
const OVERLAP: Cycles = Cycles(228);
const SWAPPED: Cycles = Cycles(12);
const RIGHT_IS_LOWER: Cycles = Cycles(4);
const CUT: Cycles = Cycles(2);
const ROWS_CALL: Cycles = Cycles(46);
const ROW: Cycles = Cycles(34);
const WORD: Cycles = Cycles(50);
/// What a hit saves by ending both loops.
const HIT: Cycles = Cycles(4);

pub fn probe_routine() -> Routine {
    let mut r = Routine::new(
        "probe",
        "Tests one pixel of a mask (ne if it is set). a3: the mask's header. d0, d1: the pixel.",
    );
    code! { r;
        mulu Off(4, A3), D1;
        add.L Off(6, A3), D1;
        mov.L D1, A0;
        mov.W D0, D1;
        lsr.W 3, D1;
        not.W D0;
        btst D0, Idx(0, A0, D1);
        rts;
    }
    r
}

/// Whether the pixel of `mask` that lies `at` from its corner is set.
pub fn probe(mask: &Mask, at: IVec2, spent: &mut Cycles) -> bool {
    *spent += PROBE + unsigned_product(row_bytes(mask.bounds().size()).into());
    mask.contains(mask.bounds().min + at)
}

/// The most that [`probe`] can cost.
pub fn most_for_a_probe() -> Cycles {
    PROBE + unsigned_product(-1)
}

/// The bytes in a row of a mask of `size`, with its blank word.
pub fn row_bytes(size: IVec2) -> i32 {
    (size.x + 31) / 16 * 2
}

/// Where two masks overlap, as whole words of the one that is further left.
#[derive(Clone, Copy, Debug)]
pub struct Overlap {
    /// Whether the first mask is the one further right.
    pub first_is_right: bool,
    /// The first word and row of the left mask. The right one starts with its first word.
    pub left: IVec2,
    pub right_row: i32,
    /// How far the right mask must be shifted to line up.
    pub shift: i32,
    pub words: i32,
    pub rows: i32,
}

impl Overlap {
    /// For masks of `sizes`, when the first one's corner lies `at` from the second one's.
    pub fn new(sizes: [IVec2; 2], at: IVec2, spent: &mut Cycles) -> Self {
        let first_is_right = at.x >= 0;
        let ([right, left], at) =
            if first_is_right { (sizes, at) } else { ([sizes[1], sizes[0]], -at) };
        let (left_row, right_row) = (at.y.max(0), (-at.y).max(0));
        let (left_rows, right_rows) = (left.y - left_row, right.y - right_row);
        let end = left.x.min(at.x + right.x);
        *spent += OVERLAP + SWAPPED * u32::from(!first_is_right);
        *spent += unsigned_product(row_bytes(if at.y < 0 { right } else { left }).into());
        *spent += RIGHT_IS_LOWER * u32::from(at.y >= 0);
        *spent += CUT * (u32::from(right_rows < left_rows) + u32::from(end < left.x));
        Self {
            first_is_right,
            left: ivec2(at.x / 16, left_row),
            right_row,
            shift: at.x % 16,
            words: (end - 1) / 16 - at.x / 16 + 1,
            rows: left_rows.min(right_rows),
        }
    }

    /// The two of a pair, with the left one first.
    pub fn ordered<T>(self, [first, second]: [T; 2]) -> [T; 2] {
        if self.first_is_right { [second, first] } else { [first, second] }
    }

    /// The largest overlap of masks of `sizes`, and the most that working it out can cost.
    pub fn most(sizes: [IVec2; 2]) -> (Self, Cycles) {
        let size = sizes[0].min(sizes[1]);
        let (words, rows) = (row_bytes(size) / 2, size.y);
        let all =
            Self { first_is_right: true, left: IVec2::ZERO, right_row: 0, shift: 15, words, rows };
        (all, OVERLAP + SWAPPED + RIGHT_IS_LOWER + CUT * 2 + unsigned_product(-1))
    }
}

/// Works out an [`Overlap`]. It leaves the left and right masks' addresses in a0 and a1 and their
/// modulos in d4 and d7, the shift in d1, the words in d2 and the rows in d3.
pub fn find_overlap(r: &mut Routine) {
    code! { r;
        /// Make a0 the mask on the left.
        mov.L A3, A0;
        mov.L A2, A1;
        tst.W D0;
        bpl "ordered";
        exg A0, A1;
        neg.W D0;
        neg.W D1;
        'ordered: load.W Inc(A0), 2..=4;
        mov.L At(A0), A0;
        load.W Inc(A1), 5..=7;
        mov.L At(A1), A1;
        /// Skip the rows that are above the other mask.
        tst.W D1;
        bmi "higher";
        sub.W D1, D3;
        mulu D4, D1;
        add.L D1, A0;
        bra "level";
        'higher: add.W D1, D6;
        neg.W D1;
        mulu D7, D1;
        add.L D1, A1;
        'level: cmp.W D6, D3;
        ble "rows";
        mov.W D6, D3;
        /// Count the left mask's words under the overlap.
        'rows: add.W D0, D5;
        cmp.W D5, D2;
        ble "end";
        mov.W D5, D2;
        'end: moveq 15, D1;
        add.W D1, D2;
        and.W D0, D1;
        lsr.W 4, D2;
        lsr.W 4, D0;
        sub.W D0, D2;
        add.W D0, D0;
        add.W D0, A0;
        mov.W D2, D0;
        add.W D0, D0;
        sub.W D0, D4;
        sub.W D0, D7;
    }
}

pub fn rows_routine() -> Routine {
    let mut r = Routine::new(
        "and_rows",
        "Tests two masks with the CPU (ne if they overlap). Their boxes must overlap.
         a2, a3: their headers. d0, d1: the first's corner less the second's.",
    );
    find_overlap(&mut r);
    code! { r;
        subq.W 1, D2;
        subq.W 1, D3;
        'row: mov.W D2, D5;
        'word: mov.L At(A0), D0;
        addq.L 2, A0;
        lsl.L D1, D0;
        swap D0;
        and.W Inc(A1), D0;
        dbne D5, "word";
        add.W D4, A0;
        add.W D7, A1;
        dbne D3, "row";
        rts;
    }
    r
}

/// Whether two masks share a pixel, when the first one's corner lies `at` from the second one's.
pub fn and_rows(masks: [&Mask; 2], at: IVec2, spent: &mut Cycles) -> bool {
    let overlap = Overlap::new(masks.map(|mask| mask.bounds().size()), at, spent);
    let [left, right] = overlap.ordered(masks);
    let left_start = left.bounds().min + overlap.left * ivec2(16, 1) + ivec2(overlap.shift, 0);
    let right_start = right.bounds().min + ivec2(0, overlap.right_row);
    *spent += ROWS_CALL;
    for row in 0..overlap.rows {
        *spent += ROW;
        for at in (0..overlap.words).map(|word| ivec2(16 * word, row)) {
            *spent += WORD + shift(overlap.shift);
            if (left.word(left_start + at) & right.word(right_start + at)) >> 48 != 0 {
                *spent -= HIT;
                return true;
            }
        }
    }
    false
}

/// The most that [`and_rows`] can cost for masks of `sizes`.
pub fn most_for_rows(sizes: [IVec2; 2]) -> Cycles {
    let (overlap, set_up) = Overlap::most(sizes);
    let row = ROW + (WORD + shift(overlap.shift)) * overlap.words as u32;
    set_up + ROWS_CALL + row * overlap.rows as u32
}
