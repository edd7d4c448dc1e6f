//! One frame of planes and sprites: CLXDAT afterwards.

use crate::{Result, hex};
use beamtime::math::{IVec2, Rect, ivec2, rect};
use beamtime_amiga::chips::{Bitplane, ChipRam, Clxcon, Clxdat, HardwareSprite, Video};
use serde::Deserialize;
use serde_json::{Value, json};

const SCREEN: Rect = rect(0, 0, 320, 256);
const ROW_BYTES: u32 = 40;

#[derive(Deserialize)]
struct Scene {
    regs: Value,
    planes: u8,
    dual: bool,
    window: [i16; 4],
    patches: Vec<Value>,
    sprites: Vec<Value>,
}

pub fn out(vector: &Value) -> Result<Value> {
    let scene = Scene::deserialize(vector)?;
    let [left, top, right, bottom] = scene.window.map(i32::from);
    let window = Rect { min: ivec2(left, top), max: ivec2(right, bottom) }.intersection(SCREEN);
    let mut ram = ChipRam::default();
    for patch in &scene.patches {
        draw(&mut ram, patch)?;
    }
    let plane = |index| Bitplane {
        pointer: row_address(index, window.min.y),
        row_bytes: ROW_BYTES,
        ..Bitplane::default()
    };
    let video = Video {
        window,
        dual: scene.dual,
        planes: (0..scene.planes.min(6)).map(plane).collect(),
        sprites: scene.sprites.iter().map(sprite).collect::<Result<_>>()?,
    };
    let clxcon = Clxcon(hex::number(&scene.regs, "clxcon")?);
    let clxdat = video.collisions(&ram, clxcon, Clxdat::ALL).read();
    Ok(json!({ "clxdat": format!("{clxdat:04x}") }))
}

fn row_address(plane_index: u8, y: i32) -> u32 {
    (i32::from(plane_index) * SCREEN.max.y + y) as u32 * ROW_BYTES
}

fn position(object: &Value) -> Result<IVec2> {
    Ok(ivec2(i16::deserialize(&object["x"])?.into(), i16::deserialize(&object["y"])?.into()))
}

fn draw(ram: &mut ChipRam, patch: &Value) -> Result {
    let plane = u8::deserialize(&patch["plane"])?.checked_sub(1).filter(|&index| index < 6);
    let (plane, corner) = (plane.ok_or("`plane` must be from 1 to 6")?, position(patch)?);
    for (y, row) in (0..).zip(hex::words(patch, "rows")?) {
        let set = (0..16).filter(|x| row << x & 0x8000 != 0).map(|x| corner + ivec2(x, y));
        for at in set.filter(|&at| SCREEN.contains(at)) {
            *ram.word_mut(row_address(plane, at.y) + at.x as u32 / 8) |= 0x8000 >> (at.x % 16);
        }
    }
    Ok(())
}

fn sprite(sprite: &Value) -> Result<HardwareSprite> {
    let channel = Some(u8::deserialize(&sprite["n"])?).filter(|&channel| channel < 8);
    let rows = hex::words(sprite, "data")?.into_iter().zip(hex::words(sprite, "datb")?);
    Ok(HardwareSprite {
        channel: channel.ok_or("`n` must be from 0 to 7")?,
        position: position(sprite)?,
        attached: sprite["attach"] == true,
        rows: rows.map(Into::into).collect(),
    })
}
