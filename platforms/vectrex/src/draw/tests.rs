//! Runs every instruction of a frame's drawing, under a slow and obvious model of the VIA and the beam.

use super::library::{COMPILED_ROM, UNROLLED_ROM};
use super::list::DisplayList;
use super::systems::Frame;
use super::*;
use crate::beam::{Mark, Motion, UNIT};
use crate::board::{Arg, Step};
use crate::compile::via::{self, Via};
use crate::runtime::SharedRuntime;
use crate::{SCREEN, Vectrex};
use beamtime::prelude::*;

/// The beam's step in one cycle, and its intensity.
type BeamCycle = (IVec2, IVec2, u8);
/// The cycle of a store to the VIA, its register and its value.
type Store = (u32, u8, u8);

struct Scene(App);

impl Scene {
    fn new(method: DrawMethod, console: Console) -> Self {
        let mut app = App::new();
        app.add_plugins(Vectrex { method, console }).update();
        Self(app)
    }

    /// Has it go on as if this many bytes of shapes had been compiled.
    fn with_compiled(mut self, bytes: usize) -> Self {
        self.0.world_mut().resource_mut::<Artist>().library().compiled = bytes;
        self
    }

    fn add(&mut self, picture: impl Bundle, at: IVec2) -> Entity {
        self.0.world_mut().spawn((picture, Position::from(at))).id()
    }

    fn draw(&mut self) -> DisplayList {
        self.0.update();
        assert_eq!(self.0.world().resource::<Problems>().failure(), None);
        self.0.world().resource::<Frame>().list.clone()
    }

    fn lit(&mut self) -> Vec<Mark> {
        self.draw().trace().0.marks().iter().copied().filter(Mark::is_lit).collect()
    }

    /// Runs the last tick's calls again with no stops, checks their cycles, and returns their stores.
    fn run_in_full(&self, console: Console) -> Vec<Store> {
        let board = &mut self.0.world().resource::<SharedRuntime>().lock().board;
        let (tape, start, mut args) = (board.tape.clone(), board.core.now(), Vec::<Arg>::new());
        let earlier = board.core.via().stores.len();
        for step in tape.steps {
            match step {
                Step::Load(arg) => args.push(arg),
                Step::Call(routine) => _ = board.call(routine, &std::mem::take(&mut args)),
                _ => panic!("the tick must be one that spawns nothing"),
            }
        }
        assert_eq!(board.core.now() - start, u64::from(tape.cycles.0));
        let stores = board.core.via().stores[earlier..].iter();
        let mut stores: Vec<_> =
            stores.map(|&(at, register, value)| ((at - start) as u32, register, value)).collect();
        // A 16-bit store writes its first byte a cycle before its second.
        for index in 1..stores.len() {
            stores[index - 1].0 -= u32::from(stores[index - 1].0 == stores[index].0);
        }
        check_margins(&stores, console);
        stores
    }

    /// Checks that the code lights just what the engine shows, with each of these lags.
    fn check_picture(&mut self, lags: impl IntoIterator<Item = usize>) {
        let list = [self.draw(), self.draw()].into_iter().next_back().unwrap();
        let (stores, (beam, _)) = (self.run_in_full(list.console), list.trace());
        let (mut strokes, mut ends) = (Vec::new(), Vec::new());
        for mark in beam.marks().iter().filter(|mark| mark.is_lit()) {
            let cycles = mark.cycles.0 as i32;
            let at = |cycle: i32| mark.from + (mark.to - mark.from) / cycles * cycle;
            strokes.extend(
                (0..cycles).map(|n| (at(n), at(n + 1), mark.intensity)).filter(|s| s.0 != s.1),
            );
            ends.extend([mark.from, mark.to]);
        }
        for lag in lags {
            let lit = light(&stores, list.console, lag);
            let (still, moving): (Vec<_>, Vec<_>) =
                lit.into_iter().partition(|step| step.0 == step.1);
            let wrong = moving.iter().zip(&strokes).find(|(real, shown)| real != shown);
            assert_eq!((wrong, moving.len()), (None, strokes.len()), "lag {lag}");
            assert!(still.iter().all(|step| ends.contains(&step.0)), "a stray dot at lag {lag}");
            let mut dots = beam.marks().iter().filter(|mark| mark.motion == Motion::Dwell);
            assert!(dots.all(|dot| still.contains(&(dot.to, dot.to, dot.intensity))));
        }
    }
}

