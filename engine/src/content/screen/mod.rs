//! How any platform shows pictures.
//!
//! A platform inserts a [`Screen`] that names its [`Renderer`], and each tick hands it what the
//! machine would show. That is frozen into a [`Picture`], but only if someone wants one. A window,
//! a screenshot or a GIF then turns pictures into pixels on a [`Canvas`] with a [`Painter`].

mod canvas;
mod gif;
mod markers;
mod picture;
mod view;

pub use canvas::{Canvas, Rgba};
pub(crate) use gif::Gif;
pub use markers::{Decoration, Hidden, Label};
pub use picture::{Painter, Picture, Renderer, Screen};
pub use view::{View, Viewport};

use crate::budget::Ledger;
use crate::{Machine, Observe};
use bevy_app::{App, Last};
use bevy_ecs::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Last, time_the_picture.before(Observe));
}

fn time_the_picture(screen: Option<ResMut<Screen>>, machine: Res<Machine>, ledger: Res<Ledger>) {
    if let Some(mut screen) = screen {
        screen.shown_for(machine.duration(machine.period(ledger.total() + ledger.loading())));
    }
}
