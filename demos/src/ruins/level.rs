//! A level and its scenery.

use super::art::Art;
use super::screens::banner;
use super::sounds::Song;
use super::{IN_LEVEL, Screen, Session, WINDOW, air};
use beamtime_amiga::prelude::*;

/// The map's tiles that stop shots.
#[derive(Component)]
pub(super) struct Ground;

/// The map's spikes.
#[derive(Component)]
pub(super) struct Spikes;

/// Something that is removed once it is this far off the screen.
#[derive(Component)]
pub(super) struct Loose(pub i32);

/// The level that is being played.
#[derive(Resource)]
pub(super) struct Level {
    /// The map's objects that have yet to appear, from right to left.
    pub ahead: Vec<MapObject>,
    /// What the camera may show.
    pub area: Rect,
    pub start: IVec2,
    pub exit: Option<i32>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        OnEnter(Screen::Level),
        (begin.costs(Cycles(3000)), air::add.costs(Cycles(4000))).chain(),
    );
}

fn begin(
    mut commands: Commands,
    (art, session): (Res<Art>, Res<Session>),
    (mut amiga, mut camera, mut sound): (ResMut<Amiga>, ResMut<Camera>, ResMut<Sound>),
) -> Result {
    *amiga = Amiga::default().dual_playfield(6).panel(32).panel_planes(4);
    let (map, far) = &art.levels[session.level];
    let far =
        Playfield::new(far).repeat_x().with_parallax_xy(Fixed::ratio(1, 4), Fixed::ratio(1, 6));
    commands.spawn((far, IN_LEVEL));
    // Shots stop at the square tiles behind a slope, which cost far less to test than its pixels.
    let ground = (Ground, Tiles::class("solid").joined().whole_cells());
    let near = (ground, map.clone(), Playfield::of_map().in_field(Field::Front));
    let spikes = (Spikes, Tiles::class("spikes").joined().whole_cells());
    commands.spawn((near, IN_LEVEL)).with_child(spikes);
    commands.spawn(banner(&art, &map.property::<String>("title")?));

    let mut ahead = map.objects().to_vec();
    ahead.sort_by_key(|object| -object.area.min.x);
    let start = map.object("start")?.area.min;
    camera.at = (start - WINDOW.max * 2 / 3).into();
    camera.confine(WINDOW, map.area());
    commands.insert_resource(Level { ahead, area: map.area(), start, exit: None });
    Song::Level.play(&art, &mut sound)
}
