//! Reads reference vectors on standard input, one JSON object a line, and prints each with its
//! results filled in by the code that games run.

mod blitter;
mod clxdat;
mod frames;
mod hex;
mod timing;

use clap::{Parser, ValueEnum};
use serde_json::Value;
use std::error::Error;
use std::io::{self, BufRead, BufWriter, Write};
use std::process::ExitCode;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// Fills in the results of the reference vectors on standard input.
#[derive(Parser)]
struct Options {
    kind: Kind,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// Amiga blits
    Blitter,
    /// Amiga frames and their hardware collisions
    Clxdat,
    /// Amiga blits and CPU loops against the other DMA
    Timing,
    /// Vectrex frames of BIOS calls
    Frames,
}

fn fill(kind: Kind, line: &str) -> Result<Value> {
    let mut vector = Value::Object(serde_json::from_str(line)?);
    match kind {
        Kind::Blitter => vector["out"] = blitter::out(&vector)?,
        Kind::Clxdat => vector["out"] = clxdat::out(&vector)?,
        Kind::Timing => vector["out"] = timing::out(&vector)?,
        Kind::Frames => frames::fill(&mut vector)?,
    }
    Ok(vector)
}

fn run(kind: Kind) -> Result {
    let mut output = BufWriter::new(io::stdout().lock());
    for (number, line) in (1..).zip(io::stdin().lock().lines()) {
        let line = line?;
        if !line.trim().is_empty() {
            let vector = fill(kind, &line).map_err(|error| format!("line {number}: {error}"))?;
            writeln!(output, "{vector}")?;
        }
    }
    Ok(output.flush()?)
}

fn main() -> ExitCode {
    match run(Options::parse().kind) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("conformance: {error}");
            ExitCode::from(2)
        }
    }
}
