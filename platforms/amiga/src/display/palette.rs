//! The colour registers, and the effects that are made by changing them.

use super::{DisplayError, REGISTERS, Rgb12, checked_register};
use beamtime::prelude::*;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// The colour registers. Pictures fill those that the game has not set with their own colours.
///
/// Pixels with index n show register n once the game has set it, whatever their file says.
/// Register 0 is the backdrop. The back playfield of two starts at register 8, and each pair of
/// sprite channels has three: 17-19, 21-23, 25-27 and 29-31.
///
/// Fades and flashes take in every colour on the screen: sprites, the [`Copper`](crate::Copper)'s
/// changes and the panel too.
///
/// ```
/// # use beamtime_amiga::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Amiga::default());
/// let mut palette = app.world_mut().resource_mut::<Palette>(); // A system takes `ResMut<Palette>`.
/// palette.set(8, Rgb12(0xff0));
/// palette.fade_out(Ticks(50));
/// assert!(palette.is_fading());
/// ```
#[derive(Resource, Clone, Debug, Default)]
pub struct Palette {
    set: BTreeMap<u8, Rgb12>,
    /// What the registers held at the top of the latest picture, before any effect.
    pub(crate) latest: [Rgb12; REGISTERS],
    fade: Ramp,
    flash: Ramp,
    cycles: Vec<Cycle>,
}

/// A colour that is mixed into all the others, by an amount that changes steadily.
#[derive(Clone, Copy, Debug, Default)]
struct Ramp {
    colour: Rgb12,
    from: i32,
    to: i32,
    length: u32,
    age: u32,
}

#[derive(Clone, Debug)]
struct Cycle {
    first: u8,
    last: u8,
    each: u32,
    age: u32,
}

/// What the flash and then the fade do to every colour of one picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Tint([Option<(Rgb12, i32)>; 2]);

impl Palette {
    /// Sets the registers from 0 upwards.
    pub fn new(colours: impl IntoIterator<Item = Rgb12>) -> Self {
        Self { set: (0..=u8::MAX).zip(colours).collect(), ..Self::default() }
    }

    /// Sets one of the registers 0 to 31.
    pub fn set(&mut self, register: u8, colour: Rgb12) {
        self.set.insert(register, colour);
    }

    /// What the game has set a register to.
    pub fn get(&self, register: u8) -> Option<Rgb12> {
        self.set.get(&register).copied()
    }

    /// The 32 registers at the top of the latest picture, whether the game set them or a picture
    /// claimed them. Fades, flashes and cycling are left out.
    pub fn colours(&self) -> &[Rgb12] {
        &self.latest
    }

    /// Gives every register back to the pictures, and stops the cycling. A fade goes on.
    pub fn clear(&mut self) {
        self.set.clear();
        self.cycles.clear();
    }

    /// Fades the screen to black, where it stays until [`fade_in`](Self::fade_in).
    pub fn fade_out(&mut self, time: Ticks) {
        self.fade_to(Rgb12::BLACK, time);
    }

    /// Fades the screen to `colour`, where it stays until [`fade_in`](Self::fade_in).
    pub fn fade_to(&mut self, colour: Rgb12, time: Ticks) {
        self.fade = Ramp::new(colour, self.fade.amount(), Ramp::FULL, time);
    }

    /// Brings the picture back from a fade, or from black if there has been none.
    pub fn fade_in(&mut self, time: Ticks) {
        self.fade = match self.fade.amount() {
            0 => Ramp::new(Rgb12::BLACK, Ramp::FULL, 0, time),
            amount => Ramp::new(self.fade.colour, amount, 0, time),
        };
    }

    /// Whether a fade has yet to reach its end.
    pub fn is_fading(&self) -> bool {
        self.fade.age < self.fade.length
    }

    /// Turns the whole screen to `colour` at once, and lets it die away over `time`.
    pub fn flash(&mut self, colour: Rgb12, time: Ticks) {
        self.flash = Ramp::new(colour, Ramp::FULL, 0, time);
    }

    /// Moves the colours of `registers` up by one after `each` ticks, round and round. A range that
    /// is written from the top, such as `7..=4`, moves down. It replaces a cycle of the same
    /// registers, and `Ticks(0)` stops that one.
    pub fn cycle(&mut self, registers: RangeInclusive<u8>, each: Ticks) {
        let (first, last) = registers.into_inner();
        let new = Cycle { first, last, each: each.0, age: 0 };
        self.cycles.retain(|old| old.registers() != new.registers());
        self.cycles.extend((each.0 > 0).then_some(new));
    }

    pub(crate) fn registers(&self) -> Result<[Option<Rgb12>; REGISTERS], DisplayError> {
        let mut registers = [None; REGISTERS];
        for (&register, &colour) in &self.set {
            registers[checked_register(register)?] = Some(colour);
        }
        Ok(registers)
    }

    /// A bit for each register that cycles.
    pub(crate) fn cycling(&self) -> Result<u32, DisplayError> {
        let mut registers = self.cycles.iter().flat_map(Cycle::registers);
        registers.try_fold(0, |bits, register| Ok(bits | 1 << checked_register(register)?))
    }

    /// Moves each cycle's colours as far as they have come. Its registers must have been checked.
    pub(crate) fn turn(&self, colours: &mut [Rgb12; REGISTERS]) {
        for cycle in &self.cycles {
            let (low, high) = cycle.registers().into_inner();
            let colours = &mut colours[usize::from(low)..=usize::from(high)];
            let steps = (cycle.age / cycle.each) as usize % colours.len();
            if cycle.first < cycle.last {
                colours.rotate_right(steps);
            } else {
                colours.rotate_left(steps);
            }
        }
    }

    pub(crate) fn tint(&self) -> Tint {
        let mix = |ramp: Ramp| (ramp.amount() > 0).then(|| (ramp.colour, ramp.amount()));
        Tint([self.flash, self.fade].map(mix))
    }

    /// Moves the effects on by the picture that has just been made.
    pub(crate) fn advance(&mut self) {
        for ramp in [&mut self.fade, &mut self.flash] {
            ramp.age = ramp.length.min(ramp.age.saturating_add(1));
        }
        self.cycles.iter_mut().for_each(|cycle| cycle.age = cycle.age.wrapping_add(1));
    }
}

impl Ramp {
    /// The amount that hides the picture. A colour has only as many steps as this.
    const FULL: i32 = 15;

    fn new(colour: Rgb12, from: i32, to: i32, time: Ticks) -> Self {
        Self { colour, from, to, length: time.0, age: 0 }
    }

    fn amount(self) -> i32 {
        let moved = i64::from(self.to - self.from) * i64::from(self.age);
        moved.checked_div(self.length.into()).map_or(self.to, |moved| self.from + moved as i32)
    }
}

impl Cycle {
    fn registers(&self) -> RangeInclusive<u8> {
        self.first.min(self.last)..=self.first.max(self.last)
    }
}

impl Tint {
    pub fn apply(self, colour: Rgb12) -> Rgb12 {
        let mixes = self.0.into_iter().flatten();
        mixes.fold(colour, |colour, (other, amount)| colour.towards(other, amount, Ramp::FULL))
    }
}
