//! A blit or a CPU loop, against refresh, planes and sprites.

use crate::{Result, hex};
use beamtime_amiga::chips::{Blit, BusPattern, Contest, DmaMap, FixedDma, Minterm, Slot};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
struct Case {
    planes: u8,
    sprites: bool,
    #[serde(flatten)]
    work: Work,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Work {
    Blit { start_v: u16, start_h: u8 },
    Cpu { bus_pattern: String, frames: u8 },
}

pub fn out(vector: &Value) -> Result<Value> {
    let case = Case::deserialize(vector)?;
    let map = map(&case);
    match case.work {
        Work::Blit { start_v, start_h } => {
            let blit = Blit {
                bltcon0: hex::number(vector, "bltcon0")?,
                bltcon1: hex::number(vector, "bltcon1")?,
                bltsize: hex::number(vector, "bltsize")?,
                ..Blit::new(0, Minterm::ZERO, 1, 1)
            };
            let start = Slot::at(start_v.into(), start_h.into()).plus(1);
            let slots = map.blit_end(start, &blit).0 - start.0;
            Ok(json!({ "cck": slots, "bus_slots": blit.accesses_per_word() * blit.words() }))
        }
        Work::Cpu { bus_pattern, frames } => {
            let pattern = BusPattern::new(&bus_pattern).ok_or("`bus_pattern` is empty")?;
            let mut cpu = Contest::new(&map, Slot(0), pattern);
            cpu.by_ref().take(usize::from(frames) * Slot::PER_FRAME).for_each(drop);
            Ok(json!({ "iterations": cpu.cpu_work().0 as usize / (2 * pattern.slots()) }))
        }
    }
}

fn map(case: &Case) -> DmaMap {
    let window = FixedDma::WINDOW_TOP..FixedDma::WINDOW_TOP + 256;
    let mut fixed = FixedDma::default();
    fixed.add_planes(window.clone(), case.planes.min(6), false);
    if case.sprites {
        (0..8).for_each(|channel| fixed.add_sprite(channel, window.clone()));
    }
    DmaMap::new(fixed)
}
