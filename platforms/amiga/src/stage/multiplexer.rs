//! Sharing the eight sprite channels, and their colour registers, down the screen.

use super::inks::Inks;
use super::sprite_sheet::{SpriteSheet, Strip};
use crate::chips::HardwareSprite;
use crate::display::{ColourChange, DisplayError, REGISTERS};
use crate::{Placement, Rgb12};
use beamtime::prelude::*;
use std::ops::Range;
use std::sync::Arc;

/// A sprite that the game wants shown.
pub(super) struct Request {
    pub entity: Entity,
    pub order: SpawnOrder,
    /// The top left corner of its picture on the screen.
    pub corner: IVec2,
    pub sheet: Arc<SpriteSheet>,
    pub frame: usize,
    pub channels: u8,
}

impl Request {
    fn strips(&self) -> &[Strip] {
        &self.sheet.frames[self.frame % self.sheet.frames.len()]
    }

    fn top(&self) -> i32 {
        self.corner.y + self.strips().iter().map(|strip| strip.area.min.y).min().unwrap_or(0)
    }

    /// The channels that each strip takes.
    fn width(&self) -> u8 {
        1 + u8::from(self.sheet.attached)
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
    bookings: Vec<Booking>,
}

impl Multiplexer {
    /// Finds channels for the requests, among those whose bits are set in `working`.
    ///
    /// Spawn order is tried first, because it keeps the same sprites in front from tick to tick.
    /// Going down the screen instead never leaves a channel idle that could be reused.
    pub fn book(&mut self, window: Rect, working: u8, inks: &Inks) -> Result<(), DisplayError> {
        let choice = |request: &Request| (request.channels.count_ones(), !request.sheet.attached);
        self.requests.sort_unstable_by_key(|request| (choice(request), request.order));
        self.book_in_order(window, working, inks).or_else(|_| {
            self.requests
                .sort_unstable_by_key(|request| (choice(request), request.top(), request.order));
            self.book_in_order(window, working, inks)
        })
    }

    fn book_in_order(
        &mut self,
        window: Rect,
        working: u8,
        inks: &Inks,
    ) -> Result<(), DisplayError> {
        self.bookings.clear();
        for (number, request) in self.requests.iter().enumerate() {
            for (strip, Strip { area, .. }) in request.strips().iter().enumerate() {
                let shown = area.moved(request.corner).intersection(window);
                if !shown.is_empty() {
                    let lines = shown.min.y..shown.max.y;
                    let channels = self.choose(request, &lines, working, inks)?;
                    self.bookings.push(Booking { request: number, strip, channels, lines });
                }
            }
        }
        self.bookings.sort_unstable_by_key(|booking| (booking.lines.start, booking.channels));
        Ok(())
    }

    fn choose(
        &self,
        request: &Request,
        lines: &Range<i32>,
        working: u8,
        inks: &Inks,
    ) -> Result<u8, DisplayError> {
        let near = self.bookings.iter().filter(|booking| booking.nears(lines, 1));
        let free = near.fold(working & request.channels, |free, booking| free & !booking.channels);
        let bits = |channel: u8| ((1 << request.width()) - 1) << channel;
        let mut open = (0..8)
            .step_by(request.width().into())
            .filter(|&n| free & bits(n) == bits(n))
            .peekable();
        let (name, line) = (|| request.sheet.image.name().into(), lines.start);
        if open.peek().is_none() {
            let (needed, free, total) =
                (request.width().into(), free.count_ones() as usize, working.count_ones());
            return Err(DisplayError::SpriteChannels { name: name(), line, needed, free, total });
        }
        let channel =
            open.find(|&n| request.colours(n).all(|wanted| self.can_show(wanted, lines, inks)));
        channel.map(bits).ok_or_else(|| DisplayError::SpriteRegisters { name: name(), line })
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

    /// Every use of a channel, from the top.
    pub fn sprites(&self) -> impl Iterator<Item = HardwareSprite> {
        self.bookings.iter().flat_map(|booking| {
            let request = &self.requests[booking.request];
            let strip = &request.strips()[booking.strip];
            (0..request.width()).map(|half| HardwareSprite {
                channel: booking.channel() + half,
                position: request.corner + strip.area.min,
                attached: half == 1,
                rows: strip.halves[usize::from(half)].clone(),
            })
        })
    }

    pub fn placements(&self) -> impl Iterator<Item = (Entity, Placement)> {
        self.requests.iter().enumerate().filter_map(|(number, request)| {
            let own = self.bookings.iter().filter(|booking| booking.request == number);
            let channels = own.fold(0, |channels, booking| channels | booking.channels);
            (channels != 0).then_some((request.entity, Placement::Sprite { channels }))
        })
    }

    /// Gives each register its first sprite's colour, and has the copper load those of later ones.
    pub fn colour(
        &self,
        inks: &Inks,
        top: &mut [Rgb12; REGISTERS],
        changes: &mut Vec<ColourChange>,
    ) {
        let mut holds = [None; REGISTERS];
        for booking in &self.bookings {
            let colours = self.requests[booking.request].colours(booking.channel());
            for (register, colour) in
                colours.filter(|&(register, _)| inks.game.set[register].is_none())
            {
                match holds[register].replace(colour) {
                    None => top[register] = colour,
                    Some(held) if held == colour || inks.game.owns(register) => {}
                    Some(_) => {
                        changes.push(ColourChange {
                            line: booking.lines.start as u8,
                            register: register as u8,
                            colour,
                        });
                    }
                }
            }
        }
    }
}

/// The sprites of a list, sorted from the top, whose channel has been used further up.
pub(super) fn reuses(sprites: &[HardwareSprite]) -> impl Iterator<Item = &HardwareSprite> {
    let mut used = [false; 8];
    sprites
        .iter()
        .filter(move |sprite| std::mem::replace(&mut used[usize::from(sprite.channel)], true))
}
