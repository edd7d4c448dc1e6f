//! The searches, the sweep and circles.

use super::{Machine, within};
use crate::m68k::operand::*;
use crate::m68k::record::{self, Record};
use crate::m68k::sweep::Meeting;
use crate::m68k::{all_pairs, bands, circles, contacts, glue, sweep};
use beamtime::budget::Cycles;
use beamtime::collision::{self, Shape, Touch};
use beamtime::math::{IVec2, Rng, rect};

const MANY: u32 = 0x1000;
const FEW: u32 = 0x3000;
const SCRATCH: u32 = 0x1_0000;
const LOWEST_BITS: u32 = 0x1_8000;
const PAIRS: u32 = 0x2_0000;
const RESULTS: u32 = 0x4_0000;
const RECORD: u32 = record::BYTES as u32;

type Pairs = Vec<(usize, usize)>;

/// Bodies of every kind: most are small and slow, some are fast, and some are huge.
fn records(rng: &mut Rng, most: i32) -> Vec<Record> {
    let spread = *rng.pick(&[30, 200, 3000]).unwrap();
    let body = |rng: &mut Rng| {
        let [size, speed] =
            [[4, 20, 20, 20, 700], [0, 3, 3, 9, 300]].map(|all| *rng.pick(&all).unwrap());
        let at = within(rng, spread);
        Record::new(rect(0, 0, rng.range(1..=size), rng.range(1..=size)), at, within(rng, speed))
    };
    (0..rng.range(1..=most)).map(|_| body(rng)).collect()
}

fn listed_pairs(machine: &Machine, second_group: u32) -> Pairs {
    let index = |word: u16, start: u32| ((u32::from(word) - start) / RECORD) as usize;
    let words = machine.words(PAIRS, A4);
    words.chunks(2).map(|pair| (index(pair[0], MANY), index(pair[1], second_group))).collect()
}

fn all_pairs_on(machine: &mut Machine, many: &[Record], few: Option<&[Record]>) -> (Pairs, Cycles) {
    let (listed, own) = (few.unwrap_or(many), u32::from(few.is_none()));
    let (second_group, last) = (if own == 1 { MANY } else { FEW }, listed.len() as i32 - 1);
    machine.store_records(MANY, many);
    machine.store_records(second_group, listed);
    let cycles = machine.call(
        &all_pairs::routine(),
        &[(D7, (many.len() as u32 - 1 - own) as i32), (D3, last), (D6, last * (1 - own as i32))],
        &[(A0, MANY + own * RECORD), (A1, second_group), (A2, SCRATCH), (A4, PAIRS), (A5, own)],
    );
    (listed_pairs(machine, second_group), cycles)
}

/// `marked_before` is how many records each batch had when it was last marked.
fn bands_on(
    machine: &mut Machine,
    marked_before: &mut [usize],
    many: &[Record],
    few: Option<&[Record]>,
) -> (Pairs, Cycles) {
    let (marked, second_group) = few.map_or((many, MANY), |few| (few, FEW));
    machine.store_records(MANY, many);
    machine.store_records(second_group, &[marked, &[bands::VACANT; bands::BATCH]].concat());
    let offset = |byte: u16| (byte.trailing_zeros() % 16 * RECORD) as u16;
    machine.bus.ram.write(LOWEST_BITS, (0..128).map(|n| offset(2 * n) << 8 | offset(2 * n + 1)));
    let (mut pairs, mut cycles) = (Vec::new(), Cycles::ZERO);
    for ((first, batch), before) in (0..).step_by(32).zip(marked.chunks(32)).zip(marked_before) {
        let [x, y, edges] = [(A1, 0), (A2, 512), (A3, 1024)]
            .map(|(register, at)| (register, SCRATCH + 64 * first + at));
        let (batch_start, first_row) =
            (second_group + first * RECORD, few.map_or(first + 1, |_| 0));
        let Some(last_row) = (many.len() as u32).checked_sub(first_row + 1) else { break };
        let count = std::mem::replace(before, batch.len()).max(batch.len());
        cycles += machine.call(
            &bands::mark_routine(),
            &[(D7, count as i32 - 1)],
            &[x, y, edges, (A0, batch_start)],
        );
        cycles += machine.call(
            &bands::look_routine(few.is_none()),
            &[(D7, last_row as i32), (D6, 0)],
            &[
                x,
                y,
                (A0, MANY + first_row * RECORD),
                (A3, batch_start),
                (A4, PAIRS),
                (A5, LOWEST_BITS),
            ],
        );
        pairs.extend(listed_pairs(machine, second_group));
    }
    (pairs, cycles)
}

