//! The options that every game has, apart from those that name a file to write.

use crate::Settings;
use crate::budget::Cycles;
use crate::collision::StrategyKind;
use bevy_ecs::prelude::*;
use clap::builder::{RangedU64ValueParser, TypedValueParser};
use std::ffi::OsStr;
use std::num::IntErrorKind;
use std::path::PathBuf;

/// The longest run: 23 days at 50 Hz.
const MOST_TICKS: u64 = 100_000_000;
const MOST_CYCLES: u64 = 1_000_000_000;
const MOST_SEEDS: u64 = 1_000_000;

fn from_one_to<T: TryFrom<u64> + Clone + Send + Sync>(most: u64) -> Number<T> {
    Number(RangedU64ValueParser::new().range(1..=most))
}

fn any_number() -> Number<u64> {
    Number(RangedU64ValueParser::new())
}

/// Reads a number with or without commas between its thousands, since the engine prints them.
#[derive(Clone)]
struct Number<T: TryFrom<u64>>(RangedU64ValueParser<T>);

impl<T: TryFrom<u64> + Clone + Send + Sync + 'static> TypedValueParser for Number<T>
where
    RangedU64ValueParser<T>: TypedValueParser<Value = T>,
{
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<T, clap::Error> {
        let digits = |text: &str| match text.replace(',', "").parse::<u64>() {
            Ok(number) if text.split(',').skip(1).all(|group| group.len() == 3) => Ok(number),
            Err(error) if *error.kind() == IntErrorKind::PosOverflow => Err("it is too large"),
            _ => Err("give a whole number with no sign, such as 30000 or 30,000"),
        };
        self.0.parse_ref(command, arg, digits.parse_ref(command, arg, value)?.to_string().as_ref())
    }
}

#[derive(clap::Args, Clone, Debug)]
#[group(id = "beamtime")]
#[command(next_help_heading = "Running")]
pub(crate) struct Options {
    /// Run without a window, as fast as possible. Needs --ticks or --replay
    #[arg(long)]
    headless: bool,

    /// Stop after N ticks
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = from_one_to::<u64>(MOST_TICKS))]
    pub ticks: Option<u64>,

    /// Seed the game's random numbers
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = any_number())]
    pub seed: Option<u64>,

    /// Override every rule's strategy: auto, all-pairs, round-robin or every-nth:N
    #[arg(long, value_name = "NAME")]
    pub strategy: Option<StrategyKind>,

    /// Override the cycles that a frame may take
    #[arg(long, value_name = "CYCLES", allow_negative_numbers = true)]
    #[arg(value_parser = from_one_to::<u32>(MOST_CYCLES))]
    pub budget: Option<u32>,

    /// Show the overlay, in the window and in pictures, open at its budget page or another
    #[arg(long, value_name = "PAGE", num_args = 0..=1, default_missing_value = "budget")]
    pub overlay: Option<String>,

    /// Let the game play itself in the window, as it does with --headless
    #[arg(long, conflicts_with = "replay")]
    pub autoplay: bool,

    /// Work the controls at random, from the seed
    #[arg(long, conflicts_with_all = ["replay", "autoplay"])]
    pub random_input: bool,

    /// Play a file that --record made, and check that the game goes the same way
    #[arg(long, value_name = "F")]
    pub replay: Option<PathBuf>,

    /// Play the replay's input into a game that has changed, and let it go its own way
    #[arg(long, requires = "replay")]
    pub input_only: bool,

    /// Open the replay paused at this tick. With --headless, stop there
    #[arg(long, value_name = "TICK", allow_negative_numbers = true)]
    #[arg(requires = "replay", conflicts_with = "ticks", value_parser = any_number())]
    pub at: Option<u64>,

    /// Exit 1 if a tick overran, the game is over a limit of memory or of the display, or a hit
    /// was missed or went unread
    #[arg(long, help_heading = "Profiling")]
    pub check: bool,

    /// Price the same run under each strategy, side by side
    #[arg(long, help_heading = "Profiling", conflicts_with_all = ["strategy", "search"])]
    pub compare: bool,

    /// Play N seeds on all cores; report the worst tick, and save its replay
    #[arg(long, help_heading = "Profiling", value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = from_one_to::<u64>(MOST_SEEDS), conflicts_with = "replay")]
    pub search: Option<u64>,
}

impl Options {
    /// The option that rules out a window, if there is one.
    pub(crate) fn without_window(&self) -> Option<&'static str> {
        let options = [
            (self.search.is_some(), "--search"),
            (self.compare, "--compare"),
            (self.headless, "--headless"),
        ];
        options.into_iter().find_map(|(given, name)| given.then_some(name))
    }

    /// Whether the audit is needed, whatever files are written.
    pub(crate) fn audits(&self) -> bool {
        self.overlay.is_some() || self.check || self.compare || self.search.is_some()
    }

    /// Lays `--budget` and `--strategy` over the game's or the replay's own settings.
    pub(crate) fn override_settings(&self, mut settings: Mut<Settings>) {
        if let Some(budget) = self.budget {
            settings.budget = Some(Cycles(budget));
        }
        if let Some(strategy) = self.strategy {
            settings.strategy = Some(strategy);
            settings.rule_strategies.clear();
        }
    }
}
