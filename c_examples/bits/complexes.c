// The store, its columns, operations on complexes, and files.

#include "bits.h"

#include <string.h>

HewnStore *new_store(void) {
  enum { COMPLEXES = 32 };
  size_t size = ASK(hewn_store_size, COMPLEXES, 64, 1 << 20);
  HewnStore *store;
  CALL(hewn_store_create, &store, take(size), size, COMPLEXES);
  CALL(hewn_store_available, &size, store);
  return store;
}

HewnComplex new_complex(HewnStore *store, Mesh mesh, uint32_t dim) {
  HewnComplex complex;
  CALL(hewn_complex_create, &complex, store, dim, mesh.positions, mesh.simplices);
  return complex;
}

static void keep_column(const HewnStore *store, HewnColumn column) {
  static const size_t KIND_SIZES[] = {4, 8, 1, 1, 2, 2, 4, 4, 8, 8, 4};
  HewnColumnInfo info;
  const void *data;
  CALL(hewn_column_info, &info, store, column);
  CALL(hewn_column_read, &data, NULL, store, column, info.kind, info.components);
  keep(info.name, strlen(info.name));
  keep(data, info.rows * info.components * KIND_SIZES[info.kind]);
}

void keep_complex(const HewnStore *store, HewnComplex complex) {
  HewnComplexInfo info;
  CALL(hewn_complex_info, &info, store, complex);
  keep_number(info.dim);
  for (uint32_t collection = HEWN_VERTICES; collection <= HEWN_META; collection++) {
    for (size_t k = 0; k < info.columns[collection]; k++) {
      HewnColumn column;
      CALL(hewn_column_at, &column, store, complex, collection, k);
      keep_column(store, column);
    }
  }
}

// A complex with a vector and a text at each vertex.
static HewnComplex dressed(HewnStore *store, Mesh mesh, uint32_t dim) {
  HewnComplex complex = new_complex(store, mesh, dim);
  HewnColumn velocity, tag;
  void *data;
  size_t rows;
  CALL(hewn_column_create, &velocity, store, complex, HEWN_VERTICES, "velocity", HEWN_KIND_F64, 3,
       HEWN_ROLE_VECTOR, point(1));
  CALL(hewn_column_begin_write, &data, &rows, store, velocity, HEWN_KIND_F64, 3);
  memcpy(data, numbers(2, rows), rows * sizeof(double));
  CALL(hewn_column_end_write, store, velocity);
  CALL(hewn_column_create, &tag, store, complex, HEWN_VERTICES, "tag", HEWN_KIND_TEXT, 1,
       HEWN_ROLE_PLAIN, "plain");
  CALL(hewn_column_set_text, store, tag, 3, "a \"marked\" one", 14);
  return complex;
}

void columns(void) {
  HewnStore *store = new_store();
  HewnComplex original = dressed(store, (Mesh){cloud(3, 5, 3), NULL}, 0), copy;
  HewnColumn column;
  const char *text;
  size_t length;
  CALL(hewn_complex_copy, &copy, store, original);
  CALL(hewn_complex_resize, store, copy, HEWN_VERTICES, 6);
  CALL(hewn_complex_reorder, store, copy, HEWN_VERTICES, (uint32_t[]){3, 5, 0, 1, 4, 2}, 6);
  CALL(hewn_column_find, &column, store, copy, HEWN_VERTICES, "tag");
  CALL(hewn_column_text, &text, &length, store, column, 0);
  keep(text, length);
  CALL(hewn_column_destroy, store, column);
  keep_complex(store, original);
  CALL(hewn_complex_destroy, store, original);
  keep_complex(store, copy);

  HewnShape *shape = OUT(HewnShape);
  CALL(hewn_complex_create_implicit, &original, store, HEWN_SHAPE_CAPSULE);
  CALL(hewn_complex_transform, store, original, motion(4));
  CALL(hewn_complex_shape, shape, store, original, 0);
  CALL(hewn_complex_from_shape, &copy, store, shape);
  keep_complex(store, copy);
}

static HewnArena *arena_for(const HewnStore *store, HewnComplex complex, uint32_t operation) {
  size_t size;
  CALL(hewn_complex_scratch, &size, store, complex, operation);
  return arena_of(size);
}

static HewnComplex remeshed(HewnStore *store, HewnComplex source) {
  const HewnBlend blend = {{0.1, 0.7, 0.2}, {0, 1, 3}, 2};
  const HewnSourceMap map = {.triangles = indices((uint32_t[]){0, 1, 2}, 1),
                             .triangle_sources = (uint32_t[]){1},
                             .vertex_sources = (uint32_t[]){3, 4, HEWN_NONE},
                             .vertex_count = 3,
                             .blends = &blend,
                             .blend_count = 1};
  HewnComplex made;
  CALL(hewn_complex_remesh, &made, store, source, &map);
  return made;
}

