//! Estimates for the collision work that has no routine: the articles' shortcuts, lookups, cutting
//! a path into legs, and the answers to a hit.

use beamtime::budget::Price;
use beamtime::collision::{Body, Groups, Meter, Op, Part, Shape, Touch};
use beamtime::math::Rect;

/// Comparing the box round a bent path with another body's, as `Op::Bounds` does.
pub(super) const UNLISTED_PAIR: Price = Price::estimated("paths that wrap, bend or wait", BOUNDS);

/// X and Y are at two bodies' records, and the direct page is on collision's variables. As in the
/// routines, pairs are chosen by the low bytes of their positions, and the rest is done in 16 bits.
pub(super) fn of(op: Op) -> Price {
    match op {
        // jsr 8; twice lda #page 2; tfr a,dp 6; then ldx first 6; beq 3; ldy first 7; beq 3; rts 5.
        Op::Rule => Price::estimated("a shortcut strategy", 8 + 2 * 8 + 24),
        // For each axis, as in `make_window`: lda 5; ldb 5; cmpb 5; bpl 3; adda n,u 5; addb n,u 5;
        // std 5. The body: ldu shape,x 6; ldx next,x 6; bne 3.
        Op::Body => Price::estimated("boxes round paths", 2 * 33 + 15),
        // Two of the four edges, as is usual: ldd <edge 5; cmpd n,x 8; bge 3.
        // To the next body: leax n,x 5; cmpx <end 6; bne 3.
        Op::Bounds => Price::estimated("comparing boxes", BOUNDS),
        // For each of four edges: ldd <offset 5; addd n,u 7; cmpd n,y 8; bge 3.
        // To the next pair of parts: leay n,y 5; dec <parts 6; bne 3.
        Op::Overlap => Price::estimated("testing shapes", OVERLAP),
        // The four edges again, and two comparisons of fractions.
        Op::Sweep => Price::estimated("sweeping shapes", OVERLAP + 2 * CROSS_MULTIPLY),
        // The bit, and ldx <hits 5; twice ldd <who 5; std ,x++ 8; stx <hits 5.
        Op::Start => Price::estimated("remembering contacts", CONTACT_BIT + 36),
        Op::Keep => Price::estimated("remembering contacts", CONTACT_BIT),
        // The bit, and ldx <ends 5; ldd <who 5; std ,x++ 8; stx <ends 5.
        Op::End => Price::estimated("remembering contacts", CONTACT_BIT + 23),
        // One comparison of times, and twice ldd -4,x 6; std ,x 6.
        Op::Order => Price::estimated("putting hits in order", CROSS_MULTIPLY + 24),
        Op::Impact => Price::estimated("the time and normal of hits", IMPACT),
        // Twice pulu d,y 9; std ,x++ 8; sty ,x++ 9; then cmpu <end 7; bne 3.
        Op::Store => Price::estimated("storing paths while it waits", 2 * 26 + 10),
        // For each body and axis: ldd n,x 6; addd n,u 7; std n,y 6. Then dec <legs 6; bne 3.
        Op::Leg => Price::estimated("paths that wrap, bend or wait", 4 * 19 + 9),
        // Four signed products: lda n,y 5; ldb ,x 4; mul 11; the sign 12; addd 6; std 5.
        Op::Turn => Price::estimated("shapes that turn quickly", 4 * 43),
        // ldb ,x+ 6; lda b,y 5; bne 3; dec <cells 6; bne 3.
        Op::Cell => Price::estimated("the cells of a map", 23),
        Op::Rebound => Price::estimated("stopping and bouncing", REBOUND),
        // ldb n,x 5; addb n,u 5; cmpb <edge 4; bge 3; and half of ldu shape,x 6; ldx next,x 6; bne 3.
        Op::Axis => Price::estimated("comparing edges or centres", 17 + 7),
        // aslb 2; rola 2.
        Op::Double => Price::estimated("comparing centres", 4),
        // For each axis: ldd <offset 5; addd <step 6; std <offset 5.
        Op::Position => Price::estimated("positions in between", 2 * 16),
    }
}

