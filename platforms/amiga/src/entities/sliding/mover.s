; One body's move through one tick: platforms carry or push it, and then it goes across, and then up
; or down. Near a tile with a shape it crosses a pixel at a time, and takes the height of the ground
; at each: from ground.s if it can, and otherwise by looking about.

STEEPEST    equ 2
CRUSHED_BIT equ 4

; A body on a flat floor is stopped in the same way for as long as it covers the same cells.
rest_floors equ 72                      ; `floors` plus 1, or 0 if it is not on such a floor
rest_y      equ 74
rest_first  equ 78                      ; the places across for which that holds
rest_last   equ 82
WIDEST_CELL equ 32

is_plain:    var 2                      ; not 0 if no shape and no platform has been near this move
goal:        var 4                      ; where a move across ends
way:         var 2                      ; -1 or 1
ground:      var 2                      ; the stop under the body
presses:     var 2                      ; not 0 if it presses down
lift:        var 2
is_carried:  var 2
had_touched: var 2                      ; its contacts in the last tick

; Leaves in d2 the pixels that a move from d4 to d2 enters. A fraction of one counts.
find_reach macro
        cmp.l   d4,d2
        ble     .floor\@
        add.l   #$ffff,d2
.floor\@:
        swap    d2
        swap    d4
        sub.w   d4,d2
        endm

; Goes along the axis d3 by d2, until something stops it. It gives that direction in d0, or 0.
go_straight:
        move.l  d2,d0
        beq     .done
        move.l  slider_x(a5,d3.w),d4
        add.l   d4,d2
        move.l  d2,-(sp)
        find_reach
        bsr     probe_here
        movem.w probe_reach,d2-d3
        bne     .stopped
        move.l  (sp)+,slider_x(a5,d3.w)
        moveq   #0,d0
.done:
        rts
.stopped:
        addq.l  #4,sp
        lsr.w   #1,d7
        tst.w   d2
        bpl     .forwards
        neg.w   d7
.forwards:
        add.w   d7,slider_x(a5,d3.w)
        clr.w   slider_x+2(a5,d3.w)
; Notes a contact on the side that d2 faces along the axis d3, and gives its sign in d0.
touch_side:
        lsr.w   #1,d3
        moveq   #-1,d0
        tst.w   d2
        bmi     .low
        moveq   #1,d0
        addq.w  #1,d3
.low:
        bset    d3,slider_touching+1(a5)
        rts

; The same from side to side, but up any slope, and down one too if `presses` says so.
go_across:
        move.l  d2,-(sp)
        move.l  slider_x(a5),d4
        add.l   d4,d2
        move.l  d2,goal
        find_reach
        beq     .unseen
        moveq   #0,d0
        moveq   #0,d1
        find_area
        subq.w  #STEEPEST+1,d6
        addq.w  #STEEPEST+1,d7
        move.w  #1,way
        tst.w   d2
        bmi     .leftwards
        add.w   d2,d5
        bra     .swept
.leftwards:
        add.w   d2,d4
        neg.w   way
.swept:
        moveq   #SHAPED-256,d3
        lea     note_tile(pc),a4
        bsr     find_tile
        bne     .near_a_shape
        bra     .plain
.unseen:
        clr.w   is_plain
.plain:
        move.l  (sp)+,d2
        moveq   #ACROSS,d3
        bra     go_straight
.near_a_shape:
        clr.w   is_plain
; For each pixel across it can rise or fall by STEEPEST, and it looks a little further.
        addq.l  #4,sp
        movem.w ahead,d4-d7
        sub.w   d4,d5
        sub.w   slider_box+2(a5),d5
        add.w   slider_box(a5),d5
        subq.w  #1,d5
        add.w   d5,d5
        sub.w   d5,d6
        subq.w  #1,d6
        add.w   d5,d7
        movem.w d6-d7,ahead+4
        bsr     follow_ground
        bne     .arrive
        subq.w  #6,ahead+4
        addq.w  #6,ahead+6
        clr.w   near_tiles
        move.w  #near_tiles,near_end
        moveq   #SOLID,d3
        or.w    floors,d3
        lea     list_tile(pc),a4
        bsr     each_tile
        bsr     .find_ground
        clr.w   near_end
        rts
.find_ground:
        bsr     probe_floor
.pixel:
        move.w  d7,ground
        move.l  slider_x(a5),d4
        move.l  goal,d2
        find_reach
        beq     .arrive
        bsr     is_sticking
        bne     .stride
