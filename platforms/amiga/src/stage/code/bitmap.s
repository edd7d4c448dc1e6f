; A bitmap: two buffers that take turns on the screen, and a clean copy that has only the scenery.
;
; The planes are interleaved, so one blit covers them all. A row of a plane has 21 words that can
; show, and a hidden one at each side in which shapes are cut off. There are 16 hidden lines above
; the screen and at least 16 below it.
;
; Whoever makes a buffer differ from the clean copy adds a note to it, and `restore` works them off:
;
;   note:  address.l  modulo.w  BLTSIZE.w

PITCH          equ 23
ROW_BYTES      equ 2*PITCH
COPY           equ $09f00000            ; BLTCON0 and BLTCON1, for A to D
CLEAR          equ $01000000
NO_NOTE        equ 1                    ; a modulo that ends the notes

bf_address     equ 0                    ; A buffer.
bf_table       equ 4                    ; the address of each of its lines, twice over
bf_notes       equ 8
bf_noted       equ 12                   ; the end of the notes
BUFFER_BYTES   equ 16

bm_this        equ 0                    ; A bitmap, which is always in a5. The buffer to draw in,
bm_other       equ 4                    ; and the one on the screen
bm_clean       equ 8                    ; 0 if it has no scenery
bm_line        equ 12                   ; the bytes of a line
bm_depth       equ 14
bm_lines       equ 16
bm_height      equ 18                   ; the lines that show
bm_tallest     equ 20                   ; the most lines that one blit covers
bm_clip_top    equ 22                   ; the lines and words in which `cut` draws
bm_clip_bottom equ 24
bm_clip_left   equ 26
bm_clip_right  equ 28
bm_left        equ 30                   ; where in the world the left hidden word starts,
bm_up          equ 32                   ; and the first line that shows
bm_unbroken    equ 34                   ; the lines that show before the ring closes
bm_closes      equ 36                   ; the line of the screen at which it does
bm_walk        equ 38                   ; the bytes from the start of a line to its first word
bm_rows        equ 40                   ; the screen's first line, in the buffer's table
bm_fine        equ 44                   ; the pixels of the first word that are scrolled out of sight
bm_stale       equ 46                   ; how many buffers need all of the clean copy
BITMAP_BYTES   equ 48

camera: var     4                       ; x and y

; Makes the buffer the same as the clean copy, or clears what was drawn if there is none.
restore:
        move.l  bm_this(a5),a0
        movem.l bf_notes(a0),a3/a4
        move.l  a3,bf_noted(a0)
        exg     a3,a4
        move.l  #COPY,d0
        move.l  bm_clean(a5),d2
        bne     .copies
        move.l  #CLEAR,d0
.copies:
        sub.l   (a0),d2
        wait_blit
        move.l  d0,BLTCON0(a6)
        move.l  #-1,BLTAFWM(a6)
        tst.w   bm_stale(a5)
        bne     restore_all
        cmp.l   a4,a3
        beq     restored
        move.w  #NO_NOTE,4(a3)
        lea     BLTDPT(a6),a1
        lea     BLTAPT(a6),a2
        lea     BLTSIZE(a6),a3
        lea     DMACONR(a6),a0
        moveq   #6,d6
        moveq   #-1,d3                  ; the modulo that the blitter has
        bra     next_note
copy_note:
        move.l  d1,(a1)
        add.l   d2,d1
        move.l  d1,(a2)
        move.w  (a4)+,(a3)
next_note:
        move.l  (a4)+,d1
.busy:  btst    d6,(a0)
        bne     .busy
        cmp.w   (a4)+,d3
        beq     copy_note
        move.w  -2(a4),d3
        move.w  d3,BLTAMOD(a6)
        move.w  d3,BLTDMOD(a6)
        cmp.w   #NO_NOTE,d3
        bne     copy_note
        rts

restore_all:
        subq.w  #1,bm_stale(a5)
        move.l  (a0),BLTDPT(a6)
        move.l  bm_clean(a5),BLTAPT(a6)
        move.l  #0,BLTAMOD(a6)
        move.w  bm_lines(a5),d0
        addq.w  #1,d0
        mulu    bm_depth(a5),d0
; Starts blits of d1 words and d0 rows in all, of which each goes on where the last has ended.
        moveq   #PITCH,d1
blit_rows:
        cmp.w   #1024,d0
        bls     .last
        move.w  d1,BLTSIZE(a6)
        sub.w   #1024,d0
        wait_blit
        bra     blit_rows
.last:  lsl.w   #6,d0
        or.w    d1,d0
        move.w  d0,BLTSIZE(a6)
restored:
        rts

; Starts to clear d0 rows of the screen, from the line d1, in place of `restore`.
wipe:   move.l  bm_this(a5),a0
        move.l  bf_notes(a0),bf_noted(a0)
        move.l  bm_rows(a5),a0
        lsl.w   #2,d1
        move.l  (a0,d1.w),d1
        addq.l  #2,d1
        wait_blit
        move.l  #CLEAR,BLTCON0(a6)
        move.l  d1,BLTDPT(a6)
        move.w  #ROW_BYTES-40,BLTDMOD(a6)
        moveq   #20,d1
        bra     blit_rows

finish_blit:
        wait_blit
        rts
