//! The custom chips of an OCS, PAL Amiga 500, as plain structs with the manual's names.
//!
//! Games need none of this: the [`Amiga`](crate::Amiga) plugin drives the chips for them.

mod blitter;
mod clxdat;
mod dma;
mod ram;
mod video;

pub use blitter::{Blit, BlitResult, Blitter, Channel, Minterm};
pub use clxdat::{Clxcon, Clxdat};
pub use dma::{BusPattern, Contest, DmaMap, FixedDma, Owner, Priority, Slot};
pub use ram::ChipRam;
pub use video::{Bitplane, HardwareSprite, Video};
