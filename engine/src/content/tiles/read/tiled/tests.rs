//! Maps made by hand, read whole and then damaged at random.

use crate::art::read::tests::{mutations, png, zlib};
use crate::art::{ArtError, MAX_NESTING};
use crate::math::{ivec2, rect};
use crate::tiles::TileMap;
use base64::prelude::{BASE64_STANDARD, Engine};
use png::{BitDepth, ColorType};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

const TILESET: &str = r#"<tileset name="rock" tilewidth="2" tileheight="1" spacing="1">
    <image source="rock.png"/>
    <tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile>
    <tile id="1" type="spikes"><properties><property name="harm" value="3"/></properties></tile></tileset>"#;
const TEMPLATE: &str = r#"<template><object name="bat" type="enemy" width="8" height="4">
    <properties><property name="speed" value="2"/><property name="lives" value="1"/></properties>
    </object></template>"#;

/// The files beside a map: tile 1 is indices [1, 2] and solid, and tile 2 is [none, 3].
fn beside() -> [(&'static str, Vec<u8>); 3] {
    let picture = png(5, ColorType::Indexed, BitDepth::Eight, &[], &[1, 2, 0, 0, 3]);
    [("rock.tsx", TILESET.into()), ("rock.png", picture), ("bat.tx", TEMPLATE.into())]
}

fn map(attributes: &str, layers: &str) -> String {
    format!(
        r#"<map width="3" height="1" tilewidth="2" tileheight="1" {attributes}>
        <tileset firstgid="1" source="art/rock.tsx"/>{layers}</map>"#
    )
}

fn read(map: impl AsRef<[u8]>) -> Result<TileMap, ArtError> {
    let beside = beside();
    let beside = beside.iter().map(|(name, bytes)| (*name, &bytes[..]));
    TileMap::from_bytes(
        &[("level.tmx", map.as_ref())].into_iter().chain(beside).collect::<Vec<_>>(),
    )
}

fn layer(attributes: &str, encoding: &str, data: &str) -> String {
    format!(r#"<layer width="3" height="1" {attributes}><data {encoding}>{data}</data></layer>"#)
}

fn csv(attributes: &str, data: &str) -> String {
    layer(attributes, r#"encoding="csv""#, data)
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    let encoding = format!(r#"encoding="base64" compression="{compression}""#);
    layer("", &encoding, &BASE64_STANDARD.encode(bytes))
}

/// The map's pixels, with 0 for transparent.
fn pixels(map: &TileMap) -> Vec<u8> {
    map.to_image().unwrap().frame(0).indices().to_vec()
}

fn refusal(layers: &str) -> String {
    read(map("", layers)).err().unwrap().to_string()
}

fn encodings() -> [String; 5] {
    let bytes = [1u32, 0, 2].map(u32::to_le_bytes).concat();
    [
        csv("", "\n1,0,\n2\n"),
        layer("", "", r#"<tile gid="1"/><tile/><tile gid="2"/>"#),
        packed("", &bytes),
        packed("zlib", &zlib(&bytes)),
        packed("zstd", &compress_to_vec(&bytes[..], CompressionLevel::Fastest)),
    ]
}

#[test]
fn every_encoding_gives_the_same_map() {
    for layer in encodings() {
        let map = read(map("", &layer)).unwrap();
        assert_eq!(pixels(&map), [1, 2, 0, 0, 0, 3]);
        assert_eq!([0, 1, 2].map(|x| map.tile(ivec2(x, 0)).solid), [true, false, false]);
        assert_eq!(map.tile(ivec2(2, 0)).class, "spikes");
    }
}

#[test]
fn layers_and_flips_are_baked_into_tiles() {
    let map = read(map("", &(csv("", "1,1,2147483649") + &csv("", "0,2,0")))).unwrap();
    assert_eq!(pixels(&map), [1, 2, 1, 3, 2, 1]);
    assert_eq!([0, 1, 2].map(|x| map.tile(ivec2(x, 0)).frame), [0, 1, 2].map(Some));
}

#[test]
fn a_hidden_solid_group_blocks_without_showing() {
    let solid = r#"<properties><property name="solid" value="true"/></properties>"#;
    let group = format!(r#"<group visible="0">{solid}{}</group>"#, csv("", "0,2,0"));
    let map = read(map("", &group)).unwrap();
    assert_eq!(pixels(&map), [0; 6]);
    assert_eq!([0, 1].map(|x| map.tile(ivec2(x, 0)).solid), [false, true]);
}

const OBJECTS: &str = r#"<objectgroup offsetx="100">
    <object template="bat.tx" x="1.6" y="2"><properties><property name="speed" value="5"/></properties></object>
    <object name="trap" gid="2" x="0" y="10" width="2" height="1"/>
    <object name="path" x="5" y="5"><polyline points="0,0 4,-2"/></object></objectgroup>"#;

#[test]
fn objects_take_from_their_layer_template_and_tile() {
    let map = read(map("", OBJECTS)).unwrap();
    let [bat, trap, path] = ["bat", "trap", "path"].map(|name| map.object(name).unwrap());
    assert_eq!((&*bat.class, bat.area), ("enemy", rect(102, 2, 8, 4)));
    assert_eq!((bat.property("speed"), bat.property("lives")), (Ok(5), Ok(1)));
    assert!(bat.property::<bool>("speed").unwrap_err().to_string().ends_with("is \"5\", not bool"));
    assert_eq!((&*trap.class, trap.area), ("spikes", rect(100, 9, 2, 1)));
    assert_eq!(trap.property("harm"), Ok(3));
    assert_eq!(path.points, [ivec2(105, 5), ivec2(109, 3)]);
}

#[test]
fn a_tile_object_with_no_size_has_its_tiles() {
    let objects = r#"<objectgroup><object name="trap" gid="2" y="10"/></objectgroup>"#;
    assert_eq!(read(map("", objects)).unwrap().object("trap").unwrap().area, rect(0, 9, 2, 1));
}

fn infinite() -> String {
    let chunk = |x, id| format!(r#"<chunk x="{x}" y="0" width="1" height="1">{id}</chunk>"#);
    map(r#"infinite="1""#, &(csv("", &(chunk(-2, 1) + &chunk(1, 2))) + OBJECTS))
}

#[test]
fn an_infinite_map_moves_to_the_origin_with_its_objects() {
    let map = read(infinite()).unwrap();
    assert_eq!(pixels(&map), [1, 2, 0, 0, 0, 0, 0, 3]);
    assert_eq!(map.object("trap").unwrap().area.min.x, 104);
}

#[test]
fn layers_that_scroll_apart_load_together_or_apart() {
    let layers = csv(r#"name="sky" parallaxx="0.5""#, "2,2,2") + &csv(r#"name="land""#, "1,0,0");
    let both = read(map("", &layers)).unwrap();
    let [sky, land] = &both.layers()[..] else { panic!("not two layers") };
    assert!(land.is_same(&both) && both.own_layer() == 1);
    assert_eq!((pixels(sky), pixels(&both)), (vec![0, 3, 0, 3, 0, 3], vec![1, 2, 0, 3, 0, 3]));
    assert_eq!(sky.scroll(ivec2(100, 40), ivec2(320, 256)), ivec2(50, 40));

    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("art")).unwrap();
    for (name, bytes) in beside() {
        std::fs::write(folder.path().join("art").join(name), bytes).unwrap();
    }
    let path = folder.path().join("level.tmx");
    std::fs::write(&path, map("", &layers)).unwrap();
    assert_eq!(pixels(&TileMap::load_layers(&path, &["sky"]).unwrap()), [0, 3, 0, 3, 0, 3]);
    let error = TileMap::load_layers(&path, &["sea"]).err().unwrap().to_string();
    assert!(error.ends_with(r#"has no layer "sea"; its layers are ["sky", "land"]"#));
}

#[test]
fn short_layers_missing_tiles_and_deep_groups_are_refused() {
    assert!(refusal(&csv("", "1,2")).contains("2 tiles for 3 cells"));
    assert!(refusal(&csv("", "1,2,3")).contains("too small"));
    let deep = "<group>".repeat(20_000) + &"</group>".repeat(20_000);
    assert!(refusal(&deep).contains(&format!("over {MAX_NESTING} deep")));
    let vast = read(map("", "").replace("\"3\"", "\"2000000\"")).err().unwrap();
    assert!(vast.to_string().contains("the limit is 1048576"));
}

#[test]
fn damaged_maps_are_refused_or_whole_and_never_panic() {
    for file in encodings().map(|layer| map("", &layer)).into_iter().chain([infinite()]) {
        for map in mutations(file.as_bytes(), 2000).flat_map(read) {
            let last = map.tile(map.size() - 1).frame;
            assert!(last.is_none_or(|frame| frame < map.tiles().frames().len()));
        }
    }
}
