//! Effects and tunes on the AY-3-8912.

mod ay;
mod prices;

use ay::{CHANNELS, Chip, Registers};
use beamtime::budget::{Category, Cycles, Ledger, Price};
use beamtime::motion::Motion;
use beamtime::sound::{Audio, Channels, Effect, Tune};
use beamtime::{Machine, Observe, Problems};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

/// Plays effects and a tune on the three channels. Sound moves on once a frame, so it drags when
/// frames overrun. What `React` asks for starts in the next tick.
#[derive(Resource, Default)]
pub struct Sound {
    effects: Channels<Effect, CHANNELS>,
    music: Option<(Tune, u64)>,
    registers: Registers,
}

impl Sound {
    /// Starts an effect, on a channel that the tune leaves free or in place of its third voice.
    pub fn play(&mut self, effect: &Effect) {
        self.effects.request(*effect);
    }

    /// Starts a tune of up to three voices from its beginning, in place of any other.
    pub fn play_music(&mut self, tune: &Tune) {
        self.music = Some((tune.clone(), 0));
    }

    /// Stops the tune.
    pub fn stop_music(&mut self) {
        self.music = None;
    }

    /// Whether a tune is playing.
    pub fn has_music(&self) -> bool {
        self.music.is_some()
    }

    fn voices(&self) -> usize {
        self.music.as_ref().map_or(0, |(tune, _)| tune.voices())
    }

    /// Sets the registers for the next frame, and returns what that takes.
    fn advance(&mut self) -> Cycles {
        self.music.take_if(|(tune, tick)| tune.is_over(*tick));
        let starts = self.effects.advance(self.voices());
        let (old, mut steps) = (self.registers, self.voices());
        for channel in 0..CHANNELS {
            let effect = self.effects.get(channel).and_then(|(effect, age)| effect.step(age));
            let music = self.music.as_ref().and_then(|(tune, tick)| tune.step(channel, *tick));
            self.registers.set(channel, effect.or(music));
            steps += usize::from(effect.is_some());
        }
        if let Some((_, tick)) = &mut self.music {
            *tick += 1;
        }
        let writes = self.registers.changes_from(&old);
        prices::START.times(starts) + prices::STEP.times(steps) + prices::WRITE.times(writes)
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Sound>()
        .add_systems(PostUpdate, advance.before(Motion::Move))
        .add_systems(Last, render.in_set(Observe));
}

fn advance(mut sound: ResMut<Sound>, mut ledger: ResMut<Ledger>, mut problems: ResMut<Problems>) {
    if sound.voices() > CHANNELS {
        let voices = sound.voices();
        problems.fail(format!("a tune has {voices} voices, and the Vectrex has 3; leave some out"));
    }
    ledger.charge(Category::Upkeep, Price::estimated("sound", sound.advance().0));
}

fn render(
    mut audio: If<ResMut<Audio>>,
    sound: Res<Sound>,
    (machine, ledger): (Res<Machine>, Res<Ledger>),
    mut chip: Local<Chip>,
) {
    chip.write(&sound.registers);
    audio.begin_tick();
    audio.render(machine.period(ledger.total()), machine.clock_hz, || chip.sample());
}

#[cfg(test)]
mod tests {
    use super::*;
    use beamtime::budget::Ticks;

    #[test]
    fn silence_is_free_and_only_changed_registers_are_written() {
        let mut sound = Sound::default();
        assert_eq!(sound.advance(), Cycles::ZERO);
        sound.play(&Effect::tone(440).lasting(Ticks(2)));
        let period_mixer_and_volume = prices::WRITE * 3;
        assert_eq!(sound.advance(), prices::START + prices::STEP + period_mixer_and_volume);
        assert_eq!(sound.advance(), prices::STEP);
        assert_eq!(sound.advance(), prices::WRITE);
        assert_eq!(sound.advance(), Cycles::ZERO);
    }
}
