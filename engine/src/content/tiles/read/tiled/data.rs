//! The tile numbers in a layer.

use super::element::Element;
use crate::art::read::{damaged, unpack};
use crate::math::{IVec2, Rect, rect};
use crate::tiles::level::check_cells;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

/// A rectangle of a layer's cells.
pub struct Block<'a> {
    /// A chunk, or else the layer.
    place: &'a Element,
    data: &'a Element,
}

/// The cells that the map covers. For an infinite map, those are the ones in its chunks.
pub fn extent<'a>(
    map: &Element,
    layers: impl Iterator<Item = &'a Element>,
    tile_size: IVec2,
) -> Result<Rect, String> {
    let mut cells = Rect::EMPTY;
    for block in layers.filter(|_| is_infinite(map)).flat_map(|layer| blocks(map, layer)) {
        cells = cells.union(block.area()?);
    }
    if cells.is_empty() {
        cells = rect(0, 0, map.require("width")?, map.require("height")?);
    }
    check_cells(cells.size().x.into(), cells.size().y.into(), tile_size)?;
    Ok(cells)
}

fn is_infinite(map: &Element) -> bool {
    map.flag("infinite") == Some(true)
}

pub fn blocks<'a>(map: &Element, layer: &'a Element) -> impl Iterator<Item = Block<'a>> + use<'a> {
    let whole = (!is_infinite(map)).then_some(layer);
    let blocks = move |data: &'a Element| {
        data.all("chunk").chain(whole).map(move |place| Block { place, data })
    };
    layer.all("data").flat_map(blocks)
}

impl Block<'_> {
    pub fn area(&self) -> Result<Rect, String> {
        let place = self.place;
        let corner = place.pixels(["x", "y"], IVec2::ZERO)?;
        let size = check_cells(place.require("width")?, place.require("height")?, IVec2::ONE);
        Ok(Rect { min: corner, max: corner + size.map_err(|reason| place.error(reason))? })
    }

    /// Its `count` tile numbers, with their flip bits.
    pub fn ids(&self, count: usize) -> Result<Vec<u32>, String> {
        let Self { place, data } = *self;
        let holder = if place.tag == "chunk" { place } else { data };
        let listed = holder.content.split(',').map(str::trim).filter(|id| !id.is_empty());
        let ids: Result<Vec<u32>, String> = match data.text("encoding") {
            "" => {
                holder.all("tile").map(|it| parse_id(it.attribute("gid").unwrap_or("0"))).collect()
            }
            "csv" => listed.map(parse_id).collect(),
            "base64" => unpack_ids(holder, data.text("compression"), count),
            other => Err(format!("has the unknown encoding {other:?}; choose CSV")),
        };
        match ids.map_err(|reason| place.error(reason))? {
            ids if ids.len() == count => Ok(ids),
            ids => Err(place.error(damaged(format!("{} tiles for {count} cells", ids.len())))),
        }
    }
}

/// Some exporters write a flipped tile as a negative number.
pub fn parse_id(text: &str) -> Result<u32, String> {
    let id = text.trim().parse().or(text.trim().parse().map(i32::cast_unsigned));
    id.map_err(|_| damaged(format!("{text:?} is not a tile's number")))
}

pub fn from_base64(holder: &Element) -> Result<Vec<u8>, String> {
    let text: String = holder.content.split_ascii_whitespace().collect();
    BASE64_STANDARD.decode(text).map_err(damaged)
}

fn unpack_ids(holder: &Element, compression: &str, count: usize) -> Result<Vec<u32>, String> {
    let packed = from_base64(holder)?;
    let bytes = match compression {
        "" => packed,
        "zlib" => unpack(ZlibDecoder::new(&packed[..]), count * 4)?,
        "gzip" => unpack(GzDecoder::new(&packed[..]), count * 4)?,
        "zstd" => unpack(StreamingDecoder::new(&packed[..]).map_err(damaged)?, count * 4)?,
        other => return Err(format!("has the unknown compression {other:?}; choose zlib")),
    };
    Ok(bytes.as_chunks().0.iter().map(|&id| u32::from_le_bytes(id)).collect())
}
