//! The title, the status line and the end of the game.

use super::player::{Cockpit, MEGABLAST};
use super::text::{SMALL, line};
use super::wave::Wave;
use super::{IN_PLAY, Screen, Session, sounds};
use crate::megablast::art::Art;
use crate::megablast::shot::Shot;
use crate::megablast::{score_display, score_text};
use crate::screens::{EndedBy, Flow, Idle};
use beamtime_vectrex::prelude::*;

const TITLE_TICKS: Ticks = Ticks(600);
const ATTRACT_TICKS: Ticks = Ticks(1250);

/// The score's size, and one more. Each size takes ROM for its glyphs.
const LARGE: u8 = 20;

const CONTROLS: [(&str, &str); 5] = [
    ("ARROWS", "MOVE"),
    ("SPACE", "FIRE"),
    ("M", "120 BULLETS"),
    ("TAB", "STYLE"),
    ("F1 F2", "CYCLES, BOXES"),
];

#[derive(Component)]
pub(super) struct Score;

#[derive(Component)]
pub(super) struct Lives;

pub(super) fn plugin(app: &mut App) {
    let waiting = any_with_component::<Idle>;
    app.add_systems(OnEnter(Screen::Title), show_title.costs(Cycles(400).with_code(Bytes(120))))
        .add_systems(OnEnter(Screen::Play), begin_game.costs(Cycles(400).with_code(Bytes(120))))
        .add_systems(
            OnEnter(Screen::GameOver),
            show_game_over.costs(Cycles(400).with_code(Bytes(120))),
        )
        .add_systems(Update, move_on.costs(Cycles(40).with_code(Bytes(70))).run_if(waiting));
}

fn show_title(
    mut commands: Commands,
    art: Res<Art>,
    scores: Res<HighScores>,
    mut sound: ResMut<Sound>,
) -> Result {
    sound.play_music(&sounds::title()?);
    let here = DespawnOnExit(Screen::Title);
    // The art that a game shows first is compiled to the fastest code, so the enemies and shots open it.
    let parade = Frames(art.enemies.iter().chain([&art.mothership]).flatten().cloned().collect());
    let parade = (parade, Animation::looping(0..8, Ticks(25)), Label("enemies"));
    commands.spawn((parade, Position::new(0, 88), here.clone()));
    let shots = Frames((1..=Shot::MAX_POWER).map(|power| Shot::of_power(power).form().0).collect());
    let shots = (shots, Animation::looping(0..8, Ticks(25)), Label("shots"));
    commands.spawn((shots, Position::new(0, 66), here.clone()));
    commands.spawn((art.fighter.clone(), Position::new(0, 40), here.clone()));
    commands.spawn((line("MEGABLAST", LARGE, 110), Intensity(127), here.clone()));
    for (row, (keys, effect)) in (0..).zip(CONTROLS) {
        for (text, x) in [(keys, -90), (effect, -14)] {
            let look = (Text::new(text).size(SMALL), Label("keys"));
            commands.spawn((look, Position::new(x, 10 - 18 * row), here.clone()));
        }
    }
    if scores.best() > 0 {
        commands.spawn((line(format!("BEST {}", scores.best()), SMALL, 140), here.clone()));
    }
    commands.spawn((line("PRESS SPACE", SMALL, -112), Idle::after(TITLE_TICKS), here));
    Ok(())
}

fn begin_game(mut commands: Commands, session: Res<Session>, mut sound: ResMut<Sound>) -> Result {
    sound.play_music(&sounds::battle()?);
    let attract = session.attract;
    commands.insert_resource(Cockpit::default());
    commands.insert_resource(Wave::before(if attract { 9 } else { 1 }));
    // In the rare tick that is full without them, the score and the lives blink.
    commands.spawn((Score, score_display(0), Decoration, IN_PLAY));
    commands.spawn((
        Lives,
        VectorShape::default(),
        Position::new(112, 144),
        Label("lives"),
        Decoration,
        IN_PLAY,
    ));
    if attract {
        commands.spawn((line("PRESS SPACE", SMALL, -140), Idle::after(ATTRACT_TICKS), IN_PLAY));
    }
    Ok(())
}

fn show_game_over(
    mut commands: Commands,
    session: Res<Session>,
    mut scores: ResMut<HighScores>,
    mut sound: ResMut<Sound>,
) -> Result {
    sound.play_music(&sounds::game_over()?);
    let here = DespawnOnExit(Screen::GameOver);
    commands.spawn((line("GAME OVER", LARGE, 40), Idle::game_over(), here.clone()));
    let best = scores.add("", session.score.into()) == Some(0);
    let verdict = if best { "NEW BEST" } else { "SCORE" };
    commands.spawn((line(format!("{verdict} {}", session.score), SMALL, 0), here));
    Ok(())
}

fn move_on(mut flow: Flow, mut session: ResMut<Session>) {
    *session = match flow.move_on(&[MEGABLAST]) {
        Some(EndedBy::Key(key)) => Session::new(if key == MEGABLAST { Shot::MAX_POWER } else { 1 }),
        Some(EndedBy::Timer) => Session { attract: true, ..Session::new(Shot::MAX_POWER) },
        None => return,
    };
}

pub(super) fn show_status(
    mut score: Single<&mut Text, With<Score>>,
    mut lives: Single<&mut VectorShape, With<Lives>>,
    session: Res<Session>,
    art: Res<Art>,
) {
    **score = score_text(session.score);
    let spares = 0..i32::from(session.lives) - 1;
    lives.set_if_neq(spares.map(|index| art.spare.moved(-11 * index, 0)).collect());
}
