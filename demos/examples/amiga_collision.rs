//! Runs one Amiga scene by each method, and prints what it costs and what it finds.

use beamtime_amiga::prelude::*;

#[derive(Component)]
struct Ship;

#[derive(Component)]
struct Rock;

fn main() -> Result {
    let diamond = |x: i32, y: i32| ((2 * x - 15).abs() + (2 * y - 15).abs() <= 16).then_some(1);
    let picture = Image::from_fn("diamond", ivec2(16, 16), diamond)?;
    println!("{:<18}{:>14}{:>6}", "method", "cycles a tick", "hits");
    for method in Method::ALL {
        let mut app = App::new();
        app.add_plugins(Amiga::default().planes(4));
        app.add_collision_rule(Rule::<Ship, Rock>::new().test(method));
        let world = app.world_mut();
        world.spawn((Ship, Sprite::new(&picture), Position::new(8, 100), Velocity::new(1, 0)));
        for n in 1..=8 {
            world.spawn((Rock, Bob::new(&picture), Position::new(36 * n, 108 + n)));
        }

        let mut spent = Cycles(0);
        for _ in 0..300 {
            app.update();
            let spans = app.world().resource::<Ledger>().spans().iter();
            spent += spans
                .filter(|span| span.name == "collision/ship-rock")
                .map(|span| span.cycles)
                .sum();
        }
        let rule = app.world().resource::<Rules>().of::<Ship, Rock>().ok_or("no rule")?;
        println!("{method:<18}{:>14}{:>6}", Cycles(spent.0 / 300), rule.totals().hits);
    }
    Ok(())
}
