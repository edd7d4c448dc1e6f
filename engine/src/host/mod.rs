//! What runs a game on this computer: its options, its window and its files.

mod assert_fits;
mod autoplay;
mod batch;
mod capture;
mod error;
mod interrupt;
mod launch;
mod outputs;
mod plan;
mod run;
#[cfg(feature = "window")]
mod window;

pub use crate::output::{Output, OutputFile, OutputResult};
pub use assert_fits::AssertFits;
pub use autoplay::{AddAutopilot, Autoplay};
pub use error::RunError;
pub use plan::{AddOptions, CommandLine};
pub use run::Run;

use crate::profile::{PerfettoFile, ReportFile, TraceFile};
use crate::replay::ReplayFile;
use bevy_app::App;
use std::fmt::Display;
use std::io::{self, Write};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Autoplay>()
        .add_output::<ReportFile>()
        .add_output::<TraceFile>()
        .add_output::<PerfettoFile>()
        .add_output::<capture::ScreenshotFile>()
        .add_output::<capture::GifFile>()
        .add_output::<ReplayFile>()
        .add_output::<crate::sound::WavFile>()
        .set_runner(launch::launch);
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
fn complain(message: impl Display) {
    writeln!(io::stderr(), "{message}").ok();
}
