//! A shot: one entity that carries up to twelve bullets in three parts.

use beamtime_vectrex::prelude::*;
use std::sync::LazyLock;

pub(super) const MAX_SHOTS: usize = 10;
/// Where shots start.
pub(super) const MUZZLE_Y: i32 = -102;
/// A shot above this has left the screen.
pub(super) const TOP_Y: i32 = 127;
pub(super) const TOP_SPEED: Fixed = Fixed::from_bits(1000);
/// The declared logic of one shot in one tick.
pub(super) const LOGIC: Cycles = Cycles(40);

const MAX_BULLETS: u8 = 4;

/// The bullets left in the centre, and in the left and right scoopies that trail lower.
/// The index of each is its part in a hit.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Shot([u8; 3]);

/// Where a part's bullets hang from, and their length, which is also the gap between them.
struct Layout {
    x: Fixed,
    top: Fixed,
    pitch: Fixed,
}

const LAYOUTS: [Layout; 3] = {
    let (centre, side) = (Fixed::ratio(700, 128), Fixed::ratio(420, 128));
    let top = Fixed::ratio(-700, 128);
    [
        Layout { x: Fixed::ZERO, top: Fixed::ZERO, pitch: centre },
        Layout { x: Fixed::ratio(-2100, 128), top, pitch: side },
        Layout { x: Fixed::ratio(2100, 128), top, pitch: side },
    ]
};

impl Layout {
    fn half_width(&self, bullets: u8) -> Fixed {
        self.pitch * (i32::from(bullets) - 1) / 2
    }

    fn strokes(&self, bullets: u8) -> impl Iterator<Item = VectorShape> {
        (0..i32::from(bullets)).map(move |index| {
            let x = self.x - self.half_width(bullets) + self.pitch * index;
            VectorShape::line([(x, self.top), (x, self.top - self.pitch)])
        })
    }

    fn hit_box(&self, bullets: u8) -> Rect {
        let half = self.half_width(bullets).max(Fixed::ONE);
        let min = FixedVec2::new(self.x - half, self.top - self.pitch).round();
        let max = FixedVec2::new(self.x + half, self.top).round();
        if bullets == 0 { Rect::EMPTY } else { Rect { min, max } }
    }
}

impl Shot {
    /// The power at which a shot is the Megablast.
    pub(super) const MAX_POWER: u8 = 2 * MAX_BULLETS;
    pub(super) const FULL: Self = Self([MAX_BULLETS; 3]);

    /// The centre fills first, and then both scoopies.
    pub(super) fn of_power(power: u8) -> Self {
        let side = power.saturating_sub(MAX_BULLETS).min(MAX_BULLETS);
        Self([power.min(MAX_BULLETS), side, side])
    }

    pub(super) fn bullets(self) -> usize {
        self.0.into_iter().map(usize::from).sum()
    }

    /// Takes a bullet from `part`, if it has one.
    pub(super) fn spend(&mut self, part: u16) -> bool {
        let bullets = &mut self.0[usize::from(part)];
        std::mem::replace(bullets, bullets.saturating_sub(1)) > 0
    }

    /// The picture and the boxes for these bullets.
    pub(super) fn form(self) -> (VectorShape, Collider) {
        const COUNTS: u8 = MAX_BULLETS + 1;
        static FORMS: LazyLock<Vec<(VectorShape, Collider)>> = LazyLock::new(|| {
            let shot = |n| Shot([n / COUNTS / COUNTS, n / COUNTS % COUNTS, n % COUNTS]);
            (0..COUNTS.pow(3)).map(|n| shot(n).make_form()).collect()
        });
        FORMS[usize::from(self.0.iter().fold(0, |n, bullets| n * COUNTS + bullets))].clone()
    }

    pub(super) fn at(self, place: FixedVec2) -> impl Bundle {
        (self, Position::from(place), self.form(), Label("shots"))
    }

    fn make_form(self) -> (VectorShape, Collider) {
        let left_to_right = [1, 0, 2].map(|part| LAYOUTS[part].strokes(self.0[part]));
        let picture: VectorShape = left_to_right.into_iter().flatten().collect();
        let boxes = LAYOUTS.iter().zip(self.0).map(|(layout, bullets)| layout.hit_box(bullets));
        (picture.unrolled(), Collider::new(Shape::compound(boxes)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn boxes(shot: Shot) -> Vec<Rect> {
        shot.form().1.shape(0).parts().iter().map(Part::bounds).collect()
    }

    #[test]
    fn a_full_shot_is_twelve_strokes_in_boxes_42_wide() {
        let picture = Shot::FULL.form().0;
        assert_eq!(picture.lit_strokes(), 12);
        assert!(picture.lines().all(|line| (line[0] - line[1]).length() >= Fixed::new(3)));
        assert_eq!(
            boxes(Shot::FULL),
            [rect(-8, -5, 16, 5), rect(-21, -9, 10, 4), rect(11, -9, 10, 4)]
        );
    }

    #[test]
    fn a_part_narrows_as_it_is_spent_and_the_others_fly_on() {
        let mut shot = Shot::of_power(5);
        let mut widths = Vec::new();
        while shot.spend(0) {
            widths.push(boxes(shot)[0].size().x);
        }
        assert_eq!((widths, shot.bullets()), (vec![10, 6, 2, 0], 2));
    }
}
