// Each kind of container gives the same view, and a shape that does not fit is an error.

#include "../check.h"
#include <cstring>
#include <hewn.hpp>
#include <vector>

struct Point {
  double x, y, z;
};

static bool has_the_right_bounds(const HewnCoords &points) {
  HewnBounds bounds;
  return hewn::call(hewn_points_bounds, bounds, points) &&
         hewn::vec3(bounds.min) == hewn::vec3(1, -5, 3) &&
         hewn::vec3(bounds.max) == hewn::vec3(Point{4, 2, 6});
}

static void views_agree() {
  const float rows[2][3] = {{1, 2, 3}, {4, -5, 6}};
  const std::array<std::array<float, 4>, 2> padded{{{1, 2, 3, 99}, {4, -5, 6, 99}}};
  EXPECT(has_the_right_bounds(hewn::coords(rows)));
  EXPECT(has_the_right_bounds(hewn::coords(padded)));
  EXPECT(has_the_right_bounds(hewn::coords(std::vector<double>{1, 2, 3, 4, -5, 6})));
  EXPECT(has_the_right_bounds(hewn::coords(std::vector<Point>{{1, 2, 3}, {4, -5, 6}})));

  HewnTransform identity;
  EXPECT(hewn::call(hewn_transform_identity, identity));
  std::vector<Point> room(5);
  HewnCoordsOut out = hewn::coords_out(room);
  EXPECT(hewn::call(hewn_points_transform, out, nullptr, hewn::coords(rows), identity));
  EXPECT(out.count == 2 && has_the_right_bounds(hewn::written(out)));
}

static void wrong_shapes_are_refused() {
  HewnBounds bounds;
  EXPECT(hewn::call(hewn_points_bounds, bounds, hewn::coords(std::vector<Point>{})));
  const std::vector<float> four(4);
  EXPECT(!hewn::call(hewn_points_bounds, bounds, hewn::coords(four)));
  EXPECT(!hewn::call(hewn_points_bounds, bounds, hewn::coords<2>(four)));
}

static void errors_are_worded() {
  HewnTransform flat;
  const hewn::Status status = hewn::call(hewn_transform_scale, flat, 1, 0, 1);
  EXPECT(status.status == HEWN_ERR_SINGULAR && std::strlen(status.message().c_str()) > 10);
}

int main() {
  views_agree();
  wrong_shapes_are_refused();
  errors_are_worded();
}
