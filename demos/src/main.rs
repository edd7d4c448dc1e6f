//! Runs one demo: `beamtime-demos [DEMO] [OPTIONS]`.

use beamtime_demos::DEMOS;
use beamtime_vectrex::prelude::*;
use std::io::{Write, stderr, stdout};

fn main() -> AppExit {
    let first = CommandLine::first_argument().unwrap_or_default();
    let name = if first.is_empty() || first.starts_with('-') { DEMOS[0].name } else { &first };
    let Some(demo) = DEMOS.iter().find(|demo| demo.name == name) else {
        writeln!(stderr(), "error: there is no demo called `{name}`\n\n{}", menu()).ok();
        return AppExit::from_code(2);
    };
    if matches!(&*first, "-h" | "--help") {
        writeln!(stdout(), "Usage: beamtime-demos [DEMO] [OPTIONS]\n\n{}\n", menu()).ok();
    }
    demo.app().insert_resource(CommandLine::subcommand(demo.name)).run()
}

fn menu() -> String {
    let rows = DEMOS.iter().map(|demo| format!("\n  {:<11}{}", demo.name, demo.about));
    format!("Demos (the first is the default):{}", rows.collect::<String>())
}
