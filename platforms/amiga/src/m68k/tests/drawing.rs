//! Bobs and dots, against a loop over their pixels.

use super::Machine;
use crate::m68k::drawing::{self, *};
use crate::m68k::operand::*;
use beamtime::budget::{Cycles, Price};
use beamtime::math::{IVec2, Rng, ivec2};
use std::collections::BTreeSet;

const LIST: u32 = 0x1000;
const FRAME: u32 = 0x2000;
const LINES: u32 = 0x1_0000;
const TABLES: [u32; 3] = [0x1_1000, 0x1_1400, 0x1_1800];
const NOTES: u32 = 0x1_3000;
const PICTURE: u32 = 0x1_4000;
const BUFFER: u32 = 0x2_0000;
const CLEAN: u32 = 0x3_0000;
/// The bytes in a line of the one plane.
const PITCH: i32 = 16;
const CAMERA: IVec2 = ivec2(1000, -30);
const SCREEN: IVec2 = ivec2(90, 40);

type Pixels = BTreeSet<(i32, i32)>;

/// A machine whose two buffers hold the same pattern of `background` words.
fn machine(background: u16) -> Machine {
    let mut machine = Machine::new();
    let lines = (0..SCREEN.y).map(|y| BUFFER + (y * PITCH) as u32);
    machine.bus.ram.write(LINES, lines.flat_map(long));
    for buffer in [BUFFER, CLEAN] {
        machine.bus.ram.write(buffer, [background; 512]);
    }
    machine
}

fn long(value: u32) -> [u16; 2] {
    [(value >> 16) as u16, value as u16]
}

fn pixels(machine: &Machine, buffer: u32) -> Pixels {
    let word = |x: i32, y: i32| machine.bus.ram.word(buffer + (y * PITCH + x / 16 * 2) as u32);
    let all = (0..64).flat_map(|y| (0..8 * PITCH).map(move |x| (x, y)));
    all.filter(|&(x, y)| word(x, y) << (x % 16) >> 15 == 1).collect()
}

fn places(rng: &mut Rng) -> Vec<IVec2> {
    (0..rng.range(1..=9))
        .map(|_| SCREEN.to_array().map(|side| rng.range(0..=side - 1)).into())
        .collect()
}

fn view(count: usize) -> [(Data, i32); 5] {
    [(D7, count as i32 - 1), (D6, CAMERA.x), (D4, CAMERA.y), (D3, SCREEN.x), (D5, SCREEN.y)]
}

fn total(prices: &[(Price, usize)]) -> Cycles {
    prices.iter().map(|(price, times)| price.cycles.times(*times)).sum()
}

#[test]
fn bobs_are_cut_in_and_restored_at_their_price() {
    let (rows, mask, scroll) = ([0x8001_u16, 0x0ff0, 0x1234], [0xc003_u16, 0x3ffc, 0xffff], 5);
    let mut rng = Rng::new(8);
    for _ in 0..40 {
        let (mut machine, places) = (machine(0x9249), places(&mut rng));
        machine.bus.ram.write(PICTURE, rows.into_iter().chain(mask));
        let header = [long(PICTURE), long(PICTURE + 6), [PITCH as u16 - 4, 3 << 6 | 2]];
        machine.bus.ram.write(FRAME, header.concat());
        let listed = places.iter().copied().chain([ivec2(SCREEN.x, 0)]).map(|at| at + CAMERA);
        machine.bus.ram.write(LIST, listed.flat_map(|at| [at.y as u16, at.x as u16, FRAME as u16]));
        let addresses = [(A0, LIST), (A1, LINES), (A4, NOTES), (A5, scroll as u32)];
        let cycles = machine.call(&drawing::bobs_routine(), &view(places.len() + 1), &addresses);
        assert_eq!(cycles, total(&[(BLIT_LIST, 1), (BOB, places.len()), (CULL, 1)]));

        let mut expected = pixels(&machine, CLEAN);
        for at in &places {
            for (x, y) in (0..3).flat_map(|y| (0..16).map(move |x| (x, y))) {
                let point = (at.x + scroll + x, at.y + y as i32);
                match (mask[y] << x >> 15, rows[y] << x >> 15) {
                    (1, 1) => expected.insert(point),
                    (1, _) => expected.remove(&point),
                    _ => false,
                };
            }
        }
        assert_eq!(pixels(&machine, BUFFER), expected);

        let data = [(D7, places.len() as i32 - 1), (D2, (CLEAN - BUFFER) as i32)];
        let cycles = machine.call(&drawing::restore_routine(), &data, &[(A4, NOTES)]);
        assert_eq!(cycles, total(&[(BLIT_LIST, 1), (RESTORE, places.len())]));
        assert_eq!(pixels(&machine, BUFFER), pixels(&machine, CLEAN));
    }
}

#[test]
fn dots_are_plotted_and_erased_at_their_price() {
    let mut rng = Rng::new(9);
    for _ in 0..40 {
        let (copies, width, rows) = (rng.one_in(2), rng.range(1..=16), rng.range(1..=4));
        let (mut machine, places) = (machine(if copies { 0x9249 } else { 0 }), places(&mut rng));
        let row = |x: i32| long(!0 << (32 - width) >> (x % 16));
        let is_split = |x: i32| row(x)[1] != 0;
        let columns = || 0..SCREEN.x;
        machine.bus.ram.write(TABLES[0], columns().map(|x| x as u16 / 16 * 2));
        machine.bus.ram.write(TABLES[1], columns().map(|x| row(x)[0] * u16::from(!is_split(x))));
        machine.bus.ram.write(TABLES[2], columns().flat_map(row));
        let listed = places.iter().map(|at| at + CAMERA);
        machine.bus.ram.write(LIST, listed.flat_map(|at| [at.y as u16, at.x as u16]));
        let addresses = [
            (A0, LIST),
            (A1, LINES),
            (A4, NOTES),
            (A5, TABLES[0]),
            (A2, TABLES[1]),
            (A6, TABLES[2]),
        ];
        let (dots, split) = (places.len(), places.iter().filter(|at| is_split(at.x)).count());
        let plot = drawing::dots_routine(rows as i16, PITCH as i16);
        let each_row = total(&[(DOT_ROW, dots), (DOT_SPLIT_ROW, split)]);
        let price =
            total(&[(DOT_LIST, 1), (DOT, dots), (DOT_SPLIT, split)]) + each_row * rows as u32;
        assert_eq!(machine.call(&plot, &view(dots), &addresses), price);
        let (count, all_rows) = (dots + split, (dots + split) * rows as usize);

        let mut expected = pixels(&machine, CLEAN);
        for at in &places {
            expected.extend((0..rows).flat_map(|y| (0..width).map(move |x| (at.x + x, at.y + y))));
        }
        assert_eq!(pixels(&machine, BUFFER), expected);

        let data = [(D7, count as i32 - 1), (D2, (CLEAN - BUFFER) as i32 * i32::from(copies))];
        let erase = drawing::erase_routine(rows as i16, PITCH as i16, copies);
        let by_rows = match copies {
            true => total(&[(DOT_COPY, count), (DOT_COPY_ROW, all_rows)]),
            false => total(&[(DOT_CLEAR_ROW, all_rows)]),
        };
        assert_eq!(
            machine.call(&erase, &data, &[(A4, NOTES)]),
            total(&[(DOT_LIST, 1), (DOT_ERASE, count)]) + by_rows
        );
        assert_eq!(pixels(&machine, BUFFER), pixels(&machine, CLEAN));
    }
}
