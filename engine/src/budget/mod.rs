//! What a frame costs: prices, the ledger of one frame, and the gate for optional work.

mod units;

pub use units::{Basis, Cycles, Price, Ticks};
