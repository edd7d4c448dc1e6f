; The boot block. It takes the machine over, moves itself to address 0, and loads the first part.
;
; A part is all that is in memory for a stretch of the run. On the disk it is a table of two sectors,
; which has a byte for each 512 bytes of chip RAM, and then the sectors that the table asks for.

KEEP        equ 0                       ; what the table says of a page
WIPE        equ 1
READ        equ 2

DSKPT       equ $020
DSKLEN      equ $024
DSKSYNC     equ $07e
INTREQR     equ $01e
INTENA      equ $09a
INTREQ      equ $09c
ADKCON      equ $09e
DRIVES      equ $bfd100                 ; motor, four selects, side, direction and step; 0 is on
TRACK_WORDS equ $1980
SYNC        equ $4489
PAGE_TABLE  equ LOADER_ROOM
TRACK       equ PAGE_TABLE+1024

        dc.b    'D','O','S',0
        dc.l    0                       ; the checksum
        dc.l    880
        move.l  4,a6
        lea     take_over(pc),a5
        jsr     -30(a6)                 ; exec's Supervisor
take_over:
        move.w  #$2700,sr
        lea     CUSTOM,a6
        move.w  #$7fff,d0
        move.w  d0,INTENA(a6)
        move.w  d0,DMACON(a6)
        move.w  d0,ADKCON(a6)
        lea     take_over(pc),a0
        lea     take_over,a1
.copy:  move.w  (a0)+,(a1)+
        cmp.w   #loader_end,a1
        bcs     .copy
        moveq   #2,d7
        jmp     load_part

has_reported: dc.w 0
cylinder:     dc.w 0
track_held:   dc.w 0
next_sector:  dc.w 0

; Loads the part that starts at sector d7, and runs it.
load_part:
        lea     STACK_TOP,sp
        move.w  #$7fff,DMACON(a6)
        move.w  #$0200,BPLCON0(a6)
        move.w  #0,COLOR00(a6)
        move.w  #$8210,DMACON(a6)
        move.w  #$9500,ADKCON(a6)       ; MFM, from a sync word on
        move.w  #SYNC,DSKSYNC(a6)
        lea     DRIVES,a5
        move.b  #$7f,(a5)
        move.b  #$77,(a5)
        move.w  #7800,d1                ; Not every drive says when it has come up to speed.
.spin:  btst    #5,CIAAPRA
        beq     .turning
        moveq   #0,d0
        bsr     wait_lines
        dbra    d1,.spin
.turning:
        bsr     rewind
        lea     PAGE_TABLE,a4
        bsr     read_sector
        bsr     read_sector
        lea     PAGE_TABLE,a3
        sub.l   a4,a4
.page:  move.b  (a3)+,d0
        cmp.b   #WIPE,d0
        beq     .wipe
        bcs     .keep
        bsr     read_sector
        bra     .next
.wipe:  moveq   #127,d0
.long:  clr.l   (a4)+
        dbra    d0,.long
        bra     .next
.keep:  lea     512(a4),a4
.next:  cmp.l   #PAGE_TABLE,a4
        bcs     .page
        move.w  d7,next_sector
        move.b  #$ff,(a5)
        move.b  #$f7,(a5)
        move.b  #$ff,(a5)
        move.w  #$0010,DMACON(a6)
        move.l  PAGE_TABLE+1020,a0
        jmp     (a0)

rewind: move.w  #-1,track_held
        clr.w   cylinder
        bset    #1,(a5)
.out:   btst    #4,CIAAPRA
        beq     settle
        bsr     step_head
        bra     .out

step_head:
        bclr    #0,(a5)
        bset    #0,(a5)
        moveq   #48,d0                  ; 3 ms
        bra     wait_lines
settle: move.w  #290,d0                 ; 18 ms
; Waits for d0 + 1 changes of line. It keeps d1.
wait_lines:
        move.b  VHPOSR(a6),d2
.same:  cmp.b   VHPOSR(a6),d2
        beq     .same
        dbra    d0,wait_lines
        rts

; Reads track d6. The loader only ever goes inwards from the start.
read_track:
        move.w  d6,track_held
        move.w  d6,d1
        bset    #2,(a5)
        lsr.w   #1,d1
        bcc     .side
        bclr    #2,(a5)
.side:  bclr    #1,(a5)
.seek:  cmp.w   cylinder,d1
        beq     .there
        bsr     step_head
        addq.w  #1,cylinder
        bra     .seek
.there: bsr     settle
        move.w  #2,INTREQ(a6)
        move.l  #TRACK,DSKPT(a6)
        move.w  #$4000,DSKLEN(a6)
        move.w  #$8000|TRACK_WORDS,d0
        move.w  d0,DSKLEN(a6)
        move.w  d0,DSKLEN(a6)
.busy:  btst    #1,INTREQR+1(a6)
        beq     .busy
        move.w  #$4000,DSKLEN(a6)
        rts

; Decodes sector d7 to (a4)+, and counts d7 on. A sector that is missing or damaged is read again.
read_sector:
        moveq   #0,d6
        move.w  d7,d6
        divu    #11,d6
        cmp.w   track_held,d6
        beq     .held
.again: bsr     read_track
.held:  move.l  #$55555555,d5
        move.b  d6,d4
        lsl.w   #8,d4
        swap    d6
        move.b  d6,d4                   ; the track and the sector, as a header has them
        swap    d6
        lea     TRACK,a0
        bra     .marks
.search:
        cmp.l   #TRACK+2*TRACK_WORDS-1080,a0
        bcs     .word
        bsr     rewind
        bra     .again
.word:  cmp.w   #SYNC,(a0)+
        bne     .search
.marks: cmp.w   #SYNC,(a0)
        beq     .word
        bsr     decode_long
        lsr.l   #8,d0
        cmp.w   d4,d0
        beq     .found
        lea     1000(a0),a0
        bra     .search
.found: lea     48(a0),a0
        bsr     decode_long
        move.l  d0,d3                   ; the checksum of the data
        addq.l  #8,a0
        lea     512(a0),a1
        move.l  a4,a2
        moveq   #127,d2
.long:  move.l  (a0)+,d0
        move.l  (a1)+,d1
        and.l   d5,d0
        and.l   d5,d1
        eor.l   d0,d3
        eor.l   d1,d3
        add.l   d0,d0
        or.l    d1,d0
        move.l  d0,(a2)+
        dbra    d2,.long
        tst.l   d3
        bne     .search
        move.l  a2,a4
        addq.w  #1,d7
        rts

; Joins the odd and the even bits at a0 in d0.
decode_long:
        movem.l (a0),d0/d1
        and.l   d5,d0
        and.l   d5,d1
        add.l   d0,d0
        or.l    d1,d0
        rts
loader_end:
