//! What a game loads, shows, plays and saves. It builds on the simulation, and names no machine.
//!
//! | Module | Job |
//! |---|---|
//! | `art` | Pictures from files or from code, and their reloading |
//! | `tiles` | Tile maps, and the bodies that slide and walk on them |
//! | `sound` | Effects and tunes, and the samples that a platform makes of them |
//! | `screen` | The picture of each tick, and the canvas that it is painted on |
//! | `storage` | Resources that outlast a run |

pub mod art;
pub mod screen;
pub mod sound;
pub mod storage;
pub mod tiles;
