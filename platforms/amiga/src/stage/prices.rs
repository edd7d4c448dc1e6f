//! The little of a picture that has no routine, and what the gate is told of decoration.

use beamtime::budget::{Cycles, Price};

/// Finding that a sprite, a text or a piece of decoration is off the screen. Three times move.w 8;
/// twice sub.w 4, cmp.w 4 and bcc 9; dbra 10.
pub(super) const CULL: Price = Price::estimated("cull", 68);
/// Finding a channel for 16 columns of a sprite. Keeping the sprites sorted by insertion 90; finding
/// the channel that ended first 110.
pub(super) const CHANNEL: Price = Price::estimated("sprite channel", 200);
/// Looking at one animated tile that is near the screen. subq.w #1,(a0)+ 12; beq 8; dbra 10.
pub(super) const ANIMATED_TILE: Price = Price::estimated("animated tile", 30);
/// Seeing whether a piece of the panel lies in a place that has changed, or has itself changed.
/// cmpm.l 20; dbne 10.
pub(super) const PANEL_PIECE: Price = Price::estimated("panel piece", 30);
/// Turning the beam's line into a number of tiles. move.l VPOSR(a6),d0 16; lsr.l #8,d0 24;
/// and.w #$1ff,d0 8; move.b table(pc,d0.w),d5 14; beq 8.
pub(super) const TIME_LEFT: Price = Price::estimated("time left for tiles", 70);

// The rest are never charged. They are upper bounds on the CPU's work, to draw and to restore.

/// A bob that is cut off, with its call; and each of its blits.
pub(super) const MOST_BOB: Cycles = Cycles(1200);
pub(super) const MOST_BLIT: Cycles = Cycles(600);
/// A dot that lies across two words, with its call; and each of its rows in each plane.
pub(super) const MOST_DOT: Cycles = Cycles(900);
pub(super) const MOST_DOT_ROW: Cycles = Cycles(64);
/// Looking for tiles to draw ahead; and one that lies where the ring closes.
pub(super) const MOST_AHEAD: Cycles = Cycles(1000);
pub(super) const MOST_TILE: Cycles = Cycles(1500);
/// One use of a sprite channel.
pub(super) const MOST_SPRITE: Cycles = Cycles(700);
/// One colour of the copper list, with its wait and a fade.
pub(super) const MOST_COLOUR: Cycles = Cycles(320);
/// The calls for the sprites and the copper list, with two rings to close.
pub(super) const MOST_LIST: Cycles = Cycles(4000);
