//! Puts a canvas in a window: through the graphics adapter, or without one.

use super::adapter::Adapter;
use crate::screen::Canvas;
use embedded_graphics::prelude::*;
use std::error::Error;
use std::sync::Arc;
use winit::window::Window;

/// A window's pixels. The canvas always has the window's size, so nothing is scaled.
pub(super) enum Surface {
    Adapter(Box<Adapter>),
    Software(softbuffer::Surface<Arc<Window>, Arc<Window>>),
}

impl Surface {
    pub fn new(window: &Arc<Window>) -> Result<Self, Box<dyn Error>> {
        match pollster::block_on(Adapter::open(window.clone())) {
            Ok(adapter) => Ok(Self::Adapter(Box::new(adapter))),
            Err(cause) => {
                crate::host::complain(format_args!("note: drawing in software. {cause}"));
                let context = softbuffer::Context::new(window.clone())?;
                Ok(Self::Software(softbuffer::Surface::new(&context, window.clone())?))
            }
        }
    }

    /// Shows a canvas, which is not empty.
    pub fn show(&mut self, canvas: &Canvas) -> Result<(), Box<dyn Error>> {
        match self {
            Self::Adapter(adapter) => adapter.show(canvas),
            Self::Software(surface) => {
                let Size { width, height } = canvas.size();
                surface.resize(width.try_into()?, height.try_into()?)?;
                let mut buffer = surface.buffer_mut()?;
                for (word, pixel) in buffer.iter_mut().zip(canvas.pixels()) {
                    *word = u32::from_be_bytes(*pixel) >> 8;
                }
                Ok(buffer.present()?)
            }
        }
    }
}
