// Eigen's matrices, maps and blocks are read and written where they lie.

#include "../check.h"
#include <Eigen/Geometry>
#include <hewn.hpp>
#include <vector>

static const Eigen::Affine3d pose = Eigen::Translation3d(1, 2, 3) *
                                    Eigen::AngleAxisd(0.5, Eigen::Vector3d::UnitY()) *
                                    Eigen::Scaling(-1.0, 2.0, 3.0);

static HewnTransform transform_of(const Eigen::Affine3d &affine) {
  HewnTransform transform;
  EXPECT(hewn::call(hewn_transform_from_matrix, transform, hewn::mat4(affine)));
  return transform;
}

template <class Points> static hewn::Status place(Points &&points) {
  return hewn::call(hewn_points_transform, hewn::coords_out(points), nullptr, nullptr,
                    transform_of(pose));
}

static void every_layout_agrees_with_eigen() {
  const Eigen::Matrix3Xd before = Eigen::Matrix3Xd::Random(3, 37), after = pose * before;

  Eigen::Matrix3Xd columns = before;
  EXPECT(place(columns) && columns.isApprox(after));

  Eigen::MatrixXd rows = before.transpose();
  EXPECT(place(rows) && rows.isApprox(after.transpose()));

  Eigen::Matrix<float, Eigen::Dynamic, 3, Eigen::RowMajor> floats =
      before.transpose().cast<float>();
  EXPECT(place(floats) && floats.isApprox(after.transpose().cast<float>()));

  Eigen::VectorXd state = Eigen::Map<const Eigen::VectorXd>(before.data(), before.size());
  EXPECT(place(state) && Eigen::Map<Eigen::Matrix3Xd>(state.data(), 3, 37).isApprox(after));

  Eigen::MatrixXd table = Eigen::MatrixXd::Zero(40, 5);
  auto block = table.block(2, 1, 37, 3);
  block = before.transpose();
  EXPECT(place(block) && block.isApprox(after.transpose()));
  EXPECT(table.col(0).isZero() && table.col(4).isZero() && table.row(39).isZero());

  std::vector<Eigen::Vector3d> vectors{before.col(0), before.col(1)};
  EXPECT(place(vectors) && vectors[1].isApprox(after.col(1)));

  HewnBounds bounds;
  EXPECT(hewn::call(hewn_points_bounds, bounds, hewn::coords(after)));
  EXPECT(hewn::vec3(bounds.max) == hewn::vec3(after.rowwise().maxCoeff().eval()));
}

static void a_mirrored_mesh_is_rewound() {
  Eigen::MatrixXd vertices = Eigen::MatrixXd::Random(4, 3);
  Eigen::MatrixXi faces(2, 3), rewound(2, 3);
  faces << 0, 1, 2, 0, 2, 3;
  rewound << 0, 2, 1, 0, 3, 2;
  EXPECT(hewn::call(hewn_mesh_transform, hewn::coords_out(vertices), nullptr,
                    hewn::indices_out(faces), nullptr, 3, transform_of(pose)));
  EXPECT(faces == rewound);
}

int main() {
  every_layout_agrees_with_eigen();
  a_mirrored_mesh_is_rewound();
  EXPECT(place(Eigen::MatrixXd()));
  EXPECT(!place(Eigen::MatrixXd(5, 2)));
}
