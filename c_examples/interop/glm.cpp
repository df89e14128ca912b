// GLM's vectors are read and written where they lie, and its matrices mean the same in Hewn.

#include "../check.h"
#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <hewn.hpp>
#include <vector>

struct Vertex {
  glm::vec4 position;
  glm::vec2 uv;
  glm::vec3 normal;
};

static void a_model_matrix_agrees() {
  const glm::mat4 moved = glm::translate(glm::mat4(1), {1, 2, 3});
  const glm::mat4 model = glm::scale(glm::rotate(moved, 0.5f, {1, 1, 0}), {-1, 2, 3});
  HewnTransform transform;
  EXPECT(hewn::call(hewn_transform_from_matrix, transform, hewn::mat4(model)));

  const Vertex before{{4, 5, 6, 1}, {7, 8}, {0, 0.6f, 0.8f}};
  std::vector<Vertex> vertices(19, before);
  std::vector<glm::uvec3> triangles{{0, 1, 2}};
  EXPECT(hewn::call(hewn_mesh_transform, hewn::coords_out(vertices, &Vertex::position),
                    hewn::coords_out(vertices, &Vertex::normal), hewn::indices_out(triangles),
                    nullptr, 3, transform));

  const glm::vec3 normal = glm::transpose(glm::inverse(glm::mat3(model))) * before.normal;
  for (const Vertex &vertex : vertices) {
    EXPECT(glm::distance(vertex.position, model * before.position) < 1e-5f);
    EXPECT(glm::distance(vertex.normal, glm::normalize(normal)) < 1e-5f && vertex.uv == before.uv);
  }
  EXPECT(triangles[0] == glm::uvec3(0, 2, 1));
}

static void a_camera_agrees() {
  const glm::dvec3 eye(3, 4, 5), target(0, 1, 0), up(0, 1, 0), point(1, 2, 3);
  HewnTransform view;
  EXPECT(hewn::call(hewn_transform_look_at, view, hewn::vec3(eye), hewn::vec3(target),
                    hewn::vec3(up), HEWN_RIGHT_HANDED));
  std::vector<glm::dvec3> points{point};
  EXPECT(hewn::call(hewn_points_transform, hewn::coords_out(points), nullptr, nullptr, view));
  const glm::dvec3 seen(glm::lookAtRH(eye, target, up) * glm::dvec4(point, 1));
  EXPECT(glm::distance(points[0], seen) < 1e-12);
}

int main() {
  a_model_matrix_agrees();
  a_camera_agrees();
}
