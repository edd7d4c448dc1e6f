//! Runs, their files and their replays, through the public API on a game small enough to add up.

mod files;
mod game;
mod memory;
mod mistakes;
mod options;
mod pause;
mod replays;
