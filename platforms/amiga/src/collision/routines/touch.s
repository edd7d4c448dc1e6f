; The exact test of two parts.
;
; touch takes the parts at a1 and a2. d0 and d1 are the origin of the first less that of the second
; at the start of the tick, and d2 and d3 the step of that offset. It gives 0, PASSED or STAYING in
; d7 and in the flags, and the time at which they met in d6.

; Exchanges the two parts if the first has one of the kinds in d4.
put_second:
        and.w   part_kind(a1),d4
        beq     keep_order
exchange_parts:
        exg     a1,a2
        neg.w   d0
        neg.w   d1
        neg.w   d2
        neg.w   d3
keep_order:
        rts

give_up:
        addq.w  #1,gave_up
apart:
        moveq   #0,d7
        rts

touch:
        reach_along d0,d2,d4,d5,part_left,apart
        reach_along d1,d3,d6,d7,part_top,apart
        move.w  d0,a3
        move.w  part_kind(a1),d0
        or.w    part_kind(a2),d0
        bne     touch_shapes

; Two boxes that each reach the other along both axes, by the figures of reach_along in d4 to d7.
; They touch if the axis that is entered last is entered before the other is left. It keeps a0 to a4.
sweep_boxes:
        tst.w   d2
        bpl     .rightwards
        neg.w   d2
        neg.w   d4
        neg.w   d5
        exg     d4,d5
.rightwards:
        tst.w   d3
        bpl     .downwards
        neg.w   d3
        neg.w   d6
        neg.w   d7
        exg     d6,d7
.downwards:
        tst.w   d6
        ble     .ordered
        tst.w   d4
        ble     .exchange
        move.w  d4,d0
        mulu    d3,d0
        move.w  d6,d1
        mulu    d2,d1
        cmp.l   d1,d0
        bcc     .ordered
.exchange:
        exg     d2,d3
        move.w  d6,d4
        exg     d5,d7
.ordered:
        move.w  d7,d1
        moveq   #0,d6
        moveq   #STAYING,d7
        cmp.w   d2,d5
        bgt     .stays
        moveq   #PASSED,d7
.stays:
        cmp.w   d3,d1
        bgt     .time
        moveq   #PASSED,d7
        tst.w   d4
        ble     .done
        mulu    d4,d3
        mulu    d2,d1
        cmp.l   d1,d3
        bcc     apart
.time:
        tst.w   d4
        ble     .done
        move.w  d4,d6
        swap    d6
        lsr.l   #1,d6
        divu    d2,d6
.done:
        tst.w   d7
        rts

; The rest of touch, for the kinds in d0.
touch_shapes:
        bmi     apart
        subq.w  #CIRCLE,d0
        beq     touch_rounded
        subq.w  #LINE-CIRCLE,d0
        beq     touch_lines
        move.w  d0,d5
        addq.w  #LINE,d5
        move.w  a3,d0
        cmp.w   #PARTS,d5
        bcc     .pieces
        cmp.w   #MASK,d5
        bcc     touch_pixels
        btst    #0,d5
        beq     touch_outline
        bra     give_up
.pieces:
        cmp.w   #CELLS,d5
        bcc     give_up
        cmp.w   #MAP,d5
        bcc     touch_map

touch_compound:
        moveq   #PARTS,d4
        bsr     put_second
        move.l  part_data(a2),a2
; Tests the part at a1 against each of a list at a2, which starts with their count less 1.
touch_each:
        move.l  #$0000ffff,-(sp)
        move.w  (a2)+,d4
.part:
        movem.l d0-d4/a1-a2,-(sp)
        bsr     touch
        movem.l (sp)+,d0-d4/a1-a2
        join_touch (sp),2(sp)
        lea     PART(a2),a2
        dbra    d4,.part
        move.w  (sp)+,d7
        move.w  (sp)+,d6
        tst.w   d7
        rts

; A circle against a circle or a box. The path of a point is tested against the box in d4 to d7,
; with its corners rounded by the radii: as two boxes, and four circles.
;
;      .-+-----+-.
;      +-o-----o-+
;      | |     | |
;      +-o-----o-+
;      '-+-----+-'
rounded: var 14                         ; the step, the centres of the corners, and the radius

; Adds the radius of the part at \1 to d0, if it is a circle.
add_radius macro
        tst.w   part_kind(\1)
        beq     .box\@
        add.w   part_right(\1),d0
        sub.w   part_left(\1),d0
.box\@:
        endm

; Tests one of the two boxes: \1 and \2 are moved out by the radius.
touch_band macro
        movem.w rounded,d2-d7/a3
        sub.w   a3,\1
        add.w   a3,\2
        bsr     sweep_point
        join_touch (sp),2(sp)
        endm

