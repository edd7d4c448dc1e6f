//! Whether two figures touch on their paths: exactly where the rules of contact are exact, and
//! otherwise within their margins.

use super::figure::Figure;
use super::geometry::{Frame, Point};
use beamtime::collision::sweep;
use beamtime::prelude::*;

/// How near a turning shape may come to one that stands, or how deep, with either answer right.
const MARGIN: f64 = 1.0;
/// What is added where the two also move or are both turned, or a mask or a zoom is rounded to whole units.
const ROUNDING: f64 = 1.0;
/// What is added for a turn that moves the rim by under a unit, and so is not swept.
const SLOW_TURN: f64 = 0.75;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Answer {
    #[default]
    No,
    Either,
    Yes,
}

impl Answer {
    pub fn and(self, other: Self) -> Self {
        self.min(other)
    }

    pub fn allows(self, fact: bool) -> bool {
        self == Self::Either || self == fact.into()
    }

    fn of_gap(gap: f64, margin: f64) -> Self {
        if gap.abs() <= margin { Self::Either } else { (gap < 0.0).into() }
    }
}

impl From<bool> for Answer {
    fn from(fact: bool) -> Self {
        if fact { Self::Yes } else { Self::No }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Verdict {
    pub touches: Answer,
    pub at_start: Answer,
    pub at_end: Answer,
    pub sort: Sort,
}

/// What a pair was doing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sort {
    pub is_exact: bool,
    pub turns: bool,
    pub wraps: bool,
    pub slides: bool,
    pub has_parent: bool,
    pub has_cells: bool,
    pub was_put_back: bool,
}

/// One entity's move against its parent.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub from: Point,
    pub corner: Option<Point>,
    /// Where it would have ended but for a wrap, and what that added.
    pub to: Point,
    pub wrapped_by: Point,
    pub flip: Flip,
    pub zoom: f64,
    pub angle: f64,
    pub turn: f64,
    pub was_put_back: bool,
}

impl Move {
    fn corner_time(&self) -> Option<f64> {
        let (first, second) =
            ((self.corner? - self.from).length(), (self.to - self.corner?).length());
        Some(first / (first + second))
    }

    fn frame(&self, time: f64, has_wrapped: bool) -> Frame {
        let at = match self.corner.zip(self.corner_time()) {
            Some((corner, when)) if time < when => self.from.towards(corner, time / when),
            Some((corner, when)) => corner.towards(self.to, (time - when) / (1.0 - when)),
            None => self.from.towards(self.to, time),
        };
        let at = if has_wrapped { at + self.wrapped_by } else { at };
        Frame::new(at, self.flip, self.zoom, self.angle - self.turn * (1.0 - time))
    }
}

/// A figure, and the moves that carry it, its oldest ancestor's first.
#[derive(Clone, Debug)]
pub struct Mover {
    pub figure: Figure,
    pub moves: Vec<Move>,
    /// What the camera adds at the start and the end.
    scroll: [Point; 2],
    /// Where it starts at each side of a wrap, and how far from there anything can touch it.
    starts: [Point; 2],
    range: f64,
}

/// A mover at one side of any wrap.
struct View<'a> {
    mover: &'a Mover,
    has_wrapped: bool,
    /// The parts of a unit that are dropped from its position at the start and at the end.
    fractions: [Point; 2],
}

impl Mover {
    pub fn new(figure: Figure, moves: Vec<Move>, scroll: [Point; 2]) -> Self {
        let mut mover = Self { figure, moves, scroll, starts: Default::default(), range: 0.0 };
        mover.starts = [false, true].map(|has_wrapped| mover.frame(0.0, has_wrapped).at);
        mover.range = mover.figure.reach(mover.zoom()) + mover.speed() + MARGIN + 3.0 * ROUNDING;
        mover
    }

    fn is_near(&self, other: &Self) -> bool {
        let range = self.range + other.range;
        self.starts.iter().any(|&one| other.starts.iter().any(|&two| (one - two).length() < range))
    }

    /// The box that it stays in, at each side of any wrap.
    pub fn bounds(&self) -> Vec<Rect> {
        let (reach, speed) = (self.figure.reach(self.zoom()), self.speed());
        let pieces = (speed / 4.0).ceil();
        let room = IVec2::splat((reach + MARGIN + 4.0 * ROUNDING) as i32 + 4);
        let around = |view: View| {
            let places = (0..=pieces as i32).map(|n| view.place(f64::from(n) / pieces));
            places.map(|at| rect(at.x, at.y, 1, 1)).fold(Rect::EMPTY, Rect::union).grown(room)
        };
        self.views().map(around).collect()
    }

