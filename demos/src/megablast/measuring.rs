//! The three measuring scenes. Every tick of each carries the full load, and nothing is destroyed.

use super::art::Art;
use super::shot::{self, MAX_SHOTS, MUZZLE_Y, Shot, TOP_Y};
use super::{ENEMY_BOX, Enemy, MAX_ENEMIES, Options, Player, Scene, back_and_forth, style};
use beamtime_vectrex::prelude::*;

const FIGHTER_REACH: i32 = 80;
const SWAY: i32 = 20;
const STARS: usize = 4;
const SCORE: u32 = 2_468_035;
/// Where the enemies of `dive` turn round.
const ARENA: Rect = rect(-114, -114, 229, 229);

#[derive(Resource)]
struct Measuring {
    shot_speed: Fixed,
    /// The seed's choice of where the fighter and the formation are in their swings at tick 0.
    fighter_phase: i64,
    sway_phase: i64,
}

impl Measuring {
    fn fighter_x(&self, tick: i64) -> i32 {
        back_and_forth(tick + self.fighter_phase, FIGHTER_REACH)
    }
}

#[derive(Component)]
enum Path {
    Sways { home: IVec2 },
    Crosses { step: IVec2, fast: bool },
}

impl Path {
    fn crossing(fast: bool, rng: &mut Rng) -> Self {
        let mut speed = || crossing_speed(fast, rng) * if rng.one_in(2) { 1 } else { -1 };
        Self::Crosses { step: ivec2(speed(), speed()), fast }
    }
}

pub(super) fn plugin(app: &mut App) {
    let shots = fly_shots.costs(shot::LOGIC.per::<Shot>().during_waits());
    let logic = (shots, style::enemy_logic(move_enemies)).chain();
    app.add_systems(Startup, set_up.run_if(|options: Res<Options>| options.scene != Scene::Game))
        .add_systems(Update, logic.run_if(resource_exists::<Measuring>));
}

fn set_up(mut commands: Commands, options: Res<Options>, art: Res<Art>, mut rng: ResMut<Rng>) {
    let dive = options.scene == Scene::Dive;
    let scene = Measuring {
        shot_speed: if dive { shot::TOP_SPEED } else { Fixed::from_bits(500) },
        fighter_phase: rng.range(0..=4 * FIGHTER_REACH).into(),
        sway_phase: rng.range(0..=4 * SWAY).into(),
    };
    let gap = if options.scene == Scene::Volley { 16 } else { 23 };
    for flown in (0..MAX_SHOTS as i32).rev().map(|index| index * gap) {
        let age = (Fixed::new(flown) / scene.shot_speed).floor();
        let x = scene.fighter_x(-i64::from(age));
        commands.spawn(Shot::FULL.at(FixedVec2::new(x, MUZZLE_Y + flown)));
    }
    for slot in 0..MAX_ENEMIES {
        let home = super::formation_place(slot);
        let path =
            if dive { Path::crossing(slot % 2 == 0, &mut rng) } else { Path::Sways { home } };
        let picture = (art.enemies[slot / 7][0].clone(), Label("enemies"));
        commands.spawn((Enemy, path, Position::from(home), Collider::new(ENEMY_BOX), picture));
    }
    for _ in 0..STARS {
        let at = Position::new(rng.range(-120..=120), rng.range(-120..=120));
        commands.spawn((at, VectorShape::dot(), Intensity(70), Label("stars")));
    }
    commands.spawn(super::fighter(&art, scene.fighter_x(0)));
    commands.spawn(super::score_display(SCORE));
    commands.insert_resource(scene);
}

/// A speed for one axis: 5 to 7 units a tick for the fast half, and 1 to 4 for the others.
fn crossing_speed(fast: bool, rng: &mut Rng) -> i32 {
    rng.range(if fast { 5..=7 } else { 1..=4 })
}

/// Moves the shots and the fighter that fires them. A shot that leaves is replaced at once.
fn fly_shots(
    mut commands: Commands,
    mut shots: Query<(Entity, &mut Position), With<Shot>>,
    mut fighter: Single<&mut Position, (With<Player>, Without<Shot>)>,
    scene: Res<Measuring>,
    tick: Res<Tick>,
) {
    fighter.x = scene.fighter_x(tick.0 as i64).into();
    for (entity, mut position) in &mut shots {
        position.y += scene.shot_speed;
        if position.y.floor() > TOP_Y {
            commands.entity(entity).despawn();
            let y = position.y - (TOP_Y + 1 - MUZZLE_Y);
            commands.spawn(Shot::FULL.at(FixedVec2::new(fighter.x, y)));
        }
    }
}

fn move_enemies(
    mut enemies: Query<(&mut Position, &mut Path, &SpawnOrder)>,
    scene: Res<Measuring>,
    tick: Res<Tick>,
    mut rng: ResMut<Rng>,
) {
    let sway = ivec2(back_and_forth(tick.0 as i64 + scene.sway_phase, SWAY), 0);
    for (mut position, mut path, _) in enemies.iter_mut().sort::<&SpawnOrder>() {
        let at = position.floor();
        **position = FixedVec2::from(match &mut *path {
            Path::Sways { home } => *home + sway,
            Path::Crosses { step, fast } => {
                for axis in 0..2 {
                    if !(ARENA.min[axis]..ARENA.max[axis]).contains(&(at[axis] + step[axis])) {
                        step[axis] = -step[axis].signum() * crossing_speed(*fast, &mut rng);
                    }
                }
                at + *step
            }
        });
    }
}
