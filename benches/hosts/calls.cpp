// A small call from C or, with the argument "c++", through hewn.hpp. Each line of input is a number
// of calls, and is answered with their seconds.

#include <hewn.hpp>

#include <chrono>
#include <iostream>
#include <string_view>
#include <vector>

template <class Call> int serve(Call call) {
  for (long times; std::cin >> times;) {
    const auto start = std::chrono::steady_clock::now();
    while (times-- > 0) {
      if (!call()) return 1;
    }
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    std::cout << seconds.count() << std::endl;
  }
  return 0;
}

int main(int count, char **arguments) {
  const std::vector<std::array<float, 3>> points(8, {1, 2, 3});
  HewnBounds bounds;
  if (count > 1 && std::string_view(arguments[1]) == "c++") {
    return serve(
        [&] { return bool(hewn::call(hewn_points_bounds, bounds, hewn::coords(points))); });
  }
  return serve([&] {
    const HewnCoords view = {points.data(), points.size(), 0, 0, HEWN_F32};
    return hewn_points_bounds(&bounds, &view, nullptr) == HEWN_OK;
  });
}
