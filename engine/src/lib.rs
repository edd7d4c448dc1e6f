//! An ECS game engine in which a game lives within the cycle budget of a real machine.
//!
//! A game is a [bevy_ecs] world that advances in fixed ticks. The engine moves its entities, finds
//! every hit between them, and charges all of that to a ledger in the machine's CPU cycles.
//!
//! **To make a game, depend on `beamtime-vectrex` or `beamtime-amiga`**, whose preludes include this
//! crate's [`prelude`]. Use this crate directly to add a machine, or for collision with no machine:
//!
//! ```
//! use beamtime::prelude::*;
//!
//! #[derive(Component)]
//! struct Shot;
//! #[derive(Component)]
//! struct Wall;
//!
//! let mut app = App::new();
//! app.add_plugins(Unbudgeted).add_collision_rule(Rule::<Shot, Wall>::new());
//! let world = app.world_mut();
//! let wall = world.spawn((Wall, Collider::new(rect(10, -8, 1, 16)))).id();
//! world.spawn((Shot, Collider::new(Shape::point()), Velocity::new(50, 0)));
//!
//! app.update(); // A new entity stands still for one tick.
//! app.update(); // The shot goes from 0 to 50, and cannot jump the wall at 10.
//!
//! let hits = app.world().resource::<Messages<Hit<Shot, Wall>>>();
//! assert_eq!(hits.iter_current_update_messages().next().unwrap().b, wall);
//! ```
//!
//! The modules form layers, and each layer uses only those above it in this table.
//!
//! | Layer | Modules | Job |
//! |---|---|---|
//! | The simulation | [`math`], [`budget`], [`input`], [`motion`], [`collision`] | What happens in a tick, and what it costs |
//! | The content | [`art`], [`tiles`], [`sound`], [`screen`], [`storage`] | What a game loads, shows, plays and saves |
//! | The profiler | [`profile`] | The overlay and the reports, which only watch |
//! | The host | [`host`] | The command line, the window, the browser and replays |
//!
//! [`Beamtime`] is the plugin that puts them together for a [`Machine`]. The manual, which starts
//! with a tutorial, is in the repository's `docs` folder.
#![cfg_attr(
    any(target_family = "wasm", not(feature = "window")),
    allow(dead_code, unused_imports, reason = "some parts serve only the desktop")
)]

mod app;
mod content;
pub mod host;
mod os;
pub mod prelude;
pub mod profile;
mod simulation;

pub use content::{art, screen, sound, storage, tiles};
pub use simulation::{budget, collision, input, math, motion};

pub use app::{AddPauseKey, Beamtime, Unbudgeted};
pub use budget::chores::Chores;
pub use budget::counters::Counters;
pub use collision::settings::{Settings, Watch};
pub use simulation::hash::{HashedState, state_hash};
pub use simulation::machine::{Machine, Overrun};
pub use tick::{Decorate, Draw, Observe, Pause, Problems, React, Spare, Tick, WhilePaused};

use simulation::tick;
