; Finding the pairs whose swept boxes may overlap, and giving each to test_pair. A rule's table
; names one of three searches: scan for a few bodies or a map, all_pairs, or search_bands.

MOST_BODIES equ 384
COLUMN      equ 2*MOST_BODIES

next_pool:  var 4

; Goes to \2 if none of the pools that \1 lists has a record.
need_a_body macro
        move.l  \1(a5),a0
.pool\@:
        move.w  (a0)+,d0
        beq     \2
        move.w  d0,a1
        tst.w   pool_count(a1)
        beq     .pool\@
        endm

; Leaves the next pool that is not empty in a1 and a count for dbra in d7, or goes to \1.
take_pool macro
        move.l  next_pool,a0
.pool\@:
        move.w  (a0)+,d7
        beq     \1
        move.w  d7,a1
        move.w  pool_count(a1),d7
        beq     .pool\@
        move.l  a0,next_pool
        subq.w  #1,d7
        endm

; The edges of all that the record at a1 passes over along the axis \1.
swept_edges macro
        move.w  \1(a1),\2
        move.w  rec_last_x+\1(a1),\3
        cmp.w   \2,\3
        bge     .ordered\@
        exg     \2,\3
.ordered\@:
        add.w   rec_part+2*\1(a1),\2
        add.w   rec_part+2*\1+2(a1),\3
        endm

; Counts the bodies of the pools that a0 lists in d0, and what it takes to mark them in bands in d1.
weigh_group:
        move.l  a0,next_pool
        moveq   #0,d0
        moveq   #0,d1
.pool:
        take_pool no_pairs
.body:
        move.w  rec_next(a1),a1
        addq.w  #1,d0
        move.w  (a1),d2
        sub.w   rec_last_x(a1),d2
        absolute w,d2
        move.w  rec_y(a1),d3
        sub.w   rec_last_y(a1),d3
        absolute w,d3
        add.w   d3,d2
        cmp.w   #16,d2
        bls     .slow
        moveq   #16,d2
.slow:
        add.w   d2,d2
        add.w   d2,d1
        addq.w  #4,d1
        dbra    d7,.body
        bra     .pool

; Takes the search numbered \1 if it is allowed, and its cost in d2 is the least so far.
consider macro
        btst    #\1,d6
        beq     .dearer\@
        cmp.l   a3,d2
        bcc     .dearer\@
        move.l  d2,a3
        moveq   #\1,d7
.dearer\@:
        endm

; The costs of the three searches, if the group of \2 bodies is scanned for, listed or marked. \3 is
; its cost of marking, \4 the size of the other, and \1 the number of the first search.
consider_listing macro
        move.w  \2,d3
        mulu    \4,d3
        move.l  \2,d2
        lsl.l   #2,d2
        add.l   d3,d2
        consider \1
        lsr.l   #1,d3
        sub.l   d3,d2
        add.l   \4,d2
        add.l   \4,d2
        add.l   \4,d2
        addq.l  #5,d2
        consider \1+1
        moveq   #10,d2
        add.l   \3,d2
        add.l   \4,d2
        add.l   \4,d2
        consider \1+2
        endm

; Gives the number of the cheapest search in d7, of those that have a bit in d6: scan, all_pairs or
; search_bands, and then the same with the groups exchanged. Costs are in units of 64 cycles.
choose_search:
        move.l  rule_many(a5),a0
        bsr     weigh_group
        move.l  d0,d4
        move.l  d1,d5
        move.l  rule_few(a5),a0
        bsr     weigh_group
        move.w  #-1,a3
        consider_listing 0,d0,d1,d4
        consider_listing 3,d4,d5,d0
no_pairs:
        rts

; Goes on at \4 if both ends of the path of the body at a1, along the axis \1, are outside \2 to \3.
must_cross macro
        move.w  \1(a1),d0
        cmp.w   \2,d0
        bgt     .not_before\@
        cmp.w   rec_last_x+\1(a1),\2
        bge     \4
        bra     .crosses\@
.not_before\@:
        cmp.w   \3,d0
        blt     .crosses\@
        cmp.w   rec_last_x+\1(a1),\3
        ble     \4
.crosses\@:
        endm

; For each body of the smaller group, walks the larger. The box that it sweeps is grown by the
; envelope, so only the positions of the others are compared with it.
scan:
        move.l  rule_few(a5),a4
.pool:
        move.w  (a4)+,d0
        beq     no_pairs
        move.w  d0,a1
.body:
        move.w  rec_next(a1),d0
        beq     .pool
        move.w  d0,a1
        move.w  d0,a2
        move.l  rule_many(a5),a0
        moveq   #MAP|CELLS,d0
        and.w   rec_part+part_kind(a2),d0
        bne     .map
.boxes:
        swept_edges rec_x,d2,d3
        swept_edges rec_y,d4,d5
        sub.w   rule_envelope+part_right(a5),d2
        sub.w   rule_envelope+part_left(a5),d3
        sub.w   rule_envelope+part_bottom(a5),d4
        sub.w   rule_envelope+part_top(a5),d5
; Positions are compared as signed words, so a box that lies across their limit meets everything.
        cmp.w   d3,d2
        bgt     .everywhere
        cmp.w   d5,d4
        ble     .other_pool
.everywhere:
        move.w  #$8000,d2
        move.w  #$7fff,d3
        move.w  d2,d4
        move.w  d3,d5
.other_pool:
        move.w  (a0)+,d0
        beq     .next
        move.w  d0,a1
        move.w  pool_count(a1),d7
        dbra    d7,.other
        bra     .other_pool
.other:
        move.w  rec_next(a1),a1
        must_cross rec_x,d2,d3,.apart
        must_cross rec_y,d4,d5,.apart
        tst.w   rule_one_group(a5)
        beq     .near
        cmp.w   a1,a2
        bls     .apart
