; Scrolling. To go sideways the pointers simply walk on: a new column of words takes the place of
; the old one, a row further down. To go up and down the lines form a ring, which the copper closes.
; Once the pointers have walked a whole line, that counts as one line of the ring instead.
;
;   . . . . . . . w      A long word for each row of 16 x 16 cells has a bit for each that waits to
;   . # # # # # # w      be drawn. Those that show (#) are drawn at once. Those around them are
;   . # # # # # # .      drawn a few at a time as the view moves, so that no tick has a whole column.
;   . . . . . . . .

TILE_NOTES    equ 48                    ; with more in a tick, the buffers are copied whole

bm_want       equ BITMAP_BYTES          ; the pixel that is to be at the top left: x.l and y.l
bm_view       equ bm_want+8             ; the same for the last tick
bm_cell       equ bm_view+8             ; its cell
bm_map_at     equ bm_cell+8             ; the map's cell in the bitmap's top left corner
bm_map_size   equ bm_map_at+8
bm_repeats    equ bm_map_size+8         ; a word for each axis
bm_map        equ bm_repeats+4          ; a word for each cell, which is the number of its tile
bm_tiles      equ bm_map+4              ; the address of each tile; the first is blank
bm_shown      equ bm_tiles+4            ; the columns and rows that showed, or 0 to look again
bm_top        equ bm_shown+4            ; the line of the ring at the top of the first row
bm_cells_down equ bm_top+2
bm_notes_left equ bm_cells_down+2
bm_tile_note  equ bm_notes_left+2       ; the modulo and BLTSIZE of a whole tile
bm_step       equ bm_tile_note+4        ; minus the view's step in this tick
bm_waiting    equ bm_step+4             ; bits 23 and up are always set
PLAYFIELD_BYTES equ bm_waiting+4*19

; Makes a step that has just been loaded its size, up to 16.
speed   macro
        bpl     .forward\@
        neg.w   \1
.forward\@:
        cmp.w   #16,\1
        bls     .slow\@
        moveq   #16,\1
.slow\@:
        endm

; Draws the first screen of a scene.
load_screen:
        moveq   #16,d3
        bsr     tile_note
        move.l  d3,bm_tile_note(a5)
        bsr     scroll
        move.l  #(1<<PITCH)-1,d6
        moveq   #0,d5
        move.w  bm_cells_down(a5),d4
        subq.w  #1,d4
        moveq   #-1,d7
        bsr     draw_cells
        move.w  #2,bm_stale(a5)
        jsr     restore
        bsr     scroll
        jsr     restore
        jmp     finish_blit

; Turns to the other buffer, and brings the clean copy up to date with what shows.
scroll: movem.l bm_this(a5),d0-d2
        move.l  d1,bm_this(a5)
        move.l  d0,bm_other(a5)
        tst.l   d2
        beq     .aim
        move.w  #TILE_NOTES,bm_notes_left(a5)
        movem.l bm_want(a5),d0-d5
        movem.l d0/d1,bm_view(a5)
        sub.w   d0,d2
        sub.w   d1,d3
        movem.w d2/d3,bm_step(a5)
        asr.l   #4,d0
        asr.l   #4,d1
        cmp.l   d0,d4
        bne     .moved
        cmp.l   d1,d5
        beq     .shown
.moved: bsr     move_cells
.shown: moveq   #15,d4
        and.w   bm_view+6(a5),d4
        add.w   bm_height(a5),d4
        subq.w  #1,d4
        lsr.w   #4,d4                   ; the rows that show, less 1
        move.l  #((1<<20)-1)<<1,d6
        moveq   #15,d0
        and.w   bm_view+2(a5),d0
        beq     .whole
        move.l  #((1<<21)-1)<<1,d6
.whole: move.l  d6,d0
        move.w  d4,d0
        cmp.l   bm_shown(a5),d0
        beq     .aim
        move.l  d0,bm_shown(a5)
        moveq   #1,d5
        moveq   #-1,d7
        bsr     draw_cells
