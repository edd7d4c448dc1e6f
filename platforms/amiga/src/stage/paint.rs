//! The second half of a picture: the work that the CPU and the blitter do, in the order they do it.

use super::multiplexer::reuses;
use super::worker::Worker;
use super::{Stage, prices};
use crate::chips::{ChipRam, FixedDma};
use crate::display::{Field, Layout, REGISTERS};
use beamtime::math::IVec2;

/// The copper's moves at the top of a frame, besides colours and plane pointers: the sprite
/// pointers, three BPLCONs, two modulos, and the edges of the window and of the fetch.
const FIXED_MOVES: usize = 16 + 3 + 2 + 4;

impl Stage {
    pub(super) fn paint(&mut self, worker: &mut Worker) {
        let bitmaps = &mut self.bitmaps;
        worker.job(["draw/scroll", "draw/scroll blits"], |worker| {
            bitmaps.iter_mut().for_each(|bitmap| bitmap.scroll(worker));
        });
        worker.job(["draw/restore", "draw/restore blits"], |worker| {
            if self.layout.clearing {
                bitmaps.iter_mut().for_each(|bitmap| bitmap.wipe(worker));
            }
            bitmaps.iter_mut().for_each(|bitmap| bitmap.restore(worker));
        });
        worker.cpu_job("draw/erase dots", |worker| {
            bitmaps.iter_mut().for_each(|bitmap| bitmap.erase(worker))
        });
        worker.job(["draw/bobs", "draw/bob blits"], |worker| {
            worker.list(prices::BLIT_LIST, self.bobs.len());
            self.bobs.iter().for_each(|bob| bitmaps[bob.field as usize].stamp(worker, bob.cutout));
        });
        worker.cpu_job("draw/dots", |worker| {
            worker.list(prices::DOT_LIST, self.dots.len());
            for &(field, area, colour) in &self.dots {
                bitmaps[field as usize].plot(worker, area, colour);
            }
        });
        worker.job(["draw/text", "draw/text blits"], |worker| {
            worker.cpu(prices::GLYPH, self.new_glyphs);
            self.lines_of_text.iter().for_each(|&line| bitmaps[0].stamp(worker, line));
            self.panel.draw(worker);
        });
        worker.cpu_job("draw/off screen", |worker| worker.cpu(prices::CULL, self.culled));
        worker.cpu_job("draw/sprites", |worker| self.point_video(worker));
        worker.cpu_job("draw/colours", |worker| self.write_colours(worker));
    }

    fn point_video(&mut self, worker: &mut Worker) {
        let fields = self.bitmaps.len() as u8;
        let plane = |n: u8| self.bitmaps[usize::from(n % fields)].bitplane(n / fields);
        self.video.planes.clear();
        self.video.planes.extend((0..self.layout.planes).map(plane));
        self.video.sprites.clear();
        self.video.sprites.extend(self.multiplexer.sprites());
        worker.cpu(prices::SPRITE, self.video.sprites.len());
        worker.cpu(prices::SPRITE_REUSE, reuses(&self.video.sprites).count());
    }

    /// Charges for the colours that differ in the copper list of this buffer, two ticks old.
    fn write_colours(&mut self, worker: &mut Worker) {
        self.colours = std::array::from_fn(|register| self.inks.shown(register));
        self.multiplexer.colour(&self.inks, &mut self.colours, &mut self.changes);
        self.changes.sort_by_key(|change| change.line);
        self.written.swap(0, 1);
        let (colours, changes) =
            self.written[0].get_or_insert_with(|| (self.colours, self.changes.clone()));
        let new_colours = self.colours.iter().zip(&*colours).filter(|(new, old)| new != old);
        let kept_changes = self.changes.iter().zip(&*changes).filter(|(new, old)| new == old);
        // A change is a wait and a move.
        worker.cpu(
            prices::COPPER_MOVE,
            new_colours.count() + 2 * (self.changes.len() - kept_changes.count()),
        );
        *colours = self.colours;
        changes.clone_from(&self.changes);
    }

    pub(crate) fn scenery_value(&self, ram: &ChipRam, field: Field, at: IVec2) -> u8 {
        let bitmap = self.bitmaps.get(field as usize);
        let scenery =
            bitmap.and_then(|bitmap| Some((&bitmap.scroller.as_ref()?.scenery, bitmap.view)));
        scenery.map_or(0, |(scenery, view)| scenery.value(ram, at - self.camera + view.min))
    }

    pub(crate) fn stamps(&self, field: Field) -> usize {
        let text = if field == Field::Front { self.lines_of_text.len() } else { 0 };
        text + self.bobs.iter().filter(|bob| bob.field == field).count()
    }

    /// The DMA of a frame that shows this picture.
    pub(crate) fn dma(&self) -> FixedDma {
        let Layout { planes, height, panel, .. } = self.layout;
        let line = |y: i32| FixedDma::WINDOW_TOP + y.clamp(0, height) as usize;
        let mut dma = FixedDma::default();
        dma.add_planes(line(0)..line(height), planes, self.scrolls);
        dma.add_copper(0, FIXED_MOVES + REGISTERS + 2 * usize::from(planes));
        for sprite in &self.video.sprites {
            dma.add_sprite(sprite.channel, line(sprite.area().min.y)..line(sprite.area().max.y));
        }
        // A reuse loads the channel's pointer and both control words.
        reuses(&self.video.sprites)
            .for_each(|sprite| dma.add_copper(line(sprite.position.y - 1), 4));
        for (split, _) in self.video.planes.iter().filter_map(|plane| plane.split) {
            dma.add_copper(line(split as i32), 2);
        }
        for changes in self.changes.chunk_by(|one, other| one.line == other.line) {
            dma.add_copper(line(changes[0].line.into()), changes.len());
        }
        if panel > 0 {
            dma.add_planes(
                line(height)..line(height) + panel as usize,
                Layout::PANEL_PLANES,
                false,
            );
            // Two pointers, four colours, two BPLCONs, two modulos and the start of the fetch.
            dma.add_copper(line(height), 4 + 4 + 2 + 2 + 1);
        }
        dma
    }
}
