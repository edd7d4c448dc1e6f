//! Answering a hit by stopping a body, or by bouncing it.

use super::answers::{Answer, Answers};
use super::{Bodies, Hit, Meter, Model, Op, Rule, Rules};
use crate::Problems;
use crate::budget::Ledger;
use crate::math::{Fixed, FixedVec2, IVec2};
use crate::motion::{Poses, Position, Trail, Velocity};
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use std::any::TypeId;

/// Stops a body where it struck something, or bounces it off.
///
/// Give it every hit on something solid, in the order in which they arrive. Each call says whether
/// the hit really happened: once a body has been turned, it never reaches what lay further along its
/// step. Like `Commands`, it changes the entity after the system has run. Each call is charged to
/// the span `collision/rebounds`.
///
/// ```
/// # use beamtime::prelude::*;
/// # #[derive(Component)] struct Ball;
/// # #[derive(Component)] struct Brick;
/// fn break_bricks(
///     mut hits: MessageReader<Hit<Ball, Brick>>,
///     mut rebound: Rebound,
///     mut commands: Commands,
/// ) {
///     for hit in hits.read() {
///         if rebound.bounce(hit.a, hit) {
///             commands.entity(hit.b).try_despawn();
///         }
///     }
/// }
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted).add_collision_rule(Rule::<Ball, Brick>::new());
///
/// app.world_mut().spawn((Brick, Collider::new(rect(10, -4, 16, 8))));
/// let ball = app.world_mut().spawn((Ball, Collider::new(Shape::point()), Velocity::new(6, 0))).id();
/// app.add_systems(React, break_bricks);
/// (0..3).for_each(|_| app.update());
/// assert_eq!(app.world().get(ball), Some(&Velocity::new(-6, 0)));
/// ```
#[derive(SystemParam)]
pub struct Rebound<'w, 's> {
    _wanted: Local<'s, WantsStrikes>,
    answers: ResMut<'w, Answers>,
    bodies: Res<'w, Bodies>,
    family: Query<'w, 's, (Has<Velocity>, Option<&'static ChildOf>)>,
    trails: Query<'w, 's, &'static Trail>,
    commands: Commands<'w, 's>,
}

/// Makes the rules work out where bodies struck, which they skip in a game that has no [`Rebound`].
struct WantsStrikes;

impl FromWorld for WantsStrikes {
    fn from_world(world: &mut World) -> Self {
        world.init_resource::<Answers>();
        Self
    }
}

/// What to do to a body once the system has run.
struct Change {
    body: Entity,
    part: Entity,
    to: IVec2,
    effect: Response,
}

enum Response {
    /// What it struck has been stopped too, and does not push it after all.
    Replace,
    Stop,
    Bounce {
        normal: IVec2,
        /// The share of its step that it had yet to go.
        rest: Fixed,
        /// The ticks that have passed since.
        late: Fixed,
        /// Whether this hit came before one that has already been answered.
        overrules: bool,
        /// Whether it has come straight from bouncing off the opposite wall, in the same place.
        is_wedged: bool,
    },
}

impl Rebound<'_, '_> {
    /// Puts `entity`, which is `hit.a` or `hit.b`, where it struck, and zeroes its `Velocity`.
    /// Returns `false`, and does nothing, if an earlier hit had already turned it.
    ///
    /// A child with no `Velocity` of its own stops the ancestor that has one. `Rotation` is not put back.
    pub fn stop<A: Component, B: Component>(&mut self, entity: Entity, hit: &Hit<A, B>) -> bool {
        self.answer(entity, hit, false)
    }

    /// As [`stop`](Self::stop), but mirrors its `Velocity` in the surface that it struck. The rest
    /// of its step is added to its next move, where the rules sweep it.
    pub fn bounce<A: Component, B: Component>(&mut self, entity: Entity, hit: &Hit<A, B>) -> bool {
        self.answer(entity, hit, true)
    }

