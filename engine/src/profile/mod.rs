//! Where the cycles went. Everything here reads the ledger, and never writes it.

mod history;
pub mod overlay;
