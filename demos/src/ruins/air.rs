//! The sky, the moon, and all that drifts by. That is decoration, so a busy frame leaves some out.

use super::art::{Animated, Art};
use super::{IN_LEVEL, Session, WINDOW};
use beamtime_amiga::prelude::*;

/// The registers of the waterfall, and of the lava.
const FALLS: std::ops::RangeInclusive<u8> = 13..=15;
/// Where birds fly, and in the sanctum bats.
const HEIGHTS: Rect = rect(-8, 10, 336, 56);
const BIRDS: usize = 4;
const LEAVES: usize = 3;
const SPECKS: usize = 4;

pub(super) fn add(
    mut commands: Commands,
    (art, session, mut rng): (Res<Art>, Res<Session>, ResMut<Rng>),
    (mut palette, mut copper): (ResMut<Palette>, ResMut<Copper>),
) {
    let is_outside = session.level == 0;
    let (high, low) = if is_outside { (0x226, 0xfa6) } else { (0x002, 0x438) };
    copper.gradient(0, 0..130, Rgb12(high), Rgb12(low));
    palette.cycle(FALLS, Ticks(if is_outside { 4 } else { 9 }));
    palette.fade_in(Ticks(30));
    let moon = Position::new(250, if is_outside { 26 } else { 72 });
    commands.spawn((Sprite::new(&art.moon).behind(Field::Back), moon, OnScreen, IN_LEVEL));

    for _ in 0..BIRDS {
        let flight = ivec2(-rng.range(3..=7), 0);
        commands.spawn((flapping(&art.bird, &mut rng), drifting(HEIGHTS, flight, &mut rng)));
    }
    for _ in 0..LEAVES {
        let fall = ivec2(-rng.range(5..=11), rng.range(2..=5));
        commands.spawn((flapping(&art.leaf, &mut rng), drifting(WINDOW, fall, &mut rng)));
    }
    // Fireflies outside, and embers within.
    let colour = if is_outside { 4 } else { 6 };
    for _ in 0..SPECKS {
        let rise = -ivec2(rng.range(2..=9), rng.range(1..=5));
        commands.spawn((Dot::new(1, 1, colour), drifting(WINDOW, rise, &mut rng)));
    }
}

/// Each has a pace of its own, so that they do not keep time.
fn flapping(look: &Animated, rng: &mut Rng) -> impl Bundle + use<> {
    let pace = Ticks(rng.range(5..=9) as u32);
    let frames = look.animation.steps().iter().map(|&(frame, _)| (frame, pace));
    (Bob::new(&look.image), Animation::timed(frames))
}

/// Goes round `area` of the screen for ever, at a speed in eighths of a pixel.
fn drifting(area: Rect, speed: IVec2, rng: &mut Rng) -> impl Bundle + use<> {
    let at = Position::new(rng.range(area.min.x..=area.max.x), rng.range(area.min.y..=area.max.y));
    let motion = (at, Velocity(FixedVec2::from(speed) / 8), Wrap(area), OnScreen);
    (motion, Decoration, Label("air"), IN_LEVEL)
}
