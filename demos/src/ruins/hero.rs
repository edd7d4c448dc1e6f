//! The players' heroes: joining, running, shooting and keeping together.

use super::art::Art;
use super::level::{Level, Loose};
use super::{IN_LEVEL, Player, Session, Step, WINDOW, sounds};
use beamtime_amiga::prelude::*;

pub(super) const JUMP: Action = BUTTON_2;
/// From the middle of a hero's feet, when facing right. A shot from here just catches a beetle's shell.
const MUZZLE: IVec2 = ivec2(10, -16);
const SHOT_SPEED: i32 = 8;
/// A box is fairer than the whole picture, and costs far less.
const BODY: Rect = rect(-4, -24, 8, 24);
/// The better gun fires these ways in turn, so that its shots do not all strike in one frame.
const SPREAD: [i32; 3] = [0, -3, 1];

#[derive(Component)]
pub(super) struct Hero {
    /// The ticks until it can shoot again, and until it can be hurt again.
    reloading: u32,
    pub shield: u32,
    shots: usize,
}

/// One of a hero's shots.
#[derive(Component)]
pub(super) struct Shot;

pub(super) fn plugin(app: &mut App) {
    let each = |cycles| Cycles(cycles).per::<Hero>();
    let systems = (
        bring_on.costs(Cycles(120)),
        control.costs(each(200)),
        keep_in_view.costs(each(140)),
        shoot.costs(each(260)),
        animate.costs(each(200)),
    );
    app.add_systems(Update, systems.chain().in_set(Step::Heroes));
}

/// A player joins by pressing fire, beside the other if there is one.
fn bring_on(
    mut commands: Commands,
    heroes: Query<(&Port, &Position), With<Hero>>,
    (art, level, input): (Res<Art>, Res<Level>, Res<Input>),
    mut session: ResMut<Session>,
) {
    for (port, image) in [Port::One, Port::Two].into_iter().zip(&art.heroes) {
        if !session.players[port as usize].has_joined && input.pressed(FIRE.on(port)) {
            *session.player(port) = Player::NEW;
        }
        if session.players[port as usize].lives > 0 && heroes.iter().all(|(&it, _)| it != port) {
            let start = level.start - ivec2(20 * port as i32, 0);
            let at = heroes.iter().next().map_or(start, |(_, other)| other.floor());
            commands.spawn((
                (Hero { reloading: 0, shots: 0, shield: 0 }, port, Position::from(at), IN_LEVEL),
                (Walker::default(), Slide(BODY), Collider::new(BODY)),
                (Sprite::new(image).with_origin(7, 28), art.stand.clone(), Flip::default()),
                Label("heroes"),
            ));
        }
    }
}

fn control(
    mut heroes: Query<(&Port, &mut Walker, &Touching), With<Hero>>,
    input: Res<Input>,
    mut sound: ResMut<Sound>,
) {
    for (&port, mut walker, touching) in &mut heroes {
        let axis = |low: Action, high: Action| input.axis(low.on(port), high.on(port));
        walker.steer = ivec2(axis(LEFT, RIGHT), axis(UP, DOWN));
        walker.jumps = input.held(JUMP.on(port));
        if touching.bottom && input.pressed(JUMP.on(port)) {
            sound.play(&sounds::JUMP);
        }
    }
}

/// The edges of the screen hold the heroes in. One who is left above or below joins the other.
fn keep_in_view(mut heroes: Query<(&mut Position, &Touching), With<Hero>>, camera: Res<Camera>) {
    let view = WINDOW.moved(camera.scroll()).grown(ivec2(-8, 24));
    let standing =
        heroes.iter().filter(|(at, touching)| touching.bottom && view.contains(at.floor()));
    let other = standing.map(|(at, _)| **at).next();
    for (mut position, _) in &mut heroes {
        position.x = position.x.within(view.min.x..=view.max.x - 1);
        if let Some(other) = other.filter(|_| !view.contains(position.floor())) {
            position.teleport(other);
        }
    }
}

fn shoot(
    mut commands: Commands,
    mut heroes: Query<(&Port, &mut Hero, &Position, &Flip, &Walker, &SpawnOrder)>,
    (art, input, session): (Res<Art>, Res<Input>, Res<Session>),
    mut sound: ResMut<Sound>,
) {
    for (&port, mut hero, position, &flip, walker, _) in heroes.iter_mut().sort::<&SpawnOrder>() {
        hero.reloading = hero.reloading.saturating_sub(1);
        if hero.reloading > 0 || walker.is_climbing() || !input.held(FIRE.on(port)) {
            continue;
        }
        let has_spread = session.players[port as usize].has_spread;
        let (reload, slope) = if has_spread { (9, SPREAD[hero.shots % 3]) } else { (12, 0) };
        let facing = ivec2(if flip.x { -1 } else { 1 }, 1);
        let at = Position::from(position.floor() + MUZZLE * facing);
        let flight = Velocity((ivec2(SHOT_SPEED, slope) * facing).into());
        let look = (art.shot.bob(), Contour::Box, flip, Label("shots"));
        commands.spawn((Shot, port, at, flight, look, Loose(0), IN_LEVEL));
        (hero.reloading, hero.shots) = (reload, hero.shots + 1);
        sound.play(&sounds::SHOT);
    }
}

/// A hero blinks for as long as nothing can hurt it.
fn animate(
    mut commands: Commands,
    mut heroes: Query<(Entity, &mut Hero, &Walker, &Touching, &mut Animation, &mut Flip)>,
    art: Res<Art>,
) {
    for (entity, mut hero, walker, touching, mut animation, mut flip) in &mut heroes {
        let held = Animation::still(art.climb.frame());
        animation.play(match (walker.is_climbing(), touching.bottom) {
            (true, _) if walker.steer.y == 0 => &held,
            (true, _) => &art.climb,
            (_, false) => &art.jump,
            _ if walker.steer.x == 0 => &art.stand,
            _ => &art.run,
        });
        flip.x = if walker.steer.x == 0 { flip.x } else { walker.steer.x < 0 };
        hero.shield = hero.shield.saturating_sub(1);
        match hero.shield % 6 {
            4.. => commands.entity(entity).insert(Hidden),
            _ => commands.entity(entity).remove::<Hidden>(),
        };
    }
}
