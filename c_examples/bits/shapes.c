// Implicit shapes, bounding volumes and their contacts.

#include "bits.h"

enum { HALF_PLANE, SPHERE, CAPSULE, CYLINDER, BOX, KINDS };

static const HewnShape *each_kind(unsigned key) {
  HewnShape *made = OUTS(HewnShape, KINDS);
  const double *centre = point(key), radius = 0.75 + number(key) / 2;
  const double end[3] = {centre[0], centre[1] + 1, number(key + 1)};
  CALL(hewn_shape_half_plane, made + HALF_PLANE, centre, direction(key + 2));
  CALL(hewn_shape_sphere, made + SPHERE, centre, radius);
  CALL(hewn_shape_capsule, made + CAPSULE, centre, end, radius);
  CALL(hewn_shape_cylinder, made + CYLINDER, centre, end, radius);
  CALL(hewn_shape_box, made + BOX, centre, (double[]){radius, 0.5, 1});
  for (int k = 0; k < KINDS; k++) CALL(hewn_shape_transform, made + k, made + k, motion(key + 3));
  return made;
}

static void probe(const HewnShape *shape, unsigned key) {
  CALL(hewn_shape_closest_point, OUT(HewnSurfacePoint), shape, point(key));
  CALL(hewn_shape_first_hit, OUT(HewnSurfacePoint), shape, ray(key));
  CALL(hewn_shape_ray_interval, OUT(HewnInterval), shape, ray(key));
  CALL(hewn_simplex_contact, OUT(HewnContact), numbers(key, 9), 1 + key % 3, shape, FAR);
}

static void enclose(const HewnCoords *points, uint32_t faces) {
  HewnSlabs *slabs = OUTS(HewnSlabs, 2);
  CALL(hewn_points_sphere, OUT(HewnShape), points);
  CALL(hewn_points_box, OUT(HewnShape), points);
  CALL(hewn_points_slabs, slabs, points, faces);
  CALL(hewn_points_slabs, slabs + 1, cloud(faces, 2, 3), 26);
  CALL(hewn_slabs_overlap, OUT(uint32_t), slabs, slabs + 1);
  CALL(hewn_slabs_contain, OUT(uint32_t), slabs, point(faces));
  CALL(hewn_slabs_ray_interval, OUT(HewnInterval), slabs, ray(faces));
}

void shapes(void) {
  const HewnShape *first = each_kind(10), *second = each_kind(20);
  for (unsigned a = 0; a < KINDS; a++) {
    CALL(hewn_shape_bounds, OUT(HewnBounds), first + a);
    for (unsigned key = 30; key < 45; key++) probe(first + a, key);
    for (unsigned b = a == HALF_PLANE; a <= CAPSULE && b < KINDS; b++) {
      CALL(hewn_shape_contact, OUT(HewnContact), first + a, second + b, FAR);
      CALL(hewn_shape_overlap, OUT(uint32_t), second + b, first + a);
    }
  }
  CALL(hewn_shape_overlap, OUT(uint32_t), first + BOX, second + BOX);
  enclose(cloud(1, 1, 3), 6);
  enclose(cloud(2, 3, 3), 14);
  enclose(cloud(3, 100, 3), 18);
  enclose(moved(cube_soup(1, false), distortion(4)), 26);
}
