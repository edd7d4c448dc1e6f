//! Slopes, one-way floors, ladders and moving platforms.

use crate::game::Game;
use beamtime_amiga::prelude::*;

/// A body's position is the middle of its feet.
const BODY: Rect = rect(-4, -20, 8, 20);

fn slope(left: i32, right: i32) -> Tile {
    Tile::slope(0, ivec2(16, 16), left, right)
}

fn level(rows: &[&str]) -> Game {
    let legend = [
        ('#', Tile::solid(0)),
        ('/', slope(1, 16)),
        ('\\', slope(16, 1)),
        ('a', slope(1, 8)),
        ('b', slope(9, 16)),
        ('-', Tile::one_way(0)),
        ('r', slope(1, 16).with_class("one_way")),
        ('H', Tile::ladder(0)),
    ];
    let tiles = Image::from_fn("rock", ivec2(16, 16), |_, _| Some(1)).unwrap();
    let mut game = Game::new(Amiga::default().planes(1).height(1));
    game.spawn(TileMap::from_rows(&tiles, &legend, rows).unwrap());
    game
}

fn the_map(game: &mut Game) -> Entity {
    let world = game.0.world_mut();
    world.query_filtered::<Entity, With<TileMap>>().single(world).unwrap()
}

fn hero(game: &mut Game, x: i32, y: i32) -> Entity {
    let hero = game.spawn((Walker::default(), Slide(BODY), Position::new(x, y)));
    play(game, hero, IVec2::ZERO, false, 3);
    hero
}

/// Holds the stick and the button for `ticks`, and gives where the hero then is.
fn play(game: &mut Game, hero: Entity, steer: IVec2, jumps: bool, ticks: u32) -> IVec2 {
    let mut entity = game.entity(hero);
    let mut walker = entity.get_mut::<Walker>().unwrap();
    (walker.steer, walker.jumps) = (steer, jumps);
    (0..ticks).for_each(|_| _ = game.tick());
    game.entity(hero).get::<Position>().unwrap().floor()
}

fn touching(game: &mut Game, hero: Entity) -> Touching {
    *game.entity(hero).get().unwrap()
}

#[test]
fn a_hero_rests_on_a_floor_from_tileds_collision_editor() {
    let mut game = Game::new(Amiga::default());
    game.spawn(TileMap::load("files/shapes.tmx").unwrap());
    let hero = game.spawn((Walker::default(), Slide(rect(0, 0, 16, 16)), Position::new(8, 0)));
    assert_eq!(play(&mut game, hero, IVec2::ZERO, false, 60).y, 32);
}

#[test]
fn a_body_keeps_to_the_ground_over_every_join_at_any_speed() {
    let rows = [
        "................",
        "................",
        "...../\\.../#\\...",
        "..ab###\\./###\\..",
        "################",
    ];
    // The height of the ground in each column of pixels, worked out apart from the tiles' shapes.
    let column = |x: i32| {
        let (row, symbol) = (0..)
            .zip(rows)
            .map(|(y, row)| (y, row.as_bytes()[x as usize / 16]))
            .find(|it| it.1 != b'.')
            .unwrap();
        let within = x % 16;
        16 * row
            + match symbol {
                b'/' => 15 - within,
                b'\\' => within,
                b'a' => 15 - within / 2,
                b'b' => 7 - within / 2,
                _ => 0,
            }
    };
    for sixteenths in [5, 16, 27, 48, 130, 500, 3800] {
        for way in [1, -1] {
            let mut game = level(&rows);
            let speed = Fixed::ratio(sixteenths, 16);
            let start = if way > 0 { 6 } else { 250 };
            let hero = hero(&mut game, start, 64);
            game.entity(hero).insert(Walker { speed, grip: speed, ..Walker::default() });
            for tick in 1..=240 * 16 / sixteenths {
                let at = play(&mut game, hero, ivec2(way, 0), false, 1);
                let ground = (at.x - 4..at.x + 4).map(column).min().unwrap();
                assert_eq!(at, ivec2((speed * way * tick + start).floor(), ground), "at {speed:?}");
                assert_eq!(
                    touching(&mut game, hero),
                    Touching { bottom: true, ..Touching::default() }
                );
            }
        }
    }
}

