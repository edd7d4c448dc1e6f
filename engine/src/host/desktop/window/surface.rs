//! Puts a canvas in a window: through the graphics adapter, or without one.

use super::adapter::Adapter;
use crate::screen::Canvas;
use embedded_graphics::prelude::*;
use std::error::Error;
use std::sync::Arc;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

/// A window's pixels. The canvas always has the window's size, so nothing is scaled.
pub(super) enum Surface {
    Adapter(Box<Adapter>),
    Software(softbuffer::Surface<Arc<Window>, Arc<Window>>),
}

impl Surface {
    pub fn new(events: &ActiveEventLoop, window: &Arc<Window>) -> Result<Self, Box<dyn Error>> {
        match Adapter::open(events, window) {
            Ok(adapter) => Ok(Self::Adapter(Box::new(adapter))),
            Err(cause) => {
                crate::os::tell_author(format_args!("note: drawing in software: {cause}"));
                let context = softbuffer::Context::new(window.clone())?;
                Ok(Self::Software(softbuffer::Surface::new(&context, window.clone())?))
            }
        }
    }

    /// Shows a canvas, which is not empty.
    ///
    /// On Wayland, `pre_present_notify` holds redraws back while the window is hidden, where they
    /// would block. If no frame follows it, it holds them back for good.
    pub fn show(&mut self, canvas: &Canvas, window: &Window) -> Result<(), Box<dyn Error>> {
        match self {
            Self::Adapter(adapter) => adapter.show(canvas, window),
            Self::Software(surface) => {
                let Size { width, height } = canvas.size();
                surface.resize(width.try_into()?, height.try_into()?)?;
                let mut buffer = surface.buffer_mut()?;
                for (word, pixel) in buffer.iter_mut().zip(canvas.pixels()) {
                    // The top byte means nothing, but Weston's screenshots take it for alpha.
                    *word = u32::from_be_bytes(*pixel).rotate_right(8);
                }
                window.pre_present_notify();
                Ok(buffer.present()?)
            }
        }
    }
}
