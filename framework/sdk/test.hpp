// The header that a test includes.
#pragma once

#include <fmt/core.h>

#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "axis.hpp"
#include "embedded.hpp"
#include "launch.hpp"
#include "opencl.hpp"
#include "param.hpp"
#include "printed.hpp"
#include "random.hpp"
#include "registration.hpp"
#include "requirements.hpp"

namespace ocltst {

// A buffer that knows what it holds.
template <class T>
class Buffer : public cl::Buffer {  // NOLINT(bugprone-exception-escape): a move releases a handle.
 public:
  Buffer() = default;
  Buffer(cl::Buffer buffer, size_t count) : cl::Buffer(std::move(buffer)), count_(count) {}

  size_t count() const { return count_; }
  size_t bytes() const { return count_ * sizeof(T); }

 private:
  size_t count_ = 0;
};

// An image of any type. It takes over the reference that it is given.
class Image : public cl::Image {  // NOLINT(bugprone-exception-escape): a move releases a handle.
 public:
  Image() = default;
  explicit Image(cl_mem image) : cl::Image(image) {}
};

namespace detail {
struct SvmDeleter {  // NOLINT(bugprone-exception-escape): a move releases a handle.
  void operator()(uint8_t* data) const { clSVMFree(context(), data); }

  cl::Context context;
};
}  // namespace detail

using SvmPointer = std::unique_ptr<uint8_t, detail::SvmDeleter>;

struct Build {
  cl::Program program;
  cl_int error = CL_SUCCESS;
  std::string log;  // Only after an error.
};

struct Source {
  std::string text;
  std::string options;
};

// Nothing of the fixture is made before it is used. A CL call that fails, here or through opencl.hpp, fails
// the sub-test.
class Test : public Requirements {
 public:
  template <class T>
  using Axis = ocltst::Axis<T>;
  template <class... Types>
  using TypeAxis = ocltst::TypeAxis<Types...>;
  template <class T>
  using Param = ocltst::Param<T>;
  template <class T>
  using Buffer = ocltst::Buffer<T>;
  using Block = ocltst::Block;

  // A fixture that needs GL hides this with true.
  static constexpr bool kNeedsGl = false;

  // Data, drawn from `--seed` and the sub-test's id.

  Random& rng();
  Bytes random_bytes(size_t count) { return rng().values<uint8_t>(count); }
  template <Element T>
  std::vector<T> random_values(size_t count) {
    return rng().values<T>(count);
  }
  template <Element T>
  std::vector<T> random_values(size_t count, LaneOf<T> least, LaneOf<T> most) {
    return rng().values<T>(count, least, most);
  }

  // The context and its queues.

  // Shared with other sub-tests, unless this one asks for its own.
  const cl::Context& context() final;
  // Call it before the context's first use. A test that fails an event must.
  void use_own_context();
  // Pairs of name and value, with no closing 0. If there are any, the context is the sub-test's own.
  virtual std::vector<cl_context_properties> context_properties() { return {}; }

  // The sub-test's in-order queue, which the helpers below use.
  const cl::CommandQueue& queue();
  // Another queue. Skips if it is to be out of order and the device has no such queues.
  cl::CommandQueue make_queue(cl_command_queue_properties properties = 0, Where where = Where::current());
  // The fixture completes it at the end, if the test has not set it.
  cl::UserEvent user_event(Where where = Where::current());

  // Programs. They are built once and shared, so never build one again. No compiler is a skip.

  cl::Program program(std::string_view file_name, std::string_view options = {},
                      Where where = Where::current());
  cl::Program program_from_source(std::string_view source, std::string_view options = {},
                                  Where where = Where::current());
  // Leaves the verdict on a failed build to the test.
  Build try_build(std::string_view source, std::string_view options = {}, Where where = Where::current());
  // Builds a program that the test made itself.
  void build(const cl::Program& unbuilt, std::string_view options = {}, Where where = Where::current());
  cl::Kernel kernel(std::string_view file_name, std::string_view name, std::string_view options = {},
                    Where where = Where::current());
  // A template, since a std::string converts to a cl::Program.
  template <std::same_as<cl::Program> Program>
  cl::Kernel kernel(const Program& built, std::string_view name, Where where = Where::current()) {
    return create_kernel(built, name, where);
  }
  // The kernel from the first source that gives it. List what many sub-tests share first, and last what only
  // this one needs: then a function that a driver cannot build fails only its own sub-tests.
  cl::Kernel kernel_with_fallback(std::string_view name, std::initializer_list<Source> sources,
                                  Where where = Where::current());

