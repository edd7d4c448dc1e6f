//! The measuring scenes. Every tick carries the full load, and nothing is destroyed.

use super::art::Art;
use super::{Enemy, Fire, MUZZLE, Options, SCREEN, SHOT_COLOUR, Scene, Ship, Shot, cave, wave};
use crate::swing::back_and_forth;
use beamtime_amiga::prelude::*;

const BULLETS: usize = 120;
const ENEMIES: i32 = 20;
const SHIP_X: i32 = 48;
/// The ship goes up and down at a pixel a tick, far enough to scrape the roof and the floor.
const SHIP_REACH: i32 = 80;
const BULLET_SPEED: i32 = 4;
/// The steps from one bullet's direction to the next, which takes them to every one in turn.
const TWIST: i32 = 97;
/// In `fan`, the bullets spread this many steps to each side of straight ahead: 60 degrees.
const FAN: i32 = 43;
/// The enemies' shots that are in the air.
const FIRE_BALLS: i32 = 2;

#[derive(Resource)]
struct Measuring {
    /// The seed's choice of where the ship and the formation are in their swings at tick 0.
    phase: i32,
    heading: i32,
    fan: bool,
}

/// What a bullet adds to its position in each tick. Its declared cost covers that.
#[derive(Component)]
struct Step(FixedVec2);

/// An enemy's place in the formation.
#[derive(Component)]
struct Slot(i32);

impl Measuring {
    fn ship(&self, scroll: i32) -> IVec2 {
        let swing = back_and_forth((scroll + self.phase).into(), SHIP_REACH);
        ivec2(scroll + SHIP_X, SCREEN.max.y / 2 + swing)
    }

    fn enemy(&self, slot: i32, scroll: i32) -> IVec2 {
        if self.fan { self.in_block(slot, scroll) } else { self.in_columns(slot, scroll) }
    }

    /// Four columns of five, each of which sways on its own.
    fn in_block(&self, slot: i32, scroll: i32) -> IVec2 {
        let (column, row, time) = (slot / 5, slot % 5, scroll + self.phase);
        let home = ivec2(scroll + 190 + 34 * column, 56 + 24 * row);
        home + ivec2(wave(time, 256, 14), wave(time + 32 * column, 128, 12))
    }

    /// Megablast's formation on its side: columns of 7, 7 and 6, which sway by 20 and ripple.
    fn in_columns(&self, slot: i32, scroll: i32) -> IVec2 {
        let (column, row, time) = (slot / 7, slot % 7, scroll + self.phase);
        let home = ivec2(scroll + 256 + 24 * column, 32 + 24 * row + 12 * (column / 2));
        home + ivec2(wave(time + 11 * slot, 96, 4), wave(time + 3 * slot, 160, 20))
    }

    /// The next bullet's step, with the scroll.
    fn aim(&mut self) -> FixedVec2 {
        let (first, directions) = if self.fan { (-FAN, 2 * FAN + 1) } else { (0, 256) };
        self.heading = (self.heading + TWIST) % directions;
        Angle((first + self.heading) as u8).vector(BULLET_SPEED) + FixedVec2::new(1, 0)
    }
}

pub(super) fn plugin(app: &mut App) {
    let logic = (
        cave::scroll.costs(Cycles(60).during_waits()),
        input_and_music.costs(Cycles(6000).during_waits()),
        move_enemies.costs(Cycles(400).per::<Enemy>().during_waits()),
        move_bullets.costs(Cycles(60).per::<Shot>().during_waits()),
        return_fire.costs(Cycles(60).per::<Fire>().during_waits()),
    );
    app.add_systems(Startup, set_up.run_if(|options: Res<Options>| options.scene != Scene::Game))
        .add_systems(Update, logic.chain().run_if(resource_exists::<Measuring>));
}

/// Where a bullet shows whole.
fn bullet_area(scroll: i32) -> Rect {
    SCREEN.grown(IVec2::NEG_ONE).moved(ivec2(scroll, 0))
}

fn bullet(at: FixedVec2, step: FixedVec2) -> impl Bundle {
    (Shot, Dot::new(2, 2, SHOT_COLOUR), Position::from(at), Step(step))
}

