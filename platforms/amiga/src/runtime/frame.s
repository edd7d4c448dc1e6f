; What every frame begins with.

next_list:   var 4                      ; the copper list that the last tick has written
clxdat_seen: var 2                      ; the collisions of the picture that has just been shown
sticks:      var 4                      ; for each port, a byte of directions and one for its button

; A stick's counters have a direction in bits 9 and 1, and that XOR another in bits 8 and 0.
read_stick macro
        move.w  \1(a6),d0
        move.w  d0,d1
        lsr.w   #6,d1
        and.w   #%1100,d1
        and.w   #%0011,d0
        or.w    d1,d0
        move.b  directions(pc,d0.w),(a0)+
        add.b   d2,d2
        scc     (a0)+
        endm

begin_frame:
        move.l  next_list,COP1LC(a6)
        clr.w   hits
        move.w  CLXDAT(a6),clxdat_seen
        lea     sticks,a0
        move.b  CIAAPRA,d2
        read_stick JOY1DAT
        read_stick JOY0DAT
        rts

; Left, up, right and down, from bit 3 to bit 0.
directions:
        dc.b    0,1,3,2,4,5,7,6,12,13,15,14,8,9,11,10

; Stands for d0 * 18 cycles of the game's own code, and uses the bus as that is taken to.
delay:  subq.l  #1,d0
        bne     delay
        rts
