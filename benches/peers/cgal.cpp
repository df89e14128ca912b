// CGAL's planar remeshing, from a plain mesh as Hewn takes it.

#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Polygon_mesh_processing/remesh_planar_patches.h>
#include <CGAL/Surface_mesh.h>

using Point = CGAL::Exact_predicates_inexact_constructions_kernel::Point_3;
using Mesh = CGAL::Surface_mesh<Point>;

// Returns the number of triangles left, or 0 for a mesh that halfedges cannot hold. `corners` gets
// their corners, and may be null.
extern "C" size_t cgal_filter(double (*corners)[3], const float (*positions)[3], size_t vertices,
                              const uint32_t (*triangles)[3], size_t count, double cosine) {
  Mesh mesh, result;
  mesh.reserve(vertices, 3 * count / 2, count);
  for (auto p = positions; p < positions + vertices; p++) {
    mesh.add_vertex(Point((*p)[0], (*p)[1], (*p)[2]));
  }
  for (auto t = triangles; t < triangles + count; t++) {
    const Mesh::Vertex_index a((*t)[0]), b((*t)[1]), c((*t)[2]);
    if (mesh.add_face(a, b, c) == Mesh::null_face()) return 0;
  }
  CGAL::Polygon_mesh_processing::remesh_planar_patches(
      mesh, result, CGAL::parameters::cosine_of_maximum_angle(cosine));
  if (!corners) return result.number_of_faces();
  for (const auto face : result.faces()) {
    for (const auto vertex : result.vertices_around_face(result.halfedge(face))) {
      const Point &point = result.point(vertex);
      std::copy(point.cartesian_begin(), point.cartesian_end(), *corners++);
    }
  }
  return result.number_of_faces();
}
