//! What all the collision routines are written with: an assembler, RAM, and marks for the tests.

use super::Step;
use crate::m6809::{Asm, Label, Register, imm};
use std::ops::{Deref, DerefMut, Range};

/// The byte that counts a frame's hits.
pub const HIT_COUNT: u16 = crate::board::HITS;
/// The direct page while a routine runs.
pub const PAGE: u16 = 0xC800;
const VIA_PAGE: u8 = 0xD0;
/// The RAM that the drawing code leaves to collision, the direct page first.
const FREE: [Range<u16>; 3] = [PAGE..HIT_COUNT, HIT_COUNT + 1..0xC900, 0xC900..0xCA80];

/// Hands out RAM. It goes on past the end, so that a report can say how much would be needed.
#[derive(Clone, Debug)]
pub struct Ram {
    free: [Range<u16>; 3],
    /// The bytes handed out.
    pub used: usize,
    /// Whether they were all really there.
    pub fits: bool,
}

impl Default for Ram {
    fn default() -> Self {
        Self { free: FREE, used: 0, fits: true }
    }
}

impl Ram {
    fn take(&mut self, bytes: usize, direct: bool) -> u16 {
        self.used += bytes;
        let order: &[usize] = if direct { &[0, 1] } else { &[2, 1, 0] };
        let Some(&area) = order.iter().find(|&&area| self.free[area].len() >= bytes) else {
            self.fits = false;
            return PAGE;
        };
        let address = self.free[area].start;
        self.free[area].start += bytes as u16;
        address
    }
}

/// An [`Asm`] that also hands out RAM, and notes where each priced step begins.
pub struct Coder<'a> {
    asm: &'a mut Asm,
    pub ram: Ram,
    /// Where each step begins. `None` begins the game's own code.
    pub marks: Vec<(Label, Option<Step>)>,
}

impl<'a> Coder<'a> {
    pub fn new(asm: &'a mut Asm) -> Self {
        Self { asm, ram: Ram::default(), marks: Vec::new() }
    }

    /// Begins a step, which lasts until the next one begins.
    pub fn step(&mut self, step: Step) -> &mut Self {
        let label = self.asm.here(step.price().name);
        self.marks.push((label, Some(step)));
        self
    }

    /// Begins a step that is the target of a branch.
    pub fn step_at(&mut self, label: Label, step: Step) -> &mut Self {
        self.asm.place(label);
        self.marks.push((label, Some(step)));
        self
    }

    /// Begins code that stands for the game's, which collision does not pay for.
    #[cfg_attr(not(test), allow(dead_code, reason = "only the tests play the game's side"))]
    pub fn game(&mut self) -> &mut Self {
        let label = self.asm.here("game");
        self.marks.push((label, None));
        self
    }

    /// New labels, to place later.
    pub fn labels<const N: usize>(&mut self, names: [&str; N]) -> [Label; N] {
        names.map(|name| self.asm.label(name))
    }

    /// A variable in the direct page.
    pub fn variable(&mut self, name: &str, bytes: usize) -> Label {
        self.direct(name, bytes).0
    }

    /// A variable in the direct page, and its address.
    pub fn direct(&mut self, name: &str, bytes: usize) -> (Label, u16) {
        let address = self.ram.take(bytes, true);
        (self.asm.equate(name, address), address)
    }

    /// A variable anywhere in RAM.
    pub fn array(&mut self, name: &str, bytes: usize) -> Label {
        self.array_from(name, bytes, 0)
    }

    /// A variable anywhere in RAM, named by the byte at `offset` in it.
    pub fn array_from(&mut self, name: &str, bytes: usize, offset: usize) -> Label {
        self.asm.equate(name, self.ram.take(bytes, false) + offset as u16)
    }

    /// Turns the direct page to the variables. It uses A.
    pub fn open_page(&mut self) -> &mut Asm {
        self.asm.lda(imm(PAGE >> 8)).tfr(Register::A, Register::Dp)
    }

    /// Turns the direct page back to the VIA. It uses A.
    pub fn close_page(&mut self) -> &mut Asm {
        self.asm.lda(imm(VIA_PAGE)).tfr(Register::A, Register::Dp)
    }
}

impl Deref for Coder<'_> {
    type Target = Asm;
    fn deref(&self) -> &Asm {
        self.asm
    }
}

impl DerefMut for Coder<'_> {
    fn deref_mut(&mut self) -> &mut Asm {
        self.asm
    }
}
