; Masks. A part is tried standing at each pixel of its path, by the rule's method:
;
;   touch_pixels -> is any pixel in the box that it sweeps? -> walk -> a test at each step
;
; A test takes the parts at a1 and a2 and their offset in d0 and d1, and gives ne if they overlap.
; It keeps a1 and a2. The second part has pixels.

method_area  equ 0                      ; looks in the box d2 to d5: left, right, top and bottom
method_box   equ 4
method_masks equ 8

methods:
        dc.l    by_words,by_btst,by_bzero,by_buffer
by_words:
        dc.l    area_words,box_words,masks_words
by_btst:
        dc.l    area_words,box_btst,masks_btst
by_bzero:
        dc.l    area_bzero,box_bzero,masks_bzero
by_buffer:
        dc.l    area_bzero,box_bzero,masks_buffer

walk_test:   var 4
walk_bounds: var 8                      ; the offsets between which the boxes overlap
walk_counts: var 4                      ; the steps, and how many of them are diagonal
walk_ways:   var 8                      ; a straight step, and a diagonal one
walk_end:    var 4
near_pieces: var 2                      ; counts the masks that have had a pixel near a path
buffer:      var 4                      ; the address of the off-screen buffer

LONG_WALK equ 4

; Makes the length \1 half of the step \2, rounded away from 0.
halve_step macro
        addq.w  #1,\1
        lsr.w   #1,\1
        tst.w   \2
        bpl     .forwards\@
        neg.w   \1
.forwards\@:
        endm

; Says whether any pixel is in the box that the first part sweeps in the step d6, d7. It keeps d0 to d3.
look_along:
        movem.w d0-d3,-(sp)
        movem.w (a1),d2-d5
        tst.w   d6
        bmi     .leftwards
        add.w   d6,d3
        bra     .across
.leftwards:
        add.w   d6,d2
.across:
        tst.w   d7
        bmi     .upwards
        add.w   d7,d5
        bra     .swept
.upwards:
        add.w   d7,d4
.swept: move.l  rule_method(a5),a0
        move.l  (a0),a0
        jsr     (a0)
        movem.w (sp)+,d0-d3
        rts

touch_pixels:
        tst.w   part_kind(a2)
        beq     .exchange
        tst.w   part_kind(a1)
        beq     .ordered
; The smaller mask is the one that moves. A circle or an outline may have no pixels.
        move.l  part_data(a1),a0
        move.w  (a0)+,d4
        beq     give_up
        add.w   (a0),d4
        move.l  part_data(a2),a0
        move.w  (a0)+,d5
        beq     give_up
        add.w   (a0),d5
        cmp.w   d5,d4
        ble     .ordered
.exchange:
        bsr     exchange_parts
.ordered:
        move.l  rule_method(a5),a0
        move.l  method_box(a0),a3
        tst.w   part_kind(a1)
        beq     .chosen
        move.l  method_masks(a0),a3
.chosen:
        move.w  d2,d4
        or.w    d3,d4
        bne     .moves
        jsr     (a3)
        beq     apart
        moveq   #0,d6
        moveq   #STAYING,d7
        rts
.moves:
        move.l  a3,walk_test
        move.w  d2,d6
        move.w  d3,d7
        bsr     look_along
        beq     apart
        addq.w  #1,near_pieces
; A long walk is spared its first half if no pixel is near that.
        move.w  d2,d6
        absolute w,d6
        move.w  d3,d7
        absolute w,d7
        move.w  d6,d4
        or.w    d7,d4
        cmp.w   #LONG_WALK,d4
        bcs     walk
        halve_step d6,d2
        halve_step d7,d3
        reach_along d0,d6,d4,d5,part_left,walk
        reach_along d1,d7,d4,d5,part_top,walk
        bsr     look_along
        bne     walk
        moveq   #0,d4
        bra     walk_from

