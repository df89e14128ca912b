// The memory of a round, and the hash of all that was written to its outputs.

#include "bits.h"

#include <string.h>

enum { MEMORY = 12 << 20, LIST_BYTES = 128 << 10 };

typedef struct Output {
  const void *data;
  size_t element_size;
  const size_t *count;
  const struct Output *next;
} Output;

static uint64_t memory[MEMORY / 8], sum;
static size_t used;
static const Output *outputs;

// The finaliser of SplitMix64. It is a bijection, so a change in one value always shows.
uint64_t mix(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) + 0x9e3779b97f4a7c15u;
  hash = (hash ^ hash >> 30) * 0xbf58476d1ce4e5b9u;
  hash = (hash ^ hash >> 27) * 0x94d049bb133111ebu;
  return hash ^ hash >> 31;
}

void keep(const void *bytes, size_t size) {
  uint64_t hash = size;
  for (size_t k = 0; k < size; k++) hash = mix(hash, ((const unsigned char *)bytes)[k]);
  sum += hash;
}

void keep_number(uint64_t number) { keep(&number, sizeof number); }

void *take(size_t size) {
  EXPECT(size < MEMORY - 8 * used);
  void *start = memory + used;
  used += (size + 7) / 8;
  return start;
}

static void *watch(void *data, size_t element_size, const size_t *count) {
  Output *output = NEW(Output, 1);
  *output = (Output){data, element_size, count, outputs};
  outputs = output;
  return data;
}

void *values_out(size_t size) {
  static const size_t one = 1;
  return watch(memset(take(size), 0, size), size, &one);
}

HewnBuffer *list_out(size_t size) {
  HewnBuffer *out = NEW(HewnBuffer, 1);
  *out = (HewnBuffer){.data = watch(take(LIST_BYTES), size, &out->count),
                      .capacity = LIST_BYTES / size};
  return out;
}

HewnCoordsOut *coords_out(size_t components) {
  size_t size = components * (scalar() == HEWN_F64 ? 8 : 4);
  HewnCoordsOut *out = NEW(HewnCoordsOut, 1);
  *out = (HewnCoordsOut){.data = watch(take(LIST_BYTES), size, &out->count),
                         .capacity = LIST_BYTES / size,
                         .scalar = scalar()};
  return out;
}

HewnIndicesOut *indices_out(size_t corners) {
  size_t size = corners * (is_packed() ? 4 : 2);
  HewnIndicesOut *out = NEW(HewnIndicesOut, 1);
  *out = (HewnIndicesOut){.data = watch(take(LIST_BYTES), size, &out->count),
                          .capacity = LIST_BYTES / size,
                          .index_type = is_packed() ? HEWN_U32 : HEWN_U16};
  return out;
}

uint64_t end_round(void) {
  for (; outputs; outputs = outputs->next) {
    keep(outputs->data, outputs->element_size * *outputs->count);
  }
  uint64_t hash = sum;
  sum = used = 0;
  return hash;
}
