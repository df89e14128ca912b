// Shatters a textured wall where it is hit, a few cells a frame, and then slices a piece again.

#include "check.h"

#include <math.h>

enum { CELLS = 50, CELLS_PER_FRAME = 10, ROOM = 1024, HULL_LIMIT = 32 };

typedef struct {
  float position[3], normal[3], uv[2];
} Vertex;

// All the memory that the program has.
static unsigned char wall_block[48 << 10], piece_block[48 << 10], scratch[128 << 10];
static Vertex wall[24], vertices[ROOM];
static uint16_t wall_triangles[12][3], triangles[ROOM][3], hulls[ROOM][3];
static HewnSource sources[ROOM];
static HewnPiece pieces[2 * CELLS];
static HewnNeighbour neighbours[ROOM];

// A box of 4 x 3 x 0.25, each side with its own normal and UVs.
static void build_wall(void) {
  const float size[3] = {4, 3, 0.25f};
  const uint16_t quad[2][3] = {{0, 1, 3}, {0, 3, 2}};
  for (int side = 0; side < 6; side++) {
    int axis = side / 2, is_far = side % 2;
    int u = (axis + 2 - is_far) % 3, v = (axis + 1 + is_far) % 3;
    for (int corner = 0; corner < 4; corner++) {
      Vertex *vertex = &wall[4 * side + corner];
      vertex->position[axis] = is_far ? size[axis] : 0;
      vertex->position[u] = vertex->uv[0] = corner % 2 ? size[u] : 0;
      vertex->position[v] = vertex->uv[1] = corner / 2 ? size[v] : 0;
      vertex->normal[axis] = is_far ? 1.0f : -1.0f;
    }
    for (int k = 0; k < 6; k++) {
      wall_triangles[2 * side + k / 3][k % 3] = (uint16_t)(4 * side + quad[k / 3][k % 3]);
    }
  }
}

// Giving Hewn the normals and UVs keeps it from merging across their seams.
static const HewnSolid *prepare(unsigned char *block, size_t size, const Vertex *from,
                                size_t vertex_count, const uint16_t *indices, size_t count) {
  HewnCoords positions = {.data = from->position, .count = vertex_count, .stride = sizeof *from};
  HewnCoords normals = {.data = from->normal, .count = vertex_count, .stride = sizeof *from};
  HewnIndices faces = {.data = indices, .count = count, .index_type = HEWN_U16};
  HewnAttribute uvs = {
      .data = from->uv, .stride = sizeof *from, .tolerance = 1e-4, .components = 2};
  HewnAppearance appearance = {.normals = &normals, .attributes = &uvs, .attribute_count = 1};
  const HewnSolid *solid;
  TRY(hewn_solid_create(&solid, block, size, &positions, &faces, &appearance, NULL, &error));
  return solid;
}

// Makes the pieces of some cells, ready to draw. A game would upload them before the next frame.
static void break_cells(HewnBuffer *found, HewnBuffer *faces, const HewnSolid *solid,
                        const HewnCoords *sites, size_t first, HewnArena *arena) {
  HewnCoordsOut positions = {
      .data = vertices->position, .capacity = ROOM, .stride = sizeof(Vertex)};
  HewnCoordsOut normals = {.data = vertices->normal, .capacity = ROOM, .stride = sizeof(Vertex)};
  HewnCoordsOut uvs = {.data = vertices->uv, .capacity = ROOM, .stride = sizeof(Vertex)};
  HewnBuffer from = {.data = sources, .capacity = ROOM};
  HewnIndicesOut indices = {.data = triangles, .capacity = ROOM, .index_type = HEWN_U16};
  HewnIndicesOut colliders = {.data = hulls, .capacity = ROOM, .index_type = HEWN_U16};
  HewnPiecesOut out = {.pieces = found,
                       .positions = &positions,
                       .normals = &normals,
                       .uvs = &uvs,
                       .sources = &from,
                       .triangles = &indices,
                       .neighbours = faces,
                       .hulls = &colliders,
                       .max_hull_triangles = HULL_LIMIT};
  TRY(hewn_solid_fracture(&out, solid, sites, first, CELLS_PER_FRAME, arena, &error));

  // Inner faces keep their flat normals and planar UVs. The rest get the wall's.
  HewnCoords wall_normals = {.data = wall->normal, .count = 24, .stride = sizeof(Vertex)};
  HewnCoords wall_uvs = {.data = wall->uv, .count = 24, .stride = sizeof(Vertex)};
  TRY(hewn_pieces_carry(&normals, sources, from.count, &wall_normals, 3, &error));
  TRY(hewn_pieces_carry(&uvs, sources, from.count, &wall_uvs, 2, &error));
  for (const Vertex *vertex = vertices; vertex < vertices + positions.count; vertex++) {
    EXPECT(vertex->normal[2] < 0.999f || fabsf(vertex->uv[0] - vertex->position[0]) < 1e-5f);
  }
}

