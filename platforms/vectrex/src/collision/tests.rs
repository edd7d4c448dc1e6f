//! Seeded games in which the 6809 must find just what the engine's own tests find.

use super::Model;
use crate::board::HITS;
use crate::prelude::*;
use beamtime::budget::{Basis, Category};
use beamtime::collision::{Changes, CollisionModel, Polyline};
use beamtime::collision::{Groups, Meter, Pairs, Strategy, Test};

#[derive(Component)]
struct Shot;

#[derive(Component)]
struct Rock;

/// What a random game has in it.
#[derive(Clone, Copy)]
struct Genre {
    shape: fn(&mut Rng) -> Shape,
    /// Where its bodies start.
    area: Rect,
    speed: i32,
    bodies: [usize; 2],
    turns: bool,
    wraps: bool,
    /// What each group's velocities are multiplied by.
    axes: [IVec2; 2],
}

const BOXES: Genre = Genre {
    shape: small_boxes,
    area: rect(-60, -60, 120, 120),
    speed: 9,
    bodies: [6, 12],
    turns: false,
    wraps: false,
    axes: [IVec2::ONE; 2],
};

fn point(rng: &mut Rng, reach: i32) -> IVec2 {
    ivec2(rng.range(-reach..=reach), rng.range(-reach..=reach))
}

fn some_box(rng: &mut Rng, reach: i32) -> Rect {
    let min = point(rng, reach);
    rect(min.x, min.y, rng.range(1..=reach), rng.range(1..=reach))
}

fn small_boxes(rng: &mut Rng) -> Shape {
    if rng.one_in(8) {
        return Rect::centred(rng.range(1..=64), rng.range(1..=64)).into();
    }
    let parts = if rng.one_in(4) { 3 } else { 1 };
    Shape::compound((0..parts).map(|_| some_box(rng, 14)).collect::<Vec<_>>())
}

fn part(rng: &mut Rng, reach: i32) -> Part {
    let points = |rng: &mut Rng, count| (0..count).map(|_| point(rng, reach)).collect::<Vec<_>>();
    match rng.range(0..=5) {
        0 => some_box(rng, reach).into(),
        1 => Part::point(point(rng, 3)),
        2 => Part::circle(point(rng, 4), rng.range(1..=reach.min(24)) as u16),
        3 => Polyline::new(points(rng, 2)).into(),
        4 => Polyline::new(points(rng, 4)).into(),
        _ => {
            let sides = rng.range(3..=12);
            let corner =
                |side| Angle((256 * side / sides) as u8).vector(rng.range(2..=reach)).round();
            Polyline::closed((0..sides).map(corner).collect::<Vec<_>>()).into()
        }
    }
}

fn any_shape(rng: &mut Rng) -> Shape {
    let parts = if rng.one_in(4) { 2 } else { 1 };
    Shape::compound((0..parts).map(|_| part(rng, 18)).collect::<Vec<_>>())
}

fn large_shape(rng: &mut Rng) -> Shape {
    match rng.range(0..=3) {
        0 => Shape::polyline((-30..30).map(|x| (x * 20, rng.range(-40..=40))).collect::<Vec<_>>()),
        1 => part(rng, 250).into(),
        _ => any_shape(rng),
    }
}

/// Replaces, moves and reshapes bodies at random.
fn stir(world: &mut World, genre: Genre, shapes: &[Shape], rng: &mut Rng) {
    let place = |rng: &mut Rng| {
        let Rect { min, max } = genre.area;
        ivec2(rng.range(min.x..=max.x - 1), rng.range(min.y..=max.y - 1))
    };
    let collider = |rng: &mut Rng| Collider::new(rng.pick(shapes).unwrap().clone());
    let mut bodies = world.query_filtered::<(Entity, &SpawnOrder), With<Collider>>();
    let bodies: Vec<_> = bodies.iter(world).sort::<&SpawnOrder>().map(|body| body.0).collect();
    for body in bodies {
        let mut body = world.entity_mut(body);
        let is_out = !genre.area.contains(body.get::<Position>().unwrap().floor());
        if let Some(mut rotation) = body.get_mut::<Rotation>() {
            rotation.0 += Angle(1);
        }
        let axes = genre.axes[usize::from(body.contains::<Rock>())];
        // Scenery changes seldom, so that what the rules keep of it lasts.
        match rng.range(0..=if axes == IVec2::ZERO { 599 } else { 29 }) {
            0 | 30..=35 => body.despawn(),
            1 => _ = body.insert(collider(rng)),
            2..=4 => _ = body.insert(Velocity((point(rng, genre.speed) * axes).into())),
            roll if roll == 5 || is_out => body.get_mut::<Position>().unwrap().teleport(place(rng)),
            _ => {}
        }
    }
    let counts =
        [world.query::<&Shot>().iter(world).count(), world.query::<&Rock>().iter(world).count()];
    for (side, count) in counts.into_iter().enumerate() {
        for _ in count..genre.bodies[side] {
            let velocity = Velocity((point(rng, genre.speed) * genre.axes[side]).into());
            let motion = (Position::from(place(rng)), velocity);
            let mut body = world.spawn((motion, collider(rng)));
            _ = if side == 0 { body.insert(Shot) } else { body.insert(Rock) };
            // A point that turns is four, so shots with one stay upright.
            let is_point = body.get::<Collider>().unwrap().shape(0).bounds().size() == IVec2::ONE;
            if genre.turns && !(is_point && side == 0) {
                body.insert(Rotation(Angle(rng.bits() as u8)));
            }
            if genre.wraps {
                body.insert(Wrap(genre.area));
            }
        }
    }
}

