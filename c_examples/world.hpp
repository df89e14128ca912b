// What cloth.cpp and tissue.cpp share besides the solver: a store with a scene, simple surfaces,
// and the means to check the order of steps and the use of the heap.

#ifndef HEWN_EXAMPLES_WORLD_HPP
#define HEWN_EXAMPLES_WORLD_HPP

#include "check.h"
#include "solver.hpp"

#include <hewn.hpp>

#include <deque>
#include <functional>
#include <string>

inline size_t allocations = 0;

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define __SANITIZE_ADDRESS__ 1
#endif
#endif

// With glibc it counts the library's allocations too, and elsewhere those of C++.
#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__)
extern "C" void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t);
extern "C" void *malloc(size_t size) noexcept { return ++allocations, __libc_malloc(size); }
extern "C" void *calloc(size_t count, size_t size) noexcept {
  return ++allocations, __libc_calloc(count, size);
}
#else
void *operator new(size_t size) { return ++allocations, malloc(size); }
void operator delete(void *memory) noexcept { free(memory); }
void operator delete(void *memory, size_t) noexcept { free(memory); }
#endif

#define MUST(...)                                                                                  \
  do {                                                                                             \
    const hewn::Status status = hewn::call(__VA_ARGS__);                                           \
    if (!status) fail_at(&status, __FILE__, __LINE__);                                             \
  } while (0)

struct Surface {
  std::vector<Vec3> positions;
  std::vector<Triangle> triangles;

  // Adds a grid whose points are `place(u, v)`, for u and v from 0 to 1.
  Surface &add_grid(uint32_t cells, const std::function<Vec3(double, double)> &place) {
    for (uint32_t i = 0, side = cells + 1; i < side * side; ++i) {
      const uint32_t u = i / side, v = i % side, at = static_cast<uint32_t>(positions.size());
      positions.push_back(place(double(u) / cells, double(v) / cells));
      if (u == cells || v == cells) continue;
      triangles.push_back({at, at + 1, at + side + (u + v) % 2});
      triangles.push_back({at + 1 - (u + v) % 2, at + side + 1, at + side});
    }
    return *this;
  }

  // Adds an upright capsule, which is a ball if its axis has no length.
  Surface &add_capsule(Vec3 bottom, double length, double radius) {
    return add_grid(23, [=](double u, double v) {
      const double pi = std::acos(-1.0), ring = std::sin(pi * u);
      const Vec3 out{ring * std::cos(2 * pi * v), std::cos(pi * u), ring * std::sin(2 * pi * v)};
      return bottom + out * radius + Vec3{0, u < 0.5 ? length : 0, 0};
    });
  }
};

class World {
public:
  using Step = std::function<void(const HewnTask &)>;

  World(HewnSceneCapacity capacity, size_t elements, size_t contacts) {
    size_t bytes;
    MUST(hewn_scene_size, bytes, capacity, elements, contacts);
    block_.resize(hewn_store_size(32, 32, bytes + (1 << 20)));
    MUST(hewn_store_create, store, block_.data(), block_.size(), size_t{32});
    MUST(hewn_scene_create, scene, store, capacity);
    ran_.reserve(1024);
  }

  HewnComplex mesh(const Surface &surface) {
    HewnComplex mesh;
    MUST(hewn_complex_create, mesh, store, 2u, hewn::coords(surface.positions),
         hewn::indices(surface.triangles));
    return mesh;
  }

  HewnObject add_object(const char *name) {
    HewnObject object;
    MUST(hewn_scene_add_object, object, scene, name, nullptr, nullptr);
    return object;
  }

  // A map follows the object's first geometry.
  void add_geometry(HewnObject object, HewnComplex handle, uint32_t uses,
                    uint32_t map = HEWN_MAP_NONE) {
    MUST(hewn_object_add_geometry, scene, object,
         HewnGeometry{handle, uses, 0, map, 0, nullptr, 0});
  }

