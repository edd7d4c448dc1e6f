//! Collision rules on the Amiga, by each method, and the Cavern demo that uses them all.

mod cavern;
mod clxdat;
mod holes;
mod methods;
mod paths;
mod prices;
mod random;

use beamtime::Watch;
use beamtime::budget::Span;
use beamtime::collision::{AuditCounts, RuleState};
use beamtime_amiga::prelude::*;

#[derive(Component)]
struct Ship;

#[derive(Component)]
struct Rock;

/// The methods that promise the contacts of the true shapes.
const EXACT: [Method; 5] =
    [Method::Shapes, Method::Btst, Method::Bzero, Method::BzeroOffScreen, Method::Clxdat];

/// An audited game with one rule.
struct Scene {
    app: App,
    /// For each hit: the tick that it is stamped with, the tick in which it came, and its entities.
    hits: Vec<(u64, u64, [Entity; 2])>,
}

impl Scene {
    fn new(method: Method) -> Self {
        Self::on(Amiga::default().planes(4), Rule::new().test(method))
    }

    fn on(amiga: Amiga, rule: Rule<Ship, Rock>) -> Self {
        let mut app = App::new();
        app.add_plugins(amiga).insert_resource(Watch { audit: true, ..Watch::default() });
        app.add_collision_rule(rule);
        Self { app, hits: Vec::new() }
    }

    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    /// A sprite with its top left corner at (`x`, `y`).
    fn ship(&mut self, image: &Image, x: i32, y: i32, rest: impl Bundle) -> Entity {
        self.spawn((Ship, Sprite::new(image).with_origin(0, 0), Position::new(x, y), rest))
    }

    /// A bob with its top left corner at (`x`, `y`).
    fn rock(&mut self, image: &Image, x: i32, y: i32, rest: impl Bundle) -> Entity {
        self.spawn((Rock, Bob::new(image).with_origin(0, 0), Position::new(x, y), rest))
    }

    fn run(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.app.update();
            let now = self.get::<Tick>().0;
            let hits = self.rule().hits().iter().map(|hit| (hit.tick.0, now, hit.entities));
            self.hits.extend(hits.collect::<Vec<_>>());
        }
        self
    }

    fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    fn rule(&self) -> &RuleState {
        self.get::<Rules>().of::<Ship, Rock>().unwrap()
    }

    /// The ticks that the hits are stamped with.
    fn hit_ticks(&self) -> Vec<u64> {
        assert_eq!(self.failure(), "");
        self.hits.iter().map(|hit| hit.0).collect()
    }

    fn audit(&self) -> AuditCounts {
        self.rule().audit().unwrap()
    }

    /// The rule's spans in the last tick as one, with the least trustworthy basis.
    fn span(&self) -> Span {
        let own =
            self.get::<Ledger>().spans().iter().filter(|span| span.name == self.rule().span());
        let join = |all: Span, next: Span| Span {
            cycles: all.cycles + next.cycles,
            basis: all.basis.max(next.basis),
            ..all
        };
        own.copied().reduce(join).unwrap()
    }

    fn failure(&self) -> &str {
        self.get::<Problems>().failure().unwrap_or("")
    }

    fn warnings(&self) -> String {
        self.get::<Problems>().warnings().join("\n")
    }
}

/// A picture in which index n is a grey of its own, whatever other indices it has.
fn picture(
    name: &str,
    width: i32,
    height: i32,
    pixel: impl FnMut(i32, i32) -> Option<u8>,
) -> Image {
    let greys: Vec<_> = (0..16).map(|n| [17 * n; 3]).collect();
    Image::from_fn(name, ivec2(width, height), pixel).unwrap().with_palette(&greys).unwrap()
}

fn solid(width: i32, height: i32, colour: u8) -> Image {
    picture("solid", width, height, |_, _| Some(colour))
}