; In the air it can skip straight to whatever is in its way.
        moveq   #ACROSS,d3
        bsr     probe_here
        beq     .lands
        lsr.w   #1,d7
        beq     .stride
        muls    way,d7
        add.w   d7,slider_x(a5)
        clr.w   slider_x+2(a5)
        bra     .find_ground
.stride:
        bsr     stride
        beq     .wall
; A last fraction of a pixel only has to be free.
        move.w  slider_x(a5),d0
        cmp.w   goal,d0
        beq     .arrive
        add.w   d6,slider_y(a5)
        add.w   way,d0
        move.w  d0,slider_x(a5)
        clr.w   slider_x+2(a5)
        cmp.w   goal,d0
        bne     .pixel
        tst.w   way
        bpl     .pixel
.lands:
        move.w  d7,ground
.arrive:
        move.l  goal,slider_x(a5)
        moveq   #0,d0
        rts
.wall:
        clr.w   slider_x+2(a5)
        move.w  way,d2
        moveq   #ACROSS,d3
        bra     touch_side

; Says whether it is on the ground and pressing down (ne).
is_sticking:
        cmp.w   #NO_STOP,ground
        beq     .done
        tst.w   presses
.done:
        rts

; Leaves in d7 how far it could rise, up to STEEPEST, when it is moved across by d0.
find_headroom:
        moveq   #0,d1
        moveq   #-STEEPEST,d2
        moveq   #DOWN,d3
        bsr     probe_from
        bne     .stop
        moveq   #2*STEEPEST,d7
.stop:
        lsr.w   #1,d7
        rts

; How far it goes down as it crosses one pixel (d6), and what it then stands on (d7). eq at a wall.
stride:
        move.w  way,d2
        moveq   #ACROSS,d3
        bsr     probe_here
        beq     .free
        move.w  ground,d0
        and.w   d7,d0
        not.w   d0
        and.w   #1,d0
        beq     .done
        and.w   #1,d7
        move.w  d7,-(sp)
        moveq   #0,d0
        bsr     find_headroom
        move.w  d7,-(sp)
        clr.w   lift
.higher:
        subq.w  #1,(sp)
        bmi     .too_steep
        subq.w  #1,lift
        moveq   #0,d0
        move.w  lift,d1
        move.w  way,d2
        moveq   #ACROSS,d3
        bsr     probe_from
        bne     .higher
        move.l  (sp)+,d7
        move.w  lift,d6
.done:
        rts
.too_steep:
        addq.l  #4,sp
        moveq   #0,d0
        rts
.free:
; For a last fraction of a pixel, that is all that there is to know.
        move.w  slider_x(a5),d0
        cmp.w   goal,d0
        beq     .passes
        bsr     is_sticking
        beq     .level
; Looking down from a little higher finds a one-way slope that rises, as well as any that falls.
        move.w  way,d0
        bsr     find_headroom
        move.w  d7,lift
        move.w  way,d0
        move.w  d7,d1
        neg.w   d1
        moveq   #STEEPEST+1,d2
        add.w   d7,d2
        moveq   #DOWN,d3
        bsr     probe_from
        beq     .no_slope
        move.w  d7,d6
        lsr.w   #1,d6
        sub.w   lift,d6
        beq     .passes
        move.w  ground,d0
        and.w   d7,d0
        btst    #0,d0
        beq     .passes
.no_slope:
        move.w  way,d0
        moveq   #0,d1
        moveq   #1,d2
        moveq   #DOWN,d3
        bsr     probe_from
.level:
        moveq   #0,d6
.passes:
        moveq   #1,d0
        rts

; Moves it by the whole pixels in d2 and d3, for a platform.
shove:
        move.w  d3,-(sp)
        clr.w   presses
        swap    d2
        clr.w   d2
        bsr     go_across
        move.w  (sp)+,d2
        swap    d2
        clr.w   d2
        moveq   #DOWN,d3
        bra     go_straight

; Leaves in d4 to d7 where the platform at a0 was, and the body's box in `area`.
find_both:
        moveq   #0,d0
        moveq   #0,d1
        find_area
        movem.w d4-d7,area
        move.l  carrier,a0
        movem.w platform_step(a0),d2-d7
        sub.w   d2,d4
        sub.w   d2,d5
        sub.w   d3,d6
        sub.w   d3,d7
        rts

; Says whether the box d4 to d7 overlaps the body (ne).
overlaps_body:
        must_overlap area,.apart
        moveq   #1,d0
        rts
