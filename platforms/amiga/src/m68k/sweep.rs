//! The exact test of two moving boxes. It multiplies only for a pair that has passed a corner.

use super::emitter::{Routine, code};
use super::operand::{Operand::*, *};
use super::record::{Extent, Record};
use super::timing::unsigned_product;
use beamtime::budget::Cycles;

/// Calling the routine, for any number of pairs.
pub const CALL: Cycles = Cycles(38);
const PAIR: Cycles = Cycles(26);
const MIRRORED: Cycles = Cycles(12);
const FALLS_SHORT: Cycles = Cycles(72);
const ALREADY_PAST: Cycles = Cycles(84);
const MEETS: Cycles = Cycles(82);
const LEFT_BY_X: Cycles = Cycles(22);
const LEFT_BY_Y: Cycles = Cycles(32);
const STAYS: Cycles = Cycles(30);
const NO_CORNER: Cycles = Cycles(14);
const CORNER: Cycles = Cycles(30);
const CORNER_MISSED: Cycles = Cycles(2);
const TOUCHED: Cycles = Cycles(32);

/// How two bodies met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meeting {
    /// They touched during the tick, and are apart at its end.
    Passed,
    /// They overlap at the end of the tick.
    Staying,
}

pub fn routine() -> Routine {
    let mut r = Routine::new(
        "sweep",
        "Tests pairs of moving boxes exactly. a4: the pairs; d7: their number, less 1.
         Each pair that touched goes to (a5)+, with a word that is 1 if it still does.",
    );
    code! { r; 'pair: mov.W Inc(A4), A0; mov.W Inc(A4), A1; }
    r.note(
        " On each axis: how deep the mover ends up, its speed, and how far it has to go to leave.",
    );
    for ([depth, speed, exit], forward) in [([D0, D1, D2], "right"), ([D3, D4, D5], "down")] {
        code! { r;
            mov.W Inc(A0), depth;
            sub.W Inc(A1), depth;
            mov.W Inc(A0), speed;
            sub.W Inc(A1), speed;
            bpl forward;
            neg.W depth;
            neg.W speed;
            exg A0, A1;
            label forward;
            mov.W Inc(A1), exit;
            sub.W depth, exit;
            add.W Inc(A0), depth;
            ble "next";
            add.W speed, exit;
            ble "next";
        }
    }
    code! { r;
        moveq 1, D6;
        cmp.W D1, D2;
        ble "left";
        cmp.W D4, D5;
        bgt "touched";
        /// It must enter on each axis before it leaves on the other.
        'left: moveq 0, D6;
    }
    for ([depth, speed, other_speed, other_exit], done) in
        [([D0, D1, D4, D5], "other"), ([D3, D4, D1, D2], "touched")]
    {
        code! { r;
            sub.W speed, depth;
            bge done;
            neg.W depth;
            mulu other_speed, depth;
            mulu speed, other_exit;
            cmp.L other_exit, depth;
            bcc "next";
            label done;
        }
    }
    code! { r;
        mov.L Off(-4, A4), Inc(A5);
        mov.W D6, Inc(A5);
        'next: dbra D7, "pair";
        rts;
    }
    r
}

/// One box's way through another along one axis, mirrored so that it goes forwards.
#[derive(Clone, Copy)]
struct Passage {
    entry: i64,
    exit: i64,
    speed: i64,
}

impl Passage {
    fn of(a: Extent, b: Extent, spent: &mut Cycles) -> Option<Self> {
        let (a, b, mirrored) = if a.step >= b.step { (a, b, 0) } else { (b, a, 1) };
        let (speed, depth) = (a.step - b.step, a.at + a.size - b.at);
        let exit = b.at + b.size - a.at + speed;
        *spent += MIRRORED * mirrored;
        *spent += match (depth > 0, exit > 0) {
            (false, _) => FALLS_SHORT,
            (true, false) => ALREADY_PAST,
            (true, true) => MEETS,
        };
        (depth > 0 && exit > 0).then_some(Self { entry: speed - depth, exit, speed })
    }

    fn stays(self) -> bool {
        self.exit > self.speed
    }

    fn enters_before_exit_of(self, other: Self, spent: &mut Cycles) -> bool {
        if self.entry <= 0 {
            *spent += NO_CORNER;
            return true;
        }
        let product = |a: i64, b: i64| i128::from(a) * i128::from(b);
        let enters = product(self.entry, other.speed) < product(other.exit, self.speed);
        *spent += CORNER + unsigned_product(other.speed) + unsigned_product(self.speed);
        *spent += CORNER_MISSED * u32::from(!enters);
        enters
    }
}

/// Tests one pair.
pub fn run(a: &Record, b: &Record, spent: &mut Cycles) -> Option<Meeting> {
    *spent += PAIR;
    let x = Passage::of(a.x, b.x, spent)?;
    // The routine has swapped the bodies if it mirrored x.
    let (a, b) = if a.x.step >= b.x.step { (a, b) } else { (b, a) };
    let y = Passage::of(a.y, b.y, spent)?;
    if x.stays() && y.stays() {
        *spent += STAYS + TOUCHED;
        return Some(Meeting::Staying);
    }
    *spent += if x.stays() { LEFT_BY_Y } else { LEFT_BY_X };
    let touched = x.enters_before_exit_of(y, spent) && y.enters_before_exit_of(x, spent);
    *spent += TOUCHED * u32::from(touched);
    touched.then_some(Meeting::Passed)
}

/// The most that [`run`] can cost.
pub fn most() -> Cycles {
    let corner = CORNER + unsigned_product(-1) * 2;
    PAIR + (MIRRORED + MEETS + corner) * 2 + LEFT_BY_Y + TOUCHED
}

/// The most that it can cost for two boxes that stand still.
pub fn most_standing() -> Cycles {
    PAIR + MEETS * 2 + STAYS + TOUCHED
}
