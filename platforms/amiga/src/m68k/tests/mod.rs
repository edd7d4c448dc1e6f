//! Runs every routine on a cycle-counting 68000, and compares its results and its cycles with the
//! Rust code that games run.

mod drawing;
mod machine;

use super::emitter::{Routine, code};
use super::operand::*;
use beamtime::budget::Cycles;
use beamtime::math::{IVec2, Rng, ivec2};
use machine::Machine;

fn within(rng: &mut Rng, reach: i32) -> IVec2 {
    ivec2(rng.range(-reach..=reach), rng.range(-reach..=reach))
}

#[test]
fn the_core_times_a_call_as_the_manual_does() {
    let mut r = Routine::new("nothing", "");
    code! { r; moveq 3, D0; 'again: dbra D0, "again"; rts; }
    assert_eq!(r.words(), [0x7003, 0x51c8, 0xfffe, 0x4e75]);
    assert_eq!(Machine::new().call(&r, &[], &[]), Cycles(18 + 4 + 3 * 10 + 14 + 16));
}

#[test]
#[ignore = "needs GNU as and objcopy for the 68000 (Debian's binutils-m68k-linux-gnu)"]
fn a_public_assembler_turns_the_source_into_the_same_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let run = |program: &str, arguments: &[&str]| {
        let mut command = std::process::Command::new(format!("m68k-linux-gnu-{program}"));
        assert!(command.args(arguments).current_dir(&folder).status().unwrap().success());
    };
    std::fs::write(folder.path().join("all.s"), super::source()).unwrap();
    run("as", &["--mri", "-m68000", "-o", "all.o", "all.s"]);
    run("objcopy", &["-O", "binary", "all.o", "all.bin"]);
    let words = super::routines().into_iter().flat_map(|routine| routine.words());
    let expected: Vec<u8> = words.flat_map(u16::to_be_bytes).collect();
    let assembled = std::fs::read(folder.path().join("all.bin")).unwrap();
    assert_eq!(assembled.iter().zip(&expected).position(|(one, other)| one != other), None);
    assert_eq!(assembled.len().next_multiple_of(4), expected.len().next_multiple_of(4));
}
