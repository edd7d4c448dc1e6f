//! The players: their ships, shots, lives and scores.

use super::{Rock, SPACE};
use crate::status;
use beamtime_vectrex::prelude::*;

pub(super) const PORTS: [Port; 2] = [Port::One, Port::Two];
pub(super) const SHOT_SPEED: i32 = 4;
pub(super) const SHOT_TICKS: u32 = 35;
pub(super) const TURN: u8 = 4;
const HULL: [(i32, i32); 3] = [(7, 0), (-5, 4), (-5, -4)];
const THRUST: Fixed = Fixed::ratio(1, 16);
/// It loses one part in this many of its speed in each tick.
const DRAG: i32 = 48;
/// At most three of a ship's shots are in flight.
const RELOAD: u8 = 12;
const LIVES: u8 = 3;
/// How far all rocks must be from the place where a ship appears.
const CLEARANCE: i32 = 45;
const SHOT: Effect = Effect::tone(1400).slide_to(400).lasting(Ticks(5)).volume(9).fading();
const CRASH: Effect = Effect::noise(450).slide_to(80).lasting(Ticks(45)).fading().priority(3);

#[derive(Component)]
pub(super) struct Ship {
    reload: u8,
}

/// With the player who fired it.
#[derive(Component)]
pub(super) struct Shot(pub Port);

/// On the line that shows a player's score.
#[derive(Component)]
pub(super) struct Score(Port);

#[derive(Clone, Copy, Default, Hash)]
pub(super) struct Player {
    pub score: u32,
    /// With none, the player is out until the next press of fire.
    lives: u8,
    /// The ticks before the next ship may appear.
    wait: u8,
}

#[derive(Resource, Default, Hash)]
pub(super) struct Players([Player; 2]);

impl Players {
    pub fn of(&mut self, port: Port) -> &mut Player {
        &mut self.0[usize::from(port == Port::Two)]
    }
}

pub(super) fn set_up(mut commands: Commands, mut players: ResMut<Players>) {
    players.of(Port::One).lives = LIVES;
    for (port, x) in PORTS.into_iter().zip([-120, 56]) {
        commands.spawn((Score(port), status::readout(x)));
    }
}

/// Gives a ship to each player who lacks one, once there is room for it.
pub(super) fn launch(
    mut commands: Commands,
    ships: Query<&Port, With<Ship>>,
    rocks: Query<&Position, With<Rock>>,
    input: Res<Input>,
    mut players: ResMut<Players>,
) {
    for (port, x) in PORTS.into_iter().zip([-40, 40]) {
        let player = players.bypass_change_detection().of(port);
        let is_near =
            |rock: &Position| (rock.floor() - ivec2(x, 0)).abs().max_element() < CLEARANCE;
        if player.wait > 0 {
            player.wait -= 1;
        } else if player.lives == 0 {
            if input.pressed(FIRE.on(port)) {
                *players.of(port) = Player { lives: LIVES, ..Player::default() };
            }
        } else if !ships.iter().any(|owner| *owner == port) && !rocks.iter().any(is_near) {
            let hull = (VectorShape::outline(HULL), Collider::new(Shape::polygon(HULL)));
            let motion = (Position::new(x, 0), Velocity::new(0, 0), Rotation(Angle::QUARTER));
            let look =
                (Intensity(if port == Port::One { 127 } else { 85 }), Angles(64), Label("ships"));
            commands.spawn((Ship { reload: 0 }, port, hull, motion, Wrap(SPACE), look));
        }
    }
}

pub(super) fn steer(
    mut ships: Query<(&Port, &mut Rotation, &mut Velocity), With<Ship>>,
    input: Res<Input>,
) {
    for (&port, mut rotation, mut velocity) in &mut ships {
        rotation.0 += Angle((i32::from(TURN) * input.axis(RIGHT.on(port), LEFT.on(port))) as u8);
        let thrust = if input.held(UP.on(port)) { THRUST } else { Fixed::ZERO };
        velocity.0 = velocity.0 - velocity.0 / DRAG + rotation.0.vector(thrust);
    }
}

pub(super) fn fire(
    mut commands: Commands,
    mut ships: Query<(&mut Ship, &Port, &Position, &Rotation)>,
    input: Res<Input>,
    mut sound: ResMut<Sound>,
) {
    for (mut ship, &port, at, rotation) in &mut ships {
        ship.reload = ship.reload.saturating_sub(1);
        if ship.reload == 0 && input.held(FIRE.on(port)) {
            ship.reload = RELOAD;
            sound.play(&SHOT);
            let muzzle = Position::from(**at + rotation.0.vector(HULL[0].0));
            let flight = (Velocity(rotation.0.vector(SHOT_SPEED)), Lifetime(Ticks(SHOT_TICKS)));
            let dot = (VectorShape::dot(), Collider::new(Shape::point()), Intensity(127));
            commands.spawn((Shot(port), muzzle, flight, Wrap(SPACE), dot, Label("shots")));
        }
    }
}

pub(super) fn crash(
    mut commands: Commands,
    mut hits: MessageReader<Hit<Ship, Rock>>,
    ships: Query<&Port>,
    mut players: ResMut<Players>,
    mut sound: ResMut<Sound>,
) {
    for hit in hits.read().first_for_each_a() {
        let Ok(&port) = ships.get(hit.a) else { continue };
        let player = players.of(port);
        (player.lives, player.wait) = (player.lives - 1, 100);
        sound.play(&CRASH);
        commands.entity(hit.a).try_despawn();
    }
}

pub(super) fn show_scores(mut lines: Query<(&Score, &mut Text)>, mut players: ResMut<Players>) {
    for (score, mut line) in &mut lines {
        let Player { score, lives, .. } = *players.bypass_change_detection().of(score.0);
        let text = match (score % 100_000, lives) {
            (0, 0) => "FIRE".into(),
            (score, lives) => format!("{score:05} {lives}"),
        };
        status::show(&mut line, text);
    }
}
