# Builds /idle.raw for the tempest image. It is not a container image.
from: base
packages:
  - nasm
files:
  /idle.asm: idle-guest.asm
run: [nasm, -o, /idle.raw, /idle.asm]
