//! One body's move through one tick.
//!
//! A box stands on a slope by its lower corner. Near a tile with a shape it crosses a pixel at a
//! time, and takes the height of the ground at each, so no speed and no join can trip it.
//!
//! ```text
//!              +--+
//!        +--+  |  |
//!  +--+  |  |  +--+######
//!  |  |  +--+ /##########
//!  +--+     /############
//! #######################
//! ```

use super::obstacles::{Obstacles, Probe, Stop};
use super::{Touching, unit};
use crate::math::{Fixed, FixedVec2, IVec2, Rect, ivec2};

/// The most that a slope may rise or fall in one pixel across.
const STEEPEST: i32 = 2;

pub(super) struct Mover<'a, 'b> {
    obstacles: &'a mut Obstacles<'b>,
    body: Rect,
    pub at: FixedVec2,
    pub touching: Touching,
    /// The places at which it has changed direction, after the one where it started.
    path: Vec<FixedVec2>,
    /// Whether anything has turned it from a straight line.
    is_deflected: bool,
}

impl<'a, 'b> Mover<'a, 'b> {
    pub fn new(obstacles: &'a mut Obstacles<'b>, body: Rect, at: FixedVec2) -> Self {
        let touching = Touching::default();
        Self { obstacles, body, at, touching, path: vec![at], is_deflected: false }
    }

    /// Lets the maps that have moved push it.
    pub fn meet_maps(&mut self) {
        for number in 0..self.obstacles.maps.len() {
            let (map, start) = (self.obstacles.maps[number], self.at.floor());
            if map.step == IVec2::ZERO {
                continue;
            }
            // Seen from the map, it is the body that has moved, and the other way.
            let mut alone = self.obstacles.only(map);
            let mut seen = Mover::new(&mut alone, self.body, (start + map.step).into());
            let stops =
                [seen.across((-map.step.x).into(), true), seen.straight(1, (-map.step.y).into())];
            let (pushed_to, work) = (seen.at.floor(), alone.work);
            self.obstacles.work.axes += work.axes;
            self.obstacles.work.cells += work.cells;

            self.obstacles.carrier = Some(map.entity);
            self.shove(pushed_to - start);
            for axis in [0, 1] {
                self.touch(axis, stops[axis]);
                self.touching.crushed |=
                    stops[axis] != 0 && self.at.floor()[axis] != pushed_to[axis];
            }
        }
        self.obstacles.carrier = None;
    }

    /// Lets the platforms that have moved carry it or push it. Only one can carry it.
    pub fn meet_platforms(&mut self) {
        let mut is_carried = false;
        for number in 0..self.obstacles.blocks.len() {
            let block = self.obstacles.blocks[number];
            self.obstacles.work.cells += 1;
            self.obstacles.carrier = Some(block.entity);
            let was_inside = block.was.overlaps(self.area());
            if block.step() != IVec2::ZERO && !is_carried && block.was_under(self.area()) {
                is_carried = true;
                self.shove(block.step());
            } else {
                for axis in [0, 1] {
                    let push = block.push(self.area(), axis);
                    self.shove(unit(axis, 1) * push);
                    self.touch(axis, -push);
                }
            }
            self.touching.crushed |=
                !block.is_one_way && !was_inside && block.area.overlaps(self.area());
        }
        self.obstacles.carrier = None;
    }

    /// Moves by `step`, and gives the direction on each axis in which it was stopped, or 0.
    pub fn travel(&mut self, step: FixedVec2) -> IVec2 {
        let (start, area) = (self.at.floor(), self.area());
        let stops = ivec2(self.across(step.x, step.y > Fixed::ZERO), self.straight(1, step.y));
        let moved = self.at.floor() - start;
        self.is_deflected |= stops != IVec2::ZERO;
        if !self.is_deflected && moved.cmpne(IVec2::ZERO).all() {
            self.is_deflected = self.obstacles.is_across(area, moved);
        }
        stops
    }

    /// The corners of its path, if that is not a straight line.
    pub fn corners(&self) -> impl Iterator<Item = FixedVec2> {
        let inner = self.path.get(1..self.path.len() - 1).filter(|_| self.is_deflected);
        inner.into_iter().flatten().copied()
    }

    fn area(&self) -> Rect {
        self.body.moved(self.at.floor())
    }

    fn shove(&mut self, step: IVec2) {
        if step != IVec2::ZERO {
            self.across(step.x.into(), false);
            self.straight(1, step.y.into());
            self.is_deflected = true;
        }
    }

    fn probe(&mut self, offset: IVec2, axis: usize, reach: i32) -> Option<Stop> {
        self.obstacles.first(Probe { area: self.area().moved(offset), axis, reach })
    }

    /// Goes along one axis until something stops it, and gives the direction if anything does.
    fn straight(&mut self, axis: usize, by: Fixed) -> i32 {
        if by == Fixed::ZERO || self.body.is_empty() {
            self.go_along(axis, coordinate(self.at, axis) + by);
            return 0;
        }
        self.obstacles.begin_axis();
        let from = coordinate(self.at, axis);
        let reach = reach(from, from + by);
        let stop = self.probe(IVec2::ZERO, axis, reach);
        let stopped_at = |stop: Stop| Fixed::new(from.floor() + stop.gap * reach.signum());
        self.go_along(axis, stop.map_or(from + by, stopped_at));
        stop.map_or(0, |_| self.touch(axis, reach))
    }

