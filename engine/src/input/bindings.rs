//! Which keys ask for which action.

use super::action::*;
use super::key::Key;
use bevy_ecs::prelude::*;

/// The game's actions and their keys. Change it at any time to rebind.
#[derive(Resource, Clone, Debug)]
pub struct Bindings {
    /// An action's place here is its bit in an `InputState`.
    pub(super) names: Vec<&'static str>,
    keys: Vec<[Vec<Key>; 2]>,
}

impl Bindings {
    /// How many actions a game can have, the eleven standard ones included.
    pub const MAX_ACTIONS: usize = u64::BITS as usize;

    /// Puts `action` on `keys` and no others, and adds the action if it is new. Gamepad buttons
    /// are those of that player's own pad.
    ///
    /// Panics past [`Self::MAX_ACTIONS`].
    pub fn bind(&mut self, action: Action, keys: impl IntoIterator<Item = Key>) {
        if !self.names.contains(&action.name) {
            assert!(
                self.names.len() < Self::MAX_ACTIONS,
                "no room for the action \"{}\": a game can have {}. Let one action serve several screens.",
                action.name,
                Self::MAX_ACTIONS,
            );
            self.names.push(action.name);
            self.keys.push(Default::default());
        }
        self.keys[slot(&self.names, action)][action.port as usize] = keys.into_iter().collect();
    }

    /// Every action of both players.
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.names.iter().flat_map(|name| Port::ALL.map(|port| Action::new(name).on(port)))
    }

    /// The keys that `action` is on.
    pub fn keys(&self, action: Action) -> &[Key] {
        &self.keys[slot(&self.names, action)][action.port as usize]
    }

    /// One bit for each action of `port` that is on `key`.
    pub(super) fn bits(&self, key: Key, port: Port) -> u64 {
        let slots = self.keys.iter().enumerate();
        slots.filter(|(_, keys)| keys[port as usize].contains(&key)).map(|(at, _)| 1 << at).sum()
    }
}

pub(super) fn slot(names: &[&str], Action { name, .. }: Action) -> usize {
    names.iter().position(|known| *known == name).unwrap_or_else(|| {
        panic!("the action \"{name}\" was never added. Call `app.bind(action, keys)` for it.")
    })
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
        Self {
            names: standard.map(|(action, ..)| action.name).into(),
            keys: standard.map(|(_, one, two)| [one.into(), two.into()]).into(),
        }
    }
}
