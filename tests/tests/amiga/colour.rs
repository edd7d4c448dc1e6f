//! Fades, flashes and cycling.

use crate::game::{Game, stripes};
use beamtime_amiga::prelude::*;

/// A bob, a sprite, a copper change and a bar, and the colours of the four in each tick.
fn everything() -> (Game, impl Fn(&mut Game) -> [u16; 4]) {
    let mut game = Game::new(Amiga::default().planes(4).height(100).panel(16));
    game.spawn((Bob::new(&stripes("bob", 1, 1, &[0xf00])), Position::new(0, 0)));
    game.spawn((Sprite::new(&stripes("sprite", 1, 1, &[0x0f0])), Position::new(1, 0)));
    game.resource::<Copper>().set(50, 0, Rgb12(0x00f));
    game.spawn(Bar::new(4, 4, Rgb12(0xff0)));
    (game, |game: &mut Game| {
        let shot = game.shot();
        [(0, 0), (1, 0), (0, 50), (0, 100)].map(|(x, y)| shot.at(x, y))
    })
}

#[test]
fn a_fade_takes_in_bobs_sprites_the_copper_and_the_panel() {
    let (mut game, colours) = everything();
    game.resource::<Palette>().fade_out(Ticks(3));
    for level in [0xf, 0xa, 0x5, 0, 0] {
        assert_eq!(game.resource::<Palette>().is_fading(), level > 0);
        assert_eq!(colours(&mut game), [0x100, 0x010, 0x001, 0x110].map(|it| it * level));
    }
    game.resource::<Palette>().fade_in(Ticks(1));
    assert_eq!([colours(&mut game), colours(&mut game)], [[0; 4], [0xf00, 0x0f0, 0x00f, 0xff0]]);
}

#[test]
fn a_flash_dies_away_and_is_charged_only_while_it_lasts() {
    let (mut game, colours) = everything();
    (0..2).for_each(|_| _ = game.tick());
    game.resource::<Palette>().flash(Rgb12::WHITE, Ticks(3));
    assert_eq!(
        [colours(&mut game), colours(&mut game)],
        [[0xfff; 4], [0xfaa, 0xafa, 0xaaf, 0xffa]]
    );
    let costs = [(); 4].map(|()| game.cost_of("draw/colours"));
    assert!(costs[0] > 36 * 130 && costs[3] == 0, "{costs:?}");
}

#[test]
fn a_game_reads_and_cycles_the_colours_that_its_picture_claimed() {
    let mut game = Game::new(Amiga::default());
    game.spawn(Playfield::new(&stripes("water", 4, 1, &[1, 2, 3, 4])));
    game.tick();
    assert_eq!(game.resource::<Palette>().colours()[1..5], [1, 2, 3, 4].map(Rgb12));
    game.resource::<Palette>().cycle(1..=3, Ticks(2));
    let rows = [(); 5].map(|()| game.shot().0[..4].to_vec());
    assert_eq!(rows, [[1, 2, 3, 4], [1, 2, 3, 4], [3, 1, 2, 4], [3, 1, 2, 4], [2, 3, 1, 4]]);

    game.resource::<Palette>().cycle(30..=32, Ticks(1));
    assert!(game.failure().unwrap().contains("register 32 does not exist"));
}

/// A picture of the indices 1, 2 and 3, in which those cycle by 25 steps a second.
fn cycling_ilbm(flags: u8) -> Image {
    let chunk =
        |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_be_bytes(), body].concat();
    let chunks = [
        b"ILBM".to_vec(),
        chunk(b"BMHD", &[0, 3, 0, 1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 1, 1, 1, 64, 1, 0]),
        chunk(b"CMAP", &[0, 0, 0, 0, 0, 0x11, 0, 0, 0x22, 0, 0, 0x33]),
        chunk(b"CRNG", &[0, 0, 0x1a, 0xab, 0, flags, 1, 3]),
        chunk(b"BODY", &[0b1010_0000, 0, 0b0110_0000, 0]),
    ];
    Image::from_bytes("falls.iff", &chunk(b"FORM", &chunks.concat())).unwrap()
}

#[test]
fn an_ilbms_range_cycles_by_itself_and_leaves_other_pictures_alone() {
    for (flags, later) in [(1, [3, 1, 2, 1]), (3, [2, 3, 1, 1])] {
        let mut game = Game::new(Amiga::default());
        game.spawn(Playfield::new(&cycling_ilbm(flags)));
        game.spawn((Bob::new(&stripes("rock", 1, 1, &[1])), Position::new(3, 0)));
        let rows = [(); 3].map(|()| game.shot().0[..4].to_vec());
        assert_eq!(rows, [[1, 2, 3, 1], [1, 2, 3, 1], later]);
    }
}
