; Bobs: shapes that the blitter cuts into a bitmap, through a mask in A with their pixels in B.
;
;   list ─► entry ─► the entity's record, for its position
;               └──► a frame ─► mask and pixels
;
; A blit is a word wider than its picture, unless the picture still fits its own words when shifted.
; While one runs, the blitter gives up its priority, so that the CPU can work out the next.

fr_y       equ 0                        ; A frame. Its corner, from the entity's position
fr_x       equ 2
fr_reach   equ 4                        ; the x below which one whole blit draws it, or 0
fr_height  equ 6
fr_slack   equ 8                        ; the pixels that its last word has to spare
fr_picture equ 10
fr_mask    equ 14
fr_modulo  equ 18                       ; the bitmap's modulo and BLTSIZE, for the wider blit
fr_size    equ 20
fr_width   equ 22
fr_across  equ 24                       ; the bytes of a row
fr_planes  equ 26
fr_ink     equ 28                       ; its one colour, or -1 if it has a picture

COOKIE_CUT equ $0fca
SET        equ $0bfa                    ; A OR C
RESET      equ $0b0a                    ; C AND NOT A

BLITTER_FIRST equ $8400                 ; for DMACON
SHARE_BUS     equ $0400

; Lets the blitter finish at its full speed.
hurry_blit macro
        move.w  #BLITTER_FIRST,DMACON(a6)
        wait_blit
        endm

; Draws d7 + 1 entries from a0.
draw_bobs:
        move.l  bm_this(a5),a1
        move.l  bf_noted(a1),a4
bobs_again:
        move.l  bm_rows(a5),a1
        moveq   #-1,d6                  ; the bitmap's modulo, if the blitter is set for wider blits
next_bob:
        move.l  (a0)+,a3
        move.l  (a0)+,a2
        move.w  (a3)+,d0
        move.w  (a3),d1
        add.w   (a2)+,d1
        sub.w   bm_up(a5),d1
        add.w   (a2)+,d0
        sub.w   bm_left(a5),d0
        cmp.w   (a2)+,d0
        bcc     .edge
        move.w  (a2)+,d2
        add.w   d1,d2
        bcs     .top
        cmp.w   bm_unbroken(a5),d2
        bhi     .low
.whole: add.w   d1,d1
        add.w   d1,d1
        move.l  (a1,d1.w),a3
        moveq   #15,d1
        and.w   d0,d1
        lsr.w   #3,d0                   ; the blitter ignores bit 0
        add.w   bm_walk(a5),d0
        add.w   d0,a3
        move.l  a3,(a4)+
        move.l  a3,d2
        move.w  d1,d0
        lsl.w   #2,d0
        move.l  .shifts(pc,d0.w),d0
        cmp.w   (a2)+,d1
        movem.l (a2)+,d3-d5             ; the picture, the mask, and the modulo and size
        bls     .narrow
        move.l  #$ffff0000,d1
        move.l  d5,(a4)+
        cmp.w   -4(a2),d6
        bne     .other
        hurry_blit
.go:    movem.l d0-d4/a3,BLTCON0(a6)
        move.w  #SHARE_BUS,DMACON(a6)
        move.w  d5,BLTSIZE(a6)
.next:  dbra    d7,next_bob
        bra     .done
.edge:  bra     .side
.top:   bra     .cut
.low:   bra     .below
.narrow:
        bra     .fits
.other: bra     .width

.shifts:
        rept    16
        dc.w    \+<<12|COOKIE_CUT,\+<<12
        endr

.done:  move.w  #BLITTER_FIRST,DMACON(a6)
        move.l  bm_this(a5),a1
        move.l  a4,bf_noted(a1)
        rts

.width: move.w  -4(a2),d6
        hurry_blit
        move.w  d6,BLTCMOD(a6)
        move.l  #$fffefffe,BLTBMOD(a6)
        move.w  d6,BLTDMOD(a6)
        bra     .go

.fits:  add.l   #2<<16,d5
        subq.w  #1,d5
        move.l  d5,(a4)+
        move.l  d5,d6
        clr.w   d6
        moveq   #-1,d1
        hurry_blit
        move.l  d6,BLTCMOD(a6)
        swap    d6
        move.l  d6,BLTAMOD(a6)
        moveq   #-1,d6
        bra     .go

.side:  cmp.w   #16*(PITCH-1),d0
        bge     .next
        move.w  fr_width-fr_height(a2),d2
        add.w   d0,d2
        cmp.w   #16,d2
        ble     .next
        addq.l  #2,a2
        bra     .cut
.below: cmp.w   bm_height(a5),d1
        bcc     .next
        cmp.w   bm_unbroken(a5),d1
        bcs     .cut
        cmp.w   bm_height(a5),d2
        bls     .whole                  ; all of it is past the place where the ring closes
.cut:   move.w  #BLITTER_FIRST,DMACON(a6)
        subq.l  #fr_slack,a2
        move.w  d7,-(sp)
        bsr     cut
        move.w  (sp)+,d7
        dbra    d7,bobs_again
        bra     .done

