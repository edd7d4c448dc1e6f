//! The prices of collision, on scenes that once had a cliff, a false price or a harmful `auto`.

use beamtime::budget::{Basis, Category};
use beamtime_vectrex::prelude::*;

#[derive(Component)]
struct Shot;

#[derive(Component)]
struct Rock;

fn game(kind: StrategyKind, set_up: impl FnOnce(&mut World)) -> App {
    let mut app = App::new();
    app.add_plugins(Vectrex::default())
        .add_collision_rule(Rule::<Shot, Rock>::new().strategy(kind));
    set_up(app.world_mut());
    app
}

/// Plays a tick, and gives the cycles of its collision and whether they were all measured.
fn tick(app: &mut App) -> (u32, bool) {
    app.update();
    let ledger = app.world().resource::<Ledger>();
    let mut spans = ledger.spans().iter().filter(|span| span.category == Category::Collision);
    (ledger.spent_on(Category::Collision).0, spans.all(|span| span.basis == Basis::Measured))
}

/// The measured price of a scene's third tick.
fn price(set_up: impl FnOnce(&mut World)) -> u32 {
    let mut app = game(StrategyKind::Auto, set_up);
    let [_, _, (cycles, is_measured)] = [(); 3].map(|()| tick(&mut app));
    assert!(is_measured);
    cycles
}

/// The same, once the rule has had time to look at all that stands still.
fn settled_price(set_up: impl FnOnce(&mut World)) -> u32 {
    let mut app = game(StrategyKind::Auto, set_up);
    let [.., (cycles, is_measured)] = [(); 20].map(|()| tick(&mut app));
    assert!(is_measured);
    cycles
}

fn body(at: (i32, i32), shape: impl Into<Shape>) -> (Position, Collider) {
    (Position::new(at.0, at.1), Collider::new(shape))
}

fn ring(sides: i32) -> Shape {
    Shape::polygon((0..sides).map(|side| Angle((256 * side / sides) as u8).vector(25).round()))
}

#[test]
fn a_point_pays_for_the_shape_that_it_meets() {
    let against = |shape: Shape| {
        price(|world| {
            world.spawn((Shot, body((23, 0), Shape::point())));
            world.spawn((Rock, body((0, 0), shape)));
        })
    };
    let [square, triangle, many, disc] =
        [Rect::centred(48, 48).into(), ring(3), ring(64), Shape::circle(25)].map(against);
    assert!(
        square < triangle && square < disc && square < many && triangle != many,
        "{square} {triangle} {many} {disc}"
    );

    let zigzag =
        |lines: i32| Shape::polyline((-lines / 2..=lines / 2).map(|x| (24 + x * 8, x % 2 * 8)));
    let [short, long] = [2, 500].map(zigzag).map(against);
    assert!(short < long && long < 3 * short, "{short} {long}");
}

/// The figures in `docs/methods.md`.
#[test]
fn a_small_pair_keeps_its_price() {
    let hexagon = Shape::polygon([(17, 3), (7, 15), (-9, 14), (-17, -2), (-7, -15), (11, -12)]);
    let triangle = Shape::polygon([(7, 0), (-5, 4), (-5, -4)]);
    let [square, disc] = [Rect::centred(12, 12).into(), Shape::circle(8)];
    // The dearest tick in which a shot closes in and hits, less one in which it is far away.
    let dearest = |shot: &Shape, rock: &Shape| {
        let mut app = game(StrategyKind::Auto, |world| {
            world.spawn((Shot, body((60, 39), shot.clone()), Velocity::new(-3, -2)));
            world.spawn((Rock, body((0, 0), rock.clone())));
        });
        let ticks = [(); 20].map(|()| tick(&mut app).0);
        ticks[3..].iter().max().unwrap() - ticks[2]
    };
    let prices = [
        dearest(&square, &square),
        dearest(&Shape::point(), &hexagon),
        dearest(&triangle, &hexagon),
        dearest(&disc, &disc),
        dearest(&disc, &hexagon),
    ];
    let ceilings = [700, 1_900, 4_200, 2_700, 3_600];
    assert!(prices.iter().zip(ceilings).all(|(price, most)| *price <= most), "{prices:?}");
}

#[test]
fn one_more_pellet_costs_one_more_pellet() {
    let pellets = |count| {
        price(|world| {
            world.spawn((Shot, body((0, -100), Rect::centred(8, 8)), Velocity::new(1, 0)));
            let pellet = |n| (Rock, body((n % 16 * 14 - 110, n / 16 * 8), Rect::centred(2, 2)));
            world.spawn_batch((0..count).map(pellet));
        })
    };
    for count in [31, 63, 127, 254] {
        let more = pellets(count + 1) - pellets(count);
        assert!(more < 100, "pellet {} costs {more}", count + 1);
    }
}

