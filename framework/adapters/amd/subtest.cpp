#include "subtest.hpp"

#include <cstdio>

#include <ocltst/base/text.hpp>

namespace ocltst::amd {
namespace {

// Tests pad their texts to fill columns.
std::string squeezed(const char* text) {
  std::string line;
  for (const auto word : base::pieces(text == nullptr ? "" : text, " \t\r\n"))
    line.append(line.empty() ? "" : " ").append(word);
  return line;
}

// Tests name their unit only in their description: "(4096 bytes) i: 10 (GB/s)".
std::pair<std::string, uint32_t> unit_in(const std::string& description) {
  std::pair<std::string, uint32_t> found{"", OCLTST_BETTER_NEITHER};
  for (const auto word : base::pieces(description, " ()")) {
    const auto first = word.substr(0, word.find('/'));
    if (word.ends_with("/s") || word.ends_with("FLOPS")) {
      found = {std::string(word), OCLTST_BETTER_HIGHER};
    } else if (first == "ns" || first == "us" || first == "ms" || first == "sec") {
      found = {std::string(word), OCLTST_BETTER_LOWER};
    }
  }
  return found;
}

}  // namespace

void report(const ocltst_host& host, uint32_t verdict, std::string_view message) {
  host.report(&host, verdict, message.data(), message.size());
}

std::string why_absent(OCLTest& test, uint32_t number) {
  const int count = test.getNumSubTests();
  if (static_cast<int>(number) < count) return "";
  const std::string why = "the test has " + std::to_string(count) + " sub-tests here";
  return test.hasErrorOccured() ? why + ", since its constructor failed: " + squeezed(test.getErrorMsg())
                                : why;
}

void Subtest::open() {
  test_->clearError();
  if (host_.device_type == CL_DEVICE_TYPE_CPU) test_->useCPU();
  test_->setDeviceId(host_.device_index);
  test_->setPlatformIndex(host_.platform_index);
  test_->open(host_.number, units_.data(), conversion_, host_.device_index);
  test_->clearPerfInfo();
  report_any_failure("open");
}

void Subtest::run(const Suite& suite) {
  // Only here: what `open` checks is its set-up, also in a test that then gives up.
  const uint64_t signs = suite.signs_of_checking();
  test_->run();
  has_checked_ = suite.signs_of_checking() != signs;
  report_any_failure("run");
}

void Subtest::close() {
  const unsigned checksum = test_->close();
  report_any_failure("close");
  // Only c_str() is the same in both of libstdc++'s string layouts.
  const std::string description = squeezed(test_->testDescString.c_str());
  if (!description.empty()) host_.log(&host_, description.data(), description.size());
  if (failed_) return;

  if (checksum != 0 && checksum != ~0U) std::printf("checksum 0x%08x\n", checksum);
  report_figure(description);
  if (host_.has_given_work(&host_) == 0) {
    const std::string detail = description.empty() ? "" : ": " + description;
    if (!has_checked_ && test_->getPerfInfo() == 0)
      return report(host_, OCLTST_SKIP,
                    "gave the device no work and was not seen to check anything" + detail);
    report(host_, OCLTST_WARN, "passed without giving the device any work" + detail);
  }
  report(host_, OCLTST_PASS, "");
}

void Subtest::report_any_failure(const char* phase) {
  if (failed_ || !test_->hasErrorOccured()) return;
  failed_ = true;
  const char* const given = test_->getErrorMsg();
  std::string_view message = given == nullptr ? "" : given;
  message = message.substr(0, message.find_last_not_of(" \n") + 1);
  report(
      host_, OCLTST_FAIL,
      message.empty() ? std::string(phase) + " set the error flag, with no message" : std::string(message));
}

void Subtest::report_figure(const std::string& description) {
  const double value = test_->getPerfInfo();
  if (value == 0) return;
  const auto [unit, better] = unit_in(description + " " + units_.data());
  const ocltst_measurement measurement{.size = sizeof measurement,
                                       .name = description.empty() ? "perf" : description.c_str(),
                                       .unit = unit.empty() ? units_.data() : unit.c_str(),
                                       .value = value,
                                       .better = better};
  host_.measure(&host_, &measurement);
}

}  // namespace ocltst::amd
