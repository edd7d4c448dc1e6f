//! Objects, with what they take from templates and tiles.

use super::draft::{Draft, Form};
use super::element::Element;
use super::groups::Chosen;
use super::tilesets::{Ids, Tilesets, flips};
use crate::collision::Shape;
use crate::math::{IVec2, Rect};
use crate::tiles::figure::{flip, turn};
use crate::tiles::read::sketch::{Layer, Sketch};
use crate::tiles::read::source::Source;
use crate::tiles::read::whole;
use crate::tiles::stamp::{ObjectPicture, Solid, Stamp, bytes_of};
use crate::tiles::{MapObject, ObjectTile};
use glam::{Affine2, BVec2, Vec2};
use std::collections::BTreeMap;

/// The templates that have been read, each with the tilesets that it numbers.
#[derive(Default)]
pub struct Objects(BTreeMap<String, (Draft, Ids)>);

impl Objects {
    /// Adds a layer's objects to the map, and places those that are solid or are only scenery.
    pub fn add_layer(
        &mut self,
        chosen: &mut Chosen,
        sketch: &mut Sketch,
        tilesets: &mut Tilesets,
        ids: &Ids,
        source: &mut Source,
    ) -> Result<(), String> {
        let layer = &mut chosen.layer;
        for element in chosen.element.all("object") {
            let (draft, ids) = match element.text("template") {
                "" => (Draft::default(), ids),
                link => {
                    let (draft, own_ids) = self.template(link, tilesets, source)?;
                    (draft.clone(), if element.attribute("gid").is_some() { ids } else { own_ids })
                }
            };
            let draft = draft.amended(element)?;
            let pivot = element.pixels(["x", "y"], IVec2::ZERO)? + chosen.offset;
            let placed = draft.placed(pivot, layer, tilesets, ids, source);
            let (object, stamp) = placed.map_err(|reason| element.error(reason))?;
            layer.placed.extend(stamp.map(|stamp| (sketch.add(stamp), pivot)));
            let id = element.get("id")?.unwrap_or(0);
            sketch.about.objects.push(MapObject { id, ..object });
        }
        if chosen.element.text("draworder") != "index" {
            layer.placed.sort_by_key(|(_, pivot)| pivot.y);
        }
        // Each solid object has said so for itself.
        layer.solid = layer.solid.filter(|solid| !solid);
        Ok(())
    }

    fn template(
        &mut self,
        link: &str,
        tilesets: &mut Tilesets,
        source: &mut Source,
    ) -> Result<&(Draft, Ids), String> {
        if !self.0.contains_key(link) {
            let (template, path) = Element::load(source.path, link, "template", source)?;
            let object = template.child("object").ok_or("has no object".to_owned());
            let draft = object.and_then(|object| Draft::default().amended(object));
            let draft = draft.map_err(|reason| format!("{}: {reason}", path.display()))?;
            self.0.insert(link.into(), (draft, tilesets.add(&template, &path, source)?));
        }
        Ok(&self.0[link])
    }
}

impl Draft {
    /// The object, and the stamp that it puts on the map's cells if it puts any.
    fn placed(
        mut self,
        pivot: IVec2,
        layer: &Layer,
        tilesets: &mut Tilesets,
        ids: &Ids,
        source: &mut Source,
    ) -> Result<(MapObject, Option<Stamp>), String> {
        self.size = self.size.round();
        let figure = self.figure();
        let mut stamp = Stamp { area: figure.span(), figures: vec![figure], ..Stamp::default() };
        let mut tile = None;
        if let Some(id) = self.tile {
            let shown;
            (shown, stamp) = self.tile(id, layer, tilesets, ids, source)?;
            tile = Some(shown);
        }
        if !self.class.is_empty() {
            stamp.class = self.class;
        }
        stamp.properties.extend(self.properties);
        let mut points = Vec::new();
        if let (Form::Points(_), None) = (self.form, &tile) {
            points.extend(stamp.figures[0].corners().map(|at| at + pivot));
            stamp.area.max += 1;
        }
        source.allowance.spend(stamp.bytes() + self.name.len() + layer.name.len())?;
        let parts = stamp.figures.iter().map(|figure| figure.part(stamp.area.min));
        let object = MapObject {
            name: self.name,
            class: stamp.class.clone(),
            id: 0,
            layer: layer.name.clone(),
            area: stamp.area.moved(pivot),
            size: if points.is_empty() { self.size.as_ivec2() } else { stamp.area.size() },
            pivot,
            degrees: whole(self.degrees.into()),
            points,
            shape: Shape::compound(parts),
            tile,
            properties: stamp.properties.clone(),
        };
        stamp.solid = match self.solid.or(layer.solid) {
            Some(true) => Solid::Yes,
            None if !stamp.cels.is_empty() => stamp.solid,
            _ => Solid::No,
        };
        let is_placed = stamp.solid != Solid::No || !stamp.cels.is_empty();
        Ok((object, is_placed.then_some(stamp)))
    }

    /// The stamp has a picture only if the object is scenery: if a game has no way to know it.
    fn tile(
        &mut self,
        id: u32,
        layer: &Layer,
        tilesets: &mut Tilesets,
        ids: &Ids,
        source: &mut Source,
    ) -> Result<(ObjectTile, Stamp), String> {
        let (tileset, number) = tilesets.find(ids, id)?;
        let plain = tileset.stamp(number, false, source)?;
        let shown = tileset.stamp(number, true, source);
        let own_size = shown.as_ref().unwrap_or(&plain).area.max;
        if self.size == Vec2::ZERO {
            self.size = own_size.as_vec2();
        }
        let corner = -self.size.as_ivec2() * tileset.anchor() / 2;
        let [x, y, _] = flips(id);
        let map = turn(self.degrees.into())
            * Affine2::from_translation(corner.as_vec2())
            * tileset.fit(own_size.as_vec2(), self.size)
            * Affine2::from_translation(tileset.offset.as_vec2())
            * flip(own_size, [x, y, false]);

        let words = [&self.name, &self.class, &plain.class].map(String::len).iter().sum::<usize>();
        let is_nameless = words + bytes_of(&self.properties) == 0;
        let mut stamp =
            Stamp { area: Rect { min: IVec2::ZERO, max: own_size }, ..(*plain).clone() };
        if is_nameless && layer.visible && !self.hidden {
            let name = &layer.name;
            source.note(match &shown {
                Ok(_) => "has tile objects with no name, class or property, so they are drawn as \
                          scenery; give one a class to spawn it yourself"
                    .into(),
                Err(reason) => {
                    format!("layer {name:?} has a tile object that is not drawn: it {reason}")
                }
            });
            stamp = shown.as_deref().cloned().unwrap_or(stamp);
        }
        let picture = ObjectPicture { stamp: shown, map, tint: layer.tint };
        let tile = ObjectTile {
            tileset: tileset.name().into(),
            id: number,
            flip: BVec2::new(x, y),
            picture,
        };
        Ok((tile, stamp.mapped(map, &mut source.allowance)?))
    }
}
