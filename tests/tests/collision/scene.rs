//! A game with two groups, which keeps its messages.

use beamtime::collision::{Moment, RuleState};
use beamtime::prelude::*;
use beamtime::{Settings, Watch};

#[derive(Component)]
pub struct A;

#[derive(Component)]
pub struct B;

/// A [`Hit`], in a form that can be compared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Started {
    pub pair: [Entity; 2],
    pub tick: u64,
    pub parts: [u16; 2],
    pub time: Moment,
    pub normal: IVec2,
}

/// A [`Parted`], likewise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ended {
    pub pair: [Entity; 2],
    pub tick: u64,
}

/// The messages of one tick.
#[derive(Resource, Default)]
pub struct Delivered {
    pub started: Vec<Started>,
    pub ended: Vec<Ended>,
}

fn deliver<Other: Component>(
    mut hits: MessageReader<Hit<A, Other>>,
    mut ends: MessageReader<Parted<A, Other>>,
    mut delivered: ResMut<Delivered>,
) {
    delivered.started.clear();
    delivered.started.extend(hits.read().map(|hit| Started {
        pair: [hit.a, hit.b],
        tick: hit.tick.0,
        parts: hit.parts,
        time: hit.time(),
        normal: hit.normal(),
    }));
    delivered.ended.clear();
    delivered.ended.extend(ends.read().map(|end| Ended { pair: [end.a, end.b], tick: end.tick.0 }));
}

pub type Platform = fn(&mut App) -> &mut App;

pub const UNBUDGETED: Platform = |app| app.add_plugins(Unbudgeted);
pub const VECTREX: Platform = |app| app.add_plugins(beamtime_vectrex::prelude::Vectrex::default());
pub const AMIGA: Platform = |app| app.add_plugins(beamtime_amiga::prelude::Amiga::default());
pub const PLATFORMS: [Platform; 3] = [UNBUDGETED, VECTREX, AMIGA];

pub struct Scene(pub App);

impl Scene {
    /// `A` against `B` with no budget.
    pub fn new() -> Self {
        Self::on(UNBUDGETED, Rule::<A, B>::new())
    }

    /// An audited game with one rule.
    pub fn on<Other: Component>(platform: Platform, rule: Rule<A, Other>) -> Self {
        let mut app = App::new();
        platform(&mut app)
            .insert_resource(Watch { audit: true, tested_pairs: false })
            .init_resource::<Delivered>()
            .add_collision_rule(rule)
            .add_systems(React, deliver::<Other>);
        Self(app)
    }

    pub fn spawn(
        &mut self,
        group: impl Bundle,
        shape: impl Into<Shape>,
        (x, y): (i32, i32),
    ) -> Entity {
        self.0.world_mut().spawn((group, Collider::new(shape), Position::new(x, y))).id()
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.0.world_mut().entity_mut(entity)
    }

    pub fn set_budget(&mut self, cycles: u32) {
        self.0.world_mut().resource_mut::<Settings>().budget = Some(Cycles(cycles));
    }

    pub fn tick(&mut self) -> &Delivered {
        self.0.update();
        assert_eq!(self.get::<Problems>().failure(), None);
        self.get()
    }

    /// Runs a tick that must fail, and says why.
    pub fn failure(&mut self) -> &str {
        self.0.update();
        self.get::<Problems>().failure().expect("the tick should have failed")
    }

    /// Runs a tick, and gives the pairs that started to touch.
    pub fn hits(&mut self) -> Vec<[Entity; 2]> {
        self.tick().started.iter().map(|hit| hit.pair).collect()
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.0.world().resource()
    }

    pub fn rule(&self) -> &RuleState {
        self.get::<Rules>().iter().next().unwrap()
    }
}
