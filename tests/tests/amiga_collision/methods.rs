//! What all the methods share, and what BZERO and `btst` cost.

use super::*;
use beamtime::budget::Basis;

#[test]
fn squares_that_only_touch_are_clear_and_a_pixel_closer_is_a_hit() {
    for method in Method::ALL {
        for (x, hits) in [(8, 0), (7, 1)] {
            let mut scene = Scene::new(method);
            scene.ship(&solid(8, 8, 1), 0, 0, ());
            scene.rock(&solid(8, 8, 1), x, 0, ());
            assert_eq!(scene.run(3).hit_ticks().len(), hits, "{method} at {x}");
        }
    }
}

#[test]
fn boxes_that_overlap_are_no_hit_until_pixels_do() {
    let upper_left = picture("upper left", 8, 8, |x, y| (x + y < 8).then_some(1));
    let lower_right = picture("lower right", 8, 8, |x, y| (x + y >= 7).then_some(1));
    for method in EXACT {
        let mut scene = Scene::new(method);
        scene.ship(&upper_left, 50, 50, ());
        scene.rock(&lower_right, 54, 50, Velocity::new(-1, 0));
        assert_eq!(scene.run(7).hit_ticks(), [4], "{method}");
    }
}

#[test]
fn a_fast_shot_hits_a_wall_that_no_picture_shows_it_touching() {
    for method in Method::ALL {
        let mut scene = Scene::new(method);
        scene.ship(&solid(2, 2, 1), 0, 4, Velocity::new(20, 0));
        scene.rock(&solid(2, 16, 1), 30, 0, ());
        let is_exact = method != Method::BareClxdat;
        assert_eq!(scene.run(5).hit_ticks(), if is_exact { vec![2] } else { vec![] }, "{method}");
        assert_eq!(scene.audit().missed, u64::from(!is_exact));
        assert_eq!(scene.rule().test().is_exact(), is_exact);
    }
}

/// The rule's span for two interleaved chequerboards, which overlap whole and never touch.
fn chequerboards(method: Method) -> Span {
    let board = |parity| picture("board", 16, 64, move |x, y| ((x + y) % 2 == parity).then_some(1));
    let mut scene = Scene::on(Amiga::default().planes(1), Rule::new().test(method));
    scene.ship(&board(0), 32, 32, Contour::NonZero);
    scene.rock(&board(1), 32, 32, Contour::NonZero);
    assert!(scene.run(2).hit_ticks().is_empty());
    scene.span()
}

#[test]
fn bzero_costs_its_blits_and_beats_the_cpu_on_a_large_overlap() {
    let [rows, direct, off_screen, btst] =
        [Method::Shapes, Method::Bzero, Method::BzeroOffScreen, Method::Btst].map(chequerboards);
    assert!(
        direct.cycles < off_screen.cycles
            && off_screen.cycles < rows.cycles
            && rows.cycles < btst.cycles
    );
    // A copy and a clear of 64 words at 2 slots a word, and under 400 cycles to set them up. The
    // clear leaves every other slot to the CPU.
    let extra = (off_screen.cycles - direct.cycles).0;
    assert!((2 * 2 * 64..2 * 2 * 2 * 64 + 400).contains(&extra), "{extra}");
    assert_eq!([rows.basis, direct.basis], [Basis::Measured; 2]);
}

#[test]
fn a_probe_is_the_cheapest_way_to_test_a_point() {
    let cost = |method| {
        let mut scene = Scene::new(method);
        scene.ship(&solid(1, 1, 1), 20, 20, Collider::new(Shape::point()));
        scene.rock(&solid(32, 32, 1), 10, 10, ());
        assert_eq!(scene.run(2).hit_ticks(), [0]);
        scene.span()
    };
    let [btst, rows, bzero] = [Method::Btst, Method::Shapes, Method::Bzero].map(cost);
    assert!(btst.cycles < rows.cycles && btst.cycles < bzero.cycles);
    assert_eq!(btst.basis, Basis::Measured);
}

#[test]
fn masks_too_wide_for_one_blit_are_still_tested() {
    let bar = |x| {
        Collider::new(Mask::from_fn(rect(0, 0, 2000, 2), |at| at.y == x || at.x == 1999).unwrap())
    };
    let mut scene = Scene::new(Method::Bzero);
    scene.spawn((Ship, bar(0)));
    scene.spawn((Rock, bar(1)));
    assert_eq!(scene.run(1).hit_ticks(), [0]);
}

