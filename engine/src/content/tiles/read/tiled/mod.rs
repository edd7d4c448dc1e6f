//! Maps from the Tiled editor, as XML or JSON.
//!
//! The `tiled` crate is not used. It reads no JSON, no parallax origin, object alignment or blend
//! mode, fails for want of a tileset that no tile uses, and unpacks without limit.

mod data;
mod draft;
mod element;
mod file;
mod groups;
mod json;
mod layers;
mod objects;
#[cfg(test)]
mod tests;
mod tileset;
mod tilesets;

use super::sketch::Sketch;
use super::source::Source;
use super::{Wanted, colour};
use crate::art::image::check_size;
use crate::math::IVec2;
use crate::tiles::level::Level;
use element::Element;
use serde_json::Value;
use tilesets::Tilesets;

/// `json` is the same file as `bytes`, if that is JSON.
pub fn read(
    bytes: &[u8],
    json: Option<Value>,
    wanted: &Wanted,
    source: &mut Source,
) -> Result<Level, String> {
    let map = Element::parse(bytes, json, "map")?;
    if wanted.level.is_some() {
        return Err("is a Tiled map, which is one level; read it with `TileMap::load`".into());
    }
    let orientation = map.text("orientation");
    if !matches!(orientation, "" | "orthogonal") {
        return Err(format!("is {orientation}, and tiles must be boxes; make an orthogonal map"));
    }
    let tile_size = check_size(map.require("tilewidth")?, map.require("tileheight")?, 1)
        .map_err(|reason| format!("each tile {reason}"))?;
    let mut tilesets = Tilesets::default();
    let ids = tilesets.add(&map, source.path, source)?;
    let chosen = groups::choose(&map, wanted, source)?;
    let cells = data::extent(&map, chosen.iter().map(|layer| layer.element), tile_size)?;
    let origin =
        cells.min.saturating_mul(tile_size).clamp(IVec2::splat(-1 << 28), IVec2::splat(1 << 28));

    let mut sketch = Sketch::new(tile_size, cells.size());
    sketch.about.properties = map.properties();
    sketch.about.background = colour(map.text("backgroundcolor")).map(|[rgb @ .., _]| rgb);
    let parallax_origin = map.pixels(["parallaxoriginx", "parallaxoriginy"], IVec2::ZERO)?;
    sketch.about.parallax_origin =
        (parallax_origin != IVec2::ZERO).then(|| parallax_origin - origin);
    let mut reader = layers::Reader::new(&map, sketch, &mut tilesets, ids, source);
    chosen.into_iter().try_for_each(|layer| reader.add(layer, cells, origin))?;
    reader.sketch.into_level(source, |source| tilesets.all_stamps(source))
}
