//! Maps as Tiled saves them. `tiles.png` has a red tile and a green one, of 16x16.
//!
//! | In Tiled | In the game |
//! |---|---|
//! | Tile and image layers, with their offsets, opacity, tint, blend modes and repeats; tiles of any size, flipped or turned, from a sheet or a collection | As Tiled shows them |
//! | A tile's collision shapes | `Tile::solid` and `Tile::shape`, unless the tile, its tileset or its layer has `solid` turned off |
//! | A bool property `solid` on a tile, tileset, layer, group, object or object layer, visible or not | `Tile::solid`, in just the area that it covers |
//! | A tile's class, and the properties of it, its tileset and its layer | `Tile::class`, `property::<T>(name)` and `is(word)`; the highest layer's win |
//! | An animated tile | `Tile::animation` and `frame_at(tick)`, in ticks of 20 ms |
//! | Layers with different parallax | `layers()`: a map for each speed, from the back. `load_layers(path, &["sky"])` reads only some. |
//! | Objects | `objects()` and `object(name)`, in whole pixels, with `property::<T>(name)`. They inherit from their template, and then from their tile. `area`, `points` and `shape` are as turned. |
//! | A tile object | `MapObject::tile`, and its picture from `image()`. One with no name, class or property is drawn as scenery. |
//! | The members of a custom class; a text object's words | The properties `"name.member"` and `"text"` |
//! | The map's properties and background colour | `property::<T>(name)` and `background()` |
//! | An infinite map | Moved, with its objects, so that its chunks start at (0, 0) |
//! | A Windows path | Found. If an absolute path leads nowhere, the file of that name beside the map stands in. |

use crate::files::*;
use beamtime::art::{Rgb, take_notes};
use beamtime::prelude::*;

const SHEET: &str = r#"tilewidth="16" tileheight="16"><image source="tiles.png"/>"#;
const SOLID: &str = r#"<properties><property name="solid" type="bool" value="true"/></properties>"#;
const FLIP_X: u32 = 1 << 31;
const FLIP_DIAGONAL: u32 = 1 << 29;

fn load(name: &str) -> TileMap {
    TileMap::load(path(name)).unwrap()
}

fn read_with(map: &str, others: &[(&str, &[u8])]) -> Result<TileMap, ArtError> {
    let (tiles, red, gradient) = (bytes("tiles.png"), bytes("red.png"), gradient());
    let own = [("level.tmx", map.as_bytes()), ("tiles.png", &tiles), ("red.png", &red)];
    TileMap::from_bytes(&[&own[..], &[("gradient.png", &gradient[..])], others].concat())
}

/// A map of 4x2 cells. `tileset` goes on from the middle of the tileset's opening tag.
fn text(tileset: &str, rest: &str) -> String {
    format!(
        r#"<map width="4" height="2" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="t" {tileset}</tileset>{rest}</map>"#
    )
}

fn map(tileset: &str, rest: &str) -> TileMap {
    read_with(&text(tileset, rest), &[]).unwrap()
}

