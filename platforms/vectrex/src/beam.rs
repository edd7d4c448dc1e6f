//! The electron beam: two integrators, steered through one DAC.
//!
//! ```text
//! DAC ──┬────────────────────────► X integrator ─┐  RAMP: both run, for as long as timer 1 counts
//!       └─ multiplexer ─ 0 hold ─► Y integrator ─┘  ZERO: both return to the centre
//!                        2 hold ─► intensity        BLANK: the beam is lit or dark
//! ```
//!
//! A ramp moves the beam by its DAC values on each cycle. Timer 1's count is called the *scale*.
//! Left out: the lag of the deflection behind BLANK (drawing code allows for it, so the picture does
//! not show it), the zero reference, and the distortion of the tube.

use beamtime::budget::Cycles;
use bevy_ecs::resource::Resource;
use glam::{IVec2, ivec2};

/// Beam units in one game unit. A beam unit is one DAC step, integrated for one cycle.
pub const UNIT: i32 = 128;
/// The highest intensity.
pub const BRIGHTEST: u8 = 127;

/// Drift in a cycle while the beam holds, in 500ths of a beam unit: the default of the Vide
/// emulator. It is a fifth of this during a ramp.
const DRIFT: IVec2 = ivec2(45, 20);
const DRIFT_DIVISOR: i32 = 500;

/// The ways in which one console, or one emulator, differs from the next. It is a resource.
///
/// ```
/// # use beamtime_vectrex::prelude::*;
/// let frame = |console| {
///     let mut app = App::new();
///     app.add_plugins(Vectrex { console, ..Vectrex::default() });
///     app.world_mut().spawn((VectorShape::polygon(7, 10), Position::new(0, 0)));
///     app.update();
///     app.world().resource::<Ledger>().total()
/// };
/// let slow_beam = Console { y_settling: Cycles(4), ..Console::default() };
/// assert!(frame(slow_beam) > frame(Console::default()));
/// ```
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Console {
    /// How many cycles a ramp lasts beyond its scale: 3 in MAME (the default), 0 in vecx.
    pub overshoot: Cycles,
    /// Extra time for the Y capacitor to charge, each time it is set. Most consoles need none.
    pub y_settling: Cycles,
    /// Whether the beam drifts between one return to zero and the next. It changes no price.
    pub drift: bool,
}

impl Console {
    /// The ideal machine of the vecx emulator.
    pub const VECX: Self = Self { overshoot: Cycles::ZERO, y_settling: Cycles::ZERO, drift: false };
    /// The machine of MAME.
    pub const MAME: Self = Self { overshoot: Cycles(3), ..Self::VECX };

    pub(crate) const MOST_OVERSHOOT: u32 = 8;
    pub(crate) const MOST_SETTLING: u32 = 12;

    /// Refuses settings that no console comes near.
    pub(crate) fn check(self) -> Result<(), String> {
        let limits = [
            ("overshoot", self.overshoot, Self::MOST_OVERSHOOT),
            ("y_settling", self.y_settling, Self::MOST_SETTLING),
        ];
        match limits.into_iter().find(|(_, cycles, limit)| cycles.0 > *limit) {
            Some((name, cycles, limit)) => {
                Err(format!("the console's `{name}` is {cycles} cycles. Use 0 to {limit}."))
            }
            None => Ok(()),
        }
    }

    /// The scale that makes a ramp last `cycles`.
    pub(crate) fn scale_for(self, cycles: u32) -> u32 {
        cycles - self.overshoot.0
    }
}

impl Default for Console {
    fn default() -> Self {
        Self::MAME
    }
}

/// What the beam was doing as it left a [`Mark`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// Moving, lit.
    Stroke,
    /// Standing still, lit.
    Dwell,
    /// Moving, dark.
    Move,
    /// Returning to the centre, dark.
    Zero,
}

