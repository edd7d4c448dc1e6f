//! An ECS game engine in which a game lives within the cycle budget of a real machine.

pub mod art;
pub mod budget;
pub mod collision;
pub mod host;
pub mod input;
pub mod math;
pub mod profile;
pub mod screen;
