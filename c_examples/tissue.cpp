// A rigid tool presses into a block of tetrahedra, and both are written to tissue.obj.
//
// The solver moves only the coarse block. Its boundary follows vertex to vertex and collides, and a
// finer skin, which is what is drawn, follows as points embedded in the tetrahedra.

#include "world.hpp"

constexpr double DT = 1.0 / 200, THICKNESS = 0.001, MARGIN = 0.005;
constexpr uint32_t WIDE = 8, HIGH = 4;
constexpr double CELL = 0.0125, WIDTH = WIDE * CELL, HEIGHT = HIGH * CELL;
constexpr double RADIUS = 0.015, LENGTH = 0.04, PRESS = 0.016;
constexpr Vec3 TIP{0.6 * WIDTH, HEIGHT + RADIUS + THICKNESS, 0.6 * WIDTH};
constexpr int FRAMES = 150;

struct Block {
  // Cuts each cell into the six tetrahedra round its diagonal.
  Block() {
    const uint32_t side = WIDE + 1, strides[3] = {1, side * side, side};
    for (uint32_t v = 0; v < side * side * (HIGH + 1); ++v) {
      const uint32_t x = v % side, z = v / side % side, y = v / strides[1];
      positions.push_back(Vec3{double(x), double(y), double(z)} * CELL);
      for (int axis = 0; axis < 3 && x < WIDE && y < HIGH && z < WIDE; ++axis) {
        const uint32_t a = strides[axis], b = strides[(axis + 1) % 3], c = strides[(axis + 2) % 3];
        tetrahedra.push_back({v, v + a, v + a + b, v + a + b + c});
        tetrahedra.push_back({v, v + a + c, v + a, v + a + b + c});
      }
    }
  }

  // The outer faces, on the same vertices.
  Surface boundary() const {
    Surface surface{positions, std::vector<Triangle>(4 * tetrahedra.size())};
    std::vector<char> scratch(hewn_mesh_surface_scratch(positions.size(), tetrahedra.size()));
    HewnIndicesOut faces = hewn::indices_out(surface.triangles);
    MUST(hewn_mesh_surface, faces, nullptr, nullptr, nullptr, hewn::coords(positions),
         hewn::indices<4>(tetrahedra), hewn::arena(scratch));
    surface.triangles.resize(faces.count);
    return surface;
  }

  std::vector<Vec3> positions;
  std::vector<Tetrahedron> tetrahedra;
};

// The six sides of the block, more finely divided.
Surface skin() {
  const Vec3 edges[3] = {{WIDTH, 0, 0}, {0, HEIGHT, 0}, {0, 0, WIDTH}};
  Surface skin;
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 out = edges[axis], a = edges[(axis + 1) % 3], b = edges[(axis + 2) % 3];
    skin.add_grid(20, [=](double u, double v) { return a * u + b * v; });
    skin.add_grid(20, [=](double u, double v) { return out + a * v + b * u; });
  }
  return skin;
}

// The least distance from the vertices of a complex to the tool, whose lower end is round `tip`.
double clearance(const World &world, HewnComplex handle, Vec3 tip) {
  HewnCoords view;
  MUST(hewn_complex_mesh, view, nullptr, world.store, handle, 0u);
  const Vec3 *positions = static_cast<const Vec3 *>(view.data);
  double least = INFINITY;
  for (const Vec3 *at = positions; at < positions + view.count; ++at) {
    const Vec3 on_axis{tip.x, std::clamp(at->y, tip.y, tip.y + LENGTH), tip.z};
    least = std::min(least, (*at - on_axis).length() - RADIUS);
  }
  return least;
}

int main() {
  World world({2, 1, 0, 0}, 5000, 200);
  const Block block;
  const Surface boundary = block.boundary();
  HewnComplex solid;
  MUST(hewn_complex_create, solid, world.store, 3u, hewn::coords(block.positions),
       hewn::indices<4>(block.tetrahedra));
  const HewnComplex visual = world.mesh(skin());
  const HewnObject tissue = world.add_object("tissue");
  world.add_geometry(tissue, solid, HEWN_USE_PHYSICS);
  world.add_geometry(tissue, world.mesh(boundary), HEWN_USE_COLLIDING, HEWN_MAP_VERTICES);
  world.add_geometry(tissue, visual, HEWN_USE_VISUAL, HEWN_MAP_EMBEDDED);

  Body body(world.open(solid), block.positions.size(), boundary.triangles, block.tetrahedra);
  for (size_t v = 0; block.positions[v].y == 0; ++v) body.pin(v);
  world.on(tissue, HEWN_STAGE_UPDATE, [&](auto &task) { body.predict(task.dt, {}); });
  world.on(tissue, HEWN_STAGE_SOLVE, [&](auto &) { body.solve(1, 0.03); });
  world.on(tissue, HEWN_STAGE_FINISH, [&](auto &task) { body.finish(task.dt, 10); });

  HewnShape capsule;
  MUST(hewn_shape_capsule, capsule, hewn::vec3(TIP), hewn::vec3(TIP + Vec3{0, LENGTH, 0}), RADIUS);
  const HewnObject tool =
      world.add_rigid("tool", capsule, Surface().add_capsule(TIP, LENGTH, RADIUS));
  double pressed = 0;
  world.on(tool, HEWN_STAGE_UPDATE, [&](auto &task) {
    pressed = std::min(PRESS, pressed + 0.03 * task.dt);
    HewnTransform pose;
    MUST(hewn_transform_translate, pose, 0.0, -pressed, 0.0);
    MUST(hewn_object_set_pose, task.scene, task.owner, pose);
  });
  world.collide(tissue, tool, MARGIN,
                [&](auto &task) { body.respond(task, nullptr, THICKNESS, 0); });

  const char *order = "tissue.update tool.update tissue+tool.detect tissue.solve "
                      "tissue+tool.respond tissue.finish ";
  const size_t set_up = allocations;
  double least_clearance = INFINITY, last_clearance = 0;
  for (int frame = 0; frame < FRAMES; ++frame) {
    EXPECT(world.advance(DT) == order);
    last_clearance = clearance(world, visual, TIP - Vec3{0, pressed, 0});
    least_clearance = std::min(least_clearance, last_clearance);
  }
  const size_t later = allocations - set_up;
  const double kept = body.volume() / (WIDTH * WIDTH * HEIGHT);
  world.save("tissue.obj");

  printf("%zu allocations in the set-up, %zu in %d frames\n", set_up, later, FRAMES);
  printf("pressed %.0f mm deep, the skin kept %.2f mm from the tool, and the block %.1f%% of its "
         "volume\n",
         1e3 * pressed, 1e3 * least_clearance, 100 * kept);
  EXPECT(later == 0);
  EXPECT(pressed == PRESS && least_clearance > THICKNESS / 2 && last_clearance < 2 * THICKNESS);
  EXPECT(std::abs(kept - 1) < 0.05);
}
