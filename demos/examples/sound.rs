//! A tune and two effects on the Vectrex. Button 1 fires, and button 2 explodes. Holding button 3
//! overruns the frame, and the music drags as it would on the console.

use beamtime_vectrex::prelude::*;

const LASER: Effect = Effect::tone(1800).slide_to(300).lasting(Ticks(8)).fading();
const BLAST: Effect = Effect::noise(900).slide_to(200).lasting(Ticks(40)).fading().priority(1);

fn main() -> AppExit {
    let is_loaded = |input: Res<Input>| input.held(BUTTON_3);
    App::new()
        .add_plugins(Vectrex::default())
        .add_systems(Startup, start)
        .add_systems(Update, (play.costs(Cycles(30)), load.costs(Cycles(36_000)).run_if(is_loaded)))
        .run()
}

fn start(mut commands: Commands, mut sound: ResMut<Sound>) -> Result {
    let voices = [
        (
            Instrument::LEAD,
            "a4 - c5 e5 d5 - c5 b4 | c5 - a4 . e4 - - . | f4 a4 c5 f5 e5 - d5 c5 | b4 - g#4 . e4 - - .",
        ),
        (
            Instrument::BASS,
            "a2 . a3 . a2 . a3 . | a2 . a3 . a2 . a3 . | f2 . f3 . f2 . f3 . | e2 . e3 . e2 . e3 .",
        ),
        (Instrument::DRUM, "g3 . g5 ."),
    ];
    sound.play_music(&Tune::new(Ticks(8), &voices)?);
    commands.spawn((Text::new("1 LASER\n2 BLAST\n3 OVERRUN").size(12), Position::new(-54, 10)));
    Ok(())
}

fn play(input: Res<Input>, mut sound: ResMut<Sound>) {
    if input.pressed(BUTTON_1) {
        sound.play(&LASER);
    }
    if input.pressed(BUTTON_2) {
        sound.play(&BLAST);
    }
}

/// Stands for a heavy frame: all that matters is its price.
fn load() {}
