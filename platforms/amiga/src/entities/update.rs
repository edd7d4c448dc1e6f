//! Running the routines that spawn and move entities, and charging what they take.

use super::decisions::place_of;
use super::field;
use super::pools::{Pool, last_of};
use super::records::Records;
use super::routines::{JOBS_BEFORE_SLIDING, Job};
use super::sliding::Sliding;
use super::state::States;
use crate::board::{Arg, Board, SharedBoard};
use beamtime::budget::{Category, Price};
use beamtime::collision::GroupSet;
use beamtime::prelude::*;

/// One routine's work for an entity that has no record: that of `move_pool`, the longest.
const UNRECORDED: Price = Price::estimated("game/entities with no record", 122);
/// The sine and cosine, already zoomed: movem.w n(a1),d2-d3 24. Four times move.w 4; muls 70.
/// Twice add.l 8. Then the sums of `follow_parents`, 132.
const TURNED_PARENT: Price = Price::estimated("game/parent", 336 + 132);
/// A leg of a patrol is a velocity and a timer: one pass each of `move_pool` and `count_timers`.
const PATROL: Price = Price::estimated("game/patrol", 122 + 48);

fn pointer(register: u8, address: u16) -> Arg {
    Arg::A(register, address.into())
}

fn run_on<'a>(routine: u32, pools: impl Iterator<Item = &'a Pool>, board: &mut Board) {
    for pool in pools.filter(|pool| pool.count > 0) {
        board.call(routine, &[pointer(0, pool.address)]);
    }
}

impl Records {
    fn despawn(&mut self, board: &mut Board) {
        let routines = &self.routines;
        for first in self.pools.new_blocks.drain(..) {
            board.call(routines.free_records, &[pointer(0, first), pointer(1, last_of(first))]);
        }
        for &[record, pool] in &self.plan.despawns {
            board.call(routines.despawn, &[pointer(0, record), pointer(2, pool)]);
        }
        for &[record, old, new] in &self.plan.changes {
            let args = [pointer(0, record), pointer(2, old), pointer(1, new)];
            board.call(routines.change_pool, &args);
        }
    }

    fn spawn_planned(&mut self, board: &mut Board) {
        for run in std::mem::take(&mut self.plan.spawns).chunk_by(PartialEq::eq) {
            board.call(self.routines.spawn, &[pointer(1, run[0]), Arg::D(7, run.len() as i32 - 1)]);
            let pool = self.pools.all.iter_mut().find(|pool| pool.address == run[0]);
            pool.expect("it was spawned in a pool").count += run.len();
        }
    }

    fn follow(&self, board: &mut Board) {
        let pools = || self.pools.all.iter();
        for depth in 1..=pools().map(|pool| pool.kind.depth).max().unwrap_or(0) {
            run_on(
                self.routines.follow_parents,
                pools().filter(|it| it.kind.depth == depth),
                board,
            );
        }
    }

    /// Stores each position that the routines have not arrived at.
    fn put_right(&mut self, board: &mut Board) {
        for &(record, words) in &self.plan.places {
            if place_of(record.into(), board) != words {
                self.mistakes += 1;
                board.store(u32::from(record) + field::X, &words[..2]);
                board.store(u32::from(record) + field::FRACTION, &words[2..]);
            }
        }
    }
}

pub(super) fn decide(
    (states, sliding, tick): (Res<States>, Res<Sliding>, Res<Tick>),
    (mut records, board): (ResMut<Records>, Res<SharedBoard>),
) {
    let board = &mut *board.lock();
    for state in &states.all {
        let slider = sliding.moving.iter().find(|body| body.entity == state.key.entity);
        records.decide(
            state,
            slider.map(|body| [body.before.at, body.before.velocity]),
            *tick,
            board,
        );
    }
}

pub(super) fn run(
    (mut records, mut sliding, states): (ResMut<Records>, ResMut<Sliding>, Res<States>),
    (board, mut ledger): (Res<SharedBoard>, ResMut<Ledger>),
) {
    let (records, board, ledger) = (&mut *records, &mut *board.lock(), &mut *ledger);
    if records.plan.is_first {
        board.while_loading(|board| {
            records.despawn(board);
            records.spawn_planned(board);
        });
    }
    board.charge(ledger, Category::Game, "game/spawning", |board| records.despawn(board));
    if !records.plan.is_paused && !records.plan.is_first {
        let run = |jobs: &[Job], board: &mut Board, ledger: &mut Ledger| {
            for &(span, routine, is_needed) in jobs {
                let pools = records.pools.all.iter().filter(|pool| is_needed(&pool.kind));
                board.charge(ledger, Category::Game, span, |board| run_on(routine, pools, board));
            }
        };
        let (before, after) = records.routines.jobs.split_at(JOBS_BEFORE_SLIDING);
        sliding.steer(board, ledger);
        run(before, board, ledger);
        sliding.slide(board, ledger);
        run(after, board, ledger);
    }
    board.charge(ledger, Category::Game, "game/spawning", |board| records.spawn_planned(board));
    board.charge(ledger, Category::Game, "game/parent", |board| records.follow(board));
    let start = board.now();
    records.put_right(board);
    let repairs = Price::estimated("game/motion beyond the routines", (board.now() - start).0);
    ledger.charge_elapsed(Category::Game, repairs);
    let estimates = [
        (UNRECORDED, records.plan.unrecorded_jobs),
        (TURNED_PARENT, states.placed_otherwise),
        (PATROL, states.patrols),
    ];
    for (price, times) in estimates {
        ledger.charge(Category::Game, Price { cycles: price.cycles.times(times), ..price });
    }
}

pub(crate) fn keep_positions(
    records: Res<Records>,
    (board, mut ledger): (Res<SharedBoard>, ResMut<Ledger>),
) {
    let has_bodies = |pool: &Pool| pool.count > 0 && pool.kind.groups != GroupSet::default();
    if records.pools.all.iter().any(has_bodies) {
        let keep = |board: &mut Board| {
            for (first, count) in records.pools.runs() {
                let size = Arg::D(0, (count as i32) << 6 | 2);
                board.call(records.routines.keep_positions, &[size, pointer(0, first)]);
            }
        };
        board.lock().charge(&mut ledger, Category::Collision, "collision/last positions", keep);
    }
}
