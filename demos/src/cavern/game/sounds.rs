//! The effects and the music. Each tune has three voices, which leaves a channel for the effects.

use beamtime_amiga::prelude::*;

pub(super) const SHOT: Effect =
    Effect::new(Wave::Saw, 1400).slide_to(400).lasting(Ticks(5)).volume(10).fading();
pub(super) const DENT: Effect =
    Effect::noise(2400).lasting(Ticks(3)).volume(12).fading().priority(1);
pub(super) const KNOCK: Effect =
    Effect::new(Wave::Triangle, 160).slide_to(70).lasting(Ticks(6)).fading().priority(1);
pub(super) const FIRE_BALL: Effect =
    Effect::tone(300).slide_to(700).lasting(Ticks(6)).volume(11).fading().priority(1);
pub(super) const KILL: Effect =
    Effect::noise(800).slide_to(160).lasting(Ticks(14)).fading().priority(2);
pub(super) const GEM: Effect = Effect::tone(784)
    .lasting(Ticks(3))
    .then(Effect::tone(1175).lasting(Ticks(3)))
    .then(Effect::tone(1568).lasting(Ticks(12)).fading())
    .priority(3);
pub(super) const CRASH: Effect =
    Effect::noise(420).slide_to(50).lasting(Ticks(60)).fading().priority(4);

pub(super) fn title() -> Result<Tune, ArtError> {
    let lead = "d5 - - - a4 - - - | bb4 - - - f4 - g4 - | a4 - - - f4 - d4 - | e4 - - - - - . .";
    let drips = "d4 a4 f5 a4 d4 a4 f5 a4 | bb3 f4 d5 f4 bb3 f4 d5 f4 | f4 c5 a5 c5 f4 c5 a5 c5 | a3 e4 c#5 e4 a3 e4 c#5 e4";
    let bass = "d2 - - - - - - - | bb1 - - - - - - - | f2 - - - - - - - | a1 - - - - - - -";
    Tune::new(
        Ticks(10),
        &[(Instrument::LEAD, lead), (Instrument::PLUCK, drips), (Instrument::BASS, bass)],
    )
}

pub(super) fn flight() -> Result<Tune, ArtError> {
    let lead = "d4 . f4 a4 d5 - c5 a4 | bb4 - a4 f4 g4 - . . | c4 . e4 g4 c5 - bb4 g4 | a4 - - - . . e4 . | \
                d4 . f4 a4 d5 - e5 f5 | g5 - f5 d5 bb4 - d5 . | c5 - e5 c5 g4 - bb4 . | a4 - c#5 - e5 - . .";
    let bass = "d2 d2 d3 d2 d2 d2 d3 c3 | g2 g2 g3 g2 g2 g2 g3 f2 | c2 c2 c3 c2 c2 c2 c3 bb2 | a1 a1 a2 a1 a1 a1 a2 c#3";
    let drums = "g3 g7 g5 g7 g3 g3 g5 g7";
    Tune::new(
        Ticks(7),
        &[(Instrument::PLUCK, lead), (Instrument::BASS, bass), (Instrument::DRUM, drums)],
    )
}

pub(super) fn watcher() -> Result<Tune, ArtError> {
    let lead = "d5 a4 d5 eb5 d5 a4 ab4 a4 | d5 a4 d5 f5 eb5 d5 c#5 a4";
    let bass = "d2 d2 . d2 eb2 . d2 . | d2 d2 . d2 ab2 . a2 .";
    Tune::new(
        Ticks(5),
        &[(Instrument::PLUCK, lead), (Instrument::BASS, bass), (Instrument::DRUM, "g3 g7 g5 g3")],
    )
}

pub(super) fn game_over() -> Result<Tune, ArtError> {
    let voices = [
        (Instrument::LEAD, "a4 - f4 - e4 - c#4 - d4 - - -"),
        (Instrument::BASS, "d2 - - - a1 - - - d2 - - -"),
    ];
    Tune::new(Ticks(10), &voices).map(Tune::once)
}
