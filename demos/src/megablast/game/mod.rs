//! The `game` scene: its screens, and the order of its systems.

mod bot;
mod director;
mod enemies;
mod helm;
mod hits;
mod loose;
mod player;
mod screens;
mod sounds;
mod text;
mod wave;

use super::shot::{self, Shot};
use super::{Debris, Enemy, Options, Pickup, Player, Scene, style};
use crate::screens::{IN_PLAY, Screen};
use beamtime_vectrex::prelude::*;
use loose::Loose;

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

/// Where bodies may be. Within it, each coordinate fits one byte of a record.
const FIELD: Rect = rect(-127, -127, 255, 255);
/// The stars fall in bands, each of which is one picture and so takes one record.
const BANDS: i32 = 2;
const STARS_IN_A_BAND: usize = 8;

pub(super) fn plugin(app: &mut App) {
    let logic = (
        loose::count_room.costs(Cycles(20).with_code(Bytes(20))),
        player::read_helm.costs(Cycles(40).with_code(Bytes(40))),
        player::respawn.costs(Cycles(20).with_code(Bytes(70))),
        player::steer.costs(Cycles(90).with_code(Bytes(80))),
        player::fly_shots.costs(shot::LOGIC.per::<Shot>().during_waits().with_code(Bytes(30))),
        player::fire.costs(Cycles(70).with_code(Bytes(110))),
        director::direct.costs(Cycles(120).during_waits().with_code(Bytes(420))),
        style::enemy_logic(enemies::fly),
        loose::fly.costs(Cycles(100).per::<Loose>().during_waits().with_code(Bytes(90))),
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
        .init_resource::<wave::Wave>()
        .init_resource::<loose::Room>()
        .add_high_scores("megablast")
        .hash_resource::<Session>()
        .hash_component::<Shot>()
        .declare_component::<Shot>(Bytes(1))
        // An enemy has its health, its heading, its flight or place on a route, and its slot with its
        // side. A loose thing has its heading, its speed, its life and its sort in the same bytes.
        .declare_variables("enemies and loose things", Bytes(4).times(loose::MOST_THINGS))
        .declare_variables("session, cockpit, wave and seed", Bytes(6 + 5 + 8 + 2))
        .declare_tables("the enemies' logic and paths", Bytes(900))
        .bind(player::MEGABLAST, [Key::M])
        .add_plugins((screens::plugin, bot::plugin))
        .add_systems(Startup, open.run_if(|options: Res<Options>| options.scene == Scene::Game))
        .add_systems(Update, logic.chain().run_if(in_state(Screen::Play)))
        .add_systems(React, reactions.chain().run_if(in_state(Screen::Play)));
}

fn open(mut commands: Commands, mut next: ResMut<NextState<Screen>>, mut rng: ResMut<Rng>) {
    next.set(Screen::Title);
    for band in 0..BANDS {
        let star = |_| VectorShape::dot().moved(rng.range(-120..=120), rng.range(-120..=120) / 2);
        let stars: VectorShape = (0..STARS_IN_A_BAND).map(star).collect();
        let fall = (Velocity::new(0, Fixed::ratio(-3 - band * 4, 5)), Wrap(rect(0, -225, 0, 450)));
        let look = (stars, Intensity(70), Label("stars"), Decoration);
        commands.spawn((Position::new(0, 140 * band - 70), fall, look));
    }
}
