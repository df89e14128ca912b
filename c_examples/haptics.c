// A haptic loop: a tool strokes and stabs a pulsing surface of 20,000 triangles, once a
// millisecond.
//
// The device may be pushed through the surface. A ball, the proxy, follows it but stays on top, and
// a spring between the two gives the force. Each tick refits the tree, sweeps the proxy and finds
// the contacts of the tool's shaft.

#define _POSIX_C_SOURCE 199309L

#include "check.h"

#include <math.h>
#include <string.h>
#include <time.h>

enum { CELLS = 100, SIDE = CELLS + 1, TRIANGLES = 2 * CELLS * CELLS, TICKS = 2000, CONTACTS = 512 };

// Metres, seconds and newtons.
static const double WIDTH = 0.2, RADIUS = 0.004, TICK = 0.001, STIFFNESS = 400;

static float vertices[SIDE][SIDE][3];
static uint32_t triangles[TRIANGLES][3];
static const HewnCoords positions = {.data = vertices, .count = SIDE * SIDE};
static const HewnIndices indices = {.data = triangles, .count = TRIANGLES};

static void link_triangles(void) {
  for (uint32_t cell = 0; cell < CELLS * CELLS; ++cell) {
    const uint32_t v = cell / CELLS * SIDE + cell % CELLS;
    const uint32_t halves[2][3] = {{v, v + 1, v + SIDE}, {v + 1, v + SIDE + 1, v + SIDE}};
    memcpy(triangles + 2 * cell, halves, sizeof halves);
  }
}

// Stands for the host's tissue solver: every vertex moves in every tick.
static void deform(double time) {
  float place[SIDE], wave[SIDE];
  for (int i = 0; i < SIDE; ++i) {
    place[i] = (float)(WIDTH * ((double)i / CELLS - 0.5));
    wave[i] = (float)sin(60 * place[i] + 7 * time);
  }
  for (int i = 0; i < SIDE; ++i) {
    for (int k = 0; k < SIDE; ++k) {
      const float vertex[3] = {place[i], 0.008f * wave[i] * wave[k], place[k]};
      memcpy(vertices[i][k], vertex, sizeof vertex);
    }
  }
}

// Stands for the device. It circles and presses, and twice a second it jumps far below the surface.
static void read_device(double device[3], int tick) {
  const double time = tick * TICK;
  device[0] = 0.06 * cos(3 * time);
  device[1] = tick % 500 < 480 ? 0.015 * cos(9 * time) : -0.05;
  device[2] = 0.06 * sin(3 * time);
}

// Moves the proxy towards the device, and lets it slide along what it meets.
static void follow(double proxy[3], const double device[3], const HewnTree *tree) {
  double goal[3] = {device[0], device[1], device[2]};
  for (int slide = 0; slide < 4; ++slide) {
    double way, beyond = 0;
    HewnContact touch;
    TRY(hewn_tree_sweep_sphere(&way, &touch, tree, proxy, goal, RADIUS, &error));
    for (int k = 0; k < 3; ++k) proxy[k] += way * (goal[k] - proxy[k]);
    if (touch.depth < 0) return;
    for (int k = 0; k < 3; ++k) {
      proxy[k] += touch.normal[k] * (touch.depth + 0.001 * RADIUS);
      beyond += touch.normal[k] * (proxy[k] - goal[k]);
    }
    for (int k = 0; k < 3; ++k) goal[k] += touch.normal[k] * beyond;
  }
}

// The spring from the device to the proxy, and a push from where the shaft digs in deepest.
static void find_force(double force[3], const double proxy[3], const double device[3],
                       const HewnTree *tree, HewnArena *arena) {
  static HewnContact contacts[CONTACTS];
  HewnBuffer found = {.data = contacts, .capacity = CONTACTS};
  const double handle[3] = {proxy[0] + 0.05, proxy[1] + 0.01, proxy[2]};
  HewnShape shaft;
  TRY(hewn_shape_capsule(&shaft, proxy, handle, RADIUS / 2, &error));
  TRY(hewn_tree_shape_contacts(&found, tree, &shaft, 0, arena, &error));
  HewnContact deepest = {.depth = 0};
  for (size_t i = 0; i < found.count; ++i) {
    if (contacts[i].depth > deepest.depth) deepest = contacts[i];
  }
  for (int k = 0; k < 3; ++k) {
    force[k] = STIFFNESS * (proxy[k] - device[k] - deepest.normal[k] * deepest.depth);
  }
}

static double milliseconds(void) {
  struct timespec now;
#ifdef _WIN32
  timespec_get(&now, TIME_UTC);
#else
  clock_gettime(CLOCK_MONOTONIC, &now);
#endif
  return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static int ascending(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(void) {
  static unsigned char tree_block[64 * TRIANGLES], scratch[128 * TRIANGLES];
  const HewnTree tree = {.memory = tree_block, .size = sizeof tree_block};
  HewnArena arena = {.memory = scratch, .size = sizeof scratch};
  link_triangles();
  deform(0);
  TRY(hewn_tree_build(&tree, HEWN_TREE_TRIANGLES, &positions, &indices, HEWN_BUILD_QUALITY, &arena,
                      &error));

  static double times[TICKS];
  double proxy[3], device[3], force[3], least_clearance = INFINITY;
  int pressing = 0;
  read_device(proxy, 0);
  for (int tick = 0; tick < TICKS; ++tick) {
    deform(tick * TICK);
    read_device(device, tick);

    const double start = milliseconds();
    TRY(hewn_tree_refit(&tree, &positions, &indices, &error));
    follow(proxy, device, &tree);
    find_force(force, proxy, device, &tree, &arena);
    times[tick] = milliseconds() - start;

    HewnClosest below;
    TRY(hewn_tree_signed_distance(&below, &tree, proxy, INFINITY, HEWN_SIDES_SHEET, &error));
    least_clearance = fmin(least_clearance, below.distance - RADIUS);
    pressing += force[1] > 0;
  }

  qsort(times, TICKS, sizeof *times, ascending);
  printf("%d ticks on %d triangles, %d of them pressing\n", TICKS, TRIANGLES, pressing);
  printf("median %.3f ms, 99.9th percentile %.3f ms, worst %.3f ms\n", times[TICKS / 2],
         times[TICKS * 999 / 1000 - 1], times[TICKS - 1]);
  printf("the proxy kept %.4f mm from the surface\n", 1e3 * least_clearance);
  EXPECT(pressing > TICKS / 4 && pressing < TICKS);
  EXPECT(least_clearance > -0.05 * RADIUS);
  return 0;
}
