; What a disk has besides the runtime: it starts each frame on its line, and times it by the beam itself.
;
; The log has an entry for each frame:  start.l  end.l  lines.w  hits.w  start.l  end.l
; The count of lines, from a CIA, only tells how many times the beam has gone round. The second
; start and end are those of work that had to wait for CLXDAT, at the very end of the frame.

FRAME_SLOTS equ 227*313
LINE_COUNT  equ $bfd800                 ; its low byte; the others are at $100 and $200 from there

entry:  dc.l    0                       ; the log's next entry

read_beam macro
.beam\@:
        move.l  VPOSR(a6),d0
        cmp.b   #4,d0                   ; The line's number is changing at first.
        bcs     .beam\@
        endm

count_lines macro
        lea     LINE_COUNT,a1
        tst.b   $200(a1)
        move.b  $100(a1),-(sp)
        move.w  (sp)+,d1
        move.b  (a1),d1
        endm

; Turns on the display, and lets it show the last picture. a0: the log's entry for the first frame.
begin_part:
        move.l  a0,entry
        bclr    #7,LINE_COUNT+$700
        move.b  #0,LINE_COUNT
        bset    #1,CIAAPRA              ; no filter on the sound but the fixed one
        move.l  next_list,COP1LC(a6)
        move.w  #256+40,d0
        bsr     await_line
        move.w  #0,d0
        bsr     await_line
        move.w  d0,COPJMP1(a6)
        move.w  #$87e0,DMACON(a6)       ; the planes, the copper, the sprites, and the blitter first
        tst.w   CLXDAT(a6)
        rts

; Waits for the start of line d0.
await_line:
        moveq   #0,d2
        move.w  d0,d2
        lsl.l   #8,d2
        move.l  #$1ff00,d3
.leave: move.l  VPOSR(a6),d0
        and.l   d3,d0
        cmp.l   d2,d0
        beq     .leave
.reach: move.l  VPOSR(a6),d0
        and.l   d3,d0
        cmp.l   d2,d0
        bne     .reach
        move.l  VPOSR(a6),d0            ; The two halves may have been read on different lines.
        and.l   d3,d0
        cmp.l   d2,d0
        bne     .reach
        rts

; Waits for the line d0, on which a frame starts.
start_frame:
        move.l  entry(pc),a0
        bsr     await_line
        count_lines
        move.w  d1,8(a0)
        move.l  VPOSR(a6),(a0)
        rts

end_frame:
        read_beam
        move.l  entry(pc),a0
        addq.l  #4,a0
        move.l  d0,(a0)+
        count_lines
        sub.w   (a0),d1
        move.w  d1,(a0)+
        move.w  hits,(a0)+
        clr.l   (a0)+
        clr.l   (a0)+
        move.l  a0,entry
        rts

; Waits for the line d0, when the display has shown all of a picture, and takes its collisions.
start_late_work:
        move.l  entry(pc),a0
        bsr     await_line
        move.l  next_list,COP1LC(a6)
        move.w  CLXDAT(a6),clxdat_seen
        clr.w   hits
        count_lines
        move.w  d1,8(a0)
        move.l  VPOSR(a6),-8(a0)
        rts

; Gives that work's time and hits to the last frame, and starts the next.
end_late_work:
        read_beam
        move.l  entry(pc),a0
        move.l  d0,-4(a0)
        move.w  hits,d1
        add.w   d1,-10(a0)
        read_beam
        move.l  d0,(a0)
        rts

; Shows the last picture for three seconds. The first time, it sends the log, which starts with
; tick d7.
end_pass:
        move.l  next_list,COP1LC(a6)
        move.w  #$000f,DMACON(a6)
        tst.w   has_reported
        bne     .hold
        st      has_reported
        move.w  #3546895/115200,SERPER(a6)
        moveq   #10,d0
        bsr     send
        lea     LOG,a4
.frame: lea     .name(pc),a0
        bsr     send_text
        move.l  d7,d1
        addq.l  #1,d7
        bsr     send_number
        bsr     slots_between
        move.l  d1,d5
        move.w  (a4)+,d6
        move.w  (a4)+,d3
        bsr     slots_between
        mulu    #227,d6
        sub.l   #FRAME_SLOTS/2,d6
.round: cmp.l   d6,d5
        bge     .timed
        add.l   #FRAME_SLOTS,d5
        bra     .round
.timed: add.l   d5,d1
        add.l   d1,d1
        bsr     send_number
        moveq   #0,d1
        move.w  d3,d1
        bsr     send_number
        moveq   #10,d0
        bsr     send
        cmp.l   entry(pc),a4
        bne     .frame
        lea     .end(pc),a0
        bsr     send_text
.hold:  move.w  #149,d4
.still: moveq   #20,d0
        bsr     await_line
        dbra    d4,.still
        moveq   #2,d7
        jmp     load_part
.name:  dc.b    'f','r','a','m','e',0
.end:   dc.b    'e','n','d',32,'o','f',32,'p','a','s','s',10,0
        even

; Makes d1 the slots from one of the beam's positions at (a4)+ to the next, within a frame.
slots_between:
        bsr     slot_of
        move.l  d1,d4
        bsr     slot_of
        sub.l   d4,d1
        bpl     .done
        add.l   #FRAME_SLOTS,d1
.done:  rts

; Makes d1 the slot in the frame of the beam's position at (a4)+.
slot_of:
        move.l  (a4)+,d1
        moveq   #0,d0
        move.b  d1,d0
        lsr.l   #8,d1
        and.w   #$1ff,d1
        mulu    #227,d1
        add.l   d0,d1
        rts

; Sends a space, and d1 in decimal.
send_number:
        moveq   #32,d0
        bsr     send
.digits:
        moveq   #0,d0
        swap    d1
        move.w  d1,d0
        divu    #10,d0
        move.w  d0,d1
        swap    d1
        move.w  d1,d0
        divu    #10,d0
        move.w  d0,d1
        swap    d0
        tst.l   d1
        beq     .last
        move.w  d0,-(sp)
        bsr     .digits
        move.w  (sp)+,d0
.last:  add.w   #'0',d0
; Sends the byte in the word d0.
send:   btst    #5,SERDATR(a6)
        beq     send
        or.w    #$100,d0
        move.w  d0,SERDAT(a6)
        rts

send_text:
        moveq   #0,d0
        move.b  (a0)+,d0
        beq     .done
        bsr     send
        bra     send_text
.done:  rts
