//! Reads the engine's entities as the runtime is to hold them.

use super::artist::{Artist, Source, Subject};
use super::components::{Angles, Frames, Intensity, Text};
use crate::VectorShape;
use crate::runtime::{Child, Family, Layer, Picture, SharedRuntime, State, States};
use beamtime::Problems;
use beamtime::collision::Bodies;
use beamtime::math::{Angle, Fixed, FixedVec2, IVec2, Rect};
use beamtime::motion::{
    Animation, Camera, Lifetime, OnScreen, Pose, Poses, Position, Rotation, SpawnOrder, Timer,
    Velocity, Wrap,
};
use beamtime::prelude::{Decoration, Hidden, Label};
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;

/// The runtime's positions repeat after 65,536 units, so what is further from the screen than this
/// is hidden. The 6809 would take it for something near.
const HORIZON: i32 = 32_000;
/// A wrapping area must be smaller than this, for the runtime to tell above from below.
const LARGEST_AREA: i32 = 0x7000;

#[derive(QueryData)]
pub(super) struct Parts {
    entity: Entity,
    order: Option<&'static SpawnOrder>,
    position: Option<&'static Position>,
    parent: Option<&'static ChildOf>,
    velocity: Option<&'static Velocity>,
    wrap: Option<&'static Wrap>,
    countdowns: (Option<&'static Timer>, Option<&'static Lifetime>),
    animation: Option<&'static Animation>,
    pictures: (Option<&'static Frames>, Option<&'static VectorShape>, Option<&'static Text>),
    angles: Option<&'static Angles>,
    intensity: Option<&'static Intensity>,
    names: (Option<&'static Label>, Option<&'static Name>),
    has_rotation: Has<Rotation>,
    on_screen: Has<OnScreen>,
    is_hidden: Has<Hidden>,
    is_decoration: Has<Decoration>,
}

type Kept = Or<(With<Position>, With<Timer>, With<Lifetime>, With<Animation>)>;

impl<'w> PartsItem<'w, '_> {
    fn sources(&self) -> impl Iterator<Item = Source<'w>> + use<'w> {
        let (frames, shape, text) = self.pictures;
        let all = [frames.map(Source::Frames), shape.map(Source::Shape), text.map(Source::Text)];
        all.into_iter().flatten().take(if self.position.is_some() { usize::MAX } else { 0 })
    }

    fn label(&self) -> &'static str {
        let usual = if self.pictures.2.is_some() { "text" } else { "shapes" };
        self.names.0.map_or(usual, |label| label.0)
    }

    fn family(&self, bodies: &Bodies, depth: u8) -> Family {
        let size = self.wrap.map_or(IVec2::ZERO, |wrap| wrap.0.size());
        let layer = match self.sources().next() {
            None => Layer::Never,
            Some(_) if self.is_decoration => Layer::Decoration,
            Some(_) => Layer::Always,
        };
        let groups = bodies.of(self.entity).map(|body| body.groups);
        Family {
            label: self.label(),
            layer,
            groups: groups.filter(|groups| *groups != Default::default()),
            on_screen: self.on_screen,
            wraps: [size.y, size.x].map(|side| (1..LARGEST_AREA).contains(&side)),
            has_timer: self.countdowns.0.is_some(),
            has_lifetime: self.countdowns.1.is_some(),
            is_animated: self
                .animation
                .is_some_and(|it| !it.is_finished() && !it.steps().is_empty()),
            depth,
        }
    }

    /// Its state, with no picture yet.
    fn state(&self, family: Family, pose: &Pose, camera: &Camera, child: Option<Child>) -> State {
        let is_on_screen = family.groups.is_none() && pose.unscrolled().floor() == pose.on_screen;
        let turns = self.has_rotation || pose.angle() != Angle(0);
        State {
            key: (self.entity, 0),
            family,
            at: pose.at,
            scroll: camera.scroll(),
            unscrolled: if is_on_screen { pose.unscrolled() } else { pose.at },
            velocity: self.velocity.map_or(FixedVec2::ZERO, |velocity| velocity.0),
            area: self.wrap.map_or(Rect::EMPTY, |wrap| wrap.0),
            angle: turns.then(|| pose.angle()),
            zoom: pose.zoom,
            intensity: self.intensity.copied().unwrap_or_default().0,
            timer: self.countdowns.0.copied(),
            lifetime: self.countdowns.1.map_or(0, |lifetime| lifetime.0.0),
            picture: Picture::default(),
            child,
        }
    }
}

