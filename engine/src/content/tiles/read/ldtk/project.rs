//! The parts of LDtk's JSON that a game needs. The fields have LDtk's own names.

use crate::tiles::tile::Properties;
use serde::Deserialize;
use serde_json::Value;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Project {
    pub defs: Definitions,
    pub levels: Vec<LevelFile>,
    pub worlds: Vec<World>,
    pub default_grid_size: Option<u16>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct World {
    pub levels: Vec<LevelFile>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub tilesets: Vec<TilesetDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LayerDefinition {
    pub uid: i64,
    pub int_grid_values: Vec<IntGridValue>,
    pub parallax_factor_x: f32,
    pub parallax_factor_y: f32,
    pub parallax_scaling: bool,
    pub tile_pivot_x: f32,
    pub tile_pivot_y: f32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct IntGridValue {
    pub value: Option<u32>,
    pub identifier: Option<String>,
    pub color: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TilesetDefinition {
    pub uid: i64,
    pub identifier: String,
    pub rel_path: Option<String>,
    pub tile_grid_size: u16,
    pub spacing: u16,
    pub padding: u16,
    pub px_wid: u16,
    pub px_hei: u16,
    pub enum_tags: Vec<EnumTag>,
    pub custom_data: Vec<CustomData>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct CustomData {
    pub tile_id: u32,
    pub data: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LevelFile {
    pub identifier: String,
    pub px_wid: u32,
    pub px_hei: u32,
    #[serde(rename = "__bgColor")]
    pub background: Option<String>,
    pub bg_rel_path: Option<String>,
    #[serde(rename = "__bgPos")]
    pub bg_pos: Option<BackgroundPlace>,
    pub external_rel_path: Option<String>,
    pub field_instances: Vec<Field>,
    /// From the front to the back.
    pub layer_instances: Option<Vec<LayerInstance>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BackgroundPlace {
    pub top_left_px: [f64; 2],
    pub scale: [f32; 2],
    pub crop_rect: [f32; 4],
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LayerInstance {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__gridSize")]
    pub grid_size: u16,
    #[serde(rename = "__opacity")]
    pub opacity: Option<f32>,
    #[serde(rename = "__pxTotalOffsetX")]
    pub offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY")]
    pub offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub layer_def_uid: i64,
    pub visible: Option<bool>,
    pub int_grid_csv: Vec<u32>,
    auto_layer_tiles: Vec<TileInstance>,
    grid_tiles: Vec<TileInstance>,
    pub entity_instances: Vec<Entity>,
}

impl LayerInstance {
    /// From the back to the front.
    pub fn tiles(&self) -> impl Iterator<Item = &TileInstance> {
        self.auto_layer_tiles.iter().chain(&self.grid_tiles)
    }
}

#[derive(Deserialize)]
pub struct TileInstance {
    pub px: [f64; 2],
    pub src: [f64; 2],
    /// Bit 0 mirrors it in x, and bit 1 in y.
    #[serde(default, rename = "f")]
    pub flips: u8,
    #[serde(rename = "a")]
    pub alpha: Option<f32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__pivot")]
    pub pivot: [f64; 2],
    #[serde(rename = "__tile")]
    pub tile: Option<TileArea>,
    pub iid: Option<String>,
    pub px: [f64; 2],
    pub width: f64,
    pub height: f64,
    pub field_instances: Vec<Field>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TileArea {
    pub tileset_uid: i64,
    pub x: f64,
    pub y: f64,
    pub w: f64,
    pub h: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Field {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__value")]
    value: Value,
}

/// The items of a list are named "field.0", and the parts of a point "field.cx".
pub fn properties(fields: &[Field]) -> Properties {
    let mut all = Properties::new();
    fields.iter().for_each(|field| add(&mut all, &field.name, &field.value));
    all
}

fn add(all: &mut Properties, name: &str, value: &Value) {
    let name: String = name.chars().take(256).collect();
    match value {
        Value::Null => {}
        Value::String(text) => drop(all.insert(name, text.clone())),
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(at, it)| add(all, &format!("{name}.{at}"), it));
        }
        Value::Object(parts) => {
            parts.iter().for_each(|(part, it)| add(all, &format!("{name}.{part}"), it));
        }
        plain => drop(all.insert(name, plain.to_string())),
    }
}
