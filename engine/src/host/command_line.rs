//! Where a game's arguments come from, and the options that games and platforms add.

use super::options::Options;
use super::output::{Output, OutputKind};
use bevy_app::App;
use bevy_ecs::prelude::*;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, value_parser};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The game's name and arguments. Insert one to change them from those of the process.
#[derive(Resource, Clone, Debug)]
pub struct CommandLine {
    /// The name of the window and in replays.
    pub(super) name: Option<String>,
    pub(super) args: Vec<OsString>,
    /// The arguments that make this executable start this game. `None` if none are known to.
    pub(super) launch: Option<Vec<OsString>>,
}

impl Default for CommandLine {
    fn default() -> Self {
        let program = std::env::current_exe().unwrap_or_default();
        Self {
            name: program.file_stem().map(|name| name.to_string_lossy().into()),
            args: std::env::args_os().skip(1).collect(),
            launch: Some(Vec::new()),
        }
    }
}

impl CommandLine {
    /// The process's arguments, for a game called `name` whatever its executable is called.
    pub fn named(name: &str) -> Self {
        Self { name: Some(name.into()), ..Self::default() }
    }

    /// For one of several games in an executable: the process's arguments after `name`.
    pub fn subcommand(name: &str) -> Self {
        let mut line = Self { launch: Some(vec![name.into()]), ..Self::named(name) };
        if line.args.first().is_some_and(|first| first == name) {
            line.args.remove(0);
        }
        line
    }

    /// These arguments, in place of the process's. Such a game plays any game's replay, and
    /// cannot start itself again for `--compare` and `--search`.
    pub fn from_args(args: impl IntoIterator<Item: Into<OsString>>) -> Self {
        Self { name: None, args: args.into_iter().map(Into::into).collect(), launch: None }
    }

    /// No arguments, for a game that reads the process's by itself.
    pub fn off() -> Self {
        Self { args: Vec::new(), launch: None, ..Self::default() }
    }

    /// The words that start the game, as its player typed them.
    pub(super) fn invocation(&self) -> Vec<OsString> {
        std::env::args_os().take(1).chain(self.launch.iter().flatten().cloned()).collect()
    }
}

/// Adds to a game's command line.
pub trait AddOptions {
    /// Adds options that change the game. `T` is a resource from now on, with its defaults, and
    /// has the values that were given before `Startup` runs. Replays keep them.
    fn add_options<T: Args + Resource>(&mut self) -> &mut Self;

    /// Adds an option that names a file to write.
    fn add_output<O: Output>(&mut self) -> &mut Self;
}

impl AddOptions for App {
    fn add_options<T: Args + Resource>(&mut self) -> &mut Self {
        let set = OptionSet { augment: T::augment_args, insert: insert_options::<T> };
        let world = self.world_mut();
        // Options that are required have no defaults to insert.
        if let Ok(defaults) = T::augment_args(bare()).try_get_matches_from([""; 0]) {
            insert_options::<T>(&defaults, world).ok();
        }
        world.get_resource_or_init::<Added>().options.push(set);
        self
    }

    fn add_output<O: Output>(&mut self) -> &mut Self {
        self.world_mut().get_resource_or_init::<Added>().outputs.push(OutputKind::of::<O>());
        self
    }
}

#[derive(Clone, Copy)]
struct OptionSet {
    augment: fn(Command) -> Command,
    insert: fn(&ArgMatches, &mut World) -> Result<(), clap::Error>,
}

/// A `T` that the game has inserted itself stays, unless one of its options was given.
fn insert_options<T: Args + Resource>(
    given: &ArgMatches,
    world: &mut World,
) -> Result<(), clap::Error> {
    let any_given = T::augment_args(bare()).get_arguments().any(|arg| was_given(arg, given));
    if any_given || !world.contains_resource::<T>() {
        world.insert_resource(T::from_arg_matches(given)?);
    }
    Ok(())
}

/// What has been added through [`AddOptions`].
#[derive(Resource, Clone, Default)]
pub(super) struct Added {
    options: Vec<OptionSet>,
    pub(super) outputs: Vec<OutputKind>,
}

