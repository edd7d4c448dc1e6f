//! Collision on the Vectrex: one exact method in 6809 code, which is priced by running it.
//!
//! ```text
//!               ┌─► search ─────┐
//!  run_rule ────┼─► in_parcels ─┼─► meet ──► touch ──────► touch_shapes
//!  rule.a09     └─► every_pair ─┘     │      boxes.a09     shapes.a09 ─┬─► outlines.a09 ─► points.a09
//!     ▲                               │                                 └─► pieces.a09, corners.a09
//!     └────── contacts and hits ◄─────┘
//! ```
//!
//! The engine's own tests say what the hits are. The 6809 finds them again, from the runtime's
//! records, and a tick in which it finds others is not called `measured`.

mod bound;
mod clearance;
mod code;
mod contacts;
mod jobs;
mod legs;
mod members;
mod parcels;
mod parties;
pub(crate) mod port;
pub(crate) mod prices;
mod shapes;
mod strategy;
#[cfg(test)]
mod tests;

use crate::board::Board;
use crate::limits::RAM;
use crate::runtime::{AfterRules, Phase, SharedRuntime, Sweeps, Tidy};
use beamtime::budget::{Bytes, Category, Ledger, Memory, Price};
use beamtime::collision::{
    Body, Collider, CollisionModel, EdgeTest, Groups, Meter, Op, RoundRobin, RuleState, Rules,
    Strategy, StrategyKind, Tier, Touch,
};
use beamtime::math::Fixed;
use beamtime::motion::Poses;
use beamtime::{Draw, Tick};
use bevy_app::App;
use bevy_ecs::prelude::*;
use code::Code;
use glam::BVec2;
use shapes::Shapes;
use std::any::Any;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use strategy::Exact;

/// The bytes that a waiting rule keeps of a body in one tick: its position, step and shape.
const STORED_PATH: Bytes = Bytes(8);

/// The Vectrex's prices and strategies.
#[derive(Resource, Clone)]
pub(crate) struct Model {
    runtime: SharedRuntime,
    common: Arc<Mutex<Common>>,
}

/// What all of a game's rules share.
#[derive(Default)]
struct Common {
    /// The tick that the records are in.
    now: Tick,
    code: Code,
    shapes: Shapes,
    spare: legs::Spare,
    /// How often the 6809 has not found what the engine did.
    disagreements: u64,
}

impl Common {
    /// Adds the test of any two shapes, which needs each shape's whole header.
    fn need_shapes(&mut self, board: &mut Board) -> Option<()> {
        self.shapes.is_brief = false;
        self.code.need_shapes(board)
    }

    /// Whatever the 6809 has missed, a game would have had to test in some other way.
    fn disagree(&mut self, meter: &mut Meter) {
        self.disagreements += 1;
        let test = prices::of(Op::Sweep).cycles;
        meter.charge(Price::estimated("shapes that are too large for the routines", test.0), 1);
    }
}

impl Model {
    pub fn new(runtime: SharedRuntime) -> Self {
        let mut common = Common::default();
        common.shapes.is_brief = true;
        Self { runtime, common: Arc::new(Mutex::new(common)) }
    }

    fn common(&self) -> MutexGuard<'_, Common> {
        self.common.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl CollisionModel for Model {
    fn price(&self, op: Op) -> Price {
        prices::of(op)
    }

    fn auto(&self) -> Box<dyn Strategy> {
        Box::new(Exact::new(self.clone(), StrategyKind::Auto))
    }

    fn strategy(&self, kind: StrategyKind) -> Box<dyn Strategy> {
        match kind {
            StrategyKind::AllPairs => Box::new(Exact::new(self.clone(), kind)),
            StrategyKind::RoundRobin => {
                Box::new(RoundRobin::default().edge_test(EdgeTest::boxes()))
            }
            _ => kind.portable().unwrap_or_else(|| self.auto()),
        }
    }

    fn test_shapes(&self, a: &Body, b: &Body, meter: &mut Meter) -> Option<Touch> {
        prices::test_shapes(a, b, meter)
    }

    fn bound_shapes(&self, groups: &Groups, tests: usize, meter: &mut Meter) {
        prices::bound_shapes(groups, tests, meter);
    }
}

/// It needs the [`Model`] as a resource.
pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Draw, (note_turns, place_sweeps.before(Phase::Picture)))
        .add_systems(AfterRules, end_tick.in_set(Tidy));
}

/// Only the bound of [`Exact`] keeps time for the end of the recalibration.
fn place_sweeps(rules: Res<Rules>, mut sweeps: ResMut<Sweeps>) {
    let leaves_time = |rule: &RuleState| {
        rule.tier() == Tier::Required
            || rule.strategy().is_some_and(|it| (it as &dyn Any).is::<Exact>())
    };
    *sweeps = if rules.iter().all(leaves_time) { Sweeps::DuringRules } else { Sweeps::BeforeRules };
}

/// A rule sees a shape only as it is turned, so this tells the rules what was turned, and how far.
fn note_turns(
    model: Res<Model>,
    tick: Res<Tick>,
    colliders: Query<(Entity, &Collider)>,
    poses: Poses,
) {
    let mut common = model.common();
    common.now = *tick;
    common.shapes.turns.clear();
    common.shapes.zoomed.clear();
    for (entity, collider) in &colliders {
        let pose = poses.of(entity);
        common.shapes.zoomed.extend((pose.zoom != Fixed::ONE).then_some(entity));
        if !pose.angle().0.is_multiple_of(shapes::POSES) && pose.zoom == Fixed::ONE {
            let flip = BVec2::new(pose.flip.x, pose.flip.y);
            let unturned = collider.shape(pose.frame).transformed(flip, Default::default());
            common.shapes.turns.insert(entity, (unturned, pose.angle()));
        }
    }
}

fn end_tick(
    model: Res<Model>,
    rules: Res<Rules>,
    mut ledger: ResMut<Ledger>,
    mut memory: ResMut<Memory>,
) {
    let cycles = model.common().code.keep_positions(&mut model.runtime.lock());
    ledger.charge(Category::Collision, Price::measured("collision/last positions", cycles.0));
    let paths = rules.iter().map(|rule| rule.totals().most_stored_paths).sum();
    memory.reserve(RAM, "collision/stored paths", STORED_PATH.times(paths));
}
