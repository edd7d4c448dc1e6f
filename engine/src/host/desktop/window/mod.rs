//! The window: it turns the system's events into input and commands, and shows the canvas.
//!
//! - The window is winit's, and `pixels` copies the picture to it through Vulkan, DirectX 12 or
//!   Metal. With no such driver, softbuffer copies it straight to the window; `WGPU_BACKEND=vulkan`
//!   uses a software driver instead.
//! - A host that falls behind runs up to four ticks between pictures, and gives up the rest of the
//!   time, as after a suspend.
//! - The picture and the overlay are drawn at the display's own density. A machine that has pixels
//!   is enlarged only by whole numbers, so that they are all alike.
//! - The panel takes the largest type that fits. It stands beside the picture, or over it in a
//!   window under 465 pixels wide.
//! - Sound goes through PulseAudio (or PipeWire), ALSA, WASAPI or Core Audio. If the device goes,
//!   the game plays on, and tries for it again every three seconds.
//! - When the window loses focus, every control is released on the next tick.
//! - The audit runs from the first tick, so a miss is there to see even if the panel was hidden.
//!
//! `cargo test -p beamtime-demos --test window -- --include-ignored` tests it under Xvfb and
//! Weston, with Mesa's software Vulkan driver and with no adapter.

mod adapter;
#[cfg(feature = "gamepad")]
mod gamepads;
mod speakers;
mod surface;

use crate::host::viewer::{Audience, HotKey, Viewer};
use crate::host::{Run, RunError};
use crate::input::Key;
use crate::os::{self, PLAYER_TITLE};
use crate::profile::overlay::Overlay;
use crate::screen::View;
use bevy_app::AppExit;
use embedded_graphics::prelude::{Point, Size};
use speakers::Speakers;
use std::error::Error;
use std::sync::Arc;
use surface::Surface;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::{KeyEvent, MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::window::{Fullscreen, Window, WindowId};

/// Plays the run in a window, until that is closed or the run is over, and saves its files.
pub(super) fn show(run: Run) -> Result<AppExit, RunError> {
    let audience = if PLAYER_TITLE.is_some() { Audience::Player } else { Audience::Author };
    let viewer = Viewer::new(run, audience).map_err(RunError::Failed)?;
    let events = EventLoop::new().map_err(cannot_open)?;
    let mut host = Host {
        viewer,
        speakers: Speakers::open(),
        #[cfg(feature = "gamepad")]
        gamepads: gamepads::Gamepads::open(),
        open: None,
        shift: false,
        end: None,
    };
    match events.run_app(&mut host) {
        Ok(()) => host.end.unwrap_or(Ok(AppExit::Success)),
        Err(cause) => Err(host.give_up(cause)),
    }
}

fn cannot_open(cause: impl std::fmt::Display) -> RunError {
    let cause = cause.to_string();
    // winit puts the place in its own source first.
    let place = cause.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    let cause = place.map_or(&*cause, |(_, cause)| cause);
    let remedy = "To run without one, add --headless --ticks N.";
    RunError::Failed(format!("cannot show a window. {remedy}\ncause: {cause}"))
}

struct Host {
    viewer: Viewer,
    speakers: Speakers,
    #[cfg(feature = "gamepad")]
    gamepads: Option<gamepads::Gamepads>,
    open: Option<OpenWindow>,
    shift: bool,
    /// How the run has ended, once its files are saved.
    end: Option<Result<AppExit, RunError>>,
}

struct OpenWindow {
    surface: Surface,
    window: Arc<Window>,
}

impl OpenWindow {
    /// Opens with room for the picture and an author's overlay, as far as the monitor allows.
    fn new(events: &ActiveEventLoop, viewer: &Viewer) -> Result<Self, Box<dyn Error>> {
        let view @ View { shape, .. } = viewer.view();
        let Size { width, height } = match viewer.audience() {
            Audience::Author => Overlay::canvas_size(view),
            Audience::Player => Size::new(shape.x, shape.y),
        };
        let title = PLAYER_TITLE.unwrap_or(viewer.run.title());
        let (width, height) = (f64::from(width), f64::from(height));
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let room = monitor.map(|monitor| monitor.size().to_logical::<f64>(monitor.scale_factor()));
        // Each side shrinks by itself, so that a narrow monitor does not also cost the picture its height.
        let fit = |side: f64, room: f64| (0.9 * room).clamp(0.4 * side, side);
        let size = room.map_or(LogicalSize::new(width, height), |room| {
            LogicalSize::new(fit(width, room.width), fit(height, room.height))
        });
        let attributes = Window::default_attributes().with_title(title).with_inner_size(size);
        let window = Arc::new(events.create_window(attributes)?);
        Ok(Self { surface: Surface::new(events, &window)?, window })
    }

    fn redraw(&mut self, viewer: &mut Viewer) -> Result<(), Box<dyn Error>> {
        let PhysicalSize { width, height } = self.window.inner_size();
        if width == 0 || height == 0 {
            return Ok(());
        }
        self.surface.show(viewer.paint(Size::new(width, height)), &self.window)
    }
}

impl Host {
    fn fail(&mut self, events: &ActiveEventLoop, cause: Box<dyn Error>) {
        self.end = Some(Err(self.give_up(cause)));
        events.exit();
    }

    /// A window that fails in play must not take the play with it.
    fn give_up(&mut self, cause: impl std::fmt::Display) -> RunError {
        if self.viewer.run.has_begun() {
            self.viewer.run.stop().map_err(os::complain).ok();
        }
        cannot_open(cause)
    }

    fn key(&mut self, events: &ActiveEventLoop, event: &KeyEvent) {
        let (PhysicalKey::Code(code), Some(open)) = (event.physical_key, &self.open) else {
            return;
        };
        // winit names its keys as the W3C does.
        let code = format!("{code:?}");
        if !event.state.is_pressed() {
            return self.viewer.release(&code);
        }
        let is_full = open.window.fullscreen().is_some();
        match self.viewer.press(&code, self.shift, event.repeat) {
            Some(HotKey::FullScreen | HotKey::Leave) if is_full => open.window.set_fullscreen(None),
            Some(HotKey::FullScreen) => {
                open.window.set_fullscreen(Some(Fullscreen::Borderless(None)))
            }
            Some(HotKey::Leave) if self.viewer.audience() == Audience::Author => events.exit(),
            _ => {}
        }
    }
}

impl ApplicationHandler for Host {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        match OpenWindow::new(events, &self.viewer) {
            Ok(open) => self.open = Some(open),
            Err(cause) => self.fail(events, cause),
        }
    }

    /// On X11 the mouse's events come from the adapter's child window, which lies over ours.
    fn window_event(&mut self, events: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed if id == open.window.id() => {
                events.exit();
            }
            WindowEvent::Resized(_) | WindowEvent::Occluded(false) => open.window.request_redraw(),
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
        #[cfg(feature = "gamepad")]
        if let Some(gamepads) = &mut self.gamepads {
            gamepads.read(&mut self.viewer.controls());
        }
        match self.viewer.advance(os::clock()) {
            Some(wake) => events
                .set_control_flow(ControlFlow::wait_duration(wake.saturating_sub(os::clock()))),
            None => events.exit(),
        }
        self.speakers.play(&self.viewer.take_sound());
        if self.viewer.take_stale() {
            open.window.request_redraw();
        }
    }

    /// After Cmd-Q on macOS the program ends when this returns, so the files are saved here.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while the connection to the display still stands.
        self.open = None;
        self.end.get_or_insert_with(|| self.viewer.stop());
    }
}
