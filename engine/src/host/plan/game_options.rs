//! The options that games and platforms add, and how a replay keeps them.

use super::Options;
use crate::host::outputs::OutputKind;
use crate::host::{CommandLine, Output, RunError};
use crate::os;
use bevy_app::App;
use bevy_ecs::prelude::*;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, Id, value_parser};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Adds to a game's command line.
///
/// ```
/// # use beamtime::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// #[derive(clap::Args, Resource)]
/// struct Options {
///     /// The level to start on
///     #[arg(long, default_value_t = 1)]
///     level: u8,
/// }
///
/// app.add_options::<Options>();
/// let run = Run::with_args(app, ["--ticks", "1", "--level", "3"]).unwrap();
/// assert_eq!(run.world().resource::<Options>().level, 3);
/// ```
pub trait AddOptions {
    /// Adds options that change the game. `T` is a resource from now on, with its defaults, and
    /// has the values that were given before `Startup` runs. Replays keep them.
    fn add_options<T: Args + Resource>(&mut self) -> &mut Self;

    /// Adds an option that names a file to write.
    fn add_output<O: Output>(&mut self) -> &mut Self;
}

impl AddOptions for App {
    fn add_options<T: Args + Resource>(&mut self) -> &mut Self {
        crate::tick::require_platform(self);
        let set = OptionSet { augment: augment::<T>, insert: insert_options::<T> };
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

fn augment<T: Args>(mut command: Command) -> Command {
    // clap names a group after each struct, and two modules may each have an `Options`.
    let is_taken = |id: &Id| command.get_groups().any(|group| group.get_id() == id);
    if let Some(id) = T::group_id().filter(is_taken) {
        let unique = format!("{id} {}", command.get_groups().count());
        command = command.mut_group(id, |group| group.id(unique));
    }
    T::augment_args(command.next_help_heading(None))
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
pub(crate) struct Added {
    options: Vec<OptionSet>,
    pub(crate) outputs: Vec<OutputKind>,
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
    pub(crate) fn parse(&self, line: &CommandLine) -> Result<ArgMatches, RunError> {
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
        let command = Options::augment_args(game).args(files).bin_name(name);
        check_names(&command)?;
        let mut args = line.args.clone();
        if os::HAS_STRAY_ARGUMENTS {
            args.retain(|word| is_known(&word.to_string_lossy(), &command));
        }
        Ok(command.try_get_matches_from(args)?)
    }

    /// The game's own options as words of a command line, each from the first of `sources` in
    /// which it was given.
    pub(crate) fn game_words(&self, sources: &[&ArgMatches]) -> Vec<String> {
        let command = self.game_command();
        let source = |arg| Some((arg, *sources.iter().find(|matches| was_given(arg, matches))?));
        let (places, named): (Vec<_>, Vec<_>) =
            command.get_arguments().filter_map(source).partition(|(arg, _)| arg.is_positional());
        let mut words: Vec<_> = named.iter().flat_map(|(arg, given)| spell(arg, given)).collect();
        words.extend((!places.is_empty()).then(|| "--".into()));
        words.extend(places.iter().flat_map(|(arg, given)| spell(arg, given)));
        words
    }

    /// Reads the game's own options from words that [`game_words`](Self::game_words) gave.
    pub(crate) fn parse_game(&self, words: &[String]) -> Result<ArgMatches, clap::Error> {
        self.game_command().try_get_matches_from(words)
    }

    /// The game's options that were given with other values than they were recorded with.
    pub(crate) fn changes(&self, given: &ArgMatches, recorded: &ArgMatches) -> Vec<String> {
        let command = self.game_command();
        let differs =
            |arg: &&Arg| was_given(arg, given) && values(arg, given) != values(arg, recorded);
        command.get_arguments().filter(differs).flat_map(|arg| spell(arg, given)).collect()
    }

    /// Puts the game's own options into the world.
    pub(crate) fn insert(&self, given: &ArgMatches, world: &mut World) -> Result<(), clap::Error> {
        self.options.iter().try_for_each(|set| (set.insert)(given, world))
    }
}

/// Whether `word` is anything but an option that the game does not have. If not, it says so.
fn is_known(word: &str, command: &Command) -> bool {
    let flag = word.split_once('=').map_or(word, |(flag, _)| flag);
    let mut known = command.get_arguments().flat_map(flags).chain(["--help".into()]);
    let is_known = !flag.starts_with("--") || known.any(|known| known == flag);
    if !is_known {
        os::tell_author(format_args!("note: {flag} is not one of the game's options"));
    }
    is_known
}

/// clap checks this only in debug builds, and there it panics.
fn check_names(command: &Command) -> Result<(), RunError> {
    let mut taken = BTreeSet::new();
    for arg in command.get_arguments() {
        let mut names = flags(arg).chain([arg.get_id().to_string()]);
        if let Some(name) = names.find(|name| !taken.insert(name.clone())) {
            let remedy = "the engine or the platform may have one, so rename the game's";
            return Err(RunError::Failed(format!("two options are called {name}; {remedy}")));
        }
    }
    Ok(())
}

/// The long flag and then the short one, as far as `arg` has them.
fn flags(arg: &Arg) -> impl Iterator<Item = String> {
    let long = arg.get_long().map(|long| format!("--{long}"));
    long.into_iter().chain(arg.get_short().map(|short| format!("-{short}")))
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
    let Some(flag) = flags(arg).next() else { return values(arg, matches) };
    match arg.get_action() {
        ArgAction::Count => vec![flag; matches.get_count(id).into()],
        action if !action.takes_values() => vec![flag],
        _ => {
            let uses = matches.get_raw_occurrences(id).into_iter().flatten();
            let uses = uses.map(|values| values.map(|v| v.to_string_lossy().into()).collect());
            uses.flat_map(|values: Vec<String>| match (&values[..], arg.get_value_delimiter()) {
                ([value], _) => vec![format!("{flag}={value}")],
                ([_, ..], Some(comma)) => {
                    vec![format!("{flag}={}", values.join(&comma.to_string()))]
                }
                _ => [vec![flag.clone()], values].concat(),
            })
            .collect()
        }
    }
}
