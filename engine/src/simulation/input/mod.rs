//! Named actions for two players, an analogue stick each, and a mouse.
//!
//! The window, a test or an autopilot works the [`Controls`]. Once a tick they are read through
//! the [`Bindings`] into one [`InputState`], which the game sees as [`Input`].
//!
//! ```
//! use beamtime::input::*;
//! use bevy_app::App;
//!
//! const JUMP: Action = Action::new("jump");
//!
//! let mut app = App::new();
//! app.add_plugins(InputPlugin).bind(JUMP, [Key::J, Key::PadEast]);
//! app.controls().tap(Key::J).hold(LEFT);
//! app.update();
//!
//! let input = app.world().resource::<Input>();
//! assert!(input.pressed(JUMP));
//! assert_eq!(input.axis(LEFT, RIGHT), -1);
//! ```

mod action;
mod bindings;
mod controls;
mod key;
mod slots;
mod state;
#[cfg(test)]
mod tests;

pub use action::*;
pub use bindings::Bindings;
pub use controls::{Control, Controls};
pub use key::Key;
pub use state::{Input, InputState};

use crate::{Observe, Problems};
use bevy_app::{App, Last, Plugin, PreUpdate};
use bevy_ecs::prelude::*;

/// Reads the [`Controls`] into [`Input`] at the start of each tick.
///
/// ```
/// # use beamtime::prelude::*;
/// let mut app = App::new();
/// app.add_plugins(InputPlugin).controls().hold(RIGHT); // Every platform adds it for you.
/// app.update();
/// assert_eq!(app.world().resource::<Input>().axis(LEFT, RIGHT), 1);
/// ```
pub struct InputPlugin;

/// Where [`Input`] is filled in. A system that plays the game runs in `PreUpdate`, before this.
///
/// ```
/// # use beamtime::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// let press_start = |mut controls: ResMut<Controls>| _ = controls.tap(START);
/// app.add_systems(PreUpdate, press_start.before(ReadInput)).update();
/// assert!(app.world().resource::<Input>().pressed(START));
/// ```
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct ReadInput;

impl Plugin for InputPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Bindings>()
            .init_resource::<Controls>()
            .init_resource::<Input>()
            .init_resource::<Problems>()
            .add_systems(PreUpdate, read_controls.in_set(ReadInput))
            .add_systems(Last, report_mistakes.after(Observe));
    }
}

pub(crate) fn read_controls(
    mut controls: ResMut<Controls>,
    bindings: Res<Bindings>,
    mut input: ResMut<Input>,
) {
    if bindings.is_changed() {
        input.slots = bindings.slots.clone();
    }
    input.advance(controls.sample(&bindings));
}

fn report_mistakes(bindings: Res<Bindings>, mut problems: ResMut<Problems>) {
    if let Some(mistake) = bindings.slots.mistake() {
        problems.fail(mistake);
    }
}

/// Input set-up and scripting on an [`App`].
///
/// ```
/// # use beamtime::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// app.bind(FIRE, [Key::J]).controls().tap(Key::J);
/// app.update();
/// assert!(app.world().resource::<Input>().pressed(FIRE));
/// ```
pub trait InputApp {
    /// Adds an action, or gives one other keys: see [`Bindings::bind`].
    fn bind(&mut self, action: Action, keys: impl IntoIterator<Item = Key>) -> &mut Self;

    /// The controls, for a test to work between ticks.
    fn controls(&mut self) -> Mut<'_, Controls>;
}

impl InputApp for App {
    fn bind(&mut self, action: Action, keys: impl IntoIterator<Item = Key>) -> &mut Self {
        self.world_mut().get_resource_or_init::<Bindings>().bind(action, keys);
        self
    }

    fn controls(&mut self) -> Mut<'_, Controls> {
        self.world_mut().get_resource_or_init()
    }
}

/// A run condition: true in the tick in which `action` is pressed.
pub fn on_press(action: Action) -> impl Fn(Res<Input>) -> bool + Clone {
    move |input| input.pressed(action)
}
