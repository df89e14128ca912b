// A tour of complexes: geometry with attributes, in one static block.

#include "check.h"
#include <string.h>

static unsigned char block[1 << 16], scratch[1 << 14];
static HewnArena arena = {scratch, sizeof scratch, 0};
static HewnStore *store;

static const double CORNERS[8][3] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0},
                                     {0, 0, 1}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}};
static const uint32_t TETRAHEDRA[6][4] = {{0, 1, 3, 7}, {0, 3, 2, 7}, {0, 2, 6, 7},
                                          {0, 6, 4, 7}, {0, 4, 5, 7}, {0, 5, 1, 7}};

static HewnComplexInfo describe(HewnComplex handle) {
  HewnComplexInfo info;
  TRY(hewn_complex_info(&info, store, handle, &error));
  return info;
}

static HewnColumn find(HewnComplex handle, uint32_t collection, const char *name) {
  HewnColumn column;
  TRY(hewn_column_find(&column, store, handle, collection, name, &error));
  return column;
}

static const double *doubles(HewnColumn column, uint32_t components) {
  const void *data;
  TRY(hewn_column_read(&data, NULL, store, column, HEWN_KIND_F64, components, &error));
  return data;
}

static int is_shared(HewnColumn column) {
  HewnColumnInfo info;
  TRY(hewn_column_info(&info, store, column, &error));
  return info.is_shared != 0;
}

static size_t available(void) {
  size_t bytes;
  TRY(hewn_store_available(&bytes, store, &error));
  return bytes;
}

// The first `dim + 1` corners of each tetrahedron make a simplex of that dimension.
static HewnComplex create(uint32_t dim) {
  HewnCoords positions = {.data = CORNERS, .count = 8, .scalar = HEWN_F64};
  HewnIndices simplices = {.data = TETRAHEDRA, .count = 6, .stride = sizeof TETRAHEDRA[0]};
  HewnComplex handle;
  TRY(hewn_complex_create(&handle, store, dim, &positions, dim ? &simplices : NULL, &error));
  return handle;
}

static void dimensions(void) {
  for (uint32_t dim = 0; dim <= 3; dim++) {
    HewnComplex handle = create(dim);
    EXPECT(describe(handle).dim == dim);
    TRY(hewn_complex_destroy(store, handle, &error));
    EXPECT(hewn_complex_destroy(store, handle, NULL) == HEWN_ERR_STALE_HANDLE);
  }
}

static void attributes(HewnComplex cube) {
  const void *data;
  HewnColumn topology = find(cube, HEWN_TETRAHEDRA, "topology"), velocity;
  TRY(hewn_column_read(&data, NULL, store, topology, HEWN_KIND_U32, 4, &error));
  EXPECT(memcmp(data, TETRAHEDRA, sizeof TETRAHEDRA) == 0);

  const double falling[3] = {0, -1, 0};
  TRY(hewn_column_create(&velocity, store, cube, HEWN_VERTICES, "velocity", HEWN_KIND_F64, 3,
                         HEWN_ROLE_VECTOR, falling, &error));
  EXPECT(doubles(velocity, 3)[3 * 7 + 1] == -1);
  EXPECT(hewn_column_read(&data, NULL, store, velocity, HEWN_KIND_F32, 3, NULL) ==
         HEWN_ERR_WRONG_TYPE);

  TRY(hewn_column_destroy(store, velocity, &error));
  EXPECT(hewn_column_read(&data, NULL, store, velocity, HEWN_KIND_F64, 3, NULL) ==
         HEWN_ERR_STALE_HANDLE);
  EXPECT(hewn_column_find(&velocity, store, cube, HEWN_VERTICES, "velocity", NULL) ==
         HEWN_ERR_NAME_NOT_FOUND);
}

