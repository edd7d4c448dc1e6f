//! Asking what lies at a point, along a ray or in an area.

use super::body::meeting;
use super::{
    Bodies, Body, BodyId, Meter, Model, Moment, Op, Shape, Test, Touch, TrueShapes, each_leg,
};
use crate::budget::{Gate, Ledger, Population};
use crate::math::{FixedVec2, IVec2};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use std::any::TypeId;

/// A body that a [`Lookup`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Found {
    /// Its entity.
    pub entity: Entity,
    /// Its number.
    pub id: BodyId,
    /// The part of it that was met first; the lowest on a tie.
    pub part: u16,
    /// If it is a tile map, the cell that was met first.
    pub cell: Option<IVec2>,
    /// How far the ray or the cast got before it met the body, in whole units.
    pub at: IVec2,
    /// The direction from the body towards what met it. It may have any length.
    pub normal: IVec2,
    time: Moment,
}

impl Found {
    fn by(probe: &Body, body: &Body, meter: &mut Meter) -> Option<Self> {
        let Touch { time, normal, parts: [_, part], .. } =
            each_leg(probe, body, meter, |a, b, meter| TrueShapes.test(a, b, meter))?;
        let cell = if body.is_map() { meeting(probe, body)?.cell } else { body.id.cell() };
        let at = probe.position_at(time);
        Some(Self { entity: body.entity, id: body.id, part, cell, at, normal, time })
    }
}

/// Finds the bodies with a given component at a point, along a ray or in an area.
///
/// It sees bodies where the rules last saw them: in `Update`, that is where the last tick's motion
/// left them, before any reaction.
/// Each call is charged as a rule's tests are, to the span `collision/lookups`. After the
/// rules, declare it to the gate [`with_lookups`](crate::budget::Cost::with_lookups).
///
/// ```
/// # use beamtime::prelude::*;
/// # #[derive(Component)] struct Rock;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// fn laser(mut lookup: Lookup, mut commands: Commands) {
///     if let Some(nearest) = lookup.along::<Rock>(ivec2(0, 0), ivec2(0, 200)).first() {
///         commands.entity(nearest.entity).despawn();
///     }
/// }
///
/// let rock = (Rock, Collider::new(Shape::circle(10)), Position::new(5, 80));
/// let rock = app.world_mut().spawn(rock).id();
/// app.add_systems(React, laser).update();
/// assert!(app.world().get_entity(rock).is_err());
/// ```
#[derive(SystemParam)]
pub struct Lookup<'w, 's> {
    bodies: Res<'w, Bodies>,
    model: Res<'w, Model>,
    ledger: ResMut<'w, Ledger>,
    gate: Res<'w, Gate>,
    population: Population<'w>,
    found: Local<'s, Vec<Found>>,
}

impl Lookup<'_, '_> {
    /// The bodies with `G` that cover the unit square at `point`, oldest first.
    pub fn at<G: Component>(&mut self, point: IVec2) -> &[Found] {
        self.cast::<G>(Shape::point(), point, point)
    }

    /// The bodies with `G` that overlap `area`, a box or any other shape, oldest first.
    pub fn within<G: Component>(&mut self, area: impl Into<Shape>) -> &[Found] {
        self.cast::<G>(area, IVec2::ZERO, IVec2::ZERO)
    }

    /// The bodies with `G` on a ray one unit thick, nearest first.
    pub fn along<G: Component>(&mut self, from: IVec2, to: IVec2) -> &[Found] {
        self.cast::<G>(Shape::point(), from, to)
    }

    /// The bodies with `G` that `shape` would meet on its way, nearest first.
    /// Like positions, `from` and `to` stop at ±8,388,608.
    pub fn cast<G: Component>(
        &mut self,
        shape: impl Into<Shape>,
        from: IVec2,
        to: IVec2,
    ) -> &[Found] {
        let [from, to] = [from, to].map(|point| FixedVec2::from(point).floor());
        let probe = Body::probe(shape.into(), [from, to]);
        let members = self
            .population
            .holders(TypeId::of::<G>())
            .flat_map(|kind| kind.entities())
            .filter_map(|member| self.bodies.of(member.id()));

        let mut meter = Meter::new(&*self.model.0);
        meter.count(Op::Rule, 1);
        meter.count(Op::Body, 1);
        self.found.clear();
        let mut cells = Vec::new();
        for body in members.map(Body::standing) {
            if body.has_separate_cells() {
                meter.count(Op::Cell, body.separate_near(std::slice::from_ref(&probe), &mut cells));
            } else {
                self.found.extend(Found::by(&probe, &body, &mut meter));
            }
        }
        self.found.extend(cells.iter().filter_map(|cell| Found::by(&probe, cell, &mut meter)));
        self.found.sort_unstable_by_key(|found| (found.time, found.id));
        if from != to {
            meter.count(Op::Impact, self.found.len());
            meter.count(Op::Order, self.found.len().saturating_sub(1));
        }
        self.gate.note_lookup(meter.cycles());
        meter.bill("collision/lookups", &mut self.ledger);
        &self.found
    }
}
