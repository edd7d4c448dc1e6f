//! A public 6809 assembler, to check our source text against.

use std::fs;
use std::process::Command;

/// The bytes that `asm80` makes of `source`, from its first address on.
///
/// # Panics
/// If `asm80` is not installed, or refuses the source.
pub fn asm80(source: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("code.a09"), source).unwrap();
    let arguments = ["-m", "M6809", "-t", "hex", "code.a09"];
    let output = Command::new("asm80").args(arguments).current_dir(&folder).output();
    let output = output.expect("asm80 is installed: npm install --global asm80");
    let hex = fs::read_to_string(folder.path().join("code.hex"));
    let hex = hex.unwrap_or_else(|_| panic!("{output:?}"));
    // An Intel HEX record has four bytes before its data, and a checksum after.
    let records = hex.lines().filter_map(|line| line.trim().strip_prefix(':'));
    let digits =
        records.flat_map(|record| (8..record.len() - 2).step_by(2).map(|at| &record[at..at + 2]));
    digits.map(|byte| u8::from_str_radix(byte, 16).unwrap()).collect()
}