/// Checks that the stores keep clear of the two moments at which MAME would draw something else.
fn check_margins(stores: &[Store], console: Console) {
    let (mut scale, mut ramp_end, mut dac_set, mut x_set) = (0, 0, 0, None);
    for &(at, register, value) in stores {
        if register == Via::PortB as u8 {
            assert!(at > ramp_end, "port B at {at}");
        } else if register == Via::PortA as u8 {
            assert!(x_set.take().is_none_or(|x_set| at >= x_set + 13), "the DAC at {at}");
            dac_set = at;
        } else if register == Via::Scale as u8 {
            scale = u32::from(value);
        } else if register == Via::Start as u8 {
            (ramp_end, x_set) =
                (at + scale + 256 * u32::from(value) + console.overshoot.0, Some(dac_set));
        }
    }
}

/// The lit steps of the beam, cycle by cycle, when its deflection is `lag` cycles behind.
fn light(stores: &[Store], console: Console, lag: usize) -> Vec<BeamCycle> {
    let end = stores.last().unwrap().0 as usize + 40;
    let (mut registers, mut held, mut ramp, mut at) = ([via::SHUT; 16], [0; 4], 0, IVec2::ZERO);
    let (mut steps, mut blank, mut shifted) = (vec![(at, at, 0); lag], vec![false; end + 40], 0);
    let mut stores = stores.iter().peekable();
    for now in 0..end {
        if let Some(&(_, register, value)) = stores.next_if(|store| store.0 as usize == now) {
            registers[usize::from(register)] = value;
            if register == Via::Start as u8 {
                ramp = u32::from(registers[Via::Scale as usize])
                    + 256 * u32::from(value)
                    + console.overshoot.0;
            } else if register == Via::Shift as u8 {
                assert!(
                    now - std::mem::replace(&mut shifted, now) >= 18,
                    "the shift register is busy"
                );
                let (bits, after) = blank[now + via::SHIFT_DELAY as usize..].split_at_mut(14);
                (0..).zip(bits).for_each(|(cycle, lit)| *lit = value << (cycle / 2) & 0x80 != 0);
                after.fill(value & 1 != 0);
            }
        }
        let (port, dac) = (registers[Via::PortB as usize], registers[Via::PortA as usize]);
        if port & via::SHUT == 0 {
            held[usize::from(port >> 1)] = dac;
        }
        let from = at;
        if registers[Via::Control as usize] == via::ZERO {
            at = IVec2::ZERO;
        } else if ramp > 0 {
            at += ivec2((dac as i8).into(), (held[0] as i8).into());
        }
        ramp = ramp.saturating_sub(1);
        steps.push((from, at, held[2]));
    }
    steps.into_iter().zip(blank).filter_map(|(step, lit)| lit.then_some(step)).collect()
}

fn random_shape(rng: &mut Rng) -> VectorShape {
    let reach = *rng.pick(&[2, 4, 8, 8, 30, 200]).unwrap();
    let mut line = |_| {
        let points: Vec<_> = (0..rng.range(1..=6))
            .map(|_| (rng.range(-reach..=reach), rng.range(-reach..=reach)))
            .collect();
        if rng.one_in(3) { VectorShape::outline(points) } else { VectorShape::line(points) }
    };
    let shape: VectorShape = (0..4).map(&mut line).collect();
    match rng.range(0..=3) {
        0 => shape.scaled(Fixed::ratio(7, 8)).rotated(Angle(rng.bits() as u8)),
        1 => shape.unrolled(),
        _ => shape,
    }
}

fn random_scene(rng: &mut Rng) -> Scene {
    let console = Console {
        overshoot: Cycles(*rng.pick(&[3, 3, 0, 8]).unwrap()),
        y_settling: Cycles(*rng.pick(&[0, 0, 0, 1, 3, 12]).unwrap()),
        drift: false,
    };
    let method = if rng.one_in(3) { DrawMethod::Classic } else { DrawMethod::Tuned };
    Scene::new(method, console)
        .with_compiled(*rng.pick(&[0, 0, UNROLLED_ROM, COMPILED_ROM]).unwrap())
}

fn random_place(rng: &mut Rng) -> IVec2 {
    ivec2(rng.range(-135..=135), rng.range(-165..=165))
}

fn random_pose(rng: &mut Rng) -> (Rotation, Zoom) {
    (Rotation(Angle(rng.bits() as u8)), Zoom(Fixed::from_bits(rng.range(100..=700))))
}

