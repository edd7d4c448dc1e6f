//! Makes the look of a text: runs of a few characters, in a group if there are several.

use super::library::{Library, nothing};
use super::look::{Datum, Home, Look};
use super::pieces::{self, Member};
use super::routines::Shared;
use super::style::Style;
use super::{DrawError, DrawMethod, REACH, Text};
use crate::VectorShape;
use crate::beam::UNIT;
use crate::board::Board;
use crate::compile::{Ends, RasterText};
use crate::font;
use beamtime::budget::Cycles;
use beamtime::math::{Fixed, IVec2, ivec2};

/// The most cycles of a run of glyphs, so that the beam is zeroed every 2,000 with its placing.
const LONGEST_RUN: Cycles = Cycles(1_450);
/// The cycles of calling one glyph of a run.
const GLYPH_CALL: Cycles = Cycles(13 + 3);
/// The widest run of glyphs, and of raster text, in units.
const WIDEST: [usize; 2] = [127, 240];
/// More characters than this would not fit a cartridge.
const MOST_CHARACTERS: usize = 4_000;

/// A glyph of the stroke font, `size` units high.
fn glyph_shape(glyph: usize, size: u8) -> VectorShape {
    let scaled = |grid: i32| Fixed::ratio(grid * i32::from(size), font::HEIGHT);
    let line =
        |line: Vec<IVec2>| VectorShape::line(line.iter().map(|p| (scaled(p.x), scaled(p.y))));
    font::lines(glyph).map(line).collect()
}

/// The number and the corner of each character of a line.
fn glyphs(line: &str, corner: IVec2, size: u8) -> impl Iterator<Item = (usize, IVec2)> {
    let corners = (0..).map(move |column| corner + ivec2(column * i32::from(size), 0));
    line.chars().filter_map(font::index).zip(corners)
}

fn check(text: &Text) -> Result<(), DrawError> {
    let unknown = |&character: &char| character != '\n' && font::index(character).is_none();
    if let Some(character) = text.as_str().chars().find(unknown) {
        return Err(DrawError::NoGlyph(character));
    } else if !(3..=64).contains(&text.size) {
        return Err(DrawError::TextSize(text.size));
    } else if text.as_str().len() > MOST_CHARACTERS {
        return Err(DrawError::TooManyCharacters(text.as_str().len(), MOST_CHARACTERS));
    }
    let reach = |(line, at): (&str, IVec2)| {
        (at.x + (line.len() * usize::from(text.size)) as i32).max(-at.y)
    };
    match text.lines().map(reach).max().unwrap_or(0) as u32 {
        reach if reach > REACH => Err(DrawError::TooLarge(reach)),
        _ => Ok(()),
    }
}

impl Library {
    /// The look of `text`. Any glyphs that it needs are linked.
    pub fn text(
        &mut self,
        board: &mut Board,
        label: &str,
        text: &Text,
        style: Style,
        home: Home,
    ) -> Result<Look, DrawError> {
        check(text)?;
        let (size, method) = (text.size, self.routines.method);
        let is_raster = size <= RasterText::LARGEST && (text.raster || method != DrawMethod::Tuned);
        if style != Style::UPRIGHT || method == DrawMethod::Bios && !is_raster {
            let all = text.lines().flat_map(|(line, corner)| glyphs(line, corner, size));
            let shape = all.map(|(glyph, at)| glyph_shape(glyph, size).moved(at.x, at.y)).collect();
            return self.shape(board, label, &shape, style, home);
        }
        let mut members = Vec::new();
        for (line, corner) in text.lines() {
            let all: Vec<_> = glyphs(line.trim_end_matches(' '), corner, size).collect();
            let mut rest = &all[..];
            while let Some(start) = rest.iter().position(|&(glyph, _)| glyph != 0) {
                let widest =
                    (rest.len() - start).min(WIDEST[usize::from(is_raster)] / usize::from(size));
                let (member, length) = match &rest[start..start + widest] {
                    run if is_raster => (self.raster(board, run, size), widest),
                    run => self.strokes(board, run, size),
                };
                members.push(member);
                rest = &rest[start + length..];
            }
        }
        Ok(if members.is_empty() {
            nothing(board)
        } else {
            pieces::gather(board, &mut self.routines, members, style)
        })
    }

    /// As many of the glyphs as one run may have, and how many that is.
    fn strokes(&mut self, board: &mut Board, run: &[(usize, IVec2)], size: u8) -> (Member, usize) {
        let (mut data, mut cycles) = (Vec::new(), Cycles::ZERO);
        for &(glyph, _) in run {
            let (address, strokes) = self.glyph(board, glyph, size);
            cycles += strokes + GLYPH_CALL;
            if cycles > LONGEST_RUN && !data.is_empty() {
                break;
            }
            data.push(Datum::Address(address));
        }
        let length = data.len();
        data.push(Datum::Address(self.routines.shared(board, Shared::EndGlyphs)));
        let (reach, routine) = (length as u8 * size, self.routines.shared(board, Shared::Glyphs));
        (Member::new(run[0].1, Look::Call { reach, routine, data }), length)
    }

    /// The routine that draws a glyph and moves on to the next, and its cycles.
    pub(super) fn glyph(&mut self, board: &mut Board, glyph: usize, size: u8) -> (u16, Cycles) {
        if let Some(&known) = self.glyphs.get(&(size, glyph)) {
            return known;
        }
        let advance = ivec2(i32::from(size) * UNIT * font::ADVANCE / font::HEIGHT, 0);
        let lines = Style::UPRIGHT.lines(&glyph_shape(glyph, size));
        let routine = self.compiler(false).routine(&lines, Ends::Glyph(advance));
        let (label, cycles) = (format!("glyph_{:02x}_size_{size}", glyph + 32), routine.cycles());
        let known = (self.link(board, "draw/glyphs", &label, routine, 0), cycles);
        self.glyphs.insert((size, glyph), known);
        known
    }

    fn raster(&mut self, board: &mut Board, run: &[(usize, IVec2)], size: u8) -> Member {
        let text = RasterText { text: String::new(), size, console: self.routines.console };
        let (shared, start) = match self.routines.method {
            DrawMethod::Bios => (Shared::BiosText(size), IVec2::ZERO),
            _ => (Shared::Raster { size, length: run.len() }, text.start()),
        };
        let numbers = run.iter().map(|&(glyph, _)| glyph as u8).chain([RasterText::END]).collect();
        let (reach, routine) = (
            (run.len() as i32 * i32::from(size) - start.x) as u8,
            self.routines.shared(board, shared),
        );
        Member::new(
            run[0].1 + start,
            Look::Call { reach, routine, data: vec![Datum::Bytes(numbers)] },
        )
    }
}