/// Two pieces of which one is no box: a point of each is turned, and two more are measured across
/// each of three bands. That is twenty signed products, as in `Op::Turn`.
const SLANTED: Price = Price::estimated("poses that have no table in ROM", OVERLAP + 20 * 43);
/// What a port's `impact.a09` and `bounce.a09` take for a ball that strikes one brick. A test there runs them.
pub(crate) const IMPACT: u32 = 784;
pub(crate) const REBOUND: u32 = 1_155;

const BOUNDS: u32 = 2 * 16 + 14;
const OVERLAP: u32 = 4 * 23 + 14;
/// Twice lda 4; ldb 4; mul 11; then std <product 5; cmpd <product 7; bls 3.
const CROSS_MULTIPLY: u32 = 2 * 19 + 15;
/// ldx <row 5; ldb n,y 5; abx 3; lda ,x 4; eora bit,y 5; sta ,x 4; bne 3.
const CONTACT_BIT: u32 = 29;

/// The boxes, discs and lines of a shape.
pub(super) fn piece_count(shape: &Shape) -> usize {
    let pieces = |part: &Part| match part {
        Part::Polyline(line) => line.points().len().saturating_sub(1).max(1),
        _ => 1,
    };
    shape.parts().iter().map(pieces).sum()
}

/// The pieces of `shape` that a walk compares with `window`, and those of them that meet it.
fn pieces_near(shape: &Shape, window: Rect) -> [usize; 2] {
    let (mut boxes, mut lines, mut near) = (0, 0, 0);
    for part in shape.parts() {
        boxes += 1;
        match part {
            _ if !part.bounds().overlaps(window) => {}
            Part::Polyline(line) => {
                let is_near = |area: Rect| {
                    boxes += 1;
                    area.overlaps(window)
                };
                for [from, to] in line.lines_near(is_near) {
                    lines += 1;
                    near += usize::from(
                        Rect { min: from.min(to), max: from.max(to) + 1 }.overlaps(window),
                    );
                }
            }
            _ => near += 1,
        }
    }
    [boxes + lines, near]
}

/// The test of two plain bodies, by the pieces that a walk of their shapes comes to.
pub(super) fn test_shapes(a: &Body, b: &Body, meter: &mut Meter) -> Option<Touch> {
    meter.count(Op::Bounds, 1);
    if !a.swept_bounds().overlaps(b.swept_bounds()) {
        return None;
    }
    let window = |seen: &Body, from: &Body| {
        let at = |offset| seen.shape.bounds().moved(offset);
        at(seen.at - from.at).union(at(seen.start() - from.start()))
    };
    let [[walked_a, near_a], [walked_b, near_b]] =
        [pieces_near(&a.shape, window(b, a)), pieces_near(&b.shape, window(a, b))];
    let are_boxes =
        |body: &Body| body.shape.parts().iter().all(|part| matches!(part, Part::Box(_)));
    meter.count(Op::Bounds, walked_a + walked_b - 2);
    match are_boxes(a) && are_boxes(b) {
        true if a.step == b.step => meter.count(Op::Overlap, near_a * near_b),
        true => meter.count(Op::Sweep, near_a * near_b),
        false => meter.charge(SLANTED, near_a * near_b),
    }
    a.sweep(b)
}

/// At least what `tests` calls of [`test_shapes`] come to.
pub(super) fn bound_shapes(groups: &Groups, tests: usize, meter: &mut Meter) {
    let most =
        |group: &[Body]| group.iter().map(|body| piece_count(&body.shape)).max().unwrap_or(0);
    let [a, b] = [most(&groups.a), most(&groups.b)];
    meter.count(Op::Bounds, tests.saturating_mul(2 * (a + b)));
    let is_box = |part: &Part| matches!(part, Part::Box(_));
    match groups.a.iter().chain(&groups.b).flat_map(|body| body.shape.parts()).all(is_box) {
        true => meter.count(Op::Sweep, tests.saturating_mul(a * b)),
        false => meter.charge(SLANTED, tests.saturating_mul(a * b)),
    }
}
