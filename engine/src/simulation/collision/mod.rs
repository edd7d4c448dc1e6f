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
//!
//! # Details of a contact
//!
//! - A mask is tested at the start of the tick, and at each of max(|dx|, |dy|) steps of the
//!   relative motion, rounded to the nearest pixel. A diagonal step that is blocked both
//!   across-first and down-first is a contact.
//! - A body that wraps is swept along its whole step twice: leaving from where it was, and arriving
//!   where it is. One that slides is swept along its path past the tiles, at an even speed.
//! - Hits at the same moment arrive oldest body first, and name the lowest parts. A circle's time
//!   is rounded down by under a millionth. For bodies that began the tick overlapped, the normal is
//!   only a rough way out.
//! - A body never meets itself, and two bodies that are both in both groups of a rule meet once.
//! - A hit is not kept for a reader that is skipped. A ship would then die, once its shield was
//!   down, of the hits that the shield took.
//! - A ball that meets two walls at once turns from both, and one that meets two bricks of a row
//!   turns once. A [`Rebound`] ends the contact, so a body that is still in the wall hits it again
//!   in the next tick. A child with no velocity moves the ancestor that has one.
//! - A pair with a tile map costs what the cells under its path do, whatever the size of the map.

mod answers;
mod audit;
mod body;
mod contact;
mod lookup;
mod meter;
mod model;
mod op;
mod rebound;
mod rule;
mod search;
pub(crate) mod settings;
mod shape;
mod strategy;
mod test;
mod unread;

pub use audit::{AuditCounts, Miss, Risk, SkipAnalysis};
pub use body::{Bodies, Body, BodyId, Collider, GroupSet, Groups};
pub(crate) use body::{CellCollider, Cells};
pub use contact::{Changes, Contact, Hit, Parted, SingleUse, Start};
pub use lookup::{Found, Lookup};
pub use meter::Meter;
pub use model::CollisionModel;
pub(crate) use model::Model;
pub use op::Op;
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
pub use test::{
    BoundingBoxes, BoxesFirst, CentreTest, InBetween, Oversized, Test, TrueShapes, each_leg,
};
pub(crate) use unread::{warn_of_unread_hits, watch_state_gates};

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
        .init_resource::<unread::StateGates>()
        .add_systems(PostUpdate, PipeSystem::new(read, settle, name).in_set(Motion::Track))
        .add_systems(Last, rule::bill_impacts.before(Observe))
        .add_systems(Last, rebound::note_reactions.in_set(Observe));
}
