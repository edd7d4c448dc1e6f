; The custom chips' registers, as offsets from $dff000, which is always in a6.

CUSTOM   equ $dff000
DMACONR  equ $002
VPOSR    equ $004
VHPOSR   equ $006
JOY0DAT  equ $00a
JOY1DAT  equ $00c
CLXDAT   equ $00e
SERDATR  equ $018
SERDAT   equ $030
SERPER   equ $032
BLTCON0  equ $040
BLTCON1  equ $042
BLTAFWM  equ $044
BLTALWM  equ $046
BLTCPT   equ $048
BLTBPT   equ $04c
BLTAPT   equ $050
BLTDPT   equ $054
BLTSIZE  equ $058
BLTCMOD  equ $060
BLTBMOD  equ $062
BLTAMOD  equ $064
BLTDMOD  equ $066
BLTCDAT  equ $070
BLTBDAT  equ $072
BLTADAT  equ $074
COP1LC   equ $080
COPJMP1  equ $088
DIWSTRT  equ $08e
DIWSTOP  equ $090
DDFSTRT  equ $092
DDFSTOP  equ $094
DMACON   equ $096
CLXCON   equ $098
AUD0LC   equ $0a0
BPL1PT   equ $0e0
BPLCON0  equ $100
BPLCON1  equ $102
BPLCON2  equ $104
BPL1MOD  equ $108
BPL2MOD  equ $10a
SPR0PT   equ $120
COLOR00  equ $180

CIAAPRA  equ $bfe001                    ; the fire buttons, and the drive's signals

hits:   var     2                       ; how many hits the rules have found in this frame

wait_blit macro
.blitting\@:
        btst    #6,DMACONR(a6)
        bne     .blitting\@
        endm
