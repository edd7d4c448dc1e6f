//! The room on a disk, and in the memory that it is loaded into.
//!
//! ```text
//!  $00000  loader, stack │ the board's memory │ player, main loop │ ... │ log │ track  $80000
//! ```

use crate::chips::ChipRam;

/// The bytes of a sector, and of a page of memory.
pub(super) const PAGE: u32 = 512;
pub(super) const SECTORS: u32 = 80 * 2 * 11;
pub(super) const MOST_TICKS: usize = 1500;
pub(super) const LOG_ENTRY: u32 = 20;
/// Where the loader has its table and a track, and below that the log.
pub(super) const LOADER_ROOM: u32 = ChipRam::BYTES - 28 * PAGE;
pub(super) const LOG: u32 = (LOADER_ROOM - LOG_ENTRY * MOST_TICKS as u32) / PAGE * PAGE;
