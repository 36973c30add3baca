// Launches of kernels that write down what they were given: `echo` its arguments, and `place` its range.
#pragma once

#include "command_buffer_test.hpp"

namespace ocltst::commandbuffer {

// One value of a parameter of `echo`.
struct Argument {
  std::string label;
  Setting setting;
  cl_uint echo;  // What the kernel writes at the argument's index.
  bool is_svm = false;
  void* indirect = nullptr;  // SVM that the kernel reaches through it.
};
using EchoArguments = std::vector<Argument>;

inline constexpr const char* kParameters[] = {"scalar",   "vector",      "struct", "buffer",
                                              "constant", "null_buffer", "svm",    "indirect",
                                              "local",    "image",       "sampler"};

// Sizes past `dimensions` are 1. A first local size of 0 leaves them to the driver.
struct Range {
  const char* label;
  cl_uint dimensions;
  Triple global;
  Triple local;
  Triple offset{};
};

class EchoTest : public CommandBufferTest {
 protected:
  // An image and a sampler are parameters only in the tests that ask for them, before all else.
  void include_parameter(std::string_view label);
  // Each of the two sets has a value for every parameter, and no two values are alike.
  // The second has more local memory.
  EchoArguments arguments(bool second);
  // `from`, with the values of `by` for one parameter. Skips if the device cannot have it.
  EchoArguments with(EchoArguments from, const EchoArguments& by, std::string_view label);
  EchoArguments only(const EchoArguments& from, std::string_view label);

  cl::Kernel& echo_kernel() { return hold(kernel("commands.cl", echo_name_)); }
  const Buffer<cl_uint>& new_output();
  void set(const cl::Kernel& echo, const EchoArguments& given);
  void set(cl::Kernel& echo, const Buffer<cl_uint>& out, const EchoArguments& given);
  // Gives the command's handle, if the command buffer is mutable.
  CommandHandle record_echo(const Recording& recording, const cl::Kernel& echo,
                            const Properties& properties = {});
  // Also poisons the output again.
  void expect_echo(const Buffer<cl_uint>& out, const EchoArguments& expected, std::string_view when,
                   Where where = Where::current());

  CommandHandle record_place(const Recording& recording, const Range& range,
                             const Properties& properties = {});
  void expect_places(const Range& range, std::string_view when, Where where = Where::current());

  cl::Kernel place_kernel;

 private:
  void add_svm(EchoArguments& to);
  void add_image(EchoArguments& to, bool second);
  template <class T>
  Setting held_setting(cl_uint index, T value) {
    return {index, sizeof(T), &hold(value)};
  }
  void poison(const Buffer<cl_uint>& out);

  std::string echo_name_ = "echo";
  const Buffer<cl_uint>* places_ = nullptr;
};

}  // namespace ocltst::commandbuffer
