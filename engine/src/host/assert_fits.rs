//! A budget test in one line.

use super::Run;
use crate::budget::Ticks;
use bevy_app::App;
use std::path::Path;

/// Keeps a game within its budget from an ordinary `#[test]`.
///
/// ```
/// # use beamtime::prelude::*;
/// # let folder = tempfile::tempdir().unwrap();
/// # let replay = folder.path().join("worst.replay");
/// # let replay = replay.to_str().unwrap();
/// # let game = || { let mut app = App::new(); app.add_plugins(Unbudgeted); app };
/// Run::with_args(game(), ["--ticks", "100", "--record", replay]).unwrap().finish().unwrap();
///
/// game().assert_replay_fits(replay);
/// ```
pub trait AssertFits {
    /// Plays the replay at `path`, which is relative to the crate when Cargo runs the test.
    ///
    /// # Panics
    /// With the tick and its spans, if a tick overruns or a rule that is not cosmetic misses a
    /// hit. With the cause, if the replay cannot be read or diverges.
    fn assert_replay_fits(&mut self, path: impl AsRef<Path>);
}

impl AssertFits for App {
    #[track_caller]
    fn assert_replay_fits(&mut self, path: impl AsRef<Path>) {
        let args = ["--check".as_ref(), "--replay".as_ref(), path.as_ref()];
        let app = std::mem::replace(self, App::empty());
        if let Err(error) = Run::with_args(app, args).and_then(|mut run| run.finish()) {
            panic!("{error}");
        }
    }
}

/// Lets a new `game` play itself for `length` from each seed, as `--headless --check` does.
///
/// ```
/// # use beamtime::prelude::*;
/// fn game() -> App {
///     let mut app = App::new();
///     app.add_plugins(Unbudgeted);
///     app
/// }
///
/// beamtime::host::assert_seeds_fit(game, 0..3, Ticks(100));
/// ```
///
/// # Panics
/// With the first seed that fails, and why.
#[track_caller]
pub fn assert_seeds_fit(
    game: impl Fn() -> App,
    seeds: impl IntoIterator<Item = u64>,
    length: Ticks,
) {
    for seed in seeds {
        let args = format!("--headless --check --seed={seed} --ticks={}", length.0);
        if let Err(error) = Run::with_args(game(), args.split(' ')).and_then(|mut run| run.finish())
        {
            panic!("seed {seed}: {error}");
        }
    }
}
