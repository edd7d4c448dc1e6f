//! The window: it turns the system's events into input and commands, and shows the canvas.

mod adapter;
#[cfg(feature = "gamepad")]
mod gamepads;
mod hot_keys;
mod pacer;
mod saving;
mod surface;
#[cfg(test)]
mod tests;
mod viewer;

use super::Run;
use crate::input::Key;
use crate::profile::overlay::Overlay;
use crate::screen::{Canvas, Screen, View};
use embedded_graphics::prelude::{OriginDimensions, Point, Size};
use hot_keys::HotKey;
use std::error::Error;
use std::sync::Arc;
use std::time::Instant;
use surface::Surface;
use viewer::Viewer;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::{KeyEvent, MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::window::{Fullscreen, Window, WindowId};

/// Plays the run in a window, until that is closed or the run is over.
pub(super) fn play(run: &mut Run) -> Result<(), String> {
    let screen = run.world().get_resource::<Screen>();
    let view = screen.ok_or("this platform has no picture to show; add --headless")?.view();
    let viewer = Viewer::new(run)?;
    let events = EventLoop::new().map_err(cannot_open)?;
    let mut host = Host { viewer, view, open: None, shift: false, failure: None };
    events.run_app(&mut host).map_err(cannot_open)?;
    host.failure.map_or(Ok(()), Err)
}

fn cannot_open(cause: impl std::fmt::Display) -> String {
    let cause = cause.to_string();
    // winit puts the place in its own source first.
    let place = cause.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    let cause = place.map_or(&*cause, |(_, cause)| cause);
    format!("cannot show a window. To run without one, add --headless --ticks N.\ncause: {cause}")
}

struct Host<'run> {
    viewer: Viewer<'run>,
    view: View,
    open: Option<OpenWindow>,
    shift: bool,
    failure: Option<String>,
}

struct OpenWindow {
    surface: Surface,
    window: Arc<Window>,
    canvas: Canvas,
}

impl OpenWindow {
    /// Opens with room for the overlay, as far as the monitor allows.
    fn new(events: &ActiveEventLoop, title: &str, view: View) -> Result<Self, Box<dyn Error>> {
        let Size { width, height } = Overlay::canvas_size(view);
        let (width, height) = (f64::from(width), f64::from(height));
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let room = monitor.map(|monitor| monitor.size().to_logical::<f64>(monitor.scale_factor()));
        let fit = room.map_or(1.0, |room| 0.9 * (room.width / width).min(room.height / height));
        let fit = fit.clamp(0.4, 1.0);
        let size = LogicalSize::new(width * fit, height * fit);
        let attributes = Window::default_attributes().with_title(title).with_inner_size(size);
        let window = Arc::new(events.create_window(attributes)?);
        Ok(Self { surface: Surface::new(&window)?, window, canvas: Canvas::default() })
    }

    fn redraw(&mut self, viewer: &mut Viewer) -> Result<(), Box<dyn Error>> {
        let PhysicalSize { width, height } = self.window.inner_size();
        if width == 0 || height == 0 {
            return Ok(());
        }
        if self.canvas.size() != Size::new(width, height) {
            self.canvas = Canvas::new(width, height);
        }
        viewer.paint(&mut self.canvas);
        // On Wayland this holds redraws back while the window is hidden, where they would block.
        self.window.pre_present_notify();
        self.surface.show(&self.canvas)
    }
}

impl Host<'_> {
    fn fail(&mut self, events: &ActiveEventLoop, cause: Box<dyn Error>) {
        self.failure = Some(cannot_open(cause));
        events.exit();
    }

    fn key(&mut self, events: &ActiveEventLoop, event: &KeyEvent) {
        let (PhysicalKey::Code(code), Some(open)) = (event.physical_key, &self.open) else {
            return;
        };
        if let Some(key) = Key::from_code(code) {
            self.viewer.controls().set(key, event.state.is_pressed());
        }
        let is_full = open.window.fullscreen().is_some();
        let is_press = |key: &HotKey| event.state.is_pressed() && (!event.repeat || key.repeats());
        match HotKey::of(code, self.shift).filter(is_press) {
            Some(HotKey::Overlay(command)) => self.viewer.command(command),
            Some(HotKey::Screenshot) => self.viewer.save_screenshot(open.canvas.size()),
            Some(HotKey::Gif) => self.viewer.save_gif(open.canvas.size()),
            Some(HotKey::FullScreen | HotKey::Leave) if is_full => open.window.set_fullscreen(None),
            Some(HotKey::FullScreen) => {
                open.window.set_fullscreen(Some(Fullscreen::Borderless(None)))
            }
            Some(HotKey::Leave) => events.exit(),
            None => {}
        }
    }
}

impl ApplicationHandler for Host<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        match OpenWindow::new(events, self.viewer.title(), self.view) {
            Ok(open) => self.open = Some(open),
            Err(cause) => self.fail(events, cause),
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::Resized(_) => open.window.request_redraw(),
            WindowEvent::RedrawRequested => {
                if let Err(cause) = open.redraw(&mut self.viewer) {
                    self.fail(events, cause);
                }
            }
            WindowEvent::Focused(false) => _ = self.viewer.controls().release_all(),
            WindowEvent::ModifiersChanged(modifiers) => self.shift = modifiers.state().shift_key(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                self.key(events, &event)
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.viewer.point_at(Some(Point::new(position.x as i32, position.y as i32)));
            }
            WindowEvent::CursorLeft { .. } => self.viewer.point_at(None),
            WindowEvent::MouseInput { state, button, .. } => match button {
                MouseButton::Left => self.viewer.click(Key::MouseLeft, state.is_pressed()),
                MouseButton::Right => self.viewer.click(Key::MouseRight, state.is_pressed()),
                MouseButton::Middle => self.viewer.click(Key::MouseMiddle, state.is_pressed()),
                _ => {}
            },
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(open) = self.open.as_ref().filter(|_| !events.exiting()) else { return };
        match self.viewer.advance(Instant::now()) {
            Some(wake) => events.set_control_flow(ControlFlow::WaitUntil(wake)),
            None => events.exit(),
        }
        if self.viewer.is_stale() {
            open.window.request_redraw();
        }
    }

    /// The surface must go while the connection to the display still stands.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.open = None;
    }
}