  // Arguments are values, memory objects, samplers, cl::Local(bytes), nullptr or SVM pointers.
  template <class... Arguments>
  void set_arguments(detail::KernelAt at, const Arguments&... arguments) {
    set_each(at, {detail::Argument(arguments)...});
  }
  // Sets the arguments and enqueues. It does not wait.
  template <class... Arguments>
  cl::Event launch(detail::KernelAt at, const Launch& how, const Arguments&... arguments) {
    set_arguments(at, arguments...);
    return enqueue(at, how);
  }
  template <class... Arguments>
  cl::Event launch(detail::KernelAt at, size_t work_items, const Arguments&... arguments) {
    return launch(at, Launch{.global = work_items}, arguments...);
  }

  // Buffers and images. Reads and writes block.

  template <Sequence R>
  Buffer<ValueOf<R>> buffer_from(const R& values, cl_mem_flags flags = CL_MEM_READ_WRITE,
                                 Where where = Where::current()) {
    return {copy_to_buffer(values.data(), values.size() * sizeof(ValueOf<R>), flags, where), values.size()};
  }
  template <class T = uint8_t>
  Buffer<T> poisoned_buffer(size_t count, cl_mem_flags flags = CL_MEM_READ_WRITE,
                            Where where = Where::current()) {
    return buffer_from(poisoned<T>(count), flags, where);
  }

  template <class T>
  std::vector<T> read(const Buffer<T>& buffer, Where where = Where::current()) {
    return read<T>(buffer, 0, buffer.count(), where);
  }
  // `first` and `count` are in elements.
  template <class T = uint8_t>
  std::vector<T> read(const cl::Buffer& buffer, size_t first, size_t count, Where where = Where::current()) {
    auto values = poisoned<T>(count);
    read_bytes(buffer, first * sizeof(T), count * sizeof(T), values.data(), where);
    return values;
  }
  template <class T>
  std::vector<T> read(const Buffer<T>& buffer, size_t first, size_t count, Where where = Where::current()) {
    return read<T>(static_cast<const cl::Buffer&>(buffer), first, count, where);
  }
  template <Sequence R>
  void write(const cl::Buffer& buffer, const R& values, size_t first = 0, Where where = Where::current()) {
    write_bytes(buffer, first * sizeof(ValueOf<R>), values.size() * sizeof(ValueOf<R>), values.data(), where);
  }
  // The pattern is one element or a sequence. `first` and `count` are in patterns.
  template <class Pattern>
  void fill(const cl::Buffer& buffer, const Pattern& pattern, size_t first, size_t count,
            Where where = Where::current()) {
    if constexpr (Sequence<Pattern>) {
      fill_bytes(buffer, pattern.data(), pattern.size() * sizeof(ValueOf<Pattern>), first, count, where);
    } else {
      fill_bytes(buffer, &pattern, sizeof(pattern), first, count, where);
    }
  }

  // Skips if the device has no SVM. The fixture holds the memory, unless the test takes it.
  SvmPointer& allocate_svm(size_t size, cl_svm_mem_flags flags = CL_MEM_READ_WRITE, cl_uint alignment = 0,
                           Where where = Where::current());

  // Skips if the device lacks the format.
  Image poisoned_image(cl_image_format format, const cl_image_desc& description,
                       cl_mem_flags flags = CL_MEM_READ_WRITE, Where where = Where::current());
  // These two move the whole image, with no gaps between rows or slices.
  template <class T = uint8_t>
  std::vector<T> read_image(const cl::Image& image, Where where = Where::current()) {
    auto values = poisoned<T>(image_bytes(image) / sizeof(T));
    read_pixels(image, values.data(), values.size() * sizeof(T), where);
    return values;
  }
  template <Sequence R>
  void write_image(const cl::Image& image, const R& values, Where where = Where::current()) {
    write_pixels(image, values.data(), values.size() * sizeof(ValueOf<R>), where);
  }

 private:
  // What context_properties() point to, if it can outlast the sub-test. Then the context is shared by the
  // sub-tests that name this owner, and keeps it alive.
  virtual std::shared_ptr<void> context_properties_owner() { return nullptr; }

  cl::Kernel create_kernel(const cl::Program& built, std::string_view name, Where where);
  void set_each(detail::KernelAt at, std::initializer_list<detail::Argument> arguments);
  cl::Event enqueue(detail::KernelAt at, const Launch& how);
  cl::Buffer copy_to_buffer(const void* data, size_t size, cl_mem_flags flags, Where where);
  void read_bytes(const cl::Buffer& buffer, size_t offset, size_t size, void* out, Where where);
  void write_bytes(const cl::Buffer& buffer, size_t offset, size_t size, const void* data, Where where);
  void fill_bytes(const cl::Buffer& buffer, const void* pattern, size_t size, size_t first, size_t count,
                  Where where);
  static size_t image_bytes(const cl::Image& image);
  void read_pixels(const cl::Image& image, void* out, size_t size, Where where);
  void write_pixels(const cl::Image& image, const void* data, size_t size, Where where);
};

}  // namespace ocltst
