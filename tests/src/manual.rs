//! Compiles and runs the snippets of the README and the manual as doctests.

#[doc = include_str!("../../docs/amiga.md")]
mod amiga {}

#[doc = include_str!("../../docs/vectrex.md")]
mod vectrex {}

#[doc = include_str!("../../docs/methods.md")]
mod methods {}

#[doc = include_str!("../../docs/art.md")]
mod art {}

#[doc = include_str!("../../docs/tiles.md")]
mod tiles {}

#[doc = include_str!("../../docs/sound.md")]
mod sound {}

#[doc = include_str!("../../docs/saving.md")]
mod saving {}

#[doc = include_str!("../../docs/command-line.md")]
mod command_line {}

#[doc = include_str!("../../docs/profiling.md")]
mod profiling {}

#[doc = include_str!("../../docs/input.md")]
mod input {}

#[doc = include_str!("../../docs/amiga-collision.md")]
mod amiga_collision {}

#[doc = include_str!("../../docs/collision.md")]
mod collision {}
