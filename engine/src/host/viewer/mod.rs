//! A run as someone watches and plays it: all that a window and a web page have in common.

mod hot_keys;
mod pacer;
#[cfg_attr(not(feature = "gamepad"), allow(dead_code, reason = "a desktop needs that feature"))]
pub(super) mod pads;
mod saving;
#[cfg(test)]
mod tests;

pub(super) use hot_keys::HotKey;

use super::{Run, RunError};
use crate::art::Reloading;
use crate::input::{Controls, Key};
use crate::motion::Camera;
use crate::profile::overlay::colour::{self, Colour};
use crate::profile::overlay::{Command, Overlay};
use crate::screen::{Canvas, Screen, View};
use crate::sound::{Audio, Stereo};
use crate::{Pause, Watch, os};
use bevy_app::AppExit;
use bevy_ecs::prelude::Mut;
use embedded_graphics::prelude::{OriginDimensions, Point, Size};
use pacer::Pacer;
use saving::Saving;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

/// How often, at the least, the window looks for Ctrl-C and for finished files.
const IDLE: Duration = Duration::from_millis(200);
/// How long a message stays.
const READING_TIME: Duration = Duration::from_secs(3);

/// Who is watching.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Audience {
    Author,
    /// Has none of the overlay's keys, and no terminal in which to read why the game has failed.
    Player,
}

pub(super) struct Viewer {
    pub run: Run,
    audience: Audience,
    overlay: Overlay,
    canvas: Canvas,
    /// The time of the last [`advance`](Self::advance).
    now: Duration,
    /// `None` while the game stands still.
    pacer: Option<Pacer>,
    saving: Saving,
    sound: Vec<Stereo>,
    message: Option<(Colour, String, Duration)>,
    /// Whether anything has changed that a painting would show.
    stale: bool,
}

impl Viewer {
    /// Plays up to the tick that `--at` names, and pauses there. `--overlay` makes anyone an author.
    pub fn new(mut run: Run, audience: Audience) -> Result<Self, String> {
        if !run.world().contains_resource::<Screen>() {
            return Err("this platform has no picture to show; add --headless".into());
        }
        let is_profiling = run.overlay_page().is_some() || run.has_at();
        let audience = if is_profiling { Audience::Author } else { audience };
        run.show_in_window();
        run.world_mut().init_resource::<Audio>();
        let Watch { audit, .. } = *run.world().resource();
        let mut overlay = Overlay::new(run.world_mut());
        run.overlay_page().map(|page| overlay.open(page)).transpose()?;
        if audience == Audience::Player {
            *run.world_mut().resource_mut() = Watch { audit, tested_pairs: false };
        } else if !run.is_replaying() && !run.is_recording() {
            // New art would change the game in a way that a replay does not hold.
            run.world_mut().init_resource::<Reloading>();
        }
        let (canvas, now, pacer, saving, sound, message) = Default::default();
        let mut viewer = Self {
            run,
            audience,
            overlay,
            canvas,
            now,
            pacer,
            saving,
            sound,
            message,
            stale: true,
        };
        if viewer.run.has_at() {
            while !viewer.run.has_reached_at() && viewer.tick().is_some() {
                viewer.sound.clear();
            }
            viewer.command(Command::TogglePause);
        }
        Ok(viewer)
    }

    pub fn audience(&self) -> Audience {
        self.audience
    }

    pub fn view(&self) -> View {
        self.run.world().resource::<Screen>().view()
    }

