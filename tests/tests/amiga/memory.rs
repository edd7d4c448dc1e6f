//! Chip RAM, scenes and loading.

use crate::game::{Game, check, stripes};
use beamtime_amiga::Chipset;
use beamtime_amiga::prelude::*;

/// A picture that differs from that of any other `number`.
fn numbered(name: &str, size: IVec2, number: i32) -> Image {
    let bit = |x: i32, y: i32| (number >> ((x + y) % 10) & 1) as u8;
    Image::from_fn(name, size, |x, y| Some(if x + y == 20 { 3 } else { 1 + bit(x, y) })).unwrap()
}

/// Gives one entity the result of `make` in each tick for which there is one.
fn changing<B: Bundle>(make: impl Fn(i32) -> Option<B> + Send + Sync + 'static) -> Game {
    let mut game = Game::new(Amiga::default());
    let entity = game.spawn(Position::new(100, 100));
    let change = move |mut commands: Commands, tick: Res<Tick>| {
        make(tick.0 as i32).into_iter().for_each(|new| _ = commands.entity(entity).insert(new));
    };
    game.0.add_systems(Update, change.costs(Cycles(10)));
    game
}

#[test]
fn three_hundred_pictures_of_96_by_96_play_but_do_not_fit() {
    let game = changing(|tick| Some(Bob::new(&numbered("boss", ivec2(96, 96), tick))));
    let (report, fault) = check(game, 300);
    assert_eq!(report["ticks"], 300);
    // A picture and its mask: 12 bytes x 96 lines x 5 planes each.
    assert!(report["memory"]["chip_ram"]["total"].as_u64().unwrap() > 300 * 2 * 5760);
    assert!(fault.unwrap().contains("boss"));
}

#[test]
fn the_same_picture_made_anew_is_counted_once() {
    let game = changing(|_| Some(Bob::new(&numbered("boss", ivec2(96, 96), 7))));
    assert_eq!(check(game, 60).1, None);
}

#[test]
fn a_picture_larger_than_chip_ram_is_shown_and_one_past_6_mb_is_refused() {
    let mut game = Game::new(Amiga::default());
    let bob = game.spawn(Bob::new(&stripes("huge.png", 1024, 512, &[0xfff])));
    assert_eq!(game.shot().count(0xfff), 320 * 256);
    assert!(game.resource::<Chipset>().memory_used() > 655_360);

    let sheet = Image::from_fn("vast.png", ivec2(256, 8192), |_, _| Some(1)).unwrap();
    game.entity(bob).insert(Bob::new(&sheet.split(1, 8192).unwrap()));
    assert!(game.failure().unwrap().contains("vast.png"));
}

#[test]
fn a_playfield_that_is_replaced_every_6_ticks_is_charged() {
    let scenery = |tick| Playfield::new(&numbered("level", ivec2(64, 64), tick));
    let (report, fault) = check(changing(move |tick| (tick % 6 == 0).then(|| scenery(tick))), 60);
    assert!(report["spans"].as_array().unwrap().iter().any(|span| span["name"] == "draw/loading"));
    assert!(fault.is_some() && report["over_budget_ticks"] == 6, "{}", report["over_budget_ticks"]);
}

#[test]
fn a_change_of_scene_is_a_pause_and_lets_go_of_the_old_scene() {
    let mut game = Game::new(Amiga::default());
    let level = game.spawn(Playfield::new(&stripes("first", 320, 256, &[0xf00])));
    let boss = game.spawn(Bob::new(&stripes("boss", 256, 256, &[0xfff])));
    assert_eq!(game.tick().loading(), Cycles::ZERO);
    // Each buffer's lists find their size.
    (0..3).for_each(|_| _ = game.tick());
    let before = game.resource::<Chipset>().memory_used();
    game.entity(boss).despawn();
    game.tick();
    assert_eq!(game.resource::<Chipset>().memory_used(), before);

    // One empty tick between the two is no scene of its own.
    game.entity(level).remove::<Playfield>();
    game.tick();
    game.entity(level).insert(Playfield::new(&stripes("other", 320, 256, &[0x0f0])));
    let ledger = game.tick();
    // Three buffers of 23 words x 304 lines x 5 planes, at 4 cycles a word, and the work for 437 tiles.
    assert!(!ledger.overran() && (419_520..900_000).contains(&ledger.loading().0));
    // The boss's picture and mask have gone, and so has its share of the lists.
    let freed = before - game.resource::<Chipset>().memory_used();
    assert!((0..2000).contains(&(freed - 2 * 32 * 256 * 5)), "{freed}");
    assert_eq!(game.resource::<Problems>().warnings(), [""; 0]);
}

