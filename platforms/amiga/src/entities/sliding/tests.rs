use super::Sliding;
use crate::prelude::*;

fn level(side: i32, rng: &mut Rng) -> TileMap {
    let size = IVec2::splat(side);
    let tiles = Image::from_fn("rock", size, |_, _| Some(1)).unwrap();
    let slope = |left, right| Tile::slope(0, size, left, right);
    let legend = [
        ('#', Tile::solid(0)),
        ('/', slope(1, side)),
        ('\\', slope(side, 1)),
        ('_', slope(1, side / 2)),
        ('-', Tile::one_way(0)),
        ('~', slope(side / 2, side).with_property("one_way", true)),
        ('H', Tile::ladder(0)),
    ];
    let kinds = rng.pick(&["...........#/\\_-~HH", "......##-H"]).unwrap();
    let choice: Vec<_> = kinds.chars().collect();
    let mut row = || (0..14).map(|_| *rng.pick(&choice).unwrap()).collect();
    let rows: Vec<String> = (0..8).map(|_| row()).chain(["#".repeat(14)]).collect();
    TileMap::from_rows(&tiles, &legend, &rows.iter().map(String::as_str).collect::<Vec<_>>())
        .unwrap()
}

#[test]
fn the_routines_walk_and_slide_as_the_engine_does() {
    let (mut moves, mut climbs, mut crushes) = (0, 0, 0);
    for seed in 0..20 {
        let (mut app, mut rng) = (App::new(), Rng::new(seed));
        app.add_plugins(Amiga::default().planes(1));
        let side = *rng.pick(&[16, 16, 12]).unwrap();
        let place = |rng: &mut Rng| ivec2(rng.range(0..=14 * side), rng.range(0..=7 * side));
        let world = app.world_mut();
        let map = world.spawn((level(side, &mut rng), Position::new(-5, 3))).id();
        for is_one_way in [false, false, true] {
            let patrol = Patrol::new([place(&mut rng), place(&mut rng)], rng.range(1..=3));
            world.spawn((Platform { area: Rect::centred(30, 8), is_one_way }, patrol));
        }
        for n in 0..8 {
            let body =
                (Slide(rect(-3, -14, rng.range(2..=20), 14)), Position::from(place(&mut rng)));
            let walker = Walker { speed: Fixed::ratio(rng.range(1..=20), 4), ..Walker::default() };
            _ = if n < 6 {
                world.spawn((body, walker))
            } else {
                world.spawn((body, Velocity::default()))
            };
        }
        for tick in 0..200 {
            let world = app.world_mut();
            let mut bodies = world.query_filtered::<(&mut Position, &mut Velocity, Option<&mut Walker>, &Touching), With<Slide>>();
            for (mut position, mut velocity, walker, touching) in bodies.iter_mut(world) {
                crushes += usize::from(touching.crushed);
                if rng.one_in(60) {
                    position.teleport(place(&mut rng));
                }
                match walker {
                    Some(mut walker) if rng.one_in(6) => {
                        climbs += usize::from(walker.is_climbing());
                        (walker.steer, walker.jumps) =
                            (ivec2(rng.range(-1..=1), rng.range(-1..=1)), rng.one_in(3));
                    }
                    None => {
                        velocity.0 = FixedVec2::new(rng.range(-60..=60), rng.range(-60..=60)) / 3
                    }
                    _ => {}
                }
            }
            let cell = ivec2(rng.range(0..=13), rng.range(0..=7));
            if rng.one_in(20) {
                world.get_mut::<TileMap>(map).unwrap().set(cell, Tile::solid(0));
            }
            app.update();
            let sliding = app.world().resource::<Sliding>();
            assert_eq!((sliding.disagreements, sliding.beyond), (0, 0), "seed {seed}, tick {tick}");
            moves += sliding.moving.len();
        }
    }
    assert!(moves > 30_000 && climbs > 20 && crushes > 5, "{moves} {climbs} {crushes}");
}
