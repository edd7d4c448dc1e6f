//! Shapes, the exact tests between them, and the rules that say which bodies meet.

mod audit;
mod bodies;
mod collider;
mod contacts;
mod groups;
mod lookup;
mod messages;
mod meter;
mod rule;
mod search;
mod shape;
mod shortcuts;
mod skip;
mod sorter;
mod strategy;
mod test;

pub use audit::{AuditCounts, Miss};
pub use bodies::{Bodies, Body, BodyId, GroupSet};
pub use collider::Collider;
pub use contacts::{Changes, Contact, Start};
pub use groups::Groups;
pub use lookup::{Found, Lookup};
pub use messages::{Hit, Parted, SingleUse};
pub use meter::{CollisionModel, Meter, Op};
pub use rule::{
    Activity, AddCollisionRule, Choice, Detect, Rule, RuleSchedule, RuleState, Rules, Tier, Totals,
};
pub use search::Search;
pub use shape::{
    Mask, MaskTooLarge, Moment, Part, Polyline, Shape, Touch, overlap, pixel_steps, sweep,
};
pub use shortcuts::{BoundingBoxes, BoxesFirst, CentreTest, InBetween, Oversized};
pub use skip::{Risk, SkipAnalysis};
pub(crate) use strategy::HostSearch;
pub use strategy::{
    AllPairs, EdgeTest, EveryNth, Pairs, RobinOp, RobinOptions, RoundRobin, Strategy, StrategyKind,
    UnknownStrategy,
};
pub use test::{Test, TrueShapes};

use crate::Observe;
use crate::app::Collide;
use crate::motion::Motion;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Bodies>()
        .init_resource::<Rules>()
        .add_systems(PostUpdate, bodies::track.in_set(Motion::Track))
        .add_systems(Collide, rule::run_rules)
        .add_systems(Last, rule::bill_impacts.before(Observe));
}
