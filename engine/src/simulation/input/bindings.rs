//! Which keys ask for which action.

use super::action::*;
use super::key::Key;
use super::slots::{MAX_ACTIONS, Slots};
use bevy_ecs::prelude::*;

/// The game's actions and their keys. Change it at any time to rebind.
///
/// ```
/// # use beamtime::prelude::*;
/// let mut bindings = Bindings::default();
/// bindings.bind(FIRE, [Key::J]);
/// assert_eq!(bindings.keys(FIRE), [Key::J]);
/// ```
#[derive(Resource, Clone, Debug)]
pub struct Bindings {
    pub(super) slots: Slots,
    /// The keys of each slot, for each player.
    keys: Vec<[Vec<Key>; 2]>,
}

impl Bindings {
    /// How many actions a game can have, the eleven standard ones included.
    pub const MAX_ACTIONS: usize = MAX_ACTIONS;

    /// Puts `action` on `keys` and no others, and adds the action if it is new. Gamepad buttons
    /// are those of that player's own pad.
    ///
    /// An action beyond [`Self::MAX_ACTIONS`] ends the run with an error.
    pub fn bind(&mut self, action: Action, keys: impl IntoIterator<Item = Key>) {
        if let Some(slot) = self.slots.add(action) {
            self.keys.resize(self.slots.names().len(), Default::default());
            self.keys[slot][action.port as usize] = keys.into_iter().collect();
        }
    }

    /// Every action of both players.
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.slots.names().iter().flat_map(|name| Port::ALL.map(|port| Action::new(name).on(port)))
    }

    /// The keys that `action` is on.
    pub fn keys(&self, action: Action) -> &[Key] {
        self.slots.find(action).map_or(&[], |slot| &self.keys[slot][action.port as usize])
    }

    /// One bit for each action of `port` that is on `key`.
    pub(super) fn bits(&self, key: Key, port: Port) -> u64 {
        let slots = self.keys.iter().enumerate();
        slots.filter(|(_, keys)| keys[port as usize].contains(&key)).map(|(at, _)| 1 << at).sum()
    }
}

impl Default for Bindings {
    fn default() -> Self {
        let standard: [(Action, &[Key], &[Key]); 11] = [
            (LEFT, &[Key::Left, Key::PadLeft], &[Key::A, Key::PadLeft]),
            (RIGHT, &[Key::Right, Key::PadRight], &[Key::D, Key::PadRight]),
            (UP, &[Key::Up, Key::PadUp], &[Key::W, Key::PadUp]),
            (DOWN, &[Key::Down, Key::PadDown], &[Key::S, Key::PadDown]),
            (BUTTON_1, &[Key::Space, Key::Z, Key::PadSouth], &[Key::F, Key::PadSouth]),
            (BUTTON_2, &[Key::X, Key::PadEast], &[Key::G, Key::PadEast]),
            (BUTTON_3, &[Key::C, Key::PadWest], &[Key::H, Key::PadWest]),
            (BUTTON_4, &[Key::V, Key::PadNorth], &[Key::J, Key::PadNorth]),
            (START, &[Key::Enter, Key::PadStart], &[Key::PadStart]),
            (CLICK, &[Key::MouseLeft], &[]),
            (RIGHT_CLICK, &[Key::MouseRight], &[]),
        ];
        let mut bindings = Self { slots: Slots::default(), keys: Vec::new() };
        for (action, one, two) in standard {
            bindings.bind(action, one.iter().copied());
            bindings.bind(action.on(Port::Two), two.iter().copied());
        }
        bindings
    }
}
