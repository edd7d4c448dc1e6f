//! Draws each frame's visible layers into one picture, as Aseprite does.

use super::Allowance;
use super::document::Document;
use crate::art::MAX_NESTING;
use crate::art::bitmap::Pixel;
use crate::art::blend::{Blend, Rgba, scale};
use crate::art::image::points;
use crate::art::read::{Decoded, damaged, unpack};
use crate::math::{IVec2, ivec2};
use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerFlags, LayerType};
use flate2::read::ZlibDecoder;
use std::collections::BTreeMap;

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
    /// For each layer that shows, the groups around it that are drawn apart, from the outermost.
    groups: Vec<Option<Vec<usize>>>,
    palette: Vec<Rgba>,
    /// Each tileset's tile size and pixels, one tile under another.
    tilesets: BTreeMap<u32, (IVec2, Vec<u8>)>,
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
        let mut tilesets = BTreeMap::new();
        for tileset in &document.tilesets {
            let size = ivec2(tileset.width.into(), tileset.height.into());
            let pixels = area(size).saturating_mul(tileset.number_of_tiles as usize);
            allowance.spend(pixels)?;
            let tiles = tileset.tiles.as_ref().ok_or("uses a tileset in another file; embed it")?;
            let tiles = unpack(ZlibDecoder::new(tiles.data), pixels * pixel_bytes)?;
            tilesets.insert(tileset.id, (size, tiles));
        }
        let groups = groups_of_visible_layers(document)?;
        Ok(Self { document, size, pixel_bytes, groups, palette: Vec::new(), tilesets, allowance })
    }

    /// The pixels of every frame, and the palette as the last has it.
    pub fn all_frames(mut self) -> Result<Decoded, String> {
        let mut pixels = Vec::new();
        for cels in &self.document.frames {
            for &(index, colour) in &cels.colours {
                let index = usize::from(index);
                self.palette.resize(self.palette.len().max(index + 1), [0, 0, 0, 255]);
                self.palette[index] = colour;
            }
            let mut order: Vec<_> = cels.by_layer.values().collect();
            order.sort_by_key(|it| (i32::from(it.layer_index) + i32::from(it.z_index), it.z_index));
            let mut shown = Vec::new();
            for cel in order {
                let groups = self.groups.get(usize::from(cel.layer_index));
                let groups = groups.ok_or_else(|| damaged("a cel has no layer"))?;
                shown.extend(groups.clone().map(|groups| (cel, groups)));
            }
            pixels.extend(self.draw_group(&shown, 0)?);
        }
        let palette = self.palette.iter().map(|&[rgb @ .., _]| rgb).collect();
        Ok(Decoded { size: self.size, pixels, palette, ..Decoded::default() })
    }

    /// Draws `cels`, which are all in the same `depth` groups, on a clear canvas.
    fn draw_group(
        &mut self,
        cels: &[(&CelChunk, Vec<usize>)],
        depth: usize,
    ) -> Result<Vec<Pixel>, String> {
        let Document { header, layers, .. } = self.document;
        let clear = Pixel { rgba: [0; 4], index: Some(header.transparent_index) };
        let mut canvas = vec![clear; area(self.size)];
        for run in cels.chunk_by(|one, next| one.1.get(depth) == next.1.get(depth)) {
            let Some(group) = run[0].1.get(depth).map(|&group| &layers[group]) else {
                for (cel, _) in run {
                    let layer = &layers[usize::from(cel.layer_index)];
                    self.draw_cel(self.follow_link(cel)?, layer, &mut canvas)?;
                }
                continue;
            };
            self.allowance.spend(canvas.len())?;
            for (under, over) in canvas.iter_mut().zip(self.draw_group(run, depth + 1)?) {
                under.paint(over.tinted([255, 255, 255, group.opacity]), blend(group.blend_mode));
            }
        }
        Ok(canvas)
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
        canvas: &mut [Pixel],
    ) -> Result<(), String> {
        let header = &self.document.header;
        let layer_opacity = if header.flags & HAS_LAYER_OPACITY != 0 { layer.opacity } else { 255 };
        let opacity = scale(cel.opacity, layer_opacity);
        let (size, bytes) = self.cel_pixels(cel, layer)?;
        let corner = ivec2(cel.x.into(), cel.y.into());
        for (at, bytes) in points(size).map(|at| at + corner).zip(bytes.chunks(self.pixel_bytes)) {
            if at.cmpge(IVec2::ZERO).all() && at.cmplt(self.size).all() {
                let mut pixel = self.colour(bytes, layer);
                pixel.rgba[3] = scale(pixel.alpha(), opacity);
                canvas[(at.y * self.size.x + at.x) as usize].paint(pixel, blend(layer.blend_mode));
            }
        }
        Ok(())
    }

    fn colour(&self, bytes: &[u8], layer: &LayerChunk) -> Pixel {
        let background = layer.flags.contains(LayerFlags::BACKGROUND);
        match *bytes {
            [red, green, blue, alpha] => [red, green, blue, alpha].into(),
            [grey, alpha] => [grey, grey, grey, alpha].into(),
            [index] if background || index != self.document.header.transparent_index => {
                let rgba = *self.palette.get(usize::from(index)).unwrap_or(&[0, 0, 0, 255]);
                Pixel { rgba, index: Some(index) }
            }
            _ => Pixel::default(),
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
        let tileset = layer.tileset_index.and_then(|index| self.tilesets.get(&index));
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
fn groups_of_visible_layers(document: &Document) -> Result<Vec<Option<Vec<usize>>>, String> {
    let composes = document.header.flags & HAS_GROUP_OPACITY != 0;
    let mut outer: Vec<Option<Vec<usize>>> = Vec::new();
    let groups = |(number, layer): (usize, &LayerChunk)| {
        outer.truncate(layer.child_level.into());
        if outer.len() > MAX_NESTING {
            return Err(format!("nests over {MAX_NESTING} deep; ungroup some of it"));
        }
        let shows =
            layer.flags.contains(LayerFlags::VISIBLE) && layer.flags.bits() & REFERENCE_LAYER == 0;
        let around = outer.last().cloned().unwrap_or(Some(Vec::new())).filter(|_| shows);
        let is_apart = composes && layer.layer_type == LayerType::Group;
        let within = around.iter().flatten().copied().chain(is_apart.then_some(number));
        outer.push(around.is_some().then(|| within.collect()));
        Ok(around)
    };
    document.layers.iter().enumerate().map(groups).collect()
}

fn area(size: IVec2) -> usize {
    size.x as usize * size.y as usize
}

fn blend(mode: BlendMode) -> Blend {
    match mode {
        BlendMode::Multiply => Blend::Multiply,
        BlendMode::Screen => Blend::Screen,
        BlendMode::Overlay => Blend::Overlay,
        BlendMode::Darken => Blend::Darken,
        BlendMode::Lighten => Blend::Lighten,
        BlendMode::ColorDodge => Blend::ColorDodge,
        BlendMode::ColorBurn => Blend::ColorBurn,
        BlendMode::HardLight => Blend::HardLight,
        BlendMode::SoftLight => Blend::SoftLight,
        BlendMode::Difference => Blend::Difference,
        BlendMode::Exclusion => Blend::Exclusion,
        BlendMode::Hue => Blend::Hue,
        BlendMode::Saturation => Blend::Saturation,
        BlendMode::Color => Blend::Color,
        BlendMode::Luminosity => Blend::Luminosity,
        BlendMode::Subtract => Blend::Subtract,
        BlendMode::Divide => Blend::Divide,
        BlendMode::Addition => Blend::Add,
        _ => Blend::Normal,
    }
}
