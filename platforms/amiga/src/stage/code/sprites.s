; Sprites. Each channel reads a chain, in which the control words of each use stand before its rows.
; The rows are copied there, so any number of sprites can show one picture, and reuse takes no copper.
;
;   chain:  POS CTL  rows...  POS CTL  rows...  0 0
;
; A use:  record.l  y  x  rows  $10 if attached  address of its rows.l  its place in chain_ends

USE_BYTES equ   18

chain_ends: var 32

; Builds the 8 chains whose addresses are at a1, from the d7 uses at a0, which are sorted from the
; top. d6: the lines of the playfield.
draw_sprites:
        movem.l (a1),d0-d5/a2/a3
        lea     chain_ends,a4
        movem.l d0-d5/a2/a3,(a4)
        subq.w  #1,d7
        bmi     chains_done
        move.w  camera+2,d5
        move.w  #128,d4
        sub.w   camera,d4
        wait_blit
        move.l  #COPY,BLTCON0(a6)
        move.l  #-1,BLTAFWM(a6)
        move.l  #0,BLTAMOD(a6)
next_sprite:
        move.l  (a0)+,a3
        move.w  (a3)+,d0
        move.w  (a3),d1
        add.w   (a0)+,d1
        add.w   (a0)+,d0
        add.w   d4,d0
        move.w  (a0)+,d2
        move.w  (a0)+,d3
        move.l  (a0)+,a2
        sub.w   d5,d1
        bmi     .above
.top:   add.w   d1,d2
        cmp.w   d6,d2
        ble     .foot
        move.w  d6,d2
.foot:  add.w   #44-256,d1              ; The carry is the ninth bit of a line.
        addx.b  d3,d3
        add.w   #44-256,d2
        addx.b  d3,d3
        lsr.w   #1,d0
        addx.b  d3,d3
        move.w  (a0)+,a3
        move.l  (a3),a1
        move.b  d1,(a1)+
        move.b  d0,(a1)+
        move.b  d2,(a1)+
        move.b  d3,(a1)+
        sub.w   d1,d2
        add.w   d2,d2
        add.w   d2,d2                   ; the bytes of the rows that show
        wait_blit
        move.l  a2,BLTAPT(a6)
        move.l  a1,BLTDPT(a6)
        add.w   d2,a1
        move.l  a1,(a3)
        lsl.w   #4,d2
        addq.w  #2,d2
        move.w  d2,BLTSIZE(a6)
        dbra    d7,next_sprite
        bra     chains_done
.above: add.w   d1,d2
        ext.l   d1
        lsl.l   #2,d1
        sub.l   d1,a2
        moveq   #0,d1
        bra     .top
chains_done:
        moveq   #0,d0
        rept    8
        move.l  (a4)+,a1
        move.l  d0,(a1)
        endr
        rts
