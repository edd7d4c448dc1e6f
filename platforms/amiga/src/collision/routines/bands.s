; The world is cut into columns and lines, 4 pixels thick, whose numbers wrap at 128. Each of these
; bands has a bit for each of 32 bodies of the smaller group, which is set wherever a body of the
; larger group could start a step that touches it. That body looks up its own column and line.
;
;   columns   . . . 1 1 1 3 3 2 2 . .        body 0 has bit 1, and body 1 has bit 2
;                       +---+
;             o->       | 0 +---+
;                       +---| 1 |
;
; The bits last from tick to tick, and only those between a body's old and new edges are flipped.
; The edges are worked out afresh in each tick, so no spawn, teleport or burst of speed is missed.

near_slots: var 4

bands_next    equ 0
bands_used    equ 4
bands_slots   equ 6                     ; a record, or 0; then the start and end of its columns and lines
SLOT          equ 10
PERIOD        equ 512
bands_columns equ bands_slots+32*SLOT   ; the lines come after the columns
BANDS         equ bands_columns+2*PERIOD
LONGEST_REACH equ 12

; Flips the bit in d5 for the bands from d2 up to d3, in the table at \1(a2).
flip_bands macro
        sub.w   d2,d3
        beq     .flipped\@
        bpl     .band\@
        add.w   d3,d2
        neg.w   d3
.band\@:
        and.w   #PERIOD-4,d2
        or.w    #\1,d2
        eor.l   d5,0(a2,d2.w)
        addq.w  #4,d2
        subq.w  #4,d3
        bgt     .band\@
.flipped\@:
        endm

; Flips one band for an edge, now in \1, that has moved by one band. Goes to \3 if it has moved further.
step_edge macro
        move.w  -2(a0),d2
        move.w  \1,d3
        sub.w   d2,d3
        subq.w  #4,d3
        beq     .band\@
        addq.w  #8,d3
        bne     \3
        move.w  \1,d2
.band\@:
        move.w  \1,-2(a0)
        and.w   #PERIOD-4,d2
        if      \2
        or.w    #\2,d2
        endif
        eor.l   d5,0(a2,d2.w)
        endm

; The rest of mark_bands for one axis, whose bands have changed: \1 is its table, \2 where to go on
; once the start is done, and \3 where once both are.
move_marks macro
\4:
        step_edge d0,\1,.start_jumped\@
        bra     \2
\5:
        step_edge d1,\1,.jumped\@
        bra     \3
.start_jumped\@:
        addq.l  #2,a0
.jumped\@:
        movem.w -4(a0),d2-d3
        flip_bands \1
        move.w  d0,d2
        move.w  d1,d3
        sub.w   d0,d1
        cmp.w   #PERIOD,d1
        bls     .fits\@
        move.w  #PERIOD,d3
        add.w   d2,d3
.fits\@:
        movem.w d2-d3,-4(a0)
        flip_bands \1
        bra     \3
        endm

; Brings the block at a0 up to date, and leaves its columns in a2.
mark_bands:
        lea     bands_columns(a0),a2
        movem.w rule_envelope(a5),d0-d3
        moveq   #1,d4
        sub.w   d1,d4
        sub.w   rule_reach(a5),d4
        moveq   #1,d6
        sub.w   d3,d6
        sub.w   rule_reach+2(a5),d6
        move.w  #3,a3
        move.w  a3,a4
        sub.w   d0,a3
        sub.w   d2,a4
        addq.l  #bands_used,a0
        move.w  (a0)+,d7
        moveq   #1,d5
        dbra    d7,.slot
        rts
.vacant:
        addq.l  #SLOT-2,a0
        bra     .next
.slot:
        move.w  (a0)+,d0
        beq     .vacant
        move.w  d0,a1
        swept_edges rec_x,d0,d1
        add.w   d4,d0
        add.w   a3,d1
        moveq   #-4,d2
        and.w   d2,d0
        and.w   d2,d1
        cmp.w   (a0)+,d0
        bne     .left_moved
.right:
        cmp.w   (a0)+,d1
        bne     .right_moved
.down:
        swept_edges rec_y,d0,d1
        add.w   d6,d0
        add.w   a4,d1
        moveq   #-4,d2
        and.w   d2,d0
        and.w   d2,d1
        cmp.w   (a0)+,d0
        bne     .top_moved
.bottom:
        cmp.w   (a0)+,d1
        bne     .bottom_moved
.next:
        add.l   d5,d5
        dbra    d7,.slot
        rts
        move_marks 0,.right,.down,.left_moved,.right_moved
        move_marks PERIOD,.bottom,.next,.top_moved,.bottom_moved

; Gives the slot that holds the record in d0 to that in d1. 0 stands for none.
replace_in_bands:
        move.l  rule_bands(a5),a1
.block:
        lea     bands_slots-SLOT(a1),a0
        moveq   #31,d7
.slot:
        lea     SLOT(a0),a0
        cmp.w   (a0),d0
        dbeq    d7,.slot
        beq     .found
        move.l  (a1),a1
        bra     .block
