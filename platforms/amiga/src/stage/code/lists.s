; The lists of what is drawn. Those of bobs keep their order; those of dots need none.

; Puts the entry d0, d1 in front of the last d7 entries of the list that ends at a0.
insert_entry:
        lea     8(a0),a1
        bra     .test
.move:  move.l  -(a0),-(a1)
        move.l  -(a0),-(a1)
.test:  subq.l  #1,d7
        bpl     .move
        move.l  d0,(a0)+
        move.l  d1,(a0)
        rts

; Takes out the entry at a0, which d7 more follow.
remove_entry:
        lea     8(a0),a1
        bra     .test
.move:  move.l  (a1)+,(a0)+
        move.l  (a1)+,(a0)+
.test:  subq.l  #1,d7
        bpl     .move
        rts
