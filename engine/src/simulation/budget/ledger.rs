//! The ledger of one frame: every span of work, laid out on the frame's timeline.

use super::{Basis, Cycles, Price};
use bevy_ecs::intern::Interner;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Keeps one copy of `name` for the life of the program, so that spans are cheap to copy.
pub fn intern(name: &str) -> &'static str {
    static NAMES: Interner<str> = Interner::new();
    NAMES.intern(name).0
}

/// The part of the budget that a span counts towards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Category {
    /// What the machine needs each frame whatever the game does, such as input and sound.
    Upkeep,
    /// The game's own logic.
    Game,
    /// Making the picture.
    Draw,
    /// Collision rules, with their selection and bookkeeping.
    Collision,
}

impl Category {
    /// Every category, in the order of a frame.
    pub const ALL: [Self; 4] = [Self::Upkeep, Self::Game, Self::Draw, Self::Collision];

    /// The name that reports use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Upkeep => "upkeep",
            Self::Game => "game",
            Self::Draw => "draw",
            Self::Collision => "collision",
        }
    }
}

/// One stretch of work in a frame. A frame may hold several spans with the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    /// What the work is, such as `draw/shots`.
    pub name: &'static str,
    /// The part of the budget that it counts towards.
    pub category: Category,
    /// Where its price comes from.
    pub basis: Basis,
    /// When it starts, counted from the start of the frame.
    pub start: Cycles,
    /// How long it takes, with any slowing by the machine's [`Pace`].
    pub cycles: Cycles,
    /// Whether it runs while the CPU would be waiting anyway, and so adds nothing to the frame.
    pub hidden: bool,
}

/// Game logic that may run while the CPU waits for the picture, and has no place on the timeline yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Floating {
    /// The price of one piece, such as one entity's share.
    pub each: Price,
    /// How many pieces there are.
    pub pieces: usize,
    /// The cycles that have not been [hidden](Ledger::hide) so far.
    pub left: Cycles,
}

/// How other users of the bus slow the CPU down.
pub trait Pace: Send + Sync {
    /// When `work` ends, if it starts `start` cycles into the frame.
    fn finish(&self, start: Cycles, work: Cycles) -> Cycles;
}

/// What the current frame has cost so far. After `App::update` it holds the finished frame.
///
/// ```
/// # use beamtime::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// fn steer() {}
///
/// app.add_systems(Update, steer.costs(Cycles(180))).update();
/// let ledger = app.world().resource::<Ledger>();
/// assert_eq!((ledger.total(), ledger.overran()), (Cycles(180), false));
/// assert_eq!(ledger.spans()[0].name, "game/steer");
/// ```
#[derive(Resource, Default)]
pub struct Ledger {
    budget: Cycles,
    total: Cycles,
    loading: Cycles,
    decoration: Cycles,
    spans: Vec<Span>,
    floating: Vec<Floating>,
    estimates: Vec<(&'static str, &'static str)>,
    picture_priced: bool,
    pace: Option<Arc<dyn Pace>>,
}

impl Ledger {
    /// The cycles that the frame may take.
    pub fn budget(&self) -> Cycles {
        self.budget
    }

    /// The frame's elapsed time so far. Hidden work adds nothing to it.
    pub fn total(&self) -> Cycles {
        self.total
    }

    /// How long the game stood still before this frame, to load a scene. It is no part of the total.
    pub fn loading(&self) -> Cycles {
        self.loading
    }

    /// Makes the game stand still for `cycles` before this frame. That is never an overrun.
    pub fn load(&mut self, cycles: Cycles) {
        self.loading += cycles;
    }

    /// The cycles that the frame would have to spare without its decoration, or lack if negative.
    pub fn room_before_decoration(&self) -> i64 {
        i64::from(self.budget.0) - i64::from((self.total - self.decoration).0)
    }

    /// Whether the frame has taken more than its budget.
    pub fn overran(&self) -> bool {
        self.total > self.budget
    }

    /// The spans, in the order in which they were charged.
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    /// Each span of collision that rests on an estimate or worse, with the name of the price to blame.
    pub fn estimates(&self) -> &[(&'static str, &'static str)] {
        &self.estimates
    }

    /// All the cycles of one category, hidden ones included.
    pub fn spent_on(&self, category: Category) -> Cycles {
        self.spans.iter().filter(|span| span.category == category).map(|span| span.cycles).sum()
    }

