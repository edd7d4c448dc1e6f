; What the engine does for every entity of a pool. Each routine takes a pool that is not empty in a0.

; Leaves the first record in a0, and a count for dbra in d7.
open_pool macro
        move.w  pool_count(a0),d7
        subq.w  #1,d7
        move.w  pool_first(a0),a0
        endm

; Leaves how far the camera has moved in this tick in d4 and d5.
camera_step macro
        movem.w camera,d4-d5
        sub.w   camera+4,d4
        sub.w   camera+6,d5
        endm

; Adds each velocity to its position, and the camera's step too if \1 is not 0.
add_velocities macro
        open_pool
.record:
        lea     rec_fraction(a0),a1
        movem.w rec_velocity(a0),d0-d3
        if      \1
        add.w   d4,d2
        add.w   d5,d3
        endif
        add.w   d0,(a1)+
        move.w  (a0),d0
        addx.w  d2,d0
        move.w  d0,(a0)+
        add.w   d1,(a1)
        move.w  (a0),d1
        addx.w  d3,d1
        move.w  d1,(a0)+
        move.w  (a0),a0
        dbra    d7,.record
        rts
        endm

move_pool:
        add_velocities 0

; The same for entities that are OnScreen, which the camera carries through the world.
move_on_screen:
        camera_step
        add_velocities 1

; For those of them that have no velocity.
carry_on_screen:
        camera_step
        open_pool
.record:
        add.w   d4,(a0)+
        add.w   d5,(a0)+
        move.w  (a0),a0
        dbra    d7,.record
        rts

wrap_on_screen:
        movem.w pool_wrap(a0),d2-d5
        add.w   camera,d2
        add.w   camera+2,d4
        bra     wrap_records

; Brings back in, at the opposite edge, whatever has left the pool's area.
wrap_pool:
        movem.w pool_wrap(a0),d2-d5
wrap_records:
        open_pool
.record:
        move.w  (a0)+,d0
        sub.w   d2,d0
        cmp.w   d3,d0
        bcc     .across
.x_inside:
        move.w  (a0)+,d0
        sub.w   d4,d0
        cmp.w   d5,d0
        bcc     .down
.y_inside:
        move.w  (a0),a0
        dbra    d7,.record
        rts
.across:
        move.w  d3,d1
        bsr     .back_in
        bra     .x_inside
.down:
        move.w  d5,d1
        bsr     .back_in
        bra     .y_inside
.back_in:
        tst.w   d0
        bmi     .add
        neg.w   d1
.add:
        add.w   d1,-2(a0)
        rts

count_timers:
        open_pool
.record:
        subq.w  #1,rec_timer(a0)
        bpl     .next
        move.w  rec_reload(a0),rec_timer(a0)
.next:
        move.w  rec_next(a0),a0
        dbra    d7,.record
        rts

; Counts each lifetime down. One that has run out stays at 0, and the main loop despawns it.
count_lifetimes:
        open_pool
.record:
        subq.w  #1,rec_life(a0)
        bcc     .next
        clr.w   rec_life(a0)
.next:
        move.w  rec_next(a0),a0
        dbra    d7,.record
        rts

; A step of an animation is its ticks, its frame, and the address of the next step.
animate_pool:
        open_pool
.record:
        subq.w  #1,rec_wait(a0)
        bne     .next
        move.l  rec_step(a0),a1
        move.l  4(a1),a1
        move.l  a1,rec_step(a0)
        move.l  (a1),rec_wait(a0)
.next:
        move.w  rec_next(a0),a0
        dbra    d7,.record
        rts

; One axis of a child: its own position at a2, mirrored if need be, plus its parent's at a1.
add_parent macro
        move.w  \1(a2),d0
        swap    d0
        move.w  rec_fraction+\1(a2),d0
        tst.w   rec_mirrors+\1(a0)
        beq     .plain\@
        neg.l   d0
.plain\@:
        add.w   rec_fraction+\1(a1),d0
        move.w  d0,rec_fraction+\1(a0)
        swap    d0
        move.w  \1(a1),d1
        addx.w  d1,d0
        move.w  d0,\1(a0)
        endm

; Places each child in the world. Its parent's pool has been done.
follow_parents:
        open_pool
.record:
        move.w  rec_own(a0),a2
        move.w  rec_parent(a0),a1
        add_parent rec_x
        add_parent rec_y
        move.w  rec_next(a0),a0
        dbra    d7,.record
        rts