; Makes walk_test at the start of a path, and at each of its steps. A diagonal step that is blocked
; both across-first and down-first is a contact too. d2 counts the steps, and d3 is their error.
walk:   moveq   #-1,d4
; The same, but from half way if d4 is 0.
walk_from:
        move.w  d4,a0
        movem.w (a2),d4-d7
        sub.w   part_right(a1),d4
        sub.w   part_left(a1),d5
        sub.w   part_bottom(a1),d6
        sub.w   part_top(a1),d7
        movem.w d4-d7,walk_bounds
        move.w  d0,d4
        add.w   d2,d4
        move.w  d1,d5
        add.w   d3,d5
        movem.w d4-d5,walk_end
        moveq   #1,d6
        tst.w   d2
        bpl     .right
        neg.w   d2
        moveq   #-1,d6
.right:
        moveq   #1,d7
        tst.w   d3
        bpl     .down
        neg.w   d3
        moveq   #-1,d7
.down:
        move.w  d6,d4
        moveq   #0,d5
        cmp.w   d3,d2
        bge     .wide
        exg     d2,d3
        moveq   #0,d4
        move.w  d7,d5
.wide:
        movem.w d2-d3,walk_counts
        movem.w d4-d7,walk_ways
        move.w  d2,d3
        lsr.w   #1,d3
        move.w  a0,d2
        beq     .skip
        moveq   #0,d2
        bra     .try
.skip:  move.w  d3,a0
.clear: addq.w  #1,d2
        add.w   walk_counts+2,d3
        cmp.w   walk_counts,d3
        bcc     .slants
        add.w   d4,d0
        add.w   d5,d1
        bra     .skipped
.slants:
        sub.w   walk_counts,d3
        add.w   d6,d0
        add.w   d7,d1
.skipped:
        cmp.w   a0,d2
        bne     .clear
.step:
        cmp.w   walk_counts,d2
        beq     apart
        addq.w  #1,d2
        add.w   walk_counts+2,d3
        cmp.w   walk_counts,d3
        bcc     .diagonal
        add.w   walk_ways,d0
        add.w   walk_ways+2,d1
.try:
        bsr     try_here
        beq     .step
.overlaps:
        moveq   #STAYING,d7
        move.w  d2,d3
        add.w   d3,d3
        cmp.w   walk_counts,d2
        beq     .time
.try_end:
        movem.w walk_end,d0-d1
        bsr     try_here
        sne     d7
        and.w   #STAYING,d7
        or.w    #PASSED,d7
.time:
        moveq   #0,d6
        move.w  d3,d6
        swap    d6
        lsr.l   #2,d6
        divu    walk_counts,d6
        tst.w   d7
        rts
.diagonal:
        sub.w   walk_counts,d3
        add.w   walk_ways+4,d0
        add.w   walk_ways+6,d1
        bsr     try_here
        bne     .overlaps
        sub.w   walk_ways+6,d1
        bsr     try_here
        bne     .blocked
        add.w   walk_ways+6,d1
        bra     .step
.blocked:
        add.w   walk_ways+6,d1
        sub.w   walk_ways+4,d0
        bsr     try_here
        bne     .squeezed
        add.w   walk_ways+4,d0
        bra     .step
.squeezed:
        move.w  d2,d3
        add.w   d3,d3
        subq.w  #1,d3
        bra     .try_end

; Makes walk_test, unless the boxes are apart. It keeps d0 to d3.
try_here:
        lea     walk_bounds,a0
        cmp.w   (a0)+,d0
        ble     apart
        cmp.w   (a0)+,d0
        bge     apart
        cmp.w   (a0)+,d1
        ble     apart
        cmp.w   (a0),d1
        bge     apart
        movem.w d0-d3,-(sp)
        move.l  walk_test,a0
        jsr     (a0)
        movem.w (sp)+,d0-d3
        rts

; Cuts the box d2 to d5, which stands at d0, d1 and reaches the mask at a2, to that mask. It leaves
; the first row in a0, the first and last pixels in d2 and d3, the rows in d5 and the stride in d6.
cut_to_mask macro
        sub.w   part_left(a2),d0
        sub.w   part_top(a2),d1
        move.l  part_data(a2),a0
        add.w   d0,d2
        bpl     .left\@
        moveq   #0,d2
