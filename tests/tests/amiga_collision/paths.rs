//! Tile maps, parents, wraps and thin masks, by each method.

use super::*;

/// Spikes of one pixel in colours that share no plane, and a block.
fn level(spikes_off_screen: usize) -> TileMap {
    let pixel = |x, y| if x < 16 { (x == y).then_some(1 + x as u8 % 2) } else { Some(8) };
    let tiles = picture("tiles", 32, 16, pixel).split(16, 16).unwrap();
    let legend = [('/', Tile::scenery(0).with_class("spikes")), ('#', Tile::solid(1))];
    let far = |tile: &str| {
        ".".repeat(30) + &tile.repeat(spikes_off_screen) + &".".repeat(60 - spikes_off_screen)
    };
    TileMap::from_rows(
        &tiles,
        &legend,
        &[&format!("......{}", far(".")), &format!("../.#.{}", far("/"))],
    )
    .unwrap()
}

#[test]
fn a_sprite_hits_the_solid_tiles_of_a_playfield_by_every_method() {
    for (method, speed) in Method::ALL.into_iter().flat_map(|method| [(method, 1), (method, 7)]) {
        let mut scene = Scene::new(method);
        let map = scene.spawn((Rock, level(0), Playfield::of_map()));
        let ship = scene.ship(&solid(4, 4, 1), 50, 20, Velocity::new(speed, 0));
        assert_eq!(scene.run(40).hit_ticks(), [if speed == 1 { 11 } else { 2 }], "{method}");
        assert_eq!((scene.hits[0].2, scene.audit().missed), ([ship, map], 0));
    }
}

#[test]
fn tiles_of_a_class_are_hit_to_the_pixel_and_no_dot_slips_through_them() {
    for method in EXACT {
        // The spikes are the diagonal from (32, 16) to (47, 31).
        for (at, step, tick) in
            [((30, 20), (1, 0), Some(6)), ((40, 17), (-1, 1), Some(4)), ((34, 16), (1, 1), None)]
        {
            let mut scene = Scene::new(method);
            scene.spawn((level(0), Playfield::of_map(), children![(Rock, Tiles::class("spikes"))]));
            scene.ship(&solid(1, 1, 1), at.0, at.1, Velocity::new(step.0, step.1));
            assert_eq!(scene.run(12).hit_ticks(), Vec::from_iter(tick), "{method} from {at:?}");
        }
    }
}

#[test]
fn spikes_off_the_screen_cost_nothing() {
    for (method, tiles) in EXACT
        .into_iter()
        .flat_map(|it| [(it, Tiles::class("spikes")), (it, Tiles::class("spikes").joined())])
    {
        let [none, sixty] = [0, 60].map(|count| {
            let mut scene = Scene::new(method);
            scene.spawn((Rock, level(count), Playfield::of_map(), tiles.clone()));
            scene.ship(&solid(8, 8, 1), 100, 12, Velocity::new(1, 0));
            scene.run(5).span().cycles
        });
        assert_eq!(none, sixty, "{method}");
    }
}

#[test]
fn a_map_with_a_parallax_collides_where_it_is_seen() {
    for method in EXACT {
        let mut scene = Scene::new(method);
        scene.spawn((Rock, level(0), Playfield::of_map().with_parallax(Fixed::ratio(1, 2))));
        scene.app.insert_resource(Camera { at: FixedVec2::new(40, 0) });
        // The block is at 64 in the map, and so at 44 on the screen.
        scene.ship(&solid(4, 4, 1), 36, 16, (OnScreen, Velocity::new(1, 0)));
        assert_eq!(scene.run(9).hit_ticks(), [5], "{method}");
    }
}

#[test]
fn a_playfield_that_is_on_screen_and_has_a_parallax_collides_where_it_is_seen() {
    for (share, seen_at) in [(Fixed::ratio(1, 2), 44), (Fixed::ONE, 64)] {
        let mut scene = Scene::new(Method::BareClxdat);
        scene.spawn((Rock, level(0), Playfield::of_map().with_parallax(share), OnScreen));
        scene.app.insert_resource(Camera { at: FixedVec2::new(40, 0) });
        // The bare register needs both the pixels on the screen and the collider to be there.
        scene.ship(&solid(4, 4, 1), seen_at - 8, 16, (OnScreen, Velocity::new(1, 0)));
        assert_eq!(scene.run(9).hit_ticks(), [5], "{share:?}");
    }
}

#[test]
fn every_exact_method_agrees_on_wraps_parents_and_tiles_under_a_camera() {
    let play = |method: Method, seed: u64| {
        let (mut scene, mut rng) = (
            Scene::on(Amiga::default().planes(4).height(64), Rule::new().test(method)),
            Rng::new(seed),
        );
        let spikes =
            if rng.one_in(2) { Tiles::class("spikes") } else { Tiles::class("spikes").joined() };
        scene.spawn((Rock, level(0), Playfield::of_map(), children![(Rock, spikes)]));
        let top = *rng.pick(&[1, 1, 9]).unwrap();
        let flight = |rng: &mut Rng| {
            (
                Velocity::new(rng.range(-top..=top), rng.range(-top..=top)),
                Wrap(rect(24, 12, 64, 28)),
            )
        };
        let line = picture("line", 6, 6, |x, y| (x == y).then_some(9));
        let ship = scene.ship(&line, 30, 20, flight(&mut rng));
        scene.ship(&solid(2, 2, 1), 3, -4, ChildOf(ship));
        scene.ship(&solid(1, 1, 1), 50, 30, (flight(&mut rng), OnScreen));
        scene.rock(&line, 60, 15, (flight(&mut rng), Flip { x: true, y: false }));
        for _ in 0..100 {
            let mut camera = scene.app.world_mut().resource_mut::<Camera>();
            camera.at.x = (camera.at.x + rng.range(-1..=1)).within(0..=4);
            scene.run(1);
        }
        assert_eq!((scene.audit().missed, scene.audit().phantom), (0, 0), "{method}, seed {seed}");
        scene.hit_ticks().into_iter().filter(|&tick| tick < 99).collect::<Vec<_>>()
    };
    let mut hits = 0;
    for seed in 0..12 {
        let expected = play(Method::Shapes, seed);
        EXACT[1..]
            .iter()
            .for_each(|&method| assert_eq!(play(method, seed), expected, "{method}, seed {seed}"));
        hits += expected.len();
    }
    assert!(hits > 100, "only {hits} hits");
}

#[test]
fn a_picture_that_a_parent_would_turn_or_zoom_is_refused() {
    for (turn, zoom) in [(9, 1), (0, 2)] {
        let mut scene = Scene::new(Method::Shapes);
        let hub = scene.spawn((Position::new(50, 50), Rotation(Angle(turn)), Zoom(zoom.into())));
        scene.rock(&solid(4, 4, 1), 9, 0, ChildOf(hub));
        assert!(scene.run(1).failure().contains("its own or a parent's"));
    }
}
