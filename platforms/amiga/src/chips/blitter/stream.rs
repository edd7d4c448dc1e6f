//! The fast path for ordinary block blits.
//!
//! The shifters are not emptied between rows, so a source is just one long stream of words. Each
//! is gathered into a flat buffer, where the shifts and the minterm are a single loop that the
//! compiler vectorises. That is only right when no word is read after the blit has written it.

use super::block::shift;
use super::{Blit, Channel};
use crate::chips::ChipRam;
use fearless_simd::{Level, dispatch};
use std::ops::Range;

/// A buffer for each channel. The words start at index 1, after the zero that a shifter begins with.
#[derive(Default)]
pub(super) struct Streams([Vec<u16>; 4]);

impl Streams {
    /// Does the blit and returns BZERO, or does nothing if it is not an ordinary one.
    pub(super) fn run(&mut self, ram: &mut ChipRam, blit: &Blit) -> Option<bool> {
        let [a_rows, b_rows, c_rows, d_rows] = independent_rows(ram, blit)?;
        let words = blit.words() as usize;
        for stream in self.0.iter_mut().filter(|stream| stream.len() <= words) {
            stream.resize(words + 1, 0);
        }
        let [a, b, c, d] = &mut self.0;
        let (a, b, c, d) = (&mut a[..=words], &mut b[..=words], &mut c[..=words], &mut d[..=words]);
        gather(ram, a_rows, blit.a.data, &mut a[1..]);
        gather(ram, b_rows, shift(0, blit.b.data, blit.b_shift(), false), &mut b[1..]);
        gather(ram, c_rows, blit.c.data, &mut c[1..]);
        mask_ends(blit, &mut a[1..]);
        let any = dispatch!(Level::new(), _ => combine(blit, a, b, &c[1..], &mut d[1..]));
        if let Some(rows) = d_rows {
            scatter(&d[1..], rows, ram.words_mut());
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
    fn of(ram: &ChipRam, blit: &Blit, channel: Channel) -> Option<Self> {
        let width = blit.width() as usize;
        let step = width.checked_add_signed((channel.modulo >> 1).into())?;
        let first = ram.index(channel.pointer);
        let rows = Self { first, step, width, height: blit.height() as usize };
        (rows.extent().end <= ram.words().len()).then_some(rows)
    }

    /// The words of row `n`. Its start is a `u32` so that one comparison checks the bounds.
    #[inline(always)]
    fn row(self, n: usize, width: usize) -> Range<usize> {
        let start = (self.first + n * self.step) as u32 as usize;
        start..start + width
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

fn independent_rows(ram: &ChipRam, blit: &Blit) -> Option<[Option<Rows>; 4]> {
    if blit.has(Blit::DESC) || blit.fills() {
        return None;
    }
    let mut all = [None; 4];
    for (rows, channel) in all.iter_mut().zip(blit.enabled()) {
        if let Some(channel) = channel {
            *rows = Some(Rows::of(ram, blit, channel)?);
        }
    }
    let safe = |d: Rows| d.step >= d.width && all.iter().flatten().all(|rows| rows.safe_from(d));
    all[3].is_none_or(safe).then_some(all)
}

fn gather(ram: &ChipRam, rows: Option<Rows>, constant: u16, stream: &mut [u16]) {
    let Some(rows) = rows else { return stream.fill(constant) };
    let words = ram.words();
    match rows.width {
        // Bobs are a few words wide, and a call to `memcpy` for each row would cost more than the rest.
        1 => gather_rows(words, rows, 1, stream),
        2 => gather_rows(words, rows, 2, stream),
        3 => gather_rows(words, rows, 3, stream),
        width => gather_rows(words, rows, width, stream),
    }
}

fn scatter(stream: &[u16], rows: Rows, words: &mut [u16]) {
    match rows.width {
        1 => scatter_rows(stream, rows, 1, words),
        2 => scatter_rows(stream, rows, 2, words),
        3 => scatter_rows(stream, rows, 3, words),
        width => scatter_rows(stream, rows, width, words),
    }
}

#[inline(always)]
fn gather_rows(words: &[u16], rows: Rows, width: usize, stream: &mut [u16]) {
    for (n, row) in stream.chunks_exact_mut(width).enumerate() {
        row.copy_from_slice(&words[rows.row(n, width)]);
    }
}

#[inline(always)]
fn scatter_rows(stream: &[u16], rows: Rows, width: usize, words: &mut [u16]) {
    for (n, row) in stream.chunks_exact(width).enumerate() {
        words[rows.row(n, width)].copy_from_slice(row);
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
#[inline(always)]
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
