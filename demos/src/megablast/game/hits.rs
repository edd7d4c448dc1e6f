//! What happens when things meet.

use super::enemies::{Alien, Kind};
use super::loose::{Loose, Room};
use super::player::Cockpit;
use super::text::banner;
use super::wave::Wave;
use super::{IN_PLAY, Session, sounds};
use crate::megablast::art::Art;
use crate::megablast::shot::Shot;
use crate::megablast::{Debris, Enemy, Hazard, Pickup, Player};
use beamtime_vectrex::prelude::*;
use bevy_ecs::system::SystemParam;

/// The declared cost of spending one bullet on an enemy.
pub(super) const BULLET: Cycles = Cycles(160);
const MAX_DEBRIS: usize = 6;
const DEBRIS_TICKS: u8 = 90;
const MAX_FLASHES: usize = 1;
const MAX_PICKUPS: usize = 3;
const MAX_LIVES: u8 = 5;
const SHIELD_TICKS: u32 = 400;
/// The power that a crash costs.
const CRASH_PENALTY: u8 = 2;

#[derive(Component)]
pub(super) struct Flash;

/// All that a hit can change.
#[derive(SystemParam)]
pub(super) struct Battle<'w, 's> {
    commands: Commands<'w, 's>,
    shots: Query<'w, 's, &'static mut Shot>,
    aliens: Query<'w, 's, (&'static mut Alien, &'static Position)>,
    debris: Query<'w, 's, (), With<Debris>>,
    flashes: Query<'w, 's, (), With<Flash>>,
    pickups: Query<'w, 's, (), With<Pickup>>,
    room: ResMut<'w, Room>,
    session: ResMut<'w, Session>,
    wave: ResMut<'w, Wave>,
    rng: ResMut<'w, Rng>,
    art: Res<'w, Art>,
    sound: ResMut<'w, Sound>,
}

impl Battle<'_, '_> {
    /// Spends a bullet from one part of a shot on an enemy, if both are still there.
    fn shoot(&mut self, [shot_entity, enemy]: [Entity; 2], part: u16) {
        let alive = self.aliens.get(enemy).is_ok_and(|(alien, _)| alien.health > 0);
        let Ok(mut shot) = self.shots.get_mut(shot_entity) else { return };
        if alive && shot.spend(part) {
            match shot.bullets() {
                0 => self.commands.entity(shot_entity).try_despawn(),
                _ => _ = self.commands.entity(shot_entity).try_insert(shot.form()),
            }
            self.damage(enemy, 1);
        }
    }

    fn damage(&mut self, enemy: Entity, bullets: u32) {
        let Ok((mut alien, position)) = self.aliens.get_mut(enemy) else { return };
        let before = alien.health;
        alien.health = before.saturating_sub(bullets);
        if before > 0 && alien.health == 0 {
            let (kind, at) = (alien.kind, **position);
            self.commands.entity(enemy).try_despawn();
            self.session.score += kind.points();
            self.wave.destroyed += 1;
            self.explode(at, if kind == Kind::Mothership { 4 } else { 1 });
            self.drop_pickup(kind, at);
        }
    }

    fn explode(&mut self, at: FixedVec2, size: usize) {
        self.sound.play(if size > 1 { &sounds::CRASH } else { &sounds::KILL });
        if self.flashes.count() < MAX_FLASHES {
            let frames = Frames(self.art.bursts[usize::from(size > 1)].to_vec());
            let burst = (frames, Animation::looping(0..4, Ticks(3)).once(), Lifetime(Ticks(11)));
            let place = Position::from(at.floor());
            self.commands.spawn((Flash, burst, place, Decoration, Label("shards"), IN_PLAY));
        }
        for _ in 0..(2 * size).min(MAX_DEBRIS.saturating_sub(self.debris.count())) {
            let flight =
                Loose::new(Angle::degrees(self.rng.range(230..=310)), self.rng.range(2..=3))
                    .lasting(DEBRIS_TICKS);
            let body = (Debris, Position::from(at), flight, Collider::new(Rect::centred(2, 2)));
            let picture = (self.art.shard.clone(), Intensity(55), Decoration, Label("shards"));
            if self.room.take(1) {
                self.commands.spawn((body, picture, IN_PLAY));
            }
        }
    }

