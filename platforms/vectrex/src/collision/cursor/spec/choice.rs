//! Choosing the cheapest layout that can do all that a rule has done.

use super::{Layout, Limit, MOST_BOXES, MOST_SHOTS, Method, Spec, touching};
use crate::collision::cursor::areas::FIELD;
use beamtime::math::rect;

const MOST_TARGET_SHAPES: usize = 64;
const MOST_SHOT_SHAPES: usize = 256;
/// The cursor tells by a sign that two shots have crossed, so they must not do so by more than 128.
const FASTEST_RANKED: i32 = 64;

impl Spec {
    /// The first layout that fits, or else why a scan does not.
    pub(super) fn cheapest(&self) -> Result<Layout, Limit> {
        let [first, second] = self.sizes();
        // A scan keeps the rule's order where it can, so that its routine stays as the groups fill.
        let swaps = first > MOST_SHOTS || first > 1 && second <= 1;
        let checked = |choice| {
            let layout = self.layout(choice);
            self.check(&layout).map(|()| layout)
        };
        if let Some(layout) = self.choices().find_map(|choice| checked(choice).ok()) {
            return Ok(layout);
        }
        checked((Method::Scan, swaps))
            .or_else(|limit| checked((Method::Scan, !swaps)).map_err(|_| limit))
    }

    /// The methods that may beat a scan, the cheapest first, each with whether the groups swap.
    fn choices(&self) -> impl Iterator<Item = (Method, bool)> + use<> {
        let [first, second] = self.sizes();
        let by_size = first > second.max(1);
        let [few, many] =
            if by_size { [&self.seen[1], &self.seen[0]] } else { self.seen.each_ref() };
        // Each target below a lone shot costs more than a scan of it would.
        let is_low = few.positions.max.y <= many.positions.min.y + many.positions.size().y / 3;
        let lone = self.auto && few.most_bodies == 1 && many.most_bodies >= 2 && is_low;
        // With fewer shots, which come and go, the cursor saves little and has a dearer worst tick.
        let cursor = |swapped: bool| {
            (self.auto && first >= 4 && second >= 2).then_some((Method::Cursor, swapped))
        };
        let choices = [
            lone.then_some((Method::Lone, by_size)),
            cursor(true).filter(|_| by_size),
            cursor(false),
        ];
        choices.into_iter().flatten()
    }

    fn layout(&self, (method, swapped): (Method, bool)) -> Layout {
        let mut layout = Layout { method, swapped, envelope: rect(0, 0, 1, 1), coded: false };
        let [shots, targets] = self.sides(&layout);
        let envelope = touching([shots.bounds, targets.bounds]);
        if !envelope.is_empty() {
            layout.envelope = envelope;
        }
        Layout { coded: self.codes(&layout).is_some(), ..layout }
    }

    /// The routines subtract modulo 256, so all that can touch in a tick must be within 127 units.
    fn check(&self, layout: &Layout) -> Result<(), Limit> {
        let (envelope, [shots, targets]) = (layout.envelope, self.sides(layout));
        let reach = envelope.size().max(envelope.min.abs()).max(envelope.max.abs());
        let is_near = (reach + shots.fastest + targets.fastest).max_element() <= i8::MAX.into();
        Limit("sizes and speeds that add up to over 127").unless(is_near)?;
        let corners = shots.positions.moved(envelope.min);
        let has_room =
            corners.is_empty() || corners.min.y >= FIELD.min.y && corners.max.y <= FIELD.max.y;
        Limit("a body so low that another could touch it from under -128").unless(has_room)?;
        Limit("over 16 bodies in both groups").unless(shots.most_bodies <= MOST_SHOTS)?;
        let has_few_shapes =
            shots.shapes.len() <= MOST_SHOT_SHAPES && targets.shapes.len() <= MOST_TARGET_SHAPES;
        Limit("over 256 shapes in one group, or 64 in both").unless(has_few_shapes)?;
        Limit("over 8 pairs of parts").unless(self.box_count() <= MOST_BOXES)?;
        // The highest y is that of the empty rank above the shots.
        let can_rank = shots.fastest.y <= FASTEST_RANKED && targets.positions.max.y < FIELD.max.y;
        Limit("shots that cannot be ranked").unless(layout.method != Method::Cursor || can_rank)
    }
}
