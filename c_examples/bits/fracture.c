// Breaking solids and plates.

#include "bits.h"

enum { CELLS = 10 };

static const HewnPiecesOut *pieces_out(void) {
  HewnPiecesOut *out = NEW(HewnPiecesOut, 1);
  *out = (HewnPiecesOut){.pieces = LIST(HewnPiece),
                         .positions = coords_out(3),
                         .normals = coords_out(3),
                         .uvs = coords_out(2),
                         .sources = LIST(HewnSource),
                         .triangles = indices_out(3),
                         .triangle_sources = LIST(uint32_t),
                         .neighbours = LIST(HewnNeighbour),
                         .hulls = indices_out(3),
                         .max_hull_triangles = 24};
  return out;
}

static const HewnPiecesOut *shatter(const HewnSolid *solid, uint32_t kind) {
  HewnSolidInfo info;
  CALL(hewn_solid_info, &info, solid);
  keep(&info.bounds, sizeof info.bounds);
  keep_number(2 * info.triangles + info.is_convex);

  HewnSitePattern pattern = {.centre = {0.5, number(1) / 2, 0.125}, .kind = kind};
  HewnCoordsOut *sites = coords_out(3);
  CALL(hewn_solid_sites, sites, solid, CELLS, &pattern, this_round, arena_of(24 * CELLS + 8));
  const HewnPiecesOut *out = pieces_out();
  CALL(hewn_solid_fracture, out, solid, is_coarse() ? cloud(2, CELLS, 3) : read_coords(sites), 0,
       SIZE_MAX, ARENA(hewn_solid_fracture_scratch, info.triangles, CELLS, CELLS));
  CALL(hewn_pieces_link, LIST(uint32_t), out->pieces->data, out->pieces->count,
       out->neighbours->data, out->neighbours->count,
       ARENA(hewn_pieces_link_scratch, out->neighbours->count));
  return out;
}

static const HewnSolid *solid_of(Mesh mesh, const HewnAppearance *looks, HewnSolidOptions options) {
  size_t vertices = mesh.positions->count;
  size_t triangles = mesh.simplices ? mesh.simplices->count : vertices / 3;
  size_t size = ASK(hewn_solid_size, vertices, triangles, looks ? 5 : 0);
  const HewnSolid *solid;
  CALL(hewn_solid_create, &solid, take(size), size, mesh.positions, mesh.simplices, looks,
       &options);
  return solid;
}

void fracture(void) {
  Mesh cube = {moved(cube_soup(2, false), motion(3)), NULL};
  const HewnSolid *solid =
      solid_of(cube, appearance(cube.positions), (HewnSolidOptions){.flat = 0});
  const HewnPiecesOut *out = shatter(solid, HEWN_SITES_IMPACT);
  HewnCoordsOut uvs = {.data = OUTS(float, 2 * out->sources->count),
                       .capacity = out->sources->count};
  CALL(hewn_pieces_carry, &uvs, out->sources->data, out->sources->count,
       cloud(4, cube.positions->count, 2), 2);

  Mesh mesh = rock(5);
  solid = solid_of(mesh, NULL, (HewnSolidOptions){.flat = variant()});
  shatter(solid, HEWN_SITES_UNIFORM);
  const double plane[4] = {1, number(6), number(7), number(8) / 2};
  HewnArena *arena = ARENA(hewn_solid_fracture_scratch, mesh.simplices->count, 2, 2);
  CALL(hewn_solid_slice, pieces_out(), solid, plane, arena);
  solid = solid_of((Mesh){cloud(9, 60, 3), NULL}, NULL, (HewnSolidOptions){.uncapped = 1});
  CALL(hewn_solid_slice, pieces_out(), solid, plane, arena);
}

void plates(void) {
  const uint32_t rings[2] = {RIM, HOLE};
  size_t size = ASK(hewn_plate_size, RIM + HOLE);
  const HewnSolid *plate;
  CALL(hewn_plate_create, &plate, take(size), size, outline(), rings, 2, 0.25);
  shatter(plate, HEWN_SITES_RADIAL);
  size += ASK(hewn_solid_fracture_scratch, 4 * (RIM + HOLE), CELLS, CELLS);
  CALL(hewn_plate_shatter, pieces_out(), outline(), rings, 2, 0.1, cloud(3, CELLS, 2),
       arena_of(size));
}
