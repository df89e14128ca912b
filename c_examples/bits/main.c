// Prints a hash for each group and one for them all, which must be those in pinned.txt. The
// standard error gets the functions that were called.
//
// With CHECK_STACK defined, it also holds each call to its limit. That needs the shipped profile.

#include "bits.h"

#include <inttypes.h>

#ifndef ROUNDS
#define ROUNDS 8
#endif

enum { LIGHT = 2 << 10, ANY = 32 << 10 };

#define GROUP(name, stack)                                                                         \
  { #name, name, stack }

static const struct Group {
  const char *name;
  void (*run)(void);
  size_t stack_limit;
} GROUPS[] = {
    GROUP(errors, ANY),   GROUP(transforms, LIGHT), GROUP(bounds, LIGHT),  GROUP(batches, LIGHT),
    GROUP(convex, LIGHT), GROUP(outlines, ANY),     GROUP(voronoi, ANY),   GROUP(welding, ANY),
    GROUP(surfaces, ANY), GROUP(volumes, ANY),      GROUP(filtering, ANY), GROUP(shapes, ANY),
    GROUP(rays, ANY),     GROUP(proximity, ANY),    GROUP(pairs, ANY),     GROUP(fracture, ANY),
    GROUP(plates, ANY),   GROUP(columns, ANY),      GROUP(complexes, ANY), GROUP(files, ANY),
    GROUP(scenes, ANY),
};

unsigned this_round;

void hewn_fault(void) {
  fprintf(stderr, "Hewn faulted in round %u\n", this_round);
  exit(EXIT_FAILURE);
}

// A microcontroller's printf has no 64-bit numbers.
static void print_hash(const char *name, uint64_t hash) {
  printf("%08" PRIx32 "%08" PRIx32 " %s\n", (uint32_t)(hash >> 32), (uint32_t)hash, name);
}

int main(void) {
  uint64_t all = 0;
  int status = EXIT_SUCCESS;
  for (const struct Group *group = GROUPS; group < GROUPS + sizeof GROUPS / sizeof *group;
       group++) {
    uint64_t hash = 0;
    for (this_round = 0; this_round < ROUNDS; this_round++) {
      group->run();
      hash = mix(hash, end_round());
    }
    print_hash(group->name, hash);
    all = mix(all, hash);
    if (deepest_call() > group->stack_limit) {
      fprintf(stderr, "%s: a call took over %u bytes of stack\n", group->name,
              (unsigned)group->stack_limit);
      status = EXIT_FAILURE;
    }
  }
  print_hash("all", all);
  list_calls(stderr);
  return status;
}
