// A sensor's grid is placed, bounded, filtered and probed, and a pane is broken.

#include "jobs.h"

enum { SIDE = 10, POINTS = SIDE * SIDE, TRIANGLES = 2 * (SIDE - 1) * (SIDE - 1), RAYS = 100 };

// Hewn's working memory. No job needs it after it returns, so they all share it.
static unsigned char block[32 << 10];
HewnArena arena = {.memory = block, .size = sizeof block};
HewnError error;

static float grid[POINTS][3];
static uint16_t grid_triangles[TRIANGLES][3];
static const HewnCoords POSITIONS = {.data = grid, .count = POINTS};
static const HewnIndices FACES = {
    .data = grid_triangles, .count = TRIANGLES, .index_type = HEWN_U16};

// A floor that turns into a ramp at x = 5.
void prepare(void) {
  static const uint16_t QUAD[6] = {0, 1, SIDE + 1, 0, SIDE + 1, SIDE};
  for (int k = 0; k < POINTS; k++) {
    int x = k % SIDE, y = k / SIDE;
    grid[k][0] = (float)x, grid[k][1] = (float)y, grid[k][2] = x > 5 ? (float)(x - 5) : 0;
  }
  for (int k = 0; k < 3 * TRIANGLES; k++) {
    int square = k / 6, first = square + square / (SIDE - 1);
    grid_triangles[k / 3][k % 3] = (uint16_t)(first + QUAD[k % 6]);
  }
}

static bool is_near(double a, double b) { return a - b < 1e-5 && b - a < 1e-5; }

// Doubles the grid's size and lifts it by 1.
bool transform(void) {
  const double matrix[16] = {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 1, 1};
  HewnTransform place;
  HewnCoordsOut points = {.data = grid, .capacity = POINTS};
  return hewn_transform_from_matrix(&place, matrix, &error) == HEWN_OK &&
         hewn_points_transform(&points, NULL, NULL, &place, &error) == HEWN_OK &&
         grid[POINTS - 1][2] == 9;
}

bool bounds(void) {
  HewnBounds box;
  return hewn_points_bounds(&box, &POSITIONS, &error) == HEWN_OK && box.min[2] == 1 &&
         box.max[0] == 18;
}

bool sort_and_fan(void) {
  static const float OCTAGON[8][2] = {{2, 1},  {-1, -2}, {-2, 1}, {1, -2},
                                      {-1, 2}, {2, -1},  {1, 2},  {-2, -1}};
  const HewnCoords points = {.data = OCTAGON, .count = 8};
  uint16_t order[8], fan[6][3];
  HewnIndicesOut sorted = {.data = order, .capacity = 8, .index_type = HEWN_U16};
  HewnIndicesOut triangles = {.data = fan, .capacity = 6, .index_type = HEWN_U16};
  return hewn_convex_sort(&sorted, &points, 2, NULL, NULL, &error) == HEWN_OK &&
         hewn_convex_fan(&triangles, &points, 2, NULL, NULL, &error) == HEWN_OK && order[0] == 0 &&
         order[1] == 6 && triangles.count == 6;
}

// The floor and the ramp need two triangles each.
bool filter(void) {
  uint16_t kept[8][3];
  HewnIndicesOut triangles = {.data = kept, .capacity = 8, .index_type = HEWN_U16};
  return hewn_mesh_filter(NULL, &triangles, NULL, NULL, NULL, NULL, &POSITIONS, &FACES, NULL, NULL,
                          &arena, &error) == HEWN_OK &&
         triangles.count == 4;
}

// Takes `size` bytes off the end of an arena.
static void *set_aside(HewnArena *from, size_t size) {
  from->size -= size;
  return (unsigned char *)from->memory + from->size;
}

// Breaks a pane into 8, one cell at a time. Each piece would be drawn before the next is made.
bool fracture(void) {
  enum { CELLS = 8, ROOM = 64 };
  static const float PANE[4][2] = {{0, 0}, {4, 0}, {4, 3}, {0, 3}};
  static float places[CELLS][3], vertices[ROOM][3];
  static uint16_t faces[ROOM][3];
  const HewnCoords outline = {.data = PANE, .count = 4}, sites = {.data = places, .count = CELLS};
  const HewnSitePattern impact = {.centre = {1, 2, 0}, .kind = HEWN_SITES_IMPACT};
  HewnCoordsOut made = {.data = places, .capacity = CELLS};
  const HewnSolid *pane;
  HewnSolidInfo info;
  if (hewn_plate_create(&pane, block, sizeof block, &outline, NULL, 0, 0.25, &error) != HEWN_OK ||
      hewn_solid_info(&info, pane, &error) != HEWN_OK) {
    return false;
  }
  HewnArena rest = {.memory = block + info.bytes, .size = sizeof block - (size_t)info.bytes};
  if (hewn_solid_sites(&made, pane, CELLS, &impact, 7, &rest, &error) != HEWN_OK) return false;
  double volume = 0;
  for (size_t cell = 0; cell < CELLS; cell++) {
    HewnPiece piece;
    HewnBuffer pieces = {.data = &piece, .capacity = 1};
    HewnCoordsOut positions = {.data = vertices, .capacity = ROOM};
    HewnIndicesOut triangles = {.data = faces, .capacity = ROOM, .index_type = HEWN_U16};
    HewnPiecesOut out = {.pieces = &pieces, .positions = &positions, .triangles = &triangles};
    if (hewn_solid_fracture(&out, pane, &sites, cell, 1, &rest, &error) != HEWN_OK) return false;
    if (pieces.count == 1) volume += piece.mass.volume;
  }
  arena.peak = (size_t)(info.bytes + rest.peak > info.peak ? info.bytes + rest.peak : info.peak);
  return is_near(volume, 4 * 3 * 0.25);
}

// Builds a tree of the grid, and finds its height along a diagonal.
bool rays(void) {
  size_t size = hewn_tree_size(HEWN_TREE_TRIANGLES, TRIANGLES, HEWN_F32);
  HewnArena rest = arena;
  const HewnTree tree = {.memory = set_aside(&rest, size), .size = size};
  if (hewn_tree_build(&tree, HEWN_TREE_TRIANGLES, &POSITIONS, &FACES, HEWN_BUILD_QUALITY, &rest,
                      &error) != HEWN_OK) {
    return false;
  }
  arena.peak = size + rest.peak;
  for (int k = 0; k < RAYS; k++) {
    double x = 0.18 * k, height = x > 10 ? x - 9 : 1;
    const HewnRay down = {.origin = {x, x, 10}, .direction = {0, 0, -1}, .t_max = 10};
    HewnHit hit;
    if (hewn_tree_first_hit(&hit, &tree, &down, &error) != HEWN_OK) return false;
    if (!is_near(hit.t, 10 - height)) return false;
  }
  return true;
}