    /// Whether `entity` really got as far as `hit`, which may be under another rule: no call so far
    /// has turned it at an earlier moment, and it has not been teleported since. Ask this of a goal
    /// behind a bat, after the bat's hits have been answered.
    pub fn reached<A: Component, B: Component>(&self, entity: Entity, hit: &Hit<A, B>) -> bool {
        let (body, late) = (self.mover(entity), self.bodies.tick().0 - hit.tick.0);
        let known = self.answers.firsts.get(&body).filter(|last| hit.tick <= last.given_in);
        known.is_none_or(|known| known.when >= (hit.tick, hit.time()))
            && !self.trails.get(body).is_ok_and(|trail| u64::from(trail.ticks_on_path) < late)
    }

    fn answer<A: Component, B: Component>(
        &mut self,
        part: Entity,
        hit: &Hit<A, B>,
        bounces: bool,
    ) -> bool {
        let Some((strike, other)) = hit.strike_of(part) else {
            self.commands.queue(|world: &mut World| {
                world.resource_mut::<Problems>().fail(
                    "`Rebound` was given an entity that is not in the hit. Pass `hit.a` or `hit.b`.",
                );
            });
            return false;
        };
        if !self.reached(part, hit) {
            return false;
        }
        let (when, now) = ((hit.tick, hit.time()), self.bodies.tick());
        let (body, other) = (self.mover(part), self.mover(other));
        let longest = u64::from(Rule::<A, B>::MAX_DEFERRAL.0) + 2;
        if !self.answers.firsts.contains_key(&body) && self.answers.firsts.len().is_power_of_two() {
            self.answers.firsts.retain(|_, answer| answer.given_in.0 + longest >= now.0);
        }
        let last = self.answers.firsts.get(&body).copied();
        let known = last.filter(|last| hit.tick <= last.given_in);
        if std::mem::replace(&mut self.answers.tick, now) != now {
            self.answers.latest.clear();
        }
        self.answers.latest.push((TypeId::of::<Hit<A, B>>(), hit.ids));
        let velocity = known.and_then(|known| known.velocity);
        self.answers
            .firsts
            .insert(body, Answer { when, given_in: now, part, other, strike, velocity });

        let partner = self
            .answers
            .firsts
            .get(&other)
            .filter(|it| it.when == when && it.other == body)
            .copied();
        if let Some(Answer { part, strike: theirs, .. }) = partner {
            // If the two already overlapped, one of them gives way: this one, unless it cannot.
            let to = if strike.parted_at == strike.at { theirs.parted_at } else { theirs.at };
            let change = Change { body: other, part, to, effect: Response::Replace };
            self.commands.run_system_cached_with(apply, change);
        }
        let effect = if bounces {
            let rest = if strike.moved { Fixed::ONE - when.1.to_fixed() } else { Fixed::ZERO };
            let late = Fixed::new((now.0 - hit.tick.0) as i32);
            let overrules = known.is_some_and(|known| when < known.when);
            let is_wedged = last.is_some_and(|last| {
                let is_opposite = last.strike.normal.signum() == -strike.normal.signum();
                last.given_in.0 + 1 == hit.tick.0 && last.strike.at == strike.at && is_opposite
            });
            Response::Bounce { normal: strike.normal, rest, late, overrules, is_wedged }
        } else {
            Response::Stop
        };
        let to = if partner.is_some() { strike.parted_at } else { strike.pushed_to };
        self.commands.run_system_cached_with(apply, Change { body, part, to, effect });
        true
    }

