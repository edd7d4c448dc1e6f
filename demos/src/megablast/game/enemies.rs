//! The enemies: their kinds, how they fly, and what they fire.

use super::loose::{Loose, Room};
use super::wave::Wave;
use super::{FIELD, IN_PLAY};
use crate::megablast::art::Art;
use crate::megablast::{
    ENEMY_BOX, Enemy, Hazard, PLAYER_Y, Player, back_and_forth, formation_place,
};
use beamtime_vectrex::prelude::*;

const MAX_MISSILES: usize = 10;
/// No enemy fires from lower than this, so that every missile can be dodged.
const LOWEST_GUN: i32 = -45;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Weak, and drops its missiles straight down.
    Moth,
    /// Aims.
    Crab,
    /// Tough, and fires a spread.
    Warden,
    Mothership,
}

impl Kind {
    pub(super) fn points(self) -> u32 {
        [100, 150, 400, 10_000][self as usize]
    }

    /// The bullets that it takes, which grow with the player's likely firepower.
    fn health(self, wave: u32) -> u32 {
        let (base, each_five_waves) = [(1, 4), (2, 6), (3, 9), (40, 160)][self as usize];
        base + each_five_waves * (wave - 1) / 5
    }

    /// The directions of its missiles, as turns from where it aims.
    fn spread(self) -> &'static [i8] {
        [&[0][..], &[0], &[-7, 7], &[-20, -10, 0, 10, 20]][self as usize]
    }
}

/// What an enemy is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flight {
    /// Following the rest of a route, mirrored if `side` is -1.
    Route {
        ahead: &'static [(i32, i32)],
        side: i32,
    },
    Returning,
    Waiting,
    /// Homing on the player until it is low, and then carrying straight on.
    Diving,
    /// The mothership's figure of eight.
    Patrolling,
}

#[derive(Component, Debug)]
pub(super) struct Alien {
    pub kind: Kind,
    pub health: u32,
    pub flight: Flight,
    /// Its place in the formation. A raider has none, and leaves at the end of its route.
    pub slot: Option<usize>,
    heading: Angle,
}

impl Alien {
    pub(super) fn new(kind: Kind, wave: u32, flight: Flight, slot: Option<usize>) -> Self {
        Self { kind, health: kind.health(wave), flight, slot, heading: -Angle::QUARTER }
    }

    pub(super) fn at(self, place: IVec2, art: &Art) -> impl Bundle + use<> {
        let hull = if self.kind == Kind::Mothership { Rect::centred(50, 20) } else { ENEMY_BOX };
        let (picture, body) =
            (self.picture(0, art).clone(), (Position::from(place), Collider::new(hull)));
        (self, Enemy, body, picture, Label("enemies"), IN_PLAY)
    }

