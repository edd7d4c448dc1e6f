//! A run's sound as a file.

use super::{SAMPLE_RATE, Stereo};
use crate::host::{OutputError, OutputFile};
use std::io::{self, Seek, Write};

const HEADER_BYTES: u32 = 44;

/// A 16-bit stereo WAV file, which takes its place only once it is finished.
pub struct Wav {
    file: OutputFile,
    bytes: u32,
}

impl Wav {
    /// Starts the file.
    pub fn new(file: OutputFile) -> Result<Self, OutputError> {
        let mut wav = Self { file, bytes: 0 };
        wav.write_header()?;
        Ok(wav)
    }

    /// Adds samples to the end.
    pub fn add(&mut self, samples: &[Stereo]) -> Result<(), OutputError> {
        let bytes: Vec<u8> =
            samples.as_flattened().iter().flat_map(|at| at.to_le_bytes()).collect();
        let written = if bytes.len() > (u32::MAX - HEADER_BYTES - self.bytes) as usize {
            Err(io::Error::other("a WAV file holds only six hours; run fewer ticks"))
        } else {
            self.bytes += bytes.len() as u32;
            self.file.write_all(&bytes)
        };
        written.map_err(|cause| self.file.error(cause))
    }

    /// Puts the file in place.
    pub fn finish(mut self) -> Result<(), OutputError> {
        self.write_header()?;
        self.file.commit()
    }

    fn write_header(&mut self) -> Result<(), OutputError> {
        let text = |id: &[u8; 4]| u32::from_le_bytes(*id);
        let (pcm_stereo, four_bytes_of_16_bits) = (2 << 16 | 1, 16 << 16 | 4);
        let riff = [text(b"RIFF"), HEADER_BYTES - 8 + self.bytes, text(b"WAVE")];
        let format =
            [text(b"fmt "), 16, pcm_stereo, SAMPLE_RATE, SAMPLE_RATE * 4, four_bytes_of_16_bits];
        let words = [&riff[..], &format, &[text(b"data"), self.bytes]].concat();
        let header: Vec<u8> = words.into_iter().flat_map(u32::to_le_bytes).collect();
        let written = self.file.rewind().and_then(|()| self.file.write_all(&header));
        written.map_err(|cause| self.file.error(cause))
    }
}
