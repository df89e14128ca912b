// The main job, with no heap: read a mesh, transform, bound and filter it, and then sort, fan and
// extrude a polygon.
//
//   pipeline [part.stl | part.obj]

#include "check.h"

// All the memory there is. Its elements are doubles so that each part is aligned.
static double block[(256 << 20) / sizeof(double)];
static size_t words_taken;

// A box whose top is fanned from a vertex that it does not need.
static const char built_in[] = "v 0 0 0\nv 40 0 0\nv 40 30 0\nv 0 30 0\n"
                               "v 0 0 20\nv 40 0 20\nv 40 30 20\nv 0 30 20\nv 20 15 20\n"
                               "f 4 3 2 1\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n"
                               "f 5 6 9\nf 6 7 9\nf 7 8 9\nf 8 5 9\n";

typedef struct {
  HewnCoords positions;
  HewnIndices triangles;
} Mesh;

typedef struct {
  const void *bytes;
  size_t size;
  uint32_t format;
} File;

// Hands out the next part of the block.
static void *take(size_t bytes) {
  const size_t words = (bytes + sizeof *block - 1) / sizeof *block;
  if (words > sizeof block / sizeof *block - words_taken) {
    fprintf(stderr, "the model is too large for this example's block\n");
    exit(EXIT_FAILURE);
  }
  words_taken += words;
  return block + words_taken - words;
}

static HewnArena take_arena(size_t bytes) {
  return (HewnArena){.memory = take(bytes), .size = bytes};
}

// Reads a file into the start of the block.
static File load(const char *path) {
  FILE *stream = fopen(path, "rb");
  const size_t size = stream ? fread(block, 1, sizeof block, stream) : 0;
  if (!stream || ferror(stream)) {
    perror(path);
    exit(EXIT_FAILURE);
  }
  fclose(stream);
  return (File){take(size), size, hewn_file_format(path)};
}

// Prints the size of a mesh, and returns the volume within it.
static double describe(const char *step, Mesh mesh) {
  HewnBounds box;
  HewnMassProperties mass;
  TRY(hewn_points_bounds(&box, &mesh.positions, &error));
  TRY(hewn_mesh_mass_properties(&mass, &mesh.positions, &mesh.triangles, 3, &error));
  printf("%-12s%7zu vertices%7zu triangles   volume %-13.7g(%g, %g, %g) to (%g, %g, %g)\n", step,
         mesh.positions.count, mesh.triangles.count, mass.volume, box.min[0], box.min[1],
         box.min[2], box.max[0], box.max[1], box.max[2]);
  return mass.volume;
}

// The mesh that a call has written into packed buffers.
static Mesh written(HewnCoordsOut positions, HewnIndicesOut triangles) {
  return (Mesh){{.data = positions.data, .count = positions.count, .scalar = positions.scalar},
                {.data = triangles.data, .count = triangles.count}};
}

static Mesh read_mesh(File file) {
  HewnReadSizes sizes;
  TRY(hewn_file_read_sizes(&sizes, file.bytes, file.size, file.format, &error));
  HewnStore *store;
  TRY(hewn_store_create(&store, take(sizes.store), sizes.store, 1, &error));
  HewnArena arena = take_arena(sizes.scratch);

  HewnComplex model;
  Mesh mesh;
  TRY(hewn_file_read(&model, store, file.bytes, file.size, file.format, NULL, &arena, &error));
  TRY(hewn_complex_mesh(&mesh.positions, &mesh.triangles, store, model, 2, &error));
  return mesh;
}

// Room for points as doubles.
static HewnCoordsOut take_points(size_t count) {
  void *data = take(count * sizeof(double[3]));
  return (HewnCoordsOut){.data = data, .capacity = count, .scalar = HEWN_F64};
}

// From a CAD program's millimetres with z up, to a game's metres with y up.
static Mesh transform(Mesh mesh) {
  HewnTransform scale, turn, both;
  TRY(hewn_transform_scale(&scale, 0.001, 0.001, 0.001, &error));
  TRY(hewn_transform_rotate_degrees(&turn, (double[]){1, 0, 0}, -90, &error));
  TRY(hewn_transform_compose(&both, &turn, &scale, &error));

  HewnCoordsOut moved = take_points(mesh.positions.count);
  TRY(hewn_points_transform(&moved, NULL, &mesh.positions, &both, &error));
  return (Mesh){{.data = moved.data, .count = moved.count, .scalar = HEWN_F64}, mesh.triangles};
}

static Mesh filter(Mesh mesh) {
  // Stitching cracks can add triangles, so this is room for the worst input.
  const size_t room = 2 * mesh.triangles.count + 64;
  HewnCoordsOut positions = take_points(3 * room);
  HewnIndicesOut triangles = {.data = take(room * sizeof(uint32_t[3])), .capacity = room};
  HewnArena arena =
      take_arena(hewn_mesh_filter_scratch(mesh.positions.count, mesh.triangles.count, 0));
  TRY(hewn_mesh_filter(&positions, &triangles, NULL, NULL, NULL, NULL, &mesh.positions,
                       &mesh.triangles, NULL, NULL, &arena, &error));
  printf("%-12s%7zu bytes of scratch\n", "filtering", arena.peak);
  return written(positions, triangles);
}

// A prism over a hexagon whose corners come in no order.
static Mesh extrude_hexagon(void) {
  const float corners[6][2] = {{2, 0}, {-1, -2}, {1, 2}, {-2, 0}, {1, -2}, {-1, 2}};
  const HewnCoords points = {.data = corners, .count = 6};
  uint32_t order[6], fan[4][3];

  HewnIndicesOut sorted = {.data = order, .capacity = 6};
  TRY(hewn_convex_sort(&sorted, &points, 2, NULL, NULL, &error));
  printf("%-12s", "sorted");
  for (size_t at = 0; at < sorted.count; ++at)
    printf(" (%g, %g)", corners[order[at]][0], corners[order[at]][1]);
  printf("\n");

  HewnIndicesOut fanned = {.data = fan, .capacity = 4};
  TRY(hewn_convex_fan(&fanned, &points, 2, NULL, NULL, &error));

  const HewnIndices cap = {.data = fan, .count = fanned.count};
  HewnCoordsOut positions = take_points(12);
  HewnIndicesOut triangles = {.data = take(sizeof(uint32_t[20][3])), .capacity = 20};
  HewnArena arena = take_arena(hewn_polygon_extrude_scratch(points.count, cap.count));
  TRY(hewn_polygon_extrude(&positions, &triangles, NULL, &points, 2, &cap, (double[]){0, 0, 5},
                           &arena, &error));
  return written(positions, triangles);
}

int main(int argc, char **argv) {
  TRY(hewn_version_check(HEWN_VERSION, &error));
  const File file =
      argc > 1 ? load(argv[1]) : (File){built_in, sizeof built_in - 1, HEWN_FORMAT_OBJ};

  Mesh mesh = read_mesh(file);
  describe("read", mesh);
  mesh = transform(mesh);
  describe("transformed", mesh);
  mesh = filter(mesh);
  describe("filtered", mesh);
  EXPECT(argc > 1 || mesh.triangles.count == 12);

  EXPECT(describe("extruded", extrude_hexagon()) == 60);
  return 0;
}
