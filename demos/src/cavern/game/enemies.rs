//! What lives in the cave, how it moves, and how it shoots.

use super::{IN_PLAY, Loose, Session, sounds};
use crate::cavern::art::Art;
use crate::cavern::cave::Cave;
use crate::cavern::{Enemy, Fire, SCREEN, Ship, wave};
use beamtime_amiga::prelude::*;

/// More fire balls than this are not fired, which keeps the blitter within its frame.
const MAX_FIRE: usize = 14;
const GRAVITY: Fixed = Fixed::ratio(1, 20);

/// An enemy of the game's, which can be destroyed and can destroy the ship.
#[derive(Component)]
#[require(Enemy, Loose, Velocity)]
pub(super) struct Monster {
    pub kind: Kind,
    pub health: u32,
    /// Whether it leaves a gem.
    pub carries_gem: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Follows the cave in a weaving line.
    Bat,
    /// Drifts up and down, and shoots.
    Jelly,
    /// Darts at the ship.
    Wasp,
    /// Sits on the rock, and shoots.
    Turret,
    /// Hangs back for a while, and shoots three at a time.
    Eye,
    Boulder,
    Pebble,
    /// The end of a zone.
    Watcher,
}

/// How long a flying thing has flown, and its offset from the middle of the cave.
#[derive(Component)]
pub(super) struct Motive {
    pub age: i32,
    pub lane: i32,
}

#[derive(Component)]
pub(super) struct Gun {
    wait: u32,
    /// How many more it fires to each side of the one that is aimed.
    spread: i32,
}

/// Something round that bounces.
#[derive(Component)]
pub(super) struct Boulder {
    radius: i32,
}

impl Kind {
    pub fn score(self) -> u32 {
        match self {
            Self::Pebble => 30,
            Self::Bat | Self::Boulder => 50,
            Self::Wasp => 100,
            Self::Jelly | Self::Turret => 150,
            Self::Eye => 400,
            Self::Watcher => 5000,
        }
    }

    fn health(self, zone: u32) -> u32 {
        match self {
            Self::Bat | Self::Wasp | Self::Pebble => 1,
            Self::Jelly | Self::Turret | Self::Boulder => 2 + zone / 2,
            Self::Eye => 6 + zone,
            Self::Watcher => 40 + 25 * zone,
        }
    }

    fn picture(self, art: &Art) -> &Image {
        match self {
            Self::Bat => &art.bat,
            Self::Jelly => &art.jelly,
            Self::Wasp => &art.wasp,
            Self::Turret => &art.turret,
            Self::Eye => &art.eye,
            Self::Pebble => &art.boulders[0],
            Self::Boulder => &art.boulders[1],
            Self::Watcher => &art.watcher,
        }
    }

    pub fn animation(self) -> Animation {
        match self {
            Self::Boulder | Self::Pebble => Animation::looping((0..8).rev(), Ticks(4)),
            Self::Wasp => Animation::looping([0, 1], Ticks(2)),
            _ => Animation::looping([0, 1], Ticks(7)),
        }
    }

    /// Puts one in the world.
    pub fn spawn<'a>(
        self,
        commands: &'a mut Commands,
        art: &Art,
        at: IVec2,
        zone: u32,
        carries_gem: bool,
    ) -> EntityCommands<'a> {
        let (monster, bob) = (
            Monster { kind: self, health: self.health(zone), carries_gem },
            Bob::new(self.picture(art)),
        );
        let (area, gun) = (bob.area(), |spread| Gun { wait: 30, spread });
        let radius = area.size().x / 2;
        let mut entity =
            commands.spawn((monster, bob, Position::from(at), self.animation(), IN_PLAY));
        match self {
            Self::Boulder | Self::Pebble => {
                entity.insert((Boulder { radius }, Collider::new(Shape::circle(radius as u16))))
            }
            Self::Turret => entity.insert(Collider::new(area.grown(ivec2(-1, 0)))),
            _ => entity.insert((
                Motive { age: 0, lane: 0 },
                Collider::new(area.grown(ivec2(-radius / 4, -radius / 12))),
            )),
        };
        match self {
            Self::Jelly | Self::Turret => entity.insert(gun(0)),
            Self::Eye => entity.insert(gun(1)),
            Self::Watcher => entity.insert(gun(2)),
            _ => &mut entity,
        };
        entity
    }
}

