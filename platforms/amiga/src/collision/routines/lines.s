; Lines and outlines. A slanting line covers what a pixel does as it slides along it. Two parts
; overlap while their shadows do on each axis: x, y, and the one across each line.
;
;     x:      |------|          each axis cuts the part of the tick that is left
;     y:         |--------|
;     slant:  |-----|
;     left:      |--|

outline_corners equ MASK_DATA           ; the address of a count less 1, and the corners; 0 if it is hollow
outline_lines   equ MASK_DATA+4         ; a count less 1, and a part for each line

shadows: var 12                         ; the step, and the figures of reach_along
enters:  var 4                          ; each is a numerator and a denominator
leaves:  var 4
stays:   var 2

; Cuts the tick to when d2 times the time is between d0 and d1, and gives ne if anything is left.
cut_tick:
        tst.w   d2
        bpl     .forwards
        neg.w   d0
        neg.w   d1
        neg.w   d2
        exg     d0,d1
.forwards:
        cmp.w   d2,d0
        bge     apart
        tst.w   d1
        ble     apart
        tst.w   d0
        ble     .entered
        movem.w enters,d3-d4
        mulu    d2,d3
        mulu    d0,d4
        cmp.l   d3,d4
        bls     .entered
        movem.w d0/d2,enters
.entered:
        cmp.w   d2,d1
        bgt     .left
        move.w  #PASSED,stays
        movem.w leaves,d3-d4
        mulu    d2,d3
        mulu    d1,d4
        cmp.l   d3,d4
        bcc     .left
        movem.w d1-d2,leaves
.left:
        moveq   #1,d7
        rts

absolute macro
        bpl     .positive\@
        neg.\1  \2
.positive\@:
        endm

; The same across the line that slides by d6, d7, if it does. a3 and a4 are the size of the two
; parts without their slides, and a0 is how far the other line slides across this one.
cut_across:
        moveq   #1,d0
        tst.w   d6
        beq     .no_line
        movem.w shadows,d0-d5
        muls    d7,d0
        muls    d6,d1
        sub.l   d0,d1
        add.l   d1,d1
        add.w   d3,d2
        add.w   d5,d4
        muls    d7,d2
        muls    d6,d4
        sub.l   d2,d4
        move.w  a3,d2
        muls    d7,d2
        absolute l,d2
        move.w  a4,d3
        muls    d6,d3
        absolute l,d3
        add.l   d3,d2
        add.l   a0,d2
; All is doubled: d4 is the middle of the shadow, d2 half its length, and d1 the speed.
        move.l  d4,d0
        absolute l,d0
        add.l   d2,d0
        move.l  d1,d3
        absolute l,d3
        or.l    d3,d0
        cmp.l   #$8000,d0
        bcc     give_up
        move.w  d4,d0
        sub.w   d2,d0
        add.w   d4,d2
        exg     d1,d2
        bra     cut_tick
.no_line:
        tst.w   d0
        rts

; A line against a line or a box, with the figures of reach_along in d4 to d7. A box's data is 0.
touch_lines:
        movem.w d2-d7,shadows
        move.l  #$00000001,enters
        move.l  #$00010001,leaves
        move.w  #STAYING,stays
        sub.w   d4,d5
        sub.w   d6,d7
        movem.w part_data(a1),d0-d1
        movem.w part_data(a2),d2-d3
        sub.w   d0,d5
        sub.w   d2,d5
        move.w  d1,d4
        absolute w,d4
        sub.w   d4,d7
        move.w  d3,d4
        absolute w,d4
        sub.w   d4,d7
        move.w  d5,a3
        move.w  d7,a4
        muls    d3,d0
        muls    d2,d1
        sub.l   d1,d0
        absolute l,d0
        move.l  d0,a0
        movem.w part_data(a1),d6-d7
        bsr     cut_across
        beq     apart
        movem.w part_data(a2),d6-d7
        bsr     cut_across
        beq     apart
        movem.w shadows+4,d0-d1
        move.w  shadows,d2
        bsr     cut_tick
        movem.w shadows+8,d0-d1
        move.w  shadows+2,d2
        bsr     cut_tick
        movem.w enters,d6-d7
        movem.w leaves,d0-d1
        mulu    d6,d1
        mulu    d7,d0
        cmp.l   d0,d1
        bcc     apart
        swap    d6
        lsr.l   #1,d6
        divu    d7,d6
        move.w  stays,d7
        rts

; Says whether the part at a2 is a filled outline that winds round a pixel of the part at a1 (ne),
; when that stands at d0, d1. It keeps d0 to d3, a1 and a2.
encloses:
        cmp.w   #OUTLINE,part_kind(a2)
        bne     apart
        move.l  part_data(a2),a0
        move.l  outline_corners(a0),d4
        beq     apart
        move.l  d4,a0
        movem.w d0-d3,-(sp)
        move.l  a1,a3
        cmp.w   #OUTLINE,part_kind(a1)
        bne     .piece
        move.l  part_data(a1),a3
        lea     outline_lines+2(a3),a3
.piece:
        add.w   part_left(a3),d0
        add.w   part_top(a3),d1
        move.w  part_data+2(a3),d2
        bpl     .pixel
        sub.w   d2,d1
.pixel:
        moveq   #0,d7
        move.w  (a0)+,d6
; Counts the sides that cross the ray from the pixel to the right, by their direction.
.side:
        movem.w (a0),d2-d5
        addq.l  #4,a0
        sub.w   d1,d3
        sub.w   d1,d5
        move.w  #1,a3
        bgt     .ends_below
        tst.w   d3
        ble     .next
        subq.w  #2,a3
        bra     .crosses
.ends_below:
        tst.w   d3
        bgt     .next
.crosses:
        sub.w   d0,d2
        sub.w   d0,d4
        muls    d5,d2
        muls    d3,d4
        sub.l   d4,d2
        beq     .next
        swap    d2
        move.w  a3,d3
        eor.w   d3,d2
        bmi     .next
        add.w   a3,d7
.next:
        dbra    d6,.side
        movem.w (sp)+,d0-d3
        tst.w   d7
        rts

; Says whether either part is wholly inside the other (ne). It keeps d0 to d3, a1 and a2.
either_encloses:
        bsr     encloses
        bne     .done
        bsr     exchange_parts
        bsr     encloses
        bsr     exchange_parts
        tst.w   d7
.done:
        rts

; An outline against a box, a line or an outline.
touch_outline:
        moveq   #OUTLINE,d4
        bsr     put_second
        movem.l d0-d3/a1-a2,-(sp)
        move.l  part_data(a2),a2
        lea     outline_lines(a2),a2
        bsr     touch_each
        movem.l (sp)+,d0-d3/a1-a2
        movem.w d6-d7,-(sp)
        move.w  d2,d4
        or.w    d3,d4
        beq     .end
        bsr     either_encloses
        beq     .end
        clr.w   (sp)
        or.w    #PASSED,2(sp)
.end:
        cmp.w   #STAYING,2(sp)
        beq     .done
        stand_at_end
        bsr     either_encloses
        beq     .done
        tst.w   2(sp)
        bne     .inside
        clr.w   (sp)
.inside:
        move.w  #STAYING,2(sp)
.done:
        move.w  (sp)+,d6
        move.w  (sp)+,d7
        rts
