//! Scenes in which a hit was once lost, or invented, on every machine.

use crate::scene::{A, AMIGA, B, Delivered, PLATFORMS, Platform, Scene, VECTREX};
use beamtime::collision::{AuditCounts, Bodies, Moment};
use beamtime::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;

/// Runs `test` on each platform, and then asks the audit.
pub fn on_each_machine(test: impl Fn(&mut Scene)) {
    for platform in PLATFORMS {
        let mut scene = Scene::on(platform, Rule::<A, B>::new());
        test(&mut scene);
        assert_eq!(scene.rule().audit(), Some(AuditCounts::default()));
    }
}

impl Scene {
    /// Runs some ticks, and gives all the pairs that started to touch.
    pub fn hits_in(&mut self, ticks: u32) -> Vec<[Entity; 2]> {
        (0..ticks).flat_map(|_| self.hits()).collect()
    }

    pub fn position(&mut self, entity: Entity) -> IVec2 {
        self.entity(entity).get::<Position>().unwrap().floor()
    }

    fn body_at(&self, entity: Entity) -> IVec2 {
        self.get::<Bodies>().of(entity).unwrap().at
    }
}

const SCREEN: Rect = rect(-120, -120, 240, 240);

#[test]
fn a_body_that_wraps_hits_what_it_passes_on_both_sides_and_nothing_between() {
    for (from, rock_x) in [(100, 114), (99, -118)] {
        on_each_machine(|scene| {
            let ship =
                scene.spawn((A, Velocity::new(10, 0), Wrap(SCREEN)), rect(0, 0, 2, 2), (from, 0));
            let rock = scene.spawn(B, rect(0, 0, 4, 4), (rock_x, 0));
            scene.spawn(B, rect(0, 0, 4, 4), (0, 0));
            assert_eq!(scene.hits_in(6), [[ship, rock]]);
        });
    }
}

#[test]
fn two_bodies_that_wrap_towards_each_other_meet_at_the_edge() {
    on_each_machine(|scene| {
        let a = scene.spawn((A, Velocity::new(10, 0), Wrap(SCREEN)), rect(0, 0, 2, 2), (115, 0));
        let b = scene.spawn((B, Velocity::new(-10, 0), Wrap(SCREEN)), rect(0, 0, 2, 2), (-117, 0));
        assert_eq!(scene.hits_in(3), [[a, b]]);
    });
}

fn swing(scene: &mut Scene, entity: Entity, step: u8, ticks: u8) -> Vec<[Entity; 2]> {
    let turn = |tick: u8| {
        scene.entity(entity).insert(Rotation(Angle(step.wrapping_mul(tick))));
        scene.hits()
    };
    (0..=ticks).flat_map(turn).collect()
}

#[test]
fn a_turning_blade_hits_what_lies_between_two_of_its_angles() {
    on_each_machine(|scene| {
        let blade = scene.spawn(A, rect(0, -1, 40, 2), (0, 0));
        let target = scene.spawn(B, rect(28, 4, 4, 4), (0, 0));
        for (x, y) in [(42, 4), (28, -8), (-20, 4)] {
            scene.spawn(B, rect(x, y, 4, 4), (0, 0));
        }
        assert_eq!(swing(scene, blade, 16, 3), [[blade, target]]);
    });
}

#[test]
fn no_dot_slips_through_a_long_thin_beam() {
    on_each_machine(|scene| {
        let beam = scene.spawn(A, Shape::segment(IVec2::ZERO, ivec2(900, 0)), (0, 0));
        for n in 1..=40 {
            scene.spawn(B, Shape::point(), Angle(n + 3).vector(i32::from(n) * 22).floor().into());
        }
        assert_eq!(swing(scene, beam, 63, 1).len(), 40);
    });
}

#[test]
fn a_quarter_turn_or_more_is_a_new_pose() {
    for (step, hits) in [(63, 1), (64, 0)] {
        on_each_machine(|scene| {
            let blade = scene.spawn(A, rect(0, -1, 40, 2), (0, 0));
            scene.spawn(B, rect(20, 20, 4, 4), (0, 0));
            assert_eq!(swing(scene, blade, step, 1).len(), hits);
        });
    }
}