#[test]
fn a_game_that_does_not_fit_whole_reads_each_scene_from_the_disk() {
    let mut game = Game::new(Amiga::default().planes(1));
    let bob = game.spawn(Bob::new(&numbered("first", ivec2(1024, 1200), 1)));
    game.tick();
    game.entity(bob).insert(Bob::new(&numbered("second", ivec2(1024, 1100), 2)));
    game.resource::<Chipset>().begin_scene();
    // 281,600 bytes, at 28,160 a second.
    assert_eq!(game.tick().loading().0 / (50 * Amiga::FRAME.0 - 50_000), 10);
    assert!(game.resource::<Chipset>().memory_used() < 370_000);
}

#[test]
fn pictures_that_are_no_longer_shown_give_up_their_colours() {
    let mut game = Game::new(Amiga::default().planes(1));
    let bob = game.spawn(());
    for (colour, warnings) in [(0xf00, 0), (0x0f0, 0), (0x00f, 0), (0xff0, 0), (0x0ff, 1)] {
        game.entity(bob).insert(Bob::new(&stripes("only", 1, 1, &[colour])));
        assert_eq!(game.shot().at(0, 0), colour);
        assert_eq!(game.resource::<Problems>().warnings().len(), warnings);
    }
}

#[test]
fn every_sample_that_a_scene_has_played_stays_counted() {
    let mut game = Game::new(Amiga::default().planes(1));
    (0..4).for_each(|_| _ = game.tick());
    let before = game.resource::<Chipset>().memory_used();
    for (level, samples) in [(1, 1), (2, 2), (2, 2), (3, 3)] {
        game.resource::<Sound>().play(&Sample::new("boom", 28_000, &[level; 1000]).unwrap());
        (0..5).for_each(|_| _ = game.tick());
        assert_eq!(game.resource::<Chipset>().memory_used(), before + 1000 * samples);
    }
}

#[test]
fn what_a_game_reserves_can_make_it_not_fit() {
    let mut game = Game::new(Amiga::default());
    game.resource::<Chipset>().reserve("speech", 400_000);
    assert!(check(game, 2).1.unwrap().contains("speech"));
}

#[test]
fn a_title_of_32_colours_leads_to_a_dual_playfield() {
    let colours: Vec<u16> = (1..32).map(|n| 0x800 + n).collect();
    let mut game = Game::new(Amiga::default());
    let title = game.spawn(Playfield::new(&stripes("title", 31, 1, &colours)));
    assert_eq!(game.shot().0[..31], colours);

    game.entity(title).insert(Playfield::new(&stripes("sky", 2, 1, &[0x00f])));
    game.spawn(Playfield::new(&stripes("wall", 1, 1, &[0xf00])).in_field(Field::Front));
    *game.resource::<Amiga>() = Amiga::default().dual_playfield(6).height(200);
    let shot = game.shot();
    assert_eq!((&shot.0[..3], shot.0.len()), (&[0xf00, 0x00f, 0][..], 320 * 200));

    *game.resource::<Amiga>() = Amiga::default().planes(7);
    assert!(game.failure().unwrap().contains("7 planes"));
}

#[test]
fn ten_masks_that_turn_in_every_tick_do_not_fit() {
    #[derive(Component)]
    struct Blade;
    let mut game = Game::new(Amiga::default());
    let turn =
        |mut blades: Query<&mut Rotation>| blades.iter_mut().for_each(|mut it| it.0 += Angle(1));
    game.0
        .add_collision_rule(Rule::<Blade, Blade>::new())
        .add_systems(Update, turn.costs(Cycles(10)));
    for n in 0..10 {
        let mask = Mask::from_fn(Rect::centred(64, 64), |at| at.x != n).unwrap();
        game.spawn((Blade, Collider::new(mask), Position::new(200 * n, 0), Rotation::default()));
    }
    assert!(check(game, 40).1.unwrap().contains("collision masks"));
}
