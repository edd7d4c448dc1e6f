//! The port's calls, run on the board and checked against the engine.

use super::link::link_library;
use crate::board::{Arg, Board};
use crate::collision::port::Collision;
use crate::collision::prices::{IMPACT, REBOUND};
use crate::runtime::Runtime;
use beamtime::budget::Cycles;
use beamtime::math::{Angle, FixedVec2, Rng};
use std::collections::BTreeSet;

fn library(seed: u64) -> Board {
    let mut board = Runtime::default().board;
    link_library(&mut board, Rng::new(seed).state(), [0xCB00, 0xCB80]);
    board
}

/// The cycles of a call, with those of loading its arguments.
fn call(board: &mut Board, routine: &str, args: &[Arg]) -> u32 {
    board.call(board.address(routine), args).0
}

/// Checks a row of the manual's table of typical costs against the mean of some cycles.
fn check_manual(job: &str, cycles: &[u32]) {
    let mean = Cycles(cycles.iter().sum::<u32>() / cycles.len() as u32);
    let manual = include_str!("../../../../../docs/budget.md");
    let row = manual.lines().find(|line| line.contains(job)).unwrap_or_default();
    assert!(row.contains(&format!("**{mean}**")), "`{job}` takes {mean} cycles: {row}");
}

#[test]
fn random_below_gives_the_engines_numbers() {
    let mut cycles = Vec::new();
    for seed in 0..4 {
        let (mut board, mut rng) = (library(seed), Rng::new(seed));
        for count in [1, 2, 19, 25, 256, 257, 1_000, 65_535].repeat(30) {
            cycles.push(call(&mut board, "random_below", &[Arg::D(count)]));
            let expected = rng.range(0..=i32::from(count) - 1);
            assert_eq!(i32::from(board.core.registers().d), expected, "below {count}");
        }
    }
    check_manual("`random_below`", &cycles);
}

#[test]
fn quick_random_gives_every_number_below_its_count_and_goes_through_every_state() {
    let (mut board, mut numbers, mut states) = (library(0), BTreeSet::new(), BTreeSet::new());
    let mut cycles = Vec::new();
    for _ in 0..u16::MAX {
        cycles.push(call(&mut board, "quick_random", &[Arg::A(25)]));
        numbers.insert(board.core.registers().a());
        states.insert(board.core.word(board.address("quick_state")));
    }
    assert_eq!((numbers, states.len()), ((0..25).collect(), u16::MAX.into()));
    check_manual("`quick_random`", &cycles);
}

#[test]
fn divide_gives_the_quotient_and_the_remainder() {
    let (mut board, mut rng, mut cycles) = (library(0), Rng::new(1), Vec::new());
    for round in 0..500 {
        let (number, by) = (rng.bits() as u16, rng.range(1..=0x7FFF >> (round % 15)) as u16);
        cycles.push(call(&mut board, "divide", &[Arg::D(number), Arg::U(by)]));
        assert_eq!(
            [board.core.registers().d, board.core.registers().u],
            [number / by, number % by]
        );
    }
    check_manual("`divide`", &cycles);
}

#[test]
fn rotate_turns_a_velocity_to_within_a_few_256ths() {
    let (mut board, mut rng, mut cycles) = (library(0), Rng::new(2), Vec::new());
    let at = board.address("vector_y");
    for angle in 0..=255 {
        let [y, x] = [(); 2].map(|()| rng.range(-512..=512) as i16);
        board.decide(at, [y, x].map(i16::to_be_bytes).as_flattened());
        cycles.push(call(&mut board, "rotate", &[Arg::B(angle)]));
        let expected = Angle(angle).rotate(FixedVec2::new(i32::from(x), i32::from(y))).round();
        let [y, x] = [at, at + 2].map(|side| i32::from(board.core.word(side) as i16));
        assert!((y - expected.y).abs().max((x - expected.x).abs()) <= 4, "{angle}");
    }
    check_manual("`rotate`", &cycles);
}

