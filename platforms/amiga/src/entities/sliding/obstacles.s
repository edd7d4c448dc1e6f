; All that can stop a sliding body, and how far off the nearest of it is. a5 is the body throughout.
;
;      area        ahead
;   +--------+ - - - - - - -+
;   |        |  gap  +------:--+
;   +--------+ - - - | tile +  |
;
; A stop is twice its gap, plus 1 unless it is a tile with a shape, so the nearest is the least.

slider_record   equ 0
slider_box      equ 2                   ; left, right, top and bottom
slider_x        equ 10                  ; with 16 bits of fraction
slider_y        equ 14
slider_placed   equ 18                  ; not 0 if it has been teleported
slider_touching equ 20                  ; a bit for each of left, right, top, bottom, and being crushed
slider_walks    equ 22

; A map has a byte for each cell, after a blank row. Its top 5 bits number the cell's shape, if any.
SOLID   equ 1
ONE_WAY equ 2
LADDER  equ 4
SHAPED  equ $f8

level_cell_size equ 0
level_shifts    equ 4                   ; the logarithms of that, or -1 where it is no power of 2
level_size      equ 8                   ; in pixels
level_columns   equ 12
level_cells     equ 14
level_shapes    equ 18

shape_tops equ -64                      ; for each of 32 columns, twice its first row that has a pixel
shape_rows equ 0                        ; 32 rows of a long word, and the same ORed with all above
SHAPE      equ 320

platform_record  equ 0
platform_box     equ 2
platform_one_way equ 10
platform_last    equ 12
platform_step    equ 16
platform_area    equ 20
platform_swept   equ 28                 ; the left and right of all that it passes over
PLATFORM         equ 32

ACROSS  equ 0
DOWN    equ 4
NO_STOP equ $7fff

cell_mask:   var 2                      ; a cell's width less 1, if there is one map and that is a power of 2
levels:      var 4                      ; the address of a list: each map and its corner, and then 0
platforms:   var 4                      ; the address of a list that ends in 0
carrier:     var 4                      ; the platform that is moving the body, and so is not in its way
floors:      var 2                      ; what holds the body up, besides what is solid
area:        var 8
ahead:       var 8
probe_reach: var 4                      ; how far it looks, and along which axis
nearest:     var 2

; On a slope a body looks about it several times for each pixel, so the tiles near it are listed first.
; Each is its bits, its cell's edges, and the two addresses that each_tile gives. A 0 ends the list.
NEAR_TILE  equ 18
MOST_NEAR  equ 24

near_tiles: var NEAR_TILE*MOST_NEAR+2
near_end:   var 2                       ; the end of the list, or 0 if none is in use

; Cuts the edges \1 and \2 to the map at a2 along the axis \3, and makes them its first and last cells.
cut_to_level macro
        sub.w   \3(a1),\1
        bpl     .low\@
        moveq   #0,\1
.low\@:
        sub.w   \3(a1),\2
        cmp.w   level_size+\3(a2),\2
        ble     .high\@
        move.w  level_size+\3(a2),\2
.high\@:
        subq.w  #1,\2
        cmp.w   \1,\2
        blt     .next_level
        move.w  level_shifts+\3(a2),d0
        bmi     .divide\@
        lsr.w   d0,\1
        lsr.w   d0,\2
        bra     .done\@
.divide\@:
        ext.l   \1
        ext.l   \2
        divu    level_cell_size+\3(a2),\1
        divu    level_cell_size+\3(a2),\2
.done\@:
        endm

; Calls a4 for each cell in `ahead` that has one of the bits in d3. It is given those bits in d0, the
; cell's corner in d4 and d6, the address after the cell in a0, and its map in a2. It keeps a0 to a2.
each_tile:
        move.l  levels,a1
