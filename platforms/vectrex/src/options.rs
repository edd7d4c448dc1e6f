//! The command-line options that describe the console.

use crate::beam::Console;
use beamtime::budget::Cycles;
use beamtime::host::AddOptions;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use clap::value_parser;

#[derive(clap::Args, Resource)]
#[command(next_help_heading = "Vectrex")]
struct ConsoleOptions {
    /// Cycles that a ramp lasts beyond its scale: 3 in MAME, 0 in vecx
    #[arg(long, value_name = "CYCLES", value_parser = value_parser!(u32).range(..=i64::from(Console::MOST_OVERSHOOT)))]
    overshoot: Option<u32>,
    /// Extra cycles for Y to settle each time it is set; some consoles need 2 to 4
    #[arg(long, value_name = "CYCLES", value_parser = value_parser!(u32).range(..=i64::from(Console::MOST_SETTLING)))]
    y_settling: Option<u32>,
    /// Show the beam's drift
    #[arg(long)]
    drift: bool,
}

pub(crate) fn plugin(app: &mut App) {
    app.add_options::<ConsoleOptions>().add_systems(PreStartup, apply);
}

fn apply(options: Res<ConsoleOptions>, mut console: ResMut<Console>) {
    console.overshoot = options.overshoot.map_or(console.overshoot, Cycles);
    console.y_settling = options.y_settling.map_or(console.y_settling, Cycles);
    console.drift |= options.drift;
}
