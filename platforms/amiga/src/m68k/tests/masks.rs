//! The walk, and the four pixel tests that it can call.

use super::boxes::meeting;
use super::{Machine, within};
use crate::chips::Blit;
use crate::m68k::bzero::{self, Form, Tester};
use crate::m68k::emitter::Routine;
use crate::m68k::operand::*;
use crate::m68k::{pixels, walk};
use beamtime::budget::Cycles;
use beamtime::collision::{self, Mask};
use beamtime::math::{IVec2, Rng, ivec2, rect};

const HEADERS: [(Address, u32); 2] = [(A2, 0x1_0000), (A3, 0x2_0000)];
const SCRATCH: u32 = 0x3_0000;
const TEST: u32 = 0x6_0000;

/// A sparse mask whose corner is at the origin.
fn mask(rng: &mut Rng) -> Mask {
    let (size, sparse) = (ivec2(rng.range(1..=50), rng.range(1..=12)), rng.range(1..=25) as u32);
    let is_set = |at: IVec2| at == IVec2::ZERO || rng.one_in(sparse);
    Mask::from_fn(rect(0, 0, size.x, size.y), is_set).unwrap()
}

fn sizes(masks: [&Mask; 2]) -> [IVec2; 2] {
    masks.map(|mask| mask.bounds().size())
}

/// Holds `test` against the engine and against `routine`, on masks whose boxes overlap.
fn check(
    routine: &Routine,
    mut test: impl FnMut(&Machine, [&Mask; 2], IVec2, &mut Cycles) -> bool,
) {
    let (mut machine, mut rng, mut hits) = (Machine::new(), Rng::new(4), 0);
    for _ in 0..1500 {
        let masks = [&mask(&mut rng), &mask(&mut rng)];
        let [a, b] = sizes(masks);
        let at = ivec2(rng.range(1 - a.x..=b.x - 1), rng.range(1 - a.y..=b.y - 1));
        (0..2).for_each(|n| machine.store_mask(HEADERS[n].1, masks[n]));
        let measured = machine.call(routine, &[(D0, at.x), (D1, at.y)], &HEADERS);
        let mut cycles = Cycles::ZERO;
        let overlaps = test(&machine, masks, at, &mut cycles);
        assert_eq!(overlaps, masks[0].overlaps(masks[1], at));
        assert_eq!((machine.is_not_equal(), measured), (overlaps, cycles), "{a} {b} {at}");
        hits += u32::from(overlaps);
    }
    assert!((300..1200).contains(&hits), "{hits} hits");
}

#[test]
fn rows_are_anded_as_on_the_68000() {
    check(&pixels::rows_routine(), |_, masks, at, spent| {
        let overlaps = pixels::and_rows(masks, at, spent);
        assert!(*spent <= pixels::most_for_rows(sizes(masks)));
        overlaps
    });
}

#[test]
fn both_forms_of_bzero_start_the_blits_that_the_68000_starts() {
    let work = |blit: &Blit| (blit.bltcon0, blit.bltsize);
    for form in [Form::Direct, Form::OffScreen] {
        let mut tester = Tester::default();
        check(&bzero::routine(form), |machine, masks, at, spent| {
            let mut blits = Vec::new();
            let overlaps = tester.run(form, masks, at, spent, |blit| blits.push(*blit));
            assert!(blits.iter().map(work).eq(machine.bus.blits.iter().map(work)));
            assert!(machine.bus.ram.read(bzero::BUFFER).take(64).all(|word| word == 0));
            let (most, longest) = form.most(sizes(masks));
            assert!(
                *spent <= most
                    && longest.zip(&blits).all(|(most, blit)| most.words() >= blit.words())
            );
            overlaps
        });
    }
}

#[test]
fn a_probe_reads_the_pixel_that_the_68000_reads() {
    let (mut machine, mut rng, routine) = (Machine::new(), Rng::new(5), pixels::probe_routine());
    for _ in 0..2000 {
        let mask = mask(&mut rng);
        let at = mask.bounds().size().map(|side| rng.clone().range(0..=side - 1));
        machine.store_mask(HEADERS[1].1, &mask);
        let measured = machine.call(&routine, &[(D0, at.x), (D1, at.y)], &HEADERS);
        let mut cycles = Cycles::ZERO;
        let is_set = pixels::probe(&mask, at, &mut cycles);
        assert_eq!((machine.is_not_equal(), measured), (is_set, cycles));
    }
}

#[test]
fn the_walk_tries_the_engines_positions_in_the_68000s_cycles() {
    let (mut machine, mut rng, routine) = (Machine::new(), Rng::new(6), walk::routine());
    machine.bus.ram.write(TEST, pixels::rows_routine().words());
    for _ in 0..1500 {
        let masks = [&mask(&mut rng), &mask(&mut rng)];
        let speed = rng.range(0..=20);
        let (start, step) = (within(&mut rng, 16) * ivec2(2, 1), within(&mut rng, speed));
        let mut cycles = Cycles::ZERO;
        let met = walk::run(sizes(masks), start, step, &mut cycles, |at, spent| {
            pixels::and_rows(masks, at, spent)
        });
        let [a, b] = masks.map(|mask| mask.clone().into());
        assert_eq!(met, meeting(collision::sweep(&a, &b, start, step)));

        (0..2).for_each(|n| machine.store_mask(HEADERS[n].1, masks[n]));
        let data = [(D0, start.x), (D1, start.y), (D2, step.x), (D3, step.y)];
        let measured =
            machine.call(&routine, &data, &[HEADERS[0], HEADERS[1], (A4, SCRATCH), (A5, TEST)]);
        assert_eq!((machine.is_not_equal(), measured), (met.is_some(), cycles), "{start} {step}");
        assert!(cycles <= walk::most(speed as usize, pixels::most_for_rows(sizes(masks))));
    }
}
