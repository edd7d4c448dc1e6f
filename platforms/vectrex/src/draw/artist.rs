//! Keeps a look for each entity's picture: in ROM if it is art, and in RAM if it is made in play.
//!
//! A picture is art if the game starts with it, keeps a clone of it, or has it among its `Frames`.
//! So are the first few that each label is given in play, as they are likely to be the same few
//! again and again. Any other shape, and any text that changes, is laid out in RAM.

use super::library::{Library, nothing, source_label, span};
use super::look::{Home, Look, Placed};
use super::style::Style;
use super::{Angles, DrawError, DrawMethod, Frames, Text};
use crate::VectorShape;
use crate::beam::{BRIGHTEST, Console};
use crate::board::Board;
use crate::runtime::{Key, Picture, Playing, STEP_BYTES};
use beamtime::motion::{Animation, Pose};
use bevy_ecs::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// How many shapes, and how many texts, each label may add to its art in play.
const ALLOWANCES: [usize; 2] = [8, 32];
/// With this much in ROM no picture is added to it, so that the 6809's addresses do not run out.
const LAST_ART: usize = 40 * 1024;
/// A block of RAM is a multiple of this, so that a picture which grows a little can stay in it.
const BLOCK: usize = 4;
const RAM_OWNER: &str = "pictures made in play";

/// One picture of an entity.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Frames(&'a Frames),
    Shape(&'a VectorShape),
    Text(&'a Text),
}

/// All that decides what a record looks like.
pub(crate) struct Subject<'a> {
    pub key: Key,
    pub label: &'static str,
    pub source: Option<Source<'a>>,
    pub pose: &'a Pose,
    pub turns: bool,
    pub angles: Option<Angles>,
    /// Its animation, while that plays.
    pub animation: Option<&'a Animation>,
    pub intensity: u8,
    pub is_shown: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Art {
    Shape(VectorShape),
    Text(Text),
}

/// What a record has shown, which seldom changes from one tick to the next.
#[derive(Default)]
struct Shown {
    /// One picture, or each of its frames.
    art: Vec<Art>,
    is_art: bool,
    /// The library and the style that `looks` were made in.
    made: Option<(usize, Style)>,
    looks: Vec<Placed>,
    /// The address and size of its block of RAM.
    block: Option<(u16, usize)>,
    /// The table of an animation's steps, and whether it has the looks.
    steps: Option<(Animation, bool, u16)>,
    round: u64,
}

#[derive(Resource, Default)]
pub(crate) struct Artist {
    studio: Studio,
    shown: FxHashMap<Key, Shown>,
    round: u64,
    asked: usize,
}

/// All that has been made.
#[derive(Default)]
struct Studio {
    /// One for each method and console that the run has used, and the one in use.
    libraries: Vec<((DrawMethod, Console), Library)>,
    current: usize,
    nothing: u16,
    art: FxHashSet<Art>,
    looks: FxHashMap<(Art, usize, Style), Placed>,
    /// By label, for shapes and for texts.
    added: FxHashMap<&'static str, [usize; 2]>,
    /// By the ticks and the look of each step, and whether they repeat.
    tables: FxHashMap<(Vec<(u8, u16)>, bool), u16>,
    /// The bytes of this tick's pictures that found no room even beyond the console's RAM.
    homeless: usize,
}

impl Source<'_> {
    fn is(self, art: &[Art]) -> bool {
        let is_shape =
            |(shape, art): (&VectorShape, &Art)| matches!(art, Art::Shape(it) if it == shape);
        match (self, art) {
            (Self::Frames(frames), _) => {
                frames.0.len() == art.len() && frames.0.iter().zip(art).all(is_shape)
            }
            (Self::Shape(shape), [art]) => is_shape((shape, art)),
            (Self::Text(text), [Art::Text(it)]) => it == text,
            _ => false,
        }
    }

    fn art(self) -> Vec<Art> {
        match self {
            Self::Frames(frames) => frames.0.iter().cloned().map(Art::Shape).collect(),
            Self::Shape(shape) => vec![Art::Shape(shape.clone())],
            Self::Text(text) => vec![Art::Text(text.clone())],
        }
    }
}

