//! Effects and tunes written in code, and the way out for the samples that a platform's chip makes.
//!
//! A platform plays [`Effect`]s and [`Tune`]s as one [`Step`] a tick on each of its channels, and
//! renders each frame into [`Audio`]. The host takes the samples from there.

mod audio;
mod channels;
mod effect;
mod tune;

pub use audio::{Audio, SAMPLE_RATE, Stereo};
pub use channels::{Channels, Clip};
pub use effect::{Effect, Step, Wave};
pub use tune::{Instrument, Tune};
