//! The routines, held to the engine's exact tests on random shapes and random games.

use super::{Method, Model};
use crate::board::Arg;
use crate::prelude::*;
use beamtime::collision::sweep;

#[derive(Component)]
struct Shot;
#[derive(Component)]
struct Rock;

const PIXEL_METHODS: [Method; 4] =
    [Method::Shapes, Method::Btst, Method::Bzero, Method::BzeroOffScreen];

fn point(rng: &mut Rng, most: i32) -> IVec2 {
    ivec2(rng.range(-most..=most), rng.range(-most..=most))
}

/// A box, a circle, a mask, a line or a polygon, by `kind`.
fn part(kind: i32, rng: &mut Rng) -> Shape {
    let [a, b, c, d] = [0; 4].map(|_| point(rng, 12));
    let area = rect(a.x, a.y, 1 + b.x.abs() * rng.range(1..=3), 1 + b.y.abs());
    let sparseness = rng.range(2..=30) as u32;
    match kind {
        0 => area.into(),
        1 => Part::circle(a, 1 + b.x.unsigned_abs() as u16).into(),
        2 => Mask::from_fn(area, |_| rng.one_in(sparseness)).unwrap().into(),
        3 if rng.one_in(4) => Shape::polyline((-40..40).map(|x| ivec2(x, 0) + point(rng, 3))),
        3 => Shape::polyline([a, b, c]),
        _ if rng.one_in(4) => {
            Shape::polygon((0..16).map(|n| Angle(16 * n).vector(rng.range(5..=24)).floor()))
        }
        _ => Shape::polygon([a * 2, b * 2, c * 2, d * 2]),
    }
}

fn shape(kinds: &[i32], rng: &mut Rng) -> Shape {
    let any = |rng: &mut Rng| part(*rng.pick(kinds).unwrap(), rng);
    match rng.one_in(5) {
        true => Shape::compound([any(rng), any(rng)].iter().flat_map(|it| it.parts().to_vec())),
        false => any(rng),
    }
}

#[test]
fn touch_finds_what_the_engine_does_and_when() {
    let mut app = App::new();
    app.add_plugins(Amiga::default());
    let (mut rng, mut touches) = (Rng::new(7), 0);
    app.world().resource::<Model>().with(|common, board| {
        common.parts.has_rasters = true;
        let names = common.names;
        for round in 0..6000 {
            let kinds: &[_] = if round % 2 == 0 { &[0, 1, 2] } else { &[0, 2, 3, 4] };
            let shapes = [shape(kinds, &mut rng), shape(kinds, &mut rng)];
            let (start, speed) = (point(&mut rng, 20), *rng.pick(&[0, 1, 4, 30]).unwrap());
            let (step, method) = (point(&mut rng, speed), *rng.pick(&PIXEL_METHODS).unwrap());
            let parts = [0, 1].map(|n| {
                let words = common.parts.of(&shapes[n], &names, board).unwrap();
                let address = names.pair_parts + n as u32 * names.PART;
                board.store(address, &words);
                Arg::A(1 + n as u8, address)
            });
            common.prepare(method, board);
            let table = Arg::A(5, names.methods + 4 * method.number() - names.rule_method);
            let path =
                [0, 1, 2, 3].map(|n| Arg::D(n, [start.x, start.y, step.x, step.y][n as usize]));
            assert!(common.call(
                names.touch,
                &[&path[..], &parts, &[table]].concat(),
                method,
                board
            ));

            let touch = sweep(&shapes[0], &shapes[1], start, step);
            let case = || format!("round {round}: {shapes:?} from {start} by {step}, {method}");
            let state = touch.map_or(0, |touch| if touch.at_end.is_some() { 3 } else { 1 });
            assert_eq!(board.d(7) as u16, state, "{}", case());
            if let Some(touch) = touch {
                let error = touch.time.of(0x8000).abs_diff((board.d(6) as u16).into());
                assert!(error < 0x100, "the time is out by {error} in {}", case());
                touches += 1;
            }
        }
    });
    assert!(touches > 1000, "only {touches} touches");
}

