//! Lines of text across the middle of the screen.

use super::IN_PLAY;
use beamtime_vectrex::prelude::*;

pub(super) const SMALL: u8 = 9;

/// A line that shows for a moment in play.
pub(super) fn banner(text: impl Into<String>, y: i32) -> impl Bundle {
    (line(text, SMALL, y), Lifetime(Ticks(70)), IN_PLAY)
}

pub(super) fn line(text: impl Into<String>, size: u8, y: i32) -> impl Bundle {
    (Text::new(text.into()).size(size).centred(), Position::new(0, y), Label("text"))
}
