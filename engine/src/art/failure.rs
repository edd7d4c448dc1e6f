//! Ends the run with a message, not a panic, when a system returns an [`ArtError`].

use super::ArtError;
use crate::{Observe, Problems};
use bevy_app::prelude::*;
use bevy_ecs::error::{ErrorContext, FallbackErrorHandler, match_severity};
use bevy_ecs::prelude::*;
use std::cell::RefCell;

thread_local! {
    /// An error handler is given no `World`, so the error waits here until the end of the tick.
    static FAILURE: RefCell<Option<ArtError>> = const { RefCell::new(None) };
}

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(FallbackErrorHandler(handle)).add_systems(Last, report.after(Observe));
}

/// Later errors in the tick, such as a resource that the failed system never added, are its echoes.
fn handle(error: BevyError, context: ErrorContext) {
    if FAILURE.with_borrow(Option::is_none) {
        match error.downcast_ref::<ArtError>() {
            Some(failure) => FAILURE.set(Some(failure.clone())),
            None => match_severity(error, context),
        }
    }
}

fn report(mut problems: ResMut<Problems>) {
    if let Some(failure) = FAILURE.take() {
        problems.fail(failure);
    }
}

#[cfg(test)]
mod tests {
    use crate::prelude::*;

    #[derive(Resource)]
    struct Art;

    #[test]
    fn a_missing_file_ends_the_run_with_its_name() {
        fn load(mut commands: Commands) -> Result {
            Image::load("no-such-ship.png")?;
            commands.insert_resource(Art);
            Ok(())
        }
        let mut app = App::new();
        app.add_plugins(Unbudgeted)
            .add_systems(Startup, load)
            .add_systems(Update, |_: Res<Art>| {});
        app.update();
        let failure = app.world().resource::<Problems>().failure().unwrap();
        assert!(failure.starts_with("no-such-ship.png: cannot be read"), "{failure}");
        assert_eq!(app.should_exit(), Some(AppExit::from_code(2)));
    }
}
