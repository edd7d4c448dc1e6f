//! What comes when. Each zone is a run of waves, quicker than the last, and then a Watcher.

use super::enemies::{Kind, Monster, Motive};
use super::text::banner;
use super::{Session, sounds};
use crate::cavern::SCREEN;
use crate::cavern::art::Art;
use crate::cavern::cave::{self, Cave};
use beamtime_amiga::prelude::*;

/// No more come while there are this many, which keeps the blitter within its frame.
const MAX_MONSTERS: usize = 16;

/// A zone's waves: what, how many in the first zone, and the ticks between them.
const WAVES: [(Kind, u32, u32); 12] = [
    (Kind::Bat, 7, 9),
    (Kind::Turret, 3, 36),
    (Kind::Bat, 8, 9),
    (Kind::Jelly, 4, 26),
    (Kind::Boulder, 4, 22),
    (Kind::Wasp, 6, 18),
    (Kind::Turret, 4, 30),
    (Kind::Eye, 2, 50),
    (Kind::Bat, 9, 8),
    (Kind::Boulder, 5, 18),
    (Kind::Jelly, 5, 22),
    (Kind::Wasp, 8, 13),
];

#[derive(Resource, Default)]
pub(super) struct Director {
    /// The wave that is coming on. Past the last comes the Watcher, and then the next zone.
    wave: usize,
    sent: u32,
    wait: u32,
    lane: i32,
}

impl Director {
    /// The start of a game, which begins by entering the first zone.
    pub fn opening() -> Self {
        Self { wave: WAVES.len() + 1, ..Self::default() }
    }
}

pub(super) fn direct(
    mut commands: Commands,
    mut director: ResMut<Director>,
    monsters: Query<&Monster>,
    (art, cave, camera): (Res<Art>, Res<Cave>, Res<Camera>),
    (mut palette, mut copper, mut sound): (ResMut<Palette>, ResMut<Copper>, ResMut<Sound>),
    mut session: ResMut<Session>,
    mut rng: ResMut<Rng>,
) -> Result {
    director.wait = director.wait.saturating_sub(1);
    if director.wait > 0 || monsters.count() >= MAX_MONSTERS {
        return Ok(());
    }
    let (x, zone) = (camera.scroll().x + SCREEN.max.x + 14, session.zone);
    if director.wave < WAVES.len() {
        // Each zone starts at another place in the list.
        let (kind, count, gap) = WAVES[(director.wave + 5 * (zone as usize - 1)) % WAVES.len()];
        director.sent += 1;
        let is_last = director.sent >= count + (zone - 1).min(4) * count.div_ceil(4);
        let carries_gem = is_last && director.wave.is_multiple_of(4);
        send(
            kind.spawn(&mut commands, &art, ivec2(x, 0), zone, carries_gem),
            kind,
            x,
            director.lane,
            &cave,
            &mut rng,
        );
        director.wait = gap;
        if is_last {
            let rest = 60_u32.saturating_sub(12 * zone).max(12);
            *director = Director {
                wave: director.wave + 1,
                sent: 0,
                wait: rest,
                lane: rng.range(-24..=24),
            };
        }
    } else if director.wave == WAVES.len() {
        Kind::Watcher.spawn(&mut commands, &art, ivec2(x + 8, cave.middle(x)), zone, true);
        sound.play_music(&sounds::watcher()?);
        director.wave += 1;
    } else if monsters.iter().all(|monster| monster.kind != Kind::Watcher) {
        session.zone += 1;
        cave::paint_zone(session.zone, &mut palette, &mut copper);
        commands.spawn(banner(format!("ZONE {}", session.zone)));
        sound.play_music(&sounds::flight()?);
        *director = Director { wait: 110, ..Director::default() };
    }
    Ok(())
}

/// Gives a new monster its place at the right edge, and its first push.
fn send(mut monster: EntityCommands, kind: Kind, x: i32, lane: i32, cave: &Cave, rng: &mut Rng) {
    let (roof, floor) = cave.gap_around(x, 4);
    let lane = if kind == Kind::Bat { lane } else { rng.range(-36..=36) };
    let y = match kind {
        Kind::Turret => {
            let hangs = rng.one_in(2);
            monster.insert(Flip { x: false, y: hangs });
            if hangs { roof + 3 } else { floor - 3 }
        }
        Kind::Boulder => {
            monster.insert(Velocity::new(Fixed::ratio(rng.range(-5..=1), 4), 0));
            roof + rng.range(12..=50)
        }
        _ => {
            monster.insert(Motive { age: 0, lane });
            cave.middle(x) + lane
        }
    };
    monster.insert(Position::new(x, y));
}
