//! The demos of Beamtime.
