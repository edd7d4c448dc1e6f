; The quick way along a slope. Where nothing hangs over the ground, the top of each column of pixels
; says all that there is to know, and a body stands on the highest of the tops that are under it.
;
;          +-----+
;          |     |     #
;          +-----+ # # #
;          . . . # # # #
;          . # # # # # #
;   tops   2 1 1 0 -1  -2       counted down from its feet
;
; Anything else, such as a roof, a wall, a ledge or a platform, is left to go_across.

WIDEST_GROUND equ 48
NO_GROUND     equ $4000

tops:      var 2*WIDEST_GROUND+4        ; a stop for each column of `ahead`
feet:      var 2
has_ledge: var 2

; Raises `tops` to a tile, as each_tile gives it.
note_tops:
        lsr.b   #1,d0
        bcc     .ledge
        sub.w   feet,d6
        add.w   d6,d6
        movem.w ahead,d1-d2
        move.w  (a2),d5
        add.w   d4,d5
        cmp.w   d2,d5
        ble     .right
        move.w  d2,d5
.right: lea     tops,a3
        sub.w   d1,d5
        sub.w   d4,d1                   ; the tile's columns that are left of the first
        bpl     .left
        add.w   d1,d5
        sub.w   d1,a3
        sub.w   d1,a3
        moveq   #0,d1
.left:  subq.w  #1,d5
        move.b  -1(a0),d0
        and.w   #SHAPED,d0
        bne     .shape
        addq.w  #1,d6
.flat:  cmp.w   (a3)+,d6
        dblt    d5,.flat
        bge     .done
        move.w  d6,-2(a3)
        dbra    d5,.flat
.done:  rts
.ledge: st      has_ledge
        rts
.shape: move.l  a0,d7
        find_shape a0
        add.w   d1,d1
        lea     shape_tops(a0,d1.w),a0
.column:
        move.w  (a0)+,d0
        add.w   d6,d0
        cmp.w   (a3)+,d0
        bge     .lower
        move.w  d0,-2(a3)
.lower: dbra    d5,.column
        move.l  d7,a0
        rts

; Leaves in d7 the highest of the d6 + 1 tops from a1.
highest_top:
        move.l  a1,a0
        move.w  d6,d0
        addq.l  #2,a0
.higher:
        move.w  -2(a0),d7
        dbra    d0,.top
        rts
.top:   cmp.w   (a0)+,d7
        dbgt    d0,.top
        bgt     .higher
        rts

; Takes the height that the body has at `goal`, and notes its `ground`. `ahead` is all that it could
; meet on the way. It gives eq, and changes nothing, unless the move is that simple.
follow_ground:
        bsr     find_platform
        bne     .too_hard
        movem.w slider_box+4(a5),d6-d7
        sub.w   d7,d6
        addq.w  #STEEPEST,d6            ; A flatter body could pass under a step.
        bgt     .too_hard
        add.w   slider_y(a5),d7
        move.w  d7,feet
        move.w  ahead+2,d5
        sub.w   ahead,d5
        cmp.w   #WIDEST_GROUND,d5
        bhi     .too_hard
        move.w  d5,-(sp)
        lsr.w   #1,d5
        lea     tops,a0
        move.l  #NO_GROUND<<16|NO_GROUND,d0
.clear: move.l  d0,(a0)+
        dbra    d5,.clear
        clr.w   has_ledge
        moveq   #SOLID,d3
        or.w    floors,d3
        lea     note_tops(pc),a4
        bsr     each_tile
        move.w  (sp)+,d5
        tst.w   has_ledge
        bne     .too_hard

        move.w  slider_box+2(a5),d6
        sub.w   slider_box(a5),d6
        sub.w   d6,d5                   ; the pixels to cross
        subq.w  #1,d6
        lea     tops,a1
        move.w  way,d4
        add.w   d4,d4
        bpl     .starts
        add.w   d5,a1
        add.w   d5,a1
.starts:
        tst.w   presses
        beq     .flies
        bsr     highest_top
        cmp.w   #1,d7
        bhi     .flies
        subq.w  #1,d5
.pixel: move.w  d7,d3
        add.w   d4,a1
        bsr     highest_top
        move.w  d7,d0
        asr.w   #1,d0
        move.w  d3,d1
        asr.w   #1,d1
        sub.w   d1,d0
        beq     .passes
        addq.w  #STEEPEST,d0
        cmp.w   #2*STEEPEST,d0
        bhi     .too_hard
        moveq   #1,d0                   ; From one plain tile to another is no slope.
        and.w   d3,d0
        and.w   d7,d0
        bne     .too_hard
.passes:
        dbra    d5,.pixel
        tst.w   d4
        bmi     .stands
        tst.w   goal+2
        beq     .stands
        move.w  d3,d7                   ; A last fraction of a pixel only has to be free.
.stands:
        asr.w   #1,d7
        add.w   d7,slider_y(a5)
        clr.w   ground
        moveq   #1,d0
        rts
.flies: lea     tops,a1
        add.w   d5,d6
        bsr     highest_top
        tst.w   d7
        bmi     .too_hard
        move.w  #NO_STOP,ground
        rts
.too_hard:
        moveq   #0,d0
        rts
