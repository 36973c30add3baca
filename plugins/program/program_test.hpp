// What the tests of this module share. Its programs are each sub-test's own, never the fixture's shared ones.
#pragma once

#include <cstring>
#include <functional>

#include <ocltst/sdk/test.hpp>

class ProgramTest : public ocltst::Test {
 protected:
  using Where = ocltst::Where;
  using Notify = void(CL_CALLBACK*)(cl_program, void*);
  // A clGet...Info call that lacks only its last three arguments.
  using Query = std::function<cl_int(size_t size, void* value, size_t* size_needed)>;

  struct Header {
    std::string name;
    std::string text;
  };

  void open() override { require_compiler(); }
  void require_linker();

  cl::Program from_text(const std::string& source, Where where = Where::current());
  cl::Program from_file(std::string_view file_name, Where where = Where::current());
  cl::Program built(std::string_view file_name, std::string_view options = {},
                    Where where = Where::current());
  cl::Program compiled(const cl::Program& unit, const std::string& options = {},
                       const std::vector<Header>& headers = {}, Where where = Where::current());
  // One of the units in units.cl.
  cl::Program unit(std::string_view name, Where where = Where::current());
  cl::Program linked(const std::vector<cl::Program>& inputs, const std::string& options = {},
                     Where where = Where::current());
  // Gives the program and the error, and leaves the verdict to the test.
  ocltst::Build try_link(const std::vector<cl::Program>& inputs, const std::string& options = {},
                         Notify notify = nullptr, void* user_data = nullptr);
  ocltst::Bytes binary_of(const cl::Program& holder, Where where = Where::current());
  cl::Program from_binary(ocltst::Bytes binary, Where where = Where::current());

  // What one work-item of the kernel `answer` writes.
  cl_int answer_of(const cl::Program& executable, Where where = Where::current());

  static Query about(const cl::Program& subject, cl_program_info name);
  static Query about(const cl::Kernel& subject, cl_kernel_info name);
  Query about_build(const cl::Program& subject, cl_program_build_info name);
  // These also check the size that the query reports, and that it writes no further.
  ocltst::Bytes bytes_from(const Query& query, Where where = Where::current());
  std::string text_from(const Query& query, Where where = Where::current());
  template <class T>
  T value_from(const Query& query, Where where = Where::current()) {
    const auto bytes = bytes_from(query, where);
    expect_equal(bytes.size(), sizeof(T), "the size of the answer", where);
    T value;
    std::memcpy(static_cast<void*>(&value), bytes.data(), sizeof(T));
    return value;
  }

  void expect_status(const cl::Program& subject, cl_build_status status, Where where = Where::current());
  // Checks nothing before OpenCL 1.2.
  void expect_binary_type(const cl::Program& subject, cl_program_binary_type type,
                          Where where = Where::current());
  // After a build or a compilation.
  void expect_build_options(const cl::Program& subject, std::string options, Where where = Where::current());

  // Sorted, without the empty ones.
  static std::vector<std::string> parts_of(const std::string& text, char separator);
};
