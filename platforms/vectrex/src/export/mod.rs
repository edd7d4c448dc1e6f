//! `--export-cart`, `--export-asm` and `--export-from`: a run as a cartridge, as its source, and
//! as the start of a port.

pub mod boot;
mod cartridge;
mod header;
mod main_loops;
mod pairs;
mod phrases;
mod project;
mod recording;
mod slots;
mod table;

use crate::board::{Board, RAM_BYTES};
use crate::limits::ROM_BYTES;
use crate::runtime::SharedRuntime;
use beamtime::Problems;
use beamtime::host::{AddOptions, CommandLine, Output, OutputFile, OutputResult};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use cartridge::{Cartridge, Misfit, PLAYER_STACK};
use project::Survey;
use recording::Recording;
use std::io::Write;

#[derive(clap::Args, Resource)]
#[command(next_help_heading = "Vectrex")]
struct ExportOptions {
    /// Start --export-cart or --export-asm at this tick of the run, which --ticks ends
    #[arg(long, value_name = "TICK")]
    export_from: Option<u64>,
    #[arg(skip)]
    is_exporting: bool,
}

pub(crate) fn plugin(app: &mut App) {
    app.add_options::<ExportOptions>()
        .add_output::<CartridgeFile>()
        .add_output::<SourceFile>()
        .add_plugins(project::plugin)
        .add_systems(PreStartup, check_options);
}

fn check_options(options: Res<ExportOptions>, mut problems: ResMut<Problems>) {
    if options.export_from.is_some() && !options.is_exporting {
        problems.fail(
            "--export-from only says where an export starts. Add --export-cart, or --export-asm with a file.",
        );
    }
}

fn start_recording(world: &mut World) -> Recording {
    let mut options = world.resource_mut::<ExportOptions>();
    options.is_exporting = true;
    Recording::new(options.export_from.unwrap_or(0))
}

fn title(world: &World) -> &str {
    world.get_resource::<CommandLine>().and_then(CommandLine::name).unwrap_or("beamtime")
}

struct CartridgeFile(OutputFile, Recording);

impl Output for CartridgeFile {
    const OPTION: &str = "export-cart";
    const FILE: &str = "F.bin";
    const HELP: &str = "Write the run as a Vectrex cartridge that loops";
    const PLAYS_RUN: bool = true;

    fn start(file: OutputFile, world: &mut World) -> OutputResult<Self> {
        Ok(Self(file, start_recording(world)))
    }

    fn tick(&mut self, world: &mut World) -> OutputResult {
        let (fitting, tick) = (self.1.ticks.len(), world.resource::<beamtime::Tick>().0);
        self.1.tick(world);
        if self.1.calls_bios {
            return Err(format!(
                "tick {tick} is drawn by the `bios` method, and a cartridge must run without the \
                 BIOS, so {fitting} ticks would fit. Draw with `tuned` or `classic`"
            )
            .into());
        }
        match self.1.is_full() {
            true => Err(too_long(&world.resource::<SharedRuntime>().lock().board, &self.1).into()),
            false => Ok(()),
        }
    }

    fn finish(self, world: &mut World) -> OutputResult<OutputFile> {
        let (Self(mut file, recording), board) =
            (self, &world.resource::<SharedRuntime>().lock().board);
        if recording.ticks.is_empty() {
            return Err(format!(
                "the run has no ticks to export; give --ticks {} or more",
                recording.from.saturating_add(1)
            )
            .into());
        }
        let cartridge = Cartridge::of(board, &recording, recording.ticks.len(), title(world));
        let cartridge = cartridge.map_err(|_| too_long(board, &recording))?;
        file.write_all(&cartridge.bytes)?;
        // The file is the result. If nobody reads this list, that is no reason to lose it.
        write!(std::io::stderr(), "{}{}", cartridge.summary, header::settling_advice(world)).ok();
        Ok(file)
    }
}

/// Why the whole of a recording is no cartridge, and how much of it would be.
fn too_long(board: &Board, recording: &Recording) -> String {
    let misfit = |count: usize| Cartridge::of(board, recording, count, "").err();
    let counts: Vec<_> = (1..=recording.ticks.len()).collect();
    let fitting = counts.partition_point(|&count| misfit(count).is_none());
    let (end, kilobytes) = (recording.from + fitting as u64, ROM_BYTES / 1024);
    let cause = match misfit((fitting + 1).min(counts.len())) {
        Some(Misfit::Ram(bytes)) => format!(
            "tick {end} needs {bytes} bytes of RAM, with {PLAYER_STACK} to play it back, and a Vectrex has {RAM_BYTES}"
        ),
        _ if fitting == 0 => format!("not even 1 tick fits a cartridge's {kilobytes} KB"),
        _ => format!("the run is too long for a cartridge's {kilobytes} KB"),
    };
    match fitting {
        0 => format!("{cause}. The summary says what takes the room"),
        _ => format!("{cause}: {fitting} ticks would fit. Use --ticks {end}"),
    }
}

const ONE_FILE: &str = "--export-asm writes one file here. For a project that you can port the \
    game in, end the name with a slash: --export-asm FOLDER/";

/// With no recording, it is the main file of a project.
struct SourceFile(OutputFile, Option<Recording>);

impl Output for SourceFile {
    const OPTION: &str = "export-asm";
    const FILE: &str = "F.a09|FOLDER/";
    const HELP: &str = "Write the 6809 code that priced the run, as source for asm80. \
        In a folder, write a project for a port of the game";
    const IN_FOLDER: Option<&str> = Some(project::MAIN);

    fn start(file: OutputFile, world: &mut World) -> OutputResult<Self> {
        if file.folder().is_none() {
            return Ok(Self(file, Some(start_recording(world))));
        }
        world.insert_resource(Survey::new(world));
        Ok(Self(file, None))
    }

    fn tick(&mut self, world: &mut World) -> OutputResult {
        match &mut self.1 {
            Some(recording) if recording.is_full() => {}
            Some(recording) => recording.tick(world),
            None => world.resource_scope(|world, mut survey: Mut<Survey>| survey.note_rules(world)),
        }
        Ok(())
    }

    fn finish(self, world: &mut World) -> OutputResult<OutputFile> {
        let Self(mut file, recording) = self;
        let Some(recording) = recording else {
            let report = project::write(&mut file, world, title(world))?;
            write!(std::io::stderr(), "{report}").ok();
            return Ok(file);
        };
        let board = &world.resource::<SharedRuntime>().lock().board;
        let can_play = !(recording.calls_bios || recording.ticks.is_empty());
        let whole = can_play
            .then(|| Cartridge::of(board, &recording, recording.ticks.len(), title(world)).ok());
        let source = whole
            .flatten()
            .map_or_else(|| cartridge::routines(board), |cartridge| cartridge.source);
        file.write_all(source.as_bytes())?;
        writeln!(std::io::stderr(), "{ONE_FILE}").ok();
        Ok(file)
    }
}
