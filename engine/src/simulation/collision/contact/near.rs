//! Testing the near pairs of the host's search, which can be hundreds of thousands.
//!
//! Their time goes in waiting for memory, so a body that is one box is read from a short outline.

use super::findings::{Suspects, pick};
use crate::collision::shape::sweep_boxes;
use crate::collision::{Body, BodyId, Touch};
use crate::math::{IVec2, Rect, ivec2};
use bevy_ecs::entity::Entity;

/// How far an outline's box may lie from its body's position, so that no sum overflows.
const REACH: Rect = Rect::centred(1 << 30, 1 << 30);

/// The outlines of a rule's two groups.
#[derive(Default)]
pub(super) struct Outlines([Vec<Outline>; 2]);

/// Half a line of the cache.
#[repr(align(32))]
struct Outline {
    id: BodyId,
    entity: Entity,
    /// Its box at the end of the tick. The size is zero unless these fields can describe the body.
    corner: IVec2,
    size: [u16; 2],
    step: [i16; 2],
}

/// Pairs that are only known to be near.
pub(super) struct Near<'a> {
    sides: [&'a [Body]; 2],
    outlines: [&'a [Outline]; 2],
    pairs: &'a [[u32; 2]],
}

/// Two boxes, as seen from the corner of the second.
struct Boxes {
    sizes: [IVec2; 2],
    start: IVec2,
    end: IVec2,
}

impl Outlines {
    /// Gets ready to test `pairs` of `sides`, which may be the same slice twice.
    pub fn near<'a>(&'a mut self, sides: [&'a [Body]; 2], pairs: &'a [[u32; 2]]) -> Near<'a> {
        let last = usize::from(!std::ptr::eq(sides[0], sides[1]));
        for (outlines, side) in self.0[..=last].iter_mut().zip(sides) {
            outlines.clear();
            outlines.extend(side.iter().map(Outline::of));
        }
        Near { sides, outlines: [&self.0[0], &self.0[last]], pairs }
    }
}

impl Outline {
    #[inline]
    fn of(body: &Body) -> Self {
        let fields = |area: Rect| {
            let size = [area.size().x.try_into().ok()?, area.size().y.try_into().ok()?];
            let step = [body.step.x.try_into().ok()?, body.step.y.try_into().ok()?];
            (REACH.contains(area.min) && !area.is_empty()).then(|| (area.min + body.at, size, step))
        };
        let (corner, size, step) =
            body.shape.as_box().filter(|_| body.is_plain()).and_then(fields).unwrap_or_default();
        Self { id: body.id, entity: body.entity, corner, size, step }
    }
}

impl Boxes {
    /// Whether they overlap when the first one's corner is somewhere from `low` to `high`. It has no branch.
    #[inline(always)]
    fn overlap(&self, low: IVec2, high: IVec2) -> bool {
        let (before, after) = (low - self.sizes[1], -high - self.sizes[0]);
        before.x & before.y & after.x & after.y < 0
    }
}

impl Near<'_> {
    #[inline(always)]
    fn boxes(&self, place: usize) -> Option<Boxes> {
        let [a, b] = pick(self.outlines, self.pairs[place]);
        let end = a.corner - b.corner;
        let (sizes, start) = ([wide(a.size), wide(b.size)], end - wide(a.step) + wide(b.step));
        (a.size[0] != 0 && b.size[0] != 0).then_some(Boxes { sizes, start, end })
    }
}

#[inline(always)]
fn wide([x, y]: [impl Into<i32>; 2]) -> IVec2 {
    ivec2(x.into(), y.into())
}

impl Suspects for Near<'_> {
    fn count(&self) -> usize {
        self.pairs.len()
    }

    #[inline(always)]
    fn who(&self, place: usize) -> ([BodyId; 2], [Entity; 2]) {
        let [a, b] = pick(self.outlines, self.pairs[place]);
        ([a.id, b.id], [a.entity, b.entity])
    }

    #[inline(always)]
    fn at_end(&self, place: usize) -> Option<[u16; 2]> {
        let Some(boxes) = self.boxes(place) else {
            let [a, b] = pick(self.sides, self.pairs[place]);
            return a.overlap(b);
        };
        boxes.overlap(boxes.end, boxes.end).then_some([0, 0])
    }

    #[inline(always)]
    fn may_touch(&self, place: usize) -> bool {
        self.boxes(place).is_none_or(|it| it.overlap(it.start.min(it.end), it.start.max(it.end)))
    }

    #[inline(always)]
    fn touch(&self, place: usize) -> Option<Touch> {
        let Some(Boxes { sizes, start, end }) = self.boxes(place) else {
            let [a, b] = pick(self.sides, self.pairs[place]);
            return a.sweep(b);
        };
        let [a, b] = sizes.map(|max| Rect { min: IVec2::ZERO, max });
        sweep_boxes(a, b, start, end - start)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::collision::Shape;
    use crate::math::{Rng, rect};

    /// Mostly a small box near the origin, but often at or beyond what an outline can hold.
    fn body(rng: &mut Rng) -> Body {
        let mut number = |limits: &[i32]| match rng.one_in(8) {
            true => rng.pick(limits).unwrap() + rng.range(-1..=1),
            false => rng.range(-3..=12),
        };
        let [x, y] = [(); 2].map(|()| number(&[1 << 29, -1 << 29, i32::MAX - 1, i32::MIN + 1]));
        let [width, height] = [(); 2].map(|()| number(&[65_535, i32::MAX - 1]));
        let [at, step] = [&[1 << 23, -1 << 23][..], &[32_767, -32_768, 1 << 23]]
            .map(|limits| ivec2(number(limits), number(limits)));
        let shape = if rng.one_in(9) { Shape::circle(4) } else { rect(x, y, width, height).into() };
        Body::probe(shape, [at - step, at])
    }

    #[test]
    fn outlines_give_the_answers_of_the_bodies() {
        let rng = &mut Rng::new(1);
        let bodies: Vec<_> = (0..600).map(|_| body(rng)).collect();
        let pairs: Vec<_> = (0..600 * 600).map(|pair| [pair / 600, pair % 600]).collect();
        let (mut outlines, mut quick_hits) = (Outlines::default(), 0);
        let near = outlines.near([&bodies; 2], &pairs);
        for (place, &pair) in pairs.iter().enumerate() {
            let [a, b] = pick([&bodies; 2], pair);
            let touch = near.touch(place).filter(|_| near.may_touch(place));
            assert_eq!((touch, near.at_end(place)), (a.sweep(b), a.overlap(b)), "{a:?} {b:?}");
            quick_hits += usize::from(touch.is_some() && near.boxes(place).is_some());
        }
        assert!(quick_hits > 5_000, "{quick_hits}");
    }
}
