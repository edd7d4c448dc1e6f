//! Meteors, from the tutorial.

use beamtime_vectrex::prelude::*;

#[derive(Component)]
struct Gun;
#[derive(Component)]
struct Shot;
#[derive(Component)]
struct Rock;
#[derive(Component)]
struct Score(u32);

fn main() -> AppExit {
    App::new()
        .add_plugins(Vectrex::default())
        .add_collision_rule(Rule::<Shot, Rock>::new())
        .add_systems(Startup, set_up)
        .add_systems(Update, (steer.costs(Cycles(240)), drop_rocks.costs(Cycles(250))).chain())
        .add_systems(React, break_rocks.costs(Cycles(1_600).per_hit::<Shot, Rock>()))
        .run()
}

fn set_up(mut commands: Commands) {
    let gun = VectorShape::line([(0, 8), (3, 0), (9, -6), (0, -4)]).mirrored();
    commands.spawn((Gun, gun, Position::new(0, -110)));
    commands.spawn((Score(0), Text::new("0").size(10), Position::new(-110, 115)));
}

fn steer(
    mut commands: Commands,
    mut gun: Single<&mut Position, With<Gun>>,
    input: Res<Input>,
    mut sound: ResMut<Sound>,
) {
    gun.x = (gun.x + 3 * input.axis(LEFT, RIGHT)).within(-110..=110);
    if input.pressed(FIRE) {
        let shape = VectorShape::line([(0, 0), (0, 5)]);
        let flight = (**gun, Velocity::new(0, 9), Lifetime(Ticks(26)));
        commands.spawn((Shot, Collider::new(shape.bounds()), shape, flight));
        sound.play(&Effect::tone(1500).slide_to(400).fading());
    }
}

fn drop_rocks(mut commands: Commands, mut rng: ResMut<Rng>) {
    if rng.one_in(25) {
        let shape = VectorShape::polygon(7, 10);
        let start = Position::new(rng.range(-100..=100), 120);
        let fall = (start, Velocity::new(0, -1), Lifetime(Ticks(240)));
        commands.spawn((Rock, Collider::new(shape.bounds()), shape, fall, Label("rocks")));
    }
}

fn break_rocks(
    mut commands: Commands,
    mut hits: MessageReader<Hit<Shot, Rock>>,
    mut score: Single<(&mut Score, &mut Text)>,
    mut sound: ResMut<Sound>,
) {
    let (score, text) = &mut *score;
    for hit in hits.read().first_for_both() {
        commands.entity(hit.a).try_despawn();
        commands.entity(hit.b).try_despawn();
        score.0 += 10;
        text.set(score.0.to_string());
        sound.play(&Effect::noise(400).fading());
    }
}
