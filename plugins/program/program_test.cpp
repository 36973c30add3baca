#include "program_test.hpp"

#include <algorithm>
#include <cstdlib>
#include <sstream>

namespace {

std::vector<cl_program> handles_of(const std::vector<cl::Program>& programs) {
  std::vector<cl_program> handles(programs.size());
  std::ranges::transform(programs, handles.begin(), &cl::Program::get);
  return handles;
}

}  // namespace

void ProgramTest::require_linker() {
  require_version(1, 2);
  require(device().getInfo<CL_DEVICE_LINKER_AVAILABLE>(), "the device has no linker");
}

cl::Program ProgramTest::from_text(const std::string& source, Where where) {
  const char* text = source.c_str();
  return cl::Program(check_created(
      [&](cl_int* code) { return clCreateProgramWithSource(context()(), 1, &text, nullptr, code); },
      "clCreateProgramWithSource", where));
}

cl::Program ProgramTest::from_file(std::string_view file_name, Where where) {
  return from_text(std::string(ocltst::embedded_file(file_name)), where);
}

cl::Program ProgramTest::built(std::string_view file_name, std::string_view options, Where where) {
  cl::Program made = from_file(file_name, where);
  build(made, options, where);
  return made;
}

cl::Program ProgramTest::compiled(const cl::Program& unit, const std::string& options,
                                  const std::vector<Header>& headers, Where where) {
  std::vector<cl::Program> texts;
  std::vector<const char*> names;
  for (const Header& header : headers) {
    texts.push_back(from_text(header.text, where));
    names.push_back(header.name.c_str());
  }
  const auto handles = handles_of(texts);
  const cl_int code = clCompileProgram(unit(), 0, nullptr, options.c_str(), headers.size(),
                                       headers.empty() ? nullptr : handles.data(),
                                       headers.empty() ? nullptr : names.data(), nullptr, nullptr);
  if (code == CL_COMPILE_PROGRAM_FAILURE) log(unit.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device()));
  check(code, "clCompileProgram", where);
  return unit;
}

cl::Program ProgramTest::unit(std::string_view name, Where where) {
  return compiled(from_file("units.cl", where), fmt::format("-D {}", name), {}, where);
}

ocltst::Build ProgramTest::try_link(const std::vector<cl::Program>& inputs, const std::string& options,
                                    Notify notify, void* user_data) {
  cl_int code = CL_SUCCESS;
  cl::Program result(clLinkProgram(context()(), 1, &host().device, options.c_str(), inputs.size(),
                                   handles_of(inputs).data(), notify, user_data, &code));
  return {std::move(result), code, ""};
}

cl::Program ProgramTest::linked(const std::vector<cl::Program>& inputs, const std::string& options,
                                Where where) {
  const ocltst::Build link = try_link(inputs, options);
  if (link.error == CL_LINK_PROGRAM_FAILURE && link.program()) {
    log(link.program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device()));
  }
  check(link.error, "clLinkProgram", where);
  return link.program;
}

ocltst::Bytes ProgramTest::binary_of(const cl::Program& holder, Where where) {
  const auto size = value_from<size_t>(about(holder, CL_PROGRAM_BINARY_SIZES), where);
  expect(size > 0, "there is a binary", where);
  auto binary = ocltst::poisoned(size + 1);
  unsigned char* target = binary.data();
  check(clGetProgramInfo(holder(), CL_PROGRAM_BINARIES, sizeof(target), static_cast<void*>(&target), nullptr),
        "clGetProgramInfo", where);
  expect_equal(binary.back(), ocltst::kPoison, "the byte after the binary", where);
  binary.pop_back();
  return binary;
}

cl::Program ProgramTest::from_binary(ocltst::Bytes binary, Where where) {
  const unsigned char* bytes = binary.data();
  const size_t size = binary.size();
  cl_int status = ocltst::poisoned<cl_int>(1)[0];
  cl::Program loaded(check_created(
      [&](cl_int* code) {
        return clCreateProgramWithBinary(context()(), 1, &host().device, &size, &bytes, &status, code);
      },
      "clCreateProgramWithBinary", where));
  // The driver must have its own copy by now.
  std::ranges::fill(hold(std::move(binary)), ocltst::kPoison);
  expect_error(status, CL_SUCCESS, "binary_status", where);
  return loaded;
}

cl_int ProgramTest::answer_of(const cl::Program& executable, Where where) {
  const cl::Kernel answer = kernel(executable, "answer", where);
  const auto out = poisoned_buffer<cl_int>(1, CL_MEM_READ_WRITE, where);
  launch({answer, where}, 1, out);
  return read(out, where)[0];
}

ProgramTest::Query ProgramTest::about(const cl::Program& subject, cl_program_info name) {
  return std::bind_front(clGetProgramInfo, subject(), name);
}

ProgramTest::Query ProgramTest::about(const cl::Kernel& subject, cl_kernel_info name) {
  return std::bind_front(clGetKernelInfo, subject(), name);
}

ProgramTest::Query ProgramTest::about_build(const cl::Program& subject, cl_program_build_info name) {
  return std::bind_front(clGetProgramBuildInfo, subject(), host().device, name);
}

ocltst::Bytes ProgramTest::bytes_from(const Query& query, Where where) {
  size_t size = ocltst::poisoned<size_t>(1)[0];
  check(query(0, nullptr, &size), "the query of the size", where);
  expect(size < size_t{1} << 28, "the query reports a credible size", where);
  auto bytes = ocltst::poisoned(size + 1);
  if (size > 0) check(query(size, bytes.data(), nullptr), "the query", where);
  expect_equal(bytes.back(), ocltst::kPoison, "the byte after the answer", where);
  bytes.pop_back();
  return bytes;
}

std::string ProgramTest::text_from(const Query& query, Where where) {
  const auto bytes = bytes_from(query, where);
  std::string text(bytes.begin(), std::ranges::find(bytes, 0));
  if (!bytes.empty() && text.size() == bytes.size())
    expect_equal(bytes.back(), 0, "the answer's last byte", where);
  expect_equal(bytes.size(), text.size() + 1, "the size of the text with its terminator", where);
  return text;
}

void ProgramTest::expect_status(const cl::Program& subject, cl_build_status status, Where where) {
  expect_constant("build_status",
                  value_from<cl_build_status>(about_build(subject, CL_PROGRAM_BUILD_STATUS), where), status,
                  "CL_PROGRAM_BUILD_STATUS", where);
}

void ProgramTest::expect_binary_type(const cl::Program& subject, cl_program_binary_type type, Where where) {
  if (!has_version(1, 2)) return;
  expect_constant("program_binary_type",
                  value_from<cl_program_binary_type>(about_build(subject, CL_PROGRAM_BINARY_TYPE), where),
                  type, "CL_PROGRAM_BINARY_TYPE", where);
}

void ProgramTest::expect_build_options(const cl::Program& subject, std::string options, Where where) {
  // What --build-options has added on the way to the driver.
  const char* added = std::getenv("OCLTST_BUILD_OPTIONS");
  if (added && *added) options += (options.empty() ? "" : " ") + std::string(added);
  expect_equal(text_from(about_build(subject, CL_PROGRAM_BUILD_OPTIONS), where), options,
               "CL_PROGRAM_BUILD_OPTIONS", where);
}

std::vector<std::string> ProgramTest::parts_of(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) {
    if (!part.empty()) parts.push_back(part);
  }
  std::ranges::sort(parts);
  return parts;
}
