//! Art, sound and saved values, through whole games.

mod reload;
mod sound;
