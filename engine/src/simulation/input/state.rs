//! What a game sees of the controls in one tick.

use super::action::*;
use super::bindings::Bindings;
use super::key::Key;
use super::slots::Slots;
use crate::math::{Fixed, FixedVec2, IVec2};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use std::sync::atomic::{AtomicU64, Ordering};

/// The steps of an analogue stick, from its centre to one side.
pub(super) const FULL_TILT: i32 = 127;

/// All the input of one tick, as a replay stores it.
///
/// ```
/// # use beamtime::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// app.controls().tap(FIRE);
/// app.update();
/// let firing = app.world().resource::<Input>().state();
///
/// app.controls().force(firing);
/// app.update();
/// assert!(app.world().resource::<Input>().held(FIRE));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct InputState {
    pub(super) players: [PlayerState; 2],
    pub(super) mouse: [i32; 2],
    pub(super) key: Option<Key>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct PlayerState {
    pub held: u64,
    pub pressed: u64,
    pub stick: [i8; 2],
}

/// This tick's input. It does not change during a tick.
///
/// Reading an action that was never added with [`bind`](super::InputApp::bind) ends the run with an
/// error that names it.
///
/// ```
/// # use beamtime::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// fn steer(input: Res<Input>, mut ship: Single<&mut Velocity>) {
///     ship.0 = input.stick() * 3;
/// }
///
/// let ship = app.world_mut().spawn(Velocity::default()).id();
/// app.add_systems(Update, steer).controls().hold(LEFT);
/// app.update();
/// assert_eq!(app.world().get(ship), Some(&Velocity::new(-3, 0)));
/// ```
#[derive(Resource, Debug)]
pub struct Input {
    pub(super) slots: Slots,
    now: InputState,
    before: InputState,
    /// The bits of the actions that the game has read, for which a touch screen needs buttons.
    asked: AtomicU64,
}

impl FromWorld for Input {
    fn from_world(world: &mut World) -> Self {
        let slots = world.get_resource_or_init::<Bindings>().slots.clone();
        Self { slots, now: InputState::default(), before: InputState::default(), asked: 0.into() }
    }
}

impl Input {
    /// Whether `action` is down. The briefest press is down for one tick.
    pub fn held(&self, action: Action) -> bool {
        self.now.players[action.port as usize].held & self.ask(action) != 0
    }

    /// Whether `action` went down since the last tick.
    pub fn pressed(&self, action: Action) -> bool {
        self.now.players[action.port as usize].pressed & self.ask(action) != 0
    }

    /// Whether `action` was down in the last tick, and is not now.
    pub fn released(&self, action: Action) -> bool {
        self.before.players[action.port as usize].held & self.ask(action) != 0 && !self.held(action)
    }

    /// -1 while `negative` is held, 1 while `positive` is, and 0 for both or neither.
    pub fn axis(&self, negative: Action, positive: Action) -> i32 {
        i32::from(self.held(positive)) - i32::from(self.held(negative))
    }

    /// The first player's stick: from -1 to 1 on each axis, with y up. Keys tilt it all the way.
    pub fn stick(&self) -> FixedVec2 {
        self.stick_on(Port::One)
    }

    /// The [`stick`](Self::stick) of the player on `port`.
    pub fn stick_on(&self, port: Port) -> FixedVec2 {
        let side = |tilt: i8, negative: Action, positive: Action| match tilt {
            0 => Fixed::new(self.axis(negative.on(port), positive.on(port))),
            _ => Fixed::ratio(i32::from(tilt).max(-FULL_TILT), FULL_TILT),
        };
        let [x, y] = self.now.players[port as usize].stick;
        FixedVec2::new(side(x, LEFT, RIGHT), side(y, DOWN, UP))
    }

    /// The point of the picture that the mouse is at. Add the camera's position for a place in the world.
    pub fn mouse(&self) -> IVec2 {
        self.now.mouse.into()
    }

    /// How far the mouse has moved since the last tick.
    pub fn mouse_step(&self) -> IVec2 {
        self.mouse().saturating_sub(self.before.mouse.into())
    }

    /// The first key or button that went down since the last tick, for "press any key" and for rebinding.
    pub fn any_key(&self) -> Option<Key> {
        self.now.key
    }

    /// All of the above as one value, which [`Controls::force`](super::Controls::force) plays back.
    pub fn state(&self) -> InputState {
        self.now
    }

    /// The actions that the game has read so far, as the first player's. A touch screen shows a
    /// button for each.
    pub fn asked(&self) -> impl Iterator<Item = Action> {
        let actions = self.slots.names().iter().map(|name| Action::new(name));
        actions.filter(|action| self.asked.load(Ordering::Relaxed) & self.slots.bit(*action) != 0)
    }

    fn ask(&self, action: Action) -> u64 {
        let bit = self.slots.bit(action);
        self.asked.fetch_or(bit, Ordering::Relaxed);
        bit
    }

    pub(super) fn advance(&mut self, state: InputState) {
        self.before = std::mem::replace(&mut self.now, state);
    }
}
