//! Puts a canvas in a window through `pixels` and the graphics adapter.
//!
//! `pixels` 0.17 retries for ever if its surface is resized as it draws. So it is given a surface
//! that only we resize:
//!
//! | System | Why the surface keeps its size |
//! |---|---|
//! | X11 | It is a child window, which the window manager leaves alone |
//! | Wayland | The client chooses its size |
//! | Windows, macOS | DirectX 12 and Metal never call a surface outdated |

use crate::screen::Canvas;
use embedded_graphics::prelude::*;
use pixels::wgpu::{Backends, DeviceType};
use pixels::{Pixels, PixelsBuilder, SurfaceTexture};
use std::error::Error;
use std::sync::Arc;
use winit::dpi::PhysicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

/// What to draw through, and its name.
const BACKEND: (Backends, &str) = match (cfg!(windows), cfg!(target_vendor = "apple")) {
    (true, _) => (Backends::DX12, "DirectX 12"),
    (_, true) => (Backends::METAL, "Metal"),
    _ => (Backends::VULKAN, "Vulkan"),
};

pub(super) struct Adapter {
    pixels: Pixels<'static>,
    child: Option<Arc<Window>>,
    size: Size,
}

impl Adapter {
    /// An adapter that is itself software only adds time and memory, so it must be asked for by name.
    pub fn open(events: &ActiveEventLoop, window: &Arc<Window>) -> Result<Self, Box<dyn Error>> {
        let child = child_window(events, window)?.map(Arc::new);
        let PhysicalSize { width, height } = child.as_ref().unwrap_or(window).inner_size();
        let surface = child.as_ref().unwrap_or(window).clone();
        let surface = SurfaceTexture::new(width.max(1), height.max(1), surface);
        let (backend, name) = Backends::from_env().map_or(BACKEND, |it| (it, "WGPU_BACKEND"));
        let pixels = match PixelsBuilder::new(1, 1, surface).wgpu_backend(backend).build() {
            Err(pixels::Error::AdapterNotFound | pixels::Error::CreateSurface(_)) => {
                return Err(format!("no {name} driver can draw in this window").into());
            }
            built => built?,
        };
        let is_software = pixels.adapter().get_info().device_type == DeviceType::Cpu;
        if is_software && Backends::from_env().is_none() {
            return Err(format!("the only {name} driver is itself software").into());
        }
        Ok(Self { pixels, child, size: Size::zero() })
    }

    /// Shows a canvas, which is not empty.
    pub fn show(&mut self, canvas: &Canvas, window: &Window) -> Result<(), Box<dyn Error>> {
        if self.size != canvas.size() {
            self.resize(canvas.size())?;
        }
        self.pixels.frame_mut().copy_from_slice(canvas.bytes());
        Ok(self.pixels.render_with(|encoder, target, context| {
            context.scaling_renderer.render(encoder, target);
            // Only here is it certain that the frame will not be skipped.
            window.pre_present_notify();
            Ok(())
        })?)
    }

    fn resize(&mut self, size: Size) -> Result<(), pixels::TextureError> {
        let mut surface = PhysicalSize::new(size.width, size.height);
        if let Some(child) = &self.child {
            surface = child.request_inner_size(surface).unwrap_or_else(|| child.inner_size());
        }
        self.pixels.resize_surface(surface.width, surface.height)?;
        self.pixels.resize_buffer(size.width, size.height)?;
        self.size = size;
        Ok(())
    }
}

#[cfg(all(unix, not(target_vendor = "apple")))]
fn child_window(
    events: &ActiveEventLoop,
    parent: &Window,
) -> Result<Option<Window>, Box<dyn Error>> {
    use winit::platform::x11::WindowAttributesExtX11;
    use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
    let RawWindowHandle::Xlib(handle) = parent.window_handle()?.as_raw() else { return Ok(None) };
    let attributes = Window::default_attributes().with_inner_size(parent.inner_size());
    let attributes = attributes.with_embed_parent_window(handle.window as u32);
    Ok(Some(events.create_window(attributes)?))
}

#[cfg(not(all(unix, not(target_vendor = "apple"))))]
fn child_window(_: &ActiveEventLoop, _: &Window) -> Result<Option<Window>, Box<dyn Error>> {
    Ok(None)
}
