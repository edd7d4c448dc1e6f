//! A random game that knows its own true contacts, by testing every pair of its own list of bodies.

use crate::scene::{A, B, Delivered, Ended, Scene, Started};
use beamtime::collision::{Bodies, Polyline, sweep};
use beamtime::prelude::*;
use std::collections::BTreeSet;

struct Actor {
    entity: Entity,
    groups: [bool; 2],
    shape: Shape,
    position: FixedVec2,
    velocity: FixedVec2,
    /// Where its sweep starts in this tick.
    from: IVec2,
}

pub struct RandomGame {
    rng: Rng,
    /// Whether the rule tests `A` against itself.
    one_group: bool,
    /// Where the bodies are. Near the origin, a machine's `auto` takes its fastest paths.
    field: Rect,
    top_speed: i32,
    crowd: usize,
    /// One body in this many does something sudden in a tick.
    calm: u32,
    shapes: Vec<Shape>,
    actors: Vec<Actor>,
    touching: BTreeSet<[Entity; 2]>,
}

fn vector(rng: &mut Rng, reach: i32) -> IVec2 {
    ivec2(rng.range(-reach..=reach), rng.range(-reach..=reach))
}

fn random_part(rng: &mut Rng, only_boxes: bool) -> Part {
    let reach = *rng.pick(&[3, 8, 8, 8, 20, 90]).unwrap();
    let [a, b, c] = [(); 3].map(|()| vector(rng, reach));
    let area = Rect { min: a.min(b), max: a.max(b) + i32::from(!rng.one_in(8)) };
    match if only_boxes { 0 } else { rng.range(0..=4) } {
        0 => area.into(),
        1 => Part::circle(a, b.x.unsigned_abs() as u16),
        2 => Part::segment(a, b),
        3 => Polyline::closed([a, b, c]).into(),
        _ => Mask::from_fn(area, |_| rng.one_in(6)).unwrap().into(),
    }
}

impl RandomGame {
    pub fn new(mut rng: Rng, one_group: bool) -> Self {
        let only_boxes = !rng.one_in(3);
        let shape = |rng: &mut Rng| {
            let parts = *rng.pick(&[1, 1, 1, 2, 3]).unwrap();
            Shape::compound((0..parts).map(|_| random_part(rng, only_boxes)))
        };
        let shapes = (0..rng.range(1..=6)).map(|_| shape(&mut rng)).collect();
        let centre = *rng.pick(&[0, 0, 0, 100, -32_768, 8_000_000]).unwrap();
        let side = *rng.pick(&[60, 200, 200, 600]).unwrap();
        Self {
            one_group,
            field: Rect::centred(side, side).moved(IVec2::splat(centre)),
            top_speed: *rng.pick(&[1, 4, 8, 30]).unwrap(),
            crowd: *rng.pick(&[2, 6, 16, 30, 70]).unwrap(),
            calm: *rng.pick(&[10, 100, 1_000]).unwrap(),
            shapes,
            actors: Vec::new(),
            touching: BTreeSet::new(),
            rng,
        }
    }

    /// Moves everything, with spawns, despawns, teleports, new shapes and groups, and bursts of speed.
    pub fn play(&mut self, scene: &mut Scene) {
        let mut actors = std::mem::take(&mut self.actors);
        actors.retain(|actor| {
            !(self.rng.one_in(self.calm * 4) && scene.0.world_mut().despawn(actor.entity))
        });
        actors.iter_mut().for_each(|actor| self.act(actor, scene));
        while actors.len() < self.crowd && !self.rng.one_in(4) {
            actors.push(self.spawn(scene));
        }
        self.actors = actors;
    }

    pub fn despawn_all(&mut self, scene: &mut Scene) {
        self.actors.drain(..).for_each(|actor| scene.entity(actor.entity).despawn());
    }

    /// What the tick that has just run should deliver, in order.
    pub fn truth(&mut self, scene: &Scene) -> Delivered {
        let (tick, bodies) = (scene.get::<Tick>().0, scene.get::<Bodies>());
        self.actors.sort_by_key(|actor| bodies.of(actor.entity).unwrap().id);
        let second = usize::from(!self.one_group);
        let mut truth = Delivered::default();
        let (mut ending, mut touching) = (self.touching.clone(), BTreeSet::new());
        for (i, a) in self.actors.iter().enumerate().filter(|(_, a)| a.groups[0]) {
            for (j, b) in self.actors.iter().enumerate().filter(|(_, b)| b.groups[second]) {
                let is_repeat = i >= j && a.groups[second] && b.groups[0];
                let (from, to) = (a.from - b.from, a.position.floor() - b.position.floor());
                let Some(touch) = sweep(&a.shape, &b.shape, from, to - from).filter(|_| !is_repeat)
                else {
                    continue;
                };
                let pair = [a.entity, b.entity];
                if ending.insert(pair) {
                    truth.started.push(Started {
                        pair,
                        tick,
                        parts: touch.parts,
                        time: touch.time,
                        normal: touch.normal,
                    });
                }
                touching.extend(touch.at_end.map(|_| pair));
            }
        }
        truth.started.sort_by_key(|hit| hit.time);
        truth.ended.extend(ending.difference(&touching).map(|&pair| Ended { pair, tick }));
        self.touching = touching;
        truth
    }

    fn spawn(&mut self, scene: &mut Scene) -> Actor {
        let (shape, from) = (self.shape(), self.place());
        let entity = scene.spawn((), shape.clone(), from.into());
        let groups = self.join_groups(scene.entity(entity));
        Actor {
            entity,
            groups,
            shape,
            position: from.into(),
            velocity: self.velocity(self.top_speed),
            from,
        }
    }

    fn act(&mut self, actor: &mut Actor, scene: &mut Scene) {
        let mut entity = scene.entity(actor.entity);
        actor.from = actor.position.floor();
        if !self.field.contains(actor.from) {
            actor.velocity = FixedVec2::from(self.place() - actor.from).with_length(self.top_speed);
        }
        actor.position += actor.velocity;
        match if self.rng.one_in(self.calm) { self.rng.range(1..=6) } else { 0 } {
            1 => {
                actor.from = self.place();
                actor.position = actor.from.into();
                entity.get_mut::<Position>().unwrap().teleport(actor.from);
            }
            2 => {
                actor.shape = self.shape();
                entity.insert(Collider::new(actor.shape.clone()));
            }
            3 => actor.position = self.place().into(),
            4 => actor.position += self.velocity(1_000),
            5 => actor.velocity = self.velocity(self.top_speed),
            6 => actor.groups = self.join_groups(entity),
            _ => {}
        }
        **scene.entity(actor.entity).get_mut::<Position>().unwrap() = actor.position;
    }

    fn join_groups(&mut self, mut entity: EntityWorldMut) -> [bool; 2] {
        let first = self.rng.one_in(2);
        let groups = [first, first == self.rng.one_in(self.calm)];
        entity.remove::<(A, B)>();
        if groups[0] {
            entity.insert(A);
        }
        if groups[1] {
            entity.insert(B);
        }
        groups
    }

    fn shape(&mut self) -> Shape {
        self.rng.pick(&self.shapes).unwrap().clone()
    }

    fn place(&mut self) -> IVec2 {
        let half = self.field.size().x / 2;
        self.field.min + half + vector(&mut self.rng, half)
    }

    fn velocity(&mut self, top_speed: i32) -> FixedVec2 {
        let bits = vector(&mut self.rng, top_speed * 256) * ivec2(self.rng.range(0..=3).min(1), 1);
        FixedVec2::new(Fixed::from_bits(bits.x), Fixed::from_bits(bits.y))
    }
}
