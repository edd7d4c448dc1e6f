//! The overlay's Amiga page: who had each DMA slot, and raster-time bars.

use crate::board::SharedBoard;
use crate::chips::{Blit, BusPattern, ChipRam, Contest, DmaMap, FixedDma, Owner, Priority, Slot};
use crate::{Amiga, Bus, Chipset};
use beamtime::budget::Span;
use beamtime::math::uvec2;
use beamtime::prelude::*;
use beamtime::profile::overlay::colour::{self, Colour};
use beamtime::profile::overlay::{Marks, Page, Panel, colour_of};
use embedded_graphics::prelude::{Point, RgbColor, Size};
use embedded_graphics::primitives::Rectangle;

/// None of these is a colour that the raster-time bars use.
const OWNERS: [(Option<Owner>, &str, Colour); 8] = [
    (Some(Owner::Refresh), "refresh", colour::DIM),
    (Some(Owner::Audio), "audio", colour::WHITE),
    (Some(Owner::Sprite), "sprites", Colour::new(0xff, 0x6e, 0xd8)),
    (Some(Owner::Bitplane), "planes", Colour::new(0x34, 0x44, 0x8c)),
    (Some(Owner::Copper), "copper", colour::RED),
    (Some(Owner::Blitter), "blitter", colour::CYAN),
    (Some(Owner::Cpu), "CPU", colour::YELLOW),
    (None, "free", colour::WELL),
];
/// The width of a raster-time bar, in pixels of the picture or slots of the map.
const BAR: usize = 5;
/// The lines of the panel that the map leaves for text.
const TEXT_LINES: usize = 7;

pub(crate) struct DmaPage {
    fixed: FixedDma,
    start: Slot,
    blits: Vec<(Slot, Blit)>,
    spans: Vec<Span>,
    total: Cycles,
    /// The part of the world that shows.
    window: Rect,
    /// Each sprite's channel, and its box in the world.
    sprites: Vec<(u8, Rect)>,
    memory: u32,
}

impl Page for DmaPage {
    const NAME: &str = "Amiga";

    fn capture(world: &World) -> Option<Self> {
        let blits = world.resource::<SharedBoard>().lock().blits().to_vec();
        let (traffic, ledger) = (world.resource::<Bus>().traffic(), world.resource::<Ledger>());
        let chipset = world.resource::<Chipset>();
        let window = chipset.window();
        let sprites = chipset.video().sprites.iter().filter(|sprite| !sprite.attached);
        let in_first_frame = |blit: &(Slot, Blit)| blit.0.since(traffic.start) < Amiga::FRAME;
        Some(Self {
            fixed: traffic.map.fixed().clone(),
            start: traffic.start,
            blits: blits.into_iter().filter(in_first_frame).collect(),
            spans: ledger.spans().iter().filter(|span| !span.hidden).copied().collect(),
            total: ledger.total(),
            window,
            sprites: sprites
                .map(|sprite| (sprite.channel, sprite.area().moved(window.min)))
                .collect(),
            memory: chipset.memory_used(),
        })
    }

    fn marks(&self, marks: &mut Marks) {
        let Rect { min, max } = self.window;
        for (y, v) in (min.y..max.y).zip(FixedDma::WINDOW_TOP..) {
            let Some(span) = self.span_at(Slot::at(v, Slot::PER_LINE / 2)) else { continue };
            for x in [min.x, max.x - BAR as i32] {
                let bar = marks.viewport().rectangle(rect(x, y, BAR as i32, 1));
                marks.canvas().fill(bar, colour_of(span.category));
            }
        }
        for &(channel, area) in &self.sprites {
            marks.outline(area.intersection(self.window), key(Some(Owner::Sprite)).2);
            marks.label(ivec2(area.max.x, area.min.y), colour::WHITE, &channel.to_string());
        }
    }

    fn panel(&self, panel: &mut Panel) {
        let owners = self.owners();
        let first = if self.total > Amiga::FRAME { " in its first frame" } else { "" };
        panel.heading(&format!("The tick's DMA slots{first}"));
        let pointed = self.draw_map(panel, &owners);
        let mut counts = [0; OWNERS.len()];
        owners.iter().for_each(|&owner| counts[index(owner)] += 1);
        let shares = OWNERS.map(|(owner, name, _)| format!("{name} {}", counts[index(owner)]));
        panel.legend(&std::array::from_fn::<_, 8, _>(|n| (OWNERS[n].2, shares[n].as_str())));
        let [used, all] = [self.memory, ChipRam::BYTES].map(|bytes| bytes.div_ceil(1024));
        panel.row(colour::TEXT, "chip RAM", &format!("{used} of {all} KB"));
        match pointed {
            Some(slot) => {
                let (owner, work) = (key(owners[slot.0 as usize]).1, self.span_at(slot));
                let place = format!("line {}, slot {}: {owner}", slot.v(), slot.h());
                panel.row(colour::WHITE, &place, work.map_or("waiting", |span| span.name));
            }
            None => panel.text(
                colour::DIM,
                &format!(
                    "The tick starts on line {}, below the playfield, and goes on from the top. \
                    The bars show what it is doing. Point at a slot.",
                    self.start.v()
                ),
            ),
        }
    }
}

