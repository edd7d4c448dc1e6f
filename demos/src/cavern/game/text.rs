//! Lines of text across the middle of the screen.

use super::IN_PLAY;
use crate::cavern::SCREEN;
use beamtime_amiga::prelude::*;

/// A line that shows for a moment in play.
pub(super) fn banner(text: String) -> impl Bundle {
    (line(text, Rgb12::WHITE, 92), Lifetime(Ticks(90)), IN_PLAY)
}

pub(super) fn line(text: impl Into<String>, colour: Rgb12, y: i32) -> impl Bundle {
    (
        Text::new(text.into()).with_colour(colour).centred(),
        Position::new(SCREEN.max.x / 2, y),
        OnScreen,
    )
}