fn bare() -> Command {
    Command::new("beamtime").no_binary_name(true)
}

impl Added {
    /// The game's own options alone.
    fn game_command(&self) -> Command {
        self.options.iter().fold(bare(), |command, set| (set.augment)(command))
    }

    /// Reads the whole command line. A replay may stand in for options that the game requires.
    pub(super) fn parse(&self, line: &CommandLine) -> Result<ArgMatches, clap::Error> {
        let game = self.game_command().mut_args(|arg| match arg.is_required_set() {
            true => arg.required(false).required_unless_present("replay"),
            false => arg,
        });
        let files = self.outputs.iter().map(|kind| {
            let arg = Arg::new(kind.option).long(kind.option).value_name(kind.file);
            arg.help(kind.help).help_heading("Files").value_parser(value_parser!(PathBuf))
        });
        let words = line.invocation();
        let words = words.iter().map(|word| Path::new(word).file_name().unwrap_or_default());
        let name = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
        Options::augment_args(game).args(files).bin_name(name).try_get_matches_from(&line.args)
    }

    /// The game's own options that were given, as words of a command line.
    pub(super) fn game_words(&self, given: &ArgMatches) -> Vec<String> {
        let command = self.game_command();
        let (places, named): (Vec<_>, Vec<_>) = command
            .get_arguments()
            .filter(|arg| was_given(arg, given))
            .partition(|arg| arg.is_positional());
        let mut words: Vec<_> = named.iter().flat_map(|arg| spell(arg, given)).collect();
        words.extend((!places.is_empty()).then(|| "--".into()));
        words.extend(places.iter().flat_map(|arg| values(arg, given)));
        words
    }

    /// Reads the game's own options from words that [`game_words`](Self::game_words) gave.
    pub(super) fn parse_game(&self, words: &[String]) -> Result<ArgMatches, clap::Error> {
        self.game_command().try_get_matches_from(words)
    }

    /// The first of the game's options that was given with another value than it was recorded with.
    pub(super) fn conflict(&self, given: &ArgMatches, recorded: &ArgMatches) -> Option<String> {
        let command = self.game_command();
        let differs =
            |arg: &&Arg| was_given(arg, given) && values(arg, given) != values(arg, recorded);
        command.get_arguments().find(differs).map(|arg| spell(arg, given).join(" "))
    }

    /// Puts the game's own options into the world.
    pub(super) fn insert(&self, given: &ArgMatches, world: &mut World) -> Result<(), clap::Error> {
        self.options.iter().try_for_each(|set| (set.insert)(given, world))
    }
}

fn was_given(arg: &Arg, matches: &ArgMatches) -> bool {
    let source = matches.value_source(arg.get_id().as_str());
    source.is_some_and(|source| source != ValueSource::DefaultValue)
}

fn values(arg: &Arg, matches: &ArgMatches) -> Vec<String> {
    let values = matches.get_raw(arg.get_id().as_str()).into_iter().flatten();
    values.map(|value| value.to_string_lossy().into()).collect()
}

/// The words that give `arg` the values that it has in `matches`.
fn spell(arg: &Arg, matches: &ArgMatches) -> Vec<String> {
    let id = arg.get_id().as_str();
    let flag = match (arg.get_long(), arg.get_short()) {
        (Some(long), _) => format!("--{long}"),
        (None, Some(short)) => format!("-{short}"),
        (None, None) => return values(arg, matches),
    };
    match arg.get_action() {
        ArgAction::Count => vec![flag; matches.get_count(id).into()],
        action if !action.takes_values() => vec![flag],
        _ => {
            let uses = matches.get_raw_occurrences(id).into_iter().flatten();
            let uses = uses.map(|values| values.map(|v| v.to_string_lossy().into()).collect());
            uses.flat_map(|values: Vec<String>| match &values[..] {
                [value] => vec![format!("{flag}={value}")],
                _ => [vec![flag.clone()], values].concat(),
            })
            .collect()
        }
    }
}
