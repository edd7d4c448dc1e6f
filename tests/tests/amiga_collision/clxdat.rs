//! Rules that use the collision register.

use super::*;

/// A playfield that is rock, in colours 4 to 7, from line 100 down. Above that it has colours 1 to 3.
fn floor(scene: &mut Scene, field: Field) -> Entity {
    let image =
        picture("floor", 320, 128, |x, y| Some(if y < 100 { x % 4 } else { 4 + x % 4 } as u8));
    let rock = Mask::from_fn(rect(0, 0, 320, 128), |at| at.y >= 100).unwrap();
    scene.spawn((Rock, Playfield::new(&image).in_field(field), Collider::new(rock)))
}

#[test]
fn a_sprite_meets_each_kind_of_playfield_a_tick_late() {
    let (single, dual) = (Amiga::default().planes(3), Amiga::default().dual_playfield(6));
    for (amiga, field) in [(single, Field::Back), (dual, Field::Front), (dual, Field::Back)] {
        for method in [Method::Clxdat, Method::BareClxdat] {
            let mut scene = Scene::on(amiga, Rule::new().test(method));
            let rock = floor(&mut scene, field);
            let ship = scene.ship(&solid(8, 8, 1), 40, 90, Velocity::new(0, 1));
            assert_eq!(scene.run(6).hits, [(3, 4, [ship, rock])], "{method} in {field:?}");
            assert_eq!(scene.audit(), AuditCounts { late: 1, ..AuditCounts::default() });
        }
    }
}

#[test]
fn two_playfields_meet() {
    for method in [Method::Clxdat, Method::BareClxdat] {
        let mut scene = Scene::on(Amiga::default().dual_playfield(6), Rule::new().test(method));
        floor(&mut scene, Field::Back);
        scene.spawn((Ship, Bob::new(&solid(8, 8, 3)), Position::new(40, 94), Velocity::new(0, 1)));
        assert_eq!(scene.run(6).hit_ticks(), [3], "{method}");
    }
}

#[test]
fn two_sprites_meet_even_in_odd_channels() {
    let mut scene = Scene::new(Method::BareClxdat);
    let sprite = |channel: u8| Sprite::new(&solid(8, 8, 1)).in_channels(1 << channel);
    scene.spawn((Ship, sprite(1), Position::new(40, 40)));
    scene.spawn((Rock, sprite(5), Position::new(50, 40), Velocity::new(-1, 0)));
    assert_eq!(scene.run(6).hit_ticks(), [3]);
}

#[test]
fn a_clear_register_spares_the_pixel_tests() {
    let cost = |method| {
        let board = |odd| picture("board", 16, 96, move |x, y| ((x + y) % 2 == odd).then_some(1));
        let mut scene = Scene::new(method);
        scene.ship(&board(0), 40, 40, Contour::NonZero);
        scene.rock(&board(1), 40, 40, Contour::NonZero);
        assert!(scene.run(4).hit_ticks().is_empty());
        scene.span().cycles
    };
    let [register, bzero, rows] = [Method::Clxdat, Method::Bzero, Method::Shapes].map(cost);
    assert!(register < bzero && register * 2 < rows, "{register} against {bzero} and {rows}");
}

#[test]
fn software_names_the_entities_and_the_bare_register_cannot() {
    let corners = picture("corners", 16, 16, |x, y| (x % 15 == 0 && y % 15 == 0).then_some(1));
    for (method, hits, phantoms) in [(Method::Clxdat, 1, 0), (Method::BareClxdat, 2, 1)] {
        let mut scene = Scene::new(method);
        let ship = scene.ship(&corners, 40, 40, ());
        let touching = scene.rock(&solid(2, 2, 1), 39, 39, ());
        let near = scene.rock(&solid(2, 2, 1), 46, 46, Lifetime(Ticks(2)));
        scene.run(5);
        assert!(scene.hits.iter().any(|hit| hit.2 == [ship, touching]));
        assert_eq!(scene.hits.iter().any(|hit| hit.2 == [ship, near]), phantoms == 1);
        assert_eq!((scene.hits.len(), scene.audit().phantom), (hits, phantoms), "{method}");
    }
}

