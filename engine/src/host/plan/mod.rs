//! A command line, checked against its replay and its files before any tick runs.

mod command_line;
mod game_options;
mod options;

pub use command_line::CommandLine;
pub use game_options::AddOptions;
pub(super) use options::Options;

use crate::Machine;
use crate::host::autoplay::HasAutopilot;
use crate::host::outputs::{Opened, OutputKind};
use crate::host::replay::{Playback, Replay, ReplayFile, Setup};
use crate::host::{Output, RunError};
use crate::os::Saves;
use crate::profile::overlay::Overlay;
use bevy_ecs::prelude::*;
use clap::{ArgMatches, FromArgMatches};
use game_options::Added;
use std::path::{Path, PathBuf};

/// What a run is going to do.
pub(crate) struct Plan {
    pub line: CommandLine,
    pub options: Options,
    pub setup: Setup,
    pub playback: Option<Playback>,
    /// How many ticks to play, unless the game ends first.
    pub ticks: Option<u64>,
    pub files: Opened,
    /// The output that plays a run on the machine, if the platform has one.
    pub export: Option<OutputKind>,
}

impl Plan {
    /// Reads the world's [`CommandLine`], and puts the game's own options into the world.
    pub(crate) fn read(world: &mut World) -> Result<Self, RunError> {
        let line = world.get_resource_or_init::<CommandLine>().clone();
        let added = world.get_resource_or_init::<Added>().clone();
        let given = added.parse(&line)?;
        let mut options = Options::from_arg_matches(&given)?;
        if options.search.is_some() && !options.autoplay {
            options.random_input |= !world.contains_resource::<HasAutopilot>();
        }
        let setup = Setup {
            game: line.name.clone().unwrap_or_default(),
            platform: world.resource::<Machine>().name.into(),
            seed: options.seed,
            options: added.game_words(&[&given]),
            autoplay: options.autoplay
                || options.without_window().is_some() && !options.random_input,
            saves: Default::default(),
        };
        let (ticks, files) = (options.ticks, Opened::default());
        let export = added.outputs.iter().copied().find(|kind| kind.plays_run);
        let mut plan = Self { line, options, setup, playback: None, ticks, files, export };
        let game_options = match plan.options.replay.clone() {
            Some(path) => plan
                .follow_replay(&path, &added, &given)
                .map_err(|cause| RunError::of_file("replay", &path, cause))?,
            None => given.clone(),
        };
        plan.check_length()?;
        added.insert(&game_options, world)?;
        if let Some(page) = &plan.options.overlay {
            let opened = Overlay::new(world).open(page);
            opened.map_err(|cause| RunError::Failed(format!("--overlay: {cause}")))?;
        }
        plan.open_files(&added, &given)?;
        Ok(plan)
    }

    /// Gives the game its player's saves, if a person is going to play it.
    pub(crate) fn open_saves(&mut self, world: &mut World) {
        let is_played =
            self.playback.is_none() && !self.setup.autoplay && !self.options.random_input;
        if let Some(saves) = Saves::of_user().filter(|_| is_played) {
            self.setup.saves = crate::storage::open(world, saves);
        }
    }

    /// Takes the set-up and the length from a replay, and gives the game's options: those in it,
    /// under those that were given. The replay's hashes show whether that is still the same game.
    fn follow_replay(
        &mut self,
        path: &Path,
        added: &Added,
        given: &ArgMatches,
    ) -> Result<ArgMatches, String> {
        let replay = Replay::open(path).map_err(|cause| cause.to_string())?;
        let (ours, theirs) = (&self.setup, &replay.setup);
        let both_named = !ours.game.is_empty() && !theirs.game.is_empty();
        if ours.platform != theirs.platform || both_named && ours.game != theirs.game {
            return Err(format!(
                "it is from another game, {} ({}); this is {} ({})",
                theirs.game, theirs.platform, ours.game, ours.platform
            ));
        }
        let recorded = added.parse_game(&theirs.options).map_err(|_| {
            format!("it has options that this game does not take: {}", theirs.options.join(" "))
        })?;
        if let Some(seed) = ours.seed.filter(|seed| *seed != theirs.seed.unwrap_or(0)) {
            return Err(format!("it was not recorded with --seed {seed}; leave that out"));
        }
        let (options, changes) =
            (added.game_words(&[given, &recorded]), added.changes(given, &recorded));
        let game_options = added.parse_game(&options).map_err(|_| {
            format!("it has {}, which rules out {}", theirs.options.join(" "), changes.join(" "))
        })?;
        self.ticks = Some(self.replay_length(replay.ticks)?);
        self.setup = Setup { options, ..replay.setup.clone() };
        self.playback = Some(Playback::new(replay, self.options.input_only, changes));
        Ok(game_options)
    }

    fn replay_length(&self, recorded: u64) -> Result<u64, String> {
        match (self.options.ticks, self.options.at) {
            (Some(ticks), _) if ticks > recorded => {
                Err(format!("it has {recorded} ticks, too few for --ticks {ticks}"))
            }
            (_, Some(at)) if at >= recorded => {
                Err(format!("its last tick is {}, so it cannot open --at {at}", recorded - 1))
            }
            (ticks, _) => Ok(ticks.unwrap_or(recorded)),
        }
    }

    fn check_length(&self) -> Result<(), RunError> {
        let (Some(option), None) = (self.options.without_window(), self.ticks) else {
            return Ok(());
        };
        let or_replay = if self.options.search.is_some() { "" } else { " or --replay F" };
        Err(RunError::Failed(format!("{option} needs --ticks N{or_replay}, to know when to stop")))
    }

    fn open_files(&mut self, added: &Added, given: &ArgMatches) -> Result<(), RunError> {
        for kind in &added.outputs {
            if let Some(path) = given.get_one::<PathBuf>(kind.option) {
                self.files.add(*kind, path)?;
            }
        }
        if self.options.search.is_some() && !given.contains_id(ReplayFile::OPTION) {
            let path = format!("{}-worst.replay", self.setup.game);
            self.files.add(OutputKind::of::<ReplayFile>().unnamed(), path.as_ref())?;
        }
        if let Some(replay) = &self.options.replay
            && let Some(option) = self.files.option_for(replay)
        {
            let cause = format!("--{option} would replace it; give that another file");
            return Err(RunError::of_file("replay", replay, cause));
        }
        Ok(())
    }
}
