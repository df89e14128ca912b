// Errors, transforms, boxes and batches.

#include "bits.h"

void errors(void) {
  EXPECT(ASK(hewn_version, ) == HEWN_VERSION);
  CALL(hewn_version_check, HEWN_VERSION);
  REFUSE(hewn_transform_scale, OUT(HewnTransform), 1, 0, 1);
  REFUSE(hewn_points_bounds, OUT(HewnBounds), coords((double[]){0, 0, 0, 1, FAR, 1}, 2, 3));
  REFUSE(hewn_mesh_area, OUT(double), cloud(1, 3, 3), indices((uint32_t[]){0, 1, 3}, 1));
  REFUSE(hewn_convex_fan, indices_out(3), coords((double[]){0, 0, 1, 1, 2, 2}, 3, 2), 2, NULL,
         NULL);
}

static void apply_transform(const HewnTransform *transform) {
  const HewnRay *beam = ray(1);
  CALL(hewn_transform_invert, OUT(HewnTransform), transform);
  CALL(hewn_transform_mirrors, OUT(uint32_t), transform);
  CALL(hewn_ray_transform, OUT(HewnRay), beam, transform);
  CALL(hewn_ray_transform_differential, OUT(HewnRayDifferential), beam, differential(beam),
       transform);
}

void transforms(void) {
  HewnTransform *made = OUTS(HewnTransform, 6);
  const double *q = direction(2), eye[3] = {3, number(3), 2}, up[3] = {0, 1, 0};
  double *matrix = numbers(4, 16);
  for (int k = 0; k < 3; k++) matrix[5 * k] += 4, matrix[4 * k + 3] = 0;
  matrix[15] = 1;
  CALL(hewn_transform_identity, made);
  CALL(hewn_transform_rotate, made + 1, direction(5), 1000 * number(6));
  CALL(hewn_transform_from_quaternion, made + 2, q[0], q[1], q[2], number(7));
  CALL(hewn_transform_from_matrix, made + 3, matrix);
  CALL(hewn_transform_look_at, made + 4, eye, point(8), up, HEWN_RIGHT_HANDED);
  CALL(hewn_transform_look_at, made + 5, eye, point(9), up, HEWN_LEFT_HANDED);
  for (int k = 0; k < 6; k++) apply_transform(made + k);
  apply_transform(distortion(10));
  CALL(hewn_transform_rotate, OUT(HewnTransform), up, 1e30 * number(11));

  CALL(hewn_point_distance, OUT(double), point(12), point(13));
  CALL(hewn_points_weighted_sum, OUTS(double, 3), cloud(14, 3, 3), (double[]){0.1, 0.7, 0.2});
  CALL(hewn_frame_from_z, OUT(HewnFrame), direction(15));
  CALL(hewn_ray_at, OUTS(double, 3), ray(16), number(17));
  CALL(hewn_ray_scale_differential, OUT(HewnRayDifferential), ray(18), differential(ray(18)), 0.3);
}

void bounds(void) {
  for (unsigned key = 0; key < 200; key += 10) {
    HewnBounds *a = OUT(HewnBounds), *b = OUT(HewnBounds), *shared = OUT(HewnBounds);
    CALL(hewn_bounds_empty, a);
    for (unsigned k = 0; k < 3; k++) CALL(hewn_bounds_include, a, a, point(key + k));
    CALL(hewn_points_bounds, b, cloud(key + 3, 1 + key / 10, 3));
    CALL(hewn_bounds_union, OUT(HewnBounds), a, b);
    CALL(hewn_bounds_intersection, shared, a, b);
    CALL(hewn_bounds_expand, OUT(HewnBounds), a, number(key + 4));
    CALL(hewn_bounds_overlap, OUT(uint32_t), a, b);
    CALL(hewn_bounds_contain, OUT(uint32_t), a, point(key + 5));
    CALL(hewn_bounds_enclose, OUT(uint32_t), b, a);
    CALL(hewn_bounds_measure, OUT(HewnBoundsMeasures), shared);
    CALL(hewn_bounds_ray_interval, OUT(HewnInterval), a, ray(key + 6));
    CALL(hewn_bounds_transform, OUT(HewnBounds), a, distortion(key + 7));
  }
}

// Mirrors a mesh where it lies.
static void mirror_in_place(size_t corners) {
  HewnCoordsOut *positions = coords_out(3), *normals = coords_out(3);
  CALL(hewn_vertices_transform, positions, normals, OUT(HewnBounds), cloud(1, 24, 3),
       cloud(2, 24, 3), motion(3));
  positions->capacity = normals->capacity = 24;
  uint32_t *order = OUTS(uint32_t, 24);
  for (uint32_t k = 0; k < 24; k++) order[k] = 7 * k % 24;
  HewnIndicesOut simplices = {.data = order, .capacity = 24 / corners};
  CALL(hewn_mesh_transform, positions, normals, &simplices, OUT(HewnBounds), (uint32_t)corners,
       distortion(4));
}

void batches(void) {
  // The count fills the widest lanes and leaves a tail. Some numbers are denormal as floats.
  enum { COUNT = 67 };
  double *values = numbers(5, 3 * COUNT);
  for (int k = 0; k < 9; k++) values[k] *= 1e-40, values[3 * COUNT - 1 - k] *= 1e30;
  const HewnCoords *points = coords(values, COUNT, 3);
  const HewnTransform *transform = distortion(6);
  CALL(hewn_points_bounds, OUT(HewnBounds), points);
  CALL(hewn_points_transform, coords_out(3), OUT(HewnBounds), points, transform);
  CALL(hewn_points_transform, coords_out(3), NULL, points, transform);
  CALL(hewn_vectors_transform, coords_out(3), points, transform);
  CALL(hewn_normals_transform, coords_out(3), points, transform);

  HewnCoordsOut other = {
      .data = OUTS(double, 2 * 3 * COUNT), .capacity = COUNT, .scalar = !scalar()};
  CALL(hewn_points_transform, &other, OUT(HewnBounds), points, transform);
  other.data = (double *)other.data + 3 * COUNT;
  CALL(hewn_normals_transform, &other, points, transform);
  mirror_in_place(3);
  mirror_in_place(4);
}
