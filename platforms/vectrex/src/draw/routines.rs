//! The runtime's drawing routines for one method and console, each linked when it is first needed.

use super::DrawMethod;
use super::style::Style;
use crate::SCREEN;
use crate::beam::Console;
use crate::bios::Call;
use crate::board::Board;
use crate::compile::{LOGIC_ROOM, RasterText, Routine, bytes, delay, place, settle};
use crate::font;
use crate::runtime::{Layer, List, Setting, link_vectors};
use beamtime::math::{Angle, Fixed};
use rustc_hash::FxHashMap;
use std::sync::Arc;

const OWNER: &str = "runtime/drawing";
/// The routines of `beam.a09` that depend on the console, and that other source calls by name.
const BY_NAME: [&str; 4] = ["game_in_wait", "beam_place", "beam_hop", "draw_at"];

/// What the host does as the 6809 comes to an address. Code that has no branches is not run: its
/// cycles and its path are known.
pub(super) enum Stop {
    /// The record in Y is about to be drawn.
    Record,
    /// The beam is on its way, and game logic may run.
    Wait,
    Strokes(Arc<Routine>, usize),
    /// Raster text of this size.
    Raster(u8),
    /// The BIOS draws a shape of so many lit strokes, or prints text of this size.
    Bios(Vec<Call>, usize),
    BiosText(u8),
}

/// Code or a table that looks share.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Shared {
    Strokes {
        turned: bool,
        zoomed: bool,
    },
    Group {
        turned: bool,
        zoomed: bool,
    },
    /// The middle of a table of sines that reach this speed.
    Sines(i32),
    NearestAngle,
    Glyphs,
    EndGlyphs,
    RasterFont,
    Raster {
        size: u8,
        length: usize,
    },
    BiosText(u8),
}

impl Shared {
    pub fn strokes(style: Style) -> Self {
        Self::Strokes { turned: style.turned, zoomed: style.is_zoomed() }
    }

    pub fn group(style: Style) -> Self {
        Self::Group { turned: style.turned, zoomed: style.is_zoomed() }
    }
}

pub(super) struct Routines {
    pub method: DrawMethod,
    /// The console as the method treats it.
    pub console: Console,
    pub stops: FxHashMap<u16, Stop>,
    by_name: [u16; 4],
    shared: FxHashMap<Shared, u16>,
    /// By the address of a kind's list.
    kinds: FxHashMap<u16, u16>,
}

impl Routines {
    pub fn new(board: &mut Board, method: DrawMethod, console: Console) -> Self {
        let constants = [("half_width", SCREEN.max.x), ("half_height", SCREEN.max.y)];
        let source = include_str!("beam.a09").replace("        place\n", &place(console));
        board.link_with(
            OWNER,
            &constants,
            &source.replace("        logic\n", &delay(LOGIC_ROOM.0, "logic")),
        );
        board.core.via().overshoot = console.overshoot.0;
        let (stops, shared, kinds) = Default::default();
        let by_name = BY_NAME.map(|name| board.address(name));
        let mut routines = Self { method, console, stops, by_name, shared, kinds };
        routines.stop(board, board.address("game_in_wait"), Stop::Wait);
        routines
    }

    /// Makes the source that is linked from now on call these routines, and not another method's.
    pub fn take_over(&self, board: &mut Board) {
        let names: Vec<_> = BY_NAME.into_iter().zip(self.by_name.map(i32::from)).collect();
        board.link_with(OWNER, &names, "");
        board.core.via().overshoot = self.console.overshoot.0;
    }

    pub fn stop(&mut self, board: &mut Board, address: u16, stop: Stop) {
        board.core.stop_at(address);
        self.stops.insert(address, stop);
    }

    pub fn shared(&mut self, board: &mut Board, shared: Shared) -> u16 {
        if let Some(&address) = self.shared.get(&shared) {
            return address;
        }
        let address = self.link(board, shared);
        self.shared.insert(shared, address);
        address
    }

    fn link(&mut self, board: &mut Board, shared: Shared) -> u16 {
        let (console, overshoot) = (self.console, ("overshoot", self.console.overshoot.0 as i32));
        let posing = |turned: bool, zoomed: bool| {
            [("turned", turned.into()), ("zoomed", zoomed.into()), overshoot]
        };
        match shared {
            Shared::Strokes { turned, zoomed } => board.link_with(
                OWNER,
                &posing(turned, zoomed),
                &settle(include_str!("strokes.a09"), console),
            ),
            Shared::Group { turned, zoomed } => {
                if turned || zoomed {
                    link_vectors(board);
                }
                board.link_with(OWNER, &posing(turned, zoomed), include_str!("group.a09"))
            }
            Shared::Sines(speed) => {
                let sine = |step: i32| Angle(step as u8).vector(Fixed::new(speed)).y.round() as u8;
                let [before, after] = [-128..0, 0..192].map(|steps| bytes(steps.map(sine)));
                board.link(OWNER, &format!("\n{before}sines_{speed}:\n{after}")) + 128
            }
            Shared::NearestAngle => board.link_with(OWNER, &[], include_str!("angles.a09")),
            Shared::Glyphs => {
                let address = board.link_with(OWNER, &[], include_str!("glyphs.a09"));
                self.shared.insert(Shared::EndGlyphs, board.address("end_glyphs"));
                address
            }
            Shared::EndGlyphs => {
                self.shared(board, Shared::Glyphs);
                self.shared[&Shared::EndGlyphs]
            }
            Shared::RasterFont => {
                let rows = bytes(font::raster::BYTES.as_flattened().iter().copied());
                board.link(
                    "draw/glyphs",
                    &format!("\n; A byte for each glyph, row by row.\nraster_font:\n{rows}"),
                )
            }
            Shared::Raster { size, length } => {
                let text = RasterText { text: " ".repeat(length), size, console };
                let source = text.source(self.shared(board, Shared::RasterFont));
                let address = board.link("draw/glyphs", &source);
                self.stop(board, board.address("raster_rows"), Stop::Raster(size));
                address
            }
            Shared::BiosText(size) => {
                let source = "\nbios_text: puls u\nstu raster_glyphs\nbios_print: rts ; the BIOS prints here";
                let address = board.link("draw/glyphs", source);
                self.stop(board, board.address("bios_print"), Stop::BiosText(size));
                address
            }
        }
    }

    /// The routine that draws the entities of `list`, or one of them if they are decoration.
    pub fn kind(&mut self, board: &mut Board, list: &List) -> u16 {
        if let Some(&routine) = self.kinds.get(&list.head) {
            return routine;
        }
        let (needs, layout) = (list.kind.needs, list.layout);
        let constants = [
            ("list", list.head.into()),
            ("decoration", (list.kind.family.layer == Layer::Decoration).into()),
            ("far", needs.far.into()),
            ("plain", (!needs.scrolls && !needs.large).into()),
            ("scrolls", needs.scrolls.into()),
            ("angle", layout.angle),
            ("zoom", layout.zoom),
            ("own_intensity", layout.intensity),
            (
                "shared_intensity",
                if let Setting::Shared(z) = needs.intensity { z.into() } else { 0 },
            ),
        ];
        let routine = board.link_with(OWNER, &constants, include_str!("kind.a09"));
        self.stop(board, board.address("draw_kind@record"), Stop::Record);
        self.kinds.insert(list.head, routine);
        routine
    }
}
