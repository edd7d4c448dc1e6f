; A rule, from its first pair to its ordered hits.
;
;   find_hits -> scan or the others -> test_pair -> touch -> start_contact      end_contacts
;                search.s                 |         touch.s
;                                         +-> note_suspect ... name_suspects    clxdat.s
;
; a5 is the rule's table throughout. A contact is found by its key, which is the two records with
; the lower one first. Each contact that touches at the end of a tick is marked as seen.

rule_buckets     equ 0                  ; 32 chains of contacts, 8 bytes apart
rule_many        equ 256                ; the pools of the larger group, ending in 0
rule_few         equ 260
rule_bands       equ 264                ; the first block of bands, if it has any
rule_method      equ 268                ; how pixels are tested
rule_mode        equ 272
rule_one_group   equ 274                ; 1 if it tests a group against itself
rule_first       equ 276                ; 0 if the larger group is the rule's first, and otherwise 2
rule_contacts    equ 278
rule_spare       equ 280                ; contacts that are not in use
rule_hits        equ 282                ; the contacts that have just started, in time order
rule_parted      equ 284                ; how many have just ended; they lead the spare ones
rule_envelope    equ 286                ; a box that holds any collider of the larger group
rule_reach       equ 294                ; the longest step, across and down, that takes one look-up
rule_suspects    equ 298                ; where the next suspect goes, and where their room ends
rule_window      equ 306                ; the display window, as a part
rule_search      equ 320                ; the routine that finds its pairs
RULE             equ 324

contact_next     equ 0
contact_seen     equ 2
contact_chain    equ 4
contact_key      equ 6
contact_time     equ 10
contact_next_hit equ 12
contact_first    equ 14                 ; the record of the body from the rule's first group
CONTACT          equ 16

pair_key:     var 4
pair_records: var 4                     ; of the larger group, and of the smaller
legs_state:   var 2
legs_time:    var 2

; The way that the records at a1 and a2 move along one axis: their offset at the start, and its step.
path_along macro
        move.w  rec_last_x+\1(a1),\2
        sub.w   rec_last_x+\1(a2),\2
        move.w  \1(a1),\3
        sub.w   \1(a2),\3
        sub.w   \2,\3
        endm

; Leaves the number of the chain for the key in d6 in d7.
find_bucket macro
        move.l  d6,d7
        swap    d7
        add.w   d6,d7
        and.w   #$f8,d7
        endm

; Finds the contact with the key in d6, and leaves it in a3 (ne).
find_contact:
        find_bucket
        move.w  rule_buckets(a5,d7.w),d7
        beq     .done
.contact:
        move.w  d7,a3
        cmp.l   contact_key(a3),d6
        beq     .found
        move.w  contact_chain(a3),d7
        bne     .contact
.done:
        rts
.found:
        moveq   #1,d7
        rts

; Tests the records at a1 and a2, which are also the two halves of d6, and notes what has become of
; their contact. It keeps a0, and goes on at \1.
test_records macro
        cmp.w   a1,a2
        bhi     .ordered
        swap    d6
.ordered:
        move.w  a1,d5
        add.w   a2,d5
        and.w   #$f8,d5
        move.w  rule_buckets(a5,d5.w),d5
        beq     .sweep
.contact:
        move.w  d5,a3
        cmp.l   contact_key(a3),d6
        bne     .other
        move.w  rec_part+part_kind(a1),d4
        or.w    rec_part+part_kind(a2),d4
        or.w    rule_mode(a5),d4
        bne     .sweep
; A contact that goes on can give no hit, so of two boxes only the end of the tick matters.
        move.w  (a2)+,d0
        sub.w   (a1)+,d0
        move.w  (a2),d1
        sub.w   (a1),d1
        addq.w  #rec_part-rec_y,a1
        movem.w rec_part-rec_y(a2),d4-d7
        add.w   d0,d5
        cmp.w   (a1)+,d5
        ble     \1
        add.w   d0,d4
        cmp.w   (a1)+,d4
        bge     \1
        add.w   d1,d7
        cmp.w   (a1)+,d7
        ble     \1
        add.w   d1,d6
        cmp.w   (a1),d6
        slt     contact_seen(a3)
        bra     \1
.other: move.w  contact_chain(a3),d5
        bne     .contact
.sweep: move.l  d6,a4
        path_along rec_x,d0,d2
        reach_along d0,d2,d4,d5,rec_part+part_left,\1
        path_along rec_y,d1,d3
        reach_along d1,d3,d6,d7,rec_part+part_top,\1
        bsr     meet_records
        bra     \1
        endm

test_pair:
        move.w  a1,d6
        swap    d6
        move.w  a2,d6
        bra     .test
.done:  rts
.test:  test_records .done

; The rest of that, for two records with the key a4 whose boxes reach each other along both axes.
meet_records:
        cmp.w   a1,a2
        beq     .done
        move.l  a4,pair_key
        movem.w a1-a2,pair_records
        move.w  d0,a3
        move.w  rec_part+part_kind(a1),d0
        or.w    rec_part+part_kind(a2),d0
        or.w    rule_mode(a5),d0
        bne     .shapes
        bsr     sweep_boxes
        bne     start_contact
.done:  rts
.shapes:
        bmi     .done
        move.w  d0,d4
        move.w  a3,d0
        move.l  a0,-(sp)
        lea     rec_part(a1),a1
        lea     rec_part(a2),a2
        move.w  d4,d5
        and.w   #1<<AT_END_BIT|1<<CLXDAT_BIT|CELLS,d5
        bne     .special
        bsr     judge
        move.l  (sp)+,a0
        rts
