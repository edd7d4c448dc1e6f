//! The `game` scene: its screens, and the order of its systems.

mod bot;
mod enemies;
mod hits;
mod player;
mod screens;
mod sounds;
mod waves;

use super::shot::{self, Shot};
use super::{Debris, Enemy, Options, PICKUP_DELAY, Pickup, Player, Scene, style};
use crate::screens::{IN_PLAY, Screen};
use beamtime_vectrex::prelude::*;

/// One game, from the first wave to the last life.
#[derive(Resource, Clone, Debug, Default, Hash)]
struct Session {
    /// Whether the game is only showing itself off.
    attract: bool,
    score: u32,
    lives: u8,
    power: u8,
}

impl Session {
    fn new(power: u8) -> Self {
        Self { attract: false, score: 0, lives: 3, power }
    }
}

/// Something that falls or drifts, and is removed once it leaves the field.
#[derive(Component)]
struct Loose;

/// Where bodies may be. Within it, each coordinate fits one byte of a record.
const FIELD: Rect = rect(-127, -127, 255, 255);
const STARS: i32 = 16;

pub(super) fn plugin(app: &mut App) {
    let logic = (
        player::read_helm.costs(Cycles(40).with_code(Bytes(40))),
        player::respawn.costs(Cycles(20).with_code(Bytes(70))),
        player::steer.costs(Cycles(90).with_code(Bytes(80))),
        player::fly_shots.costs(shot::LOGIC.per::<Shot>().during_waits().with_code(Bytes(30))),
        player::fire.costs(Cycles(70).with_code(Bytes(110))),
        waves::direct.costs(Cycles(120).during_waits().with_code(Bytes(420))),
        style::enemy_logic(enemies::fly),
        clear_loose.costs(Cycles(20).per::<Loose>().during_waits().with_code(Bytes(50))),
    );
    let reactions = (
        hits::grind.costs(hits::BULLET.per_contact::<Shot, Enemy>().with_code(Bytes(40))),
        hits::strike.costs(hits::BULLET.per_hit::<Shot, Enemy>().with_code(Bytes(380))),
        hits::crash.costs(Cycles(60).per::<Player>().with_code(Bytes(110))),
        hits::collect.costs(Cycles(120).per_hit::<Player, Pickup>().with_code(Bytes(100))),
        hits::deflect.costs(Cycles(50).per_hit::<Player, Debris>().with_code(Bytes(20))),
        screens::show_status
            .costs(Cycles(150).with_code(Bytes(70)))
            .run_if(resource_changed::<Session>),
    );
    app.init_state::<Screen>()
        .init_resource::<Session>()
        .init_resource::<player::Cockpit>()
        .init_resource::<waves::Wave>()
        .add_high_scores("megablast")
        .hash_resource::<Session>()
        .hash_component::<Shot>()
        .declare_component::<Shot>(Bytes(1))
        .declare_component::<enemies::Alien>(Bytes(5))
        .declare_component::<Pickup>(Bytes(1))
        .declare_variables("session, cockpit, wave and seed", Bytes(6 + 5 + 6 + 2))
        .declare_tables("the enemies' logic and paths", Bytes(900))
        .bind(player::MEGABLAST, [Key::M])
        .add_plugins((screens::plugin, bot::plugin))
        .add_systems(Startup, open.run_if(|options: Res<Options>| options.scene == Scene::Game))
        .add_systems(Update, logic.chain().run_if(in_state(Screen::Play)))
        .add_systems(React, reactions.chain().run_if(in_state(Screen::Play)));
}

fn open(mut commands: Commands, mut next: ResMut<NextState<Screen>>, mut rng: ResMut<Rng>) {
    next.set(Screen::Title);
    for index in 0..STARS {
        let fall = Velocity::new(0, Fixed::ratio(-2 - index % 4 * 2, 5));
        commands.spawn((super::star(&mut rng), fall, Wrap(rect(0, -156, 0, 312)), Decoration));
    }
}

fn clear_loose(
    mut commands: Commands,
    loose: Query<(Entity, &Position, &Velocity, Has<Pickup>), With<Loose>>,
) {
    for (entity, position, velocity, is_pickup) in &loose {
        if FIELD.contains((**position + **velocity).floor()) {
            continue;
        }
        let mut entity = commands.entity(entity);
        if is_pickup {
            // A deferred hit may still be on its way, and must find out what was picked up.
            entity.remove::<(Loose, Velocity, Collider)>().insert((Hidden, Lifetime(PICKUP_DELAY)));
        } else {
            entity.despawn();
        }
    }
}
