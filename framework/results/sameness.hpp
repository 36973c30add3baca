// Whether results belong in one run. What a journal did not record is taken to be the same.
#pragma once

#include <optional>
#include <string>

#include <ocltst/results/records.hpp>

namespace ocltst::results {

// A device's name, less what tells it from its twins in a run.
std::string_view model_of(std::string_view device_name);

// Each gives the first difference, such as "another driver (version 2.0 against 1.0)". Which machine, and
// which of several devices of one model, makes none.
std::optional<std::string> difference_between(const Device& one, const Device& other);
std::optional<std::string> difference_between(const Builds& modules, const Builds& others);
// Of the options that can change a verdict, other than those that select.
std::optional<std::string> difference_between(const RunOptions& one, const RunOptions& other);

}  // namespace ocltst::results