#[test]
fn no_shot_slips_between_pixels_that_meet_at_a_corner() {
    for (speed, slant) in [(1, 1), (3, 1), (7, -1), (16, -1)] {
        on_each_machine(|scene| {
            let is_set = |at: IVec2| at.x == at.y * slant;
            scene.spawn(B, Mask::from_fn(Rect::centred(90, 90), is_set).unwrap(), (0, 0));
            for x in 8..20 {
                scene.spawn(
                    (A, Velocity::new(-speed, speed * slant)),
                    Shape::point(),
                    (x, -9 * slant),
                );
            }
            assert_eq!(scene.hits_in(20).len(), 12);
        });
    }
}

#[test]
fn a_ball_that_is_put_back_by_hand_hits_once_and_flies_back() {
    fn reverse(
        mut hits: MessageReader<Hit<A, B>>,
        mut balls: Query<(&mut Position, &mut Velocity)>,
    ) {
        for hit in hits.read() {
            let (mut position, mut velocity) = balls.get_mut(hit.a).unwrap();
            **position -= velocity.0 * (Fixed::ONE - hit.time().to_fixed());
            velocity.0 = -velocity.0;
        }
    }
    for from in 0..9 {
        on_each_machine(|scene| {
            scene.0.add_systems(React, reverse);
            let ball = scene.spawn((A, Velocity::new(9, 0)), rect(0, 0, 2, 2), (from, 0));
            let wall = scene.spawn(B, rect(0, -20, 2, 40), (30, 0));
            assert_eq!(scene.hits_in(12), [[ball, wall]]);
            assert!(scene.position(ball).x < -20);
        });
    }
}

#[test]
fn a_body_that_a_reaction_knocks_elsewhere_is_swept_on_its_way() {
    on_each_machine(|scene| {
        let knock = |tick: Res<Tick>, mut ship: Single<&mut Position, With<A>>| {
            ship.y += if tick.0 == 1 { 40 } else { 0 };
        };
        scene.0.add_systems(React, knock);
        let ship = scene.spawn((A, Velocity::new(1, 0)), rect(0, 0, 2, 2), (0, 0));
        let wall = scene.spawn(B, rect(-20, 0, 40, 1), (0, 20));
        assert_eq!(scene.hits_in(4), [[ship, wall]]);
    });
}

#[test]
fn a_ship_that_is_on_the_screen_hits_what_the_camera_scrolls_through_it() {
    on_each_machine(|scene| {
        scene.0.insert_resource(Camera { at: FixedVec2::new(500, 0) });
        scene.0.add_systems(Update, |mut camera: ResMut<Camera>| camera.at.x += 30);
        let ship = scene.spawn((A, OnScreen), rect(0, 0, 4, 4), (50, 50));
        let seen = scene.spawn(B, rect(0, 0, 4, 4), (655, 50));
        scene.spawn(B, rect(0, 0, 4, 4), (50, 50));
        assert_eq!(scene.hits_in(6), [[ship, seen]]);
    });
}

#[test]
fn a_child_rides_on_its_parent_through_flips_turns_and_teleports() {
    on_each_machine(|scene| {
        let ship = scene.0.world_mut().spawn((Position::new(100, 0), Velocity::new(20, 0))).id();
        let shield = scene.spawn((A, ChildOf(ship)), Rect::centred(2, 2), (10, 5));
        let rock = scene.spawn(B, Rect::centred(2, 2), (120, 5));
        scene.spawn(B, Rect::centred(2, 2), (10, 5));
        assert_eq!(scene.hits_in(2), [[shield, rock]]);

        scene.entity(ship).insert((Velocity::default(), Flip { x: true, y: false }));
        assert!(scene.hits().is_empty(), "a flip holds for the whole tick");
        assert_eq!(scene.body_at(shield), ivec2(110, 5));
        scene.entity(ship).insert((Rotation(Angle::QUARTER), Zoom(Fixed::new(2))));
        scene.tick();
        assert_eq!(scene.body_at(shield), ivec2(110, -20));

        scene.spawn(B, Rect::centred(2, 90), (50, 0));
        scene.entity(ship).get_mut::<Position>().unwrap().teleport(ivec2(-80, 0));
        assert!(scene.hits().is_empty());
        assert_eq!(scene.body_at(shield), ivec2(-90, -20));
    });
}