fn level(rng: &mut Rng) -> TileMap {
    let side = *rng.pick(&[8, 12]).unwrap();
    let pixel = |x, y| (x >= side || x == y).then_some(1);
    let tiles =
        Image::from_fn("tiles", ivec2(2 * side, side), pixel).unwrap().split(side, side).unwrap();
    let slope = Tile::slope(1, IVec2::splat(side), 1, side);
    let legend = [('/', Tile::solid(0)), ('#', Tile::solid(1)), ('^', slope)];
    let mut row =
        || (0..9).map(|_| *rng.pick(&['.', '.', '.', '.', '/', '#', '^']).unwrap()).collect();
    let rows: Vec<String> = (0..7).map(|_| row()).collect();
    TileMap::from_rows(&tiles, &legend, &rows.iter().map(String::as_str).collect::<Vec<_>>())
        .unwrap()
}

/// Plays a game in which bodies come, go, jump, wrap and change shape. Gives its hits, and how
/// often the routines gave a rule up.
fn play(
    rule: Rule<Shot, Rock>,
    [shots, rocks]: [usize; 2],
    kinds: &[i32],
    seed: u64,
) -> (u64, usize) {
    let (mut app, mut rng) = (App::new(), Rng::new(seed));
    app.add_plugins(Amiga::default()).add_collision_rule(rule);
    app.add_collision_rule(Rule::<Rock, Rock>::new());
    let mut bodies = [Vec::new(), Vec::new()];
    let has_map = seed.is_multiple_of(3);
    let map = has_map.then(|| {
        let tiles = if seed.is_multiple_of(2) { Tiles::solid() } else { Tiles::solid().separate() };
        app.world_mut().spawn((Rock, level(&mut rng), tiles, Position::new(-40, -30))).id()
    });
    let mut beyond = 0;
    for tick in 0..60 {
        let world = app.world_mut();
        for (side, count) in [shots, rocks].into_iter().enumerate() {
            while bodies[side].len() < count {
                let speed = *rng.pick(&[1, 3, 3, 9, 40]).unwrap();
                let motion =
                    (Position::from(point(&mut rng, 150)), Velocity(point(&mut rng, speed).into()));
                let mut body = world.spawn((motion, Collider::new(shape(kinds, &mut rng))));
                if side == 0 {
                    body.insert(Shot);
                }
                if side == 1 || rng.one_in(30) {
                    body.insert(Rock);
                }
                if !has_map && rng.one_in(2) {
                    body.insert(Wrap(Rect::centred(300, 300)));
                }
                bodies[side].push(body.id());
            }
            let index = rng.range(0..=count as i32 - 1) as usize;
            let mut body = world.entity_mut(bodies[side][index]);
            match rng.range(0..=3) {
                0 => body.get_mut::<Position>().unwrap().teleport(point(&mut rng, 100)),
                1 => _ = body.insert(Collider::new(shape(kinds, &mut rng))),
                2 => body.get_mut::<Position>().unwrap().x += rng.range(-300..=300),
                _ => _ = world.despawn(bodies[side].swap_remove(index)),
            }
        }
        if let Some(mut map) = map.and_then(|map| world.get_mut::<TileMap>(map)) {
            let tile = if rng.one_in(2) { Tile::EMPTY } else { Tile::solid(1) };
            map.set(ivec2(rng.range(0..=8), rng.range(0..=6)), tile);
        }
        app.update();
        let disagreements = app.world().resource::<Model>().with(|common, _| common.disagreements);
        assert_eq!(disagreements, 0, "seed {seed}, tick {tick}");
        let estimates = app.world().resource::<Ledger>().estimates();
        beyond += estimates
            .iter()
            .filter(|(_, cause)| cause.contains("beyond") || cause.contains("no routine"))
            .count();
    }
    assert_eq!(app.world().resource::<Problems>().failure(), None);
    let hits = app.world().resource::<Rules>().iter().map(|rule| rule.totals().hits).sum();
    (hits, beyond)
}

#[test]
fn a_rule_finds_the_engines_hits_and_contacts_in_random_games() {
    let sizes = [[1, 6], [9, 5], [60, 8], [70, 40], [6, 50]];
    let mut hits = 0;
    for seed in 0..30 {
        let rule = Rule::new().test(PIXEL_METHODS[seed % 4]);
        let strategy =
            ["auto", "auto", "auto", "auto", "auto", "all-pairs", "every-nth:3"][seed % 7];
        let rule = rule.strategy(strategy.parse::<StrategyKind>().unwrap());
        let kinds: &[_] = [&[0][..], &[0, 2], &[0, 1, 2], &[0, 2, 3, 4]][seed / 2 % 4];
        let (found, beyond) = play(rule, sizes[seed % 5], kinds, seed as u64);
        // A circle that jumps by hundreds of pixels is beyond them.
        assert!(beyond <= if kinds.contains(&1) { 20 } else { 0 }, "seed {seed}: {beyond}");
        hits += found;
    }
    assert!(hits > 3000, "only {hits} hits");
}

