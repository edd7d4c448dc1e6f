//! The sound of an exported disk: the stores to Paula's registers that each tick's playing comes to.
//!
//! A note starts in three steps. Near the start of a frame its channel is stopped and pointed at the
//! sample. At the frame's end the channel is started. In the next frame it is pointed at the repeat.

use super::Sound;
use super::paula::{CHANNELS, Voice};
use crate::board::{Board, Step, UNCOUNTED};
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::Arc;

const DMACON: u32 = 0xdf_f096;
const AUD0LC: u32 = 0xdf_f0a0;

#[derive(Default)]
pub(crate) struct SoundTrack {
    /// Where each sample is on the board. A word of silence follows it.
    addresses: FxHashMap<Arc<[i8]>, u32>,
    /// The pointer, the length, and the period with the volume, of each channel that is on.
    channels: [Option<[u32; 3]>; CHANNELS],
}

impl SoundTrack {
    /// Puts the samples that this tick plays on the board. Their bytes have been counted.
    pub fn load(&mut self, sound: &Sound, board: &mut Board) {
        for voice in sound.timeline.iter().flat_map(|(voices, _)| voices).flatten() {
            let data = &voice.waveform.data;
            if !self.addresses.contains_key(data)
                && let Some(address) = board.allocate(UNCOUNTED, data.len().next_multiple_of(2) + 2)
            {
                let word = |pair: &[i8]| {
                    u16::from_be_bytes([0, 1].map(|n| pair.get(n).map_or(0, |&it| it as u8)))
                };
                board.load(address, &data.chunks(2).map(word).collect::<Vec<_>>());
                self.addresses.insert(data.clone(), address);
            }
        }
    }

    /// Notes that all the channels have been stopped.
    pub fn silence(&mut self) {
        self.channels = Default::default();
    }

    /// This tick's stores: those near the start of its frame, and those at its end.
    pub fn stores(&mut self, sound: &Sound) -> [Vec<Step>; 2] {
        let (mut stores, mut stopped, mut started) = (Vec::new(), 0, 0);
        for channel in 0..CHANNELS {
            let voices = || sound.timeline.iter().rev().map(|(voices, _)| voices[channel].as_ref());
            let (old, restart) =
                (self.channels[channel].take(), voices().find_map(|it| it?.restart));
            let Some(voice) = voices().next().flatten() else {
                stopped |= u16::from(old.is_some()) << channel;
                continue;
            };
            let part =
                restart.map_or(voice.waveform.repeat.clone(), |it| it..voice.waveform.data.len());
            let (new, starts) = (self.registers(voice, part), restart.is_some() || old.is_none());
            let at = AUD0LC + 16 * channel as u32;
            let all = [
                Step::StoreLong(at, new[0]),
                Step::StoreWord(at + 4, new[1] as u16),
                Step::StoreLong(at + 6, new[2]),
            ];
            stores
                .extend((0..3).filter(|&n| old.is_none_or(|old| old[n] != new[n])).map(|n| all[n]));
            started |= u16::from(starts) << channel;
            self.channels[channel] = Some(new);
        }
        let switch = |channels: u16, on: u16| {
            (channels != 0).then_some(Step::StoreWord(DMACON, on | channels))
        };
        [
            switch(stopped | started, 0).into_iter().chain(stores).collect(),
            switch(started, 0x8000).into_iter().collect(),
        ]
    }

    /// The registers that play a `part` of a voice's data, or silence if that is empty.
    fn registers(&self, voice: &Voice, part: Range<usize>) -> [u32; 3] {
        let data = &voice.waveform.data;
        let (start, words) = match part.len() / 2 {
            0 => (data.len().next_multiple_of(2), 1),
            words => (part.start & !1, words),
        };
        let address = self.addresses.get(data).copied().unwrap_or_default() + start as u32;
        [address, words as u32, u32::from(voice.period) << 16 | u32::from(voice.volume)]
    }
}
