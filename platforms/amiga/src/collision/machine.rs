//! The Amiga's side of the engine's collision: its strategies, and prices for what has no routine.

use super::model::Model;
use super::strategy::Routine;
use super::{Method, bound};
use beamtime::budget::Price;
use beamtime::collision::{Body, CollisionModel, Groups, Meter, Op, Strategy, StrategyKind, Touch};

impl CollisionModel for Model {
    /// These are for the work that the rules' own routines do not do.
    fn price(&self, op: Op) -> Price {
        match op {
            // jsr 20; movem.l (a0),d0-d3 44; rts 16
            Op::Rule => Price::estimated("a strategy that has no routine", 80),
            // move.w next(a1),a1 12; on each axis the six instructions of swept_edges, 60; dbra 10
            Op::Body => Price::estimated("a strategy that has no routine", 142),
            // Two edges, as is usual: move.w 12; sub.w 12; cmp.w 4; bge.s 8. Then dbra 10.
            Op::Bounds => Price::estimated("comparing boxes", 82),
            // Twice move.w 12, sub.w 12; movem.w 32; four times add.w 4, cmp.w 8, ble.s 8
            Op::Overlap => Price::estimated("comparing boxes", 160),
            // The same at the start of the tick; twice mulu 70; cmp.l 6; bcc.s 8
            Op::Sweep => Price::estimated("sweeping boxes", 2 * 160 + 154),
            // The listings of find_contact, 120, and of add_contact and start_contact, 380.
            Op::Start => Price::estimated("remembering contacts", 120 + 380),
            // find_contact, and one pass of end_contacts that keeps it, 54, or ends it, 220.
            Op::Keep => Price::estimated("remembering contacts", 120 + 54),
            Op::End => Price::estimated("remembering contacts", 220),
            // move.w (a1)+,d0 8; sub.w d2,d0 4; bpl.s 8; neg.w d0 4; cmp.w d4,d0 4; bhi.s 10
            Op::Axis => Price::estimated("axis", 38),
            // add.w d0,d0 4
            Op::Double => Price::estimated("double", 4),
            // Twice add.l step,d0 8; move.l d0,d2 4; swap d2 4
            Op::Position => Price::estimated("position", 32),
            // One step of start_contact's insertion.
            Op::Order => Price::estimated("putting hits in order", 50),
            // The routines have found the time. For the normal, on each axis: move.w step,d0 12;
            // muls time 70; swap 4; add.w start,d0 12; then the two depths, 4 times move.w 12,
            // sub.w 12; cmp.w 4; bcc.s 8; twice moveq 4.
            Op::Impact => Price::estimated("the normal of a hit", 2 * 98 + 96 + 20),
            // Three times move.l (a0)+,(a1)+ 20; move.l shape(a0),(a1)+ 24; dbra 10
            Op::Store => Price::estimated("storing paths while it waits", 94),
            // For each body and axis: move.w n(a0),d0 12; add.w n(a1),d0 12; move.w d0,(a2)+ 8;
            // sub.w last,d0 4; move.w d0,(a2)+ 8. For the cells under a body instead, the same
            // count: 4 times move.w 12, add.w 12, asr.w 14; add.w 4; movea.l 18. Then dbra 10.
            Op::Leg => Price::estimated("paths that wrap or bend", 4 * 44 + 10),
            // movem.w (a0)+,d0-d1 20; 4 times move.w 4, muls 70; twice add.l 8, swap 4,
            // move.w d0,(a1)+ 8; dbra 10
            Op::Turn => Price::estimated("shapes that turn", 20 + 4 * 74 + 2 * 20 + 10),
            // move.b (a1)+,d0 8; lsl.w #2,d0 10; move.l 0(a2,d0.w),d1 18; beq.s 8; add.w tile,d2 4; dbra 10
            Op::Cell => Price::estimated("cells under a path that bends", 58),
            // For each axis: move.w step,d0 12; muls time 70; asr.l #8 24; add.l from,d0 18;
            // move.l d0,n(a0) 16. The mirror: 4 times move.w 12, muls 70; add.l 8; bpl.s 8;
            // twice sub.l d0,n(a0) 24. The rest of the step: neg.b 4; move.b d0,n(a0) 12.
            Op::Rebound => Price::estimated("a rebound", 2 * 140 + 4 * 82 + 16 + 48 + 16),
        }
    }

    fn auto(&self) -> Box<dyn Strategy> {
        self.strategy(StrategyKind::Auto)
    }

    fn strategy(&self, kind: StrategyKind) -> Box<dyn Strategy> {
        match kind.portable() {
            Some(portable) if kind == StrategyKind::RoundRobin => portable,
            _ => Box::new(Routine::new(self.clone(), kind)),
        }
    }

    fn test_shapes(&self, a: &Body, b: &Body, meter: &mut Meter) -> Option<Touch> {
        self.time_pair([a, b], Method::Shapes, meter);
        a.sweep(b)
    }

    fn bound_shapes(&self, groups: &Groups, tests: usize, meter: &mut Meter) {
        bound::count_tests(groups, tests, Method::Shapes, meter);
    }
}