touch_corner macro
        move.w  rounded+\1,d0
        move.w  rounded+\2,d1
        movem.w rounded,d2-d3
        move.w  rounded+12,d4
        bsr     touch_circle
        join_touch (sp),2(sp)
        endm

touch_rounded:
        add_radius a1
        add_radius a2
        lsr.w   #1,d0
        add.w   d0,d4
        add.w   d0,d6
        move.w  part_kind(a1),d1
        and.w   part_kind(a2),d1
        bne     .circles
        sub.w   d0,d5
        sub.w   d0,d7
        move.w  d0,a3
        movem.w d2-d7/a3,rounded
        move.l  #$0000ffff,-(sp)
        touch_band d4,d5
        touch_band d6,d7
; A test of the end of the tick alone can stop at the first piece that touches.
        tst.l   rounded
        bne     .corners
        tst.w   (sp)
        bne     .done
.corners:
        touch_corner 4,8
        touch_corner 6,8
        touch_corner 4,10
        touch_corner 6,10
.done:
        move.w  (sp)+,d7
        move.w  (sp)+,d6
        tst.w   d7
        rts
.circles:
        exg     d0,d4
        move.w  d6,d1
        bra     touch_circle

; Goes to apart unless a point's step \1 takes it between \2 and \3.
must_reach macro
        tst.w   \2
        bmi     .reached\@
        cmp.w   \1,\2
        bge     apart
.reached\@:
        tst.w   \3
        bgt     .not_past\@
        cmp.w   \1,\3
        ble     apart
.not_past\@:
        endm

sweep_point:
        must_reach d2,d4,d5
        must_reach d3,d6,d7
        bra     sweep_boxes

; \3 = \1 squared plus \2 squared. It uses d7.
length_squared macro
        move.w  \1,\3
        muls    \3,\3
        move.w  \2,d7
        muls    d7,d7
        add.l   d7,\3
        endm

; A point that takes the step in d2 and d3, against a circle of the radius d4 at d0, d1 from its start.
touch_circle:
        move.w  d0,d5
        sub.w   d4,d5
        move.w  d0,d6
        add.w   d4,d6
        must_reach d2,d5,d6
        move.w  d1,d5
        sub.w   d4,d5
        move.w  d1,d6
        add.w   d4,d6
        must_reach d3,d5,d6
        mulu    d4,d4
        move.w  d0,a3
        move.w  d1,a4
        sub.w   d2,d0
        sub.w   d3,d1
        length_squared d0,d1,d5
        move.w  #PASSED,a0
        cmp.l   d4,d5
        bcc     .ends_outside
        addq.w  #STAYING-PASSED,a0
.ends_outside:
        move.w  d2,d7
        or.w    d3,d7
        beq     .same_place
        length_squared a3,a4,d5
.same_place:
        moveq   #0,d6
        cmp.l   d4,d5
        bcs     .done
; d5 is the speed squared, and d6 how far it has to go to be nearest, times the speed.
        length_squared d2,d3,d5
        move.w  a3,d6
        muls    d2,d6
        move.w  a4,d7
        muls    d3,d7
        add.l   d7,d6
        ble     apart
        cmp.w   #STAYING,a0
        beq     .passes_near
        cmp.l   d5,d6
        bge     apart
.passes_near:
        move.l  d4,d7
        or.l    d5,d7
        swap    d7
        tst.w   d7
        bne     give_up
; d4 becomes the square of half the chord, times the speed squared.
        move.w  a3,d0
        muls    d3,d0
        move.w  a4,d1
        muls    d2,d1
        sub.l   d1,d0
        bpl     .positive
        neg.l   d0
.positive:
        cmp.l   #$10000,d0
        bcc     apart
        mulu    d0,d0
        mulu    d5,d4
        sub.l   d0,d4
        bls     apart
; Small figures are scaled up, so that the root is fine enough.
        cmp.l   #$10000,d4
        bcc     .root
        cmp.w   #$100,d5
        bcc     .root
        swap    d4
        lsl.w   #8,d5
        lsl.l   #8,d6
.root:
        moveq   #0,d0
        move.l  #$40000000,d1
.digit:
        move.l  d0,d2
        add.l   d1,d2
        lsr.l   #1,d0
        cmp.l   d2,d4
        bcs     .zero
        sub.l   d2,d4
        add.l   d1,d0
.zero:
        lsr.l   #2,d1
        bne     .digit
        sub.l   d0,d6
        swap    d6
        clr.w   d6
        lsr.l   #1,d6
        divu    d5,d6
.done:
        move.w  a0,d7
        rts