    /// All beat their wings to the wave's clock, so none needs an `Animation`. A bullet makes one flinch.
    fn picture<'a>(&self, age: u32, art: &'a Art) -> &'a VectorShape {
        let frames = art.enemies.get(self.kind as usize).unwrap_or(&art.mothership);
        &frames[(age / 12 + self.health) as usize % 2]
    }

    /// Peels out of the formation, away from the middle.
    pub(super) fn dive(&mut self, from: &Position) {
        let outwards = if from.x > Fixed::ZERO { 60 } else { 120 };
        (self.flight, self.heading) = (Flight::Diving, Angle::degrees(outwards));
    }

    /// Turns by up to `agility` towards `target`, and moves on.
    fn home_on(&mut self, position: &mut Position, target: IVec2, agility: i8, speed: Fixed) {
        let turn = (Angle::of(FixedVec2::from(target) - **position) - self.heading).0.cast_signed();
        self.heading += Angle(turn.clamp(-agility, agility).cast_unsigned());
        let next = **position + self.heading.vector(speed);
        position.x = next.x.clamp(Fixed::new(-120), Fixed::new(120));
        position.y = next.y.clamp(FIELD.min.y.into(), Fixed::new(120));
    }

    /// Flies for one tick. False once it has left for good.
    fn fly(&mut self, position: &mut Position, wave: &Wave, player_x: i32) -> bool {
        let sway = ivec2(back_and_forth(i64::from(wave.age / 2), 20), 0);
        let home = self.slot.map(|slot| formation_place(slot) + sway);
        let (at, speed) = (position.floor(), wave.speed());
        match (self.flight, home) {
            (Flight::Route { ahead: [(x, y), rest @ ..], side }, _) => {
                let target = ivec2(x * side, *y);
                self.home_on(position, target, 7, speed);
                if at.distance_squared(target) < 24 * 24 {
                    self.flight = Flight::Route { ahead: rest, side };
                }
            }
            (Flight::Patrolling, _) => {
                let phase = Angle((wave.age / 2) as u8);
                let goal = FixedVec2::new(phase.sin() * 85, (phase + phase).sin() * 22 + 92);
                let step = (goal - **position) / 8;
                **position += step;
            }
            (_, None) => return false,
            (Flight::Route { .. }, _) => self.flight = Flight::Returning,
            (Flight::Returning, Some(home)) if at.distance_squared(home) < 16 => {
                self.flight = Flight::Waiting;
            }
            (Flight::Returning, Some(home)) => self.home_on(position, home, 24, Fixed::new(2)),
            (Flight::Waiting, Some(home)) => **position = home.into(),
            (Flight::Diving, Some(home)) if at.y <= FIELD.min.y => {
                position.teleport(ivec2(home.x, 120));
                self.flight = Flight::Returning;
            }
            (Flight::Diving, _) if at.y < -60 => {
                self.home_on(position, ivec2(at.x, 2 * PLAYER_Y), 1, speed);
            }
            (Flight::Diving, _) => self.home_on(position, ivec2(player_x, PLAYER_Y), 3, speed),
        }
        true
    }

    /// On average it fires once in this many ticks; 0 is never.
    fn firing_odds(&self, wave: &Wave) -> u32 {
        let calm = match self.flight {
            _ if wave.is_raid() => 0,
            Flight::Patrolling => 500,
            Flight::Diving => 450,
            Flight::Route { .. } if wave.number > 2 => 3000,
            Flight::Waiting => 9000,
            Flight::Route { .. } | Flight::Returning => 0,
        };
        calm / (4 + wave.number.min(20))
    }
}

pub(super) fn fly(
    mut commands: Commands,
    mut aliens: Query<(Entity, &mut Alien, &mut Position, &mut VectorShape, &SpawnOrder)>,
    fighter: Query<&Position, (With<Player>, Without<Alien>)>,
    missiles: Query<(), (With<Hazard>, Without<Enemy>)>,
    wave: Res<Wave>,
    art: Res<Art>,
    (mut rng, mut records): (ResMut<Rng>, ResMut<Room>),
) {
    let target = fighter.single().map(|position| **position).ok();
    let mut room = MAX_MISSILES.saturating_sub(missiles.count());
    for (entity, mut alien, mut position, mut picture, _) in aliens.iter_mut().sort::<&SpawnOrder>()
    {
        picture.set_if_neq(alien.picture(wave.age, &art).clone());
        if !alien.fly(&mut position, &wave, target.map_or(0, |target| target.floor().x)) {
            commands.entity(entity).despawn();
        }
        let spread = alien.kind.spread();
        let may_fire =
            position.floor().y > LOWEST_GUN && spread.len() <= room && records.has(spread.len());
        if let Some(target) = target.filter(|_| may_fire && rng.one_in(alien.firing_odds(&wave))) {
            room -= spread.len();
            records.take(spread.len());
            let aimed = alien.kind != Kind::Moth;
            let aim = if aimed { Angle::of(target - **position) } else { -Angle::QUARTER };
            for turn in spread {
                let heading = aim + Angle(turn.cast_unsigned());
                commands.spawn(missile(
                    **position,
                    Loose::new(heading, wave.speed() * 3 / 4),
                    &art,
                ));
            }
        }
    }
}

fn missile(from: FixedVec2, flight: Loose, art: &Art) -> impl Bundle + use<> {
    let body = (Hazard, Position::from(from), flight, Collider::new(Rect::centred(3, 5)));
    (body, art.missile.clone(), Intensity(127), Label("missiles"), IN_PLAY)
}
