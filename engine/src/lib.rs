//! An ECS game engine in which a game lives within the cycle budget of a real machine.
#![cfg_attr(
    any(target_family = "wasm", not(feature = "window")),
    allow(dead_code, unused_imports, reason = "some parts serve only the desktop")
)]

mod app;
pub mod art;
pub mod budget;
pub mod collision;
mod hash;
pub mod host;
pub mod input;
mod machine;
pub mod math;
pub mod motion;
mod os;
mod output;
pub mod prelude;
pub mod profile;
mod replay;
pub mod screen;
pub mod sound;
pub mod storage;
mod tick;
pub mod tiles;

pub use app::{AddPauseKey, Beamtime, Pause, Unbudgeted, WhilePaused};
pub use budget::chores::Chores;
pub use budget::counters::Counters;
pub use collision::settings::{Settings, Watch};
pub use hash::{HashedState, state_hash};
pub use machine::{Machine, Overrun};
pub use tick::{Decorate, Draw, Observe, Problems, React, Spare, Tick};
