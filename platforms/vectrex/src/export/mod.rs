//! `--export-cart` and `--export-asm`: a run as a cartridge, and as its source.

mod cartridge;
mod lists;
mod playback;
mod recording;

use crate::machine::ROM_BYTES;
use beamtime::host::{AddOptions, Output, OutputFile, OutputResult};
use bevy_app::App;
use bevy_ecs::prelude::*;
use cartridge::Cartridge;
use recording::Recording;
use std::io::Write;

pub(crate) fn plugin(app: &mut App) {
    app.add_output::<CartridgeFile>().add_output::<SourceFile>();
}

struct CartridgeFile(OutputFile, Recording);

impl Output for CartridgeFile {
    const OPTION: &str = "export-cart";
    const FILE: &str = "F.bin";
    const HELP: &str = "Write the run as a Vectrex cartridge that loops";

    fn start(file: OutputFile, _: &mut World) -> OutputResult<Self> {
        Ok(Self(file, Recording::default()))
    }

    fn tick(&mut self, world: &mut World) -> OutputResult {
        let tick = self.1.ticks.len();
        self.1.tick(world);
        if self.1.calls_bios {
            return Err(format!(
                "tick {tick} is drawn by the `bios` method, and a cartridge must run without the \
                 BIOS, so {tick} ticks would fit. Draw with `tuned` or `classic`"
            )
            .into());
        }
        if self.1.is_full() { Err(too_long(&self.1).into()) } else { Ok(()) }
    }

    fn finish(self, _: &mut World) -> OutputResult<OutputFile> {
        let Self(mut file, recording) = self;
        if recording.ticks.is_empty() {
            return Err("the run has no ticks to export; give --ticks 1 or more".into());
        }
        let cartridge = Cartridge::of(&recording, recording.ticks.len());
        let cartridge = cartridge.ok_or_else(|| too_long(&recording))?;
        file.write_all(cartridge.program.bytes())?;
        // The file is the result. If nobody reads this list, that is no reason to lose it.
        write!(std::io::stderr(), "{}", cartridge.summary).ok();
        Ok(file)
    }
}

fn too_long(recording: &Recording) -> String {
    let lengths: Vec<_> = (1..=recording.ticks.len()).collect();
    let kilobytes = ROM_BYTES / 1024;
    match lengths.partition_point(|&ticks| Cartridge::of(recording, ticks).is_some()) {
        0 => format!(
            "not even 1 tick fits a cartridge's {kilobytes} KB; draw fewer shapes, or have fewer rules"
        ),
        ticks => format!(
            "the run is too long for a cartridge's {kilobytes} KB: {ticks} ticks would fit. Use --ticks {ticks}"
        ),
    }
}

struct SourceFile(OutputFile, Recording);

impl Output for SourceFile {
    const OPTION: &str = "export-asm";
    const FILE: &str = "F.a09";
    const HELP: &str =
        "Write the 6809 routines and shapes that priced the run, as source for asm80";

    fn start(file: OutputFile, _: &mut World) -> OutputResult<Self> {
        Ok(Self(file, Recording::default()))
    }

    fn tick(&mut self, world: &mut World) -> OutputResult {
        if !self.1.is_full() {
            self.1.tick(world);
        }
        Ok(())
    }

    fn finish(self, _: &mut World) -> OutputResult<OutputFile> {
        let Self(mut file, recording) = self;
        let whole =
            (!recording.calls_bios).then(|| Cartridge::of(&recording, recording.ticks.len()));
        let program = match whole.flatten() {
            Some(cartridge) => cartridge.program,
            None => cartridge::routines(&recording).map_err(|_| {
                "the run's shapes need more than the 6809's 64 KB; give fewer --ticks, or use fewer angles and zooms"
            })?,
        };
        file.write_all(program.source().as_bytes())?;
        Ok(file)
    }
}