fn set_up(mut commands: Commands, options: Res<Options>, art: Res<Art>, mut rng: ResMut<Rng>) {
    let (phase, heading) = (rng.range(0..=9999), (rng.bits() % 256) as i32);
    let mut scene = Measuring { phase, heading, fan: options.scene == Scene::Fan };
    // Fly the bullets for a while before the first tick, so that it is like any other.
    let mut bullets: Vec<(FixedVec2, FixedVec2)> = Vec::new();
    for scroll in -300..=0 {
        bullets.iter_mut().for_each(|(at, step)| *at += *step);
        bullets.retain(|(at, _)| bullet_area(scroll).contains(at.floor()));
        while bullets.len() < BULLETS.min(4 * (scroll + 301) as usize) {
            bullets.push(((scene.ship(scroll) + MUZZLE).into(), scene.aim()));
        }
    }
    for (at, step) in bullets {
        commands.spawn(bullet(at, step));
    }
    for slot in 0..ENEMIES {
        let picture =
            (Bob::new([&art.eye, &art.jelly][slot as usize / 7 % 2]), Animation::still(0));
        commands.spawn((Enemy, Slot(slot), picture, Collider::new(Rect::centred(16, 16))));
    }
    for n in 1..=FIRE_BALLS {
        let at = Position::from(scene.ship(0) + ivec2(70 * n, 0));
        commands.spawn((
            Fire,
            Sprite::new(&art.fire).in_channels(0x70),
            at,
            Step(FixedVec2::new(-2, 0)),
        ));
    }
    commands.spawn(super::ship(&art, scene.ship(0)));
    commands.spawn((Text::new("120 BULLETS, 20 BOBS").in_panel(), Position::new(8, 1)));
    commands.insert_resource(scene);
}

/// Stands for a game's input and music, and steers the ship.
fn input_and_music(
    mut ship: Single<&mut Position, With<Ship>>,
    scene: Res<Measuring>,
    camera: Res<Camera>,
) {
    ***ship = scene.ship(camera.scroll().x).into();
}

fn move_enemies(
    mut enemies: Query<(&mut Position, &mut Animation, &Slot)>,
    scene: Res<Measuring>,
    camera: Res<Camera>,
) {
    let scroll = camera.scroll().x;
    for (mut position, mut animation, &Slot(slot)) in &mut enemies {
        **position = scene.enemy(slot, scroll).into();
        if (scroll + slot) % 10 == 0 {
            *animation = Animation::still(1 - animation.frame());
        }
    }
}

/// A bullet that leaves the screen is replaced at once by a new one from the ship.
fn move_bullets(
    mut commands: Commands,
    mut bullets: Query<(Entity, &mut Position, &Step), With<Shot>>,
    mut scene: ResMut<Measuring>,
    camera: Res<Camera>,
) {
    let scroll = camera.scroll().x;
    for (entity, mut position, step) in &mut bullets {
        **position += step.0;
        if !bullet_area(scroll).contains(position.floor()) {
            commands.entity(entity).despawn();
            commands.spawn(bullet((scene.ship(scroll) + MUZZLE).into(), scene.aim()));
        }
    }
}

/// A fire ball that has passed the ship starts again from an enemy, aimed at where the ship will be.
fn return_fire(
    mut balls: Query<(&mut Position, &mut Step, &SpawnOrder), With<Fire>>,
    scene: Res<Measuring>,
    camera: Res<Camera>,
    mut rng: ResMut<Rng>,
) {
    const FLIGHT: i32 = 110;
    let scroll = camera.scroll().x;
    for (mut position, mut step, _) in balls.iter_mut().sort::<&SpawnOrder>() {
        **position += step.0;
        if !bullet_area(scroll).contains(position.floor()) {
            let from = scene.enemy(rng.range(0..=ENEMIES - 1), scroll);
            let target = scene.ship(scroll + FLIGHT) + ivec2(0, rng.range(-12..=12));
            position.teleport(from);
            step.0 = FixedVec2::from(target - from) / FLIGHT;
        }
    }
}