/// A layer whose lower row has these tiles.
fn layer(attributes: &str, [a, b, c, d]: [u32; 4]) -> String {
    let data = format!(r#"<data encoding="csv">0,0,0,0,{a},{b},{c},{d}</data>"#);
    format!(r#"<layer name="l" width="4" height="2" {attributes}>{data}</layer>"#)
}

fn row(map: &TileMap, y: i32) -> Vec<(Option<Rgb>, usize)> {
    runs(&map.to_image().unwrap(), 0, y)
}

fn solid_bounds(map: &TileMap, y: i32) -> [Option<Rect>; 4] {
    [0, 1, 2, 3].map(|x| map.solid_area(ivec2(x, y)).map(|shape| shape.bounds()))
}

#[test]
fn json_has_a_red_tile_and_a_green() {
    assert_eq!(row(&load("json.tmj"), 0), [(RED, 16), (GREEN, 16)]);
    assert_eq!(take_notes(), [""; 0]);
}

#[test]
fn json_has_all_that_xml_has() {
    let tileset = br#"{"name": "t", "image": "art\\tiles.png", "tilewidth": 16, "tileheight": 16,
        "tiles": [{"id": 0, "type": "ramp", "properties": [{"name": "harm", "value": {"most": 3}}],
            "animation": [{"tileid": 0, "duration": 40}, {"tileid": 1, "duration": 60}],
            "objectgroup": {"objects": [{"x": 0, "y": 8, "width": 16, "height": 8}]}}]}"#;
    let template = br#"{"type": "template", "object": {"name": "bat", "gid": 8, "width": 4,
        "height": 4}, "tileset": {"firstgid": 7, "source": "t.tsj"}}"#;
    let file = "\u{FEFF}".to_owned()
        + r#"{"type": "map", "infinite": true, "tilewidth": 16, "tileheight": 16,
        "properties": [{"name": "music", "value": "cave"}],
        "tilesets": [{"firstgid": 1, "source": "..\\sets\\t.tsj"}],
        "layers": [{"type": "group", "layers": [{"type": "tilelayer", "encoding": "base64",
            "compression": "", "chunks": [{"x": -1, "y": 0, "width": 1, "height": 1, "data": "AQAAAA=="}]},
            {"type": "tilelayer", "visible": false, "chunks": [{"x": 0, "y": 0, "width": 1, "height": 1, "data": [2]}]}]},
        {"type": "objectgroup", "objects": [{"template": "bat.tj", "x": 0, "y": 8},
            {"name": "way", "x": 1, "y": 1, "polyline": [{"x": 0, "y": 0}, {"x": 2.2, "y": 3}]},
            {"name": "sign", "text": {"text": "Hi"}}]}]}"#;
    let map = read_with(&file, &[("t.tsj", tileset), ("bat.tj", template)]).unwrap();
    let ramp = map.tile(ivec2(0, 0));
    assert_eq!(row(&map, 0), [(RED, 16), (None, 16)]);
    assert_eq!((&*ramp.class, ramp.property("harm.most")), ("ramp", Ok(3)));
    assert_eq!(ramp.animation, [(0, Ticks(2)), (1, Ticks(3))]);
    assert_eq!(ramp.shape, Some(rect(0, 8, 16, 8).into()));
    assert_eq!(runs(&map.object("bat").unwrap().image().unwrap(), 0, 0), [(GREEN, 4)]);
    assert_eq!(map.object("way").unwrap().points, [ivec2(17, 1), ivec2(19, 4)]);
    assert_eq!(map.object("sign").unwrap().properties["text"], "Hi");
    assert_eq!(map.property("music"), Ok("cave".to_owned()));
}

#[test]
fn an_offset_layer_is_green_from_12_to_27_on_red() {
    assert_eq!(row(&load("offset.tmx"), 0), [(RED, 12), (GREEN, 16), (RED, 4)]);
}

