//! What a player can ask for.

use bevy_ecs::prelude::*;

/// The socket that a player's controller is plugged into. As a component, it says whose ship is whose.
///
/// ```
/// # use beamtime::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// app.controls().hold(Key::F);
/// app.update();
/// let input = app.world().resource::<Input>();
/// assert!(input.held(FIRE.on(Port::Two)) && !input.held(FIRE));
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Port {
    /// The first player.
    #[default]
    One,
    /// The second player.
    Two,
}

impl Port {
    /// Both ports, in order.
    pub const ALL: [Self; 2] = [Self::One, Self::Two];
}

/// Something that a player can ask for, whichever key it is on.
///
/// ```
/// # use beamtime::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// const BOMB: Action = Action::new("bomb");
///
/// app.bind(BOMB, [Key::B, Key::PadNorth]).controls().tap(Key::B);
/// app.update();
/// assert!(app.world().resource::<Input>().pressed(BOMB));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Action {
    pub(super) name: &'static str,
    pub(super) port: Port,
}

impl Action {
    /// An action of the first player. Give it keys with [`bind`](super::InputApp::bind) before it is read.
    pub const fn new(name: &'static str) -> Self {
        Self { name, port: Port::One }
    }

    /// The same action, of the player on `port`.
    pub const fn on(self, port: Port) -> Self {
        Self { port, ..self }
    }

    /// The name that it was given.
    pub const fn name(self) -> &'static str {
        self.name
    }
}

/// The stick is pushed left: the left arrow, or A for the second player.
pub const LEFT: Action = Action::new("left");
/// The stick is pushed right: the right arrow, or D for the second player.
pub const RIGHT: Action = Action::new("right");
/// The stick is pushed up: the up arrow, or W for the second player.
pub const UP: Action = Action::new("up");
/// The stick is pushed down: the down arrow, or S for the second player.
pub const DOWN: Action = Action::new("down");
/// The first button: space or Z, or F for the second player.
pub const BUTTON_1: Action = Action::new("button 1");
/// The second button: X, or G for the second player.
pub const BUTTON_2: Action = Action::new("button 2");
/// The third button: C, or H for the second player.
pub const BUTTON_3: Action = Action::new("button 3");
/// The fourth button: V, or J for the second player.
pub const BUTTON_4: Action = Action::new("button 4");
/// Another name for [`BUTTON_1`], a joystick's only button.
pub const FIRE: Action = BUTTON_1;
/// Enter, or a gamepad's start button.
pub const START: Action = Action::new("start");
/// P, or a gamepad's select button, in a game that has called
/// [`add_pause_key`](crate::AddPauseKey::add_pause_key).
pub const PAUSE: Action = Action::new("pause");
/// The left mouse button.
pub const CLICK: Action = Action::new("click");
/// The right mouse button.
pub const RIGHT_CLICK: Action = Action::new("right click");
