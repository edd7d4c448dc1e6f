//! What a game needs from the engine. Each platform's prelude includes it.

pub use crate::art::{ArtError, Conversion, Dither, HitBoxes, Image};
pub use crate::budget::{Bytes, Costs, Cycles, DeclareBytes, Ledger, Ticks, fits};
pub use crate::collision::{
    AddCollisionRule, BoundingBoxes, BoxesFirst, CentreTest, Choice, Collider, EdgeTest, Hit,
    InBetween, Lookup, Mask, Oversized, Part, Parted, Rebound, RoundRobin, Rule, Rules, Shape,
    SingleUse, StrategyKind,
};
pub use crate::host::{AddAutopilot, AddOptions, AssertFits, Autoplay, CommandLine, Run};
pub use crate::input::*;
pub use crate::math::{Angle, Fixed, FixedVec2, IVec2, Rect, Rng, ivec2, rect};
pub use crate::motion::{
    Animation, Camera, Flip, Lifetime, Motion, OnScreen, Pose, Poses, Position, Rotation,
    SpawnOrder, Timer, Velocity, Wrap, Zoom,
};
pub use crate::screen::{Decoration, Hidden, Label};
pub use crate::sound::{Effect, Instrument, Tune, Wave};
pub use crate::storage::{AddSaved, HighScores};
pub use crate::tiles::{
    MapObject, Patrol, Platform, Slide, Tile, TileMap, Tiles, Touching, Walker,
};
pub use crate::{
    AddPauseKey, Counters, HashedState, Observe, Pause, Problems, React, Spare, Tick, Unbudgeted,
    WhilePaused, embed_files,
};

pub use bevy_app::prelude::{
    App, AppExit, First, Last, Plugin, PostStartup, PostUpdate, PreStartup, PreUpdate, Startup,
    Update,
};
pub use bevy_ecs::prelude::*;
pub use bevy_state::prelude::*;
// The derive macros name these crates, so a game need not depend on them itself.
pub use {bevy_ecs, bevy_state};
