//! The rules of a recorded run as code for a cartridge: the real routines, working on tables of
//! positions. Only what a game would know is played back: where bodies are, and when they come, go,
//! jump or change shape.

mod exact;
mod memory;
mod robin;

pub(crate) use memory::count_bytes;

use super::coder::Coder;
use super::exact::{Layout, Scratch, Spec, Step};
use super::strategy::Exact;
use crate::m6809::{Asm, Label, ext};
use beamtime::budget::{Cycles, Ledger};
use beamtime::collision::{
    Activity, Bodies, Body, RobinOptions, RoundRobin, RuleState, Rules, TrueShapes,
};
use bevy_ecs::prelude::*;
use rustc_hash::FxHashMap;
use std::any::Any;

const JSR: Cycles = Cycles(8);
const JMP: Cycles = Cycles(4);
const RTS: Cycles = Cycles(5);

/// What an export keeps of the rules.
#[derive(Default)]
pub(crate) struct RuleRecording {
    rules: Vec<RecordedRule>,
}

/// The rules' code.
pub(crate) struct RuleCode {
    /// The subroutine that forgets all contacts and tells the rules of the first bodies. Like a
    /// game's start-up, it is no part of a frame.
    pub reset: Label,
    pub ticks: Vec<RuleTick>,
}

/// What the rules do in one tick.
pub(crate) struct RuleTick {
    /// The subroutine that runs them, and adds their hits to the byte at `$C880`.
    pub call: Label,
    /// The spans that it does the work of, and their cycles.
    pub spans: Vec<(&'static str, Cycles)>,
    /// The rest of its cycles, but for the `JSR` that calls it. They stand for the game's own work.
    pub game: Cycles,
    /// The hits of the rules that have no routine.
    pub other_hits: usize,
    /// By how much the routines' cycles differ from those of the spans.
    pub excess: i64,
}

struct RecordedRule {
    name: &'static str,
    span: &'static str,
    ticks: Vec<RecordedTick>,
}

struct RecordedTick {
    groups: [Vec<Body>; 2],
    plan: Option<Plan>,
    /// What the routine of `auto` or `all-pairs` had chosen by then.
    spec: Option<Spec>,
    /// How many ticks, up to this one, the rule tested.
    runs: usize,
    hits: usize,
    contacts: usize,
    cycles: Cycles,
}

/// The kind of routine that a rule's strategy and test call for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Plan {
    Exact { auto: bool },
    Robin(RobinOptions),
}

impl Plan {
    fn of(rule: &RuleState) -> Option<Self> {
        let strategy = rule.strategy()? as &dyn Any;
        let exact =
            strategy.downcast_ref().map(|exact: &Exact| Self::Exact { auto: exact.is_auto() });
        let robin = strategy.downcast_ref().map(|robin: &RoundRobin| Self::Robin(robin.options()));
        exact.or(robin).filter(|_| (rule.test() as &dyn Any).is::<TrueShapes>())
    }
}

/// What the routine of `auto` or `all-pairs` is compiled for, if `rule` has one.
fn routine_of(rule: &RuleState) -> Option<(&Spec, Layout, [usize; 2])> {
    (rule.strategy()? as &dyn Any).downcast_ref::<Exact>()?.routine()
}

/// One test of one tick's bodies, made in that tick or a later one.
struct Run<'a> {
    groups: [&'a [Body]; 2],
    /// Whether ticks were skipped before it.
    after_gap: bool,
}

/// A piece of a tick's subroutine.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Piece {
    /// A subroutine, and the cycles of calling it that are the game's rather than the rule's.
    Call(Label, Cycles),
    /// The check of a rule that never has a pair to test.
    Idle,
}

impl Piece {
    fn game(&self) -> Cycles {
        match *self {
            Self::Call(_, game) => game,
            Self::Idle => Cycles::ZERO,
        }
    }
}

/// How to play one rule.
struct Script {
    reset: Option<Label>,
    /// The pieces of each run.
    runs: Vec<Vec<Piece>>,
    /// The cycles of each run, where they can differ from its price: that was for the routine which
    /// the rule had needed so far, and this one serves all the runs.
    cycles: Option<Vec<Cycles>>,
}

/// A [`RuleTick`] whose pieces are not yet a subroutine.
#[derive(Clone, Default)]
struct Draft {
    pieces: Vec<Piece>,
    spans: Vec<(&'static str, Cycles)>,
    other_hits: usize,
    excess: i64,
}

/// What the rules of a cartridge share.
#[derive(Clone, Default)]
struct Shared {
    scratch: Option<Scratch>,
    tables: FxHashMap<Vec<u8>, Label>,
}

impl Shared {
    /// The address of `bytes`, which are written only once.
    fn table(&mut self, c: &mut Coder, name: &str, bytes: Vec<u8>) -> Label {
        *self.tables.entry(bytes).or_insert_with_key(|bytes| {
            let label = c.here(name);
            c.bytes(bytes.iter().copied());
            label
        })
    }
}

impl RuleRecording {
    pub fn tick(&mut self, world: &World) {
        let (bodies, ledger) = (world.resource::<Bodies>(), world.resource::<Ledger>());
        let members = |name| {
            let is_member =
                |body: &&Body| bodies.group_names(body.groups).any(|group| group == name);
            bodies.iter().filter(is_member).cloned().collect()
        };
        for (index, rule) in world.resource::<Rules>().iter().enumerate() {
            if index == self.rules.len() {
                self.rules.push(RecordedRule {
                    name: rule.name(),
                    span: rule.span(),
                    ticks: Vec::new(),
                });
            }
            let spans = ledger.spans().iter().filter(|span| span.name == rule.span());
            self.rules[index].ticks.push(RecordedTick {
                groups: rule.groups().map(members),
                plan: Plan::of(rule),
                spec: routine_of(rule).map(|(spec, ..)| spec.blank()),
                runs: match rule.activity() {
                    Activity::Ran { caught_up } => caught_up.0 as usize + 1,
                    Activity::Held { .. } => 0,
                },
                hits: rule.hits().len(),
                contacts: rule.contacts().len(),
                cycles: spans.map(|span| span.cycles).sum(),
            });
        }
    }

