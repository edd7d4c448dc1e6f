//! Draws each frame's visible layers into one picture, as Aseprite does.

use super::Allowance;
use super::document::{Cels, Document};
use crate::art::image::points;
use crate::art::read::true_colour::Rgba;
use crate::art::read::{damaged, unpack};
use crate::math::{IVec2, ivec2};
use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerFlags, LayerType};
use aseprite_loader::binary::color_depth::ColorDepth;
use flate2::read::ZlibDecoder;

const REFERENCE_LAYER: u16 = 0x40;
const HAS_LAYER_OPACITY: u32 = 1;
const HAS_GROUP_OPACITY: u32 = 2;
const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;

pub struct Flattener<'a> {
    document: &'a Document<'a>,
    size: IVec2,
    pixel_bytes: usize,
    visible: Vec<bool>,
    /// Each tileset's tile size and pixels, one tile under another.
    tilesets: Vec<(IVec2, Vec<u8>)>,
    allowance: &'a mut Allowance,
}

impl<'a> Flattener<'a> {
    pub fn new(
        document: &'a Document<'a>,
        size: IVec2,
        allowance: &'a mut Allowance,
    ) -> Result<Self, String> {
        let depth = document.header.color_depth;
        let pixel_bytes = depth.pixel_size().ok_or_else(|| damaged("an unknown colour mode"))?;
        let mut tilesets = Vec::new();
        for tileset in &document.tilesets {
            let tiles = tileset.tiles.as_ref().ok_or("uses a tileset in another file; embed it")?;
            let size = ivec2(tileset.width.into(), tileset.height.into());
            let pixels = area(size).saturating_mul(tileset.number_of_tiles as usize);
            allowance.spend(pixels)?;
            tilesets.push((size, unpack(ZlibDecoder::new(tiles.data), pixels * pixel_bytes)?));
        }
        let visible = visible_layers(document)?;
        Ok(Self { document, size, pixel_bytes, visible, tilesets, allowance })
    }

    /// The pixels of every frame, one frame after another.
    pub fn all_frames(mut self) -> Result<Vec<Rgba>, String> {
        let frames = &self.document.frames;
        let mut pixels = vec![[0; 4]; area(self.size) * frames.len()];
        for (cels, canvas) in frames.iter().zip(pixels.chunks_mut(area(self.size))) {
            self.draw_frame(cels, canvas)?;
        }
        Ok(pixels)
    }

    fn draw_frame(&mut self, cels: &Cels, canvas: &mut [Rgba]) -> Result<(), String> {
        let mut cels: Vec<_> = cels.by_layer.values().collect();
        cels.sort_by_key(|cel| (i32::from(cel.layer_index) + i32::from(cel.z_index), cel.z_index));
        for cel in cels {
            let layer = usize::from(cel.layer_index);
            if *self.visible.get(layer).ok_or_else(|| damaged("a cel has no layer"))? {
                self.draw_cel(self.follow_link(cel)?, &self.document.layers[layer], canvas)?;
            }
        }
        Ok(())
    }

