//! Sharing the eight sprite channels, and their colour registers, down the screen.

use super::Owner;
use super::inks::Inks;
use super::sprite_sheet::{SpriteSheet, Strip};
use crate::display::{ColourChange, Layout, REGISTERS, Shortage};
use crate::{Copper, Placement, Rgb12};
use beamtime::prelude::*;
use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

const PAIRS: u8 = 4;

/// A sprite that the game wants shown.
#[derive(Clone)]
pub(super) struct Request {
    pub owner: Owner,
    /// The address of its position.
    pub record: u32,
    /// The top left corner of its picture on the screen.
    pub corner: IVec2,
    pub sheet: Arc<SpriteSheet>,
    pub frame: usize,
    pub channels: u8,
    pub depth: Depth,
    /// Where channels are short, the highest comes first.
    pub need: u32,
}

/// Where a sprite lies among the playfields.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    InFront,
    Between,
    Behind,
}

/// What the rest of the picture leaves to the sprites.
#[derive(Clone, Copy)]
pub(super) struct Limits<'a> {
    pub window: Rect,
    /// A bit for each channel that can fetch.
    pub channels: u8,
    pub inks: &'a Inks,
    /// The game's own copper list.
    pub changes: &'a [ColourChange],
}

impl Request {
    pub fn strips(&self) -> &[Strip] {
        &self.sheet.frames[self.frame % self.sheet.frames.len()]
    }

    fn top(&self) -> i32 {
        self.corner.y + self.strips().iter().map(|strip| strip.area.min.y).min().unwrap_or(0)
    }

    /// The channels that each strip takes.
    pub fn width(&self) -> u8 {
        1 + u8::from(self.sheet.attached)
    }

    /// Lowest for those that are hardest to place.
    fn choice(&self) -> (u32, bool) {
        (self.channels.count_ones(), !self.sheet.attached)
    }

    /// The register and colour of each of its pixel values, if it is shown by `channel`.
    fn colours(&self, channel: u8) -> impl Iterator<Item = (usize, Rgb12)> {
        let first = if self.sheet.attached { 16 } else { 16 + channel / 2 * 4 };
        self.sheet.colours.iter().map(move |&(value, colour)| (usize::from(first + value), colour))
    }
}

/// One strip of a request, in its channel or pair.
struct Booking {
    request: usize,
    strip: usize,
    /// A bit for each.
    channels: u8,
    lines: Range<i32>,
}

impl Booking {
    fn channel(&self) -> u8 {
        self.channels.trailing_zeros() as u8
    }

    /// Whether it has any line within `gap` lines of these.
    fn nears(&self, lines: &Range<i32>, gap: i32) -> bool {
        self.lines.start < lines.end + gap && lines.start < self.lines.end + gap
    }
}

#[derive(Default)]
pub(super) struct Multiplexer {
    pub requests: Vec<Request>,
    /// The requests that have no place, by number.
    pub refused: Vec<(usize, Shortage)>,
    /// How many pairs of channels are in front of the front playfield, and of the back one.
    pub pairs_in_front: [u8; 2],
    /// The sprites' colours at the top of the screen, and their changes from there down.
    pub colours: [Option<Rgb12>; REGISTERS],
    pub changes: Vec<ColourChange>,
    bookings: Vec<Booking>,
}

impl Multiplexer {
    /// Finds a place for every request if it can, and says whether it did.
    ///
    /// Spawn order is tried first, because it keeps the same sprites in front from tick to tick.
    /// Going down the screen instead never leaves a channel idle that could be reused.
    pub fn book_all(&mut self, limits: Limits) -> bool {
        self.book_by(limits, |request| (request.choice(), request.owner.order))
            || self
                .book_by(limits, |request| (request.choice(), request.top(), request.owner.order))
    }

    /// Finds places for the requests that need them most.
    pub fn book_neediest(&mut self, limits: Limits) {
        self.book_by(limits, |request| {
            (Reverse(request.need), request.choice(), request.owner.order)
        });
    }

    /// Adds one more request where it disturbs no other, and says whether there was such a place.
    pub fn squeeze_in(&mut self, request: Request, limits: Limits) -> bool {
        let number = self.requests.len();
        self.requests.push(request);
        let fits = self.book(number, limits).is_ok() && self.load_colours(limits).is_ok();
        if !fits {
            self.cancel(number, limits);
            self.requests.pop();
        }
        fits
    }

    /// Tries each way of putting the playfields among the pairs, and keeps the best.
    fn book_by<K: Ord>(&mut self, limits: Limits, key: impl Fn(&Request) -> K) -> bool {
        self.requests.sort_unstable_by_key(key);
        let has = |depth| self.requests.iter().any(|request| request.depth == depth);
        let (between, behind) = (has(Depth::Between), has(Depth::Behind));
        let backs = (if behind { 0 } else { PAIRS }..=PAIRS).rev();
        let ways = backs.flat_map(|back| {
            (if between { 0 } else { back }..=back).rev().map(move |front| [front, back])
        });
        let mut best = None;
        for way in ways {
            self.book_in_order(way, limits);
            if self.refused.is_empty() {
                return true;
            }
            let needs = self.refused.iter().map(|it| u64::from(self.requests[it.0].need));
            let loss = (needs.sum::<u64>(), self.refused.len());
            best = best.filter(|&(least, _)| least <= loss).or(Some((loss, way)));
        }
        if let Some((_, way)) = best.filter(|&(_, way)| way != self.pairs_in_front) {
            self.book_in_order(way, limits);
        }
        false
    }

