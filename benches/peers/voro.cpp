// Voro++'s cells, with the vertices, faces and neighbours that Hewn gives.

#include <voro++/voro++.hh>

#include <cmath>
#include <vector>

// The cells lie in the cube from -1 to 1. `volumes` gets that of each, and may be null.
extern "C" void voro_cells(double *volumes, const double (*sites)[3], size_t count) {
  const int blocks = static_cast<int>(std::cbrt(count / voro::optimal_particles) + 1);
  voro::container box(-1, 1, -1, 1, -1, 1, blocks, blocks, blocks, false, false, false, 8);
  for (size_t k = 0; k < count; k++) box.put(k, sites[k][0], sites[k][1], sites[k][2]);
  voro::c_loop_all each(box);
  voro::voronoicell_neighbor cell;
  std::vector<double> vertices;
  std::vector<int> corners, neighbours;
  for (bool more = each.start(); more; more = each.inc()) {
    if (!box.compute_cell(cell, each)) continue;
    cell.vertices(each.x(), each.y(), each.z(), vertices);
    cell.face_vertices(corners);
    cell.neighbors(neighbours);
    if (volumes) volumes[each.pid()] = cell.volume();
  }
}