fn move_on(records: &mut [Record]) {
    records.iter_mut().flat_map(|it| [&mut it.x, &mut it.y]).for_each(|axis| axis.at += axis.step);
}

/// Runs `check` for a few ticks on two groups, or on one against itself, and then on others.
fn for_random_groups(mut check: impl FnMut(&mut Machine, &[Record], Option<&[Record]>)) {
    let (mut machine, mut rng) = (Machine::new(), Rng::new(1));
    for round in 0..50 {
        let (mut many, mut few) = (records(&mut rng, 70), records(&mut rng, 45));
        for _ in 0..4 {
            check(&mut machine, &many, (round % 3 != 0 || many.len() == 1).then_some(&few));
            move_on(&mut many);
            move_on(&mut few);
        }
    }
}

fn assert_every_touch_is_listed(pairs: &Pairs, many: &[Record], few: Option<&[Record]>) {
    for (row, a) in many.iter().enumerate() {
        for (column, b) in few.unwrap_or(&many[..row]).iter().enumerate() {
            let touches = sweep::run(a, b, &mut Cycles(0)).is_some();
            assert!(!touches || pairs.contains(&(row, column)), "{a:?} and {b:?}");
        }
    }
}

#[test]
fn all_pairs_finds_what_the_68000_finds_in_the_same_cycles() {
    for_random_groups(|machine, many, few| {
        let mut pairs = Vec::new();
        let cycles = all_pairs::run(many, few, |row, column| pairs.push((row, column)));
        assert_every_touch_is_listed(&pairs, many, few);
        assert_eq!(all_pairs_on(machine, many, few), (pairs, cycles));
        let listed = few.unwrap_or(many).len();
        assert!(cycles <= all_pairs::most(many.len(), listed, many.len() * listed));
    });
}

#[test]
fn bands_find_what_the_68000_finds_in_the_same_cycles() {
    let (mut bands, mut marked_before) = (bands::Bands::default(), [0; 3]);
    for_random_groups(|machine, many, few| {
        let mut pairs = Vec::new();
        let cycles = bands.run(many, few, |row, column| pairs.push((row, column)));
        assert_every_touch_is_listed(&pairs, many, few);
        assert!(
            cycles <= bands::most(many.iter().copied(), few.unwrap_or(many).len(), pairs.len())
        );
        assert_eq!(bands_on(machine, &mut marked_before, many, few), (pairs, cycles));
    });
}

pub fn meeting(touch: Option<Touch>) -> Option<Meeting> {
    touch.map(|touch| if touch.at_end.is_some() { Meeting::Staying } else { Meeting::Passed })
}

#[test]
fn the_sweep_agrees_with_the_engine_and_the_68000_on_every_path() {
    let (mut machine, mut rng, routine) = (Machine::new(), Rng::new(2), sweep::routine());
    let mut prices = std::collections::BTreeSet::new();
    machine.bus.ram.write(PAIRS, [MANY, MANY + RECORD].map(|address| address as u16));
    for _ in 0..20_000 {
        let [(a, a_step), (b, b_step)] = [(); 2].map(|()| {
            let at = within(&mut rng, 9);
            (rect(at.x, at.y, rng.range(1..=9), rng.range(1..=9)), within(&mut rng, 12))
        });
        let pair =
            [(a, a_step), (b, b_step)].map(|(area, step)| Record::new(area, IVec2::ZERO, step));
        let mut cycles = sweep::CALL;
        let met = sweep::run(&pair[0], &pair[1], &mut cycles);
        let step = a_step - b_step;
        assert_eq!(met, meeting(collision::sweep(&a.into(), &b.into(), -step, step)));

        machine.store_records(MANY, &pair);
        assert_eq!(
            machine.call(&routine, &[(D7, 0)], &[(A4, PAIRS), (A5, RESULTS)]),
            cycles,
            "{pair:?}"
        );
        let flag = machine.words(RESULTS, A5).get(2).copied();
        assert_eq!(flag, met.map(|met| u16::from(met == Meeting::Staying)));
        assert!(cycles <= sweep::CALL + sweep::most());
        prices.insert(cycles);
    }
    assert!(prices.len() > 50, "only {} paths were taken", prices.len());
}

