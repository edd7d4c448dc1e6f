//! IFF ILBM, and its chunky relative PBM.
//!
//! A `FORM` holds chunks of a four-letter id, a big-endian length and data padded to even length.
//! `BMHD` is the header, `CMAP` the palette, `CAMG` the display mode and `BODY` the pixels: for each
//! row, one line of each bitplane from the lowest and then of the mask, padded to 16 pixels.
//! Colour cycling and per-line palettes are not read.

use super::{damaged, true_colour};
use crate::art::image::{Picture, check_size};
use crate::art::{Frame, Rgb};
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

pub fn read(name: &str, bytes: &[u8]) -> Result<Picture, String> {
    let chunky = match bytes.get(8..12) {
        Some(b"ILBM") => false,
        Some(b"PBM ") => true,
        _ => return Err("is an IFF file, but not a picture; save it as ILBM".into()),
    };
    let find = |id: &str| chunk(&bytes[12..], id);
    let require = |id| find(id).ok_or_else(|| damaged(format!("it has no {id} chunk")));
    let header = Header::parse(require("BMHD")?)?;
    let mode = find("CAMG").and_then(<[u8]>::first_chunk).map(|mode| u32::from_be_bytes(*mode));
    let palette = palette(find("CMAP").unwrap_or(&[]), header.planes, mode)?;
    let (values, mask) =
        if chunky { header.chunky(require("BODY")?)? } else { header.planar(require("BODY")?)? };

    if header.planes > 8 {
        let alpha = if header.planes == 24 { 0xFF00_0000 } else { 0 };
        let rgba = |(value, &shows): (&u32, _)| if shows { value | alpha } else { 0 }.to_le_bytes();
        let pixels: Vec<_> = values.iter().zip(&mask).map(rgba).collect();
        return true_colour::index(name, header.size, &pixels);
    }
    let hidden = header.transparent.map(u32::from);
    let opaque = values.iter().zip(mask).map(|(&value, shows)| shows && Some(value) != hidden);
    let indices = values.iter().map(|&value| value as u8).collect();
    Ok(Picture::new(name, palette, vec![Frame::masked(header.size, indices, opaque.collect())]))
}

/// The data of the first chunk called `id`, or as much of it as the file holds.
fn chunk<'a>(mut chunks: &'a [u8], id: &str) -> Option<&'a [u8]> {
    loop {
        let (found, rest) = chunks.split_at_checked(4)?;
        let (length, rest) = rest.split_first_chunk()?;
        let length = (u32::from_be_bytes(*length) as usize).min(rest.len());
        if found == id.as_bytes() {
            return Some(&rest[..length]);
        }
        chunks = rest.get(length.next_multiple_of(2)..)?;
    }
}

fn palette(map: &[u8], planes: usize, mode: Option<u32>) -> Result<Vec<Rgb>, String> {
    let mut colours: Vec<Rgb> = map.as_chunks().0.iter().copied().take(256).collect();
    // Early programs wrote no CAMG, and the size of the palette tells their six-plane modes apart.
    let mode = mode.unwrap_or(match (planes, colours.len()) {
        (6, 16) => HOLD_AND_MODIFY,
        (6, 32) => HALF_BRITE,
        _ => 0,
    });
    if mode & HOLD_AND_MODIFY != 0 && (5..=8).contains(&planes) {
        return Err(
            "is hold-and-modify (HAM): each pixel's colour depends on the one to its left, \
                    so it would smear wherever something moved; convert it to 32 colours or fewer"
                .into(),
        );
    }
    if mode & HALF_BRITE != 0 && planes == 6 {
        colours.resize(32, [0; 3]);
        colours.extend_from_within(..);
        colours[32..].as_flattened_mut().iter_mut().for_each(|channel| *channel /= 2);
    }
    Ok(colours)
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
            2 => Some(word(12)),
            _ => return Err("has a lasso or unknown mask; give it a transparent colour".into()),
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
