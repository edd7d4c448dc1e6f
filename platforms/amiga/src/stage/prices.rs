//! What the 68000 spends on the picture and on the engine's chores, before DMA slows it.

pub(super) use crate::m68k::drawing::{
    BLIT_LIST, BOB, CULL, DOT, DOT_CLEAR_ROW, DOT_COPY, DOT_COPY_ROW, DOT_ERASE, DOT_LIST, DOT_ROW,
    DOT_SPLIT, DOT_SPLIT_ROW, RESTORE,
};
pub(super) use crate::m68k::glue::ARGUMENTS;

use beamtime::Chores;
use beamtime::budget::Price;

pub(crate) const CHORES: Chores = Chores {
    // movem.l (a0)+,d0-d1 28; add.l d0,(a0)+ 20; add.l d1,(a0)+ 20; dbra 10
    velocity: Price::estimated("game/velocity", 78),
    // Each axis: move.w n(a0),d0 12; sub.w 4; cmp.w 4; bhs 8. Then lea 8; dbra 10.
    wrap: Price::estimated("game/wrap", 74),
    // subq.w #1,n(a0) 16; bne 8; move.l n(a0),a1 16; move.l (a1)+,n(a0) 24; move.l a1,n(a0) 16;
    // lea 8; dbra 10
    animation: Price::estimated("game/animation", 98),
    // subq.w #1,(a0)+ 12; beq 8; dbra 10
    timer: Price::estimated("game/timer", 30),
    // movea.l (a0)+,a1 12; movem.l (a0)+,d0-d1 28; tst.w flip(a1) 12; beq 10; for each axis:
    // add.l n(a1),dn 18; move.l dn,(a0)+ 12. Then dbra 10.
    parent: Price::estimated("game/parent", 132),
    // The sine and cosine, already zoomed: movem.w n(a1),d2-d3 24. Four times move.w 4; muls 70.
    // Twice add.l 8.
    parent_turn: Price::estimated("game/parent", 336),
    // For 16-pixel tiles. The cells of four edges: move.w n(a0),dn 12; add.w n(a0),dn 12; asr.w 14.
    // Two counts: sub.w 4. The first cell: add.w 4 twice; movea.l (a2,d0.w),a1 18; adda.w 8.
    // The stop: lsl.w 14; sub.w n(a0),d0 12; move.w d0,n(a0) 12; clr.l n(a0) 24; st n(a0) 16.
    // Then lea 8; dbra 10.
    slide: Price::estimated("game/slide", 4 * 38 + 2 * 4 + 34 + 78 + 18),
    // tst.b (a1) 8; adda.w d2,a1 8; dbmi 10
    tile: Price::estimated("game/slide", 26),
};

/// The interrupt 44; move.w #n,INTREQ(a6) 16; st flag 18; rte 20; tst.b, beq and sf in the main
/// loop 42; move.l list,COP1LC(a6) 32; exchanging the buffers and lists with 2 movem.l 96; each of
/// two joysticks: move.w JOYnDAT(a6),d0 12, decoding by table 60, btst #n,CIAAPRA 20, seq 18.
pub(crate) const FRAME: Price = Price::estimated("upkeep/frame", 488);

/// Cutting a bob at the edges. Four of: move.w 4, sub.w 8, ble 10; then for the edge that is
/// crossed: sub.w 4, mulu.w 46, 3 add.l 24, lsl.w #6 18, 2 add.w 8.
pub(super) const BOB_CLIP: Price = Price::estimated("bob clip", 188);
/// One more blit of the same object. 3 lea 24; btst and bne 24; 4 move.l 64; move.w 12; dbra 10.
pub(super) const NEXT_BLIT: Price = Price::estimated("next blit", 134);
/// Stepping to the cell and reading the map 40; its address from a row table 34; noting it for both
/// buffers 48; btst and bne 24; 2 move.l 32; move.w 12; dbra 10.
pub(super) const TILE: Price = Price::estimated("tile", 200);
/// Splitting the camera into words and pixels 60; comparing with the last 40; BPLCON1 40; for each
/// of six planes: add.l 8, 2 move.w to the copper list 24, 2 swap 8.
pub(super) const SCROLL: Price = Price::estimated("scroll", 380);

/// [`CULL`]'s test 62; POS and CTL from two tables 64; storing them 12; its pointer 32.
pub(super) const SPRITE: Price = Price::estimated("sprite", 170);
/// Keeping the sprites sorted by insertion 90; finding the channel that ended first 110; a copper
/// wait 24 and four moves 48.
pub(super) const SPRITE_REUSE: Price = Price::estimated("sprite reuse", 272);
/// move.w (a0)+,(a1) 12; addq.l #4,a1 8; dbra 10.
pub(super) const COPPER_MOVE: Price = Price::estimated("copper move", 30);
/// One character in one plane. Its addresses 60; 13 move.b (a0)+,n(a1) 208; dbra 10.
pub(super) const GLYPH: Price = Price::estimated("glyph", 278);