    fn follow_link<'c>(&self, cel: &'c CelChunk) -> Result<&'c CelChunk<'c>, String>
    where
        'a: 'c,
    {
        let CelContent::LinkedCel { frame_position } = cel.content else { return Ok(cel) };
        let frame = self.document.frames.get(usize::from(frame_position));
        let linked = frame.and_then(|frame| frame.by_layer.get(&cel.layer_index));
        linked.ok_or_else(|| damaged("a linked cel is missing"))
    }

    fn draw_cel(
        &mut self,
        cel: &CelChunk,
        layer: &LayerChunk,
        canvas: &mut [Rgba],
    ) -> Result<(), String> {
        let header = &self.document.header;
        let layer_opacity = if header.flags & HAS_LAYER_OPACITY != 0 { layer.opacity } else { 255 };
        let opacity = scale(cel.opacity, layer_opacity);
        let (size, bytes) = self.cel_pixels(cel, layer)?;
        let corner = ivec2(cel.x.into(), cel.y.into());
        for (at, bytes) in points(size).map(|at| at + corner).zip(bytes.chunks(self.pixel_bytes)) {
            let mut pixel = self.colour(bytes, layer);
            pixel[3] = scale(pixel[3], opacity);
            if pixel[3] > 0 && at.cmpge(IVec2::ZERO).all() && at.cmplt(self.size).all() {
                let under = &mut canvas[(at.y * self.size.x + at.x) as usize];
                let indexed = header.color_depth == ColorDepth::Indexed;
                *under = if indexed { pixel } else { blend(*under, pixel) };
            }
        }
        Ok(())
    }

    fn colour(&self, bytes: &[u8], layer: &LayerChunk) -> Rgba {
        let Document { header, palette, .. } = self.document;
        let background = layer.flags.contains(LayerFlags::BACKGROUND);
        match *bytes {
            [red, green, blue, alpha] => [red, green, blue, alpha],
            [grey, alpha] => [grey, grey, grey, alpha],
            [index] if background || index != header.transparent_index => {
                [index, 0, 0, palette.get(usize::from(index)).map_or(255, |colour| colour[3])]
            }
            _ => [0; 4],
        }
    }

    fn cel_pixels(
        &mut self,
        cel: &CelChunk,
        layer: &LayerChunk,
    ) -> Result<(IVec2, Vec<u8>), String> {
        match cel.content {
            CelContent::Image(ref image) => {
                let size = ivec2(image.width.into(), image.height.into());
                self.allowance.spend(area(size).max(image.data.len()))?;
                let length = area(size) * self.pixel_bytes;
                let bytes = match image.compressed {
                    true => unpack(ZlibDecoder::new(image.data), length),
                    false => unpack(image.data, length),
                };
                Ok((size, bytes?))
            }
            CelContent::CompressedTilemap { width, height, bits_per_tile: 32, data, .. } => {
                self.allowance.spend(data.len())?;
                self.tile_pixels(ivec2(width.into(), height.into()), data, layer)
            }
            _ => Err(damaged("a cel is of an unknown kind")),
        }
    }

    fn tile_pixels(
        &mut self,
        cells: IVec2,
        packed: &[u8],
        layer: &LayerChunk,
    ) -> Result<(IVec2, Vec<u8>), String> {
        let tileset = layer.tileset_index.and_then(|index| self.tilesets.get(index as usize));
        let (tile, tiles) = tileset.ok_or_else(|| damaged("a tilemap has no tileset"))?;
        self.allowance.spend(area(cells).saturating_mul(area(*tile).max(1)))?;
        let ids = unpack(ZlibDecoder::new(packed), area(cells) * 4)?;
        let size = if area(cells) * area(*tile) == 0 { IVec2::ZERO } else { cells * *tile };
        let mut bytes = Vec::new();
        for at in points(size) {
            let (cell, at) = (at / *tile, at % *tile);
            let id = u32::from_le_bytes(ids.as_chunks().0[(cell.y * cells.x + cell.x) as usize]);
            let flips = [FLIP_X, FLIP_Y, FLIP_DIAGONAL].map(|flip| id & flip != 0);
            let at = crate::art::image::unflipped(at, *tile, flips);
            let start =
                (id % FLIP_DIAGONAL) as usize * area(*tile) + (at.y * tile.x + at.x) as usize;
            let pixel = tiles.chunks(self.pixel_bytes).nth(start);
            bytes.extend(pixel.ok_or_else(|| damaged("a tile is not in its tileset"))?);
        }
        Ok((size, bytes))
    }
}

/// A layer shows if it and all the groups around it do.
fn visible_layers(document: &Document) -> Result<Vec<bool>, String> {
    let mut groups: Vec<bool> = Vec::new();
    let shows = |layer: &LayerChunk| {
        groups.truncate(layer.child_level.into());
        let own =
            layer.flags.contains(LayerFlags::VISIBLE) && layer.flags.bits() & REFERENCE_LAYER == 0;
        let shows = own && *groups.last().unwrap_or(&true);
        groups.push(shows);
        let blends = layer.blend_mode != BlendMode::Normal;
        let blends = match layer.layer_type {
            LayerType::Group if document.header.flags & HAS_GROUP_OPACITY == 0 => false,
            LayerType::Group => blends || layer.opacity < 255,
            _ => blends,
        };
        if shows && blends {
            let name = layer.name;
            return Err(format!(
                "blends layer {name:?} with those below; merge it down or hide it"
            ));
        }
        Ok(shows)
    };
    document.layers.iter().map(shows).collect()
}

fn area(size: IVec2) -> usize {
    size.x as usize * size.y as usize
}

fn scale(value: u8, by: u8) -> u8 {
    ((u32::from(value) * u32::from(by) + 127) / 255) as u8
}

/// `over`, which is not transparent, laid on `under`.
fn blend(under: Rgba, over: Rgba) -> Rgba {
    let alpha = over[3] + (under[3] - scale(under[3], over[3]));
    let mix = |channel: usize| {
        let (from, to) = (i32::from(under[channel]), i32::from(over[channel]));
        (from + (to - from) * i32::from(over[3]) / i32::from(alpha)) as u8
    };
    [mix(0), mix(1), mix(2), alpha]
}