#[test]
fn a_rock_beyond_127_costs_what_the_others_do() {
    let with_rock_at = |y, drift| {
        price(|world| {
            world.spawn((Shot, body((0, -60), Rect::centred(2, 6)), Velocity::new(0, 2)));
            let rock = |n| {
                let at = (n * 30 - 110, if n == 0 { y } else { 50 });
                (Rock, body(at, Rect::centred(12, 12)), Velocity::new(0, drift))
            };
            world.spawn_batch((0..8).map(rock));
        })
    };
    assert_eq!(with_rock_at(140, 1), with_rock_at(120, 1));
    // Rocks that keep their height are passed over as one, but only while bytes hold that.
    assert!(
        with_rock_at(120, 0) < with_rock_at(140, 0) && with_rock_at(140, 0) < with_rock_at(120, 1)
    );
}

#[test]
fn ground_costs_little_off_the_screen_as_one_line_or_as_many() {
    let ship = |world: &mut World| {
        world.spawn((Shot, body((0, 14), Rect::centred(10, 10)), Velocity::new(1, 0)));
    };
    let height = |x: i32| x * 7 % 20 - 40;
    let line = price(|world| {
        ship(world);
        world.spawn((Rock, body((0, 0), Shape::polyline((-32..=32).map(|x| (x * 30, height(x)))))));
    });
    let segments = |count: i32, level: i32| {
        let segment = |x| Shape::segment(IVec2::ZERO, ivec2(30, height(x + 1) - height(x)));
        let segment = |x| (Rock, body((x * 30, height(x) + level), segment(x)));
        settled_price(|world| {
            ship(world);
            world.spawn_batch((-count / 2..count / 2).map(segment));
        })
    };
    let [far_below, close, twice_as_long] = [segments(64, 0), segments(64, 35), segments(128, 35)];
    println!(
        "as one line {line}; as 64 bodies {far_below}, or close {close}; as 128 {twice_as_long}"
    );
    assert!(line < 1_000 && far_below < 1_300, "{line} {far_below}");
    assert!(twice_as_long - close < 64 * 6, "{close} {twice_as_long}");
}

#[test]
fn bricks_cost_nothing_while_the_ball_is_below_them() {
    let wall = |bricks: i32| {
        settled_price(|world| {
            world.spawn((Shot, body((0, -90), Rect::centred(4, 4)), Velocity::new(1, 1)));
            let brick = |n| (Rock, body((n % 10 * 22 - 99, n / 10 * 9), Rect::centred(20, 2)));
            world.spawn_batch((0..bricks).map(brick));
        })
    };
    assert_eq!(wall(60), wall(20));
}

/// The collision of each tick of a game in which shots fly from a gun, and rocks come in waves.
fn waves(kind: StrategyKind, [shots, rocks]: [usize; 2], rock_speed: i32) -> Vec<u32> {
    let (mut app, rng) = (game(kind, |_| {}), &mut Rng::new(7));
    let mut play = |number: usize| {
        let world = app.world_mut();
        for _ in 0..if number.is_multiple_of(50) { rocks } else { 0 } {
            let rock = body((rng.range(-100..=100), rng.range(-100..=100)), Rect::centred(14, 10));
            let drift = Velocity(Angle(rng.bits() as u8).vector(Fixed::ratio(rock_speed, 2)));
            world.spawn((Rock, rock, drift, Lifetime(Ticks(49))));
        }
        if number.is_multiple_of(36 / shots) {
            let flight = (Velocity(Angle(rng.bits() as u8).vector(3)), Lifetime(Ticks(35)));
            world.spawn((Shot, body((0, 0), Rect::centred(2, 2)), flight));
        }
        tick(&mut app).0
    };
    (0..200).map(&mut play).collect()
}

#[test]
fn auto_does_no_harm() {
    for (groups, speed) in
        [([4, 30], 0), ([9, 24], 1), ([12, 30], 1), ([1, 3], 1), ([2, 6], 1), ([1, 20], 1)]
    {
        let [auto, all] = [StrategyKind::Auto, StrategyKind::AllPairs].map(|kind| {
            let ticks = waves(kind, groups, speed);
            (ticks.iter().sum::<u32>() / 200, ticks.into_iter().max().unwrap())
        });
        println!("{groups:?}: mean and worst {auto:?}, against {all:?}");
        assert!(auto.0 <= all.0 && auto.1 * 10 <= all.1 * 11, "{groups:?}: {auto:?} {all:?}");
        assert!(groups[0] < 8 || auto.0 * 2 < all.0, "{groups:?}: {auto:?} {all:?}");
    }
}

#[test]
fn no_tick_is_out_of_line_while_the_shots_come() {
    let rock = |n| (Rock, body((n % 7 * 30 - 90, n / 7 * 25), Rect::centred(12, 12)));
    let mut app = game(StrategyKind::Auto, |world| _ = world.spawn_batch((0..28).map(rock)));
    let mut before = None;
    for number in 0..20 {
        let shot = body((number * 9 - 80, -120), Shape::point());
        app.world_mut().spawn((Shot, shot, Velocity::new(0, 4)));
        let (cycles, is_measured) = tick(&mut app);
        assert!(
            is_measured && cycles < before.unwrap_or(cycles) + 600,
            "{cycles} after {before:?}"
        );
        before = Some(cycles);
    }
}
