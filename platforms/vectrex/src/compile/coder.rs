//! Times the loads and stores that make a list of ramps happen.
//!
//! A is always 0, so `std` opens the multiplexer with B on the DAC, and `sta` starts a ramp. X and U
//! hold the other 16-bit values. A stroke with nothing to reuse takes 19 cycles:
//!
//! ```text
//! ldb #y   ldx #$01xx     while the last ramp is still running
//! std <0   stx <0         Y through the open multiplexer; shut it; X
//! sta <5                  start
//! ```
//!
//! One byte in the shift register both lights and blanks a short stroke.

use super::ramps::Ramp;
use super::via::{self, Via, pair};
use crate::beam::Console;
use beamtime::budget::Cycles;

/// How many ramps ahead to look when choosing a register to overwrite.
const LOOK_AHEAD: usize = 6;
/// The shift register's byte for a dot, and the cycles that it lights.
const DOT: u8 = 0xFE;
pub(super) const DOT_DWELL: Cycles = Cycles(14);
/// The cycles from a store to the shift register until its last bit.
const LAST_BIT: i32 = via::SHIFT_DELAY + 14;
/// The cycles of `rts`, and those from the last stroke of one glyph to the start of the next.
pub(super) const RETURN: i32 = 5;
const NEXT_GLYPH: i32 = RETURN + 3 + 13;
/// How far into an instruction a direct store first writes.
const FIRST_WRITE: i32 = 4;
/// The cycles of loading B and storing it.
const PUT_BYTE: i32 = 6;
const START: Op = Op::Store(Source::A, Via::Start);

/// Where a routine keeps its DAC values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    /// In the instructions: about 11 bytes a stroke.
    Unrolled,
    /// In a table that shared code follows: 5 bytes a stroke, and about 5 cycles more.
    Table,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Source {
    A,
    B,
    D,
    X,
    U,
}

/// One step of a routine, which is one instruction unless it waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Op {
    LoadB(u8),
    LoadX(u16),
    LoadU(u16),
    Store(Source, Via),
    /// Does nothing for at least 2 cycles.
    Wait(u32),
    /// Polls until the move to the object has ended.
    AwaitPlace,
    /// Points U at the routine's table.
    OpenTable,
    /// Pulls B, X and the address of the next piece of shared code from the table.
    Fetch(u8, u16),
}

impl Op {
    pub fn cycles(self) -> i32 {
        match self {
            Self::LoadB(_) => 2,
            Self::LoadX(_) | Self::LoadU(_) | Self::OpenTable => 3,
            Self::Store(Source::A | Source::B, _) => 4,
            Self::Store(..) => 5,
            Self::Wait(cycles) => cycles as i32,
            Self::AwaitPlace => 0,
            Self::Fetch(..) => 10,
        }
    }
}

/// The instructions that start one ramp.
#[derive(Default)]
struct Stroke {
    /// Those that may run during the last ramp: a load for each of X, U and B, or a fetch.
    loads: [Option<Op>; 3],
    /// Y, its settling, X and the start.
    stores: [Option<Op>; 4],
}

pub(super) struct Coder {
    pub ops: Vec<Op>,
    pub now: i32,
    /// When each ramp starts.
    pub starts: Vec<i32>,
    encoding: Encoding,
    console: Console,
    awaiting_place: bool,
    b: Option<u8>,
    /// X and U.
    words: [Option<u16>; 2],
    open: bool,
    held_y: Option<u8>,
    dac: Option<u8>,
    scale: Option<u8>,
    lit: bool,
    dac_set: i32,
    ramp_end: i32,
    /// When the beam may next start to move.
    still_until: i32,
    shifter_free: i32,
}

impl Coder {
    /// Starts a routine that is `placed` by a move of its own, or else goes on from the last one.
    pub fn new(encoding: Encoding, console: Console, placed: bool) -> Self {
        let ramp_end = if placed { 0 } else { FIRST_WRITE };
        let mut coder = Self {
            ops: Vec::with_capacity(160),
            now: 0,
            starts: Vec::with_capacity(32),
            encoding,
            console,
            awaiting_place: placed,
            b: None,
            words: [None; 2],
            open: false,
            held_y: None,
            dac: None,
            scale: None,
            lit: false,
            dac_set: -via::X_HOLD,
            ramp_end,
            still_until: ramp_end,
            shifter_free: ramp_end,
        };
        if encoding == Encoding::Table {
            coder.push(Op::OpenTable);
        }
        coder
    }

