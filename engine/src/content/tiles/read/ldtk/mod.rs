//! Levels from the LDtk editor.

mod layers;
mod project;
mod tilesets;

use super::sketch::{Layer, Sketch};
use super::source::Source;
use super::{Wanted, colour, parse_json};
use crate::art::image::check_size;
use crate::art::read::damaged;
use crate::math::ivec2;
use crate::tiles::figure::Figure;
use crate::tiles::level::{Level, check_cells};
use crate::tiles::stamp::{Solid, Stamp};
use glam::{Affine2, Vec2};
use project::{LayerInstance, LevelFile, Project, properties};
use serde_json::{Value, from_value};
use tilesets::Tilesets;

pub fn is_ldtk(json: &Value) -> bool {
    ["defs", "layerInstances"].iter().any(|key| json.get(key).is_some())
}

pub fn read(json: Value, wanted: &Wanted, source: &mut Source) -> Result<Level, String> {
    if json.get("defs").is_none() {
        return Err("is one level of an LDtk project, without its tilesets; read it from the \
                    project's .ldtk file, with `TileMap::load_level`"
            .into());
    }
    let Project { defs, levels, worlds, default_grid_size } = from_value(json).map_err(damaged)?;
    let levels = levels.into_iter().chain(worlds.into_iter().flat_map(|world| world.levels));
    let level = choose_level(levels.collect(), wanted, source)?;
    let all = level.layer_instances.as_deref().unwrap_or(&[]);
    wanted.check_layers(&all.iter().map(|layer| &*layer.name).collect::<Vec<_>>())?;
    let chosen: Vec<_> = all.iter().rev().filter(|layer| wanted.has_layer(&layer.name)).collect();

    // The cells are those of the layer that most likely holds the walls.
    let rank =
        |it: &&&LayerInstance| (it.int_grid_csv.iter().any(|&it| it > 0), it.tiles().count());
    let side = chosen.iter().max_by_key(rank).map(|layer| layer.grid_size);
    let side = side.or(default_grid_size).unwrap_or(16).into();
    let tile_size = check_size(side, side, 1).map_err(|reason| format!("each tile {reason}"))?;
    let [across, down] = [level.px_wid, level.px_hei].map(|it| it.div_ceil(side as u32).into());
    let mut sketch = Sketch::new(tile_size, check_cells(across, down, tile_size)?);
    sketch.about.properties = properties(&level.field_instances);
    sketch.about.background = level.background.as_deref().and_then(colour).map(|[it @ .., _]| it);
    if wanted.layers.is_empty() {
        add_background(&level, &mut sketch, source)?;
    }
    let tilesets = Tilesets::new(&defs.tilesets);
    for layer in chosen {
        let definition = defs.layers.iter().find(|known| known.uid == layer.layer_def_uid);
        let added = layers::add(layer, definition, &mut sketch, &tilesets, source);
        added.map_err(|reason| format!("layer {:?} {reason}", layer.name))?;
    }
    if all.iter().any(|layer| !layer.int_grid_csv.is_empty())
        && sketch.stamps.iter().all(|stamp| stamp.solid == Solid::No)
    {
        source.note(
            "has no IntGrid value called `solid` or `wall`, so nothing in it is solid; name one so, \
             or choose with `TileMap::with_solid`",
        );
    }
    sketch.into_level(source, |source| tilesets.all_stamps(source))
}

fn choose_level(
    mut levels: Vec<LevelFile>,
    wanted: &Wanted,
    source: &mut Source,
) -> Result<LevelFile, String> {
    let names: Vec<_> = levels.iter().map(|level| &level.identifier).collect();
    let place = match (&wanted.level, &names[..]) {
        (_, []) => return Err("has no levels; add one".into()),
        (Some(name), _) => (names.iter().position(|known| *known == name))
            .ok_or_else(|| format!("has no level {name:?}; its levels are {names:?}"))?,
        (None, [_]) => 0,
        (None, _) => {
            source.note(format!(
                "has the levels {names:?}, of which the first is read; choose with \
                 `TileMap::load_level`"
            ));
            0
        }
    };
    let level = levels.swap_remove(place);
    let (None, Some(link)) = (&level.layer_instances, &level.external_rel_path) else {
        return Ok(level);
    };
    let (path, bytes) = source.read(source.path, link)?;
    let level =
        parse_json(&bytes).and_then(|it| from_value(it.unwrap_or_default()).map_err(damaged));
    level.map_err(|reason| format!("{}: {reason}", path.display()))
}

fn add_background(
    level: &LevelFile,
    sketch: &mut Sketch,
    source: &mut Source,
) -> Result<(), String> {
    let (Some(link), Some(place)) = (&level.bg_rel_path, &level.bg_pos) else { return Ok(()) };
    let bitmap = source.picture(source.path, link)?;
    let [x, y, width, height] = place.crop_rect.map(|side| side.clamp(0.0, 1e5));
    let crop = Figure::rectangle([width, height].into());
    let crop = crop.mapped(Affine2::from_translation([x, y].into())).span();
    let crop = crop.intersection(bitmap.area());
    if !crop.is_empty() {
        let scale = Affine2::from_scale(Vec2::from(place.scale).clamp_length_max(1e3));
        let stamp = Stamp::picture(bitmap.cut(crop).into()).mapped(scale, &mut source.allowance)?;
        let [x, y] = place.top_left_px.map(super::whole);
        let placed = vec![(sketch.add(stamp), ivec2(x, y))];
        sketch.layers.push(Layer { name: "background".into(), placed, ..Layer::default() });
    }
    Ok(())
}