.level:
        move.l  (a1)+,d0
        beq     .done
        move.l  d0,a2
        movem.w ahead,d4-d7
        cut_to_level d4,d5,0
        cut_to_level d6,d7,2
        move.w  level_columns(a2),d1
        move.w  d6,d0
        mulu    d1,d0
        move.l  level_cells(a2),a0
        add.l   d0,a0
        add.w   d4,a0
        sub.w   d5,d4
        add.w   d4,d1
        subq.w  #1,d1
.row:
        move.w  d4,d2
.cell:
        move.b  (a0)+,d0
        and.b   d3,d0
        bne     .found
.next_cell:
        addq.w  #1,d2
        ble     .cell
        add.w   d1,a0
        addq.w  #1,d6
        cmp.w   d7,d6
        ble     .row
.next_level:
        addq.l  #4,a1
        bra     .level
.done:
        rts
.found:
        movem.w d1-d7,-(sp)
        move.w  d5,d4
        add.w   d2,d4
        mulu    (a2),d4
        add.w   (a1),d4
        mulu    level_cell_size+2(a2),d6
        add.w   2(a1),d6
        jsr     (a4)
        movem.w (sp)+,d1-d7
        bra     .next_cell

; Leaves the body's box in d4 to d7, when it is moved by d0 and d1.
find_area macro
        movem.w slider_box(a5),d4-d7
        add.w   slider_x(a5),d0
        add.w   slider_y(a5),d1
        add.w   d0,d4
        add.w   d0,d5
        add.w   d1,d6
        add.w   d1,d7
        endm

; Goes to \2 unless the box d4 to d7 overlaps that at \1.
must_overlap macro
        cmp.w   2+\1,d4
        bge     \2
        cmp.w   \1,d5
        ble     \2
        cmp.w   6+\1,d6
        bge     \2
        cmp.w   4+\1,d7
        ble     \2
        endm

; Makes \1 and \2 the edges of the d2 pixels that lie beyond them.
look_ahead macro
        tst.w   d2
        bmi     .back\@
        move.w  \2,\1
        add.w   d2,\2
        bra     .ahead
.back\@:
        move.w  \1,\2
        add.w   d2,\1
        endm

probe_floor:
        moveq   #1,d2
        moveq   #DOWN,d3
probe_here:
        moveq   #0,d0
        moveq   #0,d1
; Looks d2 pixels along the axis d3 from the body's box, moved by d0 and d1. It gives the nearest
; stop in d7, and eq if there is none.
probe_from:
        move.w  #NO_STOP,nearest
        movem.w d2-d3,probe_reach
        tst.w   d2
        beq     .done
        find_area
        movem.w d4-d7,area
        tst.w   d3
        bne     .down
        moveq   #SOLID,d3
        look_ahead d4,d5
        bra     .ahead
.down:
        moveq   #SOLID,d3
        tst.w   d2
        bmi     .upwards
        or.w    floors,d3
.upwards:
        look_ahead d6,d7
.ahead:
        movem.w d4-d7,ahead
        tst.w   near_end
        bne     .listed
        lea     stop_at_tile(pc),a4
        bsr     each_tile
        move.l  platforms,a0
        bra     .first
.listed:
        lea     near_tiles-NEAR_TILE,a1
.next_tile:
        lea     NEAR_TILE(a1),a1
        move.w  (a1),d0
        beq     .platforms
        cmp.w   6(a1),d7
        ble     .next_tile
        cmp.w   8(a1),d6
        bge     .next_tile
        cmp.w   2(a1),d5
        ble     .next_tile
        cmp.w   4(a1),d4
        bge     .next_tile
        and.b   d3,d0
        beq     .next_tile
        move.w  d3,a4
        move.w  2(a1),d4
        move.w  6(a1),d6
        movem.l 10(a1),a0/a2
        bsr     stop_at_tile
        move.w  a4,d3
        movem.w ahead,d4-d7
        bra     .next_tile
.platforms:
        move.l  platforms,a0
        bra     .first
.platform:
        btst    #1,d3
        bne     .holds
        tst.w   platform_one_way(a0)
        bne     .next
