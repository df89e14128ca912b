// An exception in a callback never unwinds through Hewn, which goes on working afterwards.

#include "../check.h"
#include <hewn.hpp>
#include <stdexcept>
#include <string>

static char block[1 << 16], scratch[1 << 12];
static HewnStore *store;
static HewnComplex triangle;

template <class Body> static hewn::Status write_obj(hewn::Callback<Body> &sink) {
  return hewn::call(hewn_file_write, sink, sink.user(), store, triangle, HEWN_FORMAT_OBJ, nullptr,
                    hewn::arena(scratch));
}

static void an_exception_waits_until_the_call_is_over() {
  hewn::Callback sink([](const void *, size_t) { throw std::length_error("full"); });
  EXPECT(write_obj(sink).status == HEWN_ERR_CALLBACK_FAILED);
  std::string caught;
  try {
    sink.rethrow();
  } catch (const std::length_error &exception) {
    caught = exception.what();
  }
  EXPECT(caught == "full");
  sink.rethrow();
}

static void the_result_says_whether_to_go_on() {
  hewn::Callback stops([](const void *, size_t) { return false; });
  hewn::Callback fails([](const void *, size_t) { return 5; });
  EXPECT(!write_obj(stops) && !write_obj(fails));

  std::string text;
  hewn::Callback keeps([&](const void *bytes, size_t size) {
    return !text.append(static_cast<const char *>(bytes), size).empty();
  });
  EXPECT(write_obj(keeps) && text.find("f 1 2 3\n") != std::string::npos);
}

int main() {
  const float corners[3][3] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
  EXPECT(hewn::call(hewn_store_create, store, block, sizeof block, 1));
  EXPECT(hewn::call(hewn_complex_create, triangle, store, 2, hewn::coords(corners), nullptr));
  an_exception_waits_until_the_call_is_over();
  the_result_says_whether_to_go_on();
  EXPECT(hewn::call(hewn_complex_destroy, store, triangle));
}
