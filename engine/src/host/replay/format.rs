//! The replay file.
//!
//! | Bytes | What |
//! |---|---|
//! | 8 | `BEAMTIME` |
//! | 2 | The format's number |
//! | any | The [`Setup`], then a [`TickRecord`] for each tick, in postcard's encoding |
//! | 8 | The number of ticks |
//! | 4 | The CRC-32 of everything so far |
//! | 4 | `END.`, without which the file has been cut short |
//!
//! Fixed-size numbers are little-endian. A change to any type that is stored needs a new number,
//! and so does a change to what counts as a contact. Format 1 has the same layout.

use crate::Settings;
use crate::input::InputState;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use std::io::{self, Read, Write};
use std::path::Path;

const MAGIC: &[u8] = b"BEAMTIME";
const FORMAT: u16 = 2;
const END: &[u8] = b"END.";
/// The longest replay: 1 GiB, which is days of play.
const MOST_BYTES: u64 = 1 << 30;

/// How a run was started.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub game: String,
    pub platform: String,
    /// `None` leaves the game its own seed.
    pub seed: Option<u64>,
    /// The game's own options, as words of a command line.
    pub options: Vec<String>,
    pub autoplay: bool,
    /// The saved resources that it started with.
    pub saves: crate::storage::Snapshot,
}

/// One tick.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct TickRecord {
    /// The settings that it started with, unless they are those of the tick before.
    pub settings: Option<Settings>,
    /// Its input, likewise.
    pub input: Option<InputState>,
    /// The gate's decisions, likewise.
    pub decisions: Option<Vec<bool>>,
    /// The low bits of the state hash at its end, or [`TickRecord::UNFINISHED`].
    pub hash: [u8; 4],
}

impl TickRecord {
    /// Stands for the hash of a tick in which the game failed, and is not checked.
    pub(super) const UNFINISHED: [u8; 4] = [0; 4];
}

/// Why a file cannot be played.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unplayable {
    #[error("it cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("it is not a Beamtime replay; --record makes one")]
    NotAReplay,
    #[error("it is from a newer version (format {0}; this one reads {FORMAT}); update the game")]
    Newer(u16),
    #[error("it is cut short; copy it again")]
    CutShort,
    #[error("it is damaged; copy it again")]
    Damaged,
    #[error("it is over the limit of 1 GiB; record fewer ticks")]
    TooLong,
}

/// Writes a replay a tick at a time.
#[derive(Clone)]
pub(super) struct Writer<W> {
    file: W,
    checksum: crc32fast::Hasher,
    bytes: u64,
    ticks: u64,
}

impl<W: Write> Writer<W> {
    pub(super) fn new(file: W, setup: &Setup) -> io::Result<Self> {
        let mut writer = Self { file, checksum: crc32fast::Hasher::new(), bytes: 0, ticks: 0 };
        writer.write(MAGIC)?;
        writer.write(&FORMAT.to_le_bytes())?;
        writer.encode(setup)?;
        Ok(writer)
    }

    pub(super) fn add(&mut self, step: &TickRecord) -> io::Result<()> {
        self.ticks += 1;
        self.encode(step)
    }

    pub(super) fn finish(mut self) -> io::Result<W> {
        self.write(&self.ticks.to_le_bytes())?;
        self.write(&self.checksum.clone().finalize().to_le_bytes())?;
        self.write(END)?;
        Ok(self.file)
    }

    fn encode(&mut self, value: &impl Serialize) -> io::Result<()> {
        self.write(&postcard::to_stdvec(value).map_err(io::Error::other)?)
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.bytes += bytes.len() as u64;
        if self.bytes > MOST_BYTES {
            return Err(io::Error::other(Unplayable::TooLong));
        }
        self.checksum.update(bytes);
        self.file.write_all(bytes)
    }
}

/// A replay that has been read and found whole.
#[derive(Debug)]
pub(crate) struct Replay {
    pub setup: Setup,
    pub ticks: u64,
    bytes: Vec<u8>,
    /// Where the next step starts.
    next: usize,
}

impl Replay {
    /// `-` is standard input.
    pub(crate) fn open(path: &Path) -> Result<Self, Unplayable> {
        Self::read(crate::os::open_input(path)?)
    }

