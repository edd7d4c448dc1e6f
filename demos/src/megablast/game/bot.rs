//! The pilot of the attract mode, who also plays when nobody is at the keys.

use super::Screen;
use super::helm::{Helm, REACH, SPEED};
use super::loose::Loose;
use crate::megablast::{Enemy, Hazard, PLAYER_Y, Pickup, Player};
use beamtime_vectrex::prelude::*;
use bevy_ecs::system::SystemParam;

/// What the bot can see.
#[derive(SystemParam)]
pub(super) struct Bot<'w, 's> {
    fighter: Query<'w, 's, &'static Position, With<Player>>,
    hazards: Query<'w, 's, (&'static Position, Option<&'static Loose>), With<Hazard>>,
    enemies: Query<'w, 's, &'static Position, With<Enemy>>,
    pickups: Query<'w, 's, &'static Position, With<Pickup>>,
}

impl Bot<'_, '_> {
    /// Takes the safest of the three ways, and of equally safe ones the nearest to its goal.
    pub(super) fn helm(&self) -> Helm {
        let Ok(fighter) = self.fighter.single() else { return Helm::default() };
        let x = fighter.floor().x;
        let nearest = |place: &IVec2| ((place.x - x).abs() + place.y / 2, place.x);
        let pickup =
            self.pickups.iter().map(|at| at.floor()).filter(|at| at.y < 0).min_by_key(nearest);
        let enemy = || self.enemies.iter().map(|at| at.floor()).min_by_key(nearest);
        let goal = pickup.or_else(enemy).map_or(0, |place| place.x);
        let merit = |&way: &i32| (self.danger(x, way), (goal - x - 3 * way).abs());
        Helm { steer: [0, -1, 1].into_iter().min_by_key(merit).unwrap_or(0).into(), fire: true }
    }

    /// How many close calls the next half second holds, sooner ones counting for more.
    fn danger(&self, x: i32, way: i32) -> i32 {
        let calls = self.hazards.iter().flat_map(|(position, loose)| {
            let step = loose.map_or(FixedVec2::new(0, -2), |loose| loose.step());
            (2..26).step_by(3).filter(move |&ticks| {
                let own = (x + (SPEED * way * ticks).floor()).clamp(-REACH, REACH);
                let gap = (**position + step * ticks).floor() - ivec2(own, PLAYER_Y);
                gap.abs().max_element() < 14
            })
        });
        calls.map(|ticks| 30 - ticks).sum()
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_autopilot(work_the_keys.run_if(not(in_state(Screen::Off))));
}

fn work_the_keys(bot: Bot, screen: Res<State<Screen>>, mut controls: ResMut<Controls>) {
    let helm = bot.helm();
    controls.set(LEFT, helm.steer < Fixed::ZERO).set(RIGHT, helm.steer > Fixed::ZERO);
    controls.set(FIRE, helm.fire);
    if screen.waits() {
        controls.tap(START);
    }
}
