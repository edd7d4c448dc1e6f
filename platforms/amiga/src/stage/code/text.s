; Setting a line of text: its letters are ORed side by side into a shape, which is then drawn as a bob.
; The shape and the letters have the same rows: a mask, and for a coloured font the pixels after it.

; Sets the d7 + 1 letters at a0, each an x and the address of its rows, into the shape at a1.
; d6: the rows, up to 1,024. d5: the words of a row of the shape, which has one to spare at its end.
; d4: those of a letter.
set_line:
        lsl.w   #6,d6
        wait_blit
        move.l  #CLEAR,BLTCON0(a6)
        move.l  a1,BLTDPT(a6)
        move.w  #0,BLTDMOD(a6)
        move.w  d6,d0
        or.w    d5,d0
        move.w  d0,BLTSIZE(a6)
        addq.w  #1,d4
        or.w    d4,d6
        sub.w   d4,d5
        add.w   d5,d5
        wait_blit
        move.l  #$ffff0000,BLTAFWM(a6)
        move.w  #-2,BLTAMOD(a6)
        move.w  d5,BLTCMOD(a6)
        move.w  d5,BLTDMOD(a6)
.letter:
        move.w  (a0)+,d0
        moveq   #15,d1
        and.w   d0,d1
        ror.w   #4,d1
        or.w    #SET,d1
        lsr.w   #3,d0
        lea     (a1,d0.w),a2
        wait_blit
        move.w  d1,BLTCON0(a6)
        move.l  (a0)+,BLTAPT(a6)
        move.l  a2,BLTCPT(a6)
        move.l  a2,BLTDPT(a6)
        move.w  d6,BLTSIZE(a6)
        dbra    d7,.letter
        rts
