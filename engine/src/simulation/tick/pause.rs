//! Whether the game is paused.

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
    /// The first tick always runs, so that there is something to show.
    has_ticked: bool,
}

/// The schedule that takes the place of the game's own while it is [paused](Pause), as for a menu.
/// What it spawns is drawn. Its systems need no price.
///
/// ```
/// # use beamtime::prelude::*;
/// # #[derive(Component)] struct Menu;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// app.add_pause_key().add_systems(WhilePaused, |mut commands: Commands| _ = commands.spawn(Menu));
/// app.controls().tap(PAUSE);
/// (0..2).for_each(|_| app.update());
/// assert_eq!(app.world_mut().query::<&Menu>().iter(app.world()).count(), 1);
/// ```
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

    /// Follows every frame, paused or not.
    pub(crate) fn end_frame(&mut self) {
        self.has_ticked = true;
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
