//! Where a game's arguments come from.

use crate::os;
use bevy_ecs::prelude::*;
use std::ffi::OsString;

/// The game's name and arguments. Insert one to change them from those of the process.
///
/// ```
/// # use beamtime::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// app.insert_resource(CommandLine::named("rocks"));
/// assert_eq!(app.world().resource::<CommandLine>().name(), Some("rocks"));
/// ```
#[derive(Resource, Clone, Debug)]
pub struct CommandLine {
    /// The name of the window and in replays.
    pub(crate) name: Option<String>,
    pub(crate) args: Vec<OsString>,
    /// The arguments that make this executable start this game. `None` if none are known to.
    pub(crate) launch: Option<Vec<OsString>>,
}

impl Default for CommandLine {
    fn default() -> Self {
        Self {
            name: os::program_name(),
            args: os::arguments().skip(1).collect(),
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

    /// The game's name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The first of the process's arguments, by which to choose a [`subcommand`](Self::subcommand).
    /// Unlike `std::env::args`, it works in a browser.
    pub fn first_argument() -> Option<String> {
        os::arguments().nth(1).map(|word| word.to_string_lossy().into())
    }

    /// The words that start the game, as its player typed them.
    pub(crate) fn invocation(&self) -> Vec<OsString> {
        os::arguments().take(1).chain(self.launch.iter().flatten().cloned()).collect()
    }
}
