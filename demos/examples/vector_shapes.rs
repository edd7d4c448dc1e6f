//! Shapes, animation, text and decoration on the Vectrex. Space changes the way they are drawn,
//! and F1 shows what that costs.

use beamtime_vectrex::prelude::*;

#[derive(Component)]
struct Caption;

fn main() -> AppExit {
    App::new()
        .add_plugins(Vectrex::default())
        .add_systems(Startup, spawn)
        .add_systems(Update, spin.costs(Cycles(20).per::<Rotation>().during_waits()))
        .add_systems(Update, next_method.costs(Cycles(60)).run_if(on_press(FIRE)))
        .run()
}

fn spawn(mut commands: Commands, mut rng: ResMut<Rng>) {
    let ship = VectorShape::line([(0, 12), (8, -8), (0, -4)]).mirrored();
    let zoom = Zoom(Fixed::new(2));
    commands.spawn((ship, Position::new(-60, 0), Rotation::default(), zoom, Label("ships")));

    let wings = |tip| VectorShape::line([(0, 0), (6, 3), (14, tip)]).mirrored();
    let flap = (Frames(vec![wings(8), wings(-4)]), Animation::looping(0..2, Ticks(10)));
    commands.spawn((flap, Position::new(0, 50), Velocity::new(1, 0), Wrap(SCREEN), Label("birds")));

    commands.spawn((VectorShape::polygon(16, 24), Position::new(60, 0), Intensity(48)));
    commands.spawn((Caption, Text::new("tuned").size(18).centred(), Position::new(0, 120)));
    let font = "0123456789 !?+-=\nABCDEFGHIJKLM\nNOPQRSTUVWXYZ";
    commands.spawn((Text::new(font).size(9).centred(), Position::new(0, -70)));

    for _ in 0..40 {
        let place = Position::new(rng.range(-128..=127), rng.range(-128..=127));
        commands.spawn((VectorShape::dot(), place, Decoration, Label("stars")));
    }
}

/// Each angle of a shape takes ROM of its own, so this uses only 32 of them.
fn spin(mut rotations: Query<&mut Rotation>, tick: Res<Tick>) {
    for mut rotation in &mut rotations {
        rotation.0 = Angle((tick.0 / 4 % 32 * 8) as u8);
    }
}

fn next_method(mut method: ResMut<DrawMethod>, mut caption: Single<&mut Text, With<Caption>>) {
    *method = match *method {
        DrawMethod::Tuned => DrawMethod::Classic,
        DrawMethod::Classic => DrawMethod::Bios,
        DrawMethod::Bios => DrawMethod::Tuned,
    };
    caption.set(method.name());
}
