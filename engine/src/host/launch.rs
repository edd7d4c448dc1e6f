//! What `App::run` does.

use super::compare::Comparison;
use super::error::catch_interrupts;
use super::search::Search;
use super::{Run, RunError, complain};
use crate::profile::describe;
use bevy_app::{App, AppExit};
use std::io::{self, Write};
use std::path::Path;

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
    catch_interrupts();
    let mut plan = Run::plan(&mut app)?;
    if plan.options.without_window().is_none() {
        if plan.replay.is_none() && !plan.setup.autoplay && !plan.options.random_input {
            plan.setup.saves = crate::storage::open_data_folder(app.world_mut());
        }
        #[cfg(feature = "window")]
        crate::sound::use_speakers(&mut app);
        let mut run = Run::start(app, plan)?;
        show(&mut run)?;
        return run.stop();
    }
    // A file that goes to standard output must not have words mixed into it.
    let stdout_is_taken = plan.files.paths().any(|(_, path)| path == Path::new("/dev/stdout"));
    let comparison = Comparison::run(&plan, &mut app)?;
    let check = plan.options.check;
    let search = Search::run(&mut plan, &mut app)?;
    let mut run = Run::start(app, plan)?;
    let end = run.finish();
    if matches!(end, Ok(_) | Err(RunError::Check(_))) {
        let mut text = describe(run.title(), run.world());
        text.extend(comparison.map(|comparison| comparison.describe(run.world())));
        text.extend(search.as_ref().map(Search::describe));
        // Nobody may be reading, as in `game | head -1`, and the files are safe by now.
        match stdout_is_taken {
            true => complain(text.trim_end()),
            false => drop(io::stdout().write_all(text.as_bytes())),
        }
    }
    let exit = end?;
    let fault = search.filter(|_| check).and_then(|search| search.fault());
    fault.map_or(Ok(exit), |fault| Err(RunError::Check(fault)))
}

#[cfg(feature = "window")]
fn show(run: &mut Run) -> Result<(), RunError> {
    super::window::play(run).map_err(RunError::Failed)
}

#[cfg(not(feature = "window"))]
fn show(_: &mut Run) -> Result<(), RunError> {
    Err(RunError::Failed("this game was built without the `window` feature; add --headless".into()))
}
