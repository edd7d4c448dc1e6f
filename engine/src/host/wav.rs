//! A run's sound as a file.
//!
//! `hound` cannot give back the file that it writes to, so the header's eleven words are made here.

use crate::os::{Output, OutputFile, OutputResult};
use crate::sound::{Audio, SAMPLE_RATE};
use bevy_ecs::prelude::*;
use std::io::{self, Seek, Write};

const HEADER_BYTES: u32 = 44;
const MAX_DATA_BYTES: u32 = u32::MAX - HEADER_BYTES;

pub struct WavFile {
    file: OutputFile,
    data_bytes: u32,
}

impl Output for WavFile {
    const OPTION: &'static str = "wav";
    const FILE: &'static str = "F.wav";
    const HELP: &'static str = "Save the run's sound";
    const WHILE_PAUSED: bool = true;

    fn start(mut file: OutputFile, world: &mut World) -> OutputResult<Self> {
        world.init_resource::<Audio>();
        write_header(&mut file, MAX_DATA_BYTES)?;
        Ok(Self { file, data_bytes: 0 })
    }

    fn tick(&mut self, world: &mut World) -> OutputResult {
        let levels = world.resource::<Audio>().samples().as_flattened();
        let bytes: Vec<u8> = levels.iter().flat_map(|level| level.to_le_bytes()).collect();
        if bytes.len() > (MAX_DATA_BYTES - self.data_bytes) as usize {
            return Err("a WAV file holds only six hours; run fewer ticks".into());
        }
        self.data_bytes += bytes.len() as u32;
        Ok(self.file.write_all(&bytes)?)
    }

    /// A pipe keeps the first header, whose length players take to mean "until the end".
    fn finish(mut self, _: &mut World) -> OutputResult<OutputFile> {
        if self.file.can_rewind() {
            self.file.rewind()?;
            write_header(&mut self.file, self.data_bytes)?;
        }
        Ok(self.file)
    }
}

fn write_header(file: &mut impl Write, data_bytes: u32) -> io::Result<()> {
    let text = |id: &[u8; 4]| u32::from_le_bytes(*id);
    let (pcm_stereo, four_bytes_of_16_bits) = (2 << 16 | 1, 16 << 16 | 4);
    let riff = [text(b"RIFF"), HEADER_BYTES - 8 + data_bytes, text(b"WAVE")];
    let format =
        [text(b"fmt "), 16, pcm_stereo, SAMPLE_RATE, SAMPLE_RATE * 4, four_bytes_of_16_bits];
    let words = [&riff[..], &format, &[text(b"data"), data_bytes]].concat();
    words.iter().try_for_each(|word| file.write_all(&word.to_le_bytes()))
}
