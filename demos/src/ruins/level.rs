//! A level: its scenery, the camera, and the things that its map places.

use super::art::Art;
use super::hero::Hero;
use super::hits::Prize;
use super::screens::{Leaving, banner};
use super::sounds::Song;
use super::{IN_LEVEL, Screen, Session, Step, WINDOW, air, enemies, guardian};
use beamtime_amiga::prelude::*;

/// The most that the camera moves in a tick, which bounds the tiles that a tick has to draw.
const CAMERA_SPEED: IVec2 = ivec2(3, 4);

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
    ahead: Vec<MapObject>,
    /// What the camera may show.
    pub area: Rect,
    pub start: IVec2,
    exit: Option<i32>,
}

pub(super) fn plugin(app: &mut App) {
    let each_tick = (
        place_objects.costs(Cycles(200)),
        clear_loose.costs(Cycles(70).per::<Loose>().during_waits()),
        leave.costs(Cycles(120)),
    );
    let follow = follow_heroes.costs(Cycles(300)).run_if(in_state(Screen::Level));
    app.add_systems(
        OnEnter(Screen::Level),
        (begin.costs(Cycles(3000)), air::add.costs(Cycles(4000))).chain(),
    )
    .add_systems(Update, each_tick.chain().in_set(Step::Level))
    .add_systems(PostUpdate, follow.in_set(Motion::Follow));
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
    commands.spawn((near, IN_LEVEL)).with_child((Spikes, Tiles::class("spikes")));
    commands.spawn(banner(&art, &map.property::<String>("title")?));

    let mut ahead = map.objects().to_vec();
    ahead.sort_by_key(|object| -object.area.min.x);
    let start = map.object("start")?.area.min;
    camera.at = (start - WINDOW.max * 2 / 3).into();
    camera.confine(WINDOW, map.area());
    commands.insert_resource(Level { ahead, area: map.area(), start, exit: None });
    Song::Level.play(&art, &mut sound)
}

fn follow_heroes(
    heroes: Query<&Position, With<Hero>>,
    level: Res<Level>,
    mut camera: ResMut<Camera>,
) {
    let mut goal = *camera;
    let sum: IVec2 = heroes.iter().map(|hero| hero.floor()).sum();
    if let Some(middle) = sum.checked_div(IVec2::splat(heroes.count() as i32)) {
        goal.follow(middle.into(), rect(120, 110, 24, 56));
    }
    goal.confine(WINDOW, level.area);
    let step = (goal.scroll() - camera.scroll()).clamp(-CAMERA_SPEED, CAMERA_SPEED);
    camera.at += step.into();
}

/// Brings on each object of the map just before it scrolls into view.
fn place_objects(
    mut commands: Commands,
    (art, camera): (Res<Art>, Res<Camera>),
    (mut level, mut sound): (ResMut<Level>, ResMut<Sound>),
) -> Result {
    let edge = camera.scroll().x + WINDOW.max.x + 24;
    while let Some(object) = level.ahead.pop_if(|object| object.area.min.x < edge) {
        let at = object.area.min;
        match object.class.as_str() {
            "beetle" => _ = commands.spawn(enemies::beetle(&art, at)),
            "wasp" => _ = commands.spawn(enemies::wasp(&art, at)),
            "idol" => _ = commands.spawn(enemies::idol(&art, at)),
            "gem" => _ = commands.spawn(Prize::Gem.at(&art, at)),
            "heart" => _ = commands.spawn(Prize::Heart.at(&art, at)),
            "spread" => _ = commands.spawn(Prize::Spread.at(&art, at)),
            "lift" => _ = commands.spawn(lift(&art, object.points)),
            "exit" => level.exit = Some(at.x),
            "guardian" => {
                guardian::spawn(&mut commands, &art, at);
                Song::Guardian.play(&art, &mut sound)?;
            }
            _ if object.name == "start" => {}
            class => Err(format!("the map has an object of the unknown class {class:?} at {at}"))?,
        }
    }
    Ok(())
}

fn lift(art: &Art, route: Vec<IVec2>) -> impl Bundle + use<> {
    let look = Bob::new(&art.lift);
    (Platform::one_way(look.area()), Patrol::new(route, 1), look, Label("lifts"), IN_LEVEL)
}

fn clear_loose(
    mut commands: Commands,
    loose: Query<(Entity, &Position, &Loose)>,
    camera: Res<Camera>,
) {
    for (entity, position, &Loose(margin)) in &loose {
        if !WINDOW.moved(camera.scroll()).grown(IVec2::splat(margin)).contains(position.floor()) {
            commands.entity(entity).despawn();
        }
    }
}

/// Goes on to the next level at the exit, and back to the title when no lives are left.
fn leave(
    mut commands: Commands,
    heroes: Query<&Position, With<Hero>>,
    (art, level): (Res<Art>, Res<Level>),
    (mut session, mut leaving): (ResMut<Session>, ResMut<Leaving>),
    (mut palette, mut sound): (ResMut<Palette>, ResMut<Sound>),
) {
    if leaving.has_begun() {
        return;
    }
    if heroes.iter().any(|hero| level.exit.is_some_and(|exit| hero.x >= exit)) {
        session.level += 1;
        leaving.go_to(Screen::Level, &mut palette, &mut sound);
    } else if session.players.iter().all(|player| player.lives == 0) {
        commands.spawn(banner(&art, "GAME OVER"));
        leaving.go_to(Screen::Title, &mut palette, &mut sound);
        palette.fade_out(Ticks(60));
    }
}
