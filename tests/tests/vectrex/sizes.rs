//! The bytes and the cycles of games that are large, or whose pictures keep changing.

use crate::game;
use beamtime::budget::{Basis, Category, Memory};
use beamtime_vectrex::prelude::*;

/// The bytes of ROM and of RAM.
fn bytes(app: &App) -> [u32; 2] {
    [0, 1].map(|bank| app.world().resource::<Memory>().banks()[bank].total().0)
}

fn drawing(app: &App) -> u32 {
    let ledger = app.world().resource::<Ledger>();
    assert!(
        ledger
            .spans()
            .iter()
            .all(|it| it.category != Category::Draw || it.basis == Basis::Measured)
    );
    ledger.spent_on(Category::Draw).0
}

fn run(mut app: App, ticks: usize) -> App {
    (0..ticks).for_each(|_| app.update());
    assert_eq!(app.world().resource::<Problems>().failure(), None);
    app
}

#[test]
fn five_thousand_entities_off_the_screen_do_not_fit() {
    let far_off = |x| (VectorShape::dot(), Position::new(1_000 + x, 0));
    let app =
        run(game(DrawMethod::Tuned, |world| _ = world.spawn_batch((0..5_000).map(far_off))), 2);
    assert!(bytes(&app)[1] > 5_000 * 8);
    assert!(app.world().resource::<Ledger>().total() > Cycles(5_000 * 100));
}

#[test]
fn nine_spinning_rocks_are_turned_in_play() {
    let mut app = game(DrawMethod::Tuned, |world| {
        for n in 0..9 {
            world.spawn((
                VectorShape::polygon(9, 8 + n),
                Position::new(25 * n - 100, 0),
                Rotation(Angle(0)),
            ));
        }
    });
    app.add_systems(Update, |mut all: Query<&mut Rotation>| {
        all.iter_mut().for_each(|mut it| it.0 += Angle(1))
    });
    let app = run(app, 256);
    assert!(bytes(&app)[0] < 2_000, "{:?}", bytes(&app));
    let upright = VectorShape::polygon(9, 12).price(DrawMethod::Tuned).unwrap().0;
    assert!((9 * 2 * upright..9 * 3 * upright).contains(&drawing(&app)), "{}", drawing(&app));
}

#[test]
fn a_polygon_that_zooms_takes_one_list_for_each_doubling() {
    let mut app = game(DrawMethod::Tuned, |world| {
        world.spawn((VectorShape::polygon(16, 10), Position::new(0, 0), Zoom(Fixed::ratio(1, 4))));
    });
    app.add_systems(Update, |mut zoom: Single<&mut Zoom>| zoom.0 += Fixed::ratio(1, 40));
    let app = run(app, 200);
    assert!(bytes(&app)[0] < 2_000, "{:?}", bytes(&app));
    assert_eq!(app.world().resource::<Counters>().get("lit_strokes"), 16);
}

#[test]
fn a_line_that_is_made_anew_in_each_tick_is_a_list_in_ram() {
    let mut app =
        game(DrawMethod::Tuned, |world| _ = world.spawn((VectorShape::dot(), Position::new(0, 0))));
    let aim = |mut line: Single<&mut VectorShape>, tick: Res<Tick>| {
        **line = VectorShape::line([(0, 0), (tick.0 as i32 % 100, tick.0 as i32 / 100 + 1)]);
    };
    app.add_systems(Update, aim);
    let app = run(app, 20);
    let early = bytes(&app);
    assert_eq!(bytes(&run(app, 2_000)), early);
}

#[test]
fn a_score_that_keeps_changing_takes_no_more_rom_once_its_digits_are_known() {
    let mut app =
        game(DrawMethod::Tuned, |world| _ = world.spawn((Text::new(""), Position::new(0, 0))));
    app.add_systems(Update, |mut text: Single<&mut Text>, tick: Res<Tick>| {
        text.set(format!("{:05}", tick.0))
    });
    let app = run(app, 10);
    let early = bytes(&app);
    assert_eq!(bytes(&run(app, 500)), early);
}

#[test]
fn ground_of_any_length_costs_little_more_than_what_is_on_the_screen() {
    let [short, long] = [17, 2_000].map(|points: i32| {
        let ground = VectorShape::line((0..points).map(|n| (20 * (n - points / 2), n % 2 * 15)));
        drawing(&run(
            game(DrawMethod::Tuned, |world| _ = world.spawn((ground, Position::new(0, 0)))),
            1,
        ))
    });
    assert!(long < short + 6_000, "{short} {long}");
}

#[test]
fn a_screen_that_has_gone_gives_up_its_pools() {
    let mut app = run(game(DrawMethod::Tuned, |_| {}), 1);
    let empty = bytes(&app)[1];
    app.world_mut().spawn_batch((0..50).map(|x| (Position::new(x, 0), Lifetime(Ticks(2)))));
    let app = run(app, 1);
    assert!(bytes(&app)[1] >= empty + 50 * 8);
    assert!(bytes(&run(app, 5))[1] < empty + 10);
}

#[test]
fn art_that_passes_the_6809s_addresses_ends_the_run_with_the_limit() {
    let mut app = game(DrawMethod::Tuned, |world| {
        let scribble = VectorShape::line((0..500).map(|n| (n % 7, n % 11)));
        world.spawn((scribble, Position::new(300, 0), Rotation::default(), Angles(64)));
    });
    app.update();
    assert!(app.world().resource::<Problems>().failure().unwrap().contains("50 KB"));
}