.apart:
        moveq   #0,d0
        rts

; Leaves in \3 how far the box pushes the body as its edges \1 and \2 move by \3, along the axis \4.
; Goes to \5 if it does not.
find_push macro
        bsr     overlaps_body
        bne     \5
        tst.w   \3
        bmi     .back\@
        add.w   \3,\2
        move.w  \2,\3
        sub.w   area+\4,\3
        bra     .swept\@
.back\@:
        add.w   \3,\1
        move.w  \1,\3
        sub.w   area+\4+2,\3
.swept\@:
        bsr     overlaps_body
        beq     \5
        endm

; Lets the platform in `carrier`, which has moved, carry the body or push it.
meet_platform:
        bsr     find_both
        bsr     overlaps_body
        move.w  d0,-(sp)
        tst.w   is_carried
        bne     .across
        cmp.w   area+6,d6
        bne     .across
        cmp.w   area+2,d4
        bge     .across
        cmp.w   area,d5
        ble     .across
        st      is_carried
        bsr     shove
        bra     .moved
.across:
        tst.w   platform_one_way(a0)
        bne     .down
        find_push d4,d5,d2,ACROSS,.down
        move.w  d2,-(sp)
        moveq   #0,d3
        bsr     shove
        move.w  (sp)+,d2
        neg.w   d2
        moveq   #ACROSS,d3
        bsr     touch_side
.down:
        bsr     find_both
        add.w   d2,d4
        add.w   d2,d5
        tst.w   d3
        bmi     .pushes
        tst.w   platform_one_way(a0)
        bne     .moved
.pushes:
        find_push d6,d7,d3,DOWN,.moved
        move.w  d3,-(sp)
        moveq   #0,d2
        bsr     shove
        move.w  (sp)+,d2
        neg.w   d2
        moveq   #DOWN,d3
        bsr     touch_side
.moved:
        move.l  carrier,a0
        move.w  (sp)+,d0
        or.w    platform_one_way(a0),d0
        bne     .done
        bsr     find_both
        movem.w platform_area(a0),d4-d7
        bsr     overlaps_body
        beq     .done
        bset    #CRUSHED_BIT,slider_touching+1(a5)
.done:
        rts

; Takes away the velocity along the axis \1 if it goes the way in d0 that the body was stopped.
stop_along macro
        tst.w   d0
        beq     .free\@
        move.w  (a5),a0
        move.w  rec_velocity+4+\1(a0),d1
        eor.w   d1,d0
        bmi     .free\@
        clr.w   rec_velocity+\1(a0)
        clr.w   rec_velocity+4+\1(a0)
.free\@:
        endm

; Goes to \2 unless the place \1 is from d4 to d5.
must_rest macro
        cmp.l   d4,\1
        blt     \2
        cmp.l   d5,\1
        bgt     \2
        endm

; For a body that a floor has stopped: notes how far it can go each way over the same cells. It keeps d0.
note_rest:
        cmp.w   #1,nearest
        bne     .done
        tst.w   is_plain
        beq     .done
        move.w  cell_mask,d3
        beq     .done
        move.l  levels,a0
        move.w  slider_x(a5),d6
        move.w  d6,d1
        sub.w   4(a0),d1
        movem.w slider_box(a5),d4-d5
        add.w   d1,d4
        add.w   d1,d5
        subq.w  #1,d5
        and.w   d3,d4
        and.w   d3,d5
        cmp.w   d4,d5
        bcc     .ordered
        exg     d4,d5
.ordered:
        move.w  d6,d7
        sub.w   d4,d6
        add.w   d3,d7
        sub.w   d5,d7
        move.w  d6,rest_first(a5)
        move.w  d7,rest_last(a5)
        move.l  slider_y(a5),rest_y(a5)
        move.w  floors,d1
        addq.w  #1,d1
        move.w  d1,rest_floors(a5)
.done:
        rts

; Makes \2 and \3, its edges along the axis \1, those of all that it passes over as it moves by \4.
sweep_edges macro
        move.w  slider_x+\1(a5),d0
        add.l   slider_x+\1(a5),\4
        move.l  \4,d1
        swap    d1
        cmp.w   d0,d1
        bge     .ordered\@
        exg     d0,d1
.ordered\@:
        add.w   d0,\2
        add.w   d1,\3
        addq.w  #1,\3                   ; for a last fraction of a pixel
        endm

