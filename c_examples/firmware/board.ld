/* QEMU's mps2-an386. Define RAM_SIZE to use other than 64 KB of its memory. */

MEMORY {
  FLASH (rx) : ORIGIN = 0, LENGTH = 4M
  RAM (rw) : ORIGIN = 0x21000000, LENGTH = DEFINED(RAM_SIZE) ? RAM_SIZE : 64K
}

SECTIONS {
  .text : { KEEP(*(.vectors)) *(.text .text.* .rodata .rodata.*) } > FLASH
  .data : ALIGN(8) { data_start = .; *(.data .data.*) data_end = .; } > RAM AT > FLASH
  .bss : ALIGN(8) { bss_start = .; *(.bss .bss.* COMMON) . = ALIGN(8); end = .; } > RAM AT > RAM
  /DISCARD/ : { *(.ARM.exidx* .ARM.extab* .init_array .fini_array) }
}

data_image = LOADADDR(.data);
stack_top = ORIGIN(RAM) + LENGTH(RAM);
