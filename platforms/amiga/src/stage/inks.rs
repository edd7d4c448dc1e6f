//! Finding colour registers for the colours of pictures.
//!
//! An index keeps its number wherever it can, because the planes that a picture is in matter to
//! CLXDAT. Where two pictures disagree about an index, the later one's colour moves.

use crate::display::{ColourChange, DisplayError, REGISTERS};
use crate::{Palette, Rgb12};
use beamtime::art::{Image, Rgb};

/// The pixel value for each index of a picture.
#[derive(Clone)]
pub(super) struct Values {
    each: [Option<u8>; 256],
    /// A bit for each value that the picture has.
    pub used: u64,
}

impl Values {
    pub fn has(&self, index: u8) -> bool {
        self.each[usize::from(index)].is_some()
    }

    pub fn of(&self, index: u8) -> u8 {
        self.each[usize::from(index)].unwrap_or(0)
    }

    /// Takes in the values of more indices of the same picture.
    pub fn add(&mut self, more: &Self) {
        (0..=u8::MAX).filter(|&it| more.has(it)).for_each(|index| self.set(index, more.of(index)));
    }

    fn set(&mut self, index: u8, value: u8) {
        self.each[usize::from(index)] = Some(value);
        self.used |= 1 << value;
    }
}

impl Default for Values {
    fn default() -> Self {
        Self { each: [None; 256], used: 0 }
    }
}

/// A register whose colour goes round one of a picture's cycling ranges.
#[derive(Clone)]
struct Cycling {
    register: usize,
    /// The colours that it shows, in turn.
    colours: Vec<Rgb12>,
    /// As in an ILBM: 16,384 is 60 steps a second.
    rate: u16,
}

const HALF_BRITE: u8 = 32;

/// The registers that the game has taken charge of.
#[derive(Clone, Copy, Default)]
pub(super) struct GameColours {
    pub set: [Option<Rgb12>; REGISTERS],
    /// A bit for each register that the game cycles, or changes by the copper.
    changing: u32,
}

impl GameColours {
    pub fn new(palette: &Palette, changes: &[ColourChange]) -> Result<Self, DisplayError> {
        let changing = changes.iter().fold(palette.cycling()?, |bits, it| bits | 1 << it.register);
        Ok(Self { set: palette.registers()?, changing })
    }

    pub fn owns(&self, register: usize) -> bool {
        self.set[register].is_some() || self.changes(register)
    }

    fn changes(&self, register: usize) -> bool {
        self.changing & 1 << register != 0
    }
}

/// The colours that pictures have claimed.
#[derive(Clone, Default)]
pub(super) struct Inks {
    pub claimed: [Option<Rgb12>; REGISTERS],
    pub game: GameColours,
    /// Whether a picture that finds too few registers gets the nearest colours, and no error.
    pub approximates: bool,
    pub warnings: Vec<String>,
    cycling: Vec<Cycling>,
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
    /// Claims registers for these `indices` of a picture.
    pub fn values(
        &mut self,
        image: &Image,
        indices: &[u8],
        bank: Bank,
    ) -> Result<Values, DisplayError> {
        self.values_or_best(image, indices, bank, |count, kept| image.best_colours(count, kept))
    }

    /// The same, where `best` gives so many colours to add to those that are kept, if too few are free.
    pub fn values_or_best(
        &mut self,
        image: &Image,
        indices: &[u8],
        bank: Bank,
        best: impl FnOnce(usize, &[Rgb]) -> Vec<Rgb>,
    ) -> Result<Values, DisplayError> {
        let mut exact = self.clone();
        match exact.exact_values(image, indices, bank) {
            Err(_) if self.approximates => Ok(self.nearest_values(image, indices, bank, best)),
            values => values.inspect(|_| *self = exact),
        }
    }

    /// Fills the free registers with the colours that the picture misses most.
    fn nearest_values(
        &mut self,
        image: &Image,
        indices: &[u8],
        bank: Bank,
        best: impl FnOnce(usize, &[Rgb]) -> Vec<Rgb>,
    ) -> Values {
        let held: Vec<_> = self.steady(bank).map(|value| self.held(bank.register(value))).collect();
        let kept: Vec<_> = held.iter().flatten().map(|&colour| colour.into()).collect();
        let free = held.len() - kept.len();
        best(free, &kept).into_iter().for_each(|it| _ = self.find(it.into(), bank));
        self.warnings.push(format!(
            "{} has {} colours, and its playfield had {free} registers free, so it is shown in the \
             nearest colours. Use more planes, or choose its colours with `Image::reduced`.",
            image.name(),
            indices.len(),
        ));
        let mut values = Values::default();
        for &index in indices {
            let colour = Rgb12::from(image.palette()[usize::from(index)]);
            let is_backdrop = index == 0 && colour == self.shown(0);
            values.set(index, if is_backdrop { 0 } else { self.nearest(colour, bank) });
        }
        values
    }

    /// Moves the colours of the pictures' cycling ranges as far as they have come by `tick`.
    pub fn turn(&self, colours: &mut [Rgb12; REGISTERS], tick: u64) {
        for it in self.cycling.iter().filter(|it| self.game.set[it.register].is_none()) {
            let steps = tick * 60 * u64::from(it.rate) / (50 * 16_384);
            colours[it.register] = it.colours[(steps % it.colours.len() as u64) as usize];
        }
    }

