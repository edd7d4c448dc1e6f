//! The panel, and fonts from a sheet.

use crate::game::{Game, coloured, stripes};
use beamtime_amiga::prelude::*;

const RED: u16 = 0xf00;
const GREEN: u16 = 0x0f0;

fn font() -> Font {
    let sheet = coloured(Image::from_rows("font.png", &["12..2.", "1..22."]), &[RED, GREEN]);
    Font::new(&sheet, ivec2(3, 2), "AB").unwrap()
}

fn panel_cost(game: &mut Game) -> u32 {
    let spans = game.tick().spans().iter().filter(|span| span.name.starts_with("draw/panel"));
    spans.map(|span| span.cycles.0).sum()
}

#[test]
fn a_font_from_a_sheet_looks_the_same_in_the_playfield_and_the_panel() {
    for (colour, [one, two]) in [(0xfff, [RED, GREEN]), (0x00f, [0x00f; 2])] {
        let mut game = Game::new(Amiga::default().height(2).panel(2));
        let text = Text::new("b A").with_font(&font()).with_colour(Rgb12(colour));
        game.spawn((text.clone(), Position::new(13, 0)));
        game.spawn((text.in_panel(), Position::new(13, 0)));
        let shot = game.shot();
        assert_eq!(shot.0[13..22], [0, two, 0, 0, 0, 0, one, two, 0]);
        assert_eq!(shot.0[..640], shot.0[640..]);
    }
}

#[test]
fn a_font_names_the_letter_or_the_cells_that_it_lacks() {
    let mut game = Game::new(Amiga::default());
    game.spawn(Text::new("ABC").with_font(&font()));
    game.tick();
    assert!(game.resource::<Problems>().warnings()[0].contains("font.png has no 'C'"));
    let error = Font::new(&stripes("thin.png", 8, 8, &[RED]), ivec2(8, 8), "AB").unwrap_err();
    assert!(error.to_string().contains("1 cells of 8x8"), "{error}");
}

#[test]
fn a_panel_costs_nothing_until_it_changes_and_then_only_that_part() {
    let colours: Vec<u16> = (1..=13).collect();
    let mut game = Game::new(Amiga::default().panel(33).panel_planes(4));
    game.spawn(PanelPicture::new(&stripes("frame", 320, 32, &colours)));
    let bar = game.spawn((Bar::new(200, 4, Rgb12(RED)), Position::new(10, 10)));
    game.spawn((Text::new("ABBA").with_font(&font()).in_panel(), Position::new(0, 20)));
    assert_eq!([(); 3].map(|()| panel_cost(&mut game)), [0; 3]);

    game.entity(bar).get_mut::<Bar>().unwrap().set(99, 100);
    assert!((500..4000).contains(&panel_cost(&mut game)));
    let shot = game.shot();
    // The panel's first line is line 223, and is black.
    assert_eq!(
        [(5, 223), (5, 224), (207, 234), (208, 234)].map(|(x, y)| shot.at(x, y)),
        [0, 6, RED, 1]
    );
}

#[test]
fn a_panel_that_is_mended_in_parts_matches_one_that_is_drawn_afresh() {
    let fill = |game: &mut Game, seed| {
        let (mut rng, picture) = (Rng::new(seed), stripes("icon", 21, 9, &[1, 2]));
        let mut at = || Position::new(rng.range(-9..=60), rng.range(-5..=15));
        let colour = Rgb12(0x100 + seed as u16);
        [
            game.spawn((PanelPicture::new(&picture), at())),
            game.spawn((Bar::new(40, 5, colour), at())),
            game.spawn((Text::new("AB").with_font(&font()).in_panel(), at())),
            game.spawn((Text::new("Hi").in_panel(), at())),
        ]
    };
    let amiga = Amiga::default().height(1).panel(20).panel_planes(3);
    let mut game = Game::new(amiga);
    for seed in 0..30 {
        let (mut fresh, entities) = (Game::new(amiga), fill(&mut game, seed));
        fill(&mut fresh, seed);
        assert!(game.shot() == fresh.shot(), "seed {seed}");
        entities.into_iter().for_each(|entity| game.entity(entity).despawn());
    }
}

#[test]
fn a_panel_with_too_few_colours_says_how_to_get_more() {
    let mut game = Game::new(Amiga::default().panel(16));
    game.spawn(PanelPicture::new(&stripes("frame.png", 4, 4, &[1, 2, 3, 4])));
    let failure = game.failure().unwrap();
    assert!(failure.contains("frame.png") && failure.contains("panel_planes"), "{failure}");
}
