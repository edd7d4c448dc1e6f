//! The collision rules, and what comes of their hits.

use super::art::Art;
use super::enemies::{Enemy, Hazard, blast};
use super::guardian::{Fist, Guardian, Stone};
use super::hero::{Hero, Shot};
use super::level::{Ground, Spikes};
use super::prizes::Prize;
use super::{Player, Session, sounds};
use beamtime_amiga::prelude::*;
use bevy_ecs::system::SystemParam;

pub(super) fn plugin(app: &mut App) {
    let reactions = (
        strike_enemies.costs(Cycles(600).per_hit::<Shot, Enemy>()),
        strike_stone.costs(Cycles(500).per_hit::<Shot, Stone>()),
        strike_ground.costs(Cycles(120).per_hit::<Shot, Ground>()),
        collect.costs(Cycles(300).per_hit::<Hero, Prize>()),
        land_on_spikes.costs(Cycles(400).per_hit::<Hero, Spikes>()),
        touch::<Hazard>.costs(Cycles(400).per_hit::<Hero, Hazard>()),
        touch::<Stone>.costs(Cycles(400).per_hit::<Hero, Stone>()),
    );
    app.add_collision_rule(Rule::<Shot, Enemy>::new())
        .add_collision_rule(Rule::<Shot, Stone>::new().test(Method::Bzero))
        .add_collision_rule(Rule::<Shot, Ground>::new())
        .add_collision_rule(Rule::<Hero, Prize>::new())
        .add_collision_rule(Rule::<Hero, Spikes>::new().test(Method::Clxdat))
        .add_collision_rule(Rule::<Hero, Hazard>::new())
        .add_collision_rule(Rule::<Hero, Stone>::new().test(Method::Bzero))
        .add_systems(React, reactions.chain());
}

/// What the reactions have to hand.
#[derive(SystemParam)]
struct Game<'w, 's> {
    commands: Commands<'w, 's>,
    art: Res<'w, Art>,
    session: ResMut<'w, Session>,
    sound: ResMut<'w, Sound>,
}

impl Game<'_, '_> {
    /// Takes a point of `health`, and says whether that was the last.
    fn dent(&mut self, health: &mut i32, at: FixedVec2) -> bool {
        *health -= 1;
        self.sound.play(if *health == 0 { &sounds::BLAST } else { &sounds::DENT });
        if *health == 0 {
            self.commands.spawn(blast(&self.art, at.floor()));
        }
        *health == 0
    }

    fn hurt(&mut self, entity: Entity, (&port, mut hero, at): (&Port, Mut<Hero>, &Position)) {
        if hero.shield > 0 {
            return;
        }
        self.sound.play(&sounds::HURT);
        let player = self.session.player(port);
        (player.health, hero.shield) = (player.health - 2, 80);
        if player.health <= 0 {
            (player.lives, player.has_spread, hero.shield) = (player.lives - 1, false, 200);
            match player.lives {
                0 => self.commands.entity(entity).despawn(),
                _ => player.health = Player::FULL_HEALTH,
            }
            self.commands.spawn(blast(&self.art, at.floor() - ivec2(0, 14)));
        }
    }
}

fn strike_enemies(
    mut hits: MessageReader<Hit<Shot, Enemy>>,
    shots: Query<&Port>,
    mut enemies: Query<(&mut Enemy, &Position, &Bob)>,
    mut game: Game,
) {
    for hit in hits.read() {
        let (Ok(&port), Ok((mut enemy, at, bob))) = (shots.get(hit.a), enemies.get_mut(hit.b))
        else {
            continue;
        };
        game.commands.entity(hit.a).try_despawn();
        if game.dent(&mut enemy.health, **at + ((bob.area().min + bob.area().max) / 2).into()) {
            game.commands.entity(hit.b).try_despawn();
            game.session.player(port).score += enemy.points;
        }
    }
}

/// A fist takes its own damage. The head and the jaw share the guardian's.
fn strike_stone(
    mut hits: MessageReader<Hit<Shot, Stone>>,
    shots: Query<(&Port, &Position)>,
    (mut guardians, mut fists): (Query<&mut Guardian>, Query<&mut Fist>),
    mut game: Game,
) {
    for hit in hits.read() {
        game.commands.entity(hit.a).try_despawn();
        let (Ok((&port, at)), Ok(mut guardian)) = (shots.get(hit.a), guardians.single_mut()) else {
            continue;
        };
        if !guardian.is_fighting() {
            continue;
        }
        if let Ok(mut fist) = fists.get_mut(hit.b) {
            if game.dent(&mut fist.health, **at) {
                game.commands.entity(hit.b).try_despawn();
                game.session.player(port).score += 1000;
            }
        } else if game.dent(&mut guardian.health, **at) {
            game.session.player(port).score += 5000;
        }
    }
}

fn strike_ground(mut hits: MessageReader<Hit<Shot, Ground>>, mut commands: Commands) {
    hits.read().for_each(|hit| commands.entity(hit.a).try_despawn());
}

fn collect(
    mut hits: MessageReader<Hit<Hero, Prize>>,
    (heroes, prizes): (Query<&Port>, Query<&Prize>),
    mut game: Game,
) {
    for hit in hits.read() {
        let (Ok(&port), Ok(prize)) = (heroes.get(hit.a), prizes.get(hit.b)) else { continue };
        let player = game.session.player(port);
        match prize {
            Prize::Gem => player.score += 200,
            Prize::Heart => player.health = Player::FULL_HEALTH,
            Prize::Spread => player.has_spread = true,
        }
        game.commands.entity(hit.b).try_despawn();
        game.sound.play(&sounds::PRIZE);
    }
}

/// Spikes throw a hero up, high enough to get out of the pit.
fn land_on_spikes(
    mut hits: MessageReader<Hit<Hero, Spikes>>,
    mut heroes: Query<((&Port, &mut Hero, &Position), &mut Velocity)>,
    mut game: Game,
) {
    for hit in hits.read() {
        if let Ok((hero, mut velocity)) = heroes.get_mut(hit.a) {
            velocity.y = Fixed::ratio(-9, 2);
            game.hurt(hit.a, hero);
        }
    }
}

fn touch<Danger: Component>(
    mut hits: MessageReader<Hit<Hero, Danger>>,
    mut heroes: Query<(&Port, &mut Hero, &Position)>,
    mut game: Game,
) {
    for hit in hits.read() {
        if let Ok(hero) = heroes.get_mut(hit.a) {
            game.hurt(hit.a, hero);
        }
    }
}
