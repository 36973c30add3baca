#pragma once

#include <string>
#include <string_view>

#include <ocltst/sdk/test.hpp>

#include "catalogue.hpp"

namespace ocltst::kerneltests {

// Builds a file's program. By itself it is the sub-test of a file that has no [test].
class FileTest : public Test {
 public:
  explicit FileTest(const ListedFile& listed) : listed_(listed) {}

  // Fails if the file is malformed, and skips if the device is not what [config] asks for.
  void open() override;
  void run() override;

 protected:
  const TestFile& file() const { return listed_.contents; }
  cl::Program built_program();
  cl::Kernel kernel_named(const cl::Program& built, const std::string& name, size_t line);

  // These blame a line of the file, not of this adapter.
  [[noreturn]] void fail_at(size_t line, std::string_view why, Severity severity = Severity::kMajor);
  void check_at(size_t line, cl_int code, std::string_view call);

 private:
  uint64_t choose_c_version();
  std::string build_options() const;
  Build try_to_build();
  Build build_afresh();

  const ListedFile& listed_;
  uint64_t c_version_ = 0;
};

}  // namespace ocltst::kerneltests
