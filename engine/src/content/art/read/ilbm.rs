//! IFF ILBM, and its relatives PBM and ACBM.
//!
//! `BMHD` is the header, `CMAP` the palette, `CAMG` the display mode and `BODY` the pixels: for each
//! row, one line of each bitplane from the lowest and then of the mask, padded to 16 pixels. A PBM
//! has a byte for each pixel, and an ACBM has one whole plane after another in `ABIT`.

use super::{Decoded, damaged};
use crate::art::image::check_size;
use crate::art::{ColourCycle, Rgb, iff_chunks, note};
use crate::math::IVec2;

const HOLD_AND_MODIFY: u32 = 0x800;
const HALF_BRITE: u32 = 0x80;

struct Header {
    size: IVec2,
    planes: usize,
    /// The index that does not show, or `None` if a mask plane says which pixels do.
    transparent: Option<u16>,
    compressed: bool,
}

pub fn read(name: &str, bytes: &[u8]) -> Result<Decoded, String> {
    let find = |id| iff_chunks(bytes, id).next();
    let require = |id| find(id).ok_or_else(|| damaged(format!("it has no {id} chunk")));
    let header = Header::parse(require("BMHD")?)?;
    let (values, mask) = match &bytes[8..12] {
        b"PBM " => header.chunky(require("BODY")?)?,
        b"ACBM" => header.plane_by_plane(require("ABIT")?)?,
        _ => header.planar(require("BODY")?)?,
    };
    if header.planes > 8 {
        let alpha = if header.planes == 24 { 0xFF00_0000 } else { 0 };
        let rgba = |(value, shows): (&u32, _)| if shows { value | alpha } else { 0 }.to_le_bytes();
        return Ok(Decoded::true_colour(header.size, values.iter().zip(mask).map(rgba)));
    }

    let map = find("CMAP").unwrap_or(&[]).as_chunks().0;
    let mut palette: Vec<Rgb> = map.iter().copied().take(256).collect();
    let mode = find("CAMG").and_then(<[u8]>::first_chunk).map(|mode| u32::from_be_bytes(*mode));
    // Early programs wrote no CAMG, and the size of the palette tells their six-plane modes apart.
    let mode = mode.unwrap_or(match (header.planes, palette.len()) {
        (6, 16) => HOLD_AND_MODIFY,
        (6, 32) => HALF_BRITE,
        _ => 0,
    });
    if ["SHAM", "CTBL", "PCHG"].into_iter().any(|id| find(id).is_some()) {
        note(
            name,
            "changes its palette from line to line, and an image has one palette, so the first is \
             used throughout; save it as a PNG to keep its colours",
        );
    }
    if mode & HOLD_AND_MODIFY != 0 && header.planes >= 5 {
        return Ok(header.held_and_modified(&values, &mask, &palette));
    }
    if mode & HALF_BRITE != 0 && header.planes == 6 {
        palette.resize(32, [0; 3]);
        palette.extend_from_within(..);
        palette[32..].as_flattened_mut().iter_mut().for_each(|channel| *channel /= 2);
    }
    let hidden = header.transparent.map(u32::from);
    let pixel = |(&value, shows): (&u32, bool)| {
        (value as u8, if shows && Some(value) != hidden { 255 } else { 0 })
    };
    let pixels: Vec<_> = values.iter().zip(mask).map(pixel).collect();
    let mut decoded = Decoded::indexed(header.size, palette, &pixels);
    let cycles = iff_chunks(bytes, "CRNG").flat_map(deluxe_paint_cycle);
    decoded.cycles = cycles.chain(iff_chunks(bytes, "CCRT").flat_map(graphicraft_cycle)).collect();
    decoded.cycles.retain(|cycle| {
        let (first, last) = (cycle.indices.start(), cycle.indices.end());
        cycle.rate > 0 && first < last && usize::from(*last) < decoded.palette.len()
    });
    Ok(decoded)
}

fn deluxe_paint_cycle(chunk: &[u8]) -> Option<ColourCycle> {
    /// What Deluxe Paint writes for a range that stands still.
    const STILL: u16 = 36;
    let &[_, _, high, low, _, flags, first, last] = chunk.first_chunk()?;
    let rate = u16::from_be_bytes([high, low]);
    let cycle = ColourCycle { indices: first..=last, rate, reverse: flags & 2 != 0 };
    (flags & 1 != 0 && rate != STILL).then_some(cycle)
}

fn graphicraft_cycle(chunk: &[u8]) -> Option<ColourCycle> {
    let ([[_, direction, first, last], seconds, micros], _) = chunk.get(..12)?.as_chunks() else {
        return None;
    };
    let [seconds, micros] = [seconds, micros].map(|time| u64::from(u32::from_be_bytes(*time)));
    let rate = (16_384 * 1_000_000 / 60_u64).checked_div(seconds * 1_000_000 + micros)?;
    let rate = rate.min(16_384) as u16;
    (*direction != 0).then_some(ColourCycle {
        indices: *first..=*last,
        rate,
        reverse: *direction > 1,
    })
}

