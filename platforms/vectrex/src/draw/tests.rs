//! Runs display lists on a 6809 core, with a slow and obvious model of the VIA and the beam.

use super::library::{Pose, UNROLLED_ROM};
use super::*;
use crate::beam::{Motion, UNIT};
use crate::compile::via::{self, Via};
use crate::compile::{LIST_START, Linker};
use crate::m6809::runner::{Runner, ViaWrite};
use beamtime::budget::{Floating, Price};
use beamtime::math::{Angle, Fixed, Rng, ivec2};

/// The beam's step in one cycle, and its intensity.
type Step = (IVec2, IVec2, u8);

struct Scene {
    library: Library,
    planner: Planner,
}

impl Scene {
    fn new(method: DrawMethod, console: Console, logic: &[(u32, usize)]) -> Self {
        let floating = |&(cycles, pieces): &(u32, usize)| Floating {
            each: Price::derived("logic", cycles),
            pieces,
            left: Cycles(cycles).times(pieces),
        };
        let (library, mut planner) = (Library::new(method, console), Planner::new(method, console));
        planner.begin(&library, &logic.iter().map(floating).collect::<Vec<_>>());
        planner.intensity(90).unwrap();
        Self { library, planner }
    }

    fn shape(&mut self, shape: &VectorShape, at: IVec2) {
        let (drawing, library) = self.library.drawing("shape", shape, Pose::default()).unwrap();
        self.planner.shape(drawing, at, library);
        self.planner.keep("shape", None);
    }

    fn text(&mut self, text: &Text, at: IVec2) {
        self.planner.text(text, at, &mut self.library).unwrap();
        self.planner.keep("text", None);
    }

    /// Runs the list, checks its price, and returns the stores to the VIA.
    fn run(&self) -> Vec<ViaWrite> {
        let (mut linker, list) = (Linker::default(), &self.planner.list);
        let linked: Vec<_> =
            list.entries.iter().map(|e| e.link(&mut linker, list.console).unwrap()).collect();
        let no_logic = linker.logic(Cycles::ZERO);
        let (pointer, start) = (linker.asm.label("pointer"), linker.asm.here("start"));
        linker.start_list(pointer, no_logic);
        let (end, entries) = (linker.asm.here("end"), linker.asm.label("entries"));
        linker.asm.place(pointer).words([entries]).place(entries);
        linker.asm.words(linked.concat());
        let program = linker.asm.words([end, end]).assemble(0).unwrap();
        let mut runner = Runner::new(&program);
        runner.cpu.registers_mut().pc = program.address(start);
        let (mut scale, mut ramp_end, mut seen) = (0, Cycles::ZERO, 0);
        while runner.cpu.registers().pc != program.address(end) {
            // The poll reads the flags in its fourth cycle.
            let flags = if runner.now + Cycles(4) > ramp_end { via::RAMP_DONE } else { 0 };
            runner.memory[usize::from(via::BASE) + Via::Flags as usize] = flags;
            runner.step();
            for write in &runner.via_writes[seen..] {
                if write.register == Via::Scale as u8 {
                    scale = u32::from(write.value);
                } else if write.register == Via::Start as u8 {
                    ramp_end = write.at
                        + Cycles(scale + 256 * u32::from(write.value))
                        + list.console.overshoot;
                }
            }
            seen = runner.via_writes.len();
        }
        assert_eq!(runner.now, LIST_START + self.planner.now());
        // A 16-bit store writes its first byte a cycle before its second.
        let mut writes = runner.via_writes;
        for index in 1..writes.len() {
            if writes[index - 1].at == writes[index].at {
                writes[index - 1].at -= Cycles(1);
            }
        }
        check_margins(&writes, list.console);
        writes
    }

