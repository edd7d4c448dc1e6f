//! The Vectrex platform, as games and other programs see it.

mod frames;
