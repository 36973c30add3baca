// What the tests of this module share.
#pragma once

#include <ocltst/clc/types.hpp>
#include <ocltst/sdk/test.hpp>

using namespace clc;

// Each width divides it.
inline constexpr size_t kEveryWidth = 48;

// A time-out, in seconds. llvmpipe takes up to a minute to compile a kernel of many wide vectors.
inline constexpr int kLongBuild = 240;

// All 65,536, with unlike ones side by side, and then a few again, to fill work-groups at any width.
const std::vector<cl_half>& every_half();

std::vector<cl_half> halves_of(const ocltst::Bytes& bytes);

// "0x3e00 [1.5]" for a half, and the number for other types.
std::string spell(Type type, Wide lane);

inline bool is_denormal_half(Wide bits) { return (bits & 0x7c00) == 0 && (bits & 0x3ff) != 0; }

// The `index`-th vector at the pointer named `pointer`, and a statement that stores one there.
std::string load_text(Type type, std::string_view index, std::string_view pointer);
std::string store_text(Type type, std::string_view value, std::string_view index, std::string_view pointer);

// The statements that one kernel chooses from. Sub-tests share it, since builds are the cost.
struct Statements {
  void add(std::string text, bool is_own) {
    if (is_own) own.push_back(static_cast<cl_uint>(texts.size()));
    texts.push_back(std::move(text));
  }

  std::vector<std::string> texts;
  std::vector<cl_uint> own;  // The numbers of this sub-test's.
};

class HalfTest : public ocltst::Test {
 protected:
  // The file's kernel `run_statement`, whose first argument is a statement's number. The file gets
  // STATEMENTS, with a STATEMENT(number, text) for each.
  cl::Kernel kernel_for(std::string_view file, const Statements& statements, const std::string& options = "");

  // Runs one statement of each_lane.cl on `count` lanes, and gives those of its result.
  ocltst::Bytes apply(const cl::Kernel& each_lane, cl_uint statement, Type result, size_t count,
                      const std::vector<cl::Buffer>& arguments);
};
