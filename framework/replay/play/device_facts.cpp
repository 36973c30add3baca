#include "device_facts.hpp"

#include <dlfcn.h>

#include <stdexcept>

#include <ocltst/host/dispatch_control.hpp>

namespace ocltst::replay {

const cl_icd_dispatch& own_calls() {
  static auto* const control =
      reinterpret_cast<api::GetDispatchControl*>(dlsym(RTLD_DEFAULT, api::dispatch_control_symbol));
  if (!control) throw std::runtime_error("the replay does not run above ocltst's dispatch library");
  return control().own_calls();
}

}  // namespace ocltst::replay