    /// Writes the code for the first `ticks` ticks.
    pub fn link(&self, ticks: usize, asm: &mut Asm) -> RuleCode {
        self.write(ticks, &mut Coder::new(asm))
    }

    pub(super) fn write(&self, ticks: usize, c: &mut Coder) -> RuleCode {
        let (mut shared, mut resets) = (Shared::default(), Vec::new());
        let mut all = vec![Draft::default(); ticks];
        for rule in &self.rules {
            let recorded = &rule.ticks[..ticks];
            let Some(script) = script(c, &mut shared, rule.name, recorded) else {
                all.iter_mut()
                    .zip(recorded)
                    .for_each(|(draft, tick)| draft.other_hits += tick.hits);
                continue;
            };
            resets.extend(script.reset.map(|reset| Piece::Call(reset, Cycles::ZERO)));
            let mut runs = script.runs.into_iter();
            let mut cycles = script.cycles.map(Vec::into_iter);
            for (Draft { pieces, spans, excess, .. }, tick) in all.iter_mut().zip(recorded) {
                if let Some(cycles) = cycles.as_mut().filter(|_| tick.runs > 0) {
                    *excess += i64::from(cycles.take(tick.runs).sum::<Cycles>().0)
                        - i64::from(tick.cycles.0);
                }
                pieces.extend(runs.by_ref().take(tick.runs).flatten());
                spans.extend((tick.runs > 0).then_some((rule.span, tick.cycles)));
            }
        }
        c.comment("The rules' calls in each tick");
        let zero = shared.table(c, "never busy", vec![0]);
        let mut written = FxHashMap::default();
        let mut subroutine =
            |pieces| *written.entry(pieces).or_insert_with_key(|p: &Vec<_>| play(c, p, zero));
        let reset = subroutine(resets);
        let tick = |Draft { pieces, spans, other_hits, excess }| {
            let game = RTS + pieces.iter().map(Piece::game).sum();
            RuleTick { call: subroutine(pieces), spans, game, other_hits, excess }
        };
        RuleCode { reset, ticks: all.into_iter().map(tick).collect() }
    }
}

fn play(c: &mut Coder, pieces: &[Piece], zero: Label) -> Label {
    let start = c.here("rules");
    for &piece in pieces {
        match piece {
            Piece::Call(label, _) => _ = c.game().jsr(ext(label)),
            Piece::Idle => {
                let idle = c.label("idle");
                c.step(Step::Busy).lda(ext(zero)).beq(idle).place(idle);
            }
        }
    }
    c.game().rts();
    start
}

/// Writes a rule's routine and tables, if it has a routine for all these ticks and there is RAM for it.
fn script(
    c: &mut Coder,
    shared: &mut Shared,
    name: &str,
    ticks: &[RecordedTick],
) -> Option<Script> {
    let plan =
        ticks.first()?.plan.filter(|&plan| ticks.iter().all(|tick| tick.plan == Some(plan)))?;
    let tested = ticks.iter().enumerate().flat_map(|(now, tick)| now + 1 - tick.runs..=now);
    let runs: Vec<_> = (tested.clone().zip(std::iter::once(0).chain(tested.map(|at| at + 1))))
        .map(|(at, due)| Run {
            groups: ticks[at].groups.each_ref().map(Vec::as_slice),
            after_gap: at != due,
        })
        .collect();
    let most = |count: fn(&RecordedTick) -> usize| ticks.iter().map(count).max().unwrap_or(0);
    let most_hits = most(|tick| tick.hits);
    let ends =
        ticks.windows(2).map(|two| (two[0].contacts + two[1].hits).saturating_sub(two[1].contacts));
    let most_ends = ends.max().unwrap_or(0).max(ticks[0].hits.saturating_sub(ticks[0].contacts));

    let before = shared.clone();
    let script = c.if_ram_allows(|c| match plan {
        Plan::Exact { auto } => {
            let spec = ticks.last()?.spec.clone().unwrap_or_else(|| Spec::new(auto));
            exact::script(c, shared, name, &runs, spec, [most_hits, most_ends])
        }
        Plan::Robin(options) => robin::script(c, shared, name, &runs, options, most_hits),
    });
    if script.is_none() {
        *shared = before;
    }
    script
}