#[test]
fn a_contact_carries_over_when_the_method_changes() {
    let mut scene = Scene::new(Method::Clxdat);
    scene.ship(&solid(8, 8, 1), 40, 40, ());
    scene.rock(&solid(8, 8, 1), 44, 44, ());
    for method in Method::ALL {
        scene.run(1);
        scene
            .app
            .world_mut()
            .resource_mut::<Rules>()
            .of_mut::<Ship, Rock>()
            .unwrap()
            .set_test(method);
        assert_eq!(scene.run(1).rule().test().name(), method.name());
    }
    assert_eq!(scene.hit_ticks(), [0]);
}

#[test]
fn a_picture_gets_a_collider_only_in_a_rules_group() {
    let mut scene = Scene::new(Method::Shapes);
    let (dot, bob) =
        (scene.spawn((Ship, Dot::new(2, 2, 1))), scene.spawn(Bob::new(&solid(4, 4, 1))));
    let world = scene.run(1).app.world();
    assert_eq!(world.get(dot), Some(&Collider::new(rect(-1, -1, 2, 2))));
    assert_eq!(world.get::<Collider>(bob), None);
}

#[test]
fn a_method_of_the_amiga_is_refused_on_another_machine() {
    let mut app = App::new();
    app.add_plugins(Unbudgeted).add_collision_rule(Rule::<Ship, Rock>::new().test(Method::Bzero));
    app.update();
    assert!(
        app.world().resource::<Problems>().failure().unwrap().contains("needs the Amiga plugin")
    );
}

#[test]
fn a_body_may_be_despawned_at_any_step_of_post_update() {
    fn clear(rocks: Query<Entity, With<Rock>>, mut commands: Commands) {
        rocks.iter().for_each(|rock| commands.entity(rock).despawn());
    }
    for method in EXACT {
        // Here its command is still waiting when the rock's contour is chosen.
        let early = clear.after(Motion::Move).before_ignore_deferred(Motion::Follow);
        for (system, hits) in [(early, vec![]), (clear.after(Motion::Track), vec![0])] {
            let mut scene = Scene::new(method);
            scene.app.add_systems(PostUpdate, system);
            scene.ship(&solid(8, 8, 1), 40, 40, ());
            scene.rock(&solid(8, 8, 1), 44, 44, ());
            assert_eq!(scene.run(3).hit_ticks(), hits, "{method}");
        }
    }
}

#[test]
fn a_sprite_finds_its_dot_among_a_hundred_thousand() {
    for method in EXACT {
        let mut scene = Scene::new(method);
        let ship = scene.ship(&solid(1, 1, 1), 300, 5, ());
        let place = |n| if n == 0 { ivec2(300, 5) } else { ivec2(n % 280, n / 280 % 250) };
        let dots: Vec<_> = (0..100_000)
            .map(|n| scene.spawn((Rock, Dot::new(1, 1, 1), Position::from(place(n)))))
            .collect();
        let hits: Vec<_> = scene.run(2).hits.iter().map(|hit| hit.2).collect();
        assert_eq!(hits, [[ship, dots[0]]], "{method}: {}", scene.failure());
    }
}

#[test]
fn work_beyond_the_reach_of_the_routines_is_an_estimate() {
    let basis = |radius, far| {
        let mut scene = Scene::new(Method::Shapes);
        let flight = (Position::new(-i32::from(radius) - 30, 0), Velocity::new(9, 0));
        scene.spawn((Ship, Collider::new(Shape::circle(27)), flight));
        scene.spawn((Rock, Collider::new(Shape::circle(radius))));
        scene.spawn((Rock, Collider::new(Shape::circle(99)), Position::new(far, 0)));
        assert_eq!(scene.run(2).hit_ticks(), [1]);
        scene.span().basis
    };
    assert_eq!(basis(200, 40_000), Basis::Measured);
    // The second rock is 65,536 pixels from the ship, which in a word is no distance.
    assert_eq!([basis(300, 40_000), basis(200, 65_536 - 120)], [Basis::Estimated; 2]);
}
