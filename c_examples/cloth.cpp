// Two cloths fall on a ball and a floor, and are written to cloth.obj.
//
// Each cloth is three steps of a position-based solver. Each collision inserts its detection after
// the tentative positions, and its response after the inner constraints.

#include "world.hpp"

constexpr double DT = 1.0 / 400, THICKNESS = 0.015, MARGIN = 2 * THICKNESS, FRICTION = 0.6;
constexpr double RADIUS = 0.25;
constexpr Vec3 CENTRE{0, RADIUS, 0}, GRAVITY{0, -9.81, 0};
constexpr int FRAMES = 400;

// A level square over the origin.
Surface square(uint32_t cells, double width, double height, double turn) {
  const Vec3 across{std::cos(turn), 0, std::sin(turn)}, along{-across.z, 0, across.x};
  return Surface().add_grid(cells, [=](double u, double v) {
    return (across * (u - 0.5) + along * (v - 0.5)) * width + Vec3{0, height, 0};
  });
}

struct Cloth {
  Cloth(World &world, const char *name, const Surface &rest)
      : object(world.add_object(name)), mesh(world.mesh(rest)), count(rest.positions.size()),
        positions(world.open(mesh)), body(positions, count, rest.triangles) {
    world.add_geometry(object, mesh, HEWN_USE_PHYSICS | HEWN_USE_COLLIDING | HEWN_USE_VISUAL);
    world.on(object, HEWN_STAGE_UPDATE, [this](auto &task) { body.predict(task.dt, GRAVITY); });
    world.on(object, HEWN_STAGE_SOLVE, [this](auto &) { body.solve(2, 0.4); });
    world.on(object, HEWN_STAGE_FINISH, [this](auto &task) { body.finish(task.dt, 5); });
  }

  HewnCollision collide(World &world, HewnObject other, Body *other_body = nullptr) {
    return world.collide(object, other, MARGIN, [this, other_body](auto &task) {
      body.respond(task, other_body, THICKNESS, FRICTION);
    });
  }

  // The least height of a vertex above the ball, and above the floor.
  std::array<double, 2> clearances() const {
    std::array<double, 2> least{INFINITY, INFINITY};
    for (const Vec3 *at = positions; at < positions + count; ++at) {
      least = {std::min(least[0], (*at - CENTRE).length() - RADIUS), std::min(least[1], at->y)};
    }
    return least;
  }

  HewnObject object;
  HewnComplex mesh;
  size_t count;
  Vec3 *positions;
  Body body;
};

// The distance between the cloths when the collision last looked. It is negative if they crossed.
double gap(const World &world, const HewnCollision &collision) {
  const HewnContact *contacts;
  size_t count;
  MUST(hewn_interaction_contacts, contacts, count, world.scene, collision.interaction);
  double least = INFINITY;
  for (size_t i = 0; i < count; ++i) least = std::min(least, -contacts[i].depth);
  return least;
}

int main() {
  World world({4, 5, 0, 0}, 1000, 6000);
  Cloth lower(world, "lower", square(16, 1.25, 0.53, 0));
  Cloth upper(world, "upper", square(10, 0.65, 0.6, 0.6));
  HewnShape sphere, plane;
  MUST(hewn_shape_sphere, sphere, hewn::vec3(CENTRE), RADIUS);
  MUST(hewn_shape_half_plane, plane, hewn::vec3(0, 0, 0), hewn::vec3(0, 1, 0));
  const HewnObject ball = world.add_rigid("ball", sphere, Surface().add_capsule(CENTRE, 0, RADIUS));
  const HewnObject floor = world.add_rigid("floor", plane, square(1, 1.4, 0, 0));

  // Responses run in the order of their adding, so the solids have the last word.
  const HewnCollision between = lower.collide(world, upper.object, &upper.body);
  for (Cloth *cloth : {&lower, &upper}) {
    for (HewnObject solid : {ball, floor}) cloth->collide(world, solid);
  }

  const char *order = "lower.update upper.update "
                      "lower+upper.detect lower+ball.detect lower+floor.detect lower.solve "
                      "upper+ball.detect upper+floor.detect upper.solve "
                      "lower+upper.respond lower+ball.respond lower+floor.respond lower.finish "
                      "upper+ball.respond upper+floor.respond upper.finish ";
  const size_t set_up = allocations;
  double least_clearance = INFINITY, least_gap = INFINITY;
  for (int frame = 0; frame < FRAMES; ++frame) {
    EXPECT(world.advance(DT) == order);
    for (const Cloth *cloth : {&lower, &upper}) {
      for (double clearance : cloth->clearances())
        least_clearance = std::min(least_clearance, clearance);
    }
    least_gap = std::min(least_gap, gap(world, between));
  }
  const size_t later = allocations - set_up;
  const auto [above_ball, above_floor] = lower.clearances();
  world.save("cloth.obj");

  printf("%zu allocations in the set-up, %zu in %d frames\n", set_up, later, FRAMES);
  printf("cloths %.1f mm thick kept %.1f mm from the solids and %.1f mm from each other\n",
         1e3 * THICKNESS, 1e3 * least_clearance, 1e3 * least_gap);
  EXPECT(later == 0);
  EXPECT(least_clearance > THICKNESS / 2 && least_gap > 0);
  EXPECT(above_ball < MARGIN && above_floor < MARGIN && gap(world, between) < MARGIN);
}
