// Welding, meshes of triangles and of tetrahedra, and the filter.

#include "bits.h"

void welding(void) {
  const HewnCoords *points = cloud(1, 300, 3);
  for (int k = 0; k < 2; k++) {
    size_t count;
    CALL(hewn_points_weld, LIST(uint32_t), &count, coords_out(3), LIST(uint32_t), points, 0.25 * k,
         ARENA(hewn_points_weld_scratch, points->count));
    keep_number(count);
    CALL(hewn_mesh_remove_degenerate, LIST(uint32_t), points, NULL, 0.25 * k,
         ARENA(hewn_mesh_remove_degenerate_scratch, points->count / 3));
  }
  Mesh mesh = rock(2);
  size_t vertices = mesh.positions->count, triangles = mesh.simplices->count;
  CALL(hewn_mesh_neighbours, LIST(uint32_t), LIST(uint32_t), mesh.simplices, vertices,
       ARENA(hewn_mesh_neighbours_scratch, triangles, vertices));
  CALL(hewn_mesh_vertex_triangles, LIST(uint32_t), LIST(uint32_t), mesh.simplices, vertices,
       ARENA(hewn_mesh_vertex_triangles_scratch, triangles, vertices));
}

// What triangles and tetrahedra have in common.
static void examine(Mesh mesh, uint32_t corners) {
  const HewnCoords *positions = mesh.positions;
  const HewnIndices *simplices = mesh.simplices;
  size_t vertices = positions->count, count = simplices->count, parts;
  CALL(hewn_mesh_mass_properties, OUT(HewnMassProperties), positions, simplices, corners);
  CALL(hewn_mesh_lumped_volumes, LIST(double), positions, simplices, corners,
       ARENA(hewn_mesh_lumped_volumes_scratch, vertices));
  CALL(hewn_mesh_edges, indices_out(2), LIST(uint32_t), LIST(uint32_t), positions, simplices,
       corners, ARENA(hewn_mesh_edges_scratch, vertices, count, corners));
  CALL(hewn_mesh_parts, &parts, LIST(uint32_t), LIST(uint32_t), positions, simplices, corners,
       ARENA(hewn_mesh_parts_scratch, vertices, count));
  keep_number(parts);
  HewnValidation validation;
  CALL(hewn_mesh_validate, &validation, LIST(HewnFinding), positions, simplices, corners,
       ARENA(hewn_mesh_validate_scratch, vertices, count, corners));
  keep_number(validation.total);

  const HewnCoords two_positions[2] = {*positions, *moved(positions, distortion(1))};
  const HewnIndices two_simplices[2] = {*simplices, *simplices};
  HewnCoordsOut *merged = coords_out(3);
  HewnIndicesOut *wound = indices_out(corners);
  CALL(hewn_mesh_merge, merged, wound, two_positions, two_simplices, 2, corners,
       ARENA(hewn_mesh_merge_scratch, 2));
  wound->capacity = wound->count;
  CALL(hewn_mesh_orient, wound, LIST(uint32_t), read_coords(merged), NULL, corners,
       ARENA(hewn_mesh_orient_scratch, 2 * vertices, 2 * count, corners));

  const HewnTransform places[2] = {*motion(2), *distortion(3)};
  CALL(hewn_mesh_bake_instances, coords_out(3), coords_out(3), indices_out(corners), positions,
       cloud(4, vertices, 3), simplices, corners, places, 2);
}

void surfaces(void) {
  Mesh mesh = rock(5);
  examine(mesh, 3);
  CALL(hewn_mesh_area, OUT(double), mesh.positions, mesh.simplices);
  CALL(hewn_mesh_normals, coords_out(3), LIST(uint32_t), indices_out(3), mesh.positions,
       mesh.simplices, 0.7,
       ARENA(hewn_mesh_normals_scratch, mesh.positions->count, mesh.simplices->count));
  // A turned cube's points are nearly in six planes.
  const HewnCoords *points[2] = {cloud(6, 200, 3), moved(mesh.positions, motion(7))};
  for (size_t k = 0; k < 4; k++) {
    CALL(hewn_points_hull, indices_out(3), LIST(uint32_t), points[k / 2], 20 * (k % 2),
         ARENA(hewn_points_hull_scratch, points[k / 2]->count, 20 * (k % 2)));
  }
}

void volumes(void) {
  Mesh mesh = sponge(8);
  size_t vertices = mesh.positions->count, count = mesh.simplices->count;
  examine(mesh, 4);
  CALL(hewn_mesh_faces, indices_out(3), LIST(uint32_t), LIST(uint32_t), mesh.positions,
       mesh.simplices, ARENA(hewn_mesh_faces_scratch, vertices, count));
  CALL(hewn_mesh_surface, indices_out(3), LIST(uint32_t), LIST(uint32_t), LIST(uint8_t),
       mesh.positions, mesh.simplices, ARENA(hewn_mesh_surface_scratch, vertices, count));
}

static void filter(Mesh mesh, const HewnAppearance *looks, HewnFilterOptions options) {
  size_t vertices = mesh.positions->count;
  size_t triangles = mesh.simplices ? mesh.simplices->count : vertices / 3;
  CALL(hewn_mesh_filter, coords_out(3), indices_out(3), LIST(uint32_t), LIST(uint32_t),
       LIST(HewnBlend), OUT(HewnFilterReport), mesh.positions, mesh.simplices, looks, &options,
       ARENA(hewn_mesh_filter_scratch, vertices, triangles, looks ? 5 : 0));
}

void filtering(void) {
  Mesh cube = {moved(cube_soup(3, true), motion(1)), NULL};
  filter(cube, NULL, (HewnFilterOptions){.tolerance = 0});
  filter(cube, NULL, (HewnFilterOptions){.exact = 1});
  filter(cube, appearance(cube.positions), (HewnFilterOptions){.normal_angle = 0.1});
  filter(rock(2), NULL, (HewnFilterOptions){.tolerance = 0});
  filter(rock(3), NULL, (HewnFilterOptions){.tolerance = 0.2, .scale = {1, 2, 0.5}});
  filter((Mesh){cloud(4, 150, 3), NULL}, NULL, (HewnFilterOptions){.tolerance = 0.1});
}