/// One piece of the beam's path, in beam units from the centre of the screen, with y up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    /// What the beam was doing.
    pub motion: Motion,
    /// Where it started.
    pub from: IVec2,
    /// Where it ended.
    pub to: IVec2,
    /// The intensity, from 0 to 127.
    pub intensity: u8,
    /// How long it took.
    pub cycles: Cycles,
}

impl Mark {
    /// Whether it lights the screen.
    pub fn is_lit(&self) -> bool {
        matches!(self.motion, Motion::Stroke | Motion::Dwell)
    }
}

/// The beam, and the path that it has taken.
#[derive(Clone, Debug)]
pub struct Beam {
    console: Console,
    ideal: IVec2,
    drift: IVec2,
    intensity: u8,
    marks: Vec<Mark>,
}

impl Beam {
    /// A dark beam at the centre.
    pub fn new(console: Console) -> Self {
        Self { console, ideal: IVec2::ZERO, drift: IVec2::ZERO, intensity: 0, marks: Vec::new() }
    }

    /// The console that it belongs to.
    pub fn console(&self) -> Console {
        self.console
    }

    /// Where it is.
    pub fn position(&self) -> IVec2 {
        self.ideal + self.drift / DRIFT_DIVISOR
    }

    /// Its path so far.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// Sets the intensity. The hold capacitor treats a byte above 127 as negative, which is dark.
    pub fn set_intensity(&mut self, intensity: u8) {
        self.intensity = if intensity <= BRIGHTEST { intensity } else { 0 };
    }

    /// Returns to the centre, which also ends the drift.
    pub fn zero(&mut self) {
        let from = self.position();
        (self.ideal, self.drift) = (IVec2::ZERO, IVec2::ZERO);
        self.mark(Motion::Zero, from, Cycles::ZERO);
    }

    /// Runs timer 1 for `scale`, with `dac` on the integrators. Returns how long the ramp lasts.
    pub fn ramp(&mut self, dac: IVec2, scale: u32, lit: bool) -> Cycles {
        let cycles = Cycles(scale) + self.console.overshoot;
        self.sweep(dac, cycles, lit);
        cycles
    }

    /// Moves for a part of a ramp, as between two changes of BLANK.
    pub fn sweep(&mut self, dac: IVec2, cycles: Cycles, lit: bool) {
        let from = self.position();
        self.ideal += dac * cycles.0 as i32;
        self.wander(DRIFT / 5, cycles);
        self.mark(if lit { Motion::Stroke } else { Motion::Move }, from, cycles);
    }

    /// Stands still, lit: a dot, or a bright corner.
    pub fn dwell(&mut self, cycles: Cycles) {
        self.mark(Motion::Dwell, self.position(), cycles);
        self.hold(cycles);
    }

    /// Stands still, dark.
    pub fn hold(&mut self, cycles: Cycles) {
        self.wander(DRIFT, cycles);
    }

    fn wander(&mut self, rate: IVec2, cycles: Cycles) {
        if self.console.drift {
            self.drift =
                self.drift.saturating_add(rate.saturating_mul(IVec2::splat(cycles.0 as i32)));
        }
    }

    fn mark(&mut self, motion: Motion, from: IVec2, cycles: Cycles) {
        let (to, intensity) = (self.position(), self.intensity);
        self.marks.push(Mark { motion, from, to, intensity, cycles });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overshoot_makes_a_short_ramp_43_percent_longer() {
        let lengths = [Console::VECX, Console::MAME].map(|console| {
            let mut beam = Beam::new(console);
            beam.ramp(ivec2(100, -10), 7, true);
            beam.position()
        });
        assert_eq!(lengths, [ivec2(700, -70), ivec2(1000, -100)]);
    }

    #[test]
    fn drift_grows_until_the_next_zero() {
        let mut beam = Beam::new(Console { drift: true, ..Console::MAME });
        beam.hold(Cycles(2000));
        assert_eq!(beam.position(), ivec2(180, 80));
        beam.zero();
        assert_eq!(beam.position(), IVec2::ZERO);
    }
}