.left\@:
        add.w   d0,d3
        cmp.w   (a0)+,d3
        ble     .right\@
        move.w  -2(a0),d3
.right\@:
        subq.w  #1,d3
        add.w   d1,d5
        cmp.w   (a0)+,d5
        ble     .bottom\@
        move.w  -2(a0),d5
.bottom\@:
        move.w  (a0)+,d6
        move.l  (a0),a0
        add.w   d1,d4
        ble     .top\@
        sub.w   d4,d5
        mulu    d6,d4
        add.l   d4,a0
.top\@:
        endm

; Turns that into whole words: a0 is the first, d3 counts them less 1, and d1 and d4 have the pixels
; of the first and of the last.
find_words macro
        moveq   #15,d0
        and.w   d2,d0
        moveq   #-1,d1
        lsr.w   d0,d1
        moveq   #15,d0
        and.w   d3,d0
        move.w  #$8000,d4
        asr.w   d0,d4
        lsr.w   #4,d2
        lsr.w   #4,d3
        sub.w   d2,d3
        add.w   d2,d2
        add.w   d2,a0
        endm

box_words:
        movem.w (a1),d2-d5
area_words:
        cut_to_mask
        find_words
look_in_words:
        subq.w  #1,d5
.column:
        tst.w   d3
        bne     .whole
        and.w   d4,d1
.whole:
        move.l  a0,a3
        move.w  d5,d2
.row:
        move.w  (a3),d0
        add.w   d6,a3
        and.w   d1,d0
        dbne    d2,.row
        addq.l  #2,a0
        bne     .done
        moveq   #-1,d1
        dbra    d3,.column
        moveq   #0,d0
.done:
        rts

; Tests pixel \1 of the row at \2 (ne if it is set). It uses \3 and \4.
probe macro
        move.w  \1,\3
        lsr.w   #3,\3
        move.w  \1,\4
        not.w   \4
        btst    \4,0(\2,\3.w)
        endm

box_btst:
        movem.w (a1),d2-d5
        cut_to_mask
        subq.w  #1,d5
.row:
        move.w  d2,d4
.pixel:
        probe   d4,a0,d0,d1
        bne     .done
        addq.w  #1,d4
        cmp.w   d3,d4
        ble     .pixel
        add.w   d6,a0
        dbra    d5,.row
        moveq   #0,d0
.done:
        rts

; Makes BLTSIZE in \1 from its rows and the words in \2, or goes to \3 if one blit cannot cover them.
blit_size macro
        cmp.w   #1024,\1
        bcc     \3
        cmp.w   #64,\2
        bcc     \3
        lsl.w   #6,\1
        or.w    \2,\1
        endm

; Waits for the blit, and leaves d0 not 0 (ne) if it has found a pixel. Bit 6 is BBUSY, and bit 5 BZERO.
read_bzero macro
.busy\@:
        move.b  DMACONR(a6),d0
        add.b   d0,d0
        bmi     .busy\@
        not.b   d0
        and.b   #$40,d0
        endm

box_bzero:
        movem.w (a1),d2-d5
area_bzero:
        cut_to_mask
        find_words
        move.w  d3,d2
        addq.w  #1,d2
        blit_size d5,d2,look_in_words
        sub.w   d2,d6
        sub.w   d2,d6
        wait_blit
        move.l  #$08f00000,BLTCON0(a6)
        move.w  d1,BLTAFWM(a6)
        move.w  d4,BLTALWM(a6)
        move.l  a0,BLTAPT(a6)
        move.w  d6,BLTAMOD(a6)
        move.w  d5,BLTSIZE(a6)
        read_bzero
        rts

; Finds where two masks overlap, and leaves their first rows there in a0 (the left one) and a3, with
; their strides in d4 and d7. It goes from pixel d0 of the left one to before d2, and has d3 rows.
find_overlap:
        add.w   part_left(a1),d0
        move.l  part_data(a2),a0
        move.l  part_data(a1),a3
        add.w   part_top(a1),d1
        sub.w   part_top(a2),d1
        sub.w   part_left(a2),d0
        bpl     .ordered
        exg     a0,a3
        neg.w   d0
        neg.w   d1