impl Header {
    fn parse(bytes: &[u8]) -> Result<Self, String> {
        let bytes: &[u8; 20] = bytes.first_chunk().ok_or_else(|| damaged("its header is short"))?;
        let word = |at: usize| u16::from_be_bytes([bytes[at], bytes[at + 1]]);
        let size = check_size(word(0).into(), word(2).into(), 1)?;
        let (planes, masking, compression) = (usize::from(bytes[8]), bytes[9], bytes[10]);
        if !matches!(planes, 1..=8 | 24 | 32) {
            return Err(format!("has {planes} bitplanes; save it with 1 to 8, 24 or 32"));
        }
        if compression > 1 {
            return Err(format!("uses compression {compression}; save it with ByteRun1 or none"));
        }
        let transparent = match masking {
            0 => Some(0),
            1 => None,
            _ => Some(word(12)),
        };
        Ok(Self { size, planes, transparent, compressed: compression == 1 })
    }

    /// Each pixel's bits, and whether the mask plane lets it show.
    fn planar(&self, body: &[u8]) -> Result<(Vec<u32>, Vec<bool>), String> {
        let width = self.size.x as usize;
        let line = width.div_ceil(16) * 2;
        let row = line * (self.planes + usize::from(self.transparent.is_none()));
        let mut values = Vec::new();
        let mut mask = Vec::new();
        for row in self.unpack(body, row)?.chunks(row) {
            let bit =
                |plane: usize, x: usize| u32::from(row[plane * line + x / 8] >> (7 - x % 8)) & 1;
            let value = |x| (0..self.planes).map(|plane| bit(plane, x) << plane).sum::<u32>();
            values.extend((0..width).map(value));
            mask.extend((0..width).map(|x| self.transparent.is_some() || bit(self.planes, x) == 1));
        }
        Ok((values, mask))
    }

    fn plane_by_plane(&self, planes: &[u8]) -> Result<(Vec<u32>, Vec<bool>), String> {
        let (line, height) = ((self.size.x as usize).div_ceil(16) * 2, self.size.y as usize);
        let lines = (0..height).flat_map(|y| (0..self.planes).map(move |plane| plane * height + y));
        let body = lines.map_while(|at| planes.get(at * line..(at + 1) * line)).flatten();
        let plain = Self { compressed: false, transparent: Some(0), ..*self };
        plain.planar(&body.copied().collect::<Vec<_>>())
    }

    /// Hold-and-modify: a pixel is a colour of the palette, or the one to its left with new blue,
    /// red or green. Its top two bits say which.
    fn held_and_modified(&self, values: &[u32], mask: &[bool], palette: &[Rgb]) -> Decoded {
        let bits = if self.planes > 6 { 6 } else { 4 };
        let listed = |index: u32| palette.get(index as usize).copied().unwrap_or_default();
        let mut held = [0; 3];
        let pixels = values.iter().zip(mask).enumerate().map(|(at, (&value, &shows))| {
            if at % self.size.x as usize == 0 {
                held = listed(0);
            }
            let level = value % (1 << bits);
            match value >> bits {
                0 => held = listed(level),
                part => held[(part as usize + 1) % 3] = (level * 255 / ((1 << bits) - 1)) as u8,
            }
            [held[0], held[1], held[2], if shows { 255 } else { 0 }]
        });
        Decoded::true_colour(self.size, pixels)
    }

    fn chunky(&self, body: &[u8]) -> Result<(Vec<u32>, Vec<bool>), String> {
        if self.planes > 8 {
            return Err(damaged("a PBM has at most 8 bits a pixel"));
        }
        let width = self.size.x as usize;
        let bytes = self.unpack(body, width.next_multiple_of(2))?;
        let values = bytes.chunks(width.next_multiple_of(2)).flat_map(|row| &row[..width]);
        let mask = vec![true; self.size.element_product() as usize];
        Ok((values.map(|&index| index.into()).collect(), mask))
    }

    fn unpack(&self, body: &[u8], row: usize) -> Result<Vec<u8>, String> {
        let length = row * self.size.y as usize;
        if self.compressed { byte_run(body, length) } else { body.get(..length).map(Vec::from) }
            .ok_or_else(|| damaged("its pixels end early"))
    }
}

/// ByteRun1: a code of 0 to 127 copies 1 to 128 bytes, 129 to 255 repeats one 128 to 2 times.
fn byte_run(mut packed: &[u8], length: usize) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    while bytes.len() < length {
        let (code, wanted) = (usize::from(*packed.split_off_first()?), length - bytes.len());
        match code {
            0..128 => bytes.extend(packed.split_off(..wanted.min(code + 1))?),
            128 => {}
            _ => bytes.resize(bytes.len() + wanted.min(257 - code), *packed.split_off_first()?),
        }
    }
    Some(bytes)
}