    pub fn frame(&self, time: f64, has_wrapped: bool) -> Frame {
        let frames = self.moves.iter().map(|it| it.frame(time, has_wrapped));
        let mut frame = frames.reduce(|parent, child| parent.of_child(&child)).unwrap();
        frame.at = frame.at + self.scroll[0].towards(self.scroll[1], time);
        frame
    }

    fn any(&self, has: impl Fn(&Move) -> bool) -> bool {
        self.moves.iter().any(has)
    }

    fn wraps(&self) -> bool {
        self.any(|it| it.wrapped_by != Point::default())
    }

    fn views(&self) -> impl Iterator<Item = View<'_>> {
        let view = |has_wrapped| {
            let ends = [0.0, 1.0].map(|time| self.frame(time, has_wrapped).at);
            View { mover: self, has_wrapped, fractions: ends.map(|at| at - at.floor()) }
        };
        self.wraps().then_some(false).into_iter().chain([true]).map(view)
    }

    fn zoom(&self) -> f64 {
        self.moves.iter().map(|it| it.zoom).product()
    }

    fn stands(&self) -> bool {
        let is_still = |it: &Move| it.from == it.to && it.corner.is_none();
        let (own, ancestors) = self.moves.split_last().unwrap();
        is_still(own)
            && ancestors.iter().all(|it| is_still(it) && it.turn == 0.0)
            && self.scroll[0] == self.scroll[1]
    }

    /// Whether its shape is a whole number of units, and holds for the whole tick.
    fn is_upright(&self) -> bool {
        !self.any(|it| it.turn != 0.0 || it.angle % 64.0 != 0.0 || it.zoom % 1.0 != 0.0)
    }

    /// The furthest that any point of it can go in the tick.
    fn speed(&self) -> f64 {
        let (mut speed, mut reach) = (0.0, self.figure.reach(1.0));
        for it in self.moves.iter().rev() {
            let step = it.to - it.from;
            speed = (speed + reach * it.turn.abs() / 40.0) * it.zoom + step.0.abs() + step.1.abs();
            reach = reach * it.zoom + it.from.length().max(it.to.length()) + it.wrapped_by.length();
        }
        speed + (self.scroll[1] - self.scroll[0]).length() + 2.0
    }

    /// The error in its position and shape, beyond that of turning.
    fn doubt(&self) -> f64 {
        let (_, ancestors) = self.moves.split_last().unwrap();
        // The engine's sines have 16 bits, so it may round a position the other way.
        let is_on_an_edge = |view: View| {
            view.fractions
                .iter()
                .any(|it| [it.0, it.1].iter().any(|side| (side - 0.5).abs() > 0.47))
        };
        let is_slanted = ancestors.iter().any(|it| it.angle % 64.0 != 0.0 || it.turn != 0.0);
        let may_differ = is_slanted && self.views().any(is_on_an_edge)
            || ancestors.iter().any(|it| it.corner.is_some());
        let is_rounded = self.zoom() % 1.0 != 0.0 || matches!(self.figure, Figure::Pixels(_));
        let steps: f64 = self.moves.iter().map(|it| it.turn.abs()).sum();
        let rim =
            if let Figure::Circle(..) = self.figure { 0.0 } else { self.figure.reach(1.0) - 3.0 };
        let slow_turn =
            if steps > 0.0 && steps * rim * self.zoom() < 41.0 { SLOW_TURN } else { 0.0 };
        (f64::from(may_differ) * 1.5 + f64::from(is_rounded)) * ROUNDING + slow_turn
    }
}

impl View<'_> {
    fn frame(&self, time: f64) -> Frame {
        let mut frame = self.mover.frame(time, self.has_wrapped);
        frame.at = frame.at - self.fractions[0].towards(self.fractions[1], time);
        frame
    }

    fn place(&self, time: f64) -> IVec2 {
        (self.frame(time).at + Point(0.5, 0.5)).whole()
    }
}

impl Verdict {
    /// Whether the two may come within a pixel of each other.
    pub fn may_graze(a: &Mover, b: &Mover) -> bool {
        a.views().any(|one| b.views().any(|other| roughly([&one, &other])[0] != Answer::No))
    }

    /// Of two pieces of one body.
    pub fn or(self, other: Self) -> Self {
        let sort = if other.touches > self.touches { other.sort } else { self.sort };
        let [touches, at_start, at_end] = [
            (self.touches, other.touches),
            (self.at_start, other.at_start),
            (self.at_end, other.at_end),
        ]
        .map(|(one, other)| one.max(other));
        Self { touches, at_start, at_end, sort }
    }

