//! Flies to the next pad when nobody is at the keys.

use super::flight::{Craft, Flight, SOFT, TURN, tilt};
use super::moon::{HIGHEST_PEAK, Moon, PADS};
use beamtime_vectrex::prelude::*;

/// It climbs clear of the peaks, crosses them, and comes down once it is over the pad.
pub(super) fn play(
    craft: Single<(&Position, &Rotation, &Velocity), With<Craft>>,
    (flight, moon): (Res<Flight>, Res<Moon>),
    mut controls: ResMut<Controls>,
) {
    let (at, rotation, velocity) = *craft;
    let way = moon.pads[(flight.pad + 1).min(PADS - 1)] - at.floor();
    let (is_over, is_clear) = (way.x.abs() < 30, at.y > HIGHEST_PEAK - 30);
    let speed = |distance: i32, most: i32| Fixed::from_bits((distance * 3).clamp(-most, most));
    let across = if is_over || is_clear { speed(way.x, 260) } else { Fixed::ZERO };
    let rise = match is_over {
        true => speed(way.y + 9, 200).min(-SOFT / 2),
        false => speed(HIGHEST_PEAK + 50 - at.floor().y, 230),
    };
    let lean = ((velocity.x - across).to_bits() / 3).clamp(-30, 30) - tilt(rotation);
    controls.set(LEFT, lean >= TURN).set(RIGHT, lean <= -TURN).set(FIRE, velocity.y < rise);
}
