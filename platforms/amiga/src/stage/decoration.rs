//! What is drawn last, and only if the frame has room for it.

use super::bitmap::longest;
use super::multiplexer::Request;
use super::worker::Worker;
use super::{Outcome, Owner, Stage, prices};
use crate::{Field, Placement};
use beamtime::budget::Gate;
use beamtime::prelude::*;
use std::ops::Range;

/// A list of decoration on the board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum List {
    Bobs(usize),
    Dots(usize, usize),
    Text,
}

/// One piece of decoration.
enum Extra {
    /// A list, and its place there.
    Listed(List, usize),
    Sprite(Request),
}

impl Stage {
    /// Draws tiles ahead, and then offers the gate each piece in spawn order. Taking it out again
    /// must fit too.
    pub(crate) fn decorate(&mut self, worker: &mut Worker, gate: &Gate) -> Outcome {
        for bitmap in &mut self.bitmaps {
            worker.job(["draw/scroll", "draw/scroll blits"], |worker| {
                bitmap.draw_ahead(self.layout.planes, worker)
            });
        }
        let (mut batch, mut due) = (Vec::new(), Cycles::ZERO);
        // What writing the sprites and the copper list again could take.
        let mut for_sprites = Cycles::ZERO;
        for (owner, extra) in self.extras() {
            let most = match &extra {
                &Extra::Listed(list, n) => self.most_for(list, n),
                Extra::Sprite(request) => {
                    self.most_for_sprite(request, for_sprites == Cycles::ZERO)
                }
            };
            if !gate.admits(worker.ledger, due + for_sprites + most) {
                continue;
            }
            match extra {
                Extra::Listed(list, n) => {
                    self.placements.add(owner.entity, self.placement(list, n));
                    batch.push((list, n));
                    due += most;
                }
                Extra::Sprite(request) => {
                    worker.job(["draw/decoration"; 2], |worker| {
                        worker.work_for(owner.label);
                        worker.estimate(prices::CHANNEL, request.strips().len());
                    });
                    let fits =
                        self.with_limits(|sprites, limits| sprites.squeeze_in(request, limits));
                    for_sprites += most * u32::from(fits);
                }
            }
            // Pieces are drawn together, until they could take a third of the room that is left.
            if due * 3 >= worker.ledger.budget() - worker.ledger.total() {
                self.draw_batch(&mut batch, worker);
                due = Cycles::ZERO;
            }
        }
        self.draw_batch(&mut batch, worker);
        if for_sprites > Cycles::ZERO {
            self.multiplexer.placements().for_each(|(entity, it)| self.placements.add(entity, it));
            self.show(1, worker)?;
        }
        Ok(())
    }

    /// All the decoration that is on the screen, oldest first.
    fn extras(&mut self) -> Vec<(Owner, Extra)> {
        let mut extras: Vec<_> =
            self.late_sprites.drain(..).map(|it| (it.owner, Extra::Sprite(it))).collect();
        let bobs =
            self.bobs.iter().enumerate().map(|(field, lists)| (List::Bobs(field), &lists[1]));
        for (list, stamps) in bobs.chain([(List::Text, &self.text[1])]) {
            extras.extend(stamps.seen().map(|(n, stamp)| (stamp.owner, Extra::Listed(list, n))));
        }
        for (field, dots) in self.dots.iter().enumerate() {
            for (list, dots) in dots.lists.iter().enumerate().filter(|it| it.1.kind.is_decoration) {
                let seen = dots.listed.iter().enumerate().filter(|(_, plot)| plot.is_seen);
                extras.extend(
                    seen.map(|(n, plot)| (plot.owner, Extra::Listed(List::Dots(field, list), n))),
                );
            }
        }
        extras.sort_by_key(|(owner, _)| owner.order);
        extras
    }

    fn placement(&self, list: List, n: usize) -> Placement {
        let (field, values) = match list {
            List::Bobs(field) => (field, self.bobs[field][1].stamps[n].values),
            List::Dots(field, list) => (field, 1 << self.dots[field].lists[list].kind.colour),
            List::Text => (0, self.text[1].stamps[n].values),
        };
        Placement::Playfield { field: [Field::Front, Field::Back][field], values }
    }

    fn most_for(&self, list: List, n: usize) -> Cycles {
        let planes = self.layout.planes;
        match list {
            List::Bobs(field) => {
                self.bitmaps[field].most_to_stamp(self.bobs[field][1].stamps[n].cutout, planes)
            }
            List::Dots(field, list) => {
                self.dots[field].lists[list].most_to_plot(&self.bitmaps[field], planes)
            }
            List::Text => {
                let line = &self.text[1].stamps[n];
                self.lettering.most_to_set(line.key, planes)
                    + self.bitmaps[0].most_to_stamp(line.cutout, planes)
            }
        }
    }

    /// The first has to pay for doing all the other sprites, and the copper list, again.
    fn most_for_sprite(&self, request: &Request, is_first: bool) -> Cycles {
        let one = |rows: i32| prices::MOST_SPRITE + longest(4 * rows as u32, self.layout.planes);
        let own = |rows| {
            one(rows) * request.width().into()
                + prices::MOST_COLOUR.times(request.sheet.colours.len())
        };
        let others = self.video.sprites.iter().map(|sprite| one(sprite.area().size().y));
        let colours = prices::MOST_COLOUR.times(self.readout.changes.len() + 16);
        let again =
            if is_first { prices::MOST_LIST + colours + others.sum() } else { Cycles::ZERO };
        again + request.strips().iter().map(|strip| own(strip.area.size().y)).sum()
    }

    /// Neighbours in a list are drawn by one call.
    fn draw_batch(&mut self, batch: &mut Vec<(List, usize)>, worker: &mut Worker) {
        batch.sort_unstable();
        for run in batch.chunk_by(|one, next| (one.0, one.1 + 1) == *next) {
            let (list, first) = run[0];
            worker.job(["draw/decoration", "draw/decoration blits"], |worker| {
                self.draw_run(list, first..first + run.len(), worker);
            });
        }
        batch.clear();
    }

    fn draw_run(&mut self, list: List, some: Range<usize>, worker: &mut Worker) {
        match list {
            List::Bobs(field) => self.bobs[field][1].draw(some, &mut self.bitmaps[field], worker),
            List::Dots(field, list) => {
                self.dots[field].draw(list, some, &mut self.bitmaps[field], worker)
            }
            List::Text => {
                let lines = self.text[1].stamps[some.clone()].iter();
                lines.for_each(|line| self.lettering.set(line.key, worker));
                self.text[1].draw(some, &mut self.bitmaps[0], worker);
            }
        }
    }
}
