; Tile maps. A map has a byte for each cell: 0 if it is empty, or else the number of its part.
; Only the cells under the box that the other part sweeps are read.

map_cell_size equ 0                     ; across and down
map_shifts    equ 4                     ; their logarithms, or -1 where a size is no power of 2
map_columns   equ 8
map_cells     equ 10
map_parts     equ 14                    ; 16 bytes apart

cell:      var 4                        ; the address of the cell that is being tested
map_state: var 2
map_time:  var 2
map_kinds: var 2

; The first and last cells (\3, \4) that the part at a1 passes over along the axis \5, from the
; offset \1 by the step \2. Goes to \6 if there are none.
cells_along macro
        move.w  \1,\3
        move.w  \1,\4
        tst.w   \2
        bmi     .backwards\@
        add.w   \2,\4
        bra     .swept\@
.backwards\@:
        add.w   \2,\3
.swept\@:
        add.w   2*\5(a1),\3
        bpl     .low\@
        moveq   #0,\3
.low\@:
        add.w   2*\5+2(a1),\4
        cmp.w   2*\5+2(a2),\4
        ble     .high\@
        move.w  2*\5+2(a2),\4
.high\@:
        subq.w  #1,\4
        cmp.w   \3,\4
        blt     \6
        move.w  map_shifts+\5(a3),\1
        bmi     .divide\@
        lsr.w   \1,\3
        lsr.w   \1,\4
        bra     .done\@
.divide\@:
        ext.l   \3
        ext.l   \4
        divu    map_cell_size+\5(a3),\3
        divu    map_cell_size+\5(a3),\4
.done\@:
        endm

; Calls a4 for each cell of the map at a2 that has a part, with the same arguments as touch.
each_cell:
        movem.w d0-d1,-(sp)
        move.l  part_data(a2),a3
        cells_along d0,d2,d4,d5,rec_x,.done
        cells_along d1,d3,d6,d7,rec_y,.done
        move.w  map_columns(a3),d1
        move.w  d6,d0
        mulu    d1,d0
        move.l  map_cells(a3),a0
        add.l   d0,a0
        add.w   d4,a0
        sub.w   d5,d4
        neg.w   d4
        sub.w   d4,d1
        subq.w  #1,d1
.row:
        move.w  d4,d0
.cell:
        tst.b   (a0)+
        dbne    d0,.cell
        bne     .found
.next_row:
        add.w   d1,a0
        addq.w  #1,d6
        cmp.w   d7,d6
        ble     .row
.done:
        addq.l  #4,sp
        rts
.found:
        movem.w d0-d7,-(sp)
        movem.l a0-a1/a3-a4,-(sp)
        sub.w   d0,d5
        mulu    (a3),d5
        mulu    map_cell_size+2(a3),d6
        movem.w 32(sp),d0-d1
        sub.w   d5,d0
        sub.w   d6,d1
        moveq   #0,d4
        move.b  -(a0),d4
        move.l  a0,cell
        lsl.w   #4,d4
        lea     map_parts-16(a3,d4.w),a2
        jsr     (a4)
        movem.l (sp)+,a0-a1/a3-a4
        movem.w (sp)+,d0-d7
        dbra    d0,.cell
        bra     .next_row

touch_cell:
        move.w  part_kind(a2),d4
        or.w    d4,map_kinds
        or.w    part_kind(a1),d4
        and.w   #MASK,d4
        bne     .counts_itself
        addq.w  #1,near_pieces
.counts_itself:
        bsr     touch
        join_touch map_state,map_time
        rts

; Tests a part against each cell of the map at a2, and leaves the result in map_state and map_time.
touch_cells:
        move.l  #$0000ffff,map_state
        movem.l a1-a2,-(sp)
        lea     touch_cell(pc),a4
        bsr     each_cell
        movem.l (sp)+,a1-a2
        move.w  map_time,d6
        move.w  map_state,d7
        rts

overlaps_map:
        moveq   #0,d2
        moveq   #0,d3
        bra     touch_cells

; The cells of a map as one body. A diagonal step can be blocked by the pixels of two of them.
touch_map:
        moveq   #MAP,d4
        bsr     put_second
        move.w  part_kind(a1),d4
        cmp.w   #MAP,d4
        beq     give_up
        clr.w   near_pieces
        move.w  d4,map_kinds
        movem.w d0-d3,-(sp)
        bsr     touch_cells
        movem.w (sp)+,d0-d3
        bne     .done
        tst.w   d2
        beq     apart
        tst.w   d3
        beq     apart
        cmp.w   #2,near_pieces
        bcs     apart
        moveq   #MASK|PARTS,d4
        and.w   map_kinds,d4
        beq     apart
        move.l  #overlaps_map,walk_test
        bra     walk
.done:
        rts