/// Checks that each point of `shape` that is on the screen is lit, and that nothing else is, to within
/// so many 128ths of a unit.
fn check_lines(lit: &[Mark], shape: &VectorShape, tolerance: f32) {
    type Ends = [glam::Vec2; 2];
    let point = |point: &FixedVec2| (*point * UNIT).round().as_vec2();
    let strokes = |line: &[FixedVec2]| -> Vec<Ends> {
        line[..1].iter().chain(line).zip(line).map(|(a, b)| [a, b].map(point)).collect()
    };
    let wanted: Vec<Ends> = shape.lines().flat_map(strokes).collect();
    let drawn: Vec<Ends> =
        lit.iter().map(|mark| [mark.from, mark.to].map(|end| end.as_vec2())).collect();
    for (these, those) in [(&wanted, &drawn), (&drawn, &wanted)] {
        let samples = these.iter().flat_map(|[a, b]| (0..=8).map(|n| a.lerp(*b, n as f32 / 8.0)));
        for at in samples.filter(|at| SCREEN.contains((*at / UNIT as f32).as_ivec2())) {
            let distance = |&[a, b]: &Ends| {
                let along =
                    ((at - a).dot(b - a) / (b - a).length_squared().max(1.0)).clamp(0.0, 1.0);
                at.distance(a.lerp(b, along))
            };
            let nearest = those.iter().map(distance).fold(f32::MAX, f32::min);
            assert!(nearest <= tolerance, "{at} is {nearest} out, in {shape:?}");
        }
    }
}

#[test]
fn shapes_cost_their_price_and_light_their_picture_at_any_usual_lag() {
    let mut rng = Rng::new(1);
    for _ in 0..40 {
        let mut scene = random_scene(&mut rng);
        for _ in 0..4 {
            let intensity = Intensity(*rng.pick(&[96, 96, 5, 127]).unwrap());
            let entity = scene.add((random_shape(&mut rng), intensity), random_place(&mut rng));
            let (mut entity, (rotation, zoom)) =
                (scene.0.world_mut().entity_mut(entity), random_pose(&mut rng));
            match rng.range(0..=7) {
                0 => entity.insert(rotation),
                1 => entity.insert(zoom),
                2 => entity.insert((rotation, zoom)),
                3 => entity.insert(Decoration),
                _ => &mut entity,
            };
        }
        scene.check_picture([11, 14]);
    }
}

#[test]
fn text_costs_its_price_and_lights_its_picture() {
    let mut rng = Rng::new(2);
    for _ in 0..30 {
        let mut scene = random_scene(&mut rng);
        let string: String =
            (0..rng.range(1..=14)).map(|_| rng.range(32..=95) as u8 as char).collect();
        let text = Text::new(string).size(rng.range(3..=24) as u8).centred();
        scene.add(if rng.one_in(3) { text.raster() } else { text }, random_place(&mut rng) / 2);
        scene.check_picture([13]);
    }
}

#[test]
fn every_method_draws_an_upright_shape_within_half_a_unit() {
    let mut rng = Rng::new(3);
    for method in DrawMethod::ALL.into_iter().cycle().take(90) {
        let (shape, at) = (random_shape(&mut rng), random_place(&mut rng));
        let mut scene = Scene::new(method, Console::MAME)
            .with_compiled(*rng.pick(&[0, 0, COMPILED_ROM]).unwrap());
        scene.add(shape.clone(), at);
        check_lines(&scene.lit(), &shape.moved(at.x, at.y), 64.0);
    }
}

#[test]
fn a_shape_that_turns_and_zooms_is_drawn_where_its_pose_puts_it() {
    let mut rng = Rng::new(4);
    for _ in 0..60 {
        let (shape, at, mut scene) = (
            random_shape(&mut rng),
            random_place(&mut rng),
            Scene::new(DrawMethod::Tuned, Console::MAME),
        );
        let (rotation, zoom) = random_pose(&mut rng);
        let (turns, zooms, flip) =
            (rng.one_in(2), rng.one_in(2), Flip { x: rng.one_in(4), y: false });
        let entity = scene.add((shape.clone(), flip), at);
        let mut entity = scene.0.world_mut().entity_mut(entity);
        let mut posed = if flip.x { shape.flipped_x() } else { shape };
        if zooms {
            entity.insert(zoom);
            posed = posed.scaled(zoom.0);
        }
        if turns {
            entity.insert(rotation);
            posed = posed.rotated(rotation.0);
        }
        check_lines(&scene.lit(), &posed.moved(at.x, at.y), 3.0 * UNIT as f32);
    }
}

#[test]
fn a_spinning_rock_keeps_within_three_quarters_of_a_unit_at_every_angle() {
    let rock =
        VectorShape::outline([(16, 0), (9, 7), (11, 14), (-2, 16), (-15, 8), (-13, -9), (2, -15)]);
    let mut scene = Scene::new(DrawMethod::Tuned, Console::MAME);
    let entity = scene.add(rock.clone(), IVec2::ZERO);
    for angle in (0..=255).map(Angle) {
        scene.0.world_mut().entity_mut(entity).insert(Rotation(angle));
        check_lines(&scene.lit(), &rock.rotated(angle), 96.0);
    }
}

