//! The player, against the engine's own choice of channels and its own steps of each sound.

use super::*;
use crate::runtime::Runtime;
use beamtime::budget::Ticks;
use beamtime::math::Rng;
use beamtime::sound::{Channels, Instrument, Step, Wave};

/// What a channel of the chip plays: its volume, and its tone's period or else `None` for noise.
fn heard(registers: &[u8; 16], channel: usize) -> Option<(u8, Option<u16>)> {
    let tone = u16::from_le_bytes([registers[2 * channel], registers[2 * channel + 1]]);
    let is_off = [0, 3].map(|shift| registers[7] >> (channel + shift) & 1 == 1);
    let volume = registers[8 + channel];
    assert!(volume == 0 || is_off[0] != is_off[1]);
    (volume > 0).then_some((volume, is_off[1].then_some(tone)))
}

#[test]
fn the_player_plays_what_the_engine_would() {
    let voices = [
        (Instrument::LEAD, "a4 - - - c5 . e5 -"),
        (Instrument::DRUM, "g3 ."),
        (Instrument::BASS, "c2 . . d2"),
    ];
    let mut rng = Rng::new(1);
    for count in [0, 1, 2, 3] {
        let (board, problems) = (&mut Runtime::default().board, &mut Problems::default());
        let (mut sound, mut channels) = (Sound::default(), Channels::<Effect, CHANNELS>::default());
        let tune = Tune::new(Ticks(5), &voices[..count]).ok();
        tune.iter().for_each(|tune| sound.play_music(tune));
        let effects: Vec<_> = (0..6)
            .map(|n| Effect::new([Wave::Square, Wave::Noise][n % 2], 200 + 100 * n as u16))
            .map(|it| it.slide_to(900).fading().lasting(Ticks(4 * rng.range(1..=9) as u32 + 2)))
            .zip([0, 0, 0, 1, 1, 2])
            .map(|(effect, priority)| effect.priority(priority))
            .collect();
        for tick in 0..400 {
            // The player sees that an effect is over only as it steps it, so none starts in such a tick.
            if tick % 4 == 0 {
                let effect = rng.pick(&effects).unwrap();
                sound.play(effect);
                channels.request(*effect);
            }
            sound.advance(board, problems);
            channels.advance(count);
            for channel in 0..CHANNELS {
                let effect = channels.get(channel).and_then(|(effect, age)| effect.step(age));
                let step = effect.or(tune.as_ref().and_then(|tune| tune.step(channel, tick)));
                let wanted = |step: Step| {
                    (step.volume, (step.wave != Wave::Noise).then(|| ay::period(step)))
                };
                assert_eq!(
                    heard(&board.core.via().sound, channel),
                    step.map(wanted),
                    "{count} {tick} {channel}"
                );
            }
        }
    }
}

#[test]
fn a_game_with_no_sound_has_no_player() {
    let board = &mut Runtime::default().board;
    assert_eq!(Sound::default().advance(board, &mut Problems::default()), Cycles::ZERO);
    assert_eq!(board.find("update_sound"), None);
}
