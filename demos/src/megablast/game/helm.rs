//! How the fighter is flown, by a player or by the bot.

use beamtime_vectrex::prelude::*;

pub(super) const SPEED: Fixed = Fixed::ratio(9, 4);
pub(super) const REACH: i32 = 104;

/// What the pilot asks for.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Helm {
    /// From -1, full left, to 1.
    pub steer: Fixed,
    pub fire: bool,
}