impl DmaPage {
    /// What the tick was doing when the beam first passed a place in the frame.
    fn span_at(&self, place: Slot) -> Option<&Span> {
        let time =
            if place < self.start { place.plus(Slot::PER_FRAME) } else { place }.since(self.start);
        self.spans.iter().find(|span| (span.start..span.start + span.cycles).contains(&time))
    }

    /// The user of every slot from line 0. The CPU's are those that typical code would take.
    fn owners(&self) -> Vec<Option<Owner>> {
        let mut owners = self.fixed.owners();
        let map = DmaMap::new(self.fixed.clone());
        let mut contest = Contest::new(&map, self.start, BusPattern::TYPICAL);
        let mut blits = self.blits.iter().peekable();
        while contest.now() < self.start.after(self.total.min(Amiga::FRAME)) {
            let now = contest.now();
            if let Some((_, blit)) = blits.next_if(|blit| blit.0 <= now) {
                contest.start(blit, Priority::Blitter);
            }
            let owner = &mut owners[now.0 as usize % Slot::PER_FRAME];
            *owner = owner.or(contest.next().flatten());
        }
        owners
    }

    /// Draws a row for each line, with a bar on its left. Returns the slot that is pointed at.
    fn draw_map(&self, panel: &mut Panel, owners: &[Option<Owner>]) -> Option<Slot> {
        let rgba = |colour: Colour| [colour.r(), colour.g(), colour.b(), 255];
        let colours = OWNERS.map(|(_, _, colour)| rgba(colour));
        let mut image = Vec::with_capacity(2 * owners.len());
        for (v, line) in owners.chunks(Slot::PER_LINE).enumerate() {
            let work = self.span_at(Slot::at(v, Slot::PER_LINE / 2));
            image.extend([rgba(work.map_or(colour::WELL, |span| colour_of(span.category))); BAR]);
            image.push(rgba(colour::PANEL));
            image.extend(line.iter().map(|&owner| colours[index(owner)]));
        }
        let size = uvec2((BAR + 1 + Slot::PER_LINE) as u32, Slot::LINES as u32);
        let block = panel.block(panel.lines_left().saturating_sub(TEXT_LINES));
        // Planes and the CPU take turns slot by slot, and an uneven scale would show bands.
        let width = Some(block.size.width / size.x * size.x).filter(|&width| width > 0);
        let area = Rectangle::new(
            block.top_left,
            Size::new(width.unwrap_or(block.size.width), block.size.height),
        );
        panel.canvas().stretch(area, size, &image);
        let Point { x, y } =
            panel.pointer().filter(|&pointer| area.contains(pointer))? - area.top_left;
        let at = uvec2(x as u32, y as u32) * size / uvec2(area.size.width, area.size.height);
        Some(Slot::at(at.y as usize, (at.x as usize).saturating_sub(BAR + 1)))
    }
}

fn key(owner: Option<Owner>) -> (Option<Owner>, &'static str, Colour) {
    OWNERS[index(owner)]
}

fn index(owner: Option<Owner>) -> usize {
    owner.map_or(OWNERS.len() - 1, |owner| owner as usize)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Bob;

    #[test]
    fn the_map_shows_the_slots_of_the_planes_and_of_each_blit() {
        let mut app = App::new();
        let image = Image::from_fn("enemy", ivec2(16, 16), |_, _| Some(1)).unwrap();
        app.add_plugins(Amiga::default().planes(4));
        app.world_mut().spawn((Bob::new(&image), Position::new(50, 50)));
        app.update();

        let page = DmaPage::capture(app.world()).unwrap();
        let owners = page.owners();
        let count = |owner| owners.iter().filter(|&&slot| slot == Some(owner)).count();
        assert_eq!(count(Owner::Bitplane), 4 * 20 * 256);
        // 128 words of four channels, and five slots to start and finish.
        assert_eq!(count(Owner::Blitter), 4 * 128 + 5);
        assert_eq!(page.span_at(Slot::at(300, 10)).unwrap().name, "upkeep/frame");
        assert_eq!(page.span_at(Slot::at(299, 10)), None);
    }
}
