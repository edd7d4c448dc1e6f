//! Which bit of an `InputState` each action has.

use super::Action;
use std::sync::{Arc, Mutex, PoisonError};

/// One for each bit of a `u64`.
pub(super) const MAX_ACTIONS: usize = u64::BITS as usize;

/// The names of the actions, in the order of their bits.
#[derive(Clone, Debug, Default)]
pub(super) struct Slots {
    names: Vec<&'static str>,
    /// An action that was looked for in vain. Systems only read these, and clones share it.
    unknown: Arc<Mutex<Option<&'static str>>>,
}

impl Slots {
    /// Gives `action` a place if it has none, and if there is room.
    pub fn add(&mut self, action: Action) -> Option<usize> {
        if !self.names.contains(&action.name) && self.names.len() < MAX_ACTIONS {
            self.names.push(action.name);
        }
        self.find(action)
    }

    pub fn names(&self) -> &[&'static str] {
        &self.names
    }

    /// The place of `action`. If it has none, that is a [`mistake`](Self::mistake).
    pub fn find(&self, action: Action) -> Option<usize> {
        let place = self.names.iter().position(|name| *name == action.name);
        if place.is_none() {
            self.unknown.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(action.name);
        }
        place
    }

    pub fn bit(&self, action: Action) -> u64 {
        self.find(action).map_or(0, |place| 1 << place)
    }

    /// What to tell the author, if an action has been used and still has no place.
    pub fn mistake(&self) -> Option<String> {
        let name = self.unknown.lock().unwrap_or_else(PoisonError::into_inner).take();
        let name = name.filter(|name| !self.names.contains(name))?;
        Some(match self.names.len() {
            most @ MAX_ACTIONS => format!(
                "no room for the action {name:?}: a game can have {most}. Let one action serve \
                 several screens."
            ),
            _ => format!(
                "the action {name:?} was never added. Call `app.bind(action, keys)` for it."
            ),
        })
    }
}