    pub fn controls(&mut self) -> Mut<'_, Controls> {
        self.run.world_mut().resource_mut()
    }

    /// Whether to paint again. It says so once, as a hidden window may never get to.
    pub fn take_stale(&mut self) -> bool {
        std::mem::take(&mut self.stale)
    }

    /// The sound of the ticks since the last call.
    pub fn take_sound(&mut self) -> Vec<Stereo> {
        std::mem::take(&mut self.sound)
    }

    /// Runs the ticks that are due. Returns when to call again, or `None` if the show is over.
    pub fn advance(&mut self, now: Duration) -> Option<Duration> {
        if os::is_interrupted() {
            return None;
        }
        self.now = now;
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
        match self.run.is_over() {
            false => Some(self.pacer.insert(pacer).due().min(now + IDLE)),
            true => self.failure_to_show().map(|_| now + IDLE),
        }
    }

    /// Ends the run, and waits until all files are saved.
    pub fn stop(&mut self) -> Result<AppExit, RunError> {
        self.saving = Saving::default();
        self.run.stop()
    }

    /// Takes a key, by its `code` in the W3C's UI Events. Returns the hot key that it is, if any.
    /// Full screen and leaving are left to the caller.
    pub fn press(&mut self, code: &str, shift: bool, is_repeat: bool) -> Option<HotKey> {
        if let Some(key) = Key::from_code(code) {
            self.controls().hold(key);
        }
        let hot_key = HotKey::of(code, shift)
            .filter(|key| self.audience == Audience::Author || key.is_for_players())
            .filter(|key| !is_repeat || key.repeats())?;
        match hot_key {
            HotKey::Overlay(command) => self.command(command),
            HotKey::Screenshot => self.save_screenshot(),
            HotKey::Gif => self.save_gif(),
            HotKey::FullScreen | HotKey::Leave => {}
        }
        Some(hot_key)
    }

    pub fn release(&mut self, code: &str) {
        if let Some(key) = Key::from_code(code) {
            self.controls().release(key);
        }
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
            return;
        }
        // A finger arrives as it presses, so no painting has yet found what is under it.
        self.overlay.paint(&mut self.canvas);
        if let Some(command) = self.overlay.target() {
            self.command(command);
        }
    }

    pub fn paint(&mut self, size: Size) -> &Canvas {
        if self.canvas.size() != size {
            self.canvas = Canvas::new(size.width, size.height);
        }
        let world = self.run.world();
        let pause = Pause::goes_unshown(world).then(|| "Paused".into());
        let pace = self.overlay.pace_notice().or(pause).map(|pace| (colour::YELLOW, pace));
        let errors = world.get_resource::<Reloading>().into_iter().flat_map(Reloading::errors);
        let errors = errors.map(ToString::to_string).chain(self.failure_to_show());
        let errors = errors.map(|error| (colour::RED, error));
        let message = self.message.clone().map(|(colour, text, _)| (colour, text));
        let notices = pace.into_iter().chain(errors).chain(message).collect();
        self.overlay.set_notices(notices);
        self.overlay.paint(&mut self.canvas);
        &self.canvas
    }

    /// Saves the replay that the run [keeps](Run::keep_replay).
    #[allow(dead_code, reason = "only a page has a button for it")]
    pub fn save_replay(&mut self) {
        let replay = self.run.kept_replay();
        let started = self.saving.start(&self.file_stem(), "replay", move |file| {
            file.write_all(&replay.ok_or(io::ErrorKind::FileTooLarge)?)
        });
        self.say(started);
    }

    fn command(&mut self, command: Command) {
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

    fn save_screenshot(&mut self) {
        let mut canvas = self.canvas.clone();
        self.overlay.set_notices(Vec::new());
        self.overlay.paint(&mut canvas);
        let started = self.saving.screenshot(&self.file_stem(), canvas);
        self.say(started);
    }

    fn save_gif(&mut self) {
        let clip = self.overlay.clip(self.run.world());
        let started = self.saving.gif(&self.file_stem(), clip, self.canvas.size());
        self.say(started);
    }

    /// Plays one tick and returns how long to show it, or `None` if the run is over.
    fn tick(&mut self) -> Option<Duration> {
        let known = self.run.lost_files().len();
        self.run.step().continue_value()?;
        for failure in self.run.lost_files().get(known..).unwrap_or_default().to_vec() {
            let message = format!("Playing on without {failure}");
            os::complain(format_args!("warning: {message}"));
            self.say(Err(message));
        }
        self.overlay.record(self.run.world());
        self.sound.extend(self.run.world().resource::<Audio>().samples());
        self.stale = true;
        Some(self.overlay.tick_length())
    }

    fn failure_to_show(&self) -> Option<String> {
        self.run.failure().filter(|_| self.audience == Audience::Player).map(ToString::to_string)
    }

    fn say(&mut self, message: Result<String, String>) {
        let colour = if message.is_ok() { colour::TEXT } else { colour::RED };
        let (Ok(text) | Err(text)) = message;
        (self.message, self.stale) = (Some((colour, text, self.now + READING_TIME)), true);
    }

    /// The game's name and the tick, in the current folder.
    fn file_stem(&self) -> PathBuf {
        let name = self.run.title().replace(|letter: char| !letter.is_alphanumeric(), "-");
        format!("{name}-{}", self.overlay.shown_tick().unwrap_or_default().0).into()
    }
}