    /// Codes `ramps`, then either zeroes the beam or leaves it ready for a routine that goes on.
    pub fn code(&mut self, ramps: &[Ramp], zero: bool) {
        for (index, &ramp) in ramps.iter().enumerate() {
            if ramp.is_dot() {
                self.dot();
            } else {
                self.stroke(&ramps[index..ramps.len().min(index + LOOK_AHEAD)]);
            }
        }
        self.await_place();
        if zero {
            self.wait_until(self.still_until - PUT_BYTE);
            self.put(via::ZERO, Via::Control);
        } else {
            self.wait_until(self.still_until.max(self.shifter_free) - NEXT_GLYPH - FIRST_WRITE);
        }
        self.now += RETURN;
    }

    /// Codes the first of the ramps `ahead`.
    fn stroke(&mut self, ahead: &[Ramp]) {
        let ramp = ahead[0];
        let (y, x) = (ramp.dac.y as u8, ramp.dac.x as u8);
        let scale = self.console.scale_for(ramp.cycles as u32) as u8;
        let Stroke { loads, stores } = match self.encoding {
            Encoding::Unrolled => self.unrolled(y, x, scale, ahead),
            Encoding::Table => self.tabled(y, x, scale),
        };
        let loading: i32 = loads.iter().flatten().map(|op| op.cycles()).sum();
        let storing: i32 = stores.iter().flatten().map(|op| op.cycles()).sum();
        let lights = ramp.lit && !self.lit;
        // Lighting takes a pause after the last ramp, and a free shift register just after this one starts.
        let earliest_light = (self.ramp_end + via::PAUSE).max(self.shifter_free - PUT_BYTE);
        let start = self.still_until.max(if lights { earliest_light } else { 0 });
        if !self.awaiting_place {
            let first_store =
                stores.iter().flatten().next().map_or(0, |&store| self.earliest(store));
            self.wait_until(first_store.max(start - storing) - loading);
        }
        for op in loads.into_iter().flatten() {
            if !matches!(op, Op::LoadX(_) | Op::LoadU(_)) {
                self.await_place();
            }
            self.push(op);
        }
        self.await_place();
        stores.into_iter().flatten().for_each(|op| self.push(op));

        (self.held_y, self.dac, self.scale) = (Some(y), Some(x), Some(scale));
        self.starts.push(self.now);
        self.ramp_end = self.now + ramp.cycles;
        self.still_until = self.ramp_end;
        if ramp.lit {
            self.light(ahead.get(1).is_some_and(|next| next.lit && !next.is_dot()));
        }
    }

    /// The earliest time at which `store` may begin without disturbing the last ramp.
    fn earliest(&self, store: Op) -> i32 {
        let x_held = self.dac_set + via::X_HOLD - store.cycles();
        match store {
            Op::Store(_, Via::PortB) => x_held.max(self.ramp_end + via::END_MARGIN - FIRST_WRITE),
            Op::Store(_, Via::PortA) => x_held.max(self.ramp_end - FIRST_WRITE),
            _ => self.ramp_end - FIRST_WRITE,
        }
    }

    /// A stroke without the loads and stores whose values are already in place.
    fn unrolled(&mut self, y: u8, x: u8, scale: u8, ahead: &[Ramp]) -> Stroke {
        let mut stroke = Stroke::default();
        let sets_y = self.held_y != Some(y);
        let sets_x = if sets_y { x != y } else { self.dac != Some(x) };
        let shuts = sets_x && (sets_y || self.open);
        self.open = !sets_x && (sets_y || self.open);

        let mut taken = [false; 2];
        let mut word = |coder: &mut Self, word: u16, needed: bool| {
            let register = coder.register_for(word, &taken, ahead, needed)?;
            taken[register] = true;
            if coder.words[register].replace(word) != Some(word) {
                stroke.loads[register] = Some([Op::LoadX, Op::LoadU][register](word));
            }
            Some([Source::X, Source::U][register])
        };
        let x_word = shuts.then(|| word(self, pair(via::SHUT, x), true)).flatten();
        let scale_word = (self.scale != Some(scale)).then(|| word(self, pair(scale, 0), true));
        let y_word = sets_y.then(|| word(self, pair(via::OPEN_Y, y), false));

        let mut in_b = |byte, source| {
            stroke.loads[2] = (self.b != Some(byte)).then_some(Op::LoadB(byte));
            source
        };
        let store_y = y_word.map(|word| word.unwrap_or_else(|| in_b(y, Source::D)));
        let store_x = sets_x.then(|| match x_word {
            Some(word) => Op::Store(word, Via::PortB),
            None if x == 0 => Op::Store(Source::A, Via::PortA),
            None => Op::Store(in_b(x, Source::B), Via::PortA),
        });
        let start = scale_word.flatten().map_or(START, |word| Op::Store(word, Via::Scale));
        let store_y = store_y.map(|source| Op::Store(source, Via::PortB));
        stroke.stores = [store_y, store_y.and(self.settling()), store_x, Some(start)];
        stroke
    }

