//! The rocks: how they come, spin and break.

use super::ships::{Players, Shot};
use super::{Rock, SPACE};
use beamtime_vectrex::prelude::*;

/// The pool's size. A rock that breaks when it is full leaves one piece.
const MOST_ROCKS: usize = 10;
const BREAK: Effect = Effect::noise(700).slide_to(150).lasting(Ticks(16)).fading().priority(2);

/// An outline, its points, and how fast it turns and drifts in 256ths of a unit.
struct Size {
    outline: &'static [(i32, i32)],
    score: u32,
    spin: u8,
    speed: i32,
}

/// The largest first.
const SIZES: [Size; 3] = [
    Size {
        outline: &[(17, 3), (7, 15), (-9, 14), (-17, -2), (-7, -15), (11, -12)],
        score: 20,
        spin: 1,
        speed: 110,
    },
    Size {
        outline: &[(11, 2), (2, 11), (-10, 5), (-7, -9), (6, -9)],
        score: 50,
        spin: 2,
        speed: 180,
    },
    Size { outline: &[(6, 1), (-1, 6), (-6, -2), (2, -5)], score: 100, spin: 3, speed: 260 },
];

#[derive(Resource)]
pub(super) struct Field {
    pictures: [VectorShape; 3],
    wave: usize,
    /// The rocks that this wave has yet to bring, one a tick.
    to_come: usize,
}

impl Default for Field {
    fn default() -> Self {
        let pictures = SIZES.map(|size| VectorShape::outline(size.outline.iter().copied()));
        Self { pictures, wave: 0, to_come: 0 }
    }
}

impl Field {
    fn rock(&self, size: usize, at: FixedVec2, rng: &mut Rng) -> impl Bundle + use<> {
        let Size { outline, spin, speed, .. } = SIZES[size];
        let spin = if rng.one_in(2) { Angle(spin) } else { -Angle(spin) };
        let drift = Velocity(Angle(rng.bits() as u8).vector(Fixed::from_bits(speed)));
        let shape = (self.pictures[size].clone(), Collider::new(Shape::polygon(outline.to_vec())));
        let motion = (Position::from(at), drift, Rotation(Angle(1)), Wrap(SPACE));
        (Rock { size, spin }, shape, motion, Angles(32), Label("rocks"))
    }
}

pub(super) fn spin(mut rocks: Query<(&Rock, &mut Rotation)>) {
    rocks.iter_mut().for_each(|(rock, mut rotation)| rotation.0 += rock.spin);
}

pub(super) fn refill(
    mut commands: Commands,
    rocks: Query<&Rock>,
    mut field: ResMut<Field>,
    mut rng: ResMut<Rng>,
) {
    if field.to_come > 0 {
        field.to_come -= 1;
        let at = FixedVec2::new(SPACE.min.x, rng.range(SPACE.min.y..=SPACE.max.y - 1));
        commands.spawn(field.rock(0, at, &mut rng));
    } else if rocks.is_empty() {
        field.wave += 1;
        field.to_come = (field.wave + 1).min(4);
    }
}

pub(super) fn shatter(
    mut commands: Commands,
    mut hits: MessageReader<Hit<Shot, Rock>>,
    (shots, rocks): (Query<&Shot>, Query<(&Rock, &Position)>),
    (field, mut players): (Res<Field>, ResMut<Players>),
    (mut rng, mut sound): (ResMut<Rng>, ResMut<Sound>),
) {
    let mut count = rocks.count();
    for hit in hits.read().first_for_both() {
        let (Ok(shot), Ok((rock, at))) = (shots.get(hit.a), rocks.get(hit.b)) else { continue };
        players.of(shot.0).score += SIZES[rock.size].score;
        sound.play(&BREAK);
        commands.entity(hit.a).try_despawn();
        commands.entity(hit.b).try_despawn();
        count -= 1;
        let pieces = if rock.size + 1 < SIZES.len() { (MOST_ROCKS - count).min(2) } else { 0 };
        for _ in 0..pieces {
            commands.spawn(field.rock(rock.size + 1, **at, &mut rng));
        }
        count += pieces;
    }
}
