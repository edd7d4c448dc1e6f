//! Makes the look of a shape: compiled code while ROM is plentiful, and otherwise lists of strokes.

use super::look::{Datum, Home, Look, Placed};
use super::pieces::{self, Member, Piece};
use super::routines::{Routines, Shared, Stop};
use super::style::Style;
use super::{Angles, DrawError, DrawMethod, MOST_POINTS, REACH, strokes};
use crate::VectorShape;
use crate::beam::{Console, UNIT};
use crate::bios::{Bios, Call};
use crate::board::Board;
use crate::compile::{Compiler, Encoding, Line, Linker, Routine, bios_list};
use beamtime::budget::{Cycles, intern};
use beamtime::math::{Angle, IVec2};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Once compiled shapes take this many bytes, further ones are tables, which are half the size
/// and a quarter slower. Lists are little smaller again, and three times as slow, so tables get most room.
pub(super) const UNROLLED_ROM: usize = 5 * 1024;
/// Once they take this many, or the cartridge is full anyway, further ones are lists.
pub(super) const COMPILED_ROM: usize = 19 * 1024;
const FULL_ROM: usize = 36 * 1024;

/// Vectorblade's scales for tables and for bullets, and the time that its tables leave for Y.
const CLASSIC_TABLE_SCALE: u8 = 7;
const CLASSIC_UNROLLED_SCALE: u8 = 10;
const CLASSIC_SETTLING: Cycles = Cycles(4);
/// `Draw_VLp` costs the same up to scale 8, and then 7 cycles more for every 7.
const BIOS_SCALES: [u8; 6] = [8, 15, 22, 36, 64, 127];

/// All that has been linked for one method and console.
pub(super) struct Library {
    pub routines: Routines,
    /// The bytes of the shapes and glyphs that have been compiled.
    pub compiled: usize,
    /// By size and number, with their cycles.
    pub glyphs: FxHashMap<(u8, usize), (u16, Cycles)>,
    linker: Linker,
}

/// The name under which the bytes of a label's pictures are counted, as their cycles are.
pub(super) fn span(label: &str) -> &'static str {
    intern(&format!("draw/{label}"))
}

/// The label in the source for a picture of this label.
pub(super) fn source_label(label: &str) -> String {
    format!("picture_{}", label.replace(|c: char| !c.is_ascii_alphanumeric(), "_"))
}

impl Library {
    pub fn new(board: &mut Board, method: DrawMethod, mut console: Console) -> Self {
        if method == DrawMethod::Classic {
            console.y_settling = console.y_settling.max(CLASSIC_SETTLING);
        }
        let routines = Routines::new(board, method, console);
        Self { routines, compiled: 0, glyphs: FxHashMap::default(), linker: Linker::default() }
    }

    /// The look of `shape`. Any code that it needs is linked, under the name of `label`.
    pub fn shape(
        &mut self,
        board: &mut Board,
        label: &str,
        shape: &VectorShape,
        style: Style,
        home: Home,
    ) -> Result<Look, DrawError> {
        let bounds = shape.bounds();
        let reach = bounds.min.abs().max(bounds.max.abs()).max_element() as u64;
        let reach = reach
            .max(reach * style.unit() as u64 / UNIT as u64 / if style.is_zoomed() { 2 } else { 1 });
        if reach > REACH.into() {
            return Err(DrawError::TooLarge(reach.try_into().unwrap_or(u32::MAX)));
        }
        let shape = style.flipped(shape);
        let points = pieces::points(&style.lines(&shape));
        if points > MOST_POINTS {
            return Err(DrawError::TooManyPoints(points));
        }
        Ok(match style.angles {
            _ if points == 0 => nothing(board),
            Some(angles) if home == Home::Rom => self.at_angles(board, label, &shape, angles),
            _ => {
                let members = self.members(board, label, &shape, style, home);
                pieces::gather(board, &mut self.routines, members, style)
            }
        })
    }

    fn at_angles(
        &mut self,
        board: &mut Board,
        label: &str,
        shape: &VectorShape,
        Angles(count): Angles,
    ) -> Look {
        let turned = |step: u32| {
            shape.rotated(Angle(((step * 256 + u32::from(count) / 2) / u32::from(count)) as u8))
        };
        let copy = |step| self.members(board, label, &turned(step), Style::UPRIGHT, Home::Rom);
        let copies: Vec<_> = (0..count.into()).map(copy).collect();
        let is_small =
            copies.iter().all(|it| matches!(it[..], [Member { origin: IVec2::ZERO, .. }]));
        let mut place = |mut members: Vec<Member>| {
            let look = match is_small {
                true => members.remove(0).look,
                false => {
                    pieces::group(board, &mut self.routines, members, IVec2::ZERO, Style::UPRIGHT)
                        .look
                }
            };
            look.link(board, span(label), &source_label(label))
        };
        let copies: Vec<_> = copies.into_iter().map(&mut place).collect();
        let addresses = copies.iter().chain(&copies[..1]).map(|copy| Datum::Address(copy.address));
        Look::Call {
            reach: copies.iter().map(|copy| copy.reach).max().unwrap_or(0),
            routine: self.routines.shared(board, Shared::NearestAngle),
            data: [Datum::Bytes(vec![count])].into_iter().chain(addresses).collect(),
        }
    }

