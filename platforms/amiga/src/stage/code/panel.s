; The panel. A place that changes is drawn again, from back to front, in a clean copy that never
; shows, and is then copied to the screen. So it does not flicker, and its pieces may spill sideways.

panel_notes: var 8*2*5                  ; `cut` leaves notes, which nobody needs here
panel_place: var 8                      ; the place's address, modulo and BLTSIZE

; Clears the words from d2 to before d3, in the lines from d0 to before d1, and cuts off pieces there.
begin_place:
        move.w  d3,d4
        sub.w   d2,d4
        move.w  d2,d5
        subq.w  #1,d2
        addq.w  #1,d3
        movem.w d0-d3,bm_clip_top(a5)
        sub.w   d0,d1
        mulu    bm_depth(a5),d1
        lsl.w   #6,d1
        or.w    d4,d1
        mulu    bm_line(a5),d0
        add.w   d5,d5
        ext.l   d5
        add.l   d5,d0
        moveq   #ROW_BYTES,d2
        sub.w   d4,d2
        sub.w   d4,d2
        move.l  d0,panel_place
        movem.w d1/d2,panel_place+4
        add.l   bm_clean(a5),d0
        wait_blit
        move.l  #CLEAR,BLTCON0(a6)
        move.l  d0,BLTDPT(a6)
        move.w  d2,BLTDMOD(a6)
        move.w  d1,BLTSIZE(a6)
        rts

; Draws the frame a2 at d0 and d1. A letter that lies in the place's lines needs no cutting off.
draw_piece:
        cmp.w   fr_reach(a2),d0
        bcc     .cut
        cmp.w   #4,fr_across(a2)
        bhi     .cut
        cmp.w   bm_clip_top(a5),d1
        blt     .cut
        move.w  fr_height(a2),d2
        add.w   d1,d2
        cmp.w   bm_clip_bottom(a5),d2
        bgt     .cut
        move.l  bm_rows(a5),a3
        lsl.w   #2,d1
        move.l  (a3,d1.w),a3
        moveq   #15,d2
        and.w   d0,d2
        ror.w   #4,d2
        lsr.w   #3,d0
        add.w   d0,a3
        lea     fr_picture(a2),a2
        wait_blit
        move.w  d2,BLTCON1(a6)
        or.w    #COOKIE_CUT,d2
        move.w  d2,BLTCON0(a6)
        move.l  #$ffff0000,BLTAFWM(a6)
        move.l  #$fffefffe,BLTBMOD(a6)
        move.l  a3,BLTCPT(a6)
        move.l  (a2)+,BLTBPT(a6)
        move.l  (a2)+,BLTAPT(a6)
        move.l  a3,BLTDPT(a6)
        move.w  (a2),BLTCMOD(a6)
        move.w  (a2)+,BLTDMOD(a6)
        move.w  (a2),BLTSIZE(a6)
        rts
.cut:   lea     panel_notes,a4
        jmp     cut

; Copies the place to the bitmap at a0.
show_place:
        move.l  panel_place,d0
        add.l   d0,a0
        add.l   bm_clean(a5),d0
        wait_blit
        move.l  #COPY,BLTCON0(a6)
        move.l  #-1,BLTAFWM(a6)
        move.l  d0,BLTAPT(a6)
        move.l  a0,BLTDPT(a6)
        move.w  panel_place+6,BLTAMOD(a6)
        move.w  panel_place+6,BLTDMOD(a6)
        move.w  panel_place+4,BLTSIZE(a6)
        rts
