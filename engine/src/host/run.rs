//! One run of a game, a tick at a time, with or without a window.

use super::autoplay::{Autoplay, RandomPlayer};
use super::capture::Shooting;
use super::outputs::Outputs;
use super::plan::{Options, Plan};
use super::{CommandLine, RunError};
use crate::host::replay::{Playback, Recorder, Setup};
use crate::math::Rng;
use crate::os;
use crate::profile::{Report, Summary, describe};
use crate::{Pause, Problems, Tick, Watch};
use bevy_app::{App, AppExit};
use bevy_ecs::prelude::*;
use std::ffi::OsString;
use std::ops::ControlFlow;

/// A game that is being played as its command line says.
///
/// ```
/// # use beamtime::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// let mut run = Run::with_args(app, ["--ticks", "100", "--seed", "7"]).unwrap();
/// assert!(run.finish().unwrap().is_success());
/// assert_eq!(run.report()["over_budget_ticks"], 0);
/// ```
pub struct Run {
    app: App,
    options: Options,
    playback: Option<Playback>,
    random_player: Option<RandomPlayer>,
    outputs: Outputs,
    /// A replay that is kept in memory, to be saved whenever somebody asks.
    kept_replay: Option<Recorder<Vec<u8>>>,
    /// How many ticks to play, unless the game ends first.
    ticks: Option<u64>,
    ticks_played: u64,
    warnings_shown: usize,
    /// Whether somebody is watching, for whom it goes on even with no file left to write.
    in_window: bool,
    /// Whether the game or its replay has failed.
    has_failed: bool,
    end: Option<Result<AppExit, RunError>>,
}

impl Run {
    /// Starts a game with these arguments, for a test to [`step`](Self::step) or
    /// [`finish`](Self::finish). It opens no window, and runs for ever without `--ticks` or
    /// `--replay`. The audit is on, so that a test of missed hits cannot pass for want of it.
    pub fn with_args(
        mut app: App,
        args: impl IntoIterator<Item: Into<OsString>>,
    ) -> Result<Self, RunError> {
        app.insert_resource(CommandLine::from_args(args));
        let plan = Self::plan(&mut app)?;
        app.world_mut().resource_mut::<Watch>().audit = true;
        Self::start(app, plan)
    }

    /// Finishes building the game, and reads its command line.
    pub(super) fn plan(app: &mut App) -> Result<Plan, RunError> {
        app.finish();
        app.cleanup();
        Plan::read(app.world_mut())
    }

    pub(super) fn start(mut app: App, plan: Plan) -> Result<Self, RunError> {
        let Plan { options, setup, playback, ticks, files, .. } = plan;
        let world = app.world_mut();
        if let Some(seed) = setup.seed {
            world.insert_resource(Rng::new(seed));
        }
        let random_player =
            options.random_input.then(|| RandomPlayer::new(setup.seed.unwrap_or(0)));
        world.insert_resource(Autoplay(setup.autoplay));
        crate::storage::restore(world, &setup.saves);
        world.insert_resource(setup);
        world.insert_resource(Shooting { page: options.overlay.clone(), ticks });
        world.init_resource::<Summary>();
        world.resource_mut::<Watch>().audit |= options.audits();
        options.override_settings(world.resource_mut());
        Ok(Self {
            outputs: files.start(world)?,
            kept_replay: None,
            playback,
            app,
            options,
            random_player,
            ticks,
            ticks_played: 0,
            warnings_shown: 0,
            in_window: false,
            has_failed: false,
            end: None,
        })
    }

    /// The game's world.
    pub fn world(&self) -> &World {
        self.app.world()
    }

    /// The game's world, to work its controls or change its settings between ticks.
    pub fn world_mut(&mut self) -> &mut World {
        self.app.world_mut()
    }

    /// Starts to keep a replay in memory, for [`kept_replay`](Self::kept_replay).
    ///
    /// # Panics
    /// If a tick has been played.
    pub fn keep_replay(&mut self) {
        assert!(!self.has_begun(), "a replay must be kept from before the first tick");
        self.kept_replay = Recorder::new(Vec::new(), self.world()).ok();
    }

    /// The run so far, as `--record` writes it, if it is being [kept](Self::keep_replay).
    pub fn kept_replay(&self) -> Option<Vec<u8>> {
        self.kept_replay.clone()?.close().ok()
    }

    /// Whether it has files to save when it ends.
    pub fn has_files(&self) -> bool {
        !self.outputs.is_empty()
    }

    /// The game's name.
    pub(super) fn title(&self) -> &str {
        &self.world().resource::<Setup>().game
    }

    /// The run so far, as `--report` writes it.
    pub fn report(&self) -> serde_json::Value {
        serde_json::json!(Report::of(self.world()))
    }

    /// The run so far, as a headless run prints it: a short table, and what to fix first.
    pub fn summary(&self) -> String {
        describe(self.title(), self.world())
    }

    /// Whether any tick has been played.
    pub(super) fn has_begun(&self) -> bool {
        self.ticks_played > 0
    }

    /// Whether there are no more ticks to play, whatever the reason.
    pub fn is_over(&self) -> bool {
        self.end.is_some()
            || self.ticks == Some(self.ticks_played)
            || self.options.without_window().is_some() && self.has_reached_at()
            || os::is_interrupted()
    }

