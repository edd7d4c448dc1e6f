//! A small scene on a machine whose prices are easy to add up by hand.

use beamtime::collision::{AuditCounts, RuleState};
use beamtime::prelude::*;
use beamtime::{Settings, Watch};
use beamtime_tests::machine_of_tens;

#[derive(Component)]
pub struct Shot;

#[derive(Component)]
pub struct Wall;

#[derive(Resource, Default)]
struct Log {
    hits: Vec<(Entity, Entity)>,
    hit_ticks: Vec<u64>,
    ends: Vec<(Entity, Entity)>,
}

fn log(
    mut hits: MessageReader<Hit<Shot, Wall>>,
    mut ends: MessageReader<Parted<Shot, Wall>>,
    mut log: ResMut<Log>,
) {
    for hit in hits.read() {
        log.hits.push((hit.a, hit.b));
        log.hit_ticks.push(hit.tick.0);
    }
    log.ends.extend(ends.read().map(|end| (end.a, end.b)));
}

pub struct Scene {
    pub app: App,
}

impl Scene {
    pub fn new() -> Self {
        Self::with(Rule::new())
    }

    /// An audited scene with a budget of 10,000 cycles.
    pub fn with(rule: Rule<Shot, Wall>) -> Self {
        let mut app = App::new();
        app.add_plugins(machine_of_tens(Cycles(10_000)))
            .insert_resource(Watch { audit: true, tested_pairs: false })
            .init_resource::<Log>()
            .add_collision_rule(rule)
            .add_systems(Last, log.in_set(Observe));
        Self { app }
    }

    pub fn body(&mut self, group: impl Bundle, area: Rect, (dx, dy): (i32, i32)) -> Entity {
        let collider = Collider::new(area.moved(-area.min));
        let body = (group, Position::from(area.min), Velocity::new(dx, dy), collider);
        self.app.world_mut().spawn(body).id()
    }

    pub fn shot(&mut self, area: Rect, velocity: (i32, i32)) -> Entity {
        self.body(Shot, area, velocity)
    }

    pub fn wall(&mut self, area: Rect) -> Entity {
        self.body(Wall, area, (0, 0))
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(entity)
    }

    pub fn set_budget(&mut self, cycles: u32) {
        self.app.world_mut().resource_mut::<Settings>().budget = Some(Cycles(cycles));
    }

    /// Runs some ticks. New bodies stand still for their first.
    pub fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.app.update());
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    /// Every hit so far.
    pub fn hits(&self) -> &[(Entity, Entity)] {
        &self.get::<Log>().hits
    }

    /// The tick that each hit so far is stamped with.
    pub fn hit_ticks(&self) -> &[u64] {
        &self.get::<Log>().hit_ticks
    }

    /// Every end so far.
    pub fn ends(&self) -> &[(Entity, Entity)] {
        &self.get::<Log>().ends
    }

    /// The hits of the last tick.
    pub fn messages(&self) -> impl Iterator<Item = &Hit<Shot, Wall>> {
        self.get::<Messages<Hit<Shot, Wall>>>().iter_current_update_messages()
    }

    pub fn rule(&self) -> &RuleState {
        self.get::<Rules>().of::<Shot, Wall>().unwrap()
    }

    pub fn audit(&self) -> AuditCounts {
        self.rule().audit().unwrap()
    }

    pub fn failure(&self) -> &str {
        self.get::<Problems>().failure().unwrap_or("")
    }
}
