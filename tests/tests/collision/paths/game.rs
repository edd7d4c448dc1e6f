//! A random game that keeps its own account of how everything in it has moved.

use super::figure::Figure;
use super::geometry::{Frame, Point};
use super::verdict::{Answer, Move, Mover, Verdict};
use crate::oracle::GAME_TICKS;
use crate::scene::{A, B, Scene};
use beamtime::collision::{Bodies, sweep};
use beamtime::prelude::*;
use std::collections::BTreeMap;

const FIELD: Rect = rect(0, 0, 64, 64);
const TILE: i32 = 8;
const SLIDER: Rect = rect(-2, -2, 4, 4);

/// A pair of entities, and the cell if the second is a tile with contacts of its own.
pub type Key = ([Entity; 2], Option<[i32; 2]>);

/// All that the rule has said, by the tick that it is stamped with.
#[derive(Resource, Default)]
pub struct Heard {
    pub hits: BTreeMap<u64, Vec<Key>>,
    pub ends: BTreeMap<u64, Vec<Key>>,
    /// The entities that a `Rebound` has moved in this tick.
    answered: Vec<(Entity, Key)>,
}

#[derive(Component, Clone, Copy, PartialEq)]
enum Habit {
    Flies,
    Wraps,
    Slides,
    Bounces,
    Stops,
    /// It is put half way back along its step by hand.
    Recoils,
}

/// Its position when the rules ran.
#[derive(Component, Default)]
struct Reached(FixedVec2);

#[derive(Component)]
struct Separate;

struct Actor {
    entity: Entity,
    is_first: bool,
    figure: Figure,
    habit: Habit,
    /// Its place among the actors, which is before this one.
    parent: Option<usize>,
    on_screen: bool,
    spin: i8,
    latest: Move,
    has_jumped: bool,
}

pub struct Game {
    rng: Rng,
    actors: Vec<Actor>,
    /// The map, and its coins.
    map: Option<[Entity; 2]>,
    cells: Vec<u8>,
    top_speed: i32,
    camera_speed: i32,
    /// For each pair of which one was put back: whether they overlap as that tick starts.
    pub after_put_back: BTreeMap<(u64, Key), Answer>,
}

fn listen(
    (mut hits, mut ends): (MessageReader<Hit<A, B>>, MessageReader<Parted<A, B>>),
    mut bodies: Query<(&mut Position, &mut Reached, &Velocity, &Habit)>,
    separate: Query<(), With<Separate>>,
    mut heard: ResMut<Heard>,
    mut rebound: Rebound,
) {
    bodies.iter_mut().for_each(|(position, mut reached, ..)| reached.0 = **position);
    let key =
        |a, b, cell: Option<IVec2>| ([a, b], cell.filter(|_| separate.contains(b)).map(Into::into));
    heard.answered.clear();
    for hit in hits.read() {
        let pair = key(hit.a, hit.b, hit.cell);
        heard.hits.entry(hit.tick.0).or_default().push(pair);
        for entity in [hit.a, hit.b] {
            let Ok((mut position, reached, velocity, habit)) = bodies.get_mut(entity) else {
                continue;
            };
            match habit {
                Habit::Bounces if rebound.bounce(entity, hit) => {
                    heard.answered.push((entity, pair))
                }
                Habit::Stops if rebound.stop(entity, hit) => heard.answered.push((entity, pair)),
                Habit::Recoils => **position = reached.0 - velocity.0 / 2,
                _ => {}
            }
        }
    }
    for end in ends.read() {
        heard.ends.entry(end.tick.0).or_default().push(key(end.a, end.b, end.cell));
    }
}

fn vector(rng: &mut Rng, low: i32, high: i32) -> IVec2 {
    ivec2(rng.range(low..=high), rng.range(low..=high))
}

fn standing(at: Point) -> Move {
    let (flip, wrapped_by) = Default::default();
    Move {
        from: at,
        corner: None,
        to: at,
        wrapped_by,
        flip,
        zoom: 1.0,
        angle: 0.0,
        turn: 0.0,
        was_put_back: false,
    }
}

/// A block, a diagonal line of pixels and a coin, as the map's cells 1, 2 and 3.
fn tile_figure(kind: u8) -> Figure {
    match kind {
        1 => Figure::Box(rect(0, 0, TILE, TILE)),
        2 => Figure::Pixels((0..TILE).map(IVec2::splat).collect()),
        _ => Figure::Box(rect(2, 2, 4, 4)),
    }
}

