//! A page of the game's own in the overlay. Run it with `--overlay bounces`.

use beamtime_vectrex::beamtime::profile::overlay::{AddPage, Marks, Page, Panel, colour};
use beamtime_vectrex::prelude::*;

/// Where the ball has turned round, the latest last.
#[derive(Resource, Clone, Default)]
struct Bounces(Vec<IVec2>);

impl Page for Bounces {
    const NAME: &str = "Bounces";

    fn capture(world: &World) -> Option<Self> {
        world.get_resource().cloned()
    }

    fn marks(&self, marks: &mut Marks) {
        self.0.iter().for_each(|at| marks.cross(at.as_vec2(), colour::GREEN));
    }

    fn panel(&self, panel: &mut Panel) {
        panel.heading("the last bounces");
        self.0.iter().for_each(|at| panel.text(colour::TEXT, &at.to_string()));
    }
}

fn main() -> AppExit {
    App::new()
        .add_plugins(Vectrex::default())
        .init_resource::<Bounces>()
        .add_page::<Bounces>()
        .add_systems(Startup, |mut commands: Commands| {
            commands.spawn((VectorShape::dot(), Position::new(0, 0), Velocity::new(3, 2)));
        })
        .add_systems(Update, bounce.costs(Cycles(60)))
        .run()
}

fn bounce(ball: Single<(&Position, &mut Velocity)>, mut bounces: ResMut<Bounces>) {
    let (position, mut velocity) = ball.into_inner();
    let at = position.floor();
    let turn = |place: i32, speed: Fixed| if place.abs() > 100 { -speed } else { speed };
    velocity.0 = FixedVec2::new(turn(at.x, velocity.0.x), turn(at.y, velocity.0.y));
    if at.abs().max_element() > 100 {
        let oldest = bounces.0.len().saturating_sub(9);
        bounces.0.drain(..oldest);
        bounces.0.push(at);
    }
}