#[test]
fn nothing_is_found_or_missed_outside_the_display_window() {
    let mut scene = Scene::new(Method::Clxdat);
    scene.ship(&solid(8, 8, 1), -30, 40, Lifetime(Ticks(3)));
    scene.rock(&solid(8, 8, 1), -28, 40, ());
    assert!(scene.run(6).hit_ticks().is_empty());
    assert_eq!(scene.audit(), AuditCounts::default());
}

#[test]
fn a_contact_that_scrolls_out_of_the_window_and_back_is_one_hit() {
    let mut scene = Scene::new(Method::Clxdat);
    scene.ship(&solid(8, 8, 1), 40, 40, ());
    scene.rock(&solid(8, 8, 1), 44, 44, ());
    for camera in [0, 200, 0] {
        scene.app.world_mut().resource_mut::<Camera>().at.x = camera.into();
        scene.run(3);
    }
    assert_eq!(scene.hit_ticks(), [0]);
}

#[test]
fn a_bob_that_covers_the_terrain_hides_no_hit() {
    for (method, hits) in [(Method::Clxdat, 1), (Method::BareClxdat, 0)] {
        let mut scene = Scene::new(method);
        floor(&mut scene, Field::Front);
        scene.spawn((Bob::new(&solid(32, 32, 1)), Position::new(44, 100)));
        scene.ship(&solid(8, 8, 1), 40, 90, Velocity::new(0, 1));
        assert_eq!(scene.run(8).hit_ticks().len(), hits, "{method}");
    }
}

#[test]
fn sprites_in_one_pair_of_channels_are_tested_in_software_with_a_warning() {
    let run = |method| {
        let mut scene = Scene::new(method);
        let sprite = || Sprite::new(&solid(8, 8, 1)).in_channels(0b11);
        scene.spawn((Ship, sprite(), Position::new(40, 40)));
        scene.spawn((Rock, sprite(), Position::new(50, 40), Velocity::new(-1, 0)));
        scene.run(6);
        scene
    };
    let exact = run(Method::Clxdat);
    assert_eq!(exact.hit_ticks(), [3]);
    assert!(exact.warnings().contains("same pair of channels"));
    assert!(run(Method::BareClxdat).failure().contains("Sprite::in_channels"));
}

#[test]
fn a_rule_that_the_register_cannot_express_is_explained() {
    let failure = |set_up: fn(&mut Scene)| {
        let mut scene = Scene::new(Method::Clxdat);
        scene.rock(&solid(8, 8, 1), 100, 100, ());
        set_up(&mut scene);
        scene.run(1).failure().to_owned()
    };
    let two_bobs = failure(|scene| _ = scene.spawn((Ship, Bob::new(&solid(8, 8, 1)))));
    assert!(two_bobs.contains("`ship-rock`") && two_bobs.contains("same playfield"), "{two_bobs}");
    let unseen = failure(|scene| _ = scene.spawn((Ship, Collider::new(rect(0, 0, 4, 4)))));
    assert!(unseen.contains("sees only what is drawn"), "{unseen}");
    let colours = failure(|scene| _ = scene.rock(&solid(8, 8, 2), 50, 50, ()));
    assert!(
        colours.contains("no plane in common") && colours.contains("a plane of their own"),
        "{colours}"
    );
}

#[test]
fn two_rules_share_clxcon_or_are_told_that_they_cannot() {
    #[derive(Component)]
    struct Coin;
    for (colour, fits) in [(3, true), (2, false)] {
        let mut scene = Scene::new(Method::BareClxdat);
        scene.app.add_collision_rule(Rule::<Ship, Coin>::new().test(Method::BareClxdat));
        scene.ship(&solid(8, 8, 1), 40, 40, ());
        scene.rock(&solid(8, 8, 5), 50, 40, Velocity::new(-1, 0));
        scene.spawn((Coin, Bob::new(&solid(8, 8, colour)), Position::new(100, 100)));
        scene.run(6);
        match fits {
            true => assert_eq!(scene.hit_ticks(), [3]),
            false => assert!(scene.failure().contains("another rule needs other planes")),
        }
    }
}