pub(super) fn fly(
    mut flyers: Query<(&Monster, &mut Motive, &Position, &mut Velocity, &mut Animation)>,
    ship: Query<&Position, With<Ship>>,
    (cave, camera, session): (Res<Cave>, Res<Camera>, Res<Session>),
) {
    let haste = Fixed::ratio(session.zone.min(7) as i32 - 1, 5);
    for (monster, mut motive, position, mut velocity, mut animation) in &mut flyers {
        motive.age += 1;
        let (at, Motive { age, lane }) = (position.floor(), &*motive);
        let weaving = |period, reach| cave.middle(at.x) + lane + wave(*age, period, reach);
        let keeping_to =
            |x: i32| Fixed::ratio(camera.scroll().x + x - at.x, 16).max((-1).into()) + 1;
        let (speed, line, agility) = match monster.kind {
            Kind::Bat => (-haste - 1, weaving(90, 26), 2),
            Kind::Jelly => (Fixed::ratio(1, 4), weaving(200, 22), 1),
            Kind::Wasp => (-haste - 2, ship.single().map_or(at.y, |ship| ship.floor().y), 1),
            Kind::Eye if *age < 420 => (keeping_to(260), weaving(160, 18), 1),
            Kind::Watcher => (keeping_to(255 + wave(*age, 330, 35)), weaving(190, 36), 2),
            _ => ((-1).into(), weaving(160, 18), 1),
        };
        let (roof, floor) = cave.gap_around(at.x - 8, 16);
        let climb = Fixed::ratio(line.max(roof + 12).min(floor - 12) - at.y, 6);
        *velocity = Velocity::new(speed, climb.clamp((-agility).into(), agility.into()));
        if animation.is_finished() {
            *animation = monster.kind.animation();
        }
    }
}

/// Boulders fall, and bounce along the floor.
pub(super) fn tumble(mut boulders: Query<(&Boulder, &Position, &mut Velocity)>, cave: Res<Cave>) {
    for (Boulder { radius }, position, mut velocity) in &mut boulders {
        let at = position.floor();
        let (roof, floor) = cave.gap_around(at.x, radius / 2);
        velocity.y = match velocity.y + GRAVITY {
            fall if at.y + radius >= floor => {
                -fall.abs().clamp(Fixed::ratio(5, 2), Fixed::ratio(13, 4))
            }
            rise if at.y - radius <= roof => rise.abs(),
            free => free,
        };
    }
}

pub(super) fn shoot(
    mut commands: Commands,
    mut guns: Query<(&mut Gun, &Position, &SpawnOrder)>,
    ship: Single<&Position, With<Ship>>,
    fire: Query<&Fire>,
    (art, camera, session): (Res<Art>, Res<Camera>, Res<Session>),
    mut rng: ResMut<Rng>,
    mut sound: ResMut<Sound>,
) {
    let (zone, mut in_the_air) = (session.zone.min(8) as i32, fire.count());
    for (mut gun, position, _) in guns.iter_mut().sort::<&SpawnOrder>() {
        let (aim, count) = (***ship - **position, 2 * gun.spread as usize + 1);
        gun.wait = gun.wait.saturating_sub(1);
        let is_fair = aim.length() > 56 && SCREEN.moved(camera.scroll()).contains(position.floor());
        if gun.wait > 0 || !is_fair || in_the_air + count > MAX_FIRE {
            continue;
        }
        gun.wait = (rng.range(130..=180) - 12 * zone - 20 * gun.spread).max(30) as u32;
        in_the_air += count;
        for side in -gun.spread..=gun.spread {
            let flight =
                Angle((13 * side) as u8).rotate(aim.with_length(Fixed::ratio(6 + zone, 4)));
            let look = (Bob::new(&art.fire).in_layer(1), Animation::looping([0, 1], Ticks(3)));
            commands.spawn((
                Fire,
                Loose,
                look,
                *position,
                Velocity(flight + FixedVec2::new(1, 0)),
                IN_PLAY,
            ));
        }
        sound.play(&sounds::FIRE_BALL);
    }
}
