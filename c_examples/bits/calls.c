// What happens around each call: its status is checked, and its stack is measured.

#include "bits.h"

#include <string.h>

#ifdef CHECK_STACK
#include "../stack.h"
#else
#define stack_paint(bytes)
#define stack_depth() 0
#endif

// The paint reaches well past the limit, so that no frame can step over it.
enum { PAINTED = 48 << 10, FUNCTIONS = 512, SCRATCH = 3 << 20 };

static struct Function {
  const char *name;
  size_t stack;
} called[FUNCTIONS];
static size_t deepest;

HewnError last_error;

void before_call(void) { stack_paint(PAINTED); }

size_t after_call(const char *name, size_t answer) {
  size_t stack = stack_depth();
  struct Function *function = called;
  while (function->name && strcmp(function->name, name) != 0) function++;
  EXPECT(function + 1 < called + FUNCTIONS);
  function->name = name;
  if (stack > function->stack) function->stack = stack;
  if (stack > deepest) deepest = stack;
  return answer;
}

void after_status(const char *name, HewnStatus status) {
  after_call(name, 0);
  if (status == HEWN_OK) return;
  fprintf(stderr, "%s failed in round %u\n", name, this_round);
  fail_at(&last_error, __FILE__, __LINE__);
}

void after_refusal(const char *name, HewnStatus status) {
  after_call(name, 0);
  EXPECT(status != HEWN_OK);
  keep_number((uint64_t)status);
  keep_number(ASK(hewn_error_message, OUTS(char, 256), 256, &last_error));
}

HewnArena *arena_of(size_t size) {
  static unsigned char scratch[SCRATCH];
  EXPECT(size <= SCRATCH);
  HewnArena *arena = NEW(HewnArena, 1);
  *arena = (HewnArena){.memory = scratch, .size = size};
  return arena;
}

size_t deepest_call(void) {
  size_t bytes = deepest;
  deepest = 0;
  return bytes;
}

void list_calls(FILE *file) {
  for (const struct Function *function = called; function->name; function++) {
    fprintf(file, "%6u %s\n", (unsigned)function->stack, function->name);
  }
}
