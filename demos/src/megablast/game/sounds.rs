//! The effects and the music.

use beamtime_vectrex::prelude::*;

pub(super) const SHOT: Effect =
    Effect::tone(1500).slide_to(500).lasting(Ticks(4)).volume(9).fading();
pub(super) const DIVE: Effect =
    Effect::tone(1200).slide_to(250).lasting(Ticks(30)).volume(10).priority(1);
pub(super) const KILL: Effect =
    Effect::noise(900).slide_to(250).lasting(Ticks(12)).fading().priority(2);
pub(super) const PICKUP: Effect = Effect::tone(660)
    .lasting(Ticks(3))
    .then(Effect::tone(880).lasting(Ticks(3)))
    .then(Effect::tone(1320).lasting(Ticks(10)).fading())
    .priority(3);
pub(super) const CRASH: Effect =
    Effect::noise(500).slide_to(90).lasting(Ticks(55)).fading().priority(4);

pub(super) fn title() -> Result<Tune, ArtError> {
    let lead =
        "e4 - b4 - g4 a4 b4 - | c5 - b4 a4 g4 - e4 - | d4 - a4 - f#4 g4 a4 - | b4 - - - f#4 - . .";
    let bass =
        "e2 . e3 . e2 . e3 . | c2 . c3 . c2 . c3 . | d2 . d3 . d2 . d3 . | b1 . b2 . b1 . b2 .";
    Tune::new(Ticks(8), &[(Instrument::LEAD, lead), (Instrument::BASS, bass)])
}

/// One voice, which leaves two for the effects.
pub(super) fn battle() -> Result<Tune, ArtError> {
    let bass = "e2 . e2 e3 e2 . g2 a2 | e2 . e2 e3 e2 . d3 b2 | c2 . c2 c3 c2 . e2 g2 | d2 . d2 d3 b1 . b2 .";
    Tune::new(Ticks(7), &[(Instrument::BASS, bass)])
}

pub(super) fn game_over() -> Result<Tune, ArtError> {
    let lament = [(Instrument::LEAD, "b4 - g4 - e4 - d#4 - e4 - - -")];
    Tune::new(Ticks(9), &lament).map(Tune::once)
}
