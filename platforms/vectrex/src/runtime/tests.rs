//! The runtime's motion, against the engine's.

use super::{SharedRuntime, States};
use crate::board::{Arg, Board, RAM_BYTES, RAM_START, Step};
use crate::prelude::*;

fn random_entity(world: &mut World, rng: &mut Rng) {
    let mut fixed = |most: i32| Fixed::from_bits(rng.range(-256 * most..=256 * most));
    let (at, speed) = (Position::new(fixed(100), fixed(100)), Velocity::new(fixed(9), fixed(9)));
    let mut entity = world.spawn(at);
    let frames =
        Frames(vec![VectorShape::dot(), VectorShape::polygon(3, 4), VectorShape::polygon(4, 4)]);
    let steps = Animation::timed([(2, Ticks(1)), (0, Ticks(3)), (1, Ticks(2))]);
    for _ in 0..3 {
        match rng.range(0..=6) {
            0 | 1 => entity.insert(speed),
            2 => entity.insert((speed, Wrap(rect(-120, -110, 240, 220)))),
            3 => entity.insert(Timer::every(Ticks(3))),
            4 => entity.insert(Lifetime(Ticks(rng.range(5..=90) as u32))),
            5 => entity.insert((frames.clone(), steps.clone())),
            _ => entity.insert((frames.clone(), steps.clone().once())),
        };
    }
}

/// Checks that each record holds its entity's place and look.
fn check_records(app: &App) {
    let runtime = app.world().resource::<SharedRuntime>().lock();
    for state in &app.world().resource::<States>().0 {
        let (list, record) = runtime.pools.find(state.key).unwrap();
        let byte = |offset: i16| runtime.board.core.byte(record.wrapping_add_signed(offset));
        let side = |axis: i16| match runtime.pools.lists()[list].kind.needs.far {
            true => i16::from_be_bytes([byte(axis - 2), byte(axis)]).into(),
            false => (byte(axis) as i8).into(),
        };
        assert_eq!(ivec2(side(1), side(0)), state.at.floor());
        assert_eq!(runtime.board.core.word(record + 4), state.picture.look);
    }
}

#[test]
fn records_follow_their_entities_whatever_the_game_does() {
    let (mut app, mut rng) = (App::new(), Rng::new(1));
    app.add_plugins(Vectrex::default());
    for _ in 0..300 {
        let world = app.world_mut();
        let all: Vec<_> = world.query_filtered::<Entity, With<Position>>().iter(world).collect();
        match (rng.range(0..=9), rng.pick(&all)) {
            (0, Some(&it)) => _ = world.despawn(it),
            (1, Some(&it)) => {
                _ = world.entity_mut(it).insert(Position::new(rng.range(-300..=300), 0))
            }
            (2, Some(&it)) => {
                _ = world.entity_mut(it).insert(Velocity::new(rng.range(-150..=150), 0))
            }
            (3, Some(&it)) => _ = world.entity_mut(it).insert((Rotation(Angle(40)), Intensity(9))),
            (4, Some(&it)) => _ = world.spawn((Position::new(9, -30), ChildOf(it))),
            (5, Some(&it)) => _ = world.entity_mut(it).remove::<Velocity>().insert(Hidden),
            _ => random_entity(world, &mut rng),
        }
        app.update();
        check_records(&app);
    }
}

#[test]
fn the_runtime_needs_no_help_with_velocity_wrapping_timers_or_animation() {
    let mut app = App::new();
    app.add_plugins(Vectrex::default());
    let flap = (
        Frames(vec![VectorShape::dot(), VectorShape::polygon(3, 4)]),
        Animation::looping(0..2, Ticks(3)),
    );
    let flight = (Velocity::new(Fixed::ratio(37, 5), Fixed::ratio(-13, 3)), Wrap(SCREEN));
    app.world_mut().spawn((flap, flight, Timer::every(Ticks(7)), Lifetime(Ticks(999))));
    for speed in [Fixed::new(4), Fixed::ratio(-19, 5), Fixed::new(-4), Fixed::new(9)] {
        let velocity = Velocity::new(speed, -speed);
        app.world_mut().spawn((velocity, Wrap(rect(-124, -20, 248, 50))));
    }
    app.world_mut().spawn((Velocity::new(0, Fixed::ratio(-1, 3)), Timer::once(Ticks(20))));
    let runtime = app.world().resource::<SharedRuntime>().clone();
    for tick in 0..200 {
        let before = runtime.lock().board.core.bytes(RAM_START, RAM_BYTES).to_vec();
        app.update();
        check_records(&app);
        // A new entity stands still for a tick.
        assert!(tick < 2 || runtime.lock().board.tape.ram == before, "tick {tick}");
        assert!(runtime.lock().board.tape.steps.iter().all(|step| matches!(step, Step::Call(_))));
    }
}

#[test]
fn the_runtime_zooms_and_turns_a_vector_as_the_engine_does() {
    let (board, mut rng) = (&mut super::Runtime::default().board, Rng::new(2));
    super::link_vectors(board);
    for _ in 0..500 {
        let vector = ivec2(rng.range(-50..=50), rng.range(-50..=50));
        let (angle, zoom) = (Angle(rng.bits() as u8), Fixed::from_bits(rng.range(1..=600)));
        let (y, x) = (board.address("vector_y"), board.address("vector_x"));
        board
            .decide(y, [vector.y, vector.x].map(|side| (side as i16).to_be_bytes()).as_flattened());
        let read = |board: &Board| {
            FixedVec2::from(ivec2(
                (board.core.word(x) as i16).into(),
                (board.core.word(y) as i16).into(),
            ))
        };
        _ = board.call(board.address("zoom_vector"), &[Arg::D(zoom.to_bits() as u16)]);
        let zoomed = read(board);
        _ = board.call(board.address("turn_vector"), &[Arg::B(angle.0)]);
        assert!((zoomed - FixedVec2::from(vector) * zoom).length() <= Fixed::ratio(3, 4));
        assert!((read(board) - angle.rotate(zoomed)).length() <= Fixed::ratio(7, 4));
    }
}
