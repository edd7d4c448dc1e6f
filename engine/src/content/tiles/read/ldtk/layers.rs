//! The values, tiles and entities on an LDtk layer.

use super::project::{Entity, LayerDefinition, LayerInstance, properties};
use super::tilesets::{Tilesets, means_solid};
use crate::art::bitmap::Bitmap;
use crate::math::{IVec2, Rect, ivec2};
use crate::tiles::figure::flip;
use crate::tiles::read::sketch::{Layer, Sketch};
use crate::tiles::read::source::Source;
use crate::tiles::read::{colour, whole};
use crate::tiles::stamp::{ObjectPicture, Solid, Stamp};
use crate::tiles::{MapObject, ObjectTile};
use glam::{Affine2, BVec2, vec2};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

pub fn add(
    instance: &LayerInstance,
    definition: Option<&LayerDefinition>,
    sketch: &mut Sketch,
    tilesets: &Tilesets,
    source: &mut Source,
) -> Result<(), String> {
    let plain = LayerDefinition::default();
    let definition = definition.unwrap_or(&plain);
    let drift = vec2(definition.parallax_factor_x, definition.parallax_factor_y);
    if definition.parallax_scaling && drift != glam::Vec2::ZERO {
        let name = &instance.name;
        source.note(format!(
            "layer {name:?} scrolls at its own speed, but is not scaled to suit; turn off its \
             parallax scaling to see it so in LDtk"
        ));
    }
    let mut layer = Layer {
        name: instance.name.clone(),
        visible: instance.visible != Some(false),
        tint: [255, 255, 255, alpha(instance.opacity)],
        parallax: 1.0 - drift.clamp_length_max(256.0),
        ..Layer::default()
    };
    let offset = pixels([instance.offset_x, instance.offset_y]);
    place_tiles(instance, definition, &mut layer, sketch, tilesets, source)?;
    place_values(instance, definition, &mut layer, sketch, source)?;
    layer.placed.iter_mut().for_each(|(_, at)| *at += offset);
    for entity in &instance.entity_instances {
        let object = object(entity, offset, &layer, tilesets, source);
        source.allowance.spend(size_of::<MapObject>() + layer.name.len())?;
        sketch.about.objects.push(object);
    }
    sketch.layers.push(layer);
    Ok(())
}

fn place_tiles(
    instance: &LayerInstance,
    definition: &LayerDefinition,
    layer: &mut Layer,
    sketch: &mut Sketch,
    tilesets: &Tilesets,
    source: &mut Source,
) -> Result<(), String> {
    let mut stamps = FxHashMap::default();
    for tile in instance.tiles() {
        let tileset = tilesets.get(instance.tileset)?;
        let (area, alpha) = (tileset.tile_at(pixels(tile.src)), alpha(tile.alpha));
        let stamp = match stamps.entry((area, tile.flips, alpha)) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                let mut stamp = tileset.stamp(area, layer.visible, source)?;
                for cel in stamp.cels.iter_mut().filter(|_| alpha < 255) {
                    let pixels = Arc::make_mut(&mut cel.bitmap).pixels.iter_mut();
                    pixels.for_each(|pixel| *pixel = pixel.tinted([255, 255, 255, alpha]));
                }
                // A tile of another size than the layer's cells stands on its pivot.
                let pivot = vec2(definition.tile_pivot_x, definition.tile_pivot_y);
                let spare = (i32::from(instance.grid_size) - area.size()).as_vec2();
                let map = Affine2::from_translation((spare * pivot.clamp_length_max(2.0)).round())
                    * flip(area.size(), [tile.flips & 1 != 0, tile.flips & 2 != 0, false]);
                *new.insert(sketch.add(stamp.mapped(map, &mut source.allowance)?))
            }
        };
        layer.placed.push((stamp, pixels(tile.px)));
    }
    Ok(())
}

/// An IntGrid layer's values show in their own colours, unless rules make tiles of them.
fn place_values(
    instance: &LayerInstance,
    definition: &LayerDefinition,
    layer: &mut Layer,
    sketch: &mut Sketch,
    source: &mut Source,
) -> Result<(), String> {
    let (size, columns) = (IVec2::splat(instance.grid_size.into()), instance.columns.max(1));
    let mut stamps = FxHashMap::default();
    for (cell, &value) in (0..).zip(&instance.int_grid_csv).filter(|(_, value)| **value > 0) {
        let stamp = match stamps.entry(value) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                let mut values = (1..).zip(&definition.int_grid_values);
                let about = values.find(|(place, it)| it.value.unwrap_or(*place) == value);
                let about = about.map(|(_, about)| about);
                let shown = about.and_then(|it| colour(&it.color));
                let mut stamp = Stamp::blank(size);
                if let Some(rgba) = shown.filter(|_| instance.tileset.is_none() && layer.visible) {
                    let count = (size.x as usize).pow(2);
                    source.allowance.spend(count)?;
                    let bitmap =
                        Bitmap { size, pixels: vec![rgba.into(); count], palette: [].into() };
                    stamp = Stamp::picture(bitmap.into());
                }
                stamp.class =
                    about.and_then(|it| it.identifier.clone()).unwrap_or(layer.name.clone());
                stamp.properties.insert(layer.name.clone(), value.to_string());
                if means_solid(&stamp.class) {
                    stamp.solid = Solid::Yes;
                }
                source.allowance.spend(stamp.bytes() + definition.int_grid_values.len())?;
                *new.insert(sketch.add(stamp))
            }
        };
        let cell = [cell % columns, cell / columns].map(f64::from);
        layer.placed.push((stamp, pixels(cell.map(|it| it * f64::from(instance.grid_size)))));
    }
    Ok(())
}

fn object(
    entity: &Entity,
    offset: IVec2,
    layer: &Layer,
    tilesets: &Tilesets,
    source: &mut Source,
) -> MapObject {
    let (pivot, size) = (pixels(entity.px) + offset, pixels([entity.width, entity.height]));
    let min = pivot - pixels([entity.pivot[0] * entity.width, entity.pivot[1] * entity.height]);
    let tile = entity.tile.as_ref().and_then(|tile| {
        let (tileset, min) = (tilesets.get(Some(tile.tileset_uid)).ok()?, pixels([tile.x, tile.y]));
        let area = Rect { min, max: min + pixels([tile.w, tile.h]) };
        let stamp = tileset.stamp(area, true, source).map(Arc::new);
        let picture = ObjectPicture { stamp, map: Affine2::IDENTITY, tint: layer.tint };
        let (id, tileset) = (tileset.id_at(min), tileset.definition.identifier.clone());
        Some(ObjectTile { tileset, id, flip: BVec2::FALSE, picture })
    });
    let mut properties = properties(&entity.field_instances);
    properties.extend(entity.iid.clone().map(|iid| ("iid".into(), iid)));
    MapObject {
        name: entity.name.clone(),
        class: entity.name.clone(),
        layer: layer.name.clone(),
        area: Rect { min, max: min + size },
        size,
        pivot,
        shape: Rect { min: IVec2::ZERO, max: size }.into(),
        tile,
        properties,
        ..MapObject::default()
    }
}

fn pixels([x, y]: [f64; 2]) -> IVec2 {
    ivec2(whole(x), whole(y))
}

fn alpha(opacity: Option<f32>) -> u8 {
    (opacity.unwrap_or(1.0) * 255.0).round() as u8
}
