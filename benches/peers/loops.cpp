// The loops that a host would write with Eigen, GLM and the standard library.

#include <Eigen/Geometry>
#include <glm/glm.hpp>

#include <algorithm>
#include <cstdint>

extern "C" {

void eigen_bounds(Eigen::Vector3f box[2], const Eigen::Vector3f *points, size_t count) {
  Eigen::AlignedBox3f bounds;
  for (size_t k = 0; k < count; k++) bounds.extend(points[k]);
  box[0] = bounds.min(), box[1] = bounds.max();
}

void eigen_points(Eigen::Vector3f *__restrict out, const Eigen::Vector3f *points, size_t count,
                  const float *matrix) {
  const Eigen::Matrix3f linear(matrix);
  const Eigen::Vector3f shift(matrix + 9);
  for (size_t k = 0; k < count; k++) out[k] = linear * points[k] + shift;
}

void eigen_normals(Eigen::Vector3f *__restrict out, const Eigen::Vector3f *normals, size_t count,
                   const float *matrix) {
  const Eigen::Matrix3f linear = Eigen::Matrix3f(matrix).inverse().transpose();
  for (size_t k = 0; k < count; k++) out[k] = (linear * normals[k]).normalized();
}

void glm_bounds(glm::vec3 box[2], const glm::vec3 *points, size_t count) {
  glm::vec3 low(INFINITY), high(-INFINITY);
  for (size_t k = 0; k < count; k++) low = min(low, points[k]), high = max(high, points[k]);
  box[0] = low, box[1] = high;
}

void glm_points(glm::vec3 *__restrict out, const glm::vec3 *points, size_t count,
                const glm::mat4x3 *matrix) {
  for (size_t k = 0; k < count; k++) out[k] = *matrix * glm::vec4(points[k], 1);
}

void glm_normals(glm::vec3 *__restrict out, const glm::vec3 *normals, size_t count,
                 const glm::mat4x3 *matrix) {
  const glm::mat3 linear = transpose(inverse(glm::mat3(*matrix)));
  for (size_t k = 0; k < count; k++) out[k] = normalize(linear * normals[k]);
}

// Sorts polygons of up to 16 points by a key that rises with the angle, and fans them unchecked.
void sorted_fans(glm::uvec3 *triangles, const glm::vec2 *points, const uint32_t *sizes,
                 size_t count) {
  struct Key {
    float angle;
    uint32_t point;
  } keys[16];
  for (uint32_t first = 0; count > 0; count--, first += *sizes++) {
    const uint32_t size = *sizes;
    glm::vec2 centroid(0);
    for (uint32_t k = 0; k < size; k++) centroid += points[first + k];
    centroid /= size;
    for (uint32_t k = 0; k < size; k++) {
      const glm::vec2 way = points[first + k] - centroid;
      keys[k] = {std::copysign(1 - way.x / (std::abs(way.x) + std::abs(way.y)), way.y), first + k};
    }
    std::sort(keys, keys + size, [](Key a, Key b) { return a.angle < b.angle; });
    for (uint32_t k = 2; k < size; k++) {
      *triangles++ = {keys[0].point, keys[k - 1].point, keys[k].point};
    }
  }
}
}
