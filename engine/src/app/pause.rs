//! Pausing. A paused frame is not a tick: it reads the input and draws, and nothing else moves.

use super::{errors, schedules};
use crate::budget::{Cycles, Gate, Ledger};
use crate::input::{Bindings, Input, Key, PAUSE, Port, read_controls};
use crate::sound::Audio;
use crate::{Decorate, Draw, Machine, Pause, WhilePaused};
use bevy_app::prelude::*;
use bevy_ecs::message::{MessageRegistry, ShouldUpdateMessages};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;

/// Present if the action [`PAUSE`] turns the pause on and off.
#[derive(Resource, Default)]
struct PauseKey;

/// Lets the player pause.
///
/// ```
/// # use beamtime::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// app.add_pause_key().controls().tap(Key::P);
/// app.update();
/// assert!(app.world().resource::<Pause>().is_on());
/// ```
pub trait AddPauseKey {
    /// Adds the action [`PAUSE`], on P and on a gamepad's select button, which turns the [`Pause`]
    /// on and off. `bind` gives it other keys.
    fn add_pause_key(&mut self) -> &mut Self;
}

impl AddPauseKey for App {
    fn add_pause_key(&mut self) -> &mut Self {
        self.init_resource::<PauseKey>();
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
    let toggles = world.contains_resource::<PauseKey>() && Port::ALL.into_iter().any(is_pressed);
    let mut pause = world.resource_mut::<Pause>();
    pause.bypass_change_detection().end_frame();
    if toggles {
        let is_on = pause.is_on();
        pause.set(!is_on);
    }
}
