//! The frame planner: builds the display list, prices it, and fills its waits with game logic.
//!
//! An object that can move is placed from the centre. The 6809 could move to it from the last one,
//! but working out that step and checking its range costs as much as the shorter ramp saves, and
//! leaves no wait to hide logic in. Within a shape or a string, the steps are known beforehand, so
//! they are relative, and the beam is zeroed only as often as drift demands.

use super::library::{Code, Drawing, Library, Pose, glyph_shape};
use super::list::{DisplayList, Entry, Object};
use super::{DrawError, DrawMethod, Text};
use crate::SCREEN;
use crate::beam::{BRIGHTEST, Console, UNIT};
use crate::bios::{self, Bios, Call, Vector};
use crate::compile::{GATE, LOGIC_ROOM, RasterText, Routine, SET_LOGIC, set_intensity};
use crate::font;
use beamtime::budget::{Cycles, Floating};
use beamtime::math::{IVec2, Rect, ivec2};
use bevy_ecs::prelude::*;
use std::cmp::Reverse;
use std::sync::Arc;

/// The most cycles from one zero to the next while glyphs are drawn, less the zero's own.
const DRIFT_LIMIT: Cycles = Cycles(2_000 - 30);

/// Game logic that waits for a place in the frame.
#[derive(Clone, Copy)]
struct Job {
    /// Its number in the ledger.
    index: usize,
    /// What one wait takes of it: as many whole pieces as fit, or the start of one that does not.
    share: Cycles,
    left: Cycles,
}

/// A piece of a job that runs during a wait.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hiding {
    pub job: usize,
    /// From the start of the list.
    pub start: Cycles,
    pub cycles: Cycles,
}

/// What the 6809 has done so far, which can be returned to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Progress {
    now: Cycles,
    entries: usize,
    intensity: Option<u8>,
    logic: Cycles,
    bounds: Rect,
    lit_strokes: usize,
}

/// The frame that is being drawn, or has just been.
#[derive(Resource)]
pub(crate) struct Planner {
    pub list: DisplayList,
    pub hidden: Vec<Hiding>,
    pub method: DrawMethod,
    /// The bytes of the longest list so far.
    pub longest_list: usize,
    /// The next job is the last.
    jobs: Vec<Job>,
    progress: Progress,
    /// The progress at the end of the last object.
    settled: Progress,
    bios: Bios,
}

impl Planner {
    pub fn new(method: DrawMethod, console: Console) -> Self {
        Self {
            list: DisplayList { console, ..DisplayList::default() },
            hidden: Vec::new(),
            method,
            longest_list: 0,
            jobs: Vec::new(),
            progress: Progress::default(),
            settled: Progress::default(),
            bios: Bios::new(console),
        }
    }

    /// Starts a frame in which the `floating` logic may run.
    pub fn begin(&mut self, library: &Library, floating: &[Floating]) {
        (self.method, self.list.console) = (library.method, library.console);
        (self.progress, self.settled) = Default::default();
        self.bios = Bios::new(library.console);
        self.list.entries.clear();
        self.list.objects.clear();
        self.hidden.clear();
        self.jobs.clear();
        self.jobs.extend(floating.iter().enumerate().map(|(index, job)| {
            let each = job.each.cycles.min(LOGIC_ROOM);
            Job { index, share: each * (LOGIC_ROOM.0 / each.0), left: each.times(job.pieces) }
        }));
        self.jobs.sort_by_key(|job| (job.share, job.left, Reverse(floating[job.index].each.name)));
    }

    /// Hides no more logic: what is left has been charged to the frame.
    pub fn stop_hiding(&mut self) {
        self.jobs.clear();
    }

    /// The cycles of the list so far.
    pub fn now(&self) -> Cycles {
        self.progress.now
    }

    /// The cycles since the last object was kept or dropped.
    pub fn pending(&self) -> Cycles {
        self.progress.now - self.settled.now
    }

