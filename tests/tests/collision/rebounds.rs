//! Stopping and bouncing.

use crate::hits::{map, on_each_machine};
use crate::scene::{A, AMIGA, B, PLATFORMS, Scene, VECTREX};
use beamtime::prelude::*;

/// Is despawned when a ball really hits it.
#[derive(Component)]
struct Brick;

fn bounce(
    mut hits: MessageReader<Hit<A, B>>,
    bricks: Query<(), With<Brick>>,
    mut rebound: Rebound,
    mut commands: Commands,
) {
    for hit in hits.read() {
        if rebound.bounce(hit.a, hit) && bricks.contains(hit.b) {
            commands.entity(hit.b).try_despawn();
        }
    }
}

fn stop(mut hits: MessageReader<Hit<A, B>>, mut rebound: Rebound) {
    hits.read().for_each(|hit| _ = rebound.stop(hit.a, hit));
}

const BALL: Rect = rect(0, 0, 2, 2);

impl Scene {
    fn ball(&mut self, at: (i32, i32), (x, y): (i32, i32)) -> Entity {
        self.0.add_systems(React, bounce);
        self.spawn((A, Velocity::new(x, y)), BALL, at)
    }

    fn velocity(&mut self, entity: Entity) -> IVec2 {
        self.entity(entity).get::<Velocity>().unwrap().round()
    }

    fn exists(&self, entity: Entity) -> bool {
        self.0.world().get_entity(entity).is_ok()
    }
}

#[test]
fn a_ball_bounces_with_the_rest_of_its_step() {
    on_each_machine(|scene| {
        let ball = scene.ball((0, 0), (8, 4));
        scene.spawn(B, rect(0, -50, 2, 100), (14, 0));
        assert_eq!(scene.hits_in(3).len(), 1);
        assert_eq!((scene.position(ball), scene.velocity(ball)), (ivec2(12, 6), ivec2(-8, 4)));
        assert!(scene.hits().is_empty());
        assert_eq!(scene.position(ball), ivec2(0, 12));
    });
}

#[test]
fn a_ball_leaves_a_corner_the_way_that_it_came() {
    for y in -4..=4 {
        on_each_machine(|scene| {
            let ball = scene.ball((0, y), (9, 9));
            scene.spawn(B, rect(30, -50, 1, 81), (0, 0));
            scene.spawn(B, rect(-50, 30, 81, 1), (0, 0));
            for _ in 0..9 {
                scene.tick();
                assert!(scene.position(ball).max_element() <= 28);
            }
            assert_eq!(scene.velocity(ball), ivec2(-9, -9));
        });
    }
}

#[test]
fn a_ball_between_two_bricks_breaks_both_and_turns_once() {
    on_each_machine(|scene| {
        let ball = scene.ball((9, 0), (0, 15));
        let [left, right, behind] =
            [(0, 10), (10, 10), (5, 14)].map(|at| scene.spawn((B, Brick), rect(0, 0, 10, 4), at));
        scene.hits_in(3);
        assert_eq!(scene.velocity(ball), ivec2(0, -15));
        assert_eq!([left, right, behind].map(|brick| scene.exists(brick)), [false, false, true]);
    });
}

#[test]
fn the_seam_between_two_bricks_is_no_corner() {
    for across in [IVec2::X, IVec2::Y] {
        on_each_machine(|scene| {
            let ball = scene.ball((0, 0), (5, 5));
            let along = IVec2::ONE - across;
            for corner in [across * 10, across * 10 + along * 10] {
                scene.spawn(B, rect(0, 0, 10, 10), corner.into());
            }
            assert_eq!(scene.hits_in(4).len(), 2);
            assert_eq!(scene.velocity(ball), (along - across) * 5);
        });
    }
}

#[test]
fn a_ball_goes_along_a_slot_that_it_just_fits() {
    on_each_machine(|scene| {
        let ball = scene.ball((0, 0), (3, 7));
        for y in [-4, 2] {
            scene.spawn(B, rect(-10, y, 100, 4), (0, 0));
        }
        scene.hits_in(31);
        assert_eq!(scene.position(ball), ivec2(30, 0));
    });
}

#[test]
fn a_body_that_gravity_presses_on_a_floor_is_stopped_in_every_tick() {
    on_each_machine(|scene| {
        let fall = |mut velocity: Single<&mut Velocity>| velocity.y += 3;
        scene.0.add_systems(Update, fall).add_systems(React, stop);
        let body = scene.spawn((A, Velocity::default()), BALL, (0, 0));
        scene.spawn(B, rect(-10, 0, 20, 4), (0, 40));
        scene.hits_in(10);
        assert_eq!(scene.hits_in(10).len(), 10);
        assert_eq!((scene.position(body), scene.velocity(body)), (ivec2(0, 38), IVec2::ZERO));
    });
}

