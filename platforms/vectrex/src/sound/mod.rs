//! Effects and tunes on the AY-3-8912.

mod ay;
mod port;
mod streams;

pub(crate) use ay::REGISTERS;

use crate::board::{Arg, Board};
use crate::runtime::{Phase, SharedRuntime};
use ay::{CHANNELS, Chip};
use beamtime::budget::{Category, Cycles, Ledger, Price};
use beamtime::sound::{Audio, Clip, Effect, Tune};
use beamtime::{Draw, Machine, Observe, Problems, Tick};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use rustc_hash::FxHashMap;

/// With this much in ROM no sound is added to it, so that the 6809's addresses do not run out.
const LAST_SOUND: usize = 44 * 1024;

/// Plays effects and a tune on the three channels. Sound moves on once a frame, so it drags when
/// frames overrun. What `React` asks for starts in the next tick.
///
/// ```
/// # use beamtime_vectrex::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Vectrex::default());
/// let mut sound = app.world_mut().resource_mut::<Sound>(); // A system takes `ResMut<Sound>`.
/// sound.play(&Effect::noise(400).fading());
/// sound.play_music(&Tune::new(Ticks(6), &[(Instrument::LEAD, "a4 - c5 e5")])?);
/// assert!(sound.has_music());
/// # Ok::<(), ArtError>(())
/// ```
#[derive(Resource, Default)]
pub struct Sound {
    /// What has been asked for since the last tick.
    effects: Vec<Effect>,
    is_music_new: bool,
    /// With the ticks that it has played.
    music: Option<(Tune, u64)>,
    /// The address of each effect and tune in ROM.
    linked_effects: FxHashMap<Effect, u16>,
    linked_tunes: FxHashMap<Tune, u16>,
    /// That of `update_sound`, once there has been any.
    update: Option<u16>,
}

impl Sound {
    /// Starts an effect, on a channel that the tune leaves free or in place of its third voice.
    pub fn play(&mut self, effect: &Effect) {
        if !effect.is_over(0) && !self.effects.contains(effect) {
            self.effects.push(*effect);
        }
    }

    /// Starts a tune of up to three voices from its beginning, in place of any other.
    pub fn play_music(&mut self, tune: &Tune) {
        (self.music, self.is_music_new) = (Some((tune.clone(), 0)), true);
    }

    /// Stops the tune.
    pub fn stop_music(&mut self) {
        self.is_music_new |= self.music.take().is_some();
    }

    /// Whether a tune is playing.
    pub fn has_music(&self) -> bool {
        self.music.is_some()
    }

    /// Runs the player for one tick, and returns its cycles.
    fn advance(&mut self, board: &mut Board, problems: &mut Problems) -> Cycles {
        self.is_music_new |= self.music.take_if(|(tune, tick)| tune.is_over(*tick)).is_some();
        let mut cycles = Cycles::ZERO;
        if self.update.is_none() && (self.music.is_some() || !self.effects.is_empty()) {
            board.link("runtime/sound", include_str!("player.a09"));
            self.update = Some(board.address("update_sound"));
            cycles += board.call(board.address("reset_sound"), &[]);
        }
        let Some(update) = self.update else { return cycles };
        if std::mem::take(&mut self.is_music_new) {
            let tune =
                self.link_music(board, problems).unwrap_or_else(|| board.address("no_music"));
            cycles += board.call(board.address("play_music"), &[Arg::U(tune)]);
        }
        // What plays must not depend on the order of the game's systems.
        self.effects.sort();
        for effect in self.effects.drain(..) {
            if self.linked_effects.contains_key(&effect) || has_room(board, problems) {
                let stream = *self
                    .linked_effects
                    .entry(effect)
                    .or_insert_with(|| streams::effect(board, &effect));
                cycles += board.call(board.address("play_effect"), &[Arg::U(stream)]);
            }
        }
        if let Some((_, tick)) = &mut self.music {
            *tick += 1;
        }
        cycles + board.call(update, &[])
    }

    fn link_music(&mut self, board: &mut Board, problems: &mut Problems) -> Option<u16> {
        let (tune, _) = self.music.as_ref()?;
        if tune.voices() > CHANNELS {
            let voices = tune.voices();
            problems
                .fail(format!("a tune has {voices} voices, and the Vectrex has 3; leave some out"));
        }
        if !self.linked_tunes.contains_key(tune) && has_room(board, problems) {
            let (address, is_whole) = streams::tune(board, tune);
            self.linked_tunes.insert(tune.clone(), address);
            if !is_whole {
                problems.warn(
                    "a voice of a tune takes over 6 KB of ROM, or 40 minutes, and only its start is \
                     played. Make it shorter, or split it into several tunes.",
                );
            }
        }
        self.linked_tunes.get(tune).copied()
    }
}

fn has_room(board: &Board, problems: &mut Problems) -> bool {
    let has_room = board.rom_end() < LAST_SOUND;
    if !has_room {
        problems.warn(
            "the game is far over a cartridge's 32 KB, so new sounds are not played. Each different \
             effect and tune takes ROM: choose from a few.",
        );
    }
    has_room
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Sound>()
        .add_systems(Draw, advance.in_set(Phase::Sound))
        .add_systems(Last, render.in_set(Observe));
}

fn advance(
    runtime: Res<SharedRuntime>,
    mut sound: ResMut<Sound>,
    (mut ledger, mut problems): (ResMut<Ledger>, ResMut<Problems>),
    (tick, mut played): (Res<Tick>, Local<Option<Tick>>),
) {
    // A paused frame is drawn again within the same tick.
    if played.replace(*tick) == Some(*tick) {
        return;
    }
    let cycles = sound.advance(&mut runtime.lock().board, &mut problems);
    ledger.charge(Category::Upkeep, Price::measured("sound", cycles.0));
}

fn render(
    mut audio: If<ResMut<Audio>>,
    runtime: Res<SharedRuntime>,
    (machine, ledger): (Res<Machine>, Res<Ledger>),
    mut chip: Local<Chip>,
) {
    chip.write(&runtime.lock().board.core.via().sound);
    audio.begin_tick();
    audio.render(machine.period(ledger.total()), machine.clock_hz, || chip.sample());
}

#[cfg(test)]
mod tests;
