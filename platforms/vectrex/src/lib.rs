//! The Vectrex for Beamtime.

pub mod m6809;
