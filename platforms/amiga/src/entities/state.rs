//! Reads the engine's entities as their records are to hold them.

use crate::{Bob, Dot, Sprite};
use beamtime::collision::{Bodies, GroupSet};
use beamtime::motion::{Parallax, Poses};
use beamtime::prelude::*;
use bevy_ecs::query::QueryData;

/// A wrapping area must be smaller than this, for a routine to tell above from below.
const LARGEST_AREA: i32 = 0x7000;

/// What the records of one pool have in common.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Kind {
    pub groups: GroupSet,
    pub moves: bool,
    pub wrap: Option<Rect>,
    pub has_timer: bool,
    pub has_lifetime: bool,
    pub is_animated: bool,
    /// How many records stand between it and the world: 1 for a child, 2 for a grandchild.
    pub depth: u8,
    pub is_on_screen: bool,
}

/// Names a record. An entity that follows something has a second one, for its own position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub entity: Entity,
    pub is_own: bool,
}

/// What a record must hold once this tick's routines have run.
#[derive(Clone)]
pub(super) struct State {
    pub key: Key,
    pub order: Option<SpawnOrder>,
    pub kind: Kind,
    pub at: FixedVec2,
    pub velocity: FixedVec2,
    /// Where its path through this tick starts, if it is a body.
    pub start: Option<IVec2>,
    pub timer: Option<Timer>,
    pub lifetime: u32,
    pub animation: Option<Animation>,
    pub parent: Option<(Entity, Flip)>,
}

/// This tick's states, and the work that no routine does.
#[derive(Resource, Default)]
pub(super) struct States {
    pub all: Vec<State>,
    /// Entities that a parallax, or a turned or zoomed parent, has placed.
    pub placed_otherwise: usize,
    pub patrols: usize,
}

#[derive(QueryData)]
pub(super) struct Parts {
    entity: Entity,
    order: Option<&'static SpawnOrder>,
    position: Option<&'static Position>,
    parent: Option<&'static ChildOf>,
    motion: (Option<&'static Velocity>, Option<&'static Wrap>, Has<Patrol>),
    countdowns: (Option<&'static Timer>, Option<&'static Lifetime>),
    animation: Option<&'static Animation>,
    shows: (Has<Bob>, Has<Dot>, Has<Sprite>, Has<Children>),
    scrolling: (Has<OnScreen>, Has<Parallax>),
}

type Kept = Or<(With<Position>, With<Timer>, With<Lifetime>, With<Animation>)>;
type Links<'w, 's> = Query<'w, 's, (Option<&'static ChildOf>, Has<Position>)>;

impl PartsItem<'_, '_> {
    /// Its state if nothing but its own position places it.
    fn state(&self, bodies: &Bodies) -> State {
        let (velocity, wrap, _) = self.motion;
        let body = bodies.of(self.entity).filter(|body| body.groups != GroupSet::default());
        let animation = self.animation.filter(|it| !it.is_finished() && !it.steps().is_empty());
        let kind = Kind {
            groups: body.map(|body| body.groups).unwrap_or_default(),
            moves: velocity.is_some(),
            wrap: wrap.map(|it| it.0).filter(|area| area.size().max_element() < LARGEST_AREA),
            has_timer: self.countdowns.0.is_some_and(|it| it.rang() || it.left() > Ticks(0)),
            has_lifetime: self.countdowns.1.is_some(),
            is_animated: animation.is_some(),
            ..Kind::default()
        };
        State {
            key: Key { entity: self.entity, is_own: false },
            order: self.order.copied(),
            kind,
            at: self.position.map_or(FixedVec2::ZERO, |position| **position),
            velocity: velocity.map_or(FixedVec2::ZERO, |velocity| velocity.0),
            start: body.map(|body| body.start()),
            timer: self.countdowns.0.copied().filter(|_| kind.has_timer),
            lifetime: self.countdowns.1.map_or(0, |lifetime| lifetime.0.0),
            animation: animation.cloned(),
            parent: None,
        }
    }

    /// Whether anything needs its place in the world, and that may differ from its position.
    fn is_carried(&self, state: &State) -> bool {
        let is_needed = state.start.is_some() || self.shows != (false, false, false, false);
        let may_differ = self.parent.is_some() || self.scrolling != (false, false);
        may_differ && is_needed && self.position.is_some()
    }

    /// Its nearest ancestor that has a position, and the number of those.
    fn ancestry(&self, links: &Links) -> (Option<Entity>, u8) {
        let up = |entity: &Entity| Some(links.get(*entity).ok()?.0?.parent());
        let ancestors = std::iter::successors(self.parent.map(ChildOf::parent), up);
        let has_position = |&entity: &Entity| links.get(entity).is_ok_and(|it| it.1);
        let mut placed = ancestors.take(Poses::MAX_ANCESTORS).filter(has_position);
        placed.next().map_or((None, 0), |parent| (Some(parent), 1 + placed.count() as u8))
    }
}

impl State {
    /// Hands its motion to a second record, which it returns.
    fn split_off_own(&mut self) -> Self {
        let kind = Kind { moves: self.kind.moves, wrap: self.kind.wrap, ..Kind::default() };
        let key = Key { is_own: true, ..self.key };
        let own = Self { key, kind, start: None, timer: None, animation: None, ..*self };
        (self.kind.moves, self.kind.wrap, self.velocity) = (false, None, FixedVec2::ZERO);
        own
    }
}

pub(super) fn read(
    entities: Query<Parts, Kept>,
    links: Links,
    (poses, bodies, camera): (Poses, Res<Bodies>, Res<Camera>),
    mut states: ResMut<States>,
) {
    let States { all, placed_otherwise, patrols } = &mut *states;
    all.clear();
    (*placed_otherwise, *patrols) = (0, 0);
    entities.iter().for_each(|parts| {
        let mut state = parts.state(&bodies);
        *patrols += usize::from(parts.motion.2);
        if parts.is_carried(&state) {
            let (own, (parent, depth)) = (state.at, parts.ancestry(&links));
            let parents = parent.map(|parent| (parent, poses.of(parent)));
            state.at = poses.of(parts.entity).at;
            match parents {
                Some((parent, pose)) if pose.at + mirrored(own, pose.flip) == state.at => {
                    (state.parent, state.kind.depth) = (Some((parent, pose.flip)), depth);
                }
                None if parts.scrolling.0 && own + camera.scroll().into() == state.at => {
                    state.kind.is_on_screen = true;
                }
                _ => *placed_otherwise += usize::from(own != state.at),
            }
            if state.parent.is_some() {
                all.push(State { at: own, parent: None, ..state.split_off_own() });
            }
        }
        all.push(state);
    });
}

fn mirrored(FixedVec2 { x, y }: FixedVec2, flip: Flip) -> FixedVec2 {
    FixedVec2 { x: if flip.x { -x } else { x }, y: if flip.y { -y } else { y } }
}
