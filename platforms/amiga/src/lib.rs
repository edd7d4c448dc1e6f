//! The Amiga 500 for Beamtime.