.special:
        cmp.w   #1<<CLXDAT_BIT,d5
        bne     .rare
        bsr     note_near_suspect
        move.l  (sp)+,a0
        rts
.rare:  btst    #AT_END_BIT,d4
        beq     .moving
        stand_at_end
.moving:
        btst    #CELLS_BIT,d4
        bne     .cells
        bsr     meet_parts
        move.l  (sp)+,a0
        rts
.cells:
        moveq   #CELLS,d4
        bsr     put_second
        lea     meet_cell(pc),a4
        bsr     each_cell
        move.l  (sp)+,a0
        rts

; A cell that has contacts of its own stands in the key as an odd number, made from its address.
meet_cell:
        move.w  cell+2,d4
        lsl.w   #3,d4
        addq.w  #1,d4
        move.w  d4,pair_key+2
        move.w  a1,d4
        sub.w   #rec_part,d4
        move.w  d4,pair_key
meet_parts:
        btst    #CLXDAT_BIT-8,rule_mode(a5)
        bne     note_suspect
; Tests two parts, as touch does, for the contact that pair_key names.
judge:
        move.l  pair_key,d6
        bsr     find_contact
        bne     .were_touching
        bsr     touch
        bne     start_contact
        rts
.were_touching:
        move.w  a3,-(sp)
        stand_at_end
        bsr     touch
        move.w  (sp)+,a3
        sne     contact_seen(a3)
        rts

; Adds a contact for the key in d6, and leaves it in a3 (ne), unless there is no room. It keeps d5.
add_contact:
        move.w  rule_spare(a5),d0
        beq     .done
        move.w  d0,a3
        move.w  (a3),rule_spare(a5)
        move.w  rule_contacts(a5),(a3)
        move.w  d0,rule_contacts(a5)
        move.l  d6,contact_key(a3)
        find_bucket
        lea     rule_buckets(a5,d7.w),a4
        move.w  (a4),contact_chain(a3)
        move.w  d0,(a4)
.done:
        rts

; Notes a hit for pair_key, with the result of touch in d6 and d7. It keeps a0.
start_contact:
        move.w  d6,d4
        move.w  d7,d5
        move.l  pair_key,d6
        bsr     add_contact
        beq     .done
        addq.w  #1,hits
        subq.w  #STAYING,d5
        seq     contact_seen(a3)
        move.w  d4,contact_time(a3)
        move.w  rule_first(a5),a1
        move.w  pair_records(a1),contact_first(a3)
        lea     rule_hits-contact_next_hit(a5),a1
.earlier:
        move.l  a1,a2
        move.w  contact_next_hit(a1),d1
        beq     .insert
        move.w  d1,a1
        cmp.w   contact_time(a1),d4
        bcc     .earlier
.insert:
        move.w  d1,contact_next_hit(a3)
        move.w  d0,contact_next_hit(a2)
.done:
        rts

; Ends the contact with the key in d6, as when a reaction has put a body back. With its halves
; exchanged, the key stays in the same chain and is never found again.
break_contact:
        bsr     find_contact
        beq     .done
        swap    d6
        move.l  d6,contact_key(a3)
.done:
        rts

; Gives the rule the spare contacts that are linked from a0 to a1.
add_spare_contacts:
        move.w  rule_spare(a5),(a1)
        move.w  a0,rule_spare(a5)
        rts

; A path that bends is tested a leg at a time. This takes one leg, as touch does.
touch_leg:
        bsr     touch
        beq     .done
        tst.w   legs_state
        bne     .done
        move.w  #PASSED,legs_state
        move.w  d6,legs_time
.done:
        rts

; After the legs: a1, a2, d0 and d1 say how the pair ends the tick, and d6 is its key.
end_legs:
        move.l  d6,pair_key
        move.l  d6,pair_records
        moveq   #0,d2
        moveq   #0,d3
        bsr     touch
        move.w  legs_state,d5
        clr.w   legs_state
        or.w    d7,d5
        beq     .done
        move.l  pair_key,d6
        bsr     find_contact
        bne     .were_touching
        move.w  d5,d7
        move.w  legs_time,d6
        bra     start_contact
.were_touching:
        subq.w  #STAYING,d5
        seq     contact_seen(a3)
.done:
        rts

find_hits:
        clr.w   rule_hits(a5)
search:
        move.l  rule_search(a5),a0
        jmp     (a0)

run_rule:
        clr.w   rule_hits(a5)
        move.l  rule_search(a5),a0
        jsr     (a0)
; Ends each contact that has not been seen in this tick.
end_contacts:
        moveq   #0,d2
        moveq   #0,d3
        lea     rule_contacts(a5),a1
.kept:
        move.l  a1,a0
.contact:
        move.w  (a0),d0
        beq     .done
        move.w  d0,a1
        bclr    d2,contact_seen(a1)
        bne     .kept
        move.w  (a1),(a0)
        move.w  rule_spare(a5),(a1)
        move.w  d0,rule_spare(a5)
        addq.w  #1,d3
        move.w  contact_key(a1),d7
        add.w   contact_key+2(a1),d7
        and.w   #$f8,d7
        lea     rule_buckets-contact_chain(a5,d7.w),a2
.chain:
        move.l  a2,a3
        move.w  contact_chain(a2),a2
        cmp.w   a2,d0
        bne     .chain
        move.w  contact_chain(a1),contact_chain(a3)
        bra     .contact
.done:
        move.w  d3,rule_parted(a5)
        rts
