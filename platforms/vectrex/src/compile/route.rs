//! Searches for the order, direction and speed in which a shape's lines are cheapest to draw.

use super::ramps::Line;
use glam::IVec2;
use std::ops::RangeInclusive;

/// The most points that the improvement of one route may price, which bounds the compiler's time.
const EFFORT: usize = 8_000;

/// How one line is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Visit {
    line: usize,
    /// The point at which a closed line starts.
    start: usize,
    backwards: bool,
}

/// A way to draw some lines.
#[derive(Clone)]
pub(super) struct Route<'a> {
    lines: &'a [Line],
    visits: Vec<Visit>,
    /// The usual time of a ramp.
    pub ramp: i32,
}

impl<'a> Route<'a> {
    /// The lines as they were written.
    pub fn as_written(lines: &'a [Line], ramp: i32) -> Self {
        let visits = (0..lines.len()).map(|line| Visit { line, start: 0, backwards: false });
        Self { lines, visits: visits.collect(), ramp }
    }

    /// The route with the lowest `price` that a short search finds. It does not go on to improve
    /// one whose price is `hopeless` or more.
    pub fn cheapest(
        lines: &'a [Line],
        (ramps, hopeless): (RangeInclusive<i32>, u32),
        price: impl Fn(&Self) -> u32,
    ) -> Self {
        let written = Self::as_written(lines, *ramps.start());
        let at_best_speed = |route: &Self| {
            let speeds = ramps.clone().map(|ramp| Self { ramp, ..route.clone() });
            speeds.map(|route| (price(&route), route)).min_by_key(|(price, _)| *price)
        };
        let seeds = [written.nearest_first(), written.left_to_right(), written.clone()];
        let best = seeds.iter().filter_map(at_best_speed).min_by_key(|(price, _)| *price);
        let Some((mut lowest, mut best)) = best else { return written };
        if lowest >= hopeless {
            return best;
        }

        let mut tries = EFFORT / lines.iter().map(Vec::len).sum::<usize>().max(1);
        loop {
            let before = lowest;
            for change in changes(lines).take(tries) {
                let route = best.changed(change);
                let price = price(&route);
                if price < lowest {
                    (lowest, best) = (price, route);
                }
                tries -= 1;
            }
            (lowest, best) = at_best_speed(&best).unwrap_or((lowest, best));
            if lowest == before {
                return best;
            }
        }
    }

    /// The points of each line, in the order of drawing.
    pub fn lines(&self) -> impl Iterator<Item = impl Iterator<Item = IVec2>> {
        self.visits
            .iter()
            .map(move |&visit| (0..self.lines[visit.line].len()).map(move |n| self.point(visit, n)))
    }

    fn point(&self, Visit { line, start, backwards }: Visit, n: usize) -> IVec2 {
        let line = &self.lines[line];
        let n = if backwards { line.len() - 1 - n } else { n };
        line[if start == 0 { n } else { (n + start) % (line.len() - 1) }]
    }

    fn end(&self, visit: Visit) -> IVec2 {
        self.point(visit, self.lines[visit.line].len() - 1)
    }

    fn nearest_first(&self) -> Self {
        let (mut left, mut visits, mut at) = (self.visits.clone(), Vec::new(), IVec2::ZERO);
        while let Some((index, visit)) = (left.iter().enumerate())
            .flat_map(|(index, visit)| ways(self.lines, visit.line).map(move |way| (index, way)))
            .min_by_key(|&(_, way)| (self.point(way, 0) - at).abs().max_element())
        {
            left.remove(index);
            visits.push(visit);
            at = self.end(visit);
        }
        Self { visits, ..self.clone() }
    }

    /// Every line downwards, so that a row of equal strokes becomes a zigzag of two repeated ramps.
    fn left_to_right(&self) -> Self {
        let mut route = self.clone();
        for visit in &mut route.visits {
            visit.backwards = self.point(*visit, 0).y < self.end(*visit).y;
        }
        route.visits.sort_by_key(|&visit| self.point(visit, 0).x);
        route
    }

    fn changed(&self, change: Change) -> Self {
        let mut route = self.clone();
        match change {
            Change::Way(way) => {
                route
                    .visits
                    .iter_mut()
                    .filter(|visit| visit.line == way.line)
                    .for_each(|visit| *visit = way);
            }
            Change::Reverse(first, last) => {
                route.visits[first..=last].reverse();
                route.visits[first..=last].iter_mut().for_each(|visit| visit.backwards ^= true);
            }
            Change::Postpone(first, last) => route.visits[first..=last].rotate_left(1),
            Change::Advance(first, last) => route.visits[first..=last].rotate_right(1),
        }
        route
    }
}

/// A small change to a route. The pairs are places in its order.
#[derive(Clone, Copy)]
enum Change {
    Way(Visit),
    Reverse(usize, usize),
    Postpone(usize, usize),
    Advance(usize, usize),
}

fn changes(lines: &[Line]) -> impl Iterator<Item = Change> {
    let count = lines.len();
    let spans = (0..count).flat_map(move |first| (first + 1..count).map(move |last| (first, last)));
    let orders = [Change::Reverse, Change::Postpone, Change::Advance]
        .into_iter()
        .flat_map(move |change| spans.clone().map(move |(first, last)| change(first, last)));
    (0..count).flat_map(|line| ways(lines, line)).map(Change::Way).chain(orders)
}

/// The ways to draw one line: in either direction, and from any corner if it is closed.
fn ways(lines: &[Line], line: usize) -> impl Iterator<Item = Visit> + use<> {
    let points = &lines[line];
    let starts =
        if points.len() > 2 && points.first() == points.last() { points.len() - 1 } else { 1 };
    (0..starts)
        .flat_map(move |start| [false, true].map(|backwards| Visit { line, start, backwards }))
}
