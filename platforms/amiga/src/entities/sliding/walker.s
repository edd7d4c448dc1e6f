; Running, jumping and climbing: turns the stick of the body at a5 into its velocity.

walker_steer    equ 24                  ; -1, 0 or 1 across and down, and then 1 if the button is down
walker_grace    equ 30                  ; the ticks of grace, and 1 more
walker_speed    equ 32                  ; each speed has 16 bits of fraction
walker_grip     equ 36
walker_gravity  equ 40
walker_jump     equ 44
walker_fall     equ 48
walker_climb    equ 52
walker_button   equ 56                  ; as it was in the last tick
walker_press    equ 58                  ; the ticks left in which a press counts
walker_footing  equ 60                  ; and those in which the ground does
walker_leaps    equ 62
walker_climbs   equ 64
walker_drops    equ 66
walker_ladder   equ 68                  ; how far across the middle of a ladder is, or NO_STOP
walker_below    equ 70                  ; the same for one under its feet

BOTTOM_BIT equ 3

; Counts \1 down to 0.
count_down macro
        subq.w  #1,\1
        bcc     .left\@
        moveq   #0,\1
.left\@:
        endm

; \3 = the long word \1 times \2, which is -1, 0 or 1.
steered macro
        moveq   #0,\3
        tst.w   \2
        beq     .done\@
        move.l  \1(a5),\3
        tst.w   \2
        bpl     .done\@
        neg.l   \3
.done\@:
        endm

steer_walker:
        move.w  (a5),a0
        move.l  rec_velocity+4(a0),d0
        move.w  d0,d1
        swap    d1
        move.w  rec_velocity(a0),d0
        move.w  rec_velocity+2(a0),d1
        movem.w walker_steer(a5),d2-d4/a2
        movem.w walker_press(a5),d5-d6
        count_down d5
        count_down d6
        cmp.w   walker_button(a5),d4
        ble     .not_pressed
        move.w  a2,d5
.not_pressed:
        move.w  d4,walker_button(a5)
        moveq   #1<<BOTTOM_BIT,d7
        and.w   slider_touching(a5),d7
        or.w    walker_climbs(a5),d7
        beq     .in_the_air
        move.w  a2,d6
.in_the_air:
        movem.w d5-d6,walker_press(a5)
        tst.l   d1
        bmi     .rises
        clr.w   walker_leaps(a5)
.rises:
; a1 is the ladder that it holds on to.
        move.w  #NO_STOP,a1
        tst.w   walker_leaps(a5)
        bne     .chosen
        tst.w   d3
        bmi     .covered
        bgt     .downwards
        tst.w   walker_climbs(a5)
        beq     .chosen
        tst.w   d2
        beq     .covered
        bra     .chosen
.downwards:
        move.w  walker_below(a5),a1
        cmp.w   #NO_STOP,a1
        bne     .chosen
        btst    #BOTTOM_BIT,d7
        bne     .chosen
.covered:
        move.w  walker_ladder(a5),a1
.chosen:
; d5 is not 0 if it jumps or drops now.
        tst.w   d6
        bne     .has_footing
        moveq   #0,d5
.has_footing:
        clr.l   walker_climbs(a5)
        cmp.w   #NO_STOP,a1
        bne     .on_a_ladder
; One that has climbed off the top stops rising.
        tst.l   d1
        bpl     .runs
        btst    #0,d7
        beq     .runs
        moveq   #0,d1
        bra     .falls
.on_a_ladder:
        tst.w   d5
        bne     .runs
        addq.w  #1,walker_climbs(a5)
        steered walker_climb,d3,d1
        moveq   #0,d0
        move.w  a1,d2
        beq     .store
        moveq   #1,d0
        tst.w   d2
        bpl     .sideways
        move.w  #-1,d0
.sideways:
        swap    d0
        bra     .store
.runs:
; Letting go of the button halves a jump. A velocity has 8 bits of fraction.
        cmp.w   walker_leaps(a5),d4
        bge     .falls
        clr.w   walker_leaps(a5)
        neg.l   d1
        lsr.l   #1,d1
        clr.b   d1
        neg.l   d1
.falls:
        add.l   walker_gravity(a5),d1
        cmp.l   walker_fall(a5),d1
        ble     .slow_enough
        move.l  walker_fall(a5),d1
.slow_enough:
        steered walker_speed,d2,d6
        move.l  walker_grip(a5),d7
        add.l   d7,d0
        cmp.l   d0,d6
        bge     .gripped
        sub.l   d7,d0
        sub.l   d7,d0
        cmp.l   d0,d6
        ble     .gripped
        move.l  d6,d0
.gripped:
        tst.w   d5
        beq     .store
        clr.l   walker_press(a5)
        move.w  #1,walker_leaps(a5)
        move.l  walker_jump(a5),d1
        neg.l   d1
        tst.w   d3
        ble     .store
        clr.w   walker_leaps(a5)
        addq.w  #1,walker_drops(a5)
        moveq   #1,d1
        swap    d1
.store:
        movem.w d0-d1,rec_velocity(a0)
        swap    d1
        move.w  d1,d0
        move.l  d0,rec_velocity+4(a0)
        rts

; Notes the ladders at its middle, if it could want one.
look_for_ladders:
        move.l  #(NO_STOP<<16)|NO_STOP,walker_ladder(a5)
        move.w  walker_steer+2(a5),d0
        or.w    walker_climbs(a5),d0
        beq     .done
        moveq   #0,d0
        moveq   #0,d1
        find_area
        add.w   d5,d4
        asr.w   #1,d4
        move.w  d4,d5
        addq.w  #1,d5
        moveq   #LADDER,d3
        lea     note_ladder(pc),a4
        bsr     find_tile
        move.w  d7,walker_ladder(a5)
        movem.w ahead,d4-d7
        move.w  d7,d6
        addq.w  #1,d7
        bsr     find_tile
        move.w  d7,walker_below(a5)
.done:
        rts