    /// Checks that the code lights just what the engine shows, with each of these lags.
    fn check_picture(&self, lags: impl IntoIterator<Item = usize>) {
        let (writes, (beam, _)) = (self.run(), self.planner.list.trace());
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
            let lit = light(&writes, self.planner.list.console, lag);
            let (still, moving): (Vec<Step>, Vec<Step>) =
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
fn check_margins(writes: &[ViaWrite], console: Console) {
    let (mut scale, mut ramp_end, mut dac_set, mut x_set) = (0, 0, 0, None);
    for &ViaWrite { at: Cycles(at), register, value } in writes {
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
fn light(writes: &[ViaWrite], console: Console, lag: usize) -> Vec<Step> {
    let end = writes.last().unwrap().at.0 as usize + 40;
    let (mut registers, mut held, mut ramp, mut at) = ([via::SHUT; 16], [0; 4], 0, IVec2::ZERO);
    let (mut steps, mut blank, mut shifted) = (vec![(at, at, 0); lag], vec![false; end + 40], 0);
    let mut writes = writes.iter().peekable();
    for now in 0..end {
        if let Some(&ViaWrite { register, value, .. }) =
            writes.next_if(|write| write.at.0 as usize == now)
        {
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
                for (cycle, lit) in blank[now + via::SHIFT_DELAY as usize..].iter_mut().enumerate()
                {
                    *lit = value << (cycle / 2).min(7) & 0x80 != 0;
                }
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
    let mut scene = Scene::new(method, console, &[(rng.range(1..=150) as u32, 3), (40, 3)]);
    if rng.one_in(4) {
        scene.library.rom = UNROLLED_ROM;
    }
    scene
}

fn random_place(rng: &mut Rng) -> IVec2 {
    ivec2(rng.range(-135..=135), rng.range(-165..=165))
}

#[test]
fn compiled_shapes_cost_their_price_and_light_their_picture_at_any_usual_lag() {
    let mut rng = Rng::new(1);
    for _ in 0..60 {
        let mut scene = random_scene(&mut rng);
        for _ in 0..4 {
            if rng.one_in(3) {
                scene.planner.gate();
                scene.planner.intensity(rng.range(0..=127) as u8).unwrap();
            }
            scene.shape(&random_shape(&mut rng), random_place(&mut rng));
        }
        scene.check_picture([11, 14]);
    }
}

#[test]
fn text_costs_its_price_and_lights_its_picture() {
    let mut rng = Rng::new(2);
    for _ in 0..40 {
        let mut scene = random_scene(&mut rng);
        let string: String =
            (0..rng.range(1..=14)).map(|_| rng.range(33..=95) as u8 as char).collect();
        let text = Text::new(string).size(rng.range(3..=24) as u8).centred();
        scene.text(&if rng.one_in(3) { text.raster() } else { text }, random_place(&mut rng) / 2);
        scene.check_picture([13]);
    }
}

#[test]
fn every_method_draws_each_corner_within_a_third_of_a_unit() {
    let mut rng = Rng::new(3);
    for method in DrawMethod::ALL.into_iter().cycle().take(150) {
        let (shape, at) = (random_shape(&mut rng), random_place(&mut rng) / 2);
        let mut scene = Scene::new(method, Console::MAME, &[]);
        scene.shape(&shape, at);
        let (beam, _) = scene.planner.list.trace();
        let lit: Vec<_> = beam.marks().iter().filter(|mark| mark.is_lit()).collect();
        for point in shape.lines().flatten().map(|&point| (point * UNIT).round() + at * UNIT) {
            let near = |end: IVec2| (end - point).abs().max_element() <= UNIT / 3;
            assert!(
                lit.iter().any(|mark| near(mark.from) || near(mark.to)),
                "{method:?} {point} {shape:?}"
            );
        }
        let drawn: i32 = lit.iter().map(|mark| (mark.to - mark.from).abs().max_element()).sum();
        let strokes = shape.lines().flat_map(|line| line.windows(2));
        let length: i32 =
            strokes.map(|ends| ((ends[1] - ends[0]) * UNIT).round().abs().max_element()).sum();
        assert!(
            (drawn - length).abs() <= shape.lit_strokes() as i32 * UNIT / 3,
            "{method:?} {shape:?}"
        );
    }
}

#[test]
fn the_beam_is_zeroed_at_least_every_2000_cycles() {
    for method in [DrawMethod::Classic, DrawMethod::Tuned] {
        let mut scene = Scene::new(method, Console::MAME, &[(100, 50)]);
        scene.shape(&VectorShape::polygon(250, 60).moved(-100, -100), ivec2(200, 260));
        scene.text(&Text::new("$8$8$8$8$8$8").size(20).centred(), ivec2(0, 140));
        let is_zero =
            |write: &ViaWrite| (write.register, write.value) == (Via::Control as u8, via::ZERO);
        let zeros: Vec<_> = scene.run().into_iter().filter(is_zero).map(|write| write.at).collect();
        assert!(
            zeros.len() > 4 && zeros.windows(2).all(|at| at[1] - at[0] <= Cycles(2_000)),
            "{zeros:?}"
        );
    }
}

#[test]
fn logic_is_hidden_in_whole_pieces_and_the_fullest_waits_first() {
    let mut scene = Scene::new(DrawMethod::Tuned, Console::MAME, &[(40, 3), (100, 1)]);
    (0..4).for_each(|_| scene.shape(&VectorShape::dot(), IVec2::ZERO));
    let hidden: Vec<_> =
        scene.planner.hidden.iter().map(|hiding| (hiding.job, hiding.cycles.0)).collect();
    assert_eq!(hidden, [(1, 100), (0, 80), (0, 40)]);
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
fn a_table_is_smaller_and_slower_than_unrolled_code() {
    let [unrolled, table] = [0, UNROLLED_ROM].map(|rom| {
        let mut scene = Scene::new(DrawMethod::Tuned, Console::MAME, &[]);
        scene.library.rom = rom;
        scene.shape(&VectorShape::polygon(24, 20), IVec2::ZERO);
        (scene.library.rom - rom, scene.planner.now())
    });
    assert!(table.0 < unrolled.0 * 2 / 3 && table.1 > unrolled.1, "{unrolled:?} {table:?}");
}
