//! Random scenes, held against the audit.

use super::*;
use beamtime::Settings;
use beamtime::collision::Activity;

fn speckled(rng: &mut Rng, colours: &[u8]) -> Image {
    let (width, height) = (rng.range(1..=16), rng.range(1..=12));
    let pixel = |x, y| (x + y == 0 || !rng.one_in(3)).then(|| *rng.pick(colours).unwrap());
    picture("speckled", width, height, pixel)
}

fn contour(rng: &mut Rng) -> Contour {
    rng.pick(&[Contour::Filled, Contour::NonZero, Contour::NonZero, Contour::Box]).unwrap().clone()
}

/// Three sprites and some bobs that wander about the window's corner, jump, flip and hide.
fn wander(
    rule: Rule<Ship, Rock>,
    seed: u64,
    budget: Option<Cycles>,
    mut each_tick: impl FnMut(&Scene),
) -> Scene {
    let (mut scene, mut rng) =
        (Scene::on(Amiga::default().planes(2).height(64), rule), Rng::new(seed));
    scene.app.world_mut().resource_mut::<Settings>().budget = budget;
    let mut entities = Vec::new();
    for n in 0..8 {
        let (image, contour) =
            (speckled(&mut rng, if n < 3 { &[1] } else { &[1, 3] }), contour(&mut rng));
        entities.push(if n < 3 {
            scene.ship(&image, 0, 0, contour)
        } else {
            scene.rock(&image, 0, 0, contour)
        });
    }
    entities.push(scene.spawn(Bob::new(&solid(12, 12, 2)).in_layer(1)));
    let speed = *rng.pick(&[1, 1, 6]).unwrap();
    for tick in 0..120 {
        for &entity in &entities {
            let mut entity = scene.app.world_mut().entity_mut(entity);
            let still = rng.one_in(2);
            let step =
                ivec2(rng.range(-speed..=speed), rng.range(-speed..=speed)) * i32::from(!still);
            entity.insert(Velocity(step.into()));
            match if tick == 0 { 0 } else { rng.range(0..=90) } {
                0..=2 => entity
                    .get_mut::<Position>()
                    .unwrap()
                    .teleport(ivec2(rng.range(-8..=40), rng.range(-8..=30))),
                3 => _ = entity.insert(Flip { x: rng.one_in(2), y: false }),
                4 => _ = entity.insert(Hidden),
                5..=20 => _ = entity.remove::<Hidden>(),
                _ => {}
            }
        }
        scene.app.world_mut().resource_mut::<Camera>().at.x +=
            rng.range(-1..=1) * i32::from(seed.is_multiple_of(2));
        each_tick(scene.run(1));
    }
    assert_eq!(scene.failure(), "");
    scene
}

#[test]
fn every_exact_method_misses_nothing_and_invents_nothing() {
    let mut hits = 0;
    for seed in 0..16 {
        let expected = wander(Rule::new(), seed, None, |_| ()).hit_ticks();
        for method in EXACT {
            let scene = wander(Rule::new().test(method), seed, None, |_| ());
            let AuditCounts { missed, early, phantom, late, .. } = scene.audit();
            assert_eq!((missed, early, phantom), (0, 0, 0), "{method}, seed {seed}");
            if method != Method::Clxdat {
                assert_eq!(
                    (late, scene.hit_ticks()),
                    (0, expected.clone()),
                    "{method}, seed {seed}"
                );
            }
        }
        hits += expected.len();
    }
    assert!(hits > 300, "only {hits} hits");
}

#[test]
fn a_deferred_rule_catches_up_by_every_method() {
    for (seed, method) in (20..).zip(EXACT) {
        let rule = Rule::new().test(method).deferrable(Ticks(3));
        let scene = wander(rule, seed, Some(Cycles(1)), |_| ());
        assert!(scene.rule().totals().deferred_ticks > 80 && !scene.hits.is_empty());
        assert_eq!((scene.audit().missed, scene.audit().phantom), (0, 0), "{method}");
    }
}

#[test]
fn no_method_costs_more_than_the_bound_that_the_gate_is_given() {
    for (seed, method) in (30..).zip(Method::ALL) {
        let (mut bounds, mut costs) = (Vec::new(), Vec::new());
        wander(Rule::new().test(method).cosmetic(), seed, Some(Cycles(1)), |scene| {
            let Activity::Held { bound, .. } = scene.rule().activity() else { panic!("it ran") };
            bounds.push(bound);
        });
        wander(Rule::new().test(method), seed, None, |scene| costs.push(scene.span().cycles));
        assert!(costs.iter().zip(&bounds).all(|(cost, bound)| cost <= bound), "{method}");
    }
}

fn any_shape(rng: &mut Rng) -> Shape {
    let mut point = || ivec2(rng.range(-9..=9), rng.range(-9..=9));
    let [a, b, c] = [point(), point(), point()];
    match rng.range(0..=9) {
        0 => Shape::circle(a.x.unsigned_abs() as u16),
        1 => Shape::polygon([a, b, c]),
        2 => Shape::compound([Part::circle(a, 3), Part::segment(b, c), Rect::EMPTY.into()]),
        3 => Mask::from_fn(Rect::centred(20, 9), |_| rng.one_in(4)).unwrap().into(),
        4 if rng.one_in(8) => rect(a.x, a.y, 700, 300).into(),
        _ => rect(a.x, a.y, b.x.abs(), b.y.abs()).into(),
    }
}

/// Groups that are large enough for `auto` to use its bands, and more than one batch of them.
#[test]
fn auto_is_exact_for_crowds_of_every_shape() {
    for (seed, method) in (0..).zip([Method::Shapes, Method::Btst, Method::Bzero]) {
        let (mut scene, mut rng) = (Scene::new(method), Rng::new(seed));
        scene.app.add_collision_rule(Rule::<Rock, Rock>::new().test(method));
        for n in 0..90 {
            let at = Position::new(rng.range(-120..=120) - 70_000, rng.range(-80..=80));
            let speed = if rng.one_in(10) { 90 } else { 5 };
            let velocity = Velocity::new(rng.range(-speed..=speed), rng.range(-speed..=speed));
            let entity = scene.spawn((at, velocity, Collider::new(any_shape(&mut rng))));
            let mut entity = scene.app.world_mut().entity_mut(entity);
            match n {
                ..45 => entity.insert(Ship),
                45..50 => entity.insert((Ship, Rock)),
                _ => entity.insert(Rock),
            };
        }
        for rule in scene.run(25).get::<Rules>().iter() {
            assert_eq!(rule.audit(), Some(AuditCounts::default()), "{method}");
            assert!(rule.totals().hits > 10);
        }
    }
}

#[test]
fn every_nth_holds_a_contact_until_it_looks_again() {
    let rule = Rule::new().strategy("every-nth:4".parse::<StrategyKind>().unwrap());
    let mut scene = Scene::on(Amiga::default(), rule);
    scene.ship(&solid(8, 8, 1), 40, 40, Velocity::new(0, 4));
    scene.rock(&solid(8, 8, 1), 40, 40, ());
    assert_eq!(scene.run(4).rule().contacts().len(), 1);
    assert_eq!(scene.run(1).rule().contacts().len(), 0);
}