    fn read(mut file: impl Read) -> Result<Self, Unplayable> {
        let mut bytes = Vec::new();
        file.by_ref().take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
        if !MAGIC.starts_with(&bytes) {
            return Err(Unplayable::NotAReplay);
        }
        file.take(MOST_BYTES).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MOST_BYTES {
            return Err(Unplayable::TooLong);
        }
        let (body, ticks) = unwrap(&bytes)?;
        let (setup, steps) = postcard::take_from_bytes(body).or(Err(Unplayable::Damaged))?;
        if ticks == 0 || count_steps(steps) != Some(ticks) {
            return Err(Unplayable::Damaged);
        }
        let next = MAGIC.len() + size_of_val(&FORMAT) + body.len() - steps.len();
        Ok(Self { setup, ticks, bytes, next })
    }

    /// Whether it was recorded when contacts were found as they are now.
    pub(super) fn has_todays_contacts(&self) -> bool {
        self.bytes[MAGIC.len()..].starts_with(&FORMAT.to_le_bytes())
    }

    /// The next of its `ticks` steps.
    pub(super) fn step(&mut self) -> TickRecord {
        let (step, rest) = postcard::take_from_bytes(&self.bytes[self.next..])
            .expect("every step was decoded when the file was read");
        self.next = self.bytes.len() - rest.len();
        step
    }
}

/// Checks the start and the end of a file, and gives what lies between and the number of ticks.
fn unwrap(file: &[u8]) -> Result<(&[u8], u64), Unplayable> {
    let start = file.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk);
    let (format, rest) = start.ok_or(Unplayable::CutShort)?;
    let format = u16::from_le_bytes(*format);
    if format > FORMAT {
        return Err(Unplayable::Newer(format));
    }
    let end = rest.strip_suffix(END).and_then(<[u8]>::split_last_chunk);
    let (rest, checksum) = end.ok_or(Unplayable::CutShort)?;
    let covered = &file[..file.len() - END.len() - checksum.len()];
    match rest.split_last_chunk() {
        Some((body, ticks)) if crc32fast::hash(covered) == u32::from_le_bytes(*checksum) => {
            Ok((body, u64::from_le_bytes(*ticks)))
        }
        _ => Err(Unplayable::Damaged),
    }
}

fn count_steps(mut bytes: &[u8]) -> Option<u64> {
    let mut steps = 0;
    while !bytes.is_empty() {
        bytes = postcard::take_from_bytes::<TickRecord>(bytes).ok()?.1;
        steps += 1;
    }
    Some(steps)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Rng;

    fn steps() -> [TickRecord; 2] {
        let first = TickRecord {
            settings: Some(Settings::default()),
            input: Some(InputState::default()),
            decisions: Some(vec![true, false]),
            hash: [1, 2, 3, 4],
        };
        [first, TickRecord::default()]
    }

    fn file() -> Vec<u8> {
        let setup = Setup { game: "rocks".into(), seed: Some(7), ..Setup::default() };
        let mut writer = Writer::new(Vec::new(), &setup).unwrap();
        steps().iter().for_each(|step| writer.add(step).unwrap());
        writer.finish().unwrap()
    }

    #[test]
    fn what_is_written_is_read_back() {
        let mut replay = Replay::read(&file()[..]).unwrap();
        assert_eq!((replay.setup.seed, replay.ticks), (Some(7), 2));
        assert_eq!([replay.step(), replay.step()], steps());
    }

    #[test]
    fn a_file_that_is_cut_anywhere_is_called_cut_short() {
        let file = file();
        for length in 0..file.len() {
            assert!(matches!(Replay::read(&file[..length]), Err(Unplayable::CutShort)), "{length}");
        }
    }

    #[test]
    fn no_flipped_bit_goes_unnoticed() {
        for bit in 0..file().len() * 8 {
            let mut file = file();
            file[bit / 8] ^= 1 << (bit % 8);
            assert!(Replay::read(&file[..]).is_err(), "bit {bit}");
        }
    }

    #[test]
    fn nonsense_under_a_good_checksum_is_refused_or_plays_to_its_end() {
        let mut rng = Rng::new(1);
        let mut refused = 0;
        for _ in 0..5000 {
            let mut file = file();
            let covered = file.len() - 8;
            for _ in 0..rng.range(1..=3) {
                file[rng.range(10..=covered as i32 - 1) as usize] = rng.bits() as u8;
            }
            let checksum = crc32fast::hash(&file[..covered]);
            file[covered..][..4].copy_from_slice(&checksum.to_le_bytes());
            match Replay::read(&file[..]) {
                Ok(mut replay) => (0..replay.ticks).for_each(|_| drop(replay.step())),
                Err(_) => refused += 1,
            }
        }
        assert!((1..5000).contains(&refused));
    }
}
