; Spawning and despawning. Free records wait in a queue, so none is used again in the tick in which
; it was freed, when contacts may still name it.

free_first: var 2
free_last:  var 2
camera:     var 8                       ; x and y, and the same in the last tick

; Takes the first d7 + 1 free records, which the game has filled in, for the pool at a1. They are
; linked to each other already.
spawn:
        add.w   d7,pool_count(a1)
        move.w  pool_first(a1),d0
        move.w  free_first,d1
        move.w  d1,pool_first(a1)
        addq.w  #1,pool_count(a1)
.record:
        move.w  d1,a0
        move.w  a1,rec_previous(a0)
        move.w  a0,a1
        move.l  (a0)+,d2
        move.w  (a0)+,d1
        move.l  d2,(a0)
        dbra    d7,.record
        move.w  d1,free_first
        move.w  d0,rec_next(a1)
        beq     .alone
        move.w  d0,a0
        move.w  a1,rec_previous(a0)
.alone:
        rts

; Puts the record at a0 first in the pool at a1.
join_pool:
        addq.w  #1,pool_count(a1)
        move.w  a1,rec_previous(a0)
        move.w  pool_first(a1),d0
        move.w  a0,pool_first(a1)
        move.w  d0,rec_next(a0)
        beq     .alone
        move.w  d0,a1
        move.w  a0,rec_previous(a1)
.alone:
        rts

; Takes the record at a0 out of the pool at a2.
leave_pool macro
        subq.w  #1,pool_count(a2)
        move.w  rec_previous(a0),a2
        move.w  rec_next(a0),d0
        move.w  d0,rec_next(a2)
        beq     .last\@
        move.w  d0,a3
        move.w  a2,rec_previous(a3)
.last\@:
        endm

; Moves the record at a0 from the pool at a2 to that at a1, when its entity gains or loses a component.
change_pool:
        leave_pool
        bra     join_pool

; Frees the record at a0, of the pool at a2.
despawn:
        leave_pool
        move.w  a0,a1
; Queues the records that are linked from a0 to a1. The queue is never empty.
free_records:
        move.w  free_last,a2
        move.w  a0,rec_next(a2)
        move.w  a1,free_last
        rts

; Makes each position in the records from a0 the start of the next tick's path, by one blit of the
; size in d0.
keep_positions:
        wait_blit
        move.l  #$09f00000,BLTCON0(a6)
        moveq   #-1,d1
        move.l  d1,BLTAFWM(a6)
        move.l  #((RECORD-4)<<16)|(RECORD-4),BLTAMOD(a6)
        move.l  a0,BLTAPT(a6)
        addq.w  #rec_last_x,a0
        move.l  a0,BLTDPT(a6)
        move.w  d0,BLTSIZE(a6)
        rts
