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

bands_next    equ 0
bands_used    equ 4                     ; how many slots have ever had a body
bands_taken   equ 6                     ; a bit for each that has one now
bands_margins equ 10                    ; how far back from each edge of a body its marks start or end
bands_edges   equ 18                    ; for each slot, the least edges that have its present marks
bands_records equ bands_edges+32*8      ; for each slot, its record or 0
bands_columns equ bands_records+32*2    ; the lines come after the columns
PERIOD        equ 512
BANDS         equ bands_columns+2*PERIOD
LONGEST_REACH equ 12
LONGEST_FLIP  equ 16                    ; a body with an edge that moves further is marked afresh
SHORTEST_RUN  equ 48                    ; the least and the most from the newest body to a fence
FURTHEST      equ 8192

fence: var 2

; A block is known by its columns in a2, and its lines in a4.
margins equ bands_margins-bands_columns
records equ bands_records-bands_columns

; Flips the bit in d5 for the bands of \1 pixels from d2, forwards or back, in the table at \2.
flip_bands macro
        tst.w   \1
        beq     .flipped\@
        bpl     .band\@
        add.w   \1,d2
        neg.w   \1
.band\@:
        and.w   #PERIOD-4,d2
        eor.l   d5,0(\2,d2.w)
        addq.w  #4,d2
        subq.w  #4,\1
        bgt     .band\@
.flipped\@:
        endm

; Takes out the marks of the slot whose edges are at a0, along the axis \1, from the table at \2.
clear_axis macro
        movem.w 2*\1(a0),d2-d3
        sub.w   margins+2*\1(a2),d2
        sub.w   margins+2*\1+2(a2),d3
        sub.w   d2,d3
        flip_bands d3,\2
        endm

clear_marks:
        clear_axis rec_x,a2
        clear_axis rec_y,a4
        rts

; Makes them for the record at a1, and stores its edges at (a0)+.
mark_axis macro
        swept_edges \1,d2,d3
        movem.w margins+2*\1(a2),d0-d1
        sub.w   d0,d2
        sub.w   d1,d3
        and.w   d6,d2
        and.w   d6,d3
        sub.w   d2,d3
        cmp.w   #PERIOD,d3
        bls     .fits\@
        move.w  #PERIOD,d3
.fits\@:
        add.w   d2,d0
        move.w  d0,(a0)+
        add.w   d2,d1
        add.w   d3,d1
        move.w  d1,(a0)+
        flip_bands d3,\2
        endm

; Makes the place in \1 the next edge of the collider, and goes to \2 with the pixels by which its
; marks must move, if any.
check_edge macro
        add.w   (a1)+,\1
        sub.w   (a0)+,\1
        and.w   d6,\1
        bne     \2
        endm

; Moves the marks of the edge \2 by \1 in the table at \3, and goes on at \4; or goes to \5 if that is
; more than one band.
step_edge macro
        move.w  -2(a0),d2
        sub.w   margins+\2(a2),d2
        add.w   \1,-2(a0)
        subq.w  #4,\1
        beq     .band\@
        addq.w  #8,\1
        bne     \5
        subq.w  #4,d2
.band\@:
        and.w   #PERIOD-4,d2
        eor.l   d5,0(\3,d2.w)
        bra     \4
        endm

; The rest of that.
stride_edge macro
        subq.w  #4,\1
        cmp.w   #LONGEST_FLIP,\1
        bgt     .far\@
        cmp.w   #-LONGEST_FLIP,\1
        blt     .far\@
        flip_bands \1,\3
        bra     \4
.far\@: sub.w   \1,-(a0)
        lea     -\2(a0),a0
        bra     .afresh
        endm

; Brings the block at a0 up to date.
mark_bands:
        lea     bands_columns(a0),a2
        lea     PERIOD(a2),a4
        lea     bands_records(a0),a3
        move.w  bands_used(a0),d7
        lea     bands_margins(a0),a0
        movem.w rule_envelope(a5),d0-d3
        add.w   rule_reach(a5),d1
        add.w   rule_reach+2(a5),d3
        subq.w  #1,d1
        subq.w  #3,d0
        subq.w  #1,d3
        subq.w  #3,d2
        sub.w   (a0)+,d1
        sub.w   (a0)+,d0
        sub.w   (a0)+,d3
        sub.w   (a0)+,d2
        move.w  d0,d4
        or.w    d1,d4
        or.w    d2,d4
        or.w    d3,d4
        beq     .ready
        lea     -8(a0),a1               ; The margins have changed, and the edges go with them.
        move.w  d7,d4
