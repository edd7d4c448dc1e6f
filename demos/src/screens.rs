//! The screens that Megablast and Cavern go through. Each game draws them; this moves between them.
//!
//! ```text
//!  Title ── a key, or its timer (the attract mode) ──► Play ── the last life ──► GameOver
//!    ▲                                                  │ ▲                       │ │
//!    ├───────────── the attract mode's timer ───────────┘ └──────── a key ────────┘ │
//!    └────────────────────────────────── its timer ─────────────────────────────────┘
//! ```

use beamtime_vectrex::beamtime::prelude::*;
use bevy_ecs::system::SystemParam;

const GAME_OVER_TICKS: Ticks = Ticks(400);
/// How long the end of a game ignores the keys, which the player may still be hammering.
const KEYS_IGNORED_FOR: u32 = 60;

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
        (
            Self { listens_from: Ticks(GAME_OVER_TICKS.0 - KEYS_IGNORED_FOR) },
            Timer::once(GAME_OVER_TICKS),
        )
    }
}

/// What has ended a screen.
pub enum EndedBy {
    Key(Action),
    Timer,
}

/// Moves a game on from a screen that is waiting.
#[derive(SystemParam)]
pub struct Flow<'w, 's> {
    idle: Query<'w, 's, (&'static Idle, &'static Timer)>,
    input: Res<'w, Input>,
    screen: Res<'w, State<Screen>>,
    next: ResMut<'w, NextState<Screen>>,
}

impl Flow<'_, '_> {
    /// Starts a game on start, fire or one of `other_keys`, or moves on if the [`Idle`] timer rings.
    pub fn move_on(&mut self, other_keys: &[Action]) -> Option<EndedBy> {
        let listens = self.idle.iter().all(|(idle, timer)| timer.left() <= idle.listens_from);
        let mut keys = other_keys.iter().copied().chain([START, FIRE]);
        if let Some(key) = keys.find(|&key| self.input.pressed(key)).filter(|_| listens) {
            self.next.set(Screen::Play);
            Some(EndedBy::Key(key))
        } else if self.idle.iter().any(|(_, timer)| timer.rang()) {
            self.next.set(if *self.screen == Screen::Title { Screen::Play } else { Screen::Title });
            Some(EndedBy::Timer)
        } else {
            None
        }
    }
}
