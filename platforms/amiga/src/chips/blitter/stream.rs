//! The fast path for ordinary block blits.
//!
//! The shifters are not emptied between rows, so a source is just one long stream of words. Each
//! is gathered into a flat buffer, where the shifts and the minterm are a single loop that the
//! compiler vectorises. That is only right when no word is read after the blit has written it.

use super::block::shift;
use super::{Blit, Channel};
use crate::chips::ChipRam;
use std::ops::Range;

/// A buffer for each channel. The words start at index 1, after the zero that a shifter begins with.
#[derive(Default)]
pub(super) struct Streams([Vec<u16>; 4]);

impl Streams {
    /// Does the blit and returns BZERO, or does nothing if it is not an ordinary one.
    pub(super) fn run(&mut self, ram: &mut ChipRam, blit: &Blit) -> Option<bool> {
        let [a_rows, b_rows, c_rows, d_rows] = independent_rows(blit)?;
        let words = blit.words() as usize;
        let [a, b, c, d] = self.0.each_mut().map(|stream| {
            stream.resize(stream.len().max(words + 1), 0);
            &mut stream[..=words]
        });
        gather(ram, a_rows, blit.a.data, &mut a[1..]);
        gather(ram, b_rows, shift(0, blit.b.data, blit.b_shift(), false), &mut b[1..]);
        gather(ram, c_rows, blit.c.data, &mut c[1..]);
        mask_ends(blit, &mut a[1..]);
        let any = combine(blit, a, b, &c[1..], &mut d[1..]);
        if let Some(rows) = d_rows {
            let flat = Rows { first: 1, step: rows.width, ..rows };
            copy(d, flat, ram.words_mut(), rows);
        }
        Some(any == 0)
    }
}

/// A channel's rows, counted in words.
#[derive(Clone, Copy, PartialEq)]
struct Rows {
    first: usize,
    step: usize,
    width: usize,
    height: usize,
}

impl Rows {
    /// `None` if the rows go backwards or run off the top of memory.
    fn of(blit: &Blit, channel: Channel) -> Option<Self> {
        let width = blit.width() as usize;
        let step = width.checked_add_signed((channel.modulo >> 1).into())?;
        let first = ChipRam::index(channel.pointer);
        let rows = Self { first, step, width, height: blit.height() as usize };
        (rows.extent().end <= ChipRam::BYTES as usize / 2).then_some(rows)
    }

    fn extent(self) -> Range<usize> {
        self.first..self.first + (self.height - 1) * self.step + self.width
    }

    /// Whether every word that these rows share with `destination` is read before it is written.
    fn safe_from(self, destination: Self) -> bool {
        let (read, written) = (self.extent(), destination.extent());
        self == destination || read.end <= written.start || written.end <= read.start
    }
}

fn independent_rows(blit: &Blit) -> Option<[Option<Rows>; 4]> {
    if blit.has(Blit::DESC) || blit.fills() {
        return None;
    }
    let mut all = [None; 4];
    for (rows, channel) in all.iter_mut().zip(blit.enabled()) {
        if let Some(channel) = channel {
            *rows = Some(Rows::of(blit, channel)?);
        }
    }
    let safe = |d: Rows| d.step >= d.width && all.iter().flatten().all(|rows| rows.safe_from(d));
    all[3].is_none_or(safe).then_some(all)
}

fn gather(ram: &ChipRam, rows: Option<Rows>, constant: u16, stream: &mut [u16]) {
    match rows {
        Some(rows) => copy(ram.words(), rows, stream, Rows { first: 0, step: rows.width, ..rows }),
        None => stream.fill(constant),
    }
}

fn copy(source: &[u16], from: Rows, destination: &mut [u16], to: Rows) {
    let (source, destination) = (&source[from.extent()], &mut destination[to.extent()]);
    if source.len() == from.width * from.height && source.len() == destination.len() {
        return destination.copy_from_slice(source);
    }
    // Bobs are a few words wide, and a call to `memcpy` for each row would cost more than the rest.
    match from.width {
        1 => copy_rows(source, from, destination, to, 1),
        2 => copy_rows(source, from, destination, to, 2),
        3 => copy_rows(source, from, destination, to, 3),
        4 => copy_rows(source, from, destination, to, 4),
        width => copy_rows(source, from, destination, to, width),
    }
}

#[inline(always)]
fn copy_rows(source: &[u16], from: Rows, destination: &mut [u16], to: Rows, width: usize) {
    for row in 0..from.height {
        destination[row * to.step..][..width].copy_from_slice(&source[row * from.step..][..width]);
    }
}

fn mask_ends(blit: &Blit, a: &mut [u16]) {
    if blit.bltafwm & blit.bltalwm != 0xffff {
        let width = blit.width() as usize;
        for row in a.chunks_exact_mut(width) {
            row[0] &= blit.bltafwm;
            row[width - 1] &= blit.bltalwm;
        }
    }
}

/// Fills `d` with the results, and returns all of them ORed together.
fn combine(blit: &Blit, a: &[u16], b: &[u16], c: &[u16], d: &mut [u16]) -> u16 {
    let minterm = blit.minterm().on_words();
    // A disabled B was shifted when its data register was written.
    let (a_shift, b_shift) = (blit.a_shift(), blit.b_shift() * u32::from(blit.uses(Blit::USEB)));
    let words = d.len();
    let (a, b, c) = (&a[..words + 1], &b[..words + 1], &c[..words]);
    let mut any = 0;
    for n in 0..words {
        let (a, b) = (shift(a[n], a[n + 1], a_shift, false), shift(b[n], b[n + 1], b_shift, false));
        d[n] = minterm(a, b, c[n]);
        any |= d[n];
    }
    any
}
