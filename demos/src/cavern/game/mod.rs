//! The `game` scene: its rules, and the order of its systems.

mod bot;
mod enemies;
mod hits;
mod player;
mod screens;
mod sounds;
mod text;
mod waves;

use super::{Enemy, Options, SCREEN, Scene, Ship, Shot, Wall, cave};
use crate::screens::{IN_PLAY, Screen};
use beamtime_amiga::prelude::*;
use enemies::{Boulder, Gun, Monster, Motive};

/// One game, from the first zone to the last ship.
#[derive(Resource, Clone, Debug, Default, Hash)]
struct Session {
    score: u32,
    ships: u8,
    /// From 1 to [`player::MAX_POWER`].
    power: u8,
    zone: u32,
}

/// A shot of the game's. Unlike those of `stress`, it stops at the walls.
#[derive(Component)]
#[require(Loose)]
struct Bolt;

/// More power for the ship.
#[derive(Component)]
struct Gem;

/// Something that is removed once it has left the screen.
#[derive(Component, Default)]
struct Loose;

pub(super) fn plugin(app: &mut App) {
    let logic = (
        player::respawn.costs(Cycles(40).during_waits()),
        player::steer.costs(Cycles(400).during_waits()),
        player::shoot.costs(Cycles(300).during_waits()),
        waves::direct.costs(Cycles(400).during_waits()),
        enemies::fly.costs(Cycles(300).per::<Motive>().during_waits()),
        enemies::tumble.costs(Cycles(200).per::<Boulder>().during_waits()),
        enemies::shoot.costs(Cycles(100).per::<Gun>().during_waits()),
        clear_loose.costs(Cycles(60).per::<Loose>().during_waits()),
    );
    let reactions = (
        hits::strike.costs(Cycles(900).per_hit::<Shot, Enemy>()),
        hits::chip_wall.costs(Cycles(250).per_hit::<Bolt, Wall>()),
        hits::bounce.costs(Cycles(900).per_hit::<Boulder, Boulder>()),
        hits::collect.costs(Cycles(200).per_hit::<Ship, Gem>()),
        hits::crash.costs(Cycles(100)),
        screens::show_status.costs(Cycles(1200)).run_if(resource_changed::<Session>),
    );
    let scroll = cave::scroll.costs(Cycles(60).during_waits()).run_if(not(in_state(Screen::Off)));
    app.init_state::<Screen>()
        .init_resource::<Session>()
        .init_resource::<player::Cockpit>()
        .init_resource::<waves::Director>()
        .hash_resource::<Session>()
        .add_collision_rule(Rule::<Bolt, Wall>::new().named("shot-wall").test(Method::Btst))
        .add_collision_rule(Rule::<Ship, Monster>::new().named("ship-enemy"))
        .add_collision_rule(Rule::<Ship, Gem>::new())
        .add_collision_rule(Rule::<Boulder, Boulder>::new())
        .add_high_scores("cavern")
        .add_plugins((screens::plugin, bot::plugin))
        .add_systems(Startup, open.run_if(|options: Res<Options>| options.scene == Scene::Game))
        .add_systems(Update, (scroll, logic.chain().run_if(in_state(Screen::Play))).chain())
        .add_systems(React, reactions.chain().run_if(in_state(Screen::Play)));
}

fn open(mut next: ResMut<NextState<Screen>>) {
    next.set(Screen::Title);
}

fn clear_loose(
    mut commands: Commands,
    loose: Query<(Entity, &Position, Has<Shot>), With<Loose>>,
    camera: Res<Camera>,
) {
    for (entity, position, is_shot) in &loose {
        // Enemies come on from beyond the edge, where shots must not reach them.
        let margin = if is_shot { ivec2(-4, 0) } else { ivec2(32, 24) };
        if !SCREEN.moved(camera.scroll()).grown(margin).contains(position.floor()) {
            commands.entity(entity).despawn();
        }
    }
}
