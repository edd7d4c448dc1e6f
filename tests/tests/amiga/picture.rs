//! What reaches the screen.

use crate::game::{Game, coloured, stripes};
use beamtime_amiga::chips::{Clxcon, Clxdat};
use beamtime_amiga::prelude::*;
use beamtime_amiga::{Chipset, Placement};

const RED: u16 = 0xf00;
const GREEN: u16 = 0x0f0;
const BLUE: u16 = 0x00f;

fn sprite_at(image: &Image, x: i32, y: i32) -> impl Bundle {
    (Sprite::new(image).with_origin(0, 0), Position::new(x, y))
}

fn bob_at(image: &Image, x: i32, y: i32) -> impl Bundle {
    (Bob::new(image).with_origin(0, 0), Position::new(x, y))
}

#[test]
fn pictures_that_disagree_about_an_index_both_keep_their_colours() {
    let mut game = Game::new(Amiga::default().planes(2));
    game.spawn(bob_at(&stripes("a", 2, 1, &[RED, GREEN]), 0, 0));
    game.spawn(bob_at(&stripes("b", 2, 1, &[BLUE, RED]), 2, 0));
    assert_eq!(game.shot().0[..5], [RED, GREEN, BLUE, RED, 0]);
}

#[test]
fn the_palette_overrides_a_pictures_colour() {
    let mut game = Game::new(Amiga::default());
    game.spawn(bob_at(&stripes("a", 2, 1, &[RED, GREEN]), 0, 0));
    game.tick();
    game.resource::<Palette>().set(2, Rgb12(0x123));
    assert_eq!(game.shot().0[..2], [RED, 0x123]);
}

#[test]
fn the_sixth_plane_halves_the_brightness() {
    let colours: Vec<u16> = (1..32).map(|n| 0xf00 + 2 * n).collect();
    let halves = colours.iter().map(|&colour| Rgb12(colour).half_brite().0);
    let all: Vec<_> = colours.iter().copied().chain([0]).chain(halves).collect();
    let mut game = Game::new(Amiga::default().planes(6));
    game.spawn(Playfield::new(&stripes("half-brite", 63, 1, &all)));
    assert_eq!(game.shot().0[..63], all);
}

#[test]
fn a_bob_taller_than_one_blit_is_drawn_and_restored_whole() {
    let mut game = Game::new(Amiga::default());
    let bob = game.spawn(bob_at(&stripes("wall", 400, 300, &[RED]), -3, -5));
    assert_eq!(game.shot().count(RED), 320 * 256);
    game.entity(bob).insert(Hidden);
    assert_eq!([game.shot().count(RED), game.shot().count(RED)], [0, 0]);
}

#[test]
fn layers_come_before_spawn_order() {
    let mut game = Game::new(Amiga::default());
    game.spawn((Bob::new(&stripes("top", 1, 1, &[RED])).in_layer(1), Position::new(0, 0)));
    game.spawn(bob_at(&stripes("first", 3, 1, &[GREEN]), 0, 0));
    game.spawn(bob_at(&stripes("second", 2, 1, &[BLUE]), 0, 0));
    assert_eq!(game.shot().0[..3], [RED, BLUE, GREEN]);
}

#[test]
fn sprites_and_bobs_follow_animation_flip_and_camera_alike() {
    let image = coloured(Image::from_rows("arrow", &["1..|12.", "...|..3"]), &[RED, GREEN, BLUE]);
    let pose = (Position::new(110, 10), Animation::still(1), Flip { x: true, y: false });
    let shots = [true, false].map(|as_sprite| {
        let mut game = Game::new(Amiga::default());
        game.resource::<Camera>().at = FixedVec2::new(100, 0);
        let entity = game.spawn(pose.clone());
        match as_sprite {
            true => game.entity(entity).insert(Sprite::new(&image)).id(),
            false => game.entity(entity).insert(Bob::new(&image)).id(),
        };
        game.shot()
    });
    assert_eq!([shots[0].at(10, 9), shots[0].at(9, 9), shots[0].at(8, 10)], [RED, GREEN, BLUE]);
    assert!(shots[0] == shots[1]);
}

#[test]
fn a_wide_sprite_of_fifteen_colours_takes_attached_pairs() {
    let colours: Vec<u16> = (1..16).map(|n| 0x100 * n + 1).collect();
    let mut game = Game::new(Amiga::default());
    let ship = game.spawn(sprite_at(&stripes("ship", 30, 1, &colours), 0, 0));
    assert_eq!(game.shot().0[..30], colours.repeat(2));
    assert_eq!(
        game.resource::<Chipset>().placement(ship),
        Some(Placement::Sprite { channels: 0b1111 })
    );
}

