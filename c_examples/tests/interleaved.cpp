// An interleaved vertex buffer is transformed in place, and the fields between stay as they were.

#include "../check.h"
#include <hewn.hpp>
#include <vector>

using Float3 = std::array<float, 3>;

struct Vertex {
  Float3 position;
  uint32_t colour;
  Float3 normal;
  float uv[2];
};

int main() {
  std::vector<Vertex> vertices;
  for (uint32_t i = 0; i < 1001; ++i) {
    const auto x = static_cast<float>(i);
    vertices.push_back({{x, 1, 2}, i, {1, 0, 0}, {x, -x}});
  }
  std::vector<uint16_t> triangles{0, 1, 2, 998, 999, 1000};

  HewnTransform mirror, shift, both;
  EXPECT(hewn::call(hewn_transform_scale, mirror, -1, 2, 3));
  EXPECT(hewn::call(hewn_transform_translate, shift, 0, 0, 10));
  EXPECT(hewn::call(hewn_transform_compose, both, shift, mirror));

  HewnBounds bounds;
  EXPECT(hewn::call(hewn_mesh_transform, hewn::coords_out(vertices, &Vertex::position),
                    hewn::coords_out(vertices, &Vertex::normal), hewn::indices_out(triangles),
                    bounds, 3, both));

  for (uint32_t i = 0; i < vertices.size(); ++i) {
    const Vertex &vertex = vertices[i];
    const auto x = static_cast<float>(i);
    EXPECT(vertex.position == Float3{-x, 2, 16} && vertex.normal == Float3{-1, 0, 0});
    EXPECT(vertex.colour == i && vertex.uv[0] == x && vertex.uv[1] == -x);
  }
  EXPECT(triangles == std::vector<uint16_t>{0, 2, 1, 998, 1000, 999});
  EXPECT(bounds.min[0] == -1000 && bounds.max[0] == 0 && bounds.max[2] == 16);
}
