; An entity's record.

rec_x     equ 0                         ; whole pixels, and then a word of fraction
rec_y     equ 4
rec_frame equ 8
