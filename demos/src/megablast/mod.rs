//! Megablast: a vertical shooter for the Vectrex, with 120 bullets on the screen.

mod art;
mod game;
mod measuring;
mod shot;
mod style;

pub use style::Style;

use crate::swing::back_and_forth;
use beamtime_vectrex::prelude::*;
use shot::Shot;

/// The Megablast demo, with its platform.
pub struct Megablast;

/// What to play, and how to draw and collide it.
#[derive(clap::Args, Resource, Clone, Copy, Debug)]
pub struct Options {
    /// The game, or one of the scenes that measure the full load
    #[arg(long, value_enum, default_value_t)]
    pub scene: Scene,
    /// How to draw and find hits; Tab changes it in play
    #[arg(long, value_enum, default_value_t)]
    pub style: Style,
}

/// What Megablast plays.
#[derive(clap::ValueEnum, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scene {
    /// The game
    #[default]
    Game,
    /// Ten full shots, 23 apart, rising through a formation of 20 enemies
    Stress,
    /// The same with the shots 16 apart, as autofire spaces them
    Volley,
    /// Shots at top speed among 20 enemies that cross the screen
    Dive,
}

#[derive(Component)]
struct Player;

/// Something that shots hit.
#[derive(Component)]
#[require(Hazard)]
struct Enemy;

/// Something that hurts the player.
#[derive(Component, Default)]
struct Hazard;

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
enum Pickup {
    Power,
    Shield,
    Life,
}

#[derive(Component)]
struct Debris;

const MAX_ENEMIES: usize = 20;
/// How late a pickup's hit may come. A pickup is past the fighter for longer than this before it goes.
const PICKUP_DELAY: Ticks = Ticks(1);
const PLAYER_Y: i32 = -112;
const PLAYER_BOX: Rect = rect(-5, -6, 11, 11);
const ENEMY_BOX: Rect = rect(-6, -6, 13, 12);

impl Plugin for Megablast {
    fn build(&self, app: &mut App) {
        app.add_plugins(Vectrex::default())
            .add_options::<Options>()
            .init_resource::<art::Art>()
            .add_collision_rule(Rule::<Shot, Enemy>::new())
            .add_collision_rule(Rule::<Player, Hazard>::new())
            .add_collision_rule(Rule::<Player, Pickup>::new().deferrable(PICKUP_DELAY))
            .add_collision_rule(Rule::<Player, Debris>::new().cosmetic())
            .add_plugins((style::plugin, measuring::plugin, game::plugin))
            .add_systems(PostUpdate, count_load.in_set(Observe));
    }
}

fn count_load(shots: Query<&Shot>, enemies: Query<&Enemy>, mut counters: ResMut<Counters>) {
    counters.add("bullets", shots.iter().map(|shot| shot.bullets()).sum());
    counters.add("enemies", enemies.count());
}

/// Where enemy number `slot` waits: rows of 7, 7 and 6, from the bottom.
fn formation_place(slot: usize) -> IVec2 {
    let (row, column) = (slot as i32 / 7, slot as i32 % 7);
    let left = if row < 2 { -84 } else { -70 };
    ivec2(left + 28 * column, 40 + 24 * row)
}

fn score_text(score: u32) -> Text {
    Text::new(format!("{:07}", score.min(9_999_999))).size(9)
}

fn score_display(score: u32) -> impl Bundle {
    (score_text(score), Position::new(-118, 140), Label("score"))
}

fn fighter(art: &art::Art, x: i32) -> impl Bundle + use<> {
    let at = Position::new(x, PLAYER_Y);
    (Player, at, art.fighter.clone(), Collider::new(PLAYER_BOX), Label("fighter"))
}
