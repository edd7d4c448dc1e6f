//! What the player's hands, or a script, are doing between ticks.

use super::action::*;
use super::bindings::Bindings;
use super::key::Key;
use super::state::{FULL_TILT, InputState};
use crate::math::{Fixed, FixedVec2, IVec2};
use bevy_ecs::prelude::*;

/// Something to hold down: an [`Action`], or a [`Key`] that goes through the bindings.
///
/// ```
/// # use beamtime::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// app.controls().hold(Control::Pad(Port::Two, Key::PadSouth));
/// app.update();
/// assert!(app.world().resource::<Input>().held(FIRE.on(Port::Two)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// The action itself, whichever key it is on.
    Action(Action),
    /// A key of the keyboard or the mouse.
    Key(Key),
    /// A button of one player's gamepad.
    Pad(Port, Key),
}

impl From<Action> for Control {
    fn from(action: Action) -> Self {
        Self::Action(action)
    }
}

/// A gamepad button is taken as the first player's.
impl From<Key> for Control {
    fn from(key: Key) -> Self {
        if key.is_on_gamepad() { Self::Pad(Port::One, key) } else { Self::Key(key) }
    }
}

impl Control {
    /// One bit for each action of `port` that this asks for.
    fn bits(self, port: Port, bindings: &Bindings) -> u64 {
        match self {
            Self::Action(action) if action.port == port => bindings.slots.bit(action),
            Self::Pad(owner, key) if owner == port => bindings.bits(key, port),
            Self::Key(key) => bindings.bits(key, port),
            _ => 0,
        }
    }

    fn key(self) -> Option<Key> {
        match self {
            Self::Action(_) => None,
            Self::Key(key) | Self::Pad(_, key) => Some(key),
        }
    }
}

/// The controls as they stand. The window, tests and autopilots write them; games read [`Input`](super::Input).
///
/// ```
/// # use beamtime::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// app.controls().hold(LEFT).tap(FIRE);
/// (0..2).for_each(|_| app.update());
/// let input = app.world().resource::<Input>();
/// assert!(input.held(LEFT) && input.released(FIRE));
/// ```
#[derive(Resource, Debug, Default)]
pub struct Controls {
    down: Vec<Control>,
    /// What went down since the last tick, so that a brief press is still seen.
    fresh: Vec<Control>,
    sticks: [[i8; 2]; 2],
    /// The directions that each stick was pushed in at the last tick.
    pushed: [u64; 2],
    mouse: IVec2,
    forced: Option<InputState>,
}

impl Controls {
    /// Holds a key or an action down until it is released.
    pub fn hold(&mut self, control: impl Into<Control>) -> &mut Self {
        let control = control.into();
        if !self.down.contains(&control) {
            self.down.push(control);
            self.tap(control);
        }
        self
    }

    /// Lets go of a key or an action.
    pub fn release(&mut self, control: impl Into<Control>) -> &mut Self {
        let control = control.into();
        self.down.retain(|down| *down != control);
        self
    }

    /// Holds or releases.
    pub fn set(&mut self, control: impl Into<Control>, held: bool) -> &mut Self {
        if held { self.hold(control) } else { self.release(control) }
    }

    /// Presses a key or an action for the next tick alone.
    pub fn tap(&mut self, control: impl Into<Control>) -> &mut Self {
        let control = control.into();
        if !self.fresh.contains(&control) {
            self.fresh.push(control);
        }
        self
    }

    /// Lets go of everything and centres the sticks, as when the window loses focus.
    pub fn release_all(&mut self) -> &mut Self {
        self.down.clear();
        self.sticks = Default::default();
        self
    }

    /// Tilts a player's analogue stick: from -1 to 1 on each axis, with y up.
    pub fn tilt(&mut self, port: Port, tilt: FixedVec2) -> &mut Self {
        let steps = |side: Fixed| (side * FULL_TILT).round().clamp(-FULL_TILT, FULL_TILT) as i8;
        self.sticks[port as usize] = [steps(tilt.x), steps(tilt.y)];
        self
    }

    /// Moves the mouse to a point of the picture.
    pub fn point_at(&mut self, point: IVec2) -> &mut Self {
        self.mouse = point;
        self
    }

    /// Makes the next tick see `state`, whatever else is held. A replay plays through this.
    pub fn force(&mut self, state: InputState) {
        self.forced = Some(state);
    }

    pub(super) fn sample(&mut self, bindings: &Bindings) -> InputState {
        let key = self.fresh.iter().find_map(|control| control.key());
        let mut state = InputState { mouse: self.mouse.into(), key, ..Default::default() };
        for (port, player) in Port::ALL.into_iter().zip(&mut state.players) {
            let bits = |controls: &[Control]| {
                controls.iter().fold(0, |bits, control| bits | control.bits(port, bindings))
            };
            player.stick = self.sticks[port as usize];
            let pushed = directions(player.stick, bindings);
            let pushed_before = std::mem::replace(&mut self.pushed[port as usize], pushed);
            player.pressed = bits(&self.fresh) | pushed & !pushed_before;
            player.held = bits(&self.down) | pushed | player.pressed;
        }
        self.fresh.clear();
        self.forced.take().unwrap_or(state)
    }
}

/// The bits of the directions in which a stick is more than half way over.
fn directions(stick: [i8; 2], bindings: &Bindings) -> u64 {
    let [x, y] = stick.map(i32::from);
    [(LEFT, -x), (RIGHT, x), (DOWN, -y), (UP, y)]
        .into_iter()
        .filter(|(_, tilt)| *tilt > FULL_TILT / 2)
        .map(|(action, _)| bindings.slots.bit(action))
        .sum()
}
