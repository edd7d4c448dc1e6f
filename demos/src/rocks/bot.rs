//! Plays for both players when nobody is at the keys.

use super::Rock;
use super::ships::{PORTS, SHOT_SPEED, SHOT_TICKS, Ship, TURN};
use beamtime_vectrex::prelude::*;

/// Each ship aims ahead of the nearest rock, and goes after it if it is out of range.
pub(super) fn play(
    ships: Query<(&Port, &Position, &Rotation), With<Ship>>,
    rocks: Query<(&Position, &Velocity, &SpawnOrder), With<Rock>>,
    tick: Res<Tick>,
    mut controls: ResMut<Controls>,
) {
    for port in PORTS {
        let ship = ships.iter().find(|(owner, ..)| **owner == port);
        let target = ship.and_then(|(_, at, rotation)| {
            let distance = |rock: &Position| (**rock - **at).length();
            let (rock, drift, _) =
                rocks.iter().min_by_key(|(rock, _, order)| (distance(rock), **order))?;
            let flight = distance(rock).floor() / SHOT_SPEED;
            let aim = Angle::of(**rock + **drift * flight - **at);
            Some((i32::from((aim - rotation.0).0 as i8), flight))
        });
        let (error, flight) = target.unwrap_or((0, 0));
        let (slack, is_far) = (i32::from(TURN) / 2, flight > SHOT_TICKS as i32 / 2);
        let is_aimed = target.is_some() && error.abs() < 4 * slack;
        controls.set(LEFT.on(port), error > slack).set(RIGHT.on(port), error < -slack);
        controls.set(UP.on(port), is_aimed && is_far);
        controls.set(FIRE.on(port), is_aimed || ship.is_none() && tick.0.is_multiple_of(2));
    }
}
