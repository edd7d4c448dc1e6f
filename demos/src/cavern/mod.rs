//! Cavern: a side-scrolling shooter for the Amiga, with a rule for each way of finding a hit.

mod art;
mod cave;
mod colours;
mod game;
mod methods;
mod shading;
mod stress;

pub use methods::Methods;

use art::Art;
use beamtime_amiga::prelude::*;

/// The Cavern demo, with its platform.
pub struct Cavern;

/// What to play, and how to find its hits.
#[derive(clap::Args, Resource, Clone, Copy, Debug)]
pub struct Options {
    /// The game, or the scene that measures the full load
    #[arg(long, value_enum, default_value_t)]
    pub scene: Scene,
    /// How the ship's pixels are tested; Tab changes it in play
    #[arg(long, value_enum, default_value_t)]
    pub method: Methods,
}

/// What Cavern plays.
#[derive(clap::ValueEnum, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scene {
    /// The game
    #[default]
    Game,
    /// A spray of 120 bullets and 20 enemies, with nothing destroyed
    Stress,
    /// The same load, with every bullet fired forwards into a nearer formation. Some frames overrun
    Fan,
}

#[derive(Component)]
struct Ship;

/// One of the ship's bullets.
#[derive(Component)]
struct Shot;

#[derive(Component, Default)]
struct Enemy;

/// One of the enemies' bullets.
#[derive(Component)]
struct Fire;

/// A piece of the cave's roof or floor.
#[derive(Component)]
struct Wall;

const SCREEN: Rect = rect(0, 0, 320, 208);
/// Where shots appear, from the middle of the ship.
const MUZZLE: IVec2 = ivec2(12, 1);
/// The colour of shots. Its plane holds no scenery, so the CPU draws them with one OR a row.
const SHOT_COLOUR: u8 = 8;

impl Plugin for Cavern {
    fn build(&self, app: &mut App) {
        app.add_plugins(Amiga::default().planes(4).height(SCREEN.max.y).panel(14))
            .add_options::<Options>()
            .add_collision_rule(Rule::<Shot, Enemy>::new())
            .add_collision_rule(Rule::<Ship, Wall>::new().test(Method::Clxdat))
            .add_collision_rule(Rule::<Fire, Ship>::new().test(Method::Bzero))
            .add_plugins((methods::plugin, stress::plugin, game::plugin))
            .add_systems(PreStartup, (art::load, cave::dig).chain())
            .add_systems(PostUpdate, count_load.in_set(Observe));
    }
}

fn count_load(shots: Query<&Shot>, enemies: Query<&Enemy>, mut counters: ResMut<Counters>) {
    counters.add("bullets", shots.count());
    counters.add("enemies", enemies.count());
}

/// The ship. Its flame is left out of its contour.
fn ship(art: &Art, at: IVec2) -> impl Bundle + use<> {
    let picture = (Sprite::new(&art.ship).in_channels(0x0f), Contour::Drawn(art.hull.clone()));
    (Ship, Position::from(at), picture, Animation::looping([0, 1], Ticks(2)))
}

/// A sine wave that swings `reach` each way, and comes round after `period` steps.
fn wave(step: i32, period: i32, reach: i32) -> i32 {
    Angle((step.rem_euclid(period) * 256 / period) as u8).vector(reach).y.round()
}