#[test]
fn a_tile_offset_moves_the_picture_and_what_is_solid() {
    let map = map(&format!(r#"{SHEET}<tileoffset x="4" y="0"/>{SOLID}"#), &layer("", [1, 0, 0, 2]));
    assert_eq!(row(&map, 16), [(None, 4), (RED, 16), (None, 32), (GREEN, 12)]);
    let (left, right) = (Some(rect(0, 0, 4, 16)), Some(rect(4, 0, 12, 16)));
    assert_eq!(solid_bounds(&map, 1), [right, left, None, right]);
    assert_noted("reaches past the map's edge");
}

#[test]
fn an_animated_tile_is_red_and_green_for_10_ticks_each() {
    let map = load("animated.tmx");
    let colour = |tick| {
        map.pixel(ivec2(20, 0), Tick(tick)).map(|index| map.tiles().palette()[usize::from(index)])
    };
    assert_eq!([0, 9, 10, 19, 20].map(colour), [RED, RED, GREEN, GREEN, RED]);
}

#[test]
fn two_animations_in_one_cell_each_keep_their_pace() {
    let flash = |id, millis| {
        let frame = |id| format!(r#"<frame tileid="{id}" duration="{millis}"/>"#);
        format!(r#"<tile id="{id}"><animation>{}{}</animation></tile>"#, frame(0), frame(1))
    };
    let layers = layer("", [1, 0, 0, 0]) + &layer(r#"offsetx="8""#, [2, 0, 0, 0]);
    let map = map(&format!("{SHEET}{}{}", flash(0, 40), flash(1, 60)), &layers);
    let red = map.pixel(ivec2(0, 16), Tick(0));
    for tick in 0..30 {
        let is_red = [0, 8].map(|x| map.pixel(ivec2(x, 16), Tick(tick)) == red);
        assert_eq!(is_red, [tick % 4 < 2, tick % 6 < 3]);
    }
}

#[test]
fn a_hero_rests_on_a_floor_from_the_collision_editor() {
    let mut app = App::new();
    app.add_plugins(Unbudgeted).world_mut().spawn(load("shapes.tmx"));
    let hero = (Slide(rect(0, 0, 16, 16)), Position::new(0, 0), Velocity::new(0, 5));
    let hero = app.world_mut().spawn(hero).id();
    (0..20).for_each(|_| app.update());
    assert_eq!(app.world().get::<Position>(hero).unwrap().floor(), ivec2(0, 32));
}

#[test]
fn collision_shapes_flip_with_their_tiles() {
    let shapes = r#"<tile id="0"><objectgroup><object x="0" y="16"><polygon points="0,0 16,0 16,-16"/>
        </object></objectgroup></tile><tile id="1"><objectgroup><object x="4" y="0" width="8" height="8">
        <ellipse/></object><object x="3" y="3"><point/></object></objectgroup></tile>"#;
    let map = map(&format!("{SHEET}{shapes}"), &layer("", [1, 1 | FLIP_X, 2, 2 | FLIP_DIAGONAL]));
    let circle = |x, y| Shape::from(Part::circle(ivec2(x, y), 4));
    assert_eq!(
        [0, 1, 2, 3].map(|x| map.solid_area(ivec2(x, 1)).unwrap()),
        [
            Shape::polygon([(0, 15), (15, 15), (15, 0)]),
            Shape::polygon([(15, 15), (0, 15), (0, 0)]),
            circle(8, 4),
            circle(4, 8)
        ]
    );
}

#[test]
fn solid_counts_on_a_tileset_unless_a_tile_says_otherwise() {
    let tileset =
        format!(r#"{SHEET}{SOLID}<tile id="1">{}</tile>"#, SOLID.replace("true", "false"));
    let map = map(&tileset, &layer("", [1, 2, 0, 0]));
    assert_eq!(solid_bounds(&map, 1), [Some(rect(0, 0, 16, 16)), None, None, None]);
}

#[test]
fn solid_counts_on_an_object_layer_and_on_an_object() {
    let objects = format!(
        r#"<objectgroup>{SOLID}<object x="8" y="20" width="24" height="4"/></objectgroup>
        <objectgroup><object x="32" y="16">{SOLID}<polygon points="0,0 32,0 32,-16"/></object>
        <object x="0" y="0" width="9" height="9"/></objectgroup>"#
    );
    let map = map(SHEET, &objects);
    assert_eq!(
        solid_bounds(&map, 1),
        [Some(rect(8, 4, 8, 4)), Some(rect(0, 4, 16, 4)), None, None]
    );
    assert_eq!(
        solid_bounds(&map, 0),
        [None, None, Some(rect(1, 8, 15, 8)), Some(rect(0, 0, 16, 16))]
    );
    let slope = map.solid_area(ivec2(3, 0)).unwrap();
    let covers =
        |x, y| beamtime::collision::overlap(&Shape::point(), &slope, ivec2(x, y)).is_some();
    assert_eq!([covers(8, 3), covers(8, 4)], [false, true]);
}

#[test]
fn windows_paths_are_found() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("art")).unwrap();
    let file = folder.path().join("level.tmx");
    for (link, place) in [(r"art\tiles.png", "art/tiles.png"), (r"C:\Me\tiles.png", "tiles.png")] {
        std::fs::write(folder.path().join(place), bytes("tiles.png")).unwrap();
        let map = text(&SHEET.replace("tiles.png", link), &layer("", [2, 2, 2, 2]));
        std::fs::write(&file, map).unwrap();
        assert_eq!(row(&TileMap::load(&file).unwrap(), 16), [(GREEN, 64)]);
    }
    assert_noted("C:/Me/tiles.png, which is not on this computer");
}

#[test]
fn a_box_turns_about_its_top_left_and_a_tile_about_its_bottom_left() {
    let map = load("turned-objects.tmx");
    let [plain, tile, flipped] = ["box", "tile", "flipped"].map(|name| map.object(name).unwrap());
    assert_eq!(
        (plain.area, plain.pivot, &plain.tile),
        (rect(16, 32, 16, 16), ivec2(32, 32), &None)
    );
    assert_eq!((tile.area, flipped.area), (rect(32, 48, 16, 16), rect(32, 48, 16, 16)));
    let shown =
        [tile, flipped].map(|it| it.tile.as_ref().map(|it| (&*it.tileset, it.id, it.flip.x)));
    assert_eq!(shown, [Some(("t", 0, false)), Some(("t", 0, true))]);
}

const WIDE: &str = r#"tilewidth="32" tileheight="16"><tile id="4"><image source="tiles.png"/></tile>
    <tile id="9" x="8" y="0" width="12" height="4"><image source="tiles.png"/></tile>"#;

#[test]
fn a_tile_objects_image_is_flipped_stretched_and_turned() {
    let object = format!(r#"name="o" gid="{}" width="8" height="2" rotation="90""#, 5 | FLIP_X);
    let map = map(WIDE, &format!("<objectgroup><object {object}/></objectgroup>"));
    let image = map.object("o").unwrap().image().unwrap();
    assert_eq!([3, 4].map(|y| runs(&image, 0, y)), [[(GREEN, 2)], [(RED, 2)]]);
    assert_eq!(row(&map, 0), [(None, 64)]);
}

#[test]
fn a_tile_object_that_a_game_cannot_tell_apart_is_scenery() {
    let map = map(WIDE, r#"<objectgroup><object gid="5" x="3" y="16"/></objectgroup>"#);
    assert_eq!(row(&map, 0), [(None, 3), (RED, 16), (GREEN, 16), (None, 29)]);
    assert_noted("drawn as scenery");
}

#[test]
fn tiles_of_any_size_from_a_collection_stand_on_the_bottom_left_of_their_cell() {
    let map = map(WIDE, &layer("", [5, 0, 10, 5 | FLIP_DIAGONAL]));
    assert_eq!(
        row(&map, 31),
        [(RED, 16), (GREEN, 16), (RED, 8), (GREEN, 4), (None, 4), (GREEN, 16)]
    );
    assert_eq!(row(&map, 0), [(None, 48), (RED, 16)]);
    let fitted = self::map(&format!(r#"tilerendersize="grid" {WIDE}"#), &layer("", [5, 0, 0, 0]));
    assert_eq!(row(&fitted, 16), [(RED, 8), (GREEN, 8), (None, 48)]);
}

#[test]
fn opacity_tint_and_blend_modes_mix_with_what_is_behind() {
    let layers = [
        layer("", [1, 1, 1, 0]),
        layer(r#"opacity="0.5""#, [2, 0, 0, 0]),
        format!(r##"<group tintcolor="#008000">{}</group>"##, layer("", [0, 2, 0, 0])),
        layer(r#"mode="add""#, [0, 0, 2, 0]),
        layer(r#"opacity="0.4""#, [0, 0, 0, 2]),
    ];
    let colours = [Some([127, 128, 0]), Some([0, 128, 0]), Some([255, 255, 0]), None];
    assert_eq!(row(&map(SHEET, &layers.concat()), 16), colours.map(|colour| (colour, 16)));
    assert_noted("partly see-through");
}

#[test]
fn an_image_layer_repeats_across_the_map_or_without_end_at_its_own_speed() {
    let sky = |speed| {
        let place = format!(r#"offsetx="8" repeatx="1" parallaxx="{speed}""#);
        let sky = format!(r#"<imagelayer {place}><image source="tiles.png"/></imagelayer>"#);
        map(SHEET, &(sky + &layer("", [1, 1, 1, 1])))
    };
    let stripes = [(GREEN, 8), (RED, 16), (GREEN, 16), (RED, 16), (GREEN, 8)];
    assert_eq!((sky(1.0).layers().len(), row(&sky(1.0), 0)), (1, stripes.into()));
    assert_eq!(row(&sky(0.25), 0), stripes);
    let far = &sky(0.25).layers()[0];
    assert_eq!((far.size(), far.repeats().x, far.repeats().y), (ivec2(2, 2), true, false));
    assert_eq!(far.parallax(), FixedVec2::new(Fixed::ratio(1, 4), 1));
}

#[test]
fn a_tile_that_is_not_placed_can_be_set_and_takes_no_colour_until_then() {
    let door = r#"<tile id="1" class="door"><properties><property name="key" value="7"/></properties></tile>"#;
    let mut map = map(&format!("{SHEET}{door}"), &layer("", [1, 0, 0, 0]));
    assert_eq!(map.used_indices().len(), 1);
    let door = map.tile_of_class("door").unwrap();
    assert_eq!((door.property("key"), map.tileset_tile("t", 1)), (Ok(7), Ok(door.clone())));
    map.set(ivec2(1, 1), door);
    assert_eq!(row(&map, 16), [(RED, 16), (GREEN, 16), (None, 32)]);
}

#[test]
fn what_a_map_does_not_use_cannot_make_it_fail() {
    let unused = r#"<tileset firstgid="10" source="gone.tsx"/>
        <tileset firstgid="20" name="lost" tilewidth="16" tileheight="16"><image source="gone.png"/></tileset>
        <tileset firstgid="30" name="rich" tilewidth="16" tileheight="16"><image source="gradient.png"/></tileset>
        <imagelayer visible="0"><image source="gone.png"/></imagelayer>"#;
    let map = map(SHEET, &(layer("", [1, 2, 2, 2]) + unused));
    assert_eq!((row(&map, 16), take_notes()), (vec![(RED, 16), (GREEN, 48)], vec![]));
    assert!(map.tileset_tile("lost", 0).unwrap_err().to_string().contains("gone.png"));
    assert!(map.tileset_tile("rich", 3).is_ok());
    assert_noted("some show the nearest");
}

#[test]
fn only_the_colours_that_are_placed_are_reduced_and_only_if_they_must_be() {
    let rich = SHEET.replace("tiles.png", "gradient.png");
    let one = map(&rich, &layer(r#"offsety="1""#, [1, 0, 0, 0]));
    assert_eq!(row(&one, 17)[..2], [(Some([0, 0, 128]), 1), (Some([4, 0, 128]), 1)]);
    assert_noted("edge");
    assert!((100..256).contains(&map(&rich, &layer("", [1, 2, 3, 4])).used_indices().len()));
    assert_noted("reduced to 255");
}

#[test]
fn a_file_of_the_wrong_kind_is_called_what_it_is() {
    let reason = |file: &[u8]| TileMap::from_bytes(&[("f", file)]).err().unwrap().to_string();
    let needed = "give a Tiled map or an LDtk project in its place";
    for (file, kind) in [
        (&bytes("tiles.png")[..], "a PNG picture"),
        (&bytes("page-clip.svg"), "an SVG drawing"),
        (b"<tileset/>", "a Tiled tileset"),
        (br#"{"type": "tileset"}"#, "a Tiled tileset"),
        (br#"{"frames": []}"#, "JSON of another kind"),
    ] {
        assert_eq!(reason(file), format!("f: is {kind}; {needed}"));
    }
}
