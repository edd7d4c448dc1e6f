//! The trace: every body and hit, on one line of JSON a tick.

use crate::budget::{Cycles, Ledger};
use crate::collision::{Bodies, Body, BodyId, Rules};
use crate::math::Rect;
use crate::os::{Output, OutputFile, OutputResult};
use crate::{Tick, Watch};
use bevy_ecs::prelude::*;
use serde::{Serialize, Serializer};
use std::io::Write;

/// Writes the trace.
pub(crate) struct TraceFile(OutputFile);

#[derive(Serialize)]
struct Line<B, H> {
    tick: Tick,
    cycles: Cycles,
    bodies: B,
    hits: H,
}

#[derive(Serialize)]
struct BodyEntry<G, B> {
    id: BodyId,
    groups: G,
    boxes: B,
    moved: [i32; 2],
    /// The ends of each leg, if it did not just go straight.
    #[serde(skip_serializing_if = "Option::is_none")]
    legs: Option<Vec<[i32; 4]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    turned: Option<i8>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    map: bool,
}

#[derive(Serialize)]
struct HitEntry {
    rule: &'static str,
    a: BodyId,
    b: BodyId,
    start_tick: Tick,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<[i32; 2]>,
}

/// A JSON array that is written straight from an iterator.
struct Array<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Array<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

fn body_entry(body: &Body, bodies: &Bodies) -> impl Serialize {
    let corners = |Rect { min, max }| [min.x, min.y, max.x, max.y];
    let parts = || body.shape.parts().iter();
    BodyEntry {
        id: body.id,
        groups: Array(|| bodies.group_names(body.groups)),
        boxes: Array(move || parts().map(move |part| corners(part.bounds().moved(body.at)))),
        moved: body.step.into(),
        legs: (!body.goes_straight())
            .then(|| body.legs().iter().map(|[from, to]| [from.x, from.y, to.x, to.y]).collect()),
        turned: Some(body.turn()).filter(|&turn| turn != 0),
        map: body.is_map(),
    }
}

fn hit_entries(rules: &Rules) -> impl Iterator<Item = HitEntry> {
    rules.iter().flat_map(|rule| {
        rule.hits().iter().map(|hit| {
            let [a, b] = hit.ids.map(BodyId::whole);
            HitEntry {
                rule: rule.name(),
                a,
                b,
                start_tick: hit.tick,
                cell: hit.cell.map(Into::into),
            }
        })
    })
}

impl Output for TraceFile {
    const OPTION: &str = "trace";
    const FILE: &str = "F.jsonl";
    const HELP: &str = "Save every body and hit, one line a tick";

    fn start(file: OutputFile, world: &mut World) -> OutputResult<Self> {
        world.resource_mut::<Watch>().audit = true;
        Ok(Self(file))
    }

    fn tick(&mut self, world: &mut World) -> OutputResult {
        let bodies = world.resource::<Bodies>();
        let line = Line {
            tick: *world.resource(),
            cycles: world.resource::<Ledger>().total(),
            bodies: Array(|| bodies.iter().map(|body| body_entry(body, bodies))),
            hits: Array(|| hit_entries(world.resource())),
        };
        serde_json::to_writer(&mut self.0, &line)?;
        Ok(writeln!(self.0)?)
    }

    fn finish(self, _: &mut World) -> OutputResult<OutputFile> {
        Ok(self.0)
    }
}
