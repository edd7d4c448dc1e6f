//! The blitter's registers, and what follows from them alone.

use crate::chips::ChipRam;

/// The bits that a chip RAM pointer has.
pub(super) const POINTER_BITS: u32 = ChipRam::BYTES - 2;

/// A function of three bits: the result is bit number `4a + 2b + c`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Minterm(pub u8);

impl Minterm {
    /// Always zero, for clearing.
    pub const ZERO: Self = Self(0x00);
    /// A, for copying.
    pub const A: Self = Self(0xf0);
    /// A AND B, for testing two shifted masks.
    pub const A_AND_B: Self = Self(0xc0);
    /// A AND C, for testing two masks in two thirds of the time.
    pub const A_AND_C: Self = Self(0xa0);
    /// B where A is set, and C elsewhere.
    pub const COOKIE_CUT: Self = Self(0xca);

    /// The function, for sixteen bits at once.
    #[inline]
    pub(super) fn on_words(self) -> impl Fn(u16, u16, u16) -> u16 {
        let term: [u16; 8] = std::array::from_fn(|n| u16::from(self.0 >> n & 1).wrapping_neg());
        let pick = |by: u16, clear: u16, set: u16| clear ^ (by & (clear ^ set));
        move |a, b, c| {
            let by_c = |n: usize| pick(c, term[n], term[n + 1]);
            pick(a, pick(b, by_c(0), by_c(2)), pick(b, by_c(4), by_c(6)))
        }
    }
}

/// The registers of one of the four DMA channels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Channel {
    /// BLTxPT, a byte address. In line mode, A's is the error term.
    pub pointer: u32,
    /// BLTxMOD, the bytes skipped after each row.
    pub modulo: i16,
    /// BLTxDAT, which a disabled source supplies.
    pub data: u16,
}

impl Channel {
    /// A channel that starts at `pointer` and skips `modulo` bytes after each row.
    pub const fn new(pointer: u32, modulo: i16) -> Self {
        Self { pointer, modulo, data: 0 }
    }
}

/// The blitter's registers at the moment when BLTSIZE is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blit {
    /// A's shift, the channels in use and the minterm.
    pub bltcon0: u16,
    /// B's shift and the mode.
    pub bltcon1: u16,
    /// The mask for the first word of each row of A.
    pub bltafwm: u16,
    /// The mask for the last word of each row of A.
    pub bltalwm: u16,
    /// The source that can be masked and shifted.
    pub a: Channel,
    /// The source that can be shifted.
    pub b: Channel,
    /// The plain source.
    pub c: Channel,
    /// The destination.
    pub d: Channel,
    /// The height and width.
    pub bltsize: u16,
}

impl Blit {
    /// BLTCON0: read A.
    pub const USEA: u16 = 0x800;
    /// BLTCON0: read B.
    pub const USEB: u16 = 0x400;
    /// BLTCON0: read C.
    pub const USEC: u16 = 0x200;
    /// BLTCON0: write D.
    pub const USED: u16 = 0x100;
    /// BLTCON1: exclusive fill.
    pub const EFE: u16 = 0x10;
    /// BLTCON1: inclusive fill.
    pub const IFE: u16 = 0x08;
    /// BLTCON1: each row starts inside the filled area.
    pub const FCI: u16 = 0x04;
    /// BLTCON1: work from high addresses to low.
    pub const DESC: u16 = 0x02;
    /// BLTCON1: draw a line.
    pub const LINE: u16 = 0x01;
    /// The most words in a row.
    pub const MAX_WIDTH: u32 = 64;
    /// The most rows.
    pub const MAX_HEIGHT: u32 = 1024;

    /// An ascending blit of `height` rows of `width` words, with no masks, shifts or pointers yet.
    /// `channels` is a sum of the `USE` bits.
    pub fn new(channels: u16, minterm: Minterm, width: u32, height: u32) -> Self {
        let none = Channel::default();
        Self {
            bltcon0: channels | u16::from(minterm.0),
            bltcon1: 0,
            bltafwm: 0xffff,
            bltalwm: 0xffff,
            a: none,
            b: none,
            c: none,
            d: none,
            bltsize: (((height % Self::MAX_HEIGHT) << 6) | (width % Self::MAX_WIDTH)) as u16,
        }
    }

