// The outlines and meshes that the groups work on.

#include "bits.h"

const HewnCoords *outline(void) {
  double *xy = numbers(1, 2 * (RIM + HOLE));
  for (int k = 0; k < RIM + HOLE; k++) {
    int steps = k < RIM ? RIM / 4 : HOLE / 4, place = k % RIM;
    double x = k < RIM ? 1 + xy[2 * k] / 4 : 0.3, y = x * (2.0 * (place % steps) / steps - 1);
    const double turned[5] = {x, y, -x, -y, x};
    int side = (4 - place / steps) % 4;
    xy[2 * k] = turned[side];
    xy[2 * k + 1] = turned[side + 1];
  }
  return coords(xy, RIM + HOLE, 2);
}

static size_t write_cube(double *xyz, unsigned least_steps, bool is_uneven) {
  static const unsigned QUAD[6] = {0, 1, 3, 0, 3, 2};
  size_t count = 0;
  for (unsigned side = 0; side < 6; side++) {
    unsigned axis = side / 2, is_far = side % 2, steps = least_steps + is_uneven * side % 3;
    for (unsigned k = 0; k < 6 * steps * steps; k++, count++) {
      unsigned u = k / 6 % steps + QUAD[k % 6] % 2, v = k / 6 / steps + QUAD[k % 6] / 2;
      xyz[3 * count + axis] = is_far ? 1 : -1;
      xyz[3 * count + (axis + 2 - is_far) % 3] = 2.0 * u / steps - 1;
      xyz[3 * count + (axis + 1 + is_far) % 3] = 2.0 * v / steps - 1;
    }
  }
  return count;
}

const HewnCoords *cube_soup(unsigned steps, bool is_uneven) {
  double *xyz = NEW(double, 3 * 36 * (steps + 2) * (steps + 2));
  return coords(xyz, write_cube(xyz, steps, is_uneven), 3);
}

Mesh rock(unsigned key) {
  enum { STEPS = 4, CORNERS = 36 * STEPS * STEPS };
  double *soup = NEW(double, 3 * CORNERS), *xyz = NEW(double, 3 * CORNERS);
  HewnCoords points = {.data = soup, .count = write_cube(soup, STEPS, false), .scalar = HEWN_F64};
  HewnCoordsOut kept = {.data = xyz, .capacity = CORNERS, .scalar = HEWN_F64};
  HewnBuffer *remap = LIST(uint32_t);
  CALL(hewn_points_weld, remap, NULL, &kept, NULL, &points, 0,
       ARENA(hewn_points_weld_scratch, CORNERS));
  const double *heights = numbers(key, kept.count);
  for (size_t k = 0; k < 3 * kept.count; k++) xyz[k] *= heights[k / 3] > 0.25 ? heights[k / 3] : 1;
  return (Mesh){coords(xyz, kept.count, 3), indices(remap->data, CORNERS / 3)};
}

Mesh sponge(unsigned key) {
  enum { SIDE = 4, POINTS = SIDE * SIDE * SIDE };
  static const uint32_t STRIDES[3] = {1, SIDE, SIDE * SIDE};
  double *xyz = numbers(key, 3 * POINTS);
  uint32_t *corners = NEW(uint32_t, 24 * POINTS), count = 0;
  for (uint32_t first = 0; first < POINTS; first++) {
    bool has_cube = true;
    for (int axis = 0; axis < 3; axis++) {
      uint32_t step = first / STRIDES[axis] % SIDE;
      xyz[3 * first + axis] = 0.75 * step - 1 + xyz[3 * first + axis] / 8;
      has_cube &= step < SIDE - 1;
    }
    for (int path = 0; has_cube && path < 6; path++, count++) {
      uint32_t *corner = corners + 4 * count;
      corner[0] = first;
      corner[1] = first + STRIDES[path / 2];
      corner[2] = corner[1] + STRIDES[(path / 2 + 1 + path % 2) % 3];
      corner[3] = first + STRIDES[0] + STRIDES[1] + STRIDES[2];
    }
  }
  return (Mesh){coords(xyz, POINTS, 3), indices(corners, count)};
}

const HewnAppearance *appearance(const HewnCoords *soup) {
  uint32_t *labels = NEW(uint32_t, soup->count / 3);
  for (uint32_t k = 0; k < soup->count / 3; k++) labels[k] = k / 50;
  HewnCoordsOut *normals = coords_out(3);
  CALL(hewn_mesh_normals, normals, NULL, NULL, soup, NULL, 4,
       ARENA(hewn_mesh_normals_scratch, soup->count, soup->count / 3));
  HewnAttribute *uvs = NEW(HewnAttribute, 1);
  size_t stride = soup->stride ? soup->stride : soup->scalar == HEWN_F64 ? 24 : 12;
  *uvs = (HewnAttribute){soup->data, stride, 1e-4, 2, soup->scalar};
  HewnAppearance *made = NEW(HewnAppearance, 1);
  *made = (HewnAppearance){read_coords(normals), labels, uvs, 1};
  return made;
}
