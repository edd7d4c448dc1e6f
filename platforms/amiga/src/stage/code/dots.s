; Plots one kind of dot: WIDE x HIGH pixels of COLOUR, with its corner at LEFT and TOP from its
; position, in a bitmap with LINE bytes a line, of which HEIGHT lines show. Its list has
; ENTRY bytes for each record. An address is that of a dot's first plane, FIRST bytes into a line.
;
;   list ─► record ─► y ─► the buffer's table of lines ───┐
;                     x ─► a table of each pixel's word ──┴─► address ─► an OR for each row, and a note
;                       └► a table of the dot's pixels in that word, or 0 if they lie across two

ACROSS  equ     320+WIDE-1              ; the places at which some of a dot shows
DOWN    equ     HEIGHT+HIGH-1
PIXELS  equ     $ffffffff<<(32-WIDE)&$ffffffff

plot_line macro
        rept    6
        if      COLOUR>>\+&1
        or.\1   d2,\2+\+*ROW_BYTES-FIRST(a3)
        endif
        endr
        endm

plot_word macro
        move.l  a3,(a4)+
        rept    HIGH
        plot_line w,\+*LINE
        endr
        endm

; Puts in d2 the long word of pixels for twice the place d0.
long_pixels macro
        move.w  a2,d2
        add.w   d0,d2
        sub.w   #.words&$ffff,d2
        and.w   #30,d2
        add.w   d2,d2
        move.l  .longs(pc,d2.w),d2
        endm

; Draws the d7 + 1 dots from a0. a1: the table of each pixel's word. a2: the notes, which begin
; with the address of their end.
draw_dots:
        movem.l a2/a5,-(sp)
        move.l  (a2),a4
        move.w  bm_fine(a5),d0
        move.w  bm_left(a5),d6
        add.w   d0,d6
        add.w   #17-WIDE-LEFT,d6
        move.w  bm_up(a5),d4
        add.w   #1-HIGH-TOP,d4
        move.w  #ACROSS,d3
        move.w  bm_closes(a5),d5        ; From this place down, a dot may lie where the ring closes.
        bpl     .closes
        cmp.w   #1-HIGH,d5
        ble     .open
        moveq   #0,d5
.closes:
        cmp.w   #DOWN,d5
        bls     .tables
.open:  move.w  #DOWN,d5
.tables:
        add.w   #17-WIDE,d0
        add.w   d0,d0
        lea     .words(pc),a2
        add.w   d0,a2
        move.w  bm_walk(a5),d1
        lsl.w   #4,d1
        add.w   d1,d0
        move.l  bm_rows(a5),a5
        lea     4-4*HIGH(a5),a5
        add.w   d0,a1
        lea     16*FIRST(a1),a1
        wait_blit
        bra     .dot
.plot:  plot_word
.dot:
        if      ENTRY==2
        move.w  (a0)+,a3
        else
        move.l  (a0)+,a3
        endif
        move.w  (a3)+,d0
        move.w  (a3),d1
        sub.w   d6,d0
        cmp.w   d3,d0
        bcc     .next
        sub.w   d4,d1
        cmp.w   d5,d1
        bcc     .low
.whole: add.w   d1,d1
        add.w   d1,d1
        add.w   d0,d0
        move.w  (a1,d0.w),a3
        add.l   (a5,d1.w),a3
        move.w  (a2,d0.w),d2
        dbeq    d7,.plot
        beq     .split
        plot_word
        bra     .done
.next:  dbra    d7,.dot
.done:  movem.l (sp)+,a2/a5
        move.l  a4,(a2)
        rts

.low:   cmp.w   #DOWN,d1
        bcc     .next
        move.l  4(sp),a3
        move.w  d1,d2
        sub.w   bm_closes(a3),d2        ; its lines past the close, less 1
        cmp.w   #HIGH-1,d2
        bcc     .whole
        bra     .broken

.split: long_pixels
        bra     .two
.longs:
        rept    16
        dc.l    PIXELS>>\+
        endr

; The ring closes within this dot. It is drawn line by line, and the blitter takes it out.
.broken:
        move.w  d2,-(sp)
        add.w   d0,d0
        long_pixels
        movem.l d3/d4/a4/a5,-(sp)
        lsl.w   #2,d1
        add.w   d1,a5
        move.w  (a1,d0.w),d0
        move.l  bm_this(a3),a4
        moveq   #HIGH-2,d1
        sub.w   16(sp),d1
        bsr     .part
        move.w  16(sp),d1
        bsr     .part
        movem.l (sp)+,d3/d4/a4/a5
        addq.l  #2,sp
        bra     .next
.part:  move.l  bf_noted(a4),a3
        addq.l  #8,bf_noted(a4)
        move.l  (a5),d3
        ext.l   d0
        add.l   d0,d3
        sub.l   #FIRST,d3
        move.l  d3,(a3)+
        move.w  #ROW_BYTES-4,(a3)+
        move.w  d1,d4
        addq.w  #1,d4
        mulu    #LINE/ROW_BYTES<<6,d4
        addq.w  #2,d4
        move.w  d4,(a3)
.line:  move.l  (a5)+,a3
        add.w   d0,a3
        plot_line l,0
        dbra    d1,.line
        rts

.two:   move.l  a3,(a4)+
        rept    HIGH
        plot_line l,\+*LINE
        endr
        addq.l  #2,a3
        move.l  a3,(a4)+
        dbra    d7,.dot
        bra     .done

.words:
        rept    16*PITCH
        dc.w    (PIXELS>>(\+&15)>>16)*((\+&15)+WIDE<17)
        endr