.found:
        move.w  d1,(a0)+
        moveq   #31,d0
        sub.w   d7,d0
        cmp.w   bands_used(a1),d0
        bcs     .used
        addq.w  #1,bands_used(a1)
.used:
        moveq   #0,d5
        bset    d0,d5
        lea     bands_columns(a1),a2
        movem.w (a0),d2-d3
        flip_bands 0
        clr.l   (a0)+
        movem.w (a0),d2-d3
        flip_bands PERIOD
        clr.l   (a0)
        rts

; For a step in d1 from d0 that is backwards, or longer than the reach in \1. The first goes on at
; \4. The second ORs every band on its way, from the table \2, into d3, and makes the reach longer.
odd_step macro
        add.w   d1,d0
        neg.w   d1
        cmp.w   \1,d1
        bls     \4
        tst.w   d1
        bpl     .long\@
        add.w   d1,d0
        neg.w   d1
.long\@:
        cmp.w   #LONGEST_REACH,d1
        bhi     .bands\@
        cmp.w   \3(a5),d1
        bls     .bands\@
        move.w  d1,\3(a5)
.bands\@:
        sub.w   \1,d1
        moveq   #3,d3
        and.w   d0,d3
        add.w   d3,d1
        lsr.w   #2,d1
        moveq   #-1,d3
        cmp.w   #PERIOD/4,d1
        bcc     .all\@
        moveq   #0,d3
.band\@:
        and.w   d6,d0
        or.l    0(\2,d0.w),d3
        addq.w  #4,d0
        dbra    d1,.band\@
.all\@:
        endm

; Looks up each body of the larger group in the block at a2. Those that are near something go to
; (a4)+, each as the bits of its neighbours and its record.
look_in_bands:
        lea     PERIOD(a2),a3
        movem.w rule_reach(a5),d4-d5
        move.w  #PERIOD-4,d6
        move.l  rule_many(a5),next_pool
.pool:
        take_pool .done
.body:
        move.w  rec_next(a1),a1
        move.w  rec_last_x(a1),d0
        move.w  (a1),d1
        sub.w   d0,d1
        cmp.w   d4,d1
        bhi     .odd_across
.column:
        and.w   d6,d0
        move.l  0(a2,d0.w),d2
.columns:
        dbne    d7,.body
        beq     .pool
        move.w  rec_last_y(a1),d0
        move.w  rec_y(a1),d1
        sub.w   d0,d1
        cmp.w   d5,d1
        bhi     .odd_down
.line:
        and.w   d6,d0
        and.l   0(a3,d0.w),d2
.lines:
        dbne    d7,.body
        beq     .pool
        move.l  d2,(a4)+
        move.w  a1,(a4)+
        dbra    d7,.body
        bra     .pool
.done:
        rts
.odd_across:
        odd_step d4,a2,rule_reach,.column
        move.l  d3,d2
        bra     .columns
.odd_down:
        odd_step d5,a3,rule_reach+2,.line
        and.l   d3,d2
        bra     .lines

; While the game loads: marks every block, so that the first tick has only changes to make.
fill_bands:
        move.l  rule_bands(a5),d0
        beq     .done
.block:
        move.l  d0,a0
        move.l  (a0),-(sp)
        bsr     mark_bands
        move.l  (sp)+,d0
        bne     .block
.done:
        rts

search_bands:
        move.l  rule_bands(a5),d0
.block:
        move.l  d0,a0
        move.l  (a0),-(sp)
        addq.l  #bands_slots,d0
        move.l  d0,near_slots
        bsr     mark_bands
        lea     scratch,a4
        bsr     look_in_bands
        clr.l   (a4)
        lea     scratch,a0
.near:
        move.l  (a0)+,d0
        beq     .next_block
        move.w  (a0)+,a1
; The lowest bit is taken now, and the entry comes round again for any others.
        move.l  d0,d1
        subq.l  #1,d1
        and.l   d0,d1
        beq     .last
        subq.l  #6,a0
        move.l  d1,(a0)
.last:
        move.l  near_slots,a2
        tst.w   d0
        bne     .low_word
        swap    d0
        lea     16*SLOT(a2),a2
.low_word:
        tst.b   d0
        bne     .low_byte
        lsr.w   #8,d0
        lea     8*SLOT(a2),a2
.low_byte:
        and.w   #$ff,d0
        move.b  lowest_slot(pc,d0.w),d0
        move.w  0(a2,d0.w),d0
        beq     .near
        move.w  d0,a2
        bsr     test_pair
        bra     .near
.next_block:
        move.l  (sp)+,d0
        bne     .block
        rts

; For each byte, the place of the slot of its lowest bit.
lowest_slot:
        rept    256
        dc.b    SLOT*(((((\+&(0-\+))&$aa)+255)>>8)+2*((((\+&(0-\+))&$cc)+255)>>8)+4*((((\+&(0-\+))&$f0)+255)>>8))
        endr
