//! The pictures that are drawn pixel by pixel, and the colours.
//!
//! Colours 1 to 3 are the far wall. Rock is 4 to 7, which gives CLXDAT a plane to compare. Colours 8
//! to 15 are bright, because a shot adds 8 to whatever it flies over.

use super::colours::{COLOURS, coloured};
use super::shading;
use beamtime_amiga::prelude::*;

const SHIP_COLOURS: [u16; 9] = [0x000, 0x236, 0x68b, 0xbdf, 0xfff, 0x1bd, 0xe33, 0xf70, 0xfe6];

/// 7 and 8 are its flame.
const SHIP: [&str; 11] = [
    ".....221................",
    ".....2332...............",
    "......2632..............",
    "....1226632221551.......",
    "..71233444433554551.....",
    "7881334444443355553321..",
    ".78122333333333444443342",
    "..711226666622233332221.",
    "....11222222111111111...",
    "......123321............",
    ".....12221..............",
];

/// These are left halves, in two frames.
const JELLY: [&str; 16] = [
    ".....fff|.....fff",
    "...fff88|...fff88",
    "..ff8888|..ff8888",
    ".ff88fff|.ff88fff",
    ".f8fffff|.f8fffff",
    "fff11fff|fff11fff",
    "ff1881ff|ff1881ff",
    "ff1811ff|ff1811ff",
    "3ff11fff|3ff11fff",
    ".33fff33|.33fff33",
    ".d.3d3.d|..d3d3.d",
    ".d..d..d|..d.d..d",
    "d...d.d.|..d..d.d",
    "d..d..d.|.d...d.d",
    ".d.d...d|.d..d.d.",
    "...d...d|d...d.d.",
];

const BAT: [&str; 10] = [
    "d.......|........",
    "dd....d.|......d.",
    "3dd...dd|......dd",
    "3ddd.ddd|...d.ddd",
    ".3ddd9cd|.dddd9cd",
    ".3dddddd|dddddddd",
    ".3d3dd8d|d3d3dd8d",
    "..3.3ddd|d3d33ddd",
    "......3d|d.3...3d",
    ".......3|3......3",
];

const TURRET: [&str; 12] = [
    "......c8|......b8",
    "......3c|......3b",
    ".....3ee|.....3ee",
    "...3ee99|...3ee99",
    "..3ee9ee|..3ee9ee",
    ".3ee9e11|.3ee9e11",
    ".3eee1c8|.3eee1b9",
    "3eeee1cc|3eeee1bb",
    "33eeee11|33eeee11",
    "13333333|13333333",
    "3a13a13a|31a31a31",
    "33333333|33333333",
];

const GEM: [&str; 11] = [
    "....e|....8",
    "...e9|...89",
    "..e99|..8ee",
    ".e988|.8e99",
    "e9888|8e988",
    "e9888|8e988",
    "ee988|ee988",
    ".ee99|.ee99",
    "..eee|..eee",
    "...3e|...ee",
    "....3|....e",
];

const FIRE_BALL: [&str; 6] = ["..c|.cc", ".cd|cdd", "cd8|cd8", "cd8|cd8", ".cd|cdd", "..c|.cc"];

const WASP: [&str; 10] = [
    "......f8f.......|................",
    ".....f88f.f8....|................",
    "......f8ff8f....|......ff8ff8f...",
    "..bb...fff......|..bb..f88ff.....",
    ".bc8b.aa1aa1a...|.bc8b.aa1aa1a...",
    "bbccbaa91a91aa..|bbccbaa91a91aa..",
    "bbbbbaaa1aa1aa88|bbbbbaaa1aa1aa88",
    ".bbb.bbb1bb1bb..|.bbb.bbb1bb1bb..",
    "b...b.b.bb1b....|b...b.b.bb1b....",
    "....b..b........|.....b..b.......",
];

const LOGO: [&str; 7] = [
    ".####..###..#...#.#####.####..#...#",
    "##....##.##.#...#.##....##.##.##..#",
    "##....##.##.##.##.##....##.##.###.#",
    "##....#####.##.##.####..####..#####",
    "##....##.##.##.##.##....##.##.#.###",
    "##....##.##..###..##....##.##.#..##",
    ".####.##.##...#...#####.##.##.#...#",
];

#[derive(Resource)]
pub(super) struct Art {
    pub ship: Image,
    pub hull: Image,
    pub bat: Image,
    pub jelly: Image,
    pub wasp: Image,
    pub turret: Image,
    pub eye: Image,
    pub watcher: Image,
    /// A small one and a large one.
    pub boulders: [Image; 2],
    pub fire: Image,
    pub gem: Image,
    pub blast: Image,
    pub logo: Image,
}

pub(super) fn load(mut commands: Commands) -> Result {
    let flickering = SHIP.map(|row| format!("{row}|{}", row.replace('7', ".").replace('8', "7")));
    let hull = SHIP.map(|row| row.replace(['7', '8'], "."));
    commands.insert_resource(Palette::new(COLOURS.map(Rgb12)));
    commands.insert_resource(Art {
        ship: from_text("ship", &flickering)?
            .with_palette(&SHIP_COLOURS.map(|colour| Rgb12(colour).into()))?,
        hull: from_text("hull", &hull)?,
        bat: mirrored("bat", &BAT)?,
        jelly: mirrored("jelly", &JELLY)?,
        wasp: coloured(Image::from_rows("wasp", &WASP)?)?,
        turret: mirrored("turret", &TURRET)?,
        eye: shading::eye("eye", 8)?,
        watcher: shading::eye("watcher", 16)?,
        boulders: [shading::boulder(5)?, shading::boulder(8)?],
        fire: mirrored("fire", &FIRE_BALL)?,
        gem: mirrored("gem", &GEM)?,
        blast: shading::blast()?,
        logo: shading::logo(&Image::from_rows("letters", &LOGO)?)?,
    });
    Ok(())
}

fn from_text(name: &str, rows: &[String]) -> Result<Image, ArtError> {
    Image::from_rows(name, &rows.iter().map(String::as_str).collect::<Vec<_>>())
}

fn mirrored(name: &str, halves: &[&str]) -> Result<Image, ArtError> {
    let whole = |half: &str| half.chars().chain(half.chars().rev()).collect::<String>();
    let row = |row: &&str| row.split('|').map(whole).collect::<Vec<_>>().join("|");
    coloured(from_text(name, &halves.iter().map(row).collect::<Vec<_>>())?)
}