void complexes(void) {
  enum {
    SOLID,
    STONE,
    SKIN,
    LABELS,
    EDGES,
    FACES,
    UPRIGHT,
    SMOOTH,
    WELDED,
    FILTERED,
    BAKED,
    MERGED,
    PARTS,
    PART,
    REMESHED,
    COUNT
  };
  HewnStore *store = new_store();
  HewnComplex c[COUNT] = {dressed(store, sponge(3), 3), dressed(store, rock(4), 2)};
  const HewnComplexWeldOptions weld = {.tolerance = 0.3};
  size_t parts;
#define ROOM(source, operation) arena_for(store, c[source], HEWN_OPERATION_##operation)
  CALL(hewn_complex_transform, store, c[SOLID], distortion(5));
  CALL(hewn_complex_surface, c + SKIN, store, c[SOLID], ROOM(SOLID, SURFACE));
  CALL(hewn_complex_label_surface, c + LABELS, store, c[SOLID], ROOM(SOLID, SURFACE));
  CALL(hewn_complex_derive_edges, c + EDGES, store, c[SOLID], ROOM(SOLID, EDGES));
  CALL(hewn_complex_derive_faces, c + FACES, store, c[SOLID], ROOM(SOLID, FACES));
  CALL(hewn_complex_orient, c + UPRIGHT, store, c[FACES], HEWN_ORIENT_OUTWARD, ROOM(FACES, ORIENT));
  CALL(hewn_complex_vertex_normals, c + SMOOTH, store, c[STONE], 0.5, ROOM(STONE, NORMALS));
  CALL(hewn_complex_weld, c + WELDED, store, c[SMOOTH], &weld, ROOM(SMOOTH, WELD));
  CALL(hewn_complex_filter, c + FILTERED, OUT(HewnFilterReport), store, c[SMOOTH], NULL, variant(),
       ROOM(SMOOTH, FILTER));
  CALL(hewn_complex_resize, store, c[SKIN], HEWN_INSTANCES, 2);
  CALL(hewn_complex_bake, c + BAKED, store, c[SKIN]);
  CALL(hewn_complex_merge, c + MERGED, store, c + STONE, 2);
  CALL(hewn_complex_label_parts, c + PARTS, &parts, store, c[MERGED], ROOM(MERGED, PARTS));
  CALL(hewn_complex_part, c + PART, store, c[PARTS], (uint32_t)parts - 1, ROOM(PARTS, PARTS));
#undef ROOM
  c[REMESHED] = remeshed(store, c[SMOOTH]);
  for (int k = 0; k < COUNT; k++) keep_complex(store, c[k]);

  HewnCoords positions;
  HewnIndices triangles;
  CALL(hewn_complex_mesh, &positions, &triangles, store, c[MERGED], 2);
  CALL(hewn_mesh_area, OUT(double), &positions, &triangles);
}

static int32_t append(void *context, const void *bytes, size_t size) {
  HewnBuffer *file = context;
  if (size > file->capacity - file->count) return 1;
  memcpy((char *)file->data + file->count, bytes, size);
  file->count += size;
  return 0;
}

static void read_file(HewnStore *store, const void *bytes, size_t size, uint32_t format) {
  HewnReadSizes sizes;
  HewnComplex complex;
  CALL(hewn_file_read_sizes, &sizes, bytes, size, format);
  CALL(hewn_file_read, &complex, store, bytes, size, format,
       &(HewnReadOptions){.bits = 32 * variant()}, arena_of(sizes.scratch));
  keep_complex(store, complex);
}

static void round_trip(HewnStore *store, HewnComplex complex, const char *path) {
  const HewnWriteOptions options = {.text = is_packed()};
  uint32_t format = (uint32_t)ASK(hewn_file_format, path);
  HewnBuffer *file = LIST(char);
  size_t size;
  CALL(hewn_file_losses, append, LIST(char), store, complex, format, &options);
  CALL(hewn_file_write_scratch, &size, store, complex);
  CALL(hewn_file_write, append, file, store, complex, format, &options, arena_of(size));
  read_file(store, file->data, file->count, format);
}

void files(void) {
  // A face that is not convex, and numbers that are hard to round.
  static const char OBJ[] = "v 1e-320 0 0\nv 4 0 0\nv 4 4.00000023841857910156250000001 0\n"
                            "v 2 1.00000000000000011102230246251565404236316680908203125 0\n"
                            "v 0 4 0\nvt 0.1 0.2\nvn 0 0 1\nf 1/1/1 2/1/1 3/1/1 4/1/1 5/1/1\n";
  HewnStore *store = new_store();
  HewnComplex stone = dressed(store, rock(3), 2), solid = dressed(store, sponge(4), 3);
  read_file(store, OBJ, sizeof OBJ - 1, HEWN_FORMAT_OBJ);
  round_trip(store, stone, "stone.obj");
  round_trip(store, stone, "stone.ply");
  round_trip(store, solid, "solid.stl");
  round_trip(store, solid, "solid.msh");
  CALL(hewn_file_write_csv, append, LIST(char), store, stone, HEWN_VERTICES);
  CALL(hewn_file_write_json, append, LIST(char), store, solid);
}
