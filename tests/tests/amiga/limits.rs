//! Asking for more than the machine has.

use crate::game::{Game, stripes};
use beamtime_amiga::Chipset;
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

fn row_of_sprites(count: i32, colour: impl Fn(u16) -> u16) -> Game {
    let mut game = Game::new(Amiga::default());
    for n in 0..count {
        let image = stripes("alien.png", 16, 16, &[colour(n as u16)]);
        game.spawn((Sprite::new(&image), Position::new(20 * n, 50)));
    }
    game
}

#[test]
fn impossible_display_modes_are_refused() {
    assert_refused(Game::new(Amiga::default().planes(7)), &["7 planes", "1 to 6"]);
    assert_refused(Game::new(Amiga::default().dual_playfield(1)), &["2 to 6"]);
    assert_refused(Game::new(Amiga::default().panel(16).height(250)), &["250", "256"]);
}

#[test]
fn too_many_colours_name_the_picture() {
    let image = stripes("boss.png", 16, 1, &(1..=16).collect::<Vec<_>>());
    let four_planes = Amiga::default().planes(4);
    assert_refused(with(four_planes, Bob::new(&image)), &["boss.png", "16 colours", "more planes"]);
    assert_refused(
        with(four_planes, Sprite::new(&image)),
        &["boss.png", "16 colours", "15", "bob"],
    );
}

#[test]
fn a_ninth_sprite_on_a_line_is_refused() {
    assert_eq!(row_of_sprites(8, |_| 0xfff).failure(), None);
    assert_refused(row_of_sprites(9, |_| 0xfff), &["alien.png", "line 42", "0 of the 8", "bobs"]);
}

#[test]
fn scrolling_loses_the_eighth_sprite() {
    let mut game = row_of_sprites(8, |_| 0xfff);
    game.spawn(Playfield::new(&stripes("cave", 336, 16, &[0x888])));
    assert_refused(game, &["0 of the 7"]);
}

#[test]
fn a_pair_of_channels_shares_its_colours() {
    assert_eq!(row_of_sprites(4, |n| n + 1).failure(), None);
    assert_refused(row_of_sprites(5, |n| n + 1), &["alien.png", "3 colours", "same colours"]);
}

#[test]
fn chip_ram_runs_out() {
    let huge = stripes("huge.png", 1024, 512, &[0xfff]);
    assert_refused(
        with(Amiga::default(), Bob::new(&huge)),
        &["huge.png", "655360 bytes", "524,288"],
    );

    let mut game = Game::new(Amiga::default());
    game.resource::<Chipset>().reserve("music", 400_000);
    assert_refused(game, &["music", "chip RAM", "fewer planes"]);
}

#[test]
fn the_picture_that_fills_chip_ram_is_named_whatever_comes_last() {
    let mut game = with(Amiga::default(), Bob::new(&stripes("huge.png", 2000, 2000, &[0xfff])));
    game.resource::<Chipset>().reserve("its mask", 504_000);
    assert_refused(game, &["huge.png needs"]);

    let mut game = with(Amiga::default(), Bob::new(&stripes("big.png", 512, 512, &[0xfff])));
    game.resource::<Chipset>().reserve("music", 100_000);
    assert_refused(game, &["music needs", "big.png has the most"]);
}

#[test]
fn pictures_that_are_no_longer_shown_make_room() {
    let mut game = Game::new(Amiga::default().planes(1));
    let bob = game.spawn(());
    for (colour, warnings) in [(0xf00, 0), (0x0f0, 0), (0x00f, 1)] {
        game.entity(bob).insert(Bob::new(&stripes("only", 1, 1, &[colour])));
        assert_eq!(game.shot().at(0, 0), colour);
        assert_eq!(game.resource::<Problems>().warnings().len(), warnings);
    }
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

#[test]
fn samples_that_could_not_all_stay_in_chip_ram_get_a_warning() {
    let mut game = Game::new(Amiga::default().planes(1));
    for (level, warnings) in [(1, 0), (2, 0), (3, 0), (3, 0), (3, 0), (4, 1)] {
        let sample = Sample::new("boom", 28_000, &vec![level; 130_000]).unwrap();
        game.resource::<Sound>().play(&sample);
        (0..250).for_each(|_| _ = game.tick());
        assert_eq!(game.resource::<Problems>().warnings().len(), warnings, "{level}");
    }
}
