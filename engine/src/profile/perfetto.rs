//! A timeline in the machine's own time, in the JSON trace event format that Perfetto opens.

use crate::budget::{Basis, Cycles, Ledger};
use crate::collision::Rules;
use crate::os::{Output, OutputFile, OutputResult};
use crate::{Counters, Machine, Tick};
use bevy_ecs::prelude::*;
use serde::Serialize;
use serde_json::json;
use std::io::Write;

/// The rows of the timeline, which the format calls threads. Slices on one row must not overlap
/// in part, so work that runs inside another span's waits has a row of its own.
#[derive(Clone, Copy)]
enum Track {
    Frames = 1,
    Work,
    DuringWaits,
    Hits,
}

/// Writes the timeline.
pub(crate) struct PerfettoFile {
    file: OutputFile,
    clock_hz: u32,
    /// The cycles from the start of the run to the start of the frame.
    frame_start: u64,
}

#[derive(Serialize)]
struct Event<'a, A> {
    name: &'a str,
    cat: &'a str,
    /// `X` for a slice, `i` for an instant, `C` for a counter and `M` for a name.
    ph: char,
    /// In microseconds, as is `dur`.
    ts: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    dur: Option<f64>,
    pid: u8,
    tid: u8,
    args: A,
}

#[derive(Serialize)]
struct SpanArgs {
    cycles: Cycles,
    basis: Basis,
}

impl PerfettoFile {
    /// The time `cycles` into the frame, in microseconds. It is a whole number of eighths, which
    /// neither floats nor a reader's nanoseconds round, so slices that touch never overlap.
    fn time(&self, cycles: Cycles) -> f64 {
        let cycles = u128::from(self.frame_start + u64::from(cycles.0));
        (cycles * 8_000_000 / u128::from(self.clock_hz)) as f64 / 8.0
    }

    fn event<'a, A>(&self, ph: char, track: Track, name: &'a str, args: A) -> Event<'a, A> {
        let (ts, tid) = (self.time(Cycles::ZERO), track as u8);
        Event { name, cat: "beamtime", ph, ts, dur: None, pid: 1, tid, args }
    }

    fn write(&mut self, event: Event<impl Serialize>) -> OutputResult {
        self.file.write_all(b",\n")?;
        Ok(serde_json::to_writer(&mut self.file, &event)?)
    }

    fn write_slice(
        &mut self,
        event: Event<impl Serialize>,
        [from, to]: [Cycles; 2],
    ) -> OutputResult {
        let (ts, end) = (self.time(from), self.time(to));
        self.write(Event { ts, dur: Some(end - ts), ..event })
    }

    fn write_frame(&mut self, tick: Tick, ledger: &Ledger) -> OutputResult {
        let name = if ledger.overran() { "overrun" } else { "frame" };
        let args = json!({"tick": tick, "cycles": ledger.total(), "budget": ledger.budget()});
        self.write_slice(
            self.event('X', Track::Frames, name, args),
            [Cycles::ZERO, ledger.total()],
        )?;
        for span in ledger.spans() {
            let track = if span.hidden { Track::DuringWaits } else { Track::Work };
            let args = SpanArgs { cycles: span.cycles, basis: span.basis };
            let event =
                Event { cat: span.category.name(), ..self.event('X', track, span.name, args) };
            self.write_slice(event, [span.start, span.start + span.cycles])?;
        }
        Ok(())
    }

    fn write_hits(&mut self, rules: &Rules) -> OutputResult {
        for rule in rules.iter() {
            let hits = rule.hits().iter().map(|hit| ("hit", hit.ids, hit.tick));
            let misses = rule.misses().iter().map(|miss| ("missed", miss.ids, miss.tick));
            for (what, [a, b], tick) in hits.chain(misses) {
                let name = format!("{} {what}", rule.name());
                let args = json!({"a": a, "b": b, "start_tick": tick});
                self.write(self.event('i', Track::Hits, &name, args))?;
            }
        }
        Ok(())
    }
}

impl Output for PerfettoFile {
    const OPTION: &str = "perfetto";
    const FILE: &str = "F.json";
    const HELP: &str = "Save a timeline of every span, for ui.perfetto.dev";

    fn start(mut file: OutputFile, world: &mut World) -> OutputResult<Self> {
        let Machine { name, clock_hz, .. } = *world.resource();
        let process = json!({"name": "process_name", "ph": "M", "pid": 1, "args": {"name": name}});
        write!(file, "{{\"traceEvents\":[\n{process}")?;
        let mut timeline = Self { file, clock_hz: clock_hz.max(1), frame_start: 0 };
        for (track, name) in [
            (Track::Frames, "frames"),
            (Track::Work, "work"),
            (Track::DuringWaits, "work during waits"),
            (Track::Hits, "hits"),
        ] {
            timeline.write(timeline.event('M', track, "thread_name", json!({"name": name})))?;
        }
        Ok(timeline)
    }

    fn tick(&mut self, world: &mut World) -> OutputResult {
        let total = world.resource::<Ledger>().total();
        self.write_frame(*world.resource(), world.resource())?;
        self.write_hits(world.resource())?;
        for (name, count) in world.resource::<Counters>().iter().chain([("cycles", total.0)]) {
            self.write(self.event('C', Track::Frames, name, json!({"value": count})))?;
        }
        self.frame_start += u64::from(world.resource::<Machine>().period(total).max(total).0);
        Ok(())
    }

    fn finish(mut self, _: &mut World) -> OutputResult<OutputFile> {
        self.file.write_all(b"\n]}\n")?;
        Ok(self.file)
    }
}
