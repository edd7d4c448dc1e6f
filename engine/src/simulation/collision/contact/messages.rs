//! The messages that tell a game about contacts.

use super::memory::End;
use super::posted::post;
use crate::Tick;
use crate::budget::cost::Per;
use crate::budget::{Cost, Cycles};
use crate::collision::body::Strike;
use crate::collision::contact::Outcome;
use crate::collision::{BodyId, Moment, Start};
use crate::math::{Angle, IVec2};
use bevy_ecs::prelude::*;
use rustc_hash::FxHashSet;
use std::any::TypeId;
use std::marker::PhantomData;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

/// A contact has started under the rule for `A` and `B`. Read it in [`React`](crate::React).
///
/// Hits arrive in the order in which they happened. Either entity may be gone: an earlier reaction
/// may have despawned it, or the rule may have been deferred. So use `try_despawn` and `Query::get`.
///
/// A hit lasts for the tick of its delivery and the next. If every reader is skipped in both,
/// the hit is counted as unread, and `--check` fails.
///
/// ```
/// # use beamtime::prelude::*;
/// # #[derive(Component)] struct Shot;
/// # #[derive(Component)] struct Rock;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// fn break_rocks(mut hits: MessageReader<Hit<Shot, Rock>>, mut commands: Commands) {
///     hits.read().for_each(|hit| commands.entity(hit.b).try_despawn());
/// }
///
/// app.add_collision_rule(Rule::<Shot, Rock>::new()).add_systems(React, break_rocks);
/// let rock = app.world_mut().spawn((Rock, Collider::new(Shape::circle(10)))).id();
/// app.world_mut().spawn((Shot, Collider::new(Shape::point())));
/// app.update();
/// assert!(app.world().get_entity(rock).is_err());
/// ```
#[derive(Message, Debug)]
pub struct Hit<A: Component, B: Component> {
    /// The entity from the first group.
    pub a: Entity,
    /// The entity from the second group.
    pub b: Entity,
    /// The tick in which they met. It is earlier than the current one if the rule was deferred.
    pub tick: Tick,
    /// The part of `a`, and the part of `b`, that touched first; the lowest on a tie.
    pub parts: [u16; 2],
    /// If one of them is a tile map, the cell that was touched first.
    pub cell: Option<IVec2>,
    pub(in crate::simulation::collision) ids: [BodyId; 2],
    strikes: Option<Box<[Strike; 2]>>,
    time: Moment,
    normal: IVec2,
    /// [`UNREAD`], [`READ`] or [`BILLED`]. Atomic because readers hold only `&Hit`.
    impact: AtomicU8,
    groups: PhantomData<fn(A, B)>,
}

const UNREAD: u8 = 0;
const READ: u8 = 1;
const BILLED: u8 = 2;

impl<A: Component, B: Component> Hit<A, B> {
    /// How far into the tick they met. Reading this or the normal is charged to the frame, once.
    pub fn time(&self) -> Moment {
        self.impact.fetch_max(READ, Relaxed);
        self.time
    }

    /// The direction, from `b` towards `a`, in which they met. It may have any length.
    /// Reading this or the time is charged to the frame, once.
    pub fn normal(&self) -> IVec2 {
        self.impact.fetch_max(READ, Relaxed);
        self.normal
    }

    /// The direction of the [`normal`](Self::normal): for circles, the contact angle.
    pub fn angle(&self) -> Angle {
        Angle::of_units(self.normal())
    }

    /// How `entity` struck the other one, and that other.
    pub(in crate::simulation::collision) fn strike_of(
        &self,
        entity: Entity,
    ) -> Option<(Strike, Entity)> {
        let [a, b] = **self.strikes.as_ref()?;
        (entity == self.a).then_some((a, self.b)).or((entity == self.b).then_some((b, self.a)))
    }
}

/// A contact has ended: the two are apart, or one is gone. It may end in the tick in which it started.
///
/// ```
/// # use beamtime::prelude::*;
/// # #[derive(Component)] struct Hero;
/// # #[derive(Component)] struct Water;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// app.add_collision_rule(Rule::<Hero, Water>::new());
/// app.world_mut().spawn((Water, Collider::new(Rect::centred(8, 8))));
/// let hero = app.world_mut().spawn((Hero, Collider::new(Shape::point()), Velocity::new(9, 0))).id();
/// (0..2).for_each(|_| app.update());
/// let parted = app.world().resource::<Messages<Parted<Hero, Water>>>();
/// assert_eq!(parted.iter_current_update_messages().next().unwrap().a, hero);
/// ```
#[derive(Message, Debug)]
pub struct Parted<A: Component, B: Component> {
    /// The entity from the first group.
    pub a: Entity,
    /// The entity from the second group.
    pub b: Entity,
    /// The tick at whose end they were apart.
    pub tick: Tick,
    /// The cell, if one of them is a tile that was chosen by its class.
    pub cell: Option<IVec2>,
    groups: PhantomData<fn(A, B)>,
}

