//! The test of one pair, and contact memory.

use super::{Model, Tested, is_negative, less, less_as_word};
use crate::collision::exact::spec::{Areas as PairAreas, Spec};
use crate::collision::exact::{Kind, Step, Step::*};
use beamtime::collision::Moment;
use beamtime::math::{IVec2, Rect, ivec2};
use std::sync::Arc;

/// A rank and a target.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub rank: usize,
    pub place: usize,
}

/// A path that has been mirrored, with its box, so that it goes up on both axes.
struct Approach {
    start: IVec2,
    end: IVec2,
    /// The open intervals in which the target touches.
    near: IVec2,
    far: IVec2,
}

impl Approach {
    fn new(start: IVec2, end: IVec2, area: Rect) -> Self {
        let backward = end.cmplt(start);
        let turn = |forward: IVec2, mirrored: IVec2| IVec2::select(backward, -mirrored, forward);
        let (low, high) = (area.min - 1, area.max);
        Self {
            start: turn(start, start),
            end: turn(end, end),
            near: turn(low, high),
            far: turn(high, low),
        }
    }
}

fn signed(offset: [u8; 2]) -> IVec2 {
    ivec2(offset[0].cast_signed().into(), offset[1].cast_signed().into())
}

fn fits_byte(difference: i32) -> bool {
    i8::try_from(difference).is_ok()
}

impl Model {
    pub(super) fn test(&mut self, pair: Pair, spec: &Spec) -> Kind {
        if !self.check(Contact, self.targets[pair.place].contacts & self.bit(pair) != 0) {
            return self.meet(pair, spec);
        }
        self.count([Jump]);
        if self.check(Compare, !self.careful) {
            return self.hold(pair, spec);
        }
        let is_close = self.check(Recheck, self.was_close_in_x(pair))
            && self.check(Wrapped, self.is_close_in_y(pair));
        self.count([Jump]);
        let kind = if is_close { self.search(pair, spec) } else { self.end(pair, spec) };
        self.note(pair, kind == Kind::Touch);
        kind
    }

    /// Tests a pair that was apart.
    pub(super) fn meet(&mut self, pair: Pair, spec: &Spec) -> Kind {
        let time = self.may_meet(pair).then(|| self.sweep(pair, spec)).flatten();
        let time = time.filter(|_| self.check(Wrapped, self.is_close_in_y(pair)));
        self.note(pair, time.is_some());
        let Some(time) = time else {
            self.count([Jump]);
            return self.classify(pair, spec);
        };
        self.targets[pair.place].contacts ^= self.bit(pair);
        let place = self.hit_times.partition_point(|&other| other <= time);
        for step in [Earlier, Order, MoveHit] {
            self.tally.add(step, self.hit_times.len() - place);
        }
        self.count_if(Order, place > 0);
        self.count([Start, Earlier, ListHit]);
        self.hit_times.insert(place, time);
        self.search(pair, spec)
    }

    /// Tests a pair that was in contact.
    pub(super) fn hold(&mut self, pair: Pair, spec: &Spec) -> Kind {
        self.count([Hold]);
        let kind = self.search(pair, spec);
        self.note(pair, kind == Kind::Touch);
        kind
    }

    /// Ends the contact of a pair that is known to be apart.
    pub(super) fn part(&mut self, pair: Pair) {
        self.count([Step::Part]);
        self.targets[pair.place].contacts ^= self.bit(pair);
    }

    pub(super) fn note(&mut self, pair: Pair, touched: bool) {
        let shot = self.roster.shot(self.ranks[pair.rank].slot);
        self.tested
            .push(Tested { indices: [shot.index, self.roster.targets[pair.place].index], touched });
    }

    /// Whether `offset` is in `area`, by a check of x that costs `step`, and one of y.
    pub(super) fn is_in(&mut self, step: Step, offset: [u8; 2], area: Rect) -> bool {
        let [x, y] = less_as_word(offset, area.min.to_array().map(|side| side as u8));
        self.check(step, i32::from(x) < area.size().x)
            && self.check(Bound, i32::from(y) < area.size().y)
    }

    /// The target's offset from the envelope's corner at the start of the tick.
    pub(super) fn start_offset(&self, pair: Pair) -> [u8; 2] {
        let shot = self.roster.shot(self.ranks[pair.rank].slot);
        less(self.roster.targets[pair.place].before, self.layout.corner(shot.before))
    }

    pub(super) fn end_offset(&self, pair: Pair) -> [u8; 2] {
        less(self.roster.targets[pair.place].now, self.ranks[pair.rank].corner)
    }

    fn bit(&self, pair: Pair) -> u16 {
        1 << self.ranks[pair.rank].slot
    }

    fn was_close_in_x(&self, pair: Pair) -> bool {
        let shot = self.roster.shot(self.ranks[pair.rank].slot);
        fits_byte(signed(self.roster.targets[pair.place].before).x - signed(shot.before).x)
    }

    fn is_close_in_y(&self, pair: Pair) -> bool {
        let (height, corner) =
            (self.roster.targets[pair.place].now[1], self.ranks[pair.rank].corner[1]);
        fits_byte(i32::from(height) - i32::from(corner))
    }

