//! `--export-disk`, `--export-asm` and `--export-from`: a run as a disk, and as its source.
//!
//! ```text
//!  the board's tapes ─► recording ─► parts ─► main loops ─► disk, and its source
//! ```

mod disk;
mod main_loop;
mod part;
mod recording;
mod sizes;
mod summary;

use crate::board::SharedBoard;
use beamtime::host::{AddOptions, Output, OutputFile, OutputResult};
use beamtime::prelude::*;
use disk::Disk;
use recording::Recording;
use std::io::Write;

#[derive(clap::Args, Resource)]
#[command(next_help_heading = "Amiga")]
struct ExportOptions {
    /// Start --export-disk or --export-asm at this tick of the run, which --ticks ends
    #[arg(long, value_name = "TICK")]
    export_from: Option<u64>,
}

pub(crate) fn plugin(app: &mut App) {
    app.add_options::<ExportOptions>()
        .add_output::<DiskFile>()
        .add_output::<SourceFile>()
        .add_systems(PreStartup, check_options);
}

fn check_options(
    options: Res<ExportOptions>,
    recording: Option<Res<Recording>>,
    mut problems: ResMut<Problems>,
) {
    if options.export_from.is_some() && recording.is_none() {
        problems.fail(
            "--export-from only says where an export starts. Add --export-disk or --export-asm.",
        );
    }
}

/// Both files are made from one recording.
fn start_recording(world: &mut World) {
    world.insert_resource(Recording::new(
        world.resource::<ExportOptions>().export_from.unwrap_or(0),
    ));
}

fn record(world: &mut World, step: fn(&mut Recording, &World)) {
    world.resource_scope(|world, mut recording: Mut<Recording>| step(&mut recording, world));
}

struct DiskFile(OutputFile);

impl Output for DiskFile {
    const OPTION: &str = "export-disk";
    const FILE: &str = "F.adf";
    const HELP: &str = "Write the run as an Amiga disk that boots and loops";
    const PLAYS_RUN: bool = true;

    fn start(file: OutputFile, world: &mut World) -> OutputResult<Self> {
        start_recording(world);
        Ok(Self(file))
    }

    fn before_tick(&mut self, world: &mut World) {
        record(world, Recording::before_tick);
    }

    fn tick(&mut self, world: &mut World) -> OutputResult {
        record(world, Recording::tick);
        world.resource::<Recording>().misfit.clone().map_or(Ok(()), |misfit| Err(misfit.into()))
    }

    fn finish(mut self, world: &mut World) -> OutputResult<OutputFile> {
        let recording = world.resource::<Recording>();
        if recording.parts.is_empty() {
            let needed = recording.from.saturating_add(1);
            return Err(
                format!("the run has no ticks to export; give --ticks {needed} or more").into()
            );
        }
        self.0.write_all(&Disk::of(recording, &world.resource::<SharedBoard>().lock()).bytes)?;
        // The file is the result. If nobody reads this, that is no reason to lose it.
        write!(std::io::stderr(), "{}", recording.summary.text()).ok();
        Ok(self.0)
    }
}

struct SourceFile(OutputFile);

impl Output for SourceFile {
    const OPTION: &str = "export-asm";
    const FILE: &str = "F.s";
    const HELP: &str = "Write the 68000 code that priced the run, as source for GNU as";

    fn start(file: OutputFile, world: &mut World) -> OutputResult<Self> {
        start_recording(world);
        Ok(Self(file))
    }

    fn before_tick(&mut self, world: &mut World) {
        record(world, Recording::before_tick);
    }

    fn tick(&mut self, world: &mut World) -> OutputResult {
        record(world, Recording::tick);
        Ok(())
    }

    fn finish(mut self, world: &mut World) -> OutputResult<OutputFile> {
        let disk = Disk::of(world.resource::<Recording>(), &world.resource::<SharedBoard>().lock());
        if let Some(misfit) = &world.resource::<Recording>().misfit {
            let note = format!("The source has all the routines, but not all the ticks: {misfit}.");
            writeln!(self.0, "* {note}\n*")?;
            writeln!(std::io::stderr(), "warning: {note}").ok();
        }
        self.0.write_all(disk.source.as_bytes())?;
        Ok(self.0)
    }
}