    pub fn of(a: &Mover, b: &Mover) -> Self {
        let either = |has: &dyn Fn(&Mover) -> bool| has(a) || has(b);
        let slides = |it: &Mover| it.any(|it| it.corner.is_some());
        // Where anything else moves meanwhile, its place at the time of the corner is rounded.
        let bends_alone = |it: &Mover, other: &Mover| {
            !slides(it) || other.stands() && !it.any(|it| it.corner.is_none() && it.from != it.to)
        };
        let sort = Sort {
            is_exact: a.is_upright()
                && b.is_upright()
                && bends_alone(a, b)
                && bends_alone(b, a)
                && !(slides(a) && slides(b)),
            turns: either(&|it| it.any(|it| it.turn != 0.0)),
            wraps: either(&Mover::wraps),
            slides: either(&slides),
            has_parent: either(&|it| it.moves.len() > 1),
            has_cells: false,
            was_put_back: either(&|it| it.any(|it| it.was_put_back)),
        };
        let mut verdict = Self { sort, ..Self::default() };
        for one in a.views().filter(|_| a.is_near(b)) {
            for other in b.views() {
                let views = [&one, &other];
                let [touches, at_start, at_end] =
                    if sort.is_exact { exactly(views) } else { roughly(views) };
                let is_first = views.iter().all(|it| it.has_wrapped != it.mover.wraps());
                let is_last = views.iter().all(|it| it.has_wrapped);
                let (at_start, at_end) =
                    (at_start.and(is_first.into()), at_end.and(is_last.into()));
                verdict = verdict.or(Self { touches, at_start, at_end, sort });
            }
        }
        verdict
    }
}

/// Whether they touch at all, at the start, and at the end. The sweep of two plain shapes has an oracle of its own.
fn exactly(views @ [a, b]: [&View; 2]) -> [Answer; 3] {
    let corner = views.iter().flat_map(|it| &it.mover.moves).find_map(Move::corner_time);
    let gaps: Vec<_> = [0.0]
        .into_iter()
        .chain(corner)
        .chain([1.0])
        .map(|time| a.place(time) - b.place(time))
        .collect();
    let [one, other] = views.map(|it| it.mover.figure.shape(&it.frame(1.0)));
    let meet = |from: IVec2, to: IVec2| sweep(&one, &other, from, to - from).is_some();
    let (first, last) = (gaps[0], gaps[gaps.len() - 1]);
    [gaps.windows(2).any(|ends| meet(ends[0], ends[1])), meet(first, first), meet(last, last)]
        .map(Answer::from)
}

/// The same, from the gap between them at moments that are close enough together to miss nothing.
fn roughly(views @ [a, b]: [&View; 2]) -> [Answer; 3] {
    /// The most that the gap can change between two of those moments, unseen.
    const FINEST: f64 = 0.2;
    let moving = if a.mover.stands() && b.mover.stands() { 0.0 } else { ROUNDING };
    let both_turned = if a.mover.is_upright() || b.mover.is_upright() { 0.0 } else { ROUNDING };
    let margin = MARGIN + moving.max(both_turned) + a.mover.doubt() + b.mover.doubt();
    let reach: f64 = views.iter().map(|it| it.mover.figure.reach(it.mover.zoom())).sum();
    let (speed, mut pieces) = (a.mover.speed() + b.mover.speed(), [Vec::new(), Vec::new()]);
    let mut gap_at = |time: f64| {
        let frames = views.map(|it| it.frame(time));
        let between_circles = (frames[0].at - frames[1].at).length() - reach;
        if between_circles > margin + 1.0 {
            return between_circles;
        }
        (0..2).for_each(|n| views[n].mover.figure.pieces(&frames[n], &mut pieces[n]));
        let pairs =
            pieces[0].iter().flat_map(|one| pieces[1].iter().map(move |other| (one, other)));
        pairs.map(|(one, other)| one.gap(other, margin + 1.0)).fold(f64::MAX, f64::min)
    };
    let [at_start, at_end] = [0.0, 1.0].map(&mut gap_at);
    let (mut time, mut gap, mut least) = (0.0, at_start, at_start.min(at_end));
    while time < 1.0 && least >= -margin {
        let next_answer_at = if least > margin + FINEST { margin } else { -margin };
        time += (gap - next_answer_at).max(FINEST) / speed;
        gap = gap_at(time.min(1.0));
        least = least.min(gap);
    }
    let touches =
        Answer::of_gap(if least > 0.0 { (least - FINEST).max(0.0) } else { least }, margin);
    // A turn of under a unit is not swept, so the shape may start the tick that far round.
    [touches, Answer::of_gap(at_start, margin + ROUNDING), Answer::of_gap(at_end, margin)]
}
