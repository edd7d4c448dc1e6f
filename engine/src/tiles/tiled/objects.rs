//! Objects, with what they take from templates and tiles.

use super::layers::Layer;
use super::tilesets::Tilesets;
use super::xml::{self, Element, whole};
use super::{Source, beside};
use crate::math::{IVec2, Rect, ivec2};
use crate::tiles::MapObject;
use std::collections::BTreeMap;
use std::path::Path;

/// An object about its own position.
#[derive(Clone, Default)]
struct Draft {
    object: MapObject,
    size: IVec2,
    /// Where the position is in the object, in halves of its size.
    anchor: IVec2,
}

/// The objects of `layers`, placed so that `origin` becomes (0, 0).
pub fn read(
    layers: &[Layer],
    origin: IVec2,
    path: &Path,
    tilesets: &Tilesets,
    source: &mut Source,
) -> Result<Vec<MapObject>, String> {
    let mut templates = BTreeMap::from([("", Draft::default())]);
    let mut objects = Vec::new();
    for layer in layers {
        for element in layer.element.all("object") {
            let name = element.text("template");
            if !templates.contains_key(name) {
                templates.insert(name, Draft::load(&beside(path, name), source)?);
            }
            let draft = templates[name].clone().amended(element, tilesets)?;
            source.allowance.spend(draft.bytes())?;
            let position = element.pixels(["x", "y"], IVec2::ZERO)?;
            objects
                .push(draft.placed(position.saturating_add(layer.offset).saturating_sub(origin)));
        }
    }
    Ok(objects)
}

impl Draft {
    fn load(path: &Path, source: &mut Source) -> Result<Self, String> {
        let bytes = source.read(path)?;
        let draft = xml::parse(&bytes, "template").and_then(|document| {
            let template = Element(document.root_element());
            let tilesets = Tilesets::read(template, path, IVec2::ONE, source)?;
            let object = template.all("object").next().ok_or("has no object")?;
            Self::default().amended(object, &tilesets)
        });
        draft.map_err(|reason| format!("{}: {reason}", path.display()))
    }

    fn amended(mut self, element: Element, tilesets: &Tilesets) -> Result<Self, String> {
        let object = &mut self.object;
        let mut class = element.class();
        if let Some(id) = element.get("gid")? {
            let (tileset, _) = tilesets.find(id)?;
            self.anchor = anchor(&tileset.alignment);
            if self.size == IVec2::ZERO {
                self.size = tileset.tile_size.map(|side| whole(side.into()));
            }
            let notes = tilesets.notes(id)?;
            if class.is_empty() && object.class.is_empty() {
                class = &notes.class;
            }
            for (name, text) in &notes.properties {
                object.properties.entry(name.clone()).or_insert_with(|| text.clone());
            }
        }
        for (field, text) in [(&mut object.name, element.text("name")), (&mut object.class, class)]
        {
            if !text.is_empty() {
                *field = text.into();
            }
        }
        self.size = element.pixels(["width", "height"], self.size)?;
        object.degrees = element.get("rotation")?.map_or(object.degrees, whole);
        object
            .properties
            .extend(element.properties().map(|(name, text)| (name.into(), text.into())));
        if let Some(outline) = element.all("polygon").chain(element.all("polyline")).next() {
            let points =
                outline.text("points").split_whitespace().map(point).collect::<Option<_>>();
            object.points = points.ok_or_else(|| outline.error("has a bad point"))?;
        }
        Ok(self)
    }

    fn placed(self, position: IVec2) -> MapObject {
        let min = -self.size * self.anchor / 2;
        let corners = self.object.points.iter().map(|&at| Rect { min: at, max: at + 1 });
        let area = corners.reduce(Rect::union).unwrap_or(Rect { min, max: min + self.size });
        let points = self.object.points.iter().map(|at| at.saturating_add(position)).collect();
        MapObject { area: area.moved(position), points, ..self.object }
    }

    fn bytes(&self) -> usize {
        let MapObject { name, class, points, properties, .. } = &self.object;
        let texts = properties.iter().flat_map(|(name, text)| [name, text]).chain([name, class]);
        size_of_val(&points[..]) + texts.map(|text| size_of::<String>() + text.len()).sum::<usize>()
    }
}

fn anchor(alignment: &str) -> IVec2 {
    match alignment {
        "topleft" => ivec2(0, 0),
        "top" => ivec2(1, 0),
        "topright" => ivec2(2, 0),
        "left" => ivec2(0, 1),
        "center" => ivec2(1, 1),
        "right" => ivec2(2, 1),
        "bottom" => ivec2(1, 2),
        "bottomright" => ivec2(2, 2),
        _ => ivec2(0, 2),
    }
}

fn point(text: &str) -> Option<IVec2> {
    let (x, y) = text.split_once(',')?;
    Some(ivec2(whole(x.parse().ok()?), whole(y.parse().ok()?)))
}
