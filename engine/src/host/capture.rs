//! `--screenshot` and `--gif`.

use super::{Output, OutputFile, OutputResult};
use crate::Tick;
use crate::profile::overlay::Overlay;
use crate::screen::{Canvas, Gif, Painter, Screen};
use bevy_ecs::prelude::*;
use std::time::Duration;

/// How many frames a screenshot paints, so that the last has its afterglow.
const AFTERGLOW_FRAMES: u64 = 4;

/// What the pictures of a run need to know of it.
#[derive(Resource)]
pub(super) struct Shooting {
    /// The page of the overlay that they show, if they show it.
    pub page: Option<String>,
    /// How many ticks there will be, if that is known.
    pub ticks: Option<u64>,
}

/// Paints ticks at the screen's own size.
struct Photographer {
    subject: Subject,
    canvas: Canvas,
}

enum Subject {
    Picture(Painter),
    WithOverlay(Box<Overlay>),
}

impl Photographer {
    fn new(world: &mut World) -> OutputResult<Self> {
        let mut screen =
            world.get_resource_mut::<Screen>().ok_or("this platform has no picture")?;
        screen.want(true);
        let (view, painter) = (screen.view(), screen.painter());
        let Some(page) = world.resource::<Shooting>().page.clone() else {
            let canvas = Canvas::new(view.shape.x, view.shape.y);
            return Ok(Self { subject: Subject::Picture(painter), canvas });
        };
        let (mut overlay, size) = (Box::new(Overlay::new(world)), Overlay::canvas_size(view));
        overlay.open(&page)?;
        let canvas = Canvas::new(size.width, size.height);
        Ok(Self { subject: Subject::WithOverlay(overlay), canvas })
    }

    /// Must see every tick, painted or not.
    fn follow(&mut self, world: &World) {
        if let Subject::WithOverlay(overlay) = &mut self.subject {
            overlay.record(world);
        }
    }

    /// Paints the last tick, and says how long it lasts.
    fn paint(&mut self, world: &World) -> Duration {
        let Some(picture) = world.resource::<Screen>().picture() else { return Duration::ZERO };
        match &mut self.subject {
            Subject::Picture(painter) => {
                painter.paint(picture, self.canvas.area(), &mut self.canvas);
            }
            Subject::WithOverlay(overlay) => overlay.paint(&mut self.canvas),
        }
        picture.lasts
    }
}

/// Writes the last frame as a PNG.
pub(super) struct ScreenshotFile {
    file: OutputFile,
    photographer: Photographer,
    painted: bool,
}

impl Output for ScreenshotFile {
    const OPTION: &str = "screenshot";
    const FILE: &str = "F.png";
    const HELP: &str = "Save the last frame";
    const WHILE_PAUSED: bool = true;

    fn start(file: OutputFile, world: &mut World) -> OutputResult<Self> {
        Ok(Self { file, photographer: Photographer::new(world)?, painted: false })
    }

    fn tick(&mut self, world: &mut World) -> OutputResult {
        self.photographer.follow(world);
        let (Tick(tick), ticks) = (*world.resource(), world.resource::<Shooting>().ticks);
        self.painted = ticks.is_some_and(|ticks| tick + AFTERGLOW_FRAMES >= ticks);
        if self.painted {
            self.photographer.paint(world);
        }
        Ok(())
    }

    fn finish(mut self, world: &mut World) -> OutputResult<OutputFile> {
        if !self.painted {
            self.photographer.paint(world);
        }
        self.photographer.canvas.write_png(&mut self.file)?;
        Ok(self.file)
    }
}

/// Writes every frame as a GIF.
pub(super) struct GifFile {
    gif: Gif<OutputFile>,
    photographer: Photographer,
}

impl Output for GifFile {
    const OPTION: &str = "gif";
    const FILE: &str = "F.gif";
    const HELP: &str = "Save the whole run as an animation";
    const WHILE_PAUSED: bool = true;

    fn start(file: OutputFile, world: &mut World) -> OutputResult<Self> {
        let Photographer { subject, canvas } = Photographer::new(world)?;
        let photographer = Photographer { subject, canvas: canvas.plain() };
        Ok(Self { gif: Gif::new(file, photographer.canvas.area().size)?, photographer })
    }

    fn tick(&mut self, world: &mut World) -> OutputResult {
        self.photographer.follow(world);
        let lasts = self.photographer.paint(world);
        Ok(self.gif.add(&self.photographer.canvas, lasts)?)
    }

    fn finish(self, _: &mut World) -> OutputResult<OutputFile> {
        Ok(self.gif.finish()?)
    }
}
