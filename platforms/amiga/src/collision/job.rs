//! One tick of a rule: the engine finds its hits, and the routines must then find the same.

use super::clxdat::{Doubts, RegisterTest};
use super::members::Common;
use super::pair::timed;
use super::routines::Names;
use super::table::{Named, Table};
use super::{Method, bound};
use crate::board::{Arg, Board};
use beamtime::budget::{Basis, Price};
use beamtime::collision::{Body, Meter, Moment, Pairs, each_leg};
use beamtime::prelude::*;
use std::any::Any;

/// One tick, as the engine has found it.
pub(super) struct Job {
    pub tick: Tick,
    method: Method,
    pub doubts: Option<Doubts>,
    /// The contacts before the tick, and after it.
    pub earlier: Vec<Named>,
    touching: Vec<Named>,
    /// The key of each hit, and its time if the routines find that for the whole tick.
    pub hits: Vec<(u32, Option<Moment>)>,
    /// The pairs that are near, and that a search passes over because a path is not straight.
    pub bent: Vec<([Body; 2], u32)>,
    /// The price of the near pairs, should the routines prove unable to test them.
    guess: Price,
    /// The most that naming its suspects could take.
    pub most: Price,
}

impl Job {
    /// Reports what the engine's own tests find.
    pub fn find(
        is_exact: bool,
        near: &[(usize, usize)],
        method: Method,
        pairs: &mut Pairs,
        common: &Common,
    ) -> Self {
        let (groups, mut unbilled) = (pairs.groups, Meter::new(pairs.meter.model()));
        let earlier = pairs.contacts().iter().map(|it| (it.ids, common.key(it.ids))).collect();
        let doubts = (&*pairs.test as &dyn Any).downcast_ref().map(RegisterTest::doubts);
        let (touching, hits, bent) = Default::default();
        let guess = Price::estimated("shapes that are beyond the routines", 0);
        let mut job = Self {
            tick: groups.tick,
            method,
            doubts,
            earlier,
            touching,
            hits,
            bent,
            guess,
            most: guess,
        };
        for &(i, j) in near {
            let standing = (!is_exact).then(|| [groups.a[i].standing(), groups.b[j].standing()]);
            let [a, b] = standing.as_ref().map_or([&groups.a[i], &groups.b[j]], |it| it.each_ref());
            let register = (&mut *pairs.test as &mut dyn Any).downcast_mut::<RegisterTest>();
            let is_suspect = register.as_ref().is_none_or(|register| register.suspects(a, b));
            let touch = match register {
                Some(register) => each_leg(a, b, &mut unbilled, |a, b, _| register.result(a, b)),
                None => a.sweep(b),
            };
            pairs.report_swept(i, j, touch);
            let key = common.key([a.id, b.id]);
            if let Some(touch) = touch {
                let time = (a.goes_straight() && b.goes_straight()).then_some(touch.time);
                job.hits.extend(key.filter(|_| !pairs.was_touching(i, j)).map(|key| (key, time)));
                job.touching.extend(touch.at_end.map(|_| ([a.id, b.id], key)));
            }
            if is_suspect && !(groups.a[i].goes_straight() && groups.b[j].goes_straight()) {
                let sides_meet =
                    a.side_bounds().any(|one| b.side_bounds().any(|it| it.overlaps(one)));
                job.bent
                    .extend(key.filter(|_| sides_meet).map(|key| ([a.clone(), b.clone()], key)));
            }
            if a.shape.as_box().is_none() || b.shape.as_box().is_none() {
                job.guess.cycles = job.guess.cycles.max(bound::guess([a, b]).cycles);
            }
        }
        job
    }

    /// Whether CLXDAT has a say about any of the suspects at `list`, which must then wait for the display.
    pub fn reads_register(&self, list: u32, names: &Names, board: &Board) -> bool {
        let flags = (list..).step_by(names.SUSPECT as usize).map(|at| board.word(at));
        let mut flags = flags.take_while(|flags| flags.cast_signed() >= 0);
        self.method == Method::BareClxdat || flags.any(|flags| flags == 1 << names.IN_VIEW_BIT)
    }

    /// Runs the routines from the first pair, or from the first of some `suspects`, to the hits.
    pub fn run(
        &self,
        (table, ran_last_tick): (&mut Table, bool),
        suspects: Option<u32>,
        common: &mut Common,
        (board, meter): (&mut Board, &mut Meter),
    ) {
        let names = common.names;
        let is_whole = suspects.is_none() && self.bent.is_empty();
        let mut could = timed(board, meter, |board| {
            table.restore(&self.earlier, self.hits.len(), ran_last_tick, board);
            let Some((list, doubts)) = suspects.zip(self.doubts) else {
                let routine = if is_whole { names.run_rule } else { names.find_hits };
                return common.call(routine, &[table.arg()], self.method, board);
            };
            let namer =
                if self.method == Method::Clxdat { names.name_exactly } else { names.name_blindly };
            let (bits, may_hide) =
                (Arg::D(0, doubts.bits.0.into()), Arg::D(1, doubts.may_hide.into()));
            let args = [table.arg(), Arg::A(0, list), Arg::A(1, namer), bits, may_hide];
            common.call(names.name_suspects, &args, self.method, board)
        });
        for ([a, b], key) in &self.bent {
            let mut call = |routine, pair: [&Body; 2], more: &[Arg], meter: &mut Meter| {
                could &= timed(board, meter, |board| {
                    let args = common.arguments(pair, table.address, board);
                    args.is_some_and(|args| {
                        common.call(routine, &[&args, more].concat(), self.method, board)
                    })
                });
            };
            each_leg(a, b, meter, |a, b, meter| {
                call(names.touch_leg, [a, b], &[], meter);
                a.sweep(b)
            });
            call(names.end_legs, [&a.standing(), &b.standing()], &[Arg::D(6, *key as i32)], meter);
        }
        if !is_whole {
            timed(board, meter, |board| board.call(names.end_contacts, &[table.arg()]));
        }
        let agrees = table.agrees(&self.touching, &self.hits, board);
        common.disagreements += u64::from(could && !agrees);
        if !(could && agrees) {
            meter.charge(Price { cycles: self.guess.cycles.max(bound::PAIR), ..self.guess }, 1);
            meter.trust_at_most(Basis::Estimated);
        }
    }
}
