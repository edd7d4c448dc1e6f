//! Having the board do the work of a picture, and sharing out its time among spans.

use super::memory::Memory;
use super::routines::Routines;
use crate::Bus;
use crate::board::{Arg, Board};
use crate::chips::Blit;
use beamtime::budget::{Basis, Category, Price, intern};
use beamtime::prelude::*;

/// The names of a job's two spans: the CPU's work, and the time for which the blitter holds it up.
pub(super) type Job = [&'static str; 2];

pub(crate) struct Worker<'a> {
    pub board: &'a mut Board,
    pub memory: &'a mut Memory,
    pub routines: &'a mut Routines,
    bus: &'a Bus,
    pub ledger: &'a mut Ledger,
    /// Whom the work is for.
    label: Option<Label>,
    /// How far the time has been shared out.
    shared: Clock,
    shares: Vec<(Share, Cycles)>,
}

/// The time in the tick, and the total time of all blits so far.
type Clock = (Cycles, u64);

/// The time of a job that makes one span. A blit's is derived.
#[derive(Clone, Copy, PartialEq)]
struct Share {
    label: Option<Label>,
    basis: Basis,
}

fn clock(board: &Board) -> Clock {
    (board.now(), board.time_blitting())
}

impl<'a> Worker<'a> {
    pub fn new(
        board: &'a mut Board,
        memory: &'a mut Memory,
        routines: &'a mut Routines,
        bus: &'a Bus,
        ledger: &'a mut Ledger,
    ) -> Self {
        let (label, shared, shares) = Default::default();
        Self { board, memory, routines, bus, ledger, label, shared, shares }
    }

    /// Charges all that `work` does. Its kinds of time alternate, but each is one span.
    pub fn job<T>(&mut self, [cpu, blits]: Job, work: impl FnOnce(&mut Self) -> T) -> T {
        self.board.catch_up(self.ledger.total());
        (self.label, self.shared) = (None, clock(self.board));
        self.shares.clear();
        let result = work(self);
        self.share_out(clock(self.board));
        for (Share { label, basis }, cycles) in self.shares.drain(..) {
            let name = match label {
                Some(Label(label)) => intern(&format!("draw/{label}")),
                None if basis == Basis::Derived => blits,
                None => cpu,
            };
            self.ledger.charge_elapsed(Category::Draw, Price { name, cycles, basis });
        }
        result
    }

    /// Does `work` while the display is off to load a scene, and returns its time.
    pub fn while_loading<E>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<(), E>,
    ) -> Result<Cycles, E> {
        let interrupted = self.board.begin_loading();
        self.board.tape.iter_mut().for_each(|tape| tape.is_new_scene = true);
        self.shared = clock(self.board);
        let (result, time) = (work(self), self.board.end_loading(interrupted));
        result.map(|()| time)
    }

    /// Puts the work from here to the end of the job down to `label`.
    pub fn work_for(&mut self, label: Option<Label>) {
        if label != self.label {
            self.share_out(clock(self.board));
            self.label = label;
        }
    }

    pub fn call(&mut self, routine: &str, args: &[Arg]) {
        self.board.call(self.board.address(routine), args);
    }

    /// Calls a routine that works through a list. Each time that it comes to the label `each`,
    /// `label_of` says whom the work from there on is for.
    pub fn call_for_each(
        &mut self,
        [routine, each]: [&str; 2],
        args: &[Arg],
        mut label_of: impl FnMut(&Board) -> Option<Label>,
    ) {
        let (routine, each) = (self.board.address(routine), self.board.address(each));
        let mut stops = Vec::new();
        // A blit that is still running belongs to the entry before.
        self.board.call_stopping(routine, args, each, |it| {
            stops.push(((it.time_at_rest(), it.time_blitting()), label_of(it)));
        });
        for (clock, label) in stops {
            self.share_out(clock);
            self.label = label;
        }
    }

    /// Takes the time of work that the host does in the 68000's place.
    pub fn estimate(&mut self, price: Price, times: usize) {
        if times > 0 {
            self.share_out(clock(self.board));
            let start = self.board.now();
            self.board.catch_up(start + self.bus.cpu_time(start, price.cycles.times(times)));
            self.shared = clock(self.board);
            self.spend(price.basis, self.board.now() - start);
        }
    }

    /// Gets on with the game's floating logic, for as long as a blit that has just begun leaves room.
    pub fn think_beside(&mut self, blit: &Blit) {
        let (mut start, jobs) = (self.board.now(), self.ledger.floating());
        let mut room = self.bus.work_beside(start, blit, jobs.iter().map(|job| job.left).sum());
        let passes = room.0 / crate::runtime::DELAY_PASS;
        for job in 0..jobs.len() {
            let used = self.ledger.hide(job, start, room);
            (start, room) = (start + used, room - used);
        }
        if passes > 0 {
            self.call("delay", &[Arg::D(0, passes as i32)]);
        }
    }

    fn share_out(&mut self, clock: Clock) {
        let (start, blitting) = std::mem::replace(&mut self.shared, clock);
        let time = clock.0 - start;
        let blits = time.min(Cycles((clock.1 - blitting) as u32));
        self.spend(Basis::Measured, time - blits);
        self.spend(Basis::Derived, blits);
    }

    fn spend(&mut self, basis: Basis, time: Cycles) {
        let share = Share { label: self.label, basis };
        match self.shares.iter_mut().find(|(known, _)| *known == share) {
            Some((_, sum)) => *sum += time,
            None => self.shares.push((share, time)),
        }
    }
}
