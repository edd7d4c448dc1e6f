; What the collision routines share.

; The kinds of part. A box is 0.
CIRCLE     equ 1                        ; its data is that of a mask
LINE       equ 2                        ; its data is how far it goes across and down
OUTLINE    equ 4                        ; a mask's data, and then a polyline's
MASK       equ 8
PARTS      equ 16                       ; its data is a count less 1, and the parts
MAP        equ 32
CELLS      equ 64                       ; a map whose cells each have contacts of their own
CELLS_BIT  equ 6
UNTESTED   equ $8000                    ; it is empty, or its path bends and is tested by touch_leg

; The bits of a rule's mode, which is ORed with the kinds of a pair.
AT_END_BIT equ 8
CLXDAT_BIT equ 9

; How two parts have met. Times run from 0 to WHOLE_TICK.
PASSED     equ 1
STAYING    equ 3
WHOLE_TICK equ $8000

; A mask's rows each end in a blank word.
mask_width  equ 0
mask_height equ 2
mask_stride equ 4
mask_pixels equ 6
MASK_DATA   equ 10

gave_up:    var 2                       ; how many pairs of parts have been beyond these routines
pair_parts: var 2*PART                  ; room for two parts that are in no record

; How far the part at a1 must move along one axis to reach that at a2 (\3) and to be past it (\4),
; from the offset \1. \5 is the place of their lower edges. Goes to \6 if the step \2 keeps them apart.
;
;            near    +-----+ far
;   +---+ ---------> |  2  | -->
;   | 1 |            +-----+
reach_along macro
        move.w  \5(a2),\3
        sub.w   \5+2(a1),\3
        sub.w   \1,\3
        bmi     .reached\@
        cmp.w   \2,\3
        bge     \6
.reached\@:
        move.w  \5+2(a2),\4
        sub.w   \5(a1),\4
        sub.w   \1,\4
        bgt     .not_past\@
        cmp.w   \2,\4
        ble     \6
.not_past\@:
        endm

; Makes the path in d0 to d3 stand still where it ends.
stand_at_end macro
        add.w   d2,d0
        add.w   d3,d1
        moveq   #0,d2
        moveq   #0,d3
        endm

; Adds the result of touch to the state at \1 and the earliest time at \2.
join_touch macro
        beq     .joined\@
        or.w    d7,\1
        cmp.w   \2,d6
        bcc     .joined\@
        move.w  d6,\2
.joined\@:
        endm
