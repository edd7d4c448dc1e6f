//! Puts a canvas in a window: through the graphics adapter, or without one.

use crate::screen::Canvas;
use embedded_graphics::prelude::*;
use pixels::{PixelsBuilder, SurfaceTexture, wgpu};
use std::error::Error;
use std::sync::Arc;
use winit::window::Window;

/// A window's pixels. The canvas always has the window's size, so nothing is scaled.
pub(super) enum Surface {
    Adapter(Box<pixels::Pixels<'static>>),
    Software(softbuffer::Surface<Arc<Window>, Arc<Window>>),
}

impl Surface {
    pub fn new(window: &Arc<Window>) -> Result<Self, Box<dyn Error>> {
        match adapter(window) {
            Ok(pixels) => Ok(Self::Adapter(Box::new(pixels))),
            Err(cause) => {
                crate::host::complain(format_args!("note: drawing in software. {cause}"));
                let context = softbuffer::Context::new(window.clone())?;
                Ok(Self::Software(softbuffer::Surface::new(&context, window.clone())?))
            }
        }
    }

    /// Shows a canvas, which is not empty.
    pub fn show(&mut self, canvas: &Canvas) -> Result<(), Box<dyn Error>> {
        let Size { width, height } = canvas.size();
        match self {
            Self::Adapter(pixels) => {
                if (pixels.texture().width(), pixels.texture().height()) != (width, height) {
                    pixels.resize_surface(width, height)?;
                    pixels.resize_buffer(width, height)?;
                }
                pixels.frame_mut().copy_from_slice(canvas.bytes());
                Ok(pixels.render()?)
            }
            Self::Software(surface) => {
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

/// An adapter that is itself software only adds time and memory, so it must be asked for by name.
fn adapter(window: &Arc<Window>) -> Result<pixels::Pixels<'static>, Box<dyn Error>> {
    let builder = PixelsBuilder::new(1, 1, SurfaceTexture::new(1, 1, window.clone()));
    let pixels = builder.blend_state(wgpu::BlendState::REPLACE).build()?;
    let is_software = pixels.adapter().get_info().device_type == wgpu::DeviceType::Cpu;
    if is_software && wgpu::Backends::from_env().is_none() {
        return Err("There is no graphics hardware.".into());
    }
    Ok(pixels)
}
