//! The overlay's page for pixel tests: the collision registers, each BZERO test, and colour-0 holes.

use super::holes::holes_of;
use super::log::{BlitTest, Log, Registers};
use crate::chips::Clxdat;
use beamtime::collision::Bodies;
use beamtime::prelude::*;
use beamtime::profile::overlay::{Marks, Page, Panel, colour};
use embedded_graphics::prelude::{Point, Size};
use embedded_graphics::primitives::Rectangle;

/// The BZERO tests that stand side by side, and the lines that each takes.
const ACROSS: usize = 4;
const LINES: usize = 5;
/// The most pixels of a test that are shown, each way.
const WIDEST: i32 = 48;

pub(super) struct Pixels {
    registers: Option<Registers>,
    blits: Vec<BlitTest>,
    blit_count: usize,
    /// Each run of colour 0 inside a body's picture, in the world.
    holes: Vec<Rect>,
}

impl Page for Pixels {
    const NAME: &str = "Pixels";

    fn capture(world: &World) -> Option<Self> {
        let mut holes = Vec::new();
        for body in world.resource::<Bodies>().iter() {
            let shape = world.get_entity(body.entity).ok().and_then(holes_of);
            if let Some([Part::Mask(mask)]) = shape.as_ref().map(Shape::parts) {
                holes.extend(mask.runs(mask.bounds()).map(|run| run.moved(body.at)));
            }
        }
        let log = world.get_resource::<Log>()?.entries();
        Some(Self {
            registers: log.registers,
            blits: log.blits.clone(),
            blit_count: log.blit_count,
            holes,
        })
    }

    fn marks(&self, marks: &mut Marks) {
        for &hole in &self.holes {
            marks.tint(hole, colour::GREEN);
            marks.outline(hole, colour::GREEN);
        }
    }

    fn panel(&self, panel: &mut Panel) {
        panel.heading("CLXDAT, as the next tick will read it");
        match self.registers {
            Some(registers) => show_registers(registers, panel),
            None => panel.text(colour::DIM, "No rule uses CLXDAT."),
        }
        panel.heading("Colour 0");
        let pixels: i32 = self.holes.iter().map(|run| run.size().x).sum();
        panel.row(colour::GREEN, "pixels of holes inside bodies' pictures", &pixels.to_string());
        panel.heading("BZERO");
        panel.row(colour::TEXT, "tests", &self.blit_count.to_string());
        panel.legend(&[
            (colour::CYAN, "one mask"),
            (colour::ORANGE, "the other"),
            (colour::WHITE, "both"),
        ]);
        for row in self.blits.chunks(ACROSS) {
            let block = panel.block(LINES);
            row.iter().enumerate().for_each(|(place, blit)| show_blit(blit, block, place, panel));
        }
    }
}

fn show_registers(Registers { clxcon, wanted, clxdat }: Registers, panel: &mut Panel) {
    let values = format!("CLXCON ${:04x}   CLXDAT ${:04x}", clxcon.0, clxdat.0 | 0x8000);
    panel.text(colour::TEXT, &values);
    let pair = |group: u8| format!("sprites {}+{}", 2 * group, 2 * group + 1);
    let mut bits = vec![(Clxdat::PLAYFIELDS, "odd planes with even planes".to_owned())];
    for group in 0..4 {
        bits.push((Clxdat::odd_planes(group), format!("odd planes with {}", pair(group))));
        bits.push((Clxdat::even_planes(group), format!("even planes with {}", pair(group))));
        let others = (group + 1..4).map(|other| (Clxdat::sprites(group, other), other));
        bits.extend(
            others.map(|(bit, other)| (bit, format!("{} with {}", pair(group), pair(other)))),
        );
    }
    bits.sort_by_key(|(bit, _)| bit.0);
    for (bit, meaning) in bits.into_iter().filter(|(bit, _)| wanted.any(*bit)) {
        let (colour, state) =
            if clxdat.any(bit) { (colour::RED, "set") } else { (colour::DIM, "clear") };
        panel.row(colour, &format!("bit {:<2} {meaning}", bit.0.ilog2()), state);
    }
}

/// Draws the two masks of a test around their overlap, in one of a row's places.
fn show_blit(blit: &BlitTest, row: Rectangle, place: usize, panel: &mut Panel) {
    let [first, second] = &blit.masks;
    let shift = second.bounds().min + blit.at - first.bounds().min;
    let (moved, still) = (first.bounds().moved(shift), second.bounds());
    let shown =
        moved.union(still).intersection(moved.intersection(still).grown(IVec2::splat(WIDEST / 4)));
    let size = shown.size().min(IVec2::splat(WIDEST));
    let (colour, result) = if blit.bzero { (colour::DIM, "zero") } else { (colour::RED, "hit") };
    let columns = (row.size.width / panel.cell().width.max(1)) as usize / ACROSS;
    panel.write(row, place * columns, colour, result);

    let cell = panel.cell();
    let room = Size::new(
        cell.width * columns.saturating_sub(1) as u32,
        row.size.height.saturating_sub(cell.height),
    );
    let corner = row.top_left + Size::new(cell.width * (place * columns) as u32, cell.height);
    let zoom = (room.width as i32 / size.x).min(room.height as i32 / size.y);
    for at in (0..size.y).flat_map(|y| (0..size.x).map(move |x| ivec2(x, y))) {
        let colour = match (first.contains(shown.min + at - shift), second.contains(shown.min + at))
        {
            (true, true) => colour::WHITE,
            (true, false) => colour::CYAN,
            (false, true) => colour::ORANGE,
            (false, false) => colour::WELL,
        };
        let square =
            Rectangle::new(corner + Point::new(at.x, at.y) * zoom, Size::new_equal(zoom as u32));
        panel.canvas().fill(square, colour);
    }
}