#[test]
fn two_bodies_that_both_stop_end_side_by_side() {
    on_each_machine(|scene| {
        let stop_both = |mut hits: MessageReader<Hit<A, B>>, mut rebound: Rebound| {
            hits.read()
                .for_each(|hit| assert!(rebound.stop(hit.a, hit) && rebound.stop(hit.b, hit)));
        };
        scene.0.add_systems(React, stop_both);
        let a = scene.spawn((A, Velocity::new(15, 0)), BALL, (0, 0));
        let b = scene.spawn((B, Velocity::new(-15, 0)), BALL, (20, 0));
        assert_eq!(scene.hits_in(5), [[a, b]]);
        assert_eq!([a, b].map(|it| scene.position(it).x), [9, 11]);
    });
}

#[test]
fn two_bodies_that_overlap_and_both_bounce_are_parted() {
    for shape in [Shape::from(Rect::centred(12, 12)), Shape::circle(6)] {
        let mut app = App::new();
        app.add_plugins(Unbudgeted).add_collision_rule(Rule::<A, A>::new());
        app.add_systems(React, |mut hits: MessageReader<Hit<A, A>>, mut rebound: Rebound| {
            for hit in hits.read() {
                rebound.bounce(hit.a, hit);
                rebound.bounce(hit.b, hit);
            }
        });
        let cars = [0, 10].map(|x| {
            let motion = (Position::new(x, 0), Velocity::new(3, 0));
            app.world_mut().spawn((A, Collider::new(shape.clone()), motion)).id()
        });
        (0..11).for_each(|_| app.update());
        let [rear, front] = cars.map(|car| app.world().get::<Position>(car).unwrap().floor().x);
        assert_eq!(front - rear, 12 + 10 * 6);
    }
}

#[test]
fn a_moving_bat_pushes_the_ball_ahead_of_it() {
    on_each_machine(|scene| {
        let ball = scene.ball((0, 0), (2, 0));
        let bat = scene.spawn((B, Velocity::new(-11, 0)), rect(0, -10, 2, 20), (30, 0));
        for _ in 0..12 {
            scene.tick();
            assert!(scene.position(ball).x + 2 <= scene.position(bat).x);
        }
    });
}

#[test]
fn a_child_bounces_the_parent_that_carries_it() {
    on_each_machine(|scene| {
        scene.0.add_systems(React, bounce);
        let ship = scene.0.world_mut().spawn(Velocity::new(10, 0)).id();
        let nose = scene.spawn((A, ChildOf(ship)), BALL, (5, 0));
        scene.spawn(B, rect(0, -10, 2, 20), (22, 0));
        assert_eq!(scene.hits_in(3).len(), 1);
        assert_eq!([ship, nose].map(|it| scene.position(it).x), [15, 5]);
        assert_eq!(scene.velocity(ship), ivec2(-10, 0));
    });
}

#[test]
fn a_late_hit_puts_the_ball_back_where_it_struck() {
    for platform in [VECTREX, AMIGA] {
        let mut scene = Scene::on(platform, Rule::<A, B>::new().deferrable(Ticks(5)));
        let ball = scene.ball((0, 0), (8, 0));
        let [first, behind] =
            [14, 30].map(|x| scene.spawn((B, Brick), rect(0, -10, 2, 20), (x, 0)));
        scene.set_budget(1);
        assert_eq!(scene.hits_in(6).len(), 2);
        assert_eq!((scene.position(ball).x, scene.velocity(ball).x), (12, -8));
        assert_eq!([first, behind].map(|brick| scene.exists(brick)), [false, true]);
        assert!(scene.get::<Ledger>().spans().iter().any(|span| span.name == "collision/rebounds"));
    }
}

/// Walls of every kind around (32, 32), and a box that they are inside.
fn spawn_arena(scene: &mut Scene, kind: u64) -> Rect {
    let corners = [(-8, 30), (20, -6), (70, 4), (62, 66), (14, 72)].map(IVec2::from);
    match kind {
        0 => _ = scene.spawn(B, Shape::from(rect(10, 10, 50, 40)).hollow(), (0, 0)),
        1 => _ = scene.spawn(B, Shape::outline(corners), (0, 0)),
        2 => (0..5).for_each(|n| {
            _ = scene.spawn(B, Shape::segment(corners[n], corners[(n + 1) % 5]), (0, 0))
        }),
        3 => _ = scene.spawn(B, Shape::circle(36).hollow(), (32, 32)),
        4 => {
            let diamond = Mask::from_fn(Rect::centred(81, 81), |at| at.abs().element_sum() == 39);
            scene.spawn(B, diamond.unwrap(), (32, 32));
        }
        _ => {
            let rows = ["#####", "#...#", "#...#", "#..##", "#####"];
            let tiles = if kind == 5 { Tiles::solid() } else { Tiles::solid().separate() };
            scene.0.world_mut().spawn((B, tiles, map(&[('#', Tile::solid(0))], &rows)));
        }
    }
    rect(-8, -8, 81, 81)
}