/// Filters for things that are used up by a hit.
///
/// ```
/// # use beamtime::prelude::*;
/// # #[derive(Component)] struct Shot;
/// # #[derive(Component)] struct Rock;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// fn break_rocks(mut hits: MessageReader<Hit<Shot, Rock>>, mut commands: Commands) {
///     hits.read().first_for_both().for_each(|hit| commands.entity(hit.b).despawn());
/// }
///
/// app.add_collision_rule(Rule::<Shot, Rock>::new()).add_systems(React, break_rocks);
/// app.world_mut().spawn((Shot, Collider::new(Shape::point()), Velocity::new(50, 0)));
/// let rocks = [10, 20].map(|x| app.world_mut().spawn((Rock, Collider::new(rect(x, 0, 4, 4)))).id());
/// (0..2).for_each(|_| app.update());
/// assert_eq!(rocks.map(|rock| app.world().get_entity(rock).is_ok()), [false, true]);
/// ```
pub trait SingleUse<'a, A: Component, B: Component>:
    Iterator<Item = &'a Hit<A, B>> + Sized
{
    /// Keeps only the first hit of each `a`, so that a shot damages the first thing in its way.
    fn first_for_each_a(self) -> impl Iterator<Item = &'a Hit<A, B>> {
        let mut spent = FxHashSet::default();
        self.filter(move |hit| spent.insert(hit.ids[0]))
    }

    /// Keeps a hit only if neither entity was in an earlier one that was kept, as when a shot and
    /// its target destroy each other.
    fn first_for_both(self) -> impl Iterator<Item = &'a Hit<A, B>> {
        let mut spent = FxHashSet::default();
        self.filter(move |hit| {
            let [a, b] = hit.ids;
            !spent.contains(&b) && spent.insert(a) && spent.insert(b)
        })
    }
}

impl<'a, A: Component, B: Component, I: Iterator<Item = &'a Hit<A, B>>> SingleUse<'a, A, B> for I {}

impl Cycles {
    /// This many cycles for each [`Hit`] that the rule for `A` and `B` delivers in the tick.
    /// A system that runs before the rules reads the hits of the tick before, and pays for those.
    /// So does one that was skipped in the tick before.
    pub fn per_hit<A: Component, B: Component>(self) -> Cost {
        Cost::new(self, Per::Hit(Mailbox::of::<A, B>().hit_type))
    }

    /// This many cycles for each contact under that rule that goes on from an earlier tick.
    pub fn per_contact<A: Component, B: Component>(self) -> Cost {
        Cost::new(self, Per::Contact(Mailbox::of::<A, B>().contact_type))
    }
}

/// A rule's typed messages, for the gate, which does not know its types.
#[derive(Clone, Copy)]
pub(crate) struct Mailbox {
    pub(crate) hit_type: TypeId,
    /// Stands for a contact that goes on, which has no message.
    pub(crate) contact_type: TypeId,
    pub(crate) send: fn(&mut World, &Outcome),
    /// Counts the hits whose time or normal has been read since the last call.
    pub(crate) take_impacts: fn(&World) -> usize,
}

impl Mailbox {
    pub(crate) fn of<A: Component, B: Component>() -> Self {
        Self {
            hit_type: TypeId::of::<Hit<A, B>>(),
            contact_type: TypeId::of::<(A, B)>(),
            send: send::<A, B>,
            take_impacts: take::<A, B>,
        }
    }
}

fn send<A: Component, B: Component>(world: &mut World, outcome: &Outcome) {
    let (tick, groups) = (outcome.tick, PhantomData);
    let hit = |(index, &Start { ids, entities: [a, b], touch, cell, .. }): (usize, &Start)| {
        let (parts, time, normal) = (touch.parts, touch.time, touch.normal);
        let (strikes, impact) = (outcome.strikes.get(index).copied().map(Box::new), UNREAD.into());
        Hit::<A, B> { a, b, tick, parts, cell, ids, strikes, time, normal, impact, groups }
    };
    let rule = TypeId::of::<Hit<A, B>>();
    post(world, rule, outcome.started.iter().enumerate().map(hit));
    for (ends, tick) in [(&outcome.broken, Tick(tick.0.saturating_sub(1))), (&outcome.ended, tick)]
    {
        let parted = |&End { ids, entities: [a, b] }: &End| Parted::<A, B> {
            a,
            b,
            tick,
            cell: ids[1].cell().or(ids[0].cell()),
            groups,
        };
        post(world, rule, ends.iter().map(parted));
    }
}

fn take<A: Component, B: Component>(world: &World) -> usize {
    let hits = world.resource::<Messages<Hit<A, B>>>();
    let mut cursor = hits.get_cursor();
    let read = cursor.read(hits).filter(|hit| hit.impact.load(Relaxed) == READ);
    read.inspect(|hit| hit.impact.store(BILLED, Relaxed)).count()
}