cut_top:     var 2                      ; the line of the frame's first row
cut_bottom:  var 2
cut_skip:    var 2                      ; the bytes that are cut off each row of the frame
cut_step:    var 2                      ; the bytes from one of its lines to the next
cut_rows:    var 2                      ; the rows that a blit has for each line
cut_passes:  var 2                      ; the blits for each line, less 1
cut_offset:  var 2                      ; the bytes from the start of a line of the bitmap

; Draws the frame a2 with its corner at d0 and d1, in as many blits as it takes: it may be cut off
; at any side, lie where the ring closes, or need a blit for each plane. Notes go to (a4)+.
; It keeps a0 and a5.
cut:    move.w  d1,cut_top
        move.w  d1,d2
        add.w   fr_height(a2),d2
        cmp.w   bm_clip_bottom(a5),d2
        ble     .bottom
        move.w  bm_clip_bottom(a5),d2
.bottom:
        cmp.w   bm_clip_top(a5),d1
        bge     .top
        move.w  bm_clip_top(a5),d1
.top:   cmp.w   d2,d1
        bge     .done
        move.w  d2,cut_bottom
        moveq   #15,d4
        and.w   d0,d4
        asr.w   #4,d0
        move.w  fr_across(a2),d5
        lsr.w   #1,d5
        moveq   #-1,d6                  ; A last word that is past the mask's own, or out of
        cmp.w   fr_slack(a2),d4         ; sight, must not spill into the next row.
        bls     .right
        addq.w  #1,d5
        clr.w   d6
.right: add.w   d0,d5
        cmp.w   bm_clip_right(a5),d5
        ble     .left
        move.w  bm_clip_right(a5),d5
        clr.w   d6
.left:  move.w  bm_clip_left(a5),d2
        sub.w   d0,d2
        bgt     .skip
        moveq   #0,d2
.skip:  add.w   d2,d0
        sub.w   d0,d5                   ; the words of a row
        ble     .done
        add.w   d2,d2
        move.w  d2,cut_skip
        add.w   d0,d0
        add.w   bm_walk(a5),d0
        move.w  d0,cut_offset

        move.w  fr_across(a2),d0        ; d0 and d3: the bytes from row to row of a blit,
        move.w  bm_line(a5),d3          ; in the frame and in the bitmap
        move.w  fr_planes(a2),d2
        moveq   #1,d7
        move.w  d0,cut_step
        tst.w   fr_ink(a2)
        bpl     .modulos
        mulu    d2,d0
        move.w  d0,cut_step
        cmp.w   bm_depth(a5),d2
        bne     .modulos
        exg     d2,d7
        move.w  fr_across(a2),d0
        moveq   #ROW_BYTES,d3
.modulos:
        subq.w  #1,d2
        move.w  d2,cut_passes
        move.w  d7,cut_rows
        sub.w   d5,d0
        sub.w   d5,d0
        sub.w   d5,d3
        sub.w   d5,d3
        ror.w   #4,d4
        wait_blit
        move.w  d4,BLTCON1(a6)
        move.l  d6,BLTAFWM(a6)
        move.w  d0,BLTAMOD(a6)
        move.w  d0,BLTBMOD(a6)
        move.w  d3,BLTCMOD(a6)
        move.w  d3,BLTDMOD(a6)
        swap    d3

.piece: move.w  d1,d2                   ; from line d1 to line d2
        add.w   bm_tallest(a5),d2
        cmp.w   cut_bottom,d2
        ble     .ring
        move.w  cut_bottom,d2
.ring:  move.w  bm_closes(a5),d0
        cmp.w   d0,d1
        bge     .size
        cmp.w   d0,d2
        ble     .size
        move.w  d0,d2
.size:  move.w  d2,d0
        sub.w   d1,d0
        mulu    cut_rows,d0
        lsl.w   #6,d0
        or.w    d5,d0
        move.w  d0,d3
        move.w  d1,d0
        sub.w   cut_top,d0
        mulu    cut_step,d0
        move.l  d0,a1
        add.w   cut_skip,a1
        lsl.w   #2,d1
        move.l  bm_rows(a5),a3
        move.l  (a3,d1.w),a3
        add.w   cut_offset,a3
        move.w  cut_passes,d7
        move.w  fr_ink(a2),d6
.plane: wait_blit
        move.l  fr_mask(a2),d0
        add.l   a1,d0
        move.l  d0,BLTAPT(a6)
        tst.w   d6
        bpl     .plain
        move.l  fr_picture(a2),d0
        add.l   a1,d0
        move.l  d0,BLTBPT(a6)
        add.w   fr_across(a2),a1
        move.w  #COOKIE_CUT,d0
        bra     .blit
.plain: move.w  #SET,d0
        lsr.w   #1,d6
        bcs     .blit
        move.w  #RESET,d0
.blit:  or.w    d4,d0
        move.w  d0,BLTCON0(a6)
        move.l  a3,BLTCPT(a6)
        move.l  a3,BLTDPT(a6)
        move.l  a3,(a4)+
        move.l  d3,(a4)+
        move.w  d3,BLTSIZE(a6)
        lea     ROW_BYTES(a3),a3
        dbra    d7,.plane
        move.w  d2,d1
        cmp.w   cut_bottom,d1
        blt     .piece
.done:  rts