#[test]
fn no_ball_of_any_shape_or_speed_gets_out_of_any_arena() {
    for seed in crate::oracle::seeds() {
        let (mut rng, mut scene) =
            (Rng::new(seed), Scene::on(PLATFORMS[seed as usize % 3], Rule::<A, B>::new()));
        let arena = spawn_arena(&mut scene, seed % 7);
        let shape = rng.pick(&[Shape::point(), BALL.into(), Shape::circle(3)]).unwrap().clone();
        let speed = Fixed::from_bits(rng.range(256..=256 * 30));
        let ball =
            scene.spawn((A, Velocity(Angle(rng.bits() as u8).vector(speed))), shape, (32, 32));
        scene.0.add_systems(React, bounce);
        let mut places = Vec::new();
        for tick in 0..300 {
            scene.tick();
            places.push(scene.position(ball));
            assert!(
                arena.contains(places[tick]),
                "seed {seed}: {:?}",
                &places[tick.saturating_sub(30)..]
            );
        }
        assert!(
            places[200..].iter().any(|&at| at != places[299]),
            "seed {seed}: it is stuck at {}",
            places[299]
        );
        let now = scene.entity(ball).get::<Velocity>().unwrap().length();
        assert!((now - speed).abs() < Fixed::ratio(1, 8), "seed {seed}: {speed:?} became {now:?}");
    }
}

#[test]
fn a_bounce_with_no_velocity_or_of_a_stranger_is_an_error() {
    let mut scene = Scene::new();
    scene.0.add_systems(React, bounce);
    scene.spawn(A, BALL, (0, 0));
    scene.spawn(B, BALL, (0, 0));
    assert!(scene.failure().contains("no `Velocity` to mirror"));

    let mut scene = Scene::new();
    scene.0.add_systems(React, |mut hits: MessageReader<Hit<A, B>>, mut rebound: Rebound| {
        hits.read().for_each(|hit| assert!(!rebound.stop(Entity::PLACEHOLDER, hit)));
    });
    scene.spawn(A, BALL, (0, 0));
    scene.spawn(B, BALL, (0, 0));
    assert!(scene.failure().contains("Pass `hit.a` or `hit.b`"));
}

#[test]
fn a_hero_whose_frames_differ_in_width_never_gets_through_a_wall() {
    on_each_machine(|scene| {
        let run = |mut velocity: Single<&mut Velocity>| velocity.x = Fixed::new(3);
        scene.0.add_systems(Update, run).add_systems(React, stop);
        let frames = Collider::frames([rect(-4, 0, 8, 8), rect(-6, 0, 12, 8)]);
        let hero = (A, frames, Animation::looping(0..2, Ticks(3)), Velocity::default());
        let hero = scene.0.world_mut().spawn(hero).id();
        scene.spawn(B, rect(0, -20, 8, 40), (20, 0));
        scene.hits_in(60);
        assert!((14..=16).contains(&scene.position(hero).x));
    });
}

#[test]
fn a_bat_cannot_push_the_ball_through_a_wall() {
    for speed in [1, 3, 9] {
        on_each_machine(|scene| {
            let ball = scene.ball((0, 10), (0, 0));
            scene.spawn((B, Velocity::new(0, speed)), rect(-20, -30, 40, 30), (0, 0));
            scene.spawn(B, rect(-40, 0, 80, 1), (0, 20));
            for _ in 0..30 {
                scene.tick();
                assert!(scene.position(ball).y <= 18);
            }
        });
    }
}

#[test]
fn a_late_hit_does_not_undo_a_teleport() {
    let mut scene = Scene::on(AMIGA, Rule::<A, B>::new().deferrable(Ticks(4)));
    let ball = scene.ball((0, 0), (8, 0));
    scene.spawn(B, rect(0, -10, 2, 20), (6, 0));
    scene.set_budget(1);
    scene.hits_in(2);
    scene.entity(ball).get_mut::<Position>().unwrap().teleport(ivec2(0, 100));
    assert_eq!(scene.hits_in(3).len(), 1);
    assert_eq!(scene.position(ball), ivec2(16, 100));
}
