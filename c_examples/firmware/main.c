// Runs each job on a Cortex-M4F with 64 KB of RAM, and prints what it cost.

#include "../check.h"
#include "../stack.h"
#include "jobs.h"

// QEMU's -icount shift=0 makes each instruction a nanosecond, and this board's clock is 25 MHz.
enum { INSTRUCTIONS_PER_TICK = 40, TICK_MASK = 0xffffff };

// The C library takes a buffer for printf from between the variables and the stack.
enum { PRINTF_ROOM = 2 << 10 };

static volatile struct { uint32_t control, reload, count; } *const SYSTICK = (void *)0xe000e010;

// The linker sets these, and the address of each `_flash` is a number of bytes: see the Makefile.
extern char end[], transform_flash[], bounds_flash[], sort_and_fan_flash[], filter_flash[],
    fracture_flash[], rays_flash[];

void hewn_fault(void) {
  fputs("Hewn faulted\n", stderr);
  exit(EXIT_FAILURE);
}

static void measure(const char *name, bool (*job)(void), const char *flash) {
  size_t room = (uintptr_t)&name - (uintptr_t)end - PRINTF_ROOM;
  arena.peak = 0;
  stack_paint(room);
  uint32_t start = SYSTICK->count;
  bool is_right = job();
  uint32_t ticks = (start - SYSTICK->count) & TICK_MASK;
  size_t stack = stack_depth();
  if (error.status != HEWN_OK) fail_at(&error, __FILE__, __LINE__);
  printf("%-12s %12u %6u %6u %7u\n", name, (unsigned)(ticks * INSTRUCTIONS_PER_TICK),
         (unsigned)stack, (unsigned)arena.peak, (unsigned)(uintptr_t)flash);
  EXPECT(is_right && stack + 1024 < room);
}

#define MEASURE(job) measure(#job, job, job##_flash)

int main(void) {
  SYSTICK->reload = TICK_MASK;
  SYSTICK->control = 5; // On, at the processor's clock.
  prepare();
  puts("job          instructions  stack  block   flash");
  MEASURE(transform);
  MEASURE(bounds);
  MEASURE(sort_and_fan);
  MEASURE(filter);
  MEASURE(fracture);
  MEASURE(rays);
  return 0;
}
