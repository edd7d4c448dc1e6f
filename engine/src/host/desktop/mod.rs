//! The desktop program: what `App::run` does on Linux, Windows and macOS.

mod batch;
#[cfg(feature = "window")]
mod window;

use super::plan::Plan;
use super::{Run, RunError};
use crate::os::{self, complain};
use batch::{Comparison, SeedSearch};
use bevy_app::{App, AppExit};
use std::io::{self, Write};

pub(super) fn launch(app: App) -> AppExit {
    play(app).unwrap_or_else(|error| {
        match &error {
            RunError::Usage(usage) => drop(usage.print()),
            error => complain(error.to_string().trim_end()),
        }
        AppExit::from_code(error.status())
    })
}

fn play(mut app: App) -> Result<AppExit, RunError> {
    os::catch_interrupts(RunError::Interrupted.status());
    let mut plan = Run::plan(&mut app)?;
    if plan.options.without_window().is_some() {
        return play_headless(app, plan);
    }
    plan.open_saves(app.world_mut());
    // What a person has played cannot be had again, so Ctrl-C saves it as Escape does.
    let exit = show(Run::start(app, plan)?)?;
    Ok(if os::is_interrupted() { AppExit::from_code(RunError::Interrupted.status()) } else { exit })
}

fn play_headless(mut app: App, mut plan: Plan) -> Result<AppExit, RunError> {
    // A file that goes to standard output must not have words mixed into it.
    let stdout_is_taken = plan.files.include_standard_output();
    let comparison = Comparison::run(&plan, &mut app)?;
    let search = SeedSearch::run(&mut plan, &mut app)?;
    let other_fault = search.as_ref().filter(|_| plan.options.check).and_then(SeedSearch::fault);
    let mut run = Run::start(app, plan)?;
    let end = run.finish();
    if matches!(end, Ok(_) | Err(RunError::Check(_))) || run.is_complete() {
        let mut text = run.summary();
        text.extend(comparison.map(|comparison| comparison.describe(run.world())));
        text.extend(search.as_ref().map(SeedSearch::describe));
        if stdout_is_taken { complain(text.trim_end()) } else { print(&text)? }
    }
    let exit = end?;
    other_fault.map_or(Ok(exit), |fault| Err(RunError::Check(fault)))
}

/// It is no fault if the reader has gone, as in `game | head -1`.
fn print(text: &str) -> Result<(), RunError> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(RunError::Failed(format!("cannot print the summary: {cause}")))
        }
        _ => Ok(()),
    }
}

#[cfg(feature = "window")]
use window::show;

#[cfg(not(feature = "window"))]
fn show(_: Run) -> Result<AppExit, RunError> {
    Err(RunError::Failed("this game was built without the `window` feature; add --headless".into()))
}
