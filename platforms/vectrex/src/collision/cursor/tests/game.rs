//! A random game, with spawns, despawns, teleports and changes of shape.

use super::{Always, Rock, Shot};
use crate::collision::cursor::{Cursor, Spec};
use beamtime::Watch;
use beamtime::collision::{Bodies, Body, RuleState};
use beamtime::prelude::*;
use std::any::Any;

/// The kind of game that a seed plays.
pub struct Game {
    pub app: App,
    rng: Rng,
    pub most: [usize; 2],
    pub shapes: [Vec<Shape>; 2],
    pub arena: Rect,
    speeds: [i32; 2],
    /// One body in so many has something happen to it in a tick.
    calm: u32,
    bodies: [Vec<(Entity, IVec2)>; 2],
}

impl Game {
    pub fn new(seed: u64, spec: Spec) -> Self {
        let mut rng = Rng::new(seed);
        let mut pick = |choices: &[i32]| choices[rng.range(0..=choices.len() as i32 - 1) as usize];
        let most = [[1, 12], [3, 5], [6, 12], [9, 10], [10, 4], [4, 9], [10, 2], [12, 14]]
            [seed as usize % 8];
        let (reach, size, calm) =
            (ivec2(pick(&[25, 60, 112]), pick(&[25, 60, 96])), pick(&[5, 12]), pick(&[12, 150]));
        let (speeds, parts, kinds) = (
            [pick(&[0, 2, 20]), pick(&[2, 6, 30])],
            [pick(&[1, 3]), pick(&[1, 1, 2])],
            pick(&[1, 1, 3]),
        );
        // A centre and two wings, whose codes have a lane on every side.
        let winged = [rect(-4, -3, 8, 3), rect(-11, -6, 5, 2), rect(6, -6, 5, 2)];
        let is_winged = kinds == 1 && parts[0] == 3 && pick(&[0, 1]) == 1;
        let mut part = || {
            rect(
                rng.range(-size..=0),
                rng.range(-size..=0),
                rng.range(1..=size),
                rng.range(1..=size),
            )
        };
        let mut shapes = parts
            .map(|parts| (0..kinds).map(|_| Shape::compound((0..parts).map(|_| part()))).collect());
        if is_winged {
            shapes = [vec![Shape::compound(winged)], vec![Shape::compound([Rect::centred(7, 6)])]];
        }

        let mut app = App::new();
        app.add_plugins(Unbudgeted)
            .insert_resource(Watch { audit: true, ..Watch::default() })
            .add_collision_rule(
                Rule::<Shot, Rock>::new().strategy(Always(Cursor::compiled_for(spec))),
            );
        let arena = Rect { min: -reach, max: reach };
        Self {
            app,
            rng,
            most,
            shapes,
            arena,
            speeds,
            calm: calm as u32,
            bodies: Default::default(),
        }
    }

    /// Where a group moves. A lone shot keeps to the bottom, as the method for it needs.
    fn arena(&self, side: usize) -> Rect {
        let Rect { min, max } = self.arena;
        Rect {
            min,
            max: if self.most[side] == 1 { ivec2(max.x, min.y + (max.y - min.y) / 4) } else { max },
        }
    }

    fn anywhere(&mut self, side: usize) -> Position {
        let Rect { min, max } = self.arena(side);
        Position::new(self.rng.range(min.x..=max.x), self.rng.range(min.y..=max.y))
    }

    fn any_step(&mut self, side: usize) -> IVec2 {
        [(); 2].map(|()| self.rng.range(-self.speeds[side]..=self.speeds[side])).into()
    }

    fn any_shape(&mut self, side: usize) -> Collider {
        let index = self.rng.range(0..=self.shapes[side].len() as i32 - 1);
        Collider::new(self.shapes[side][index as usize].clone())
    }

    pub fn tick(&mut self) {
        for side in 0..2 {
            for (entity, step) in std::mem::take(&mut self.bodies[side]) {
                let step = self.play(side, entity, step);
                self.bodies[side].extend(step.map(|step| (entity, step)));
            }
            while self.bodies[side].len() < self.most[side] && !self.rng.one_in(4) {
                let (body, step) =
                    ((self.anywhere(side), self.any_shape(side)), self.any_step(side));
                let mut entity = self.app.world_mut().spawn(body);
                _ = if side == 0 { entity.insert(Shot) } else { entity.insert(Rock) };
                self.bodies[side].push((entity.id(), step));
            }
        }
        self.app.update();
    }

    /// Moves a body, and returns its next step if it lives on.
    fn play(&mut self, side: usize, entity: Entity, step: IVec2) -> Option<IVec2> {
        let [dies, jumps, changes, turns] = [(); 4].map(|()| self.rng.one_in(self.calm));
        let (place, shape, new_step) =
            (self.anywhere(side), self.any_shape(side), self.any_step(side));
        let Rect { min, max } = self.arena(side);
        let mut body = self.app.world_mut().entity_mut(entity);
        if dies {
            body.despawn();
            return None;
        }
        if changes {
            body.insert(shape);
        }
        let mut position = body.get_mut::<Position>()?;
        let next = position.floor() + step;
        let on_screen = next.clamp(min, max);
        match jumps {
            // Across the whole field, where bytes wrap round.
            true if turns => position.teleport(FixedVec2::from((-on_screen).clamp(min, max))),
            true => position.teleport(*place),
            false => **position = on_screen.into(),
        }
        Some(if turns || next != on_screen { new_step } else { step })
    }

    pub fn rule(&self) -> &RuleState {
        self.app.world().resource::<Rules>().of::<Shot, Rock>().unwrap()
    }

    pub fn cursor(&self) -> &Cursor {
        &(self.rule().strategy().unwrap() as &dyn Any).downcast_ref::<Always>().unwrap().0
    }

    /// The rule's groups in the last tick.
    pub fn groups(&self) -> [Vec<Body>; 2] {
        let bodies = self.app.world().resource::<Bodies>();
        self.rule().groups().map(|name| {
            let is_member = |body: &&Body| bodies.group_names(body.groups).any(|it| it == name);
            bodies.iter().filter(is_member).cloned().collect()
        })
    }
}