; Works out where the screen lies in the buffer.
.aim:   moveq   #15,d0
        and.w   bm_view+2(a5),d0
        move.w  d0,bm_fine(a5)
        lea     bm_left(a5),a0
        move.w  camera,d1
        sub.w   d0,d1
        sub.w   #16,d1
        move.w  d1,(a0)+
        move.w  camera+2,(a0)+
        moveq   #15,d0
        and.w   bm_view+6(a5),d0
        add.w   #16,d0
        add.w   bm_top(a5),d0
        move.w  bm_height(a5),d2
        move.w  bm_lines(a5),d1
        sub.w   d0,d1
        ble     .unbroken
        cmp.w   d2,d1
        bge     .unbroken
        move.w  d1,d2
.unbroken:
        move.w  d2,(a0)+
        move.w  d1,(a0)+
        move.l  bm_this(a5),a0
        lsl.w   #2,d0
        add.l   bf_table(a0),d0
        move.l  d0,bm_rows(a5)
        rts

; Draws up to d5 of the cells around those that show. They are in no hurry, so this comes last.
;
; The share of this tick is the cells of a column and a row, times their speed in 16ths, and half as
; many again to make up for ticks that have had no time. The cells on all four sides count, so that
; the view can turn without a whole row falling due.
draw_ahead:
        move.l  bm_shown(a5),d6
        move.w  d6,d4
        addq.w  #2,d4
        move.w  bm_step(a5),d7
        beq     .down
        speed   d7
        move.w  d4,d0
        addq.w  #1,d0
        mulu    d0,d7
.down:  move.w  bm_step+2(a5),d1
        beq     .share
        speed   d1
        mulu    #PITCH,d1
        add.w   d1,d7
.share: move.w  d7,d0
        lsr.w   #1,d0
        add.w   d0,d7
        add.w   #15,d7
        lsr.w   #4,d7
        beq     .done
        cmp.w   d5,d7
        bls     .fits
        move.w  d5,d7
.fits:  move.w  #-1,d6
        add.l   d6,d6
        addq.l  #1,d6
        moveq   #0,d5
        bra     draw_cells
.done:  rts

; Has the cell in column d0 and row d1 of the last tick's bitmap drawn again.
mark_cell:
        lsl.w   #2,d1
        lea     bm_waiting(a5),a0
        move.l  (a0,d1.w),d2
        bset    d0,d2
        move.l  d2,(a0,d1.w)
        clr.l   bm_shown(a5)
        rts

; Stores the map's cell before cell \1 on the axis \2, within the map if that repeats.
map_corner macro
        move.l  \1,d6
        subq.l  #1,d6
        tst.w   bm_repeats+2*\2(a5)
        beq     .plain\@
        move.w  bm_map_size+4*\2+2(a5),d7
        bsr     remainder
.plain\@:
        move.l  d6,bm_map_at+4*\2(a5)
        endm

; Moves the bitmap from the cell in d4 and d5 to that in d0 and d1.
move_cells:
        movem.l d0/d1,bm_cell(a5)
        clr.l   bm_shown(a5)
        map_corner d0,0
        map_corner d1,1
        sub.l   d4,d0
        sub.l   d5,d1
        lea     bm_waiting(a5),a0
        moveq   #0,d7
        move.w  bm_cells_down(a5),d7
        subq.w  #1,d7
        moveq   #PITCH-1,d2
        add.l   d0,d2
        cmp.l   #2*(PITCH-1),d2
        bhi     .all
        move.l  d1,d2
        bpl     .far
        neg.l   d2
.far:   cmp.l   d7,d2
        bls     .near
.all:   move.l  #-1,(a0)+
        dbra    d7,.all
        rts