    fn members(
        &mut self,
        board: &mut Board,
        label: &str,
        shape: &VectorShape,
        style: Style,
        home: Home,
    ) -> Vec<Member> {
        let is_list = |library: &Self, board: &Board| {
            let is_short_of_rom = library.compiled >= COMPILED_ROM || board.rom_end() >= FULL_ROM;
            style.is_posed() || home == Home::Ram || is_short_of_rom
        };
        let (lines, mut members) = (style.lines(shape), Vec::new());
        // So many points would take all the room that there is for code.
        let is_long = pieces::points(&lines) > COMPILED_ROM / 32;
        for piece in pieces::cut(&lines, style, is_long || is_list(self, board)) {
            let looks = match self.routines.method {
                _ if is_long || is_list(self, board) => vec![self.list(board, &piece, style)],
                DrawMethod::Bios => vec![self.bios(board, label, &piece)],
                _ => self.compile(board, label, &piece, shape.is_unrolled()),
            };
            members.extend(looks.into_iter().map(|look| piece.member(look, style)));
        }
        members
    }

    fn list(&mut self, board: &mut Board, piece: &Piece, style: Style) -> Look {
        let list = strokes::list(&piece.lines, style, self.routines.console);
        let sines = list
            .speed
            .map(|speed| Datum::Address(self.routines.shared(board, Shared::Sines(speed))));
        let data = sines.into_iter().chain([Datum::Bytes(list.bytes)]).collect();
        Look::Call {
            reach: piece.reach(style),
            routine: self.routines.shared(board, Shared::strokes(style)),
            data,
        }
    }

    fn compile(
        &mut self,
        board: &mut Board,
        label: &str,
        piece: &Piece,
        is_unrolled: bool,
    ) -> Vec<Look> {
        let (reach, routines) =
            (piece.reach(Style::UPRIGHT), self.compiler(is_unrolled).object(&piece.lines));
        let link = |routine| Placed {
            address: self.link(board, span(label), &source_label(label), routine, reach),
            reach,
        };
        routines.into_iter().map(link).map(Look::Placed).collect()
    }

    /// Links a compiled routine, and returns its address.
    pub fn link(
        &mut self,
        board: &mut Board,
        owner: &'static str,
        label: &str,
        routine: Routine,
        reach: u8,
    ) -> u16 {
        let start = board.rom_end();
        let linked = self.linker.link(board, owner, label, &routine, reach);
        self.compiled += board.rom_end() - start;
        let lit_strokes = routine.lit_strokes();
        self.routines.stop(board, linked.strokes, Stop::Strokes(Arc::new(routine), lit_strokes));
        linked.entry
    }

    pub fn compiler(&self, is_unrolled: bool) -> Compiler {
        let (encoding, scale) = match self.routines.method {
            DrawMethod::Classic if is_unrolled => {
                (Encoding::Unrolled, Some(CLASSIC_UNROLLED_SCALE))
            }
            DrawMethod::Classic => (Encoding::Table, Some(CLASSIC_TABLE_SCALE)),
            _ if self.compiled < UNROLLED_ROM => (Encoding::Unrolled, None),
            _ => (Encoding::Table, None),
        };
        Compiler { console: self.routines.console, encoding, scale }
    }

    /// A look whose work the BIOS does, at the cheapest of its scales.
    fn bios(&mut self, board: &mut Board, label: &str, piece: &Piece) -> Look {
        let (console, reach) = (self.routines.console, piece.reach(Style::UPRIGHT));
        let price = |calls: &Vec<Call>| {
            let mut bios = Bios::new(console);
            calls.iter().map(|call| bios.call(call)).sum::<Cycles>()
        };
        let lists = BIOS_SCALES.map(|scale| bios_list(&piece.lines, scale, console));
        let calls = lists.into_iter().min_by_key(price).unwrap_or_default();
        // A list has three bytes a vector, and one to end it. A call is a load and a `jsr`.
        let bytes = |call: &Call| {
            6 + if let Call::DrawPatternList(list) = call { 3 * list.len() + 1 } else { 0 }
        };
        board.count_rom(span(label), calls.iter().map(bytes).sum());
        let source = format!("\nfcb {reach}\n{}: rts ; the BIOS draws here", source_label(label));
        let address = board.link(span(label), &source) + 1;
        let lit_strokes = piece.lines.iter().map(|line: &Line| line.len() - 1).sum();
        self.routines.stop(board, address, Stop::Bios(calls, lit_strokes));
        Look::Placed(Placed { address, reach })
    }
}

/// The look of a picture with nothing in it. It takes no position, so it counts as small.
pub(super) fn nothing(board: &Board) -> Look {
    Look::Placed(Placed { address: board.address("no_look"), reach: 1 })
}
