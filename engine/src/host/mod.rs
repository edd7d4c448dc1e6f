//! What runs a game: its options, its files, and the window or the page that shows it.
//!
//! ```text
//!  desktop (winit, pixels, processes)      browser (a canvas)
//!                   └──────── viewer ────────┘     pace, keys, the overlay
//!                              run                 a tick at a time, with its replay and files
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Play a game from a test | [`Run::with_args`] |
//! | Test that a replay, or a range of seeds, fits the budget | [`AssertFits`], [`assert_seeds_fit`] |
//! | Add options, or one that writes a file | [`AddOptions`], [`Output`] |
//! | Keep several games in one executable | [`CommandLine::subcommand`] |

mod assert_fits;
mod autoplay;
mod capture;
mod error;
mod game_outline;
mod outputs;
mod plan;
pub(crate) mod replay;
mod run;
mod viewer;
mod wav;

#[cfg_attr(not(target_family = "wasm"), path = "desktop/mod.rs")]
#[cfg_attr(target_family = "wasm", path = "browser/mod.rs")]
mod program;

pub use crate::os::{Output, OutputFile, OutputResult};
pub use assert_fits::{AssertFits, assert_seeds_fit};
pub use autoplay::{AddAutopilot, Autoplay};
pub use error::RunError;
pub use game_outline::{GameComponent, GameSystem};
pub use plan::{AddOptions, CommandLine};
pub use run::Run;

use crate::profile::{PerfettoFile, ReportFile, TraceFile};
use bevy_app::App;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Autoplay>()
        .add_output::<ReportFile>()
        .add_output::<TraceFile>()
        .add_output::<PerfettoFile>()
        .add_output::<capture::ScreenshotFile>()
        .add_output::<capture::GifFile>()
        .add_output::<replay::ReplayFile>()
        .add_output::<wav::WavFile>()
        .set_runner(program::launch);
}
