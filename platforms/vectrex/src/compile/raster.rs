//! The routine that draws raster text: one sweep for each row, and a dark one back.

use super::coder::{Op, RETURN, Source, settling};
use super::link;
use super::via::{self, Via, pair};
use crate::beam::{Beam, Console, UNIT};
use crate::font::{self, raster};
use beamtime::budget::Cycles;
use glam::{IVec2, ivec2};

/// The cycles of a sweep before its first pixel.
const LEAD: u32 = 12;
/// The cycles of the step from one row down to the next, which ends while the loop turns.
const STEP: u32 = 8;
/// The cycles of the instructions before the rows, around each row's ramps, and after the rows.
const SET_UP: u32 = 3;
const ROW_LOOP: u32 = 5 + 4 + 3;
const FINISH: u32 = 6 + RETURN as u32;

/// A string of raster text.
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
    /// The byte after the last glyph's number.
    pub const END: u8 = 0x80;

    /// The DAC value that sweeps text of `size`.
    pub fn speed(size: u8) -> i32 {
        (i32::from(size) * UNIT + raster::PITCH as i32 / 2) / raster::PITCH as i32
    }

    /// Where the beam must start, from the bottom left corner of the text, in game units.
    pub fn start(&self) -> IVec2 {
        ivec2(-(Self::speed(self.size) * LEAD as i32 + UNIT / 2) / UNIT, self.size.into())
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

    /// The cycles of its rows, up to its return.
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

    /// The source of the routine that draws any string of its size and length, from the `font`.
    pub fn source(&self, font: u16) -> String {
        let (count, end) = (font::COUNT, font::COUNT * raster::ROWS);
        include_str!("raster.a09")
            .replace("        sweep\n", &link::source(&self.start_ops(&self.sweeps()[0]), "along"))
            .replace("        return\n", &link::source(&self.return_ops(), "back"))
            .replace("FONT_END", &format!("@{font}+{end}"))
            .replace("FONT", &format!("@{font}"))
            .replace("GLYPHS", &count.to_string())
    }
}
