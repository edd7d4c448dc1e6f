//! What the 68000 spends on the picture and on the engine's chores, before DMA slows it.

pub(super) use crate::m68k::drawing::{
    BLIT_LIST, BOB, CULL, DOT, DOT_CLEAR_ROW, DOT_COPY, DOT_COPY_ROW, DOT_ERASE, DOT_LIST, DOT_ROW,
    DOT_SPLIT, DOT_SPLIT_ROW, RESTORE,
};
pub(super) use crate::m68k::glue::ARGUMENTS;

use beamtime::budget::Price;
use beamtime::math::IVec2;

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
/// Mixing one colour with a fade's. For each of red, green and blue: move.w d0,d1 4; shifting the
/// digit down 14; andi.w 8; add.w d1,d1 4; or.w (an,d1.w),d2 14, from a table for this step.
pub(super) const MIX: Price = Price::estimated("mix", 132);
/// Looking at one animated tile that is near the screen. subq.w #1,(a0)+ 12; beq 8; dbra 10.
pub(super) const ANIMATED_TILE: Price = Price::estimated("animated tile", 30);

/// One letter in one plane: its addresses 60; dbra 10.
const LETTER: Price = Price::estimated("letter", 70);
/// move.b (a0)+,n(a1) 16.
const LETTER_BYTE: Price = Price::estimated("letter byte", 16);
/// moveq 4; move.b (a0)+,d0 8; lsl.l d1,d0 40 for a shift of 16, the mean; or.l d0,n(a1) 24.
const SHIFTED_LETTER_BYTE: Price = Price::estimated("shifted letter byte", 76);

/// The work of writing `count` letters of `size` in one plane each.
pub(super) fn letters(size: IVec2, count: usize) -> [(Price, usize); 2] {
    let byte = if size.x % 8 == 0 { LETTER_BYTE } else { SHIFTED_LETTER_BYTE };
    [(LETTER, count), (byte, count * (size.x as usize).div_ceil(8) * size.y as usize)]
}