    fn load_areas(&mut self, pair: Pair, spec: &Spec) -> Arc<PairAreas> {
        self.count([Areas]);
        self.count_if(PickShape, self.picks_shape);
        let shot = self.roster.shot(self.ranks[pair.rank].slot);
        let shapes = [shot.shape, self.roster.targets[pair.place].shape];
        self.areas.entry(shapes).or_insert_with(|| spec.areas(&self.layout, shapes).into()).clone()
    }

    /// Whether the target was not to one side of the envelope all through the tick.
    fn may_meet(&mut self, pair: Pair) -> bool {
        let ([start, _], [end, _]) = (self.start_offset(pair), self.end_offset(pair));
        let width = self.layout.size()[0];
        self.check(Meet, self.was_close_in_x(pair))
            && (self.check(Before, end < width)
                || self.check(Compare, !is_negative(start & end))
                    && [start, end]
                        .into_iter()
                        .any(|x| self.check(Short, is_negative(x.wrapping_sub(width)))))
    }

    /// When the target first enters one of the boxes, if it does.
    fn sweep(&mut self, pair: Pair, spec: &Spec) -> Option<Moment> {
        let areas = self.load_areas(pair, spec);
        let (start, end) = (signed(self.start_offset(pair)), signed(self.end_offset(pair)));
        let step = end - start;
        if !(self.check(AimX, fits_byte(step.x)) && self.check(AimY, fits_byte(step.y))) {
            return None;
        }
        self.tally.add(Nudge, usize::from(step.x < 0) + usize::from(step.y < 0));
        self.count([Aimed, Move, Jump, Compare]);
        self.tally
            .add(BoxX, self.box_count - areas.boxes.iter().filter(|area| !area.is_empty()).count());
        let mut first: Option<Moment> = None;
        for &area in areas.boxes.iter().filter(|area| !area.is_empty()) {
            let Some(time) = self.cross(&Approach::new(start, end, area)) else { continue };
            self.count([Compare]);
            self.count_if(Sooner, first.is_some());
            let is_first = first.is_none_or(|first| time < first);
            self.count([if is_first { Take } else { Jump }]);
            first = if is_first { Some(time) } else { first };
        }
        first
    }

    fn cross(&mut self, path: &Approach) -> Option<Moment> {
        let Approach { start, end, near, far } = *path;
        let bounds_meet = self.check(BoxX, end.x > near.x)
            && self.check(Bound, end.y > near.y)
            && self.check(BoxX, start.x < far.x)
            && self.check(Bound, start.y < far.y);
        if !bounds_meet {
            return None;
        }
        self.count([Jump, Distance, Distance]);
        let (speed, entry, exit) = (end - start, near - start, far - start);
        let axis = match (entry.x > 0, entry.y > 0) {
            (false, false) => return self.check(AtStart, true).then_some(Moment::ZERO),
            (true, true) => usize::from(self.check(Cross, entry.x * speed.y <= entry.y * speed.x)),
            (_, on_y) => usize::from(on_y),
        };
        let other = 1 - axis;
        let enters = self.check(Enters, end[other] < far[other])
            || self.check(Cross, entry[axis] * speed[other] < exit[other] * speed[axis]);
        self.count_if(Jump, !enters);
        enters.then(|| Moment::new(entry[axis] as u64, speed[axis] as u64))
    }

    /// Keeps the pair's contact if the target is in one of the boxes, and ends it if not.
    fn search(&mut self, pair: Pair, spec: &Spec) -> Kind {
        let areas = self.load_areas(pair, spec);
        let boxes = areas.boxes.iter().copied().chain(std::iter::repeat(Rect::EMPTY));
        match self.find_area(pair, boxes.take(self.box_count)) {
            true => Kind::Touch,
            false => self.end(pair, spec),
        }
    }

    fn end(&mut self, pair: Pair, spec: &Spec) -> Kind {
        self.count([Ended]);
        self.targets[pair.place].contacts ^= self.bit(pair);
        self.classify(pair, spec)
    }

    fn find_area(&mut self, pair: Pair, mut areas: impl Iterator<Item = Rect>) -> bool {
        let offset = self.end_offset(pair);
        let Some(area) = areas.find(|&area| self.is_in(AreaX, offset, area)) else { return false };
        self.count([if self.is_cursor() { Prove } else { Return }]);
        self.targets[pair.place].proof = area;
        true
    }

    /// Where a target that does not touch stands. Only the cursor needs to know.
    fn classify(&mut self, pair: Pair, spec: &Spec) -> Kind {
        if !self.is_cursor() {
            self.count([Return]);
            return Kind::Clear;
        }
        let ([x, y], [width, height]) = (self.end_offset(pair), self.layout.size());
        self.count([Classify, Short]);
        if x >= width || y >= height {
            self.count([Answer]);
            return if x < width {
                Kind::Over
            } else if is_negative(x) {
                Kind::Left
            } else {
                Kind::Right
            };
        }
        let areas = self.load_areas(pair, spec);
        if !self.find_area(pair, areas.clear.into_iter()) {
            self.count([Unproved]);
            self.targets[pair.place].proof = Rect::EMPTY;
        }
        Kind::Clear
    }
}