    /// Keeps what has been planned since the last object as a new one.
    pub fn keep(&mut self, span: &'static str, name: Option<Name>) {
        let Progress { bounds, lit_strokes, .. } = self.progress;
        let (entries, cycles) = (self.settled.entries..self.progress.entries, self.pending());
        self.list.objects.push(Object { span, name, bounds, entries, cycles, lit_strokes });
        (self.progress.bounds, self.progress.lit_strokes) = (Rect::EMPTY, 0);
        self.settled = self.progress;
    }

    /// Drops what has been planned since the last object.
    pub fn discard(&mut self) {
        self.progress = self.settled;
        self.list.entries.truncate(self.settled.entries);
    }

    /// Whether anything visible has been planned since the last object.
    pub fn shows_anything(&self) -> bool {
        !self.progress.bounds.is_empty()
    }

    /// Adds the check of the frame timer that comes before decoration.
    pub fn gate(&mut self) {
        self.push(Entry::Gate, GATE);
    }

    /// Sets the intensity, unless it is set already.
    pub fn intensity(&mut self, intensity: u8) -> Result<(), DrawError> {
        if intensity > BRIGHTEST {
            return Err(DrawError::TooBright(intensity));
        } else if self.progress.intensity.replace(intensity) == Some(intensity) {
            return Ok(());
        }
        match self.method {
            DrawMethod::Bios => self.call(Call::Intensity(intensity)),
            _ => self.push(Entry::Intensity(intensity), set_intensity(self.list.console)),
        }
        Ok(())
    }

    /// Draws a shape, unless all of it is off the screen.
    pub fn shape(&mut self, drawing: &Drawing, at: IVec2, library: &Library) {
        let bounds = drawing.bounds.moved(at);
        if !bounds.overlaps(SCREEN) {
            return;
        }
        self.show(bounds, drawing.lit_strokes);
        match &drawing.code {
            Code::Routines(legs) => legs.iter().for_each(|leg| self.place(leg, at, library)),
            Code::Bios(calls) => {
                let last = self.bios_approach(at, self.list.console.scale_for(UNIT as u32) as u8);
                self.call(Call::MoveTo(last));
                calls.iter().for_each(|call| self.call(call.clone()));
            }
        }
    }

    /// Draws the characters of `text` that are on the screen.
    pub fn text(&mut self, text: &Text, at: IVec2, library: &mut Library) -> Result<(), DrawError> {
        let size = text.size;
        let unknown = |&character: &char| character != '\n' && font::index(character).is_none();
        if let Some(character) = text.as_str().chars().find(unknown) {
            return Err(DrawError::NoGlyph(character));
        } else if !(3..=64).contains(&size) {
            return Err(DrawError::TextSize(size));
        }
        let raster =
            size <= RasterText::LARGEST && (text.raster || self.method != DrawMethod::Tuned);
        for (line, area) in text.visible(at, SCREEN) {
            self.show(area, 0);
            let glyphs = line.chars().filter_map(font::index);
            let pens = (0..).map(|column| area.min + ivec2(column * i32::from(size), 0));
            match (self.method, raster) {
                (DrawMethod::Bios, true) => self.bios_text(line, size, area.min),
                (DrawMethod::Bios, false) => {
                    for (glyph, pen) in glyphs.zip(pens) {
                        let (drawing, library) =
                            library.drawing("glyph", &glyph_shape(glyph, size), Pose::default())?;
                        self.shape(drawing, pen, library);
                    }
                }
                (_, true) => self.raster_text(line, size, area.min, library),
                (_, false) => self.stroke_text(glyphs.zip(pens), size, library),
            }
        }
        Ok(())
    }

    fn stroke_text(
        &mut self,
        glyphs: impl Iterator<Item = (usize, IVec2)>,
        size: u8,
        library: &mut Library,
    ) {
        let mut zeroed_at = None;
        for (glyph, pen) in glyphs {
            let (routine, lit_strokes) = library.glyph(glyph, size);
            let end = self.now() + routine.cycles(Vector::ZERO, Cycles::ZERO);
            if zeroed_at.take_if(|zeroed_at| end - *zeroed_at > DRIFT_LIMIT).is_some() {
                self.run(&library.zero, Vector::ZERO);
            }
            if zeroed_at.is_none() {
                zeroed_at = Some(self.now());
                self.place(&library.hop, pen, library);
            }
            self.run(&routine, Vector::ZERO);
            self.progress.lit_strokes += lit_strokes;
        }
        self.run(&library.zero, Vector::ZERO);
    }

