//! A tick's frozen picture, and what turns it into pixels.

use super::{Canvas, View, Viewport};
use crate::math::Rect;
use bevy_ecs::prelude::*;
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use glam::IVec2;
use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

/// A platform's way of turning its pictures into pixels.
///
/// Each viewer has its own, and gives it pictures in order, so it may keep an afterglow.
pub trait Renderer: Default + Send + Sync + 'static {
    /// What the machine shows in one tick. Hundreds are kept, so it should be small.
    type Content: Send + Sync + 'static;

    /// Covers `viewport.area`, which is on the canvas and not empty, with a frame that the
    /// machine showed for the time `lasts`.
    fn draw(
        &mut self,
        content: &Self::Content,
        lasts: Duration,
        viewport: &Viewport,
        canvas: &mut Canvas,
    );
}

/// What the machine showed in one tick. Clones share their content.
#[derive(Clone)]
pub struct Picture {
    content: Arc<dyn Any + Send + Sync>,
    /// The part of the world that it shows.
    pub view: View,
    /// How long the frame took on the machine, an overrun included.
    pub lasts: Duration,
}

impl Picture {
    /// The platform's own description of the picture, if it has the type `T`.
    pub fn content<T: Any>(&self) -> Option<&T> {
        self.content.downcast_ref()
    }
}

/// The machine's screen. The platform inserts it, and shows a picture on it in every tick.
#[derive(Resource)]
pub struct Screen {
    view: View,
    renderer: fn() -> Box<dyn AnyRenderer>,
    wanted: bool,
    picture: Option<Picture>,
}

impl Screen {
    /// A screen whose pictures `R` draws.
    pub fn new<R: Renderer>(view: View) -> Self {
        Self { view, renderer: || Box::new(R::default()), wanted: false, picture: None }
    }

    /// What it shows now.
    pub fn view(&self) -> View {
        self.view
    }

    /// Moves the view, so that its lowest corner is at `min`.
    pub fn scroll_to(&mut self, min: IVec2) {
        self.view.world = Rect { min, max: min.saturating_add(self.view.world.size()) };
    }

    /// Freezes this tick's picture. `content` makes the renderer's [`Renderer::Content`], and is
    /// called only if someone wants it.
    pub fn show<T: Send + Sync + 'static>(&mut self, content: impl FnOnce() -> T) {
        self.picture = self.wanted.then(|| Picture {
            content: Arc::new(content()),
            view: self.view,
            lasts: Duration::from_millis(20),
        });
    }

    /// Says how long this tick's frame took, which is known only once its ledger has closed.
    pub(super) fn shown_for(&mut self, lasts: Duration) {
        if let Some(picture) = &mut self.picture {
            picture.lasts = lasts;
        }
    }

    /// Starts or stops the making of pictures.
    pub fn want(&mut self, wanted: bool) {
        self.wanted = wanted;
    }

    /// Whether anyone will look at this tick's picture. Prices must not depend on it.
    pub fn is_wanted(&self) -> bool {
        self.wanted
    }

    /// The last tick's picture, if one was wanted.
    pub fn picture(&self) -> Option<&Picture> {
        self.picture.as_ref()
    }

    /// A new painter for this screen's pictures, with no afterglow yet.
    pub fn painter(&self) -> Painter {
        Painter((self.renderer)())
    }
}

/// Paints one screen's pictures, one after another, for one viewer.
pub struct Painter(Box<dyn AnyRenderer>);

impl Painter {
    /// Covers `area` with the picture, upright and as large as fits, between black bars.
    pub fn paint(&mut self, picture: &Picture, area: Rectangle, canvas: &mut Canvas) -> Viewport {
        let area = area.intersection(&canvas.bounding_box());
        let viewport = picture.view.fit(area);
        if !viewport.area.is_zero_sized() {
            bars(area, viewport.area).into_iter().for_each(|bar| canvas.fill(bar, Rgb888::BLACK));
            self.0.draw(picture, &viewport, canvas);
        }
        viewport
    }
}

/// The parts of `outer` above, below, left and right of `inner`.
fn bars(outer: Rectangle, inner: Rectangle) -> [Rectangle; 4] {
    let (start, end) = (outer.top_left, outer.top_left + outer.size);
    let (inner_start, inner_end) = (inner.top_left, inner.top_left + inner.size);
    [
        (start, Point::new(end.x, inner_start.y)),
        (Point::new(start.x, inner_end.y), end),
        (start, Point::new(inner_start.x, end.y)),
        (Point::new(inner_end.x, start.y), end),
    ]
    .map(|(from, to)| Rectangle::new(from, Size::new(to.x.abs_diff(from.x), to.y.abs_diff(from.y))))
}

/// A [`Renderer`] with its content's type erased.
trait AnyRenderer: Send + Sync {
    fn draw(&mut self, picture: &Picture, viewport: &Viewport, canvas: &mut Canvas);
}

impl<R: Renderer> AnyRenderer for R {
    fn draw(&mut self, picture: &Picture, viewport: &Viewport, canvas: &mut Canvas) {
        let content = picture.content().expect("a screen is shown its own renderer's content");
        Renderer::draw(self, content, picture.lasts, viewport, canvas);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::uvec2;

    #[derive(Default)]
    struct Flat;

    impl Renderer for Flat {
        type Content = Rgb888;
        fn draw(&mut self, colour: &Rgb888, _: Duration, viewport: &Viewport, canvas: &mut Canvas) {
            canvas.fill(viewport.area, *colour);
        }
    }

    fn screen() -> Screen {
        Screen::new::<Flat>(View { world: Rect::centred(8, 8), y_up: false, shape: uvec2(1, 1) })
    }

    #[test]
    fn no_picture_is_made_unless_someone_wants_it() {
        let mut screen = screen();
        screen.show(|| -> Rgb888 { panic!("nobody is looking") });
        assert!(screen.picture().is_none());
    }

    #[test]
    fn the_bars_cover_what_was_there() {
        let mut screen = screen();
        screen.want(true);
        screen.show(|| Rgb888::RED);
        let mut canvas = Canvas::new(4, 1);
        canvas.fill(canvas.bounding_box(), Rgb888::WHITE);

        screen.painter().paint(screen.picture().unwrap(), canvas.bounding_box(), &mut canvas);

        let (black, red) = ([0, 0, 0, 255], [255, 0, 0, 255]);
        assert_eq!(canvas.pixels(), [black, red, black, black]);
    }
}
