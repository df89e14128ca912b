// A scene with each kind of map and collision, run by Hewn and then step by step.

#include "bits.h"

static int32_t keep_task(void *user, const HewnTask *task) {
  (void)user;
  keep(&task->dt, sizeof task->dt);
  keep(task->contacts, task->contact_count * sizeof *task->contacts);
  if (task->event) keep(task->event->data, sizeof task->event->data);
  return 0;
}

static HewnObject add_object(HewnScene *scene, const char *name, const HewnGeometry *geometries,
                             size_t count) {
  HewnObject object, found;
  HewnBuffer handles = {.data = NEW(HewnComplex, count), .capacity = count};
  CALL(hewn_scene_add_object, &object, scene, name, keep_task, NULL);
  for (size_t k = 0; k < count; k++) CALL(hewn_object_add_geometry, scene, object, geometries + k);
  CALL(hewn_object_listen, scene, object, keep_task, NULL);
  CALL(hewn_object_geometries, &handles, scene, object, HEWN_USE_VISUAL);
  CALL(hewn_scene_find_object, &found, scene, name);
  EXPECT(found == object);
  keep_number(handles.count);
  return object;
}

// Handles are not results, so lists of them are kept by name.
static HewnBuffer handles(void) { return (HewnBuffer){.data = NEW(uint64_t, 64), .capacity = 64}; }

static void keep_label(const HewnScene *scene, HewnStep step, size_t place) {
  HewnBuffer label = {.data = OUTS(char, 256), .capacity = 192};
  label.data = (char *)label.data + place;
  CALL(hewn_step_label, &label, scene, step);
}

static void run_by_hand(HewnScene *scene) {
  HewnBuffer order = handles(), earlier = handles();
  CALL(hewn_scene_order, &order, scene);
  CALL(hewn_scene_begin, scene, 0.02);
  for (size_t k = 0; k < order.count; k++) {
    HewnStep step = ((HewnStep *)order.data)[k];
    HewnCallback callback;
    HewnTask task;
    void *user;
    keep_label(scene, step, k);
    CALL(hewn_step_dependencies, &earlier, scene, step);
    keep_number(earlier.count);
    CALL(hewn_step_start, &callback, &user, &task, scene, step);
    if (callback) callback(user, &task);
  }
  CALL(hewn_scene_end, scene);
}

static void rewire(HewnScene *scene, HewnObject a, HewnObject b) {
  HewnInteraction spring;
  HewnStep solve, finish, pull;
  CALL(hewn_object_step, &solve, scene, a, HEWN_STAGE_SOLVE);
  CALL(hewn_object_step, &finish, scene, b, HEWN_STAGE_FINISH);
  CALL(hewn_scene_add_interaction, &spring, scene, a, b);
  CALL(hewn_scene_add_step, &pull, scene, spring, "pull", NULL, NULL, solve, 0);
  CALL(hewn_step_set_callback, scene, pull, keep_task, NULL);
  CALL(hewn_scene_connect, scene, pull, finish);
  REFUSE(hewn_scene_connect, scene, finish, solve);
  CALL(hewn_scene_cycle, LIST(char), scene);
  CALL(hewn_scene_dot, LIST(char), scene);
  run_by_hand(scene);
  CALL(hewn_scene_disconnect, scene, pull, finish);
  CALL(hewn_scene_remove_step, scene, pull);
  CALL(hewn_scene_remove_interaction, scene, spring);
}

static void describe(const HewnScene *scene, HewnInteraction collision) {
  HewnBuffer objects = handles();
  const HewnContact *contacts;
  size_t count;
  CALL(hewn_interaction_contacts, &contacts, &count, scene, collision);
  keep(contacts, count * sizeof *contacts);
  CALL(hewn_scene_objects, &objects, scene);
  CALL(hewn_object_name, LIST(char), scene, *(HewnObject *)objects.data);
  CALL(hewn_scene_info, OUT(HewnSceneInfo), scene);
}

void scenes(void) {
  const HewnSceneCapacity capacity = {.objects = 3, .interactions = 4, .steps = 1, .events = 2};
  HewnStore *store = new_store();
  HewnScene *scene;
  HewnComplex plane;
  size_t size;
  CALL(hewn_scene_size, &size, &capacity, 500, 500);
  CALL(hewn_scene_create, &scene, store, &capacity);
  CALL(hewn_complex_create_implicit, &plane, store, HEWN_SHAPE_HALF_PLANE);

  enum { SEEN = HEWN_USE_VISUAL, FELT = HEWN_USE_COLLIDING };
  const Mesh dust = {cloud(1, 20, 3), NULL};
  const Mesh blade = {cloud(2, 4, 3), indices((uint32_t[]){0, 1, 2, 0, 2, 3}, 2)};
  const HewnGeometry parts[6] = {
      {.handle = new_complex(store, sponge(3), 3), .uses = HEWN_USE_PHYSICS},
      {.handle = new_complex(store, rock(4), 2), .uses = FELT, .map = HEWN_MAP_EMBEDDED},
      {.handle = new_complex(store, dust, 0), .uses = SEEN, .map = HEWN_MAP_VERTICES},
      {.handle = new_complex(store, blade, 2), .uses = FELT, .is_rigid = 1},
      {.handle = new_complex(store, dust, 0), .uses = SEEN, .map = HEWN_MAP_RIGID},
      {.handle = plane, .uses = FELT}};
  HewnObject body = add_object(scene, "body", parts, 3);
  HewnObject tool = add_object(scene, "tool", parts + 3, 2);
  HewnObject ground = add_object(scene, "ground", parts + 5, 1);
  HewnCollision collision;
  CALL(hewn_scene_add_collision, &collision, scene, body, ground, 0.01, keep_task, NULL);
  CALL(hewn_scene_add_collision, &collision, scene, body, body, 0.01, keep_task, NULL);
  CALL(hewn_scene_add_collision, &collision, scene, tool, body, 0.05, keep_task, NULL);

  CALL(hewn_complex_transform, store, parts[0].handle, distortion(5));
  CALL(hewn_object_set_pose, scene, tool, motion(6));
  CALL(hewn_scene_post, scene, &(HewnEvent){.kind = 1, .to = tool, .data = {number(7)}});
  CALL(hewn_scene_advance, scene, 0.01);
  rewire(scene, body, tool);
  describe(scene, collision.interaction);
  for (int k = 0; k < 6; k++) keep_complex(store, parts[k].handle);
  CALL(hewn_scene_remove_object, scene, body);
  CALL(hewn_scene_destroy, scene);
}
