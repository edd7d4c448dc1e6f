//! An ECS game engine in which a game lives within the cycle budget of a real machine.

mod app;
pub mod art;
pub mod budget;
pub mod collision;
pub mod host;
pub mod input;
pub mod math;
pub mod motion;
pub mod prelude;
pub mod profile;
mod replay;
pub mod screen;
pub mod sound;
pub mod storage;
pub mod tiles;

pub use app::{
    Beamtime, Chores, Counters, Decorate, Draw, HashedState, Machine, Observe, Overrun, Problems,
    React, Settings, Spare, Tick, Unbudgeted, Watch, state_hash,
};