#[test]
fn the_high_side_of_a_slope_is_a_wall_and_a_low_roof_stops_a_climb() {
    let mut game = level(&["....", "....", "..\\.", "####"]);
    let walker = hero(&mut game, 8, 48);
    assert_eq!(play(&mut game, walker, IVec2::X, false, 40), ivec2(28, 48));

    let mut game = level(&["####", "....", "../#", "####"]);
    let walker = hero(&mut game, 8, 48);
    assert_eq!(play(&mut game, walker, IVec2::X, false, 40), ivec2(40, 36));
}

#[test]
fn a_one_way_floor_is_jumped_through_stood_on_and_dropped_from() {
    let mut game = level(&["...", "...", "---", "...", "###"]);
    let hero = hero(&mut game, 24, 64);
    assert_eq!(play(&mut game, hero, IVec2::ZERO, true, 60).y, 32);
    play(&mut game, hero, IVec2::Y, false, 1);
    assert_eq!(play(&mut game, hero, IVec2::Y, true, 60).y, 64);
}

#[test]
fn a_one_way_slope_is_walked_up_from_its_foot_and_through_from_behind() {
    let mut game = level(&[".....", ".....", "..r--", "#####"]);
    let [from_the_foot, from_behind] = [8, 72].map(|x| hero(&mut game, x, 48));
    assert_eq!(play(&mut game, from_the_foot, IVec2::X, false, 30).y, 32);
    assert_eq!(play(&mut game, from_behind, -IVec2::X, false, 30).y, 48);
}

#[test]
fn a_jump_is_as_high_as_the_button_is_held() {
    let height = |held| {
        let mut game = level(&["#"]);
        let hero = hero(&mut game, 8, 0);
        -(0..40).map(|tick| play(&mut game, hero, IVec2::ZERO, tick < held, 1).y).min().unwrap()
    };
    assert_eq!(height(40), 53);
    assert!((15..30).contains(&height(3)));
}

#[test]
fn a_ladder_is_climbed_held_stood_on_and_climbed_down() {
    let mut game = level(&["...", "...", "#H#", ".H.", ".H.", "###"]);
    let hero = hero(&mut game, 19, 80);
    assert_eq!(play(&mut game, hero, -IVec2::Y, false, 11), ivec2(24, 70));
    assert_eq!(play(&mut game, hero, IVec2::ZERO, false, 20), ivec2(24, 70));
    assert_eq!(play(&mut game, hero, -IVec2::Y, false, 60), ivec2(24, 32));
    assert!(touching(&mut game, hero).bottom);
    assert_eq!(play(&mut game, hero, IVec2::Y, false, 60), ivec2(24, 80));
    assert!(!game.entity(hero).get::<Walker>().unwrap().is_climbing());
}

#[test]
fn a_platform_carries_its_rider_whichever_way_and_however_fast_it_goes() {
    let round = [(0, 0), (90, -70), (90, 200), (-50, 30), (0, 0)].map(IVec2::from);
    for (platform, speed) in
        [(Platform::solid as fn(_) -> _, 1), (Platform::one_way, 3), (Platform::solid, 40)]
    {
        let mut game = level(&["."]);
        let lift = game.spawn(platform(rect(-16, 0, 32, 4)));
        let hero = hero(&mut game, 5, 0);
        game.entity(lift).insert(Patrol::new(round, speed));
        for _ in 0..600 {
            let at = play(&mut game, hero, IVec2::ZERO, false, 1);
            assert_eq!(at - game.entity(lift).get::<Position>().unwrap().floor(), ivec2(5, 0));
            assert!(touching(&mut game, hero).bottom);
        }
    }
}

