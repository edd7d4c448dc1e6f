//! Ruins: a run-and-gun for one or two players on the Amiga.
//!
//! Its pictures, maps and music are in `assets/ruins`, and are reloaded as they are edited.

mod air;
mod art;
mod bot;
mod course;
mod enemies;
mod guardian;
mod hero;
mod hits;
mod level;
mod panel;
mod prizes;
mod screens;
mod sounds;

pub use screens::Screen;

use beamtime_amiga::prelude::*;

/// The Ruins demo, with its platform.
pub struct Ruins;

/// The playfield during a level. The panel has the rest of the 256 lines.
const WINDOW: Rect = rect(0, 0, 320, 224);
/// On all that a level leaves behind.
const IN_LEVEL: DespawnOnExit<Screen> = DespawnOnExit(Screen::Level);

/// One game, from the title to the end.
#[derive(Resource, Clone, Debug, Default, Hash)]
struct Session {
    level: usize,
    players: [Player; 2],
}

#[derive(Clone, Copy, Debug, Default, Hash)]
struct Player {
    has_joined: bool,
    score: u32,
    lives: u8,
    health: i32,
    has_spread: bool,
}

impl Player {
    const FULL_HEALTH: i32 = 10;
    const NEW: Self =
        Self { has_joined: true, score: 0, lives: 3, health: Self::FULL_HEALTH, has_spread: false };
}

impl Session {
    fn player(&mut self, port: Port) -> &mut Player {
        &mut self.players[port as usize]
    }
}

/// The steps of a level's tick, in order. The order decides who gets which random number.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Step {
    Level,
    Heroes,
    Enemies,
    Swarm,
    Guardian,
}

impl Plugin for Ruins {
    fn build(&self, app: &mut App) {
        art::embed();
        let steps = (Step::Level, Step::Heroes, Step::Enemies, Step::Swarm, Step::Guardian);
        app.add_plugins(Amiga::default())
            .init_resource::<Session>()
            .hash_resource::<Session>()
            .add_high_scores("ruins")
            .add_systems(PreStartup, art::load)
            .configure_sets(Update, steps.chain().run_if(in_state(Screen::Level)))
            .add_plugins((screens::plugin, level::plugin, course::plugin, hero::plugin))
            .add_plugins((
                enemies::plugin,
                guardian::plugin,
                hits::plugin,
                panel::plugin,
                bot::plugin,
            ));
    }
}