#[test]
fn circles_agree_with_the_engine_and_the_68000_on_every_path() {
    let (mut machine, mut rng, routine) = (Machine::new(), Rng::new(3), circles::routine());
    for _ in 0..10_000 {
        let scale = *rng.pick(&[6, 20, 127]).unwrap();
        let (radius, step) = (rng.range(2..=scale), within(&mut rng, scale));
        let end = within(&mut rng, radius) + step * rng.range(0..=4) / 4;
        let wide = |vector: IVec2| vector.to_array().map(i64::from);
        let mut cycles = Cycles::ZERO;
        let met = circles::run(wide(end), wide(step), radius.into(), &mut cycles);
        let [a, b] = [1, radius - 1].map(|radius| Shape::circle(radius as u16));
        assert_eq!(met, meeting(collision::sweep(&a, &b, end - step, step)));

        let data = [(D0, end.x), (D1, end.y), (D2, step.x), (D3, step.y), (D4, radius)];
        assert_eq!(machine.call(&routine, &data, &[]), cycles, "{end} {step} {radius}");
        assert_eq!(machine.data(D0), met.map_or(0, |met| met as u32 + 1));
        assert!(cycles <= circles::most());
    }
}

#[test]
fn contact_memory_reports_starts_and_ends_in_the_68000s_cycles() {
    const CELLS: u32 = SCRATCH;
    const LIST: u32 = 0x3_0000;
    const ENDS: u32 = 0x5_0000;
    let (mut machine, mut rng) = (Machine::new(), Rng::new(7));
    let pair =
        |[a, b]: [u32; 2]| [MANY + a * RECORD, FEW + b * RECORD].map(|address| address as u16);
    for n in 0..4 {
        let [row, column] = pair([n, n]).map(|address| u32::from(address) + contacts::CELL as u32);
        machine.bus.ram.write(row, [4 * n as u16]);
        machine.bus.ram.write(column, [n as u16]);
    }
    let mut before: Vec<[u16; 2]> = Vec::new();
    for _ in 0..500 {
        let all = (0..16).map(|n| pair([n / 4, n % 4]));
        let touched: Vec<_> = all
            .map(|pair| (pair, rng.range(0..=14)))
            .filter(|it| it.1 < 3)
            .map(|(pair, roll)| (pair, roll > 0))
            .collect();
        let words = touched.iter().flat_map(|&([a, b], stays)| [a, b, stays.into()]);
        machine.bus.ram.write(PAIRS, words);
        let list_end = LIST + 6 * before.len() as u32;
        let addresses = [(A2, CELLS), (A3, list_end), (A4, PAIRS), (A5, RESULTS), (A6, ENDS)];
        let measured = machine.call(
            &contacts::routine(),
            &[(D7, touched.len() as i32), (D6, LIST as i32)],
            &addresses,
        );

        let started: Vec<_> =
            touched.iter().map(|touch| touch.0).filter(|pair| !before.contains(pair)).collect();
        let listed = before.iter().chain(&started).copied();
        let (kept, ended): (Vec<_>, Vec<_>) =
            listed.partition(|&pair| touched.contains(&(pair, true)));
        assert_eq!(machine.words(RESULTS, A5), started.concat());
        assert_eq!(machine.words(ENDS, A6), ended.concat());
        assert_eq!(
            measured,
            contacts::price(touched.len(), started.len(), kept.len(), ended.len())
        );
        before = kept;
    }
}

#[test]
fn the_choice_of_search_and_the_loading_of_arguments_are_the_68000s() {
    let mut machine = Machine::new();
    for (many, few) in (0..200).step_by(7).flat_map(|many| (0..40).map(move |few| (many, few))) {
        let measured = machine.call(&glue::choice_routine(), &[(D7, many), (D3, few)], &[]);
        let mut cycles = Cycles::ZERO;
        let bands = glue::bands_pay(many as usize, few as usize, &mut cycles);
        assert_eq!((machine.is_greater(), measured), (bands, cycles), "{many} and {few}");
    }
    let measured = machine.call(&glue::arguments_routine(), &[], &[(A0, MANY)]);
    assert_eq!(measured, glue::ARGUMENTS.cycles + Cycles(34));
}