fn tile(kind: u8) -> Tile {
    let upright = Frame::new(Point::default(), Flip::default(), 1.0, 0.0);
    let shaped = |tile| Tile { shape: Some(tile_figure(kind).shape(&upright)), ..tile };
    match kind {
        0 => Tile::EMPTY,
        1 => Tile::solid(0).with_class("wall"),
        2 => shaped(Tile::scenery(0).with_class("wall")),
        _ => shaped(Tile::scenery(0).with_class("coin")),
    }
}

impl Game {
    pub fn new(seed: u64, scene: &mut Scene, may_recoil: bool) -> Self {
        let mut rng = Rng::new(seed);
        scene.0.init_resource::<Heard>().add_systems(React, listen);
        let mut game = Self {
            top_speed: *rng.pick(&[1, 4, 12, 25]).unwrap(),
            camera_speed: *rng.pick(&[0, 0, 2, 9]).unwrap(),
            rng,
            actors: Vec::new(),
            map: None,
            cells: vec![0; 64],
            after_put_back: BTreeMap::new(),
        };
        if game.rng.one_in(3) {
            game.spawn_map(scene);
        }
        let turns = game.rng.one_in(2);
        for index in 0..game.rng.range(2..=6) {
            game.spawn(scene, index % 2 == 0, turns, may_recoil);
        }
        game
    }

    fn spawn_map(&mut self, scene: &mut Scene) {
        let image = Image::from_fn("tile", IVec2::splat(TILE), |_, _| Some(1)).unwrap();
        let map = TileMap::from_rows(&image, &[], &["........"; 8]).unwrap();
        let map = scene.0.world_mut().spawn((B, map, Tiles::class("wall").joined())).id();
        let coins =
            scene.0.world_mut().spawn((B, Separate, Tiles::class("coin"), ChildOf(map))).id();
        self.map = Some([map, coins]);
        (0..16).for_each(|_| self.change_a_tile(scene));
    }

    fn change_a_tile(&mut self, scene: &mut Scene) {
        let Some([map, _]) = self.map else { return };
        let (cell, kind) =
            (vector(&mut self.rng, 0, 7), *self.rng.pick(&[0, 1, 1, 1, 2, 3]).unwrap());
        self.cells[(cell.y * 8 + cell.x) as usize] = kind;
        scene.entity(map).get_mut::<TileMap>().unwrap().set(cell, tile(kind));
    }

    fn spawn(&mut self, scene: &mut Scene, is_first: bool, turns: bool, may_recoil: bool) {
        use Habit::*;
        let rng = &mut self.rng;
        let parent = (!self.actors.is_empty() && rng.one_in(4))
            .then(|| rng.range(0..=self.actors.len() as i32 - 1) as usize);
        let habit = match *rng
            .pick(&[Flies, Wraps, Wraps, Slides, Slides, Bounces, Stops, Recoils])
            .unwrap()
        {
            _ if parent.is_some() => Flies,
            Flies | Recoils if self.map.is_some() => Slides,
            Slides if self.map.is_none() => Wraps,
            Recoils if !may_recoil => Bounces,
            habit => habit,
        };
        let on_screen = parent.is_none() && matches!(habit, Flies | Wraps) && rng.one_in(3);
        let spin = if turns && rng.one_in(2) {
            *rng.pick(&[1, -2, 5, -16, 40, 63, -64, 100]).unwrap()
        } else {
            0
        };
        let at = if parent.is_some() { vector(rng, -9, 9) } else { vector(rng, 0, 63) };
        let figure = Figure::random(rng);
        let latest = standing(at.into());
        let collider =
            Collider::new(figure.shape(&Frame::new(Point::default(), latest.flip, 1.0, 0.0)));
        let mut entity = scene.0.world_mut().spawn((
            collider,
            Position::from(at),
            Velocity::default(),
            Reached::default(),
            habit,
        ));
        if is_first {
            entity.insert(A)
        } else {
            entity.insert(B)
        };
        parent.map(|parent| entity.insert(ChildOf(self.actors[parent].entity)));
        on_screen.then(|| entity.insert(OnScreen));
        (habit == Wraps).then(|| entity.insert(Wrap(FIELD)));
        (habit == Slides).then(|| entity.insert(Slide(SLIDER)));
        let entity = entity.id();
        self.actors.push(Actor {
            entity,
            is_first,
            figure,
            habit,
            parent,
            on_screen,
            spin,
            latest,
            has_jumped: true,
        });
    }