#[test]
fn text_turns_and_zooms_about_its_position() {
    let mut scene = Scene::new(DrawMethod::Tuned, Console::MAME);
    scene.add(
        (Text::new("L").size(12), Rotation(Angle::QUARTER), Zoom(Fixed::new(3))),
        ivec2(50, 10),
    );
    check_lines(&scene.lit(), &VectorShape::line([(14, 10), (50, 10), (50, 34)]), 64.0);
}

#[test]
fn a_copy_for_each_angle_is_drawn_at_the_nearest_one() {
    for size in [20, 200] {
        let (mut scene, shape) =
            (Scene::new(DrawMethod::Tuned, Console::MAME), VectorShape::line([(0, 0), (size, 0)]));
        let entity = scene.add((shape.clone(), Angles(8)), IVec2::ZERO);
        for (angle, nearest) in [(0, 0), (15, 0), (17, 32), (100, 96), (250, 0)] {
            scene.0.world_mut().entity_mut(entity).insert(Rotation(Angle(angle)));
            check_lines(&scene.lit(), &shape.rotated(Angle(nearest)), 64.0);
        }
    }
}

#[test]
fn the_beam_is_zeroed_at_least_every_2000_cycles() {
    for method in [DrawMethod::Classic, DrawMethod::Tuned] {
        let mut scene = Scene::new(method, Console::MAME);
        scene.add(VectorShape::polygon(250, 60).moved(-100, -100), ivec2(200, 260));
        scene.add((VectorShape::polygon(100, 60), Rotation(Angle(3))), ivec2(20, 0));
        scene.add(Text::new("$8$8$8$8$8$8").size(20).centred(), ivec2(0, 140));
        scene.draw();
        let console = scene.draw().console;
        let (mut released, mut stretches) = (None, Vec::new());
        for (at, _, value) in
            scene.run_in_full(console).into_iter().filter(|it| it.1 == Via::Control as u8)
        {
            match value {
                via::ZERO => stretches.extend(released.take().map(|released| at - released)),
                _ => _ = released.get_or_insert(at),
            }
        }
        assert!(
            stretches.len() > 10 && stretches.iter().all(|&cycles| cycles <= 2_000),
            "{stretches:?}"
        );
    }
}

#[test]
fn the_intensity_is_on_the_dac_before_the_multiplexer_opens_and_is_held_for_10_cycles() {
    let mut scene = Scene::new(DrawMethod::Tuned, Console::MAME);
    scene.add((VectorShape::dot(), Intensity(77)), IVec2::ZERO);
    scene.draw();
    scene.draw();
    let stores = scene.run_in_full(Console::MAME);
    let start =
        stores.iter().position(|store| (store.1, store.2) == (Via::PortA as u8, 77)).unwrap();
    let [open, shut] = [stores[start + 1], stores[start + 2]];
    assert_eq!(
        [(open.1, open.2), (shut.1, shut.2)],
        [(Via::PortB as u8, 4), (Via::PortB as u8, via::SHUT)]
    );
    assert_eq!(shut.0 - open.0, 10);
}

#[test]
fn the_compiler_finds_the_zigzag_in_shuffled_bullets() {
    let row = |order: [i32; 6]| {
        let bullet = |(n, x): (i32, i32)| {
            VectorShape::line([(4 * x, 4 * (n % 2)), (4 * x, 4 - 4 * (n % 2))])
        };
        (0..).zip(order).map(bullet).collect::<VectorShape>()
    };
    let price = |shape: VectorShape| shape.price(DrawMethod::Tuned).unwrap();
    assert_eq!(price(row([3, 0, 5, 1, 4, 2])), price(row([0, 1, 2, 3, 4, 5])));
}

#[test]
fn a_table_is_smaller_and_slower_than_unrolled_code_and_a_list_more_so() {
    let [unrolled, table, list] = [0, UNROLLED_ROM, COMPILED_ROM].map(|bytes| {
        let mut scene = Scene::new(DrawMethod::Tuned, Console::MAME).with_compiled(bytes);
        scene.add(VectorShape::polygon(16, 20), IVec2::ZERO);
        let cycles = scene.draw().objects[0].cycles;
        let board = &scene.0.world().resource::<SharedRuntime>().lock().board;
        (board.rom().find(|(owner, _)| *owner == "draw/shapes").unwrap().1, cycles)
    });
    assert!(list.0 < table.0 && table.0 < unrolled.0, "{unrolled:?} {table:?} {list:?}");
    assert!(list.1 > table.1 && table.1 > unrolled.1, "{unrolled:?} {table:?} {list:?}");
}
