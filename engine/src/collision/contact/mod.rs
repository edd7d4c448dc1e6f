//! From the pairs that a strategy finds, through contact memory, to the messages that a game reads.

mod findings;
mod memory;
mod messages;
mod near;

pub(super) use findings::{Findings, Report};
pub use memory::{Changes, Contact, Start};
pub(super) use memory::{Contacts, Outcome};
pub(super) use messages::Mailbox;
pub use messages::{Hit, Parted, SingleUse};