    /// The nearest of `part` and its ancestors that has a velocity, or else `part`.
    fn mover(&self, part: Entity) -> Entity {
        let parent = |&entity: &Entity| Some(self.family.get(entity).ok()?.1?.parent());
        let mut family = std::iter::successors(Some(part), parent).take(Poses::MAX_ANCESTORS + 1);
        family.find(|&entity| self.family.get(entity).is_ok_and(|(moves, _)| moves)).unwrap_or(part)
    }
}

fn apply(
    In(Change { body, part, to, effect }): In<Change>,
    mut world: ParamSet<(Poses, Query<(&mut Position, &mut Trail, Option<&mut Velocity>)>)>,
    (parents, mut answers): (Query<&ChildOf>, ResMut<Answers>),
    (model, mut ledger, mut problems): (Res<Model>, ResMut<Ledger>, ResMut<Problems>),
) {
    let poses = world.p0();
    let Some(at) = poses.get(part).map(|pose| pose.at.floor()) else { return };
    let parent = parents.get(body).ok().and_then(|parent| poses.get(parent.parent()));
    let own_way = |way: FixedVec2| parent.map_or(way, |parent| parent.own_way(way));
    let mut bodies = world.p1();
    let Ok((mut position, mut trail, velocity)) = bodies.get_mut(body) else { return };
    // A teleport has the last word.
    if position.has_jumped() {
        return;
    }
    **position += own_way((to - at).into());
    trail.put_back(**position);

    let mut meter = Meter::new(&*model.0);
    meter.count(Op::Rebound, usize::from(!matches!(effect, Response::Replace)));
    meter.bill("collision/rebounds", &mut ledger);
    let (Some(mut velocity), Some(answer)) = (velocity, answers.firsts.get_mut(&body)) else {
        if let Response::Bounce { .. } = effect {
            problems.fail(
                "`Rebound::bounce` was given an entity with no `Velocity` to mirror. Give it one, \
                 or use `Rebound::stop`.",
            );
        }
        return;
    };
    let before = *answer.velocity.get_or_insert(velocity.0);
    match effect {
        Response::Replace => {}
        Response::Stop => (velocity.0, trail.owed, trail.blocked) = Default::default(),
        Response::Bounce { normal, rest, late, overrules, is_wedged } => {
            // Only a direction is wanted, so the normal's whole units can stand as 256ths.
            let normal = FixedVec2::new(Fixed::from_bits(normal.x), Fixed::from_bits(normal.y));
            let normal = own_way(normal.with_length(1 << 12));
            velocity.0 = mirrored(if overrules { before } else { velocity.0 }, normal);
            // A ball that is faster than its corridor is wide would otherwise owe ever more.
            trail.owed = (rest * trail.last_move_ticks()).min(Fixed::ONE) + late;
            if is_wedged {
                (trail.owed, trail.blocked) = (Fixed::ZERO, (velocity.0 - before) / 2);
            }
        }
    }
}

/// At the end of a tick, finds the entities that the game has put back by hand.
pub(super) fn note_reactions(
    mut entities: Query<(Entity, &Position, &mut Trail)>,
    (rules, parents): (Res<Rules>, Query<&ChildOf>),
) {
    let mut hit: Option<EntityHashSet> = None;
    let list = || {
        let parts = rules.iter().flat_map(|rule| rule.hits()).flat_map(|hit| hit.entities);
        let family = |part| parents.iter_ancestors(part).take(Poses::MAX_ANCESTORS).chain([part]);
        parts.flat_map(family).collect()
    };
    entities.iter_mut().for_each(|(entity, position, mut trail)| {
        let was_hit = || hit.get_or_insert_with(list).contains(&entity);
        trail.bypass_change_detection().note_reaction(**position, was_hit);
    });
}

/// `velocity`, mirrored in a surface if it is heading into that.
fn mirrored(velocity: FixedVec2, normal: FixedVec2) -> FixedVec2 {
    let wide = |vector: FixedVec2| [vector.x, vector.y].map(|side| i128::from(side.to_bits()));
    let ([x, y], [across, down]) = (wide(velocity), wide(normal));
    let (into, square) = ((x * across + y * down).min(0), (across * across + down * down).max(1));
    let side = |speed: i128, way: i128| {
        Fixed::clamped((speed + (square - 4 * into * way).div_euclid(2 * square)) as i64)
    };
    FixedVec2 { x: side(x, across), y: side(y, down) }
}
