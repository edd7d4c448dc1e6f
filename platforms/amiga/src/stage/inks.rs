//! Finding colour registers for the colours of pictures.
//!
//! An index keeps its number wherever it can, because the planes that a picture is in matter to
//! CLXDAT. Where two pictures disagree about an index, the later one's colour moves.

use crate::Rgb12;
use crate::display::{ColourChange, DisplayError, REGISTERS};
use beamtime::art::Image;

/// The pixel value for each index of a picture.
pub(super) type Values = [u8; 256];

const HALF_BRITE: u8 = 32;

/// The registers that the game has taken charge of.
#[derive(Clone, Copy, Default)]
pub(super) struct GameColours {
    pub set: [Option<Rgb12>; REGISTERS],
    /// A bit for each register that the game's copper list changes.
    changing: u32,
}

impl GameColours {
    pub fn new(set: [Option<Rgb12>; REGISTERS], changes: &[ColourChange]) -> Self {
        Self { set, changing: changes.iter().fold(0, |bits, change| bits | 1 << change.register) }
    }

    pub fn owns(&self, register: usize) -> bool {
        self.set[register].is_some() || self.changes(register)
    }

    fn changes(&self, register: usize) -> bool {
        self.changing & 1 << register != 0
    }
}

/// The colours that pictures have claimed.
#[derive(Default)]
pub(super) struct Inks {
    pub claimed: [Option<Rgb12>; REGISTERS],
    pub game: GameColours,
}

/// The pixel values that something may use, and the register of value 0.
#[derive(Clone, Copy)]
pub(super) struct Bank {
    pub first_register: u8,
    pub planes: u8,
}

impl Bank {
    /// The values that have a register of their own. 0 is not among them: it is the backdrop.
    fn values(self) -> std::ops::Range<u8> {
        1..(1 << self.planes).min(HALF_BRITE)
    }

    fn register(self, value: u8) -> usize {
        usize::from(self.first_register + value)
    }
}

impl Inks {
    /// Claims registers for a picture.
    pub fn values(&mut self, image: &Image, bank: Bank) -> Result<Values, DisplayError> {
        let colour = |index: u8| Rgb12::from(image.palette()[usize::from(index)]);
        let mut values = [0; 256];
        let mut homeless = image.used_indices();
        homeless.retain(|&index| {
            values[usize::from(index)] = index;
            let full = index.checked_sub(HALF_BRITE).filter(|&full| full < HALF_BRITE);
            let full =
                full.filter(|&full| bank.planes == 6 && colour(full).half_brite() == colour(index));
            let needed = full.unwrap_or(index);
            needed != 0 && !self.keep(needed, colour(needed), bank)
        });
        for index in homeless {
            values[usize::from(index)] = self.find(colour(index), bank).ok_or_else(|| {
                let Bank { planes, .. } = bank;
                DisplayError::Colours { name: image.name().into(), planes, limit: 1 << planes }
            })?;
        }
        Ok(values)
    }

    /// A value that shows `colour`, or else the nearest colour.
    pub fn nearest(&mut self, colour: Rgb12, bank: Bank) -> u8 {
        self.find(colour, bank).unwrap_or_else(|| {
            let distance = |&value: &u8| {
                let pairs =
                    self.shown(bank.register(value)).digits().into_iter().zip(colour.digits());
                pairs.map(|(one, other)| u32::from(one.abs_diff(other)).pow(2)).sum::<u32>()
            };
            bank.values().min_by_key(distance).unwrap_or(1)
        })
    }

    /// What a register holds at the top of the screen.
    pub fn shown(&self, register: usize) -> Rgb12 {
        self.held(register).unwrap_or(if register == 0 { Rgb12::BLACK } else { Rgb12::WHITE })
    }

    fn held(&self, register: usize) -> Option<Rgb12> {
        self.game.set[register].or(self.claimed[register])
    }

    /// Whether `value` can stand for `colour`. If so, it is claimed.
    fn keep(&mut self, value: u8, colour: Rgb12, bank: Bank) -> bool {
        bank.values().contains(&value) && {
            let register = bank.register(value);
            *self.claimed[register].get_or_insert(colour) == colour || self.game.owns(register)
        }
    }

    /// A value that already shows `colour`, or a free one that now does.
    fn find(&mut self, colour: Rgb12, bank: Bank) -> Option<u8> {
        let steady = || bank.values().filter(|&value| !self.game.changes(bank.register(value)));
        let holds = |value| self.held(bank.register(value));
        let same = steady().find(|&value| holds(value) == Some(colour));
        let halved =
            |&value: &u8| bank.planes == 6 && holds(value).map(Rgb12::half_brite) == Some(colour);
        if let Some(value) = same.or_else(|| Some(steady().find(halved)? + HALF_BRITE)) {
            return Some(value);
        }
        // The registers that sprites need go last, and those of the first channels last of all.
        let sprite_use = |&value: &u8| if value > 16 && value % 4 != 0 { 32 - value } else { 0 };
        let free = steady().filter(|&value| holds(value).is_none()).min_by_key(sprite_use)?;
        self.claimed[bank.register(free)] = Some(colour);
        Some(free)
    }
}
