//! Where to put a body that is stopped by a hit, so that it is clear of what it struck.

use super::Body;
use super::legs::Meeting;
use crate::math::IVec2;
use crate::motion::{Side, TICK};

/// The most units that rounding can leave a body inside what it struck.
const ROUNDING: i32 = 3;

/// The furthest that a body is moved to get it out of something, if it is not larger itself.
const DEEPEST: i32 = 64;

/// One body's view of a hit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strike {
    /// The last whole position on its path before the two overlapped.
    pub at: IVec2,
    /// The same, but pushed clear of the other as that was then, if the two already overlapped.
    pub parted_at: IVec2,
    /// The same, but pushed along by whatever the other did in the rest of the tick.
    pub pushed_to: IVec2,
    /// Points away from the other.
    pub normal: IVec2,
    /// Whether it was moving.
    pub moved: bool,
}

/// A body that another has hit in this tick.
#[derive(Clone, Copy)]
pub(in crate::simulation::collision) struct Obstacle<'a> {
    pub body: &'a Body,
    pub meeting: Meeting,
    /// Whether it is the second body of the meeting.
    pub is_second: bool,
}

impl Obstacle<'_> {
    /// The side of any wrap that the body which hit it was on, and its own.
    fn sides(self) -> [Side; 2] {
        let [a, b] = self.meeting.sides;
        if self.is_second { [a, b] } else { [b, a] }
    }

    fn standing_at(self, time: u32) -> Body {
        self.body
            .leg([self.body.place(time, self.sides()[1]).round(); 2], self.body.shape_when(time))
    }
}

impl Body {
    /// How it struck `other`, which is one of `all` that it hit in this tick, and of the `group`
    /// that it can hit.
    pub(in crate::simulation::collision) fn strike(
        &self,
        other: Obstacle,
        all: &[Obstacle],
        group: &[Body],
    ) -> Strike {
        let (touch, side) = (other.meeting.touch, other.sides()[0]);
        let time = touch.time.of(TICK.into()) as u32;
        let overlaps = |at: IVec2, obstacles: &[Body]| {
            let own = self.leg([at; 2], self.shape.clone());
            obstacles.iter().any(|obstacle| own.overlap(obstacle).is_some())
        };

        // Step back along the path to a whole position that is clear.
        let obstacles: Vec<_> = all.iter().map(|it| it.standing_at(time)).collect();
        let legs = self.legs().into_iter().map(|[from, to]| (to - from).abs().max_element());
        let length = i64::from(legs.sum::<i32>()) / self.sides().len() as i64;
        let place = |step: i64| match self.route() {
            Some(_) => self.place((step * i64::from(TICK) / length.max(1)) as u32, side).round(),
            None => {
                self.place(0, side).round()
                    + self.step.map(|side| rounded(i64::from(side) * step, length))
            }
        };
        let last = touch.time.of(length);
        let mut earlier = ((last - i64::from(ROUNDING)).max(0)..=last).rev().map(place);
        let at = earlier.find(|&at| !overlaps(at, &obstacles)).unwrap_or(place(last));

        // The corner of a brick that is flush with its neighbour has the normal of their common face.
        let mut normal = if other.is_second { touch.normal } else { -touch.normal };
        let sideways = -IVec2::select(normal.cmpeq(IVec2::ZERO), self.step.signum(), IVec2::ZERO);
        if !overlaps(at - normal.signum(), &obstacles) && overlaps(at - sideways, &obstacles) {
            normal = if sideways == IVec2::ZERO { normal } else { sideways };
        }

        // Go along the normal as far as the other went afterwards, and then until it is clear.
        let (then, end) = (other.standing_at(time), other.standing_at(TICK));
        let dot = |one: IVec2| {
            i128::from(one.x) * i128::from(normal.x) + i128::from(one.y) * i128::from(normal.y)
        };
        let along = |amount: i128, whole: i128| {
            normal.map(|side| rounded(i128::from(side) * amount, whole))
        };
        let pushed = at + along(dot(end.at - then.at).max(0), dot(normal));
        let reach = DEEPEST.max(self.shape.bounds().size().max_element().min(DEEPEST * DEEPEST));
        let clear_of = |obstacle: &Body, from: IVec2| {
            let mut further = (0..=reach)
                .map(|units| from + along(units.into(), normal.abs().max_element().into()));
            let to = further.find(|&at| !overlaps(at, std::slice::from_ref(obstacle)));
            self.pushed([at, to.unwrap_or(from)], other.body, group)
        };
        let (parted_at, pushed_to) = (clear_of(&then, at), clear_of(&end, pushed));
        Strike { at, parted_at, pushed_to, normal, moved: length > 0 }
    }

    /// How far a push by `other` takes it. That is not swept, so it stops at anything else of `group`.
    fn pushed(&self, [from, to]: [IVec2; 2], other: &Body, group: &[Body]) -> IVec2 {
        let (push, here) = (self.moving([from, to]), self.moving([from; 2]));
        let third = group.iter().filter(|it| to != from && it.id != other.id && it.id != self.id);
        let in_the_way = third.map(Body::standing).filter(|it| here.overlap(it).is_none());
        let blocked = in_the_way.filter_map(|it| push.sweep(&it)).map(|touch| touch.time).min();
        blocked.map_or(to, |time| push.position_at(time))
    }
}

/// The nearest whole number to a fraction, with halves away from 0, as the steps of a mask are.
fn rounded(amount: impl Into<i128>, whole: impl Into<i128>) -> i32 {
    let (amount, whole): (i128, i128) = (amount.into(), whole.into().max(1));
    (amount.signum() * ((amount.abs() + whole / 2) / whole)) as i32
}
