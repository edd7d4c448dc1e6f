//! The exact sweep of a target through a shot's boxes, unrolled for each of the four directions.

use super::proof::interval;
use super::{Routine, SLOT_BITS};
use crate::collision::cursor::areas::CLEAR_AREAS;
use crate::collision::cursor::coder::Coder;
use crate::collision::cursor::{Step, Step::*};
use crate::m6809::{Index::X, Label, Operand, dir, ext, imm};

/// One box, seen from one direction.
#[derive(Clone, Copy)]
struct Approach {
    /// The box's number.
    number: i32,
    /// The offset of its open intervals from X.
    offset: i32,
    /// The intervals themselves, if the routine has no other shapes.
    known: Option<[u8; 4]>,
    /// Whether the target moves towards lower values, on each axis.
    backward: [bool; 2],
}

impl Approach {
    fn near(self, axis: usize) -> Operand {
        self.edge(axis, self.backward[axis])
    }

    fn far(self, axis: usize) -> Operand {
        self.edge(axis, !self.backward[axis])
    }

    fn edge(self, axis: usize, is_high: bool) -> Operand {
        let byte = axis + 2 * usize::from(is_high);
        self.known.map_or(X.at(self.offset + byte as i32), |edges| imm(edges[byte]))
    }

    /// Begins a step that reads an edge.
    fn step<'a, 'b>(self, c: &'a mut Coder<'b>, step: Step) -> &'a mut Coder<'b> {
        c.step(step.reading_edges(self.known.is_some()))
    }

    /// After comparing a place with an edge, branches if it has not passed the edge.
    fn unless_past(self, c: &mut Coder, axis: usize, to: Label) {
        _ = if self.backward[axis] { c.bge(to) } else { c.ble(to) };
    }

    /// After comparing a place with an edge, branches if it has reached the edge.
    fn if_reached(self, c: &mut Coder, axis: usize, to: Label) {
        _ = if self.backward[axis] { c.ble(to) } else { c.bge(to) };
    }
}

impl Routine {
    /// Goes on at `hit`, with the time and number of the first box; at `at_once`, if the path starts
    /// in a box; or else at `apart`.
    pub(super) fn sweep(&self, c: &mut Coder) {
        let v = self.scratch;
        let directions = [[false, false], [false, true], [true, false], [true, true]];
        let starts = directions.map(|_| c.label("direction"));
        let [leftward, far_side, swept, missed] =
            c.labels(["leftward", "far side", "swept", "missed"]);
        if !self.layout.coded {
            self.load_areas(c);
        }
        c.step(AimX).clr(dir(v.best + 1)).ldd(dir(v.end)).suba(dir(v.start)).bvs(far_side);
        c.step(AimY).bmi(leftward);
        for (half, starts) in starts.chunks(2).enumerate() {
            let downward = c.label("downward");
            if half == 1 {
                c.place(leftward);
            }
            c.subb(dir(v.start + 1)).bvs(far_side);
            c.step(Aimed).bmi(downward).jmp(ext(starts[0])).place(downward).jmp(ext(starts[1]));
        }
        c.step_at(far_side, Jump).jmp(ext(self.pair.apart));
        for (backward, start) in directions.into_iter().zip(starts) {
            c.place(start);
            self.sweep_towards(c, backward, swept);
        }
        c.step_at(missed, Jump).jmp(ext(self.pair.apart));
        c.step_at(swept, Compare).lda(dir(v.best + 1)).beq(missed);
    }

    fn sweep_towards(&self, c: &mut Coder, backward: [bool; 2], swept: Label) {
        let v = self.scratch;
        if backward[0] {
            c.step(Nudge).nega();
        }
        if backward[1] {
            c.step(Nudge).negb();
        }
        c.step(Move).std(dir(v.speed));
        let intervals = 1 + 4 * (self.box_count + CLEAR_AREAS as i32);
        let boxes: Vec<_> = (0..self.box_count)
            .map(|number| {
                let known =
                    self.shapes.codes().map(|codes| interval(&codes.boxes[number as usize]));
                let approach = Approach { number, offset: intervals + 4 * number, known, backward };
                let [cross, next] = c.labels(["cross", "next box"]);
                approach.step(c, BoxX).ldd(dir(v.end)).cmpa(approach.near(0));
                approach.unless_past(c, 0, next);
                approach.step(c, Bound).cmpb(approach.near(1));
                approach.unless_past(c, 1, next);
                approach.step(c, BoxX).ldd(dir(v.start)).cmpa(approach.far(0));
                approach.if_reached(c, 0, next);
                approach.step(c, Bound).cmpb(approach.far(1));
                approach.if_reached(c, 1, next);
                c.step(Jump).jmp(ext(cross)).place(next);
                (approach, cross, next)
            })
            .collect();
        c.step(Jump).jmp(ext(swept));
        for (approach, cross, next) in boxes {
            c.place(cross);
            self.cross(c, approach, next);
        }
    }

    /// Loads A with the distance from the start of the path to `edge`.
    fn distance(&self, c: &mut Coder, approach: Approach, axis: usize, edge: Operand) {
        let start = dir(self.scratch.start + axis as i32);
        _ = if approach.backward[axis] { c.lda(start).suba(edge) } else { c.lda(edge).suba(start) };
    }

    /// For a box that the path's bounds meet: finds when it is entered, if it is.
    fn cross(&self, c: &mut Coder, approach: Approach, next: Label) {
        let v = self.scratch;
        let [from_side, timed, take] = c.labels(["from the side", "timed", "take"]);
        let enters = c.labels(["enters on x", "enters on y"]);
        let to_near = |c: &mut Coder, axis| self.distance(c, approach, axis, approach.near(axis));
        to_near(approach.step(c, Distance), 0);
        c.bgt(from_side);
        to_near(approach.step(c, Distance), 1);
        c.bgt(enters[1]);
        c.step(AtStart).lda(imm(approach.number << SLOT_BITS)).jmp(ext(self.pair.at_once));

        c.place(from_side);
        to_near(approach.step(c, Distance), 1);
        c.ble(enters[0]);
        approach.step(c, Cross).ldb(dir(v.speed)).mul().std(dir(v.product));
        to_near(c, 0);
        c.ldb(dir(v.speed + 1)).mul().cmpd(dir(v.product)).bhi(enters[0]);

        for (axis, other) in [(1, 0), (0, 1)] {
            c.place(enters[axis]);
            to_near(approach.step(c, Enters), axis);
            c.ldb(dir(v.speed + axis as i32)).std(dir(v.time));
            c.ldb(dir(v.end + other as i32)).cmpb(approach.far(other));
            _ = if approach.backward[other] { c.bgt(timed) } else { c.blt(timed) };
            approach.step(c, Cross).ldb(dir(v.speed + other as i32)).mul().std(dir(v.product));
            self.distance(c, approach, other, approach.far(other));
            c.ldb(dir(v.speed + axis as i32)).mul().cmpd(dir(v.product)).bhi(timed);
            c.step(Jump).jmp(ext(next));
        }

        c.step_at(timed, Compare).ldb(dir(v.best + 1)).beq(take);
        c.step(Sooner).lda(dir(v.time)).mul().std(dir(v.product));
        c.lda(dir(v.best)).ldb(dir(v.time + 1)).mul().cmpd(dir(v.product)).bhi(take);
        c.step(Jump).jmp(ext(next));
        c.step_at(take, Take).ldd(dir(v.time)).std(dir(v.best));
        c.lda(imm(approach.number << SLOT_BITS)).sta(dir(v.who)).jmp(ext(next));
    }
}
