; The guest of Tempest's servers. API tests never log in, but they read the console, press the power button
; and unplug devices. This boot sector does just that on QEMU's pc machine, and starts at once where Linux
; takes many seconds of emulation.

SERIAL          equ 0x3f8
PM_STATUS       equ 0x600
PM_ENABLE       equ 0x602
PM_CONTROL      equ 0x604
POWER_BUTTON    equ 0x0100
POWER_OFF       equ 0x2000
SLOTS_TO_UNPLUG equ 0xae04
EJECT           equ 0xae08
BUS_SELECT      equ 0xae10
SECTORS         equ 2048

        bits 16
        org 0x7c00

        xor ax, ax
        mov ds, ax
        mov dx, PM_ENABLE
        mov ax, POWER_BUTTON
        out dx, ax

        mov si, greeting
        mov cx, greeting_end - greeting
        mov dx, SERIAL
        cld
        rep outsb

idle:   sti
        hlt                             ; until the timer's next tick

        xor eax, eax
        mov dx, BUS_SELECT
        out dx, eax
        mov dx, SLOTS_TO_UNPLUG
        in eax, dx
        test eax, eax
        jz .button
        mov dx, EJECT
        out dx, eax

.button:
        mov dx, PM_STATUS
        in ax, dx
        test ax, POWER_BUTTON
        jz idle
        mov dx, PM_CONTROL
        mov ax, POWER_OFF
        out dx, ax
        jmp idle

; Tempest wants more than three lines.
greeting:
        db "This is the idle guest of a Tempest run.", 10
        db "It has no operating system.", 10
        db "It lets go of a device when asked,", 10
        db "and obeys the power button.", 10
        db "It may be deleted.", 10
greeting_end:

; OpenStack's format inspector refuses a boot sector without a partition.
        times 446 - ($ - $$) db 0
        db 0x80, 0, 2, 0, 0xda, 0, 0, 0
        dd 1, SECTORS - 1
        times 510 - ($ - $$) db 0
        dw 0xaa55
        times SECTORS * 512 - ($ - $$) db 0
