; The copper's lists. There is one for each buffer, and only the one that is not showing is written.
;
;   head   the display's registers, the sprites' and the planes' pointers, and the 32 colours
;   body   for each line that has a change: a wait, the pointers that close a ring, and colours
;   foot   the panel, and the end of the display
;
; A line's wait is for the end of the line above. The copper counts lines in 8 bits, so it has to
; wait for the end of line 255 before it can wait for any that is further down.

cl_list   equ   0                       ; A list.
cl_planes equ   4                       ; in the head: the value for BPLCON1, and then the pointers
cl_body   equ   8
cl_stale  equ   12                      ; whether the body has to be written again
cl_rings  equ   14                      ; for each playfield: where its ring closes, and the address there
LIST_BYTES equ  26

FIRST_LINE equ  44
LINE_256  equ   256-FIRST_LINE
NEVER     equ   $7fff
COPJMP2   equ   $08a

fields:    var  8                       ; the front playfield, and the back one or 0
plane_gap: var  2                       ; the planes from one of a playfield's to its next
late_skip: var  2                       ; 2, unless the planes are fetched a word early to scroll
tint:      var  4                       ; 16 words each for blue, green and red; or 0 for no fade

; Passes the colour in d0 through the tint at a3. It spoils d1 and d2.
mix     macro
        add.w   d0,d0
        moveq   #30,d1
        and.w   d0,d1
        lsr.w   #4,d0
        moveq   #30,d2
        and.w   d0,d2
        lsr.w   #4,d0
        and.w   #30,d0
        move.w  64(a3,d0.w),d0
        or.w    32(a3,d2.w),d0
        or.w    (a3,d1.w),d0
        endm

; Writes d7 + 1 colours from a0 into the moves whose first value is at a1.
write_colours:
        move.l  tint,d0
        beq     .plain
        move.l  d0,a3
.mixed: move.w  (a0)+,d0
        mix
        move.w  d0,(a1)
        addq.l  #4,a1
        dbra    d7,.mixed
        rts
.plain: move.w  (a0)+,(a1)
        addq.l  #4,a1
        dbra    d7,.plain
        rts

; Points the list a4 at the buffers that have been drawn, and has it shown in the next frame.
; a0: the changes of colour, each a line, a register and a colour, and then NEVER.
write_list:
        move.l  (a4),next_list
        move.l  cl_planes(a4),a2
        move.w  plane_gap,d5
        lsl.w   #3,d5
        move.l  fields,a5
        lea     4(a2),a1
        lea     cl_rings(a4),a3
        bsr     point_planes
        move.w  d3,d4
        move.l  fields+4,d0
        beq     .delays
        move.l  d0,a5
        lea     12(a2),a1
        bsr     point_planes
.delays:
        lsl.w   #4,d3
        or.w    d4,d3
        move.w  d3,(a2)
        tst.w   cl_stale(a4)
        bne     write_body
        rts

; Writes the pointers of the playfield a5 at every d5 bytes from a1, and its ring at (a3)+. Returns
; its delay in d3.
point_planes:
        move.w  bm_fine(a5),d3
        moveq   #2,d2
        neg.w   d3
        bne     .word
        move.w  late_skip,d2
.word:  and.w   #15,d3
        add.w   bm_walk(a5),d2
        move.l  bm_rows(a5),d0
        exg     d0,a1
        move.l  (a1),a1
        exg     d0,a1
        add.l   d2,d0
        moveq   #ROW_BYTES,d6
        move.w  bm_depth(a5),d1
        subq.w  #1,d1
.plane: move.w  d0,4(a1)
        swap    d0
        move.w  d0,(a1)
        swap    d0
        add.l   d6,d0
        add.w   d5,a1
        dbra    d1,.plane
        move.w  bm_unbroken(a5),d1
        cmp.w   bm_height(a5),d1
        bne     .closes
        move.w  #NEVER,d1
        moveq   #0,d2
        bra     .same
.closes:
        move.l  bm_this(a5),a1
        add.l   (a1),d2
.same:  cmp.w   (a3),d1
        bne     .differs
        cmp.l   2(a3),d2
        beq     .done
.differs:
        move.w  d1,(a3)
        move.l  d2,2(a3)
        st      cl_stale(a4)
.done:  addq.l  #6,a3
        rts

; Adds a wait for the line d3, unless that is the line d2 of the last.
wait_for macro
        cmp.w   d3,d2
        beq     .there\@
        move.w  d3,d2
        add.w   #FIRST_LINE-1,d3
        move.l  a2,(a1)+
        move.b  d3,-4(a1)
.there\@:
        endm

; Merges the changes of colour with the lines d4 and d5 on which the two rings close, and with the
; line d7 that follows the copper's line 255.
write_body:
        clr.w   cl_stale(a4)
        move.l  cl_body(a4),a1
        move.l  tint,a3
        move.w  cl_rings(a4),d4
        move.w  #NEVER,d5
        move.w  d5,d7
        tst.l   fields+4
        beq     .rings
        move.w  cl_rings+6(a4),d5
.rings: move.l  fields,a5
        cmp.w   #LINE_256,bm_height(a5)
        ble     .start
        move.w  #LINE_256,d7
.start: moveq   #-1,d2
.stretch:
        move.l  #$00dffffe,a2
        move.w  d4,d6                   ; the soonest of the three
        cmp.w   d5,d6
        ble     .front
        move.w  d5,d6
.front: cmp.w   d7,d6
        ble     .soonest
        move.w  d7,d6
.soonest:
        move.l  a3,d0
        beq     .test
.mixed: move.w  (a0)+,d3
        cmp.w   d6,d3
        bge     .event
        wait_for
        move.w  (a0)+,(a1)+
        move.w  (a0)+,d0
        move.w  d2,d3
        mix
        move.w  d3,d2
        move.w  d0,(a1)+
        bra     .mixed
.plain: wait_for
        move.l  (a0)+,(a1)+
.test:  move.w  (a0)+,d3
        cmp.w   d6,d3
        blt     .plain

.event: subq.l  #2,a0
        cmp.w   #NEVER,d6
        beq     .end
        move.w  d6,d3
        wait_for
        cmp.w   d2,d7
        bne     .back
        move.w  #NEVER,d7
.back:  cmp.w   d2,d5
        bne     .other
        move.l  fields+4,a5
        move.l  cl_rings+8(a4),d0
        move.w  #BPL1PT+4,d3
        bsr     close_ring
        move.w  #NEVER,d5
.other: cmp.w   d2,d4
        bne     .stretch
        move.l  fields,a5
        move.l  cl_rings+2(a4),d0
        move.w  #BPL1PT,d3
        bsr     close_ring
        move.w  #NEVER,d4
        bra     .stretch
.end:   move.l  #COPJMP2<<16,(a1)
        rts

; Adds the moves that point the playfield a5 at the address d0. Its first register is d3. The last
; plane comes first, since the first is the last to be fetched.
close_ring:
        move.w  plane_gap,d6
        lsl.w   #2,d6
        move.w  bm_depth(a5),d1
        lsl.w   #3,d1
        add.w   d1,a1
        move.l  a1,a2
        move.w  bm_depth(a5),d1
        subq.w  #1,d1
.plane: move.w  d0,-(a2)
        addq.w  #2,d3
        move.w  d3,-(a2)
        swap    d0
        move.w  d0,-(a2)
        swap    d0
        subq.w  #2,d3
        move.w  d3,-(a2)
        add.l   #ROW_BYTES,d0
        add.w   d6,d3
        dbra    d1,.plane
        rts
