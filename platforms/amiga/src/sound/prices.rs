//! What the 68000 spends on sound. A6 points to the custom chips, A5 to this channel's registers
//! among them, and A4 to the channel's record.

use beamtime::budget::Cycles;

/// One interrupt, from the vertical blank or the music's timer.
///
/// ```text
/// exception                    44     move.w  #bit,INTREQ(a6)      16
/// movem.l d0-d2/a0-a1/a4-a6,-(sp)
///                              72     movem.l (sp)+,d0-d2/a0-a1/a4-a6
/// lea     $DFF000,a6           12                                  76
/// lea     records(pc),a4        8     rte                          20
/// ```
pub const INTERRUPT: Cycles = Cycles(248);

/// Copying a step of an effect or a tune, or a module's result, to one channel.
///
/// ```text
/// movea.l (a4),a0              12     move.w  (a0)+,AUDLEN(a5)     16
/// move.l  (a0)+,AUDPER(a5)     24     move.l  a0,(a4)              12
/// bmi.s   ended                 8     lea     16(a5),a5             8
/// move.l  (a0)+,(a5)           20     lea     RECORD(a4),a4         8
/// ```
pub const VOICE: Cycles = Cycles(108);

/// Restarting any of the channels. DMA must stay off for a while, and then run before the repeat
/// is set, so this takes two more timer interrupts.
///
/// ```text
/// move.w  d2,DMACON(a6)        12     move.w  d2,DMACON(a6)        12
/// twice:                              four times:
///   move.b #$19,CIAB_CRB       20       move.l (a4)+,AUDLC(a6)     24
///   tst.b  CIAB_ICR            16       move.w (a4)+,AUDLEN(a6)    16
///   an interrupt              248
/// ```
pub const RESTART: Cycles = Cycles(752);

/// Starting an effect or a sample, which is in A0 with its priority in D0, after looking at all
/// four channels.
///
/// ```text
/// bsr.w   start                18     cmp.w   d1,d0                 4
/// three times:                        blo.s   done                  8
///   cmp.w  rank(a4),d1         12     move.l  a0,(a1)              12
///   bls.s  next                 8     move.w  d0,rank(a1)          12
///   move.w rank(a4),d1         12     rts                          16
///   lea    record(a4),a1        8
/// ```
pub const START: Cycles = Cycles(190);

/// Reading one channel's cell of a module, with a note and an instrument.
///
/// ```text
/// move.l  (a0)+,d0             12     move.l  (a1)+,start(a4)      24
/// move.w  d0,effect(a4)        12     move.l  (a1)+,repeat(a4)     24
/// move.w  d0,d1                 4     move.l  (a1)+,lengths(a4)    24
/// swap    d0                    4     move.w  (a1)+,volume(a4)     16
/// andi.w  #$F000,d1             8     movea.l (a1),a1              12
/// move.w  d0,d2                 4     andi.w  #$0FFF,d0             8
/// andi.w  #$1000,d2             8     beq.s   no_note               8
/// lsl.w   #4,d2                14     add.w   d0,d0                 4
/// roxr.w  #1,d1                 8     move.w  (a1,d0.w),period(a4) 22
/// lsr.w   #6,d1                18     move.w  effect(a4),d0        12
/// beq.s   no_instrument         8     andi.w  #$0F00,d0             8
/// lea     instruments(pc),a1    8     lsr.w   #6,d0                18
/// adda.w  d1,a1                 8     jsr     table(pc,d0.w)       22
///                                     bra.w   handler, and rts     26
/// ```
pub const CELL: Cycles = Cycles(344);

/// One tick of a module's effect on one channel, priced as the dearest common one: vibrato.
///
/// ```text
/// movea.l handler(a4),a1       16     muls.w  depth(a4),d0         54
/// jsr     (a1)                 16     asr.w   #7,d0                20
/// move.w  phase(a4),d0         12     add.w   period(a4),d0        12
/// add.w   speed(a4),d0         12     move.w  d0,result(a4)        12
/// andi.w  #126,d0               8     rts                          16
/// move.w  d0,phase(a4)         12
/// move.w  sine(pc,d0.w),d0     14
/// ```
pub const BEND: Cycles = Cycles(204);

/// Scaling one channel of the music by its volume.
///
/// ```text
/// move.w  volume(a4),d0        12     lsr.w   #6,d0                18
/// mulu.w  master(pc),d0        58     move.w  d0,AUDVOL(a5)        12
/// ```
pub const SCALE: Cycles = Cycles(100);
