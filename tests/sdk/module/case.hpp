#pragma once

#include <ocltst/sdk/test.hpp>

// A sub-test with a body of its own.
struct Case {
  const char* label;
  void (*body)(ocltst::Test& t);
};

template <const auto& kCases>
class Cases : public ocltst::Test {
  Axis<Case> chosen{this, "case", kCases};

  void run() override { chosen->body(*this); }
};
