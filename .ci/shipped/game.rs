//! A game with art and music in files, and a saved score, for `as-a-dependency` to ship.

use beamtime_amiga::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins(Amiga::default())
        .add_high_scores("amiga-game")
        .add_systems(Startup, start)
        .add_systems(Update, score.costs(Cycles(50)).run_if(on_press(FIRE)))
        .run()
}

/// The ship starts on the right once there is a score.
fn start(mut commands: Commands, scores: Res<HighScores>, mut sound: ResMut<Sound>) -> Result {
    let x = if scores.best() > 0 { 260 } else { 60 };
    commands.spawn((Bob::new(&Image::load("art/ship.png")?), Position::new(x, 128)));
    sound.play_music(&Module::load("tune.mod")?);
    Ok(())
}

fn score(mut scores: ResMut<HighScores>) {
    scores.add("", 100);
}
