// Measures the stack that a call takes: paint what is free, call, and see how much is overwritten.
// It needs GCC or Clang, optimisation, and a stack that grows down.

#ifndef HEWN_EXAMPLES_STACK_H
#define HEWN_EXAMPLES_STACK_H

#include <stddef.h>
#include <stdint.h>

// The bytes that these functions may use themselves, which is the least that they report.
enum { STACK_MARGIN = 64, STACK_PAINT = 0x5ca1ab1e };

static struct { volatile uint32_t *top, *bottom; } painted;

// Paints `bytes` below the caller's frame.
__attribute__((noinline)) static void stack_paint(size_t bytes) {
  painted.top = __builtin_dwarf_cfa();
  painted.bottom = painted.top - bytes / 4;
  volatile uint32_t *word = painted.bottom, *last = painted.top - STACK_MARGIN / 4;
#pragma GCC unroll 8
  while (word < last) *word++ = STACK_PAINT;
}

// How far below that frame anything has been written since.
static inline size_t stack_depth(void) {
  volatile uint32_t *word = painted.bottom, *last = painted.top - STACK_MARGIN / 4;
  while (word < last && *word == STACK_PAINT) word++;
  return 4 * (size_t)(painted.top - word);
}

#endif
