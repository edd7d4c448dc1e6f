//! The pictures. Most are half an outline, in half units, mirrored.

use beamtime_vectrex::prelude::*;

/// The shapes that are spawned again and again.
#[derive(Resource)]
pub(super) struct Art {
    pub fighter: VectorShape,
    pub shielded_fighter: VectorShape,
    /// A life in hand.
    pub spare: VectorShape,
    /// Three kinds, each of 16 strokes within 13 by 12 units, with wings down and wings up.
    pub enemies: [[VectorShape; 2]; 3],
    pub mothership: [VectorShape; 2],
    pub missile: VectorShape,
    pub shard: VectorShape,
    /// The frames of a small one, and of a large one.
    pub bursts: [[VectorShape; 4]; 2],
    pub shield: VectorShape,
    pub power: VectorShape,
    pub life: VectorShape,
}

fn symmetric<const N: usize>(half: [(i32, i32); N]) -> VectorShape {
    VectorShape::line(half).scaled(Fixed::ratio(1, 2)).mirrored()
}

fn moth(tip: i32) -> VectorShape {
    symmetric([
        (0, -12),
        (3, -5),
        (10, tip - 6),
        (13, tip),
        (5, 2),
        (4, 6),
        (7, 12),
        (2, 8),
        (0, 9),
    ])
}

fn crab(claw: i32) -> VectorShape {
    symmetric([(0, -4), (4, -6), (8, -3), (claw, -12), (13, -2), (9, 4), (9, 12), (4, 6), (0, 10)])
}

fn warden(horn: i32) -> VectorShape {
    symmetric([(0, -7), (3, -12), (6, -4), (13, -7), (10, 2), (horn, 12), (6, 6), (3, 9), (0, 3)])
}

fn mothership(jaw: i32) -> VectorShape {
    let hull = symmetric([
        (0, -14),
        (8, -12),
        (jaw, -26),
        (22, -10),
        (38, -8),
        (48, -22),
        (52, 4),
        (34, 12),
        (30, 26),
        (18, 16),
        (0, 22),
    ]);
    hull.and(symmetric([(0, -5), (12, 3), (0, 11)]))
}

fn burst(radius: i32) -> VectorShape {
    let ray = VectorShape::line([(radius, 0), (radius + 3, 0)]);
    (0..6).map(|index| ray.rotated(Angle::degrees(60 * index + 15))).collect()
}

impl Default for Art {
    fn default() -> Self {
        let fighter = symmetric([
            (0, 18),
            (3, 8),
            (4, 0),
            (11, -5),
            (13, 4),
            (15, -14),
            (6, -9),
            (3, -13),
            (0, -10),
        ]);
        let arrow = VectorShape::line([(-3, -2), (0, 3), (3, -2)]);
        Self {
            enemies: [[moth(-2), moth(6)], [crab(6), crab(12)], [warden(13), warden(8)]],
            mothership: [mothership(10), mothership(18)],
            missile: symmetric([(0, -6), (3, 2), (0, 6)]),
            shard: VectorShape::line([(-2, -1), (2, 1)]),
            bursts: [1, 3]
                .map(|size| [2, 4, 7, 10].map(|radius| burst(radius).scaled(Fixed::new(size)))),
            shield: VectorShape::polygon(8, 6),
            power: VectorShape::polygon(4, 7).and(arrow),
            life: fighter.scaled(Fixed::ratio(5, 8)),
            spare: symmetric([(0, 9), (7, -8), (0, -4)]),
            shielded_fighter: fighter.and(VectorShape::polygon(8, 13)),
            fighter,
        }
    }
}
