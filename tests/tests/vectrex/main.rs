//! The Vectrex platform, as games and other programs see it.

mod cartridges;
mod collision;
mod drawing;
mod frames;
mod games;
mod genres;
mod ports;
mod sizes;

use beamtime_vectrex::prelude::*;

/// A game that spawns things once, and does nothing else.
fn game(method: DrawMethod, spawn: impl FnOnce(&mut World)) -> App {
    let mut app = App::new();
    app.add_plugins(Vectrex { method, ..Vectrex::default() });
    spawn(app.world_mut());
    app
}
