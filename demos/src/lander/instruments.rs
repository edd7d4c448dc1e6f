//! The readings, and a close-up of the craft that zooms in as it nears a pad.

use super::flight::{Craft, Flight, HULL};
use super::moon::Moon;
use crate::status;
use beamtime_vectrex::prelude::*;

/// The close-up starts this far from a pad, and is three times the size on it.
const APPROACH: i32 = 64;

#[derive(Component)]
pub(super) enum Reading {
    Fuel,
    Score,
}

#[derive(Component)]
pub(super) struct CloseUp;

pub(super) fn set_up(mut commands: Commands) {
    commands.spawn((Reading::Fuel, status::readout(-120)));
    commands.spawn((Reading::Score, status::readout(74)));
    let pose = (Position::new(0, 100), OnScreen, Rotation::default(), Zoom(Fixed::ONE));
    commands.spawn((CloseUp, VectorShape::outline(HULL), pose, Hidden, Label("close-up")));
}

pub(super) fn close_up(
    mut commands: Commands,
    craft: Query<(&Position, &Rotation), (With<Craft>, Without<CloseUp>)>,
    mut picture: Single<(Entity, &mut Rotation, &mut Zoom, Has<Hidden>), With<CloseUp>>,
    moon: Res<Moon>,
) {
    let (entity, rotation, zoom, is_hidden) = &mut *picture;
    let approach = craft.single().ok().and_then(|(at, rotation)| {
        let distance = moon.pads.iter().map(|pad| (at.floor() - *pad).abs().max_element()).min()?;
        (distance < APPROACH).then_some((distance, *rotation))
    });
    if let Some((distance, tilt)) = approach {
        (**rotation, **zoom) = (tilt, Zoom(Fixed::ratio(3 * APPROACH - 2 * distance, APPROACH)));
    }
    match (approach.is_some(), *is_hidden) {
        (true, true) => _ = commands.entity(*entity).remove::<Hidden>(),
        (false, false) => _ = commands.entity(*entity).insert(Hidden),
        _ => {}
    }
}

pub(super) fn show_readings(mut lines: Query<(&Reading, &mut Text)>, flight: Res<Flight>) {
    for (reading, mut line) in &mut lines {
        let text = match reading {
            Reading::Fuel => format!("FUEL {:02}", flight.fuel / 10),
            Reading::Score => format!("{:05}", flight.score % 100_000),
        };
        status::show(&mut line, text);
    }
}
