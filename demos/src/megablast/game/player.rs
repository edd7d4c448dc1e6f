//! The fighter and its gun.

use super::bot::Bot;
use super::helm::{Helm, REACH, SPEED};
use super::{IN_PLAY, Screen, Session, sounds};
use crate::megablast::art::Art;
use crate::megablast::shot::{MAX_SHOTS, MUZZLE_Y, Shot, TOP_SPEED, TOP_Y};
use crate::megablast::{Player, fighter};
use beamtime_vectrex::prelude::*;

pub(super) const MEGABLAST: Action = Action::new("megablast");
const RESPAWN_DELAY: u32 = 70;
const RESPAWN_SHIELD: u32 = 150;

/// The fighter's controls, and its countdowns in ticks.
#[derive(Resource, Default)]
pub(super) struct Cockpit {
    helm: Helm,
    reload: u32,
    wrecked: u32,
    pub shield: u32,
}

impl Cockpit {
    pub(super) fn wreck(&mut self) {
        self.wrecked = RESPAWN_DELAY;
    }
}

pub(super) fn read_helm(
    input: Res<Input>,
    bot: Bot,
    mut session: ResMut<Session>,
    mut cockpit: ResMut<Cockpit>,
) {
    let pilot = Helm { steer: input.stick().x, fire: input.held(FIRE) || input.pressed(FIRE) };
    cockpit.helm = if session.attract { bot.helm() } else { pilot };
    if input.pressed(MEGABLAST) {
        session.power = Shot::MAX_POWER;
    }
}

pub(super) fn respawn(
    mut commands: Commands,
    fighters: Query<(), With<Player>>,
    mut cockpit: ResMut<Cockpit>,
    session: Res<Session>,
    art: Res<Art>,
    mut next: ResMut<NextState<Screen>>,
) {
    cockpit.wrecked = cockpit.wrecked.saturating_sub(1);
    if !fighters.is_empty() || cockpit.wrecked > 0 {
        return;
    }
    if session.lives > 0 {
        cockpit.shield = RESPAWN_SHIELD;
        commands.spawn((fighter(&art, 0), IN_PLAY));
    } else {
        next.set(if session.attract { Screen::Title } else { Screen::GameOver });
    }
}

pub(super) fn steer(
    fighter: Single<(&mut Position, &mut VectorShape), With<Player>>,
    mut cockpit: ResMut<Cockpit>,
    art: Res<Art>,
) {
    let (mut position, mut picture) = fighter.into_inner();
    position.x = (position.x + SPEED * cockpit.helm.steer).clamp((-REACH).into(), REACH.into());
    cockpit.shield = cockpit.shield.saturating_sub(1);
    // It blinks for its last second.
    let shielded = cockpit.shield > 50 || cockpit.shield % 8 >= 4;
    picture.set_if_neq(if shielded { &art.shielded_fighter } else { &art.fighter }.clone());
}

pub(super) fn fly_shots(
    mut commands: Commands,
    mut shots: Query<(Entity, &mut Position), With<Shot>>,
) {
    for (entity, mut position) in &mut shots {
        // The last step stops at the top, so that the whole of the way there is tested.
        if position.y.floor() >= TOP_Y {
            commands.entity(entity).despawn();
        }
        position.y = (position.y + TOP_SPEED).min(TOP_Y.into());
    }
}

pub(super) fn fire(
    mut commands: Commands,
    fighter: Single<&Position, With<Player>>,
    shots: Query<(), With<Shot>>,
    mut cockpit: ResMut<Cockpit>,
    session: Res<Session>,
    mut sound: ResMut<Sound>,
) {
    cockpit.reload = cockpit.reload.saturating_sub(1);
    if cockpit.helm.fire && cockpit.reload == 0 && shots.count() < MAX_SHOTS {
        cockpit.reload = if session.power == Shot::MAX_POWER { 6 } else { 11 };
        sound.play(&sounds::SHOT);
        let muzzle = FixedVec2::new(fighter.x, MUZZLE_Y);
        commands.spawn((Shot::of_power(session.power).at(muzzle), IN_PLAY));
    }
}
