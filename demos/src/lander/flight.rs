//! The craft: thrust, fuel, landings and crashes.

use super::moon::{Ground, Moon, PAD_REACH, PADS, Ring, WORLD};
use crate::status::banner;
use beamtime_vectrex::prelude::*;

/// Its outline when upright, with its feet at the bottom.
pub(super) const HULL: [(i32, i32); 6] = [(0, 8), (-5, 2), (-7, -7), (0, -3), (7, -7), (5, 2)];
const GRAVITY: Fixed = Fixed::from_bits(3);
pub(super) const TURN: i32 = 2;
/// The most speed on each axis, and the most tilt, that a landing can have.
pub(super) const SOFT: Fixed = Fixed::ratio(1, 2);
const UPRIGHT: i32 = 8;
const THRUST: Fixed = Fixed::from_bits(8);
const MOST_TILT: i32 = 48;
const FULL_TANK: u32 = 999;
const RING_FUEL: u32 = 150;
const PAD_FUEL: u32 = 200;
const ENGINE: Effect = Effect::noise(160).lasting(Ticks(2)).volume(9);
const FUEL: Effect = Effect::tone(660).slide_to(1320).lasting(Ticks(10)).fading().priority(1);
const CRASH: Effect = Effect::noise(500).slide_to(80).lasting(Ticks(55)).fading().priority(2);

#[derive(Component)]
pub(super) struct Craft;

#[derive(Component)]
pub(super) struct Flame;

#[derive(Resource, Default, Hash)]
pub(super) struct Flight {
    pub fuel: u32,
    pub score: u32,
    /// The pad that it last stood on. The next one scores.
    pub pad: usize,
    has_landed: bool,
    /// The ticks before the next craft appears.
    wait: u32,
}

/// How far it leans to the left.
pub(super) fn tilt(rotation: &Rotation) -> i32 {
    (rotation.0.0 as i8).into()
}

/// Puts a craft on the last pad, or starts again once the fuel or the pads have run out.
pub(super) fn launch(
    mut commands: Commands,
    (crafts, rings): (Query<&Craft>, Query<Entity, With<Ring>>),
    mut flight: ResMut<Flight>,
    mut moon: ResMut<Moon>,
) {
    flight.wait = flight.wait.saturating_sub(1);
    if !crafts.is_empty() || flight.wait > 0 {
        return;
    }
    if flight.fuel == 0 || flight.pad == PADS - 1 {
        let score = if flight.fuel == 0 { 0 } else { flight.score };
        *flight = Flight { fuel: FULL_TANK, score, ..Flight::default() };
        rings.iter().for_each(|ring| commands.entity(ring).despawn());
        moon.rings_to_come = PADS - 1;
    }
    flight.has_landed = true;
    let at = Position::from(moon.pads[flight.pad] + ivec2(0, 9));
    let hull = (VectorShape::outline(HULL), Collider::new(Shape::polygon(HULL)), Intensity(127));
    let motion = (at, Velocity::new(0, 0), Rotation::default());
    let craft = commands.spawn((Craft, hull, motion, Label("craft"))).id();
    let flame = VectorShape::line([(-3, -6), (0, -15), (3, -6)]);
    commands.spawn((Flame, flame, Position::new(0, 0), ChildOf(craft), Hidden, Label("craft")));
}

pub(super) fn fly(
    mut commands: Commands,
    mut craft: Single<(&Position, &mut Rotation, &mut Velocity), With<Craft>>,
    flame: Single<(Entity, Has<Hidden>), With<Flame>>,
    input: Res<Input>,
    (mut flight, mut sound): (ResMut<Flight>, ResMut<Sound>),
) {
    let ((at, rotation, velocity), (flame, is_out)) = (&mut *craft, *flame);
    let burns = flight.fuel > 0 && (input.held(FIRE) || input.held(UP));
    if burns {
        (flight.fuel, flight.has_landed) = (flight.fuel - 1, false);
        velocity.0 += (rotation.0 + Angle::QUARTER).vector(THRUST);
        sound.play(&ENGINE);
    }
    match (burns, is_out) {
        (true, true) => _ = commands.entity(flame).remove::<Hidden>(),
        (false, false) => _ = commands.entity(flame).insert(Hidden),
        _ => {}
    }
    if !flight.has_landed {
        let tilt = tilt(rotation) + TURN * input.axis(RIGHT, LEFT);
        rotation.0 = Angle(tilt.clamp(-MOST_TILT, MOST_TILT) as u8);
        velocity.y -= GRAVITY;
    }
    // The edges of the world turn it back.
    let ahead = (***at + velocity.0 * 8).floor();
    if !(WORLD.min.x..WORLD.max.x).contains(&ahead.x) {
        velocity.x = Fixed::ZERO;
    }
    if ahead.y > WORLD.max.y {
        velocity.y = Fixed::ZERO;
    }
}

pub(super) fn follow(craft: Single<&Position, With<Craft>>, mut camera: ResMut<Camera>) {
    camera.follow(***craft, rect(-40, -120, 60, 200));
    camera.confine(SCREEN, WORLD);
}

pub(super) fn touch_down(
    mut commands: Commands,
    mut hits: MessageReader<Hit<Craft, Ground>>,
    mut crafts: Query<(&mut Position, &mut Rotation, &mut Velocity)>,
    (moon, mut flight, mut sound): (Res<Moon>, ResMut<Flight>, ResMut<Sound>),
) {
    for hit in hits.read() {
        let Ok((mut at, mut rotation, mut velocity)) = crafts.get_mut(hit.a) else { continue };
        let pad = moon.pads.iter().position(|pad| (pad.x - at.floor().x).abs() <= PAD_REACH);
        let is_soft =
            velocity.x.abs().max(velocity.y.abs()) <= SOFT && tilt(&rotation).abs() <= UPRIGHT;
        let Some(pad) = pad.filter(|_| is_soft) else {
            flight.fuel = flight.fuel.saturating_sub(PAD_FUEL);
            flight.wait = 110;
            sound.play(&CRASH);
            commands.entity(hit.a).try_despawn();
            commands.spawn(banner(if flight.fuel == 0 { "GAME OVER" } else { "CRASH" }));
            continue;
        };
        let stands = FixedVec2::new(at.x, moon.pads[pad].y + 9);
        at.teleport(stands);
        (*rotation, velocity.0, flight.has_landed) = (Rotation::default(), FixedVec2::ZERO, true);
        if pad > flight.pad {
            flight.score += 100 * (pad - flight.pad) as u32;
            (flight.pad, flight.fuel) = (pad, FULL_TANK.min(flight.fuel + PAD_FUEL));
            sound.play(&FUEL);
        }
        if flight.fuel == 0 || pad == PADS - 1 {
            flight.wait = 110;
            commands.entity(hit.a).try_despawn();
            commands.spawn(banner(if flight.fuel == 0 { "GAME OVER" } else { "WELL FLOWN" }));
        }
    }
}

pub(super) fn refuel(
    mut commands: Commands,
    mut hits: MessageReader<Hit<Craft, Ring>>,
    mut flight: ResMut<Flight>,
    mut sound: ResMut<Sound>,
) {
    for hit in hits.read() {
        commands.entity(hit.b).try_despawn();
        (flight.fuel, flight.score) = (FULL_TANK.min(flight.fuel + RING_FUEL), flight.score + 50);
        sound.play(&FUEL);
    }
}