#[test]
fn a_child_that_orbits_is_swept_along_its_arc_and_not_its_chord() {
    on_each_machine(|scene| {
        let hub = scene.0.world_mut().spawn(Position::default()).id();
        let moon = scene.spawn((A, ChildOf(hub)), Shape::circle(2), (60, 0));
        let on_arc = scene.spawn(B, Rect::centred(2, 2), Angle(30).vector(60).round().into());
        scene.spawn(B, Rect::centred(2, 2), Angle(30).vector(45).round().into());
        assert_eq!(swing(scene, hub, 60, 1), [[moon, on_arc]]);
    });
}

#[test]
fn a_circle_of_parents_is_an_error() {
    let mut scene = Scene::new();
    let one = scene.spawn(A, Shape::point(), (0, 0));
    let other = scene.spawn((A, ChildOf(one)), Shape::point(), (0, 0));
    scene.entity(one).insert(ChildOf(other));
    assert!(scene.failure().contains("over 32 ancestors"));
}

#[test]
fn a_zoomed_rock_is_hit_at_the_size_that_it_is_seen() {
    let square = Mask::from_fn(Rect::centred(10, 10), |_| true).unwrap();
    for shape in [Rect::centred(10, 10).into(), Shape::circle(5), square.into()] {
        on_each_machine(|scene| {
            let rock = scene.spawn((B, Zoom(Fixed::new(4))), shape.clone(), (0, 0));
            let [near, _] =
                [15, 21].map(|x| scene.spawn((A, Velocity::new(0, 30)), Shape::point(), (x, -50)));
            assert_eq!(scene.hits_in(5), [[near, rock]]);
        });
    }
}

#[test]
fn a_mask_that_is_zoomed_past_its_limit_is_an_error() {
    let mut scene = Scene::new();
    let bar = Mask::from_fn(rect(0, 0, 100, 1), |_| true).unwrap();
    scene.spawn((A, Zoom(Fixed::new(1_000))), bar, (0, 0));
    assert!(scene.failure().contains("`Zoom` has made a collider too large"));
}

pub fn map(legend: &[(char, Tile)], rows: &[&str]) -> TileMap {
    let tiles = Image::from_fn("tiles", IVec2::splat(16), |_, _| Some(1)).unwrap();
    TileMap::from_rows(&tiles, legend, rows).unwrap()
}

#[test]
fn a_sliding_body_is_swept_round_the_tile_and_not_through_it() {
    on_each_machine(|scene| {
        scene.0.world_mut().spawn(map(&[('#', Tile::solid(0))], &["..", "#."]));
        let body = rect(0, 0, 4, 4);
        let slider = scene.spawn((A, Slide(body), Velocity::new(12, 12)), body, (4, 12));
        scene.spawn(B, rect(8, 18, 6, 6), (0, 0));
        let on_the_way = scene.spawn(B, rect(15, 12, 3, 3), (0, 0));
        assert_eq!(scene.hits_in(2), [[slider, on_the_way]]);
    });
}

#[test]
fn a_sliding_body_in_the_open_goes_straight() {
    on_each_machine(|scene| {
        scene.0.world_mut().spawn(map(&[('#', Tile::solid(0))], &["....", "....", "....", "#..."]));
        let body = rect(0, 0, 4, 4);
        let slider = scene.spawn((A, Slide(body), Velocity::new(50, 50)), body, (0, 0));
        let on_the_line = scene.spawn(B, body, (25, 25));
        scene.spawn(B, body, (50, 0));
        assert_eq!(scene.hits_in(2), [[slider, on_the_line]]);
    });
}