.holds:
        movem.w platform_area(a0),d4-d7
        must_overlap ahead,.next
        cmp.l   carrier,a0
        beq     .next
        bsr     stop_at_box
.next:
        lea     PLATFORM(a0),a0
.first:
        tst.w   (a0)
        bne     .platform
.done:
        move.w  nearest,d7
        cmp.w   #NO_STOP,d7
        rts

stop_at_tile:
        cmp.b   #LADDER,d0
        bne     .stops
; Only the top of a ladder is a floor.
        move.l  a0,a3
        sub.w   level_columns(a2),a3
        btst    #2,-(a3)
        bne     no_stop
.stops:
        move.b  -1(a0),d0
        and.w   #SHAPED,d0
        bne     stop_at_shape
        move.w  d4,d5
        add.w   (a2),d5
        move.w  d6,d7
        add.w   level_cell_size+2(a2),d7
; Notes the box d4 to d7, which is ahead, unless the body is in it already.
stop_at_box:
        lea     area,a3
        tst.w   probe_reach+2
        beq     .across
        addq.l  #4,a3
        move.w  d6,d4
        move.w  d7,d5
.across:
        sub.w   2(a3),d4
        tst.w   probe_reach
        bpl     .gap
        move.w  (a3),d4
        sub.w   d5,d4
.gap:
        add.w   d4,d4
        bmi     no_stop
        addq.w  #1,d4
note_stop:
        cmp.w   nearest,d4
        bge     no_stop
        move.w  d4,nearest
no_stop:
        rts

; Leaves in d3 the columns that the shape at a3 has in the rows from d6 to before d7.
columns_in_rows macro
        moveq   #0,d3
        move.w  d7,d0
        ble     .done\@
        cmp.w   level_cell_size+2(a2),d0
        ble     .within\@
        move.w  level_cell_size+2(a2),d0
.within\@:
        move.w  d6,d1
        bgt     .lower\@
        lsl.w   #2,d0
        move.l  shape_rows+124(a3,d0.w),d3
        bra     .done\@
.lower\@:
        sub.w   d1,d0
        ble     .done\@
        lsl.w   #2,d1
        lea     shape_rows(a3,d1.w),a0
        subq.w  #1,d0
.row\@:
        or.l    (a0)+,d3
        dbra    d0,.row\@
.done\@:
        endm

; Leaves in d2 the columns from \1 to before \2, of which at least one is in a tile.
columns_between macro
        moveq   #-1,d2
        tst.w   \1
        ble     .left\@
        lsr.l   \1,d2
.left\@:
        cmp.w   #32,\2
        bge     .right\@
        moveq   #-1,d0
        lsr.l   \2,d0
        eor.l   d0,d2
.right\@:
        endm

; Leaves in \1 the shape of the map at a2 whose number times 8 is in d0.
find_shape macro
        lea     level_shapes-shape_tops-SHAPE(a2),\1
        lsl.w   #3,d0
        add.w   d0,\1
        lsl.w   #2,d0
        add.w   d0,\1
        endm

; The pixels of a tile with a shape, whose number times 8 is in d0. A shape that the body is in
; already does not stop it, which is asked only once a pixel has been found in its way.
stop_at_shape:
        move.l  a0,-(sp)
        find_shape a3
        move.w  d4,d0
        move.w  d6,d1
        movem.w area,d4-d7
        sub.w   d0,d4
        sub.w   d0,d5
        sub.w   d1,d6
        sub.w   d1,d7
        tst.w   probe_reach+2
        beq     .across
        columns_between d4,d5
; d4 goes through the rows ahead by steps of d5, and d1 counts twice the gap.
        moveq   #1,d5
        move.w  d7,d4
        move.w  probe_reach,d3
        bpl     .rows
        neg.w   d3
        moveq   #-1,d5
        move.w  d6,d4
        subq.w  #1,d4
.rows:
        moveq   #-2,d1
        subq.w  #1,d3
