// Severities, causes and rules as text for people.
#pragma once

#include <filesystem>
#include <string>

#include <ocltst/results/causes.hpp>

namespace ocltst::results {

// A line for each of these that the result has: severity and cause, rule, unlisted extension, and the
// baseline's comment. They are as the test wrote them.
std::string meaning_of(const Result& result);

// What a run ends with, fit for a terminal. Empty if nothing failed.
std::string cause_list(const Causes& causes, const std::filesystem::path& run_folder);

}  // namespace ocltst::results
