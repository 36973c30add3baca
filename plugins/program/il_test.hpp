// What the tests of SPIR-V share.
#pragma once

#include <ocltst/batch/batch.hpp>

#include "program_test.hpp"
#include "spirv.hpp"

class IlTest : public ProgramTest {
 protected:
  using Parts = std::vector<std::string>;

  void open() override;

  // Skips if the device does not take SPIR-V 1.`minor`.
  std::vector<uint32_t> module_of(const Parts& parts);
  cl::Program from_il(const Parts& parts);

  // Of a module whose kernel `apply` makes the calls. Each text has %x and so on, and defines %r. Skips if
  // the device lacks one of their types.
  Parts kernel_for(const clc::Batch& batch);
  std::vector<clc::Call> with_present_types(std::vector<clc::Call> calls);
  void run_calls(const std::vector<clc::Call>& calls);

  cl_uint minor = 0;
  bool by_extension = false;

 private:
  Param<bool> attaches_{this, "attach", false};
  size_t attached_ = 0;
};
