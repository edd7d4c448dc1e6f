//! A whole tick of things that turn, in a rule against 20 shots that fly among them.

use beamtime::prelude::*;
use beamtime_amiga::prelude::Amiga;
use beamtime_tests::timing::{is_wanted, seconds, show};
use beamtime_vectrex::prelude::{VectorShape, Vectrex};

#[derive(Component)]
struct Shot;

#[derive(Component)]
struct Rock(Angle);

/// A name, the usual size, and what fills a game at a size.
type Scene = (&'static str, i32, fn(&mut App, i32, &mut Rng));

fn main() {
    let scenes: [Scene; 3] = [
        ("Different rocks of 8 points, on the Vectrex", 120, rocks),
        ("Points of one shape, on the Vectrex", 400, wheel),
        ("Masks of 128x128, on the Amiga", 10, masks),
    ];
    println!("\n| Turning | Number | With no shots | With 20 | Ten times the number, with 20 |");
    println!("|---|--:|--:|--:|--:|");
    for (name, size, fill) in scenes.into_iter().filter(|(name, ..)| is_wanted(name)) {
        let [alone, usual, large] =
            [(size, 0), (size, 20), (10 * size, 20)].map(|(size, shots)| {
                let (mut app, rng) = (App::new(), &mut Rng::new(1));
                fill(&mut app, size, rng);
                app.add_collision_rule(Rule::<Shot, Rock>::new()).add_systems(Update, spin);
                for _ in 0..shots {
                    app.world_mut().spawn((Shot, Collider::new(rect(0, 0, 2, 2)), flight(rng, 4)));
                }
                (0..8).for_each(|_| app.update());
                let time = seconds(|| (0..16).for_each(|_| app.update())) / 16.0;
                let tick = *app.world().resource::<Tick>();
                app.update();
                assert!(*app.world().resource::<Tick>() > tick, "the game has stopped");
                show(time)
            });
        println!("| {name} | {size} | {alone} | {usual} | {large} |");
    }
}

fn spin(mut rocks: Query<(&Rock, &mut Rotation)>) {
    rocks.iter_mut().for_each(|(rock, mut rotation)| rotation.0 += rock.0);
}

fn flight(rng: &mut Rng, speed: i32) -> impl Bundle + use<> {
    let at = Position::new(rng.range(-120..=119), rng.range(-120..=119));
    (at, Velocity(Angle(rng.bits() as u8).vector(speed)), Wrap(Rect::centred(240, 240)))
}

fn rock(rng: &mut Rng) -> impl Bundle + use<> {
    (Rock(Angle(rng.range(1..=3) as u8)), Rotation(Angle(rng.bits() as u8)), flight(rng, 1))
}

/// A ragged outline, with its collider.
fn outline(rng: &mut Rng, points: i32, radius: i32) -> impl Bundle + use<> {
    let corner = |point| {
        let (sin, cos) = (std::f64::consts::TAU * f64::from(point) / f64::from(points)).sin_cos();
        let length = f64::from(radius - rng.range(0..=4));
        ((length * cos) as i32, (length * sin) as i32)
    };
    let corners: Vec<_> = (0..points).map(corner).collect();
    (VectorShape::outline(corners.clone()), Collider::new(Shape::polygon(corners)))
}

fn rocks(app: &mut App, count: i32, rng: &mut Rng) {
    app.add_plugins(Vectrex::default());
    for _ in 0..count {
        app.world_mut().spawn((outline(rng, 8, 12), rock(rng)));
    }
}

fn wheel(app: &mut App, points: i32, rng: &mut Rng) {
    app.add_plugins(Vectrex::default());
    let middle = (Position::new(0, 0), Rotation::default());
    app.world_mut().spawn((Rock(Angle(1)), outline(rng, points, 100), middle));
}

fn masks(app: &mut App, count: i32, rng: &mut Rng) {
    app.add_plugins(Amiga::default());
    for _ in 0..count {
        let hole = ivec2(rng.range(-40..=40), rng.range(-40..=40));
        let is_set = |at: IVec2| at.length_squared() < 64 * 64 && at.distance_squared(hole) > 900;
        let mask = Mask::from_fn(Rect::centred(128, 128), is_set).expect("it is small");
        app.world_mut().spawn((Collider::new(mask), rock(rng)));
    }
}