#[test]
fn channels_are_reused_down_the_screen_with_new_colours() {
    let mut game = Game::new(Amiga::default());
    for row in (0..15).rev() {
        for column in 0..8 {
            let image = stripes("alien", 16, 16, &[0x100 * (row as u16 + 1)]);
            game.spawn(sprite_at(&image, 20 * column, 17 * row));
        }
    }
    let shot = game.shot();
    assert!((1..=15).all(|row| shot.count(0x100 * row) == 8 * 256));
}

#[test]
fn sprites_that_fit_are_shown_whatever_their_spawn_order() {
    let mut game = Game::new(Amiga::default());
    let image = stripes("link", 16, 16, &[RED]);
    // A chain, in which the two ends must not be given the same one of the two channels.
    for link in [0, 3, 1, 2] {
        let sprite = Sprite::new(&image).in_channels(0b11);
        game.spawn((sprite, Position::new(20 + 20 * link, 20 + 10 * link)));
    }
    assert_eq!(game.shot().count(RED), 4 * 256);
}

#[test]
fn sprites_are_in_front_and_stop_at_the_panel() {
    let mut game = Game::new(Amiga::default().panel(16));
    game.spawn(bob_at(&stripes("bob", 16, 16, &[GREEN]), -8, 232));
    game.spawn(sprite_at(&stripes("sprite", 16, 16, &[RED]), -8, 232));
    let shot = game.shot();
    assert_eq!([shot.count(RED), shot.count(GREEN)], [64, 0]);
}

#[test]
fn the_copper_changes_a_colour_from_its_line_down() {
    let mut game = Game::new(Amiga::default());
    game.resource::<Copper>().gradient(0, 100..116, Rgb12(0x010), Rgb12(0x01f));
    let shot = game.shot();
    assert_eq!([99, 100, 105, 115, 255].map(|y| shot.at(7, y)), [0, 0x010, 0x015, 0x01f, 0x01f]);
}

#[test]
fn text_looks_the_same_in_the_playfield_and_the_panel() {
    let mut game = Game::new(Amiga::default().height(13).panel(13));
    let text = Text::new("Score 42é").with_colour(Rgb12(RED));
    game.resource::<Camera>().at = FixedVec2::new(1000, 0);
    game.spawn((text.clone(), Position::new(11, 0), OnScreen));
    game.spawn((text.in_panel(), Position::new(8, 0)));
    let shot = game.shot();
    assert!(shot.count(RED) > 300);
    assert_eq!(shot.0[3..13 * 320], shot.0[13 * 320..26 * 320 - 3]);
}

#[test]
fn clxdat_sees_the_scrolled_picture() {
    let wall = Image::from_fn("wall", ivec2(640, 16), |x, _| (x >= 500).then_some(2));
    let mut game = Game::new(Amiga::default().planes(2));
    game.spawn(Playfield::new(&wall.unwrap()));
    game.spawn((sprite_at(&stripes("ship", 8, 8, &[RED]), 200, 0), OnScreen));
    let hits = [292, 293].map(|x| {
        game.resource::<Camera>().at = FixedVec2::new(x, 0);
        game.tick();
        let (chipset, wanted) = (game.resource::<Chipset>(), Clxdat::even_planes(0));
        chipset.video().collisions(chipset.ram(), Clxcon::default().compare(2, true), wanted)
            == wanted
    });
    assert_eq!(hits, [false, true]);
}

#[test]
fn things_at_the_ends_of_the_world_are_drawn_or_left_out() {
    let (far, image) = (Fixed::from_bits(i32::MAX), stripes("thing", 16, 16, &[RED]));
    let mut game = Game::new(Amiga::default().planes(4));
    game.spawn(Playfield::new(&stripes("sky", 16, 16, &[BLUE])).repeat_x().repeat_y());
    game.spawn((Bob::new(&image).with_origin(0, 0), Position::new(far, far)));
    game.spawn((Sprite::new(&image).with_origin(i32::MIN, i32::MAX), Position::new(-far, far)));
    game.spawn((Bob::new(&image).with_origin(i32::MAX, i32::MIN), Flip { x: true, y: true }));
    for (camera, red) in [(far, 256), (-far, 0)] {
        game.resource::<Camera>().at = FixedVec2::new(camera, camera);
        let shot = game.shot();
        assert_eq!([shot.count(RED), shot.count(BLUE)], [red, 320 * 256 - red]);
    }
}