.near:  move.w  d2,d3                   ; The rows of bits move up or down.
        beq     .columns
        move.w  d7,d4
        sub.w   d2,d4
        subq.w  #1,d3
        lsl.w   #2,d2
        tst.w   d1
        bmi     .back
        move.l  a0,a1
        lea     (a0,d2.w),a2
.raise: move.l  (a2)+,(a1)+
        dbra    d4,.raise
        bra     .fresh
.back:  move.w  d7,d5
        lsl.w   #2,d5
        lea     4(a0,d5.w),a1
        move.l  a1,a2
        sub.w   d2,a2
.lower: move.l  -(a2),-(a1)
        dbra    d4,.lower
        move.l  a0,a1
.fresh: move.l  #-1,(a1)+
        dbra    d3,.fresh

.columns:
        move.w  d0,d2                   ; The bits of each row move left or right.
        beq     .walk
        bmi     .leftwards
.right: move.l  (a0),d3
        asr.l   d2,d3
        move.l  d3,(a0)+
        dbra    d7,.right
        bra     .walk
.leftwards:
        neg.w   d2
.left:  move.l  (a0),d3
        not.l   d3
        lsl.l   d2,d3
        not.l   d3
        or.l    #-(1<<PITCH),d3
        move.l  d3,(a0)+
        dbra    d7,.left

.walk:  lsl.w   #4,d1
        add.w   bm_top(a5),d1
        add.w   d0,d0
        add.w   bm_walk(a5),d0
        move.w  bm_line(a5),d4
        cmp.w   d4,d0
        bcs     .ring
        move.w  bm_lines(a5),d5         ; The walk starts again, and the line at one end of the
        mulu    d4,d5                   ; ring is carried to the other.
        moveq   #0,d2
        addq.w  #1,d1
        sub.w   d4,d0
        bpl     .carry
        exg     d2,d5
        subq.w  #2,d1
        add.w   d4,d0
        add.w   d4,d0
.carry: add.l   bm_clean(a5),d5
        wait_blit
        move.l  #COPY,BLTCON0(a6)
        move.l  #-1,BLTAFWM(a6)
        move.l  #0,BLTAMOD(a6)
        move.l  d5,BLTAPT(a6)
        moveq   #0,d3
        move.w  bm_depth(a5),d3
        lsl.w   #6,d3
        add.w   #PITCH,d3
        movem.w d0/d1,-(sp)
        bsr     change_clean
        movem.w (sp)+,d0/d1
.ring:  move.w  d0,bm_walk(a5)
        move.w  bm_lines(a5),d2
        add.w   d2,d1
.round: sub.w   d2,d1
        bpl     .round
        add.w   d2,d1
        move.w  d1,bm_top(a5)
        rts

; Makes d6 its remainder after division by the word d7, which is never negative.
remainder:
        move.l  d6,d2
        bpl     .divide
        not.l   d6
.divide:
        move.w  d6,d3
        clr.w   d6
        swap    d6
        beq     .low
        divu    d7,d6
.low:   move.w  d3,d6
        divu    d7,d6
        clr.w   d6
        swap    d6
        tst.l   d2
        bpl     .done
        not.w   d6
        add.w   d7,d6
.done:  rts

; Draws up to d7 of the cells that wait in the columns d6, in d4 + 1 rows from row d5.
draw_cells:
        lsl.w   #2,d5
        lea     bm_waiting(a5,d5.w),a4
.row:   move.l  (a4)+,d0
        and.l   d6,d0
        dbne    d4,.row
        beq     .done
        move.w  d4,-(sp)
        bsr     draw_row
        move.w  (sp)+,d4
        tst.w   d7
        dbeq    d4,.row
.done:  rts

; Brings \1 within the map on the axis \2 if that repeats, or else goes to \3 if it is outside.
into_map macro
        bra     .test\@
.out\@: tst.w   bm_repeats+2*\2(a5)
        beq     \3
        sub.l   bm_map_size+4*\2(a5),\1
.test\@:
        cmp.l   bm_map_size+4*\2(a5),\1
        bcc     .out\@
        endm

