//! Whole games of several genres: they lose no hit, their prices are measured, and `auto` does no harm.

use beamtime::host::Run;
use beamtime_demos::{bricks::Bricks, lander::Lander, megablast::Megablast, rocks::Rocks};
use beamtime_vectrex::prelude::*;
use serde_json::Value;

#[derive(Component)]
struct Hero;

#[derive(Component)]
struct Thing;

#[derive(Component)]
struct Verge;

fn take(mut commands: Commands, mut hits: MessageReader<Hit<Hero, Thing>>) {
    hits.read().for_each(|hit| commands.entity(hit.b).try_despawn());
}

fn add_taking(app: &mut App) -> &mut App {
    app.add_plugins(Vectrex::default())
        .add_collision_rule(Rule::<Hero, Thing>::new())
        .add_systems(React, take.costs(Cycles(60).per_hit::<Hero, Thing>().with_code(Bytes(30))))
}

/// Two mouths go round a maze's lanes, and eat 40 pellets that grow back.
fn maze(app: &mut App) {
    let set_up = |mut commands: Commands| {
        for x in [-100, 100] {
            let mouth = (VectorShape::polygon(6, 7), Collider::new(Rect::centred(12, 12)));
            commands.spawn((Hero, mouth, Position::new(x, -80), Velocity::new(0, 2)));
        }
    };
    let turn = |mut mouths: Query<(&Position, &mut Velocity)>, mut rng: ResMut<Rng>| {
        for (at, mut velocity) in
            mouths.iter_mut().filter(|(at, _)| (at.floor() - ivec2(20, 0)) % 40 == IVec2::ZERO)
        {
            let ways = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
            let open = |way: &IVec2| Rect::centred(202, 162).contains(at.floor() + way * 40);
            let ways: Vec<_> = ways.into_iter().filter(open).collect();
            velocity.0 = (rng.pick(&ways).unwrap() * 2).into();
        }
    };
    let grow = |mut commands: Commands, pellets: Query<&Thing>, mut rng: ResMut<Rng>| {
        if pellets.count() < 40 {
            let at = Position::new(rng.range(-5..=5) * 20, rng.range(-2..=2) * 40);
            commands.spawn((Thing, at, VectorShape::dot(), Collider::new(Shape::point())));
        }
    };
    let logic = (turn.costs(Cycles(90).per::<Hero>()), grow.costs(Cycles(70))).chain();
    add_taking(app).add_systems(Startup, set_up).add_systems(Update, logic);
}

/// A car weaves up a winding road 6,000 units long, and picks up round markers.
fn rally(app: &mut App) {
    fn middle(y: i32) -> i32 {
        Angle((y / 3) as u8).vector(40).round().y
    }
    let set_up = |mut commands: Commands| {
        let car = Rect::centred(10, 16);
        let motion = (Position::new(0, 0), Velocity::new(0, 3));
        commands.spawn((Hero, motion, VectorShape::rectangle(car), Collider::new(car)));
        for side in [-50, 50] {
            let points: Vec<_> = (-3..100).map(|n| (middle(n * 60) + side, n * 60)).collect();
            let line = (VectorShape::line(points.clone()), Collider::new(Shape::polyline(points)));
            commands.spawn((Verge, line, Position::new(0, 0)));
        }
    };
    let drive = |mut commands: Commands,
                 mut car: Single<&mut Position, With<Hero>>,
                 (mut camera, mut rng): (ResMut<Camera>, ResMut<Rng>)| {
        let y = car.floor().y;
        car.x = Fixed::new(middle(y)) + Angle((y / 2) as u8).vector(47).y;
        camera.follow(***car, rect(-100, -90, 200, 1));
        if y % 45 == 0 {
            let at = Position::new(middle(y + 270) + rng.range(-35..=35), y + 270);
            let marker = (VectorShape::polygon(6, 6), Collider::new(Shape::circle(6)));
            commands.spawn((Thing, at, marker, Lifetime(Ticks(120))));
        }
    };
    let scrape = |mut hits: MessageReader<Hit<Hero, Verge>>| hits.clear();
    add_taking(app)
        .add_collision_rule(Rule::<Hero, Verge>::new())
        .add_systems(Startup, set_up)
        .add_systems(Update, drive.costs(Cycles(260)))
        .add_systems(React, scrape.costs(Cycles(40).per_hit::<Hero, Verge>()));
}

fn play(game: fn(&mut App), strategy: &str) -> Value {
    let mut app = App::new();
    game(&mut app);
    let folder = tempfile::tempdir().unwrap();
    let report = folder.path().join("report.json");
    let args = ["--headless", "--ticks", "900", "--strategy", strategy, "--report"];
    let mut run = Run::with_args(app, args.into_iter().chain(report.to_str())).unwrap();
    run.finish().unwrap();
    run.report()
}

/// Gives the number of ticks that overran.
fn check(game: fn(&mut App)) -> u64 {
    let [auto, all_pairs] = ["auto", "all-pairs"].map(|strategy| play(game, strategy));
    let hits = auto["rules"].as_array().unwrap().iter().map(|rule| rule["hits"].as_u64().unwrap());
    assert!(hits.sum::<u64>() > 0);
    assert!(auto["rules"].as_array().unwrap().iter().all(|rule| rule["missed"] == 0));

    let share = |basis: &str| auto["bases"][basis].as_f64().unwrap_or(0.0);
    let measured = share("measured") / (1.0 - share("declared"));
    let figure = |of: &str, statistic: &str| {
        [&auto, &all_pairs].map(|report| report["cycles"][of][statistic].as_f64().unwrap())
    };
    let (mean, worst) = (figure("collision", "mean"), figure("total", "max"));
    let bytes = ["rom", "ram"].map(|bank| &auto["memory"][bank]["total"]);
    println!(
        "measured {measured:.3}, mean collision {mean:.0?}, worst frame {worst:?}, bytes {bytes:?}"
    );
    assert!(measured >= 0.95 && mean[0] <= mean[1] && worst[0] <= 1.1 * worst[1]);
    assert!(bytes[0].as_u64() <= Some(32_768) && bytes[1].as_u64() <= Some(1_024));
    auto["over_budget_ticks"].as_u64().unwrap()
}

#[test]
fn rocks_fits() {
    assert_eq!(check(|app| _ = app.add_plugins(Rocks)), 0);
}

#[test]
fn megablast_fits() {
    assert_eq!(check(|app| _ = app.add_plugins(Megablast)), 0);
}

#[test]
fn bricks_fits() {
    assert_eq!(check(|app| _ = app.add_plugins(Bricks)), 0);
}

#[test]
fn lander_fits() {
    assert_eq!(check(|app| _ = app.add_plugins(Lander)), 0);
}

#[test]
fn a_maze_fits() {
    assert_eq!(check(maze), 0);
}

#[test]
fn a_rally_fits() {
    assert_eq!(check(rally), 0);
}
