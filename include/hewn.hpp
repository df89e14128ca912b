// A thin C++17 layer over hewn.h. MIT OR Apache-2.0.
//
// It allocates nothing, and needs neither exceptions nor RTTI. `hewn::call` runs any function of
// the C API, and the views describe your containers to it without a copy:
//
//   hewn::call(hewn_points_bounds, bounds, hewn::coords(vertices, &Vertex::position));

#ifndef HEWN_HPP
#define HEWN_HPP

#include "hewn.h"

#include <array>
#include <exception>
#include <iterator>
#include <tuple>
#include <type_traits>
#include <utility>

namespace hewn {

// The outcome of a call. It is true on success.
struct [[nodiscard]] Status : HewnError {
  // Text that lives as long as this value does.
  struct Message {
    char text[256];
    const char *c_str() const noexcept { return text; }
  };

  explicit operator bool() const noexcept { return status == HEWN_OK; }

  Message message() const noexcept {
    Message message;
    hewn_error_message(message.text, sizeof message.text, this);
    return message;
  }
};

namespace detail {

template <class T> using Bare = std::remove_cv_t<std::remove_reference_t<T>>;

template <class T, class = void> constexpr bool is_eigen = false;
template <class T> constexpr bool is_eigen<T, std::void_t<decltype(T::RowsAtCompileTime)>> = true;

template <class T, class = void> constexpr bool has_subscript = false;
template <class T>
constexpr bool has_subscript<T, std::void_t<decltype(std::declval<T &>()[0])>> = true;

template <class T> auto *first_number(T &element) {
  if constexpr (has_subscript<T>) return &element[0];
  else return &element.x;
}

// Where the numbers of a view are. The strides are in bytes.
template <class Number> struct Layout {
  Number *data;
  size_t count, stride, component_stride;

  // A shape that does not fit becomes a view that every call refuses.
  Layout only_if(bool fits) const { return fits ? *this : Layout{nullptr, 1, 0, 0}; }
};

template <size_t N, class Range, class Field> auto fields(Range &range, Field field) {
  using Element = std::remove_reference_t<decltype(field(*std::data(range)))>;
  using Number = std::remove_pointer_t<decltype(first_number(std::declval<Element &>()))>;
  static_assert(std::is_trivially_destructible_v<Element> && !std::is_pointer_v<Element>,
                "an element must hold its numbers itself");
  static_assert(sizeof(Element) >= N * sizeof(Number), "an element has too few numbers");
  const auto count = static_cast<size_t>(std::size(range));
  Number *first = count == 0 ? nullptr : first_number(field(*std::data(range)));
  return Layout<Number>{first, count, sizeof(*std::data(range)), sizeof(Number)};
}

template <size_t N, class Matrix> auto matrix_layout(Matrix &matrix) {
  using Number = std::remove_pointer_t<decltype(matrix.data())>;
  const auto rows = static_cast<size_t>(matrix.rows()), cols = static_cast<size_t>(matrix.cols());
  const size_t down = static_cast<size_t>(matrix.rowStride()) * sizeof(Number);
  const size_t across = static_cast<size_t>(matrix.colStride()) * sizeof(Number);
  constexpr int fixed_rows = Matrix::RowsAtCompileTime, fixed_cols = Matrix::ColsAtCompileTime;
  if constexpr (fixed_rows == int{N} && fixed_cols != int{N}) {
    return Layout<Number>{matrix.data(), cols, across, down};
  } else if constexpr (fixed_cols == 1) {
    return Layout<Number>{matrix.data(), rows / N, N * down, down}.only_if(rows % N == 0);
  } else {
    return Layout<Number>{matrix.data(), rows, down, across}.only_if(cols == N || rows == 0);
  }
}

template <size_t N, class Range> auto layout(Range &range) {
  using Element = std::remove_pointer_t<decltype(std::data(range))>;
  if constexpr (is_eigen<Range>) {
    return matrix_layout<N>(range);
  } else if constexpr (std::is_arithmetic_v<Element>) {
    const auto size = static_cast<size_t>(std::size(range));
    const Layout<Element> packed{std::data(range), size / N, N * sizeof(Element), sizeof(Element)};
    return packed.only_if(size % N == 0);
  } else {
    return fields<N>(range, [](Element &element) -> Element & { return element; });
  }
}

template <size_t N, class Range, class Member> auto layout(Range &range, Member member) {
  return fields<N>(
      range, [member](auto &record) -> auto & { return record.*member; });
}

// The constant that names a view's storage.
template <class View, class Number> constexpr uint32_t storage() {
  if constexpr (std::is_same_v<View, HewnCoords> || std::is_same_v<View, HewnCoordsOut>) {
    static_assert(std::is_same_v<Number, float> || std::is_same_v<Number, double>,
                  "coordinates are float or double");
    return std::is_same_v<Number, float> ? HEWN_F32 : HEWN_F64;
  } else {
    static_assert(std::is_same_v<Number, uint16_t> ||
                      (std::is_integral_v<Number> && sizeof(Number) == 4),
                  "indices are uint16_t or have 32 bits");
    return sizeof(Number) == 4 ? HEWN_U32 : HEWN_U16;
  }
}

template <class View, class Number> View input(Layout<Number> at) {
  return {at.data, at.count, at.stride, at.component_stride, storage<View, Bare<Number>>()};
}

template <class View, class Number> View output(Layout<Number> at) {
  static_assert(!std::is_const_v<Number>, "an output cannot be const");
  return {at.data, at.count, at.stride, at.component_stride, storage<View, Number>(), 0};
}

// Passes a value as it is, a struct by its address, and an array by its first element.
template <class Parameter, class Argument> Parameter pass(Argument &argument) {
  if constexpr (std::is_convertible_v<Argument &, Parameter>) {
    return static_cast<Parameter>(argument);
  } else if constexpr (std::is_convertible_v<Argument *, Parameter> &&
                       !std::is_void_v<std::remove_pointer_t<Parameter>>) {
    return &argument;
  } else {
    return std::data(argument);
  }
}

template <class... Parameters, size_t... I, class... Arguments>
Status call(HewnStatus (*function)(Parameters...), std::index_sequence<I...>,
            Arguments &...arguments) {
  Status result{};
  function(pass<std::tuple_element_t<I, std::tuple<Parameters...>>>(arguments)..., &result);
  return result;
}

} // namespace detail

// Calls a function of hewn.h with all its arguments but `error`. Where it takes a pointer, give
// the pointer, the value itself, or a container of such values.
template <class... Parameters, class... Arguments>
Status call(HewnStatus (*function)(Parameters...), Arguments &&...arguments) {
  static_assert(sizeof...(Arguments) + 1 == sizeof...(Parameters), "give all but `error`");
  return detail::call(function, std::index_sequence_for<Arguments...>{}, arguments...);
}

// A view of elements that have N coordinates each. `range` is one of these:
// - contiguous numbers, as in std::vector<float>;
// - contiguous elements with [0] or .x, as in std::vector<glm::vec3> or double[8][3];
// - contiguous records, followed by the member to view, as in `vertices, &Vertex::normal`;
// - an Eigen matrix, map or block with a row for each element, or a column for each if only its
//   rows are fixed at N.
template <size_t N = 3, class Range, class... Member>
HewnCoords coords(const Range &range, Member... member) {
  return detail::input<HewnCoords>(detail::layout<N>(range, member...));
}

// The same, as room for results or to change in place. The container is never resized.
template <size_t N = 3, class Range, class... Member>
HewnCoordsOut coords_out(Range &&range, Member... member) {
  return detail::output<HewnCoordsOut>(detail::layout<N>(range, member...));
}

// A view of simplices with N corners each, in any container that `coords` takes.
template <size_t N = 3, class Range, class... Member>
HewnIndices indices(const Range &range, Member... member) {
  return detail::input<HewnIndices>(detail::layout<N>(range, member...));
}

// The same, as room for results or to change in place.
template <size_t N = 3, class Range, class... Member>
HewnIndicesOut indices_out(Range &&range, Member... member) {
  return detail::output<HewnIndicesOut>(detail::layout<N>(range, member...));
}

// What a call has written, as the input of the next.
inline HewnCoords written(const HewnCoordsOut &out) {
  return {out.data, out.count, out.stride, out.component_stride, out.scalar};
}

inline HewnIndices written(const HewnIndicesOut &out) {
  return {out.data, out.count, out.stride, out.component_stride, out.index_type};
}

// Room for a list, whose elements must have the type that the function names.
template <class Range> HewnBuffer buffer(Range &range) {
  return {std::data(range), static_cast<size_t>(std::size(range)), 0};
}

// An arena over the bytes of an array or a vector.
template <class Range> HewnArena arena(Range &block) {
  return {std::data(block), static_cast<size_t>(std::size(block)) * sizeof(*std::data(block)), 0};
}

// A point or vector for a `const double *` argument.
inline std::array<double, 3> vec3(double x, double y, double z) { return {x, y, z}; }

template <class Vector> std::array<double, 3> vec3(const Vector &vector) {
  if constexpr (detail::has_subscript<const Vector>) return vec3(vector[0], vector[1], vector[2]);
  else return vec3(vector.x, vector.y, vector.z);
}

// A 4 x 4 matrix of Eigen's or GLM's, for `hewn_transform_from_matrix`.
template <class Matrix> std::array<double, 16> mat4(const Matrix &matrix) {
  std::array<double, 16> columns{};
  for (int at = 0; at < 16; ++at) {
    double &entry = columns[static_cast<size_t>(at)];
    if constexpr (std::is_invocable_v<const Matrix &, int, int>) entry = matrix(at % 4, at / 4);
    else entry = matrix[at / 4][at % 4];
  }
  return columns;
}

// Makes a C callback of a lambda: pass the callback as the function, and `user()` as its pointer.
// The lambda returns nothing, a bool that is true to go on, or a status that is 0 to go on. An
// exception stops at the boundary and fails the call; `rethrow` then lets it continue.
template <class Body> class Callback {
  template <class... Arguments> using Function = int32_t (*)(void *, Arguments...);

public:
  explicit Callback(Body body) : body_(std::move(body)) {}
  Callback(const Callback &) = delete;
  Callback &operator=(const Callback &) = delete;

  template <class... Arguments> operator Function<Arguments...>() const noexcept {
    return [](void *self, Arguments... arguments) noexcept {
      return static_cast<Callback *>(self)->guarded(arguments...);
    };
  }

  void *user() noexcept { return this; }

  void rethrow() {
    if (caught_) std::rethrow_exception(std::exchange(caught_, nullptr));
  }

private:
  template <class... Arguments> int32_t guarded(Arguments... arguments) noexcept {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
      return run(arguments...);
    } catch (...) {
      caught_ = std::current_exception();
      return HEWN_ERR_CALLBACK_FAILED;
    }
#else
    return run(arguments...);
#endif
  }

  template <class... Arguments> int32_t run(Arguments... arguments) {
    using Result = std::invoke_result_t<Body &, Arguments...>;
    if constexpr (std::is_void_v<Result>) {
      body_(arguments...);
      return HEWN_OK;
    } else if constexpr (std::is_same_v<Result, bool>) {
      return body_(arguments...) ? HEWN_OK : int32_t{HEWN_ERR_CALLBACK_FAILED};
    } else if constexpr (std::is_same_v<Result, Status>) {
      return body_(arguments...).status;
    } else {
      return body_(arguments...);
    }
  }

  Body body_;
  std::exception_ptr caught_;
};

} // namespace hewn

#endif // HEWN_HPP