    fn raster_text(&mut self, line: &str, size: u8, corner: IVec2, library: &Library) {
        let text = RasterText { text: line.into(), size, console: library.console };
        self.place(&library.hop, corner + text.start(), library);
        let cycles = text.cycles();
        self.push(Entry::Raster(text), cycles);
    }

    fn bios_text(&mut self, line: &str, size: u8, corner: IVec2) {
        let rounded = |amount: IVec2, step: i32| (amount + step / 2).div_euclid(IVec2::splat(step));
        let (width, height) = (RasterText::speed(size), i32::from(size) * UNIT);
        let row_speed = rounded(ivec2(0, height), font::HEIGHT * bios::TEXT_ROW_STEP as i32).y;
        let start = corner * UNIT + ivec2(-width * bios::TEXT_LEAD as i32, height);
        let step = i32::from(bios::TEXT_SCALE) + self.list.console.overshoot.0 as i32;
        let last = self.bios_approach(rounded(start, step), bios::TEXT_SCALE);
        self.call(Call::TextSize(Vector { y: -row_speed as i8, x: width as i8 }));
        // One character alone would take the BIOS half a frame.
        self.call(Call::Print(last, format!("{line:2}")));
    }

    /// Zeroes the beam and moves until `target` is within one more move, which it returns.
    fn bios_approach(&mut self, target: IVec2, scale: u8) -> Vector {
        self.call(Call::ResetZero);
        self.call(Call::Scale(scale));
        approach(target, |step| self.call(Call::MoveTo(step)))
    }

    /// Runs a routine at a position, with extra moves first if that does not fit two bytes.
    fn place(&mut self, routine: &Arc<Routine>, at: IVec2, library: &Library) {
        let last = approach(at, |step| self.run_hiding(&library.hop, step));
        self.run_hiding(routine, last);
    }

    fn run_hiding(&mut self, routine: &Arc<Routine>, at: Vector) {
        // Changing to a job, and away from it again, must not cost more than it hides.
        while self.jobs.last().is_some_and(|job| job.left <= SET_LOGIC * 2) {
            self.jobs.pop();
        }
        let logic = self.jobs.last().map_or(Cycles::ZERO, |job| job.share.min(job.left));
        if std::mem::replace(&mut self.progress.logic, logic) != logic {
            self.push(Entry::Logic(logic), SET_LOGIC);
        }
        if let Some(job) = self.jobs.last_mut() {
            job.left -= logic;
            let start = self.progress.now + routine.until_logic(at);
            self.hidden.push(Hiding { job: job.index, start, cycles: logic });
        }
        self.run(routine, at);
    }

    fn run(&mut self, routine: &Arc<Routine>, at: Vector) {
        self.push(Entry::Run(routine.clone(), at), routine.cycles(at, self.progress.logic));
    }

    fn call(&mut self, call: Call) {
        let cycles = self.bios.call(&call);
        self.push(Entry::Bios(call), cycles);
    }

    fn show(&mut self, bounds: Rect, lit_strokes: usize) {
        self.progress.bounds = self.progress.bounds.union(bounds);
        self.progress.lit_strokes += lit_strokes;
    }

    fn push(&mut self, entry: Entry, cycles: Cycles) {
        self.list.entries.push(entry);
        self.progress.entries += 1;
        self.progress.now += cycles;
    }
}

/// Takes the longest steps towards `target` until the rest fits two bytes, and returns the rest.
fn approach(mut target: IVec2, mut take: impl FnMut(Vector)) -> Vector {
    loop {
        let step = Vector::nearest(target);
        if step.dac() == target {
            return step;
        }
        take(step);
        target -= step.dac();
    }
}
