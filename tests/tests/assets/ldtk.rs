//! Projects as LDtk saves them.
//!
//! | In LDtk | In the game |
//! |---|---|
//! | Tile layers, auto-layers and the level's background picture | As LDtk shows them, but for parallax scaling |
//! | An IntGrid value | The tile's class, and a property named after the layer. It shows in its colour if the layer has no tileset. |
//! | A tile's enum tags and custom data | Its class and true properties, and the property `"data"` |
//! | A value or tag called `solid`, `wall` or `collision`, or their plurals; a nameless value on a layer called so | `Tile::solid`. Choose others with `map.with_solid(&["dirt", "stone"])`. |
//! | Entities | Objects whose name and class are the entity's, with their fields as properties: `"lives"`, `"path.0.cx"` |

use crate::files::*;
use beamtime::prelude::*;
use serde_json::{Value, json};

fn project() -> Value {
    serde_json::from_slice(&bytes("level.ldtk")).unwrap()
}

fn layers(project: &mut Value) -> &mut Vec<Value> {
    project["levels"][0]["layerInstances"].as_array_mut().unwrap()
}

fn read(project: &Value) -> TileMap {
    let (file, tiles) = (project.to_string(), bytes("tiles.png"));
    TileMap::from_bytes(&[("game.ldtk", file.as_bytes()), ("tiles.png", &tiles)]).unwrap()
}

#[test]
fn a_project_has_a_red_tile_and_a_green() {
    let map = TileMap::load(path("level.ldtk")).unwrap();
    assert_eq!(runs(&map.to_image().unwrap(), 0, 0), [(RED, 16), (GREEN, 16)]);
    assert_eq!(map.tileset_tile("Tiles", 1).as_ref(), Ok(map.tile(ivec2(1, 0))));
}

#[test]
fn its_tiled_export_counts_tiles_that_the_edge_cuts_and_may_have_negative_flips() {
    let export = r#"<map width="3" height="1" tilewidth="12" tileheight="12">
        <tileset firstgid="1" tilewidth="12" tileheight="12" tilecount="6" columns="3">
        <image source="../../tiles.png" width="32" height="16"/></tileset>
        <layer width="3" height="1" opacity="1"><data encoding="csv">3,4,-2147483646</data></layer></map>"#;
    let files = [("Level_0.tmx", export.as_bytes()), ("tiles.png", &bytes("tiles.png"))];
    let image = TileMap::from_bytes(&files).unwrap().to_image().unwrap();
    assert_eq!(runs(&image, 0, 0), [(GREEN, 8), (None, 4), (RED, 12), (GREEN, 8), (RED, 4)]);
}

#[test]
fn int_grid_values_are_classes_and_walls_are_solid() {
    let mut project = project();
    let values = json!([{"value": 1, "identifier": "walls", "color": "#000000"},
        {"value": 2, "identifier": "ice", "color": "#0000FF"}]);
    project["defs"]["layers"][0] = json!({"uid": 3, "intGridValues": values});
    let grid = json!({"__identifier": "Rules", "layerDefUid": 3, "__cWid": 2, "__gridSize": 16,
        "__opacity": 0.5, "__tilesetDefUid": null, "intGridCsv": [1, 2]});
    layers(&mut project).insert(0, grid);
    let map = read(&project);
    let colours = [(Some([127, 0, 0]), 16), (Some([0, 127, 128]), 16)];
    assert_eq!(runs(&map.to_image().unwrap(), 0, 0), colours);
    let solid = |map: &TileMap| [0, 1].map(|x| map.tile(ivec2(x, 0)).solid);
    assert_eq!(
        (solid(&map), solid(&map.with_solid(&["ice"]).unwrap())),
        ([true, false], [true; 2])
    );
    assert_eq!(map.tile(ivec2(1, 0)).property("Rules"), Ok(2));
}

#[test]
fn entities_are_objects_about_their_pivot() {
    let mut project = project();
    let fields = json!([{"__identifier": "lives", "__value": 3}, {"__identifier": "key", "__value": null},
        {"__identifier": "way", "__value": [{"cx": 4, "cy": 5}]}]);
    let hero = json!({"__identifier": "Hero", "__pivot": [0.5, 1], "px": [16, 16], "width": 8,
        "height": 12, "__tile": {"tilesetUid": 1, "x": 16, "y": 0, "w": 16, "h": 16}, "fieldInstances": fields});
    layers(&mut project)
        .push(json!({"__gridSize": 16, "__pxTotalOffsetX": 1, "entityInstances": [hero]}));
    let map = read(&project);
    let hero = map.object("Hero").unwrap();
    assert_eq!(hero.area, rect(13, 4, 8, 12));
    assert_eq!((hero.property("lives"), hero.property("way.0.cy")), (Ok(3), Ok(5)));
    assert_eq!(runs(&hero.image().unwrap(), 0, 0), [(GREEN, 16)]);
}

#[test]
fn a_level_is_chosen_by_name_from_any_world_and_may_have_a_file_of_its_own() {
    let mut project = project();
    let mut second = project["levels"][0].clone();
    second["layerInstances"][0]["gridTiles"][0]["src"] = json!([16, 0]);
    let link =
        json!({"identifier": "Two", "layerInstances": null, "externalRelPath": "game/Two.ldtkl"});
    project["worlds"] = json!([{"levels": [link]}]);
    read(&project);
    assert_noted(r#"["Level_0", "Two"], of which the first is read"#);
    let (project, second, tiles) = (project.to_string(), second.to_string(), bytes("tiles.png"));
    let files = [
        ("game.ldtk", project.as_bytes()),
        ("game/Two.ldtkl", second.as_bytes()),
        ("tiles.png", &tiles),
    ];
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("game")).unwrap();
    for (name, bytes) in files {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    let map = TileMap::load_level(folder.path().join("game.ldtk"), "Two").unwrap();
    assert_eq!(runs(&map.to_image().unwrap(), 0, 0), [(GREEN, 32)]);
    let alone = TileMap::from_bytes(&files[1..]).err().unwrap().to_string();
    assert!(alone.contains("one level of an LDtk project"));
}