    /// X or U for `word`: the one that has it, or else the one whose value is needed last. A word
    /// that could also go through D gets an idle one if its ramp is dark and recurs soon: blanking
    /// leaves no time before such a ramp to load B.
    fn register_for(
        &self,
        word: u16,
        taken: &[bool; 2],
        ahead: &[Ramp],
        needed: bool,
    ) -> Option<usize> {
        let next_use = |word: Option<u16>, ahead: &[Ramp]| {
            let uses = |ramp: &Ramp| {
                let (y, x) = (ramp.dac.y as u8, ramp.dac.x as u8);
                word == Some(pair(via::OPEN_Y, y)) || x != y && word == Some(pair(via::SHUT, x))
            };
            ahead.iter().position(uses).unwrap_or(usize::MAX)
        };
        let free = || (0..2).filter(|&register| !taken[register]);
        free().find(|&register| self.words[register] == Some(word)).or_else(|| {
            let (wait, register) = free().map(|r| (next_use(self.words[r], ahead), r)).max()?;
            (needed
                || wait == usize::MAX && !ahead[0].lit && next_use(Some(word), &ahead[1..]) == 1)
                .then_some(register)
        })
    }

    fn tabled(&mut self, y: u8, x: u8, scale: u8) -> Stroke {
        let mut loads = [None, None, Some(Op::Fetch(y, pair(via::SHUT, x)))];
        if self.scale != Some(scale) {
            loads[..2]
                .copy_from_slice(&[Op::LoadB(scale), Op::Store(Source::B, Via::Scale)].map(Some));
        }
        let store_y = (self.held_y != Some(y)).then_some(Op::Store(Source::D, Via::PortB));
        let store_x = Op::Store(Source::X, Via::PortB);
        Stroke {
            loads,
            stores: [store_y, store_y.and(self.settling()), Some(store_x), Some(START)],
        }
    }

    fn settling(&self) -> Option<Op> {
        settling(self.console).map(Op::Wait)
    }

    /// Lights the ramp that has just started, if the beam is dark, and blanks it unless it `stays`.
    fn light(&mut self, stays: bool) {
        let blank_at = if stays { i32::MAX } else { self.ramp_end + via::BLANK_AFTER };
        if !self.lit {
            self.shift(self.now + via::LIGHT_AFTER, blank_at);
        }
        if !stays {
            if self.lit {
                self.wait_until((blank_at - LAST_BIT).max(self.shifter_free) - PUT_BYTE);
                self.shift(i32::MIN, blank_at);
            }
            self.still_until = self.ramp_end + via::PAUSE;
        }
    }

    /// Stores the byte whose bits light the beam between two times.
    fn shift(&mut self, light_at: i32, blank_at: i32) {
        let first_bit = self.now + PUT_BYTE + via::SHIFT_DELAY;
        let is_lit = |bit: i32| (light_at..blank_at).contains(&(first_bit + 2 * bit));
        self.put((0..8).fold(0, |byte, bit| byte << 1 | u8::from(is_lit(bit))), Via::Shift);
        self.lit = is_lit(7);
        self.shifter_free = self.now + via::SHIFT_BUSY;
    }

    fn dot(&mut self) {
        self.await_place();
        let arrival = self.ramp_end + via::BLANK_AFTER - via::SHIFT_DELAY;
        self.wait_until(arrival.max(self.shifter_free) - PUT_BYTE);
        self.put(DOT, Via::Shift);
        self.starts.push(self.now);
        self.shifter_free = self.now + via::SHIFT_BUSY;
        self.still_until = self.now + LAST_BIT - via::LIGHT_AFTER;
    }

    /// Time starts again from 0 after this, and the poll leaves its mask in B.
    fn await_place(&mut self) {
        if std::mem::take(&mut self.awaiting_place) {
            self.push(Op::AwaitPlace);
            (self.now, self.b) = (0, Some(via::RAMP_DONE));
        }
    }

    fn put(&mut self, byte: u8, register: Via) {
        self.push(Op::LoadB(byte));
        self.push(Op::Store(Source::B, register));
    }

    fn wait_until(&mut self, time: i32) {
        if time > self.now {
            self.push(Op::Wait((time - self.now).max(2) as u32));
        }
    }

    fn push(&mut self, op: Op) {
        if let Op::LoadB(byte) | Op::Fetch(byte, _) = op {
            self.b = Some(byte);
        }
        self.now += op.cycles();
        if let Op::Store(_, Via::PortA | Via::PortB) = op {
            self.dac_set = self.now;
        }
        self.ops.push(op);
    }
}

/// The wait for Y to settle, if there is one. No instruction takes less than 2 cycles.
pub(super) fn settling(console: Console) -> Option<u32> {
    (console.y_settling > Cycles::ZERO).then_some(console.y_settling.0.max(2))
}
