//! Enters the first state after `Startup`, so that `OnEnter` can use what that has loaded.
//!
//! bevy runs `StateTransition` once, before `PreStartup`. Here it runs twice, each time by half:
//! there to work out the states, and after `Startup` to enter them. A `NextState` that `Startup`
//! sets still waits for the first tick.

use bevy_app::MainScheduleOrder;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_state::state::StateTransition;
use bevy_state::state::StateTransitionSystems::{DependentTransitions, EnterSchedules};

pub(super) fn plugin(app: &mut App) {
    app.world_mut()
        .resource_mut::<MainScheduleOrder>()
        .insert_startup_after(Startup, StateTransition);
    app.configure_sets(StateTransition, EnterSchedules.run_if(except_on_run(1)))
        .configure_sets(StateTransition, DependentTransitions.run_if(except_on_run(2)));
}

fn except_on_run(number: u8) -> impl FnMut(Local<u8>) -> bool {
    move |mut runs| {
        *runs = runs.saturating_add(1);
        *runs != number
    }
}

#[cfg(test)]
mod tests {
    use crate::prelude::*;

    #[derive(States, Clone, Debug, Default, PartialEq, Eq, Hash)]
    enum Phase {
        #[default]
        Title,
        Play,
    }

    #[derive(Resource)]
    struct Art(Vec<&'static str>);

    #[test]
    fn the_first_state_is_entered_once_and_can_use_what_start_up_loaded() {
        fn load(mut commands: Commands, mut next: ResMut<NextState<Phase>>) {
            commands.insert_resource(Art(Vec::new()));
            next.set(Phase::Play);
        }
        let note = |what| move |mut art: ResMut<Art>| art.0.push(what);
        let mut app = App::new();
        app.add_plugins(Unbudgeted)
            .init_state::<Phase>()
            .add_systems(Startup, load)
            .add_systems(OnEnter(Phase::Title), note("title"))
            .add_systems(PostStartup, note("started"))
            .add_systems(OnEnter(Phase::Play), note("play"));
        (0..3).for_each(|_| app.update());
        assert_eq!(app.world().resource::<Art>().0, ["title", "started", "play"]);
    }
}