/// A strategy that also checks that the other stays within its bound.
struct Bounded(Box<dyn Strategy>);

impl Strategy for Bounded {
    fn name(&self) -> String {
        self.0.name()
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn run(&mut self, pairs: &mut Pairs) {
        let (mut most, before) = (Meter::new(pairs.meter.model()), pairs.meter.cycles());
        self.0.bound(pairs.groups, pairs.contacts().len(), pairs.test, &mut most);
        self.0.run(pairs);
        let is_plain = pairs.groups.a.iter().chain(&pairs.groups.b).all(|body| body.is_plain());
        let (taken, most) = (pairs.meter.cycles() - before, most.cycles());
        assert!(!is_plain || taken <= most, "it took {taken} cycles, and its bound was {most}");
    }

    fn bound(&self, groups: &Groups, contacts: usize, test: &dyn Test, meter: &mut Meter) {
        self.0.bound(groups, contacts, test, meter);
    }

    fn settle(&mut self, changes: Changes, meter: &mut Meter) {
        self.0.settle(changes, meter);
    }
}

/// Plays some games under both exact strategies. Returns the share of the cycles that was measured.
fn play(genre: Genre, seeds: std::ops::Range<u64>) -> f64 {
    let (mut hits, mut cycles) = (0, [0; 2]);
    for seed in seeds {
        let (mut app, rng) = (App::new(), &mut Rng::new(seed));
        app.add_plugins(Vectrex::default());
        let model = app.world().resource::<Model>().clone();
        let kind = if seed % 4 == 3 { StrategyKind::AllPairs } else { StrategyKind::Auto };
        app.add_collision_rule(Rule::<Shot, Rock>::new().strategy(Bounded(model.strategy(kind))));
        if seed % 4 == 2 {
            app.add_collision_rule(Rule::<Rock, Rock>::new());
        }
        let shapes: Vec<_> = (0..10).map(|_| (genre.shape)(rng)).collect();
        for tick in 0..60 {
            stir(app.world_mut(), genre, &shapes, rng);
            app.update();
            let found: usize =
                app.world().resource::<Rules>().iter().map(|rule| rule.hits().len()).sum();
            assert_eq!(model.common().disagreements, 0, "seed {seed}, tick {tick}");
            assert_eq!(
                model.runtime.lock().board.core.byte(HITS),
                found as u8,
                "seed {seed}, tick {tick}"
            );
            hits += found;
            let spans = app.world().resource::<Ledger>().spans().iter();
            for span in spans.filter(|span| span.category == Category::Collision) {
                cycles[usize::from(span.basis == Basis::Measured)] += span.cycles.0;
            }
        }
    }
    assert!(hits > 100, "only {hits} hits");
    f64::from(cycles[1]) / f64::from(cycles[0] + cycles[1])
}

#[test]
fn small_boxes_agree() {
    assert!(play(BOXES, 0..16) > 0.9);
}

#[test]
fn boxes_agree_across_the_fold_and_far_from_the_origin() {
    for corner in [ivec2(-127, -127), ivec2(70, 70), ivec2(-9000, 200)] {
        play(Genre { area: rect(corner.x, corner.y, 255, 255), bodies: [12, 30], ..BOXES }, 0..4);
    }
}

#[test]
fn boxes_that_keep_to_an_axis_agree() {
    let screen = rect(-118, -118, 236, 236);
    for axes in [[IVec2::Y, IVec2::X], [IVec2::Y, IVec2::ONE], [IVec2::ONE, IVec2::ZERO]] {
        play(Genre { axes, area: screen, bodies: [10, 24], ..BOXES }, 0..4);
        play(Genre { axes, bodies: [2, 24], ..BOXES }, 0..4);
        play(Genre { axes, area: rect(40, 40, 180, 180), bodies: [8, 20], ..BOXES }, 0..2);
    }
}

#[test]
fn boxes_agree_at_the_very_edges_of_a_byte() {
    for y in [-128, 124] {
        let genre = Genre { area: rect(-100, y, 200, 4), axes: [IVec2::X; 2], ..BOXES };
        play(genre, 0..4);
    }
}

#[test]
fn scenery_in_parcels_agrees() {
    let (axes, area) = ([IVec2::ONE, IVec2::ZERO], rect(-300, -20, 600, 40));
    play(Genre { axes, area, bodies: [4, 43], ..BOXES }, 0..4);
    play(Genre { axes, area, bodies: [3, 30], shape: any_shape, ..BOXES }, 0..4);
    play(Genre { axes, area, bodies: [2, 20], shape: large_shape, ..BOXES }, 0..2);
}

#[test]
fn fast_boxes_agree() {
    play(Genre { speed: 40, ..BOXES }, 0..8);
    play(Genre { speed: 90, ..BOXES }, 0..4);
}

#[test]
fn discs_lines_and_polygons_agree() {
    assert!(play(Genre { shape: any_shape, bodies: [4, 8], ..BOXES }, 0..16) > 0.9);
}

#[test]
fn standing_shapes_agree() {
    play(Genre { shape: any_shape, speed: 0, ..BOXES }, 0..8);
}

#[test]
fn large_shapes_agree() {
    play(
        Genre { shape: large_shape, area: rect(-200, -100, 400, 200), bodies: [3, 5], ..BOXES },
        0..8,
    );
}

#[test]
fn small_things_within_a_large_outline_agree() {
    let shape = |rng: &mut Rng| match rng.range(0..=3) {
        0 => Shape::outline((0..9).map(|_| point(rng, 200)).collect::<Vec<_>>()),
        1 => {
            Shape::polygon((0..6).map(|side| Angle(43 * side).vector(rng.range(60..=200)).round()))
        }
        _ => any_shape(rng),
    };
    play(Genre { shape, area: rect(-150, -150, 300, 300), speed: 14, ..BOXES }, 0..6);
}

#[test]
fn turning_shapes_agree() {
    let shape = |rng: &mut Rng| part(rng, 16).into();
    play(Genre { shape, turns: true, bodies: [4, 8], ..BOXES }, 0..8);
}

#[test]
fn crowded_outlines_agree_up_to_and_past_what_bytes_hold() {
    let shape = |rng: &mut Rng| {
        let reach = rng.range(2..=45);
        part(rng, reach).into()
    };
    let crowd = Genre { shape, area: rect(-40, -40, 80, 80), bodies: [3, 5], ..BOXES };
    play(Genre { turns: true, speed: 3, ..crowd }, 0..8);
    play(Genre { speed: 35, ..crowd }, 0..8);
}

#[test]
fn points_agree_with_outlines_turned_or_not() {
    let shape = |rng: &mut Rng| match rng.range(2..=60) {
        reach @ ..=30 => part(rng, reach).into(),
        _ => Part::point(point(rng, 3)).into(),
    };
    let crowd = Genre { shape, area: rect(-25, -25, 50, 50), bodies: [5, 8], ..BOXES };
    play(Genre { turns: true, speed: 4, ..crowd }, 0..12);
    play(Genre { speed: 2, ..crowd }, 0..8);
    play(Genre { speed: 30, ..crowd }, 0..8);
}

#[test]
fn more_poses_than_a_cartridge_holds_are_estimated_and_the_game_goes_on() {
    let (mut app, rng) = (App::new(), &mut Rng::new(1));
    app.add_plugins(Vectrex::default()).add_collision_rule(Rule::<Shot, Rock>::new());
    app.world_mut().spawn((Shot, Collider::new(Shape::point())));
    for sides in [8; 60].into_iter().chain([400]) {
        let corners: Vec<_> = (0..sides).map(|_| point(rng, 12)).collect();
        let collider = Collider::new(Shape::polygon(corners));
        app.world_mut().spawn((
            Rock,
            collider,
            Position::from(point(rng, 40)),
            Rotation::default(),
        ));
    }
    for _ in 0..100 {
        let world = app.world_mut();
        world.query::<&mut Rotation>().iter_mut(world).for_each(|mut it| it.0 += Angle(1));
        app.update();
    }
    assert_eq!(*app.world().resource::<Tick>(), Tick(99));
    let model = app.world().resource::<Model>();
    assert!(model.runtime.lock().board.rom_end() < 24 * 1024);
    assert_eq!(model.common().disagreements, 0);
}

#[test]
fn wrapping_shapes_agree() {
    play(Genre { wraps: true, ..BOXES }, 0..4);
    play(Genre { shape: any_shape, wraps: true, turns: true, bodies: [4, 8], ..BOXES }, 0..4);
}

#[test]
fn a_fast_box_is_not_tested_as_a_polygon() {
    let mut app = App::new();
    app.add_plugins(Vectrex::default()).add_collision_rule(Rule::<Shot, Rock>::new());
    let square = Collider::new(Rect::centred(8, 8));
    app.world_mut().spawn((Shot, square.clone(), Velocity::new(23, -34)));
    app.world_mut().spawn((Rock, square, Position::new(9, -40)));
    for _ in 0..3 {
        app.update();
        let cycles = app.world().resource::<Ledger>().spent_on(Category::Collision);
        assert!(cycles < Cycles(3_000), "{cycles}");
    }
}
