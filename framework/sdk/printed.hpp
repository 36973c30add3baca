// Catches what kernels print.
#pragma once

#include <functional>
#include <string>

namespace ocltst {

// What the process writes to its standard output while `action` runs. The action must wait for its kernels.
// Threads take turns.
std::string printed_by(const std::function<void()>& action);

}  // namespace ocltst