    /// A pickup takes the record of the enemy that drops it.
    fn drop_pickup(&mut self, kind: Kind, at: FixedVec2) {
        let (pickup, picture) = match kind {
            Kind::Mothership => (Pickup::Life, &self.art.life),
            _ if self.wave.destroyed % 14 == 4 => (Pickup::Power, &self.art.power),
            Kind::Warden if self.rng.one_in(8) => (Pickup::Shield, &self.art.shield),
            _ => return,
        };
        if self.pickups.count() >= MAX_PICKUPS {
            return;
        }
        let fall = (Position::from(at), Loose::new(-Angle::QUARTER, Fixed::ratio(5, 4)));
        let body = (pickup, fall, Collider::new(Rect::centred(14, 12)));
        self.commands.spawn((body, picture.clone(), Intensity(127), Label("pickups"), IN_PLAY));
    }
}

/// A shot spends a bullet as it first touches an enemy.
pub(super) fn strike(mut hits: MessageReader<Hit<Shot, Enemy>>, mut battle: Battle) {
    for hit in hits.read() {
        battle.shoot([hit.a, hit.b], hit.parts[0]);
    }
}

/// It spends another in each further tick that it stays in touch.
pub(super) fn grind(rules: Res<Rules>, tick: Res<Tick>, mut battle: Battle) {
    for contact in rules.contacts::<Shot, Enemy>().iter().filter(|contact| contact.since < *tick) {
        battle.shoot(contact.entities, contact.parts[0]);
    }
}

pub(super) fn crash(
    mut hits: MessageReader<Hit<Player, Hazard>>,
    fighter: Query<&Position, With<Player>>,
    mut cockpit: ResMut<Cockpit>,
    mut battle: Battle,
) {
    for hit in hits.read().first_for_each_a() {
        match battle.aliens.contains(hit.b) {
            true => battle.damage(hit.b, u32::MAX),
            false => battle.commands.entity(hit.b).try_despawn(),
        }
        if let (Ok(position), 0) = (fighter.get(hit.a), cockpit.shield) {
            battle.commands.entity(hit.a).try_despawn();
            battle.explode(**position, 3);
            battle.session.lives -= 1;
            battle.session.power = battle.session.power.saturating_sub(CRASH_PENALTY).max(1);
            cockpit.wreck();
        }
    }
}

pub(super) fn collect(
    mut commands: Commands,
    mut hits: MessageReader<Hit<Player, Pickup>>,
    kinds: Query<&Pickup>,
    mut session: ResMut<Session>,
    mut cockpit: ResMut<Cockpit>,
    mut sound: ResMut<Sound>,
) {
    for hit in hits.read() {
        let Ok(pickup) = kinds.get(hit.b) else { continue };
        commands.entity(hit.b).try_despawn();
        sound.play(&sounds::PICKUP);
        match pickup {
            Pickup::Shield => cockpit.shield = SHIELD_TICKS,
            Pickup::Life if session.lives < MAX_LIVES => session.lives += 1,
            Pickup::Power if session.power < Shot::MAX_POWER => {
                session.power += 1;
                if session.power == Shot::MAX_POWER {
                    commands.spawn(banner("MEGABLAST", -40));
                }
            }
            Pickup::Life | Pickup::Power => session.score += 1000,
        }
    }
}

/// Debris glances off the hull.
pub(super) fn deflect(
    mut hits: MessageReader<Hit<Player, Debris>>,
    mut debris: Query<&mut Loose, With<Debris>>,
) {
    for hit in hits.read() {
        if let Ok(mut flight) = debris.get_mut(hit.b) {
            flight.has_glanced = true;
        }
    }
}