#[test]
fn a_blast_lasts_as_long_whichever_schedule_spawns_it() {
    let schedules = [Startup.intern(), Update.intern(), React.intern()];
    for (lifetime, schedule) in [0, 2].into_iter().flat_map(|n| schedules.map(|it| (n, it))) {
        on_each_machine(|scene| {
            let blast = move |mut commands: Commands| {
                let flight = (Velocity::new(10, 0), Lifetime(Ticks(lifetime)));
                commands.spawn((A, Collider::new(Shape::point()), flight));
            };
            scene.0.add_systems(schedule, blast.run_if(run_once));
            (0..5).for_each(|n| _ = scene.spawn(B, Shape::point(), (10 * n, 0)));
            assert_eq!(scene.hits_in(8).len(), lifetime as usize + 1);
        });
    }
}

#[test]
fn a_ball_inside_a_hollow_arena_hits_only_its_wall() {
    let corners = [(-50, -50), (50, -50), (50, 50), (-50, 50)];
    let disc = Mask::from_fn(Rect::centred(101, 101), |at| at.length_squared() <= 2_500).unwrap();
    let filled =
        [Shape::polygon(corners), rect(-50, -50, 101, 101).into(), Shape::circle(51), disc.into()];
    for arena in filled.iter().map(Shape::hollow).chain([Shape::outline(corners)]) {
        on_each_machine(|scene| {
            scene.spawn((A, Velocity::new(40, 0)), Shape::point(), (0, 0));
            scene.spawn(B, arena.clone(), (0, 0));
            assert!(scene.hits_in(2).is_empty());
            let Delivered { started, ended } = scene.tick();
            assert!((Moment::new(8, 40)..=Moment::new(10, 40)).contains(&started[0].time));
            assert_eq!(ended.len(), 1);
        });
    }
}

#[test]
fn a_ship_that_gets_its_collider_long_after_it_respawns_draws_no_complaint() {
    on_each_machine(|scene| {
        for life in 0..3 {
            let ship = scene.0.world_mut().spawn((A, Position::default())).id();
            scene.hits_in(100);
            assert_eq!(scene.get::<Problems>().warnings().len(), usize::from(life == 0));
            scene.entity(ship).insert(Collider::new(Shape::point()));
            scene.hits_in(10);
            assert_eq!(scene.get::<Problems>().warnings(), [""; 0]);
            scene.entity(ship).despawn();
        }
    });
}

#[test]
fn a_hit_that_no_reader_saw_is_counted_in_a_game_with_states() {
    #[derive(States, Clone, Debug, Default, PartialEq, Eq, Hash)]
    enum Phase {
        #[default]
        Play,
        Over,
    }
    fn read(mut hits: MessageReader<Hit<A, B>>, _: Single<&Timer>) {
        hits.clear();
    }
    for platform in PLATFORMS {
        for (phase, unread) in [(None, 1), (Some(Phase::Play), 1), (Some(Phase::Over), 0)] {
            let mut app = App::new();
            platform(&mut app).init_state::<Phase>().add_collision_rule(Rule::<A, B>::new());
            match phase {
                Some(phase) => app.add_systems(React, (read, || {}).run_if(in_state(phase))),
                None => app.add_systems(React, read),
            };
            app.world_mut().spawn((A, Collider::new(Shape::point())));
            app.world_mut().spawn((B, Collider::new(Shape::point())));
            let mut run = Run::with_args(app, ["--ticks", "5", "--check"]).unwrap();
            let error = run.finish().err().map(|error| error.to_string());
            assert_eq!(run.report()["rules"][0]["unread"], unread);
            assert_eq!(error.is_some_and(|it| it.contains("read` lost a `Hit<A, B>`")), unread > 0);
        }
    }
}