    /// Whether the tick that `--at` names has been played.
    pub(super) fn has_reached_at(&self) -> bool {
        let Tick(tick) = *self.world().resource();
        self.has_begun() && self.options.at.is_some_and(|at| tick >= at)
    }

    /// Plays one tick, and feeds it to the files. Breaks, and plays none, once the run is over.
    pub fn step(&mut self) -> ControlFlow<()> {
        if self.is_over() {
            return ControlFlow::Break(());
        }
        self.end = self.play_tick().transpose();
        self.has_failed = matches!(self.end, Some(Err(_)));
        ControlFlow::Continue(())
    }

    /// Plays every tick that is left, saves the files, and makes the `--check`.
    pub fn finish(&mut self) -> Result<AppExit, RunError> {
        while self.step().is_continue() {}
        RunError::unless_interrupted()?;
        self.stop()
    }

    /// Ends the run where it stands, saves the files, and makes the `--check`.
    pub(super) fn stop(&mut self) -> Result<AppExit, RunError> {
        if !self.has_begun() {
            // Every file needs a tick to describe, even if the window closed before the first.
            self.step().continue_value().ok_or(RunError::Interrupted)?;
        }
        self.show(Problems::warnings);
        let end = self.end.replace(Ok(AppExit::Success));
        let exit = end
            .unwrap_or(Ok(AppExit::Success))
            .inspect_err(|_| self.outputs = Outputs::default())?;
        self.outputs.finish(self.app.world_mut())?;
        match self.world().resource::<Summary>().faults() {
            Some(faults) if self.options.check => Err(RunError::Check(faults)),
            _ => Ok(exit),
        }
    }

    /// Whether it was played to its end, so that there is something to sum up.
    pub(super) fn is_complete(&self) -> bool {
        !self.has_failed && !os::is_interrupted()
    }

    /// Gives the game's exit, if it has asked for one.
    fn play_tick(&mut self) -> Result<Option<AppExit>, RunError> {
        let world = self.app.world_mut();
        if let Some(playback) = &mut self.playback {
            playback.before_tick(world);
            self.options.override_settings(world.resource_mut());
        }
        if let Some(player) = &mut self.random_player {
            player.play(world);
        }
        let is_paused = Pause::holds_next_frame(world);
        self.outputs.before_tick(world, is_paused);
        self.kept_replay.iter_mut().for_each(|replay| replay.begin_tick(world));

        self.ticks_played += 1;
        match is_paused {
            // `update` would also forget the components that the last tick removed.
            true => self.app.main_mut().run_default_schedule(),
            false => self.app.update(),
        }

        self.show_problems()?;
        let world = self.app.world_mut();
        if let (Some(playback), Some(path)) = (&mut self.playback, &self.options.replay) {
            playback.check(world).map_err(|cause| RunError::of_file("replay", path, cause))?;
        }
        if !is_paused {
            Summary::observe(world);
        }
        self.outputs.tick(world, is_paused);
        self.kept_replay.take_if(|replay| replay.end_tick(world).is_err());
        if self.outputs.have_all_failed() && !self.in_window {
            self.outputs.finish(world)?;
        }
        Ok(self.app.should_exit())
    }

    /// Shows those of the `warnings` that are new.
    fn show(&mut self, warnings: fn(&Problems) -> &[String]) {
        let warnings = warnings(self.app.world().resource());
        for warning in warnings.iter().skip(self.warnings_shown) {
            os::tell_author(format_args!("warning: {warning}"));
        }
        self.warnings_shown = warnings.len();
    }

    fn show_problems(&mut self) -> Result<(), RunError> {
        self.show(Problems::settled_warnings);
        let problems = self.app.world().resource::<Problems>();
        let Some(failure) = problems.failure().map(String::from) else { return Ok(()) };
        Err(RunError::Failed([vec![failure], self.rescue()].concat().join("\n")))
    }

    /// Saves the replay of a game that cannot go on, and says so. A game that fails in its first
    /// tick has no play to keep, so an older file stays.
    fn rescue(&mut self) -> Vec<String> {
        let outputs = std::mem::take(&mut self.outputs);
        if self.ticks_played > 1 { outputs.rescue(self.app.world()) } else { Vec::new() }
    }
}

/// The replay of a run that panics is what reproduces the panic.
impl Drop for Run {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.rescue().iter().for_each(os::complain);
        }
    }
}

/// What a viewer needs.
impl Run {
    /// From now on, the play goes on whatever becomes of its files.
    pub(super) fn show_in_window(&mut self) {
        self.in_window = true;
    }

    /// Why files have been given up, oldest first.
    pub(super) fn lost_files(&self) -> &[String] {
        self.outputs.failures()
    }

    /// The page of the overlay that `--overlay` opens.
    pub(super) fn overlay_page(&self) -> Option<&str> {
        self.options.overlay.as_deref()
    }

    /// Whether `--at` names a tick, which a window plays up to and pauses at.
    pub(super) fn has_at(&self) -> bool {
        self.options.at.is_some()
    }

    /// Why the game or its replay has failed, if it has.
    pub(super) fn failure(&self) -> Option<&RunError> {
        self.end.as_ref()?.as_ref().err()
    }

    /// Whether a replay steers the game.
    pub(super) fn is_replaying(&self) -> bool {
        self.playback.is_some()
    }

    /// Whether a replay is being saved.
    pub(super) fn is_recording(&self) -> bool {
        self.outputs.includes(<crate::host::replay::ReplayFile as super::Output>::OPTION)
    }
}
