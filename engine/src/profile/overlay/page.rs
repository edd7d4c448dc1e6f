//! How a platform or a game adds a page to the overlay.

use super::{Marks, Panel};
use bevy_app::App;
use bevy_ecs::prelude::*;

/// A page of the overlay. A value of this type is what the page keeps of one tick, so that the
/// player can step back to it. Some 500 are kept: share large data through an `Arc`.
///
/// ```
/// use beamtime::profile::overlay::{AddPage, Page, Panel, colour};
/// use bevy_ecs::prelude::*;
///
/// struct Census(u32);
///
/// impl Page for Census {
///     const NAME: &str = "Census";
///
///     fn capture(world: &World) -> Option<Self> {
///         Some(Self(world.entities().count_spawned()))
///     }
///
///     fn panel(&self, panel: &mut Panel) {
///         panel.row(colour::TEXT, "entities", &self.0.to_string());
///     }
/// }
///
/// bevy_app::App::new().add_page::<Census>();
/// ```
pub trait Page: Sized + Send + Sync + 'static {
    /// The word on its tab.
    const NAME: &'static str;

    /// Takes what the page needs from a tick that has just ended. This is called only while
    /// someone is watching, which is also when the screen keeps its picture.
    fn capture(world: &World) -> Option<Self>;

    /// Draws on the picture.
    fn marks(&self, _marks: &mut Marks) {}

    /// Fills the panel, of which at least 30 lines are free unless the window is tiny.
    fn panel(&self, panel: &mut Panel);
}

/// Adds pages to the overlay.
pub trait AddPage {
    /// Adds a page after the others.
    fn add_page<P: Page>(&mut self) -> &mut Self;
}

impl AddPage for App {
    fn add_page<P: Page>(&mut self) -> &mut Self {
        let capture: Capture = |world| Some(Box::new(P::capture(world)?));
        self.world_mut().get_resource_or_init::<Pages>().0.push((P::NAME, capture));
        self
    }
}

type Capture = fn(&World) -> Option<Box<dyn KeptPage>>;

/// The pages that were added, by name.
#[derive(Resource, Default)]
pub(super) struct Pages(pub Vec<(&'static str, Capture)>);

/// A [`Page`] with its type erased.
pub(super) trait KeptPage: Send + Sync {
    fn marks(&self, marks: &mut Marks);
    fn panel(&self, panel: &mut Panel);
}

impl<P: Page> KeptPage for P {
    fn marks(&self, marks: &mut Marks) {
        Page::marks(self, marks);
    }

    fn panel(&self, panel: &mut Panel) {
        Page::panel(self, panel);
    }
}
