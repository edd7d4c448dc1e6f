//! The strip of text below the playfield, which has a bitmap and colours of its own.

use super::cutout::write_glyph;
use super::memory::Memory;
use super::prices;
use super::ring::set_bits;
use super::worker::Worker;
use crate::chips::Bitplane;
use crate::display::{DisplayError, Layout};
use crate::{Rgb12, Text};
use beamtime::prelude::*;

const PLANE_BYTES: u32 = Layout::WIDTH as u32 / 8;
const LINE_BYTES: u32 = PLANE_BYTES * Layout::PANEL_PLANES as u32;

#[derive(Clone, Copy, PartialEq)]
struct Character {
    at: IVec2,
    symbol: char,
    value: u8,
}

#[derive(Default)]
pub(crate) struct Panel {
    address: u32,
    area: Rect,
    /// The colours of the values from 1.
    pub colours: Vec<Rgb12>,
    wanted: Vec<Character>,
    /// `None` until it is first drawn.
    drawn: Option<Vec<Character>>,
}

impl Panel {
    pub(super) fn new(lines: i32, memory: &mut Memory) -> Result<Self, DisplayError> {
        let address = memory.take("the panel", u64::from(LINE_BYTES) * lines as u64)?;
        Ok(Self { address, area: rect(0, 0, Layout::WIDTH, lines), ..Self::default() })
    }

    pub(super) fn begin_tick(&mut self) {
        self.colours.clear();
        self.wanted.clear();
    }

    pub(super) fn add(&mut self, text: &Text, at: IVec2) -> Result<(), DisplayError> {
        if self.area.is_empty() {
            return Err(DisplayError::NoPanel { text: text.text.clone() });
        }
        let known = self.colours.iter().position(|&colour| colour == text.colour);
        let value = 1 + known.unwrap_or(self.colours.len()) as u8;
        if value >> Layout::PANEL_PLANES != 0 {
            return Err(DisplayError::PanelColours { text: text.text.clone() });
        }
        self.colours.extend(known.is_none().then_some(text.colour));
        let characters = text.characters(at, self.area).filter(|(at, _)| at.x >= 0);
        self.wanted.extend(characters.map(|(at, symbol)| Character {
            at: ivec2(at.x & !7, at.y),
            symbol,
            value,
        }));
        Ok(())
    }

    /// Charges for each character that is new, and each place that has become empty.
    pub(super) fn draw(&mut self, worker: &mut Worker) {
        if self.drawn.as_ref() == Some(&self.wanted) {
            return;
        }
        if let Some(drawn) = &self.drawn {
            let new = self.wanted.iter().filter(|wanted| !drawn.contains(wanted));
            let gone =
                drawn.iter().filter(|drawn| self.wanted.iter().all(|wanted| wanted.at != drawn.at));
            worker.cpu(
                prices::GLYPH,
                (new.count() + gone.count()) * usize::from(Layout::PANEL_PLANES),
            );
        }
        let lines = self.area.max.y;
        worker
            .ram
            .write(self.address, std::iter::repeat_n(0, LINE_BYTES as usize / 2 * lines as usize));
        for &Character { at, symbol, value } in &self.wanted {
            let rows = (-at.y).max(0)..(lines - at.y).min(Text::CELL.y);
            let offset = at.y.max(0) as u32 * LINE_BYTES + at.x as u32 / 8;
            for plane in set_bits(value) {
                write_glyph(
                    worker.ram,
                    self.bitplane(plane).pointer + offset,
                    LINE_BYTES,
                    symbol,
                    rows.clone(),
                );
            }
        }
        self.drawn.get_or_insert_default().clone_from(&self.wanted);
    }

    pub fn bitplane(&self, plane: u8) -> Bitplane {
        let pointer = self.address + PLANE_BYTES * u32::from(plane);
        Bitplane { pointer, row_bytes: LINE_BYTES, ..Bitplane::default() }
    }
}
