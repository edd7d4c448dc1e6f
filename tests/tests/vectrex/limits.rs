//! What takes a rule beyond the 6809's routines.

use crate::game;
use beamtime::host::Run;
use beamtime_vectrex::prelude::*;

#[derive(Component)]
struct Shot;

#[derive(Component)]
struct Rock;

#[test]
fn the_summary_names_the_limit_that_a_rule_has_passed() {
    let square = Shape::from(Rect::centred(8, 8));
    for (shape, x, speed, rocks, limit) in [
        (&square, 200, 0, 1, "a position outside -128 to 127"),
        (&square, -125, 120, 1, "sizes and speeds that add up to over 127"),
        (&square, 0, 0, 32, "a group of over 31 bodies"),
        (&Shape::circle(4), 0, 0, 1, "a collider that is not boxes"),
    ] {
        let mut app = game(DrawMethod::Tuned, |world| {
            let flight = (Position::new(x, 0), Velocity::new(speed, 0));
            world.spawn((Shot, flight, Collider::new(shape.clone())));
            let rock = |_| (Rock, Position::new(0, 50), Collider::new(square.clone()));
            world.spawn_batch((0..rocks).map(rock));
        });
        app.add_collision_rule(Rule::<Shot, Rock>::new());
        let mut run = Run::with_args(app, ["--headless", "--ticks", "2"]).unwrap();
        run.finish().unwrap();

        let expected = format!("collision/shot-rock is estimated because of: {limit}");
        assert!(run.summary().contains(&expected), "{}", run.summary());
    }
}
