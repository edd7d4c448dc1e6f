//! The Vectrex for Beamtime.
