//! Layers out of their groups, and the tile numbers in them.

use super::xml::Element;
use crate::art::read::{damaged, unpack};
use crate::math::{IVec2, Rect, rect};
use crate::tiles::map::check_cells;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

/// A layer, with what it takes from the groups around it.
#[derive(Clone, Copy)]
pub struct Layer<'a> {
    pub element: Element<'a>,
    pub visible: bool,
    pub solid: bool,
    pub offset: IVec2,
    infinite: bool,
    chosen: bool,
    blended: bool,
    parallax: [f32; 2],
}

/// The layers that `names` choose, from the lowest.
pub fn select<'a>(map: Element<'a>, names: &[String]) -> Result<Vec<Layer<'a>>, String> {
    let root = Layer {
        element: map,
        visible: true,
        solid: false,
        offset: IVec2::ZERO,
        infinite: map.text("infinite") == "1",
        chosen: names.is_empty(),
        blended: false,
        parallax: [1.0; 2],
    };
    let mut layers = Vec::new();
    root.gather(names, &mut layers)?;
    let known: Vec<_> = layers.iter().map(|layer| layer.element.text("name")).collect();
    if let Some(name) = names.iter().find(|name| !known.contains(&name.as_str())) {
        return Err(format!("has no layer {name:?}; its layers are {known:?}"));
    }
    layers.retain(|layer| layer.chosen);
    let lowest = layers.iter().find(|layer| layer.visible && layer.element.tag() == "layer");
    let parallax = lowest.map_or([1.0; 2], |layer| layer.parallax);
    layers.iter().try_for_each(|layer| layer.check(parallax))?;
    Ok(layers)
}

/// The cells that the map covers. For an infinite map, those are the ones in its chunks.
pub fn extent(map: Element, layers: &[Layer], tile_size: IVec2) -> Result<Rect, String> {
    let mut cells = Rect::EMPTY;
    for (block, _) in layers.iter().filter(|layer| layer.infinite).flat_map(Layer::blocks) {
        cells = cells.union(block_area(block)?);
    }
    if cells.is_empty() {
        cells = rect(0, 0, map.require("width")?, map.require("height")?);
    }
    check_cells(cells.size().x.into(), cells.size().y.into(), tile_size)?;
    Ok(cells)
}

impl<'a> Layer<'a> {
    fn gather(self, names: &[String], layers: &mut Vec<Self>) -> Result<(), String> {
        let is_layer = |tag| matches!(tag, "layer" | "objectgroup" | "imagelayer" | "group");
        for element in self.element.children().filter(|child| is_layer(child.tag())) {
            let factor = |name| element.get::<f32>(name).map(|factor| factor.unwrap_or(1.0));
            let tinted = !matches!(element.text("tintcolor"), "" | "#ffffff" | "#ffffffff");
            let mixed = factor("opacity")? < 1.0 || !matches!(element.text("mode"), "" | "normal");
            let offset = element.pixels(["offsetx", "offsety"], IVec2::ZERO)?;
            let [x, y] = self.parallax;
            let layer = Self {
                element,
                visible: self.visible && element.text("visible") != "0",
                solid: self.solid || element.is_solid()?,
                offset: self.offset.saturating_add(offset),
                infinite: self.infinite,
                chosen: self.chosen || names.iter().any(|name| name == element.text("name")),
                blended: self.blended || tinted || mixed,
                parallax: [x * factor("parallaxx")?, y * factor("parallaxy")?],
            };
            layers.push(layer);
            if element.tag() == "group" {
                layer.gather(names, layers)?;
            }
        }
        Ok(())
    }

    fn check(&self, parallax: [f32; 2]) -> Result<(), String> {
        let fault = match (self.element.tag(), self.visible) {
            ("imagelayer", true) => "is a picture, not tiles; hide it and use `Image::load`",
            ("layer", _) if self.offset != IVec2::ZERO => "is off the grid; set its offset to 0",
            ("layer", true) if self.blended => {
                "is tinted or see-through, which a palette cannot show; hide it or make it plain"
            }
            ("layer", true) if self.parallax != parallax => {
                "scrolls at its own speed, and a map scrolls as one; \
                 load the layers of each speed apart, with `TileMap::load_layers`"
            }
            _ => return Ok(()),
        };
        Err(self.element.error(fault))
    }

    /// Each rectangle of cells: the element that gives its place, and the one with its encoding.
    pub fn blocks(&self) -> impl Iterator<Item = (Element<'a>, Element<'a>)> + use<'a> {
        let Self { element: layer, infinite, .. } = *self;
        layer.all("data").flat_map(move |data| {
            data.all("chunk").chain((!infinite).then_some(layer)).map(move |block| (block, data))
        })
    }
}

pub fn block_area(block: Element) -> Result<Rect, String> {
    let corner = block.pixels(["x", "y"], IVec2::ZERO)?;
    let size = check_cells(block.require("width")?, block.require("height")?, IVec2::ONE);
    let size = size.map_err(|reason| block.error(reason))?;
    Ok(Rect { min: corner, max: corner + size })
}

/// The `count` tile numbers of a block, with their flip bits.
pub fn decode(block: Element, data: Element, count: usize) -> Result<Vec<u32>, String> {
    let content = if block.tag() == "chunk" { block } else { data };
    let text = content.0.text().unwrap_or("");
    let ids: Result<Vec<u32>, String> = match data.text("encoding") {
        "" => content.all("tile").map(|tile| Ok(tile.get("gid")?.unwrap_or(0))).collect(),
        "csv" => text.split(',').map(|id| id.trim().parse().map_err(damaged)).collect(),
        "base64" => decode_base64(text, data.text("compression"), count),
        other => Err(format!("has the unknown encoding {other:?}; choose CSV")),
    };
    match ids.map_err(|reason| block.error(reason))? {
        ids if ids.len() == count => Ok(ids),
        ids => Err(block.error(damaged(format!("{} tiles for {count} cells", ids.len())))),
    }
}

fn decode_base64(text: &str, compression: &str, count: usize) -> Result<Vec<u32>, String> {
    let text: String = text.split_ascii_whitespace().collect();
    let packed = BASE64_STANDARD.decode(text).map_err(damaged)?;
    let bytes = match compression {
        "" => packed,
        "zlib" => unpack(ZlibDecoder::new(&packed[..]), count * 4)?,
        "gzip" => unpack(GzDecoder::new(&packed[..]), count * 4)?,
        "zstd" => unpack(StreamingDecoder::new(&packed[..]).map_err(damaged)?, count * 4)?,
        other => return Err(format!("has the unknown compression {other:?}; choose zlib")),
    };
    Ok(bytes.as_chunks().0.iter().map(|&id| u32::from_le_bytes(id)).collect())
}
