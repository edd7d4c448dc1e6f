//! What the routines charge for the work around a rule's tests.

use super::*;
use beamtime::budget::Basis;
use beamtime::host::Run;
use beamtime_demos::{cavern::Cavern, ruins::Ruins};

/// The cycles of the last tick's spans of this name, which must all be measured.
fn measured(scene: &Scene, name: &str) -> u32 {
    let spans = scene.get::<Ledger>().spans().iter().filter(|span| span.name == name);
    spans
        .inspect(|span| assert_eq!(span.basis, Basis::Measured, "{name}"))
        .map(|it| it.cycles.0)
        .sum()
}

fn on_one_plane() -> Scene {
    Scene::on(Amiga::default().planes(1), Rule::new())
}

#[test]
fn a_rule_is_timed_on_each_of_its_bodies_and_their_positions_are_kept() {
    let cost = |rocks: i32| {
        let mut scene = on_one_plane();
        scene.spawn((Ship, Collider::new(rect(0, 0, 4, 4))));
        for n in 1..=rocks {
            scene.spawn((Rock, Collider::new(rect(0, 0, 4, 4)), Position::new(10 * n, 0)));
        }
        scene.run(2);
        ["collision/ship-rock", "collision/last positions"].map(|name| measured(&scene, name))
    };
    let ([few, few_kept], [many, many_kept]) = (cost(2), cost(102));
    // Passing over a body takes at least its link, its position, a comparison and the loop.
    assert!((40..200).contains(&((many - few) / 100)), "{few} and {many}");
    assert!(many_kept > few_kept + 100 * 8, "a blit moves two words in 8 cycles");
}

#[test]
fn spawning_and_despawning_are_charged_in_their_own_ticks() {
    let mut scene = on_one_plane();
    scene.run(1);
    (0..10).for_each(|_| _ = scene.spawn((Position::new(0, 0), Lifetime(Ticks(3)))));
    let costs = [0; 6].map(|_| measured(scene.run(1), "game/spawning"));
    assert_eq!(
        costs.map(|cycles| cycles > 10 * 60),
        [true, false, false, false, true, false],
        "{costs:?}"
    );
}

#[test]
fn a_point_pays_for_the_real_test_of_the_shape_that_it_meets() {
    let ring = |sides: u32| {
        Shape::polygon((0..sides).map(|n| Angle((n * 256 / sides) as u8).vector(40).round()))
    };
    let [square, triangle, many] = [Rect::centred(80, 80).into(), ring(3), ring(64)].map(|shape| {
        let mut scene = on_one_plane();
        scene.spawn((Ship, Collider::new(Shape::point()), Velocity::new(1, 1)));
        scene.spawn((Rock, Collider::new(shape)));
        assert_eq!(scene.run(2).hit_ticks(), [0]);
        measured(&scene, "collision/ship-rock")
    });
    assert!(square < triangle && triangle * 2 < many, "{square}, {triangle}, {many}");
}

#[test]
fn auto_does_no_harm_and_has_no_cliff_as_the_groups_grow() {
    let cost = |strategy, [ships, rocks]: [i32; 2]| {
        let mut scene = Scene::on(Amiga::default().planes(1), Rule::new().strategy(strategy));
        let mut rng = Rng::new(3);
        for n in 0..ships + rocks {
            let (side, speed) = if n < ships { (2, 4) } else { (16, 1) };
            let at = Position::new(rng.range(0..=319), rng.range(0..=255));
            let step = Velocity::new(rng.range(-speed..=speed), rng.range(-speed..=speed));
            let body = (at, step, Collider::new(Rect::centred(side, side)));
            _ = if n < ships { scene.spawn((Ship, body)) } else { scene.spawn((Rock, body)) };
        }
        scene.run(2);
        (0..20).map(|_| measured(scene.run(1), "collision/ship-rock")).sum::<u32>()
    };
    for sizes in [[1, 8], [4, 30], [10, 24], [12, 30], [31, 31], [33, 33], [100, 3], [100, 40]] {
        let [auto, all] = [StrategyKind::Auto, StrategyKind::AllPairs].map(|it| cost(it, sizes));
        assert!(auto <= all + all / 10, "{sizes:?}: {auto} against {all}");
    }
    let [under, over] = [[60, 32], [60, 33]].map(|sizes| cost(StrategyKind::Auto, sizes));
    assert!(over < under + under / 2, "{under} and then {over}");
}

#[test]
fn a_lookup_is_timed_on_the_routines_too() {
    fn look(mut lookup: Lookup) {
        lookup.at::<Rock>(ivec2(1, 1));
    }
    let mut scene = on_one_plane();
    scene.app.add_systems(Update, look);
    scene.spawn((Rock, Collider::new(Shape::circle(9))));
    let spans = scene.run(3).get::<Ledger>().spans().iter();
    let timed =
        spans.filter(|span| span.name == "collision/lookups" && span.basis == Basis::Measured);
    assert!(timed.map(|span| span.cycles.0).sum::<u32>() > 500);
}

#[test]
fn the_routines_agree_with_the_engine_in_the_demos_and_price_95_percent_of_its_work() {
    fn check(demo: impl Plugin) {
        let mut app = App::new();
        app.add_plugins(demo);
        let mut run = Run::with_args(app, ["--headless", "--ticks", "2000"]).unwrap();
        let mut cycles = [0u64; 4];
        for tick in 0..1500 {
            assert!(run.step().is_continue());
            let ledger = run.world().resource::<Ledger>();
            let causes = ledger.estimates().iter().map(|(_, cause)| cause);
            let mut names = causes.chain(ledger.spans().iter().map(|span| &span.name));
            assert_eq!(names.find(|name| name.contains("beyond")), None, "tick {tick}");
            ledger
                .spans()
                .iter()
                .for_each(|it| cycles[it.basis as usize] += u64::from(it.cycles.0));
        }
        let of = |basis: Basis| cycles[basis as usize];
        assert!(
            19 * of(Basis::Estimated) <= of(Basis::Measured) + of(Basis::Derived),
            "{cycles:?}"
        );
    }
    check(Cavern);
    check(Ruins);
}
