//! From the pairs that a strategy finds, through contact memory, to the messages that a game reads.

mod details;
mod findings;
mod memory;
mod messages;
mod near;
mod state_gates;
mod unread;

pub(super) use findings::{Findings, Report};
pub use memory::{Changes, Contact, Start};
pub(super) use memory::{Contacts, Outcome};
pub(super) use messages::Mailbox;
pub use messages::{Hit, Parted, SingleUse};
pub(super) use state_gates::StateGates;
pub(crate) use state_gates::watch_state_gates;
pub(super) use unread::Posted;
pub(crate) use unread::warn_of_unread_hits;
