//! Keeping the clean copy of a playfield drawn as it scrolls.

use super::backdrop::Backdrop;
use super::planar::points;
use super::prices;
use super::ring::{PITCH, Patch, Ring};
use super::scenery::{Scenery, Store, cells};
use super::worker::Worker;
use crate::chips::{Blit, Channel, Minterm};
use crate::display::DisplayError;
use beamtime::prelude::*;

const COPY: u16 = Blit::USEA | Blit::USED;

/// A buffer with the scenery and nothing else, from which the shown buffers are restored.
pub(super) struct Scroller {
    pub scenery: Scenery,
    /// The entity whose scenery it showed in the last tick.
    entity: Option<Entity>,
    pub label: Option<Label>,
    /// The cells near the screen that have an animated tile.
    animated: usize,
    pub clean: u32,
    /// The pixels that showed in the last tick.
    view: Rect,
    /// The cells that the buffer has room for.
    held: Rect,
    /// Those of them that are not drawn yet, oldest first.
    waiting: Vec<IVec2>,
}

impl Scroller {
    pub fn new(scenery: Scenery, clean: u32) -> Self {
        Self {
            scenery,
            entity: None,
            label: None,
            animated: 0,
            clean,
            view: Rect::EMPTY,
            held: Rect::EMPTY,
            waiting: Vec::new(),
        }
    }

    /// Notes the cells that the map's changes and animations have made out of date. Only those near
    /// `view` are looked at, so the size of the map does not matter.
    pub fn follow(
        &mut self,
        backdrop: &Backdrop,
        view: Rect,
        store: &mut Store,
    ) -> Result<(), DisplayError> {
        self.label = backdrop.label;
        let is_other = std::mem::replace(&mut self.entity, backdrop.entity) != backdrop.entity;
        let near = held_for(view);
        let may_differ = is_other || backdrop.changed || self.animated > 0 || near != self.held;
        if !backdrop.source.is_map() || !may_differ {
            return Ok(());
        }
        let drawn = points(near.intersection(self.held));
        let before: Vec<_> = drawn.map(|cell| (cell, self.scenery.tile(cell))).collect();
        self.animated = 0;
        for cell in points(near) {
            self.animated += usize::from(self.scenery.refresh(&backdrop.source, cell, store)?);
        }
        for (cell, tile) in before {
            if self.scenery.tile(cell) != tile && !self.waiting.contains(&cell) {
                self.waiting.push(cell);
            }
        }
        Ok(())
    }

    /// Draws what `view` needs, and a share of what it is heading for, so that no tick has to draw a
    /// whole column. Each patch of the clean copy that changes is passed to `changed`.
    pub fn scroll(
        &mut self,
        worker: &mut Worker,
        ring: &mut Ring,
        view: Rect,
        mut changed: impl FnMut(Patch),
    ) {
        worker.cpu(prices::ANIMATED_TILE, self.animated);
        let (is_new, step) =
            (self.held.is_empty(), view.min - std::mem::replace(&mut self.view, view).min);
        let (shown, before) = (cells(view), self.held);
        self.held = held_for(view);
        let laps = ring.walk_to(shown.min.x);
        if laps != 0 && self.held.overlaps(before) {
            changed(self.carry_line(worker, *ring, laps));
        }
        if self.held != before {
            self.waiting.retain(|&cell| self.held.contains(cell));
            self.waiting.extend(points(self.held).filter(|&cell| !before.contains(cell)));
        }

        let ahead = cells(view.union(view.moved(16 * step.signum())));
        let speed = step.abs().min(IVec2::splat(16));
        let mut share = (speed.x * ahead.size().y + speed.y * ahead.size().x + 15) / 16;
        let due = self.waiting.extract_if(.., |&mut cell| {
            let early = share > 0 && ahead.contains(cell) && !shown.contains(cell);
            share -= i32::from(early);
            is_new || early || shown.contains(cell)
        });
        for cell in due {
            changed(draw_tile(worker, *ring, self.scenery.tile(cell), self.clean, cell));
        }
    }

    /// When the walk starts again, the line at one end of the ring moves to the other.
    fn carry_line(&self, worker: &mut Worker, ring: Ring, laps: i32) -> Patch {
        let (top, spare) = (self.clean, self.clean + ring.lines as u32 * ring.line_bytes());
        let (from, to, row) = if laps > 0 { (spare, top, 0) } else { (top, spare, ring.lines - 1) };
        let (a, d) = (Channel::new(from, 0), Channel::new(to, 0));
        worker.cpu(prices::RESTORE, 1);
        worker.blit(&Blit { a, d, ..Blit::new(COPY, Minterm::A, PITCH as u32, ring.depth.into()) });
        let first = 16 * self.held.min.y;
        let line = first + (row - ring.row(first)).rem_euclid(ring.lines);
        Patch { words: rect(self.held.min.x, line, PITCH, 1), planes: ring.all_planes() }
    }
}

/// The cells that a buffer has room for when it shows `view`.
fn held_for(view: Rect) -> Rect {
    let corner = cells(view).min - 1;
    rect(corner.x, corner.y, PITCH, Ring::lines_for(view.size().y) / 16)
}

fn draw_tile(worker: &mut Worker, ring: Ring, tile: u32, clean: u32, cell: IVec2) -> Patch {
    let patch = Patch { words: rect(cell.x, 16 * cell.y, 1, 16), planes: ring.all_planes() };
    let mut price = prices::TILE;
    ring.pieces(patch, false, |piece| {
        let skipped = 2 * u32::from(ring.depth) * (piece.line & 15) as u32;
        let (a, d) = (Channel::new(tile + skipped, 0), piece.channel(clean));
        worker.cpu(std::mem::replace(&mut price, prices::NEXT_BLIT), 1);
        worker.blit(&Blit { a, d, ..Blit::new(COPY, Minterm::A, 1, piece.rows) });
    });
    patch
}
