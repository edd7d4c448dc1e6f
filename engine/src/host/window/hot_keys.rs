//! The keys that belong to the window. Games cannot bind any of them.

use crate::profile::overlay::Command;
use winit::keyboard::KeyCode;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum HotKey {
    Overlay(Command),
    Screenshot,
    Gif,
    FullScreen,
    /// Leaves full screen, or else the game.
    Leave,
}

impl HotKey {
    /// A game may have Shift held down, so it matters only where the key has two meanings.
    pub fn of(code: KeyCode, shift: bool) -> Option<Self> {
        Some(Self::Overlay(match (code, shift) {
            (KeyCode::F1, _) => Command::TogglePanel,
            (KeyCode::F2, _) => Command::ToggleShapes,
            (KeyCode::F3, _) => Command::NextPage,
            (KeyCode::F4, _) => Command::SlowMotion,
            (KeyCode::F5 | KeyCode::Pause, _) => Command::TogglePause,
            (KeyCode::F6, _) => Command::StepBack,
            (KeyCode::F7, _) => Command::Step,
            (KeyCode::F8, false) => Command::WorstFrame,
            (KeyCode::F8, true) => Command::LastMiss,
            (KeyCode::F9, false) => Command::NextStrategy,
            (KeyCode::F9, true) => Command::NextRule,
            (KeyCode::F10, false) => Command::LowerBudget,
            (KeyCode::F10, true) => Command::RaiseBudget,
            (KeyCode::F11, _) => return Some(Self::FullScreen),
            (KeyCode::F12, false) => return Some(Self::Screenshot),
            (KeyCode::F12, true) => return Some(Self::Gif),
            (KeyCode::Escape, _) => return Some(Self::Leave),
            _ => return None,
        }))
    }

    /// Whether holding the key does it again and again.
    pub fn repeats(self) -> bool {
        use Command::{LowerBudget, RaiseBudget, Step, StepBack};
        matches!(self, Self::Overlay(Step | StepBack | LowerBudget | RaiseBudget))
    }
}
