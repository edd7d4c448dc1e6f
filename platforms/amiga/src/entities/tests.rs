use super::{Records, field};
use crate::board::SharedBoard;
use crate::prelude::*;

fn app() -> App {
    let mut app = App::new();
    app.add_plugins(Amiga::default().planes(1));
    app
}

fn word(app: &App, entity: Entity, name: &str) -> u16 {
    let board = app.world().resource::<SharedBoard>().lock();
    let record = app.world().resource::<Records>().of(entity).unwrap();
    board.word(u32::from(record) + board.address(name))
}

#[test]
fn the_host_and_the_routines_agree_on_a_record() {
    let app = app();
    let board = app.world().resource::<SharedBoard>().lock();
    let places = [
        ("rec_x", field::X),
        ("rec_next", field::NEXT),
        ("rec_last_x", field::LAST_X),
        ("rec_part", field::PART),
        ("rec_fraction", field::FRACTION),
        ("rec_velocity", field::VELOCITY),
        ("rec_timer", field::TIMER),
        ("rec_life", field::LIFE),
        ("rec_wait", field::WAIT),
        ("rec_step", field::STEP),
        ("RECORD", field::RECORD.into()),
        ("pool_wrap", field::POOL_WRAP),
    ];
    for (name, place) in places {
        assert_eq!(board.address(name), place, "{name}");
    }
}

#[test]
fn the_routines_move_wrap_and_carry_entities_as_the_engine_does() {
    let (mut app, mut rng) = (app(), Rng::new(1));
    let mut entities: Vec<Entity> = Vec::new();
    for _ in 0..300 {
        let mut vector = |most: i32| {
            let mut side = || Fixed::from_bits(rng.range(-256 * most..=256 * most));
            FixedVec2 { x: side(), y: side() }
        };
        let (at, velocity, scroll) = (vector(90), vector(9), vector(3));
        let world = app.world_mut();
        world.resource_mut::<Camera>().at += scroll;
        entities.retain(|&entity| world.get_entity(entity).is_ok());
        let parent = rng.pick(&entities).copied();
        let life = Lifetime(Ticks(rng.range(0..=60) as u32));
        let mut entity = world.spawn((Position::from(at), Dot::new(1, 1, 1), life));
        if !rng.one_in(4) {
            entity.insert(Velocity(velocity));
        }
        if rng.one_in(2) {
            entity.insert(Wrap(rect(-50, -40, 100, 90)));
        }
        if rng.one_in(3) {
            entity.insert(Flip { x: true, y: at.x > 0 });
        }
        match parent {
            Some(parent) if rng.one_in(3) => _ = entity.insert(ChildOf(parent)),
            _ if rng.one_in(4) => _ = entity.insert(OnScreen),
            _ => {}
        }
        entities.push(entity.id());
        if let Some(other) = parent.filter(|_| rng.one_in(3)) {
            world.entity_mut(other).remove::<Velocity>();
        }
        app.update();
    }
    assert_eq!(app.world().resource::<Problems>().failure(), None);
    assert_eq!(app.world().resource::<Records>().mistakes, 0);
}

#[test]
fn timers_and_animations_run_on_the_68000_with_no_help() {
    let mut app = app();
    let animation = Animation::timed([(3, Ticks(2)), (5, Ticks(1)), (4, Ticks(3))]);
    let bundle = (Position::new(0, 0), Velocity::new(Fixed::ratio(3, 4), -2), animation);
    let entity = app.world_mut().spawn((bundle, Timer::every(Ticks(3)), Lifetime(Ticks(99)))).id();
    app.update();
    for _ in 0..20 {
        app.world().resource::<SharedBoard>().lock().tape = Some(Default::default());
        app.update();
        let tape = app.world().resource::<SharedBoard>().lock().tape.take();
        assert!(tape.unwrap().before.is_empty(), "the host has stored something");
        let seen = app.world().entity(entity);
        assert_eq!(word(&app, entity, "rec_timer") == 0, seen.get::<Timer>().unwrap().rang());
        assert_eq!(
            word(&app, entity, "rec_frame"),
            seen.get::<Animation>().unwrap().frame() as u16
        );
        assert_eq!(word(&app, entity, "rec_life"), seen.get::<Lifetime>().unwrap().0.0 as u16);
    }
}

#[test]
fn entities_beyond_the_last_record_are_still_charged() {
    let cost = |count| {
        let mut app = app();
        (0..count).for_each(|_| _ = app.world_mut().spawn(Velocity::new(1, 0)));
        (0..2).for_each(|_| app.update());
        app.world().resource::<Ledger>().spent_on(beamtime::budget::Category::Game).0
    };
    assert!((cost(600) as f32 / cost(300) as f32 - 2.0).abs() < 0.1);
}
