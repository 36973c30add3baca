// The capture of a sub-test that failed holds what the driver got wrong. What is right is what the check
// wanted.
#pragma once

#include "exchange.hpp"
#include "script.hpp"

namespace ocltst::replay {

// Nothing unless the capture is of a sub-test that failed. A demand of no step if its check was not about the
// result of one call, or about a value as a read or a map had left it. The script is as it was loaded.
// `at_end` is for a capture that holds no failure: that of a test program, which stopped at a wrong code.
std::optional<Demand> find_demand(const Script& script, const capture::Failure* at_end = nullptr);

void apply_demand(Script& script, const Demand& demand);

// Where the call may have put data, in the recorded process.
std::optional<api::Word> data_pointer_of(const trace::Call& call);

// The float or double, by its size, of a step that has a margin.
double real_in(std::string_view bytes);

// Whether the code says that a compiler or a linker did not take a program.
bool is_build_failure(int32_t code);

}  // namespace ocltst::replay
