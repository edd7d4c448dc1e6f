//! Tiled's JSON, as the elements that its XML would have.

use super::element::Element;
use serde_json::{Map, Value, json};

pub fn root(json: Value, root: &str, needed: &str) -> Result<Element, String> {
    let has = |key| json.get(key).is_some();
    let found = match json["type"].as_str() {
        Some(kind @ ("map" | "tileset" | "template" | "world")) => kind,
        _ if has("layers") && has("tilewidth") => "map",
        _ if has("tilewidth") => "tileset",
        _ => return Err(format!("is JSON of another kind; give {needed} in its place")),
    };
    if found != root {
        return Err(format!("is a Tiled {found}; give {needed} in its place"));
    }
    Ok(element(root, json))
}

fn element(tag: &str, json: Value) -> Element {
    let (mut element, mut fields) = (Element::new(tag), fields(json));
    if let Some(source) = fields.remove("image") {
        let trans = fields.remove("transparentcolor");
        element.children.push(self::element("image", json!({ "source": source, "trans": trans })));
    }
    if tag == "layer" {
        let encoding = fields.remove("encoding").unwrap_or("csv".into());
        let keys = ["compression", "chunks", "data"];
        let mut data: Map<_, _> = keys.into_iter().flat_map(|it| fields.remove_entry(it)).collect();
        data.insert("encoding".into(), encoding);
        element.children.push(self::element("data", data.into()));
    }
    // Before Tiled 1.2, tiles and their properties were kept apart, and by their numbers.
    for (id, properties) in self::fields(fields.remove("tileproperties").unwrap_or_default()) {
        let tiles = fields.entry("tiles").or_insert(json!({})).as_object_mut();
        let tile = tiles.and_then(|tiles| tiles.entry(id).or_insert(json!({})).as_object_mut());
        tile.map(|tile| tile.insert("properties".into(), properties));
    }
    fields.into_iter().for_each(|(key, value)| add(&mut element, key, value));
    element
}

fn add(parent: &mut Element, key: String, value: Value) {
    let children = &mut parent.children;
    match (key.as_str(), value) {
        ("data", Value::Array(ids)) => {
            parent.content = ids.iter().map(|id| format!("{id},")).collect();
        }
        ("data" | "text", Value::String(text)) => parent.content = text,
        ("layers", Value::Array(layers)) => children.extend(layers.into_iter().map(|layer| {
            let tag = layer["type"].as_str().unwrap_or("").replace("tilelayer", "layer");
            element(&tag, layer)
        })),
        ("tilesets" | "tiles" | "objects" | "chunks", Value::Array(list)) => {
            children.extend(list.into_iter().map(|item| element(&key[..key.len() - 1], item)));
        }
        ("tiles", Value::Object(tiles)) => children.extend(tiles.into_iter().map(|(id, tile)| {
            let mut tile = element("tile", tile);
            tile.attributes.push(("id".into(), id));
            tile
        })),
        ("animation", Value::Array(frames)) => {
            children.push(holding(&key, frames.into_iter().map(|frame| element("frame", frame))));
        }
        ("polygon" | "polyline", Value::Array(points)) => {
            let points: String =
                points.iter().map(|at| format!("{},{} ", at["x"], at["y"])).collect();
            children.push(element(&key, json!({ "points": points })));
        }
        ("ellipse" | "capsule" | "point", Value::Bool(true)) => children.push(Element::new(&key)),
        ("properties", list) => children.push(properties(list)),
        (_, inner @ Value::Object(_)) => children.push(element(&key, inner)),
        (_, Value::Null | Value::Array(_)) => {}
        (_, plain) => parent.attributes.push((key, text(plain))),
    }
}

/// From a list of names and values, or from the members of a custom class.
fn properties(list: Value) -> Element {
    let named: Vec<_> = match list {
        Value::Array(list) => {
            let take = |it: &mut Map<_, _>, key| it.remove(key).unwrap_or_default();
            let named = |mut it| (text(take(&mut it, "name")), take(&mut it, "value"));
            list.into_iter().map(fields).map(named).collect()
        }
        members => fields(members).into_iter().collect(),
    };
    holding("properties", named.into_iter().map(|(name, value)| property("property", name, value)))
}

fn property(tag: &str, name: String, value: Value) -> Element {
    let mut element = Element::new(tag);
    element.attributes.push(("name".into(), name));
    match value {
        Value::Object(_) => element.children.push(properties(value)),
        Value::Array(items) => element.children.extend(items.into_iter().map(|item| {
            property("item", String::new(), item.get("value").cloned().unwrap_or(item))
        })),
        plain => element.attributes.push(("value".into(), text(plain))),
    }
    element
}

fn holding(tag: &str, children: impl Iterator<Item = Element>) -> Element {
    let mut element = Element::new(tag);
    element.children.extend(children);
    element
}

fn fields(json: Value) -> Map<String, Value> {
    if let Value::Object(fields) = json { fields } else { Map::new() }
}

fn text(plain: Value) -> String {
    if let Value::String(text) = plain { text } else { plain.to_string() }
}
