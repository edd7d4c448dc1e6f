//! The 68000's prices for the engine's named operations, and its own strategies.

use super::narrow;
use super::pixels::Pixels;
use super::search::Search;
use crate::m68k::{contacts, glue, sweep};
use beamtime::budget::{Cycles, Price};
use beamtime::collision::{Body, CollisionModel, Groups, Meter, Op, Strategy, StrategyKind, Touch};

/// Collision on the 68000.
pub(crate) struct Model;

/// Cycles that came from the paths of measured routines.
pub(super) fn measured(cycles: Cycles) -> Price {
    Price::measured("68000 routine", cycles.0)
}

impl CollisionModel for Model {
    /// Where a routine has several paths, this is the dearest. The Amiga's own strategies and tests
    /// charge the path that is taken instead.
    fn price(&self, op: Op) -> Price {
        match op {
            Op::Rule | Op::Body => glue::ARGUMENTS,
            Op::Bounds | Op::Overlap => measured(sweep::most_standing()),
            Op::Sweep => measured(sweep::most()),
            Op::Start => measured(contacts::TOUCHED + contacts::STARTED + contacts::KEPT),
            Op::Keep => measured(contacts::TOUCHED + contacts::KEPT),
            Op::End => measured(contacts::TOUCHED + contacts::ENDED),
            // move.w (a1)+,d0 8; sub.w d2,d0 4; bpl.s 8; neg.w d0 4; cmp.w d4,d0 4; bhi.s 10
            Op::Axis => Price::estimated("axis", 38),
            // add.w d0,d0 4
            Op::Double => Price::estimated("double", 4),
            // Twice add.l step,d0 8; move.l d0,d2 4; swap d2 4
            Op::Position => Price::estimated("position", 32),
            // The time, as for an impact, and one step of an insertion sort:
            // cmp.w -(a0),d0 10; bcc.s 8; move.l 2(a0),8(a0) 28; move.w (a0),6(a0) 16; dbra 10
            Op::Order => Price::estimated("order", IMPACT + 72),
            Op::Impact => Price::estimated("impact", IMPACT),
            // Three times move.l (a0)+,(a1)+ 20; move.l shape(a0),(a1)+ 24; dbra 10
            Op::Store => Price::estimated("store", 94),
            // For each body and axis: move.w n(a0),d0 12; add.w n(a1),d0 12; move.w d0,(a2)+ 8;
            // sub.w last,d0 4; move.w d0,(a2)+ 8. For the cells under a body instead, the same
            // count: 4 times move.w 12, add.w 12, asr.w 14; add.w 4; movea.l 18. Then dbra 10.
            Op::Leg => Price::estimated("leg", 4 * 44 + 10),
            // movem.w (a0)+,d0-d1 20; 4 times move.w 4, muls 70; twice add.l 8, swap 4,
            // move.w d0,(a1)+ 8; dbra 10
            Op::Turn => Price::estimated("turn", 20 + 4 * 74 + 2 * 20 + 10),
            // move.b (a1)+,d0 8; lsl.w #2,d0 10; move.l 0(a2,d0.w),d1 18; beq.s 8; add.w tile,d2 4; dbra 10
            Op::Cell => Price::estimated("cell", 58),
            // For each axis: move.w step,d0 12; muls time 70; asr.l #8 24; add.l from,d0 18;
            // move.l d0,n(a0) 16. The mirror: 4 times move.w 12, muls 70; add.l 8; bpl.s 8;
            // twice sub.l d0,n(a0) 24. The rest of the step: neg.b 4; move.b d0,n(a0) 12.
            Op::Rebound => Price::estimated("rebound", 2 * 140 + 4 * 82 + 16 + 48 + 16),
        }
    }

    fn auto(&self) -> Box<dyn Strategy> {
        self.strategy(StrategyKind::Auto)
    }

    fn strategy(&self, kind: StrategyKind) -> Box<dyn Strategy> {
        match kind.portable() {
            Some(portable) if kind == StrategyKind::RoundRobin => portable,
            _ => Box::new(Search::new(kind)),
        }
    }

    fn test_shapes(&self, a: &Body, b: &Body, meter: &mut Meter) -> Option<Touch> {
        narrow::test(a, b, &mut Pixels::Rows, meter)
    }

    fn bound_shapes(&self, groups: &Groups, tests: usize, meter: &mut Meter) {
        narrow::bound(groups, tests, &Pixels::Rows, meter);
    }
}

/// Both axes of `sweep` again, 188; then for each, sub.w 4; swap 4; clr.w 4; divu 140; and
/// cmp.w 4; bcc.s 10; moveq twice 8 for the later of the two and its normal.
const IMPACT: u32 = 514;
