//! What the engine's collision operations cost on a 6809.

use beamtime::budget::Price;
use beamtime::collision::{Op, RobinOp};

/// The estimates are for the general case: 16-bit coordinates, with X and Y at two bodies' records
/// and the direct page on collision's variables.
pub(super) fn of(op: Op) -> Price {
    match op {
        Op::Rule => Price::measured("rule", 50),
        Op::Robin(op) => Price::measured("round robin", robin(op)),
        // For each axis: ldd now,x 6; cmpd before,x 8; blt 3; then twice ldd n,x 6; addd edge,y 7;
        // std n,x 6. To the next body: ldy shape,x 7; leax n,x 5; cmpx <end 6; bne 3.
        Op::Body => Price::estimated("swept bounds", 2 * (17 + 2 * 19) + 21),
        // Two of the four edges, as is usual: ldd <edge 5; cmpd n,x 8; bge 3.
        // To the next body: leax n,x 5; cmpx <end 6; bne 3.
        Op::Bounds => Price::estimated("bounds", 2 * 16 + 14),
        // For each of four edges: ldd <offset 5; addd n,u 7; cmpd n,y 8; bge 3.
        // To the next pair of parts: leay n,y 5; dec <parts 6; bne 3.
        Op::Overlap => Price::estimated("overlap", OVERLAP),
        // The four edges again, and two comparisons of fractions.
        Op::Sweep => Price::estimated("sweep", OVERLAP + 2 * CROSS_MULTIPLY),
        // The bit, and ldx <hits 5; twice ldd <who 5; std ,x++ 8; stx <hits 5.
        Op::Start => Price::estimated("start", CONTACT_BIT + 36),
        Op::Keep => Price::estimated("keep", CONTACT_BIT),
        // The bit, and ldx <ends 5; ldd <who 5; std ,x++ 8; stx <ends 5.
        Op::End => Price::estimated("end", CONTACT_BIT + 23),
        // One comparison of times, and twice ldd -4,x 6; std ,x 6.
        Op::Order => Price::estimated("order", CROSS_MULTIPLY + 24),
        // The sweep leaves a fraction. Eight rounds of division: asla 2; cmpa <whole 4; blo 3;
        // suba <whole 4; rolb 2. The normal: ldb axis,x 5; ldx #normals 3; ldd b,x 6.
        Op::Impact => Price::estimated("impact", 8 * 15 + 14),
        // Twice pulu d,y 9; std ,x++ 8; sty ,x++ 9; then cmpu <end 7; bne 3.
        Op::Store => Price::estimated("store", 2 * 26 + 10),
        // For each body and axis: ldd n,x 6; addd n,u 7; std n,y 6. Then dec <legs 6; bne 3.
        Op::Leg => Price::estimated("leg", 4 * 19 + 9),
        // Four signed products: lda n,y 5; ldb ,x 4; mul 11; the sign 12; addd 6; std 5.
        Op::Turn => Price::estimated("turn", 4 * 43),
        // ldb ,x+ 6; lda b,y 5; bne 3; dec <cells 6; bne 3.
        Op::Cell => Price::estimated("cell", 23),
        // Two products for the place and four for the mirror, as above; twice std n,x 6.
        Op::Rebound => Price::estimated("rebound", 6 * 43 + 12),
        // ldd <centre 5; subd n,x 7; bpl 3; coma 2; negb 2; sbca #-1 2; subd n,x 7; cmpd <half 7;
        // bgt 3; and half of leax n,x 5; cmpx <end 6; bne 3.
        Op::Axis => Price::estimated("axis", 38 + 7),
        // aslb 2; rola 2.
        Op::Double => Price::estimated("double", 4),
        // For each axis: ldd <offset 5; addd <step 6; std <offset 5.
        Op::Position => Price::estimated("position", 2 * 16),
    }
}

const OVERLAP: u32 = 4 * 23 + 14;
/// Twice lda 4; ldb 4; mul 11; then std <product 5; cmpd <product 7; bls 3.
const CROSS_MULTIPLY: u32 = 2 * 19 + 15;
/// ldx <row 5; ldb n,y 5; abx 3; lda ,x 4; eora bit,y 5; sta ,x 4; bne 3.
const CONTACT_BIT: u32 = 29;

/// From the routine in `robin`.
fn robin(op: RobinOp) -> u32 {
    match op {
        RobinOp::Turn => 122,
        RobinOp::Lowest => 31,
        RobinOp::Lower => 4,
        RobinOp::Candidate => 30,
        RobinOp::Enlist => 14,
        RobinOp::Pick => 327,
        RobinOp::Reach => 86,
        RobinOp::Base => 32,
        RobinOp::Top => 9,
        RobinOp::Under => 7,
        RobinOp::Level => 24,
        RobinOp::Edge => 12,
        RobinOp::NextPart => 10,
        RobinOp::Touch => 43,
        RobinOp::Hit => 49,
        RobinOp::ShotGone => 30,
        RobinOp::TargetGone => 399,
    }
}
