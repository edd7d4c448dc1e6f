//! The panel: each player's score, lives and health, and the guardian's.

use super::art::Art;
use super::guardian::Guardian;
use super::{IN_LEVEL, Player, Screen, Session};
use beamtime_amiga::prelude::*;

/// The panel waits for a frame with this much to spare, as the next one has to draw the change.
const ROOM: Cycles = Cycles(36_000);

#[derive(Component)]
struct GuardianBar;

pub(super) fn plugin(app: &mut App) {
    let show = (show_player.costs(Cycles(700)), show_guardian.costs(Cycles(200)));
    app.add_systems(OnEnter(Screen::Level), add_panel.costs(Cycles(800)))
        .add_systems(Spare, show.run_if(in_state(Screen::Level)).run_if(fits(ROOM)));
}

fn add_panel(mut commands: Commands, art: Res<Art>, session: Res<Session>) {
    let text = |words: String| Text::new(words).with_font(&art.font).in_panel();
    commands.spawn((PanelPicture::new(&art.panel), IN_LEVEL));
    for (port, x, colour) in [(Port::One, 32, 0x5af), (Port::Two, 240, 0xf76)] {
        commands.spawn((port, text(String::new()), Position::new(x, 6), IN_LEVEL));
        commands.spawn((port, Bar::new(76, 3, Rgb12(colour)), Position::new(x - 2, 21), IN_LEVEL));
    }
    let level = text(format!("LEVEL {}", session.level + 1)).centred();
    commands.spawn((level, Position::new(160, 6), IN_LEVEL));
    let bar = Bar { filled: 0, ..Bar::new(84, 3, Rgb12(0xf52)) };
    commands.spawn((GuardianBar, bar, Position::new(118, 21), IN_LEVEL));
}

/// New letters are expensive, so the two players and the guardian take turns, a frame each.
fn show_player(
    (mut texts, mut bars): (Query<(&Port, &mut Text)>, Query<(&Port, &mut Bar)>),
    (session, tick): (Res<Session>, Res<Tick>),
) {
    let Some(&turn) = [Port::One, Port::Two].get((tick.0 % 3) as usize) else { return };
    let player = &session.players[turn as usize];
    for (_, mut text) in texts.iter_mut().filter(|(port, _)| **port == turn) {
        text.set(match *player {
            Player { has_joined: false, .. } => " PRESS F".into(),
            Player { score, lives, .. } => format!("{:06} X{lives}", score.min(999_999)),
        });
    }
    for (_, mut bar) in bars.iter_mut().filter(|(port, _)| **port == turn) {
        bar.set(player.health, Player::FULL_HEALTH);
    }
}

fn show_guardian(
    guardian: Single<&Guardian>,
    mut bar: Single<&mut Bar, With<GuardianBar>>,
    tick: Res<Tick>,
) {
    if tick.0 % 3 == 2 {
        bar.set(guardian.health, Guardian::FULL_HEALTH);
    }
}
