//! The chunks of an Aseprite file that matter to a game.
//!
//! The library parses each chunk, but does not walk the file: it would also parse user data, whose
//! nesting has no limit, and reject the long palettes that files in RGB mode may carry.

use crate::art::blend::Rgba;
use crate::art::read::damaged;
use aseprite_loader::binary::chunk::{Chunk, parse_chunk};
use aseprite_loader::binary::chunks::palette::{PaletteEntry, parse_palette_entry};
use aseprite_loader::binary::chunks::{
    cel::CelChunk, layer::LayerChunk, old_palette::OldPaletteChunk, slice::SliceChunk, tags::Tag,
    tileset::TilesetChunk,
};
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::header::{Header, parse_header};
use std::collections::BTreeMap;

pub struct Document<'a> {
    pub header: Header,
    pub layers: Vec<LayerChunk<'a>>,
    pub frames: Vec<Cels<'a>>,
    pub tags: Vec<Tag<'a>>,
    pub slices: Vec<SliceChunk<'a>>,
    pub tilesets: Vec<TilesetChunk<'a>>,
    has_new_palette: bool,
}

pub struct Cels<'a> {
    pub millis: u16,
    /// The entries of the palette that this frame sets.
    pub colours: Vec<(u8, Rgba)>,
    pub by_layer: BTreeMap<u16, CelChunk<'a>>,
}

impl<'a> Document<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, String> {
        let (mut frames, header) = parse_header(bytes).map_err(|_| damaged("a bad header"))?;
        let mut document = Self {
            header,
            layers: Vec::new(),
            frames: Vec::new(),
            tags: Vec::new(),
            slices: Vec::new(),
            tilesets: Vec::new(),
            has_new_palette: false,
        };
        for number in 1..=header.frames {
            let added = take_block(&mut frames).and_then(|frame| document.add_frame(frame));
            added.ok_or_else(|| damaged(format!("frame {number} cannot be read")))?;
        }
        Ok(document)
    }

    fn add_frame(&mut self, frame: &'a [u8]) -> Option<()> {
        let (header, mut chunks) = frame.split_first_chunk::<16>()?;
        let millis = u16::from_le_bytes([header[8], header[9]]);
        self.frames.push(Cels { millis, colours: Vec::new(), by_layer: BTreeMap::new() });
        while !chunks.is_empty() {
            let chunk = take_block(&mut chunks)?;
            match u16::from_le_bytes([chunk[4], chunk[5]]) {
                0x0004 | 0x0011 | 0x2019 if self.header.color_depth != ColorDepth::Indexed => {}
                0x2019 => self.add_palette(&chunk[6..])?,
                0x0004 | 0x0011 | 0x2004 | 0x2005 | 0x2018 | 0x2022 | 0x2023 => {
                    self.add_chunk(parse_chunk(chunk).ok()?.1)?
                }
                _ => {}
            }
        }
        Some(())
    }

    fn add_chunk(&mut self, chunk: Chunk<'a>) -> Option<()> {
        match chunk {
            Chunk::Layer(layer) => self.layers.push(layer),
            Chunk::Cel(cel) => drop(self.frames.last_mut()?.by_layer.insert(cel.layer_index, cel)),
            Chunk::Tags(chunk) => self.tags.extend(chunk.tags),
            Chunk::Slice(slice) => self.slices.push(slice),
            Chunk::Tileset(tileset) => self.tilesets.push(tileset),
            Chunk::Palette0004(chunk) if !self.has_new_palette => {
                self.add_old_palette(&chunk, 255)?
            }
            Chunk::Palette0011(chunk) if !self.has_new_palette => {
                self.add_old_palette(&chunk, 63)?
            }
            _ => {}
        }
        Some(())
    }

    /// The library expects an entry for the whole palette, where a chunk may hold only a range.
    fn add_palette(&mut self, chunk: &[u8]) -> Option<()> {
        let (header, mut entries) = chunk.split_first_chunk::<20>()?;
        let [first, last] = [1, 2].map(|word| u32::from_le_bytes(header.as_chunks().0[word]));
        for index in (first..=last).map_while(|index| u8::try_from(index).ok()) {
            let (rest, PaletteEntry { color, .. }) = parse_palette_entry(entries).ok()?;
            self.set_colour(index, [color.red, color.green, color.blue, color.alpha]);
            entries = rest;
        }
        self.has_new_palette = true;
        Some(())
    }

    fn add_old_palette(&mut self, chunk: &OldPaletteChunk, white: u32) -> Option<()> {
        let scaled = |channel| (u32::from(channel) * 255 / white) as u8;
        let mut index = 0;
        for packet in &chunk.packets {
            index += usize::from(packet.entries_to_skip);
            for colour in &packet.colors {
                let rgba = [scaled(colour.red), scaled(colour.green), scaled(colour.blue), 255];
                self.set_colour(index.try_into().ok()?, rgba);
                index += 1;
            }
        }
        Some(())
    }

    fn set_colour(&mut self, index: u8, colour: Rgba) {
        self.frames.last_mut().into_iter().for_each(|frame| frame.colours.push((index, colour)));
    }
}

/// Splits off a frame or a chunk. Each starts with its length and a two-byte kind.
fn take_block<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u32::from_le_bytes(*bytes.first_chunk()?) as usize;
    bytes.split_off(..length).filter(|block| block.len() >= 6)
}
