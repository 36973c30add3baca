// For a module with an entry of its own, which lists its tests itself but runs them as the SDK does.
#pragma once

#include <functional>
#include <memory>

#include <ocltst/sdk/detail/instance.hpp>

namespace ocltst::adapter {

// Call it from the entry's open_test, and return its result. The test has no Axis and no Param.
void* open_test(const ocltst_host* host, const std::function<std::unique_ptr<Instance>()>& make);

// These go into the entry as they are.
void run_test(void* module, const ocltst_host* host, void* instance);
void close_test(void* module, const ocltst_host* host, void* instance);

}  // namespace ocltst::adapter