; Moves it by d2 and d3 with one look, if nothing is near its way (eq).
fly:    movem.w slider_box(a5),d4-d7
        sweep_edges ACROSS,d4,d5,d2
        sweep_edges DOWN,d6,d7,d3
        movem.l d2-d3,-(sp)
        moveq   #SOLID,d3
        or.w    floors,d3
        lea     note_tile(pc),a4
        bsr     find_tile
        movem.l (sp)+,d2-d3
        bne     .done
        bsr     find_platform
        bne     .done
        movem.l d2-d3,slider_x(a5)
.done:  rts

; Takes the body at a5 from where it last stopped towards where its record now is.
slide_body:
        move.w  slider_touching(a5),had_touched
        clr.w   slider_touching(a5)
        moveq   #ONE_WAY,d0
        tst.w   slider_walks(a5)
        beq     .floors
        moveq   #ONE_WAY|LADDER,d0
        tst.l   walker_climbs(a5)
        beq     .floors
        moveq   #0,d0
.floors:
        move.w  d0,floors
        tst.w   slider_placed(a5)
        bne     .store
        move.w  (a5),a0
        move.l  (a0),d2
        move.w  d2,d3
        swap    d3
        move.w  rec_fraction(a0),d2
        move.w  rec_fraction+2(a0),d3
        sub.l   slider_x(a5),d2
        sub.l   slider_y(a5),d3
        movem.l d2-d3,-(sp)
        clr.w   is_carried
        st      is_plain
        move.l  platforms,a0
        bra     .first
.platform:
        move.w  slider_x(a5),d0
        movem.w slider_box(a5),d4-d5
        add.w   d0,d4
        sub.w   platform_swept+2(a0),d4
        cmp.w   #WIDEST_CELL,d4
        bge     .next
        add.w   d0,d5
        sub.w   platform_swept(a0),d5
        cmp.w   #-WIDEST_CELL,d5
        ble     .next
        tst.l   platform_step(a0)
        beq     .met
        move.l  a0,carrier
        bsr     meet_platform
        move.l  carrier,a0
        clr.l   carrier
.met:
        clr.w   is_plain
.next:
        lea     PLATFORM(a0),a0
.first:
        tst.w   (a0)
        bne     .platform
        move.l  (sp)+,d2
        tst.l   (sp)
        sgt     presses
        ble     .moves
        tst.w   is_plain
        beq     .moves
        movem.l rest_y(a5),d3-d5
        cmp.l   slider_y(a5),d3
        bne     .moves
        move.w  floors,d0
        addq.w  #1,d0
        cmp.w   rest_floors(a5),d0
        bne     .moves
        move.l  slider_x(a5),d0
        must_rest d0,.moves
        add.l   d2,d0
        must_rest d0,.moves
        move.l  d0,slider_x(a5)
        move.w  #1<<BOTTOM_BIT,slider_touching(a5)
        addq.l  #4,sp
        moveq   #1,d0
        bra     .stopped
.moves:
        clr.w   rest_floors(a5)
        tst.w   had_touched
        bne     .near
        move.l  (sp),d3
        move.l  d2,-(sp)
        bsr     fly
        beq     .flown
        move.l  (sp)+,d2
.near:  move.w  #NO_STOP,ground
        move.w  slider_x(a5),-(sp)
        bsr     go_across
        stop_along rec_x
; Platforms were looked for only near where it started.
        move.w  (sp)+,d0
        sub.w   slider_x(a5),d0
        add.w   #WIDEST_CELL-1,d0
        cmp.w   #2*WIDEST_CELL-1,d0
        bcs     .falls
        clr.w   is_plain
.falls:
        move.l  (sp)+,d2
        moveq   #DOWN,d3
        bsr     is_sticking
        beq     .looks
; It has come along a slope, and has found the ground under it already.
        clr.w   slider_y+2(a5)
        bset    #BOTTOM_BIT,slider_touching+1(a5)
        moveq   #1,d0
        bra     .stopped
.flown: addq.l  #8,sp
        bra     .store
.looks:
        bsr     go_straight
        tst.w   d0
        ble     .stopped
        bsr     note_rest
.stopped:
        stop_along rec_y
.store:
        move.w  (a5),a0
        movem.w slider_x(a5),d0-d3
        movem.w d0/d2,(a0)
        movem.w d1/d3,rec_fraction(a0)
        tst.w   slider_walks(a5)
        bne     look_for_ladders
        rts
