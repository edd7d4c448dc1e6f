//! What the 6809 spends on sound, beyond the idle update that every frame's upkeep includes.
//!
//! The player keeps each sounding channel as a stream in ROM of one step a frame: a period, a
//! volume and mixer bits. It copies the steps to an image of the registers, and the idle update
//! compares that image with what the chip holds. The direct page is the VIA's.

use beamtime::budget::Cycles;

/// Copying one voice's or effect's step. X points to the channel's record.
///
/// ```text
/// ldu  next,x      6     ldb  mixer       5
/// pulu a,b         7     andb keep,x      5
/// std  [period,x]  9     orb  ,u+         6
/// lda  ,u+         6     stb  mixer       5
/// bmi  ended       3     stu  next,x      6
/// sta  [volume,x]  8
/// ```
pub const STEP: Cycles = Cycles(66);

/// Writing one changed register, with its number in A and its value in B.
///
/// ```text
/// stb  a,y     5     stb  <dac    4
/// sta  <dac    4     ldb  #$11    2
/// lda  #$19    2     stb  <portb  4
/// sta  <portb  4     sta  <portb  4
/// lda  #$01    2
/// sta  <portb  4
/// ```
pub const WRITE: Cycles = Cycles(35);

/// Starting an effect, whose stream is in U and priority in A, after looking at all three channels.
///
/// ```text
/// jsr  start          8     cmpa rank,x  5
/// ldx  #channels      3     blo  done    3
/// twice:                    sta  rank,x  5
///   ldb  rank,x       5     stu  next,x  6
///   cmpb other_rank   5     rts          5
///   bls  *+5          3
///   ldx  #other       3
/// ```
pub const START: Cycles = Cycles(67);
