//! Shapes, the exact tests between them, and the rules that say which bodies meet.
//!
//! A game needs only what the prelude has. The rest is for these jobs:
//!
//! | To | Start from |
//! |---|---|
//! | Test shapes or search boxes without a `World` | [`sweep`], [`overlap`], [`Search`] |
//! | Inspect a run | [`Bodies`], [`RuleState`], [`SkipAnalysis`] |
//! | Choose pairs, or test them, in a way of your own | [`Strategy`], [`Test`] |
//! | Price collision for a new machine | [`CollisionModel`], [`Op`] |

mod audit;
mod body;
mod contact;
mod lookup;
mod meter;
mod model;
mod rebound;
mod rule;
mod search;
pub(crate) mod settings;
mod shape;
mod strategy;
mod test;

pub use audit::{AuditCounts, Miss, Risk, SkipAnalysis};
pub use body::{Bodies, Body, BodyId, Collider, GroupSet, Groups, each_leg};
pub(crate) use body::{CellCollider, Cells};
pub use contact::{Changes, Contact, Hit, Parted, SingleUse, Start};
pub(crate) use contact::{warn_of_unread_hits, watch_state_gates};
pub use lookup::{Found, Lookup};
pub use meter::Meter;
pub(crate) use model::Model;
pub use model::{CollisionModel, Op};
pub use rebound::Rebound;
pub(crate) use rule::run_rules;
pub use rule::{
    Activity, AddCollisionRule, Choice, Detect, Rule, RuleSchedule, RuleState, Rules, Tier, Totals,
};
pub use search::Search;
pub use shape::{Mask, MaskTooLarge, Moment, Part, Polyline, Shape, Touch, overlap, sweep};
pub(crate) use strategy::HostSearch;
pub use strategy::{
    AllPairs, EdgeTest, EveryNth, Pairs, RobinOptions, RoundRobin, Strategy, StrategyKind,
    UnknownStrategy,
};
pub use test::{BoundingBoxes, BoxesFirst, CentreTest, InBetween, Oversized, Test, TrueShapes};

use crate::Observe;
use crate::motion::{Motion, settle};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::system::PipeSystem;

pub(crate) fn plugin(app: &mut App) {
    // One system, so that no teleport can fall between the two and be forgotten.
    let (read, settle) = (IntoSystem::into_system(body::track), IntoSystem::into_system(settle));
    let name = read.name();
    let read =
        PipeSystem::new(IntoSystem::into_system(body::warn_of_shapeless), read, name.clone());
    app.init_resource::<Bodies>()
        .init_resource::<Rules>()
        .init_resource::<contact::Posted>()
        .init_resource::<contact::StateGates>()
        .add_systems(PostUpdate, PipeSystem::new(read, settle, name).in_set(Motion::Track))
        .add_systems(Last, rule::bill_impacts.before(Observe))
        .add_systems(Last, rebound::note_reactions.in_set(Observe));
}
