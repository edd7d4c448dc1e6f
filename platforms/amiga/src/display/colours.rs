//! Colours, and changing them down the screen.

use super::DisplayError;
use beamtime::art::Rgb;
use bevy_ecs::prelude::*;
use std::collections::BTreeMap;
use std::ops::Range;

/// The colour registers.
pub(crate) const REGISTERS: usize = 32;

/// A 12-bit colour, with a hex digit each for red, green and blue: `Rgb12(0xf80)` is orange.
///
/// ```
/// # use beamtime_amiga::prelude::*;
/// assert_eq!(Rgb12::from([255, 136, 0]), Rgb12(0xf80));
/// assert_eq!(Rgb12(0xf80).half_brite(), Rgb12(0x740));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rgb12(pub u16);

impl Rgb12 {
    /// `0x000`.
    pub const BLACK: Self = Self(0x000);
    /// `0xfff`.
    pub const WHITE: Self = Self(0xfff);

    /// The colour that is `step` steps of `steps` from this one towards `other`.
    pub fn towards(self, other: Self, step: i32, steps: i32) -> Self {
        let steps = i64::from(steps.max(1));
        let step = i64::from(step).clamp(0, steps);
        let mix = |from: u8, to: u8| {
            (i64::from(from) * (steps - step) + i64::from(to) * step + steps / 2) / steps
        };
        let (from, to) = (self.digits(), other.digits());
        Self::from_digits(std::array::from_fn(|n| mix(from[n], to[n]) as u8))
    }

    /// What the sixth plane makes of it.
    pub fn half_brite(self) -> Self {
        Self(self.0 >> 1 & 0x777)
    }

    /// Red, green and blue, from 0 to 15.
    pub(crate) fn digits(self) -> [u8; 3] {
        [8, 4, 0].map(|shift| (self.0 >> shift & 15) as u8)
    }

    fn from_digits(digits: [u8; 3]) -> Self {
        Self(digits.iter().fold(0, |bits, &digit| bits << 4 | u16::from(digit)))
    }
}

/// Keeps the top four bits of each component.
impl From<Rgb> for Rgb12 {
    fn from(colour: Rgb) -> Self {
        Self::from_digits(colour.map(|component| component >> 4))
    }
}

impl From<Rgb12> for Rgb {
    fn from(colour: Rgb12) -> Self {
        colour.digits().map(|digit| digit * 17)
    }
}

/// Changes of colour on the way down the screen. Each holds until the next, or the playfield's end.
///
/// ```
/// # use beamtime_amiga::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Amiga::default());
/// let mut copper = app.world_mut().resource_mut::<Copper>();
/// copper.gradient(0, 0..160, Rgb12(0x014), Rgb12(0xf84)); // A sunset, in the backdrop's colour.
/// (1..=15).for_each(|register| copper.set(200, register, Rgb12::WHITE));
/// app.update();
///
/// // Line 200 has one colour more than the copper has time for.
/// assert!(app.world().resource::<Problems>().failure().unwrap().contains("200"));
/// ```
#[derive(Resource, Clone, Debug, Default)]
pub struct Copper(BTreeMap<(i32, u8), Rgb12>);

/// One instruction of the copper list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ColourChange {
    pub line: u8,
    pub register: u8,
    pub colour: Rgb12,
}

impl Copper {
    /// The changes that fit on a line: one every 4 slots, in the 56 before the planes are fetched.
    pub const MAX_PER_LINE: usize = 14;

    /// Gives `register` a colour from screen line `line` downwards.
    pub fn set(&mut self, line: i32, register: u8, colour: Rgb12) {
        self.0.insert((line.max(0), register), colour);
    }

    /// Shades `register` from one colour to another over `lines`, in place of its changes there.
    pub fn gradient(&mut self, register: u8, lines: Range<i32>, from: Rgb12, to: Rgb12) {
        let steps = lines.end.saturating_sub(lines.start).saturating_sub(1);
        let mut above = None;
        for line in lines.start.max(0)..lines.end.min(super::Layout::MAX_LINES) {
            let colour = from.towards(to, line.saturating_sub(lines.start), steps);
            if above.replace(colour) == Some(colour) {
                self.0.remove(&(line, register));
            } else {
                self.set(line, register, colour);
            }
        }
    }

    /// Removes every change.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Puts the changes above line `end` in `list`, from the top.
    pub(crate) fn list(&self, end: i32, list: &mut Vec<ColourChange>) -> Result<(), DisplayError> {
        list.clear();
        for (&(line, register), &colour) in self.0.range(..(end, 0)) {
            checked_register(register)?;
            let earlier = list.iter().nth_back(Self::MAX_PER_LINE - 1);
            if earlier.is_some_and(|earlier| i32::from(earlier.line) == line) {
                return Err(DisplayError::CopperLine { line, limit: Self::MAX_PER_LINE });
            }
            list.push(ColourChange { line: line as u8, register, colour });
        }
        Ok(())
    }
}

pub(crate) fn checked_register(register: u8) -> Result<usize, DisplayError> {
    Some(register.into()).filter(|&n| n < REGISTERS).ok_or(DisplayError::Register { register })
}