.near:
        movem.w d2-d5/d7/a1-a2,-(sp)
        move.l  a4,-(sp)
        bsr     test_pair
        move.l  (sp)+,a4
        movem.w (sp)+,d2-d5/d7/a1-a2
.apart:
        dbra    d7,.other
        bra     .other_pool
.next:
        move.l  a2,a1
        bra     .body
.map:
        move.l  rec_part+part_data(a2),a3
        move.l  (a2),d0
        cmp.l   rec_last_x(a2),d0
        bne     .boxes
        move.w  map_shifts(a3),d0
        or.w    map_shifts+2(a3),d0
        bmi     .boxes
        movem.l a2/a4,-(sp)
        bsr     scan_map
        movem.l (sp)+,a1/a4
        bra     .body

; Makes the two ends of a path along the axis \1 the first cell that the body passes over (\2), and how
; many more (\3). Its edges are at (a1)+, the map's corner in \4, and the shift in the low half of d7.
cells_under macro
        cmp.w   \2,\3
        bge     .ordered\@
        exg     \2,\3
.ordered\@:
        add.w   (a1)+,\2
        add.w   (a1)+,\3
        sub.w   \4,\2
        sub.w   \4,\3
        subq.w  #1,\3
        cmp.w   \2,\3
        bcs     .near
        cmp.w   rec_part+2*\1+2(a2),\3
        bcc     .near
        swap    d7
        lsr.w   d7,\2
        lsr.w   d7,\3
        sub.w   \2,\3
        endm

; For the map at a2, which stands still and has its data at a3: passes over each body of the pools
; that a0 lists that has only empty cells under it.
scan_map:
        move.w  (a0)+,d0
        beq     no_pairs
        move.w  d0,a1
        move.w  pool_first(a1),d2
        beq     scan_map
.ready: movem.w (a2),d5-d6
        move.l  map_shifts(a3),d7
.body:  move.w  d2,a1
        move.l  a1,a4
        movem.w (a1)+,d0-d4             ; x, y, the next record, and the last x and y
        cells_under rec_x,d0,d3,d5
        cells_under rec_y,d1,d4,d6
        move.l  map_cells(a3),a1
        add.w   d0,a1
        move.w  map_columns(a3),d0
        mulu    d0,d1
        add.l   d1,a1
        sub.w   d3,d0
.row:   move.w  d3,d1
.cell:  tst.b   (a1)+
        dbne    d1,.cell
        lea     -1(a1,d0.w),a1
        dbne    d4,.row
        bne     .near
        tst.w   d2
        bne     .body
        bra     scan_map
.near:  move.l  a4,a1
        movem.l d2/a2-a3,-(sp)
        bsr     test_pair
        movem.l (sp)+,d2/a2-a3
        tst.w   d2
        bne     .ready
        bra     scan_map

; The smaller group is listed with each left edge as its difference from the one before. One
; addition then moves on to the next body, and one unsigned comparison tests both of its edges.
all_pairs:
        need_a_body rule_few,no_pairs
        need_a_body rule_many,no_pairs
        move.l  rule_few(a5),next_pool
        lea     scratch,a3
        moveq   #0,d4
        moveq   #0,d5
        moveq   #-1,d6
.list_pool:
        take_pool .listed
.list:
        move.w  rec_next(a1),a1
        move.w  a1,3*COLUMN(a3)
        swept_edges rec_y,d0,d1
        move.w  d0,COLUMN(a3)
        move.w  d1,2*COLUMN(a3)
        swept_edges rec_x,d0,d1
        sub.w   d0,d1
        cmp.w   d5,d1
        ble     .narrower
        move.w  d1,d5
.narrower:
        sub.w   d0,d4
        move.w  d4,(a3)+
        move.w  d0,d4
        addq.w  #1,d6
        dbra    d7,.list
        bra     .list_pool
.listed:
; In one group, each body is tested against one more of those before it.
        move.l  rule_many(a5),next_pool
        subq.w  #2,d5
        move.w  rule_one_group(a5),a4
        move.w  a4,d0
        beq     .row_pool
        moveq   #-1,d6
.row_pool:
        take_pool no_pairs
        lea     scratch,a0
.row:
        move.w  rec_next(a1),a1
        move.w  d6,d3
        bmi     .next_row
; d0 is the row's last column of pixels, and d1 how far short of that a left edge may be.
        swept_edges rec_x,d1,d0
        neg.w   d1
        add.w   d0,d1
        add.w   d5,d1
        subq.w  #1,d0
        move.l  a0,a3
.pair:
        add.w   (a3)+,d0
        cmp.w   d1,d0
        dbls    d3,.pair
        bls     .first_in_line
.next_row:
        add.w   a4,d6
        dbra    d7,.row
        bra     .row_pool
.first_in_line:
        swept_edges rec_y,d2,d4
.in_line:
        move.w  2*COLUMN-2(a3),a2
        sub.w   d2,a2
        cmp.w   #0,a2
        ble     .apart
        cmp.w   COLUMN-2(a3),d4
        ble     .apart
        movem.w d0-d7/a1/a4,-(sp)
        move.l  a3,a0
        move.w  3*COLUMN-2(a3),a2
        bsr     test_pair
        move.l  a0,a3
        lea     scratch,a0
        movem.w (sp)+,d0-d7/a1/a4
.apart:
        dbra    d3,.more
        bra     .next_row
.more:
        add.w   (a3)+,d0
        cmp.w   d1,d0
        dbls    d3,.more
        bls     .in_line
        bra     .next_row

; The lists of all_pairs, or what search_bands has found.
scratch:
        ds.b    4*COLUMN
