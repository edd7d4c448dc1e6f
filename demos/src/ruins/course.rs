//! The way through a level: the camera, what appears ahead of it, and the exit.

use super::art::Art;
use super::enemies::{self, Enemy};
use super::guardian::{self, Guardian};
use super::hero::Hero;
use super::level::{Level, Loose};
use super::prizes::Prize;
use super::screens::{Leaving, banner};
use super::sounds::Song;
use super::{IN_LEVEL, Screen, Session, Step, WINDOW};
use beamtime_amiga::prelude::*;

/// The most that the camera moves in a tick, which bounds the tiles that a tick has to draw.
const CAMERA_SPEED: IVec2 = ivec2(3, 3);
/// More wasps come by themselves, for as long as there are fewer enemies than this.
const CROWD: usize = 4;

pub(super) fn plugin(app: &mut App) {
    let each_tick = (
        place_objects.costs(Cycles(200)),
        clear_loose.costs(Cycles(70).per::<Loose>().during_waits()),
        leave.costs(Cycles(120)),
    );
    let follow = follow_heroes.costs(Cycles(300)).run_if(in_state(Screen::Level));
    let swarm = swarm.costs(Cycles(120)).run_if(not(any_with_component::<Guardian>));
    app.add_systems(Update, (each_tick.chain().in_set(Step::Level), swarm.in_set(Step::Swarm)))
        .add_systems(PostUpdate, follow.in_set(Motion::Follow));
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

fn swarm(
    mut commands: Commands,
    enemies: Query<&Enemy>,
    (art, camera, mut rng): (Res<Art>, Res<Camera>, ResMut<Rng>),
) {
    if enemies.count() < CROWD && rng.one_in(70) {
        commands.spawn(enemies::wasp(
            &art,
            camera.scroll() + ivec2(WINDOW.max.x + 12, rng.range(16..=140)),
        ));
    }
}
