//! Boxes that bounce about a world with 585 square pixels for each.

use beamtime::math::{Angle, Fixed, FixedVec2, IVec2, Rect, Rng, ivec2};

#[derive(Clone, Copy, PartialEq)]
pub enum Groups {
    /// 85% bullets of 2 to 8 pixels against 15% enemies of 12 to 32.
    Two,
    /// Sides of 2 to 32 pixels, each box against every other.
    One,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Uniform,
    /// Each corner stays in one of `count / 70` squares of 100 pixels.
    Clustered,
}

pub const ROWS: [(&str, Groups, Layout); 4] = [
    ("Two groups, uniform", Groups::Two, Layout::Uniform),
    ("Two groups, clustered", Groups::Two, Layout::Clustered),
    ("One group, uniform", Groups::One, Layout::Uniform),
    ("One group, clustered", Groups::One, Layout::Clustered),
];

#[derive(Clone, Copy)]
pub struct Mover {
    pub position: FixedVec2,
    pub velocity: FixedVec2,
    pub size: IVec2,
    pub pen: Rect,
}

impl Mover {
    pub fn area(&self) -> Rect {
        Rect { min: IVec2::ZERO, max: self.size }.moved(self.position.floor())
    }

    pub fn advance(&mut self) {
        self.velocity = bounced(self.position, self.velocity, self.pen);
        self.position += self.velocity;
    }
}

/// `velocity`, turned back on each axis on which it would leave `pen`.
pub fn bounced(position: FixedVec2, velocity: FixedVec2, pen: Rect) -> FixedVec2 {
    let next = (position + velocity).floor();
    let leaves = next.cmplt(pen.min) | next.cmpge(pen.max);
    let turned = |speed: Fixed, leaves: bool| if leaves { -speed } else { speed };
    FixedVec2::new(turned(velocity.x, leaves.x), turned(velocity.y, leaves.y))
}

/// One or two groups of boxes. With one, the second list is empty.
#[derive(Clone)]
pub struct Scene(pub [Vec<Mover>; 2]);

impl Scene {
    pub fn new(groups: Groups, layout: Layout, count: usize) -> Self {
        let rng = &mut Rng::new(1);
        let scale = (count as f64 / 140.0).sqrt();
        let world =
            Rect { min: IVec2::ZERO, max: ivec2((320.0 * scale) as i32, (256.0 * scale) as i32) };
        let square = |_| {
            let min = inside(rng, Rect { max: world.max - 100, ..world });
            Rect { min, max: min + 100 }
        };
        let pens: Vec<_> = if layout == Layout::Uniform {
            vec![world]
        } else {
            (0..count / 70).map(square).collect()
        };
        let mut group = |count: usize, sides: [i32; 2]| {
            let mover = |_| {
                let pen = *rng.pick(&pens).expect("there is a pen");
                let speed = Fixed::from_bits(rng.range(256..=8 * 256));
                let velocity = Angle(rng.bits() as u8).vector(speed);
                let size = inside(
                    rng,
                    Rect { min: IVec2::splat(sides[0]), max: IVec2::splat(sides[1] + 1) },
                );
                Mover { position: inside(rng, pen).into(), velocity, size, pen }
            };
            (0..count).map(mover).collect()
        };
        let enemies = if count == 140 { 20 } else { count * 15 / 100 };
        Self(match groups {
            Groups::Two => [group(count - enemies, [2, 8]), group(enemies, [12, 32])],
            Groups::One => [group(count, [2, 32]), Vec::new()],
        })
    }

    /// Each group's boxes, in enough frames that the processor cannot learn their branches.
    pub fn frames(mut self) -> Vec<[Vec<Rect>; 2]> {
        let count = (280_000 / (self.0[0].len() + self.0[1].len())).max(4);
        let frame = |_| {
            self.0.iter_mut().flatten().for_each(Mover::advance);
            self.0.each_ref().map(|group| group.iter().map(Mover::area).collect())
        };
        (0..count).map(frame).collect()
    }
}

pub fn inside(rng: &mut Rng, area: Rect) -> IVec2 {
    ivec2(rng.range(area.min.x..=area.max.x - 1), rng.range(area.min.y..=area.max.y - 1))
}
