#pragma once

#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {

class ProgramSandbox : public Sandbox {
 protected:
  // Two platforms, and on PoCL's two devices that differ in their names.
  static constexpr const char* many_devices =
      "mkdir -p vendors; cp /etc/OpenCL/vendors/pocl.icd vendors; echo $TEST_LIB/libtoy.so >vendors/toy.icd;"
      "OCL_ICD_VENDORS=vendors POCL_DEVICES='basic pthread'";

  void write_script(const std::string& name, const std::string& body) const {
    write(name, "#!/bin/sh\n" + body + "\n");
    permissions(folder / name, std::filesystem::perms::owner_all);
  }

  // "STATUS: MESSAGE"
  static std::string told(const nlohmann::json& result) {
    return result.value("status", "") + ": " + result.value("message", "");
  }
};

}  // namespace ocltst::testing