#[test]
fn a_fence_beside_the_targets_loses_no_hit() {
    for (seed, side) in (0..8).zip([-1, 1].into_iter().cycle()) {
        let (mut app, mut rng) = (App::new(), Rng::new(seed));
        app.add_plugins(Amiga::default().planes(1)).add_collision_rule(Rule::<Shot, Rock>::new());
        let body = |at: IVec2, step: IVec2, rng: &mut Rng| {
            (Position::from(at), Velocity(step.into()), Collider::new(shape(&[0], rng)))
        };
        for _ in 0..12 {
            let (at, step) = (point(&mut rng, 60), point(&mut rng, 1) * IVec2::Y);
            app.world_mut().spawn((Rock, body(at, step, &mut rng)));
        }
        for _ in 0..150 {
            for _ in 0..2 {
                let at = ivec2(200 * side, 0) + point(&mut rng, 50);
                let step = ivec2(-side * *rng.pick(&[1, 3, 4, 7, 150]).unwrap(), 0);
                app.world_mut().spawn((Shot, Lifetime(Ticks(80)), body(at, step, &mut rng)));
            }
            app.update();
        }
        app.world().resource::<Model>().with(|common, board| {
            assert_eq!(common.disagreements, 0, "seed {seed}");
            assert_eq!(i32::from(board.word(board.address("fence")) as i16).signum(), side);
        });
        assert!(app.world().resource::<Rules>().of::<Shot, Rock>().unwrap().totals().hits > 50);
    }
}

#[test]
fn the_register_and_its_naming_find_the_engines_hits() {
    let mut hits = 0;
    for seed in 0..12 {
        let (mut app, mut rng) = (App::new(), Rng::new(seed));
        app.add_plugins(Amiga::default().planes(2).height(64));
        app.add_collision_rule(Rule::<Shot, Rock>::new().test(Method::Clxdat));
        for n in 0..7 {
            let pixel = |x, y| (x + y == 0 || rng.one_in(2)).then_some(1);
            let image = Image::from_fn("speckled", ivec2(9, 7), pixel).unwrap();
            let mut body = app
                .world_mut()
                .spawn((Position::from(point(&mut rng, 14) + 8), Velocity::default()));
            _ = if n < 2 {
                body.insert((Shot, Sprite::new(&image)))
            } else {
                body.insert((Rock, Bob::new(&image)))
            };
        }
        for _ in 0..100 {
            let world = app.world_mut();
            for mut velocity in world.query::<&mut Velocity>().iter_mut(world) {
                velocity.0 =
                    (point(&mut rng, 1 + seed as i32 % 2) * i32::from(rng.one_in(3))).into();
            }
            app.update();
        }
        assert_eq!(
            app.world().resource::<Model>().with(|common, _| common.disagreements),
            0,
            "seed {seed}"
        );
        hits += app.world().resource::<Rules>().of::<Shot, Rock>().unwrap().totals().hits;
    }
    assert!(hits > 30, "only {hits} hits");
}

#[test]
fn a_line_a_hundred_times_as_long_costs_under_three_times_as_much() {
    let price = |points: i32| {
        let mut app = App::new();
        app.add_plugins(Amiga::default()).add_collision_rule(Rule::<Shot, Rock>::new());
        let ground = Shape::polyline((0..points).map(|n| ivec2(4 * n, 8 * (n % 2))));
        app.world_mut().spawn((Rock, Collider::new(ground)));
        app.world_mut().spawn((Shot, Collider::new(Shape::point()), Position::new(80, 7)));
        (0..3).for_each(|_| app.update());
        let spans = app.world().resource::<Ledger>().spans();
        spans.iter().find(|span| span.name == "collision/shot-rock").unwrap().cycles.0
    };
    assert!(price(3_900) < 3 * price(39), "{} and {}", price(39), price(3_900));
}
