//! The screens that both games go through: the title, play, and the end of the game.

use beamtime_vectrex::beamtime::prelude::*;

const GAME_OVER_TICKS: Ticks = Ticks(400);
/// How long the end of a game ignores the keys, which the player may still be hammering.
const MOURNING: u32 = 60;

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    /// The game is not the scene that was chosen.
    #[default]
    Off,
    Title,
    Play,
    GameOver,
}

impl Screen {
    /// Whether it waits for a key to start a game.
    pub fn waits(self) -> bool {
        matches!(self, Self::Title | Self::GameOver)
    }
}

/// On all that a game leaves behind.
pub const IN_PLAY: DespawnOnExit<Screen> = DespawnOnExit(Screen::Play);

/// On the timer that moves on from a screen when nobody presses anything.
#[derive(Component)]
pub struct Idle {
    /// The keys count once the timer is down to this.
    listens_from: Ticks,
}

impl Idle {
    pub fn after(ticks: Ticks) -> (Self, Timer) {
        (Self { listens_from: ticks }, Timer::once(ticks))
    }

    pub fn game_over() -> (Self, Timer) {
        (Self { listens_from: Ticks(GAME_OVER_TICKS.0 - MOURNING) }, Timer::once(GAME_OVER_TICKS))
    }

    pub fn ignores_keys(&self, timer: &Timer) -> bool {
        timer.left() > self.listens_from
    }
}