  // An object that collides as `shape` and is drawn as `looks`.
  HewnObject add_rigid(const char *name, const HewnShape &shape, const Surface &looks) {
    HewnComplex solid;
    MUST(hewn_complex_from_shape, solid, store, shape);
    const HewnObject object = add_object(name);
    add_geometry(object, solid, HEWN_USE_COLLIDING);
    add_geometry(object, mesh(looks), HEWN_USE_VISUAL, HEWN_MAP_RIGID);
    return object;
  }

  void on(HewnObject object, uint32_t stage, Step body) {
    HewnStep step;
    MUST(hewn_object_step, step, scene, object, stage);
    on(step, std::move(body));
  }

  HewnCollision collide(HewnObject a, HewnObject b, double margin, Step respond) {
    HewnCollision collision;
    MUST(hewn_scene_add_collision, collision, scene, a, b, margin, nullptr, nullptr);
    on(collision.detect, [](const HewnTask &) {});
    on(collision.respond, std::move(respond));
    return collision;
  }

  // Opens the positions of a complex for a solver, until `save`.
  Vec3 *open(HewnComplex handle) {
    HewnColumn &column = open_.emplace_back();
    void *positions;
    MUST(hewn_column_find, column, store, handle, uint32_t{HEWN_VERTICES}, "position");
    MUST(hewn_column_begin_write, positions, nullptr, store, column, uint32_t{HEWN_KIND_F64}, 3u);
    return static_cast<Vec3 *>(positions);
  }

  // Runs a frame, and gives the labels of the steps that have called back, each with a space.
  const std::string &advance(double dt) {
    ran_.clear();
    const hewn::Status status = hewn::call(hewn_scene_advance, scene, dt);
    for (auto &callback : callbacks_) callback.rethrow();
    if (!status) fail_at(&status, __FILE__, __LINE__);
    return ran_;
  }

  // Writes the visual geometry of every object, as it stands, to one file.
  void save(const char *path) {
    for (HewnColumn column : std::exchange(open_, {})) MUST(hewn_column_end_write, store, column);
    std::array<HewnObject, 8> objects;
    HewnBuffer listed = hewn::buffer(objects);
    MUST(hewn_scene_objects, listed, scene);
    std::vector<HewnComplex> parts(listed.count);
    for (size_t i = 0; i < parts.size(); ++i) {
      MUST(hewn_object_geometries, HewnBuffer{&parts[i], 1, 0}, scene, objects[i],
           uint32_t{HEWN_USE_VISUAL});
      MUST(hewn_complex_bake, parts[i], store, parts[i]);
    }
    HewnComplex whole;
    size_t bytes;
    MUST(hewn_complex_merge, whole, store, parts, parts.size());
    MUST(hewn_file_write_scratch, bytes, store, whole);
    std::vector<char> scratch(bytes);
    FILE *file = fopen(path, "wb");
    EXPECT(file);
    hewn::Callback sink(
        [&](const void *data, size_t size) { return fwrite(data, 1, size, file) == size; });
    MUST(hewn_file_write, sink, sink.user(), store, whole, hewn_file_format(path), nullptr,
         hewn::arena(scratch));
    EXPECT(fclose(file) == 0);
  }

  HewnStore *store;
  HewnScene *scene;

private:
  void on(HewnStep step, Step body) {
    auto &callback = callbacks_.emplace_back([this, body](const HewnTask *task) {
      char label[192];
      MUST(hewn_step_label, hewn::buffer(label), scene, task->step);
      ran_.append(label).append(" ");
      body(*task);
    });
    MUST(hewn_step_set_callback, scene, step, callback, callback.user());
  }

  std::vector<char> block_;
  std::vector<HewnColumn> open_;
  // A `hewn::Callback` keeps exceptions from unwinding through the scene, and must not move.
  std::deque<hewn::Callback<std::function<void(const HewnTask *)>>> callbacks_;
  std::string ran_;
};

#endif