.row:
        addq.w  #2,d1
        move.w  d4,d0
        add.w   d5,d4
        cmp.w   #32,d0
        bcc     .no_row
        lsl.w   #2,d0
        move.l  shape_rows(a3,d0.w),d0
        and.l   d2,d0
        dbne    d3,.row
        beq     .done
        move.w  d1,d4
        columns_in_rows
.found:
        and.l   d2,d3
        bne     .done
        move.l  (sp)+,a0
        bra     note_stop
.no_row:
        dbra    d3,.row
.done:
        move.l  (sp)+,a0
        rts
.across:
        columns_in_rows
        moveq   #1,d6
        move.w  d5,d2
        move.w  probe_reach,d7
        bpl     .columns
        neg.w   d7
        moveq   #-1,d6
        move.w  d4,d2
        subq.w  #1,d2
.columns:
        moveq   #-2,d1
        subq.w  #1,d7
.column:
        addq.w  #2,d1
        move.w  d2,d0
        add.w   d6,d2
        cmp.w   #32,d0
        bcc     .no_column
        not.w   d0
        btst    d0,d3
        bne     .blocked
.no_column:
        dbra    d7,.column
        bra     .done
.blocked:
        moveq   #0,d2
        cmp.w   #32,d4
        bge     .beside
        tst.w   d5
        ble     .beside
        columns_between d4,d5
.beside:
        move.w  d1,d4
        bra     .found

; Adds a tile to the list of near ones, or gives the list up if it is full.
list_tile:
        move.w  near_end,d1
        beq     no_stop
        move.w  d1,a3
        clr.w   near_end
        cmp.w   #near_tiles+NEAR_TILE*MOST_NEAR,d1
        beq     no_stop
        and.w   #$ff,d0
        move.w  d4,d5
        add.w   (a2),d5
        move.w  d6,d7
        add.w   level_cell_size+2(a2),d7
        movem.w d0/d4-d7,(a3)
        lea     10(a3),a3
        move.l  a0,(a3)+
        move.l  a2,(a3)+
        clr.w   (a3)
        move.w  a3,near_end
        rts

note_tile:
        clr.w   nearest
        rts

; Notes the middle of the first ladder.
note_ladder:
        cmp.w   #NO_STOP,nearest
        bne     no_stop
        move.w  (a2),d0
        lsr.w   #1,d0
        add.w   d0,d4
        sub.w   ahead,d4
        move.w  d4,nearest
        rts

; Calls a4 for the cells in the box d4 to d7 that have a bit of d3. It gives eq unless that notes one.
find_tile:
        movem.w d4-d7,ahead
        move.w  #NO_STOP,nearest
        bsr     each_tile
        move.w  nearest,d7
        cmp.w   #NO_STOP,d7
        rts

; Says whether a platform is in the box `ahead` (ne).
find_platform:
        move.l  platforms,a0
        bra     .first
.platform:
        movem.w platform_area(a0),d4-d7
        must_overlap ahead,.next
        moveq   #1,d0
        rts
.next:  lea     PLATFORM(a0),a0
.first: tst.w   (a0)
        bne     .platform
        rts

; Works out where each platform is in this tick, and how far it has come.
place_platforms:
        move.l  platforms,a0
        bra     .first
.platform:
        move.w  d0,a1
        movem.w (a1),d0-d1
        movem.w (a0)+,d4-d7
        addq.l  #2,a0
        add.w   d0,d4
        add.w   d0,d5
        add.w   d1,d6
        add.w   d1,d7
        sub.w   (a0),d0
        sub.w   2(a0),d1
        move.l  (a1),(a0)+
        movem.w d0-d1/d4-d7,(a0)
        lea     platform_swept-platform_step(a0),a0
        tst.w   d0
        bmi     .leftwards
        sub.w   d0,d4
        bra     .swept
.leftwards:
        sub.w   d0,d5
.swept:
        move.w  d4,(a0)+
        move.w  d5,(a0)+
.first:
        move.w  (a0)+,d0
        bne     .platform
        rts
