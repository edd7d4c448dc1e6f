//! How any platform shows pictures.
//!
//! A platform inserts a [`Screen`] that names its [`Renderer`], and each tick hands it what the
//! machine would show. That is frozen into a [`Picture`], but only if someone wants one. A window,
//! a screenshot or a GIF then turns pictures into pixels on a [`Canvas`] with a [`Painter`].

mod canvas;
mod gif;
mod picture;
mod view;

pub use canvas::{Canvas, Rgba};
pub use gif::Gif;
pub use picture::{Painter, Picture, Renderer, Screen};
pub use view::{View, Viewport};