.shift: add.w   d1,(a1)+
        add.w   d0,(a1)+
        add.w   d3,(a1)+
        add.w   d2,(a1)+
        dbra    d4,.shift
.ready: moveq   #-4,d6
        moveq   #1,d5
        dbra    d7,.slot
        rts
.left_moved:
        step_edge d0,part_left,a2,.right,.left_strode
.right_moved:
        step_edge d3,part_right,a2,.down,.right_strode
.vacant:
        addq.l  #8,a0
        bra     .next
.slot:  move.w  (a3)+,d0
        beq     .vacant
        move.w  d0,a1
        movem.w (a1)+,d0-d4             ; x, y, the next record, and the last x and y
        cmp.w   d0,d3
        bge     .left
        exg     d0,d3
.left:  check_edge d0,.left_moved
.right: check_edge d3,.right_moved
.down:  cmp.w   d1,d4
        bge     .top
        exg     d1,d4
.top:   check_edge d1,.top_moved
.bottom:
        check_edge d4,.bottom_moved
.next:  add.l   d5,d5
        dbra    d7,.slot
        rts
.top_moved:
        step_edge d1,part_top,a4,.bottom,.top_strode
.bottom_moved:
        step_edge d4,part_bottom,a4,.next,.bottom_strode
.top_strode:
        stride_edge d1,part_top,a4,.bottom
.bottom_strode:
        stride_edge d4,part_bottom,a4,.next
.left_strode:
        stride_edge d0,part_left,a2,.right
.right_strode:
        stride_edge d3,part_right,a2,.down
.afresh:
        bsr     clear_marks
        move.w  -2(a3),a1
        mark_axis rec_x,a2
        mark_axis rec_y,a4
        bra     .next

; Gives the slot that holds the record in d0 to that in d1. One of the two is 0, which stands for none.
replace_in_bands:
        move.l  rule_bands(a5),a1
.block: lea     bands_records(a1),a0
        moveq   #31,d7
.slot:  cmp.w   (a0)+,d0
        dbeq    d7,.slot
        beq     .found
        move.l  (a1),a1
        bra     .block
.found: move.w  d1,-(a0)
        moveq   #31,d0
        sub.w   d7,d0
        cmp.w   bands_used(a1),d0
        bcs     .used
        addq.w  #1,bands_used(a1)
.used:  moveq   #0,d5
        bset    d0,d5
        eor.l   d5,bands_taken(a1)
        lsl.w   #3,d0
        lea     bands_edges(a1,d0.w),a0
        tst.w   d1
        beq     .gone
        move.l  bands_margins(a1),(a0)+
        move.l  bands_margins+4(a1),(a0)
        rts
.gone:  lea     bands_columns(a1),a2
        lea     PERIOD(a2),a4
        bra     clear_marks

; For a step of minus d1 to d0 that is longer than the reach in \1: ORs every band on its way, from
; the table \2, into d3, and makes the reach at \3 longer.
long_step macro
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
        move.l  bands_taken-bands_columns(a2),d3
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

; Lists the record of the lowest bit in d0, which is the byte \1 of a band's bits.
list_slot macro
        move.b  0(a0,d0.w),d0
        move.w  records+16*\1(a2,d0.w),(a4)+
        endm

; Looks up each body of the larger group in the block at a2, and lists it at (a4)+ with each that it
; is near. If \1 is not 0, it passes over those that stay short of `fence`: the fence less a place
; is \2 beyond it, and \3 short of it.
look_up macro
        lea     PERIOD(a2),a3
        movem.w rule_reach(a5),d4-d5
        move.w  #PERIOD-4,d6
        move.l  rule_many(a5),next_pool
.pool:
        take_pool no_pairs
        lea     lowest_slot(pc),a0
.body:
        move.w  rec_next(a1),a1
        if      \1
        cmp.w   (a1),d3
        b\2     .beyond
        cmp.w   rec_last_x(a1),d3
        db\2    d7,.body
        b\3     .pool
        endif
.beyond:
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
.near:  moveq   #0,d0
        move.b  d2,d0
        beq     .higher
        list_slot 0
.listed:
        move.w  a1,(a4)+
        move.l  d2,d0
        subq.l  #1,d0
        and.l   d0,d2
        dbne    d7,.body
        beq     .pool
        bra     .crowded
.odd_down:
        add.w   d1,d0
        neg.w   d1
        cmp.w   d5,d1
        bls     .line
        bra     .long_down
