//! Beetles that walk, wasps that chase, and idols that spit fire.

use super::art::Art;
use super::hero::Hero;
use super::level::Loose;
use super::{IN_LEVEL, Step, sounds};
use beamtime_amiga::prelude::*;

const BEETLE_SPEED: Fixed = Fixed::ratio(3, 4);

/// Something that shots can destroy.
#[derive(Component)]
#[require(Hazard, Loose = Loose(160), Contour = Contour::Box)]
pub(super) struct Enemy {
    pub health: i32,
    pub points: u32,
}

/// Something that hurts a hero by its touch.
#[derive(Component, Default)]
pub(super) struct Hazard;

#[derive(Component)]
struct Beetle;

#[derive(Component)]
struct Wasp;

#[derive(Component)]
struct Idol;

pub(super) fn plugin(app: &mut App) {
    let systems = (
        crawl.costs(Cycles(220).per::<Beetle>().during_waits()),
        chase.costs(Cycles(260).per::<Wasp>().during_waits()),
        spit.costs(Cycles(140).per::<Idol>().during_waits()),
    );
    app.add_systems(Update, systems.chain().in_set(Step::Enemies));
}

pub(super) fn beetle(art: &Art, at: IVec2) -> impl Bundle + use<> {
    let body = (Position::from(at), Velocity::new(-BEETLE_SPEED, 0), Flip::default());
    (
        Beetle,
        Enemy { health: 3, points: 100 },
        body,
        art.beetle.standing(),
        Label("enemies"),
        IN_LEVEL,
    )
}

pub(super) fn wasp(art: &Art, at: IVec2) -> impl Bundle + use<> {
    let body = (Position::from(at), Velocity::default(), Flip::default());
    (Wasp, Enemy { health: 1, points: 50 }, body, art.wasp.bob(), Label("enemies"), IN_LEVEL)
}

pub(super) fn idol(art: &Art, at: IVec2) -> impl Bundle + use<> {
    // It spits as its animation comes round.
    let body = (Position::from(at), Timer::every(Ticks(100)));
    (Idol, Enemy { health: 6, points: 250 }, body, art.idol.standing(), Label("enemies"), IN_LEVEL)
}

pub(super) fn fireball(art: &Art, at: FixedVec2, way: Angle) -> impl Bundle + use<> {
    let body = (Position::from(at), Velocity(way.vector(2)), Collider::new(Rect::centred(6, 6)));
    (Hazard, body, art.fireball.bob(), Label("fireballs"), Loose(8), IN_LEVEL)
}

pub(super) fn blast(art: &Art, at: IVec2) -> impl Bundle + use<> {
    let look = (art.blast.bob(), Label("blasts"));
    (look, Position::from(at), Lifetime(Ticks(20)), IN_LEVEL)
}

/// The way from `from` to the chest of the nearest hero.
pub(super) fn aim<'a>(
    from: FixedVec2,
    heroes: impl IntoIterator<Item = &'a Position>,
) -> Option<FixedVec2> {
    let ways = heroes.into_iter().map(|hero| **hero - FixedVec2::new(0, 16) - from);
    ways.min_by_key(|way| (way.x.abs(), way.x, way.y))
}

/// Beetles turn round at walls, slopes and edges. So they never fall, and need no `Walker`.
fn crawl(
    mut beetles: Query<(&mut Velocity, &mut Flip, &Position), With<Beetle>>,
    map: Single<&TileMap>,
) {
    for (mut velocity, mut flip, position) in &mut beetles {
        let way = if velocity.x < 0 { -1 } else { 1 };
        let ahead = |down| map.tile(map.cell_at(position.floor() + ivec2(8 * way, down)));
        let has_floor = (ahead(0).solid || ahead(0).is("one_way")) && ahead(0).shape.is_none();
        if ahead(-1).solid || !has_floor {
            velocity.x = -velocity.x;
        }
        flip.x = velocity.x < 0;
    }
}

/// Wasps steer slowly, so they swing past a hero and come back.
fn chase(
    mut wasps: Query<(&Position, &mut Velocity, &mut Flip), With<Wasp>>,
    heroes: Query<&Position, With<Hero>>,
) {
    for (position, mut velocity, mut flip) in &mut wasps {
        let Some(way) = aim(**position, heroes) else { continue };
        let steered = |speed: Fixed, gap: Fixed| (speed + gap.within(-1..=1) / 24).within(-1..=1);
        *velocity = Velocity::new(steered(velocity.x, way.x), steered(velocity.y, way.y));
        flip.x = way.x < 0;
    }
}

fn spit(
    mut commands: Commands,
    idols: Query<(&Position, &Timer, &SpawnOrder), With<Idol>>,
    heroes: Query<&Position, With<Hero>>,
    (art, mut sound): (Res<Art>, ResMut<Sound>),
) {
    for (position, ..) in idols.iter().sort::<&SpawnOrder>().filter(|(_, timer, _)| timer.rang()) {
        let mouth = **position - FixedVec2::new(0, 10);
        if let Some(way) = aim(mouth, heroes) {
            commands.spawn(fireball(&art, mouth, Angle::of(way)));
            sound.play(&sounds::SPIT);
        }
    }
}