    fn book_in_order(&mut self, pairs_in_front: [u8; 2], limits: Limits) {
        self.pairs_in_front = pairs_in_front;
        self.bookings.clear();
        self.refused.clear();
        for number in 0..self.requests.len() {
            if let Err(shortage) = self.book(number, limits) {
                self.refused.push((number, shortage));
            }
        }
        while let Err(number) = self.load_colours(limits) {
            self.bookings.retain(|booking| booking.request != number);
            self.refused.push((number, Shortage::CopperTime));
        }
    }

    fn cancel(&mut self, number: usize, limits: Limits) {
        self.bookings.retain(|booking| booking.request != number);
        // The others had time for their colours before.
        _ = self.load_colours(limits);
    }

    /// Books all the strips of a request, or none.
    fn book(&mut self, number: usize, limits: Limits) -> Result<(), Shortage> {
        let (request, before) = (&self.requests[number], self.bookings.len());
        if !request.sheet.is_showable() {
            return Err(Shortage::Colours);
        }
        for (strip, Strip { area, .. }) in request.strips().iter().enumerate() {
            let shown = area.moved(request.corner).intersection(limits.window);
            if !shown.is_empty() {
                let lines = shown.min.y..shown.max.y;
                let channels = self.choose(request, &lines, limits);
                let channels = channels.inspect_err(|_| self.bookings.truncate(before))?;
                self.bookings.push(Booking { request: number, strip, channels, lines });
            }
        }
        Ok(())
    }

    fn choose(
        &self,
        request: &Request,
        lines: &Range<i32>,
        limits: Limits,
    ) -> Result<u8, Shortage> {
        let [front, back] = self.pairs_in_front.map(|pairs| ((1_u16 << (2 * pairs)) - 1) as u8);
        let at_depth = match request.depth {
            Depth::InFront => front,
            Depth::Between => back & !front,
            Depth::Behind => !back,
        };
        let near = self.bookings.iter().filter(|booking| booking.nears(lines, 1));
        let allowed = limits.channels & request.channels & at_depth;
        let free = near.fold(allowed, |free, booking| free & !booking.channels);
        let bits = |channel: u8| ((1 << request.width()) - 1) << channel;
        let mut open = (0..8)
            .step_by(request.width().into())
            .filter(|&n| free & bits(n) == bits(n))
            .peekable();
        open.peek().ok_or(Shortage::Channels)?;
        let can_show = |wanted| self.can_show(wanted, lines, limits.inks);
        open.find(|&n| request.colours(n).all(can_show)).map(bits).ok_or(Shortage::Registers)
    }

    fn can_show(
        &self,
        (register, colour): (usize, Rgb12),
        lines: &Range<i32>,
        inks: &Inks,
    ) -> bool {
        let beside = self.bookings.iter().filter(|booking| booking.nears(lines, 0));
        let mut wanted =
            beside.flat_map(|booking| self.requests[booking.request].colours(booking.channel()));
        inks.game.owns(register)
            || inks.claimed[register].is_none_or(|claimed| claimed == colour)
                && wanted.all(|other| other.0 != register || other.1 == colour)
    }

    /// Gives each register its first sprite's colour, and has the copper load those of later ones,
    /// each on the last line that has time for it. The error is a request that it has no time for.
    fn load_colours(&mut self, limits: Limits) -> Result<(), usize> {
        self.bookings.sort_unstable_by_key(|booking| (booking.lines.start, booking.channels));
        self.colours = [None; REGISTERS];
        self.changes.clear();
        let mut moves = [0; Layout::MAX_LINES as usize];
        limits.changes.iter().for_each(|change| moves[usize::from(change.line)] += 1);
        // For each register, its colour and the line from which no sprite needs that.
        let mut holds = [None::<(Rgb12, i32)>; REGISTERS];
        for booking in &self.bookings {
            let colours = self.requests[booking.request].colours(booking.channel());
            for (register, colour) in colours.filter(|it| limits.inks.game.set[it.0].is_none()) {
                let (held, free_from) = holds[register].unwrap_or((colour, 0));
                holds[register] = Some((colour, free_from.max(booking.lines.end)));
                self.colours[register].get_or_insert(colour);
                if held != colour && !limits.inks.game.owns(register) {
                    let has_time = |&line: &i32| moves[line as usize] < Copper::MAX_PER_LINE;
                    let line = (free_from..=booking.lines.start).rfind(has_time);
                    let line = line.ok_or(booking.request)? as u8;
                    moves[usize::from(line)] += 1;
                    self.changes.push(ColourChange { line, register: register as u8, colour });
                }
            }
        }
        Ok(())
    }

    /// Every use of a channel from the top: its request and strip, which half of that, and the channel.
    pub fn uses(&self) -> impl Iterator<Item = (&Request, &Strip, usize, u8)> {
        self.bookings.iter().flat_map(|booking| {
            let request = &self.requests[booking.request];
            let strip = &request.strips()[booking.strip];
            (0..request.width())
                .map(move |half| (request, strip, half.into(), booking.channel() + half))
        })
    }

    pub fn placements(&self) -> impl Iterator<Item = (Entity, Placement)> {
        let mut channels = vec![0; self.requests.len()];
        self.bookings.iter().for_each(|booking| channels[booking.request] |= booking.channels);
        let booked = self.requests.iter().zip(channels).filter(|&(_, channels)| channels != 0);
        booked.map(|(request, channels)| (request.owner.entity, Placement::Sprite { channels }))
    }
}
