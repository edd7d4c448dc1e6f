//! The routine that draws raster text: one sweep for each row, and a dark one back.

use super::coder::{NEXT_ENTRY, Op, Source, settling};
use super::link::Linker;
use super::via::{self, Via, pair};
use crate::beam::{Beam, Console, UNIT};
use crate::font::{self, raster};
use crate::m6809::Index::{S, U, X};
use crate::m6809::{Label, imm};
use beamtime::budget::Cycles;
use glam::{IVec2, ivec2};

/// The cycles of a sweep before its first pixel.
const LEAD: u32 = 12;
/// The byte after the last character in the list.
const END: u8 = 0x80;
/// The cycles of the step from one row down to the next, which ends while the loop turns.
const STEP: u32 = 8;
/// The cycles of the instructions before the rows, around each row's ramps, and after the rows.
const SET_UP: u32 = 3;
const ROW_LOOP: u32 = 5 + 4 + 3;
const FINISH: u32 = 5 + 6 + NEXT_ENTRY as u32;

/// A string of raster text. In the display list, its characters follow its entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RasterText {
    pub text: String,
    /// The height, and the distance between characters, in game units.
    pub size: u8,
    pub console: Console,
}

/// One of a row's three ramps: along, back and down.
struct Sweep {
    dac: IVec2,
    cycles: u32,
}

impl RasterText {
    /// The largest size whose sweep the DAC can make.
    pub const LARGEST: u8 = 17;

    /// The DAC value that sweeps text of `size`.
    pub fn speed(size: u8) -> i32 {
        (i32::from(size) * UNIT + raster::PITCH as i32 / 2) / raster::PITCH as i32
    }

    /// Where the beam must start, from the bottom left corner of the text, in game units.
    pub fn start(&self) -> IVec2 {
        ivec2(-(Self::speed(self.size) * LEAD as i32 + UNIT / 2) / UNIT, self.size.into())
    }

    /// What follows the list entry: the characters and their end, in whole words.
    pub fn words(&self) -> Vec<u16> {
        let glyphs = self.text.chars().map(|character| font::index(character).unwrap_or(0) as u8);
        let bytes: Vec<u8> = glyphs.chain([END, END]).collect();
        bytes.chunks_exact(2).map(|bytes| pair(bytes[0], bytes[1])).collect()
    }

    fn sweeps(&self) -> [Sweep; 3] {
        let (speed, along) =
            (Self::speed(self.size), LEAD + raster::PITCH * self.text.len() as u32);
        // These divide every sweep's time, so the way back is exactly as long.
        let fits =
            |&times: &u32| speed * times as i32 <= 127 && along / times > self.console.overshoot.0;
        let times = [6, 3, 2].into_iter().find(fits).unwrap_or(1);
        let step = STEP.max(self.console.overshoot.0 + 1);
        let down = (i32::from(self.size) * UNIT / font::HEIGHT + step as i32 / 2) / step as i32;
        [
            Sweep { dac: ivec2(speed, 0), cycles: along },
            Sweep { dac: ivec2(-speed * times as i32, 0), cycles: along / times },
            Sweep { dac: ivec2(0, -down), cycles: step },
        ]
    }

    /// The steps that start a sweep.
    fn start_ops(&self, sweep: &Sweep) -> Vec<Op> {
        let scale = (self.console.scale_for(sweep.cycles) as u16).swap_bytes();
        let mut ops =
            vec![Op::LoadU(pair(via::OPEN_Y, sweep.dac.y as u8)), Op::Store(Source::U, Via::PortB)];
        ops.extend(settling(self.console).map(Op::Wait));
        ops.extend([
            Op::LoadU(pair(via::SHUT, sweep.dac.x as u8)),
            Op::Store(Source::U, Via::PortB),
        ]);
        ops.extend([Op::LoadU(scale), Op::Store(Source::U, Via::Scale)]);
        ops
    }

    /// The steps from the end of a row's characters to the start of the step down.
    fn return_ops(&self) -> Vec<Op> {
        let [_, back, down] = self.sweeps();
        // The next store's first write comes 7 cycles after the wait.
        let wait = Op::Wait((back.cycles + via::END_MARGIN as u32).saturating_sub(7).max(2));
        [self.start_ops(&back), vec![wait], self.start_ops(&down)].concat()
    }

    /// Its cycles, from its entry to the next.
    pub fn cycles(&self) -> Cycles {
        let [along, ..] = self.sweeps();
        let ops = self.start_ops(&along).into_iter().chain(self.return_ops());
        let row = ops.map(|op| op.cycles() as u32).sum::<u32>() + along.cycles + ROW_LOOP;
        Cycles(SET_UP + row * raster::ROWS as u32 + FINISH)
    }

    /// Moves `beam` as the routine does.
    pub fn trace(&self, beam: &mut Beam) {
        let [along, back, down] = self.sweeps();
        for row in 0..raster::ROWS {
            raster::scan(beam, &self.text, row, along.dac.x, Cycles(LEAD));
            for sweep in [&back, &down] {
                beam.ramp(sweep.dac, self.console.scale_for(sweep.cycles), false);
            }
        }
        beam.zero();
    }

    /// The address for its list entry. Strings of one size and length share their code.
    pub fn link(&self, linker: &mut Linker) -> Label {
        let font = linker.shared("raster_font", "A byte for each glyph, row by row.", |linker| {
            linker.asm.bytes(raster::BYTES.as_flattened().iter().copied());
        });
        let (size, length) = (self.size, self.text.len());
        let comment = format!(
            "Raster text, {size} high: {} cycles. {length} glyph numbers follow the entry, then ${END:X} to a whole word.",
            self.cycles()
        );
        let name = format!("raster_{size}_{length}_{}", self.console.y_settling.0);
        linker.shared(&name, &comment, |linker| self.write(linker, font))
    }

    fn write(&self, linker: &mut Linker, font: Label) {
        let [shift, control] = [Via::Shift, Via::Control].map(|register| linker.via(register));
        let row = linker.asm.ldx(imm(font)).here("row");
        linker.ops(&self.start_ops(&self.sweeps()[0]), None);
        let character = linker.asm.leau(S.at(0)).lda(U.inc()).nop().here("character");
        linker.asm.lda(X.plus_a()).sta(shift).lda(U.inc()).bpl(character);
        linker.ops(&self.return_ops(), None);
        linker.asm.leax(X.at(font::COUNT as i32));
        linker.asm.cmpx(imm(font + (font::COUNT * raster::ROWS) as i32)).bne(row);
        linker.asm.ldb(imm(via::ZERO)).stb(control).leas(S.at(2 * self.words().len() as i32));
        linker.next_entry();
    }
}
