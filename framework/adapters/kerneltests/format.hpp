// What a file in piglit's format for kernel tests says, and the parser that finds it out.
#pragma once

#include <CL/cl.h>

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <ocltst/abi/module.h>

#include "values.hpp"

namespace ocltst::kerneltests {

inline constexpr size_t kMostCases = 1'000'000;

using Sizes = std::array<size_t, 3>;

struct ByValue {
  bool operator==(const ByValue&) const = default;
};

struct InBuffer {
  bool operator==(const InBuffer&) const = default;
};

struct InImage {
  bool operator==(const InImage&) const = default;

  cl_mem_object_type type = 0;
  Sizes extent{1, 1, 1};
  cl_channel_order order = 0;
  cl_channel_type channel = 0;
};

struct AsSampler {
  bool operator==(const AsSampler&) const = default;

  bool normalized = false;
  cl_addressing_mode addressing = 0;
  cl_filter_mode filter = 0;
};

// One of a kernel's arguments. It has an arg_in, an arg_out, or both.
struct Argument {
  const Values& either() const { return in ? *in : *out; }

  std::variant<ByValue, InBuffer, InImage, AsSampler> form;
  std::optional<Values> in;
  std::optional<Values> out;
};

// A [test] section.
struct Case {
  size_t line = 0;
  std::string name;
  std::string kernel;
  std::string rule;
  uint32_t severity = OCLTST_CRITICAL;  // Of a wrong output, as the ABI has it.
  bool expect_failure = false;
  size_t dimensions = 1;
  Sizes global{1, 1, 1};
  std::optional<Sizes> local = Sizes{1, 1, 1};
  std::optional<Sizes> offset;
  std::map<uint64_t, Argument> arguments;
};

struct ProgramText {
  bool binary = false;
  std::string bytes;
  std::string file;  // If not empty, the caller reads `bytes` from it.
  size_t line = 0;
};

struct TestFile {
  const std::string& kernel_of(const Case& test) const {
    return (test.kernel.empty() ? defaults : test).kernel;
  }

  // That of the [test], or of [config], or else what is asked of any program.
  const char* rule_of(const Case& test) const;

  bool has_config = false;
  Case defaults;  // What [config] sets for each [test].

  uint64_t c_version_min = 10;  // 12 is OpenCL C 1.2.
  uint64_t c_version_max = UINT64_MAX;
  std::string platform_pattern;
  std::string device_pattern;
  std::vector<std::string> platform_extensions;
  std::vector<std::string> device_extensions;
  std::vector<std::string> c_features;
  bool needs_images = false;

  std::optional<ProgramText> program;  // Always there after parsing.
  std::string build_options;
  bool expect_build_failure = false;

  std::vector<Case> cases;
};

struct Malformed : std::runtime_error {
  Malformed(size_t at, const std::string& cause) : std::runtime_error(cause), line(at) {}

  size_t line;
};

// Each takes any bytes, and throws nothing but Malformed.
TestFile parse_cl(std::string_view bytes);
TestFile parse_program_test(std::string_view bytes);
// Without a byte order mark, and with lines that end in \n.
std::string plain_text(std::string_view bytes);

// Whether a platform_regex or device_regex is found in `name`.
bool pattern_finds(const std::string& pattern, const std::string& name);
bool has_includes(const std::string& source);

}  // namespace ocltst::kerneltests