static void clone_on_write(HewnComplex cube) {
  size_t before = available();
  HewnComplex copy, second;
  TRY(hewn_complex_copy(&copy, store, cube, &error));
  HewnColumn position = find(copy, HEWN_VERTICES, "position");
  EXPECT(is_shared(position) && available() == before);

  void *data;
  TRY(hewn_column_begin_write(&data, NULL, store, position, HEWN_KIND_F64, 3, &error));
  ((double *)data)[0] = -5;
  EXPECT(hewn_complex_copy(&second, store, copy, NULL) == HEWN_ERR_BUSY);
  TRY(hewn_column_end_write(store, position, &error));

  EXPECT(!is_shared(position) && is_shared(find(copy, HEWN_TETRAHEDRA, "topology")));
  EXPECT(doubles(position, 3)[0] == -5);
  EXPECT(doubles(find(cube, HEWN_VERTICES, "position"), 3)[0] == 0);
  TRY(hewn_complex_destroy(store, copy, &error));
  EXPECT(available() == before);
}

static void instances_and_meta(HewnComplex cube) {
  EXPECT(describe(cube).rows[HEWN_INSTANCES] == 1);
  TRY(hewn_complex_resize(store, cube, HEWN_INSTANCES, 5, &error));
  HewnColumn transform = find(cube, HEWN_INSTANCES, "transform"), name;
  for (int at = 0; at < 5 * 16; at++) EXPECT(doubles(transform, 16)[at] == (at % 16 % 5 == 0));
  EXPECT(hewn_column_destroy(store, transform, NULL) == HEWN_ERR_PROTECTED);

  const char *text;
  TRY(hewn_column_create(&name, store, cube, HEWN_META, "name", HEWN_KIND_TEXT, 1, HEWN_ROLE_PLAIN,
                         "some cubes", &error));
  TRY(hewn_column_text(&text, NULL, store, name, 0, &error));
  EXPECT(strcmp(text, "some cubes") == 0);
  EXPECT(hewn_complex_resize(store, cube, HEWN_META, 2, NULL) == HEWN_ERR_PROTECTED);
}

typedef struct {
  char bytes[8192];
  size_t size;
} File;

// Keeps a terminator after the bytes.
static int32_t append(void *context, const void *bytes, size_t size) {
  File *file = context;
  if (size >= sizeof file->bytes - file->size) return 1;
  memcpy(file->bytes + file->size, bytes, size);
  file->size += size;
  return 0;
}

static void files_and_spreadsheets(HewnComplex cube) {
  static File msh, csv, json;
  HewnComplex read, surface;
  TRY(hewn_file_write(append, &msh, store, cube, HEWN_FORMAT_MSH, NULL, &arena, &error));
  TRY(hewn_file_read(&read, store, msh.bytes, msh.size, HEWN_FORMAT_MSH, NULL, &arena, &error));
  EXPECT(describe(read).rows[HEWN_TETRAHEDRA] == 6);

  TRY(hewn_complex_surface(&surface, store, read, &arena, &error));
  EXPECT(describe(surface).rows[HEWN_TRIANGLES] == 12);
  TRY(hewn_file_write_csv(append, &csv, store, surface, HEWN_TRIANGLES, &error));
  TRY(hewn_file_write_json(append, &json, store, surface, &error));
  EXPECT(strstr(csv.bytes, "parent") && strstr(json.bytes, "\"position\""));
  fputs(csv.bytes, stdout);
}

static void implicit_geometry(void) {
  HewnComplex ground;
  TRY(hewn_complex_create_implicit(&ground, store, HEWN_SHAPE_HALF_PLANE, &error));
  EXPECT(describe(ground).uid == 1 && doubles(find(ground, HEWN_INSTANCES, "N"), 3)[1] == 1);

  void *data;
  HewnColumn point = find(ground, HEWN_INSTANCES, "P");
  TRY(hewn_column_begin_write(&data, NULL, store, point, HEWN_KIND_F64, 3, &error));
  ((double *)data)[1] = -2;
  TRY(hewn_column_end_write(store, point, &error));

  HewnShape shape;
  TRY(hewn_complex_shape(&shape, store, ground, 0, &error));
  EXPECT(shape.centre[1] == -2);
}

int main(void) {
  TRY(hewn_store_create(&store, block, sizeof block, 8, &error));
  dimensions();
  HewnComplex cube = create(3);
  attributes(cube);
  clone_on_write(cube);
  files_and_spreadsheets(cube);
  instances_and_meta(cube);
  implicit_geometry();
  return 0;
}