/// The record for a second or third picture of an entity, which does nothing but stand where that is.
fn companion(state: &State, number: u8) -> State {
    let Family { label, layer, on_screen, depth, .. } = state.family;
    let family = Family {
        label,
        layer,
        on_screen,
        depth,
        groups: None,
        wraps: [false; 2],
        has_timer: false,
        has_lifetime: false,
        is_animated: false,
    };
    let key = (state.key.0, number);
    State { key, family, velocity: FixedVec2::ZERO, timer: None, child: None, ..*state }
}

/// The nearest ancestor of an entity that has a position, and the number of those.
fn ancestry(
    parts: &PartsItem,
    links: &Query<(Option<&ChildOf>, Has<Position>)>,
) -> (Option<Entity>, u8) {
    let up = |entity: &Entity| Some(links.get(*entity).ok()?.0?.parent());
    let first = parts.parent.filter(|_| parts.position.is_some()).map(ChildOf::parent);
    let ancestors = std::iter::successors(first, up).take(u8::MAX.into());
    let mut placed = ancestors.filter(|&entity| links.get(entity).is_ok_and(|it| it.1));
    placed.next().map_or((None, 0), |parent| (Some(parent), 1 + placed.count() as u8))
}

fn child(position: &Position, pose: &Pose, parent: Entity, parents: &Pose) -> Child {
    let sign = |flip: bool| if flip != (parents.zoom < Fixed::ZERO) { -1 } else { 1 };
    let offset = position.round() * IVec2::new(sign(parents.flip.x), sign(parents.flip.y));
    Child { parent, offset, angle: pose.angle() - parents.angle() }
}

/// Fills [`States`], and links or lays out each picture that is new.
pub(super) fn read(
    entities: Query<Parts, Kept>,
    links: Query<(Option<&ChildOf>, Has<Position>)>,
    (poses, bodies, camera): (Poses, Res<Bodies>, Res<Camera>),
    (runtime, mut artist): (Res<SharedRuntime>, ResMut<Artist>),
    (mut states, mut problems): (ResMut<States>, ResMut<Problems>),
) {
    let all: Vec<_> = entities.iter().collect();
    let mut order: Vec<_> = all.iter().map(|parts| (ancestry(parts, &links), parts)).collect();
    order.sort_by_key(|((_, depth), parts)| (*depth, parts.order));
    let board = &mut runtime.lock().board;
    states.0.clear();
    for ((parent, depth), parts) in order {
        let pose = poses.of(parts.entity);
        let child = parts.position.zip(parent).map(|(at, it)| child(at, &pose, it, &poses.of(it)));
        let first = parts.state(parts.family(&bodies, depth), &pose, &camera, child);
        let sources = parts.sources().map(Some).chain([None]).enumerate();
        for (number, source) in sources.filter(|(number, source)| *number == 0 || source.is_some())
        {
            let mut state = if number == 0 { first } else { companion(&first, number as u8) };
            let distance = pose.on_screen.x.unsigned_abs().max(pose.on_screen.y.unsigned_abs());
            let subject = Subject {
                key: state.key,
                label: state.family.label,
                source,
                pose: &pose,
                turns: state.angle.is_some(),
                angles: parts.angles.copied(),
                animation: parts.animation.filter(|_| state.family.is_animated),
                intensity: state.intensity,
                is_shown: !parts.is_hidden && distance <= HORIZON as u32,
            };
            state.picture = artist.picture(board, &subject).unwrap_or_else(|error| {
                let unnamed = || format!("an entity of `draw/{}`", subject.label);
                let name = parts.names.1.map_or_else(unnamed, |name| format!("`{name}`"));
                problems.fail(format!("the Vectrex cannot draw {name}: {error}."));
                artist.nothing()
            });
            state.family.is_animated = state.picture.playing.is_some();
            states.0.push(state);
        }
    }
    artist.forget_the_rest(board);
}
