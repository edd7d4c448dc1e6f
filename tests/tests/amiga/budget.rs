//! What a picture costs.

use crate::game::{Game, stripes};
use beamtime::screen::Screen;
use beamtime_amiga::Bus;
use beamtime_amiga::prelude::*;

fn think() {}

fn thinking(amiga: Amiga, cost: impl Into<beamtime::budget::Cost>) -> Game {
    let mut game = Game::new(amiga);
    game.0.add_systems(Update, think.costs(cost));
    game
}

#[test]
fn more_planes_slow_the_cpu() {
    let took =
        |planes| thinking(Amiga::default().planes(planes), Cycles(1_000_000)).cost_of("game/think");
    // vAmiga runs the typical loop at 93.9%, 86.1% and 74.8% of its speed, with no copper list.
    for (planes, expected) in [(4, 1_065_000), (5, 1_161_000), (6, 1_337_000)] {
        assert!(took(planes).abs_diff(expected) < expected / 100, "{planes}: {}", took(planes));
    }
}

#[test]
fn a_bob_takes_four_slots_a_word_and_its_restore_two() {
    let mut game = Game::new(Amiga::default().planes(4).height(16));
    game.spawn((Bob::new(&stripes("enemy", 16, 16, &[0xfff])), Position::new(100, 8)));
    game.tick();
    game.tick();
    // 2 words x 16 lines x 4 planes, 5 slots to start and finish, and 4 of refresh in every line.
    for (span, steps) in [("draw/bob blits", 4), ("draw/restore blits", 2)] {
        let slots = game.cost_of(span) / 2 - (128 * steps + 5);
        assert!((4..=12).contains(&slots), "{span}: {slots}");
    }
}

#[test]
fn the_same_blits_take_longer_beside_the_planes() {
    let blits_after = |logic| {
        let mut game = thinking(Amiga::default().planes(4), Cycles(logic));
        game.spawn((Bob::new(&stripes("boss", 64, 64, &[0xfff])), Position::new(100, 100)));
        game.cost_of("draw/bob blits")
    };
    // Of a line's 223 slots, four planes leave 143.
    let percent = 100 * blits_after(60_000) / blits_after(0);
    assert!(percent.abs_diff(100 * 223 / 143) <= 4, "{percent}");
}

#[test]
fn scrolling_spreads_its_tiles_over_the_ticks() {
    let mut game = Game::new(Amiga::default().planes(4).height(208));
    game.spawn(Playfield::new(&stripes("cave", 64, 208, &[0xfff, 0x888, 0x444])).repeat_x());
    let mut costs = Vec::new();
    for _ in 0..1600 {
        game.resource::<Camera>().at.x += 1;
        costs.push(game.cost_of("draw/scroll blits"));
    }
    // A tile is 64 words at 4 cycles, a column has 13 tiles, and one line is carried at each lap.
    assert!(costs.iter().sum::<u32>() > 98 * 13 * 256);
    assert!(costs.iter().all(|&cost| cost < 3 * 256), "{:?}", costs.iter().max());

    game.resource::<Camera>().at.x += 5000;
    assert!(game.tick().overran());
}

#[test]
fn logic_runs_beside_a_clear() {
    let amiga = Amiga::default().planes(2).height(208).clearing();
    let after = thinking(amiga, Cycles(20_000)).tick().total();
    let beside = thinking(amiga, Cycles(20_000).during_waits()).tick().total();
    assert!(after - beside > Cycles(19_000), "{after} and {beside}");
    assert!(beside > Cycles(20 * 208 * 2 * 4));
}

#[test]
fn sprites_sound_and_the_copper_take_slots_from_the_blitter() {
    use beamtime_amiga::chips::{Blit, Minterm};
    let long_blit = |game: &mut Game| {
        (0..3).for_each(|_| assert_eq!(game.failure(), None));
        game.resource::<Bus>()
            .blit_time(Cycles::ZERO, &Blit::new(Blit::USED, Minterm::ZERO, 20, 1024))
    };
    let mut game = Game::new(Amiga::default().planes(2));
    let mut times = vec![long_blit(&mut game)];
    game.spawn((Sprite::new(&stripes("tall", 16, 200, &[0xfff])), Position::new(50, 100)));
    times.push(long_blit(&mut game));
    game.resource::<Copper>().gradient(0, 0..100, Rgb12::BLACK, Rgb12::WHITE);
    times.push(long_blit(&mut game));
    game.resource::<Sound>().play(&Effect::tone(440).lasting(Ticks(50)));
    times.push(long_blit(&mut game));
    assert!(times.is_sorted_by(|less, more| less < more), "{times:?}");
}

