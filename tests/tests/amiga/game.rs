//! A game to put things in, and the screen that it shows.

use beamtime::screen::{Canvas, Screen};
use beamtime_amiga::prelude::*;

pub struct Game(pub App);

impl Game {
    pub fn new(amiga: Amiga) -> Self {
        let mut app = App::new();
        app.add_plugins(amiga).world_mut().resource_mut::<Screen>().want(true);
        Self(app)
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.0.world_mut().spawn(bundle).id()
    }

    pub fn resource<R: Resource<Mutability = bevy_ecs::component::Mutable>>(
        &mut self,
    ) -> Mut<'_, R> {
        self.0.world_mut().resource_mut()
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.0.world_mut().entity_mut(entity)
    }

    /// Runs a tick, and returns why it failed.
    pub fn failure(&mut self) -> Option<String> {
        self.0.update();
        self.resource::<Problems>().failure().map(String::from)
    }

    pub fn tick(&mut self) -> &Ledger {
        assert_eq!(self.failure(), None);
        self.0.world().resource()
    }

    /// Runs a tick, and returns the cycles of its spans called `name`.
    pub fn cost_of(&mut self, name: &str) -> u32 {
        self.tick().spans().iter().filter(|span| span.name == name).map(|span| span.cycles.0).sum()
    }

    /// Runs a tick, and returns its picture.
    pub fn shot(&mut self) -> Shot {
        self.tick();
        Shot::of(self.0.world())
    }
}

/// The 12-bit colour of each pixel.
#[derive(PartialEq)]
pub struct Shot(pub Vec<u16>);

impl Shot {
    pub fn of(world: &World) -> Self {
        let screen = world.resource::<Screen>();
        let size = screen.view().world.size().as_uvec2();
        let mut canvas = Canvas::new(size.x, size.y);
        let whole = embedded_graphics::geometry::Dimensions::bounding_box(&canvas);
        screen.painter().paint(screen.picture().unwrap(), whole, &mut canvas);
        Shot(canvas.pixels().iter().map(|&[r, g, b, _]| Rgb12::from([r, g, b]).0).collect())
    }

    pub fn at(&self, x: i32, y: i32) -> u16 {
        self.0[(y * 320 + x) as usize]
    }

    pub fn count(&self, colour: u16) -> usize {
        self.0.iter().filter(|&&pixel| pixel == colour).count()
    }
}

/// A picture whose indices from 1 have these colours.
pub fn coloured(image: Result<Image, ArtError>, colours: &[u16]) -> Image {
    let palette: Vec<_> = [0].iter().chain(colours).map(|&colour| Rgb12(colour).into()).collect();
    image.unwrap().with_palette(&palette).unwrap()
}

/// A solid box with a column of each colour in turn.
pub fn stripes(name: &str, width: i32, height: i32, colours: &[u16]) -> Image {
    let index = |x: i32, _| Some(1 + (x as usize % colours.len()) as u8);
    coloured(Image::from_fn(name, ivec2(width, height), index), colours)
}

/// The report of a checked run of `ticks`, and why it failed the check, if it did.
pub fn check(game: Game, ticks: u32) -> (serde_json::Value, Option<String>) {
    let ticks = ticks.to_string();
    let mut run = Run::with_args(game.0, ["--headless", "--check", "--ticks", &ticks]).unwrap();
    let fault = run.finish().err().map(|error| error.to_string());
    (run.report(), fault)
}
