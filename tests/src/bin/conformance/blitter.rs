//! One blit: the memory, BZERO, duration and pointers afterwards.

use crate::{Result, hex};
use beamtime_amiga::chips::{Blit, Blitter, Channel, ChipRam, DmaMap, Slot};
use serde_json::{Value, json};

/// BLTSIZE is written in slot 8, with only refresh in the way.
const START: Slot = Slot::at(0, 9);

pub fn out(vector: &Value) -> Result<Value> {
    let blit = registers(&vector["regs"])?;
    let (base, memory) = (hex::number(vector, "mem_base")?, hex::words(vector, "mem")?);
    let mut ram = ChipRam::default();
    ram.write(base, memory.iter().copied());
    let result = Blitter::default().run(&mut ram, &blit);
    let after: String =
        ram.read(base).take(memory.len()).map(|word| format!("{word:04x}")).collect();
    let slots = DmaMap::default().blit_end(START, &blit).0 - START.0;
    let mut out = json!({ "mem": after, "bzero": result.bzero, "cck": slots });
    if !blit.has(Blit::LINE) {
        for (channel, pointer) in "abcd".chars().zip(result.pointers) {
            out[format!("blt{channel}pt")] = format!("{pointer:06x}").into();
        }
    }
    Ok(out)
}

fn registers(regs: &Value) -> Result<Blit> {
    let word = |name: &str| hex::number::<u16>(regs, name);
    let channel = |name: char| -> Result<Channel> {
        Ok(Channel {
            pointer: hex::number(regs, &format!("blt{name}pt"))?,
            modulo: word(&format!("blt{name}mod"))?.cast_signed(),
            data: if name == 'd' { 0 } else { word(&format!("blt{name}dat"))? },
        })
    };
    Ok(Blit {
        bltcon0: word("bltcon0")?,
        bltcon1: word("bltcon1")?,
        bltafwm: word("bltafwm")?,
        bltalwm: word("bltalwm")?,
        a: channel('a')?,
        b: channel('b')?,
        c: channel('c')?,
        d: channel('d')?,
        bltsize: word("bltsize")?,
    })
}