#[test]
fn a_solid_platform_pushes_a_body_and_crushes_it_against_a_wall() {
    let mut game = level(&["...#", "...#", "####"]);
    let hero = hero(&mut game, 20, 32);
    game.spawn((Platform::solid(rect(-2, -30, 2, 30)), Position::new(0, 32), Velocity::new(12, 0)));
    assert_eq!(play(&mut game, hero, IVec2::ZERO, false, 4).x, 40);
    assert_eq!(
        touching(&mut game, hero),
        Touching { left: true, bottom: true, ..Touching::default() }
    );
    assert_eq!(play(&mut game, hero, IVec2::ZERO, false, 1).x, 44);
    assert!(touching(&mut game, hero).crushed);
}

#[test]
fn a_map_is_solid_where_its_position_puts_it() {
    let mut game = level(&["#"]);
    let map = the_map(&mut game);
    game.entity(map).insert(Position::new(100, 50));
    let hero = hero(&mut game, 108, 0);
    assert_eq!(play(&mut game, hero, IVec2::ZERO, false, 40), ivec2(108, 50));
}

#[test]
fn a_rising_map_lifts_a_body_and_its_wall_pushes_it() {
    for speed in [1, 3, 40] {
        let mut game = level(&["....#", "....#", "#####"]);
        let (map, hero) = (the_map(&mut game), hero(&mut game, 20, 32));
        game.entity(map).insert(Position::new(0, 0));
        play(&mut game, hero, IVec2::ZERO, false, 1);
        game.entity(map).insert(Velocity::new(-speed, -speed));
        for tick in 1..=60 {
            let (moved, at) = (speed * tick, play(&mut game, hero, IVec2::ZERO, false, 1));
            assert_eq!(at, ivec2(20.min(60 - moved), 32 - moved), "at a speed of {speed}");
            assert!(touching(&mut game, hero).bottom && !touching(&mut game, hero).crushed);
        }
    }
}

#[test]
fn a_body_keeps_to_a_hill_that_passes_under_it() {
    let rows = ["......", "......", "../\\..", "######"];
    let [mut walked, mut rolled] = [(); 2].map(|()| level(&rows));
    let (walker, stander) = (hero(&mut walked, 8, 48), hero(&mut rolled, 8, 48));
    let map = the_map(&mut rolled);
    rolled.entity(map).insert(Position::new(0, 0));
    play(&mut rolled, stander, IVec2::ZERO, false, 1);
    rolled.entity(map).insert(Velocity::new(-1, 0));
    let heights = (0..80).map(|_| {
        walked.entity(walker).get_mut::<Position>().unwrap().x += 1;
        let height = play(&mut walked, walker, IVec2::ZERO, false, 1).y;
        assert_eq!(play(&mut rolled, stander, IVec2::ZERO, false, 1), ivec2(8, height));
        height
    });
    assert_eq!(heights.min(), Some(32));
}

#[test]
fn a_lift_that_wraps_or_whose_parent_teleports_leaves_its_rider_behind() {
    for wraps in [true, false] {
        let mut game = level(&["."]);
        let parent = game.spawn(Position::new(0, 8));
        game.spawn((Platform::solid(rect(-16, 0, 32, 4)), ChildOf(parent)));
        let hero = hero(&mut game, 0, 8);
        match wraps {
            true => {
                _ = game.entity(parent).insert((Velocity::new(0, -9), Wrap(rect(0, 0, 9, 200))))
            }
            false => game.entity(parent).get_mut::<Position>().unwrap().teleport(ivec2(0, 190)),
        }
        let at = play(&mut game, hero, IVec2::ZERO, false, 4);
        assert!(at.y < 16 && !touching(&mut game, hero).bottom, "it went with the lift to {at}");
    }
}

#[test]
fn a_walker_with_no_box_and_a_slider_with_a_moved_parent_are_refused() {
    let mut game = level(&["#"]);
    game.spawn(Walker::default());
    assert!(game.failure().unwrap().contains("Give its entity a `Slide`"));

    let mut game = level(&["#"]);
    let parent = game.spawn(Position::new(5, 0));
    game.spawn((Slide(BODY), ChildOf(parent)));
    assert!(game.failure().unwrap().contains("moved by a parent"));
}