impl Artist {
    /// Starts a tick in which the picture is drawn by this method, on this console.
    pub(super) fn begin(&mut self, board: &mut Board, method: DrawMethod, console: Console) {
        let studio = &mut self.studio;
        let known = studio.libraries.iter().position(|(key, _)| *key == (method, console));
        match known {
            Some(place) if place != studio.current => {
                studio.libraries[place].1.routines.take_over(board)
            }
            Some(_) => {}
            None => {
                studio.libraries.push(((method, console), Library::new(board, method, console)));
                studio.nothing = nothing(board).link(board, "", "").address;
            }
        }
        studio.current = known.unwrap_or(studio.libraries.len() - 1);
        (self.round, self.asked, studio.homeless) = (self.round + 1, 0, 0);
    }

    pub(super) fn library(&mut self) -> &mut Library {
        self.studio.library()
    }

    /// The bytes of pictures that found no room, even beyond the console's RAM.
    pub fn homeless(&self) -> usize {
        self.studio.homeless
    }

    pub fn nothing(&self) -> Picture {
        Picture { look: self.studio.nothing, ..Picture::default() }
    }

    pub fn picture(&mut self, board: &mut Board, subject: &Subject) -> Result<Picture, DrawError> {
        if subject.source.is_none() && subject.animation.is_none() {
            return Ok(self.nothing());
        }
        let (shown, studio) = (self.shown.entry(subject.key).or_default(), &mut self.studio);
        (shown.round, self.asked) = (self.round, self.asked + 1);
        let style = Style::of(subject.pose, subject.turns, subject.angles);
        match subject.source {
            Some(_) if subject.intensity > BRIGHTEST => {
                return Err(DrawError::TooBright(subject.intensity));
            }
            Some(source) => {
                studio.show(board, shown, source, subject, style.clone()?, self.round == 1)?
            }
            None => shown.looks.clear(),
        }
        let is_shown = subject.is_shown && style.is_ok_and(|style| style.is_some());
        let frame = subject.pose.frame.checked_rem(shown.looks.len()).filter(|_| is_shown);
        let has_looks = is_shown && shown.looks.len() > 1;
        Ok(Picture {
            look: frame.map_or(studio.nothing, |frame| shown.looks[frame].address),
            is_large: shown.looks.iter().any(|look| look.reach == 0),
            playing: subject.animation.and_then(|it| studio.play(board, shown, it, has_looks)),
        })
    }

    /// Gives up the RAM of each picture that has not been asked for in this tick.
    pub fn forget_the_rest(&mut self, board: &mut Board) {
        if self.asked < self.shown.len() {
            let gone = self.shown.extract_if(|_, shown| shown.round != self.round);
            gone.filter_map(|(_, shown)| shown.block).for_each(|(block, _)| board.release(block));
        }
    }
}

impl Studio {
    fn library(&mut self) -> &mut Library {
        &mut self.libraries[self.current].1
    }

    /// Brings `shown` up to date.
    fn show(
        &mut self,
        board: &mut Board,
        shown: &mut Shown,
        mut source: Source,
        subject: &Subject,
        style: Option<Style>,
        is_start: bool,
    ) -> Result<(), DrawError> {
        let made = style.map(|style| (self.current, style));
        if let Source::Frames(Frames(frames)) = source
            && board.rom_end() >= LAST_ART
            && !(source.is(&shown.art) && shown.made == made)
            && let Some(frame) = subject.pose.frame.checked_rem(frames.len())
        {
            source = Source::Shape(&frames[frame]);
        }
        if !source.is(&shown.art) {
            shown.is_art = is_start || self.is_art(source, subject.label, shown.art.is_empty());
            (shown.art, shown.made) = (source.art(), None);
            self.art.extend(
                shown.art.iter().filter(|_| shown.is_art && board.rom_end() < LAST_ART).cloned(),
            );
        }
        let Some(style) = style.filter(|_| shown.made != made) else { return Ok(()) };
        (shown.made, shown.steps) = (made, None);
        shown.looks.clear();
        let mut block = shown.block.take();
        for art in &shown.art {
            let key = (art.clone(), self.current, style);
            let placed = match self.looks.get(&key) {
                Some(&placed) => placed,
                None if shown.art.len() > 1 || shown.is_art && board.rom_end() < LAST_ART => {
                    let look = self.look(board, subject.label, art, style, Home::Rom)?;
                    *self.looks.entry(key).or_insert(look.link(
                        board,
                        span(subject.label),
                        &source_label(subject.label),
                    ))
                }
                None => {
                    let look = self.look(board, subject.label, art, style, Home::Ram)?;
                    let placed = self.lay_out(board, &look, &mut block);
                    (shown.block, shown.made) = (block.take(), made.filter(|_| placed.is_some()));
                    placed.unwrap_or(Placed { address: self.nothing, reach: 1 })
                }
            };
            shown.looks.push(placed);
        }
        block.into_iter().for_each(|(block, _)| board.release(block));
        Ok(())
    }

