//! Two small games of genres that the runtime was not tuned on. Each plays itself.

use crate::cartridges::check_in_mame;
use beamtime::budget::{Basis, Category, Memory};
use beamtime_vectrex::prelude::*;

const CANYON: i32 = 6_000;
const BANG: Effect = Effect::noise(400).fading();

#[derive(Component)]
struct Plane;

#[derive(Component)]
struct Barrel;

#[derive(Component)]
struct Post;

/// A side-scroller: a plane flies down a canyon, past tanks whose barrels follow it and fire.
fn canyon() -> App {
    fn start(mut commands: Commands, mut rng: ResMut<Rng>) {
        for level in [-110, 110] {
            let wall = VectorShape::line((0..=CANYON / 24).map(|n| (24 * n, rng.range(-20..=20))));
            commands.spawn((wall, Position::new(-140, level), Label("walls")));
        }
        let plane = VectorShape::outline([(10, 0), (-8, 5), (-4, 0), (-8, -5)]);
        commands.spawn((
            Plane,
            plane,
            Position::new(-80, 0),
            Velocity::new(2, 0),
            Timer::every(Ticks(45)),
        ));
        commands.spawn((Text::new("0"), Position::new(-120, 145), OnScreen));
    }
    fn fly(
        mut commands: Commands,
        plane: Single<(&Position, &Timer), With<Plane>>,
        mut distance: Single<&mut Text>,
        mut camera: ResMut<Camera>,
    ) {
        let (at, timer) = *plane;
        camera.at.x = at.x + 80;
        distance.set((at.x.floor() / 10 + 8).to_string());
        if timer.rang() {
            let hull =
                (VectorShape::rectangle(rect(-9, -4, 18, 8)), Velocity::new(Fixed::ratio(1, 4), 0));
            let tank =
                commands.spawn((hull, Position::new(at.x + 230, -80), Lifetime(Ticks(180)))).id();
            let barrel = (
                VectorShape::line([(0, 0), (12, 0)]),
                Rotation::default(),
                Timer::every(Ticks(30)),
            );
            commands.spawn((Barrel, barrel, Position::new(0, 4), ChildOf(tank)));
        }
    }
    fn aim(
        mut commands: Commands,
        mut barrels: Query<(&mut Rotation, &Timer, &ChildOf), With<Barrel>>,
        (places, plane): (Query<&Position>, Single<&Position, With<Plane>>),
        mut sound: ResMut<Sound>,
    ) {
        for (mut rotation, timer, tank) in &mut barrels {
            let from = **places.get(tank.parent()).unwrap();
            rotation.0 = Angle::of(***plane - from);
            if timer.rang() {
                let flight =
                    (Position::from(from), Velocity(rotation.vector(3)), Lifetime(Ticks(50)));
                commands.spawn((VectorShape::dot(), flight));
                sound.play(&BANG);
            }
        }
    }
    let mut app = App::new();
    app.add_plugins(Vectrex::default()).add_systems(Startup, start);
    app.add_systems(
        Update,
        (fly.costs(Cycles(300)), aim.costs(Cycles(400).per::<Barrel>())).chain(),
    );
    app
}

/// A driving game: posts and signs rush out of the distance, and grow as they come.
fn road() -> App {
    fn start(mut commands: Commands, mut sound: ResMut<Sound>) -> Result {
        commands.spawn((VectorShape::line([(-135, 40), (135, 40)]), Position::new(0, 0)));
        commands.spawn((
            VectorShape::default(),
            Position::new(0, 40),
            Timer::every(Ticks(12)),
            Label("road"),
        ));
        let car = VectorShape::line([(0, 8), (10, 8), (16, 0), (16, -6), (0, -6)]).mirrored();
        commands.spawn((car, Position::new(0, -130), Rotation::default(), Angles(16)));
        sound.play_music(&Tune::new(Ticks(8), &[(Instrument::BASS, "c2 c2 g2 c2 | f2 f2 g2 .")])?);
        Ok(())
    }
    fn drive(mut commands: Commands, road: Single<(&mut VectorShape, &Timer)>, tick: Res<Tick>) {
        let ((mut edges, timer), bend) = (road.into_inner(), Angle(tick.0 as u8).vector(40).y);
        let edge = |side: i32| {
            VectorShape::line([
                (bend, 0.into()),
                (bend / 3 + 30 * side, Fixed::new(-50)),
                ((110 * side).into(), (-190).into()),
            ])
        };
        *edges = edge(-1).and(edge(1));
        if timer.rang() {
            let side = if tick.0 % 24 < 12 { 1 } else { -1 };
            let flight =
                (Position::new(bend, 40), Velocity::new(2 * side, -2), Lifetime(Ticks(70)));
            let mut post = commands.spawn((Post, flight, Zoom(Fixed::ratio(1, 4))));
            match tick.0 % 96 < 12 {
                true => post.insert(Text::new("SLOW").centred()),
                false => post.insert(VectorShape::line([(0, 0), (0, 10), (4, 8), (0, 6)])),
            };
        }
    }
    fn grow(mut posts: Query<&mut Zoom, With<Post>>) {
        posts.iter_mut().for_each(|mut zoom| zoom.0 += Fixed::ratio(1, 24));
    }
    let mut app = App::new();
    app.add_plugins(Vectrex::default()).add_systems(Startup, start);
    let grow = grow.costs(Cycles(25).per::<Post>().during_waits());
    app.add_systems(Update, (drive.costs(Cycles(600)), grow).chain());
    app
}

#[test]
fn a_scroller_and_a_driving_game_fit_and_all_the_engines_cycles_are_measured() {
    for (name, mut app) in [("canyon", canyon()), ("road", road())] {
        let (mut worst, mut bytes) = (Cycles::ZERO, [0; 2]);
        for _ in 0..400 {
            app.update();
            let (ledger, banks) =
                (app.world().resource::<Ledger>(), app.world().resource::<Memory>().banks());
            for span in ledger.spans().iter().filter(|span| span.basis != Basis::Measured) {
                assert_eq!((span.category, span.basis), (Category::Game, Basis::Declared));
            }
            assert!(!ledger.overran() && !banks.iter().any(|bank| bank.is_over()), "{name}");
            worst = worst.max(ledger.total());
            bytes = [0, 1].map(|bank| banks[bank].total().0.max(bytes[bank]));
        }
        assert_eq!(app.world().resource::<Problems>().failure(), None);
        println!("{name}: at most {worst} cycles, and {bytes:?} bytes of ROM and RAM");
    }
}

#[test]
#[ignore = "needs mame"]
fn mame_agrees_on_a_scroller_and_on_a_driving_game() {
    check_in_mame(canyon(), "--export-from 200 --ticks 300");
    check_in_mame(road(), "--export-from 50 --ticks 150");
}
