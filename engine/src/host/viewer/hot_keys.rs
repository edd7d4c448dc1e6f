//! The keys that belong to the window. Games cannot bind any of them.

use crate::profile::overlay::Command;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HotKey {
    Overlay(Command),
    Screenshot,
    Gif,
    FullScreen,
    /// Leaves full screen, or else the game.
    Leave,
}

impl HotKey {
    /// A game may have Shift held down, so it matters only where the key has two meanings.
    pub fn of(code: &str, shift: bool) -> Option<Self> {
        Some(Self::Overlay(match (code, shift) {
            ("F1", _) => Command::TogglePanel,
            ("F2", _) => Command::ToggleShapes,
            ("F3", _) => Command::NextPage,
            ("F4", _) => Command::SlowMotion,
            ("F5" | "Pause", _) => Command::TogglePause,
            ("F6", _) => Command::StepBack,
            ("F7", _) => Command::Step,
            ("F8", false) => Command::WorstFrame,
            ("F8", true) => Command::LastMiss,
            ("F9", false) => Command::NextStrategy,
            ("F9", true) => Command::NextRule,
            ("F10", false) => Command::LowerBudget,
            ("F10", true) => Command::RaiseBudget,
            ("F11", _) => return Some(Self::FullScreen),
            ("F12", false) => return Some(Self::Screenshot),
            ("F12", true) => return Some(Self::Gif),
            ("Escape", _) => return Some(Self::Leave),
            _ => return None,
        }))
    }

    /// Whether a player's build has it too.
    pub fn is_for_players(self) -> bool {
        matches!(self, Self::FullScreen | Self::Leave)
    }

    /// Whether holding the key does it again and again.
    pub fn repeats(self) -> bool {
        use Command::{LowerBudget, RaiseBudget, Step, StepBack};
        matches!(self, Self::Overlay(Step | StepBack | LowerBudget | RaiseBudget))
    }
}
