//! Skip lab: small, fast shots at thin targets, to show what a shortcut saves and what it misses.

mod knobs;
mod range;
mod readout;
mod reference;

use beamtime_vectrex::prelude::*;

/// The skip lab demo, with its platform.
pub struct SkipLab;

/// The lab's instruments are no part of a game, so they charge nothing but their picture.
const INSTRUMENT: Cycles = Cycles::ZERO;

#[derive(Component)]
struct Shot;

#[derive(Component)]
struct Target;

impl Plugin for SkipLab {
    fn build(&self, app: &mut App) {
        app.add_plugins((
            Vectrex::default(),
            range::plugin,
            knobs::plugin,
            reference::plugin,
            readout::plugin,
        ));
    }
}
