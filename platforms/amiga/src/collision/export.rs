//! `--export-asm`.

use crate::m68k;
use beamtime::host::{Output, OutputFile, OutputResult};
use beamtime::prelude::*;
use std::io::Write;

pub(super) struct Assembly(OutputFile);

impl Output for Assembly {
    const OPTION: &'static str = "export-asm";
    const FILE: &'static str = "F.s";
    const HELP: &'static str =
        "Write the 68000 routines that the run was priced with, as commented source";

    fn start(file: OutputFile, _: &mut World) -> OutputResult<Self> {
        Ok(Self(file))
    }

    fn finish(mut self, _: &mut World) -> OutputResult<OutputFile> {
        self.0.write_all(m68k::source().as_bytes())?;
        Ok(self.0)
    }
}