    /// The same, but never with other colours than the picture's.
    pub fn exact_values(
        &mut self,
        image: &Image,
        indices: &[u8],
        bank: Bank,
    ) -> Result<Values, DisplayError> {
        let colour = |index: u8| Rgb12::from(image.palette()[usize::from(index)]);
        let mut values = Values::default();
        let mut homeless = Vec::new();
        for &index in indices {
            let full = index.checked_sub(HALF_BRITE).filter(|&full| full < HALF_BRITE);
            let full =
                full.filter(|&full| bank.planes == 6 && colour(full).half_brite() == colour(index));
            let needed = full.unwrap_or(index);
            // Art for the back playfield may use the numbers of its registers, 9 to 15.
            let skipped = if index > bank.first_register { bank.first_register } else { 0 };
            if needed == 0 || self.keep(needed - skipped, colour(needed), cycle(image, index), bank)
            {
                values.set(index, index - skipped);
                self.start_cycling(image, index, index - skipped, bank);
            } else {
                homeless.push(index);
            }
        }
        for index in homeless {
            let Bank { planes, .. } = bank;
            let error =
                || DisplayError::Colours { name: image.name().into(), planes, limit: 1 << planes };
            let value = match cycle(image, index) {
                Some(_) => self.claim_free(colour(index), bank),
                None => self.find(colour(index), bank),
            };
            values.set(index, value.ok_or_else(error)?);
            self.start_cycling(image, index, values.of(index), bank);
        }
        Ok(values)
    }

    fn start_cycling(&mut self, image: &Image, index: u8, value: u8, bank: Bank) {
        let register = if value == 0 { 0 } else { bank.register(value) };
        if let Some((colours, rate)) = cycle(image, index)
            && value < HALF_BRITE
            && self.cycle_of(register).is_none()
        {
            self.cycling.push(Cycling { register, colours, rate });
        }
    }

    fn cycle_of(&self, register: usize) -> Option<Cycle> {
        let cycling = self.cycling.iter().find(|it| it.register == register)?;
        Some((cycling.colours.clone(), cycling.rate))
    }

    /// The values whose colour is the same from line to line and from tick to tick.
    fn steady(&self, bank: Bank) -> impl Iterator<Item = u8> + Clone {
        bank.values().filter(move |&value| {
            let register = bank.register(value);
            !self.game.changes(register) && self.cycling.iter().all(|it| it.register != register)
        })
    }

    /// A value that shows `colour`, or else the nearest colour.
    pub fn nearest(&mut self, colour: Rgb12, bank: Bank) -> u8 {
        self.find(colour, bank).unwrap_or_else(|| {
            let distance = |&value: &u8| {
                let pairs =
                    self.shown(bank.register(value)).digits().into_iter().zip(colour.digits());
                pairs.map(|(one, other)| u32::from(one.abs_diff(other)).pow(2)).sum::<u32>()
            };
            let steady = self.steady(bank).min_by_key(distance);
            steady.or_else(|| bank.values().min_by_key(distance)).unwrap_or(1)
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
    fn keep(&mut self, value: u8, colour: Rgb12, cycle: Option<Cycle>, bank: Bank) -> bool {
        bank.values().contains(&value) && {
            let register = bank.register(value);
            let is_same = |claimed| claimed == colour && self.cycle_of(register) == cycle;
            let is_fitting = self.claimed[register].is_none_or(is_same);
            self.claimed[register].get_or_insert(colour);
            is_fitting || self.game.owns(register)
        }
    }

    /// A value that already shows `colour`, or a free one that now does.
    pub fn find(&mut self, colour: Rgb12, bank: Bank) -> Option<u8> {
        let steady = || self.steady(bank);
        let holds = |value| self.held(bank.register(value));
        let same = steady().find(|&value| holds(value) == Some(colour));
        let halved =
            |&value: &u8| bank.planes == 6 && holds(value).map(Rgb12::half_brite) == Some(colour);
        let shown = same.or_else(|| Some(steady().find(halved)? + HALF_BRITE));
        shown.or_else(|| self.claim_free(colour, bank))
    }

    fn claim_free(&mut self, colour: Rgb12, bank: Bank) -> Option<u8> {
        // The registers that sprites need go last, and those of the first channels last of all.
        let sprite_use = |&value: &u8| if value > 16 && value % 4 != 0 { 32 - value } else { 0 };
        let free = self.steady(bank).filter(|&value| self.held(bank.register(value)).is_none());
        let free = free.min_by_key(sprite_use)?;
        self.claimed[bank.register(free)] = Some(colour);
        Some(free)
    }
}

/// The colours that an index shows in turn, and their rate.
type Cycle = (Vec<Rgb12>, u16);

/// The cycle of one index of a picture, if it is in one of its cycling ranges.
fn cycle(image: &Image, index: u8) -> Option<Cycle> {
    let range = image.colour_cycles().iter().find(|range| range.indices.contains(&index))?;
    let colour = |index: u8| image.palette().get(usize::from(index)).copied().unwrap_or_default();
    let mut colours: Vec<_> = range.indices.clone().map(|index| colour(index).into()).collect();
    colours.rotate_left((index - range.indices.start()).into());
    // Colours that move up come to an index from those below it.
    if !range.reverse {
        colours[1..].reverse();
    }
    Some((colours, range.rate))
}
