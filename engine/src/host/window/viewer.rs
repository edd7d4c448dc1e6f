//! A run as someone watches and plays it: all that the window does, apart from the system's window.

use super::pacer::Pacer;
use super::saving::Saving;
use crate::art::Reloading;
use crate::host::Run;
use crate::host::interrupt::unless_interrupted;
use crate::input::{Controls, Key};
use crate::motion::Camera;
use crate::profile::overlay::colour::{self, Colour};
use crate::profile::overlay::{Command, Overlay};
use crate::screen::Canvas;
use bevy_ecs::prelude::Mut;
use embedded_graphics::prelude::{Point, Size};
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// How often, at the least, the window looks for Ctrl-C and for finished files.
const IDLE: Duration = Duration::from_millis(200);
/// How long a message stays.
const READING_TIME: Duration = Duration::from_secs(3);

pub(super) struct Viewer<'run> {
    run: &'run mut Run,
    overlay: Overlay,
    /// `None` while paused.
    pacer: Option<Pacer>,
    saving: Saving,
    message: Option<(Colour, String, Instant)>,
    /// Whether the last painting is out of date.
    stale: bool,
    #[cfg(feature = "gamepad")]
    gamepads: Option<super::gamepads::Gamepads>,
}

impl<'run> Viewer<'run> {
    /// Plays up to the tick that `--at` names, and pauses there.
    pub fn new(run: &'run mut Run) -> Result<Self, String> {
        run.show_in_window();
        let mut overlay = Overlay::new(run.world_mut());
        run.overlay_page().map(|page| overlay.open(page)).transpose()?;
        // New art would change the game in a way that a replay does not hold.
        if !run.is_replaying() && !run.is_recording() {
            run.world_mut().init_resource::<Reloading>();
        }
        let mut viewer = Self {
            run,
            overlay,
            pacer: None,
            saving: Saving::default(),
            message: None,
            stale: true,
            #[cfg(feature = "gamepad")]
            gamepads: super::gamepads::Gamepads::open(),
        };
        if let Some(at) = viewer.run.at() {
            (0..=at).map_while(|_| viewer.tick()).for_each(drop);
            viewer.command(Command::TogglePause);
        }
        Ok(viewer)
    }

    pub fn title(&self) -> &str {
        self.run.title()
    }

    pub fn controls(&mut self) -> Mut<'_, Controls> {
        self.run.world_mut().resource_mut()
    }

    pub fn is_stale(&self) -> bool {
        self.stale
    }

    /// Runs the ticks that are due. Returns when to call again, or `None` if the window should close.
    pub fn advance(&mut self, now: Instant) -> Option<Instant> {
        unless_interrupted().ok()?;
        #[cfg(feature = "gamepad")]
        if let Some(gamepads) = &mut self.gamepads {
            gamepads.read(&mut self.run.world_mut().resource_mut());
        }
        if let Some(outcome) = self.saving.outcome() {
            self.say(outcome);
        }
        self.stale |= self.message.take_if(|(.., until)| *until <= now).is_some();
        let pacer = self.pacer.take();
        if self.overlay.is_paused() {
            return Some(now + IDLE);
        }
        let mut pacer = pacer.unwrap_or(Pacer::starting(now));
        pacer.catch_up(now, || self.tick());
        Some(self.pacer.insert(pacer).due().min(now + IDLE)).filter(|_| !self.run.is_over())
    }

    pub fn command(&mut self, command: Command) {
        if command.changes_the_game() && self.run.is_replaying() {
            return self.say(Err("A replay keeps the settings that it was recorded with".into()));
        }
        if self.overlay.needs_tick(command) && self.tick().is_none() {
            return self.say(Err("The run is over".into()));
        }
        if let Some(message) = self.overlay.apply(command, self.run.world_mut()) {
            self.say(Ok(message));
        }
        self.stale = true;
    }

    pub fn point_at(&mut self, pointer: Option<Point>) {
        if let Some(place) = self.overlay.point_at(pointer) {
            let scroll = self.run.world().resource::<Camera>().scroll();
            self.controls().point_at(place.saturating_sub(scroll));
        }
        // In play, the next tick is painted soon enough.
        self.stale |= self.overlay.is_paused();
    }

    /// A press on the panel is the overlay's, and any other the game's.
    pub fn click(&mut self, button: Key, is_down: bool) {
        if !is_down || !self.overlay.has_pointer() {
            self.controls().set(button, is_down);
        } else if let Some(command) = self.overlay.target() {
            self.command(command);
        }
    }

    pub fn paint(&mut self, canvas: &mut Canvas) {
        let reloading = self.run.world().get_resource::<Reloading>();
        let errors = reloading.into_iter().flat_map(Reloading::errors);
        let errors = errors.map(|error| (colour::RED, error.to_string()));
        let message = self.message.clone().map(|(colour, text, _)| (colour, text));
        let pace = self.overlay.pace_notice().map(|pace| (colour::YELLOW, pace));
        self.overlay.set_notices(pace.into_iter().chain(errors).chain(message).collect());
        self.overlay.paint(canvas);
        self.stale = false;
    }

    pub fn save_screenshot(&mut self, size: Size) {
        let mut canvas = Canvas::new(size.width, size.height);
        self.overlay.set_notices(Vec::new());
        self.overlay.paint(&mut canvas);
        let started = self.saving.screenshot(&self.file_stem(), canvas);
        self.say(started);
    }

    pub fn save_gif(&mut self, size: Size) {
        let started = self.saving.gif(&self.file_stem(), self.overlay.clip(self.run.world()), size);
        self.say(started);
    }

    /// Plays one tick and returns how long to show it, or `None` if the run is over.
    fn tick(&mut self) -> Option<Duration> {
        let known = self.run.lost_files().len();
        self.run.step().continue_value()?;
        for failure in self.run.lost_files().get(known..).unwrap_or_default().to_vec() {
            let message = format!("Playing on without {failure}");
            crate::host::complain(format_args!("warning: {message}"));
            self.say(Err(message));
        }
        self.overlay.record(self.run.world());
        self.stale = true;
        Some(self.overlay.tick_length())
    }

    fn say(&mut self, message: Result<String, String>) {
        let colour = if message.is_ok() { colour::TEXT } else { colour::RED };
        let (Ok(text) | Err(text)) = message;
        (self.message, self.stale) = (Some((colour, text, Instant::now() + READING_TIME)), true);
    }

    /// The game's name and the tick, in the current folder.
    fn file_stem(&self) -> PathBuf {
        let name = self.title().replace(|letter: char| !letter.is_alphanumeric(), "-");
        format!("{name}-{}", self.overlay.shown_tick().unwrap_or_default().0).into()
    }
}
