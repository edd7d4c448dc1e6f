//! Ends the run with a message, not a panic, when a system, a command or an observer fails.

use crate::Problems;
use crate::art::ArtError;
use crate::host::replay::Setup;
use bevy_app::prelude::*;
use bevy_ecs::error::{ErrorContext, FallbackErrorHandler, Severity};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParamValidationError;
use std::cell::RefCell;

thread_local! {
    /// An error handler is given no `World`, so errors wait here until the end of the tick.
    static FAILURE: RefCell<Option<(BevyError, ErrorContext)>> = const { RefCell::new(None) };
    static WARNINGS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(FallbackErrorHandler(handle));
}

/// Later errors in the tick, such as a resource that the failed system never added, are its echoes.
fn handle(mut error: BevyError, context: ErrorContext) {
    match error.severity() {
        _ if error.is::<ArtError>() => {}
        Severity::Panic | Severity::Error => {}
        Severity::Warning | Severity::Info => {
            let (kind, name, error) = (context.kind(), context.name(), error.to_string());
            let warning = format!("the {kind} `{name}` says: {}", error.trim_end());
            return WARNINGS.with_borrow_mut(|warnings| warnings.push(warning));
        }
        Severity::Debug | Severity::Trace | Severity::Ignore => return,
    }
    if FAILURE.with_borrow(Option::is_none) {
        match error.take_payload() {
            Some(panic) => std::panic::resume_unwind(panic),
            None => FAILURE.set(Some((error, context))),
        }
    }
}

/// Fails the run if anything has failed since the last call.
pub(super) fn report(world: &mut World) {
    WARNINGS.take().into_iter().for_each(|warning| world.resource_mut::<Problems>().warn(warning));
    let Some((error, context)) = FAILURE.take() else { return };
    if let Some(error) = error.downcast_ref::<ArtError>() {
        return world.resource_mut::<Problems>().fail(error);
    }
    let culprit = format!("the {} `{}`", context.kind(), context.name());
    let message = match error.downcast_ref().and_then(|error| lack(error, world)) {
        Some(lack) => format!("{culprit} {lack}"),
        None => format!("{culprit} failed: {}{}", error.to_string().trim_end(), hint(&error)),
    };
    // Under a bare `App::update` nothing would show it, and a test would pass that should not.
    assert!(world.contains_resource::<Setup>(), "{message}");
    world.resource_mut::<Problems>().fail(message);
}

fn hint(error: &BevyError) -> &'static str {
    match error.downcast_ref::<std::io::Error>().map(std::io::Error::kind) {
        Some(std::io::ErrorKind::NotFound) => {
            "\nPaths start at the current folder. To go on without the file, handle the error in \
             place of `?`."
        }
        _ => "",
    }
}

/// What a system's parameter lacks and how to supply it, if that is a message or a resource.
fn lack(error: &SystemParamValidationError, world: &World) -> Option<String> {
    let param = error.param.shortname().to_string().replace("'_, ", "");
    if error.message == "Resource does not exist" {
        return Some(format!(
            "needs `{param}`, but that resource does not exist. Insert it before the system runs, \
             with `insert_resource` or `init_resource`, or wrap the parameter in `Option`."
        ));
    }
    if error.message != "Message not initialized" {
        return None;
    }
    let (added, missing) = (messages(world, true), messages(world, false));
    let message = missing.iter().find(|name| param.contains(*name)).or(missing.first())?;
    let Some(groups) = argument(message, "Hit").or(argument(message, "Parted")) else {
        return Some(format!(
            "uses the message `{message}`. Add it with `add_message::<{message}>()`."
        ));
    };
    let twice = format!("{groups}, {groups}");
    let mut rules = added.iter().filter_map(|name| argument(name, "Hit"));
    Some(match rules.find(|other| other.len() == groups.len() && twice.contains(other)) {
        Some(swapped) => format!(
            "reads `{message}`, but the rule is `Rule::<{swapped}>`. Name the two groups in the \
             same order in both."
        ),
        None => format!(
            "reads `{message}`, but no rule sends that. Add \
             `.add_collision_rule(Rule::<{groups}>::new())`."
        ),
    })
}

/// The names of the messages that the game mentions and that have, or have not, been added.
fn messages(world: &World, added: bool) -> Vec<String> {
    let all = world.components().iter_registered();
    all.filter(|(id, _)| world.contains_resource_by_id(*id) == added)
        .filter_map(|(_, info)| {
            Some(argument(&info.name().shortname().to_string(), "Messages")?.into())
        })
        .collect()
}

/// The `T` of `generic<T>`.
fn argument<'a>(name: &'a str, generic: &str) -> Option<&'a str> {
    name.strip_prefix(generic)?.strip_prefix('<')?.strip_suffix('>')
}

#[cfg(test)]
mod tests {
    use crate::prelude::*;

    #[derive(Resource)]
    struct Art;

    #[test]
    fn an_error_ends_the_run_and_a_warning_is_shown() {
        let run = |severity| {
            let mut app = App::new();
            let system =
                move || -> Result { Err(BevyError::from("no fuel").with_severity(severity)) };
            app.add_plugins(Unbudgeted).add_systems(Update, system);
            let mut run = Run::with_args(app, ["--ticks", "2"]).unwrap();
            (run.finish().map_err(|error| error.to_string()), run.report()["warnings"].to_string())
        };
        assert!(run(super::Severity::Error).0.unwrap_err().contains("no fuel"));
        let (end, warnings) = run(super::Severity::Warning);
        assert!(end.is_ok() && warnings.contains("no fuel"), "{warnings}");
    }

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
