//! The second half of a picture: the work that the CPU and the blitter do, in the order they do it.

use super::routines::long;
use super::scene::Scene;
use super::worker::Worker;
use super::{Outcome, Stage, prices};
use crate::board::Arg;
use crate::chips::FixedDma;
use crate::display::{Field, Layout};
use beamtime::math::IVec2;

impl Stage {
    /// Draws the scenery and the panel of a new screen, sets its text and fills its lists.
    pub(crate) fn paint_first_screen(&mut self, worker: &mut Worker) -> Outcome {
        self.bitmaps.iter_mut().for_each(|bitmap| bitmap.load(worker));
        self.panel.draw(worker);
        self.text[0].stamps.iter().for_each(|line| self.lettering.set(line.key, worker));
        worker.call("finish_blit", &[]);
        self.bitmaps
            .iter()
            .zip(&mut self.dots)
            .try_for_each(|(it, dots)| dots.update(it, worker))?;
        self.bobs.iter_mut().flatten().chain(&mut self.text).try_for_each(|it| it.update(worker))
    }

    pub(crate) fn paint(&mut self, worker: &mut Worker, scene: &Scene) -> Outcome {
        let Self { bitmaps, bobs, dots, text, lettering, layout, .. } = self;
        worker.job(["draw/scroll", "draw/scroll blits"], |worker| {
            bitmaps.iter_mut().for_each(|bitmap| bitmap.scroll(worker));
        });
        // Where a dot has scrolled out of the bitmap, its memory may be due for a new tile.
        worker.job(["draw/erase dots"; 2], |worker| {
            let fields = bitmaps.iter().zip(&mut *dots);
            fields.for_each(|(bitmap, dots)| dots.erase(bitmap, bitmap.is_wiped(*layout), worker));
        });
        worker.job(["draw/restore", "draw/restore blits"], |worker| {
            for (n, bitmap) in bitmaps.iter_mut().enumerate() {
                if bitmap.is_wiped(*layout) {
                    bitmap.wipe(worker)
                } else {
                    bitmap.restore(worker)
                }
                let lists = bobs[n].iter().chain(text.iter().filter(|_| n == 0));
                let notes: usize = lists.map(|list| list.most_notes(bitmap)).sum();
                bitmap.make_room(notes + dots[n].most_notes(), worker)?;
            }
            Outcome::Ok(())
        })?;
        worker.job(["draw/bobs", "draw/bob blits"], |worker| {
            for (bitmap, lists) in bitmaps.iter_mut().zip(bobs) {
                lists.iter_mut().try_for_each(|list| list.update(worker))?;
                lists[0].draw(0..lists[0].stamps.len(), bitmap, worker);
            }
            Outcome::Ok(())
        })?;
        worker.job(["draw/dots"; 2], |worker| {
            for (bitmap, dots) in bitmaps.iter_mut().zip(dots) {
                dots.update(bitmap, worker)?;
                for n in 0..dots.lists.len() {
                    if !dots.lists[n].kind.is_decoration {
                        dots.draw(n, 0..dots.lists[n].listed.len(), bitmap, worker);
                    }
                }
            }
            Outcome::Ok(())
        })?;
        worker.job(["draw/text", "draw/text blits"], |worker| {
            text.iter_mut().try_for_each(|list| list.update(worker))?;
            for line in &text[0].stamps {
                worker.work_for(line.owner.label);
                lettering.set(line.key, worker);
            }
            text[0].draw(0..text[0].stamps.len(), &mut bitmaps[0], worker);
            Outcome::Ok(())
        })?;
        worker.job(["draw/panel", "draw/panel blits"], |worker| self.panel.draw(worker));
        self.turn_colours(&scene.palette, scene.tick.0);
        self.copper.lists.swap(0, 1);
        worker.job(["draw/off screen"; 2], |worker| worker.estimate(prices::CULL, self.culled));
        self.show(0, worker)
    }

    /// Writes the chains of sprites and the copper list. `round` is 1 if that has been done once.
    pub(super) fn show(&mut self, round: usize, worker: &mut Worker) -> Outcome {
        worker.job(["draw/sprites", "draw/sprite blits"], |worker| {
            self.draw_sprites(round, worker)
        })?;
        let colours = self.colours();
        worker.job(["draw/colours"; 2], |worker| self.write_colours(colours, round, worker))?;
        worker.job(["draw/copper list"; 2], |worker| self.write_list(round, worker));
        let list = self.copper.lists[0].block.address;
        self.readout.read(worker.board.ram(), list, self.layout, self.scrolls, &mut self.video);
        Ok(())
    }

    fn draw_sprites(&mut self, round: usize, worker: &mut Worker) -> Outcome {
        let (mut uses, mut labels) = (Vec::new(), Vec::new());
        let chain_ends = worker.board.address("chain_ends") as u16;
        for (request, strip, half, channel) in self.multiplexer.uses() {
            let corner = request.corner.wrapping_sub(request.owner.at) + strip.area.min;
            let ([record, rows], height) =
                ([request.record, strip.halves[half]].map(long), strip.area.size().y);
            let middle = [corner.y, corner.x, height, 0x10 * half as i32].map(|it| it as u16);
            let chain = chain_ends + 4 * u16::from(channel);
            uses.extend(record.into_iter().chain(middle).chain(rows).chain([chain]));
            labels.push(request.owner.label);
            worker.work_for(request.owner.label);
            worker.estimate(prices::CHANNEL, usize::from(half == 0 && round == 0));
        }
        let (list, table) = (&mut self.copper.lists[0], &mut self.sprite_uses[round]);
        if !std::mem::replace(&mut list.has_sprites, !uses.is_empty()) && uses.is_empty() {
            return Ok(());
        }
        table.fit(2 * uses.len(), worker.memory, worker.board)?;
        worker.board.decide(table.address, &uses);
        let count = Arg::D(7, labels.len() as i32);
        let args = [
            Arg::A(0, table.address),
            Arg::A(1, list.chains),
            Arg::D(6, self.layout.height),
            count,
        ];
        let mut labels = labels.into_iter();
        worker.work_for(None);
        worker.call_for_each(["draw_sprites", "next_sprite"], &args, |_| labels.next().flatten());
        Ok(())
    }

    pub(crate) fn scenery_value(&self, field: Field, at: IVec2) -> u8 {
        let bitmap = self.bitmaps.get(field as usize);
        let scenery =
            bitmap.and_then(|bitmap| Some((&bitmap.scroller.as_ref()?.scenery, bitmap.view)));
        scenery.map_or(0, |(scenery, view)| scenery.value(at - self.camera + view.min))
    }

    pub(crate) fn stamps(&self, field: Field) -> usize {
        let text = if field == Field::Front { self.text[0].stamps.len() } else { 0 };
        text + self.bobs[field as usize][0].seen().count()
    }

    /// The DMA of a frame that shows this picture.
    pub(crate) fn dma(&self) -> FixedDma {
        let Layout { planes, height, panel, panel_planes, .. } = self.layout;
        let line = |y: i32| FixedDma::WINDOW_TOP + y as usize;
        let mut dma = FixedDma::default();
        dma.add_planes(line(0)..line(height), planes, self.scrolls);
        dma.add_planes(
            line(height + self.layout.panel_gap())..line(height + panel),
            panel_planes,
            self.scrolls,
        );
        for sprite in &self.video.sprites {
            dma.add_sprite(sprite.channel, line(sprite.area().min.y)..line(sprite.area().max.y));
        }
        self.readout.moves.iter().for_each(|&(line, moves)| dma.add_copper(line, moves));
        dma
    }
}