    fn is_art(&mut self, source: Source, label: &'static str, is_first: bool) -> bool {
        let sort = match source {
            Source::Frames(_) => return true,
            Source::Shape(shape) if shape.is_shared() => return true,
            _ if self.art.contains(&source.art()[0]) => return true,
            Source::Text(_) if !is_first => return false,
            Source::Shape(_) => 0,
            Source::Text(_) => 1,
        };
        let added = &mut self.added.entry(label).or_default()[sort];
        *added += 1;
        *added <= ALLOWANCES[sort]
    }

    fn look(
        &mut self,
        board: &mut Board,
        label: &str,
        art: &Art,
        style: Style,
        home: Home,
    ) -> Result<Look, DrawError> {
        match art {
            Art::Shape(shape) => self.library().shape(board, label, shape, style, home),
            Art::Text(text) => self.library().text(board, label, text, style, home),
        }
    }

    /// Puts `look` into `block`, or into another if it needs more room or much less.
    fn lay_out(
        &mut self,
        board: &mut Board,
        look: &Look,
        block: &mut Option<(u16, usize)>,
    ) -> Option<Placed> {
        let mut bytes = Vec::new();
        let placed = look.lay_out(0, &mut bytes);
        let size = bytes.len().next_multiple_of(BLOCK);
        block
            .take_if(|(_, room)| !(size..=2 * size).contains(room))
            .into_iter()
            .for_each(|it| board.release(it.0));
        if size == 0 {
            return Some(placed);
        }
        *block = block.or_else(|| Some((board.allocate(RAM_OWNER, size)?, size)));
        let Some((start, _)) = *block else {
            self.homeless += size;
            return None;
        };
        bytes.clear();
        let placed = look.lay_out(start, &mut bytes);
        board.decide(start, &bytes);
        Some(placed)
    }

    /// Where `animation` is in the table of its steps, unless there is no ROM left for one.
    fn play(
        &mut self,
        board: &mut Board,
        shown: &mut Shown,
        animation: &Animation,
        has_looks: bool,
    ) -> Option<Playing> {
        let (steps, repeats) = (animation.steps(), animation.repeats());
        let is_known = |(known, looks, _): &&(Animation, bool, u16)| {
            std::ptr::eq(known.steps(), steps) && (known.repeats(), *looks) == (repeats, has_looks)
        };
        let table = match shown.steps.as_ref().filter(is_known) {
            Some(known) => known.2,
            None => {
                let look = |frame: usize| {
                    if has_looks { shown.looks[frame % shown.looks.len()].address } else { 0 }
                };
                let step = |&(frame, ticks): &(usize, beamtime::budget::Ticks)| {
                    (ticks.0.clamp(1, 255) as u8, look(frame))
                };
                let table = self.table(board, steps.iter().map(step).collect(), repeats)?;
                shown.steps.insert((animation.clone(), has_looks, table)).2
            }
        };
        let (step, ticks) = animation.progress();
        let left = steps[step].1.0.max(1).saturating_sub(ticks) + 1;
        let address = |step: usize| table + STEP_BYTES * step as u16;
        let end = address(if repeats && step == 0 { steps.len() } else { step });
        Some(Playing { step: address(step), end, has_stepped: ticks == 1, left, has_looks })
    }

    fn table(&mut self, board: &mut Board, steps: Vec<(u8, u16)>, repeats: bool) -> Option<u16> {
        let key = (steps, repeats);
        let bytes = usize::from(STEP_BYTES) * key.0.len();
        if !self.tables.contains_key(&key) && board.rom_end() + bytes >= LAST_ART {
            return None;
        }
        Some(*self.tables.entry(key).or_insert_with_key(|(steps, _)| {
            let again = if repeats { 0 } else { bytes - usize::from(STEP_BYTES) };
            let steps: String =
                steps.iter().map(|(ticks, look)| format!("fcb {ticks}\nfdb @{look}\n")).collect();
            board.link(
                "draw/animations",
                &format!("\nanimation_steps:\n{steps}fcb 0\nfdb animation_steps+{again}"),
            )
        }))
    }
}
