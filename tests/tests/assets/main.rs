//! Art, sound and saved values, through whole games.

mod changed_maps;
mod damaged;
mod files;
mod ldtk;
mod pictures;
mod reload;
mod sound;
mod svg;
mod tiled;
