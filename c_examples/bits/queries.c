// Trees: rays, distances and pairs.

#include "bits.h"

static const size_t CORNERS[5] = {3, 1, 2, 4, 2};

static const HewnTree *plant(uint32_t kind, Mesh mesh, const HewnTransform *place) {
  size_t count = mesh.simplices ? mesh.simplices->count : mesh.positions->count / CORNERS[kind];
  size_t size = ASK(hewn_tree_size, kind, count, mesh.positions->scalar);
  uint32_t build = variant();
  HewnTree *tree = NEW(HewnTree, 1);
  *tree = (HewnTree){take(size), size, place};
  CALL(hewn_tree_build, tree, kind, mesh.positions, mesh.simplices, build,
       ARENA(hewn_tree_build_scratch, count, build));
  CALL(hewn_tree_bounds, OUT(HewnBounds), tree);
  return tree;
}

static const HewnTree *scatter(uint32_t kind, unsigned key) {
  return plant(kind, (Mesh){cloud(key, 16 * CORNERS[kind], 3), NULL}, NULL);
}

// The lists here are short, and a round has too many for full-sized ones.
static HewnBuffer *short_list(size_t element_size) {
  enum { ROOM = 256 };
  HewnBuffer *list = NEW(HewnBuffer, 1);
  *list = (HewnBuffer){.data = values_out(ROOM * element_size), .capacity = ROOM};
  return list;
}

static const HewnHit *cast(const HewnTree *tree, const HewnRay *beams, size_t count) {
  HewnHit *hits = OUTS(HewnHit, count);
  CALL(hewn_tree_first_hits, hits, tree, beams, count);
  CALL(hewn_tree_any_hits, OUTS(uint32_t, count), tree, beams, count);
  for (const HewnRay *beam = beams; beam < beams + count; beam++) {
    CALL(hewn_tree_first_hit, OUT(HewnHit), tree, beam);
    CALL(hewn_tree_any_hit, OUT(uint32_t), tree, beam);
  }
  for (const HewnRay *beam = beams; beam < beams + count; beam += 8) {
    HewnBuffer *all = short_list(sizeof(HewnHit));
    CALL(hewn_tree_all_hits, all, tree, beam, ARENA(hewn_tree_all_hits_scratch, all->capacity));
  }
  return hits;
}

static void shade(Mesh mesh, const HewnTransform *place, const HewnHit *hit, const HewnRay *beam) {
  HewnSurfaceHit *surface = OUT(HewnSurfaceHit);
  CALL(hewn_hit_surface, surface, hit, mesh.positions, mesh.simplices, mesh.positions,
       cloud(1, mesh.positions->count, 2), place);
  CALL(hewn_hit_spawn, OUT(HewnRay), surface, direction(2));
  CALL(hewn_hit_spawn_to, OUT(HewnRay), surface, (double[]){5, 4, 3});
  CALL(hewn_hit_footprint, OUT(HewnFootprint), surface, beam, differential(beam));
}

static void cast_among(const HewnTree *tree, const HewnRay *beams, size_t count) {
  HewnTree instances[3];
  HewnBounds *boxes = OUTS(HewnBounds, 3);
  for (unsigned k = 0; k < 3; k++) {
    instances[k] = (HewnTree){tree->memory, tree->size, motion(k)};
    CALL(hewn_tree_bounds, boxes + k, instances + k);
  }
  HewnCoords corners = {.data = boxes, .count = 6, .scalar = HEWN_F64};
  const HewnTree *top = plant(HEWN_TREE_BOXES, (Mesh){&corners, NULL}, NULL);
  for (const HewnRay *beam = beams; beam < beams + count; beam++) {
    CALL(hewn_tree_first_hit_among, OUT(HewnHit), OUT(uint32_t), top, instances, 3, beam);
  }
}

