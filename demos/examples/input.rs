//! Two players, an action of the game's own, and the mouse.
//!
//! The arrows and W, A, S, D steer. Right and left Shift dash. A click calls the first ship.

use beamtime_vectrex::prelude::*;

const DASH: Action = Action::new("dash");

fn main() -> AppExit {
    App::new()
        .add_plugins(Vectrex::default())
        .bind(DASH, [Key::RightShift, Key::PadEast])
        .bind(DASH.on(Port::Two), [Key::LeftShift, Key::PadEast])
        .add_systems(Startup, spawn_ships)
        .add_systems(Update, steer.costs(Cycles(160)))
        .run()
}

fn spawn_ships(mut commands: Commands) {
    for (port, x) in [(Port::One, 40), (Port::Two, -40)] {
        let ship = VectorShape::outline([(0, 10), (8, -8), (-8, -8)]);
        commands.spawn((port, ship, Position::new(x, 0), Velocity::new(0, 0)));
    }
}

fn steer(input: Res<Input>, mut ships: Query<(&Port, &mut Position, &mut Velocity)>) {
    for (&port, mut position, mut velocity) in &mut ships {
        velocity.0 = input.stick_on(port) * if input.held(DASH.on(port)) { 5 } else { 2 };
        if input.pressed(CLICK.on(port)) {
            position.teleport(input.mouse());
        }
    }
}
