// The little that check has to ask the driver and the system. No other watcher sees these calls.
#pragma once

#include "ledger.hpp"

namespace ocltst::check {

// False too when the driver has no information about the kernel's arguments.
bool takes_plain_value(Word kernel, Word index);

// Whether a device of the context takes any address of the host's as SVM.
bool has_system_svm(Word context);

// Whether the process has any memory there.
bool is_host_address(Word address);

}  // namespace ocltst::check
