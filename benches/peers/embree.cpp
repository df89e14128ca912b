// Embree's tree, rays and closest points.

#include <embree4/rtcore.h>
#include <glm/glm.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <cmath>
#include <cstdint>

namespace {

using glm::vec3;

struct Ray {
  vec3 origin, direction;
};

struct Tree {
  RTCScene scene;
  RTCGeometry geometry;
  const vec3 *positions;
  const glm::uvec3 *triangles;
};

// The Voronoi regions of the corners, then of the sides, then the face.
vec3 closest_on_triangle(vec3 point, vec3 a, vec3 b, vec3 c) {
  const vec3 ab = b - a, ac = c - a;
  const glm::vec2 at_a(dot(ab, point - a), dot(ac, point - a));
  if (at_a.x <= 0 && at_a.y <= 0) return a;
  const glm::vec2 at_b(dot(ab, point - b), dot(ac, point - b));
  if (at_b.x >= 0 && at_b.y <= at_b.x) return b;
  const glm::vec2 at_c(dot(ab, point - c), dot(ac, point - c));
  if (at_c.y >= 0 && at_c.x <= at_c.y) return c;
  const auto cross = [](glm::vec2 u, glm::vec2 v) { return u.x * v.y - u.y * v.x; };
  const vec3 weights(cross(at_b, at_c), cross(at_c, at_a), cross(at_a, at_b));
  if (weights.z <= 0 && at_a.x >= 0 && at_b.x <= 0) return a + ab * (at_a.x / (at_a.x - at_b.x));
  if (weights.y <= 0 && at_a.y >= 0 && at_c.y <= 0) return a + ac * (at_a.y / (at_a.y - at_c.y));
  const float from_b = at_b.y - at_b.x, from_c = at_c.x - at_c.y;
  if (weights.x <= 0 && from_b >= 0 && from_c >= 0) return mix(b, c, from_b / (from_b + from_c));
  return a + (ab * weights.y + ac * weights.z) / (weights.x + weights.y + weights.z);
}

bool shrink_to_triangle(RTCPointQueryFunctionArguments *arguments) {
  const Tree &tree = *static_cast<const Tree *>(arguments->userPtr);
  const glm::uvec3 corners = tree.triangles[arguments->primID];
  const vec3 point = glm::make_vec3(&arguments->query->x), *at = tree.positions;
  const float reach =
      distance(point, closest_on_triangle(point, at[corners.x], at[corners.y], at[corners.z]));
  if (!(reach < arguments->query->radius)) return false;
  arguments->query->radius = reach;
  return true;
}

} // namespace

extern "C" {

// Builds the tree again, or refits it if that is its quality.
void embree_update(Tree *tree) {
  rtcUpdateGeometryBuffer(tree->geometry, RTC_BUFFER_TYPE_VERTEX, 0);
  rtcCommitGeometry(tree->geometry);
  rtcCommitScene(tree->scene);
}

// The buffers are borrowed, and `positions` has one to spare at its end.
Tree *embree_create(const vec3 *positions, size_t vertices, const glm::uvec3 *triangles,
                    size_t count, RTCBuildQuality quality, RTCSceneFlags flags) {
  static const RTCDevice device = rtcNewDevice("threads=1");
  const RTCScene scene = rtcNewScene(device);
  const RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
  rtcSetSceneFlags(scene, flags);
  rtcSetSceneBuildQuality(scene,
                          quality == RTC_BUILD_QUALITY_REFIT ? RTC_BUILD_QUALITY_LOW : quality);
  rtcSetGeometryBuildQuality(geometry, quality);
  rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, positions, 0,
                             sizeof *positions, vertices);
  rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, triangles, 0,
                             sizeof *triangles, count);
  rtcAttachGeometry(scene, geometry);
  Tree *tree = new Tree{scene, geometry, positions, triangles};
  embree_update(tree);
  return tree;
}

void embree_destroy(Tree *tree) {
  rtcReleaseGeometry(tree->geometry);
  rtcReleaseScene(tree->scene);
  delete tree;
}

void embree_rays(float *reaches, const Tree *tree, const Ray *rays, size_t count) {
  for (size_t k = 0; k < count; k++) {
    const auto [o, d] = rays[k];
    RTCRayHit query;
    query.ray = {o.x, o.y, o.z, 0, d.x, d.y, d.z, 0, INFINITY, ~0u, 0, 0};
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(tree->scene, &query);
    reaches[k] = query.ray.tfar;
  }
}

// `count` is a multiple of 8.
void embree_packets(float *reaches, const Tree *tree, const Ray *rays, size_t count) {
  alignas(32) const int valid[8] = {-1, -1, -1, -1, -1, -1, -1, -1};
  RTCIntersectArguments arguments;
  rtcInitIntersectArguments(&arguments);
  arguments.flags = RTC_RAY_QUERY_FLAG_COHERENT;
  for (size_t first = 0; first < count; first += 8) {
    RTCRayHit8 query;
    RTCRay8 &to = query.ray;
    for (size_t k = 0; k < 8; k++) {
      const auto [o, d] = rays[first + k];
      to.org_x[k] = o.x, to.org_y[k] = o.y, to.org_z[k] = o.z;
      to.dir_x[k] = d.x, to.dir_y[k] = d.y, to.dir_z[k] = d.z;
      to.tnear[k] = 0, to.tfar[k] = INFINITY, to.time[k] = 0, to.mask[k] = ~0u, to.flags[k] = 0;
      query.hit.geomID[k] = RTC_INVALID_GEOMETRY_ID;
    }
    rtcIntersect8(valid, tree->scene, &query, &arguments);
    for (size_t k = 0; k < 8; k++) reaches[first + k] = to.tfar[k];
  }
}

void embree_closest(float *distances, Tree *tree, const vec3 *points, size_t count) {
  for (size_t k = 0; k < count; k++) {
    RTCPointQuery query{points[k].x, points[k].y, points[k].z, 0, INFINITY};
    RTCPointQueryContext context;
    rtcInitPointQueryContext(&context);
    rtcPointQuery(tree->scene, &query, &context, shrink_to_triangle, tree);
    distances[k] = query.radius;
  }
}
}
