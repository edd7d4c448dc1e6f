//! Puts a canvas in a window through the graphics adapter, in step with the display.
//!
//! The `pixels` crate does this job, but retries for ever if the window is resized as it draws.

use crate::screen::Canvas;
use embedded_graphics::prelude::*;
use std::error::Error;
use std::sync::Arc;
use wgpu::util::TextureBlitter;
use wgpu::{CurrentSurfaceTexture, TextureFormat, TextureUsages};
use winit::window::Window;

pub(super) struct Adapter {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// What the canvas is copied to. `None` if the surface has to be configured.
    texture: Option<wgpu::Texture>,
    blitter: TextureBlitter,
    queue: wgpu::Queue,
    device: wgpu::Device,
    instance: wgpu::Instance,
    window: Arc<Window>,
}

impl Adapter {
    /// An adapter that is itself software only adds time and memory, so it must be asked for by name.
    pub async fn open(window: Arc<Window>) -> Result<Self, Box<dyn Error>> {
        let options = wgpu::InstanceDescriptor::new_without_display_handle().with_env();
        let instance = wgpu::Instance::new(options);
        let surface = instance.create_surface(window.clone())?;
        let adapter = wgpu::util::initialize_adapter_from_env_or_default(&instance, Some(&surface));
        let is_wanted = |adapter: &wgpu::Adapter| {
            adapter.get_info().device_type != wgpu::DeviceType::Cpu
                || wgpu::Backends::from_env().is_some()
        };
        let adapter =
            adapter.await.ok().filter(is_wanted).ok_or("There is no graphics hardware.")?;
        let config = surface.get_default_config(&adapter, 1, 1);
        let mut config = config.ok_or("The graphics adapter cannot draw in this window.")?;
        config.present_mode = wgpu::PresentMode::AutoVsync;
        let wanted =
            wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = adapter.request_device(&wanted).await?;
        let blitter = TextureBlitter::new(&device, config.format);
        Ok(Self { surface, config, texture: None, blitter, queue, device, instance, window })
    }

    /// Shows a canvas, which is not empty. If the window has changed, it asks for another in its place.
    pub fn show(&mut self, canvas: &Canvas) -> Result<(), Box<dyn Error>> {
        let size = Size::new(self.config.width, self.config.height);
        let texture = match self.texture.take().filter(|_| size == canvas.size()) {
            Some(texture) => texture,
            None => self.configure(canvas.size())?,
        };
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) => {
                self.draw(canvas, &texture, frame);
                self.texture = Some(texture);
            }
            CurrentSurfaceTexture::Suboptimal(frame) => self.draw(canvas, &texture, frame),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {
                self.texture = Some(texture);
            }
            CurrentSurfaceTexture::Outdated => self.window.request_redraw(),
            CurrentSurfaceTexture::Lost => {
                self.surface = self.instance.create_surface(self.window.clone())?;
                self.window.request_redraw();
            }
            CurrentSurfaceTexture::Validation => return Err("the graphics adapter failed".into()),
        }
        Ok(())
    }

    fn configure(&mut self, Size { width, height }: Size) -> Result<wgpu::Texture, String> {
        let most = self.device.limits().max_texture_dimension_2d;
        if width.max(height) > most {
            return Err(format!("the graphics adapter can fill only {most} pixels a side"));
        }
        (self.config.width, self.config.height) = (width, height);
        self.surface.configure(&self.device, &self.config);
        Ok(self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            // Reading undoes just the encoding that writing does, so the bytes arrive as they are.
            format: match self.config.format.is_srgb() {
                true => TextureFormat::Rgba8UnormSrgb,
                false => TextureFormat::Rgba8Unorm,
            },
            usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
            view_formats: &[],
        }))
    }

    fn draw(&self, canvas: &Canvas, texture: &wgpu::Texture, frame: wgpu::SurfaceTexture) {
        let bytes_per_row = Some(4 * texture.width());
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        self.queue.write_texture(texture.as_image_copy(), canvas.bytes(), layout, texture.size());
        let [from, to] = [texture, &frame.texture].map(|it| it.create_view(&Default::default()));
        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.blitter.copy(&self.device, &mut encoder, &from, &to);
        self.queue.submit([encoder.finish()]);
        frame.present();
    }
}