    /// Plays a tick, and says what each pair may have done in it.
    pub fn tick(&mut self, scene: &mut Scene) -> BTreeMap<Key, Verdict> {
        let before = scene.get::<Camera>().at;
        let target = FixedVec2::from(vector(&mut self.rng, -20, 20));
        let camera = before + (target - before).with_length(self.camera_speed);
        scene.0.insert_resource(Camera { at: camera });
        if self.rng.one_in(10) {
            self.change_a_tile(scene);
        }
        let steps: Vec<_> = (0..self.actors.len()).map(|index| self.steer(index, scene)).collect();
        scene.tick();
        steps.into_iter().enumerate().for_each(|(index, step)| self.follow(index, step, scene));
        let movers: Vec<_> = (0..self.actors.len())
            .map(|index| self.mover(index, [before, camera].map(|at| Point::from(at).floor())))
            .collect();
        self.check_places(&movers, scene);
        let verdicts = self.verdicts(&movers);
        for (&key, verdict) in verdicts.iter().filter(|(_, verdict)| verdict.sort.was_put_back) {
            // A tile that nothing comes near is not looked at, and so parts a tick later.
            let is_far_tile = key.1.is_some() && verdict.touches != Answer::Yes;
            let at_start =
                if is_far_tile { verdict.at_start.max(Answer::Either) } else { verdict.at_start };
            self.after_put_back.entry((scene.get::<Tick>().0, key)).or_insert(at_start);
        }
        let has_next_tick = scene.get::<Tick>().0 < GAME_TICKS;
        for &(_, key) in scene.get::<Heard>().answered.iter().filter(|_| has_next_tick) {
            let ends = if key.1.is_some() { Answer::Either } else { Answer::No };
            self.after_put_back.insert((scene.get::<Tick>().0 + 1, key), ends);
        }
        (0..self.actors.len()).for_each(|index| self.see_reaction(index, scene));
        verdicts
    }

    /// Changes an actor's speed and pose now and then. Returns its velocity.
    fn steer(&mut self, index: usize, scene: &mut Scene) -> Point {
        let (rng, actor) = (&mut self.rng, &mut self.actors[index]);
        let (mut entity, latest) = (scene.entity(actor.entity), &mut actor.latest);
        let home = if actor.parent.is_some() { Rect::centred(20, 20) } else { FIELD };
        let place = |rng: &mut Rng| vector(rng, home.min.x, home.max.x - 1);
        let is_lost = !home.contains(latest.from.whole());
        if is_lost || rng.one_in(12) {
            let speed = Fixed::from_bits(rng.range(-128..=256 * self.top_speed).max(0));
            let velocity = FixedVec2::from(place(rng) - latest.from.whole()).with_length(speed);
            let is_whole = actor.habit == Habit::Slides || actor.parent.is_some();
            entity.insert(Velocity(if is_whole { velocity.round().into() } else { velocity }));
        }
        let mut turn = actor.spin;
        match rng.range(0..=150) {
            0 | 1 => {
                latest.from = place(rng).into();
                entity.get_mut::<Position>().unwrap().teleport(latest.from.whole());
                actor.has_jumped = true;
            }
            2 | 3 => latest.flip = Flip { x: rng.one_in(2), y: rng.one_in(3) },
            4 => latest.zoom = *rng.pick(&[1.0, 1.0, 2.0, 3.0, 1.5]).unwrap(),
            5 => turn = *rng.pick(&[64, -64, -128]).unwrap(),
            _ => {}
        }
        latest.angle = (latest.angle + f64::from(turn)).rem_euclid(256.0);
        latest.turn = if turn.unsigned_abs() < 64 { turn.into() } else { 0.0 };
        let zoom = Zoom(Fixed::from_bits((latest.zoom * 256.0) as i32));
        entity.insert((latest.flip, zoom, Rotation(Angle(latest.angle as u8))));
        entity.get::<Velocity>().unwrap().0.into()
    }

    /// Works out the path that took an actor to where the rules saw it.
    fn follow(&mut self, index: usize, velocity: Point, scene: &mut Scene) {
        let reached: Point =
            scene.entity(self.actors[index].entity).get::<Reached>().unwrap().0.into();
        let Actor { habit, latest: Move { from, .. }, has_jumped, .. } = self.actors[index];
        let step = (reached - from).whole();
        let is_solid_on_the_line = (0..64).any(|cell| {
            let area = rect(cell % 8 * TILE, cell / 8 * TILE, TILE, TILE);
            self.cells[cell as usize] == 1
                && habit == Habit::Slides
                && sweep(&SLIDER.into(), &area.into(), from.whole(), step).is_some()
        });
        let is_bent = habit == Habit::Slides
            && step.x != 0
            && step.y != 0
            && (reached != from + velocity || is_solid_on_the_line);
        let latest = &mut self.actors[index].latest;
        latest.corner = is_bent.then_some(Point(reached.0, from.1));
        latest.to = if habit == Habit::Wraps && !has_jumped { from + velocity } else { reached };
        latest.wrapped_by = reached - latest.to;
    }

