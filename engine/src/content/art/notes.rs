//! What loaders had to change, on its way to the person who runs the game.

use crate::Problems;
use bevy_app::{App, Last};
use bevy_ecs::prelude::*;
use std::cell::RefCell;
use std::fmt::Display;

/// The most notes that wait for a game to run.
const MOST: usize = 100;

thread_local! {
    /// Loaders have no `World`. A game runs on one thread, so two games never mix their notes.
    static WAITING: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Says what was changed in the file called `name` to suit the machine, and how to control that.
/// It becomes one of the warnings in [`Problems`] at the end of the tick, and is said only once.
pub fn note(name: impl Display, change: impl Display) {
    let note = format!("{name}: {change}");
    WAITING.with_borrow_mut(|waiting| {
        if waiting.len() < MOST && !waiting.contains(&note) {
            waiting.push(note);
        }
    });
}

/// Takes this thread's [notes](note) that no game has shown yet, for a tool or a test that loads
/// files without running one.
pub fn take_notes() -> Vec<String> {
    WAITING.take()
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, warn.ambiguous_with_all());
}

fn warn(mut problems: ResMut<Problems>) {
    take_notes().into_iter().for_each(|note| problems.warn(note));
}
