// A small position-based solver, which cloth.cpp and tissue.cpp plug into a scene.

#ifndef HEWN_EXAMPLES_SOLVER_HPP
#define HEWN_EXAMPLES_SOLVER_HPP

#include <hewn.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <vector>

struct Vec3 {
  double x, y, z;

  Vec3 operator+(Vec3 b) const { return {x + b.x, y + b.y, z + b.z}; }
  Vec3 operator-(Vec3 b) const { return {x - b.x, y - b.y, z - b.z}; }
  Vec3 operator*(double s) const { return {x * s, y * s, z * s}; }
  void operator+=(Vec3 b) { *this = *this + b; }
  double dot(Vec3 b) const { return x * b.x + y * b.y + z * b.z; }
  Vec3 cross(Vec3 b) const { return {y * b.z - z * b.y, z * b.x - x * b.z, x * b.y - y * b.x}; }
  double length() const { return std::sqrt(dot(*this)); }
};

using Triangle = std::array<uint32_t, 3>;
using Tetrahedron = std::array<uint32_t, 4>;

// Particles of equal mass that keep the lengths of their edges and the volumes of their tetrahedra.
class Body {
public:
  // `positions` is the column of a complex, which the host holds open for writing.
  Body(Vec3 *positions, size_t count, std::vector<Triangle> surface,
       const std::vector<Tetrahedron> &tetrahedra = {})
      : at_(positions), before_(positions, positions + count), velocity_(count),
        mobility_(count, 1), surface_(std::move(surface)) {
    std::set<std::array<uint32_t, 2>> edges;
    const auto add_edges = [&](const auto &simplex) {
      for (uint32_t a : simplex)
        for (uint32_t b : simplex)
          if (a < b) edges.insert({a, b});
    };
    std::for_each(surface_.begin(), surface_.end(), add_edges);
    std::for_each(tetrahedra.begin(), tetrahedra.end(), add_edges);
    for (auto [a, b] : edges) edges_.push_back({a, b, (at_[a] - at_[b]).length()});
    for (const Tetrahedron &corners : tetrahedra) cells_.push_back({corners, volume(corners)});
  }

  void pin(size_t vertex) { mobility_[vertex] = 0; }

  // Moves to the tentative positions.
  void predict(double dt, Vec3 gravity) {
    for (size_t v = 0; v < before_.size(); ++v) {
      before_[v] = at_[v];
      at_[v] += (velocity_[v] + gravity * dt) * (dt * mobility_[v]);
    }
  }

  // Solves the inner constraints. `stiffness` is the part of each error that a pass removes.
  void solve(int passes, double stiffness) {
    for (int pass = 0; pass < passes; ++pass) {
      for (const Edge &edge : edges_) keep_length(edge, stiffness);
      for (const Cell &cell : cells_) keep_volume(cell, stiffness);
    }
  }

  // Works out the velocities. `drag` is the part of them that is lost in a second.
  void finish(double dt, double drag) {
    for (size_t v = 0; v < before_.size(); ++v) {
      velocity_[v] = (at_[v] - before_[v]) * (1 / dt - drag);
    }
  }

  // Solves a collision's contacts with `other`, or with a shape if that is null.
  void respond(const HewnTask &task, Body *other, double thickness, double friction) {
    for (int pass = 0; pass < 3; ++pass) {
      std::for_each(task.contacts, task.contacts + task.contact_count,
                    [&](const HewnContact &contact) { part(contact, other, thickness, friction); });
    }
  }

  double volume() const {
    double sum = 0;
    for (const Cell &cell : cells_) sum += volume(cell.corners);
    return sum;
  }

private:
  struct Edge {
    uint32_t a, b;
    double length;
  };

  struct Cell {
    Tetrahedron corners;
    double volume;
  };

  // A point on a triangle of a body's surface, or a fixed one if there is no body.
  struct Spot {
    Body *body;
    Triangle corners;
    const double *weights;
    Vec3 at, moved;
    double mobility;

    void push(Vec3 impulse) const {
      for (int k = 0; body && k < 3; ++k) {
        body->at_[corners[k]] += impulse * (weights[k] * body->mobility_[corners[k]]);
      }
    }
  };

  Spot spot(const HewnContact &contact, int side) {
    Spot spot{this, surface_[contact.elements[side]], contact.weights + 3 * side, {}, {}, 0};
    for (int k = 0; k < 3; ++k) {
      const uint32_t v = spot.corners[k];
      spot.at += at_[v] * spot.weights[k];
      spot.moved += (at_[v] - before_[v]) * spot.weights[k];
      spot.mobility += mobility_[v] * spot.weights[k] * spot.weights[k];
    }
    return spot;
  }

  // The vertices have moved since detection, so the weights say where the contact is now.
  void part(const HewnContact &contact, Body *other, double thickness, double friction) {
    const Vec3 point{contact.point[0], contact.point[1], contact.point[2]};
    const Vec3 normal{contact.normal[0], contact.normal[1], contact.normal[2]};
    const Spot on_shape{nullptr, {}, nullptr, point + normal * contact.depth, {}, 0};
    const Spot a = spot(contact, 0), b = other ? other->spot(contact, 1) : on_shape;
    const double depth = thickness - normal.dot(a.at - b.at), mobility = a.mobility + b.mobility;
    if (depth <= 0 || mobility == 0) return;
    const Vec3 moved = a.moved - b.moved, slip = moved - normal * normal.dot(moved);
    const double grip = slip.length() <= friction * depth ? 1 : friction * depth / slip.length();
    const Vec3 impulse = (normal * depth - slip * grip) * (1 / mobility);
    a.push(impulse);
    b.push(impulse * -1);
  }

  void keep_length(const Edge &edge, double stiffness) {
    const Vec3 span = at_[edge.b] - at_[edge.a];
    const double mobility = mobility_[edge.a] + mobility_[edge.b];
    if (mobility == 0) return;
    const Vec3 pull = span * (stiffness * (1 - edge.length / span.length()) / mobility);
    at_[edge.a] += pull * mobility_[edge.a];
    at_[edge.b] += pull * -mobility_[edge.b];
  }

  void keep_volume(const Cell &cell, double stiffness) {
    const auto [a, b, c, d] = cell.corners;
    const Vec3 u = at_[b] - at_[a], v = at_[c] - at_[a], w = at_[d] - at_[a];
    const Vec3 slopes[4] = {(w - u).cross(v - u), v.cross(w), w.cross(u), u.cross(v)};
    double mobility = 0;
    for (int k = 0; k < 4; ++k) mobility += mobility_[cell.corners[k]] * slopes[k].dot(slopes[k]);
    if (mobility == 0) return;
    const double swell = stiffness * 6 * (cell.volume - volume(cell.corners)) / mobility;
    for (int k = 0; k < 4; ++k)
      at_[cell.corners[k]] += slopes[k] * (swell * mobility_[cell.corners[k]]);
  }

  double volume(const Tetrahedron &t) const {
    return (at_[t[1]] - at_[t[0]]).cross(at_[t[2]] - at_[t[0]]).dot(at_[t[3]] - at_[t[0]]) / 6;
  }

  Vec3 *at_;
  std::vector<Vec3> before_, velocity_;
  std::vector<double> mobility_;
  std::vector<Triangle> surface_;
  std::vector<Edge> edges_;
  std::vector<Cell> cells_;
};

#endif