    /// What [`total`](Self::total) would be after `work` more cycles of the CPU.
    pub fn total_after(&self, work: Cycles) -> Cycles {
        self.pace.as_ref().map_or(self.total + work, |pace| pace.finish(self.total, work))
    }

    /// Adds CPU work to the end of the frame. The price's name becomes the span's.
    pub fn charge(&mut self, category: Category, price: Price) {
        if price.cycles > Cycles::ZERO {
            let cycles = self.total_after(price.cycles) - self.total;
            self.charge_elapsed(category, Price { cycles, ..price });
        }
    }

    /// Adds time to the end of the frame that the platform has already worked out in full.
    pub fn charge_elapsed(&mut self, category: Category, price: Price) {
        self.record(category, price, self.total, false);
        self.total += price.cycles;
    }

    /// Records work that ran from `start`, inside time that another span pays for.
    pub fn charge_hidden(&mut self, category: Category, price: Price, start: Cycles) {
        self.record(category, price, start, true);
    }

    /// Adds `pieces` pieces of game logic that may run during the picture's waits. Once the picture
    /// is priced there are no waits left, and it is charged like any other work.
    pub fn charge_floating(&mut self, each: Price, pieces: usize) {
        let left = each.cycles.times(pieces);
        if self.picture_priced {
            self.charge(Category::Game, Price { cycles: left, ..each });
        } else if left > Cycles::ZERO {
            self.floating.push(Floating { each, pieces, left });
        }
    }

    /// The work that a platform may [hide](Self::hide) while it prices the picture.
    pub fn floating(&self) -> &[Floating] {
        &self.floating
    }

    /// Runs floating job number `job` for up to `wait` cycles from `start`; returns the cycles used.
    /// Whatever is still floating after the picture is charged then.
    pub fn hide(&mut self, job: usize, start: Cycles, wait: Cycles) -> Cycles {
        let Some(job) = self.floating.get_mut(job) else { return Cycles::ZERO };
        let price = Price { cycles: wait.min(job.left), ..job.each };
        job.left -= price.cycles;
        self.charge_hidden(Category::Game, price, start);
        price.cycles
    }

    /// Slows all CPU work from now on, in this frame and later ones.
    pub fn set_pace(&mut self, pace: Arc<dyn Pace>) {
        self.pace = Some(pace);
    }

    pub(crate) fn open(&mut self, budget: Cycles) {
        (self.budget, self.total, self.picture_priced) = (budget, Cycles::ZERO, false);
        (self.loading, self.decoration) = (Cycles::ZERO, Cycles::ZERO);
        self.spans.clear();
        self.estimates.clear();
    }

    /// Notes that all since the total was `start` has been decoration.
    pub(crate) fn note_decoration(&mut self, start: Cycles) {
        self.decoration = self.total - start;
    }

    pub(crate) fn note_estimate(&mut self, span: &'static str, price: &'static str) {
        self.estimates.push((span, price));
    }

    pub(crate) fn finish_picture(&mut self) {
        self.picture_priced = true;
        for index in 0..self.floating.len() {
            let job = self.floating[index];
            self.charge(Category::Game, Price { cycles: job.left, ..job.each });
        }
        self.floating.clear();
    }

    fn record(&mut self, category: Category, price: Price, start: Cycles, hidden: bool) {
        let Price { name, cycles, basis } = price;
        if cycles > Cycles::ZERO {
            self.spans.push(Span { name, category, basis, start, cycles, hidden });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hidden_work_counts_in_its_category_but_not_in_the_total() {
        let mut ledger = Ledger::default();
        ledger.charge_floating(Price::estimated("game/think", 100), 3);
        ledger.charge_elapsed(Category::Draw, Price::derived("draw/ship", 1000));
        assert_eq!(ledger.hide(0, Cycles(20), Cycles(120)), Cycles(120));
        ledger.finish_picture();

        assert_eq!(ledger.total(), Cycles(1180));
        assert_eq!(ledger.spent_on(Category::Game), Cycles(300));
    }

    #[test]
    fn the_pace_slows_cpu_work_alone() {
        struct HalfSpeed;
        impl Pace for HalfSpeed {
            fn finish(&self, start: Cycles, work: Cycles) -> Cycles {
                start + work * 2
            }
        }
        let mut ledger = Ledger::default();
        ledger.set_pace(Arc::new(HalfSpeed));
        ledger.charge(Category::Game, Price::estimated("game/think", 100));
        ledger.charge_elapsed(Category::Draw, Price::derived("draw/ship", 10));
        assert_eq!(ledger.total(), Cycles(210));
    }
}