    /// The same from side to side, but up any slope, and down one too if it `presses_down`.
    fn across(&mut self, by: Fixed, presses_down: bool) -> i32 {
        let (to, area) = (self.at.x + by, self.area());
        let way = reach(self.at.x, to);
        let swept = area.union(area.moved(ivec2(way, 0))).grown(ivec2(0, STEEPEST + 1));
        if way == 0 || self.body.is_empty() || !self.obstacles.has_shapes_in(swept) {
            return self.straight(0, by);
        }
        self.obstacles.begin_axis();
        let mut ground = self.probe(IVec2::ZERO, 1, 1);
        while self.at.x != to {
            let (x, left) = (self.at.x.floor(), reach(self.at.x, to));
            let sticks = presses_down && ground.is_some();
            // In the air it can skip straight to whatever is in its way.
            let free = match sticks {
                true => 0,
                false => self.probe(IVec2::ZERO, 0, left).map_or(left.abs(), |stop| stop.gap),
            };
            if free == left.abs() {
                self.go_along(0, to);
            } else if free > 0 {
                self.go_along(0, Fixed::new(x + free * way.signum()));
                ground = self.probe(IVec2::ZERO, 1, 1);
            } else if let Some((drop, next)) = self.stride(way.signum(), ground, sticks) {
                // A last fraction of a pixel only has to be free.
                let (x, drop) =
                    if to.floor() == x { (to, 0) } else { (Fixed::new(x + way.signum()), drop) };
                self.is_deflected |= drop != 0;
                self.go_to(FixedVec2 {
                    x: if x.floor() == to.floor() && way < 0 { to } else { x },
                    y: self.at.y + drop,
                });
                ground = next;
            } else {
                self.go_along(0, Fixed::new(x));
                return self.touch(0, way);
            }
        }
        0
    }

    /// How far it goes down as it crosses one pixel, and what it then stands on. `None` at a wall.
    fn stride(
        &mut self,
        way: i32,
        ground: Option<Stop>,
        sticks: bool,
    ) -> Option<(i32, Option<Stop>)> {
        let is_on_slope = ground.is_some_and(|ground| ground.is_shaped);
        let headroom = |mover: &mut Self, offset| {
            mover.probe(offset, 1, -STEEPEST).map_or(STEEPEST, |it| it.gap)
        };
        if let Some(wall) = self.probe(IVec2::ZERO, 0, way) {
            (wall.is_shaped || is_on_slope).then_some(())?;
            let mut lifts = 1..=headroom(self, IVec2::ZERO);
            let lift = lifts.find(|&lift| self.probe(ivec2(0, -lift), 0, way).is_none())?;
            return Some((-lift, Some(Stop { gap: 0, ..wall })));
        }
        // Looking down from a little higher finds a one-way slope that rises, as well as any that falls.
        let lift = if sticks { headroom(self, ivec2(way, 0)) } else { return Some((0, None)) };
        let below = self.probe(ivec2(way, -lift), 1, lift + STEEPEST + 1);
        Some(match below {
            Some(floor) if floor.is_shaped || is_on_slope || floor.gap == lift => {
                (floor.gap - lift, below)
            }
            _ => (0, self.probe(ivec2(way, 0), 1, 1)),
        })
    }

    /// Notes a contact on the side that faces `way`, and gives its sign.
    fn touch(&mut self, axis: usize, way: i32) -> i32 {
        let Touching { left, right, top, bottom, .. } = &mut self.touching;
        let [low, high] = if axis == 0 { [left, right] } else { [top, bottom] };
        (*low, *high) = (*low || way < 0, *high || way > 0);
        way.signum()
    }

    fn go_along(&mut self, axis: usize, to: Fixed) {
        let FixedVec2 { x, y } = self.at;
        self.go_to(if axis == 0 { FixedVec2 { x: to, y } } else { FixedVec2 { x, y: to } });
    }

    fn go_to(&mut self, to: FixedVec2) {
        let (last, step) = (self.at.floor(), to.floor() - self.at.floor());
        self.at = to;
        if step != IVec2::ZERO {
            let goes_on = self.path.iter().nth_back(1).is_some_and(|before| {
                let (earlier, product) =
                    (last - before.floor(), |a, b| i64::from(a) * i64::from(b));
                earlier.signum() == step.signum()
                    && product(earlier.x, step.y) == product(earlier.y, step.x)
            });
            self.path.truncate(self.path.len() - usize::from(goes_on));
            self.path.push(to);
        }
    }
}

fn coordinate(at: FixedVec2, axis: usize) -> Fixed {
    if axis == 0 { at.x } else { at.y }
}

/// The pixels that a move enters, negative towards the low end. A fraction of a pixel counts, so a
/// body at rest touches its floor in every tick.
fn reach(from: Fixed, to: Fixed) -> i32 {
    let end = if to > from { -(-to).floor() } else { to.floor() };
    end - from.floor()
}
