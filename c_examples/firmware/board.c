// Starts a Cortex-M4F. Text and the exit status reach the host through semihosting.

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// From board.ld and the C library.
extern char data_image[], data_start[], data_end[], bss_start[], end[], stack_top[];
void initialise_monitor_handles(void);
int main(void);

static void reset(void) {
  // The floating-point unit starts switched off.
  *(volatile uint32_t *)0xe000ed88 |= 0xfu << 20;
  __asm__ volatile("dsb; isb");
  memcpy(data_start, data_image, (size_t)(data_end - data_start));
  memset(bss_start, 0, (size_t)(end - bss_start));
  initialise_monitor_handles();
  exit(main());
}

static void trap(void) {
  fputs("the processor trapped\n", stderr);
  exit(EXIT_FAILURE);
}

__attribute__((section(".vectors"), used)) static const struct {
  void *stack;
  void (*reset)(void), (*non_maskable)(void), (*hard_fault)(void);
} VECTORS = {stack_top, reset, trap, trap};
