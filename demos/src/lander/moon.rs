//! The ground, its pads, and the rings between them.

use beamtime_vectrex::prelude::*;

pub(super) const PADS: usize = 8;
/// A pad reaches this far to each side of its middle.
pub(super) const PAD_REACH: i32 = 18;
/// No peak is above this.
pub(super) const HIGHEST_PEAK: i32 = 0;
/// All that the camera can show.
pub(super) const WORLD: Rect = rect(-140, -160, PADS as i32 * STRETCH + 40, 420);
/// From one pad to the next, and the points of ground between them.
const STRETCH: i32 = 280;
const PEAKS: i32 = 8;
const RING: i32 = 14;

#[derive(Component)]
pub(super) struct Ground;

#[derive(Component)]
pub(super) struct Ring;

#[derive(Resource, Default)]
pub(super) struct Moon {
    /// The middle of each pad, from left to right.
    pub pads: Vec<IVec2>,
    /// The rings that are still to be put up, one in each tick.
    pub rings_to_come: usize,
}

pub(super) fn set_up(mut commands: Commands, mut moon: ResMut<Moon>, mut rng: ResMut<Rng>) {
    let mut points = vec![ivec2(WORLD.min.x, -40), ivec2(-70, -70)];
    for x in (0..PADS as i32).map(|pad| pad * STRETCH) {
        let pad = ivec2(x, rng.range(-120..=-70));
        moon.pads.push(pad);
        points.extend([-1, 1].map(|side| pad + ivec2(side * (PAD_REACH + 8), 0)));
        for peak in 0..PEAKS {
            let top = HIGHEST_PEAK - 14 * (2 * peak + 1 - PEAKS).abs();
            points.push(ivec2(x + 49 + 26 * peak, rng.range(top - 35..=top)));
        }
    }
    let ground = (VectorShape::line(points.clone()), Collider::new(Shape::polyline(points)));
    commands.spawn((Ground, ground, Position::new(0, 0), Intensity(80), Label("ground")));
}

pub(super) fn turn_rings(mut rings: Query<&mut Rotation, With<Ring>>) {
    rings.iter_mut().for_each(|mut rotation| rotation.0 += Angle(2));
}

/// Puts a ring over each range of hills.
pub(super) fn renew_rings(mut commands: Commands, mut moon: ResMut<Moon>) {
    if let Some(ring) = moon.rings_to_come.checked_sub(1) {
        moon.rings_to_come = ring;
        let at = Position::new(moon.pads[ring].x + STRETCH / 2, 35 + ring as i32 % 3 * 20);
        let picture = VectorShape::polygon(6, RING);
        let shape = (Collider::new(picture.collision_shape()), picture);
        commands.spawn((Ring, at, Rotation(Angle(1)), shape, Label("rings")));
    }
}
