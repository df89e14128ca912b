// The calls of Calls.cs, made from C, so that the difference is what C# adds.

#include <hewn.h>
#include <stdlib.h>

void contain_from_c(int times, const HewnBounds *box, const double *point) {
  uint32_t result;
  HewnError error;
  while (times--) hewn_bounds_contain(&result, box, point, &error);
}

void transform_from_c(int times, const HewnTransform *transform, float *points, int count) {
  HewnCoordsOut view = {.data = points, .capacity = (size_t)count};
  HewnBounds bounds;
  HewnError error;
  while (times--) hewn_points_transform(&view, &bounds, NULL, transform, &error);
}

void fan_from_c(int times, int *triangles, const float *points, int count) {
  HewnIndicesOut out = {.data = triangles, .capacity = (size_t)count - 2};
  HewnCoords view = {.data = points, .count = (size_t)count};
  HewnFacing facing = {.clockwise = 0};
  HewnArena arena = {.size = 0};
  HewnError error;
  while (times--) hewn_convex_fan(&out, &view, 2, &facing, &arena, &error);
}

void hit_from_c(int times, const float *soup, int corners, const HewnRay *ray) {
  static char block[1 << 12], scratch[1 << 16];
  HewnTree tree = {.memory = block, .size = sizeof block};
  HewnArena arena = {.memory = scratch, .size = sizeof scratch};
  HewnCoords positions = {.data = soup, .count = (size_t)corners};
  HewnHit hit;
  HewnError error;
  if (hewn_tree_build(&tree, HEWN_TREE_TRIANGLES, &positions, NULL, 0, &arena, &error)) abort();
  while (times--) hewn_tree_first_hit(&hit, &tree, ray, &error);
}
