//! The compiled shapes and glyphs of a run: what a cartridge would hold in its ROM.

use super::{DrawError, DrawMethod, MOST_POINTS, REACH, Zoom};
use crate::VectorShape;
use crate::beam::{Console, UNIT};
use crate::bios::{Bios, Call};
use crate::compile::{Compiler, Encoding, Ends, Line, Routine, bios_list};
use crate::font;
use beamtime::budget::Cycles;
use beamtime::math::{Fixed, FixedVec2, IVec2, Rect, ivec2};
use beamtime::motion::{Flip, Rotation};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Once this many bytes are taken, further shapes are kept as tables, which are half the size.
pub(super) const UNROLLED_ROM: usize = 16 * 1024;
/// The most drawings that the host keeps. It compiles them again if they come back.
const KEPT: usize = 8_192;

/// Vectorblade's scales for tables and for bullets, and the time that its tables leave for Y.
const CLASSIC_TABLE_SCALE: u8 = 7;
const CLASSIC_UNROLLED_SCALE: u8 = 10;
const CLASSIC_SETTLING: Cycles = Cycles(4);
/// `Draw_VLp` costs the same up to scale 8, and then 7 cycles more for every 7.
const BIOS_SCALES: [u8; 6] = [8, 15, 22, 36, 64, 127];

/// What is done to a shape before it is drawn. Each pose is compiled on its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Pose {
    pub flip: Flip,
    pub rotation: Rotation,
    pub zoom: Zoom,
}

impl Pose {
    fn apply(self, shape: &VectorShape) -> VectorShape {
        let shape = if self.flip.x { shape.flipped_x() } else { shape.clone() };
        let shape = if self.flip.y { shape.flipped_y() } else { shape };
        shape.scaled(self.zoom.0).rotated(self.rotation.0)
    }
}

/// A shape in one pose, ready to draw.
#[derive(Debug)]
pub(crate) struct Drawing {
    pub bounds: Rect,
    pub lit_strokes: usize,
    pub code: Code,
}

#[derive(Debug)]
pub(crate) enum Code {
    Routines(Vec<Arc<Routine>>),
    Bios(Vec<Call>),
}

/// Everything that has been compiled for one method.
pub(crate) struct Library {
    pub method: DrawMethod,
    /// The console as the method treats it.
    pub console: Console,
    /// Routines that only move the beam, and only zero it.
    pub hop: Arc<Routine>,
    pub zero: Arc<Routine>,
    /// The bytes of all the shapes and glyphs so far.
    pub rom: usize,
    drawings: Vec<Drawing>,
    /// Places in `drawings`. With two levels, a shape can be looked up without being cloned.
    places: FxHashMap<VectorShape, FxHashMap<Pose, usize>>,
    /// By size and glyph, with their lit strokes.
    glyphs: FxHashMap<(u8, usize), (Arc<Routine>, usize)>,
}

impl Library {
    pub fn new(method: DrawMethod, mut console: Console) -> Self {
        if method == DrawMethod::Classic {
            console.y_settling = console.y_settling.max(CLASSIC_SETTLING);
        }
        let compiler = Compiler { console, encoding: Encoding::Unrolled, scale: None };
        Self {
            method,
            console,
            hop: compiler.routine("hop", &[], Ends::Hop).into(),
            zero: compiler.routine("zero", &[], Ends::Zero).into(),
            rom: 0,
            drawings: Vec::new(),
            places: FxHashMap::default(),
            glyphs: FxHashMap::default(),
        }
    }

    /// `shape` in `pose`, which is compiled under `name` if it is new. The library comes back with
    /// it, since the two are needed together.
    pub fn drawing(
        &mut self,
        name: &str,
        shape: &VectorShape,
        pose: Pose,
    ) -> Result<(&Drawing, &Self), DrawError> {
        if let Some(&place) = self.places.get(shape).and_then(|poses| poses.get(&pose)) {
            return Ok((&self.drawings[place], self));
        }
        let drawing = self.compile(name, &pose.apply(shape))?;
        if self.drawings.len() == KEPT {
            self.drawings.clear();
            self.places.clear();
        }
        let place = self.drawings.len();
        self.places.entry(shape.clone()).or_default().insert(pose, place);
        self.drawings.push(drawing);
        Ok((&self.drawings[place], self))
    }

