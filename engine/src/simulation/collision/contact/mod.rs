//! From the pairs that a strategy finds, through contact memory, to the messages that a game reads.

mod details;
mod findings;
mod memory;
mod messages;
mod near;
mod posted;

pub(super) use findings::{Findings, Report};
pub use memory::{Changes, Contact, Start};
pub(super) use memory::{Contacts, Outcome};
pub(super) use messages::Mailbox;
pub use messages::{Hit, Parted, SingleUse};
pub(super) use posted::{Batch, Posted};
