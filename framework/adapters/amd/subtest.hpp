// Takes one OCLTest through one sub-test, and turns its error flag and its figure into a result.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "suite.hpp"

namespace ocltst::amd {

void report(const ocltst_host& host, uint32_t verdict, std::string_view message);

// Some constructors count their sub-tests from a device, so a listed one may be missing.
std::string why_absent(OCLTest& test, uint32_t number);

class Subtest {
 public:
  Subtest(const ocltst_host& host, Suite::Test test) : host_(host), test_(std::move(test)) {}

  void open();
  void run(const Suite& suite);
  void close();

 private:
  // Reports at once, since a test that has failed often crashes as it closes.
  void report_any_failure(const char* phase);
  void report_figure(const std::string& description);

  const ocltst_host& host_;
  Suite::Test test_;
  std::array<char, 256> units_{};
  double conversion_ = 1;
  bool failed_ = false;
  bool has_checked_ = false;
};

}  // namespace ocltst::amd
