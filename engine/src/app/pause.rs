//! Pausing. A paused frame is not a tick: it reads the input and draws, and nothing else moves.

use super::{errors, schedules};
use crate::budget::{Cycles, Gate, Ledger};
use crate::input::{Bindings, Input, Key, PAUSE, Port, read_controls};
use crate::sound::Audio;
use crate::{Decorate, Draw, Machine};
use bevy_app::prelude::*;
use bevy_ecs::message::{MessageRegistry, ShouldUpdateMessages};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;

/// Stops the game from the next frame on: its systems, motion, timers, animation, collision and
/// sound. It then goes on exactly as it would have without the pause.
///
/// ```
/// # use beamtime::prelude::*;
/// let mut app = App::new();
/// app.add_plugins(Unbudgeted)
///     .add_systems(Update, (|mut pause: ResMut<Pause>| pause.set(true)).run_if(on_press(START)))
///     .add_systems(WhilePaused, (|mut pause: ResMut<Pause>| pause.set(false)).run_if(on_press(START)));
/// app.controls().tap(START);
/// (0..10).for_each(|_| app.update());
/// assert_eq!(*app.world().resource::<Tick>(), Tick(0));
/// ```
#[derive(Resource, Debug, Default)]
pub struct Pause {
    is_on: bool,
    has_key: bool,
    /// The first tick always runs, so that there is something to show.
    has_ticked: bool,
}

/// The schedule that takes the place of the game's own while it is [paused](Pause), as for a menu.
/// What it spawns is drawn. Its systems need no price.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct WhilePaused;

impl Pause {
    /// Pauses the game, or lets it go on.
    pub fn set(&mut self, is_on: bool) {
        self.is_on = is_on;
    }

    /// Whether the game is paused, or will be from the next frame.
    pub fn is_on(&self) -> bool {
        self.is_on
    }

    pub(crate) fn holds_next_frame(world: &World) -> bool {
        let pause = world.resource::<Self>();
        pause.is_on && pause.has_ticked
    }

    /// Whether the game is paused, and has no way of its own to say so.
    pub(crate) fn goes_unshown(world: &World) -> bool {
        world.resource::<Self>().is_on && !world.resource::<Schedules>().contains(WhilePaused)
    }
}

/// Lets the player pause.
pub trait AddPauseKey {
    /// Adds the action [`PAUSE`], on P and on a gamepad's select button, which turns the [`Pause`]
    /// on and off. `bind` gives it other keys.
    fn add_pause_key(&mut self) -> &mut Self;
}

impl AddPauseKey for App {
    fn add_pause_key(&mut self) -> &mut Self {
        self.world_mut().get_resource_or_init::<Pause>().has_key = true;
        let mut bindings = self.world_mut().get_resource_or_init::<Bindings>();
        if !bindings.actions().any(|action| action == PAUSE) {
            bindings.bind(PAUSE, [Key::P, Key::PadSelect]);
            bindings.bind(PAUSE.on(Port::Two), [Key::PadSelect]);
        }
        self
    }
}

pub(super) fn run_frame(world: &mut World, stand_in: &mut Schedule) {
    // Hits that have yet to be read must wait for the game, and so must the platform's sound chip.
    let messages = keep_messages(world, ShouldUpdateMessages::Waiting);
    let audio = world.remove_resource::<Audio>();

    schedules::run(world, First.intern(), stand_in);
    world.run_system_cached(read_controls).expect("the input's resources are there");
    for label in [WhilePaused.intern(), Draw.intern()] {
        schedules::run(world, label, stand_in);
    }
    world.resource_mut::<Ledger>().finish_picture();
    world.resource_mut::<Gate>().open(Cycles::ZERO);
    schedules::run(world, Decorate.intern(), stand_in);
    world.resource_mut::<Gate>().shut();
    schedules::run(world, Last.intern(), stand_in);
    errors::report(world);

    keep_messages(world, messages);
    if let Some(mut audio) = audio {
        let machine = world.resource::<Machine>();
        audio.hush(machine.period(world.resource::<Ledger>().total()), machine.clock_hz);
        world.insert_resource(audio);
    }
}

/// Says when old messages are dropped, and gives the setting that it replaces.
fn keep_messages(world: &mut World, until: ShouldUpdateMessages) -> ShouldUpdateMessages {
    std::mem::replace(&mut world.resource_mut::<MessageRegistry>().should_update, until)
}

/// Follows every frame, paused or not.
pub(super) fn end_frame(world: &mut World) {
    let is_pressed = |port| world.resource::<Input>().pressed(PAUSE.on(port));
    let toggles = world.resource::<Pause>().has_key && Port::ALL.into_iter().any(is_pressed);
    let mut pause = world.resource_mut::<Pause>();
    pause.bypass_change_detection().has_ticked = true;
    if toggles {
        pause.is_on ^= true;
    }
}
