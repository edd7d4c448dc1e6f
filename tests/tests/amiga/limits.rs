//! Asking for more than the machine has.

use crate::game::{Game, stripes};
use beamtime_amiga::prelude::*;

#[track_caller]
fn assert_refused(mut game: Game, words: &[&str]) {
    let failure = game.failure().expect("the game should have failed");
    assert!(words.iter().all(|word| failure.contains(word)), "{failure}");
    assert_eq!(game.0.should_exit(), Some(AppExit::from_code(2)));
}

fn with(amiga: Amiga, bundle: impl Bundle) -> Game {
    let mut game = Game::new(amiga);
    game.spawn(bundle);
    game
}

#[test]
fn impossible_display_modes_are_refused() {
    assert_refused(Game::new(Amiga::default().planes(7)), &["7 planes", "1 to 6"]);
    assert_refused(Game::new(Amiga::default().dual_playfield(1)), &["2 to 6"]);
    assert_refused(Game::new(Amiga::default().panel(16).height(250)), &["250", "256"]);
}

#[test]
fn too_many_colours_become_the_nearest_and_name_the_picture() {
    let image = stripes("boss.png", 16, 1, &(0..16).map(|n| 0xf00 + n).collect::<Vec<_>>());
    let mut game = with(Amiga::default().planes(4), (Bob::new(&image), Position::new(8, 0)));
    let shot = game.shot();
    assert!((0..16).all(|x| shot.at(x, 0).abs_diff(0xf00 + x as u16) <= 1));
    let warning = game.resource::<Problems>().warnings().concat();
    assert!(
        warning.contains("boss.png has 16 colours") && warning.contains("15 registers"),
        "{warning}"
    );
}

#[test]
fn the_copper_has_time_for_fourteen_colours_a_line() {
    let mut game = Game::new(Amiga::default());
    (0..14).for_each(|register| game.resource::<Copper>().set(9, register, Rgb12::WHITE));
    assert_eq!(game.failure(), None);
    game.resource::<Copper>().set(9, 14, Rgb12::WHITE);
    assert_refused(game, &["line 9", "14", "line above"]);
}

#[test]
fn misused_components_are_explained() {
    let (amiga, image) = (Amiga::default().planes(2), stripes("rock.png", 20, 16, &[0xfff]));
    assert_refused(with(amiga, Dot::new(17, 2, 1)), &["17x2", "16"]);
    assert_refused(with(amiga, Dot::new(2, 2, 4)), &["colour 4", "1 to 3"]);
    assert_refused(with(amiga, (Bob::new(&image), Rotation(Angle(9)))), &["rock.png", "frame"]);
    assert_refused(with(amiga, Playfield::new(&image).repeat_x()), &["rock.png", "20", "16"]);
    assert_refused(with(amiga, Playfield::of_map()), &["TileMap"]);
    assert_refused(with(amiga, Text::new("hi").in_panel()), &["hi", "Amiga::panel"]);

    let mut game = with(amiga, Playfield::new(&image));
    game.spawn(Playfield::new(&image));
    assert_refused(game, &["dual_playfield"]);
}

#[test]
fn pictures_and_the_camera_may_stand_at_the_ends_of_the_world() {
    let ends = [i32::MIN, 50, i32::MAX];
    let image = stripes("tile", 16, 16, &[0xf00]);
    for [camera, place, origin] in (0..27).map(|case| [1, 3, 9].map(|digit| ends[case / digit % 3]))
    {
        let mut game = Game::new(Amiga::default().planes(4).panel(16));
        let (at, origin) = (Position::new(place, place), if origin == 50 { 0 } else { origin });
        game.spawn((
            Playfield::new(&stripes("sky", 32, 32, &[0x00f])).with_parallax(place).repeat_x(),
            at,
        ));
        game.spawn((
            Bob::new(&image).with_origin(origin, origin),
            Flip { x: origin != 0, y: false },
            at,
        ));
        game.spawn((Sprite::new(&image).with_origin(origin, origin), at));
        game.spawn((Dot::new(2, 2, 8), at));
        game.spawn((Text::new("FAR").centred(), at));
        game.spawn((Text::new("FAR").in_panel(), at));
        game.tick();
        game.resource::<Camera>().at = FixedVec2::new(camera, camera);
        let is_in_view = camera == place && origin == 0;
        assert_eq!(game.shot().count(0xf00) > 0, is_in_view, "{camera} {place} {origin}");
    }
}

#[test]
fn a_hundred_thousand_dots_and_bobs_are_drawn_and_overrun() {
    let (mut game, image) = (Game::new(Amiga::default()), stripes("speck", 1, 1, &[0xf00]));
    for at in (0..50_000).map(|n| Position::new(n % 320, n / 320)) {
        game.spawn((Bob::new(&image), at));
        game.spawn((Dot::new(1, 1, 1), at));
    }
    assert_eq!(game.shot().count(0xf00), 50_000);
    assert!(game.resource::<Ledger>().total() > Amiga::FRAME * 100);
}
