//! High scores that outlast the run. Press fire as often as you can in each round of five seconds.

use beamtime_vectrex::prelude::*;

const ROUND_TICKS: u64 = 250;

fn main() -> AppExit {
    App::new()
        .add_plugins(Vectrex::default())
        .add_high_scores("presses")
        .add_systems(Startup, spawn)
        .add_systems(Update, count.costs(Cycles(150)))
        .run()
}

fn spawn(mut commands: Commands) {
    commands.spawn((Text::new("").size(14).centred(), Position::new(0, 0)));
}

fn count(
    (input, tick): (Res<Input>, Res<Tick>),
    mut presses: Local<u64>,
    mut scores: ResMut<HighScores>,
    mut text: Single<&mut Text>,
) {
    *presses += u64::from(input.pressed(FIRE));
    if tick.0 % ROUND_TICKS == 0 {
        scores.add("YOU", std::mem::take(&mut presses));
    }
    text.set(format!("PRESSES {}\nBEST {}", *presses, scores.best()));
}
