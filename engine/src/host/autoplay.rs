//! Playing with nobody at the controls.

use crate::Observe;
use crate::input::{Bindings, Controls, PAUSE, ReadInput};
use crate::math::{Rect, Rng, ivec2};
use crate::motion::Camera;
use crate::screen::Screen;
use bevy_app::{App, PreUpdate};
use bevy_ecs::prelude::*;
use bevy_ecs::system::ScheduleSystem;

/// Whether the game should play itself: with `--autoplay`, or with no window and no other input.
/// A replay sets it as it was in the recording.
///
/// ```
/// # use beamtime::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// let run = Run::with_args(app, ["--ticks", "1", "--autoplay"]).unwrap();
/// assert!(run.world().resource::<Autoplay>().0);
/// ```
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Autoplay(pub bool);

/// Marks a game that has an autopilot, so that `--search` does not need random input.
#[derive(Resource)]
pub(super) struct HasAutopilot;

/// Teaches a game to play itself.
///
/// ```
/// # use beamtime::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// app.add_autopilot(|mut controls: ResMut<Controls>| _ = controls.hold(FIRE));
/// app.insert_resource(Autoplay(true)).update();
/// assert!(app.world().resource::<Input>().held(FIRE));
/// ```
pub trait AddAutopilot {
    /// Adds systems that work the [`Controls`] before each tick reads them, while [`Autoplay`] is
    /// on. They stand in for the player, so they need no price and must change nothing else.
    fn add_autopilot<M>(
        &mut self,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self;
}

impl AddAutopilot for App {
    fn add_autopilot<M>(
        &mut self,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        crate::tick::require_platform(self);
        let systems = systems.before(ReadInput).in_set(Observe);
        self.insert_resource(HasAutopilot)
            .add_systems(PreUpdate, systems.run_if(resource_equals(Autoplay(true))))
    }
}

/// Presses and lets go of each action of each player but [`PAUSE`], on average once a second,
/// and moves the mouse about the picture.
pub(super) struct RandomPlayer(Rng);

impl RandomPlayer {
    pub(super) fn new(seed: u64) -> Self {
        // Not the game's own sequence, or the player would move in step with it.
        Self(Rng::new(!seed))
    }

    pub(super) fn play(&mut self, world: &mut World) {
        let actions = world.resource::<Bindings>().actions();
        let actions: Vec<_> = actions.filter(|action| action.name() != PAUSE.name()).collect();
        let scroll = world.resource::<Camera>().scroll();
        let picture = world.get_resource::<Screen>().map(|s| s.view().world.moved(-scroll));
        let mut controls = world.resource_mut::<Controls>();
        if let Some(Rect { min, max }) = picture.filter(|_| self.0.one_in(12)) {
            controls
                .point_at(ivec2(self.0.range(min.x..=max.x - 1), self.0.range(min.y..=max.y - 1)));
        }
        for action in actions {
            if self.0.one_in(12) {
                controls.set(action, self.0.one_in(2));
            }
        }
    }
}