    /// The routine that draws a glyph and moves on to the next, and its lit strokes.
    pub fn glyph(&mut self, glyph: usize, size: u8) -> (Arc<Routine>, usize) {
        if let Some(known) = self.glyphs.get(&(size, glyph)) {
            return known.clone();
        }
        let shape = glyph_shape(glyph, size);
        let advance = ivec2(i32::from(size) * UNIT * font::ADVANCE / font::HEIGHT, 0);
        let name = format!("glyph_{:02x}_size_{size}", glyph + 32);
        let routine =
            self.compiler(&shape).routine(&name, &beam_lines(&shape), Ends::Glyph(advance));
        self.rom += routine.bytes();
        self.glyphs.entry((size, glyph)).or_insert((routine.into(), shape.lit_strokes())).clone()
    }

    fn compile(&mut self, name: &str, shape: &VectorShape) -> Result<Drawing, DrawError> {
        let (bounds, points) = (shape.bounds(), shape.lines().map(<[_]>::len).sum());
        let reach = bounds.min.abs().max(bounds.max.abs()).max_element() as u32;
        if reach > REACH {
            return Err(DrawError::TooLarge(reach));
        } else if points > MOST_POINTS {
            return Err(DrawError::TooManyPoints(points));
        }
        let lines = beam_lines(shape);
        let code = if self.method == DrawMethod::Bios {
            Code::Bios(self.cheapest_list(&lines))
        } else {
            let routines = self.compiler(shape).object(name, &lines);
            self.rom += routines.iter().map(Routine::bytes).sum::<usize>();
            Code::Routines(routines.into_iter().map(Arc::new).collect())
        };
        Ok(Drawing { bounds, lit_strokes: shape.lit_strokes(), code })
    }

    fn compiler(&self, shape: &VectorShape) -> Compiler {
        let (encoding, scale) = match self.method {
            DrawMethod::Classic if shape.is_unrolled() => {
                (Encoding::Unrolled, Some(CLASSIC_UNROLLED_SCALE))
            }
            DrawMethod::Classic => (Encoding::Table, Some(CLASSIC_TABLE_SCALE)),
            _ if self.rom < UNROLLED_ROM => (Encoding::Unrolled, None),
            _ => (Encoding::Table, None),
        };
        Compiler { console: self.console, encoding, scale }
    }

    fn cheapest_list(&mut self, lines: &[Line]) -> Vec<Call> {
        let price = |calls: &Vec<Call>| {
            let mut bios = Bios::new(self.console);
            calls.iter().map(|call| bios.call(call)).sum::<Cycles>()
        };
        let lists = BIOS_SCALES.map(|scale| bios_list(lines, scale, self.console));
        let calls = lists.into_iter().min_by_key(price).unwrap_or_default();
        // A list has three bytes a vector, and one to end it.
        let bytes = |call: &Call| {
            if let Call::DrawPatternList(list) = call { 3 * list.len() + 1 } else { 0 }
        };
        self.rom += calls.iter().map(bytes).sum::<usize>();
        calls
    }
}

/// A glyph of the stroke font, `size` units high.
pub(super) fn glyph_shape(glyph: usize, size: u8) -> VectorShape {
    let scaled = |grid: i32| Fixed::ratio(grid * i32::from(size), font::HEIGHT);
    let line =
        |line: Vec<IVec2>| VectorShape::line(line.iter().map(|p| (scaled(p.x), scaled(p.y))));
    font::lines(glyph).map(line).collect()
}

fn beam_lines(shape: &VectorShape) -> Vec<Line> {
    let line = |points: &[FixedVec2]| {
        let mut line: Line = points.iter().map(|&point| (point * UNIT).round()).collect();
        line.dedup();
        line
    };
    shape.lines().map(line).collect()
}
