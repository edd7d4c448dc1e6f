//! What hits do.

use super::enemies::{Boulder, Kind, Monster};
use super::player::{Cockpit, MAX_POWER};
use super::{Bolt, Gem, IN_PLAY, Loose, Session, sounds};
use crate::cavern::art::Art;
use crate::cavern::{Enemy, Fire, SHOT_COLOUR, Ship, Shot, Wall};
use beamtime_amiga::prelude::*;
use bevy_ecs::system::SystemParam;

const EXTRA_SHIP_EVERY: u32 = 20_000;
const MAX_SHIPS: u8 = 9;
/// More sparks and blasts than this are left out, which keeps the frame within its budget.
const MAX_EFFECTS: usize = 24;

/// Makes what is only for show.
#[derive(SystemParam)]
pub(super) struct Effects<'w, 's> {
    commands: Commands<'w, 's>,
    showing: Query<'w, 's, &'static Lifetime>,
    art: Res<'w, Art>,
    rng: ResMut<'w, Rng>,
    sound: ResMut<'w, Sound>,
}

impl Effects<'_, '_> {
    fn sparks(&mut self, at: FixedVec2, count: usize, ticks: u32) {
        for _ in 0..count.min(MAX_EFFECTS.saturating_sub(self.showing.count())) {
            let flight =
                Angle(self.rng.bits() as u8).vector(Fixed::ratio(self.rng.range(3..=10), 4));
            let spark = (Dot::new(1, 1, SHOT_COLOUR), Position::from(at), Velocity(flight));
            self.commands.spawn((spark, Lifetime(Ticks(ticks - 1)), IN_PLAY));
        }
    }

    /// One blast, and the rest of `count` flying out from it.
    fn blasts(&mut self, at: FixedVec2, count: u8) {
        let pace = if count > 1 { 6 } else { 3 };
        for n in 0..count {
            let flight = Angle(n.wrapping_mul(52)).vector(n.min(1) as i32)
                + FixedVec2::new(Fixed::ratio(1, 2), 0);
            let look = (
                Bob::new(&self.art.blast).in_layer(2),
                Animation::looping(0..6, Ticks(pace)).once(),
            );
            self.commands.spawn((
                look,
                Position::from(at),
                Velocity(flight),
                Lifetime(Ticks(6 * pace - 1)),
                IN_PLAY,
            ));
        }
        self.sparks(at, 4 * usize::from(count), 4 * pace);
        self.sound.play(if count > 1 { &sounds::CRASH } else { &sounds::KILL });
    }

    fn destroy(&mut self, monster: &Monster, at: FixedVec2, zone: u32) {
        self.blasts(at, if monster.kind == Kind::Watcher { 6 } else { 1 });
        if monster.carries_gem {
            let look =
                (Bob::new(&self.art.gem), Contour::Box, Animation::looping([0, 1], Ticks(5)));
            self.commands.spawn((Gem, Loose, look, Position::from(at), IN_PLAY));
        }
        if monster.kind == Kind::Boulder {
            for side in [-1, 1] {
                let at = at.floor() + ivec2(6 * side, 0);
                let mut pebble = Kind::Pebble.spawn(&mut self.commands, &self.art, at, zone, false);
                pebble.insert(Velocity::new(Fixed::ratio(3 * side - 1, 4), Fixed::ratio(-3, 2)));
            }
        }
    }
}

impl Session {
    fn award(&mut self, points: u32) {
        let before = self.score / EXTRA_SHIP_EVERY;
        self.score = self.score.saturating_add(points);
        self.ships = MAX_SHIPS.min(self.ships + u8::from(self.score / EXTRA_SHIP_EVERY > before));
    }
}

pub(super) fn strike(
    mut hits: MessageReader<Hit<Shot, Enemy>>,
    mut monsters: Query<(&mut Monster, &Position, &mut Animation)>,
    mut session: ResMut<Session>,
    mut effects: Effects,
) {
    for hit in hits.read().first_for_each_a() {
        let Ok((mut monster, position, mut animation)) = monsters.get_mut(hit.b) else { continue };
        let Some(health) = monster.health.checked_sub(1) else { continue };
        monster.health = health;
        effects.commands.entity(hit.a).try_despawn();
        if health == 0 {
            effects.commands.entity(hit.b).try_despawn();
            effects.destroy(&monster, **position, session.zone);
            session.award(monster.kind.score());
        } else {
            effects.sparks(**position, 2, 7);
            effects.sound.play(&sounds::DENT);
            if matches!(monster.kind, Kind::Eye | Kind::Watcher) {
                *animation = Animation::looping([2], Ticks(1)).once();
            }
        }
    }
}

pub(super) fn chip_wall(
    mut hits: MessageReader<Hit<Bolt, Wall>>,
    shots: Query<&Position>,
    mut effects: Effects,
) {
    for hit in hits.read().first_for_each_a() {
        if let Ok(position) = shots.get(hit.a) {
            effects.commands.entity(hit.a).try_despawn();
            effects.sparks(**position, 1, 5);
        }
    }
}

/// Two boulders exchange their speeds along the line through their centres.
pub(super) fn bounce(
    mut hits: MessageReader<Hit<Boulder, Boulder>>,
    mut boulders: Query<&mut Velocity>,
    mut sound: ResMut<Sound>,
) {
    for hit in hits.read() {
        let Ok([mut a, mut b]) = boulders.get_many_mut([hit.a, hit.b]) else { continue };
        let (normal, closing) = (FixedVec2::from(hit.normal()).with_length(1), **b - **a);
        let push = normal * (closing.x * normal.x + closing.y * normal.y).max(Fixed::ZERO);
        **a += push;
        **b -= push;
        sound.play(&sounds::KNOCK);
    }
}

pub(super) fn collect(
    mut hits: MessageReader<Hit<Ship, Gem>>,
    mut session: ResMut<Session>,
    mut effects: Effects,
) {
    for hit in hits.read() {
        effects.commands.entity(hit.b).try_despawn();
        effects.sound.play(&sounds::GEM);
        let points = if session.power == MAX_POWER { 1000 } else { 200 };
        session.award(points);
        session.power = MAX_POWER.min(session.power + 1);
    }
}

pub(super) fn crash(
    mut walls: MessageReader<Hit<Ship, Wall>>,
    mut fire: MessageReader<Hit<Fire, Ship>>,
    mut monsters: MessageReader<Hit<Ship, Monster>>,
    ship: Query<(Entity, &Position), With<Ship>>,
    mut cockpit: ResMut<Cockpit>,
    mut session: ResMut<Session>,
    mut effects: Effects,
) {
    let hits = walls.read().count() + fire.read().count() + monsters.read().count();
    let Ok((ship, position)) = ship.single() else { return };
    if hits > 0 && !cockpit.is_shielded() {
        effects.commands.entity(ship).despawn();
        effects.blasts(**position, 5);
        cockpit.wreck();
        session.ships -= 1;
        session.power = (session.power - 1).max(1);
    }
}
