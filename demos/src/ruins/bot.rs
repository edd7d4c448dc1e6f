//! The two players who play when nobody is at the keys.

use super::Screen;
use super::enemies::{Enemy, aim};
use super::guardian::Guardian;
use super::hero::{Hero, JUMP};
use beamtime_amiga::prelude::*;

/// How far ahead a running jump comes down, in pixels.
const LEAP: i32 = 70;

pub(super) fn plugin(app: &mut App) {
    app.add_autopilot(work_the_keys);
}

/// What a player does with the joystick in one tick.
#[derive(Default)]
struct Plan {
    stick: IVec2,
    jumps: bool,
}

/// One hero, and what it can see.
struct View<'a> {
    at: IVec2,
    walker: &'a Walker,
    touching: &'a Touching,
    map: &'a TileMap,
    lifts: &'a [Rect],
}

fn work_the_keys(
    heroes: Query<(&Port, &Position, &Walker, &Touching, &Flip), With<Hero>>,
    (enemies, guardians): (Query<&Position, With<Enemy>>, Query<&Position, With<Guardian>>),
    (maps, lifts): (Query<&TileMap>, Query<(&Platform, &Position)>),
    (screen, tick): (Res<State<Screen>>, Res<Tick>),
    mut controls: ResMut<Controls>,
) {
    controls.release_all();
    if *screen != Screen::Level && tick.0 % 150 == 149 {
        controls.tap(START);
    }
    let Ok(map) = maps.single() else { return };
    controls.set(FIRE, true).set(FIRE.on(Port::Two), tick.0 % 100 != 0);
    let lifts: Vec<_> = lifts.iter().map(|(lift, at)| lift.area.moved(at.floor())).collect();
    for (&port, position, walker, touching, flip) in &heroes {
        let view = View { at: position.floor(), walker, touching, map, lifts: &lifts };
        let threat = aim(**position - FixedVec2::new(0, 32), enemies).map(FixedVec2::floor);
        let plan = match guardians.single() {
            Ok(guardian) => view.duel(guardian.floor(), port, flip.x),
            _ => threat
                .and_then(|way| view.fight(way, port, flip.x))
                .unwrap_or_else(|| view.press_on()),
        };
        // The button has to come up between two jumps.
        let jumps = if touching.bottom { plan.jumps && !walker.jumps } else { walker.jumps };
        controls
            .set(LEFT.on(port), plan.stick.x < 0)
            .set(RIGHT.on(port), plan.stick.x > 0)
            .set(UP.on(port), plan.stick.y < 0)
            .set(JUMP.on(port), jumps);
    }
}

impl View<'_> {
    /// Stands and shoots at an enemy that is near and level with the gun.
    fn fight(&self, way: IVec2, port: Port, faces_left: bool) -> Option<Plan> {
        let reach = if port == Port::One { 70 } else { 110 };
        let is_target = way.x.abs() < reach && (-4..=16).contains(&way.y) && self.touching.bottom;
        let turn = if (way.x < 0) == faces_left { 0 } else { way.x.signum() };
        is_target.then(|| Plan { stick: ivec2(turn, 0), jumps: false })
    }

    /// Keeps to one side of the guardian, and jumps to shoot at its head.
    fn duel(&self, guardian: IVec2, port: Port, faces_left: bool) -> Plan {
        let side = if port == Port::One { 1 } else { -1 };
        let room = self.map.area().max.x - 160;
        let gap = room + side * 120 - self.at.x;
        let turn = if (guardian.x < self.at.x) == faces_left { 0 } else { -side };
        let is_there = gap.abs() < 12;
        let is_high = self.at.y - guardian.y > 50;
        Plan {
            stick: ivec2(if is_there { turn } else { gap.signum() }, 0),
            jumps: is_there && is_high,
        }
    }

    /// Goes right: up ladders, over pits, and on lifts where a pit is too wide.
    fn press_on(&self) -> Plan {
        let tile = |offset| self.map.tile(self.map.cell_at(self.at + offset));
        if tile(ivec2(0, -1)).is("ladder") || self.walker.is_climbing() {
            return Plan { stick: -IVec2::Y, jumps: false };
        }
        let has_spikes = |x| (-8..48).step_by(16).any(|y| tile(ivec2(x, y)).is("spikes"));
        let is_on_lift = |x| {
            self.lifts
                .iter()
                .any(|lift| (lift.min.x + 6..lift.max.x - 6).contains(&(self.at.x + x)))
        };
        let is_safe = |x| !has_spikes(x) || is_on_lift(x);
        let (goes, jumps) = match self.touching.bottom {
            false => (!(has_spikes(0) && is_on_lift(0) && !is_safe(12)), false),
            true if is_safe(6) => (true, self.touching.right),
            true => (is_safe(LEAP) || is_safe(24), is_safe(LEAP) || is_safe(24)),
        };
        Plan { stick: ivec2(goes.into(), 0), jumps }
    }
}
