//! One playfield's two buffers: restoring the hidden one, and drawing in it.

use super::cutout::Cutout;
use super::inks::Bank;
use super::memory::Memory;
use super::prices;
use super::ring::{PITCH, Patch, Piece, Ring, set_bits};
use super::scenery::Scenery;
use super::scroller::Scroller;
use super::worker::Worker;
use crate::chips::{Bitplane, Blit, ChipRam, Minterm, Slot};
use crate::display::DisplayError;
use beamtime::prelude::*;

/// A buffer, and where it differs from the bare scenery.
#[derive(Default)]
struct Buffer {
    address: u32,
    blitted: Vec<(Patch, Option<Label>)>,
    plotted: Vec<(Patch, Option<Label>)>,
}

pub(super) struct Bitmap {
    pub bank: Bank,
    /// `None` for a playfield with no scenery, which has no need to scroll.
    pub scroller: Option<Scroller>,
    /// The playfield's pixels that show.
    pub view: Rect,
    ring: Ring,
    /// The first is being drawn.
    buffers: [Buffer; 2],
}

impl Bitmap {
    pub fn new(
        bank: Bank,
        window: Rect,
        scenery: Option<Scenery>,
        memory: &mut Memory,
        ram: &mut ChipRam,
    ) -> Result<Self, DisplayError> {
        let ring = Ring::new(bank.planes, window.size().y);
        let mut buffer = || memory.take(ram, "a screen buffer", ring.bytes().into());
        let buffers = [buffer()?, buffer()?].map(|address| Buffer { address, ..Buffer::default() });
        let scroller = scenery.map(|scenery| Ok(Scroller::new(scenery, buffer()?))).transpose()?;
        Ok(Self { bank, scroller, view: window, ring, buffers })
    }

    /// The chip RAM of its buffers.
    pub fn bytes(&self) -> u64 {
        u64::from(self.ring.bytes()) * (2 + u64::from(self.scroller.is_some()))
    }

    /// Draws the first screen in the clean copy, and copies that to both buffers or clears them.
    pub fn load(&mut self, worker: &mut Worker) {
        if let Some(scroller) = &mut self.scroller {
            scroller.scroll(worker, &mut self.ring, self.view, |_| ());
        }
        let words = self.held();
        for _ in 0..2 {
            self.buffers.swap(0, 1);
            self.ring.pieces(Patch { words, planes: self.ring.all_planes() }, false, |piece| {
                worker.cpu(prices::RESTORE, 1);
                worker.blit(&self.restoring(piece));
            });
        }
    }

    /// Turns to the other buffer, and brings the clean copy up to date with the view.
    pub fn scroll(&mut self, worker: &mut Worker) {
        self.buffers.swap(0, 1);
        let Self { scroller: Some(scroller), ring, view, buffers, .. } = self else { return };
        let label = scroller.label;
        worker.work_for(label);
        worker.cpu(prices::SCROLL, 1);
        let note = |patch| buffers.iter_mut().for_each(|it| it.blitted.push((patch, label)));
        scroller.scroll(worker, ring, *view, note);
    }

    /// Clears the whole window, if there is no scenery.
    pub fn wipe(&mut self, worker: &mut Worker) {
        if self.scroller.is_none() {
            let words = Rect { max: ivec2(self.view.max.x / 16, self.view.max.y), ..self.view };
            self.ring.pieces(Patch { words, planes: self.ring.all_planes() }, false, |piece| {
                worker.cpu(prices::RESTORE, 1);
                worker.blit_beside_logic(&self.restoring(piece));
            });
            self.buffers[0].blitted.clear();
            self.buffers[0].plotted.clear();
        }
    }

    /// Takes out the bobs that were drawn in this buffer, and copies in the new tiles.
    pub fn restore(&mut self, worker: &mut Worker) {
        worker.work_for(None);
        worker.list(prices::BLIT_LIST, self.buffers[0].blitted.len());
        for &(patch, label) in &self.buffers[0].blitted {
            worker.work_for(label);
            self.ring.pieces(self.still_held(patch), false, |piece| {
                worker.cpu(prices::RESTORE, 1);
                worker.blit(&self.restoring(piece));
            });
        }
        self.buffers[0].blitted.clear();
    }

    /// Takes out the dots. Planes that the scenery does not use need only be cleared.
    pub fn erase(&mut self, worker: &mut Worker) {
        let (clean, copied_planes) =
            self.scroller.as_ref().map_or((0, 0), |s| (s.clean, s.scenery.planes_used()));
        let buffer = self.buffers[0].address;
        worker.work_for(None);
        worker.list(prices::DOT_LIST, self.buffers[0].plotted.len());
        for &(patch, label) in &self.buffers[0].plotted {
            let (Patch { words, planes }, columns) = (self.still_held(patch), patch.words.size().x);
            worker.work_for(label);
            worker.cpu(prices::DOT_ERASE, columns as usize);
            worker.cpu(
                prices::DOT_COPY,
                if planes & copied_planes == 0 { 0 } else { columns as usize },
            );
            self.each_row(words, planes, |offset, plane| {
                let copied = copied_planes >> plane & 1 == 1;
                let price = if copied { prices::DOT_COPY_ROW } else { prices::DOT_CLEAR_ROW };
                worker.cpu(price, words.size().x as usize);
                for offset in (0..words.size().x as u32).map(|word| offset + 2 * word) {
                    *worker.ram.word_mut(buffer + offset) =
                        if copied { worker.ram.word(clean + offset) } else { 0 };
                }
            });
        }
        self.buffers[0].plotted.clear();
    }

