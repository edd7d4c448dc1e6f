//! The engine through its public API: contacts, the gate, the ledger and determinism.

mod box_cases;
mod determinism;
mod gate;
mod methods;
mod prices;
mod scene;
mod shortcuts;