#[test]
fn only_the_characters_that_change_in_the_panel_are_charged() {
    let mut game = Game::new(Amiga::default().panel(16));
    let score = game.spawn(Text::new("SCORE 100").in_panel());
    let costs = ["SCORE 100", "SCORE 100", "SCORE 101", "SCORE 999"].map(|words| {
        game.entity(score).get_mut::<Text>().unwrap().set(words);
        game.cost_of("draw/panel")
    });
    assert!(costs[1] == 0 && 2 * costs[3] > 3 * costs[2], "{costs:?}");
}

#[test]
fn an_overrun_drops_to_25_hz() {
    let millis = |logic| {
        let mut game = thinking(Amiga::default().planes(1), Cycles(logic));
        game.tick();
        game.resource::<Screen>().picture().unwrap().lasts.as_millis()
    };
    assert_eq!([millis(130_000), millis(143_000)], [20, 40]);
}

#[test]
fn watching_changes_no_price() {
    let totals = [true, false].map(|watched| {
        let mut game = Game::new(Amiga::default());
        game.resource::<Screen>().want(watched);
        game.spawn((Bob::new(&stripes("enemy", 16, 16, &[0xfff])), Velocity::new(3, 2)));
        [(); 5].map(|()| game.tick().total())
    });
    assert_eq!(totals[0], totals[1]);
}

#[test]
fn a_label_takes_the_drawing_and_the_restoring_of_its_entities() {
    let draw = |label: Option<Label>| {
        let mut game = Game::new(Amiga::default());
        game.spawn((Bob::new(&stripes("rock", 16, 16, &[0x888])), Position::new(30, 30)));
        let boss =
            game.spawn((Bob::new(&stripes("boss", 64, 64, &[0xfff])), Position::new(99, 99)));
        label.into_iter().for_each(|label| _ = game.entity(boss).insert(label));
        (0..3).for_each(|_| _ = game.tick());
        (game.cost_of("draw/boss"), game.tick().total().0)
    };
    let ((none, plain), (boss, total)) = (draw(None), draw(Some(Label("boss"))));
    // 5 words x 64 lines x 5 planes, at 4 slots to draw and 2 to restore.
    assert!(none == 0 && boss > 1600 * 6 * 2 && boss < total, "{boss} of {total}");
    assert!(total.abs_diff(plain) < 50, "{total} and {plain}");
}

#[test]
fn a_bob_is_cut_off_by_a_routine_that_is_measured() {
    let cost = |x| {
        let mut game = Game::new(Amiga::default());
        game.spawn((Bob::new(&stripes("rock", 64, 16, &[0x888])), Position::new(x, 30)));
        let spans: Vec<_> =
            game.tick().spans().iter().filter(|it| it.name == "draw/bobs").collect();
        assert!(spans.iter().all(|span| span.basis == beamtime::budget::Basis::Measured));
        spans.iter().map(|span| span.cycles.0).sum::<u32>()
    };
    let [off, whole, cut] = [-100, 100, 0].map(cost);
    assert!(off < whole && whole < cut, "{off}, {whole} and {cut}");
}

#[test]
fn decoration_is_drawn_as_far_as_the_frame_has_room() {
    let shown = |logic| {
        let mut game = thinking(Amiga::default(), Cycles(logic));
        let (leaf, star) = (stripes("leaf", 16, 16, &[0x0f0]), stripes("star", 1, 1, &[0xff0]));
        for n in 0..20 {
            game.spawn((Bob::new(&leaf), Position::new(8 + 16 * n, 20), Decoration));
        }
        game.spawn((Sprite::new(&star), Position::new(9, 99), Decoration));
        game.spawn((Dot::new(1, 1, 8), Position::new(9, 199), Decoration));
        assert!((0..8).all(|_| !game.tick().overran()));
        let shot = game.shot();
        [shot.count(0x0f0) / 256, shot.count(0xff0), shot.count(0xfff)]
    };
    assert_eq!(shown(0), [20, 1, 1]);
    assert!((1..20).contains(&shown(100_000)[0]));
    assert!((110_000..120_000).step_by(1000).any(|logic| shown(logic)[0] == 0));
}