#[test]
fn the_trace_gives_each_leg_turn_and_cell() {
    let folder = tempfile::tempdir().unwrap();
    let (mut scene, path) = (Scene::new(), folder.path().join("trace.jsonl"));
    let spin = |mut turn: Single<&mut Rotation>| turn.0 -= Angle(9);
    scene
        .0
        .add_systems(Update, spin)
        .world_mut()
        .spawn((B, map(&[('#', Tile::solid(0))], &["#."])));
    scene.spawn((A, Velocity::new(20, 0), Wrap(rect(0, 0, 100, 100))), Shape::point(), (90, 5));
    scene.spawn(Rotation::default(), rect(0, 0, 30, 2), (0, 50));
    let args = ["--ticks", "2", "--trace", path.to_str().unwrap()];
    Run::with_args(scene.0, args).unwrap().finish().unwrap();

    let trace = std::fs::read_to_string(path).unwrap();
    let tick: serde_json::Value = serde_json::from_str(trace.lines().last().unwrap()).unwrap();
    let [blade, ship, level] = [0, 1, 2].map(|n| &tick["bodies"][n]);
    assert_eq!(ship["legs"], serde_json::json!([[90, 5, 110, 5], [-10, 5, 10, 5]]));
    assert_eq!(ship["moved"], serde_json::json!([20, 0]));
    assert_eq!((&blade["turned"], &level["map"]), (&(-9).into(), &true.into()));
    assert_eq!(tick["hits"][0]["cell"], serde_json::json!([0, 0]));
}

#[test]
fn a_childs_picture_is_where_its_parent_puts_it_on_both_machines() {
    use {beamtime_amiga::prelude as amiga, beamtime_vectrex::prelude as vectrex};
    fn picture(platform: Platform, look: impl Bundle, is_child: bool) -> Vec<u8> {
        let folder = tempfile::tempdir().unwrap();
        let (mut app, path) = (App::new(), folder.path().join("picture.png"));
        let world =
            platform(&mut app).insert_resource(Camera { at: FixedVec2::new(7, 0) }).world_mut();
        let flip = Flip { x: true, y: false };
        let parent = world.spawn((Position::new(60, 40), flip, OnScreen)).id();
        match is_child {
            true => world.spawn((look, Position::new(10, 5), ChildOf(parent))),
            false => world.spawn((look, Position::new(57, 45), flip)),
        };
        let args = ["--ticks", "2", "--screenshot", path.to_str().unwrap()];
        Run::with_args(app, args).unwrap().finish().unwrap();
        std::fs::read(path).unwrap()
    }
    let wedge = vectrex::VectorShape::outline([(0, 0), (20, 0), (0, 9)]);
    assert!(picture(VECTREX, wedge.clone(), true) == picture(VECTREX, wedge.clone(), false));
    assert!(picture(VECTREX, wedge, true) != picture(VECTREX, (), true));
    let wedge = amiga::Bob::new(&Image::from_rows("wedge", &["#..", "###"]).unwrap());
    assert!(picture(AMIGA, wedge.clone(), true) == picture(AMIGA, wedge.clone(), false));
    assert!(picture(AMIGA, wedge, true) != picture(AMIGA, (), true));
}

#[test]
fn a_move_aside_in_a_reaction_is_swept_though_it_stays_in_the_box_of_the_step() {
    on_each_machine(|scene| {
        let drop = |mut ship: Single<(&mut Position, &mut Velocity)>| {
            if ship.0.x == 20 {
                (ship.0.y, ship.1.0) = Default::default();
            }
        };
        scene.0.add_systems(React, drop);
        let ship = scene.spawn((A, Velocity::new(20, 20)), Shape::point(), (0, 0));
        let coin = scene.spawn(B, Shape::point(), (20, 10));
        assert_eq!(scene.hits_in(4), [[ship, coin]]);
    });
}

#[test]
fn a_pivot_needs_no_position_for_its_turn_to_be_swept() {
    on_each_machine(|scene| {
        let pivot = scene.0.world_mut().spawn(Rotation::default()).id();
        let blade = scene.spawn((A, ChildOf(pivot)), rect(0, -1, 40, 2), (0, 0));
        let target = scene.spawn(B, rect(28, 4, 4, 4), (0, 0));
        assert_eq!(swing(scene, pivot, 16, 2), [[blade, target]]);
    });
}
