; Rules that use the collision register. The chip has seen all of a picture only when the next tick
; ends, so the pairs whose boxes meet are kept until then as suspects.
;
;   tick N                       tick N+1
;   search -> note_suspect ....  the picture is shown -> CLXDAT -> name_suspects -> judge

suspect_flags   equ 0                   ; -1 ends the list
suspect_key     equ 2
suspect_records equ 6
suspect_path    equ 10
suspect_parts   equ 18
SUSPECT         equ suspect_parts+2*PART

IN_VIEW_BIT  equ 0
IN_DOUBT_BIT equ 1

verdict: var 2                          ; 1 if the register's bit is set, or it cannot be trusted

; Lists the rule's suspects from a0 to before a1.
find_suspects:
        movem.l a0-a1,rule_suspects(a5)
        bsr     search
        move.l  rule_suspects(a5),a0
        move.w  #-1,(a0)
        rts

; Says whether the part at a1, on the path d0 to d3 across the screen, enters the window (ne).
is_in_window:
        lea     rule_window(a5),a2
        reach_along d0,d2,d4,d5,part_left,apart
        reach_along d1,d3,d4,d5,part_top,apart
        moveq   #1,d7
        rts

; Keeps two parts and their path, as touch takes them. The first is in a record.
note_suspect:
        reach_along d0,d2,d4,d5,part_left,apart
        reach_along d1,d3,d4,d5,part_top,apart
; The same, if their boxes are known to reach each other.
note_near_suspect:
        movem.l rule_suspects(a5),a0/a3
        cmp.l   a3,a0
        bcc     give_up
        move.l  a0,a4
        addq.l  #2,a0
        move.l  pair_key,(a0)+
        move.l  pair_records,(a0)+
        movem.w d0-d3,(a0)
        addq.l  #8,a0
        move.l  a1,a3
        rept    3
        move.l  (a3)+,(a0)+
        endr
        move.w  (a3),(a0)+
        rept    3
        move.l  (a2)+,(a0)+
        endr
        move.w  (a2),(a0)+
        move.l  a0,rule_suspects(a5)
; No picture shows the places between the ends of a step that is longer than a pixel, or slants.
        moveq   #0,d6
        tst.w   d2
        absolute w,d2
        tst.w   d3
        absolute w,d3
        add.w   d3,d2
        subq.w  #1,d2
        ble     .seen
        moveq   #1<<IN_DOUBT_BIT,d6
.seen:
        movem.w rec_x-rec_part(a1),d2-d3
        movem.w rec_last_x-rec_part(a1),d0-d1
        sub.w   d0,d2
        sub.w   d1,d3
        sub.w   camera,d0
        sub.w   camera+2,d1
        bsr     is_in_window
        beq     .done
        sub.w   suspect_path(a4),d0
        sub.w   suspect_path+2(a4),d1
        sub.w   suspect_path+4(a4),d2
        sub.w   suspect_path+6(a4),d3
        lea     suspect_parts+PART(a4),a1
        bsr     is_in_window
        or.w    d7,d6
.done:
        move.w  d6,(a4)
        rts

; Starts on the suspects at a0, which are named by the routine at a1. d0 has the rule's bits of
; CLXDAT, and d1 is not 0 if the picture may have hidden an overlap.
name_suspects:
        clr.w   rule_hits(a5)
        and.w   clxdat_seen,d0
        or.w    d1,d0
        move.w  d0,verdict
.suspect:
        move.w  (a0)+,d4
        bmi     .done
        movem.l a0-a1,-(sp)
        move.l  (a0)+,d6
        move.l  d6,pair_key
        move.l  (a0)+,pair_records
        jsr     (a1)
        movem.l (sp)+,a0-a1
        lea     SUSPECT-2(a0),a0
        bra     .suspect
.done:
        rts

; Tests the pixels of a suspect, unless a clear bit has proved it apart. A contact is followed out
; of the window, so that it does not start again when it comes back.
name_exactly:
        btst    #IN_VIEW_BIT,d4
        beq     .unless_touching
        btst    #IN_DOUBT_BIT,d4
        bne     .test
        tst.w   verdict
        bne     .test
.unless_touching:
        bsr     find_contact
        beq     apart
.test:
        movem.w (a0)+,d0-d3
        move.l  a0,a1
        lea     PART(a0),a2
        bra     judge

; The bare register: when its bit is set, every suspect whose boxes touch is a hit.
name_blindly:
        tst.w   verdict
        beq     apart
        btst    #IN_VIEW_BIT,d4
        beq     apart
        movem.w (a0)+,d0-d3
        move.l  a0,a1
        lea     PART(a0),a2
        clr.w   part_kind(a1)
        clr.w   part_kind(a2)
        bsr     touch
        beq     apart
        move.l  pair_key,d6
        bsr     find_contact
        beq     .new
        st      contact_seen(a3)
        rts
.new:
        move.w  #WHOLE_TICK,d6
        moveq   #STAYING,d7
        bra     start_contact
