//! What a rule's routine is compiled for: its shapes, its numbers of bodies and their range.

mod choice;
mod layout;

pub use layout::{Layout, Method};

use super::areas::{Areas, FIELD};
use super::codes::Codes;
use beamtime::collision::{Body, Part, Shape};
use beamtime::math::{IVec2, Rect};
use rustc_hash::FxHashMap;
use std::sync::{Arc, OnceLock};

/// A target's contacts are the bits of a word.
pub const MOST_SHOTS: usize = 16;
/// The arrays of the targets must lie within a byte's offset of each other.
const MOST_TARGETS: usize = 31;
/// The boxes of a pair of shapes must lie within a byte's offset.
const MOST_BOXES: usize = 8;

/// What has taken a rule beyond the routines, as the summary names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit(pub &'static str);

impl Limit {
    pub fn unless(self, holds: bool) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(self) }
    }
}

/// All that one group has been seen to do.
#[derive(Clone, Debug, Default)]
struct Seen {
    shapes: Vec<Shape>,
    numbers: FxHashMap<Shape, usize>,
    bounds: Rect,
    most_parts: usize,
    most_bodies: usize,
    positions: Rect,
    fastest: IVec2,
}

impl Seen {
    fn admit(&mut self, group: &[Body]) -> Result<(), Limit> {
        self.most_bodies = self.most_bodies.max(group.len());
        Limit("a group of over 31 bodies").unless(self.most_bodies <= MOST_TARGETS)?;
        for body in group {
            let (from, to) = (body.start(), body.at);
            let path = Rect { min: from.min(to), max: from.max(to).saturating_add(IVec2::ONE) };
            self.positions = self.positions.union(path);
            self.fastest = self.fastest.max(body.step.map(i32::saturating_abs));
            if !self.numbers.contains_key(&body.shape) {
                self.numbers.insert(body.shape.clone(), self.shapes.len());
                self.shapes.push(body.shape.clone());
                self.bounds = self.bounds.union(body.shape.bounds());
                self.most_parts = self.most_parts.max(body.shape.parts().len());
                let is_boxes = body.shape.parts().iter().all(|part| matches!(part, Part::Box(_)));
                Limit("a collider that is not boxes (a rotated box is not one)")
                    .unless(is_boxes)?;
            }
        }
        let fits = [self.positions, self.bounds].iter().all(|&area| FIELD.union(area) == FIELD);
        Limit("a position outside -128 to 127 (despawn or wrap bodies within that)").unless(fits)
    }
}

/// What a rule's routine must be able to handle. It grows with each tick that it is shown.
#[derive(Clone, Debug, Default)]
pub struct Spec {
    /// Whether it may use any method, or only [`Method::Scan`].
    auto: bool,
    seen: [Seen; 2],
    /// For the first shape of each group, in the rule's order and swapped.
    codes: [OnceLock<Option<Arc<Codes>>>; 2],
}

impl Spec {
    pub fn new(auto: bool) -> Self {
        Self { auto, ..Self::default() }
    }

    /// Makes room for this many bodies in each group.
    pub fn reserve(&mut self, sizes: [usize; 2]) {
        for (seen, size) in self.seen.iter_mut().zip(sizes) {
            seen.most_bodies = seen.most_bodies.max(size);
        }
    }

    /// Widens it to cover one tick of the rule's groups, unless that is beyond the routines.
    pub fn admit(&mut self, groups: [&[Body]; 2]) -> Result<Layout, Limit> {
        self.seen.iter_mut().zip(groups).try_for_each(|(seen, group)| seen.admit(group))?;
        let [a, b] = groups;
        let is_in_both = |body: &Body| b.binary_search_by_key(&body.id, |other| other.id).is_ok();
        Limit("a body in both groups").unless(!a.iter().any(is_in_both))?;
        self.cheapest()
    }

    /// The most shots and the most targets.
    pub fn capacity(&self, layout: &Layout) -> [usize; 2] {
        self.sides(layout).map(|seen| seen.most_bodies)
    }

    /// How many shapes the shots have, and how many the targets.
    pub fn shape_counts(&self, layout: &Layout) -> [usize; 2] {
        self.sides(layout).map(|seen| seen.shapes.len())
    }

    /// The number of a shape among those of the shots (side 0) or the targets.
    pub fn shape_number(&self, layout: &Layout, side: usize, shape: &Shape) -> usize {
        self.sides(layout)[side].numbers[shape]
    }

    /// The most pairs of parts.
    pub fn box_count(&self) -> usize {
        self.seen[0].most_parts.saturating_mul(self.seen[1].most_parts).max(1)
    }

    /// The areas for a shot's shape and a target's, by their numbers.
    pub fn areas(&self, layout: &Layout, shapes: [usize; 2]) -> Areas {
        Areas::new(layout.envelope.size(), self.boxes(layout, shapes))
    }

    /// The tables of a cursor that has one pair of shapes, if they can be made.
    pub fn codes(&self, layout: &Layout) -> Option<&Arc<Codes>> {
        let make = || Codes::new(layout.envelope.size(), &self.boxes(layout, [0, 0])).map(Arc::new);
        let is_small = layout.envelope.size().max_element() <= i8::MAX.into();
        let may = layout.method == Method::Cursor && self.shape_counts(layout) == [1, 1];
        (may && is_small && self.box_count() <= MOST_BOXES)
            .then(|| self.codes[usize::from(layout.swapped)].get_or_init(make).as_ref())?
    }

    fn boxes(&self, layout: &Layout, shapes: [usize; 2]) -> Vec<Rect> {
        let [i, j] = layout.arrange(shapes);
        let (first, second) = (&self.seen[0].shapes[i], &self.seen[1].shapes[j]);
        let pairs = first.parts().iter().flat_map(|a| second.parts().iter().map(move |b| [a, b]));
        pairs
            .map(|parts| touching(layout.arrange(parts.map(Part::bounds))))
            .map(|area| if area.is_empty() { area } else { area.moved(-layout.envelope.min) })
            .collect()
    }

    fn sides(&self, layout: &Layout) -> [&Seen; 2] {
        layout.arrange(self.seen.each_ref())
    }

    fn sizes(&self) -> [usize; 2] {
        self.seen.each_ref().map(|seen| seen.most_bodies)
    }
}

/// The whole positions of a target, from a shot's, at which two of their boxes overlap.
fn touching([shot, target]: [Rect; 2]) -> Rect {
    match shot.is_empty() || target.is_empty() {
        true => Rect::EMPTY,
        false => Rect { min: shot.min - target.max + 1, max: shot.max - target.min },
    }
}
