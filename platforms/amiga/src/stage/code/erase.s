; Takes out dots of HIGH lines and COLOUR, a word wide. The planes in COPIED come back from the clean
; copy. The scenery has nothing in the others, so they need only be cleared.

GROUP   equ     2+6*(HIGH<5)            ; the dots that one pass takes out

erase_line macro
        rept    6
        if      (COLOUR&COPIED)>>\+&1
        move.w  \1+\+*ROW_BYTES-FIRST(a1),\1+\+*ROW_BYTES-FIRST(a3)
        endif
        if      (COLOUR&~COPIED)>>\+&1
        move.w  d0,\1+\+*ROW_BYTES-FIRST(a3)
        endif
        endr
        endm

erase_dot macro
        move.l  (a4)+,a3
        if      COLOUR&COPIED
        lea     (a3,d2.l),a1
        endif
        rept    HIGH
        erase_line \+*LINE
        endr
        endm

; a2: the notes of `draw_dots`.
erase_dots:
        move.l  (a2),d7
        lea     4(a2),a4
        move.l  a4,(a2)
        sub.l   a4,d7
        beq     .done
        moveq   #0,d0
        if      COLOUR&COPIED
        move.l  bm_clean(a5),d2
        move.l  bm_this(a5),a0
        sub.l   (a0),d2
        endif
        move.l  (a2),a2
        add.l   d7,a2
        wait_blit
        and.w   #4*GROUP-1,d7
        beq     .group
.single:
        erase_dot
        subq.w  #4,d7
        bne     .single
        bra     .test
.group:
        rept    GROUP
        erase_dot
        endr
.test:  cmp.l   a2,a4
        bne     .group
.done:  rts