    /// Cuts in a shape whose area is in screen coordinates.
    pub fn stamp(&mut self, worker: &mut Worker, cutout: Cutout, label: Option<Label>) {
        worker.work_for(label);
        let cutout = cutout.moved(self.view.min);
        let whole = cutout.words();
        let patch =
            Patch { words: whole.intersection(self.drawable()), planes: (1 << cutout.planes) - 1 };
        worker.cpu(prices::BOB_CLIP, usize::from(patch.words != whole));
        let mut price = prices::BOB;
        self.ring.pieces(patch, cutout.is_plain(), |piece| {
            worker.cpu(std::mem::replace(&mut price, prices::NEXT_BLIT), 1);
            worker.blit(&cutout.blit(
                piece,
                patch.words.min.x - whole.min.x,
                self.buffers[0].address,
            ));
        });
        self.buffers[0].blitted.push((patch, label));
    }

    /// The most that it can take to cut `cutout` in and take it out again, with `planes` displayed.
    pub fn most_to_stamp(&self, cutout: Cutout, planes: u8) -> Cycles {
        let words = cutout.moved(self.view.min).words().intersection(self.drawable());
        let patch = Patch { words, planes: (1 << cutout.planes) - 1 };
        let (mut blits, mut slots) = (0, 0);
        self.ring.pieces(patch, cutout.is_plain(), |piece| {
            // Four slots a word to cut it in and two to restore it, and five to start each blit.
            (blits, slots) = (blits + 1, slots + 6 * piece.width * piece.rows + 10);
        });
        let cpu = [prices::ARGUMENTS, prices::BLIT_LIST, prices::BOB, prices::BOB_CLIP];
        let each = prices::NEXT_BLIT.cycles + prices::RESTORE.cycles;
        // On the busiest line, each plane has 21 slots, and refresh, sound and sprites 24.
        let free = Slot::PER_LINE as u32 - 21 * u32::from(planes) - 24;
        cpu.iter().map(|price| price.cycles).sum::<Cycles>()
            + each.times(blits)
            + Cycles(2 * slots * Slot::PER_LINE as u32 / free)
    }

    /// The most that it can take to plot a dot and take it out again.
    pub fn most_to_plot(area: Rect, colour: u8) -> Cycles {
        use prices::*;
        let rows = area.size().y as usize * colour.count_ones() as usize;
        let once = [ARGUMENTS, DOT_LIST, DOT, DOT_SPLIT, DOT_ERASE, DOT_ERASE, DOT_COPY, DOT_COPY];
        let each_row = [DOT_ROW, DOT_SPLIT_ROW, DOT_COPY_ROW, DOT_COPY_ROW];
        let sum =
            |prices: &[beamtime::budget::Price]| prices.iter().map(|it| it.cycles).sum::<Cycles>();
        sum(&once) + sum(&each_row).times(rows)
    }

    /// ORs `colour` into a box of the screen that is at most 16 pixels wide.
    pub fn plot(&mut self, worker: &mut Worker, area: Rect, colour: u8, label: Option<Label>) {
        worker.work_for(label);
        let (area, size) = (area.moved(self.view.min), area.size());
        let pixels = u32::MAX << (32 - size.x) >> (area.min.x & 15);
        let split = usize::from(pixels as u16 != 0);
        let words = rect(area.min.x >> 4, area.min.y, 1 + split as i32, size.y)
            .intersection(self.drawable());
        let buffer = self.buffers[0].address;
        self.each_row(words, colour, |offset, _| {
            *worker.ram.word_mut(buffer + offset) |= (pixels >> 16) as u16;
            *worker.ram.word_mut(buffer + offset + 2) |= pixels as u16;
        });
        worker.cpu(prices::DOT, 1);
        let rows = words.size().y as usize * colour.count_ones() as usize;
        worker.cpu(prices::DOT_ROW, rows);
        worker.cpu(prices::DOT_SPLIT, split);
        worker.cpu(prices::DOT_SPLIT_ROW, split * rows);
        self.buffers[0].plotted.push((Patch { words, planes: colour }, label));
    }

    /// How one of the planes that have just been drawn is fetched.
    pub fn bitplane(&self, plane: u8) -> Bitplane {
        self.ring.bitplane(self.buffers[0].address, plane, self.view)
    }

    /// The lines that show, with a hidden word at each side in which shapes can be cut off.
    fn drawable(&self) -> Rect {
        rect((self.view.min.x >> 4) - 1, self.view.min.y, PITCH, self.view.size().y)
    }

    /// The words and lines that a buffer has room for.
    fn held(&self) -> Rect {
        rect((self.view.min.x >> 4) - 1, (self.view.min.y & !15) - 16, PITCH, self.ring.lines)
    }

    /// The part of an old patch whose memory has not gone to another place.
    fn still_held(&self, patch: Patch) -> Patch {
        let words = patch.words.intersection(self.held());
        Patch { words: if words.is_empty() { Rect::EMPTY } else { words }, ..patch }
    }

    fn each_row(&self, words: Rect, planes: u8, mut each: impl FnMut(u32, u8)) {
        for offset in self.ring.offsets(words) {
            set_bits(planes).for_each(|plane| each(offset + Ring::plane_offset(plane), plane));
        }
    }

    /// A copy from the clean buffer, or a clear.
    fn restoring(&self, piece: Piece) -> Blit {
        let d = piece.channel(self.buffers[0].address);
        let sized =
            |channels, minterm| Blit { d, ..Blit::new(channels, minterm, piece.width, piece.rows) };
        match &self.scroller {
            Some(scroller) => Blit {
                a: piece.channel(scroller.clean),
                ..sized(Blit::USEA | Blit::USED, Minterm::A)
            },
            None => sized(Blit::USED, Minterm::ZERO),
        }
    }
}