    /// Sets where an actor's next sweep starts.
    fn see_reaction(&mut self, index: usize, scene: &mut Scene) {
        let actor = &mut self.actors[index];
        let is_answered = scene.get::<Heard>().answered.iter().any(|it| it.0 == actor.entity);
        let put: Point = (**scene.entity(actor.entity).get::<Position>().unwrap()).into();
        let reached = actor.latest.to + actor.latest.wrapped_by;
        // One that has only just appeared has no step to be put back along.
        let from = if actor.has_jumped && !is_answered { reached } else { put };
        actor.latest.was_put_back = is_answered || from.whole() != reached.whole();
        (actor.latest.from, actor.has_jumped) = (from, false);
    }

    fn mover(&self, index: usize, camera: [Point; 2]) -> Mover {
        let family: Vec<_> =
            std::iter::successors(Some(&self.actors[index]), |it| Some(&self.actors[it.parent?]))
                .collect();
        let mut scroll =
            if family.iter().any(|it| it.on_screen) { camera } else { Default::default() };
        let mut moves: Vec<_> = family.iter().rev().map(|it| it.latest).collect();
        if family.iter().any(|it| it.has_jumped) {
            scroll[0] = scroll[1];
            for it in &mut moves {
                *it = Move {
                    flip: it.flip,
                    zoom: it.zoom,
                    angle: it.angle,
                    ..standing(it.to + it.wrapped_by)
                };
            }
        }
        Mover::new(self.actors[index].figure.clone(), moves, scroll)
    }

    fn check_places(&self, movers: &[Mover], scene: &Scene) {
        for (actor, mover) in self.actors.iter().zip(movers) {
            let (seen, own) =
                (scene.get::<Bodies>().of(actor.entity).unwrap().at, mover.frame(1.0, true).at);
            let error = own - Point::from(seen) - Point(0.5, 0.5);
            assert!(error.0.abs().max(error.1.abs()) < 0.55, "{seen} is not {own:?}");
        }
    }

    fn verdicts(&self, movers: &[Mover]) -> BTreeMap<Key, Verdict> {
        let mut verdicts: BTreeMap<Key, Verdict> = BTreeMap::new();
        let group = |is_first| {
            self.actors.iter().zip(movers).filter(move |(it, _)| it.is_first == is_first)
        };
        for (a, mover) in group(true) {
            for (b, other) in group(false) {
                verdicts.insert(([a.entity, b.entity], None), Verdict::of(mover, other));
            }
            let Some([walls, coins]) = self.map else { continue };
            let (bounds, mut far) = (mover.bounds(), Verdict::default());
            let mut near_walls = Vec::new();
            far.sort.was_put_back = mover.moves.iter().any(|it| it.was_put_back);
            for (cell, &kind) in (0..).zip(&self.cells).filter(|(_, kind)| **kind != 0) {
                let (cell, mut verdict) = (ivec2(cell % 8, cell / 8), far);
                if bounds.iter().any(|it| it.overlaps(rect(0, 0, TILE, TILE).moved(cell * TILE))) {
                    let place = vec![standing((cell * TILE).into())];
                    let tile = Mover::new(tile_figure(kind), place, Default::default());
                    verdict = Verdict::of(mover, &tile);
                    near_walls.extend((kind != 3).then_some(tile));
                    verdict.sort.has_cells = true;
                }
                let key = if kind == 3 {
                    ([a.entity, coins], Some(cell.into()))
                } else {
                    ([a.entity, walls], None)
                };
                verdicts.entry(key).and_modify(|all| *all = all.or(verdict)).or_insert(verdict);
            }
            // It may have squeezed between the pixels of two cells, and touched neither.
            let is_mask = |it: &Mover| matches!(it.figure, Figure::Pixels(_));
            if let Some(verdict) = verdicts.get_mut(&([a.entity, walls], None))
                && verdict.touches == Answer::No
                && near_walls.len() > 1
                && near_walls.iter().chain([mover]).any(is_mask)
                && near_walls.iter().filter(|wall| Verdict::may_graze(mover, wall)).count() > 1
            {
                verdict.touches = Answer::Either;
            }
        }
        verdicts
    }
}
