//! What is placed on each layer.

use super::data::blocks;
use super::element::Element;
use super::groups::Chosen;
use super::objects::Objects;
use super::tileset::picture;
use super::tilesets::{Ids, Tilesets, flips};
use crate::art::image::points;
use crate::math::{IVec2, Rect, ivec2};
use crate::tiles::figure::flip;
use crate::tiles::read::sketch::{Layer, Sketch};
use crate::tiles::read::source::Source;
use crate::tiles::stamp::Stamp;
use glam::{Affine2, vec2};
use rustc_hash::FxHashMap;

/// What one cell of one layer counts for against the limit on unpacking.
const CELL_BYTES: usize = 4;

/// Fills a sketch with layers.
pub struct Reader<'a, 's> {
    pub sketch: Sketch,
    map: &'a Element,
    tilesets: &'a mut Tilesets,
    ids: Ids,
    source: &'a mut Source<'s>,
    objects: Objects,
    /// The stamp of each tile number with its flips, where it shows and where it does not.
    stamps: FxHashMap<(u32, bool), u32>,
}

impl<'a, 's> Reader<'a, 's> {
    pub fn new(
        map: &'a Element,
        sketch: Sketch,
        tilesets: &'a mut Tilesets,
        ids: Ids,
        source: &'a mut Source<'s>,
    ) -> Self {
        Self { sketch, map, tilesets, ids, source, objects: <_>::default(), stamps: <_>::default() }
    }

    /// `origin` is the pixel at the corner of `cells`, which becomes (0, 0).
    pub fn add(&mut self, mut chosen: Chosen, cells: Rect, origin: IVec2) -> Result<(), String> {
        match chosen.element.tag.as_str() {
            "layer" => self.place_tiles(&mut chosen, cells)?,
            "imagelayer" if chosen.layer.visible => self.place_picture(&mut chosen, origin)?,
            "objectgroup" => {
                chosen.offset -= origin;
                let Self { sketch, tilesets, ids, source, .. } = self;
                self.objects.add_layer(&mut chosen, sketch, tilesets, ids, source)?;
            }
            _ => {}
        }
        self.sketch.layers.push(chosen.layer);
        Ok(())
    }

    fn place_picture(&mut self, chosen: &mut Chosen, origin: IVec2) -> Result<(), String> {
        let Some(image) = chosen.element.child("image") else { return Ok(()) };
        let bitmap = picture(image, self.source.path, self.source);
        if let Some(bitmap) = bitmap.map_err(|why| chosen.element.error(format!("needs {why}")))? {
            let at = chosen.offset + chosen.element.pixels(["x", "y"], IVec2::ZERO)? - origin;
            chosen.layer.placed.push((self.sketch.add(Stamp::picture(bitmap)), at));
        }
        Ok(())
    }

    fn place_tiles(&mut self, chosen: &mut Chosen, cells: Rect) -> Result<(), String> {
        let Chosen { element, layer, offset } = chosen;
        let tile_size = self.sketch.tile_size;
        for block in blocks(self.map, element) {
            let area = block.area()?;
            let count = area.size().element_product() as usize;
            self.source.allowance.spend(count * CELL_BYTES)?;
            for (at, id) in points(area.size()).zip(block.ids(count)?).filter(|&(_, id)| id != 0) {
                let stamp = match self.stamps.get(&(id, layer.visible)) {
                    Some(&stamp) => stamp,
                    None => self.stamp(id, layer).map_err(|why| element.error(why))?,
                };
                let limit = IVec2::splat(1 << 28);
                let at = (at + area.min - cells.min).saturating_mul(tile_size).clamp(-limit, limit);
                layer.placed.push((stamp, at + *offset));
            }
        }
        // The order matters where large tiles overlap.
        let order = self.map.text("renderorder");
        let sign = |backwards: bool| if backwards { -1 } else { 1 };
        let way = ivec2(sign(order.starts_with("left")), sign(order.ends_with("up")));
        layer.placed.sort_by_key(|(_, at)| (at.y * way.y, at.x * way.x));
        Ok(())
    }

    /// Adds the stamp of a tile, about the top left corner of its cell.
    fn stamp(&mut self, id: u32, layer: &Layer) -> Result<u32, String> {
        let stamp = match self.on_cell(id, layer.visible) {
            Err(reason) if !layer.visible => {
                let name = &layer.name;
                self.source
                    .note(format!("hidden layer {name:?} counts whole cells, as it {reason}"));
                Stamp::blank(self.sketch.tile_size)
            }
            stamp => stamp?,
        };
        let stamp = self.sketch.add(stamp);
        self.stamps.insert((id, layer.visible), stamp);
        Ok(stamp)
    }

    /// A tile stands on the bottom left corner of its cell.
    fn on_cell(&mut self, id: u32, shows: bool) -> Result<Stamp, String> {
        let (tileset, number) = self.tilesets.find(&self.ids, id)?;
        let stamp = tileset.stamp(number, shows, self.source)?;
        let (cell, flipped) = (self.sketch.tile_size.as_vec2(), flip(stamp.area.max, flips(id)));
        let size = flipped.transform_vector2(stamp.area.max.as_vec2()).abs();
        let fitted = match tileset.fills_cell() {
            true => tileset.fit(size, cell),
            false => Affine2::from_translation(vec2(0.0, cell.y - size.y)),
        };
        let map = fitted * Affine2::from_translation(tileset.offset.as_vec2()) * flipped;
        stamp.mapped(map, &mut self.source.allowance)
    }
}
