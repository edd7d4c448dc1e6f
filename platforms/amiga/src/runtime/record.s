; An entity's record, and the pool that holds it. Both lie where a word can point at them.
;
;   pool            record          record
;   count, first -> x, y, next ---> x, y, next = 0
;
; A pool holds all the entities of one kind, so a loop over it need not ask what each one has.

rec_x        equ 0                      ; whole pixels in the world
rec_y        equ 2
rec_next     equ 4
rec_last_x   equ 6                      ; where its path through this tick starts
rec_last_y   equ 8
rec_part     equ 10                     ; its collider
rec_picture  equ 24
rec_previous equ 28
rec_fraction equ 30                     ; of x, and of y
rec_velocity equ 34                     ; the fractions of x and y, and then their whole pixels
rec_timer    equ 42                     ; ticks until it rings; 0 as it does; -1 once it has
rec_reload   equ 44                     ; what the timer is in the tick after it has rung
rec_life     equ 46
rec_wait     equ 48                     ; ticks until the animation's next step
rec_frame    equ 50
rec_step     equ 52
RECORD       equ 56

; A record that follows a parent has no velocity. Another holds its own position.
rec_own      equ rec_velocity
rec_parent   equ rec_velocity+2
rec_mirrors  equ rec_velocity+4         ; a word for x and one for y: not 0 if the parent is flipped

pool_count   equ 2
pool_first   equ rec_next
pool_wrap    equ 6                      ; left, width, top and height

; A collider, or a piece of one: a box about its origin, and what is in that box.
part_left    equ 0
part_right   equ 2
part_top     equ 4
part_bottom  equ 6
part_kind    equ 8
part_data    equ 10
PART         equ 14