.odd_across:
        add.w   d1,d0
        neg.w   d1
        cmp.w   d4,d1
        bls     .column
        bra     .long_across
.higher:
        move.w  d2,-(sp)
        beq     .high_word
        move.b  (sp)+,d0
        list_slot 1
        bra     .listed
.high_word:
        addq.l  #2,sp
        move.l  d2,d1
        swap    d1
        move.b  d1,d0
        beq     .highest
        list_slot 2
        bra     .listed
.highest:
        move.w  d1,-(sp)
        move.b  (sp)+,d0
        list_slot 3
        bra     .listed
.long_across:
        long_step d4,a2,rule_reach
        move.l  d3,d2
        movem.w fence,d3                ; This keeps the flags.
        bra     .columns
.long_down:
        long_step d5,a3,rule_reach+2
        and.l   d3,d2
        movem.w fence,d3
        bra     .lines
; The list always keeps room for one pair of each body.
.crowded:
        cmp.l   #scratch+4*(MOST_BODIES-2),a4
        bcs     .near
        movem.l d2-d7/a0-a3,-(sp)
        bsr     test_listed
        movem.l (sp)+,d2-d7/a0-a3
        lea     scratch,a4
        bra     .near
        endm

; Leaves in d3 how much further than d0 the nearest marked body is, to the right if \1 is part_left,
; and otherwise to the left. Goes to look_everywhere if any is not further.
find_nearest macro
        move.w  #FURTHEST,d4
        move.w  d4,d3
.slot\@:
        addq.l  #8,a0
        tst.w   (a3)+
        beq     .next\@
        if      \1==part_left
        move.w  (a0),d1
        sub.w   d0,d1
        else
        move.w  part_right(a0),d1
        sub.w   (a0),d1
        cmp.w   #PERIOD/2,d1            ; A wider body may have no true right edge here.
        bgt     look_everywhere
        move.w  d0,d1
        sub.w   part_right(a0),d1
        endif
        cmp.w   d4,d1
        bhi     look_everywhere
        cmp.w   d3,d1
        bcc     .next\@
        move.w  d1,d3
.next\@:
        dbra    d6,.slot\@
        endm

; Shots mostly start well to one side of their targets. If the newest body has done so, a fence is
; put up just before the targets, since two comparisons cost half as much as a look-up.
;
;    o-> o->  o->  o-> : +---+
;      o->  o->   o->  o->   |
;                      : +---+
look_in_bands:
        move.l  rule_many(a5),next_pool
        take_pool no_pairs
        move.w  bands_used-bands_columns(a2),d6
        subq.w  #1,d6
        bmi     no_pairs
        sub.w   d6,d7
        sub.w   d6,d7
        cmp.w   d6,d7                   ; It takes three bodies a target to pay for the fence.
        ble     look_everywhere
        move.w  pool_first(a1),a1
        move.w  (a1),d0
        lea     records(a2),a3
        lea     bands_edges-bands_columns-8(a2),a0
        cmp.w   8(a0),d0
        bpl     .from_the_right
        add.w   #SHORTEST_RUN,d0
        find_nearest part_left
        add.w   d0,d3
        sub.w   rule_envelope+part_right(a5),d3
        move.w  d3,fence
        bra     look_right_of_fence
.from_the_right:
        sub.w   #SHORTEST_RUN,d0
        find_nearest part_right
        sub.w   d0,d3
        neg.w   d3
        sub.w   rule_envelope+part_left(a5),d3
        addq.w  #2,d3                   ; An edge may be 3 pixels past the least that has its marks.
        move.w  d3,fence
look_left_of_fence:
        look_up 1,pl,mi
look_right_of_fence:
        look_up 1,mi,pl
look_everywhere:
        look_up 0

; Tests the pairs that have been listed, up to a4.
test_listed:
        clr.l   (a4)
        lea     scratch,a0
        bra     .pair
.done:  rts
.pair:  move.l  (a0)+,d6
        beq     .done
        move.w  d6,a1
        swap    d6
        move.w  d6,a2
        test_records .pair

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
        bsr     mark_bands
        lea     scratch,a4
        bsr     look_in_bands
        bsr     test_listed
        move.l  (sp)+,d0
        bne     .block
        rts

; For each byte, twice the number of its lowest bit.
lowest_slot:
        rept    256
        dc.b    2*(((((\+&(0-\+))&$aa)+255)>>8)+2*((((\+&(0-\+))&$cc)+255)>>8)+4*((((\+&(0-\+))&$f0)+255)>>8))
        endr
