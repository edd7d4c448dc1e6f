//! What a game's entities cost to draw, and what cannot be drawn.

use crate::game;
use beamtime::Settings;
use beamtime::budget::Category;
use beamtime_vectrex::prelude::*;

fn span(app: &App, name: &str) -> Cycles {
    let spans = app.world().resource::<Ledger>().spans().iter();
    spans.filter(|span| span.name == name).map(|span| span.cycles).sum()
}

fn total(app: &App) -> Cycles {
    app.world().resource::<Ledger>().total()
}

fn lit_strokes(app: &App) -> u32 {
    app.world().resource::<Counters>().get("lit_strokes")
}

fn rock() -> VectorShape {
    VectorShape::polygon(12, 9)
}

fn rocks(method: DrawMethod, count: i32) -> App {
    game(method, |world| {
        (0..count).for_each(|x| _ = world.spawn((rock(), Position::new(x, 0), Label("rocks"))));
    })
}

#[test]
fn each_further_object_adds_the_price_of_its_shape_to_its_span() {
    for method in DrawMethod::ALL {
        let [one, two] = [1, 2].map(|count| {
            let mut app = rocks(method, count);
            app.update();
            assert_eq!(lit_strokes(&app), 12 * count as u32);
            span(&app, "draw/rocks")
        });
        let stepping_to_its_record = Cycles(5 + 7 + 3);
        assert_eq!(two - one, rock().price(method).unwrap() + stepping_to_its_record);
    }
}

#[test]
fn the_method_can_change_in_play() {
    let mut app = rocks(DrawMethod::Tuned, 5);
    let totals = DrawMethod::ALL.map(|method| {
        app.insert_resource(method).update();
        total(&app)
    });
    assert!(totals[0] > totals[1] && totals[1] > totals[2], "{totals:?}");
}

#[test]
fn logic_hides_in_waits_except_under_the_bios() {
    for (method, most_added) in [(DrawMethod::Tuned, 100), (DrawMethod::Bios, 1_000)] {
        let (mut idle, mut busy) = (rocks(method, 10), rocks(method, 10));
        busy.add_systems(Update, (|| ()).costs(Cycles(100).per::<Label>().during_waits()));
        idle.update();
        busy.update();
        let added = total(&busy).0.saturating_sub(total(&idle).0);
        assert!((most_added - 100..=most_added).contains(&added), "{method:?} {added}");
        assert_eq!(busy.world().resource::<Ledger>().spent_on(Category::Game), Cycles(1_000));
    }
}

#[test]
fn decoration_fills_the_budget_and_never_passes_it() {
    let mut app = game(DrawMethod::Tuned, |world| {
        (0..50).for_each(|x| _ = world.spawn((rock(), Position::new(x, 0), Decoration)));
    });
    for budget in [1_600, 5_000, 9_999] {
        app.world_mut().resource_mut::<Settings>().budget = Some(Cycles(budget));
        app.update();
        assert!((budget - 500..=budget).contains(&total(&app).0), "{budget} {}", total(&app));
    }
}

#[test]
fn what_is_hidden_or_off_the_screen_costs_only_a_glance() {
    let mut app = game(DrawMethod::Tuned, |world| {
        world.spawn((rock(), Position::new(0, 0), Hidden));
        world.spawn((rock(), Position::new(8_000_000, 0)));
        world.spawn((Text::new("far"), Position::new(0, -8_000_000)));
        world.spawn((
            VectorShape::default(),
            Frames::default(),
            Text::new(""),
            Position::new(0, 0),
        ));
    });
    app.update();
    assert!(span(&app, "draw/shapes") + span(&app, "draw/text") < Cycles(4 * 250));
    assert_eq!(lit_strokes(&app), 0);

    app.world_mut().resource_mut::<Camera>().at = FixedVec2::new(8_000_000, 0);
    app.update();
    assert_eq!(lit_strokes(&app), 12);
}

#[test]
fn a_long_line_of_text_draws_only_its_visible_part() {
    let mut app = game(DrawMethod::Tuned, |world| {
        world.spawn((Text::new("1".repeat(2_500)).size(10), Position::new(-5_005, 0)));
    });
    app.update();
    // The screen holds 27, and a run of 12 may hang over each side.
    assert!((27..=27 + 2 * 12).contains(&lit_strokes(&app)), "{}", lit_strokes(&app));
}

#[test]
fn what_cannot_be_drawn_ends_the_run_with_its_name_and_the_limit() {
    fn failure(look: impl Bundle) -> String {
        let mut app = game(DrawMethod::Tuned, |world| {
            world.spawn((look, Position::new(0, 0), Name::new("boss")));
        });
        app.update();
        app.world().resource::<Problems>().failure().unwrap().into()
    }
    let scribble = VectorShape::line((0..5_000).map(|n| (n % 2, n % 3)));
    for (message, limit) in [
        (failure((rock(), Zoom(Fixed::new(8_000_000)))), "64"),
        (failure(rock().moved(40_000, 0)), "30000"),
        (failure((rock(), Angles(0))), "1 or more"),
        (failure(Text::new("1".repeat(100_000))), "4000"),
        (failure(scribble), "4500"),
        (failure((rock(), Intensity(200))), "0 to 127"),
        (failure(Text::new("café")), "'é'"),
        (failure(Text::new("a").size(0)), "3 to 64"),
    ] {
        assert!(message.contains("`boss`") && message.contains(limit), "{message}");
    }
}

#[test]
fn a_walker_is_told_that_it_would_fall_up_the_screen() {
    let walker = (Walker::default(), Slide(Rect::centred(8, 8)));
    let app = game(DrawMethod::Tuned, |world| _ = world.spawn(walker));
    let [warning] = app.world().resource::<Problems>().warnings() else { panic!("not one") };
    assert!(warning.contains("`Walker` falls towards +y"), "{warning}");
}
