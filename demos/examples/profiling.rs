//! A small Vectrex game that overruns its frame and loses hits. `docs/profiling.md` finds out why.
//!
//! Steer with the arrow keys, and fire with space.

use beamtime_vectrex::prelude::*;

#[derive(Component)]
struct Ship;

#[derive(Component)]
struct Shot;

#[derive(Component)]
struct Rock;

const MOST_ROCKS: usize = 20;

fn main() -> AppExit {
    App::new()
        .add_plugins(Vectrex::default())
        .add_collision_rule(Rule::<Shot, Rock>::new().strategy(StrategyKind::RoundRobin))
        .add_systems(Startup, set_up)
        .add_systems(
            Update,
            (
                steer.costs(Cycles(220)),
                add_rocks.costs(Cycles(150)),
                turn_rocks.costs(Cycles(500).per::<Rock>()).run_if(once_a_second),
            )
                .chain(),
        )
        .add_systems(React, break_rocks.costs(Cycles(90).per_hit::<Shot, Rock>()))
        .run()
}

fn set_up(mut commands: Commands, mut rng: ResMut<Rng>) {
    let ship = VectorShape::outline([(0, 8), (7, -6), (0, -2), (-7, -6)]);
    commands.spawn((Ship, Position::new(0, -115), ship, Label("ship")));
    for _ in 0..40 {
        let at = Position::new(rng.range(-125..=125), rng.range(-125..=125));
        commands.spawn((at, VectorShape::dot(), Intensity(70), Label("stars")));
    }
}

fn steer(
    mut commands: Commands,
    input: Res<Input>,
    tick: Res<Tick>,
    mut ship: Single<&mut Position, With<Ship>>,
) {
    ship.x = (ship.x + 2 * input.axis(LEFT, RIGHT)).within(-120..=120);
    if input.held(FIRE) && tick.0.is_multiple_of(4) {
        let flight = (Position::from(ship.floor()), Velocity::new(0, 6), Lifetime(Ticks(38)));
        let look = (VectorShape::line([(0, 0), (0, 4)]), Label("shots"));
        commands.spawn((Shot, flight, look, Collider::new(rect(0, 0, 1, 4))));
    }
}

fn add_rocks(mut commands: Commands, rocks: Query<&Rock>, mut rng: ResMut<Rng>) {
    if rocks.count() < MOST_ROCKS && rng.one_in(4) {
        let corners = [(-6, -2), (-3, -6), (3, -5), (6, -1), (4, 2), (5, 5), (0, 6), (-5, 4)];
        let at = Position::new(rng.range(-110..=110), rng.range(-20..=110));
        let drift = (Velocity::new(rng.range(-1..=1), 0), Wrap(Rect::centred(240, 240)));
        let look = (VectorShape::outline(corners), Label("rocks"));
        commands.spawn((Rock, at, drift, look, Collider::new(Rect::centred(12, 12))));
    }
}

fn once_a_second(tick: Res<Tick>) -> bool {
    tick.0.is_multiple_of(50)
}

fn turn_rocks(
    mut rocks: Query<(&Position, &mut Velocity), With<Rock>>,
    ship: Single<&Position, With<Ship>>,
) {
    for (rock, mut velocity) in &mut rocks {
        *velocity = Velocity::new((rock.floor().x - ship.floor().x).signum(), 0);
    }
}

fn break_rocks(mut commands: Commands, mut hits: MessageReader<Hit<Shot, Rock>>) {
    for hit in hits.read().first_for_both() {
        commands.entity(hit.a).try_despawn();
        commands.entity(hit.b).try_despawn();
    }
}