    /// The same blit with A and B shifted by 0 to 15 pixels.
    pub fn shifted(mut self, a: u32, b: u32) -> Self {
        self.bltcon0 = self.bltcon0 & 0x0fff | (a << 12) as u16;
        self.bltcon1 = self.bltcon1 & 0x0fff | (b << 12) as u16;
        self
    }

    /// The words in a row.
    pub fn width(&self) -> u32 {
        u32::from(self.bltsize).wrapping_sub(1) % Self::MAX_WIDTH + 1
    }

    /// The rows, or a line's pixels.
    pub fn height(&self) -> u32 {
        u32::from(self.bltsize >> 6).wrapping_sub(1) % Self::MAX_HEIGHT + 1
    }

    /// The words that it works on, or a line's pixels.
    pub fn words(&self) -> u32 {
        if self.has(Self::LINE) { self.height() } else { self.width() * self.height() }
    }

    /// The free DMA slots that each word needs, whether or not data moves in them.
    pub fn steps_per_word(&self) -> u32 {
        if self.has(Self::LINE) {
            return 4;
        }
        let slow_write = self.uses(Self::USED) && (self.uses(Self::USEC) || self.fills());
        2 + u32::from(self.uses(Self::USEB)) + u32::from(slow_write)
    }

    /// The slots of each word in which memory is read or written. The CPU may use the others.
    pub fn accesses_per_word(&self) -> u32 {
        if self.has(Self::LINE) { 2 } else { (self.bltcon0 & 0x0f00).count_ones() }
    }

    /// Whether its last word is stored after its last step.
    pub(crate) fn writes_last(&self) -> bool {
        self.uses(Self::USED) && !self.has(Self::LINE)
    }

    /// Whether a `USE` bit is set in BLTCON0.
    pub fn uses(&self, channel: u16) -> bool {
        self.bltcon0 & channel != 0
    }

    /// Whether any of `bits` is set in BLTCON1.
    pub fn has(&self, bits: u16) -> bool {
        self.bltcon1 & bits != 0
    }

    pub(super) fn fills(&self) -> bool {
        self.has(Self::EFE | Self::IFE)
    }

    pub(super) fn minterm(&self) -> Minterm {
        Minterm(self.bltcon0 as u8)
    }

    pub(super) fn a_shift(&self) -> u32 {
        u32::from(self.bltcon0 >> 12)
    }

    pub(super) fn b_shift(&self) -> u32 {
        u32::from(self.bltcon1 >> 12)
    }

    /// Channels A, B, C and D, each if it is enabled.
    pub(super) fn enabled(&self) -> [Option<Channel>; 4] {
        let if_used = |bit, channel| self.uses(bit).then_some(channel);
        [
            if_used(Self::USEA, self.a),
            if_used(Self::USEB, self.b),
            if_used(Self::USEC, self.c),
            if_used(Self::USED, self.d),
        ]
    }

    /// The bytes from one word of a row to the next.
    pub(super) fn word_step(&self) -> i32 {
        if self.has(Self::DESC) { -2 } else { 2 }
    }

    /// The bytes from the start of one of a channel's rows to the start of the next.
    pub(super) fn row_step(&self, channel: Channel) -> i32 {
        (self.width() as i32 + i32::from(channel.modulo >> 1)) * self.word_step()
    }

    /// The pointers after a block blit. The modulo is added after the last row too.
    pub(super) fn final_pointers(&self) -> [u32; 4] {
        self.pointers_after().map(|pointer| pointer & POINTER_BITS)
    }

    /// The same, in a memory of any size.
    pub(crate) fn pointers_after(&self) -> [u32; 4] {
        let (all, enabled) = ([self.a, self.b, self.c, self.d], self.enabled());
        std::array::from_fn(|n| {
            let moved = enabled[n].map_or(0, |on| self.row_step(on) * self.height() as i32);
            all[n].pointer.wrapping_add_signed(moved)
        })
    }
}
