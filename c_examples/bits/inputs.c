// Numbers, rays, transforms and views. Only arithmetic that IEEE 754 pins down is used, and the
// compiler must not fuse it: -std=c99 -ffp-contract=off.

#include "bits.h"

uint32_t scalar(void) { return this_round & 1 ? HEWN_F64 : HEWN_F32; }
bool is_coarse(void) { return this_round & 2; }
bool is_packed(void) { return !(this_round & 4); }
uint32_t variant(void) { return scalar() ^ is_coarse() ^ is_packed(); }

static double noise(unsigned key, size_t index) {
  uint64_t bits = mix(mix(mix(0, this_round), key), index);
  double size = is_coarse() ? (double)(bits % 5) / 4 : (double)(bits >> 11) * 0x1p-53;
  return bits & 1024 ? -size : size;
}

double number(unsigned key) { return noise(key, 0); }

double *numbers(unsigned key, size_t count) {
  double *values = NEW(double, count);
  for (size_t k = 0; k < count; k++) values[k] = noise(key, k);
  return values;
}

const double *point(unsigned key) { return numbers(key, 3); }

const double *direction(unsigned key) {
  double *vector = numbers(key, 3);
  vector[key % 3] += vector[key % 3] < 0 ? -1 : 1;
  return vector;
}

const HewnRay *ray(unsigned key) {
  const double *way = direction(key), *target = point(~key);
  HewnRay *made = NEW(HewnRay, 1);
  *made = (HewnRay){.t_max = FAR, .time = 0.5};
  for (int k = 0; k < 3; k++) {
    made->origin[k] = target[k] - 3 * way[k];
    made->direction[k] = way[k];
  }
  return made;
}

const HewnRayDifferential *differential(const HewnRay *of) {
  HewnRayDifferential *made = NEW(HewnRayDifferential, 1);
  for (unsigned k = 0; k < 3; k++) {
    made->x_origin[k] = made->y_origin[k] = of->origin[k];
    made->x_direction[k] = of->direction[k] + 0.001 * (k + 1);
    made->y_direction[k] = of->direction[k] - 0.002 / (k + 1);
  }
  return made;
}

const HewnTransform *motion(unsigned key) {
  const double axis[3] = {key % 3 == 0, key % 3 == 1, key % 3 == 2}, *by = point(key);
  HewnTransform *turn = OUT(HewnTransform), *shift = OUT(HewnTransform);
  CALL(hewn_transform_rotate_degrees, turn, is_coarse() ? axis : direction(key), 360 * by[0]);
  CALL(hewn_transform_translate, shift, by[0] / 2, by[1] / 2, by[2] / 2);
  CALL(hewn_transform_compose, shift, shift, turn);
  return shift;
}

const HewnTransform *distortion(unsigned key) {
  HewnTransform *made = OUT(HewnTransform);
  CALL(hewn_transform_scale, made, -1.25, 1 + number(key) / 2, 0.75);
  CALL(hewn_transform_compose, made, made, motion(key));
  return made;
}

const HewnCoords *coords(const double *values, size_t count, size_t components) {
  size_t width = components + !is_packed(), size = scalar() == HEWN_F64 ? 8 : 4;
  void *data = take(count * width * size);
  for (size_t k = 0; k < count * components; k++) {
    size_t place = k / components * width + k % components;
    double value = values[k] == 0 ? 0 * noise(0, k) : values[k];
    if (scalar() == HEWN_F64) ((double *)data)[place] = value;
    else ((float *)data)[place] = (float)value;
  }
  HewnCoords *view = NEW(HewnCoords, 1);
  *view = (HewnCoords){.data = data, .count = count, .stride = width * size, .scalar = scalar()};
  return view;
}

const HewnCoords *cloud(unsigned key, size_t count, size_t components) {
  return coords(numbers(key, count * components), count, components);
}

const HewnCoords *moved(const HewnCoords *points, const HewnTransform *transform) {
  HewnCoordsOut *out = coords_out(3);
  CALL(hewn_points_transform, out, NULL, points, transform);
  return read_coords(out);
}

const HewnIndices *indices(const uint32_t *values, size_t count) {
  HewnIndices *view = NEW(HewnIndices, 1);
  *view = (HewnIndices){.data = values, .count = count};
  return view;
}

const HewnCoords *read_coords(const HewnCoordsOut *out) {
  HewnCoords *view = NEW(HewnCoords, 1);
  *view = (HewnCoords){.data = out->data, .count = out->count, .scalar = out->scalar};
  return view;
}

const HewnIndices *read_indices(const HewnIndicesOut *out) {
  HewnIndices *view = NEW(HewnIndices, 1);
  *view = (HewnIndices){.data = out->data, .count = out->count, .index_type = out->index_type};
  return view;
}
