// Tests of the meaning of SPIR-V. Each sub-test is a section of a .spvasm file, in the oldest version of
// SPIR-V that has all its instructions.
#pragma once

#include "il_test.hpp"

// What a work-item knows.
struct Inputs {
  uint32_t x, y;
  uint32_t item, items, group_size;
};

using Meaning = std::function<uint32_t(Inputs)>;

struct Snippet {
  const char* label;
  const char* section;
  Meaning meaning;
  std::string variant{};
  cl_uint minor = 0;
  std::string_view needs{};  // An extension, or a feature.
};

inline uint32_t just_x(Inputs in) { return in.x; }
inline uint32_t x_minus_y(Inputs in) { return in.x - in.y; }
inline uint32_t gap_between(uint32_t a, uint32_t b) { return a < b ? b - a : a - b; }

class SnippetTest : public IlTest {
 protected:
  SnippetTest(const char* file_name, const std::vector<Snippet>& rows)
      : snippet(this, "program", rows), file_name_(file_name) {}

  void run() override { run_calls({call()}); }
  std::string text_of(std::string_view section);
  clc::Call call();

  Axis<Snippet> snippet;

 private:
  const char* file_name_;
};
