//! Animated tiles and parallax.

use crate::game::{Game, coloured, stripes};
use beamtime_amiga::prelude::*;

const RED: u16 = 0xf00;
const GREEN: u16 = 0x0f0;

fn red_and_green() -> Image {
    let sheet = Image::from_fn("tiles", ivec2(32, 16), |x, _| Some(1 + x as u8 / 16));
    coloured(sheet, &[RED, GREEN]).split(16, 16).unwrap()
}

#[test]
fn an_animated_tile_is_red_and_green_for_ten_ticks_each() {
    let mut game = Game::new(Amiga::default());
    game.spawn((TileMap::load("files/animated.tmx").unwrap(), Playfield::of_map()));
    let colours: Vec<_> = (0..30).map(|_| game.shot().at(0, 0)).collect();
    assert_eq!(colours, [[RED; 10], [GREEN; 10], [RED; 10]].concat());
}

#[test]
fn an_animated_tile_is_drawn_only_as_it_changes() {
    let blink = Tile::scenery(0).animated([(0, Ticks(5)), (1, Ticks(5))]);
    let map = TileMap::from_rows(&red_and_green(), &[('*', blink)], &["*"]).unwrap();
    let mut game = Game::new(Amiga::default());
    game.spawn((map, Playfield::of_map()));
    let drawn: Vec<_> = (0..12).filter(|_| game.cost_of("draw/scroll blits") > 0).collect();
    assert_eq!(drawn, [5, 10]);
}

#[test]
fn a_tile_that_was_changed_far_away_shows_when_the_camera_comes() {
    let row = "r".repeat(300);
    let map = TileMap::from_rows(&red_and_green(), &[('r', Tile::scenery(0))], &[&*row; 300]);
    let mut game = Game::new(Amiga::default());
    let level = game.spawn((map.unwrap(), Playfield::of_map()));
    game.tick();
    game.entity(level).get_mut::<TileMap>().unwrap().set(ivec2(250, 250), Tile::scenery(1));
    assert_eq!(game.cost_of("draw/scroll blits"), 0);
    game.resource::<Camera>().at = FixedVec2::new(3990, 3990);
    let shot = game.shot();
    assert_eq!([shot.count(GREEN), shot.at(10, 10).into()], [256, GREEN.into()]);
}

#[test]
fn each_axis_has_its_own_parallax() {
    let mut game = Game::new(Amiga::default());
    let dot = Playfield::new(&stripes("star", 1, 1, &[RED]));
    game.spawn((dot.with_parallax_xy(Fixed::ratio(1, 2), 0), Position::new(100, 100)));
    game.resource::<Camera>().at = FixedVec2::new(40, 40);
    assert_eq!(game.shot().at(80, 100), RED);
}

#[test]
fn a_maps_far_layer_takes_the_back_playfield_or_else_is_named() {
    let layer = |speed, cells| {
        format!(
            r#"<layer width="3" height="1" parallaxx="{speed}"><data encoding="csv">{cells}</data></layer>"#
        )
    };
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy("files/tiles.png", folder.path().join("tiles.png")).unwrap();
    let map = format!(
        r#"<map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16" parallaxoriginx="160">
        <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>{}{}</map>"#,
        layer("0.5", "0,0,1"),
        layer("1", "0,2,0"),
    );
    std::fs::write(folder.path().join("far.tmx"), map).unwrap();
    let map = TileMap::load(folder.path().join("far.tmx")).unwrap();
    for (amiga, red_from, warnings) in
        [(Amiga::default().dual_playfield(4), 24, 0), (Amiga::default(), 16, 1)]
    {
        let mut game = Game::new(amiga);
        game.spawn((map.clone(), Playfield::of_map()));
        game.resource::<Camera>().at.x += 16;
        let shot = game.shot();
        let first = |colour| shot.0.iter().position(|&pixel| pixel == colour);
        assert_eq!([first(GREEN), first(RED)], [Some(0), Some(red_from)]);
        assert_eq!(game.resource::<Problems>().warnings().len(), warnings);
    }
}

#[test]
fn a_playfield_that_is_on_screen_stands_still() {
    let mut game = Game::new(Amiga::default());
    game.spawn((Playfield::new(&stripes("star", 1, 1, &[RED])), Position::new(100, 100), OnScreen));
    game.resource::<Camera>().at = FixedVec2::new(40, 40);
    assert_eq!(game.shot().at(100, 100), RED);
}
