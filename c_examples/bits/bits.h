// A program that calls every exported function and hashes the results, for comparing targets.
//
// Each group of operations runs for several rounds, on other inputs in each. C leaves the order of
// arguments open, so no input depends on an earlier one, and the hashes of results are summed.

#ifndef HEWN_BITS_H
#define HEWN_BITS_H

#include "../check.h"

#include <stdbool.h>

// Infinity, without the C library's mathematics.
#define FAR __builtin_inf()

// main.c

extern unsigned this_round;

// calls.c

// Calls a function with `error` as its last argument. It must succeed.
#define CALL(function, ...)                                                                        \
  (before_call(), after_status(#function, function(__VA_ARGS__, &last_error)))
// The same for a call that must fail. Its message is a result.
#define REFUSE(function, ...)                                                                      \
  (before_call(), after_refusal(#function, function(__VA_ARGS__, &last_error)))
// Calls a function that returns a number.
#define ASK(function, ...) (before_call(), after_call(#function, function(__VA_ARGS__)))
// An arena of just the size that a query gives. Sizes vary with the target, and are not results.
#define ARENA(query, ...) arena_of(ASK(query, __VA_ARGS__))

extern HewnError last_error;
void before_call(void);
size_t after_call(const char *function, size_t answer);
void after_status(const char *function, HewnStatus status);
void after_refusal(const char *function, HewnStatus status);
HewnArena *arena_of(size_t size);
// The most stack that a call has taken since this was last asked, or 0 without CHECK_STACK.
size_t deepest_call(void);
// Prints each function that was called, with the most stack that it took.
void list_calls(FILE *file);

// results.c: memory that lasts for a round, at whose end every output is hashed.

#define NEW(type, count) ((type *)take((count) * sizeof(type)))
#define OUTS(type, count) ((type *)values_out((count) * sizeof(type)))
#define OUT(type) OUTS(type, 1)
#define LIST(type) list_out(sizeof(type))

void *take(size_t size);
void *values_out(size_t size);
HewnBuffer *list_out(size_t element_size);
HewnCoordsOut *coords_out(size_t components);
HewnIndicesOut *indices_out(size_t corners);
// Adds to the results at once.
void keep(const void *bytes, size_t size);
void keep_number(uint64_t number);
// The hash of the round's results.
uint64_t end_round(void);
uint64_t mix(uint64_t hash, uint64_t value);

// inputs.c: each is decided by the round and its `key`.

typedef struct {
  const HewnCoords *positions;
  const HewnIndices *simplices;
} Mesh;

// Rounds go through every mixture of these. Coarse numbers are full of ties and of both zeros.
uint32_t scalar(void);
bool is_coarse(void);
bool is_packed(void);
// 0 or 1, for an option. Each meets both values of each of the above.
uint32_t variant(void);

// From -1 to 1.
double number(unsigned key);
double *numbers(unsigned key, size_t count);
const double *point(unsigned key);
const double *direction(unsigned key);
// It starts outside the cube from -1 to 1, and is aimed into it.
const HewnRay *ray(unsigned key);
const HewnRayDifferential *differential(const HewnRay *of);
const HewnTransform *motion(unsigned key);
const HewnTransform *distortion(unsigned key);

const HewnCoords *coords(const double *values, size_t count, size_t components);
const HewnCoords *cloud(unsigned key, size_t count, size_t components);
const HewnCoords *moved(const HewnCoords *points, const HewnTransform *transform);
const HewnIndices *indices(const uint32_t *values, size_t count);
const HewnCoords *read_coords(const HewnCoordsOut *out);
const HewnIndices *read_indices(const HewnIndicesOut *out);

// models.c: all lie about the cube from -1 to 1.

// A ragged ring of points, and a square hole in it.
enum { RIM = 24, HOLE = 4 };
const HewnCoords *outline(void);
// A cube whose sides have `steps` squares each way. Uneven sides meet in T-junctions.
const HewnCoords *cube_soup(unsigned steps, bool is_uneven);
// A closed surface that is not convex.
Mesh rock(unsigned key);
// Tetrahedra that fill a cube, half of them inverted.
Mesh sponge(unsigned key);
// Normals, a linear attribute and labels for a soup.
const HewnAppearance *appearance(const HewnCoords *soup);

// The groups

void errors(void), transforms(void), bounds(void), batches(void);
void convex(void), outlines(void), voronoi(void);
void welding(void), surfaces(void), volumes(void), filtering(void);
void shapes(void), rays(void), proximity(void), pairs(void);
void fracture(void), plates(void);
void columns(void), complexes(void), files(void), scenes(void);

// complexes.c

HewnStore *new_store(void);
HewnComplex new_complex(HewnStore *store, Mesh mesh, uint32_t dim);
// Adds every value of every column to the results.
void keep_complex(const HewnStore *store, HewnComplex complex);

#endif
