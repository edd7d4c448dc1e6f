//! The ship: steering, shooting and coming back.

use super::{Bolt, IN_PLAY, Screen, Session, sounds};
use crate::cavern::art::Art;
use crate::cavern::cave::Cave;
use crate::cavern::{MUZZLE, SCREEN, SHOT_COLOUR, Ship, Shot};
use beamtime_amiga::prelude::*;

pub(super) const MAX_POWER: u8 = 4;
pub(super) const SPEED: i32 = 2;
/// Where on the screen the ship's middle may be.
pub(super) const REACH: Rect = rect(14, 6, 290, SCREEN.max.y - 12);
const SHIELD: u32 = 130;
const WRECK: u32 = 80;
const SHOT_SPEED: i32 = 7;

/// For each power: the ticks between volleys, and each shot's line and slope, in 256ths of a turn.
const GUNS: [(u32, &[(i32, i8)]); MAX_POWER as usize] = [
    (8, &[(0, 0)]),
    (9, &[(-3, 0), (3, 0)]),
    (9, &[(0, 0), (-2, -9), (2, 9)]),
    (10, &[(-3, 0), (3, 0), (-3, -16), (3, 16)]),
];

/// Countdowns, in ticks.
#[derive(Resource, Default)]
pub(super) struct Cockpit {
    reloading: u32,
    shield: u32,
    wrecked: u32,
}

impl Cockpit {
    pub fn is_shielded(&self) -> bool {
        self.shield > 0
    }

    pub fn wreck(&mut self) {
        self.wrecked = WRECK;
    }
}

pub(super) fn respawn(
    mut commands: Commands,
    ships: Query<&Ship>,
    (art, cave, camera): (Res<Art>, Res<Cave>, Res<Camera>),
    session: Res<Session>,
    mut cockpit: ResMut<Cockpit>,
    mut next: ResMut<NextState<Screen>>,
) {
    cockpit.wrecked = cockpit.wrecked.saturating_sub(1);
    if !ships.is_empty() || cockpit.wrecked > 0 {
        return;
    }
    if session.ships == 0 {
        next.set(Screen::GameOver);
    } else {
        let x = camera.scroll().x + 48;
        commands.spawn((crate::cavern::ship(&art, ivec2(x, cave.middle(x))), IN_PLAY));
        cockpit.shield = SHIELD;
    }
}

/// A new ship blinks, and is kept off the walls, for as long as nothing can hurt it.
pub(super) fn steer(
    mut commands: Commands,
    ship: Single<(Entity, &mut Position), With<Ship>>,
    (input, cave, camera): (Res<Input>, Res<Cave>, Res<Camera>),
    mut cockpit: ResMut<Cockpit>,
) {
    let (entity, mut position) = ship.into_inner();
    let stick = ivec2(input.axis(LEFT, RIGHT), input.axis(UP, DOWN));
    let reach = REACH.moved(camera.scroll());
    let mut at = (position.floor() + IVec2::X + SPEED * stick).clamp(reach.min, reach.max);
    if cockpit.is_shielded() {
        cockpit.shield -= 1;
        let (roof, floor) = cave.gap_around(at.x, 16);
        at.y = at.y.max(roof + 7).min(floor - 7);
        match cockpit.shield % 6 {
            4.. => commands.entity(entity).insert(Hidden),
            _ => commands.entity(entity).remove::<Hidden>(),
        };
    }
    **position = at.into();
}

pub(super) fn shoot(
    mut commands: Commands,
    ship: Single<&Position, With<Ship>>,
    input: Res<Input>,
    session: Res<Session>,
    mut cockpit: ResMut<Cockpit>,
    mut sound: ResMut<Sound>,
) {
    cockpit.reloading = cockpit.reloading.saturating_sub(1);
    if cockpit.reloading > 0 || !(input.held(FIRE) || input.pressed(FIRE)) {
        return;
    }
    let (reload, shots) = GUNS[usize::from(session.power) - 1];
    for &(line, slope) in shots {
        let at = Position::from(ship.floor() + MUZZLE + ivec2(0, line));
        let flight = Velocity(Angle(slope as u8).vector(SHOT_SPEED));
        let look = (Dot::new(6, 2, SHOT_COLOUR), Collider::new(Shape::point()));
        commands.spawn((Shot, Bolt, at, flight, look, IN_PLAY));
    }
    cockpit.reloading = reload;
    sound.play(&sounds::SHOT);
}
