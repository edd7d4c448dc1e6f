//! The title, the status line and the end of the game.

use super::player::Cockpit;
use super::text::line;
use super::waves::Director;
use super::{Screen, Session, sounds};
use crate::cavern::SCREEN;
use crate::cavern::art::Art;
use crate::screens::{Flow, Idle};
use beamtime_amiga::prelude::*;

const GOLD: Rgb12 = Rgb12(0xfc3);
const CYAN: Rgb12 = Rgb12(0x5df);

const CONTROLS: [(&str, &str); 4] =
    [("ARROWS", "FLY"), ("SPACE", "FIRE"), ("TAB", "METHOD"), ("F1", "CYCLES")];

#[derive(Component)]
pub(super) struct Status;

pub(super) fn plugin(app: &mut App) {
    let waiting = |screen: Res<State<Screen>>| screen.waits();
    app.add_systems(OnExit(Screen::Off), add_status.costs(Cycles(100)))
        .add_systems(OnEnter(Screen::Title), show_title.costs(Cycles(600)))
        .add_systems(OnEnter(Screen::Play), begin_game.costs(Cycles(600)))
        .add_systems(OnEnter(Screen::GameOver), show_game_over.costs(Cycles(600)))
        .add_systems(Update, move_on.costs(Cycles(60)).run_if(waiting));
}

fn add_status(mut commands: Commands) {
    commands.spawn((Status, Text::new("").with_colour(GOLD).in_panel(), Position::new(8, 1)));
}

fn show_title(mut commands: Commands, art: Res<Art>, mut sound: ResMut<Sound>) -> Result {
    sound.play_music(&sounds::title()?);
    let here = DespawnOnExit(Screen::Title);
    commands.spawn((
        Bob::new(&art.logo),
        Position::new(SCREEN.max.x / 2, 62),
        OnScreen,
        here.clone(),
    ));
    for (row, (keys, effect)) in (0..).zip(CONTROLS) {
        for (text, x, colour) in [(keys, 104, Rgb12::WHITE), (effect, 168, CYAN)] {
            let at = Position::new(x, 88 + 13 * row);
            commands.spawn((Text::new(text).with_colour(colour), at, OnScreen, here.clone()));
        }
    }
    commands.spawn((line("PRESS SPACE", GOLD, 146), here));
    Ok(())
}

fn begin_game(mut commands: Commands, mut session: ResMut<Session>) {
    *session = Session { score: 0, ships: 3, power: 1, zone: 0 };
    commands.insert_resource(Cockpit::default());
    commands.insert_resource(Director::opening());
}

fn show_game_over(
    mut commands: Commands,
    session: Res<Session>,
    mut scores: ResMut<HighScores>,
    mut sound: ResMut<Sound>,
) -> Result {
    sound.play_music(&sounds::game_over()?);
    scores.add("", session.score.into());
    let here = DespawnOnExit(Screen::GameOver);
    commands.spawn((line("GAME OVER", Rgb12::WHITE, 76), Idle::game_over(), here.clone()));
    commands.spawn((line(format!("SCORE {:07}", session.score), GOLD, 100), here.clone()));
    commands.spawn((line(format!("BEST  {:07}", scores.best()), CYAN, 114), here));
    Ok(())
}

fn move_on(mut flow: Flow) {
    flow.move_on(&[]);
}

pub(super) fn show_status(mut status: Single<&mut Text, With<Status>>, session: Res<Session>) {
    let Session { score, ships, zone, .. } = *session;
    status.set(format!("{:07}  SHIPS {ships}  ZONE {zone}", score.min(9_999_999)));
}
