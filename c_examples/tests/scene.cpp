// An exception in a step stops at the callback, fails the frame, and leaves the scene usable.

#include "../check.h"

#include <hewn.hpp>

#include <stdexcept>
#include <string>
#include <vector>

int main() {
  std::vector<char> block(1 << 16);
  HewnStore *store;
  HewnScene *scene;
  HewnStep step;
  EXPECT(hewn::call(hewn_store_create, store, block.data(), block.size(), size_t{1}));
  EXPECT(hewn::call(hewn_scene_create, scene, store, HewnSceneCapacity{0, 0, 1, 0}));
  hewn::Callback solve([](const HewnTask *task) {
    if (task->dt > 0.1) throw std::range_error("the solver diverged");
  });
  TRY(hewn_scene_add_step(&step, scene, 0, "solve", solve, solve.user(), 0, 0, &error));

  EXPECT(hewn::call(hewn_scene_advance, scene, 1.0).status == HEWN_ERR_CALLBACK_FAILED);
  HewnSceneInfo info;
  EXPECT(hewn::call(hewn_scene_info, info, scene));
  EXPECT(info.failed_step == step && !info.is_running);
  std::string caught;
  try {
    solve.rethrow();
  } catch (const std::range_error &error) {
    caught = error.what();
  }
  EXPECT(caught == "the solver diverged");
  EXPECT(hewn::call(hewn_scene_advance, scene, 0.01));
}
