//! What it costs the host to change a tile in every tick, on maps of several sizes.

use beamtime_amiga::prelude::*;
use beamtime_tests::timing::seconds;

const TICKS: i32 = 1000;

pub fn run() {
    println!("\n| Map | Microseconds a tick, with one tile changed |\n|---|--:|");
    for side in [30, 300, 1000] {
        println!("| {side} x {side} | {:.0} |", 1e6 * time(side) / f64::from(TICKS));
    }
}

fn time(side: usize) -> f64 {
    let sheet = Image::from_fn("tiles", ivec2(32, 16), |x, _| Some(1 + x as u8 / 16));
    let tiles = sheet.and_then(|sheet| sheet.split(16, 16)).expect("the sheet has two tiles");
    let row = "#".repeat(side);
    let map = TileMap::from_rows(&tiles, &[('#', Tile::solid(0))], &vec![&*row; side]);
    let mut app = App::new();
    app.add_plugins(Amiga::default());
    let level = app.world_mut().spawn((map.expect("the map is valid"), Playfield::of_map())).id();
    app.update();
    seconds(|| {
        for tick in 0..TICKS {
            let mut map = app.world_mut().get_mut::<TileMap>(level).expect("the map is there");
            map.set(ivec2(tick % 19, 5), Tile::solid(tick as usize % 2));
            app.update();
        }
    })
}
