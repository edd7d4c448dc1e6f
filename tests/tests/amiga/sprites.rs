//! More sprites than the hardware can show, and sprites behind a playfield.

use crate::game::{Game, check, coloured, stripes};
use beamtime_amiga::prelude::*;
use beamtime_amiga::{Chipset, Placement};

/// Sprites side by side, over scenery that has taken the only colour if the playfield `is_full`.
fn row(count: i32, is_full: bool, colour: impl Fn(u16) -> u16) -> Game {
    let mut game = Game::new(Amiga::default().planes(if is_full { 1 } else { 4 }));
    game.spawn(Playfield::new(&stripes("wall", 16, 16, &[0x888])));
    for n in 0..count {
        let image = stripes("alien.png", 16, 16, &[colour(n as u16)]);
        game.spawn((Sprite::new(&image), Position::new(20 + 20 * n, 50)));
    }
    game
}

fn as_bobs(mut game: Game) -> u32 {
    game.tick();
    game.resource::<Counters>().get("sprites_as_bobs")
}

#[test]
fn a_ninth_sprite_on_a_line_is_drawn_as_a_bob() {
    assert_eq!(as_bobs(row(8, false, |_| 0xfff)), 0);
    assert_eq!(row(9, false, |_| 0xfff).shot().count(0xfff), 9 * 256);
    let (report, fault) = check(row(9, false, |_| 0xfff), 3);
    assert_eq!((report["counters"]["sprites_as_bobs"]["max"].as_u64(), fault), (Some(1), None));
}

#[test]
fn scrolling_loses_two_channels() {
    let mut game = row(8, false, |_| 0xfff);
    game.resource::<Camera>().at.x += 1;
    assert_eq!(as_bobs(game), 2);
}

#[test]
fn a_pair_of_channels_shares_its_colours() {
    assert_eq!([4, 5].map(|count| as_bobs(row(count, false, |n| n + 1))), [0, 1]);
}

#[test]
fn sprites_that_cannot_be_bobs_flicker_in_turn_and_fail_the_check() {
    let mut game = row(12, true, |_| 0xfff);
    let shots = [(); 2].map(|()| game.shot());
    assert!(shots.iter().all(|shot| shot.count(0xfff) == 8 * 256));
    assert!((1..=12).all(|n| shots.iter().any(|shot| shot.at(20 * n, 50) == 0xfff)));
    assert_eq!(game.resource::<Counters>().get("sprites_not_shown"), 4);
    assert!(check(row(12, true, |_| 0xfff), 3).1.unwrap().contains("alien.png could not be shown"));
}

#[test]
fn the_sprite_that_could_not_be_a_bob_keeps_its_channel() {
    let mut game = row(8, true, |_| 0x888);
    let hero =
        game.spawn((Sprite::new(&stripes("hero", 16, 16, &[0xf00])), Position::new(300, 50)));
    let shot = game.shot();
    assert_eq!([shot.count(0xf00), shot.count(0x888)], [256, 9 * 256]);
    assert!(matches!(game.resource::<Chipset>().placement(hero), Some(Placement::Sprite { .. })));
}

#[test]
fn a_sprite_of_over_15_colours_is_a_bob_whose_index_0_is_clear() {
    let colours: Vec<u16> = (1..=16).collect();
    let boss = coloured(Image::from_fn("boss", ivec2(17, 1), |x, _| Some(x as u8)), &colours);
    let mut game = Game::new(Amiga::default());
    game.spawn(Playfield::new(&stripes("wall", 1, 1, &[0x888])));
    game.spawn(Sprite::new(&boss).with_origin(0, 0));
    assert_eq!(game.shot().0[..17], [&[0x888], &colours[..]].concat());
}

#[test]
fn the_colours_of_a_reused_pair_count_among_the_coppers_fourteen() {
    let shown = |busy_lines: std::ops::Range<i32>| {
        let mut game = Game::new(Amiga::default().planes(1));
        for (red, y) in [(0x100, 8), (0x200, 25)] {
            let colours: Vec<u16> = (1..16).map(|n| red + n).collect();
            game.spawn((
                Sprite::new(&stripes("ship", 16, 16, &colours)).in_channels(3),
                Position::new(50, y),
            ));
        }
        for (line, register) in busy_lines.flat_map(|line| (2..9).map(move |it| (line, it))) {
            game.resource::<Copper>().set(line, register, Rgb12::WHITE);
        }
        let shot = game.shot();
        (0x201..0x210).map(|colour| shot.count(colour)).sum::<usize>()
    };
    // Its 15 colours have lines 16 and 17, on which the game takes 7 moves of the 14 or none.
    assert_eq!([shown(0..0), shown(17..18), shown(16..18)], [256, 256, 0]);
}

#[test]
fn sprites_lie_before_between_and_behind_the_playfields() {
    let mut game = Game::new(Amiga::default().dual_playfield(2));
    let layer =
        |row, colour| Playfield::new(&coloured(Image::from_rows("layer", &[row; 3]), &[colour]));
    game.spawn(layer("#..", 0x111).in_field(Field::Front));
    game.spawn(layer("##.", 0x222));
    let sprite = |colour| Sprite::new(&stripes("bird", 3, 1, &[colour])).with_origin(0, 0);
    game.spawn((sprite(0xf00).behind(Field::Back), Position::new(0, 0)));
    game.spawn((sprite(0x0f0).behind(Field::Front), Position::new(0, 1)));
    game.spawn((sprite(0x00f), Position::new(0, 2)));
    let shot = game.shot();
    let rows = [0, 1, 2].map(|y| [0, 1, 2].map(|x| shot.at(x, y)));
    assert_eq!(rows, [[0x111, 0x222, 0xf00], [0x111, 0x0f0, 0x0f0], [0x00f; 3]]);
}

#[test]
fn a_sprite_that_became_a_bob_still_hits_by_clxdat() {
    #[derive(Component)]
    struct Ship;
    #[derive(Component)]
    struct Rock;
    let mut game = row(8, false, |_| 0xfff);
    game.0.add_collision_rule(Rule::<Ship, Rock>::new().test(Method::Clxdat));
    let image = stripes("alien.png", 16, 16, &[0xfff]);
    game.spawn((Ship, Sprite::new(&image), Position::new(250, 50), Velocity::new(1, 0)));
    game.spawn((Rock, Bob::new(&image), Position::new(270, 50)));
    (0..9).for_each(|_| _ = game.tick());
    assert_eq!(game.resource::<Counters>().get("sprites_as_bobs"), 1);
    assert_eq!(game.resource::<Rules>().of_mut::<Ship, Rock>().unwrap().totals().hits, 1);
}