#[test]
fn numbers_print_as_their_digits_and_stop_at_the_end_of_their_room() {
    let mut board = library(0);
    let font: String = (32..96).map(|code| format!("fdb {code}\n")).collect();
    let font = board.link("test", &font);
    board.link_with("test", &[("glyphs_start", 1), ("glyphs_end", 0)], include_str!("print.a09"));
    board.decide(board.address("print_font"), &font.to_be_bytes());
    let record = board.allocate("test", 30).unwrap();
    let mut print = |routine: &str, number: u16, room: u16| {
        call(&mut board, "start_printing", &[Arg::X(record), Arg::U(record + 6), Arg::D(room)]);
        let cycles = call(&mut board, routine, &[Arg::D(number)]);
        let glyphs = (record + 10..).step_by(2).map(|at| board.core.word(at) as u8);
        (glyphs.take_while(|glyph| *glyph != 0).map(char::from).collect::<String>(), cycles)
    };
    let mut cycles = Vec::new();
    for number in (0..=u16::MAX).step_by(97).chain([1, 9, 10, 100, 9_999, 10_000, u16::MAX]) {
        assert_eq!(print("print_number", number, 8).0, number.to_string());
        let (digits, taken) = print("print_digits", number, 8);
        assert_eq!(digits, format!("{number:05}"));
        cycles.push(taken);
    }
    assert_eq!(print("print_number", 12_345, 3).0, "123");
    check_manual("`print_digits`", &cycles);
}

#[test]
fn tile_at_finds_the_cell_under_a_point() {
    let (mut board, mut cycles) = (library(0), Vec::new());
    let cells = crate::compile::bytes((0..=255).map(|cell: u8| cell.reverse_bits()));
    let map = board.link("test", &cells);
    for (y, x) in (-128..=127).step_by(5).flat_map(|y| (-128..=127).step_by(7).map(move |x| (y, x)))
    {
        cycles.push(call(&mut board, "tile_at", &[Arg::U(map), Arg::A(y as u8), Arg::B(x as u8)]));
        let cell: i32 = (127 - y) / 16 * 16 + (x + 128) / 16;
        assert_eq!(board.core.registers().a(), (cell as u8).reverse_bits());
    }
    check_manual("`tile_at`", &cycles);
}

/// A ball of 4 by 4 has gone 3 up and 2 across, and its top has come 2 units into a brick of 20 by 2.
fn ball_and_brick() -> (Board, [u16; 2]) {
    let mut board = library(0);
    Collision::link(&mut board, &[]).unwrap();
    for source in [include_str!("impact.a09"), include_str!("hits.a09"), include_str!("bounce.a09")]
    {
        board.link("test", source);
    }
    let records = [(2, 2, [1, 7, 254, 5]), (1, 10, [2, 0, 2, 0])].map(|(height, width, at)| {
        let bounds = format!("fdb -{height},{height},-{width},{width}\nfcb 0");
        let [high, low] = (board.link("test", &bounds) + 8).to_be_bytes();
        let record = board.allocate("test", 16).unwrap();
        board.decide(record, &[at[0], at[1], 0, 0, 0, 0, at[2], at[3], high, low]);
        record
    });
    let [hit, a, b] = [0xCB80 - 12, records[0], records[1]].map(u16::to_be_bytes);
    board.decide(0xCB80 - 12, &[a, b, [1, 0]].concat());
    board.decide(board.address("hits_end"), &hit);
    call(&mut board, "read_hits", &[Arg::B(1)]);
    call(&mut board, "next_hit", &[]);
    (board, records)
}

#[test]
fn a_ball_goes_back_to_where_it_struck_at_the_prices_that_the_engine_charges() {
    let (mut board, [ball, _]) = ball_and_brick();
    let impact = call(&mut board, "hit_normal", &[]);
    assert_eq!(board.core.registers().d, 0xFF00, "the normal points down");

    let turn = [Arg::X(ball), Arg::U(ball + 10)];
    let mut rebound = call(&mut board, "strike", &turn);
    assert_eq!(board.core.bytes(ball + 10, 4), [2, 85, -2_i8 as u8, -1_i8 as u8]);
    rebound += call(&mut board, "find_rest", &turn);
    for _axis in 0..2 {
        rebound += call(&mut board, "times_rest", &[turn[1], Arg::D(3 * 256)]);
    }
    assert_eq!(board.core.registers().d, 3 * (256 - 85), "two thirds of its step are left");
    assert_eq!([impact, rebound], [IMPACT, REBOUND]);
}
