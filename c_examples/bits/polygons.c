// Convex polygons, outlines and Voronoi cells.

#include "bits.h"

// Points on a parabola, out of order, in a tilted plane if there are 3 dimensions.
static const HewnCoords *bowl(size_t count, size_t dimensions) {
  double *values = NEW(double, 3 * count);
  for (size_t k = 0; k < count; k++) {
    double x = (double)((37 * k + this_round) % 41) / 16 - 1, *place = values + dimensions * k;
    place[0] = x, place[1] = x * x;
    if (dimensions == 3) place[2] = x / 2;
  }
  return coords(values, count, dimensions);
}

// Points that are only just off a line, which need the exact predicates to the full.
static const HewnCoords *sliver(size_t count, size_t dimensions) {
  double *values = numbers(1, count * dimensions);
  for (size_t k = 0; k < count * dimensions; k += dimensions) {
    for (size_t axis = 1; axis < dimensions; axis++) values[k + axis] = values[k] * 0.3 + 0.1;
  }
  return coords(values, count, dimensions);
}

void convex(void) {
  enum { POLYGONS = 8, POINTS = 80, LARGEST = 30 };
  static const uint32_t SIZES[POLYGONS] = {3, 4, 4, 5, 2, 15, 17, LARGEST};
  HewnArena *arena = ARENA(hewn_convex_scratch, LARGEST);
  for (uint32_t dimensions = 2; dimensions <= 3; dimensions++) {
    HewnFacing facing = {{number(2), number(3), number(4)}, variant()};
    for (size_t k = 5; k < POLYGONS; k++) {
      CALL(hewn_convex_sort, indices_out(1), bowl(SIZES[k], dimensions), dimensions, &facing,
           arena);
      CALL(hewn_convex_fan, indices_out(3), bowl(SIZES[k], dimensions), dimensions, NULL, arena);
    }
    const HewnCoords *hard[2] = {cloud(5, POINTS, dimensions), sliver(POINTS, dimensions)};
    for (int k = 0; k < 2; k++) {
      CALL(hewn_convex_sort_batch, indices_out(1), OUTS(HewnPolygonResult, POLYGONS), hard[k],
           dimensions, SIZES, POLYGONS, NULL, arena);
      CALL(hewn_convex_fan_batch, indices_out(3), OUTS(HewnPolygonResult, POLYGONS), hard[k],
           dimensions, SIZES, POLYGONS, &facing, arena);
    }
  }
  const HewnCoords *edged = coords((double[]){1, 1, 4, 0, 0.1, 0.1, 3, 3, 0, 0, 0.7, 0.7}, 6, 2);
  CALL(hewn_convex_sort, indices_out(1), edged, 2, NULL, NULL);
  CALL(hewn_convex_fan, indices_out(3), edged, 2, NULL, NULL);
}

static HewnIndicesOut *triangulate(const HewnCoords *points, uint32_t dimensions,
                                   const uint32_t *rings, size_t ring_count,
                                   const HewnIndices *constraints) {
  HewnIndicesOut *triangles = indices_out(3);
  CALL(hewn_polygon_triangulate, triangles, LIST(HewnPolygonCrossing), points, dimensions, rings,
       ring_count, constraints, NULL, ARENA(hewn_polygon_triangulate_scratch, 2000, 2));
  return triangles;
}

void outlines(void) {
  const uint32_t rings[2] = {RIM, HOLE}, joins[4] = {0, 5, 2, 13};
  const HewnIndices *cap = read_indices(triangulate(outline(), 2, rings, 2, NULL));
  CALL(hewn_polygon_extrude, coords_out(3), indices_out(3), LIST(uint32_t), outline(), 2, cap,
       direction(2), ARENA(hewn_polygon_extrude_scratch, RIM + HOLE, cap->count));
  triangulate(outline(), 2, rings, 1, indices(joins, 2));
  triangulate(cloud(3, 30, 2), 2, NULL, 0, NULL);
  triangulate(cloud(4, 12, 3), 3, NULL, 0, NULL);
  // Four points on a circle, too unlike in size for the quick exact test.
  triangulate(coords((double[]){1e-30, 0.1, 1, 0.1, 1, 0.7, 1e-30, 0.7}, 4, 2), 2, NULL, 0, NULL);

  const uint32_t sizes[5] = {3, 8, 9, 4, 2}, ring_counts[4] = {1, 1, 2, 1};
  CALL(hewn_polygon_triangulate_batch, indices_out(3), LIST(HewnPolygonCrossing),
       OUTS(HewnPolygonResult, 4), cloud(5, 26, 2), 2, sizes, 5, ring_counts, 4, NULL,
       ARENA(hewn_polygon_triangulate_batch_scratch, 500, 4, 500));
}

void voronoi(void) {
  enum { SITES = 40 };
  const double square[8] = {-1, -1, 1, 1, 1, -1, -1, 1}, wall[4] = {1, number(1), 0.3, 0.9};
  CALL(hewn_polygon_voronoi, LIST(uint32_t), coords_out(2), LIST(uint32_t), cloud(2, SITES, 2),
       coords(square, 4, 2), ARENA(hewn_polygon_voronoi_scratch, SITES, 4));
  CALL(hewn_triangle_circumcentre, OUTS(double, 3), point(3), (double[]){3, 0, 0.1},
       (double[]){0.2, 4, 0});
  const HewnBounds box = {{-1, -1, -1}, {1, 1, 1}};
  CALL(hewn_points_voronoi, LIST(HewnCell), coords_out(3), LIST(HewnCellFace), LIST(uint32_t),
       cloud(4, SITES, 3), &box, wall, 1, 0, SIZE_MAX,
       ARENA(hewn_points_voronoi_scratch, SITES, 1, SITES));
}