void rays(void) {
  // The first half run close together, as those of a camera do.
  enum { COUNT = 35 };
  HewnRay *beams = NEW(HewnRay, COUNT);
  for (unsigned k = 0; k < COUNT; k++) {
    beams[k] = *ray(k < 16 ? 0 : k);
    if (k < 16) beams[k].direction[1] += k / 128.0;
  }
  Mesh mesh = rock(3);
  const HewnTree *tree = plant(HEWN_TREE_TRIANGLES, mesh, distortion(4));
  const HewnHit *hits = cast(tree, beams, COUNT);
  for (size_t k = 0; k < COUNT; k++) {
    if (hits[k].element != HEWN_NONE) shade(mesh, tree->transform, hits + k, beams + k);
  }
  cast_among(tree, beams, COUNT);
  cast(plant(HEWN_TREE_TRIANGLES, mesh, NULL), beams, COUNT);
  CALL(hewn_tree_refit, tree, rock(5).positions, mesh.simplices);
  cast(tree, beams, COUNT);
  cast(plant(HEWN_TREE_TETRAHEDRA, sponge(6), NULL), beams, COUNT);
  cast(scatter(HEWN_TREE_BOXES, 7), beams, COUNT);
}

static void approach(const HewnTree *tree, unsigned key) {
  const double *at = point(key);
  const HewnBounds region = {{at[0], at[1], at[2]}, {at[0] + 0.5, at[1] + 0.25, at[2] + 1}};
  HewnBuffer *boxed = short_list(sizeof(uint32_t)), *near = short_list(sizeof(uint32_t));
  CALL(hewn_tree_closest_point, OUT(HewnClosest), tree, at, FAR);
  CALL(hewn_tree_in_box, boxed, tree, &region, ARENA(hewn_tree_in_box_scratch, boxed->capacity));
  CALL(hewn_tree_in_sphere, near, tree, at, 0.5,
       ARENA(hewn_tree_in_sphere_scratch, near->capacity));
  CALL(hewn_tree_sweep_sphere, OUT(double), OUT(HewnContact), tree, ray(key)->origin, at, 0.125);
}

void proximity(void) {
  const HewnTree *trees[6] = {plant(HEWN_TREE_TRIANGLES, rock(1), NULL),
                              plant(HEWN_TREE_TRIANGLES, rock(2), distortion(3)),
                              plant(HEWN_TREE_TETRAHEDRA, sponge(4), motion(5)),
                              scatter(HEWN_TREE_BOXES, 6),
                              scatter(HEWN_TREE_POINTS, 7),
                              scatter(HEWN_TREE_SEGMENTS, 8)};
  for (unsigned key = 10; key < 82; key++) {
    unsigned k = key % 6;
    const double *at = point(key);
    approach(trees[k], key);
    if (k < 4) CALL(hewn_tree_contains, OUT(uint32_t), trees[k], at);
    if (k < 2) CALL(hewn_tree_signed_distance, OUT(HewnClosest), trees[k], at, FAR, key / 6 % 2);
    else if (k < 4) CALL(hewn_tree_locate, OUT(uint32_t), OUTS(double, 4), trees[k], at);
  }
}

static void pair(const HewnTree *a, const HewnTree *b, double margin) {
  HewnBuffer *found = list_out(2 * sizeof(uint32_t));
  CALL(hewn_tree_pairs, found, a, b, margin, ARENA(hewn_tree_pairs_scratch, found->capacity));
}

static void touch(const HewnTree *a, const HewnTree *b) {
  HewnBuffer *contacts = LIST(HewnContact);
  pair(a, b, 0);
  CALL(hewn_tree_contacts, contacts, a, b, 0.03125,
       ARENA(hewn_tree_contacts_scratch, contacts->capacity));
  if (b) CALL(hewn_tree_closest_contact, OUT(HewnContact), a, b, FAR);
}

void pairs(void) {
  const HewnTree *cube = plant(HEWN_TREE_TRIANGLES, (Mesh){cube_soup(1, true), NULL}, motion(1));
  const HewnTree *shards = scatter(HEWN_TREE_TRIANGLES, 2), *wires = scatter(HEWN_TREE_SEGMENTS, 3);
  touch(cube, shards);
  touch(cube, NULL);
  touch(shards, NULL);
  touch(wires, shards);
  touch(wires, NULL);
  touch(scatter(HEWN_TREE_POINTS, 4), cube);
  pair(scatter(HEWN_TREE_TETRAHEDRA, 5), cube, 0);
  pair(scatter(HEWN_TREE_BOXES, 6), wires, 0.125);

  HewnShape *capsule = OUT(HewnShape);
  HewnBuffer *contacts = LIST(HewnContact);
  CALL(hewn_shape_capsule, capsule, point(7), point(8), 0.5);
  CALL(hewn_tree_shape_contacts, contacts, cube, capsule, 0.125,
       ARENA(hewn_tree_contacts_scratch, contacts->capacity));
}
