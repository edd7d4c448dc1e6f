//! The second half of a picture: the work that the CPU and the blitter do, in the order they do it.

use super::multiplexer::reuses;
use super::scene::Scene;
use super::worker::Worker;
use super::{Stage, prices};
use crate::chips::{ChipRam, FixedDma};
use crate::display::{Field, Layout, REGISTERS};
use beamtime::math::IVec2;

/// The copper's moves at the top of a frame, besides colours and plane pointers: the sprite
/// pointers, three BPLCONs, two modulos, and the edges of the window and of the fetch.
const FIXED_MOVES: usize = 16 + 3 + 2 + 4;

impl Stage {
    /// If the screen `is_new`, its scenery and its panel are drawn, and its text is set, as part of loading.
    pub(super) fn paint(&mut self, worker: &mut Worker, scene: &Scene, is_new: bool) {
        let bitmaps = &mut self.bitmaps;
        if is_new {
            worker.load(|worker| {
                bitmaps.iter_mut().for_each(|bitmap| bitmap.load(worker));
                self.panel.draw(worker);
                self.lines_of_text.iter_mut().for_each(|(line, _)| line.set_beforehand(worker));
            });
        }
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
            for bob in &self.bobs {
                bitmaps[bob.field as usize].stamp(worker, bob.cutout, bob.owner.label);
            }
        });
        worker.cpu_job("draw/dots", |worker| {
            worker.list(prices::DOT_LIST, self.dots.len());
            for dot in &self.dots {
                bitmaps[dot.field as usize].plot(worker, dot.area, dot.colour, dot.owner.label);
            }
        });
        worker.job(["draw/text", "draw/text blits"], |worker| {
            for (line, owner) in &self.lines_of_text {
                worker.work_for(owner.label);
                line.set(worker);
                bitmaps[0].stamp(worker, line.cutout, owner.label);
            }
        });
        worker.job(["draw/panel", "draw/panel blits"], |worker| self.panel.draw(worker));
        worker.cpu_job("draw/off screen", |worker| worker.cpu(prices::CULL, self.culled));
        worker.cpu_job("draw/sprites", |worker| self.point_video(worker));
        worker.cpu_job("draw/colours", |worker| {
            self.write_colours(worker, &scene.palette, scene.tick.0);
        });
    }

    fn point_video(&mut self, worker: &mut Worker) {
        let fields = self.bitmaps.len() as u8;
        let plane = |n: u8| self.bitmaps[usize::from(n % fields)].bitplane(n / fields);
        self.video.planes.clear();
        self.video.planes.extend((0..self.layout.planes).map(plane));
        self.video.sprites.clear();
        self.video.sprites.extend(self.multiplexer.sprites().map(|(sprite, _)| sprite));
        for ((_, request), is_reuse) in self.multiplexer.sprites().zip(reuses(&self.video.sprites))
        {
            worker.work_for(request.label);
            worker.cpu(prices::SPRITE, 1);
            worker.cpu(prices::SPRITE_REUSE, is_reuse.into());
        }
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
        let Layout { planes, height, panel, panel_planes, .. } = self.layout;
        let line = |y: i32| FixedDma::WINDOW_TOP + y.clamp(0, height) as usize;
        let mut dma = FixedDma::default();
        dma.add_planes(line(0)..line(height), planes, self.scrolls);
        dma.add_copper(0, FIXED_MOVES + REGISTERS + 2 * usize::from(planes));
        for sprite in &self.video.sprites {
            dma.add_sprite(sprite.channel, line(sprite.area().min.y)..line(sprite.area().max.y));
        }
        // A reuse loads the channel's pointer and both control words.
        let reused = self.video.sprites.iter().zip(reuses(&self.video.sprites)).filter(|it| it.1);
        reused.for_each(|(sprite, _)| dma.add_copper(line(sprite.position.y - 1), 4));
        for (split, _) in self.video.planes.iter().filter_map(|plane| plane.split) {
            dma.add_copper(line(split as i32), 2);
        }
        for changes in self.colouring.changes().chunk_by(|one, other| one.line == other.line) {
            dma.add_copper(line(changes[0].line.into()), changes.len());
        }
        if panel > 0 {
            let top = line(height) + self.layout.panel_gap() as usize;
            dma.add_planes(top..line(height) + panel as usize, panel_planes, false);
            // The pointers, the colours, two BPLCONs, two modulos and the start of the fetch.
            let planes = usize::from(panel_planes);
            dma.add_copper(line(height), 2 * planes + (1 << planes) + 2 + 2 + 1);
        }
        dma
    }
}