; Draws the cells d0 of the row whose bits are before a4, while d7 counts down. It keeps d6 and a4.
draw_row:
        move.l  d0,d4
        moveq   #-bm_waiting-4,d2
        add.l   a4,d2
        sub.l   a5,d2
        move.l  d2,d3
        lsr.w   #2,d3
        add.l   bm_map_at+4(a5),d3
        sub.l   a0,a0                   ; the map's row, or 0 if there is none
        into_map d3,1,.lines
        mulu    bm_map_size+2(a5),d3
        add.l   d3,d3
        move.l  bm_map(a5),a0
        add.l   d3,a0
.lines: lsl.w   #2,d2
        add.w   bm_top(a5),d2
        move.w  bm_lines(a5),d5
        cmp.w   d5,d2
        bcs     .line
        sub.w   d5,d2
.line:  sub.w   d2,d5                   ; the lines before the ring closes
        mulu    bm_line(a5),d2
        move.l  d2,a3
        wait_blit
        move.l  #COPY,BLTCON0(a6)
        move.l  #-1,BLTAFWM(a6)
        move.l  #ROW_BYTES-2,BLTAMOD(a6)
.cell:  move.l  d4,d0                   ; The lowest bit is taken out, and its number found.
        subq.l  #1,d4
        and.l   d0,d4
        eor.l   d4,d0
        eor.l   d0,-4(a4)
        moveq   #0,d1
        tst.b   d0
        bne     .byte
        moveq   #8,d1
        lsr.l   #8,d0
        tst.b   d0
        bne     .byte
        moveq   #16,d1
        lsr.w   #8,d0
.byte:  add.b   .numbers-1(pc,d0.w),d1
        move.l  bm_tiles(a5),a1
        move.l  a0,d0
        beq     .tile
        move.l  bm_map_at(a5),d0
        add.l   d1,d0
        into_map d0,0,.tile
        add.l   d0,d0
        moveq   #0,d2
        move.w  (a0,d0.l),d2
        lsl.l   #2,d2
        add.l   d2,a1
.tile:  move.l  d1,d2
        add.w   d2,d2
        add.w   bm_walk(a5),d2
        wait_blit
        move.l  (a1),BLTAPT(a6)
        cmp.w   #16,d5
        bcs     .broken
        add.l   a3,d2
        move.l  bm_tile_note(a5),d3
.last:  bsr     change_clean
        subq.w  #1,d7
        beq     .done
        tst.l   d4
        bne     .cell
.done:  rts
.numbers:
        rept    128
        dc.b    ((\++1)&$aa>0)+2*((\++1)&$cc>0)+4*((\++1)&$f0>0)
        endr

.broken:
        add.l   a3,d2
        move.w  d5,d3
        bsr     tile_note
        bsr     change_clean
        sub.l   a3,d2
        moveq   #16,d3
        sub.w   d5,d3
        bsr     tile_note
        wait_blit
        bra     .last

; Makes d3 the modulo and BLTSIZE for that many lines of a tile.
tile_note:
        mulu    bm_depth(a5),d3
        lsl.w   #6,d3
        add.l   #(ROW_BYTES-2)<<16|1,d3
        rts

note_for macro
        move.l  \1(a5),a1
        move.l  bf_noted(a1),a2
        move.l  d2,d0
        add.l   (a1),d0
        move.l  d0,(a2)+
        move.l  d3,(a2)+
        move.l  a2,bf_noted(a1)
        endm

; Starts a blit to the offset d2 of the clean copy, with the modulo and size in d3, and notes it.
change_clean:
        move.l  bm_clean(a5),d0
        add.l   d2,d0
        move.l  d0,BLTDPT(a6)
        move.w  d3,BLTSIZE(a6)
        subq.w  #1,bm_notes_left(a5)
        bmi     .many
        note_for bm_this
        note_for bm_other
        rts
.many:  move.w  #2,bm_stale(a5)
        rts