.ordered:
        movem.w (a0)+,d2-d4
        move.l  (a0),a0
        movem.w (a3)+,d5-d7
        move.l  (a3),a3
        tst.w   d1
        bmi     .higher
        sub.w   d1,d3
        mulu    d4,d1
        add.l   d1,a0
        bra     .level
.higher:
        add.w   d1,d6
        neg.w   d1
        mulu    d7,d1
        add.l   d1,a3
.level:
        cmp.w   d6,d3
        ble     .rows
        move.w  d6,d3
.rows:
        add.w   d0,d5
        cmp.w   d5,d2
        ble     .done
        move.w  d5,d2
.done:
        rts

; Moves a0 on to the word of pixel d0, and leaves that pixel's place in the word in d1.
find_shift macro
        moveq   #15,d1
        and.w   d0,d1
        move.w  d0,d5
        lsr.w   #4,d5
        add.w   d5,d5
        add.w   d5,a0
        endm

masks_words:
        bsr     find_overlap
        find_shift
and_words:
        sub.w   d0,d2
        subq.w  #1,d2
        lsr.w   #4,d2
        subq.w  #1,d3
.column:
        move.l  a0,a4
        move.l  a3,d5
        move.w  d3,d6
.row:
        move.l  (a0),d0
        add.w   d4,a0
        lsl.l   d1,d0
        swap    d0
        and.w   (a3),d0
        add.w   d7,a3
        dbne    d6,.row
        lea     2(a4),a0
        move.l  d5,a3
        addq.l  #2,a3
        dbne    d2,.column
        rts

masks_btst:
        bsr     find_overlap
        move.w  d0,a4
        sub.w   d0,d2
        subq.w  #1,d2
        subq.w  #1,d3
.row:
        move.w  d2,d5
.pixel:
        probe   d5,a3,d0,d1
        beq     .clear
        move.w  a4,d6
        add.w   d5,d6
        probe   d6,a0,d0,d1
.clear:
        dbne    d5,.pixel
        add.w   d4,a0
        add.w   d7,a3
        dbne    d3,.row
        rts

; Works out the blit that ANDs two masks: the right one through A, which can shift, and the left
; through C. Bits shifted out of a row would enter the next, so the last word's mask removes them.
prepare_blit macro
        bsr     find_overlap
        find_shift
        moveq   #15,d6
        add.w   d2,d6
        lsr.w   #4,d6
        lsr.w   #1,d5
        sub.w   d5,d6
        blit_size d3,d6,and_words
        add.w   d6,d6
        sub.w   d6,d4
        sub.w   d6,d7
        moveq   #-1,d5
        lsl.w   d1,d5
        ror.w   #4,d1
        or.w    #$0aa0,d1
        swap    d1
        clr.w   d1
        endm

masks_bzero:
        prepare_blit
blit_masks:
        wait_blit
        movem.l d1/d5/a0,BLTCON0(a6)
        move.l  a3,BLTAPT(a6)
        move.w  d4,BLTCMOD(a6)
        move.w  d7,BLTAMOD(a6)
        move.w  d3,BLTSIZE(a6)
        read_bzero
        rts

; The classic form: copies the left mask to a buffer, tests against that, and clears it again.
masks_buffer:
        prepare_blit
        wait_blit
        move.l  #$09f00000,BLTCON0(a6)
        move.l  #-1,BLTAFWM(a6)
        move.l  a0,BLTAPT(a6)
        move.w  d4,BLTAMOD(a6)
        moveq   #0,d4
        move.w  d4,BLTDMOD(a6)
        move.l  buffer,a0
        move.l  a0,BLTDPT(a6)
        move.w  d3,BLTSIZE(a6)
        bsr     blit_masks
        move.w  #$0100,BLTCON0(a6)
        move.l  a0,BLTDPT(a6)
        move.w  d3,BLTSIZE(a6)
        tst.b   d0
        rts