// A piece is a mesh like any other.
static void slice_again(const HewnPiece *piece, HewnArena *arena) {
  const HewnSolid *solid =
      prepare(piece_block, sizeof piece_block, vertices + piece->first_vertex, piece->vertex_count,
              triangles[piece->first_triangle], piece->triangle_count);
  const double plane[4] = {1, 0, 0, piece->mass.centre[0]};
  HewnPiece halves[2];
  HewnBuffer found = {.data = halves, .capacity = 2};
  HewnPiecesOut out = {.pieces = &found};
  TRY(hewn_solid_slice(&out, solid, plane, arena, &error));
  EXPECT(found.count == 2);
  EXPECT(fabs(halves[0].mass.volume + halves[1].mass.volume - piece->mass.volume) < 1e-5);
}

int main(void) {
  HewnArena arena = {.memory = scratch, .size = sizeof scratch};
  build_wall();
  const HewnSolid *solid = prepare(wall_block, sizeof wall_block, wall, 24, wall_triangles[0], 12);

  // The seed and the impact are all that other players need for the same pieces.
  double places[CELLS][3];
  HewnCoordsOut made = {.data = places, .capacity = CELLS, .scalar = HEWN_F64};
  HewnSitePattern impact = {.centre = {1.5, 2, 0.25}, .kind = HEWN_SITES_IMPACT};
  TRY(hewn_solid_sites(&made, solid, CELLS, &impact, 2024, &arena, &error));
  HewnCoords sites = {.data = places, .count = CELLS, .scalar = HEWN_F64};

  size_t piece_count = 0, neighbour_count = 0;
  for (size_t first = 0; first < CELLS; first += CELLS_PER_FRAME) {
    HewnBuffer found = {.data = pieces + piece_count, .capacity = 2 * CELLS - piece_count};
    HewnBuffer faces = {.data = neighbours + neighbour_count, .capacity = ROOM - neighbour_count};
    break_cells(&found, &faces, solid, &sites, first, &arena);
    piece_count += found.count;
    neighbour_count += faces.count;
  }
  slice_again(&pieces[piece_count - 1], &arena);

  static uint32_t across[ROOM];
  HewnBuffer links = {.data = across, .capacity = ROOM};
  TRY(hewn_pieces_link(&links, pieces, piece_count, neighbours, neighbour_count, &arena, &error));
  for (size_t k = 0; k < neighbour_count; k++) {
    EXPECT(across[k] != HEWN_NONE && pieces[across[k]].cell == neighbours[k].cell);
  }

  double volume = 0;
  for (size_t k = 0; k < piece_count; k++) {
    EXPECT(pieces[k].hull_triangle_count >= 4 && pieces[k].hull_triangle_count <= HULL_LIMIT);
    volume += pieces[k].mass.volume;
  }
  EXPECT(piece_count == CELLS && fabs(volume - 3) < 1e-5);
  printf("%zu pieces of volume %g in all share %zu faces; the arena's peak was %zu bytes\n",
         piece_count, volume, neighbour_count / 2, arena.peak);
  return 0;
}
