//! The pictures that are worked out: round things lit from the top left, the blast and the logo.

use super::colours::coloured;
use beamtime_amiga::prelude::*;

/// A number from 0 to 255 that looks random, and is always the same for a place.
pub(super) fn noise(at: IVec2) -> i32 {
    let mixed = (at.x as u32).wrapping_mul(0x9e37_79b1) ^ (at.y as u32).wrapping_mul(0x85eb_ca6b);
    ((mixed ^ mixed >> 15).wrapping_mul(0xc2b2_ae35) >> 24) as i32
}

/// The colour of `ramp` for a `light` from 0 to 255, dithered between neighbours.
pub(super) fn shade(ramp: &[u8], light: i32, at: IVec2) -> u8 {
    let (last, dither) = (ramp.len() as i32 - 1, [80, 176][((at.x + at.y) & 1) as usize]);
    ramp[((light * last + dither) >> 8).clamp(0, last) as usize]
}

/// `frames` square pictures. `pixel` is given each place from the middle, in half pixels.
fn round(
    name: &str,
    radius: i32,
    frames: i32,
    pixel: impl Fn(i32, IVec2) -> Option<u8>,
) -> Result<Image, ArtError> {
    let side = 2 * radius;
    let from_middle = |x: i32, y: i32| pixel(x / side, 2 * ivec2(x % side, y) + 1 - side);
    coloured(Image::from_fn(name, ivec2(side * frames, side), from_middle)?.split(side, side)?)
}

fn distance(at: IVec2) -> i32 {
    at.length_squared().isqrt()
}

/// The light on a ball of `reach` half pixels.
fn light(at: IVec2, reach: i32) -> i32 {
    290 - 210 * distance(at + reach * 2 / 5) / reach
}

/// An eye in a spiny shell, looking left. Its third frame is the flash when it is hit.
pub(super) fn eye(name: &str, radius: i32) -> Result<Image, ArtError> {
    round(name, radius, 3, |frame, at| {
        let (reach, checker) = (2 * radius, at >> 1);
        let turn = Angle::of(at.into()).0.wrapping_add(16 * frame as u8);
        let spine = (i32::from(turn % 32) - 16).abs() * reach / 64;
        let pupil = distance((at + ivec2(reach / 5, 0)) * ivec2(2 + frame % 2, 1));
        let colour = match distance(at) {
            far if far > reach * 4 / 5 + spine => return None,
            _ if frame == 2 => 8,
            _ if distance(at + ivec2(reach / 3, reach / 6)) <= reach / 12 => 8,
            _ if pupil < reach * 3 / 10 => 1,
            _ if distance(at + ivec2(reach / 5, 0)) < reach * 3 / 8 => {
                shade(&[11, 10, 9], 128 + 400 * at.y / reach, checker)
            }
            _ if distance((at + ivec2(reach / 8, 0)) * ivec2(5, 6)) < reach * 3 => {
                shade(&[3, 15, 8], light(at, reach) + 70, checker)
            }
            _ => shade(&[2, 12, 12, 11], light(at, reach) + 50, checker),
        };
        Some(colour)
    })
}

/// A stone with glowing veins, in eight frames of a roll.
pub(super) fn boulder(radius: i32) -> Result<Image, ArtError> {
    round("boulder", radius, 8, |frame, at| {
        let turned = Angle(32 * frame as u8).rotate(at.into()).round();
        let vein = (turned.y - (turned.x.rem_euclid(12) - 6).abs() + 3)
            .abs()
            .min((turned.x + turned.y / 2).abs() + i32::from(turned.y < 0) * 9);
        let stone = shade(&[2, 3, 3, 15], light(at, 2 * radius), at >> 1);
        (distance(at) < 2 * radius).then_some([10, 12].get(vein as usize).copied().unwrap_or(stone))
    })
}

/// A ball of fire that swells, cools and falls apart, in six frames.
pub(super) fn blast() -> Result<Image, ArtError> {
    round("blast", 8, 6, |frame, at| {
        let ragged = distance(at) + noise(at >> 2) / 64;
        let (inner, outer) = (5 * frame - 12, (9 + 4 * frame).min(17));
        let heat = 330 - 42 * frame - 8 * ragged;
        (inner..=outer).contains(&ragged).then(|| shade(&[3, 12, 11, 10, 9, 8], heat, at >> 1))
    })
}

/// `letters`, five times the size, with rough edges, a shadow and the colours of a flame.
pub(super) fn logo(letters: &Image) -> Result<Image, ArtError> {
    let is_ink = |at: IVec2| {
        let cell = (at + ivec2(noise(at >> 1) / 200, 0)).div_euclid(IVec2::splat(5));
        letters.frame(0).pixel(cell.x, cell.y).is_some()
    };
    let pixel = |x, y| match ivec2(x - 1, y) {
        at if is_ink(at) && !is_ink(at - IVec2::Y) => Some(8),
        at if is_ink(at) => Some(shade(&[12, 11, 10, 9], 270 - 8 * y, at)),
        at => (1..=3).any(|depth| is_ink(at - depth)).then_some(5),
    };
    coloured(Image::from_fn("logo", letters.size() * 5 + 4, pixel)?)
}
