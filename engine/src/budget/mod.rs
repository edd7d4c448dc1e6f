//! What a frame costs: prices, the ledger of one frame, and the gate for optional work.

mod census;
pub(crate) mod chores;
pub(crate) mod cost;
pub(crate) mod counters;
pub(crate) mod gate;
mod ledger;
mod price_list;
mod units;

pub(crate) use census::Census;
pub use cost::{Cost, Costs};
pub use gate::{Gate, fits};
pub use ledger::{Category, Floating, Ledger, Pace, Span, intern};
pub use price_list::PriceList;
pub use units::{Basis, Cycles, Price, Ticks};
