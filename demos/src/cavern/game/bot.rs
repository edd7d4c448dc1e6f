//! The pilot who plays when nobody is at the keys.

use super::player::{REACH, SPEED};
use super::{Gem, Screen};
use crate::cavern::cave::Cave;
use crate::cavern::{Enemy, Fire, Ship};
use beamtime_amiga::prelude::*;

/// The ticks ahead at which each way is judged.
const LOOKS: [i32; 7] = [1, 3, 5, 8, 11, 15, 20];
/// How long the stick is imagined to be held.
const HOLD: i32 = 11;

pub(super) fn plugin(app: &mut App) {
    app.add_autopilot(work_the_keys);
}

/// Takes the safest of the nine ways, and of equally safe ones the nearest to its goal.
fn work_the_keys(
    ship: Query<&Position, With<Ship>>,
    hazards: Query<(&Position, &Velocity, &Bob), Or<(With<Enemy>, With<Fire>)>>,
    prizes: Query<(&Position, Has<Gem>), Or<(With<Enemy>, With<Gem>)>>,
    (cave, camera, screen, tick): (Res<Cave>, Res<Camera>, Res<State<Screen>>, Res<Tick>),
    mut controls: ResMut<Controls>,
) {
    if screen.waits() && tick.0 % 50 == 49 {
        controls.tap(START);
    }
    let Some(ship) = ship.single().ok().filter(|_| *screen == Screen::Play).map(|at| at.floor())
    else {
        return;
    };
    let (reach, home) = (REACH.moved(camera.scroll()), camera.scroll().x + 60);
    let ahead = prizes.iter().map(|(at, is_gem)| (!is_gem, at.floor().x, at.floor().y));
    let goal = match ahead
        .filter(|&(is_enemy, x, _)| x > ship.x + if is_enemy { 24 } else { -30 })
        .min()
    {
        Some((is_enemy, x, y)) => ivec2(if is_enemy { home } else { x }, y),
        None => ivec2(home, cave.middle(ship.x + 20)),
    };
    let danger = |way: IVec2, ticks: i32| {
        let at =
            (ship + way * SPEED * ticks.min(HOLD)).clamp(reach.min, reach.max) + ivec2(ticks, 0);
        let (roof, floor) = cave.gap_around(at.x, 13);
        let is_near = |(position, velocity, bob): &(&Position, &Velocity, &Bob)| {
            bob.area()
                .grown(ivec2(14, 8))
                .moved((***position + ***velocity * ticks).floor())
                .contains(at)
        };
        let calls = hazards.iter().filter(is_near).count()
            + 2 * usize::from(at.y < roof + 8 || at.y > floor - 8);
        calls as i32 * (24 - ticks)
    };
    let merit = |way: &IVec2| {
        let gap = (goal - ship - way * SPEED).abs();
        (LOOKS.iter().map(|&ticks| danger(*way, ticks)).sum::<i32>(), gap.x + gap.y)
    };
    let ways = [0, -1, 1].into_iter().flat_map(|x| [0, -1, 1].map(|y| ivec2(x, y)));
    let way = ways.min_by_key(merit).unwrap_or_default();
    controls
        .set(LEFT, way.x < 0)
        .set(RIGHT, way.x > 0)
        .set(UP, way.y < 0)
        .set(DOWN, way.y > 0)
        .set(FIRE, true);
}
